"""A student's DIMACS file, read as clasp reads it: its faults of form, and its clauses.

Where clasp would stop but the meaning is plain, the fault is noted and the reading goes on.
"""

import io
import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.text import lines

MAX_BYTES = 128 * 2**20
_MAX_VARIABLE = 2**31 - 1
_LONGEST_WORD = 20  # characters that are quoted of a word that is no literal
_MOST_LINES = 5  # that are named for one kind of fault
_BLANKS = " \t\n\v\f"  # to clasp; Python would take a no-break space too

_MEANT_AS_HEADER = re.compile(r"p\s*cnf")
_HEADER = re.compile(r"p\s*cnf\+?\s+(?P<variables>[0-9]{1,18})\s+(?P<clauses>[0-9]{1,18})\b")
# clasp wants a space after p and after cnf, and only spaces after the numbers.
_HEADER_FOR_CLASP = re.compile(r"p [ \t]*cnf\+? [ \t]*[0-9]+[ \t]+[0-9]+ *")
_WHOLE_CLAUSE = re.compile(r"(?:-?[1-9][0-9]{0,8} )+0 ?\n")  # as nearly every line is
_WORD = re.compile(r"(?P<number>[+-]?[0-9]{1,18}(?![0-9]))|[^ \t\n\v\f]+")


class Clause(NamedTuple):
    line: int  # on which it begins
    literals: list[int]


class _HeaderLine(NamedTuple):
    line: int
    text: str


class _Unreadable(NamedTuple):
    """A place at which clasp fails."""

    line: int
    cause: str


class _OpenLine(NamedTuple):
    """A line whose clause goes on in the next, rightly or for lack of a 0."""

    length: int
    line: int


class Dimacs(NamedTuple):
    name: str
    text: str
    encoding: str  # in which the file was saved

    def clauses(self) -> Iterator[Clause]:
        """Yield each clause. A clause ends at a 0, whether or not its line ends there."""
        return (part for part in _parts(self) if isinstance(part, Clause))


def read(path: str) -> Dimacs:
    """Read a file. Its clauses are parsed whenever they are needed, which saves memory."""
    name = lines.display_name(path)
    data = lines.read_bytes(path, MAX_BYTES)
    return Dimacs(name, lines.decode(data, name), json.detect_encoding(data))


def _parts(dimacs: Dimacs) -> Iterator[Clause | _HeaderLine | _Unreadable | _OpenLine]:
    """Yield all that the file holds but its comments."""
    literals: list[int] = []
    first_line = 0
    follows_percent = False
    for number, line in enumerate(io.StringIO(dimacs.text), start=1):
        if not literals and _WHOLE_CLAUSE.fullmatch(line):
            follows_percent = False
            yield Clause(number, list(map(int, line.split()[:-1])))
            continue

        content = line.strip(_BLANKS)
        # SATLIB's files end in the two lines % and 0. That 0 is not meant as an empty clause.
        is_satlib_end = follows_percent and content == "0" and not literals
        follows_percent = content == "%"
        if is_satlib_end:
            continue
        if _MEANT_AS_HEADER.match(content):
            yield _HeaderLine(number, line.lstrip(_BLANKS).removesuffix("\n"))
            continue

        has_numbers = False
        for word in _WORD.finditer(line):
            if word["number"] is None and word[0].startswith(("c", "p", "%")):
                cause = _why_no_comment(word[0], is_inside_clause=bool(literals))
                if cause:
                    yield _Unreadable(number, cause)
                break
            if word["number"] is None or abs(int(word[0])) > _MAX_VARIABLE:
                raise PuzzleError(f"{dimacs.name}:{number}:{word.start() + 1}: {_refusal(word[0])}")
            has_numbers = True
            if not literals:
                first_line = number
            if int(word[0]) == 0:
                yield Clause(first_line, literals)
                literals = []
            else:
                literals.append(int(word[0]))
        if has_numbers and literals:
            yield _OpenLine(len(content), number)
    if literals:
        raise PuzzleError(f"{dimacs.name}:{first_line}:1: this clause never ends; expected a 0")


def _why_no_comment(word: str, is_inside_clause: bool) -> str | None:
    """Say why clasp does not take the rest of a line, from this word on, as a comment."""
    if word.startswith("%"):
        return (
            "clasp fails or hangs at a %. Delete it, and a lone 0 after it; comments begin with c"
        )
    if word.startswith("p"):
        return "clasp fails or hangs at a p that begins no header 'p cnf'; comments begin with c"
    if is_inside_clause:
        return "clasp cannot read a comment inside a clause; expected a 0 before it"
    return None


def _refusal(word: str) -> str:
    """Say why a word cannot be taken as a literal."""
    if word.startswith(("<=", ">=")):
        return "the cardinality constraints of cnf+ cannot be examined; expected clauses only"
    if re.fullmatch(lines.STRAY_BYTE, word[0]):
        return f"{lines.spelled(word[0])} is no part of a literal; expected plain ASCII"
    if not word[0].isascii():  # it may look like a space or a minus
        return f"the character U+{ord(word[0]):04X} is no part of a literal; expected plain ASCII"
    return f"{lines.legible(word[:_LONGEST_WORD])} is no literal"


# Faults of form


