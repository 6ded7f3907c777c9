"""Solutions of a Masyu, whole or partial: drawn, as hint prints them, saved, or from clingo."""

import re
from collections.abc import Sequence

from masyu import board
from puzzlecore import grid
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.masyu import untidy_boards
from puzzlecore.text import remarks
from puzzlecore.text.lines import Line, Text
from puzzlelab import recognising
from puzzlelab.drawing import reading_back
from puzzlelab.drawing.overlay import PLACE_LETTERS
from puzzlelab.kinds import asp_files
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks

_MARKS = untidy_boards.ALPHABET.marks
_NO_MARK = f"is no mark; expected {untidy_boards.ALPHABET.expected}"
_DRAWN = "-|*"
_CROSSED = "xX"
_SEGMENT = r"(?m)^[ \t]*[|xX][ \t|xX]*$|[.01][-xX][.01]"  # a line such as '|   x', or '0-.'
_FOUR_POINTS = r"(?<![\w.])[.01]([- xX][.01]){3}"  # '0-. .x1'
_TOUCHING = r"[^ xX-](?=[^ xX-])"  # two characters with no segment or blank between them
_ONLY_WORDS = r"[\w\s]*"


def read(puzzle: Masyu, text: Text) -> Marks:
    """Read the segments that are drawn and crossed out, and notice any change to the circles."""
    atoms = asp_files.atoms(text, "seg", 2)
    if atoms is not None:
        return _from_atoms(puzzle, atoms)
    drawn = _read_drawn(puzzle, text)
    if (drawn.columns, drawn.rows) != (puzzle.columns, puzzle.rows):
        return puzzle.wrong_size(drawn.columns, drawn.rows)
    faults = []
    for point in sorted({point for point, _ in puzzle.clues.items() ^ drawn.clues.items()}):
        was = _colour_at(puzzle, point)
        now = _colour_at(drawn, point)
        change = f"{grid.place(point, puzzle.columns)} was {was}, and is {now}"
        faults.append(Violation(0, f"the circles are changed: {change}", (point,)))
    return drawn.saved._replace(faults=tuple(faults))


def _colour_at(puzzle: Masyu, point: int) -> str:
    if point in puzzle.clues:
        return board.COLOURS[puzzle.clues[point]]
    return "plain"


def _from_atoms(puzzle: Masyu, atoms: Sequence[tuple[int, ...]]) -> Marks:
    pairs = {(min(atom), max(atom)) for atom in atoms}
    strays = sorted(p for p in pairs if not grid.are_adjacent(*p, puzzle.columns, puzzle.rows))
    faults = (Violation(0, f"seg({p},{q}) joins points that are not neighbours") for p, q in strays)
    return Marks(frozenset(pairs - set(strays)), faults=tuple(faults))


def _read_drawn(puzzle: Masyu, text: Text) -> Masyu:
    if not text.content.strip() and puzzle.size:
        raise text.error("the file is empty; expected a drawn board")
    found = reading_back.find(text)
    if found is not None:
        return _read_printed(text, found)
    has_segments = re.search(_SEGMENT, text.content)
    is_pzprv3 = "pzprv3" in text.content  # it holds segments too, in a file or inside a link
    if not has_segments or is_pzprv3:
        try:
            saved = recognising.read(text)  # with no segment yet, it is a puzzle in any format
        except PuzzleError:
            if is_pzprv3 or not re.search("[-|]", text.content):
                raise
        else:
            if isinstance(saved, Masyu):
                text.notes.extend(saved.notes)
                return saved
    return _read_lattice(text, _without_remarks(text, puzzle.columns))


