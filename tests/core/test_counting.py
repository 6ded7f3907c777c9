from itertools import product

import pytest

import hourmaze
from puzzlecore.sat import counting
from puzzlecore.sat.clasp import Clasp
from puzzlecore.sat.counting import Count
from puzzlecore.sat.formula import Formula


def encoded(n, count, encoding):
    formula = Formula(n)
    if encoding == "combinations":
        formula.add(hourmaze.at_least(count.low, count.literals))
        formula.add(hourmaze.at_most(count.high, count.literals))
    else:
        counting.add(formula, count, encoding)
    return formula


def assert_exact(n, count, encoding):
    """One model for each assignment that meets the bounds, and no other."""
    models = Clasp().models(encoded(n, count, encoding).dimacs(), 0)
    found = sorted(tuple(v in model for v in range(1, n + 1)) for model in models)
    expected = [
        values
        for values in product((False, True), repeat=n)
        if count.low <= sum(values[abs(x) - 1] == (x > 0) for x in count.literals) <= count.high
    ]
    assert found == expected, count


@pytest.mark.parametrize("encoding", counting.ENCODINGS)
@pytest.mark.parametrize("n", range(7))
def test_every_assignment(encoding, n):
    for k in range(-1, n + 2):
        for low, high in {(k, k), (0, k), (k, n)}:
            assert_exact(n, Count(range(1, n + 1), low, high), encoding)


@pytest.mark.parametrize("encoding", counting.ENCODINGS)
def test_repeated_and_negative_literals(encoding):
    for k in range(8):
        assert_exact(3, Count([1, 1, -2, -2, -2, 3], k, k), encoding)


@pytest.mark.parametrize("encoding", counting.ENCODINGS)
def test_size_is_known_beforehand(encoding):
    for n, low, high in product(range(10), repeat=3):
        if low <= min(high, n):
            count = Count(range(1, n + 1), low, high)
            assert counting.size([count], encoding)[0] == encoded(n, count, encoding).clauses


def test_templates_give_the_rules_own_clauses():
    x = hourmaze.variables([{1, 3}, {2, 12}, {1, 3}, {2, 12}, set(), {4}])
    pairs = [(0, 1), (2, 3), (1, 2), (3, 4), (4, 5)]
    stamped, plain = Formula(9), Formula(9)
    stamped.add_for_each(hourmaze.rule_2, x, pairs)
    plain.add([clause for a, b in pairs for clause in hourmaze.rule_2(x[a], x[b])])
    assert "".join(stamped.dimacs()) == "".join(plain.dimacs())
