"""Finding clues that give a puzzle with several solutions a single one.

If the solutions are few, all are compared (comparing.py), and the result is certain. Otherwise this
works as the generator does: bend one solution until its clues single it out, and keep few of those.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from puzzlelab.generator import comparing, pinning, repairing, thinning
from puzzlelab.generator.oracle import Oracle
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Puzzle

_MOST_COMPARED = 1000
_LARGE_BLANK = 100  # a blank board of this many cells has far more solutions than that
# A solution of a larger board takes longer to find. Each of these allows a few solutions, and as
# many more as fit into a budget of cells. The second is the tighter one on huge boards.
_FEW_SOLUTIONS = 20
_CELL_BUDGET = 12_000
_FEW_HUGE_SOLUTIONS = 2
_HUGE_CELL_BUDGET = 50_000

_MOST_CANDIDATES = 50  # solutions for which clues are chosen, to keep the shortest choice
# Past these, it would take the solver too long to test whether each added clue is needed.
_MOST_TESTED_CLUES = 20
_MOST_TESTED_CELLS = 2000


class Addition(NamedTuple):
    """Clues that make a puzzle unique."""

    clues: dict[int, int]  # empty if none were found
    is_exhaustive: bool  # every solution was compared, so if none were found, none exist


def most_compared(puzzle: Puzzle) -> int:
    """Return the number of solutions up to which all are compared."""
    if puzzle.size >= _LARGE_BLANK and kind_of(puzzle).inventing.is_blank(puzzle):
        return 1
    size = max(puzzle.size, 1)
    return min(
        _MOST_COMPARED,
        _FEW_SOLUTIONS + _CELL_BUDGET // size,
        _FEW_HUGE_SOLUTIONS + _HUGE_CELL_BUDGET // size,
    )


def clues_to_add(puzzle: Puzzle, answers: Sequence[Answer]) -> Addition:
    """Find clues that leave one solution. `answers` are all, or more than `most_compared`."""
    if len(answers) <= most_compared(puzzle):
        return Addition(_by_comparing(puzzle, answers), is_exhaustive=True)
    return Addition(_by_bending(puzzle, answers[0]), is_exhaustive=False)


def _by_comparing(puzzle: Puzzle, answers: Sequence[Answer]) -> dict[int, int]:
    """Choose clues for each solution that can be singled out, and return the shortest choice."""
    allowed = [comparing.allowed_clues(puzzle, answer) for answer in sorted(answers, key=sorted)]
    candidates = comparing.unrivalled(allowed)[:_MOST_CANDIDATES]
    choices = [comparing.single_out(number, allowed) for number in candidates]
    return min(choices, key=len, default={})


def _by_bending(puzzle: Puzzle, answer: Answer) -> dict[int, int]:
    """Bend a solution until the clues that it allows single it out, and return few of those."""
    random = Random(0)  # the same puzzle always gets the same advice
    inventing = kind_of(puzzle).inventing
    start = start_position(puzzle)

    # What follows from the puzzle's own clues is the same in every solution.
    ceiling = start.medium_depth if puzzle.clues else thinning.NO_SUPPOSITIONS
    deduced = thinning.solved_with(start, (), answer, ceiling)
    if inventing.is_blank(puzzle):
        # The solver's first solution of a blank board is a poor start: it allows few clues.
        _board, answer = inventing.invent(puzzle, random)
    else:
        unsettled = [cell for cell in range(puzzle.size) if not deduced.is_settled(cell)]
        answer = inventing.vary(puzzle, answer, unsettled, random)

    answer, open_cells = pinning.pin_down(
        puzzle, answer, Shaping(), start.hard_depth, random, deduced
    )
    if open_cells:
        repaired = repairing.without_rival(puzzle, answer, random)
        if not repaired:
            return {}
        answer = repaired

    groups: list[thinning.Group] = []
    for cell, value in sorted(comparing.allowed_clues(puzzle, answer)):
        if not deduced.is_settled(cell):
            groups.append(((cell, value),))
    random.shuffle(groups)
    kept = thinning.fewest(deduced, groups, puzzle.columns)
    return _only_the_needed(puzzle, dict(thinning.clues_in(kept)))


def _only_the_needed(puzzle: Puzzle, added: dict[int, int]) -> dict[int, int]:
    """Drop each added clue without which the solver still finds only one solution."""
    if len(added) > _MOST_TESTED_CLUES or puzzle.size > _MOST_TESTED_CELLS:
        return added
    kept = sorted(added.items())
    oracle = Oracle(puzzle, kept)
    for clue in list(kept):
        others = [oracle.clue[other] for other in kept if other != clue]
        if len(oracle.answers(others, 2)) == 1:
            kept.remove(clue)
    return dict(kept)
