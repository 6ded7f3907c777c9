"""The boards that knowledge bases are tested on, and those that are close to a counterexample.

Those of seed 0 are fixed data, so that marks do not move when the generator changes. Any other seed
makes its own.
"""

from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from masyu.board import BLACK, WHITE
from puzzlelab.generator import generating
from puzzlelab.generator.generating import Request
from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Clues, Puzzle

TIMED_SIDES = (6, 10, 15, 20, 25)
_SMALLEST_SIDE = 3  # a smaller board has no room for a circle on a loop
_STORED = Path(__file__).with_name("masyu_boards.txt")


class StoredBoard(NamedTuple):
    puzzle: Masyu
    loops: frozenset[int]  # each has a bit for each segment, in the order of grid.adjacent_pairs


class _Batch(NamedTuple):
    """Random boards of one size."""

    side: int
    amount: int
    fewest_circles: int
    most_circles: int


_BATCHES = (_Batch(4, 8, 2, 3), _Batch(5, 20, 2, 5), _Batch(6, 8, 6, 9), _Batch(7, 3, 12, 16))


def stored(wanted_group: str) -> list[StoredBoard]:
    """Return the fixed boards of a group: 'small', 'timed' or 'large'. The smallest comes first."""
    boards = []
    for line in _STORED.read_text("ascii").splitlines():
        if line.startswith("#"):
            continue
        group, side, points, *loops = line.split()
        if group == wanted_group:
            clues = Clues({point: int(mark) for point, mark in enumerate(points) if mark != "."})
            numbers = frozenset(int(loop, 16) for loop in loops)
            boards.append(StoredBoard(Masyu(int(side), int(side), clues), numbers))
    return sorted(boards, key=lambda board: board.puzzle.size)


def new_timed(seed: int) -> list[Puzzle]:
    """Make a puzzle for each of the TIMED_SIDES."""
    return [generating.first(Request(Masyu(side, side), "easy"), seed) for side in TIMED_SIDES]


def new_small(seed: int) -> list[Masyu]:
    """Make the boards on which faults are sought, the smallest first."""
    random = Random(f"grade {seed}")
    # Empty boards test rule 1 alone.
    boards = [Masyu(side, side) for side in range(5)]
    # A lone circle tests rule 2 and the rule of its colour.
    for side in (2, 3, 4):
        for point in range(side * side):
            for colour in (WHITE, BLACK):
                boards.append(Masyu(side, side, Clues({point: colour})))
    # Two circles on one loop show rules that get in each other's way.
    blank, loop = inventing.invent(Masyu(3, 3), random)
    for two_circles in combinations(inventing.possible_clues(blank, loop).items(), 2):
        boards.append(blank.with_clues(two_circles))
    for batch in _BATCHES:
        for _ in range(batch.amount):
            circles = random.randint(batch.fewest_circles, batch.most_circles)
            boards += _around_a_loop(batch.side, circles, random)
    distinct = dict.fromkeys(boards)
    return sorted(distinct, key=lambda board: (board.columns, len(board.clues)))


def _around_a_loop(side: int, circles: int, random: Random) -> list[Masyu]:
    """Make a board whose circles fit a real loop, and the same with one more circle at random.

    A rule that is too strict loses the loop of the first. One that is too lax solves the second.
    """
    blank, loop = inventing.invent(Masyu(side, side), random)
    possible = sorted(inventing.possible_clues(blank, loop).items())
    clues = dict(random.sample(possible, min(circles, len(possible))))
    stray = {random.randrange(side * side): random.choice((WHITE, BLACK))}
    return [blank.with_clues(clues), blank.with_clues(clues | stray)]


# Boards that are close to a counterexample, and may make a better one


def moved(puzzle: Puzzle, loop: Answer, margin: int, side: int) -> tuple[Masyu, Answer]:
    """Put a board and its loop on a larger square, so far from the top and from the left."""

    def new(point: int) -> int:
        row, column = divmod(point, puzzle.columns)
        return (row + margin) * side + column + margin

    circles = Clues({new(point): colour for point, colour in puzzle.clues.items()})
    return Masyu(side, side, circles), frozenset((new(low), new(high)) for low, high in loop)


def with_circles(square: Puzzle, loop: Answer) -> Iterator[Masyu]:
    """Put on every circle that a loop allows: on its own board, and with room around it."""
    if square.size == 0:
        return
    for margin in (0, 1, 2):
        board, moved_loop = moved(square, loop, margin, square.columns + 2 * margin)
        circles = inventing.possible_clues(board, moved_loop)
        if circles:
            yield board.with_clues(circles)


def smaller(puzzle: Puzzle) -> Iterator[Puzzle]:
    """Take away a row and a column, or one circle, but never the last circle."""
    if puzzle.columns == puzzle.rows and puzzle.columns > _SMALLEST_SIDE:
        for top in (0, 1):
            for left in (0, 1):
                cropped = _cropped(puzzle, top, left)
                if cropped.clues or not puzzle.clues:
                    yield cropped
    if len(puzzle.clues) > 1:
        for point in puzzle.clues:
            others = dict(puzzle.clues)
            del others[point]
            yield puzzle.with_clues(others)


def _cropped(square: Puzzle, top: int, left: int) -> Masyu:
    """Cut out the board with one row and one column less that starts at this row and column."""
    side = square.columns - 1
    circles = {}
    for point, colour in square.clues.items():
        row, column = divmod(point, square.columns)
        row -= top
        column -= left
        if 0 <= row < side and 0 <= column < side:
            circles[row * side + column] = colour
    return Masyu(side, side, Clues(circles))
