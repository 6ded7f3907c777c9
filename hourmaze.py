#!/usr/bin/env python3
"""Solve an Hour Maze with SAT.

Fill a maze of m columns and n rows with the hours 1 to 12, keeping its clues, so that
  rule 1: each hour is used (m x n)/12 times;
  rule 2: connected cells hold consecutive hours (12 and 1 are consecutive too).
"""

# The steps, in order: 1 parse the grid, 2 state the rules as clauses, 3 call clasp, 4 decode the
# model, 5 check and print. The route through ASP and the command line come last.
#
#   cell      a number from 0, row by row      options   for each cell, the hours it may still hold
#   room      a group of connected cells       solution  for each cell, its hour

import argparse
import os
import re
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, NoReturn

from puzzlecore import asp, aspsource, cardinality, clasp, command, grid, lattice
from puzzlecore.cardinality import Count
from puzzlecore.cnf import Formula
from puzzlecore.errors import DONE, AnswerIsNo, BadInput, SolverFailed, counted
from puzzlecore.files import emit, note
from puzzlecore.grid import Pair, Violation
from puzzlecore.text import Text, display_name, read_as

__all__ = ["main"]

HOURS = range(1, 13)
BESIDE = {hour: (hour % 12 + 1, (hour - 2) % 12 + 1) for hour in HOURS}

Options = list[frozenset[int]]
Solution = tuple[int, ...]
Variables = list[dict[int, int]]


class Maze(NamedTuple):
    columns: int
    rows: int
    clues: dict[int, int]  # cell: hour
    walls: frozenset[Pair]  # two adjacent cells, the lower number first

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def passages(self) -> list[Pair]:
        return [p for p in grid.adjacent_pairs(self.columns, self.rows) if p not in self.walls]

    def neighbours(self) -> list[list[int]]:
        return grid.neighbours_in(self.passages(), self.size)


# 1. Parse the grid --------------------------------------------------------------------------------

NOTATION = lattice.Notation(
    cells="123456789ABCabcxX.",
    beside="|",
    below="-_",
    cell_noun="cell",
    mark_noun="hour",
    link_noun="wall",
    expected="1 to 9, A, B, C, or x for an empty cell",
    slips=[("1[012]", "an hour of two digits; write 10, 11, 12 as A, B, C")],
)


def parse(text: Text) -> Maze:
    """The columns, the rows, and then the grid, with | beside a cell and - below it as walls."""
    try:
        columns, rows, cells, walls = lattice.read_with_header(text, NOTATION)
    except BadInput as error:
        raise _other_kind_of_file(text) or error from None
    check_cells(columns, rows, text.name)
    return Maze(columns, rows, hours_in(cells), frozenset(walls))


def hours_in(cells: str) -> dict[int, int]:
    return {cell: int(mark, 16) for cell, mark in enumerate(cells) if mark not in "xX."}


def check_cells(columns: int, rows: int, name: str) -> None:
    if (size := columns * rows) % 12:
        raise BadInput(f"{name}:1:1: {columns}x{rows} is {size} cells, not a multiple of 12")


def _other_kind_of_file(text: Text) -> BadInput | None:
    words = text.content.split()
    if not words:
        cause = "the file is empty; expected a maze"
    elif re.fullmatch("([1-9A-Ca-c]{12})+", "".join(words)):
        cause = "this looks like a solution, not a maze"
    elif re.search(r"(?m)^[ \t]*(rows|columns|clue|black|white)\(", text.content):
        cause = "this is an ASP instance; expected a maze drawn as text"
    elif re.search(r"(?m)^[01. \t]*0[ \t]*\.[01. \t]*$", text.content) and "|" not in text.content:
        cause = "this is no Hour Maze; it looks like Masyu"
    else:
        return None
    return BadInput(f"{text.name}:1:1: {cause}")


# 2. State the rules as clauses --------------------------------------------------------------------


class Encoded(NamedTuple):
    formula: Formula
    variables: Variables
    encoding: str
    search: Sequence[str]  # clasp's options


