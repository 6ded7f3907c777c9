"""Hour Maze files beyond the assignment's: ASP facts read back, and solutions whole or partial."""

import re

import hourmaze
from hourmaze import HOURS, Maze
from puzzlecore import asp, aspsource, framing, grid, lattice
from puzzlecore.errors import BadInput
from puzzlecore.grid import Violation
from puzzlecore.text import Text
from puzzlelab.kind import Marks, wrong_size

_FACTS = re.compile(r"(?m)^[^%\n]*\b(columns|clue|wall_right|wall_below)\(\d")
_HEADER = re.compile(
    r"(?m)^ *([1-9]\d*(?:\s+|\s*[xX,]\s*)[1-9]\d*)(?=\s+[1-9A-Ca-cxX.](?:[\s|]|$))"
)


def recognises(text: Text) -> bool:
    content = text.content.expandtabs()
    if _FACTS.search(content) or re.search(r"(?m)^ *([1-9A-Ca-c][ |])*[xX][ |][xX]\b", content):
        return True
    if header := _HEADER.search(content):
        return bool(re.search("[2-9]", header[1]))  # '1 1' also begins a Masyu
    return bool(re.fullmatch(r"[1-9A-C\s]+", content) and re.search("[2-9]", content))


def read(text: Text) -> tuple[Maze, Marks]:
    return _read_facts(text) if _FACTS.search(text.content) else hourmaze.parse(text), Marks()


def _read_facts(text: Text) -> Maze:
    program = asp.Program(aspsource.load(text.name, text.content)).ground()

    def facts(name: str, *limits: int) -> list[list[int]]:
        found = []
        for atom in program.control.symbolic_atoms.by_signature(name, len(limits)):
            values = [
                int(term) if term.isdigit() else 0 for term in map(str, atom.symbol.arguments)
            ]
            if not all(1 <= value <= most for value, most in zip(values, limits, strict=True)):
                where = program.find(re.escape(str(atom.symbol)))
                raise BadInput(f"{where}: {atom.symbol} is out of range; the limits are {limits}")
            found.append(values)
        return found

    sizes = facts("columns", grid.MAX_SIDE), facts("rows", grid.MAX_SIDE)
    if any(len(size) != 1 for size in sizes):
        raise BadInput(f"{text.name}:1:1: no clear size; expected one columns/1 and one rows/1")
    columns, rows = sizes[0][0][0], sizes[1][0][0]
    hourmaze.check_cells(columns, rows, text.name)
    clues: dict[int, int] = {}
    for row, column, hour in facts("clue", rows, columns, len(HOURS)):
        if clues.setdefault((row - 1) * columns + column - 1, hour) != hour:
            raise BadInput(f"{text.name}:1:1: row {row}, column {column} has two clues")
    walls = set()
    for name, down, across in (("wall_right", 0, 1), ("wall_below", 1, 0)):
        for row, column in facts(name, rows, columns):
            if row + down <= rows and column + across <= columns:
                cell = (row - 1) * columns + column - 1
                walls.add((cell, cell + down * columns + across))
    return Maze(columns, rows, dict(sorted(clues.items())), frozenset(walls))


def format_maze(maze: Maze) -> str:
    def link(one: int, other: int) -> str:
        return (
            " " if (one, other) not in maze.walls else "-" if other - one == maze.columns else "|"
        )

    def cell(number: int) -> str:
        return f"{maze.clues[number]:X}" if number in maze.clues else "x"

    lines = [str(maze.columns), str(maze.rows), *lattice.write(maze.columns, maze.rows, cell, link)]
    return "\n".join(lines) + "\n"


def read_marks(maze: Maze, text: Text) -> Marks:
    """Rows of hours with x or . for an empty cell, or the maze's own file with hours filled in."""
    if re.search(r"(?m)^[ \t]*[0-9]+\s+[0-9]+\s+\S[ |]\S.*\n[ \t-]*\n", text.content):
        filled = hourmaze.parse(text)
        if filled[:2] != maze[:2]:
            return wrong_size(maze, filled.columns, filled.rows)
        changed = [Violation(0, "the walls are not the maze's")] * (filled.walls != maze.walls)
        return Marks(frozenset(filled.clues.items()), faults=changed)
    rows = framing.read_rows(
        text, hourmaze.NOTATION.cells, "cell", "hour", hourmaze.NOTATION.expected
    )
    if not rows:
        raise BadInput(f"{text.name}:1:1: no rows of hours found; expected lines such as 123CBC")
    if maze.rows > 1 and [len(row) for row in rows] == [maze.size]:
        text.decisions.append("read the line as a flattened solution")
    elif (len(rows[0]), len(rows)) != maze[:2]:
        return wrong_size(maze, len(rows[0]), len(rows))
    return Marks(frozenset(hourmaze.hours_in("".join(rows)).items()))
