"""A student's DIMACS file: its clauses, its header, and the clauses that reject an assignment."""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines

MAX_BYTES = 128 * 2**20
_MAX_VARIABLE = 2**31 - 1
_LONGEST_WORD = 20  # characters that are quoted of a word that is no literal
_HEADER = re.compile(r"\s*p\s+cnf\s+(?P<variables>\d{1,18})\s+(?P<clauses>\d{1,18})\s*")


class Clause(NamedTuple):
    line: int  # on which it begins
    literals: list[int]


class Size(NamedTuple):
    variables: int  # the highest that is used
    clauses: int


class Dimacs(NamedTuple):
    name: str
    text: str

    def clauses(self) -> Iterator[Clause]:
        """Yield each clause. A clause ends at a 0, whether or not its line ends there."""
        literals: list[int] = []
        first_line = 0
        for number, line in enumerate(io.StringIO(self.text), start=1):
            if line.startswith("%"):  # some collections end their files so
                break
            if line.lstrip().startswith(("c", "p")):  # a comment, or the header
                continue
            for literal in self._numbers(line, number):
                if not literals:
                    first_line = number
                if literal == 0:
                    yield Clause(first_line, literals)
                    literals = []
                else:
                    literals.append(literal)
        if literals:
            raise PuzzleError(f"{self.name}:{first_line}:1: this clause never ends; expected a 0")

    def _numbers(self, line: str, line_number: int) -> list[int]:
        """Return the numbers on a line, or refuse the first word that is no literal."""
        numbers: list[int] = []
        for word in line.split():
            try:
                number = int(word)
            except ValueError:
                number = None
            if number is None or abs(number) > _MAX_VARIABLE:
                rest_of_line = line.split(maxsplit=len(numbers))[-1]
                column = len(line) - len(rest_of_line) + 1
                where = f"{self.name}:{line_number}:{column}"
                raise PuzzleError(f"{where}: {word[:_LONGEST_WORD]} is no literal")
            numbers.append(number)
        return numbers

    def size(self) -> Size:
        """Count what the header should announce."""
        variables = 0
        clauses = 0
        for clause in self.clauses():
            variables = max([variables, *map(abs, clause.literals)])
            clauses += 1
        return Size(variables, clauses)


def read(path: str) -> Dimacs:
    """Read a file. Its clauses are parsed whenever they are needed, which saves memory."""
    name = lines.display_name(path)
    return Dimacs(name, lines.decode(lines.read_bytes(path, MAX_BYTES), name))


def header_faults(dimacs: Dimacs, size: Size) -> list[str]:
    """Compare the line 'p cnf VARIABLES CLAUSES' with the true size."""
    right = f"p cnf {size.variables} {size.clauses}"
    header = re.search(r"(?m)^[ \t]*p.*", dimacs.text)
    if header is None:
        return [f"{dimacs.name}:1: there is no header; expected: {right}"]

    before = dimacs.text[: header.start()]
    line = before.count("\n") + 1
    where = f"{dimacs.name}:{line}"
    announced = _HEADER.fullmatch(header.group())
    follows_a_clause = re.search(r"(?m)^[ \t]*-?\d", before)
    if announced is None or follows_a_clause:
        return [f"{where}: the header is wrong; expected, before the clauses: {right}"]

    faults = []
    if int(announced["variables"]) < size.variables:
        faults.append(
            f"{where}: the header announces {announced['variables']} variables, "
            f"but variable {size.variables} is used."
        )
    if int(announced["clauses"]) != size.clauses:
        faults.append(
            f"{where}: the header announces {announced['clauses']} clauses, "
            f"but there are {size.clauses}. clasp passes over that in silence."
        )
    return faults


class Rejecting(NamedTuple):
    clauses: list[Clause]
    each_alone: bool  # each clause is false; otherwise they only cannot all be true


def rejecting(dimacs: Dimacs, true: set[int]) -> Rejecting | None:
    """Find clauses that rule out these literals, whatever values the other variables take."""
    false = []
    undecided = []
    for clause in dimacs.clauses():
        if not true.isdisjoint(clause.literals):
            continue
        if all(-literal in true for literal in clause.literals):
            false.append(clause)
        else:
            undecided.append(clause)
    if false:
        return Rejecting(false, each_alone=True)
    conflict = _minimal_conflict(undecided, true)
    if conflict:
        return Rejecting(conflict, each_alone=False)
    return None


def _minimal_conflict(clauses: list[Clause], true: set[int]) -> list[Clause]:
    """Return clauses that the open variables cannot all satisfy, though they can any fewer.

    Each clause becomes a constraint with a switch, and clingo finds a core among the switches.
    """
    program = Program([Source("the formula", "")])
    atom_of: dict[int, int] = {}  # an open variable: clingo's atom for it
    clause_of: dict[int, Clause] = {}  # a switch: its clause
    with program.control.backend() as backend:

        def free_atom() -> int:
            atom = backend.add_atom()
            backend.add_rule([atom], choice=True)
            return int(atom)

        for clause in clauses:
            all_false = []
            for literal in clause.literals:
                if -literal in true:
                    continue
                variable = abs(literal)
                if variable not in atom_of:
                    atom_of[variable] = free_atom()
                all_false.append(-atom_of[variable] if literal > 0 else atom_of[variable])
            switch = free_atom()
            clause_of[switch] = clause
            backend.add_rule([], [switch, *all_false])
    core = program.minimal_conflict(list(clause_of))
    return sorted(clause_of[switch] for switch in core or ())
