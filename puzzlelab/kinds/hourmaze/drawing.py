"""An Hour Maze as text and as a picture, and its rules as a booklet prints them."""

import textwrap
from collections.abc import Iterator

from puzzlecore import grid
from puzzlecore.errors import counted
from puzzlecore.picture.shapes import Shape
from puzzlelab.drawing.canvas import FRESH, INK, PENCIL, SHADE, SUPPOSED, Canvas
from puzzlelab.drawing.overlay import Glyphs, Overlay
from puzzlelab.kind import RulesInWords, TickTable
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Puzzle

_CHARACTERS_IN_A_ROW = 9


def _hours(maze: HourMaze, overlay: Overlay) -> dict[int, int]:
    """Return the hour of each cell that has one, given or written."""
    return dict(maze.clues.items()) | dict(overlay.marks.chosen)


def _supposed_out(overlay: Overlay) -> dict[int, list[int]]:
    """Return the hours that a supposition rules out, for each cell to which it gives no hour."""
    filled = dict(overlay.supposed)
    struck: dict[int, list[int]] = {}
    for cell, hour in sorted(overlay.supposed_out):
        if cell not in filled or overlay.numbers.get((cell, hour)) == 0:  # always show the guess
            struck.setdefault(cell, []).append(hour)
    return struck


def glyphs(maze: HourMaze, overlay: Overlay) -> Glyphs:
    """Return the characters of the maze as text."""
    hours = _hours(maze, overlay)
    supposed = dict(overlay.supposed)

    def cell(number: int) -> str:
        if number in supposed and number not in hours:
            return f"?{supposed[number]:<2}"
        mark = str(hours.get(number, "."))
        if (number, hours.get(number)) not in overlay.fresh:
            return f" {mark:<2}"
        return f"[{mark}]" if len(mark) == 1 else f"*{mark}"

    def link(one: int, other: int) -> str:
        wall = "---" if other - one == maze.columns else "|"
        return wall if (one, other) in maze.walls else " " * len(wall)

    ruled_out: dict[int, list[str]] = {}
    for number, hour in sorted(overlay.marks.crossed):
        if number not in hours or number in overlay.places:
            ruled_out.setdefault(number, []).append(str(hour))
    below = [
        f"ruled out at {grid.place(number, maze.columns)}: {' '.join(struck)}"
        for number, struck in ruled_out.items()
    ]
    below += [
        f"then {grid.place(number, maze.columns)} is not {', '.join(map(str, struck))}"
        for number, struck in _supposed_out(overlay).items()
    ]
    return Glyphs(cell, link, below)


def shapes(maze: HourMaze, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
    """Return the shapes of the maze as a picture, from the bottom layer up."""
    side = canvas.side
    for cell in maze.clues:
        if cell not in overlay.places:
            yield canvas.fill(cell, SHADE)
    yield from canvas.grid()
    yield from canvas.frame()
    for one, other in sorted(maze.walls):
        x, y = canvas.corner(other)
        if other - one == maze.columns:
            yield canvas.bar(x, y, w=side, h=0)
        else:
            yield canvas.bar(x, y, w=0, h=side)

    hours = _hours(maze, overlay)
    for cell, hour in sorted(hours.items()):
        if (cell, hour) in overlay.fresh:
            colour = FRESH
        elif maze.clues.get(cell) == hour:
            colour = INK
        else:
            colour = PENCIL
        yield canvas.text(str(hour), *canvas.centre(cell), side // 2, colour)
    for cell, hour in sorted(overlay.supposed):
        if cell not in hours:
            yield canvas.text(f"{hour}?", *canvas.centre(cell), side * 2 // 5, SUPPOSED)
    supposed = dict(overlay.supposed)
    struck = _supposed_out(overlay)
    for cell, hour in sorted(overlay.fresh & overlay.marks.crossed):
        if cell in overlay.places:
            struck.setdefault(cell, []).append(hour)
    for cell, ruled_out in struck.items():
        if cell not in hours:
            colour = SUPPOSED if (cell, ruled_out[0]) in overlay.supposed_out else FRESH
            yield from _struck(canvas, cell, ruled_out, colour, is_low=cell in supposed)


def _struck(
    canvas: Canvas, cell: int, hours: list[int], colour: str, is_low: bool
) -> Iterator[Shape]:
    """Write "not" and some hours in small rows: from the cell's middle, or else at its foot."""
    size = canvas.side // 5
    x, y = canvas.centre(cell)
    rows = textwrap.wrap(" ".join(["not", *map(str, hours)]), _CHARACTERS_IN_A_ROW)
    y += canvas.side // 3 if is_low else -size * (len(rows) - 1) // 3
    for index, row in enumerate(rows):
        yield canvas.text(row, x, y + index * size, size, colour)


# The rules, for a booklet and the playing page.

_HOURS = tuple(str(hour) for hour in range(1, 13))
_EXAMPLE = """\
4
3
B x x 2
- - -
x 5 x x
  - - -
x x x x
"""


def _ticks(maze: Puzzle) -> TickTable:
    copies = maze.size // len(_HOURS)
    return TickTable(f"Each hour is used {counted(copies, 'time')}.", _HOURS)


RULES = RulesInWords(
    goal="Write an hour from 1 to 12 in every cell.",
    numbered=(
        "Every hour is used equally often.",
        "Two cells with no wall between them hold consecutive hours; 12 and 1 are consecutive.",
    ),
    example=_EXAMPLE,
    lesson="In the example, each hour is used once. "
    "Three steps lead from 11 to 2, so 12 and 1 lie between.",
    ticks=_ticks,
)
