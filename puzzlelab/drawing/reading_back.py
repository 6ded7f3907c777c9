"""Reading back the board that text.py prints: where its parts stand, but not what they mean.

         1   2   3       the numbers of the columns
      1 CCCBCCCBCCC      the number of a row, its cells C, and what stands beside them, B
        UUU#UUU#UUU      what stands under each cell, and a blank or # in each corner
      2 CCCBCCCBCCC

Each kind says what C, B and U may hold. Any character in no such place is refused here.
Lines that begin with ? above the board show a supposition, and are no part of the progress.
"""

import re
from typing import NamedTuple

from puzzlecore import grid
from puzzlecore.errors import counted
from puzzlecore.text import remarks
from puzzlecore.text.lines import Line, Text, spelled

SUPPOSING = "?"  # begins each line of the board of a supposition

_CELL = 3  # characters
_STEP = _CELL + 1  # from one cell to the next
_COLUMN_NUMBERS = r" *1(  +\d+){0,99}( +\d{3})*"
_FIRST_ROW = r"\s*1 [ \[*?1]\S"  # its number, and the start of a cell
_ANY_ROW = r"\s*\d{1,3} [ \[*?1]\S(...\S)+.?"  # with two cells or more


class PrintedBoard(NamedTuple):
    """The parts of a board. Each keeps its blanks, and knows its place in the file."""

    columns: int
    rows: int
    cells: list[Line]
    beside: dict[int, Line]  # for each cell but those of the last column
    under: dict[int, Line]  # for each cell but those of the last row
    before: list[Line]  # the filled lines above the board
    after: list[Line]  # and those below it


def find(text: Text) -> PrintedBoard | None:
    """Cut the printed board in a text into its parts. Return None if there is none."""
    text.require_short_lines()
    lines = text.filled()
    for at in range(len(lines) - 1):
        if _begins_board(lines[at], lines[at + 1]):
            before = [line for line in lines[:at] if not line.text.lstrip().startswith(SUPPOSING)]
            return _cut(text, before, lines[at], lines[at + 1 :])
    numbered = [line for line in lines if re.fullmatch(_ANY_ROW, line.text)]
    if len(numbered) > 1:
        cause = "expected the columns' numbers from 1 on, and row 1 below them, as hint prints them"
        above = lines[max(lines.index(numbered[0]) - 1, 0)]
        raise above.error(above.indent, cause)
    return None


def pass_over(text: Text, before: list[Line], after: list[Line]) -> None:
    """Refuse any line around a board that is no remark. Those above it are hint's own sentence."""
    for line in [*before, *after]:
        if re.fullmatch(_COLUMN_NUMBERS, line.text.strip()) and "  " in line.text.strip():
            raise line.error(line.indent, "a second board begins here; expected one in a file")
        if not _is_remark(line.text.strip()):
            raise line.error(line.indent, "this is neither a numbered row nor a remark")
    text.remarks.extend(before)
    text.skip(after)


def as_remark(words: str) -> str:
    """Write a line so that it is passed over when it stands above a board."""
    if remarks.has_long_word(words) and not words.lstrip().startswith(SUPPOSING):
        return words
    return f"# remark: {words}"


def _is_remark(words: str) -> bool:
    if remarks.has_long_word(words):
        return True
    if "  " in words:
        return False  # spaced like a line of the board
    return remarks.is_comment(words) or remarks.is_ruler(words) or remarks.is_prose(words)


def _begins_board(heading: Line, row: Line) -> bool:
    numbers = heading.text.split()
    if not re.fullmatch(_COLUMN_NUMBERS, heading.text.strip()):
        return False
    if numbers != [str(number) for number in range(1, len(numbers) + 1)]:
        return False
    if not re.match(_FIRST_ROW, row.text):
        return False
    if len(numbers) == 1:  # a lone 1 counts only right above the cell
        return heading.indent == row.indent + len("1  ")
    return heading.text.strip().startswith("1   2")


def _cut(text: Text, before: list[Line], heading: Line, lines: list[Line]) -> PrintedBoard:
    """Read numbered rows from the first of `lines` on, until they end."""
    columns = len(heading.text.split())
    margin = lines[0].text[: lines[0].indent + len("1 ")]
    cells: list[Line] = []
    beside = {}
    under: dict[int, Line] = {}
    rows = 0
    at = 0
    while at < len(lines):
        between = None
        if rows > 0 and not _has_number(lines[at], rows + 1):
            if at + 1 == len(lines) or not _has_number(lines[at + 1], rows + 1):
                break
            between = lines[at]
            at += 1
        row = lines[at]
        at += 1
        grid.check_size(columns, rows + 1, row.where())
        if rows > 0:
            between = between or text.lines[row.number - 2]._replace(text="")
            _require_margin(between, margin, "")
            parts = _parts_between(between, len(margin), columns)
            under.update(enumerate(parts, start=len(cells) - columns))
        rows += 1
        _require_margin(row, margin, str(rows))
        _require_end(row, len(margin), columns)
        for column in range(columns):
            start = len(margin) + column * _STEP
            if column < columns - 1:
                beside[len(cells)] = _slot(row, start + _CELL, 1)
            cells.append(_slot(row, start, _CELL))
    return PrintedBoard(columns, rows, cells, beside, under, before, lines[at:])


def _has_number(line: Line, row: int) -> bool:
    return line.text.lstrip().startswith(f"{row} ")


def _slot(line: Line, start: int, width: int) -> Line:
    """Return so many characters, with the blanks that the end of the line has lost."""
    return line._replace(text=line.text[start : start + width].ljust(width), offset=start)


def _require_margin(line: Line, first_margin: str, number: str) -> None:
    """Require the indent of row 1, as it tells to which cell each character belongs."""
    label = f"{number} "
    expected = first_margin.replace("1", " ")[: -len(label)] + label
    for index, (found, wanted) in enumerate(zip(line.text, expected, strict=False)):
        if found != wanted:
            cause = f"{spelled(found)} is out of line with row 1; expected {spelled(wanted)}"
            raise line.error(index, cause)
    if len(label) > len(first_margin):
        raise line.error(0, "the row's number is out of line with that of row 1")


def _require_end(line: Line, start: int, columns: int) -> None:
    end = start + columns * _STEP - 1
    beyond = line.part(end).unindented()
    if beyond.text:
        cause = f"{spelled(beyond.text[0])} stands beyond the {counted(columns, 'column')}"
        raise beyond.error(0, cause)


def _parts_between(line: Line, start: int, columns: int) -> list[Line]:
    """Return what stands under each cell of a row."""
    _require_end(line, start, columns)
    line.require(" #", "stands under no column", start + _CELL, _STEP)
    return [_slot(line, start + column * _STEP, _CELL) for column in range(columns)]
