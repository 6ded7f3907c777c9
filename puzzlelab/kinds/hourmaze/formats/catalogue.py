"""The formats in which an Hour Maze is read and written: the course's, and ASP facts."""

import re

from puzzlecore import grid
from puzzlecore.asp import slips
from puzzlecore.asp.program import Program
from puzzlecore.errors import PuzzleError
from puzzlecore.hourmaze import untidy_mazes
from puzzlecore.masyu import untidy_boards
from puzzlecore.text.lines import Text
from puzzlelab.kind import Reader
from puzzlelab.kinds import asp_files
from puzzlelab.kinds.hourmaze.formats import progress
from puzzlelab.kinds.hourmaze.puzzle import LAST_HOUR, HourMaze
from puzzlelab.puzzle import Clues, Puzzle

FILE_NAMES = ("dom{}.txt", "sol{}.txt")
WRITTEN = ("course", "facts")
read_marks = progress.read

# A fact such as 'rows(4', at the start of a line or after another fact.
_FACTS = r"(?m)(^|\.)[ \t]{0,80}(columns|rows|clue|wall_right|wall_below)\(\d"
_INSTANCE_WORDS = asp_files.InstanceWords(
    "maze",
    facts=("columns/1", "rows/1", "clue/3", "wall_right/2", "wall_below/2"),
    output="hour/3",
)
_SIGN_OF_A_MAZE = r"[xX][ \n]|\("  # an empty cell as the course writes it, or a fact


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
    program = Program([asp_files.source(text)]).ground()
    asp_files.require_known(text, program, _INSTANCE_WORDS, _is_whole(program))

    widths = _facts(program, "columns", size=grid.MAX_SIDE)
    heights = _facts(program, "rows", size=grid.MAX_SIDE)
    if len(widths) != 1 or len(heights) != 1:
        raise text.error("no clear size; expected one columns/1 and one rows/1")
    [[columns]] = widths
    [[height]] = heights
    if columns * height % LAST_HOUR != 0:
        raise text.error(f"{columns * height} cells is not a multiple of {LAST_HOUR}")

    maze = HourMaze(columns, height)
    clues: dict[int, int] = {}
    for row, column, hour in _facts(program, "clue", row=height, column=columns, hour=LAST_HOUR):
        if maze.cell_at(row, column) in clues:
            raise text.error(f"row {row}, column {column} has two clues")
        clues[maze.cell_at(row, column)] = hour
    walls = set()  # a wall on the outer edge changes nothing, and is left out
    for row, column in _facts(program, "wall_right", row=height, column=columns):
        if column < columns:
            walls.add((maze.cell_at(row, column), maze.cell_at(row, column + 1)))
    for row, column in _facts(program, "wall_below", row=height, column=columns):
        if row < height:
            walls.add((maze.cell_at(row, column), maze.cell_at(row + 1, column)))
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
