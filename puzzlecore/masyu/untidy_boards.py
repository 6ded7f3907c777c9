"""Masyu files as people save them, tidied into rows of the course's marks."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from puzzlecore import wrong_files
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import check_size
from puzzlecore.text import rows
from puzzlecore.text.lines import Line, Text
from puzzlecore.text.rows import Alphabet, Slip, has_only, marks_of

# One file keeps to one spelling of each colour: next to a W, a 0 may well be a plain point.
_SPELLINGS = {"white": ("0Oo", "Ww", "○◯⚪"), "black": ("1", "Bb", "●⬤⚫")}
_WHITE = "".join(_SPELLINGS["white"])
_BLACK = "".join(_SPELLINGS["black"])
TO_COURSE = str.maketrans(dict.fromkeys(_WHITE, "0") | dict.fromkeys(_BLACK, "1"))
ALPHABET = Alphabet(
    marks="." + _WHITE + _BLACK,
    place="point",
    mark="mark",
    expected=". for a plain point, 0 for a white circle or 1 for a black one",
    # In '.-.' the dash is a segment of a solution.
    slips=(Slip("-", "- and . cannot both be a plain point; write .", unless=r"\.-\."),),
    never_remark=wrong_files.PART_OF_A_BOARD,
)

_SIZE_OF_MARKS = r"\s*1[01]{1,2}(\s+1[01]{1,2})?"  # '10' or '10 11', which look like circles
_TABS_BETWEEN_MARKS = r"\S\t+\S"
_EMPTY_CELL = r"(^|\t)\t|\t$"  # a tab with nothing before it, or nothing after it
_SMALLEST_SQUARE = 3


class _Use(NamedTuple):
    """A character at its place in a file."""

    line: Line
    at: int
    char: str


def read(text: Text) -> list[str]:
    """Return the rows as strings of '.', '0' and '1'. `text.notes` says what had to be decided."""
    _require_no_empty_cell(text)
    if not text.content.strip():
        text.notes.append("the file is empty; read it as the board with n = 0")
        return []
    try:
        found = _read_rows(text)
    except PuzzleError as error:
        raise wrong_files.explain(text, error, wrong_files.MASYU) from None
    return [row.translate(TO_COURSE) for row in found]


def _read_rows(text: Text) -> list[str]:
    board = rows.read(text, ALPHABET)
    if board.size:
        text.notes.append("read the numbers above the board as its size")
    found = [marks_of(line) for line in board.lines]
    is_only_a_size = False
    if len(board.lines) == 1:
        [line] = board.lines
        is_only_a_size = bool(re.fullmatch(_SIZE_OF_MARKS, line.text))
        pieces = unflattened(line.text)
        if pieces:
            found = pieces
            text.notes.append(f"read line {line.number} as a flattened board")
    # Among other text, a stray '...' or '10' must not pass for a board.
    is_slight = len(found) < 2 or len(found[0]) < 2 or "." not in "".join(found)
    if is_only_a_size or (is_slight and not board.is_alone):
        first = text.filled()[0]
        cause = f"no puzzle: no row of points found; expected {ALPHABET.expected}"
        raise first.error(first.indent, cause)
    check_size(len(found[0]), len(found), board.lines[0].where())
    _require_no_word(board.lines[0])
    _require_no_word(board.lines[-1])
    _require_one_spelling(board.lines)
    return found


def _require_no_empty_cell(text: Text) -> None:
    """Between two tabs a spreadsheet has a plain point, and to drop it would move circles."""
    if "\t" not in text.content:
        return
    has_dots = _writes_points_as_dots(text) and not _is_ragged_sheet(text)
    for line, untrimmed in zip(text.lines, text.content.split("\n"), strict=True):
        if not has_only(line, ALPHABET.marks):
            continue
        # Two tabs in every gap are only wide spacing. Two in some gaps leave a cell out.
        tabs_in_gaps = {gap.count("\t") for gap in re.findall(r"\s+", untrimmed.strip())}
        is_uneven = len(tabs_in_gaps) > 1 and max(tabs_in_gaps) > 1
        if is_uneven or (not has_dots and re.search(_EMPTY_CELL, untrimmed)):
            cause = "an empty cell between tabs; write . for a plain point"
            raise line.error(untrimmed.index("\t"), cause)


def _is_ragged_sheet(text: Text) -> bool:
    """Tell whether tabs part the cells and make a wide margin, but rows differ in their tabs."""
    untrimmed = zip(text.lines, text.content.split("\n"), strict=True)
    sheet = [row for line, row in untrimmed if line.text and has_only(line, ALPHABET.marks)]
    if not any(re.search(_TABS_BETWEEN_MARKS, row) for row in sheet):
        return False
    has_wide_margin = any(row.startswith("\t\t") or row.endswith("\t\t") for row in sheet)
    return has_wide_margin and len({row.count("\t") for row in sheet}) > 1


def _writes_points_as_dots(text: Text) -> bool:
    """Tell whether the plain points are written out, so that spare tabs are only indents."""
    if len(text.filled()) < 2:
        return False
    # Where tabs part the cells, a dot counts only as a whole cell, and not as a full stop.
    gap = r"[ \t]" if re.search(_TABS_BETWEEN_MARKS, text.content) else r"[ \t]?"
    dot_before_mark = rf"(?<!\S)\.{gap}\S"
    dot_after_mark = rf"\S{gap}\."
    return bool(re.search(f"{dot_before_mark}|{dot_after_mark}", text.content))


def _require_no_word(line: Line) -> None:
    """Refuse a first or last row such as 'Bob': a letter in both cases suggests a title."""
    row = marks_of(line)
    has_both_cases = len(set(row)) > len(set(row.lower()))
    if row == line.text.strip() and row.isalpha() and has_both_cases:
        raise line.error(line.indent, f"{row} may be a word or a row; write circles as 0 and 1")


def _require_one_spelling(lines: Sequence[Line]) -> None:
    for colour, spellings in _SPELLINGS.items():
        firsts = [_first_use(lines, spelling) for spelling in spellings]
        uses = sorted(use for use in firsts if use is not None)
        if len(uses) > 1:
            first, second = uses[:2]
            cause = f"{first.char} and {second.char} cannot both be {colour}; keep to one of them"
            raise second.line.error(second.at, cause)


def _first_use(lines: Sequence[Line], chars: str) -> _Use | None:
    for line in lines:
        found = re.search(f"[{chars}]", line.text)
        if found:
            return _Use(line, found.start(), found[0])
    return None


def unflattened(line: str) -> list[str] | None:
    """Cut a board that has lost its line breaks into rows. Return None if it is just one row.

    One row has no room for a loop, so a single line with circles may be a whole board.
    """
    words = line.split()
    points = "".join(words)
    if len(words) < 2 or set(points) == {"."}:
        return None
    if len(words) < len(points):  # '0.. ..1 ...': each word is a row
        return words if _are_equally_long(words) else None

    # '0 . .  . . 1  . . .': the wider gaps end the rows.
    pieces = ["".join(piece.split()) for piece in re.split(r"\s\s+", line.strip())]
    if not _are_equally_long(pieces):
        return None
    if 1 < len(pieces[0]) < len(points):
        return pieces

    # '0 . . . . 1 . . .': with all gaps alike, only a square can be read back.
    side = isqrt(len(points))
    if side < _SMALLEST_SQUARE or side * side != len(points):
        return None
    return [points[start : start + side] for start in range(0, len(points), side)]


def _are_equally_long(pieces: list[str]) -> bool:
    return len({len(piece) for piece in pieces}) == 1
