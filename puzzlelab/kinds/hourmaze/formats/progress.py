"""Solutions of an Hour Maze, whole or partial: rows of hours, hint's board, or from clingo."""

import re

from puzzlecore import wrong_files
from puzzlecore.grid import Pair, Violation
from puzzlecore.hourmaze import untidy_mazes
from puzzlecore.text import remarks, rows
from puzzlecore.text.lines import Line, Text, legible
from puzzlelab.drawing import reading_back
from puzzlelab.drawing.overlay import PLACE_LETTERS
from puzzlelab.kinds import asp_files
from puzzlelab.kinds.hourmaze.puzzle import LAST_HOUR, HourMaze
from puzzlelab.puzzle import Marks

_FAULTS_SHOWN = 12
_EMPTY = "xX."
_ROWS_OF_HOURS = rows.Alphabet(
    marks=untidy_mazes.CELLS,
    place="cell",
    mark="hour",
    expected="1 to 9, A, B, C, or x if empty",
    never_remark=wrong_files.PART_OF_A_BOARD,
)
# Two numbers, a row of cells, and then a line of walls.
_DRAWN_MAZE = r"(?m)^[ \t]*[0-9]+\s+[0-9]+\s+\S[ |]\S.*\n[ \t-]*\n"

_ONE_CHARACTER = "[1-9A-Ca-c]"
_TWO_DIGITS = "1[012]"
_HOUR = f"{_TWO_DIGITS}|{_ONE_CHARACTER}"
_LETTER_OR_BLANK = f"[ {PLACE_LETTERS}]"
# The three characters of a cell on hint's board. A * marks a new hour, and a ? a supposed one.
_CELL_WITH_HOUR = (
    rf"[ *]({_ONE_CHARACTER}){_LETTER_OR_BLANK}",  # ' 7 ', ' 7P', '*7P'
    rf"\[({_ONE_CHARACTER})\]",  # '[7]'
    rf"[ *]({_TWO_DIGITS})",  # ' 12', '*12'
    rf"({_TWO_DIGITS}){_LETTER_OR_BLANK}",  # '12 ', '12P'
)
_CELL_WITHOUT_HOUR = (
    rf" [{_EMPTY}]{_LETTER_OR_BLANK}|\[[{_EMPTY}]\]"  # ' . ', ' .P', '[.]'
    rf"|\?{_ONE_CHARACTER}{_LETTER_OR_BLANK}|\?{_TWO_DIGITS}"  # '?7 ', '?7P', '?12'
)

_PENCIL_MARKS = r"(?i)\s*pencil marks at row"
_RULED_OUT = r"(?i)\s*ruled out at row (?P<row>\d{1,9}), column (?P<column>\d{1,9}):(?=.)"
_LIKE_RULED_OUT = r"(?i)^\s*ruled out at row|ruled out at.*:|column\s*\d+:"
_CANDIDATES = (
    r"\s*candidates(\s+[A-Za-z]?:|\s+\d+)*"  # 'candidates  P: 2 4   Q: 3'
    r"|\s*row \d+ [-\dA-C, ]+"  # 'row 2  24C  13  -'
)


def read(maze: HourMaze, text: Text) -> Marks:
    """Read the marks in a text, and set aside its lines of pencil marks as they are."""
    pencil = {line for line in text.lines if re.match(_PENCIL_MARKS, line.text)}
    others = [line._replace(text="") if line in pencil else line for line in text.lines]
    marks = _read_board(maze, text._replace(lines=others))
    as_typed = text._replace(remarks=list(pencil)).remarks_as_typed()
    return marks._replace(pencil=legible("\n".join(as_typed)))


def _read_board(maze: HourMaze, text: Text) -> Marks:
    """Read clingo's output, the board that hint prints, a maze filled in, or rows of hours."""
    atoms = asp_files.atoms(text, "hour", 3)
    if atoms is not None:
        return _from_atoms(maze, atoms)
    board = reading_back.find(text)
    if board is not None:
        return _read_printed(maze, text, board)
    if re.search(_DRAWN_MAZE, text.content):
        return _read_filled_maze(maze, text)
    return _read_rows(maze, text)


def _from_atoms(maze: HourMaze, atoms: list[tuple[int, ...]]) -> Marks:
    """Turn atoms of a row, a column and an hour into marks."""
    chosen = set()
    faults = []
    for row, column, hour in atoms:
        if 1 <= row <= maze.rows and 1 <= column <= maze.columns and 1 <= hour <= LAST_HOUR:
            chosen.add((maze.cell_at(row, column), hour))
        else:
            faults.append(Violation(0, f"the {hour} at row {row}, column {column} is out of range"))
    return Marks(frozenset(chosen), faults=tuple(faults[:_FAULTS_SHOWN]))


