"""The frame and the cells that every kind of board is drawn on, and the colours."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlecore.picture.shapes import Label, Line, Rectangle

INK, PENCIL, FRESH = "#000000", "#1f5fbf", "#d1410c"
SUPPOSED, ROUTE = "#8a3fc7", "#bfe6c6"
SHADE, _GRID = "#e4e7ec", "#b4bac4"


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
