#!/usr/bin/env python3
"""Solve an Hour Maze with SAT.

Fill a maze of m columns and n rows with the hours 1 to 12, keeping its clues, so that
  rule 1: each hour is used (m x n)/12 times;
  rule 2: connected cells hold consecutive hours (12 and 1 are consecutive too).
"""

# This file needs only Python and clasp. It uses these words:
#
#   cell           a number from 0, row by row
#   passage        two adjacent cells with no wall between them
#   x[cell][hour]  the variable "this cell holds this hour", a number from 1
#   literal        a variable v, or -v for "not v"
#   clause         some literals, of which at least one must be true

import argparse
import json
import os
import re
import subprocess
import sys
from collections import Counter, deque
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple, NoReturn

__all__ = ["main"]

LAST_HOUR = 12
HOURS = range(1, LAST_HOUR + 1)
NEXT = {hour: hour % LAST_HOUR + 1 for hour in HOURS}
PREVIOUS = {NEXT[hour]: hour for hour in HOURS}

DIGITS = "123456789ABCDEFGHIJKLMNO"[:LAST_HOUR]  # each hour is written as one character
HOUR_OF = dict(zip(DIGITS, HOURS, strict=True))

Pair = tuple[int, int]  # two adjacent cells, the lower number first
Variables = dict[int, int]  # of one cell: for each hour that it may hold, the variable
Clause = Sequence[int]
Solution = tuple[int, ...]  # the hour of each cell


class Maze:
    """A maze's size, clues and walls, and the passages that the walls leave open."""

    def __init__(self, columns: int, rows: int, clues: Mapping[int, int], walls: Set[Pair]) -> None:
        self.columns = columns
        self.rows = rows
        self.size = columns * rows
        self.clues = clues  # cell: hour
        self.walls = walls

        self.passages: list[Pair] = []
        for cell in range(self.size):
            right = cell + 1
            below = cell + columns
            if right % columns != 0 and (cell, right) not in walls:
                self.passages.append((cell, right))
            if below < self.size and (cell, below) not in walls:
                self.passages.append((cell, below))

        self.neighbours: list[list[int]] = [[] for _ in range(self.size)]
        for one, other in self.passages:
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)

    def row_and_column(self, cell: int) -> tuple[int, int]:
        """Return the place of a cell as people count it, from 1."""
        return cell // self.columns + 1, cell % self.columns + 1


# 1. Parse the grid --------------------------------------------------------------------------------
#
#   6              the number of columns
#   4              the number of rows
#   1 x x|x x x    a row: x is an empty cell, A, B and C are 10, 11 and 12, and | is a wall
#   -     -        the walls below that row
#   x x|x 5|x|x    the next row, and so on


