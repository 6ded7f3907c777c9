"""An Hour Maze as text and as a picture."""

from collections.abc import Iterator
from itertools import groupby

from puzzlecore import grid
from puzzlecore.picture.shapes import Shape
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.rendering.canvas import FRESH, INK, PENCIL, SHADE, SUPPOSED, Canvas
from puzzlelab.rendering.overlay import Glyphs, Overlay


def glyphs(maze: HourMaze, overlay: Overlay) -> Glyphs:
    hours = {**maze.clues, **dict(overlay.marks.chosen)}
    supposed = dict(overlay.supposed)

    def cell(number: int) -> str:
        if number in supposed and number not in hours:
            return f"?{supposed[number]:X} "
        mark = f"{hours[number]:X}" if number in hours else "."
        return f"[{mark}]" if (number, hours.get(number)) in overlay.fresh else f" {mark} "

    def link(one: int, other: int) -> str:
        wall = "---" if other - one == maze.columns else "|"
        return wall if (one, other) in maze.walls else " " * len(wall)

    struck = sorted(p for p in overlay.marks.crossed if p[0] not in hours or p[0] in overlay.places)
    below = [
        f"ruled out at {grid.place(cell, maze.columns)}: {' '.join(str(h) for _, h in pairs)}"
        for cell, pairs in groupby(struck, key=lambda pair: pair[0])
    ]
    return Glyphs(cell, link, below)


def shapes(maze: HourMaze, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
    side = canvas.side
    for cell in maze.clues:
        if cell not in overlay.places:
            yield canvas.fill(cell, SHADE)
    yield from canvas.grid()
    yield from canvas.frame()
    for one, other in sorted(maze.walls):
        x, y = canvas.corner(other)
        yield (
            canvas.bar(x, y, side, 0) if other - one == maze.columns else canvas.bar(x, y, 0, side)
        )
    hours = {**maze.clues, **dict(overlay.marks.chosen)}
    for cell, hour in sorted(hours.items()):
        is_fresh = (cell, hour) in overlay.fresh
        colour = FRESH if is_fresh else INK if maze.clues.get(cell) == hour else PENCIL
        yield canvas.text(str(hour), *canvas.centre(cell), side // 2, colour)
    for cell, hour in sorted(overlay.supposed):
        x, y = canvas.centre(cell)
        if cell not in hours:
            yield canvas.text(f"{hour}?", x + side // 7, y - side // 4, side * 3 // 10, SUPPOSED)
    for cell, candidates in overlay.candidates.items():
        x, y = canvas.centre(cell)
        y += side // 8 - (len(candidates) > 6) * side * 2 // 5
        for at in range(0, len(candidates), 3) if cell not in hours else ():
            row = " ".join(map(str, candidates[at : at + 3]))
            yield canvas.text(row, x, y + at * side // 14, side // 5, PENCIL)
