"""Counts too large for combinations: "between `low` and `high` of these n literals are true".

combinations  In hourmaze.py. No new variables, and C(n, high+1) + C(n, low-1) clauses.
totalizer     A tree of unary counters (Bailleux and Boufkhad, CP 2003), cut off above the bound k:
              O(n log k) new variables and O(n k) clauses.
native        clasp's own cardinality constraints, one line for each bound. Not plain CNF.

A literal that is listed twice counts twice. New variables are fixed by the literals, so a formula
has the same number of models in all three encodings.
"""

from collections.abc import Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlecore.sat.formula import Formula

ENCODINGS = ("combinations", "totalizer", "native")
# About 200 MB of DIMACS text, and under 1 GB of memory to build it.
MAX_CLAUSES = 5_000_000
MAX_LITERALS = 40_000_000


class Count(NamedTuple):
    literals: Sequence[int]
    low: int
    high: int


def add(formula: Formula, count: Count, encoding: str) -> None:
    """Write a count as a 'totalizer', or as 'native' constraints."""
    literals, low, high = count
    if _impossible(count):
        formula.add([[]])
    elif encoding == "totalizer":
        more_than = _totalizer(formula, literals, _top(count))
        if low > 0:
            formula.add([[more_than[low - 1]]])
        if high < len(literals):
            formula.add([[-more_than[high]]])
    else:
        if low > 0:
            formula.add_bound(literals, ">=", low)
        if high < len(literals):
            formula.add_bound(literals, "<=", high)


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
    clauses = []
    for i in range(len(left) + 1):
        for j in range(min(len(right), len(total) - i) + 1):
            if i + j > 0:  # at least i and at least j: at least i+j
                at_least = [*left[i - 1 : i], *right[j - 1 : j]]
                clauses.append([*(-literal for literal in at_least), total[i + j - 1]])
            if i + j < len(total):  # at most i and at most j: at most i+j
                clauses.append([*left[i : i + 1], *right[j : j + 1], -total[i + j]])
    formula.add(clauses)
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
    """The clauses that the counts take, exactly, and about how many literals they hold."""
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


def require_fit(counts: Sequence[Count], encoding: str) -> None:
    """Refuse counts that are too large to write, before any of them is written."""
    if not fits(counts, encoding):
        clauses = size(counts, encoding)[0]
        tens = int((clauses.bit_length() - 1) * 0.30102)
        amount = f"{clauses:,}" if tens < 24 else f"more than 10^{tens}"
        way_out = "totalizer" if fits(counts, "totalizer") else "native"
        raise PuzzleError(
            f"counting by {encoding} takes {amount} clauses, too large a formula to write; "
            f"use --encoding {way_out}"
        )
