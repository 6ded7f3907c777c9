"""Solutions of a Masyu, whole or partial: drawn, as hint prints them, saved, or from clingo."""

import re
from collections.abc import Sequence

from masyu import board
from puzzlecore import grid
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.masyu import untidy_boards
from puzzlecore.text import remarks
from puzzlecore.text.lines import Line, Text, filled, spelled
from puzzlelab import recognising
from puzzlelab.drawing import printed
from puzzlelab.drawing.overlay import PLACE_LETTERS
from puzzlelab.drawing.printed import PrintedBoard
from puzzlelab.kinds import asp_files
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks

_MARKS = untidy_boards.ALPHABET.marks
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
    found = printed.find(text)
    if found is not None:
        drawn = _read_printed(found)
        printed.pass_over(text, found.before, found.after)
        return drawn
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
    if remarks.is_ruler(line) or remarks.is_comment(line, _MARKS, remarks.ANY_WIDTH):
        return True
    if re.search(_FOUR_POINTS, line) or not line.strip(_MARKS + "xX "):
        return False  # part of the drawing
    return remarks.is_prose(line, _MARKS) or bool(re.fullmatch(_ONLY_WORDS, line))


def _read_lattice(text: Text, lines: list[Line]) -> Masyu:
    """Rows of points with - or x between two points, and lines of | and x between two rows."""
    cells = ""
    columns = 0
    indent = 0
    above = ""  # the last row of points
    links: dict[Pair, str] = {}
    between: Line | None = None  # the line of segments below the last row, if one has come
    for line in filled(lines):
        if not re.search(f"[{_MARKS}]", line.text):
            if between or not cells:
                raise line.error(line.indent, "expected a row of points")
            between = line
            line.require(r" \t|xX", "is no segment; expected |, x or a blank")
            for at, mark in enumerate(line.text):
                if mark == "\t" and "\t" not in above.strip() and above[at : at + 1] != "\t":
                    raise line.error(at, "after a tab, a segment has no clear place; write blanks")
                if mark.isspace():
                    continue
                if (at - indent) % 2 or not 0 <= at - indent < 2 * columns:
                    raise line.error(at, "the segment is under no point")
                point = len(cells) - columns + (at - indent) // 2
                links[point, point + columns] = mark
            continue
        if between and line.indent != indent:
            raise line.error(
                0, "indented unlike the row above, so the segments between have no place"
            )
        indent = line.indent
        above = line.text
        between = None
        row = line.unindented()
        row.require(r" \txX-", "is no segment; expected -, x or a blank", start=1, step=2)
        row.require(_MARKS, f"is no mark; expected {untidy_boards.ALPHABET.expected}", step=2)
        columns = columns or len(row.text[::2])
        grid.check_size(columns, len(cells) // columns + 1, row.where())
        if len(row.text) != 2 * columns - 1:
            cause = f"{counted(len(row.text[::2]), 'point')}, {columns} expected"
            if len(row.text) == 2 * columns:
                cause = "a segment after the last column"
            raise row.error(min(len(row.text), 2 * columns - 1), cause)
        for point, mark in enumerate(row.text[1::2], start=len(cells)):
            if not mark.isspace():
                links[point, point + 1] = mark
        cells += row.text[::2].translate(untidy_boards.TO_COURSE)
    if between:
        raise between.error(between.indent, "a segment below the last row")
    if not cells:
        raise text.error("no row of points found")
    chosen = frozenset(pair for pair, mark in links.items() if mark in "-|")
    clues = Clues((point, int(mark)) for point, mark in enumerate(cells) if mark != ".")
    marks = Marks(chosen, frozenset(links) - chosen)
    return Masyu(columns, len(cells) // columns, clues, saved=marks)


# What the characters mean on a Masyu as hint prints it. drawing.py writes them.
#
# A point is the middle of three characters. It may stand in [brackets], or have a letter after it.
# A segment is the character midway between two points. A stroke across may also fill the two
# characters next to that one, as in '0---.'.

_DRAWN = "-|*"
_CROSSED = "xX"
# The strokes that may stand next to each character that is midway between two points.
_STROKES_BESIDE = {" ": "", "-": "-*", "*": "-*", "~": "~", "x": "-*~", "X": "-*~"}


def _read_printed(board: PrintedBoard) -> Masyu:
    """Return the circles, with the segments that are drawn or crossed out as saved marks."""
    circles = {}
    signs: dict[Pair, str] = {}
    for point, cell in enumerate(board.cells):
        mark = _read_point(cell)
        if mark != ".":
            circles[point] = int(mark)
        if point in board.beside:
            sign = board.beside[point]
            sign.require(" *~xX-", "is no segment; expected -, x or a blank")
            signs[point, point + 1] = sign.text
        _require_strokes(cell, board.beside.get(point - 1), board.beside.get(point))
        if point in board.under:
            signs[point, point + board.columns] = _read_down(board.under[point])
    chosen = frozenset(pair for pair, sign in signs.items() if sign in _DRAWN)
    crossed = frozenset(pair for pair, sign in signs.items() if sign in _CROSSED)
    return Masyu(board.columns, board.rows, Clues(circles), saved=Marks(chosen, crossed))


def _read_point(cell: Line) -> str:
    """Return '.', '0' or '1'."""
    mark = cell.text[1]
    if mark not in untidy_boards.ALPHABET.marks:
        cause = f"{spelled(mark)} is no mark; expected {untidy_boards.ALPHABET.expected}"
        raise cell.error(1, cause)
    return mark.translate(untidy_boards.TO_COURSE)


def _require_strokes(cell: Line, to_left: Line | None, to_right: Line | None) -> None:
    """Refuse a character next to a point, unless it is a label or part of that side's segment."""
    before = cell.text[0]
    after = cell.text[-1]
    if before == "[" and after == "]":
        return
    if before not in " " + _strokes_beside(to_left):
        raise cell.error(0, _stray(before))
    if after not in " " + _strokes_beside(to_right) + PLACE_LETTERS:
        raise cell.error(2, _stray(after))


def _strokes_beside(sign: Line | None) -> str:
    if sign is None:  # the edge of the board
        return ""
    return _STROKES_BESIDE[sign.text]


def _stray(char: str) -> str:
    return f"{spelled(char)} is out of place; a segment or an x stands midway between two points"


def _read_down(under: Line) -> str:
    """Return the character right under a point."""
    under.require(" ", "stands under no point; move it under the point's middle", step=2)
    under.require(" |*:xX", "is no segment; expected |, x or a blank")
    return under.text[1]
