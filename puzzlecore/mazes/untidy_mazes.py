"""Hour Maze files as people save them, tidied into the lines that the course's format has."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import hourmaze
from hourmaze import Maze
from puzzlecore import other_files
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.grid import MAX_SIDE, check_size
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text
from puzzlecore.text.remarks import has_word, is_comment

CELLS = "123456789ABCabcxX."
_MARKS = frozenset(CELLS)
_TO_COURSE = str.maketrans("abcX._", "ABCxx-")
_WALLS_TO_BLANKS = str.maketrans("|_-", "   ")
_NUMBER = r"\s*[0-9]{1,30}"
_TWO_NUMBERS = r"\s*([0-9]{1,30})(?:\s*[xX,]\s*|\s+)([0-9]{1,30})(?:\s|$)"


class _Header(NamedTuple):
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
    clean = text.lines[: text.content.rstrip().count("\n") + 1]
    sides = [line.text for line in clean[:2]]
    if len(clean) > 2 and all(n.isdecimal() and len(n) < 4 and int(n) <= MAX_SIDE for n in sides):
        with suppress(PuzzleError):
            return parse(clean)

    try:
        text.require_short_lines()
        errors: list[tuple[bool, int, PuzzleError]] = []
        for header, _ in zip(_headers(text.lines), range(5), strict=False):
            attempt = text._replace(notes=[])
            try:
                maze = parse(_tidy(attempt, header))
            except PuzzleError as error:
                starts_grid = any(_is_row(line, 3) for line in _filled(header.below)[:1])
                errors.append((not starts_grid, len(errors), error))
            else:
                text.notes.extend(attempt.notes)
                return maze
        if errors:
            raise min(errors)[2]
        raise [*text.filled(), *text.lines][0].error(
            0, "no size found; expected a line with the columns, then one with the rows"
        )
    except PuzzleError as error:
        raise other_files.explain(text, error, "maze") from None


def lost_blanks(maze: Maze) -> str:
    """Words to add to 'no solution', for a maze that may have been pasted without its blanks."""
    columns = maze.columns
    below = {cell for cell, other in maze.walls if other - cell == columns}
    starts = {cell - cell % columns for cell in below}
    if columns > 1 and len(starts) > 1 and starts <= below and len(below) < columns * len(starts):
        return "; every wall line starts in column 1, so blanks may be lost from the file"
    return ""


def _filled(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.text]


def _headers(lines: list[Line]) -> Iterator[_Header]:
    """Every way to read two numbers as the header: a title may be a number too."""
    filled = [at for at, line in enumerate(lines) if line.text]
    for at, after in zip(filled, [*filled[1:], None], strict=False):
        line = lines[at]
        if both := re.match(_TWO_NUMBERS, line.text):
            rest = [line.part(both.end())] if both.end() < len(line.text) else []
            numbers = line.part(*both.span(1)), line.part(*both.span(2))
            yield _Header(lines[:at], *numbers, rest + lines[at + 1 :])
        elif (
            after and re.fullmatch(_NUMBER, line.text) and re.fullmatch(_NUMBER, lines[after].text)
        ):
            numbers = line.part(line.indent), lines[after].part(lines[after].indent)
            yield _Header(lines[:at], *numbers, lines[after + 1 :])


def _cells(line: Line) -> list[str]:
    return line.text.translate(_WALLS_TO_BLANKS).split()


def _is_row(line: Line, columns: int) -> bool:
    cells = _cells(line)
    known = sum(map(_MARKS.__contains__, cells))
    return known > len(cells) / 2 or known >= max(columns, 3)


def _is_remark(line: Line) -> bool:
    return has_word(line.text, CELLS) or bool(re.fullmatch(r"\s*([-=_*])\1\1+", line.text))


def _tidy(text: Text, header: _Header) -> list[Line]:
    above, first, second, below = header
    columns, rows = int(first.text), int(second.text)
    check_size(columns, rows, first.where())
    narrow = min(columns, rows)
    for line in above:
        if line.text.lstrip().startswith("pzprv3"):
            cause = "this is a file of puzz.link; expected a maze"
            raise other_files.OtherFile(f"{line.where()}: {cause}")
        if len(_cells(line)) > 2 and all(cell in CELLS for cell in _cells(line)):
            raise line.error(0, "a row above the size; expected columns and rows first")
    comments = {line for line in below if _is_comment(line, columns)}
    body = [line for line in below if line not in comments]
    found = [line for line in body if _is_row(line, narrow)]
    widths = [len(_cells(line)) for line in found]

    if len(found) == 1 and narrow > 1 and widths[0] > max(columns, rows):
        at = body.index(found[0])
        try:
            body[at : at + 1] = _unflatten(found[0], columns)
        except PuzzleError as error:
            try:
                body[at : at + 1] = _unflatten(found[0], rows)
            except PuzzleError:
                raise error from None
        text.notes.append(f"read line {found[0].number} as a flattened grid")
    elif len(found) == 1 and (columns, widths[0]) == (1, rows) and _is_column(found[0], header):
        at = body.index(found[0])
        body[at : at + 1] = _unflatten(found[0], 1)
        text.notes.append(f"read line {found[0].number} as a flattened grid")
    widths = [len(_cells(line)) for line in body if _is_row(line, narrow)]
    if widths[:columns].count(rows) > widths[:rows].count(columns):
        first, second, columns, rows = second, first, rows, columns
        text.notes.append("read the header as rows first, then columns")

    grid, skipped = _cut_out(body, columns, rows)
    text.skip([*above, *comments, *skipped])
    return [first, second, *_lined_up(grid, columns)]


def _is_comment(line: Line, columns: int) -> bool:
    among_walls = re.fullmatch(r"\s*[%#;](\s+-)+", line.text)
    return is_comment(line.text.replace("|", " "), CELLS, columns) and not among_walls


def _is_column(line: Line, header: _Header) -> bool:
    """Under '1, N' a line of N cells is a flattened column, or a row under a swapped header."""
    return (
        line.number == header.second.number
        and "|" not in line.text
        and (len(line.text.strip()) > 2 * len(_cells(line)) - 1)
    )


def _cut_out(body: list[Line], columns: int, rows: int) -> tuple[list[Line], list[Line]]:
    """The grid, and the remarks around it."""
    at_rows = [at for at, line in enumerate(body) if _is_row(line, columns)]
    if len(at_rows) > rows:
        rest = body[at_rows[rows - 1] + 1 :]
        another = next(_headers(rest), None)
        if another and not any(_is_row(line, 3) for line in another.above):
            raise another.first.error(0, SECOND_PUZZLE)
        raise body[at_rows[-1]].error(0, f"{counted(rows, 'row')} announced, {len(at_rows)} found")
    grid, skipped = [], []
    for at, line in enumerate(body):
        is_inside = bool(at_rows) and at_rows[0] <= at <= at_rows[-1]
        is_needed = len(at_rows) < rows or not line.text.strip("-_ \t")
        if is_inside or (is_needed and not _is_remark(line)):
            grid.append(line)
        else:
            skipped.append(line)
    masyu_rows = [line for line in skipped if re.fullmatch(r"\s*[.01]{3,}", line.text)]
    if len(masyu_rows) > 2 and any(line.text.strip(". \t") for line in masyu_rows):
        raise masyu_rows[0].error(0, SECOND_PUZZLE)
    return grid, skipped


def _lined_up(grid: list[Line], columns: int) -> list[Line]:
    """Without indents and spare blank lines, and in the course's own characters."""
    tidy: list[Line] = []
    filled = [(at, line) for at, line in enumerate(grid) if line.text]
    upper: Line | None = None
    for number, (at, line) in enumerate(filled):
        is_walls = not _is_row(line, columns) and bool(re.search("[-_]", line.text))
        if is_walls and not upper:
            raise line.error(line.indent, "a wall above the first row")
        if is_walls and upper:
            lower = [other for _, other in filled[number + 1 : number + 2]]
            line = _under(upper, line, lower[0] if lower else upper)
        else:
            if len(tidy) % 2 and not grid[at - 1].text:
                tidy.append(grid[at - 1])
            upper, line = line, line.part(line.indent)
        tidy.append(line._replace(text=line.text.translate(_TO_COURSE).replace("\t", " ")))
    return tidy