class Tally(NamedTuple):
    """What one reading of the whole file shows."""

    variables: set[int]  # those that the clauses use
    clauses: int
    header: _HeaderLine | None
    is_header_late: bool
    unreadable: list[_Unreadable]
    open_lines: list[_OpenLine]

    @property
    def highest_variable(self) -> int:
        return max(self.variables, default=0)


def tally(dimacs: Dimacs) -> Tally:
    """Count what the header should announce, and collect what clasp would stop at."""
    literals: set[int] = set()
    clauses = 0
    header = None
    is_header_late = False
    unreadable = []
    open_lines = []
    for part in _parts(dimacs):
        if isinstance(part, Clause):
            literals.update(part.literals)
            clauses += 1
        elif isinstance(part, _OpenLine):
            open_lines.append(part)
        elif isinstance(part, _Unreadable):
            unreadable.append(part)
        elif header is None:
            header = part
            is_header_late = clauses > 0 or bool(open_lines)
        else:
            cause = f"clasp fails or hangs at a second header; the first is on line {header.line}"
            unreadable.append(_Unreadable(part.line, cause))
    return Tally(set(map(abs, literals)), clauses, header, is_header_late, unreadable, open_lines)


def faults_of_form(dimacs: Dimacs, found: Tally, meaningful: set[int]) -> list[str]:
    """List the faults that need no solving. `meaningful` are the variables of the puzzle."""
    faults = []
    if dimacs.encoding != "utf-8":
        saved = "with a byte-order mark"
        if dimacs.encoding != "utf-8-sig":
            saved = f"as {dimacs.encoding.upper()}"
        faults.append(
            f"{dimacs.name}:1: clasp cannot read a file that is saved {saved}; "
            "save it as plain ASCII."
        )
    faults += _header_faults(dimacs, found, meaningful)
    for place in found.unreadable[:_MOST_LINES]:
        faults.append(f"{dimacs.name}:{place.line}: {place.cause}.")
    if len(found.unreadable) > _MOST_LINES:
        more = counted(len(found.unreadable) - _MOST_LINES, "more line")
        faults.append(f"{dimacs.name}: clasp cannot read {more}.")
    return faults


def _header_faults(dimacs: Dimacs, found: Tally, meaningful: set[int]) -> list[str]:
    """Compare the line 'p cnf VARIABLES CLAUSES' with the true size."""
    right = f"p cnf {found.highest_variable} {found.clauses}"
    if found.header is None:
        return [f"{dimacs.name}:1: there is no header; expected: {right}"]

    where = f"{dimacs.name}:{found.header.line}"
    announced = _HEADER.match(found.header.text)
    if announced is None or found.is_header_late:
        return [f"{where}: the header is wrong; expected, before the clauses: {right}"]

    faults = []
    if not _HEADER_FOR_CLASP.fullmatch(found.header.text):
        faults.append(
            f"{where}: clasp cannot read the header; "
            f"expected spaces, not tabs, and nothing after the numbers: {right}"
        )

    variables = int(announced["variables"])
    if variables < found.highest_variable:
        faults.append(
            f"{where}: the header announces {variables} variables, "
            f"but variable {found.highest_variable} is used."
        )
    # A variable of the puzzle that no clause has is left to the search for a wrong model.
    idle = variables - sum(variable <= variables for variable in found.variables | meaningful)
    if idle > 0:
        faults.append(
            f"{where}: the header announces {variables} variables, but no clause uses {idle} of "
            f"them. Each of those may be true or false, so there are {_power_of_two(idle)} times "
            "as many models."
        )

    clauses = int(announced["clauses"])
    if clauses != found.clauses:
        faults.append(
            f"{where}: the header announces {clauses} clauses, "
            f"but there are {found.clauses}. clasp passes over that in silence."
        )
    if clauses > found.clauses:
        faults += _lacking_zeros(dimacs, found.open_lines, clauses - found.clauses)
    return faults


def _power_of_two(exponent: int) -> str:
    """Write it out if it is short."""
    return str(2**exponent) if exponent <= 20 else f"2^{exponent}"


def _lacking_zeros(dimacs: Dimacs, open_lines: list[_OpenLine], missing: int) -> list[str]:
    """Name the lines most likely to lack a 0: the shortest, as a line that was wrapped is full."""
    shortest = sorted(open_lines)[: min(missing, _MOST_LINES)]
    return [
        f"{dimacs.name}:{line}: this line may lack its 0; it runs on into the next clause."
        for line in sorted(open_line.line for open_line in shortest)
    ]


# Clauses that reject an assignment


def false_clauses(dimacs: Dimacs, true: set[int]) -> list[Clause]:
    """Return the clauses in which these literals make every literal false."""
    false = {-literal for literal in true}
    return [clause for clause in dimacs.clauses() if false.issuperset(clause.literals)]


def conflicting_clauses(dimacs: Dimacs, true: set[int]) -> list[Clause]:
    """Return clauses that rule out these literals together, though any fewer of them do not.

    Each clause becomes a constraint with a switch, and clingo finds a core among the switches.
    """
    undecided = [clause for clause in dimacs.clauses() if true.isdisjoint(clause.literals)]
    program = Program([Source("the formula", "")])
    atom_of: dict[int, int] = {}  # an open variable: clingo's atom for it
    clause_of: dict[int, Clause] = {}  # a switch: its clause
    with program.control.backend() as backend:

        def free_atom() -> int:
            atom = backend.add_atom()
            backend.add_rule([atom], choice=True)
            return int(atom)

        for clause in undecided:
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
