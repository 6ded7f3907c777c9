"""The file that puzz.link saves: a Masyu, and the player's lines and crosses.

pzprv3
mashu
2          rows
3          columns
2 . .      the points: . plain, 1 white, 2 black
. 1 .
1 1        the segments across, row by row: 1 drawn, -1 crossed out, 0 open
1 1
1 -1 1     the segments down
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from masyu.board import BLACK, WHITE
from puzzlecore import grid, wrong_files
from puzzlecore.errors import counted
from puzzlecore.grid import Pair
from puzzlecore.text import remarks
from puzzlecore.text.lines import SAMPLE_LENGTH, SECOND_PUZZLE, Line, Text
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks

SIGNATURE = r"(?m)^[ \t]*(v:/?)?pzprv3"  # its first line; v: marks a variant
NAMES = ("masyu", "mashu", "pearl")
CIRCLES = {1: WHITE, 2: BLACK}
CODES = {None: 0, WHITE: 1, BLACK: 2}
QUOTED_LENGTH = 40  # so much of a user's text is repeated in a message

_POINTS = (".", "1", "2")
_DRAWN = "1"
_OPEN = "0"
_CROSSED = "-1"
_VARIANTS = {"f": " (the loop visits every cell)", "v:": " (v: marks a variant)"}

_FIRST_LINE = r"\s*(v:/?)?(pzprv3|$)"
_VERSION = r"pzprv3[.\d]*"  # 'pzprv3' or 'pzprv3.1'
_VARIANT_FLAG = "v:|f$"
_EXTRAS = "(history|info):"  # the player's moves and the author's notes, which end the file
_SIDE = "[0-9]{1,30}"
_BETWEEN_SLASHES = r"[^/\s][^/]*"
_LINES_AFTER_POINTS = 2000  # more than the segments of the largest board take
_ANY_BOARD = remarks.RowShape(
    ".012", remarks.ANY_WIDTH, is_spaced=True, never_remark=wrong_files.PART_OF_A_BOARD
)


class Reading(NamedTuple):
    """A puzzle, and the remarks that follow it."""

    puzzle: Masyu
    remarks: list[Line]


def variant(flag: str) -> str:
    """Word the refusal of a variant of Masyu."""
    meaning = _VARIANTS.get(flag, "")
    return f"this is the variant {flag[:QUOTED_LENGTH]}{meaning}; expected plain masyu"


def blank_board(line: Line, columns: str, rows: str) -> Masyu:
    """Check a size that is written on this line, and return a board of that size."""
    if not (re.fullmatch(_SIDE, columns) and re.fullmatch(_SIDE, rows)):
        raise line.error(0, "cut short, or no size; expected the numbers of columns and rows")
    grid.check_size(int(columns), int(rows), line.where())
    if (int(columns) == 0) != (int(rows) == 0):
        raise line.error(0, f"the size is {columns}x{rows}; expected numbers above 0")
    return Masyu(int(columns), int(rows))


def require_length(line: Line, what: str, found: int, expected: int, noun: str) -> None:
    """Refuse a wrong length, as in 'the URL is cut short: 11 digits, 12 expected'."""
    if found != expected:
        fault = "cut short" if found < expected else "too long"
        cause = f"the {what} is {fault}: {counted(found, noun)}, {expected} expected"
        raise line.error(len(line.text), cause)


def is_remark(line: Line) -> bool:
    """Tell whether the line is no row of a board, of whatever width."""
    return remarks.is_remark(line.text[:SAMPLE_LENGTH], _ANY_BOARD)


def _is_comment(line: Line) -> bool:
    return remarks.is_comment(line.text[:SAMPLE_LENGTH])


def read(text: Text) -> Masyu:
    """Read a file that holds SIGNATURE, with only remarks around the puzzle."""
    lines = [line for line in text.filled() if not _is_comment(line)]
    start = next(at for at, line in enumerate(lines) if re.match(_FIRST_LINE, line.text))
    for line in lines[:start]:
        if not is_remark(line):
            raise line.error(0, "expected pzprv3, or only a title above it")
    reading = read_lines(lines[start:])
    used = {line.number for line in lines[start:]} - {line.number for line in reading.remarks}
    text.skip([line for line in text.filled() if line.number not in used])
    return reading.puzzle


class _Cursor:
    """Hands out the lines of a file one at a time."""

    def __init__(self, lines: Iterator[Line], last: Line) -> None:
        self.lines = lines
        self._last = last  # where to report that the file ends too soon

    def take(self) -> Line:
        line = next(self.lines, None)
        if line is None:
            raise self._last.error(len(self._last.text), "the pzprv3 file is cut short")
        flag = re.match(_VARIANT_FLAG, line.text)
        if flag:
            raise line.error(0, variant(flag[0]))
        return line

    def take_values(self, count: int, allowed: tuple[str, ...]) -> list[str]:
        line = self.take()
        for word in re.finditer(r"\S+", line.text):
            if word[0] not in allowed:
                cause = f"{word[0][:20]} is no value; expected {', '.join(allowed)}"
                raise line.error(word.start(), cause)
        values = line.text.split()
        require_length(line, "line", len(values), count, "value")
        return values


def read_lines(lines: list[Line]) -> Reading:
    """Read the lines from 'pzprv3' on."""
    cursor = _Cursor(_split_at_slashes(lines), lines[-1])
    blank = _read_header(cursor)
    points = []
    for _ in range(blank.rows):
        points += cursor.take_values(blank.columns, _POINTS)
    clues = Clues((point, CIRCLES[int(mark)]) for point, mark in enumerate(points) if mark != ".")

    rest = list(islice(cursor.lines, _LINES_AFTER_POINTS))
    saved = Marks()
    if rest and _begins_segments(rest[0]):  # a file may leave them out
        cursor = _Cursor(iter(rest), lines[-1])
        saved = _read_segments(cursor, blank)
        rest = list(cursor.lines)
    _require_only_remarks(rest)
    return Reading(Masyu(blank.columns, blank.rows, clues, saved=saved), rest)


def _split_at_slashes(lines: list[Line]) -> Iterator[Line]:
    """A slash may stand for the end of a line, except in prose such as 'saved 1/10/2020'."""
    for line in lines:
        if "pzprv3" in line.text or not remarks.is_prose(line.text[:SAMPLE_LENGTH]):
            for piece in re.finditer(_BETWEEN_SLASHES, line.text):
                yield line.part(*piece.span())
        else:
            yield line.unindented()


def _read_header(cursor: _Cursor) -> Masyu:
    version = cursor.take()
    if not re.fullmatch(_VERSION, version.text):
        raise version.error(0, "expected pzprv3 on a line of its own")
    name = cursor.take()
    if name.text not in NAMES:
        raise name.error(0, f"this is a {name.text[:QUOTED_LENGTH]} puzzle; expected mashu")
    rows = cursor.take()
    columns = cursor.take()
    return blank_board(rows, columns.text, rows.text)


def _begins_segments(line: Line) -> bool:
    is_single_value = re.fullmatch(r"-?\d", line.text)  # the whole row of a narrow board
    return bool(is_single_value) or not is_remark(line)


def _read_segments(cursor: _Cursor, board: Masyu) -> Marks:
    drawn = set()
    crossed = set()
    for row in _segment_rows(board):
        states = cursor.take_values(len(row), (_DRAWN, _OPEN, _CROSSED))
        for segment, state in zip(row, states, strict=True):
            if state == _DRAWN:
                drawn.add(segment)
            elif state == _CROSSED:
                crossed.add(segment)
    return Marks(frozenset(drawn), frozenset(crossed))


def _require_only_remarks(lines: list[Line]) -> None:
    for line in lines:
        if re.match(_EXTRAS, line.text):
            return
        if line.text in _VARIANTS:
            raise line.error(0, variant(line.text))
        if line.text.startswith("pzprv3"):
            raise line.error(0, SECOND_PUZZLE)
        if not is_remark(line):
            raise line.error(0, "the pzprv3 file is too long; expected its end")


def _point_rows(puzzle: Masyu) -> list[range]:
    return [range(row * puzzle.columns, (row + 1) * puzzle.columns) for row in range(puzzle.rows)]


def _segment_rows(puzzle: Masyu) -> list[list[Pair]]:
    """List the segments as pzprv3 does: the rows of those across, then of those down."""
    rows = _point_rows(puzzle)
    across = [[(point, point + 1) for point in row[:-1]] for row in rows]
    down = [[(point, point + puzzle.columns) for point in row] for row in rows[:-1]]
    return [row for row in across + down if row]


def _state_of(segment: Pair, marks: Marks) -> str:
    if segment in marks.chosen:
        return _DRAWN
    if segment in marks.crossed:
        return _CROSSED
    return _OPEN


def write(puzzle: Masyu) -> str:
    """Write the puzzle and the player's marks as puzz.link saves them."""
    rows = []
    for points in _point_rows(puzzle):
        rows.append([_POINTS[CODES[puzzle.clues.get(point)]] for point in points])
    for segments in _segment_rows(puzzle):
        rows.append([_state_of(segment, puzzle.saved) for segment in segments])
    header = f"pzprv3\nmashu\n{puzzle.rows}\n{puzzle.columns}\n"
    return header + "".join(" ".join(row) + " \n" for row in rows)
