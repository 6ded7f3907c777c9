"""A setter's sketch of a Masyu: a format of its own, which only the generator reads."""

from masyu.board import BLACK, WHITE
from puzzlecore.other_files import PART_OF_A_BOARD
from puzzlecore.text import rows
from puzzlecore.text.lines import Text
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

_EXPECTED = "0 or 1 for a circle, ? for either, x for a plain point, or . to leave it open"
_CIRCLES = {"0": WHITE, "1": BLACK}


def read(text: Text) -> tuple[Masyu, Shaping]:
    """Return the board with the sketch's circles, and what it asks of the other points."""
    alphabet = rows.Alphabet(".01?xX", "point", "mark", _EXPECTED, never_remark=PART_OF_A_BOARD)
    lines = rows.read(text, alphabet).lines
    if not lines:
        raise text.error(f"no sketch; expected rows of {_EXPECTED}")
    marks = "".join(rows.marks_of(line) for line in lines)

    circles = {}
    wanted = set()
    plain = set()
    for point, mark in enumerate(marks):
        if mark in _CIRCLES:
            circles[point] = _CIRCLES[mark]
        elif mark == "?":
            wanted.add(point)
        elif mark in "xX":
            plain.add(point)
    board = Masyu(len(marks) // len(lines), len(lines), Clues(circles), name=text.name)
    return board, Shaping(wanted=frozenset(wanted), plain=frozenset(plain), is_sketch=True)
