"""A Masyu as rows of points: the course's, janko.at's, a spreadsheet's, and a setter's sketch."""

import csv
import re

from masyu import board
from masyu.board import BLACK, WHITE
from puzzlecore.errors import counted
from puzzlecore.masyu.untidy_boards import ALPHABET
from puzzlecore.text import remarks, rows
from puzzlecore.text.lines import Line, Text
from puzzlecore.wrong_files import PART_OF_A_BOARD
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues


def read_course(text: Text) -> Masyu:
    """Read the course's format, tidy or not."""
    parsed = board.parse(text)
    return Masyu(parsed.columns, parsed.rows, Clues(parsed.clues))


# janko.at

JANKO = rows.Alphabet(
    marks="-wbWB12",
    place="point",
    mark="mark",
    expected="- for a plain point, w or 1, or b or 2",
    never_remark=PART_OF_A_BOARD,
)
_JANKO_CIRCLES = dict.fromkeys("wW1", WHITE) | dict.fromkeys("bB2", BLACK)
_JANKO_SIDE = r"(?mi)^[ \t]*(?:size|rows|cols)[ \t]+(\d{1,3})[ \t]*$"  # a line such as 'size 6'


def read_janko(text: Text) -> Masyu:
    """Read the size, rows first, and then the points: - plain, w or 1 white, b or 2 black."""
    found = rows.read(text, JANKO)
    lines = found.lines
    # Without its size, a board of - and 1 could as well be the course's, where 1 is black.
    no_size = "with - for a plain point, the numbers of rows and columns come first"
    if not lines:
        raise text.error(no_size)
    points = "".join(map(rows.marks_of, lines))
    height = len(lines)
    columns = len(points) // height
    stated_sides = {int(side) for side in re.findall(_JANKO_SIDE, text.content)}
    has_size = bool(found.size) or stated_sides == {columns, height}
    if not has_size or "-" not in points:
        raise lines[0].error(0, no_size)
    if re.search("[wbWB]", points):
        for line in lines:
            line.require(r"wbWB\s-", "stands among letters; expected w and b, or else 1 and 2")
    clues = {point: _JANKO_CIRCLES[mark] for point, mark in enumerate(points) if mark != "-"}
    return Masyu(columns, height, Clues(clues))


# A spreadsheet: cells between commas, semicolons or tabs, as in 'B,,,W,,'.
# An empty cell is a plain point.

SEPARATORS = "\t,;"
# '6,4' or '6;4;;;;'. It needs a digit that is no circle, as '1,0' is a row.
_SIZE = r"(?=.*[2-9])\d{1,3}[,;\t]\d{1,3}[,;\s]*"
_NO_MARK = f"is no mark; expected {ALPHABET.expected}"
_FEWEST_MARKS = 3  # fewer may come together by chance
_SLIPPED_CELL = 2  # characters: a mark and a stray one, which make no title

_Sheet = dict[Line, list[str]]  # the cells of each line that is a row


def read_spreadsheet(text: Text) -> Masyu:
    """Rewrite the cells as the course's rows, and read those. Every line keeps its number."""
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
    return read_course(text._replace(content=content, lines=lines))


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
    lines = list(table)
    has_empty_cell = any("" in cells for cells in table.values())
    if len(lines) == width or not has_empty_cell:
        return  # a square needs all its rows
    start = lines[0].number - 1
    end = lines[-1].number
    doubtful = []
    if any(line.text for line in text.lines[:start]):
        doubtful.append(lines[0])  # it may set the board off from its title
    if any(line.text for line in text.lines[end:]):
        doubtful.append(lines[-1])
    if len(lines) == 2 * width + 1:
        doubtful.append(lines[width])  # it may part two square boards
    if separator == "\t":  # an editor may have trimmed a row of tabs to a blank line
        doubtful += [line for line in text.lines[start:end] if line not in table]
    for line in doubtful:
        if not line.text.strip(',;"'):
            raise line.error(0, "an empty row may be a gap or plain points; drop it, or write dots")


# A setter's sketch, which only the generator reads.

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
    puzzle = Masyu(len(marks) // len(lines), len(lines), Clues(circles), name=text.name)
    return puzzle, Shaping(wanted=frozenset(wanted), plain=frozenset(plain), is_sketch=True)
