"""The frame and the cells that every kind of board is drawn on, and the colours."""

from collections.abc import Iterator
from typing import NamedTuple

from puzzlecore.picture.shapes import FILLED, Circle, Label, Rectangle, Shape, Stroke

INK = "#000000"  # the puzzle itself
PENCIL = "#1f5fbf"  # what a player has written
FRESH = "#d1410c"  # what a hint adds
SUPPOSED = "#8a3fc7"
ROUTE = "#bfe6c6"
PATH = "#1a7f37"
TRAILS = (PATH, "#c2187a", "#007c91", "#8a5a00")  # for the paths of one chain, in turn
SHADE = "#e4e7ec"
_PAPER = "#ffffff"
_GRID = "#b4bac4"

# The measures of a digit, as parts of the font's size. A blank is half as wide.
_DIGIT_WIDTH = 5 / 9
_DIGIT_MIDDLE = 0.44


class Canvas(NamedTuple):
    """Where the cells of a board lie in its picture."""

    columns: int
    rows: int
    side: int  # of a cell, in pixels

    @property
    def margin(self) -> int:
        """The empty space around the board."""
        return self.side // 4

    def corner(self, cell: int) -> tuple[int, int]:
        """Return x and y of a cell's top left corner."""
        row, column = divmod(cell, self.columns)
        return self.margin + column * self.side, self.margin + row * self.side

    def centre(self, cell: int) -> tuple[int, int]:
        """Return x and y of a cell's centre."""
        x, y = self.corner(cell)
        return x + self.side // 2, y + self.side // 2

    def fill(self, cell: int, colour: str) -> Rectangle:
        """Paint a cell's background."""
        x, y = self.corner(cell)
        return Rectangle(x, y, self.side, self.side, colour, FILLED)

    def bar(self, x: int, y: int, w: int, h: int) -> Rectangle:
        """Draw a thick line. It overshoots its ends by half its width, for clean corners."""
        half = max(1, self.side // 20)
        return Rectangle(x - half, y - half, w + 2 * half, h + 2 * half, INK, FILLED)

    def grid(self) -> Iterator[Stroke]:
        """Draw the thin lines between the cells."""
        right = self.margin + self.columns * self.side
        bottom = self.margin + self.rows * self.side
        for x in range(self.margin + self.side, right, self.side):
            yield Stroke(x, self.margin, x, bottom, _GRID, width=1)
        for y in range(self.margin + self.side, bottom, self.side):
            yield Stroke(self.margin, y, right, y, _GRID, width=1)

    def frame(self) -> Iterator[Rectangle]:
        """Draw the thick line around the board."""
        left = top = self.margin
        width = self.columns * self.side
        height = self.rows * self.side
        yield self.bar(left, top, width, 0)
        yield self.bar(left, top + height, width, 0)
        yield self.bar(left, top, 0, height)
        yield self.bar(left + width, top, 0, height)

    def text(self, words: str, x: int, y: int, size: int, colour: str) -> Label:
        """Write digits and blanks with their centre at x and y."""
        width = (len(words) - words.count(" ") / 2) * size * _DIGIT_WIDTH
        return Label(words, round(x - width / 2), round(y - size * _DIGIT_MIDDLE), size, colour)

    def badge(self, words: str, x: int, y: int, colour: str = SUPPOSED) -> Iterator[Shape]:
        """Write the number of a supposition's link, white on a dark ground around x and y."""
        size = self.side // 5
        radius = size * 2 // 3
        half = round((len(words) - 1) * size * _DIGIT_WIDTH / 3)  # of its straight part
        yield Circle(x - half, y, radius, colour, FILLED)
        if half:
            yield Circle(x + half, y, radius, colour, FILLED)
            yield Rectangle(x - half, y - radius, 2 * half, 2 * radius, colour, FILLED)
        yield self.text(words, x, y, size, _PAPER)
