"""Boards that are rows of marks, with or without blanks between them."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlecore.grid import check_size
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text
from puzzlecore.text.remarks import is_comment, is_remark

_SIZE = re.compile(r"\s*([1-9][0-9]{0,8})(?:(?:\s*[xX,]\s*|\s+)([1-9][0-9]{0,8}))?")


class Alphabet(NamedTuple):
    """The marks of a kind of board, and the words that its messages use."""

    marks: str
    place: str
    mark: str
    expected: str
    slips: Mapping[str, str] = {}  # a stray character with a message of its own


class Rows(NamedTuple):
    lines: list[Line]
    size: tuple[int, ...]  # the numbers above the board, if any
    alone: bool  # nothing was passed over


def marks_of(line: Line) -> str:
    return "".join(line.text.split())


def read(text: Text, alphabet: Alphabet, has_size: bool = True) -> Rows:
    """The rows, all of one length. Every other line is blank, a remark, or the board's size."""
    text.require_short_lines()
    marks, lines = alphabet.marks, text.filled()
    clean = [line for line in lines if not marks_of(line).strip(marks)]
    clean = [line for line in clean if not (has_size and _SIZE.fullmatch(line.text))] or clean
    lengths = Counter(len(marks_of(line)) for line in clean or lines)
    width = max(lengths, key=lambda n: (lengths[n], n == len(clean), n), default=0)
    spaced = any(len(line.text.split()) > 1 for line in clean) or not clean

    body = [line for line in lines if not is_comment(line.text, marks, width)]
    inside = [at for at, line in enumerate(body) if not is_remark(line.text, marks, width, spaced)]
    if not inside:
        return Rows([], (), not lines)
    first = inside[0]
    while first and _SIZE.fullmatch(body[first - 1].text):
        first -= 1
    body = body[first : inside[-1] + 1]
    heading = []
    while len(body) > 1 and _is_size(body[0], marks, width, spaced):
        heading.append(body.pop(0))

    _require_one_board(text, body, marks, width, spaced)
    for line in body:
        stray = re.search(rf"[^{re.escape(marks)}\s]", line.text)
        if stray and stray[0] in alphabet.slips and not re.search(r"\.-\.", line.text):
            raise line.error(stray.start(), alphabet.slips[stray[0]])
        line.require(
            rf"{re.escape(marks)}\s", f"is no {alphabet.mark}; expected {alphabet.expected}"
        )
        if (found := len(marks_of(line))) != width:
            raise line.error(len(line.text), f"{counted(found, alphabet.place)}, {width} expected")
    if len(body) > 1:  # a single row may be a flattened board, which the caller has to measure
        check_size(width, len(body), body[0].where())
    size = _checked_size(heading, marks, width, len(body))
    kept = {line.number for line in body + heading[-len(size) :] * bool(size)}
    skipped = [line for line in lines if line.number not in kept]
    text.skip(skipped)
    if has_size and len(body) > 1:
        _heed_size_in_title(
            text, [line for line in skipped if line.number < body[0].number], width, len(body)
        )
    return Rows(body, size, len(body) == len(lines))


def _is_size(line: Line, marks: str, width: int, spaced: bool) -> bool:
    """'1 1' and '10' can also be rows, and then they are."""
    chars, words = marks_of(line), line.text.split()
    set_out_alike = len(words) == (width if spaced else 1)
    is_row = len(chars) == width and set_out_alike and not chars.strip(marks)
    has_typo = len(chars) == width and set_out_alike and 0 < len(chars.strip(marks)) < width
    return bool(_SIZE.fullmatch(line.text)) and not is_row and not has_typo


def _checked_size(heading: list[Line], marks: str, width: int, rows: int) -> tuple[int, ...]:
    numbers = [int(number) for line in heading for number in re.findall("[0-9]+", line.text)]
    for size in (numbers[-2:], numbers[-1:]):
        if set(size) == {width, rows} and len(numbers) - len(size) < 2:
            return tuple(size)
    # A lone number that has nothing to do with the board is a title, unless it could be a row.
    is_title = (
        len(numbers) == 1 and numbers[0] not in (width, rows) and str(numbers[0]).strip(marks)
    )
    if numbers and not is_title:
        size_text = "x".join(map(str, numbers))
        raise heading[0].error(0, f"size {size_text} announced, {width}x{rows} found")
    return ()


def _heed_size_in_title(text: Text, titles: list[Line], width: int, rows: int) -> None:
    """A board that has lost a row is still a board, but a title such as '6x6' gives that away."""
    for line in titles:
        if stated := re.search(r"\b(\d{1,3}) ?x ?(\d{1,3})\b|\bn ?= ?(\d{1,3})\b", line.text):
            sides = {int(side) for side in stated.groups() if side}
            mismatch = f"size {stated[0]} announced, {width}x{rows} found"
            if sides != {width, rows} and sides in ({width}, {width, rows + 1}, {width, rows - 1}):
                raise line.error(stated.start(), mismatch)
            text.notes.extend([mismatch] * (sides != {width, rows}))


def _require_one_board(text: Text, body: list[Line], marks: str, width: int, spaced: bool) -> None:
    """Refuse rows that a title, a comment or a wider gap parts into what could be two boards."""
    rows = [line for line in body if not marks_of(line).strip(marks)]
    rows = [line for line in rows if not _is_size(line, marks, width, spaced)]
    gaps = [lower.number - upper.number for upper, lower in pairwise(rows)]
    usual = Counter(gaps).most_common(1)[0][0] if gaps else 0
    lengths = [len(marks_of(line)) for line in rows]
    if set(lengths) == {len(rows)}:
        return  # one square, with a stray line in it
    for at in range(2, len(rows) - 1):
        between = text.lines[rows[at - 1].number : rows[at].number - 1]
        titles = [line for line in between if line.text]
        is_even = len(set(gaps[: at - 1])) == len(set(gaps[at:])) == 1
        is_parted = gaps[at - 1] > (min(gaps[0], gaps[-1]) if is_even else usual) and all(
            _SIZE.fullmatch(line.text) or is_remark(line.text, marks, width, spaced)
            for line in titles
        )
        # A mere gap or comment may also cut a strip off one board.
        has_title = not all(is_comment(line.text, marks, width) for line in titles)
        least = 3 if has_title else max(3, width / 2)
        is_other_width = lengths[at - 2] == lengths[at - 1] != lengths[at] == lengths[at + 1]
        if (is_parted and least <= at <= len(rows) - least) or (is_other_width and at >= 3):
            start = [*titles, rows[at]][0]
            raise start.error(0, SECOND_PUZZLE)
