#!/usr/bin/env python3
"""Solve an Hour Maze with SAT.

Fill a maze of m columns and n rows with the hours 1 to 12, keeping its clues, so that
  rule 1: each hour is used (m x n)/12 times;
  rule 2: connected cells hold consecutive hours (12 and 1 are consecutive too).
"""

#   cell     a number from 0, row by row    x[cell][hour]  the variable "the cell holds this hour"
#   literal  a variable v, or -v for "not"  clause         literals, of which one must be true

import sys

if __name__ == "__main__":  # before the imports, so that none of them can end in a traceback
    try:
        from puzzlecore.cli import process
    except ImportError:
        print(f"{sys.argv[0]}: needs the folder puzzlecore beside it", file=sys.stderr)
        sys.exit(3)
    process.begin()

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import combinations, count
from typing import NoReturn

from puzzlecore import grid
from puzzlecore.asp import mazes as asp
from puzzlecore.cli import arguments as command
from puzzlecore.cli import maze_options, output
from puzzlecore.errors import DONE, AnswerIsNo, SolverError, counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.sat import large_mazes
from puzzlecore.sat.clasp import Clasp
from puzzlecore.sat.formula import Clause, Formula
from puzzlecore.sat.large_mazes import Plan, Wishes
from puzzlecore.sat.stats import Stats
from puzzlecore.text import lines, untidy_mazes

__all__ = ["main"]

HOURS = range(1, 13)
BESIDE = {hour: (hour % 12 + 1, (hour - 2) % 12 + 1) for hour in HOURS}

Cell = dict[int, int]  # hour: variable
Solution = tuple[int, ...]  # the hour of each cell


class Maze:
    def __init__(self, columns: int, rows: int, clues: Mapping[int, int], walls: Set[Pair]) -> None:
        self.columns, self.rows, self.size = columns, rows, columns * rows
        self.clues = clues  # cell: hour
        self.walls = walls  # two adjacent cells, the lower number first
        self.passages = [pair for pair in grid.adjacent_pairs(columns, rows) if pair not in walls]
        self.neighbours = grid.neighbours_in(self.passages, self.size)


# 1. Parse the grid --------------------------------------------------------------------------------


def parse(file: list[lines.Line]) -> Maze:
    """A line with the columns, one with the rows, and then lines of cells and of walls by turns."""
    columns, rows, body = int(file[0].text), int(file[1].text), file[2:]
    clues, walls = {}, set()
    for number, line in enumerate(body):
        if number % 2:
            require_walls(line, columns, is_last=number == 2 * rows - 1)
        else:
            require_cells(line, columns)
        for at, mark in enumerate(line.text):
            cell = number // 2 * columns + at // 2
            if mark == "|":
                walls.add((cell, cell + 1))
            elif mark == "-":
                walls.add((cell, cell + columns))
            elif mark not in "x ":
                clues[cell] = int(mark, 16)
    if len(body[::2]) != rows:
        raise file[-1].error(0, f"{counted(rows, 'row')} announced, {len(body[::2])} found")
    if columns * rows % 12 or not columns * rows:
        raise file[0].error(0, f"{columns}x{rows} is {columns * rows} cells, not a multiple of 12")
    return Maze(columns, rows, clues, walls)


def require_cells(line: lines.Line, columns: int) -> None:  # 1 x x|x 5 x
    if digits := re.search("1[012]", line.text):
        raise line.error(digits.start(), "an hour of two digits; write 10, 11, 12 as A, B, C")
    line.require(" |", "is no wall; expected | or a blank", start=1, step=2)
    line.require("1-9A-Cx", "is no hour; expected 1 to 9, A, B, C, or x if empty", step=2)
    if (found := len(line.text[::2])) != columns:
        raise line.error(len(line.text), f"{counted(found, 'cell')}, {columns} expected")
    line.require(" ", "stands after the last column", start=2 * columns - 1)


def require_walls(line: lines.Line, columns: int, is_last: bool) -> None:  # -     -
    line.require(" -", "is no wall; expected a line of - and blanks between two rows")
    for at, mark in enumerate(line.text):
        if mark == "-" and (at % 2 or at >= 2 * columns or is_last):
            raise line.error(
                at, "a wall below the last row" if is_last else "the wall is under no cell"
            )


# 2. The variables ---------------------------------------------------------------------------------


