"""Sets of hours that the clues nearly fill. Rule 1 implies their bounds, but clasp cannot see that.

Say that each hour is used 48 times, and that narrowing leaves 94 cells with no candidate but 3 and
5. Those cells are confined to the set {3, 5}. Whichever hour each takes, they use up 94 of the
set's 96 places. The 2 places that are left are the set's slack:

    slack = (uses of each hour) x (hours in the set) - (cells confined to the set)

So at most 2 of all the other cells hold a 3 or a 5. If the slack is below 0, the set is overfilled
and the maze has no solution. (This is the condition of Hall's marriage theorem.)

Rule 1 counts the 3s and the 5s apart, and neither count notices a cell until it is decided. To
learn the bound, clasp would try the ways to share 94 cells between two hours: a pigeonhole problem.

Only sets of odd hours and sets of even hours are looked at. In a room with a clue, a cell's
candidates are all odd or all even, so the slack of a mixed set is that of its two parts together.

A set with plenty of slack can still fill up during the search. Each hour that clasp tries narrows
the cells around it, as a clue does, and always to an arc of the clock: {3, 5}, {2, 4, 6}, and so
on. With a bound on every arc, clasp sees at once when its choices overfill one.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from hourmaze import HOURS, NEXT, Variables
from puzzlecore.sat import counting
from puzzlecore.sat.counting import Count
from puzzlecore.sat.formula import Formula

_ODD_HOURS = HOURS[0::2]
_EVEN_HOURS = HOURS[1::2]

_MOST_SETS = 24  # that are bounded
_MOST_CLAUSES = 200_000  # of all the bounds together
_TIGHT_SHARE = 0.25


class HourSet(NamedTuple):
    """Some hours, and how full the clues make them."""

    hours: frozenset[int]
    places: int  # how many cells hold one of these hours, by rule 1
    confined: int  # how many cells can hold no other hour
    open: int  # how many cells can hold one of these hours, and also another

    @property
    def slack(self) -> int:
        """How many places are left for the open cells."""
        return self.places - self.confined

    @property
    def is_tight(self) -> bool:
        """Whether few of its places are left, and few of the open cells fit into those."""
        return self.slack < _TIGHT_SHARE * min(self.places, self.open)


def measure(candidates: Sequence[Iterable[int]]) -> list[HourSet]:
    """Measure every set of odd hours and every set of even hours, the smaller sets first."""
    copies = len(candidates) // len(HOURS)
    cells_with = Counter(frozenset(hours) for hours in candidates)  # few, however large the maze
    measured = []
    for hours in _sets_of_one_parity():
        confined = 0
        open_cells = 0
        for possible, cells in cells_with.items():
            if possible <= hours:
                confined += cells
            elif not possible.isdisjoint(hours):
                open_cells += cells
        measured.append(HourSet(hours, copies * len(hours), confined, open_cells))
    return measured


def _sets_of_one_parity() -> list[frozenset[int]]:
    sets = []
    for size in range(1, len(_ODD_HOURS) + 1):
        for same_parity in (_ODD_HOURS, _EVEN_HOURS):
            for hours in combinations(same_parity, size):
                sets.append(frozenset(hours))
    return sets


def tightest(candidates: Sequence[Iterable[int]]) -> list[HourSet]:
    """Choose the sets that are worth a bound. One that is overfilled is all that is needed."""
    tight = []
    for hour_set in measure(candidates):
        if hour_set.slack < 0:
            return [hour_set]
        is_rule_1 = len(hour_set.hours) == 1
        if not is_rule_1 and hour_set.is_tight:
            tight.append(hour_set)
    tight.sort(key=lambda hour_set: hour_set.slack)
    return tight[:_MOST_SETS]


def tightest_and_arcs(candidates: Sequence[Iterable[int]]) -> list[HourSet]:
    """Choose the tight sets, and also every arc whose open cells could overfill it."""
    chosen = tightest(candidates)
    for hour_set in measure(candidates):
        can_overfill = hour_set.open > hour_set.slack
        if can_overfill and _is_arc(hour_set.hours) and hour_set not in chosen:
            chosen.append(hour_set)
    return chosen


def _is_arc(hours: frozenset[int]) -> bool:
    """Tell whether these are two to five hours in steps of two, such as 11, 1 and 3."""
    last_hours = [hour for hour in hours if NEXT[NEXT[hour]] not in hours]
    return len(hours) > 1 and len(last_hours) == 1


def add(formula: Formula, tight: list[HourSet], x: list[Variables], encoding: str) -> list[str]:
    """Bound the sets of hours that the clues nearly fill, and return a remark on each."""
    remarks = []
    clauses = 0
    for hour_set in tight:
        bound = _bound(formula, hour_set, x)
        clauses += counting.size([bound], encoding).clauses
        if clauses > _MOST_CLAUSES:
            break
        counting.add(formula, bound, encoding)
        remarks.append(
            f"Implied bound: the hours {sorted(hour_set.hours)} have {hour_set.places} places, "
            f"and the clues confine {hour_set.confined} cells to them."
        )
    return remarks


def _bound(formula: Formula, hour_set: HourSet, x: list[Variables]) -> Count:
    """Return the count "no more open cells hold an hour of the set than its slack allows".

    It counts one literal for each open cell, and not one for each hour. What clasp learns from it
    then holds whichever hour of the set the cell takes.
    """
    literals = []
    for cell in x:
        inside = [variable for hour, variable in cell.items() if hour in hour_set.hours]
        outside = [variable for hour, variable in cell.items() if hour not in hour_set.hours]
        if inside and outside:
            literals.append(_is_inside(formula, inside, outside))
    return Count(literals, low=0, high=hour_set.slack)


def _is_inside(formula: Formula, inside: list[int], outside: list[int]) -> int:
    """Return a literal for "this cell holds an hour of the set", given the cell's variables."""
    if len(inside) == 1:
        return inside[0]
    if len(outside) == 1:
        return -outside[0]
    is_inside = formula.new_variable()
    clauses = [[-is_inside, *inside], [is_inside, *outside]]
    clauses += [[-variable, is_inside] for variable in inside]
    clauses += [[-variable, -is_inside] for variable in outside]
    formula.add(clauses)
    return is_inside
