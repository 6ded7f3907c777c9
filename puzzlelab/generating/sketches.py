"""A setter's sketch of a Masyu: a format of its own, which only the generator reads."""

from puzzlecore.text import rows
from puzzlecore.text.lines import Text
from puzzlelab.generating.shaping import Shaping
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

_EXPECTED = "0 or 1 for a circle, ? for either, x for a plain point, or . to leave it open"


def read(text: Text) -> tuple[Masyu, Shaping]:
    lines = rows.read(text, rows.Alphabet(".01?xX", "point", "mark", _EXPECTED)).lines
    if not lines:
        raise text.error(f"no sketch; expected rows of {_EXPECTED}")
    marks = "".join(map(rows.marks_of, lines))
    clues = Clues((point, int(mark)) for point, mark in enumerate(marks) if mark in "01")
    wanted, plain = (frozenset(p for p, m in enumerate(marks) if m in kind) for kind in ("?", "xX"))
    board = Masyu(len(marks) // len(lines), len(lines), clues, name=text.name)
    return board, Shaping(None, wanted, plain, is_sketch=True)
