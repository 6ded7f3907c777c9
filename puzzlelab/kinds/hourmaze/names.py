"""What a maze's clues and marks are called, in English and in hourmaze.lp."""

from collections.abc import Callable

import hourmaze
from puzzlecore import grid
from puzzlecore.grid import Pair
from puzzlecore.hourmaze import encoding
from puzzlelab.kinds.hourmaze.generator import conflicts
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

CLUES_ARE_INPUT = False  # a cell without its clue may still hold that hour
BLAME_WITHOUT_CLUES = "the walls alone are to blame"


def clue_atom(maze: HourMaze, cell: int, hour: int) -> str:
    """Return an atom such as hour(2,4,5)."""
    row, column = divmod(cell, maze.columns)
    return f"hour({row + 1},{column + 1},{hour})"


def pair_atom(maze: HourMaze, pair: Pair) -> str:
    """An hour of the solution has the same atom as a clue."""
    return clue_atom(maze, *pair)


def cells_of(pair: Pair) -> tuple[int, ...]:
    """An hour stands in one cell."""
    cell, _hour = pair
    return (cell,)


def name_clue(maze: HourMaze, cell: int, hour: int) -> str:
    """Return words such as "the 5 at row 2, column 4"."""
    return f"the {hour} at {grid.place(cell, maze.columns)}"


def name_mark(maze: HourMaze, pair: Pair, is_chosen: bool, letter: Callable[[int], str]) -> str:
    """Return words such as "the 5 at P" or "ruling out 5 at P"."""
    cell, hour = pair
    if is_chosen:
        return f"the {hour} at {letter(cell)}"
    return f"ruling out {hour} at {letter(cell)}"


def blame(maze: HourMaze) -> str:
    """Say which rule the clues of a maze without a solution cannot keep."""
    candidates = hourmaze.narrow(maze.maze)
    if not all(candidates):
        return "Rule 2 cannot be kept: no consecutive hours lead from one of them to the others."
    totals = {0}  # the numbers of odd hours that the rooms can add up to
    for room in encoding.rooms(maze.maze):
        counts = {room.odd_cells(hour) for hour in candidates[room.first]}
        totals = {total + count for total in totals for count in counts}
    if maze.size // 2 not in totals:
        return (
            "Rule 1 cannot be kept: odd and even hours alternate along every corridor "
            "(rule 2), and here the odd ones cannot fill exactly half of the cells."
        )
    overfilled = conflicts.overfilled_hours(maze.maze)
    if overfilled:
        return overfilled
    return "Rule 1 cannot be kept: every filling that keeps rule 2 uses some hour too often."
