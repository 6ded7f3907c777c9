"""Bending a solution until the clues that it allows single it out.

Even with every clue that a solution allows, reasoning may leave some cells open: another solution
allows the same clues there, or the step is too hard. So the solution is varied around all the open
cells at once, which changes the clues that it allows, and reasoning tries again. A variation is
kept unless it is much worse, because the way to a good solution often leads through a worse one.
"""

from collections.abc import Callable
from random import Random

from puzzlelab.generator import thinning
from puzzlelab.generator.shaping import Shaping
from puzzlelab.generator.thinning import Group
from puzzlelab.hints.steps import Position
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Puzzle

_PATIENCE = 8  # rounds without progress before giving up
_PROGRESS = 0.9  # progress is to leave less than this share of the fewest open cells so far
# A variation is kept if it leaves at most this many times the open cells, and these few more.
_WORSE_BY_FACTOR = 1.2
_WORSE_BY_CELLS = 6
_CELLS_FOR_ONE_BEND = 10  # when a symmetric solution is made irregular


def fixed_and_optional(blank: Puzzle, answer: Answer, shape: Shaping) -> tuple[Puzzle, list[Group]]:
    """Return the puzzle with the clues that must stay, and the groups that may come and go."""
    possible = kind_of(blank).inventing.possible_clues(blank, answer)
    fixed = dict(blank.clues)
    for cell in shape.wanted:
        fixed[cell] = possible[cell]

    free = possible.keys() - fixed.keys() - shape.plain
    orbits = {shape.orbit(cell, blank.columns, blank.rows) for cell in free}
    groups = []
    for orbit in sorted(orbits):
        if free.issuperset(orbit):
            groups.append(tuple((cell, possible[cell]) for cell in orbit))
    return blank.with_clues(fixed), groups


def pin_down(
    blank: Puzzle,
    answer: Answer,
    shape: Shaping,
    ceiling: int,
    random: Random,
    deduced: Position | None = None,
) -> tuple[Answer, list[int]]:
    """Look for a solution near `answer` that reasoning finds from all the clues that it allows.

    Return the last solution that was kept, and the cells left open in it: none on success.
    `deduced` is all that follows from `blank` itself, if the caller has worked that out.
    """
    inventing = kind_of(blank).inventing
    start = start_position(blank) if deduced is None else deduced

    def open_cells(solution: Answer) -> list[int]:
        fixed, optional = fixed_and_optional(blank, solution, shape)
        wanted = tuple(fixed.clues.items() - blank.clues.items())
        end = thinning.solved_with(
            start, [wanted, *optional], solution, ceiling, is_exhausted=deduced is not None
        )
        if not end.unsettled:
            return []
        return [cell for cell in range(blank.size) if not end.is_settled(cell)]

    cells = open_cells(answer)
    fewest_open = len(cells)
    idle_rounds = 0
    while cells and idle_rounds < _patience(shape):
        idle_rounds += 1
        varied = inventing.vary(blank, answer, cells, random, shape)
        if varied == answer:
            continue
        still_open = open_cells(varied)
        if len(still_open) > _WORSE_BY_FACTOR * len(cells) + _WORSE_BY_CELLS:
            continue
        answer = varied
        cells = still_open
        if len(cells) < _PROGRESS * fewest_open:
            fewest_open = len(cells)
            idle_rounds = 0

    if shape.symmetric_solution and not cells:
        answer = _made_irregular(blank, answer, shape, open_cells, random)
    return answer, cells


def _patience(shape: Shaping) -> int:
    """Return the rounds to go on without progress. Each demand of the setter makes it rarer."""
    rounds = _PATIENCE
    if shape.symmetry:
        rounds += _PATIENCE
    if shape.is_sketch:
        rounds += _PATIENCE
    return rounds


def _made_irregular(
    blank: Puzzle,
    answer: Answer,
    shape: Shaping,
    open_cells: Callable[[Answer], list[int]],
    random: Random,
) -> Answer:
    """Bend a symmetric solution here and there, so that one part does not give the others away."""
    inventing = kind_of(blank).inventing
    shape = shape._replace(symmetric_solution=False)
    for _ in range(blank.size // _CELLS_FOR_ONE_BEND):
        cell = random.randrange(blank.size)
        varied = inventing.vary(blank, answer, [cell], random, shape)
        if varied != answer and not open_cells(varied):
            answer = varied
    return answer
