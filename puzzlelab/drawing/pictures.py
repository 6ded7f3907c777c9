"""A board as a picture: framed cells, with what its kind draws in them."""

import textwrap

from puzzlecore.picture import svg as vector
from puzzlecore.picture.shapes import Label, Picture, Rectangle, Shape, Stroke, Window
from puzzlelab.drawing.canvas import FRESH, INK, Canvas
from puzzlelab.drawing.overlay import Overlay, link_labels
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Puzzle

_MARKED = "#ffe9a8"
_KEY = "? is supposed, the numbered marks follow from it, and ! is where a rule breaks."
_TRAIL_KEY = "A path or square that a step marks has that step's number, as in #3."
_HANGING = "       "  # for the further lines of an item in a list

# In pixels.
_SCREEN_WIDTH = 1440
_SCREEN_HEIGHT = 864
_SMALLEST_CELL = 24
_USUAL_CELL = 48
_CELL_IN_A_PANEL = 64
_TITLE_SIZE = 20
_SMALLEST_LETTER = 10
_CAPTION_SIZE = 15
_CAPTION_LINE = 20
_NARROWEST_CAPTION = 420
_WIDEST_CAPTION = 900
_CAPTION_CHARACTER = 0.54 * _CAPTION_SIZE  # the width of an average one


def picture(puzzle: Puzzle, overlay: Overlay, caption: str = "") -> Picture:
    """Draw the board with its overlay, and write the caption under it just as it is given."""
    canvas = Canvas(puzzle.columns, puzzle.rows, _cell_side(puzzle, overlay))
    width = canvas.columns * canvas.side + 2 * canvas.margin
    height = canvas.rows * canvas.side + 2 * canvas.margin
    if overlay.panels:
        shapes: list[Shape] = []
        for index, panel in enumerate(overlay.panels):
            left = index * (width + canvas.margin)
            title = panel.title.capitalize()
            shapes.append(Label(title, left + canvas.margin, canvas.margin, _TITLE_SIZE, INK))
            for shape in _board(puzzle, panel.overlay, canvas):
                shapes.append(_moved(shape, left, canvas.margin + _TITLE_SIZE))
        width += left
        height += canvas.margin + _TITLE_SIZE
    else:
        shapes = _board(puzzle, overlay, canvas)

    if caption:
        width = max(width, _NARROWEST_CAPTION)
        room = min(width, _WIDEST_CAPTION) if overlay.panels else width
        characters = int((room - 2 * canvas.margin) / _CAPTION_CHARACTER)
        paragraphs = caption.splitlines()
        if overlay.panels:
            paragraphs.append(_KEY)
        if any(panel.overlay.trails for panel in overlay.panels):
            paragraphs.append(_TRAIL_KEY)
        for paragraph in paragraphs:
            hanging = _HANGING if paragraph.startswith(" ") else ""
            for line in textwrap.wrap(paragraph, characters, subsequent_indent=hanging):
                shapes.append(Label(line, canvas.margin, height, _CAPTION_SIZE, INK))
                height += _CAPTION_LINE
        height += canvas.margin
    return Picture(Window(width, height, puzzle.title), shapes)


def _board(puzzle: Puzzle, overlay: Overlay, canvas: Canvas) -> list[Shape]:
    """Draw one board, with the letters of its places and the numbers of a chain."""
    kind = kind_of(puzzle)
    side = canvas.side
    inset = side // 14  # keeps a frame or a letter clear of the walls
    shapes: list[Shape] = [canvas.fill(cell, _MARKED) for cell in overlay.places]
    shapes += kind.drawing.shapes(puzzle, overlay, canvas)
    for cell in overlay.broken:
        x, y = canvas.corner(cell)
        inner = side - 2 * inset
        shapes.append(Rectangle(x + inset, y + inset, inner, inner, FRESH, width=2))
        shapes.append(canvas.text("!", x + side // 4, y + side * 3 // 4, side // 3, FRESH))
    for cell, letter in overlay.places.items():
        if letter:
            x, y = canvas.corner(cell)
            gap = inset if overlay.broken else 0
            size = max(_SMALLEST_LETTER, side // 4)
            shapes.append(Label(letter, x + 2 + gap, y + 1 + gap, size, FRESH))

    for cells, label in link_labels(overlay, kind.names.cells_of).items():
        shapes += canvas.badge(label, *_badge_centre(canvas, cells))
    return shapes


def _badge_centre(canvas: Canvas, cells: tuple[int, ...]) -> tuple[int, int]:
    """Place a number at the top right of one cell, or beside the mark between two."""
    x1, y1 = canvas.centre(cells[0])
    x2, y2 = canvas.centre(cells[-1])
    aside = canvas.side // 4
    if len(cells) == 1:
        return x1 + aside, y1 - canvas.side // 3
    if y1 == y2:
        return (x1 + x2) // 2, y1 + aside
    return x1 + aside, (y1 + y2) // 2


def _moved(shape: Shape, right: int, down: int) -> Shape:
    if isinstance(shape, Stroke):
        return shape._replace(
            x1=shape.x1 + right, y1=shape.y1 + down, x2=shape.x2 + right, y2=shape.y2 + down
        )
    return shape._replace(x=shape.x + right, y=shape.y + down)


def _cell_side(puzzle: Puzzle, overlay: Overlay) -> int:
    """Choose the side of a cell. Cells shrink on a large board, to fit a screen."""
    if overlay.panels:
        return _CELL_IN_A_PANEL
    fitting = min(_SCREEN_WIDTH // max(puzzle.columns, 1), _SCREEN_HEIGHT // max(puzzle.rows, 1))
    fitting -= fitting % 4  # so that halves and quarters of a cell are whole pixels
    return max(_SMALLEST_CELL, min(_USUAL_CELL, fitting))


def svg(puzzle: Puzzle, overlay: Overlay, caption: str = "") -> str:
    """Return that picture as an SVG document."""
    return vector.document(picture(puzzle, overlay, caption))
