"""Hour Maze files as people save them, tidied into the lines that the course's format has.

Tidying finds the header, drops remarks, restores lost line breaks, and removes indents. The parser
of hourmaze.py then reads the result. Each line remembers its place in the file, for messages.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import NamedTuple

import hourmaze
from hourmaze import Maze
from puzzlecore import wrong_files
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.grid import MAX_SIDE, check_size
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text, filled
from puzzlecore.text.remarks import has_word, is_comment, is_ruler

CELLS = "123456789ABCabcxX."
_MARKS = frozenset(CELLS)
_TO_COURSE = str.maketrans("abcX._\t", "ABCxx- ")
_WALLS_TO_BLANKS = str.maketrans("|_-", "   ")

_NUMBER = r"\s*[0-9]{1,30}"
_TWO_NUMBERS = (  # '6 4', '6x4' or '6,4'; a flattened grid may follow
    r"\s*(?P<first>[0-9]{1,30})(\s*[xX,]\s*|\s+)(?P<second>[0-9]{1,30})(\s|$)"
)
_SIGN_AMONG_WALLS = r"\s*[%#;](\s+-)+"  # '#   - -'
_MASYU_ROW = r"\s*[.01]{3,}"
_EVERY_OTHER_FILLED = r"\s*\S(.\S)*"  # as the cells of a row are
_WALLS_BELOW = r"[\s_-]*"

_HEADERS_TO_TRY = 5
_FEWEST_CELLS = 3  # so many cells make a row, whatever else is on their line
_FEWEST_ROWS = 3  # of something that counts as a board of its own


class _Header(NamedTuple):
    """One way to split a file at two numbers that may be its size."""

    above: list[Line]
    first: Line
    second: Line
    below: list[Line]


def parse(lines: list[Line]) -> Maze:
    """Parse tidy lines with hourmaze.py, and report a fault at its place in the user's file."""
    try:
        return hourmaze.parse([line.text for line in lines])
    except hourmaze.BadMaze as error:
        raise lines[error.line].error(error.index, str(error)) from None


def read(text: Text) -> Maze:
    """Tidy the file and parse it. `text.notes` says what changed."""
    # Most files are tidy already.
    lines = text.lines[: text.content.rstrip().count("\n") + 1]  # without blank lines at the end
    if len(lines) > 2 and _is_side(lines[0]) and _is_side(lines[1]):
        with suppress(PuzzleError):
            return parse(lines)
    try:
        return _read_untidy(text)
    except PuzzleError as error:
        raise wrong_files.explain(text, error, wrong_files.MAZE) from None


def lost_blanks(maze: Maze) -> str:
    """Return words to add to 'no solution', if the maze may have been pasted without its blanks.

    The walls between two rows then all slide to the left, so that each such line begins with one.
    """
    columns = maze.columns
    walled_below = {cell for cell, other in maze.walls if other - cell == columns}
    row_starts = {cell - cell % columns for cell in walled_below}
    all_begin_left = len(row_starts) > 1 and row_starts <= walled_below
    has_opening = len(walled_below) < columns * len(row_starts)  # a full line has no blanks to lose
    if all_begin_left and has_opening:
        return "; every wall line starts in column 1, so blanks may be lost from the file"
    return ""


def _is_side(line: Line) -> bool:
    is_short = len(line.text) <= len(str(MAX_SIDE))
    return is_short and line.text.isdecimal() and int(line.text) <= MAX_SIDE


def _read_untidy(text: Text) -> Maze:
    """Try the first few headers, as a title may be a number too, and keep the first that works."""
    text.require_short_lines()
    likely_errors = []  # from headers that stand right above a row of cells
    other_errors = []
    for header in islice(_headers(text.lines), _HEADERS_TO_TRY):
        attempt = text._replace(notes=[])
        try:
            maze = parse(_tidy(attempt, header))
        except PuzzleError as error:
            below = filled(header.below)
            if below and _is_row(below[0]):
                likely_errors.append(error)
            else:
                other_errors.append(error)
        else:
            text.notes.extend(attempt.notes)
            return maze
    errors = likely_errors + other_errors
    if errors:
        raise errors[0]
    start = (text.filled() or text.lines)[0]
    raise start.error(0, "no size found; expected a line with the columns, then one with the rows")


