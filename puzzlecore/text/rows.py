"""Boards that are rows of marks, with or without blanks between them.

Such a file has up to four parts: remarks, a heading of numbers that give the size, the rows, and
more remarks. Comments and blank lines may stand anywhere.
"""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlecore.grid import check_size
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text
from puzzlecore.text.remarks import RowShape, is_comment, is_remark

_NUMBER = "[1-9][0-9]{0,8}"
_SIZE = re.compile(rf"\s*{_NUMBER}((\s*[xX,]\s*|\s+){_NUMBER})?")  # '6', '6 4', '6x4' or '6,4'
_SIZE_IN_TITLE = (
    r"\b(\d{1,3}) ?x ?(\d{1,3})\b"  # '6x4'
    r"|\bn ?= ?(\d{1,3})\b"  # 'n = 6'
)
_FEWEST_ROWS = 3  # of something that counts as a board of its own


class Slip(NamedTuple):
    """A character that is no mark, but is typed so often that it has a message of its own."""

    char: str
    message: str
    unless: str  # a regular expression for a line in which the character means something else


class Alphabet(NamedTuple):
    """The marks of a kind of board, and the words that its messages use."""

    marks: str
    place: str  # as in '5 points, 6 expected'
    mark: str  # as in '? is no mark'
    expected: str  # the marks, in words
    slips: tuple[Slip, ...] = ()
    never_remark: str = ""  # a regular expression for whole lines that must not be passed over


class Rows(NamedTuple):
    """A board as it was found in a file."""

    lines: list[Line]
    size: tuple[int, ...]  # the numbers above the board, if any
    is_alone: bool  # the file holds nothing but these lines


def marks_of(line: Line) -> str:
    """Return the line without its blanks."""
    return "".join(line.text.split())


def has_only(line: Line, marks: str) -> bool:
    """Tell whether the line holds nothing but these marks and blanks."""
    return not marks_of(line).strip(marks)


def read(text: Text, alphabet: Alphabet, has_size: bool = True) -> Rows:
    """Find the rows, all of one length. Every other line must be a remark or the board's size."""
    text.require_short_lines()
    lines = text.filled()
    shape = _guess_shape(lines, alphabet, has_size)
    body = _without_remarks(lines, shape)
    if not body:
        return Rows([], (), is_alone=not lines)
    heading = []
    while len(body) > 1 and _is_size(body[0], shape):
        heading.append(body.pop(0))

    _require_one_board(text, body, shape)
    for line in body:
        _require_row(line, alphabet, shape.width)
    if len(body) > 1:  # a single row may be a flattened board, which the caller has to measure
        check_size(shape.width, len(body), body[0].where())
    size = _checked_size(heading, shape, len(body))

    used = {line.number for line in body}
    if size:
        used.update(line.number for line in heading[-len(size) :])
    skipped = [line for line in lines if line.number not in used]
    text.skip(skipped)
    if has_size and len(body) > 1:
        for line in skipped:
            if line.number < body[0].number:
                _heed_size_in_title(text, line, shape.width, len(body))
    return Rows(body, size, is_alone=len(body) == len(lines))


def _guess_shape(lines: list[Line], alphabet: Alphabet, has_size: bool) -> RowShape:
    """Let the lines that hold nothing but marks vote on the width of a row."""
    clean = [line for line in lines if has_only(line, alphabet.marks)]
    if has_size:  # '10 10' is made of marks too, but only votes if nothing else does
        clean = [line for line in clean if not _SIZE.fullmatch(line.text)] or clean
    votes = Counter(len(marks_of(line)) for line in clean or lines)

    def merit(width: int) -> tuple[int, bool, int]:
        """A tie goes to the width that makes a square, and then to the greater."""
        return votes[width], width == len(clean), width

    width = max(votes, key=merit, default=0)
    is_spaced = not clean or any(len(line.text.split()) > 1 for line in clean)
    return RowShape(alphabet.marks, width, is_spaced, alphabet.never_remark)


def _without_remarks(lines: list[Line], shape: RowShape) -> list[Line]:
    """Drop all comments, and the remarks at both ends. One between rows stays, to be refused."""
    lines = [line for line in lines if not is_comment(line.text, shape.marks, shape.width)]
    at_rows = [at for at, line in enumerate(lines) if not is_remark(line.text, shape)]
    if not at_rows:
        return []
    first = at_rows[0]
    last = at_rows[-1]
    while first > 0 and _SIZE.fullmatch(lines[first - 1].text):
        first -= 1
    return lines[first : last + 1]


