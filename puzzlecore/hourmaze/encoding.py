"""The formula of a maze of any size.

While rule 1 has few combinations, as on the course's mazes, the clauses are those of
`hourmaze.encode`. Past that, this module counts in another way. It also adds clauses that the rules
imply: the parity of the rooms, below, and the bounds of tight_sets.py. None of it changes the
solutions, and the hours fix every further variable.
"""

from typing import NamedTuple

import hourmaze
from hourmaze import HOURS, Maze, Variables
from puzzlecore import grid
from puzzlecore.hourmaze import tight_sets
from puzzlecore.sat import counting
from puzzlecore.sat.counting import Count
from puzzlecore.sat.formula import Formula

# 'auto' counts by combinations up to this many clauses, and then by a totalizer up to this many.
_FEW_COMBINATIONS = 30_000
_SMALL_TOTALIZER = 70_000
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
        if bound_arcs:
            tight = tight_sets.tightest_and_arcs(candidates)
        else:
            tight = tight_sets.tightest(candidates)
    if tight and options.encoding == "auto" and not options.plain:
        encoding = "native"  # the bounds do the totalizer's work, and take less time to write
    remarks = [f"Rule 1 counts by {encoding}."]

    formula = Formula(hour_variables)
    if encoding == "combinations" and options.is_left_to_us:
        formula.add(hourmaze.encode(maze, x))
        if maze.size > hourmaze.SMALL_MAZE:
            remarks.append(_left_out("at most", "at least"))
    else:
        formula.add_for_each(hourmaze.one_hour, x, [(cell,) for cell in range(maze.size)])
        formula.add(hourmaze.clues_stay(maze, x))
        formula.add_for_each(hourmaze.rule_2, x, maze.passages)
        remarks += _add_rule_1(formula, counts, encoding, options)

    is_odd = {}
    if options.prune:
        has_room_without_clue = any(len(cell) == len(HOURS) for cell in x)
        if encoding == "combinations" and has_room_without_clue:
            # With 'at least' alone, clasp would meet a pigeonhole problem there.
            remarks.append("A room has no clue, so a totalizer says 'at most k' too, for speed.")
            for count in counts:
                counting.add(formula, count._replace(low=0), "totalizer")
        is_odd = _add_parity(formula, x, maze, "native" if encoding == "native" else "totalizer")
    if tight:
        remarks += tight_sets.add(formula, tight, x, encoding)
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


def _add_rule_1(
    formula: Formula, counts: list[Count], encoding: str, options: SatOptions
) -> list[str]:
    """Add the count of each hour, and return any remark on it."""
    if encoding == "combinations":
        both_halves = counting.fits(counts, encoding)
        for literals, k, _high in counts:
            write = hourmaze.exactly if both_halves or k < 0 else hourmaze.at_least
            formula.add(write(k, literals))
        return [] if both_halves else [_left_out("at most", "at least")]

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


# Parity: the odd hours fill half the maze. The rules imply it, but clasp would need ages to see it.
#
# Odd and even hours alternate along every corridor, like the colours of a chessboard. So in a room,
# a group of connected cells, the parity of the first cell decides how many cells are odd:
#
#     odd  even odd       first cell odd:  3 odd hours
#     even odd            first cell even: 2 odd hours


class Room(NamedTuple):
    """A group of connected cells, by their colours on a chessboard."""

    first: int  # its first cell
    alike: int  # how many of its cells have the first one's colour
    unlike: int

    def odd_cells(self, first_hour: int) -> int:
        """Count the room's odd hours, given the hour of its first cell."""
        return self.alike if first_hour % 2 == 1 else self.unlike


def rooms(maze: Maze) -> list[Room]:
    """Find the maze's rooms."""
    found = []
    for cells in grid.components(maze.neighbours):
        colours = [(cell // maze.columns + cell % maze.columns) % 2 for cell in cells]
        alike = colours.count(colours[0])
        found.append(Room(cells[0], alike, len(cells) - alike))
    return found


def _add_parity(formula: Formula, x: list[Variables], maze: Maze, encoding: str) -> dict[int, int]:
    """Add the count of odd hours. Return the new variables: for some cells, "its hour is odd"."""
    missing = maze.size // 2  # odd hours, beyond the least that each room holds
    extra = []  # a literal for each further odd hour that a room may hold
    is_odd = {}
    for room in rooms(maze):
        possible = {room.odd_cells(hour) for hour in x[room.first]}
        missing -= min(possible, default=0)
        if len(possible) < 2:  # a clue decides the parity, or it makes no difference
            continue
        odd = formula.new_variable()
        is_odd[room.first] = odd
        for hour, variable in x[room.first].items():
            formula.add([[-variable, odd if hour % 2 == 1 else -odd]])
        has_more = odd if room.alike > room.unlike else -odd
        extra += [has_more] * abs(room.alike - room.unlike)
    counting.add(formula, Count(extra, low=missing, high=missing), encoding)
    return is_odd
