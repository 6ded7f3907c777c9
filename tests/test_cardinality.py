from itertools import product

import pytest

from puzzlecore import cardinality, clasp
from puzzlecore.cardinality import Count
from puzzlecore.cnf import Formula


def encoded(n, count, encoding):
    formula = Formula()
    for _ in range(n):
        formula.new_variable()
    cardinality.add(formula, count, encoding)
    return formula


def assert_exact(n, count, encoding):
    """One model for each assignment that meets the bounds, and no other."""
    models = clasp.solve(clasp.find(), encoded(n, count, encoding), 0, ())
    found = sorted(tuple(v in model for v in range(1, n + 1)) for model in models)
    expected = [
        values
        for values in product((False, True), repeat=n)
        if count.low
        <= sum(values[abs(lit) - 1] == (lit > 0) for lit in count.literals)
        <= count.high
    ]
    assert found == expected, count


@pytest.mark.parametrize("encoding", cardinality.ENCODINGS)
@pytest.mark.parametrize("n", range(7))
def test_every_assignment(encoding, n):
    for k in range(-1, n + 2):
        for low, high in {(k, k), (0, k), (k, n)}:
            assert_exact(n, Count(range(1, n + 1), low, high), encoding)


@pytest.mark.parametrize("encoding", cardinality.ENCODINGS)
def test_repeated_and_negative_literals(encoding):
    for k in range(8):
        assert_exact(3, Count([1, 1, -2, -2, -2, 3], k, k), encoding)


@pytest.mark.parametrize("encoding", cardinality.ENCODINGS)
def test_size_is_known_beforehand(encoding):
    for n, low, high in product(range(10), range(-1, 11), range(-1, 11)):
        count = Count(range(1, n + 1), low, high)
        assert cardinality.size([count], encoding)[0] == encoded(n, count, encoding).clauses
