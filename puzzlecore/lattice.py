"""Grids drawn as text: cells at even offsets, with marks beside and below them.

a|b c      A maze's walls are such marks, and so are a loop's segments.
-   -
d e|f
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from puzzlecore.errors import BadInput, counted
from puzzlecore.framing import is_comment, skip
from puzzlecore.grid import Pair, check_size
from puzzlecore.text import Line, Text, spelled


class Notation(NamedTuple):
    """The characters of a kind of lattice, and the words that its messages use."""

    cells: str
    beside: str
    below: str
    cell_noun: str
    mark_noun: str
    link_noun: str
    expected: str
    slips: Sequence[tuple[str, str]] = ()  # a pattern that shows a common mistake, and its remedy


class Lattice(NamedTuple):
    columns: int
    rows: int
    cells: str
    links: dict[Pair, str]  # the mark between two adjacent cells


def write(
    columns: int, rows: int, cell: Callable[[int], str], link: Callable[[int, int], str]
) -> list[str]:
    """The lines of a lattice, each 2 * columns - 1 characters long."""
    lines = []
    for row in range(rows):
        cells = range(row * columns, (row + 1) * columns)
        if row:
            lines.append(" ".join(link(c - columns, c) for c in cells))
        lines.append("".join(cell(c) + link(c, c + 1) for c in cells[:-1]) + cell(cells[-1]))
    return lines


def read_with_header(text: Text, notation: Notation) -> Lattice:
    """A lattice under two numbers: its columns and its rows."""
    text.require_short_lines()
    errors: list[tuple[bool, int, BadInput]] = []
    for above, header, (columns, rows), body in _headers(text.lines):
        attempt = text._replace(decisions=[])
        width = next((len(_words(line, notation)) for line in body if line.text), 0)
        try:
            check_size(columns, rows, f"{text.name}:{header.number}:1")
            if not columns * rows:
                raise header.error(0, f"the size is {columns}x{rows}; expected numbers above 0")
            for line in above:
                if columns > 2 and _is_row(line, notation, columns, whole=True):
                    raise line.error(0, "a row above the size; expected columns and rows first")
            lattice = _either_way(attempt, body, notation, columns, rows, above)
        except BadInput as error:
            errors.append((width not in (columns, rows), len(errors), error))
            if len(errors) == 10:
                break
        else:
            text.decisions.extend(attempt.decisions)
            return lattice
    if errors:
        raise min(errors)[2]
    first = next((line for line in text.lines if line.text), text.lines[0])
    raise first.error(0, "no size found; expected a line with the columns, then one with the rows")


def _headers(lines: list[Line]) -> Iterator[tuple[list[Line], Line, Pair, list[Line]]]:
    """Every way to read two numbers as the header: a title may be a number too."""
    filled = [index for index, line in enumerate(lines) if line.text]
    for position, index in enumerate(filled):
        line, after = lines[index], filled[position + 1 : position + 2]
        if both := re.match(r"\s*([0-9]{1,30})(?:\s*[xX,]\s*|\s+)([0-9]{1,30})(?:\s|$)", line.text):
            rest = [line.part(both.end())] if both.end() < len(line.text) else []
            yield lines[:index], line, (int(both[1]), int(both[2])), rest + lines[index + 1 :]
        elif after and all(re.fullmatch(r"\s*[0-9]{1,30}", lines[i].text) for i in (index, *after)):
            size = int(line.text.strip()), int(lines[after[0]].text.strip())
            yield lines[:index], line, size, lines[after[0] + 1 :]


def _either_way(
    text: Text, body: list[Line], notation: Notation, columns: int, rows: int, above: list[Line]
) -> Lattice:
    """Read as announced. Failing that, the header may have rows first, or the grid one line."""
    found = [line for line in body if _is_row(line, notation, min(columns, rows))]
    widths = [len(_words(line, notation)) for line in found]
    may_be_flat = len(found) == 1 and widths[0] > min(max(columns, rows), columns * rows - 1)
    errors: list[tuple[int, int, BadInput]] = []
    for flat in (False, True) if may_be_flat else (False,):
        for across, down in ((columns, rows), (rows, columns)):
            if flat and (down == 1 or rows == 1):  # a single row is never a flattened column
                continue
            try:
                lines = body
                if flat:
                    at = body.index(found[0])
                    lines = [*body[:at], *_unflatten(found[0], notation, across), *body[at + 1 :]]
                lattice = read(text, lines, notation, across, down, above)
            except BadInput as error:
                errors.append((-2 * widths.count(across) - flat, len(errors), error))
                continue
            if across != columns:
                text.decisions.append("read the header as rows first, then columns")
            if flat:
                text.decisions.append(f"read line {found[0].number} as a flattened grid")
            return lattice
    raise min(errors)[2]


def _unflatten(line: Line, notation: Notation, columns: int) -> list[Line]:
    """Undo 'each line break became one blank'. A row of cells has a known length."""
    indent, at, lines = line.indent, 0, []
    between = re.compile(rf"[\s{re.escape(notation.below)}]*")
    while at < len(line.text):
        end = at + indent + 2 * columns - 1
        lines.append(line.part(at, end))
        gap = between.match(line.text, end)
        assert gap
        if line.text[end : end + 1].strip():
            raise line.error(
                end, f"expected a blank after a row of {columns} {notation.cell_noun}s"
            )
        at = max(gap.end() - indent, end) if gap.end() < len(line.text) else gap.end()
        lines.append(line.part(end + 1, at))
    return lines


def _words(line: Line, notation: Notation) -> list[str]:
    """What stands in the places of cells."""
    separators = re.escape("".join(set(notation.beside + notation.below) - set(notation.cells)))
    return re.findall(rf"[^\s{separators}]+", line.text)


def _is_row(line: Line, notation: Notation, columns: int, whole: bool = False) -> bool:
    words = _words(line, notation)
    known = sum(len(word) == 1 and word in notation.cells for word in words)
    if is_comment(line, notation.cells, columns):
        return False
    if whole:
        return known == len(words) == columns
    return known > len(words) / 2 or known >= max(columns, 3)


def measure(text: Text, notation: Notation) -> Pair:
    """The columns and rows of a lattice that has no header."""
    text.require_short_lines()
    widths = [len(_words(line, notation)) for line in text.lines]
    rows = [w for w, line in zip(widths, text.lines, strict=True) if _is_row(line, notation, w)]
    if not rows:
        raise BadInput(f"{text.name}:1:1: no row of {notation.cell_noun}s found")
    check_size(max(rows), len(rows), f"{text.name}:1:1")
    return max(rows, key=rows.count), len(rows)


def read(
    text: Text,
    lines: Sequence[Line],
    notation: Notation,
    columns: int,
    rows: int,
    above: Sequence[Line] = (),
) -> Lattice:
    """The lattice of this size in `lines`. Text before and after it is skipped, as is `above`."""
    skipped = [*above]
    at_rows = [i for i, line in enumerate(lines) if _is_row(line, notation, columns)]
    first, last = (at_rows[0], at_rows[-1]) if at_rows else (len(lines), len(lines))
    cells, links = "", {}
    previous: Line | None = None  # the last row of cells
    between: list[Line] = []  # the lines since then
    for index, line in enumerate(lines):
        chars = "".join(line.text.split())
        only_links = not chars.strip(notation.below)
        garbled = len(cells) < columns * rows and not only_links and _mostly(chars, notation)
        if is_comment(line, notation.cells, columns):
            skipped.append(line)
        elif _is_row(line, notation, columns) or (garbled and index > first - 3):
            if previous:
                links.update(_links_below(previous, between, line, notation, columns, len(cells)))
            row, beside = _row(line, notation, columns, len(cells))
            cells += row
            links.update(beside)
            previous, between = line, []
        elif first < index < last or (only_links and notation.below[0] * 3 not in line.text):
            if chars and not previous:
                raise line.error(line.indent, f"a {notation.link_noun} above the first row")
            between.append(line)
        else:
            skipped.append(line)
    if len(cells) != columns * rows:
        end = previous or text.lines[-1]
        raise end.error(0, f"{counted(rows, 'row')} announced, {len(cells) // columns} found")
    for line in between:
        if line.text:
            raise line.error(line.indent, f"a {notation.link_noun} below the last row")
    skip(text, skipped)
    return Lattice(columns, rows, cells, links)


def _mostly(chars: str, notation: Notation) -> bool:
    """Whether these characters look like a row, though they are not set out as one."""
    return len(chars) > 3 and sum(c in notation.cells + notation.beside for c in chars) > 0.8 * len(
        chars
    )


def _row(line: Line, notation: Notation, columns: int, start: int) -> tuple[str, dict[Pair, str]]:
    line = line.part(line.indent)
    links = {}
    for index, char in enumerate(line.text):
        if char in (notation.beside + " \t" if index % 2 else notation.cells):
            if index % 2 and char.strip():
                links[start + index // 2, start + index // 2 + 1] = char
            continue
        for pattern, remedy in notation.slips:
            if index and re.match(pattern, line.text[index - 1 :]):
                raise line.error(index - 1, remedy)
        if index % 2:
            cause = f"is no {notation.link_noun}; expected {notation.beside[0]} or a blank"
        else:
            cause = f"is no {notation.mark_noun}; expected {notation.expected}"
        raise line.error(index, f"{spelled(char)} {cause}")
    row = line.text[::2]
    if len(row) != columns:
        cause = f"{counted(len(row), notation.cell_noun)}, {columns} expected"
        raise line.error(min(len(line.text), 2 * columns), cause)
    if len(line.text) % 2 == 0:
        raise line.error(len(line.text) - 1, f"a {notation.link_noun} after the last column")
    return row, links


def _links_below(
    upper: Line, between: list[Line], lower: Line, notation: Notation, columns: int, start: int
) -> dict[Pair, str]:
    """The marks between two rows. `start` is the number of the lower row's first cell."""
    noun, filled = notation.link_noun, [line for line in between if line.text]
    if not between:
        raise lower.error(
            0, f"two rows in a row; expected a line of {noun}s, or a blank one, between"
        )
    if not filled:
        return {}
    if len(filled) > 1:
        raise filled[1].error(filled[1].indent, f"expected a row of {notation.cell_noun}s")
    line, indent = filled[0], upper.text[: upper.indent]
    if lower.text[: lower.indent] != indent:
        raise lower.error(0, f"indented unlike the row above, so the {noun}s between have no place")
    tabs_are_blanks = "\t" in upper.text.strip() + lower.text.strip()
    links = {}
    for index, char in enumerate(line.text):
        column, off_cell = divmod(index - len(indent), 2)
        if char == " " and indent[index : index + 1] != "\t":
            continue
        if char == "\t" and (
            indent[index : index + 1] == "\t" or (tabs_are_blanks and column >= 0)
        ):
            continue
        if char.isspace():
            raise line.error(
                index, f"tabs and blanks are mixed, so the {noun}s have no clear place"
            )
        if char not in notation.below:
            cause = f"{spelled(char)} is no {noun}; expected {notation.below[0]} or a blank"
            raise line.error(index, cause)
        if off_cell or not 0 <= column < columns:
            raise line.error(index, f"the {noun} is under no {notation.cell_noun}")
        links[start - columns + column, start + column] = char
    return links
