"""Hour Maze files in the lab: the course's, ASP facts read back, and solutions whole or partial."""

import re

from puzzlecore import grid, other_files
from puzzlecore.asp import slips
from puzzlecore.asp.program import Program
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair, Violation
from puzzlecore.loops import untidy_boards
from puzzlecore.mazes import untidy_mazes
from puzzlecore.text import rows
from puzzlecore.text.lines import Text
from puzzlelab.kinds import instances
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Clues, Marks, Puzzle
from puzzlelab.reader import Reader
from puzzlelab.rendering import text as boards

FILE_NAMES = ("dom{}.txt", "sol{}.txt")
WRITTEN = ("course", "facts")

# A fact such as 'rows(4', at the start of a line or after another fact.
_FACTS = r"(?m)(^|\.)[ \t]{0,80}(columns|rows|clue|wall_right|wall_below)\(\d"
_VOCABULARY = instances.Vocabulary(
    "maze",
    facts=("columns/1", "rows/1", "clue/3", "wall_right/2", "wall_below/2"),
    output="hour/3",
)
_LAST_HOUR = 12
_FAULTS_SHOWN = 12
_HOURS = rows.Alphabet(
    marks=untidy_mazes.CELLS,
    place="cell",
    mark="hour",
    expected="1 to 9, A, B, C, or x if empty",
    never_remark=other_files.PART_OF_A_BOARD,
)
_SIGN_OF_A_MAZE = r"[xX][ \n]|\("  # an empty cell as the course writes it, or a fact
# Two numbers, a row of cells, and then a line of walls.
_DRAWN_MAZE = r"(?m)^[ \t]*[0-9]+\s+[0-9]+\s+\S[ |]\S.*\n[ \t-]*\n"


def read_course(text: Text) -> HourMaze:
    """Read the course's format, tidy or not."""
    return HourMaze.of(untidy_mazes.read(text))


def _may_be_a_masyu_with_a_typo(maze: Puzzle, text: Text) -> bool:
    """Under a size, rows of dots and ones are a Masyu, and one 2 among them makes no maze."""
    assert isinstance(maze, HourMaze)
    if maze.walls or re.search(_SIGN_OF_A_MAZE, text.content):
        return False
    if ". ." not in text.content or min(maze.columns, maze.rows) < 2:
        return False
    written = [f"{hour:X}" for hour in maze.clues.values()]
    no_circles = [mark for mark in written if mark not in untidy_boards.ALPHABET.marks]
    return len(no_circles) <= 1


def read_facts(text: Text) -> HourMaze:
    """Read an ASP instance back."""
    program = Program([instances.source(text)]).ground()
    instances.require_known(text, program, _VOCABULARY, _is_whole(program))
    text.notes.extend(program.undefined_operations()[:1])

    widths = _facts(program, "columns", size=grid.MAX_SIDE)
    heights = _facts(program, "rows", size=grid.MAX_SIDE)
    if len(widths) != 1 or len(heights) != 1:
        raise text.error("no clear size; expected one columns/1 and one rows/1")
    [[columns]] = widths
    [[height]] = heights
    if columns * height % _LAST_HOUR != 0:
        raise text.error(f"{columns * height} cells is not a multiple of {_LAST_HOUR}")

    def cell_at(row: int, column: int) -> int:
        return (row - 1) * columns + column - 1

    clues: dict[int, int] = {}
    for row, column, hour in _facts(program, "clue", row=height, column=columns, hour=_LAST_HOUR):
        if cell_at(row, column) in clues:
            raise text.error(f"row {row}, column {column} has two clues")
        clues[cell_at(row, column)] = hour
    walls = set()  # a wall on the outer edge changes nothing, and is left out
    for row, column in _facts(program, "wall_right", row=height, column=columns):
        if column < columns:
            walls.add((cell_at(row, column), cell_at(row, column + 1)))
    for row, column in _facts(program, "wall_below", row=height, column=columns):
        if row < height:
            walls.add((cell_at(row, column), cell_at(row + 1, column)))
    return HourMaze(columns, height, Clues(clues), frozenset(walls))


def _is_whole(program: Program) -> bool:
    """Tell whether the instance has a size, a clue and a wall."""

    def has(name: str, arity: int) -> bool:
        return any(program.control.symbolic_atoms.by_signature(name, arity))

    has_wall = has("wall_right", 2) or has("wall_below", 2)
    return has("columns", 1) and has("rows", 1) and has("clue", 3) and has_wall