def encode(maze: Maze, encoding: str = "auto", prune: bool = True, plain: bool = False) -> Encoded:
    """The maze as a formula with one model for each solution.

    The variable x[cell][hour] says that the cell holds that hour. With `prune`, it exists only for
    the hours that the clues leave to the cell. With `plain`, 'auto' keeps to plain CNF.
    """
    options = narrow(maze) if prune else [frozenset(HOURS)] * maze.size
    formula = Formula()
    x = [{hour: formula.new_variable() for hour in sorted(hours)} for hours in options]

    # Each cell holds one hour: at least one, and no two.
    for cell in x:
        formula.add(cell.values())
        for one, other in combinations(cell.values(), 2):
            formula.add([-one, -other])

    # The clues stay.
    for place, hour in maze.clues.items():
        formula.add([x[place][hour]] if hour in x[place] else [])

    # Rule 1: each hour is used k times. The cells that can hold nothing else are counted already.
    counts = []
    for hour in HOURS:
        undecided = [cell[hour] for cell in x if hour in cell and len(cell) > 1]
        k = maze.size // 12 - options.count(frozenset([hour]))
        counts.append(Count(undecided, k, k))
    encoding = _choose_encoding(maze, counts, prune, plain) if encoding == "auto" else encoding
    cardinality.add_all(formula, _needed_halves(counts, encoding) if prune else counts, encoding)

    # Rule 2: if a cell holds an hour, each cell connected to it holds the next or the previous.
    for cell, neighbours in zip(x, maze.neighbours(), strict=True):
        for beside in (x[neighbour] for neighbour in neighbours):
            for hour, variable in cell.items():
                formula.add([-variable, *(beside[h] for h in BESIDE[hour] if h in beside)])

    if prune:
        _add_redundant(formula, maze, x, counts, encoding)
    return Encoded(formula, x, encoding, _search(options, encoding))


def describe(maze: Maze, encoded: Encoded) -> None:
    """Add the comments that say what the variables mean."""
    say = encoded.formula.comment
    say(f"Hour Maze of {maze.columns} columns and {maze.rows} rows; counts by {encoded.encoding}.")
    say("hour(R,C,H): row R, column C holds hour H. An hour that is not listed is ruled out.")
    for cell, variables in enumerate(encoded.variables):
        row, column = divmod(cell, maze.columns)
        for hour, variable in variables.items():
            say(f"variable {variable} = hour({row + 1},{column + 1},{hour})")
    if encoded.formula.variables > (named := sum(map(len, encoded.variables))):
        say(f"The variables above {named} are counters and parities, fixed by the hours.")


# For speed only: what `prune` adds to the textbook formula.


def narrow(maze: Maze) -> Options:
    """Spread rule 2 from the clues: next to a 5 only 4 and 6 fit, next to those 3, 5 and 7, ..."""
    options = [frozenset(HOURS)] * maze.size
    for cell, hour in maze.clues.items():
        options[cell] = frozenset([hour])
    neighbours, changed = maze.neighbours(), list(maze.clues)
    for cell in changed:
        fitting = {beside for hour in options[cell] for beside in BESIDE[hour]}
        for other in neighbours[cell]:
            if not options[other] <= fitting:
                options[other] &= fitting
                changed.append(other)
    return options


def _needed_halves(counts: list[Count], encoding: str) -> list[Count]:
    """As the hours share out all cells, 'at least k' of each implies 'at most k', and conversely.

    Combinations write 'at least' in far fewer clauses. Where an hour has plenty of places, as in a
    large maze, clasp's own constraints do much better with 'at most' alone.
    """
    halves = []
    for literals, low, high in counts:
        if encoding == "combinations" and high >= 0:
            high = len(literals)
        if encoding == "native" and len(literals) > 2 * low + 200:
            low = 0
        halves.append(Count(literals, low, high))
    return halves


def _choose_encoding(maze: Maze, counts: list[Count], prune: bool, plain: bool) -> str:
    """Combinations at the course's sizes and wherever they are few, then a totalizer if small."""
    wanted = _needed_halves(counts, "combinations") if prune else counts
    if maze.size <= 48 and cardinality.fits(wanted, "combinations"):
        return "combinations"
    if cardinality.size(wanted, "combinations")[1] <= 100_000:
        return "combinations"
    return "totalizer" if plain or cardinality.size(counts, "totalizer")[0] <= 70_000 else "native"


def _add_redundant(
    formula: Formula, maze: Maze, x: Variables, counts: list[Count], encoding: str
) -> None:
    # In rooms without a clue, 'at least' alone would leave clasp a pigeonhole problem.
    if encoding == "combinations" and any(len(cell) == 12 for cell in x):
        cardinality.add_all(formula, [count._replace(low=0) for count in counts], "totalizer")

    # Odd and even hours alternate along every corridor, and the odd ones fill half the maze. One
    # mistyped clue can break that, and clasp would try every filling before it noticed.
    missing, extra = maze.size // 2, []
    for first, if_odd, if_even in rooms(maze):
        odd_cells = {if_odd if hour % 2 else if_even for hour in x[first]} or {0}
        missing -= min(odd_cells)
        if len(odd_cells) == 2:  # a room without a clue, and its parity matters
            odd = formula.new_variable()
            for hour, variable in x[first].items():
                formula.add([-variable, odd if hour % 2 else -odd])
            extra += [odd if if_odd > if_even else -odd] * abs(if_odd - if_even)
    count = Count(extra, missing, missing)
    if encoding == "combinations" and cardinality.size([count], encoding)[0] > 1000:
        encoding = "totalizer"
    cardinality.add(formula, count, encoding)


