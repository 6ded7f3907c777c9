"""A board as text, with numbered rows and columns and some places marked; and read back."""

import re
from collections.abc import Collection

from puzzlecore.text.lines import Line, Text
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Puzzle
from puzzlelab.rendering.overlay import Overlay

_MARGIN = 2
_IN_ROWS, _BETWEEN_ROWS = str.maketrans("*~", "- "), str.maketrans("*:#", "|  ")


def board(puzzle: Puzzle, overlay: Overlay, around: Collection[int] = ()) -> str:
    """The whole board, or only the part `around` some cells.

    A place has its letter right after it, or else stands in [brackets].
    """
    cell, link, below = kind_of(puzzle).drawing.glyphs(puzzle, overlay)
    rows, columns = range(puzzle.rows), range(puzzle.columns)
    if around:
        down, across = zip(*(divmod(number, puzzle.columns) for number in around), strict=True)
        rows = rows[max(0, min(down) - _MARGIN) : max(down) + _MARGIN + 1]
        columns = columns[max(0, min(across) - _MARGIN) : max(across) + _MARGIN + 1]

    def marked(number: int) -> str:
        glyph, letter = cell(number), overlay.places.get(number)
        if letter is None:
            return glyph
        return glyph[:2].replace("[", "*") + letter if letter else f"[{glyph[1]}]"

    lines = ["    " + "".join(f"{column + 1:^4}" for column in columns)]
    for row in rows:
        *cells, last = (row * puzzle.columns + column for column in columns)
        if row > rows[0]:
            above = [number - puzzle.columns for number in (*cells, last)]
            between = (link(a, a + puzzle.columns) + " #"[a in overlay.route] for a in above)
            lines.append("    " + "".join(between))
        lines.append(
            f"{row + 1:>3} " + "".join(marked(c) + link(c, c + 1) for c in cells) + marked(last)
        )
    under = _candidates(puzzle, overlay, rows, columns) + ([] if around else below)
    return "".join(line.rstrip() + "\n" for line in [*lines, *[""] * bool(under), *under])


def _candidates(puzzle: Puzzle, overlay: Overlay, rows: range, columns: range) -> list[str]:
    """Those of a few lettered cells as a list, and more as a grid of their own."""
    held = overlay.candidates
    if held.keys() <= overlay.places.keys():
        listed = (f"{overlay.places[c]}: {' '.join(map(str, hours))}" for c, hours in held.items())
        return [f"candidates  {'   '.join(listed)}"] * bool(held)
    digits = {cell: "".join(f"{hour:X}" for hour in hours) for cell, hours in held.items()}
    cells = [[digits.get(r * puzzle.columns + c, "-") for c in columns] for r in rows]
    widths = [max(map(len, column)) + 2 for column in zip(*cells, strict=True)]
    return [
        "candidates",
        *(
            f"  row {r + 1:<3}" + "".join(map(str.ljust, row, widths))
            for r, row in zip(rows, cells, strict=True)
        ),
    ]


def lines_of_board(text: Text) -> list[Line] | None:
    """The rows of such a board and the lines between them, in the course's spacing.

    None if the text holds no such board. What is only supposed is left out.
    """
    is_ruler = re.compile(r" *1(  +\d+){0,99}( +\d{3})*").fullmatch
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
            found.append(between._replace(text=between.text[start::2].translate(_BETWEEN_ROWS)))
        drawn = re.sub(r"\?.", " .", line.text)[start::2]
        found.append(line._replace(text=drawn.translate(_IN_ROWS).rstrip()))
    return found