class BadMaze(Exception):
    """The file is no maze. The fault is at lines[line][index], both counted from 0."""

    def __init__(self, line: int, index: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line
        self.index = index


def parse(lines: Sequence[str]) -> Maze:
    """Read a maze from its lines, which have no blanks at their ends."""
    columns = parse_number(lines, 0, "columns")
    rows = parse_number(lines, 1, "rows")
    clues = {}
    walls = set()
    rows_found = 0
    for line in range(2, len(lines)):
        if line % 2 == 0:
            require_cells(line, lines[line], columns)
            rows_found += 1
        else:
            require_walls(line, lines[line], columns, is_last=rows_found == rows)
        for index, mark in enumerate(lines[line]):
            cell = (rows_found - 1) * columns + index // 2
            if mark == "|":
                walls.add((cell, cell + 1))
            elif mark == "-":
                walls.add((cell, cell + columns))
            elif mark not in "xX ":
                clues[cell] = HOUR_OF[mark.upper()]

    if rows_found != rows:
        raise BadMaze(len(lines) - 1, 0, f"{counted(rows, 'row')} announced, {rows_found} found")
    size = columns * rows
    if size == 0 or size % LAST_HOUR != 0:
        raise BadMaze(0, 0, f"{columns}x{rows} is {size} cells, not a multiple of {LAST_HOUR}")
    return Maze(columns, rows, clues, walls)


def parse_number(lines: Sequence[str], line: int, noun: str) -> int:
    """Read one of the two numbers above the grid."""
    if line >= len(lines) or not lines[line].isdecimal() or len(lines[line]) > 30:
        raise BadMaze(line, 0, f"expected the number of {noun}, alone on this line")
    return int(lines[line])


def require_cells(line: int, text: str, columns: int) -> None:
    """Refuse a line that is not a row of cells, such as "1 x x|x 5 x"."""
    for hour in ("10", "11", "12"):
        if hour in text:
            cause = "an hour of two digits; write 10, 11, 12 as A, B, C"
            raise BadMaze(line, text.index(hour), cause)
    for index in range(1, len(text), 2):
        if text[index] not in " |":
            raise BadMaze(line, index, f"{spelled(text[index])} is no wall; expected | or a blank")
    for index in range(0, len(text), 2):
        if text[index] not in DIGITS + DIGITS.lower() + "xX":
            expected = f"expected one of {DIGITS}, or x if empty"
            raise BadMaze(line, index, f"{spelled(text[index])} is no hour; {expected}")
    cells_found = (len(text) + 1) // 2
    if cells_found != columns:
        raise BadMaze(line, len(text), f"{counted(cells_found, 'cell')}, {columns} expected")
    if text.endswith("|"):
        raise BadMaze(line, len(text) - 1, "| stands after the last column")


def require_walls(line: int, text: str, columns: int, is_last: bool) -> None:
    """Refuse a line that is not the walls below a row, such as "-     -"."""
    for index, mark in enumerate(text):
        if mark not in " -":
            expected = "expected a line of - and blanks between two rows"
            raise BadMaze(line, index, f"{spelled(mark)} is no wall; {expected}")
    for index, mark in enumerate(text):
        if mark == "-" and is_last:
            raise BadMaze(line, index, "a wall below the last row")
        if mark == "-" and (index % 2 == 1 or index >= 2 * columns):
            raise BadMaze(line, index, "the wall is under no cell")


def spelled(mark: str) -> str:
    """Name a character so that it can be seen in a message."""
    if mark.isspace():
        return "a tab" if mark == "\t" else "a blank"
    if mark.isascii() and mark.isprintable():
        return mark
    return f"{mark} (U+{ord(mark):04X})" if mark.isprintable() else f"U+{ord(mark):04X}"


def counted(number: int, noun: str) -> str:
    """Write "1 row" or "2 rows"."""
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


# 2. The variables ---------------------------------------------------------------------------------


def may_be_neighbours(hour: int, other: int) -> bool:
    """Rule 2: connected cells hold consecutive hours.

    Both the narrowing and the clauses ask this function, so change the rule here. To drop it,
    return True.
    """
    return other in (NEXT[hour], PREVIOUS[hour])


@cache
def hours_beside(hours: frozenset[int]) -> frozenset[int]:
    """Return every hour that a cell may hold, if it is connected to one that holds any of these."""
    beside = set()
    for hour in hours:
        for other in HOURS:
            if may_be_neighbours(hour, other):
                beside.add(other)
    return frozenset(beside)


def variables(candidates: Iterable[Iterable[int]]) -> list[Variables]:
    """Make x: a new variable for each hour that each cell may hold."""
    x = []
    last_variable = 0
    for hours in candidates:
        cell = {}
        for hour in sorted(hours):
            last_variable += 1
            cell[hour] = last_variable
        x.append(cell)
    return x


def narrow(maze: Maze) -> list[frozenset[int]]:
    """Find the hours that each cell may hold, given the clues.

    Next to a 5 there can only be a 4 or a 6, next to those a 3, a 5 or a 7, and so on. An hour
    that is ruled out needs no variable. Without this, an 8x6 maze takes 20 million clauses.
    """
    candidates = [frozenset(HOURS)] * maze.size
    for cell, hour in maze.clues.items():
        candidates[cell] = frozenset([hour])

    narrowed = deque(maze.clues)  # the cells whose neighbours need another look
    while narrowed:
        cell = narrowed.popleft()
        allowed = hours_beside(candidates[cell])
        for neighbour in maze.neighbours[cell]:
            if not candidates[neighbour].issubset(allowed):
                candidates[neighbour] = candidates[neighbour].intersection(allowed)
                narrowed.append(neighbour)
    return candidates


# 3. The rules as clauses --------------------------------------------------------------------------

SMALL_MAZE = 24  # up to this many cells, rule 1 is written in full
MAX_CLAUSES = 1_000_000  # of rule 1; so many take some seconds and 100 MB of DIMACS


class TooManyClauses(Exception):
    """Rule 1 has too many combinations to write out."""


def encode(maze: Maze, x: list[Variables]) -> list[Clause]:
    """Write the maze as clauses, which have one model for each solution."""
    clauses: list[Clause] = []
    for cell in range(maze.size):
        clauses += one_hour(x[cell])
    clauses += clues_stay(maze, x)
    clauses += rule_1(x, both_halves=maze.size <= SMALL_MAZE)
    for one, other in maze.passages:  # narrowing keeps rule 2 too; see may_be_neighbours
        clauses += rule_2(x[one], x[other])
    return clauses


def one_hour(cell: Variables) -> list[Clause]:
    """A cell holds exactly one hour."""
    return exactly(1, list(cell.values()))


def clues_stay(maze: Maze, x: list[Variables]) -> list[Clause]:
    """A cell with a clue holds that hour."""
    clauses: list[Clause] = []
    for cell, hour in maze.clues.items():
        if hour in x[cell]:
            clauses.append([x[cell][hour]])
        else:  # other clues have ruled it out, and the empty clause is false
            clauses.append([])
    return clauses


def rule_1(x: list[Variables], both_halves: bool) -> list[Clause]:
    """Rule 1: each hour is used equally often.

    If every hour fills at least its share of the cells, none has room to fill more. So the half
    "at most k" may be left out. On an 8x6 maze it would be nine clauses in ten.
    """
    uses = uses_left(x)
    needed = sum(comb(len(literals), k - 1) for k, literals in uses if k > 0)  # by at_least
    if needed > MAX_CLAUSES:
        raise TooManyClauses

    clauses: list[Clause] = []
    for k, literals in uses:
        if both_halves or k < 0:  # below 0, the clues alone use the hour too often
            clauses += exactly(k, literals)
        else:
            clauses += at_least(k, literals)
    return clauses


class Uses(NamedTuple):
    """What rule 1 asks of one hour: exactly k of these literals are true."""

    k: int
    literals: list[int]


def uses_left(x: list[Variables]) -> list[Uses]:
    """Find, for each hour, how many of the undecided cells must still take it."""
    missing = dict.fromkeys(HOURS, len(x) // LAST_HOUR)
    literals: dict[int, list[int]] = {hour: [] for hour in HOURS}
    for cell in x:
        is_decided = len(cell) == 1
        for hour, variable in cell.items():
            if is_decided:
                missing[hour] -= 1
            else:
                literals[hour].append(variable)
    return [Uses(missing[hour], literals[hour]) for hour in HOURS]


def rule_2(one: Variables, other: Variables) -> list[Clause]:
    """Rule 2: if one of two connected cells holds an hour, the other holds one that fits it."""
    clauses: list[Clause] = []
    for here, there in [(one, other), (other, one)]:
        for hour in here:
            fitting = [there[beside] for beside in there if may_be_neighbours(hour, beside)]
            clauses.append([-here[hour], *fitting])
    return clauses


# 4. Counting by combinations ----------------------------------------------------------------------


def at_least(k: int, literals: Sequence[int]) -> list[Clause]:
    """At least k of n literals are true: among any n-k+1 of them, one is true."""
    n = len(literals)
    if k > n:
        return [[]]  # impossible
    return list(combinations(literals, n - k + 1))


def at_most(k: int, literals: Sequence[int]) -> list[Clause]:
    """At most k of the literals are true: among any k+1 of them, one is false."""
    if k < 0:
        return [[]]  # impossible
    negated = [-literal for literal in literals]
    return list(combinations(negated, k + 1))


def exactly(k: int, literals: Sequence[int]) -> list[Clause]:
    """Exactly k of the literals are true.

    >>> exactly(1, [1, 2, 3])
    [(1, 2, 3), (-1, -2), (-1, -3), (-2, -3)]
    """
    return at_least(k, literals) + at_most(k, literals)


# 5. DIMACS, clasp, and back -----------------------------------------------------------------------

FORMULA_HEADING = "c Hour Maze of"


class SolverFailed(Exception):
    """clasp is missing, gave no answer, or gave one that the checker rejects."""


def dimacs(x: list[Variables], clauses: list[Clause]) -> str:
    """Write a header with the numbers of variables and clauses, then each clause ended by 0."""
    variable_count = sum(len(cell) for cell in x)
    lines = [f"p cnf {variable_count} {len(clauses)}\n"]
    for clause in clauses:
        words = [str(literal) for literal in clause]
        words.append("0\n")
        lines.append(" ".join(words))
    return "".join(lines)


def comments(maze: Maze, x: list[Variables], remarks: Iterable[str] = ()) -> str:
    """Write the DIMACS comments that tell a reader what each variable means."""
    lines = [f"{FORMULA_HEADING} {maze.columns} columns and {maze.rows} rows.\n"]
    for remark in remarks:
        lines.append(f"c {remark}\n")
    lines.append("c hour(R,C,H): row R, column C holds hour H. An hour not listed is ruled out.\n")
    for cell in range(maze.size):
        row, column = maze.row_and_column(cell)
        for hour, variable in x[cell].items():
            lines.append(f"c variable {variable} = hour({row},{column},{hour})\n")
    return "".join(lines)


def call_clasp(formula: str) -> subprocess.CompletedProcess[bytes]:
    """Run the clasp on PATH, or else the one inside pip's clingo package, on a DIMACS text."""
    try:
        return subprocess.run(["clasp"], input=formula.encode(), capture_output=True)
    except OSError:
        command = [sys.executable, "-m", "clingo", "--mode=clasp"]
        packaged = subprocess.run(command, input=formula.encode(), capture_output=True)
    if not packaged.stdout:  # clasp always prints at least its name
        raise SolverFailed("no clasp on PATH; install it, or run: pip install clingo")
    return packaged


def find_model(formula: str) -> set[int] | None:
    """Return the true variables of one model of the formula, or None if it has no model."""
    clasp = call_clasp(formula)
    # The verdict is a line that begins with s, and the model is on the lines that begin with v.
    lines = clasp.stdout.decode(errors="replace").splitlines()
    if "s UNSATISFIABLE" in lines:
        return None
    if "s SATISFIABLE" not in lines:
        raise SolverFailed(f"clasp gave no answer (exit {clasp.returncode})")
    model = set()
    for line in lines:
        if line.startswith("v "):
            for word in line.split():
                if word.isdecimal():  # a false variable has a minus sign
                    model.add(int(word))
    return model


def decode(model: set[int], x: list[Variables]) -> Solution:
    """Read the hour of each cell from the true variables."""
    solution = []
    for cell in x:
        held = [hour for hour, variable in cell.items() if variable in model]
        if len(held) != 1:
            raise SolverFailed("clasp's model does not give each cell one hour")
        solution.append(held[0])
    return tuple(solution)


def solve(maze: Maze, limit: int) -> list[Solution]:
    """Find up to `limit` solutions, with one call of clasp for each."""
    x = variables(narrow(maze))
    clauses = encode(maze, x)
    solutions: list[Solution] = []
    while len(solutions) < limit:
        model = find_model(dimacs(x, clauses))
        if model is None:
            break
        solution = decode(model, x)
        check(maze, solution)
        solutions.append(solution)
        # A blocking clause: in the next solution, some cell holds another hour.
        clauses.append([-x[cell][hour] for cell, hour in enumerate(solution)])
    return solutions


# 6. Check the solution ----------------------------------------------------------------------------


class Violation(NamedTuple):
    """A broken rule, by its number in the assignment. Rule 0 is "the clues stay"."""

    rule: int
    message: str
    cells: tuple[int, ...]

    def __str__(self) -> str:
        return f"rule {self.rule}: {self.message}" if self.rule else self.message


def violations(maze: Maze, hours: Mapping[int, int]) -> list[Violation]:
    """List the rules that these hours (cell: hour) break, even in a partly filled maze.

    This shares nothing with the clauses, so a mistake in either one shows up.
    """
    found = []
    # The clues stay.
    for cell, clue in maze.clues.items():
        if cell in hours and hours[cell] != clue:
            message = f"the {hours[cell]} at {places(maze, [cell])} changes the clue {clue}"
            found.append(Violation(0, message, (cell,)))

    # Rule 1.
    uses = Counter(hours.values())
    k = maze.size // LAST_HOUR
    is_full = len(hours) == maze.size
    for hour in HOURS:
        if uses[hour] > k or (uses[hour] < k and is_full):
            cells = tuple(cell for cell in sorted(hours) if hours[cell] == hour)
            message = f"hour {hour} is used {counted(uses[hour], 'time')}, not {k}"
            if cells:
                message += f": {places(maze, cells)}"
            found.append(Violation(1, message, cells if uses[hour] > k else ()))

    # Rule 2.
    for one, other in maze.passages:
        if one not in hours or other not in hours:
            continue
        is_consecutive = abs(hours[one] - hours[other]) in (1, LAST_HOUR - 1)
        if not is_consecutive:
            message = (
                f"the {hours[one]} at {places(maze, [one])} and "
                f"the {hours[other]} at {places(maze, [other])} are connected but not consecutive"
            )
            found.append(Violation(2, message, (one, other)))
    return found


def places(maze: Maze, cells: Sequence[int], most: int = 12) -> str:
    """Name some cells for a message, but no more than `most`."""
    names = []
    for cell in cells[:most]:
        row, column = maze.row_and_column(cell)
        names.append(f"row {row}, column {column}")
    if len(cells) > most:
        return "; ".join(names) + f" and {len(cells) - most} more"
    return "; ".join(names)


def check(maze: Maze, solution: Solution) -> None:
    """Refuse an answer of the solver that breaks a rule, and show it."""
    broken = violations(maze, dict(enumerate(solution)))
    if broken:
        raise SolverFailed(
            f"the checker rejects this answer: {broken[0]}\n"
            + format_solution(maze, solution)
            + "If you have changed a rule, change the checker too: `violations` in hourmaze.py."
        )


# 7. What is printed -------------------------------------------------------------------------------


def format_solution(maze: Maze, solution: Solution) -> str:
    """Write one line for each row, with A, B and C for 10, 11 and 12."""
    lines = []
    for start in range(0, maze.size, maze.columns):
        digits = [DIGITS[hour - 1] for hour in solution[start : start + maze.columns]]
        lines.append("".join(digits) + "\n")
    return "".join(lines)


FACTS_HEADING = """\
% An Hour Maze, for hourmaze.lp. Rows and columns are counted from 1.
%   columns(M), rows(N)  the size
%   clue(R,C,H)          row R, column C holds hour H from the start
%   wall_right(R,C)      a wall on the right of that cell
%   wall_below(R,C)      a wall below it
"""
FACT = r"(columns|rows|clue|wall_right|wall_below)\([\d,]+\)\."


def facts(maze: Maze) -> str:
    """Write the maze as an instance for hourmaze.lp, with a line for each predicate and row."""
    clues: list[list[str]] = [[] for _ in range(maze.rows)]
    walls_right: list[list[str]] = [[] for _ in range(maze.rows)]
    walls_below: list[list[str]] = [[] for _ in range(maze.rows)]
    for cell, hour in sorted(maze.clues.items()):
        row, column = maze.row_and_column(cell)
        clues[row - 1].append(f"clue({row},{column},{hour}).")
    for cell, other in sorted(maze.walls):
        row, column = maze.row_and_column(cell)
        if other == cell + maze.columns:
            walls_below[row - 1].append(f"wall_below({row},{column}).")
        else:
            walls_right[row - 1].append(f"wall_right({row},{column}).")

    lines = [FACTS_HEADING, f"columns({maze.columns}). rows({maze.rows}).\n"]
    for facts_of_row in clues + walls_right + walls_below:
        if facts_of_row:
            lines.append(" ".join(facts_of_row) + "\n")
    return "".join(lines)


# 8. The command -----------------------------------------------------------------------------------

# The exit statuses.
NO_SOLUTION = 1
BAD_INPUT = 2
NO_ANSWER = 3
INTERRUPTED = 130

MAX_BYTES = 400_000  # of a file; room for a maze of 300x300
# The flags that only the installed command has.
INSTALLED = ("--asp", "--encoding", "--no-prune", "--clasp", "--stats", "--time-limit", "--version")


def note(message: str) -> None:
    """Print on standard error, in UTF-8 on every system."""
    sys.stderr.buffer.write(f"{message}\n".encode(errors="backslashreplace"))


def fail(status: int, message: str) -> NoReturn:
    """End the program with a message."""
    note(message)
    sys.exit(status)


def read_lines(path: str) -> list[str]:
    """Read a file, or standard input for "-", without the blanks at the ends of its lines."""
    try:
        with sys.stdin.buffer if path == "-" else open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        fail(BAD_INPUT, f"{path}: cannot read: {error.strerror}")
    if len(data) > MAX_BYTES:
        fail(BAD_INPUT, f"{path}: the file is past the size limit of {MAX_BYTES:,} bytes")
    text = data.decode(json.detect_encoding(data), "replace")  # UTF-8, or Windows' UTF-16
    return [line.rstrip() for line in text.rstrip().splitlines()]


def kind_of_result(text: str) -> str | None:
    """Tell which of this program's results a text is. Return None for any other text."""
    if text.startswith(FORMULA_HEADING):
        return "formula"
    if text.startswith(FACTS_HEADING):
        words = text.removeprefix(FACTS_HEADING).split()
        return "instance" if all(re.fullmatch(FACT, word) for word in words) else None
    rows = text.rstrip().splitlines()
    hours = "".join(rows)
    if all(rows) and set(hours) <= set(DIGITS) and len(hours) % len(HOURS) == 0:
        return "solution"
    return None


def write_result(path: str, text: str) -> None:
    """Print the text for "-". Otherwise write it whole, and over nothing but a result like it."""
    data = text.encode()  # as bytes, so that Windows adds no \r
    if path == "-":
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
        return
    if os.path.exists(path) and not os.path.isfile(path):
        fail(BAD_INPUT, f"{path}: cannot write: this is not an ordinary file")
    draft = f"{path}.{os.getpid()}.part"
    try:
        if os.path.exists(path):
            require_earlier(path, kind_of_result(text))
        with open(draft, "wb") as file:
            file.write(data)
        os.replace(draft, path)
    except OSError as error:
        fail(BAD_INPUT, f"{path}: cannot write: {error.strerror}")
    finally:
        if os.path.exists(draft):
            os.remove(draft)


def require_earlier(path: str, kind: str | None) -> None:
    """Refuse to replace a file, unless it is empty or holds a result of this kind."""
    with open(path, encoding="utf-8", errors="replace") as file:
        old = file.read(20 * MAX_BYTES)  # room for the facts of the largest maze
    if old.strip() and kind_of_result(old) != kind:
        fail(BAD_INPUT, f"{path}: this is no earlier {kind}, so it stays; name another output file")


class Parser(argparse.ArgumentParser):
    """An argument parser whose errors are one line."""

    def error(self, message: str) -> NoReturn:
        fail(BAD_INPUT, f"{self.prog}: {message}; see --help")


def parse_arguments(words: Sequence[str]) -> argparse.Namespace:
    """Read the command line."""
    parser = Parser(
        description=__doc__,
        epilog="example:\n  python3 hourmaze.py dom1.txt",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("file", help="the maze, or - for standard input")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--dimacs", action="store_true", help="print the formula and stop")
    instead.add_argument("--facts", action="store_true", help="print the ASP instance and stop")
    parser.add_argument("--first", action="store_true", help="do not look for a second solution")
    parser.add_argument("-o", "--output", default="-", metavar="FILE", help="write to this file")
    for word in words:
        flag, _, _value = word.partition("=")
        if flag in INSTALLED:
            parser.error(f"only the installed hourmaze command has {flag}")
    return parser.parse_args(words)


def run(options: argparse.Namespace) -> None:
    """Read the maze, and write its facts, its formula or its solution."""
    maze = parse(read_lines(options.file))
    if options.facts:
        write_result(options.output, facts(maze))
    elif options.dimacs:
        x = variables(narrow(maze))
        write_result(options.output, comments(maze, x) + dimacs(x, encode(maze, x)))
    else:
        solutions = solve(maze, limit=1 if options.first else 2)
        if not solutions:
            fail(NO_SOLUTION, f"{options.file}: no solution")
        write_result(options.output, format_solution(maze, solutions[0]))
        if len(solutions) > 1:
            note(f"{options.file}: the maze has more than one solution; this is one of them")


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
    try:
        run(options)
    except BadMaze as error:
        fail(BAD_INPUT, f"{options.file}:{error.line + 1}:{error.index + 1}: {error}")
    except TooManyClauses:
        cause = f"too large for combinations, with over {MAX_CLAUSES:,} clauses"
        fail(BAD_INPUT, f"{options.file}: {cause}; give its --facts to clingo with hourmaze.lp")
    except SolverFailed as error:
        fail(NO_ANSWER, str(error))
    except KeyboardInterrupt:
        fail(INTERRUPTED, "interrupted")
    except BrokenPipeError:  # as in "hourmaze.py dom1.txt --dimacs | head"
        pass
    sys.exit(0)


if __name__ == "__main__":
    main()
