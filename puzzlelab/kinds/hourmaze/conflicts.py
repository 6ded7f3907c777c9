"""Finding the clues to blame in a large maze without a solution.

To show that a conflict is minimal, the solver must solve the maze without each of its clues. On a
large maze that can take far longer than it took to find that there is no solution. So counting is
tried first, the solver gets only short searches, and the result may have needless clues.
"""

from collections.abc import Sequence

import hourmaze
from hourmaze import HOURS
from puzzlecore.asp.program import GaveUp
from puzzlelab.kind import Conflict
from puzzlelab.kinds.hourmaze import dropping, names, overfilling
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

_SMALL_MAZE = 100  # cells; up to here the solver soon finds a minimal conflict
_LARGEST_GROUNDED = 2500  # cells; past these, grounding alone takes seconds
_SHORT_SEARCH = 3000  # conflicts


def quick_conflict(puzzle: HourMaze) -> Conflict | None:
    """Find clues of an unsolvable maze that cannot all hold. Return None if the maze is small."""
    maze = puzzle.maze
    if maze.size <= _SMALL_MAZE:
        return None
    if not maze.clues:
        return Conflict({}, is_minimal=True)

    is_plain = _is_plain_fault(hourmaze.narrow(maze))
    if not is_plain:
        by_counting = overfilling.conflict(puzzle)
        if by_counting:
            return by_counting

    minimal = _minimal_conflict(puzzle)
    if minimal is not None:
        return Conflict(minimal, is_minimal=True)
    if is_plain:
        return Conflict(dropping.drop_clues(maze, sorted(maze.clues), _is_plain_fault))
    reason = f"{overfilling.little_room(maze)} The solver found that no filling keeps both rules."
    return Conflict(dict(maze.clues), reason.lstrip())


def _is_plain_fault(candidates: Sequence[frozenset[int]]) -> bool:
    """Tell whether a cell has no candidate, or over half of the cells are odd, or even.

    As a rule, few clues are to blame for that.
    """
    if not all(candidates):
        return True
    for same_parity in (frozenset(HOURS[0::2]), frozenset(HOURS[1::2])):
        confined = sum(1 for hours in candidates if hours <= same_parity)
        if confined > len(candidates) // 2:
            return True
    return False


def _minimal_conflict(puzzle: HourMaze) -> dict[int, int] | None:
    """Find clues that cannot all hold, though any fewer can. Return None if that takes long."""
    if puzzle.size > _LARGEST_GROUNDED:
        return None
    program = puzzle.with_clues({}).program()
    program.give_up_after(_SHORT_SEARCH)
    clue_of = {}
    for cell, hour in puzzle.clues.items():
        clue_of[program.literal(names.clue_atom(puzzle, cell, hour))] = (cell, hour)
    try:
        guilty = program.minimal_conflict(list(clue_of))
    except GaveUp:
        return None
    assert guilty is not None
    return dict(clue_of[literal] for literal in guilty)
