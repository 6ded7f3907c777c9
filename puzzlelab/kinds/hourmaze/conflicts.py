"""Finding the clues to blame in a large maze without a solution.

To show that a conflict is minimal, the solver must solve the maze without each of its clues. On a
large maze that can take far longer than it took to find that there is no solution. So the solver
gets only short searches, counting stands in for it, and the result may have needless clues.
"""

from collections.abc import Sequence

import hourmaze
from hourmaze import HOURS
from puzzlecore.asp.program import GaveUp
from puzzlelab.kind import Conflict
from puzzlelab.kinds.hourmaze import dropping, names, overfilling
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

_SMALL_MAZE = 100  # cells; up to here the solver soon finds a minimal conflict
_MEDIUM_MAZE = 400  # cells; past these it seldom finds one where hours are overfilled
_LARGEST_GROUNDED = 2500  # cells; past these, grounding alone takes seconds
_SHORT_SEARCH = 3000  # conflicts


def quick_conflict(puzzle: HourMaze) -> Conflict | None:
    """Find clues of an unsolvable maze that cannot all hold. Return None if the maze is small."""
    maze = puzzle.maze
    if maze.size <= _SMALL_MAZE:
        return None
    if not maze.clues:
        return Conflict({}, is_minimal=True)

    narrowing_refutes = _is_plain_fault(hourmaze.narrow(maze))
    by_counting = None if narrowing_refutes else overfilling.conflict(puzzle)
    if by_counting and maze.size > _MEDIUM_MAZE:
        return by_counting

    by_solver = _by_short_searches(puzzle)
    if by_solver.is_minimal and by_counting:
        return by_solver._replace(reason=overfilling.blame(maze, "all the maze's clues") or "")
    if by_solver.is_minimal:
        return by_solver
    if by_counting:
        return by_counting
    if narrowing_refutes:
        return Conflict(dropping.drop_clues(maze, sorted(maze.clues), _is_plain_fault))

    little_room = overfilling.little_room(puzzle.with_clues(by_solver.clues).maze)
    reason = f"{little_room} The solver found that no filling keeps both rules."
    return by_solver._replace(reason=reason.lstrip())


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


def _by_short_searches(puzzle: HourMaze) -> Conflict:
    """Drop clues while the rest still conflict, until none can go or a search takes too long."""
    if puzzle.size > _LARGEST_GROUNDED:
        return Conflict(dict(puzzle.clues))
    program = puzzle.with_clues({}).program()
    program.give_up_after(_SHORT_SEARCH)
    clue_of = {}
    for cell, hour in puzzle.clues.items():
        clue_of[program.literal(names.clue_atom(puzzle, cell, hour))] = (cell, hour)
    try:
        guilty = program.minimal_conflict(list(clue_of))
    except GaveUp as gave_up:
        return Conflict(dict(clue_of[literal] for literal in gave_up.remaining))
    assert guilty is not None
    return Conflict(dict(clue_of[literal] for literal in guilty), is_minimal=True)
