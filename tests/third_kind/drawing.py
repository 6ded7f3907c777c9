"""A Latin square as text and as a picture."""

from collections.abc import Iterator

from puzzlelab.kinds.latin.puzzle import Latin

from puzzlecore.picture.shapes import Shape
from puzzlelab.drawing.canvas import INK, PENCIL, Canvas
from puzzlelab.drawing.overlay import Glyphs, Overlay


def _numbers(puzzle: Latin, overlay: Overlay) -> dict[int, int]:
    """Return the number of each cell that has one, given or written."""
    return dict(puzzle.clues) | dict(overlay.marks.chosen)


def glyphs(puzzle: Latin, overlay: Overlay) -> Glyphs:
    """Return the characters of the square. Only blanks stand between its cells."""
    numbers = _numbers(puzzle, overlay)

    def cell(here: int) -> str:
        mark = numbers.get(here, ".")
        return f"[{mark}]" if (here, mark) in overlay.fresh else f" {mark} "

    def link(one: int, other: int) -> str:
        is_below = other - one == puzzle.columns
        return "   " if is_below else " "

    return Glyphs(cell, link, below=[])


def shapes(puzzle: Latin, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
    """Return the grid, the frame and the numbers."""
    yield from canvas.grid()
    yield from canvas.frame()
    for cell, number in sorted(_numbers(puzzle, overlay).items()):
        colour = INK if cell in puzzle.clues else PENCIL
        yield canvas.text(str(number), *canvas.centre(cell), canvas.side // 2, colour)
