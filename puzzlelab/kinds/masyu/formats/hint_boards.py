"""What the characters mean on a Masyu as hint prints it. drawing.py writes them.

A point is the middle of three characters. It may stand in [brackets], or have a letter after it.
A segment is the character midway between two points. A stroke across may also fill the two
characters next to that one, as in '0---.'.
"""

from puzzlecore.grid import Pair
from puzzlecore.masyu import untidy_boards
from puzzlecore.text.lines import Line, spelled
from puzzlelab.drawing.overlay import PLACE_LETTERS
from puzzlelab.drawing.printed import PrintedBoard
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks

_DRAWN = "-|*"
_CROSSED = "xX"
# The strokes that may stand next to each character that is midway between two points.
_STROKES_BESIDE = {" ": "", "-": "-*", "*": "-*", "~": "~", "x": "-*~", "X": "-*~"}


def read(board: PrintedBoard) -> Masyu:
    """Return the circles, with the segments that are drawn or crossed out as saved marks."""
    circles = {}
    signs: dict[Pair, str] = {}
    for point, cell in enumerate(board.cells):
        mark = _read_point(cell)
        if mark != ".":
            circles[point] = int(mark)
        if point in board.beside:
            sign = board.beside[point]
            sign.require(" *~xX-", "is no segment; expected -, x or a blank")
            signs[point, point + 1] = sign.text
        _require_strokes(cell, board.beside.get(point - 1), board.beside.get(point))
        if point in board.under:
            signs[point, point + board.columns] = _read_down(board.under[point])
    chosen = frozenset(pair for pair, sign in signs.items() if sign in _DRAWN)
    crossed = frozenset(pair for pair, sign in signs.items() if sign in _CROSSED)
    return Masyu(board.columns, board.rows, Clues(circles), saved=Marks(chosen, crossed))


def _read_point(cell: Line) -> str:
    """Return '.', '0' or '1'."""
    mark = cell.text[1]
    if mark not in untidy_boards.ALPHABET.marks:
        cause = f"{spelled(mark)} is no mark; expected {untidy_boards.ALPHABET.expected}"
        raise cell.error(1, cause)
    return mark.translate(untidy_boards.TO_COURSE)


def _require_strokes(cell: Line, to_left: Line | None, to_right: Line | None) -> None:
    """Refuse a character next to a point, unless it is a label or part of that side's segment."""
    before = cell.text[0]
    after = cell.text[-1]
    if before == "[" and after == "]":
        return
    if before not in " " + _strokes_beside(to_left):
        raise cell.error(0, _stray(before))
    if after not in " " + _strokes_beside(to_right) + PLACE_LETTERS:
        raise cell.error(2, _stray(after))


def _strokes_beside(sign: Line | None) -> str:
    if sign is None:  # the edge of the board
        return ""
    return _STROKES_BESIDE[sign.text]


def _stray(char: str) -> str:
    return f"{spelled(char)} is out of place; a segment or an x stands midway between two points"


def _read_down(under: Line) -> str:
    """Return the character right under a point."""
    under.require(" ", "stands under no point; move it under the point's middle", step=2)
    under.require(" |*:xX", "is no segment; expected |, x or a blank")
    return under.text[1]
