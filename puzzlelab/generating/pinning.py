"""Bending a solution until the clues that it allows single it out."""

from random import Random

from puzzlelab.generating import thinning
from puzzlelab.generating.shaping import Shaping
from puzzlelab.generating.thinning import Group
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Puzzle
from puzzlelab.reasoning.steps import Position

_PATIENCE = 8  # rounds without a gain of a tenth


def groups(blank: Puzzle, answer: Answer, shape: Shaping) -> tuple[Puzzle, list[Group]]:
    """The puzzle with the clues that must stay, and the groups that may come and go."""
    possible = kind_of(blank).inventing.possible_clues(blank, answer)
    kept = blank.with_clues({**blank.clues, **{cell: possible[cell] for cell in shape.wanted}})
    free = possible.keys() - kept.clues.keys() - shape.plain
    orbits = {shape.orbit(c, blank.columns, blank.rows) if shape.symmetry else (c,) for c in free}
    usable = (orbit for orbit in sorted(orbits) if free.issuperset(orbit))
    return kept, [tuple((cell, possible[cell]) for cell in orbit) for orbit in usable]


def pin_down(
    blank: Puzzle,
    answer: Answer,
    shape: Shaping,
    ceiling: int,
    random: Random,
    start: Position | None = None,
) -> tuple[Answer, list[int]]:
    """A solution near `answer` that reasoning finds from all its clues, and the cells left open.

    Each round bends the solution at every open place at once. `start` is what is known beforehand.
    """
    known = start or start_position(blank)

    def open_cells(answer: Answer) -> list[int]:
        fixed, free = groups(blank, answer, shape)
        added = [tuple(fixed.clues.items() - blank.clues.items()), *free]
        position = thinning.solved_with(
            known, added, set(map(known.fact, answer)), ceiling, is_closed=bool(start)
        )
        return [c for c in range(blank.size) if position.unsettled and not position.is_settled(c)]

    cells = open_cells(answer)
    fewest, patience = len(cells), _PATIENCE * (1 + bool(shape.symmetry) + shape.is_sketch)
    idle = 0
    while cells and idle < patience:
        varied, idle = kind_of(blank).inventing.vary(blank, answer, cells, random, shape), idle + 1
        if varied != answer and len(left := open_cells(varied)) <= 1.2 * len(cells) + 6:
            answer, cells = varied, left
            if len(cells) < 0.9 * fewest:
                fewest, idle = len(cells), 0
    for _ in range(blank.size // 10 if shape.in_step and not cells else 0):  # break the likeness
        somewhere = [random.randrange(blank.size)]
        varied = kind_of(blank).inventing.vary(
            blank, answer, somewhere, random, shape._replace(in_step=False)
        )
        answer = answer if varied == answer or open_cells(varied) else varied
    return answer, cells