def _require_row(line: Line, alphabet: Alphabet, width: int) -> None:
    allowed = rf"{re.escape(alphabet.marks)}\s"
    stray = re.search(f"[^{allowed}]", line.text)
    for slip in alphabet.slips:
        if stray and stray[0] == slip.char and not re.search(slip.unless, line.text):
            raise line.error(stray.start(), slip.message)
    line.require(allowed, f"is no {alphabet.mark}; expected {alphabet.expected}")
    found = len(marks_of(line))
    if found != width:
        raise line.error(len(line.text), f"{counted(found, alphabet.place)}, {width} expected")


def _is_size(line: Line, shape: RowShape) -> bool:
    """Tell whether the line gives a size. On a board two wide, '1 1' and '1 7' are rows."""
    if not _SIZE.fullmatch(line.text):
        return False
    if not shape.fits(line.text):
        return True
    chars = marks_of(line)
    return chars[0] not in shape.marks and chars[-1] not in shape.marks


def _checked_size(heading: list[Line], shape: RowShape, height: int) -> tuple[int, ...]:
    """Return the numbers of the heading that give the board's size, in whichever order."""
    numbers = [int(number) for line in heading for number in re.findall("[0-9]+", line.text)]
    if not numbers:
        return ()
    sides = {shape.width, height}
    # A size is two numbers, or one for a square. One more before it is the puzzle's number.
    for size in (numbers[-2:], numbers[-1:]):
        if set(size) == sides and len(numbers) <= len(size) + 1:
            return tuple(size)
    # A lone number that is no side is a title, unless it could be a piece of a row, as '101' is.
    if len(numbers) == 1 and numbers[0] not in sides and str(numbers[0]).strip(shape.marks):
        return ()
    announced = "x".join(map(str, numbers))
    raise heading[0].error(0, f"size {announced} announced, {shape.width}x{height} found")


def _heed_size_in_title(text: Text, title: Line, width: int, height: int) -> None:
    """A board that has lost a row is still a board, but a title such as '6x6' gives that away."""
    stated = re.search(_SIZE_IN_TITLE, title.text)
    if not stated:
        return
    sides = {int(side) for side in stated.groups() if side}
    if sides == {width, height}:
        return
    mismatch = f"size {stated[0]} announced, {width}x{height} found"
    # With the right width, rows were lost or doubled. Other numbers may mean anything.
    if sides in ({width}, {width, height + 1}, {width, height - 1}):
        raise title.error(stated.start(), mismatch)
    text.notes.append(mismatch)


def _require_one_board(text: Text, body: list[Line], shape: RowShape) -> None:
    """Refuse rows that a title, a wider gap or a new width parts into what could be two boards."""
    rows = [line for line in body if has_only(line, shape.marks) and not _is_size(line, shape)]
    widths = [len(marks_of(line)) for line in rows]
    if set(widths) == {len(rows)}:
        return  # one square, whatever else stands in it
    gaps = [lower.number - upper.number for upper, lower in pairwise(rows)]
    for cut in range(2, len(rows) - 1):  # rows[cut] would be the first of a second board
        between = text.lines[rows[cut - 1].number : rows[cut].number - 1]
        between = [line for line in between if line.text]
        rows_in_smaller_part = min(cut, len(rows) - cut)
        is_parted = _is_wide_gap(gaps, cut) and _parts_boards(between, rows_in_smaller_part, shape)
        if is_parted or _width_changes(widths, cut):
            start = between[0] if between else rows[cut]
            raise start.error(0, SECOND_PUZZLE)


def _is_wide_gap(gaps: list[int], cut: int) -> bool:
    """Tell whether more lines stand above row `cut` than is usual between two rows."""
    gap = gaps[cut - 1]
    above = gaps[: cut - 1]
    below = gaps[cut:]
    if len(set(above)) == 1 and len(set(below)) == 1:
        return gap > min(above[0], below[0])  # two boards may each have a spacing of their own
    [(usual, _count)] = Counter(gaps).most_common(1)
    return gap > usual


def _parts_boards(between: list[Line], rows_in_smaller_part: int, shape: RowShape) -> bool:
    """Tell whether a wide gap with these lines in it has a whole board on either side."""
    if not all(_SIZE.fullmatch(line.text) or is_remark(line.text, shape) for line in between):
        return False  # a spoiled row, which gets a message of its own
    if rows_in_smaller_part < _FEWEST_ROWS:
        return False
    has_title = any(not is_comment(line.text, shape.marks, shape.width) for line in between)
    # Without a title, a part that is much wider than high is only a strip of one board.
    return has_title or 2 * rows_in_smaller_part >= shape.width


def _width_changes(widths: list[int], cut: int) -> bool:
    """Tell whether two rows of one width are followed by two of another, which no typo does."""
    upper = widths[cut - 1]
    lower = widths[cut]
    is_steady = widths[cut - 2] == upper and widths[cut + 1] == lower
    return cut >= _FEWEST_ROWS and upper != lower and is_steady