def _facts(program: Program, name: str, **limits: int) -> list[list[int]]:
    """Return the arguments of a predicate's facts. `limits` names each, with its highest value."""
    found = []
    for atom in program.control.symbolic_atoms.by_signature(name, len(limits)):
        terms = str(atom.symbol).removeprefix(f"{name}(").removesuffix(")").split(",")
        for term, (what, most) in zip(terms, limits.items(), strict=False):
            if not (term.isdigit() and 1 <= int(term) <= most):
                where = slips.where_stated(program, atom.symbol)
                cause = f"the {what} must be from 1 to {most}"
                raise PuzzleError(f"{where}: {atom.symbol} is out of range; {cause}")
        found.append([int(term) for term in terms])
    return found


def write(maze: HourMaze, form: str) -> tuple[str, list[str]]:
    """Write the maze in one of the formats in WRITTEN. Neither loses anything."""
    return maze.facts() if form == "facts" else str(maze), []


def read_marks(maze: HourMaze, text: Text) -> Marks:
    """Read clingo's output, the board that hint prints, a maze filled in, or rows of hours."""
    atoms = instances.answer_atoms(text, "hour", 3)
    if atoms is not None:
        return from_atoms(maze, atoms)
    lines = boards.lines_of_board(text)
    if lines is not None:  # every other line holds walls
        drawn = [line._replace(text=re.sub("[^0-9A-C.]", "", line.text)) for line in lines[::2]]
        marks = _read_rows(maze, text._replace(lines=drawn, notes=[]))
        return marks._replace(crossed=_ruled_out(maze, text))
    if re.search(_DRAWN_MAZE, text.content):
        filled = read_course(text)
        if (filled.columns, filled.rows) != (maze.columns, maze.rows):
            return maze.wrong_size(filled.columns, filled.rows)
        chosen = frozenset(filled.clues.items())
        if filled.walls != maze.walls:
            return Marks(chosen, faults=(Violation(0, "the walls are not the maze's"),))
        return Marks(chosen)
    return _read_rows(maze, text)


def from_atoms(maze: HourMaze, atoms: list[tuple[int, ...]]) -> Marks:
    """Turn atoms of a row, a column and an hour into marks."""
    chosen = set()
    faults = []
    for row, column, hour in atoms:
        if 1 <= row <= maze.rows and 1 <= column <= maze.columns and 1 <= hour <= _LAST_HOUR:
            chosen.add(((row - 1) * maze.columns + column - 1, hour))
        else:
            faults.append(Violation(0, f"the {hour} at row {row}, column {column} is out of range"))
    return Marks(frozenset(chosen), faults=tuple(faults[:_FAULTS_SHOWN]))


def _read_rows(maze: HourMaze, text: Text) -> Marks:
    """Read rows such as 123CBC, with x or . for an empty cell."""
    without_rulers = [line for line in text.lines if line.text.strip("-_ ")]
    text = text._replace(lines=without_rulers or text.lines)
    found = [rows.marks_of(line) for line in rows.read(text, _HOURS, has_size=False).lines]
    if not found:
        raise text.error("no rows of hours found; expected lines such as 123CBC")
    if maze.rows > 1 and [len(row) for row in found] == [maze.size]:
        text.notes.append("read the line as a flattened solution")
    elif (len(found[0]), len(found)) != (maze.columns, maze.rows):
        return maze.wrong_size(len(found[0]), len(found))
    cells = enumerate("".join(found))
    return Marks(frozenset((cell, int(mark, 16)) for cell, mark in cells if mark not in "xX."))


def _ruled_out(maze: HourMaze, text: Text) -> frozenset[Pair]:
    """Read the lines such as 'ruled out at row 1, column 2: 3 7' that hint saves."""
    struck: set[Pair] = set()
    for line in text.lines:
        if line.text.lstrip().startswith("ruled out at"):
            numbers = list(map(int, re.findall(r"\d{1,9}", line.text)))
            marks = from_atoms(maze, [(*numbers[:2], hour) for hour in numbers[2:]])
            if marks.faults or not marks.chosen:
                raise line.error(0, "expected: ruled out at row R, column C: and then hours")
            struck |= marks.chosen
    return frozenset(struck)


READERS = (
    Reader(
        "the course's Hour Maze",
        read_course,
        priority=20,
        # An x tells more than a digit, and a wall more still: other boards have digits too.
        characters="xxXX|||||123456789ABCabc",
        is_doubtful=_may_be_a_masyu_with_a_typo,
    ),
    Reader("Hour Maze facts", read_facts, priority=80, signature=_FACTS),
)