def _with_signs(columns: int, points: str, signs: dict[Pair, str]) -> Masyu:
    """Return the board of these points, with the drawn and crossed segments as its saved marks."""
    marks = points.translate(untidy_boards.TO_COURSE)
    clues = Clues((point, int(mark)) for point, mark in enumerate(marks) if mark != board.PLAIN)
    chosen = frozenset(pair for pair, sign in signs.items() if sign in _DRAWN)
    crossed = frozenset(pair for pair, sign in signs.items() if sign in _CROSSED)
    return Masyu(columns, len(points) // columns, clues, saved=Marks(chosen, crossed))


# The course's drawing of a loop.


def _without_remarks(text: Text, columns: int) -> list[Line]:
    """Drop the remarks. A line that may be a mistyped part of the drawing stays, to be refused."""
    lines = text.filled()
    drawn = [line.number for line in lines if not _is_remark(line.text)]
    skipped = set()
    for line in lines:
        if not _is_remark(line.text):
            continue
        is_inside = bool(drawn) and drawn[0] < line.number < drawn[-1]
        may_be_drawn = is_inside or _is_nearly_a_row(line.text.strip(), columns)
        if remarks.has_long_word(line.text) or not may_be_drawn:
            skipped.add(line)
    text.skip(list(skipped))
    return [line for line in lines if line not in skipped]


def _is_nearly_a_row(written: str, columns: int) -> bool:
    """Tell whether one slip may have made this of a row of points."""
    if len(re.findall(_TOUCHING, written)) > 2:  # as in a date; a slip touches only two points
        return False
    points = sum(1 for char in written if char in _MARKS)
    return points >= columns - 1 and abs(len(written) - (2 * columns - 1)) <= 1


def _is_remark(line: str) -> bool:
    if remarks.is_ruler(line) or remarks.is_comment(line, _MARKS):
        return True
    if re.search(_FOUR_POINTS, line) or not line.strip(_MARKS + "xX "):
        return False  # part of the drawing
    return remarks.is_prose(line, _MARKS) or bool(re.fullmatch(_ONLY_WORDS, line))


def _read_lattice(text: Text, lines: list[Line]) -> Masyu:
    """Read rows of points with - or x between two, and lines of | and x between two rows."""
    points = ""
    signs: dict[Pair, str] = {}
    columns = 0
    above: Line | None = None  # the last row of points
    between: Line | None = None  # the line of segments below that row, if one has come
    for line in lines:
        if not re.search(f"[{_MARKS}]", line.text):
            if between or not above:
                raise line.error(line.indent, "expected a row of points")
            between = line
            for column, sign in _signs_down(line, above).items():
                signs[len(points) - columns + column, len(points) + column] = sign
            continue
        if above and between and line.indent != above.indent:
            cause = "indented unlike the row above, so the segments between have no place"
            raise line.error(0, cause)
        above = line
        between = None
        row = line.unindented()
        columns = columns or len(row.text[::2])
        _require_row(row, columns, number=len(points) // columns + 1)
        for point, sign in enumerate(row.text[1::2], start=len(points)):
            signs[point, point + 1] = sign
        points += row.text[::2]
    if between:
        raise between.error(between.indent, "a segment below the last row")
    if not points:
        raise text.error("no row of points found")
    return _with_signs(columns, points, signs)


def _require_row(row: Line, columns: int, number: int) -> None:
    """Refuse a row that is not so many points with one sign or blank between each two."""
    row.require(r" \txX-", "is no segment; expected -, x or a blank", start=1, step=2)
    row.require(_MARKS, _NO_MARK, step=2)
    grid.check_size(columns, number, row.where())
    length = 2 * columns - 1
    if len(row.text) == length + 1:
        raise row.error(length, "a segment after the last column")
    if len(row.text) != length:
        cause = f"{counted(len(row.text[::2]), 'point')}, {columns} expected"
        raise row.error(min(len(row.text), length), cause)


def _signs_down(line: Line, above: Line) -> dict[int, str]:
    """Return the sign under each point of the row above that has one, by its column."""
    line.require(r" \t|xX", "is no segment; expected |, x or a blank")
    places = range(above.indent, len(above.text), 2)
    signs = {}
    for at, sign in enumerate(line.text):
        if sign == "\t" and "\t" not in above.text.strip() and above.text[at : at + 1] != "\t":
            raise line.error(at, "after a tab, a segment has no clear place; write blanks")
        if sign.isspace():
            continue
        if at not in places:
            raise line.error(at, "the segment is under no point")
        signs[places.index(at)] = sign
    return signs


# The board that hint prints. drawing.py writes its characters.
#
# A point is the middle of three characters. It may stand in [brackets], or have a letter after it.
# A segment is the character midway between two points. A stroke across may also fill the two
# characters next to that one, as in '0---.'.

# The strokes that may stand next to each character that is midway between two points.
_STROKES_BESIDE = {" ": "", "-": "-*", "*": "-*", "~": "~", "x": "-*~", "X": "-*~"}


def _read_printed(text: Text, parts: reading_back.PrintedBoard) -> Masyu:
    signs: dict[Pair, str] = {}
    for point, cell in enumerate(parts.cells):
        cell.require(_MARKS, _NO_MARK, start=1, step=2)
        if point in parts.beside:
            sign = parts.beside[point]
            sign.require(" *~xX-", "is no segment; expected -, x or a blank")
            signs[point, point + 1] = sign.text
        _require_strokes(cell, parts.beside.get(point - 1), parts.beside.get(point))
        if point in parts.under:
            under = parts.under[point]
            under.require(" ", "stands under no point; move it under the point's middle", step=2)
            under.require(" |*:xX", "is no segment; expected |, x or a blank")
            signs[point, point + parts.columns] = under.text[1]
    reading_back.pass_over(text, parts.before, parts.after)
    return _with_signs(parts.columns, "".join(cell.text[1] for cell in parts.cells), signs)


def _require_strokes(cell: Line, to_left: Line | None, to_right: Line | None) -> None:
    """Refuse a character next to a point, unless it is a label or part of that side's segment."""
    if cell.text[0] == "[" and cell.text[2] == "]":
        return
    before = _STROKES_BESIDE[to_left.text] if to_left else ""
    after = _STROKES_BESIDE[to_right.text] if to_right else ""
    cause = "is out of place; a segment or an x stands midway between two points"
    cell.require(re.escape(f" {before}"), cause, step=3)
    cell.require(re.escape(f" {after}{PLACE_LETTERS}"), cause, start=2)
