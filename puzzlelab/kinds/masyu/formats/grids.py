"""A Masyu as rows of points in other marks than the course's: spreadsheets, janko.at, sketches."""

import csv
import re

from masyu.board import BLACK, WHITE
from puzzlecore.errors import counted
from puzzlecore.masyu.untidy_boards import ALPHABET
from puzzlecore.other_files import PART_OF_A_BOARD
from puzzlecore.text import remarks, rows
from puzzlecore.text.lines import Line, Text
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

# A Masyu from a spreadsheet: cells between commas, semicolons or tabs, as in 'B,,,W,,'.
#
# An empty cell is a plain point. The cells are rewritten as the course's rows, and read as those.

SEPARATORS = "\t,;"
# '6,4' or '6;4;;;;'. It needs a digit that is no circle, as '1,0' is a row.
_SIZE = r"(?=.*[2-9])\d{1,3}[,;\t]\d{1,3}[,;\s]*"
_NO_MARK = f"is no mark; expected {ALPHABET.expected}"
_FEWEST_MARKS = 3  # fewer may come together by chance
_SLIPPED_CELL = 2  # characters: a mark and a stray one, which make no title

_Sheet = dict[Line, list[str]]  # the cells of each line that is a row


def as_course(text: Text) -> Text:
    """Rewrite the rows of cells in the course's format. Every line keeps its number."""
    text.require_short_lines()
    separator = max(SEPARATORS, key=text.content.count)
    table: _Sheet = {}
    for line, untrimmed in zip(text.lines, text.content.split("\n"), strict=True):
        cells = _cells(line, untrimmed, separator)
        if cells:
            table[line] = cells
    if any(_has_wide_margin(cells) for cells in table.values()):
        _common_width(table)  # a short row would hide in the margin, and may have shifted
    table = _without_margins(table)
    if len(table) < 2:
        raise text.error("no puzzle; expected rows of cells")
    width = _common_width(table)
    _require_clear_rows(text, table, width, separator)

    lines = []
    for line in text.lines:
        if line in table:
            row = " ".join(cell or "." for cell in table[line])
        else:
            row = line.text.replace(separator, " ").rstrip()  # a title or the size
        lines.append(line._replace(text=row))
    content = "\n".join(line.text for line in lines)
    if "." not in content:
        raise text.error("no puzzle: every cell holds a circle")
    return text._replace(content=content, lines=lines)


def _common_width(table: _Sheet) -> int:
    """Return the number of cells in a row, and refuse a row that has fewer."""
    width = max(len(cells) for cells in table.values())
    for line, cells in table.items():
        if cells and len(cells) != width:
            raise line.error(len(line.text), f"{counted(len(cells), 'cell')}, {width} expected")
    return width


def _has_wide_margin(cells: list[str]) -> bool:
    """Tell whether a row begins or ends with two empty cells. One may be a stray separator."""
    return cells[:2] == ["", ""] or cells[-2:] == ["", ""]


def _cells(line: Line, untrimmed: str, separator: str) -> list[str] | None:
    """Split a row into cells. Return None for another line. Tabs at the end are cells too."""
    marks = ALPHABET.marks
    if separator not in untrimmed or (line.number == 1 and re.fullmatch(_SIZE, untrimmed)):
        return None
    has_long_cell = any(len(cell.strip()) > _SLIPPED_CELL for cell in untrimmed.split(separator))
    if has_long_cell and remarks.has_word(untrimmed, marks):
        # 'Monday,,,' is a title, but 'B,.,W,easy' is a row with something wrong in it.
        if len(re.findall(f"[{marks}]{separator}", untrimmed)) >= _FEWEST_MARKS:
            line.require(rf'{marks}\s,;"', _NO_MARK)
        return None
    line.require(rf'{marks}\s"{separator}', _NO_MARK)
    cells = [cell.strip() for cell in next(csv.reader([untrimmed], delimiter=separator))]
    for cell in cells:
        if cell not in ("", *marks):
            raise line.error(max(untrimmed.find(cell), 0), f"{cell[:20]} is not one mark")
    return cells


def _without_margins(table: _Sheet) -> _Sheet:
    """Where every plain point is written as a dot, wholly empty rows and columns are no points."""
    used_columns = {at for cells in table.values() for at, cell in enumerate(cells) if cell}
    trimmed: _Sheet = {}
    for line, cells in table.items():
        if any(cells):
            trimmed[line] = [cell for at, cell in enumerate(cells) if at in used_columns]
        else:
            trimmed[line] = []
    remaining = [cell for cells in trimmed.values() for cell in cells]
    if remaining.count(".") >= _FEWEST_MARKS and "" not in remaining:
        return trimmed
    return table


def _require_clear_rows(text: Text, table: _Sheet, width: int, separator: str) -> None:
    """Where empty cells are plain points, refuse an empty row that may as well be a gap."""
    rows = list(table)
    has_empty_cell = any("" in cells for cells in table.values())
    if len(rows) == width or not has_empty_cell:
        return  # a square needs all its rows
    start = rows[0].number - 1
    end = rows[-1].number
    doubtful = []
    if any(line.text for line in text.lines[:start]):
        doubtful.append(rows[0])  # it may set the board off from its title
    if any(line.text for line in text.lines[end:]):
        doubtful.append(rows[-1])
    if len(rows) == 2 * width + 1:
        doubtful.append(rows[width])  # it may part two square boards
    if separator == "\t":  # an editor may have trimmed a row of tabs to a blank line
        doubtful += [line for line in text.lines[start:end] if line not in table]
    for line in doubtful:
        if not line.text.strip(',;"'):
            raise line.error(0, "an empty row may be a gap or plain points; drop it, or write dots")


# A setter's sketch of a Masyu: a format of its own, which only the generator reads.

_EXPECTED = "0 or 1 for a circle, ? for either, x for a plain point, or . to leave it open"
_CIRCLES = {"0": WHITE, "1": BLACK}


def read_sketch(text: Text) -> tuple[Masyu, Shaping]:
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