def _headers(lines: list[Line]) -> Iterator[_Header]:
    """Yield each place with two numbers, on one line or on two that follow each other."""
    at_filled = [at for at, line in enumerate(lines) if line.text]
    at_next = dict(pairwise(at_filled))
    for at in at_filled:
        line = lines[at]
        both = re.match(_TWO_NUMBERS, line.text)
        if both:
            first = line.part(*both.span("first"))
            second = line.part(*both.span("second"))
            rest_of_line = filled([line.part(both.end())])
            yield _Header(lines[:at], first, second, rest_of_line + lines[at + 1 :])
        elif at in at_next and re.fullmatch(_NUMBER, line.text):
            following = lines[at_next[at]]
            if re.fullmatch(_NUMBER, following.text):
                below = lines[at_next[at] + 1 :]
                yield _Header(lines[:at], line.unindented(), following.unindented(), below)


def _cells(line: Line) -> list[str]:
    """Return what stands between the blanks and walls of a line."""
    return line.text.translate(_WALLS_TO_BLANKS).split()


def _is_row(line: Line, columns: int = _FEWEST_CELLS) -> bool:
    """Tell whether the line is mostly cells, or has enough of them to fill a row."""
    cells = _cells(line)
    known = sum(1 for cell in cells if cell in _MARKS)
    return 2 * known > len(cells) or known >= max(columns, _FEWEST_CELLS)


def _is_comment(line: Line, columns: int) -> bool:
    if re.fullmatch(_SIGN_AMONG_WALLS, line.text):
        return False  # a typo; to skip the line would drop its walls
    return is_comment(line.text.replace("|", " "), CELLS, columns)


def _tidy(text: Text, header: _Header) -> list[Line]:
    """Return the file's lines as the course would write them, if this is its header."""
    size = [header.first, header.second]
    columns = int(header.first.text)
    rows = int(header.second.text)
    check_size(columns, rows, header.first.where())
    for line in header.above:
        _require_title(line)
    comments = {line for line in header.below if _is_comment(line, columns)}
    body = [line for line in header.below if line not in comments]

    shorter_side = min(columns, rows)  # the header may be swapped, so a row may be this short
    at_rows = [at for at, line in enumerate(body) if _is_row(line, shorter_side)]
    if len(at_rows) == 1:
        [at] = at_rows
        restored = _restore_line_breaks(body[at], header, columns, rows)
        if restored:
            text.notes.append(f"read line {body[at].number} as a flattened grid")
            body[at : at + 1] = restored

    widths = [len(_cells(line)) for line in body if _is_row(line, shorter_side)]
    fit_as_given = widths[:rows].count(columns)
    fit_if_swapped = widths[:columns].count(rows)
    if fit_if_swapped > fit_as_given:
        size.reverse()
        columns, rows = rows, columns
        text.notes.append("read the header as rows first, then columns")

    grid = _cut_out(body, columns, rows)
    in_grid = set(grid)
    around = [line for line in body if line not in in_grid]
    _require_no_masyu(around)
    text.skip([*header.above, *comments, *around])
    return [*size, *_lined_up(grid, columns)]


def _require_title(line: Line) -> None:
    """Refuse a line above the header that is part of a puzzle."""
    if line.text.lstrip().startswith("pzprv3"):
        cause = "this is a file of puzz.link; expected a maze"
        raise wrong_files.OtherFile(f"{line.where()}: {cause}")
    cells = _cells(line)
    if len(cells) >= _FEWEST_CELLS and all(cell in CELLS for cell in cells):
        raise line.error(0, "a row above the size; expected columns and rows first")


def _require_no_masyu(remarks: list[Line]) -> None:
    """Refuse rows such as '..0.1' around the maze. Dots alone are only decoration."""
    masyu_rows = [line for line in remarks if re.fullmatch(_MASYU_ROW, line.text)]
    has_circle = any(line.text.strip(". \t") for line in masyu_rows)
    if len(masyu_rows) >= _FEWEST_ROWS and has_circle:
        raise masyu_rows[0].error(0, SECOND_PUZZLE)


def _restore_line_breaks(line: Line, header: _Header, columns: int, rows: int) -> list[Line] | None:
    """Cut the only line of cells into the lines of a grid. Return None if it is just one row."""
    cell_count = len(_cells(line))
    if min(columns, rows) > 1 and cell_count > max(columns, rows):
        try:
            return _unflatten(line, columns)
        except PuzzleError:
            with suppress(PuzzleError):
                return _unflatten(line, rows)  # the header may be swapped
            raise
    if columns == 1 and cell_count == rows and _is_flattened_column(line, header):
        return _unflatten(line, 1)
    return None


