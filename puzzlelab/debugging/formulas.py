"""`why --cnf`: a student's DIMACS file against the true solution of a maze."""

import ast
import io
import operator
import re
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from puzzlecore import child_process, grid
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import OutOfTime, PuzzleError, counted
from puzzlecore.grid import Pair
from puzzlecore.sat.clasp import Clasp
from puzzlecore.text import lines
from puzzlelab.debugging import finding
from puzzlelab.debugging.finding import Finding
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.rendering.overlay import pointing_at

MAX_BYTES = 128 * 2**20
_MOST_SOLUTIONS, _MOST_SHOWN, _PATIENCE = 20, 6, 10
_CLAUSES = re.compile(r"\s*(?:(?:-?[1-9]\d{0,8}|0)(?:\s+|$))*", re.ASCII)
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def numbering(maze: Puzzle, term: str) -> dict[int, Pair]:
    """What each variable means, from arithmetic over R, C and H."""

    def value(node: ast.AST, names: dict[str, int]) -> int:
        match node:
            case ast.Constant(int(number)):
                return number
            case ast.Name(name) if name in names:
                return names[name]
            case ast.UnaryOp(ast.USub(), operand):
                return -value(operand, names)
            case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
                return _OPERATORS[type(sign)](value(left, names), value(right, names))
        raise ValueError

    meanings: dict[int, Pair] = {}
    for cell, hour in product(range(maze.size), range(1, 13)):
        names = {"R": cell // maze.columns + 1, "C": cell % maze.columns + 1, "H": hour}
        try:
            number = value(ast.parse(term.strip()[:500], mode="eval").body, names)
        except (ValueError, SyntaxError, ZeroDivisionError, RecursionError, MemoryError):
            cause = "expected arithmetic only: numbers, R, C, H, + - * / % and brackets"
            raise PuzzleError(f"--variable {term}: {cause}") from None
        if not 0 < number < 10**9 or number in meanings:
            twice = (
                f", as does {kind_of(maze).names.name_pair(maze, meanings[number])}"
                if number in meanings
                else ""
            )
            cause = f"{kind_of(maze).names.name_pair(maze, (cell, hour))} gets {number}{twice}"
            raise PuzzleError(f"--variable {term}: {cause}; expected a number of its own above 0")
        meanings[number] = cell, hour
    return meanings


class Dimacs(NamedTuple):
    name: str
    text: str

    def clauses(self) -> Iterator[tuple[int, list[int]]]:
        """Each clause, after the line on which it begins."""
        clause: list[int] = []
        start = 0
        for number, line in enumerate(io.StringIO(self.text), start=1):
            if line.startswith("%"):  # some collections end their files so
                break
            if line.lstrip()[:1] in ("c", "p"):
                continue
            try:
                literals = list(map(int, line.split()))
            except ValueError:
                literals = [2**31]
            if literals and max(map(abs, literals)) >= 2**31:
                stray = _CLAUSES.match(line[:100_000])
                at = stray.end() if stray else 0
                word = line[at:].split()[0][:20]
                raise PuzzleError(f"{self.name}:{number}:{at + 1}: {word} is no literal")
            start = start if clause else number
            while 0 in literals:
                end = literals.index(0)
                yield start, clause + literals[:end]
                clause, literals, start = [], literals[end + 1 :], number
            clause += literals
        if clause:
            raise PuzzleError(f"{self.name}:{start}:1: this clause never ends; expected a 0")


def examine(maze: Puzzle, path: str, term: str) -> Iterator[Finding]:
    meanings, name = numbering(maze, term), lines.display_name(path)
    dimacs = Dimacs(name, lines.decode(lines.read_bytes(path, MAX_BYTES), name))
    variables = clauses = 0
    for _, clause in dimacs.clauses():
        variables, clauses = max(variables, *map(abs, clause), 0), clauses + 1
    yield from _header(dimacs, variables, clauses)
    if (highest := max(meanings)) > variables:
        yield Finding(
            f"--variable reaches {highest}, but no clause has a variable above {variables}. "
            "R, C and H all count from 1; if the term is right, some cell has no clause."
        )
    true = maze.answers(_MOST_SOLUTIONS)
    for answer in true:
        if rejected := _rejecting(dimacs, meanings, answer):
            yield _told(maze, dimacs.name, meanings, answer, *rejected)
            return
    try:
        wrong = child_process.within(_PATIENCE, _wrong_model, maze, dimacs, meanings, true)
    except OutOfTime:
        wrong = Finding(
            f"It accepts every solution, and clasp finds no other model in {_PATIENCE} s."
        )
    yield wrong or Finding("No fault shows in the clauses: their models are the maze's solutions.")


def _header(dimacs: Dimacs, variables: int, clauses: int) -> Iterator[Finding]:
    right = f"p cnf {variables} {clauses}"
    header = re.search(r"(?m)^[ \t]*p.*", dimacs.text)
    if not header:
        yield Finding(f"{dimacs.name}:1: there is no header; expected: {right}")
        return
    where = lines.position(dimacs.name, dimacs.text, header.start()).rpartition(":")[0]
    numbers = re.fullmatch(r"\s*p\s+cnf\s+(\d{1,18})\s+(\d{1,18})\s*", header[0])
    if not numbers or re.search(r"(?m)^[ \t]*-?\d", dimacs.text[: header.start()]):
        yield Finding(f"{where}: the header is wrong; expected, before the clauses: {right}")
        return
    if int(numbers[1]) < variables:
        cause = f"announces {numbers[1]} variables, but variable {variables} is used"
        yield Finding(f"{where}: the header {cause}.")
    if int(numbers[2]) != clauses:
        cause = f"announces {numbers[2]} clauses, but there are {clauses}"
        yield Finding(f"{where}: the header {cause}. clasp passes over that in silence.")


Rejecting = list[tuple[int, list[int]]]


def _rejecting(
    dimacs: Dimacs, meanings: dict[int, Pair], answer: Answer
) -> tuple[Rejecting, int] | None:
    """The clauses that are false, and their number; else some that no other variable can save."""
    true = {number if pair in answer else -number for number, pair in meanings.items()}
    false: Rejecting = []
    still_open: Rejecting = []
    for line, clause in dimacs.clauses():
        if true.isdisjoint(clause):
            is_false = all(abs(literal) in meanings for literal in clause)
            (false if is_false else still_open).append((line, clause))
    if false or not still_open:
        return (false, len(false)) if false else None
    program, switches = Program([Source(dimacs.name, "")]), {}
    atoms: dict[int, int] = {}
    with program.control.backend() as backend:

        def free_atom() -> int:
            backend.add_rule([atom := backend.add_atom()], choice=True)
            return int(atom)

        for line, clause in still_open:
            others = [literal for literal in clause if abs(literal) not in meanings]
            atoms |= {abs(other): free_atom() for other in others if abs(other) not in atoms}
            switches[switch := free_atom()] = line, clause
            backend.add_rule([], [switch, *(-atoms[o] if o > 0 else atoms[-o] for o in others)])
    core = program.minimal_conflict(list(switches))
    return (sorted(switches[switch] for switch in core), 0) if core else None


def _told(
    maze: Puzzle, name: str, meanings: dict[int, Pair], answer: Answer, shown: Rejecting, false: int
) -> Finding:
    def words(literal: int) -> str:
        if abs(literal) not in meanings:
            return f"variable {abs(literal)} is {str(literal > 0).lower()}"
        cell, hour = meanings[abs(literal)]
        return (
            f"{grid.place(cell, maze.columns)} {'holds' if literal > 0 else 'does not hold'} {hour}"
        )

    amount = counted(len(shown), "clause")
    does = f"{amount} {'does' if false == 1 else 'do'} so" if false else f"{amount} together do so"
    told, cells = [f"It rejects a right solution. {does}:"], set()
    for line, clause in shown[:_MOST_SHOWN]:
        more = f", or {len(clause) - 4} more" if len(clause) > 4 else ""
        said = (
            ", or ".join(map(words, clause[:4])) + more or "the empty clause, which is never true"
        )
        told.append(f"  {name}:{line}  {' '.join(map(str, [*clause, 0]))[:70]}\n    {said}")
        cells |= {meanings[abs(literal)][0] for literal in clause if abs(literal) in meanings}
    told += [f"  and {len(shown) - _MOST_SHOWN:,} more"] * (len(shown) > _MOST_SHOWN)
    return Finding("\n".join(told), pointing_at(sorted(cells), Marks(answer)))


def _wrong_model(
    maze: Puzzle, dimacs: Dimacs, meanings: dict[int, Pair], true: list[Answer]
) -> Finding | None:
    numbers = {number: at for at, number in enumerate(meanings, start=1)}  # without gaps

    def written(clause: list[int]) -> str:
        renumbered = (numbers.setdefault(abs(x), len(numbers) + 1) * (x // abs(x)) for x in clause)
        return " ".join(map(str, [*renumbered, "0\n"]))

    text = [written(clause) for _, clause in dimacs.clauses()]
    text += [written([-n if p in answer else n for n, p in meanings.items()]) for answer in true]
    limit = 1 if len(true) < _MOST_SOLUTIONS else _MOST_SOLUTIONS
    for model in Clasp().models([f"p cnf {len(numbers)} {len(text)}\n", "".join(text)], limit):
        answer = frozenset(pair for number, pair in meanings.items() if numbers[number] in model)
        for broken in maze.violations(answer):
            return finding.accepted(answer, broken)
    return None
