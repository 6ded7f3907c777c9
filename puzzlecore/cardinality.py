"""Three ways to say "between `low` and `high` of these n literals are true".

combinations  No new variables. Any high+1 literals hold a false one, and any n-low+1 hold a true
              one: C(n, high+1) + C(n, low-1) clauses.
totalizer     A tree of unary counters (Bailleux and Boufkhad, CP 2003), cut off above the bound k:
              O(n log k) new variables and O(n k) clauses.
native        clasp's own cardinality constraints, one line for each bound. Not plain CNF.

A literal that is listed twice counts twice. New variables are fixed by the literals, so a formula
has the same number of models in all three encodings.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

from puzzlecore.cnf import Formula
from puzzlecore.errors import BadInput

ENCODINGS = ("combinations", "totalizer", "native")
# About 200 MB of DIMACS text, and under 1 GB of memory to build it.
MAX_CLAUSES = 5_000_000
MAX_LITERALS = 40_000_000


class Count(NamedTuple):
    literals: Sequence[int]
    low: int
    high: int


def add(formula: Formula, count: Count, encoding: str) -> None:
    literals, low, high = count
    if _impossible(count):
        formula.add([])
    elif encoding == "totalizer":
        more_than = _totalizer(formula, literals, _top(count))
        if low > 0:
            formula.add([more_than[low - 1]])
        if high < len(literals):
            formula.add([-more_than[high]])
    elif encoding == "native":
        if low > 0:
            formula.add_bound(literals, ">=", low)
        if high < len(literals):
            formula.add_bound(literals, "<=", high)
    else:
        if low > 0:
            formula.add_written(combinations(map(str, literals), len(literals) - low + 1))
        formula.add_written(combinations([str(-literal) for literal in literals], high + 1))


def _impossible(count: Count) -> bool:
    return max(count.low, 0) > min(count.high, len(count.literals))


def _top(count: Count) -> int:
    """How far a totalizer has to count."""
    return count.high + 1 if count.high < len(count.literals) else max(count.low, 0)


def _totalizer(formula: Formula, literals: Sequence[int], top: int) -> Sequence[int]:
    """Up to `top` literals; the one at index i is true when more than i of `literals` are."""
    if len(literals) <= 1 or top == 0:
        return literals[:top]
    left = _totalizer(formula, literals[: len(literals) // 2], top)
    right = _totalizer(formula, literals[len(literals) // 2 :], top)
    total = [formula.new_variable() for _ in range(min(len(literals), top))]
    for i in range(len(left) + 1):
        for j in range(min(len(right), len(total) - i) + 1):
            if i + j > 0:  # at least i and at least j: at least i+j
                at_least = [*left[i - 1 : i], *right[j - 1 : j]]
                formula.add([*(-literal for literal in at_least), total[i + j - 1]])
            if i + j < len(total):  # at most i and at most j: at most i+j
                formula.add([*left[i : i + 1], *right[j : j + 1], -total[i + j]])
    return total


@cache
def _totalizer_clauses(n: int, top: int) -> int:
    if n <= 1 or top == 0:
        return 0
    left, right, total = min(n // 2, top), min(n - n // 2, top), min(n, top)
    up = sum(min(right, total - i) + 1 for i in range(left + 1)) - 1
    down = sum(min(right, total - i - 1) + 1 for i in range(left + 1))
    return up + down + _totalizer_clauses(n // 2, top) + _totalizer_clauses(n - n // 2, top)


def size(counts: Sequence[Count], encoding: str) -> tuple[int, int]:
    """The clauses that `add` would write, exactly, and about how many literals they hold."""
    clauses = literals = 0
    for count in counts:
        n, low, high = len(count.literals), count.low, count.high
        bounds = (low > 0) + (high < n)
        if _impossible(count):
            groups = [(1, 0)]
        elif encoding == "totalizer":
            groups = [(_totalizer_clauses(n, _top(count)) + bounds, 3)]
        elif encoding == "native":
            groups = [(bounds, n)]
        else:
            groups = [
                (comb(n, low - 1) if low > 0 else 0, n - low + 1),
                (comb(n, high + 1), high + 1),
            ]
        clauses += sum(number for number, _ in groups)
        literals += sum(number * width for number, width in groups)
    return clauses, literals


def fits(counts: Sequence[Count], encoding: str) -> bool:
    clauses, literals = size(counts, encoding)
    return clauses <= MAX_CLAUSES and literals <= MAX_LITERALS


def add_all(formula: Formula, counts: Sequence[Count], encoding: str) -> None:
    """Counts that are too large to write are refused before any of them is written."""
    if not fits(counts, encoding):
        clauses = size(counts, encoding)[0]
        tens = int((clauses.bit_length() - 1) * 0.30102)
        amount = f"{clauses:,}" if tens < 24 else f"more than 10^{tens}"
        way_out = "totalizer" if fits(counts, "totalizer") else "native"
        raise BadInput(
            f"counting by {encoding} takes {amount} clauses, too large a formula to write; "
            f"use --encoding {way_out}"
        )
    for count in counts:
        add(formula, count, encoding)