def narrow(maze: Maze) -> list[frozenset[int]]:
    """The hours that each cell may hold: next to a 5 only 4 and 6, next to those 3, 5 and 7, ..."""
    options = [frozenset(HOURS)] * maze.size
    for cell, hour in maze.clues.items():
        options[cell] = frozenset([hour])
    changed = list(maze.clues)
    for cell in changed:
        fitting = hours_beside(options[cell])
        for other in maze.neighbours[cell]:
            if not options[other] <= fitting:
                options[other] = options[other] & fitting
                changed.append(other)
    return options


@cache
def hours_beside(hours: frozenset[int]) -> frozenset[int]:
    return frozenset(beside for hour in hours for beside in BESIDE[hour])


def variables(options: Iterable[Iterable[int]]) -> list[Cell]:
    """A new variable for each hour that each cell may hold."""
    numbers = count(1)
    return [dict(zip(sorted(hours), numbers, strict=False)) for hours in options]


# 3. The rules as clauses --------------------------------------------------------------------------


def one_hour(cell: Cell) -> list[Clause]:
    return exactly(1, list(cell.values()))


def clues_stay(maze: Maze, x: list[Cell]) -> list[Clause]:
    return [[x[cell][hour]] if hour in x[cell] else [] for cell, hour in maze.clues.items()]


