"""Hour Maze files in the lab: the course's, ASP facts read back, and solutions whole or partial."""

import re

from puzzlecore import grid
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
FACTS = r"(?m)(^|\.)[ \t]{0,80}(columns|rows|clue|wall_right|wall_below)\(\d"
_HOURS = rows.Alphabet(untidy_mazes.CELLS, "cell", "hour", "1 to 9, A, B, C, or x if empty")


def read_course(text: Text) -> HourMaze:
    return HourMaze.of(untidy_mazes.read(text))


def may_be_a_masyu_with_a_typo(puzzle: Puzzle, text: Text) -> bool:
    """Under a size, rows of dots and ones are a Masyu, and one 2 among them makes no maze."""
    if not isinstance(puzzle, HourMaze) or puzzle.walls or re.search("[xX][ \n]|\\(", text.content):
        return False
    strays = [h for h in puzzle.clues.values() if f"{h:X}" not in untidy_boards.ALPHABET.marks]
    return len(strays) < 2 and ". ." in text.content and min(puzzle.columns, puzzle.rows) > 1


def read_facts(text: Text) -> HourMaze:
    program = Program([instances.source(text)]).ground()
    known = ("columns", 1), ("rows", 1), ("clue", 3), ("wall_right", 2), ("wall_below", 2)
    has = [any(program.control.symbolic_atoms.by_signature(*signature)) for signature in known]
    is_whole = all(has[:3]) and any(has[3:])
    instances.require_known(text, program, [*known, ("hour", 3), ("size", 1)], "maze", is_whole)
    text.notes.extend(program.undefined_operations()[:1])

    def facts(name: str, **limits: int) -> list[list[int]]:
        found = []
        for atom in program.control.symbolic_atoms.by_signature(name, len(limits)):
            terms = str(atom.symbol)[len(name) + 1 : -1].split(",")
            for term, (what, most) in zip(terms, limits.items(), strict=False):
                if not (term.isdigit() and 1 <= int(term) <= most):
                    where = program.find(re.escape(str(atom.symbol)))
                    cause = f"the {what} must be from 1 to {most}"
                    raise PuzzleError(f"{where}: {atom.symbol} is out of range; {cause}")
            if not atom.is_fact:
                raise PuzzleError(
                    f"{program.find(name)}: {atom.symbol} may hold or not; expected a fact"
                )
            found.append([int(term) for term in terms])
        return found

    sizes = facts("columns", size=grid.MAX_SIDE), facts("rows", size=grid.MAX_SIDE)
    if any(len(size) != 1 for size in sizes):
        raise text.error("no clear size; expected one columns/1 and one rows/1")
    blank = HourMaze(sizes[0][0][0], sizes[1][0][0])
    columns, height = blank.columns, blank.rows
    if blank.size % 12 != 0:
        raise text.error(f"{blank.size} cells is not a multiple of 12")
    clues: dict[int, int] = {}
    for row, column, hour in facts("clue", row=height, column=columns, hour=12):
        if clues.setdefault((row - 1) * columns + column - 1, hour) != hour:
            raise text.error(f"row {row}, column {column} has two clues")
    walls = set()
    for name, down, across in (("wall_right", 0, 1), ("wall_below", 1, 0)):
        for row, column in facts(name, row=height, column=columns):
            if row + down <= height and column + across <= columns:
                cell = (row - 1) * columns + column - 1
                walls.add((cell, cell + down * columns + across))
    return HourMaze(columns, height, Clues(clues), frozenset(walls))


def write(maze: HourMaze, form: str) -> tuple[str, list[str]]:
    """Write the maze in one of the formats in WRITTEN. Neither loses anything."""
    return maze.facts() if form == "facts" else str(maze), []


def read_marks(maze: HourMaze, text: Text) -> Marks:
    """Rows of hours with x or . for an empty cell, a maze filled in, or clingo's output."""
    if (atoms := instances.answer_atoms(text, "hour", 3)) is not None:
        return from_atoms(maze, atoms)
    if (lines := boards.lines_of_board(text)) is not None:
        drawn = [line._replace(text=re.sub("[^0-9A-C.]", "", line.text)) for line in lines[::2]]
        marks = _read_rows(maze, text._replace(lines=drawn, notes=[]))
        return marks._replace(crossed=_ruled_out(maze, text))
    if re.search(r"(?m)^[ \t]*[0-9]+\s+[0-9]+\s+\S[ |]\S.*\n[ \t-]*\n", text.content):
        filled = read_course(text)
        if (filled.columns, filled.rows) != (maze.columns, maze.rows):
            return maze.wrong_size(filled.columns, filled.rows)
        changed = (Violation(0, "the walls are not the maze's"),) * (filled.walls != maze.walls)
        return Marks(frozenset(filled.clues.items()), faults=changed)
    return _read_rows(maze, text)


def from_atoms(maze: HourMaze, atoms: list[tuple[int, ...]]) -> Marks:
    """Atoms of a row, a column and an hour."""
    chosen, faults = set(), []
    for row, column, hour in atoms:
        if 1 <= row <= maze.rows and 1 <= column <= maze.columns and 1 <= hour <= 12:
            chosen.add(((row - 1) * maze.columns + column - 1, hour))
        else:
            faults.append(Violation(0, f"the {hour} at row {row}, column {column} is out of range"))
    return Marks(frozenset(chosen), faults=tuple(faults[:12]))


def _read_rows(maze: HourMaze, text: Text) -> Marks:
    text = text._replace(
        lines=[line for line in text.lines if line.text.strip("-_ ")] or text.lines
    )  # rulers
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
        is_doubtful=may_be_a_masyu_with_a_typo,
    ),
    Reader("Hour Maze facts", read_facts, priority=80, signature=FACTS),
)