def _read_filled_maze(maze: HourMaze, text: Text) -> Marks:
    filled = HourMaze.of(untidy_mazes.read(text))
    if (filled.columns, filled.rows) != (maze.columns, maze.rows):
        return maze.wrong_size(filled.columns, filled.rows)
    chosen = frozenset(filled.clues.items())
    if filled.walls != maze.walls:
        return Marks(chosen, faults=(Violation(0, "the walls are not the maze's"),))
    return Marks(chosen)


def _read_rows(maze: HourMaze, text: Text) -> Marks:
    """Read rows such as 123CBC, with x or . for an empty cell."""
    without_rulers = [line for line in text.lines if line.text.strip("-_ ")]
    text = text._replace(lines=without_rulers or text.lines)
    lines = rows.read(text, _ROWS_OF_HOURS, has_size=False).lines
    found = [rows.marks_of(line) for line in lines]
    if not found:
        raise text.error("no rows of hours found; expected lines such as 123CBC")
    if maze.rows > 1 and [len(row) for row in found] == [maze.size]:
        text.notes.append("read the line as a flattened solution")
    elif (len(found[0]), len(found)) != (maze.columns, maze.rows):
        _require_no_lost_row(maze, text, lines)
        return maze.wrong_size(len(found[0]), len(found))
    cells = enumerate("".join(found))
    return Marks(frozenset((cell, _hour(mark)) for cell, mark in cells if mark not in _EMPTY))


def _require_no_lost_row(maze: HourMaze, text: Text, found: list[Line]) -> None:
    """Where a row is missing, refuse a line that was taken for a remark but is mostly hours."""
    if len(found) >= maze.rows:
        return
    for line in text.filled():
        written = rows.marks_of(line)
        hours = [char for char in written if char in _ROWS_OF_HOURS.marks]
        if line not in found and 2 * len(hours) > len(written):
            line.require(
                rf"{_ROWS_OF_HOURS.marks}\s", f"is no hour; expected {_ROWS_OF_HOURS.expected}"
            )


def _hour(written: str) -> int:
    """Read '7', '12' or 'C'."""
    return int(written) if written.isdigit() else int(written, 16)


def _read_printed(maze: HourMaze, text: Text, board: reading_back.PrintedBoard) -> Marks:
    chosen = set()
    for cell, written in enumerate(board.cells):
        hour = _hour_in(written)
        if hour is not None:
            chosen.add((cell, hour))

    ruling_out = [line for line in board.before if re.match(_RULED_OUT, line.text)]
    before = [line for line in board.before if line not in ruling_out]
    after = []
    for line in board.after:
        if re.search(_LIKE_RULED_OUT, line.text) and not remarks.is_comment(line.text):
            ruling_out.append(line)
        elif not re.fullmatch(_CANDIDATES, line.text):
            after.append(line)
    reading_back.pass_over(text, before, after)

    if (board.columns, board.rows) != (maze.columns, maze.rows):
        return maze.wrong_size(board.columns, board.rows)
    for cell, written in board.beside.items():
        _require_wall(written, "|", (cell, cell + 1) in maze.walls)
    for cell, written in board.under.items():
        _require_wall(written, "---", (cell, cell + maze.columns) in maze.walls)
    crossed = frozenset(pair for line in ruling_out for pair in _ruled_out(maze, line))
    return Marks(frozenset(chosen), crossed)


def _hour_in(cell: Line) -> int | None:
    """Read the three characters of a cell. Return None if it is empty, or its hour is supposed."""
    for pattern in _CELL_WITH_HOUR:
        found = re.fullmatch(pattern, cell.text)
        if found:
            return _hour(found[1])
    if re.fullmatch(_CELL_WITHOUT_HOUR, cell.text):
        return None
    expected = "an hour or a dot under the column's number, as in ' 7 ', ' 12' or ' . '"
    raise cell.error(0, f"{cell.text!r} is no cell; expected {expected}")


def _require_wall(written: Line, wall: str, is_in_maze: bool) -> None:
    """Require what the maze has in this place, so that nothing written there is lost."""
    if not is_in_maze:
        written.require(" ", "stands between two cells, where the maze has no wall")
    elif written.text != wall:
        raise written.error(0, f"the maze has a wall here; expected {wall}")


def _ruled_out(maze: HourMaze, line: Line) -> list[Pair]:
    """Read a line such as 'ruled out at row 1, column 2: 3 7'."""
    place = re.match(_RULED_OUT, line.text)
    if not place:
        raise line.error(line.indent, "expected: ruled out at row R, column C: and then hours")
    for side, most in (("row", maze.rows), ("column", maze.columns)):
        if not 1 <= int(place[side]) <= most:
            raise line.error(place.start(side), f"the {side} must be from 1 to {most}")
    cell = maze.cell_at(int(place["row"]), int(place["column"]))
    listed = line.part(place.end())
    struck = []
    for word in re.finditer(r"[^\s,]+", listed.text):
        if not re.fullmatch(_HOUR, word[0]):
            raise listed.error(word.start(), f"{word[0][:20]} is no hour; expected 1 to 12")
        struck.append((cell, _hour(word[0])))
    return struck