def rooms(maze: Maze) -> Iterator[tuple[int, int, int]]:
    """Each room's first cell, and its number of odd hours if that cell's is odd, and if even."""
    for room in grid.components(maze.neighbours()):
        colours = [sum(divmod(cell, maze.columns)) % 2 for cell in room]
        yield room[0], colours.count(colours[0]), colours.count(1 - colours[0])


def _search(options: Options, encoding: str) -> Sequence[str]:
    """clasp's options. Its defaults suit a tight maze. In a loose one, random signs begin with the
    hours nearly balanced, and saved phases let each restart repair the last attempt."""
    if encoding == "combinations":
        search = "sign-def=rnd save-progress=1 restarts=L,32"
    elif sum(len(hours) for hours in options if len(hours) > 1) > 1200:
        search = "sign-def=rnd save-progress=1000 restarts=L,16 rand-freq=0.2 heuristic=Vsids "
        search += "init-moms score-res=multiset otfs=2 strengthen=no enum-mode=record"
    else:
        search = ""
    return ["--sat-prepro=no", *(f"--{option}" for option in search.split())]


# 3. Call clasp, and 4. decode the model -----------------------------------------------------------


def solve_by_sat(encoded: Encoded, solver: clasp.Clasp, limit: int) -> list[Solution]:
    """Up to `limit` solutions (0: all)."""
    models = clasp.solve(solver, encoded.formula, limit, encoded.search)
    return [decode(model, encoded.variables) for model in models]


def decode(model: set[int], x: Variables) -> Solution:
    hours = [[hour for hour, variable in cell.items() if variable in model] for cell in x]
    if any(len(held) != 1 for held in hours):
        raise SolverFailed("clasp's model does not give each cell one hour")
    return tuple(held[0] for held in hours)


# 5. Check and print -------------------------------------------------------------------------------


def violations(maze: Maze, hours: dict[int, int]) -> list[Violation]:
    """The rules that these hours break, even in a partly filled maze. Owes nothing to step 2."""

    def named(cell: int) -> str:
        return f"the {hours[cell]} at {grid.place(cell, maze.columns)}"

    found = []
    for cell, clue in maze.clues.items():
        if hours.get(cell, clue) != clue:
            found.append(Violation(0, f"{named(cell)} changes the clue {clue}", (cell,)))
    uses, copies = Counter(hours.values()), maze.size // 12
    for hour in HOURS:
        if uses[hour] > copies or (uses[hour] < copies and len(hours) == maze.size):
            cells = tuple(cell for cell in sorted(hours) if hours[cell] == hour)
            message = f"hour {hour} is used {counted(uses[hour], 'time')}, not {copies}"
            message += f": {grid.places(cells, maze.columns)}" if cells else ""
            found.append(Violation(1, message, cells if uses[hour] > copies else ()))
    for one, other in maze.passages():
        if one in hours and other in hours and abs(hours[one] - hours[other]) not in (1, 11):
            message = f"{named(one)} and {named(other)} are connected but not consecutive"
            found.append(Violation(2, message, (one, other)))
    return found


def verified(maze: Maze, solutions: list[Solution]) -> list[Solution]:
    for solution in solutions:
        for violation in violations(maze, dict(enumerate(solution))):
            raise SolverFailed(f"the solver's answer is wrong: {violation}")
    if len(set(solutions)) < len(solutions):
        raise SolverFailed("the solver gave the same answer twice")
    return solutions


def format_solution(maze: Maze, solution: Solution) -> str:
    digits = "".join(f"{hour:X}" for hour in solution)
    return "".join(
        digits[at : at + maze.columns] + "\n" for at in range(0, maze.size, maze.columns)
    )


# The route through ASP ----------------------------------------------------------------------------

RULES = os.path.join(os.path.dirname(os.path.realpath(__file__)), "hourmaze.lp")


