"""An Hour Maze as text and as a picture."""

from collections.abc import Iterator

from puzzlecore import grid
from puzzlecore.picture.shapes import Shape
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.rendering.canvas import FRESH, INK, PENCIL, SHADE, SUPPOSED, Canvas
from puzzlelab.rendering.overlay import Glyphs, Overlay

_CANDIDATES_IN_A_ROW = 3


def _hours(maze: HourMaze, overlay: Overlay) -> dict[int, int]:
    """Return the hour of each cell that has one, given or written."""
    return dict(maze.clues.items()) | dict(overlay.marks.chosen)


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
        if cell not in hours:  # written small, at the top right
            x, y = canvas.centre(cell)
            yield canvas.text(f"{hour}?", x + side // 7, y - side // 4, side * 3 // 10, SUPPOSED)
    for cell, candidates in overlay.candidates.items():
        if cell not in hours:
            yield from _candidates(canvas, cell, candidates)


def _candidates(canvas: Canvas, cell: int, hours: tuple[int, ...]) -> Iterator[Shape]:
    """Write small hours in rows: in the cell's lower half, or from its top if they are many."""
    side = canvas.side
    x, top = canvas.centre(cell)
    top += side // 8
    if len(hours) > 2 * _CANDIDATES_IN_A_ROW:
        top -= side * 2 // 5
    for row, start in enumerate(range(0, len(hours), _CANDIDATES_IN_A_ROW)):
        words = " ".join(map(str, hours[start : start + _CANDIDATES_IN_A_ROW]))
        y = top + row * side * 3 // 14
        yield canvas.text(words, x, y, side // 5, PENCIL)
