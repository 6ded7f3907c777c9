"""A Masyu as text, and as a picture with its circles in framed cells."""

from collections.abc import Iterator

from masyu.board import BLACK
from puzzlecore.grid import Pair
from puzzlecore.picture.shapes import Circle, Line, Rectangle, Shape
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.rendering.canvas import FRESH, INK, PENCIL, ROUTE, SUPPOSED, Canvas
from puzzlelab.rendering.overlay import Glyphs, Overlay


def glyphs(puzzle: Masyu, overlay: Overlay) -> Glyphs:
    board = puzzle.board
    marks = overlay.marks

    def stroke(pair: Pair, plain: str) -> str:
        if pair in overlay.supposed:
            return ":" if plain == "|" else "~"
        return " " if pair not in marks.chosen else "*" if pair in overlay.fresh else plain

    def cell(point: int) -> str:
        if board.columns == 1:
            return f" {board.mark(point)} "
        return stroke((point - 1, point), "-") + board.mark(point) + stroke((point, point + 1), "-")

    def link(one: int, other: int) -> str:
        down = other - one == board.columns
        mark = stroke((one, other), "|" if down else "-")
        if (one, other) in marks.crossed:
            mark = "X" if (one, other) in overlay.fresh else "x"
        return f" {mark} " if down else mark

    return Glyphs(cell, link, [])


def shapes(puzzle: Masyu, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
    side = canvas.side
    for square in overlay.route:
        x, y = canvas.centre(square)
        yield Rectangle(x + side // 4, y + side // 4, side // 2, side // 2, ROUTE, 0)
    yield from canvas.grid()
    yield from canvas.frame()
    for pair in sorted(overlay.marks.chosen, key=lambda pair: (pair in overlay.fresh, pair)):
        (x1, y1), (x2, y2), half = (
            canvas.centre(pair[0]),
            canvas.centre(pair[1]),
            max(1, side // 16),
        )
        colour = FRESH if pair in overlay.fresh else PENCIL
        yield Rectangle(x1 - half, y1 - half, x2 - x1 + 2 * half, y2 - y1 + 2 * half, colour, 0)
    for pair in sorted(overlay.supposed):
        (x1, y1), (x2, y2) = canvas.centre(pair[0]), canvas.centre(pair[1])
        for at in range(0, 12, 3):  # dashes
            ends = [
                a + (b - a) * part // 12 for part in (at, at + 2) for a, b in ((x1, x2), (y1, y2))
            ]
            yield Line(ends[0], ends[1], ends[2], ends[3], SUPPOSED, max(2, side // 14))
    for pair in sorted(overlay.marks.crossed):
        (x1, y1), (x2, y2), arm = canvas.centre(pair[0]), canvas.centre(pair[1]), side // 9
        x, y, colour = (x1 + x2) // 2, (y1 + y2) // 2, FRESH if pair in overlay.fresh else PENCIL
        yield Line(x - arm, y - arm, x + arm, y + arm, colour, 2)
        yield Line(x - arm, y + arm, x + arm, y - arm, colour, 2)
    for point, held in puzzle.clues.items():
        # A white circle is not filled, so that the loop shows how it passes.
        outline = 0 if held == BLACK else max(1, side // 20)
        yield Circle(*canvas.centre(point), side * 7 // 20, INK, outline)