def uses_left(x: list[Cell]) -> list[tuple[int, list[int]]]:
    """For each hour: k of these variables are true. A cell with no choice is counted already."""
    decided = Counter(hour for cell in x if len(cell) == 1 for hour in cell)
    undecided = [cell for cell in x if len(cell) > 1]
    return [
        (len(x) // 12 - decided[hour], [cell[hour] for cell in undecided if hour in cell])
        for hour in HOURS
    ]


def rule_1(uses: list[tuple[int, list[int]]], both_halves: bool) -> list[Clause]:
    """The hours share out all cells, so "at least k" of each already implies "at most k"."""
    bound = exactly if both_halves else at_least
    return [clause for k, literals in uses for clause in bound(k, literals)]


def rule_2(one: Cell, other: Cell) -> list[Clause]:
    """If one of two connected cells holds an hour, the other holds the next or the previous."""
    return [
        [-variable, *(there[beside] for beside in BESIDE[hour] if beside in there)]
        for here, there in ((one, other), (other, one))
        for hour, variable in here.items()
    ]


def at_least(k: int, literals: Sequence[int]) -> list[Clause]:
    """If k of n literals are true, then any n-k+1 of them hold a true one."""
    return list(combinations(literals, max(len(literals) - k + 1, 0)))


def at_most(k: int, literals: Sequence[int]) -> list[Clause]:
    """Any k+1 of the literals hold a false one."""
    return list(combinations([-literal for literal in literals], max(k + 1, 0)))


def exactly(k: int, literals: Sequence[int]) -> list[Clause]:
    """
    >>> formula = Formula(variables=3)
    >>> formula.add(exactly(1, [1, 2, 3]))
    >>> print("".join(dimacs(formula)), end="")
    p cnf 3 4
    1 2 3 0
    -1 -2 0
    -1 -3 0
    -2 -3 0
    """
    return at_least(k, literals) + at_most(k, literals)


def encode(maze: Maze, wishes: Wishes) -> tuple[Formula, list[Cell], Plan]:
    """The maze as a formula with one model for each solution."""
    x = variables(narrow(maze) if wishes.prune else [HOURS] * maze.size)
    formula, uses = Formula(sum(map(len, x))), uses_left(x)
    formula.add_for_each(one_hour, x, zip(range(maze.size)))  # one_hour(x[cell]) for each cell
    formula.add(clues_stay(maze, x))
    formula.add_for_each(rule_2, x, maze.passages)  # rule_2(x[a], x[b]) for each passage

    # Combinations soon grow too many. This one call then counts in another way; you may skip it.
    plan = large_mazes.plan(formula, x, uses, maze, wishes)
    if plan.encoding == "combinations":
        formula.add(rule_1(uses, plan.both_halves))
    return formula, x, plan


# 4. DIMACS, clasp, and back -----------------------------------------------------------------------


def dimacs(formula: Formula) -> list[str]:
    return [f"p {formula.format} {formula.variables} {formula.clauses}\n", *formula.lines]


def comments(maze: Maze, x: list[Cell], plan: Plan) -> list[str]:
    """What a reader of the DIMACS file needs to know."""
    said = [f"Hour Maze of {maze.columns} columns and {maze.rows} rows.", *plan.remarks]
    said.append("hour(R,C,H): row R, column C holds hour H. An hour not listed is ruled out.")
    for cell, hours in enumerate(x):
        row, column = divmod(cell, maze.columns)
        said += [f"variable {v} = hour({row + 1},{column + 1},{h})" for h, v in hours.items()]
    return [f"c {line}\n" for line in said]


def decode(model: set[int], x: list[Cell]) -> Solution:
    hours = [[hour for hour, variable in cell.items() if variable in model] for cell in x]
    if any(len(held) != 1 for held in hours):
        raise SolverError("clasp's model does not give each cell one hour")
    return tuple(held[0] for held in hours)


def solve(
    maze: Maze, limit: int = 2, wishes: Wishes = Wishes(), stats: Stats = Stats()
) -> list[Solution]:
    """Up to `limit` solutions (0: all)."""
    formula, x, plan = encode(maze, wishes)
    stats.encoded(formula, plan)
    clasp = Clasp(wishes.clasp, stats.note)
    models = clasp.models(dimacs(formula), limit, *plan.searches)
    stats.solved(clasp.name)
    return checked(maze, [decode(model, x) for model in models])


# 5. Check and print -------------------------------------------------------------------------------


def violations(maze: Maze, hours: Mapping[int, int]) -> list[Violation]:
    """The rules that these hours break, even in a partly filled maze. Owes nothing to step 3."""

    def named(cell: int) -> str:
        return f"the {hours[cell]} at {grid.place(cell, maze.columns)}"

    found = []
    for cell, clue in maze.clues.items():
        if hours.get(cell, clue) != clue:
            found.append(Violation(0, f"{named(cell)} changes the clue {clue}", (cell,)))
    uses, k = Counter(hours.values()), maze.size // 12
    for hour in HOURS:
        if uses[hour] > k or (uses[hour] < k and len(hours) == maze.size):
            cells = tuple(cell for cell in sorted(hours) if hours[cell] == hour)
            message = f"hour {hour} is used {counted(uses[hour], 'time')}, not {k}"
            message += f": {grid.places(cells, maze.columns)}" if cells else ""
            found.append(Violation(1, message, cells if uses[hour] > k else ()))
    for one, other in maze.passages:
        if one in hours and other in hours and abs(hours[one] - hours[other]) not in (1, 11):
            message = f"{named(one)} and {named(other)} are connected but not consecutive"
            found.append(Violation(2, message, (one, other)))
    return found


def checked(maze: Maze, solutions: list[Solution]) -> list[Solution]:
    for solution in solutions:
        for violation in violations(maze, dict(enumerate(solution))):
            raise SolverError(f"the solver's answer is wrong: {violation}")
    if len(set(solutions)) < len(solutions):
        raise SolverError("the solver gave the same answer twice")
    return solutions


def format_solution(maze: Maze, solution: Solution) -> str:
    digits, width = "".join(f"{hour:X}" for hour in solution), maze.columns
    return "".join(digits[at : at + width] + "\n" for at in range(0, len(digits), width))


# The command --------------------------------------------------------------------------------------

RULES = os.path.join(os.path.dirname(os.path.realpath(__file__)), "hourmaze.lp")


def _hourmaze(options: command.Options) -> int:
    wishes = maze_options.wishes(options)
    file = lines.read(options.file)
    maze = untidy_mazes.read(file, parse)  # titles, indents and the like; you may skip this call
    output.notes(file.name, file.notes)
    stats = Stats(output.note, options.stats)
    if options.facts:
        output.emit(asp.facts(maze))
        return DONE
    if options.dimacs:
        formula, x, plan = encode(maze, wishes)
        stats.encoded(formula, plan)
        output.emit("".join(comments(maze, x, plan) + dimacs(formula)))
        return DONE

    limit, clashes = 1 if options.first else 2, violations(maze, maze.clues)
    with output.clock("solving"):
        if clashes:
            solutions = []
        elif options.asp:
            search = large_mazes.search_options(narrow(maze))
            solutions = checked(maze, asp.solve(RULES, asp.facts(maze), limit, search))
            stats.solved("clingo", "ASP (hourmaze.lp)")
        else:
            solutions = solve(maze, limit, wishes, stats)
    if not solutions:
        cause = "".join(f": {clash}" for clash in clashes[:1])
        cause += untidy_mazes.lost_blanks(maze)
        raise AnswerIsNo(f"{file.name}: no solution{cause}")
    output.emit(format_solution(maze, solutions[0]))
    if len(solutions) > 1:
        output.note(f"{file.name}: the maze has more than one solution; this is one of them")
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    command.run(maze_options.parser(__doc__), _hourmaze, arguments)


if __name__ == "__main__":
    process.run(main)
