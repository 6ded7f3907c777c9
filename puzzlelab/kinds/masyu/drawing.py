"""A Masyu as text and as a picture, and its rules as a booklet prints them."""

from collections.abc import Iterator

from masyu.board import BLACK
from puzzlecore.grid import Pair
from puzzlecore.picture.shapes import FILLED, Circle, Rectangle, Shape, Stroke
from puzzlelab.drawing.canvas import FRESH, INK, PATH, PENCIL, ROUTE, SUPPOSED, TRAILS, Canvas
from puzzlelab.drawing.overlay import Glyphs, Overlay, Stride, Trail
from puzzlelab.kind import RulesInWords
from puzzlelab.kinds.masyu.puzzle import Masyu

_DASHES = 4  # in a supposed segment
_LANES = (0, -2, 2, -3)  # by how many tenths of a cell the paths of one chain are shifted


def glyphs(puzzle: Masyu, overlay: Overlay) -> Glyphs:
    """Return the characters of the board as text."""
    board = puzzle.board

    def stroke(pair: Pair, is_down: bool) -> str:
        if pair in overlay.supposed:
            return ":" if is_down else "~"
        if pair not in overlay.marks.chosen:
            return " "
        if pair in overlay.fresh:
            return "*"
        return "|" if is_down else "-"

    def cell(point: int) -> str:
        if board.columns == 1:  # the next point is below this one, not beside it
            return f" {board.mark(point)} "
        left = stroke((point - 1, point), is_down=False)
        right = stroke((point, point + 1), is_down=False)
        return left + board.mark(point) + right

    def link(one: int, other: int) -> str:
        is_down = other - one == board.columns
        mark = stroke((one, other), is_down)
        if (one, other) in overlay.marks.crossed:
            mark = "X" if (one, other) in overlay.fresh else "x"
        elif (one, other) in overlay.supposed_out:
            mark = "x"
        return f" {mark} " if is_down else mark

    return Glyphs(cell, link, below=[])


def shapes(puzzle: Masyu, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
    """Return the shapes of the board as a picture, from the bottom layer up."""
    side = canvas.side
    shaded = overlay.route
    if overlay.trails:  # a path has its own colour, which one shade for all would blur
        shaded = [square for trail in overlay.trails if not trail.path for square in trail.route]
    for square in sorted(shaded):
        x, y = canvas.centre(square)
        yield Rectangle(x + side // 4, y + side // 4, side // 2, side // 2, ROUTE, FILLED)
    yield from canvas.grid()
    yield from canvas.frame()
    for pair in sorted(overlay.marks.chosen - overlay.fresh):
        yield _segment(canvas, pair, PENCIL)
    for pair in sorted(overlay.marks.chosen & overlay.fresh):
        yield _segment(canvas, pair, FRESH)
    for pair in sorted(overlay.supposed):
        yield from _dashes(canvas, pair)
    for pair in sorted(overlay.supposed_out):
        yield from _cross(canvas, pair, SUPPOSED)
    for pair in sorted(overlay.marks.crossed):
        yield from _cross(canvas, pair, FRESH if pair in overlay.fresh else PENCIL)
    if not overlay.trails:
        for stride in overlay.path:
            yield from _stride(canvas, stride, PATH)
    for index, trail in enumerate(overlay.trails):
        yield from _trail(canvas, trail, index)
    for point, colour in puzzle.clues.items():
        x, y = canvas.centre(point)
        # A white circle is not filled, so that the loop shows how it passes.
        outline = FILLED if colour == BLACK else max(1, side // 20)
        yield Circle(x, y, r=side * 7 // 20, color=INK, width=outline)


def _trail(canvas: Canvas, trail: Trail, index: int) -> Iterator[Shape]:
    """Draw what a link marks in a colour of its own, with the link's number.

    Each trail is shifted a little, so that two which run together both show.
    """
    colour = TRAILS[index % len(TRAILS)]
    shift = _LANES[index % len(_LANES)] * canvas.side // 10
    for stride in trail.path:
        yield from _stride(canvas, stride, colour, shift)

    if trail.path:
        ends = {trail.path[0].start, trail.path[-1].end}
        spots = [_corner(canvas, end, shift) for end in sorted(ends)]
    else:
        spots = []
        for square in sorted(trail.route):
            row, column = divmod(square, canvas.columns)
            spots.append(_corner(canvas, (row + 1, column + 1), 2 * shift))
    right, bottom = _corner(canvas, (canvas.rows, canvas.columns), shift=0)
    for x, y in spots:
        x_on_board = min(max(x, canvas.margin), right)
        y_on_board = min(max(y, canvas.margin), bottom)
        yield from canvas.badge(f"#{trail.link}", x_on_board, y_on_board, colour)


def _corner(canvas: Canvas, corner: Pair, shift: int) -> tuple[int, int]:
    """Return x and y of a corner of the cells, moved right by `shift` and down by half of it."""
    row, column = corner
    x = canvas.margin + column * canvas.side
    y = canvas.margin + row * canvas.side
    return x + shift, y + shift // 2  # unequal, or diagonal strides would still coincide


def _stride(canvas: Canvas, stride: Stride, colour: str, shift: int = 0) -> Iterator[Shape]:
    """Draw a piece of a path, with a dot where it crosses the loop."""
    x1, y1 = _corner(canvas, stride.start, shift)
    x2, y2 = _corner(canvas, stride.end, shift)
    yield Stroke(x1, y1, x2, y2, colour, width=max(2, canvas.side // 16))
    if stride.is_crossing:
        yield Circle((x1 + x2) // 2, (y1 + y2) // 2, canvas.side // 8, colour, FILLED)


def _segment(canvas: Canvas, pair: Pair, colour: str) -> Rectangle:
    (x1, y1), (x2, y2) = map(canvas.centre, pair)
    half = max(1, canvas.side // 16)  # of the line's width
    return Rectangle(x1 - half, y1 - half, x2 - x1 + 2 * half, y2 - y1 + 2 * half, colour, FILLED)


def _dashes(canvas: Canvas, pair: Pair) -> Iterator[Stroke]:
    (x1, y1), (x2, y2) = map(canvas.centre, pair)
    parts = 3 * _DASHES  # two for a dash, and one for the gap after it

    def after(part: int) -> tuple[int, int]:
        return x1 + (x2 - x1) * part // parts, y1 + (y2 - y1) * part // parts

    for start in range(0, parts, 3):
        yield Stroke(*after(start), *after(start + 2), SUPPOSED, width=max(2, canvas.side // 14))


def _cross(canvas: Canvas, pair: Pair, colour: str) -> Iterator[Stroke]:
    (x1, y1), (x2, y2) = map(canvas.centre, pair)
    x = (x1 + x2) // 2
    y = (y1 + y2) // 2
    arm = canvas.side // 9
    yield Stroke(x - arm, y - arm, x + arm, y + arm, colour, width=2)
    yield Stroke(x - arm, y + arm, x + arm, y - arm, colour, width=2)


# The rules, for a booklet and the playing page.

_EXAMPLE = """\
1 . . .
. . . 0
. . . 0
. 0 . .
"""

RULES = RulesInWords(
    goal="Draw a loop from cell to cell, along the rows and columns.",
    numbered=(
        "It is one single loop, which never crosses or branches.",
        "It passes through every circle.",
        "It goes straight through a white circle, "
        "and turns in the cell before or after it, or both.",
        "It turns at a black circle, and goes straight through the cells before and after it.",
    ),
    example=_EXAMPLE,
    lesson="In the example, start at the black circle: its two legs can only run right and down.",
    smallest_cell=6.5,  # only a line is drawn through it
)