def facts(maze: Maze) -> str:
    """The maze as an instance for hourmaze.lp, with one line for each kind of fact and row."""
    groups: dict[tuple[str, int], list[str]] = {}
    atoms = [("clue", cell, f",{hour}") for cell, hour in sorted(maze.clues.items())]
    atoms += [("wall_right", a, "") for a, b in sorted(maze.walls) if b - a != maze.columns]
    atoms += [("wall_below", a, "") for a, b in sorted(maze.walls) if b - a == maze.columns]
    for name, cell, rest in atoms:
        row, column = divmod(cell, maze.columns)
        groups.setdefault((name, row), []).append(f"{name}({row + 1},{column + 1}{rest}).")
    return (
        "% An Hour Maze, for hourmaze.lp. Rows and columns are counted from 1.\n"
        "%   columns(M), rows(N)  the size\n"
        "%   clue(R,C,H)          row R, column C holds hour H from the start\n"
        "%   wall_right(R,C)      a wall on the right of that cell\n"
        "%   wall_below(R,C)      a wall below it\n"
        f"columns({maze.columns}). rows({maze.rows}).\n"
    ) + "".join(" ".join(group) + "\n" for group in groups.values())


def ground(maze: Maze) -> asp.Program:
    sources = [*aspsource.load(RULES), aspsource.Source("maze", facts(maze))]
    return asp.Program(sources, _search(narrow(maze), "native")).ground()


def solve_by_asp(maze: Maze, limit: int) -> list[Solution]:
    models = ground(maze).models(limit)
    return [tuple(hour for _, _, hour in sorted(asp.numbers(m, "hour"))) for m in models]


# The command --------------------------------------------------------------------------------------


def _parser() -> command.Parser:
    parser = command.Parser(
        prog="hourmaze", description=__doc__, example="hourmaze examples/dom1.txt"
    )
    parser.add_argument("file", help="the maze, or - for standard input")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--dimacs", action="store_true", help="print the formula and stop")
    add("--facts", action="store_true", help="print the instance for hourmaze.lp and stop")
    add("--asp", action="store_true", help="solve with hourmaze.lp and clingo")
    add = parser.add_argument
    add(
        "--encoding",
        choices=("auto", *cardinality.ENCODINGS),
        default="auto",
        help="how rule 1 counts (auto: combinations where they are practical)",
    )
    add("--no-prune", action="store_true", help="write the textbook formula, with no speed-ups")
    add("--clasp", metavar="PATH", help="the clasp to run (default: on PATH, else clingo's own)")
    add("--first", action="store_true", help="do not look for a second solution")
    add("--stats", action="store_true", help="tell sizes, solver and times on standard error")
    parser.add_time_limit()
    return parser


def _hourmaze(options: argparse.Namespace) -> int:
    for_sat = options.encoding != "auto" or options.no_prune or options.clasp
    if for_sat and (options.asp or options.facts):
        raise BadInput("hourmaze: --encoding, --no-prune and --clasp are for the SAT route only")
    maze, name = read_as(parse, options.file), display_name(options.file)
    if options.facts:
        emit(facts(maze))
        return DONE
    if not options.dimacs:
        for clash in violations(maze, maze.clues):
            raise AnswerIsNo(f"{name}: no solution: {clash}")

    limit, started = 1 if options.first else 2, time.perf_counter()
    tell = note if options.stats else lambda _line: None
    if options.asp:
        tell("encoding: ASP (hourmaze.lp)")
        tell("solver: clingo")
        solutions = solve_by_asp(maze, limit)
    else:
        encoded = encode(maze, options.encoding, not options.no_prune, plain=options.dimacs)
        tell(f"encoding: {encoded.encoding}")
        tell(f"variables: {encoded.formula.variables}")
        tell(f"clauses: {encoded.formula.clauses}")
        tell(f"encode time: {time.perf_counter() - started:.3f} s")
        if options.dimacs:
            describe(maze, encoded)
            emit(encoded.formula.dimacs())
            return DONE
        solver, started = clasp.find(options.clasp), time.perf_counter()
        tell(f"solver: {solver.name}")
        solutions = solve_by_sat(encoded, solver, limit)
    tell(f"solve time: {time.perf_counter() - started:.3f} s")

    if not verified(maze, solutions):
        raise AnswerIsNo(f"{name}: no solution")
    emit(format_solution(maze, solutions[0]))
    if len(solutions) > 1:
        note(f"{name}: the maze has more than one solution; this is one of them")
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and end the process with its status."""
    command.run_with(_parser(), _hourmaze, arguments)


if __name__ == "__main__":
    main()
