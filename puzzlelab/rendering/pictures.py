"""A board as a picture: framed cells, with what its kind draws in them."""

import textwrap

from puzzlecore.picture import svg as vector
from puzzlecore.picture.shapes import Label, Picture, Shape, Window
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Puzzle
from puzzlelab.rendering.canvas import FRESH, INK, Canvas
from puzzlelab.rendering.overlay import Overlay

_MARKED = "#ffe9a8"
_LOOKS = {"lines drawn ~ and :": "dashed lines", "marked #": "in green"}
_CAPTION = 15  # pixels


def picture(puzzle: Puzzle, overlay: Overlay, caption: str = "") -> Picture:
    # Cells shrink on a large board, to fit a screen; candidates need room.
    side = 4 * max(6, min(12, 360 // max(puzzle.columns, 1), 216 // max(puzzle.rows, 1)))
    canvas = Canvas(puzzle.columns, puzzle.rows, max(side, 60) if overlay.candidates else side)
    side = canvas.side
    shapes: list[Shape] = [canvas.fill(cell, _MARKED) for cell in overlay.places]
    shapes += kind_of(puzzle).drawing.shapes(puzzle, overlay, canvas)
    for cell, letter in overlay.places.items():
        x, y = canvas.corner(cell)
        size = max(10, side // 4)
        if letter:
            shapes.append(Label(letter, x + 2, y + 1, size, FRESH))
    width, height = (cells * side + side // 2 for cells in (puzzle.columns, puzzle.rows))
    if caption:
        width = max(width, 420)
        for symbol, look in _LOOKS.items():
            caption = caption.replace(symbol, look)
        for paragraph in caption.splitlines():
            for line in textwrap.wrap(paragraph, int((width - side // 2) / (_CAPTION * 0.54))):
                shapes.append(Label(line, side // 4, height, _CAPTION, INK))
                height += _CAPTION * 4 // 3
        height += side // 4
    return Picture(Window(width, height, puzzle.title), shapes)


def svg(puzzle: Puzzle, overlay: Overlay, caption: str = "") -> str:
    return vector.document(picture(puzzle, overlay, caption))
