"""Counts too large for combinations: "between `low` and `high` of these n literals are true".

combinations  No new variables, and C(n, high+1) + C(n, low-1) clauses. Only measured here.
totalizer     A tree of unary counters (Bailleux and Boufkhad, CP 2003), cut off above the bound k:
              O(n log k) new variables and O(n k) clauses.
native        clasp's own cardinality constraints, one line for each bound. Not plain CNF.

A literal that is listed twice counts twice. New variables are fixed by the literals, so a formula
has the same number of models in all three encodings.
"""

from collections.abc import Sequence
from functools import cache
from math import comb, log10
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlecore.sat.formula import Formula

ENCODINGS = ("combinations", "totalizer", "native")
# About 200 MB of DIMACS text, and under 1 GB of memory to build it.
MAX_CLAUSES = 5_000_000
MAX_LITERALS = 40_000_000


class Count(NamedTuple):
    """At least `low` and at most `high` of the literals are true."""

    literals: Sequence[int]
    low: int
    high: int

    @property
    def has_lower_bound(self) -> bool:
        return self.low > 0

    @property
    def has_upper_bound(self) -> bool:
        return self.high < len(self.literals)

    @property
    def is_impossible(self) -> bool:
        return max(self.low, 0) > min(self.high, len(self.literals))

    @property
    def top(self) -> int:
        """How far a totalizer has to count to tell whether the bounds hold."""
        return self.high + 1 if self.has_upper_bound else max(self.low, 0)


def add(formula: Formula, count: Count, encoding: str) -> None:
    """Write a count as a 'totalizer', or as 'native' constraints."""
    if count.is_impossible:
        formula.add([[]])
    elif encoding == "totalizer":
        more_than = _totalizer(formula, count.literals, count.top)
        if count.has_lower_bound:
            formula.add([[more_than[count.low - 1]]])
        if count.has_upper_bound:
            formula.add([[-more_than[count.high]]])
    else:
        if count.has_lower_bound:
            formula.add_bound(count.literals, ">=", count.low)
        if count.has_upper_bound:
            formula.add_bound(count.literals, "<=", count.high)


def _totalizer(formula: Formula, literals: Sequence[int], top: int) -> Sequence[int]:
    """Return a counter of up to `top` literals: counter[i] says that more than i are true.

    Each half of the literals gets a counter of its own, and the clauses add the two up.
    """
    if len(literals) <= 1 or top == 0:
        return literals[:top]
    middle = len(literals) // 2
    left = _totalizer(formula, literals[:middle], top)
    right = _totalizer(formula, literals[middle:], top)
    total = [formula.new_variable() for _ in range(min(len(literals), top))]

    clauses = []
    for i in range(len(left) + 1):
        for j in range(min(len(right), len(total) - i) + 1):
            if i + j > 0:  # at least i on the left and at least j on the right: at least i+j
                clause = []
                if i > 0:
                    clause.append(-left[i - 1])
                if j > 0:
                    clause.append(-right[j - 1])
                clause.append(total[i + j - 1])
                clauses.append(clause)
            if i + j < len(total):  # at most i and at most j: at most i+j
                clause = []
                if i < len(left):
                    clause.append(left[i])
                if j < len(right):
                    clause.append(right[j])
                clause.append(-total[i + j])
                clauses.append(clause)
    formula.add(clauses)
    return total


@cache
def _totalizer_clauses(n: int, top: int) -> int:
    """Count the clauses that `_totalizer` would write for n literals."""
    if n <= 1 or top == 0:
        return 0
    middle = n // 2
    left = min(middle, top)
    right = min(n - middle, top)
    total = min(n, top)
    clauses = -1  # i = j = 0 has no clause for 'at least'
    for i in range(left + 1):
        clauses += min(right, total - i) + 1  # at least
        clauses += min(right, total - i - 1) + 1  # at most
    return clauses + _totalizer_clauses(middle, top) + _totalizer_clauses(n - middle, top)


class Size(NamedTuple):
    """How large some clauses are."""

    clauses: int
    literals: int  # for a totalizer, an upper bound


def size(counts: Sequence[Count], encoding: str) -> Size:
    """Work out how large the counts would be in this encoding, without writing them."""
    sizes = [_size_of(count, encoding) for count in counts]
    return Size(sum(one.clauses for one in sizes), sum(one.literals for one in sizes))


def _size_of(count: Count, encoding: str) -> Size:
    if count.is_impossible:
        return Size(clauses=1, literals=0)
    n = len(count.literals)
    bounds = [count.has_lower_bound, count.has_upper_bound].count(True)
    if encoding == "totalizer":
        clauses = _totalizer_clauses(n, count.top) + bounds
        return Size(clauses, 3 * clauses)
    if encoding == "native":
        return Size(bounds, n * bounds)
    at_least = comb(n, count.low - 1) if count.has_lower_bound else 0
    at_most = comb(n, count.high + 1)
    return Size(at_least + at_most, at_least * (n - count.low + 1) + at_most * (count.high + 1))


def fits(counts: Sequence[Count], encoding: str) -> bool:
    """Tell whether the counts are small enough to write in this encoding."""
    needed = size(counts, encoding)
    return needed.clauses <= MAX_CLAUSES and needed.literals <= MAX_LITERALS


def require_fit(counts: Sequence[Count], encoding: str) -> None:
    """Refuse counts that are too large to write, before any of them is written."""
    if fits(counts, encoding):
        return
    clauses = size(counts, encoding).clauses
    amount = f"{clauses:,}" if clauses < 10**24 else f"more than 10^{int(log10(clauses))}"
    way_out = "totalizer" if fits(counts, "totalizer") else "native"
    raise PuzzleError(
        f"counting by {encoding} takes {amount} clauses, too large a formula to write; "
        f"use --encoding {way_out}"
    )