def _under(upper: Line, walls: Line, lower: Line) -> Line:
    """A line of walls without the indent of its rows. The blanks that are left place the walls."""
    indent = upper.text[: upper.indent]
    if lower.text[: lower.indent] != indent and _is_row(lower, 3):
        raise lower.error(0, "indented unlike the row above, so the walls between have no place")
    tabs_are_blanks = "\t" in upper.text.strip() + lower.text.strip()
    for index, char in enumerate(walls.text):
        if index < len(indent) and not char.isspace():
            raise walls.error(index, "the wall is under no cell")
        if char != indent[index] if index < len(indent) else char == "\t" and not tabs_are_blanks:
            raise walls.error(index, "tabs and blanks are mixed, so the walls have no clear place")
    return walls.part(len(indent))


def _unflatten(line: Line, columns: int) -> list[Line]:
    """Undo 'each line break became one blank'. A row of cells has a known length."""
    indent, at, lines = line.indent, 0, []
    between = re.compile(r"[\s_-]*")
    while at < len(line.text):
        end = at + indent + 2 * columns - 1
        row, gap = line.part(at, end), between.match(line.text, min(end, len(line.text)))
        assert gap
        if line.text[end : end + 1].strip() or not re.fullmatch(r"\s*\S(.\S)*", row.text):
            raise line.error(end, f"expected a blank after a row of {columns} cells")
        if "-" in row.text or "_" in row.text or len(_cells(row)) != columns:
            raise row.error(0, f"expected a row of {columns} cells")
        at = max(gap.end() - indent, end) if gap.end() < len(line.text) else gap.end()
        lines += [row, line.part(end + 1, at)]
    return lines
