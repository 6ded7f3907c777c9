"""A board as a picture: framed cells, with what its kind draws in them."""

import textwrap

from puzzlecore.picture import svg as vector
from puzzlecore.picture.shapes import Label, Picture, Shape, Window
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Puzzle
from puzzlelab.rendering.canvas import FRESH, INK, Canvas
from puzzlelab.rendering.overlay import Overlay

_MARKED = "#ffe9a8"

# In pixels.
_SCREEN_WIDTH = 1440
_SCREEN_HEIGHT = 864
_SMALLEST_CELL = 24
_USUAL_CELL = 48
_CELL_WITH_CANDIDATES = 60
_SMALLEST_LETTER = 10
_CAPTION_SIZE = 15
_CAPTION_LINE = 20
_NARROWEST_CAPTION = 420
_CAPTION_CHARACTER = 0.54 * _CAPTION_SIZE  # the width of an average one


def picture(puzzle: Puzzle, overlay: Overlay, caption: str = "") -> Picture:
    """Draw the board with its overlay, and write the caption under it just as it is given."""
    kind = kind_of(puzzle)
    canvas = Canvas(puzzle.columns, puzzle.rows, _cell_side(puzzle, overlay))
    shapes: list[Shape] = [canvas.fill(cell, _MARKED) for cell in overlay.places]
    shapes += kind.drawing.shapes(puzzle, overlay, canvas)
    for cell, letter in overlay.places.items():
        if letter:
            x, y = canvas.corner(cell)
            size = max(_SMALLEST_LETTER, canvas.side // 4)
            shapes.append(Label(letter, x + 2, y + 1, size, FRESH))

    width = canvas.columns * canvas.side + 2 * canvas.margin
    height = canvas.rows * canvas.side + 2 * canvas.margin
    if caption:
        width = max(width, _NARROWEST_CAPTION)
        characters = int((width - 2 * canvas.margin) / _CAPTION_CHARACTER)
        paragraphs = caption.splitlines()
        if kind.legend:
            paragraphs += kind.legend(overlay)
        for paragraph in paragraphs:
            for line in textwrap.wrap(paragraph, characters):
                shapes.append(Label(line, canvas.margin, height, _CAPTION_SIZE, INK))
                height += _CAPTION_LINE
        height += canvas.margin
    return Picture(Window(width, height, puzzle.title), shapes)


def _cell_side(puzzle: Puzzle, overlay: Overlay) -> int:
    """Choose the side of a cell. Cells shrink on a large board, to fit a screen."""
    if overlay.candidates:
        return _CELL_WITH_CANDIDATES
    fitting = min(_SCREEN_WIDTH // max(puzzle.columns, 1), _SCREEN_HEIGHT // max(puzzle.rows, 1))
    fitting -= fitting % 4  # so that halves and quarters of a cell are whole pixels
    return max(_SMALLEST_CELL, min(_USUAL_CELL, fitting))


def svg(puzzle: Puzzle, overlay: Overlay, caption: str = "") -> str:
    """Return that picture as an SVG document."""
    return vector.document(picture(puzzle, overlay, caption))
