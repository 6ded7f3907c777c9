"""A board as a picture: framed cells, with what its kind draws in them."""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple, Protocol

from puzzlecore.picture import svg as vector
from puzzlecore.picture.shapes import Label, Line, Picture, Rectangle, Shape, Window
from puzzlelab.puzzle import Solvable
from puzzlelab.rendering.overlay import Overlay

INK, PENCIL, FRESH = "#000000", "#1f5fbf", "#d1410c"
SUPPOSED, ROUTE = "#8a3fc7", "#bfe6c6"
SHADE, _GRID, _MARKED = "#e4e7ec", "#b4bac4", "#ffe9a8"
_LOOKS = {"lines drawn ~ and :": "dashed lines", "marked #": "in green"}
_CAPTION = 15  # pixels


class Canvas(NamedTuple):
    columns: int
    rows: int
    side: int  # of a cell, in pixels

    def corner(self, cell: int) -> tuple[int, int]:
        row, column = divmod(cell, self.columns)
        return self.side // 4 + column * self.side, self.side // 4 + row * self.side

    def centre(self, cell: int) -> tuple[int, int]:
        x, y = self.corner(cell)
        return x + self.side // 2, y + self.side // 2

    def fill(self, cell: int, colour: str) -> Rectangle:
        return Rectangle(*self.corner(cell), self.side, self.side, colour, 0)

    def bar(self, x: int, y: int, w: int, h: int) -> Rectangle:
        """A thick line. It overshoots its ends by half its width, which makes clean corners."""
        half = max(1, self.side // 20)
        return Rectangle(x - half, y - half, w + 2 * half, h + 2 * half, INK, 0)

    def grid(self) -> Iterator[Line]:
        edge, side = self.side // 4, self.side
        for x in range(edge + side, edge + self.columns * side, side):
            yield Line(x, edge, x, edge + self.rows * side, _GRID, 1)
        for y in range(edge + side, edge + self.rows * side, side):
            yield Line(edge, y, edge + self.columns * side, y, _GRID, 1)

    def frame(self) -> Iterator[Rectangle]:
        edge, w, h = self.side // 4, self.columns * self.side, self.rows * self.side
        yield from (self.bar(edge, y, w, 0) for y in (edge, edge + h))
        yield from (self.bar(x, edge, 0, h) for x in (edge, edge + w))

    def text(self, words: str, x: int, y: int, size: int, colour: str) -> Label:
        """Centred. A digit is 5/9 of the size wide, a blank half that; its middle is 0.44 down."""
        width = (len(words) - words.count(" ") / 2) * size * 5 / 9
        return Label(words, round(x - width / 2), round(y - size * 0.44), size, colour)


class Drawable(Solvable, Protocol):
    def shapes(self, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]: ...


def picture(puzzle: Drawable, overlay: Overlay, caption: str = "") -> Picture:
    # Cells shrink on a large board, to fit a screen; candidates need room.
    side = 4 * max(6, min(12, 360 // max(puzzle.columns, 1), 216 // max(puzzle.rows, 1)))
    canvas = Canvas(puzzle.columns, puzzle.rows, max(side, 60) if overlay.candidates else side)
    side = canvas.side
    shapes: list[Shape] = [canvas.fill(cell, _MARKED) for cell in overlay.places]
    shapes += puzzle.shapes(overlay, canvas)
    for cell, letter in overlay.places.items():
        x, y = canvas.corner(cell)
        size = max(10, side // 4)
        if letter:
            shapes.append(Label(letter, x + 2, y + 1, size, FRESH))
    width, height = (cells * side + side // 2 for cells in (puzzle.columns, puzzle.rows))
    if caption:
        width = max(width, 420)
        for symbol, look in _LOOKS.items():
            caption = caption.replace(symbol, look)
        for paragraph in caption.splitlines():
            for line in textwrap.wrap(paragraph, int((width - side // 2) / (_CAPTION * 0.54))):
                shapes.append(Label(line, side // 4, height, _CAPTION, INK))
                height += _CAPTION * 4 // 3
        height += side // 4
    return Picture(Window(width, height, puzzle.title), shapes)


def svg(puzzle: Drawable, overlay: Overlay, caption: str = "") -> str:
    return vector.document(picture(puzzle, overlay, caption))
