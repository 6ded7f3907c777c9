"""The formula of a maze of any size.

The rules are those of hourmaze.py. This module chooses how rule 1 counts, since combinations soon
grow too many, and adds clauses that the rules imply. Neither changes the solutions.
"""

from typing import NamedTuple

import hourmaze
from hourmaze import HOURS, Maze, Variables
from puzzlecore.hourmaze import parity
from puzzlecore.sat import counting
from puzzlecore.sat.counting import Count
from puzzlecore.sat.formula import Formula

# 'auto' counts by combinations up to this many clauses, and then by a totalizer up to this many.
_FEW_COMBINATIONS = 30_000
_SMALL_TOTALIZER = 70_000
_CHEAP_CLAUSES = 2_000  # so many implied clauses cost under a millisecond
# Past these sizes the choice is clear, and it would take long even to count the clauses.
_MOST_USES_FOR_COMBINATIONS = 40
_MOST_CELLS_FOR_TOTALIZER = 2000


class SatOptions(NamedTuple):
    """What the command's flags ask of the SAT route."""

    encoding: str = "auto"
    prune: bool = True  # False gives the textbook formula
    plain: bool = False  # True keeps 'auto' to CNF that any solver reads
    clasp: str | None = None  # the path of the clasp to run

    @property
    def is_left_to_us(self) -> bool:
        """Whether no flag asks for a certain formula, so that any speed-up may change it."""
        return self.prune and self.encoding == "auto"


class Encoded(NamedTuple):
    """A formula with one model for each solution, and what its variables mean."""

    formula: Formula
    x: list[Variables]
    is_odd: dict[int, int]  # for some cells, the variable "its hour is odd"
    encoding: str  # of rule 1
    remarks: list[str]  # for the DIMACS comments


def encode(maze: Maze, options: SatOptions = SatOptions(), bound_arcs: bool = False) -> Encoded:
    """Write the maze's formula. `bound_arcs` makes it larger, but a hard maze far easier."""
    candidates = hourmaze.narrow(maze) if options.prune else [frozenset(HOURS)] * maze.size
    x = hourmaze.variables(candidates)
    hour_variables = sum(len(cell) for cell in x)
    counts = [Count(literals, low=k, high=k) for k, literals in hourmaze.uses_left(x)]
    encoding = _choose_encoding(counts, maze, options)
    tight = []
    if options.prune and encoding != "combinations":  # with so few combinations, a maze is easy
        # Loaded late: it takes 0.4 ms, and the course's mazes do without it.
        from puzzlecore.hourmaze import tight_sets

        if bound_arcs:
            tight = tight_sets.tightest_and_arcs(candidates)
        else:
            tight = tight_sets.tightest(candidates)
    if tight and options.encoding == "auto" and not options.plain:
        encoding = "native"  # the bounds do the totalizer's work, and take less time to write
    remarks = [f"Rule 1 counts by {encoding}."]

    formula = Formula(hour_variables)
    formula.add_for_each(hourmaze.one_hour, x, [(cell,) for cell in range(maze.size)])
    formula.add(hourmaze.clues_stay(maze, x))
    formula.add_for_each(hourmaze.rule_2, x, maze.passages)

    both_halves = encoding == "combinations" and _writes_both_halves(counts, maze, options)
    if encoding != "combinations":
        remarks += _add_counts(formula, counts, encoding, options)
    elif not both_halves:
        remarks.append(_left_out("at most", "at least"))
        for count in counts:
            if count.high < 0:  # the clues alone use an hour too often
                formula.add([[]])

    is_odd = {}
    if options.prune:
        has_room_without_clue = any(len(cell) == len(HOURS) for cell in x)
        if encoding == "combinations" and has_room_without_clue:
            # With 'at least' alone, clasp would meet a pigeonhole problem there.
            remarks.append("A room has no clue, so a totalizer says 'at most k' too, for speed.")
            for count in counts:
                counting.add(formula, count._replace(low=0), "totalizer")
        is_odd = parity.add(formula, x, maze, "native" if encoding == "native" else "totalizer")
    if tight:
        remarks += tight_sets.add(formula, tight, x, encoding)

    if encoding == "combinations":
        formula.add(hourmaze.rule_1(x, both_halves))
    if formula.variables > hour_variables:
        remarks.append(
            f"The variables above {hour_variables} are counters and parities, fixed by the hours."
        )
    return Encoded(formula, x, is_odd, encoding, remarks)


def _choose_encoding(counts: list[Count], maze: Maze, options: SatOptions) -> str:
    """Take the encoding that was asked for, or else the plainest one that stays small."""
    # The least that combinations must write: the textbook formula has both halves.
    combined = counts
    if options.prune:
        combined = [count._replace(high=len(count.literals)) for count in counts]

    encoding = options.encoding
    if encoding == "auto":
        if _has_few_combinations(combined, options):
            return "combinations"
        encoding = "totalizer" if options.plain or _has_small_totalizer(counts, maze) else "native"
    counting.require_fit(combined if encoding == "combinations" else counts, encoding)
    return encoding


def _has_few_combinations(counts: list[Count], options: SatOptions) -> bool:
    if max(count.low for count in counts) >= _MOST_USES_FOR_COMBINATIONS:
        return False
    limit = _FEW_COMBINATIONS if options.prune else counting.MAX_CLAUSES
    return counting.size(counts, "combinations").clauses <= limit


def _has_small_totalizer(counts: list[Count], maze: Maze) -> bool:
    if maze.size >= _MOST_CELLS_FOR_TOTALIZER:
        return False
    return counting.size(counts, "totalizer").clauses <= _SMALL_TOTALIZER


def _writes_both_halves(counts: list[Count], maze: Maze, options: SatOptions) -> bool:
    """Tell whether combinations are to say 'at most k' as well as 'at least k'."""
    if options.encoding == "combinations":
        return counting.fits(counts, "combinations")
    if not options.prune or maze.size <= hourmaze.SMALL_MAZE:
        return True
    return counting.size(counts, "combinations").clauses <= _CHEAP_CLAUSES


def _add_counts(
    formula: Formula, counts: list[Count], encoding: str, options: SatOptions
) -> list[str]:
    """Add rule 1 as a totalizer or as native constraints, and return any remark on it."""
    remarks = []
    for count in counts:
        has_plenty_of_places = len(count.literals) > 2 * count.high + 200
        if options.prune and encoding == "native" and has_plenty_of_places:
            # Here clasp does much better with 'at most' alone.
            counting.add(formula, count._replace(low=0), encoding)
            remarks = [_left_out("at least", "at most")]
        else:
            counting.add(formula, count, encoding)
    return remarks


def _left_out(half: str, other_half: str) -> str:
    return f"Its half '{half} k' is left out: '{other_half} k' for all 12 hours implies it."
