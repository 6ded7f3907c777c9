"""A board as text, with numbered rows and columns and some places marked; and read back."""

import re
from typing import Protocol

from puzzlecore import grid
from puzzlecore.text.lines import Line, Text
from puzzlelab.puzzle import Solvable
from puzzlelab.rendering.overlay import Glyphs, Overlay


class Printable(Solvable, Protocol):
    def glyphs(self, overlay: Overlay) -> Glyphs: ...


def board(puzzle: Printable, overlay: Overlay) -> str:
    """A place has its letter right after it, or else stands in [brackets]."""
    cell, link, below = puzzle.glyphs(overlay)

    def marked(number: int) -> str:
        glyph, letter = cell(number), overlay.places.get(number)
        if letter is None:
            return glyph
        return glyph[:2].replace("[", "*") + letter if letter else f"[{glyph[1]}]"

    lines = grid.draw(puzzle.columns, puzzle.rows, marked, link)
    ruler = "    " + "".join(f"{column:^4}" for column in range(1, puzzle.columns + 1))
    numbered = [f"{'' if at % 2 else at // 2 + 1:>3} {line}" for at, line in enumerate(lines)]
    candidates = [
        f"{overlay.places[number]}: {' '.join(map(str, hours))}"
        for number, hours in overlay.candidates.items()
    ]
    under = [f"candidates  {'   '.join(candidates)}"] * bool(candidates) + below
    return "".join(line.rstrip() + "\n" for line in [ruler, *numbered, *[""] * bool(under), *under])


def lines_of_board(text: Text) -> list[Line] | None:
    """The rows of such a board and the lines between them, in the course's spacing.

    None if the text holds no such board. A stroke that stands out comes back as a plain one.
    """
    is_ruler = re.compile(r" *1(  +\d+)*").fullmatch
    first_row = re.compile(r" *1 [^\d.]?[\d.A-C]").match
    for at, (ruler, line) in enumerate(zip(text.lines, text.lines[1:], strict=False)):
        if is_ruler(ruler.text) and first_row(line.text) and line.indent < ruler.indent + 3:
            numbers = ruler.text.split()
            if numbers == [str(n) for n in range(1, len(numbers) + 1)] and (
                len(numbers) > 1 or ruler.indent == line.indent + 3
            ):
                return _rows(text.lines[at + 1 :], line.indent + 3)
    return None


def _rows(lines: list[Line], start: int) -> list[Line]:
    found: list[Line] = []
    for row, line in enumerate(lines[::2], start=1):
        if line.text[: start - 1].strip() != str(row):
            break
        if row > 1:
            between = lines[2 * row - 3]
            found.append(between._replace(text=between.text[start::2].replace("*", "|")))
        found.append(line._replace(text=line.text[start::2].replace("*", "-").rstrip()))
    return found
