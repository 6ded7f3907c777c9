"""Boards that are close to a counterexample, and may make a better one."""

from collections.abc import Iterator

from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Clues

_SMALLEST_SIDE = 3  # a smaller board has no room for a circle on a loop


def with_circles(square: Masyu, loop: Answer) -> Iterator[Masyu]:
    """Put on every circle that a loop allows: on its own board, and with room around it."""
    if square.size == 0:
        return
    for margin in (0, 1, 2):
        side = square.columns + 2 * margin
        moved = {}
        for point in range(square.size):
            row, column = divmod(point, square.columns)
            moved[point] = (row + margin) * side + column + margin
        board = Masyu(side, side)
        moved_loop = frozenset((moved[low], moved[high]) for low, high in loop)
        circles = inventing.possible_clues(board, moved_loop)
        if circles:
            yield board.with_clues(circles)


def smaller(puzzle: Masyu) -> Iterator[Masyu]:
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


def _cropped(square: Masyu, top: int, left: int) -> Masyu:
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