def _is_flattened_column(line: Line, header: _Header) -> bool:
    """Under the size '1 12', twelve cells are a flattened column, or a row under a swapped header.

    A column shares its line with the header, has no | in it, and is longer than a row would be.
    """
    length_of_row = 2 * len(_cells(line)) - 1
    is_longer = len(line.text.strip()) > length_of_row
    return line.number == header.second.number and "|" not in line.text and is_longer


def _unflatten(line: Line, columns: int) -> list[Line]:
    """Undo 'each line break became one blank'. A row of cells has a known length."""
    indent = line.indent
    walls_below = re.compile(_WALLS_BELOW)
    lines = []
    start = 0
    while start < len(line.text):
        end = start + indent + 2 * columns - 1
        row = line.part(start, end)
        runs_on = line.text[end : end + 1].strip()
        if runs_on or not re.fullmatch(_EVERY_OTHER_FILLED, row.text):
            raise line.error(end, f"expected a blank after a row of {columns} cells")
        if _has_wall_below(row) or len(_cells(row)) != columns:
            raise row.error(0, f"expected a row of {columns} cells")
        walls = walls_below.match(line.text, min(end, len(line.text)))
        assert walls  # the pattern also matches nothing
        start = walls.end()
        if start < len(line.text):
            start = max(start - indent, end)  # the last blanks are the next row's indent
        lines += [row, line.part(end + 1, start)]
    return lines


def _has_wall_below(line: Line) -> bool:
    return "-" in line.text or "_" in line.text


def _cut_out(body: list[Line], columns: int, rows: int) -> list[Line]:
    """Return the lines of the grid, without the remarks before and after it."""
    at_rows = [at for at, line in enumerate(body) if _is_row(line, columns)]
    if len(at_rows) > rows:
        after_last_row = body[at_rows[rows - 1] + 1 :]
        another = next(_headers(after_last_row), None)
        if another and not any(_is_row(line) for line in another.above):
            raise another.first.error(0, SECOND_PUZZLE)
        raise body[at_rows[-1]].error(0, f"{counted(rows, 'row')} announced, {len(at_rows)} found")
    grid = []
    for at, line in enumerate(body):
        is_inside = bool(at_rows) and at_rows[0] <= at <= at_rows[-1]
        is_remark = has_word(line.text, CELLS) or is_ruler(line.text)
        # A spoiled row, or a wall beyond the edge, is kept so that the parser reports it.
        may_be_missing_row = len(at_rows) < rows
        is_only_walls = not line.text.strip("-_ \t")
        if is_inside or (not is_remark and (may_be_missing_row or is_only_walls)):
            grid.append(line)
    return grid


def _lined_up(grid: list[Line], columns: int) -> list[Line]:
    """Remove indents and spare blank lines, and write the course's own characters."""
    tidy: list[Line] = []
    row_above: Line | None = None
    for at, line in enumerate(grid):
        if not line.text:
            continue
        if _has_wall_below(line) and not _is_row(line, columns):
            if row_above is None:
                raise line.error(line.indent, "a wall above the first row")
            following = (other for other in islice(grid, at + 1, None) if other.text)
            plain = _unindent_walls(line, row_above, next(following, row_above))
        else:
            are_walls_due = len(tidy) % 2 == 1  # rows and lines of walls alternate
            if are_walls_due and not grid[at - 1].text:
                tidy.append(grid[at - 1])
            row_above = line
            plain = line.unindented()
        tidy.append(plain._replace(text=plain.text.translate(_TO_COURSE)))
    return tidy


def _unindent_walls(walls: Line, upper: Line, lower: Line) -> Line:
    """Remove the indent of the rows around a line of walls. The blanks left place the walls."""
    indent = upper.text[: upper.indent]
    if lower.text[: lower.indent] != indent and _is_row(lower):
        raise lower.error(0, "indented unlike the row above, so the walls between have no place")
    # Where tabs part the cells too, each stands for one blank. Elsewhere their width is unknown.
    tabs_are_blanks = "\t" in upper.text.strip() or "\t" in lower.text.strip()
    for index, char in enumerate(walls.text):
        if index < len(indent):
            if not char.isspace():
                raise walls.error(index, "the wall is under no cell")
            is_mixed = char != indent[index]
        else:
            is_mixed = char == "\t" and not tabs_are_blanks
        if is_mixed:
            raise walls.error(index, "tabs and blanks are mixed, so the walls have no clear place")
    return walls.part(len(indent))
