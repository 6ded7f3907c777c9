"""How a student's program or formula speaks of a maze.

debugging/protocol.py says what each public name is for. In --predicate and --variable, the student
writes R, C and H for the row, the column and the hour, all counted from 1.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Sequence

import clingo

from hourmaze import HOURS
from puzzlecore import grid
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.diagnosis.protocol import Numbering, Subject, Vocabulary
from puzzlelab.diagnosis.rejection import BrokenInstance
from puzzlelab.diagnosis.trial import Trial
from puzzlelab.kinds.hourmaze import names
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

SOLUTION_NOUN = "solution"
LARGE_RULE_ADVICE = ""

_GIVEN = {("columns", 1), ("rows", 1), ("clue", 3), ("wall_right", 2), ("wall_below", 2)}
_OUR_PREDICATE = "hour/3"
_OUR_PATTERN = "hour(R,C,H)"
_ATOM = re.compile(r"[a-z_]\w*\([\w\s(),+*/\\-]*\)", re.ASCII)  # with arithmetic, without strings

_LONGEST_TERM = 500  # characters
_MAX_VARIABLE = 10**9 - 1
_OPERATORS: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}


def _letters(maze: HourMaze) -> Iterator[tuple[Pair, dict[str, int]]]:
    """Yield each pair of a cell and an hour, with its values of R, C and H."""
    for cell in range(maze.size):
        row, column = divmod(cell, maze.columns)
        for hour in HOURS:
            yield (cell, hour), {"R": row + 1, "C": column + 1, "H": hour}


# Programs


def check(_maze: HourMaze, _subject: Subject) -> None:
    """Any program may be tried on any maze."""


def trial(maze: HourMaze, subject: Subject) -> Trial:
    """Give the program our facts, unless it brings its own."""
    if subject.instance is not None:
        return Trial(subject.files, subject.instance)
    facts = Source("the instance", maze.facts())
    return Trial(subject.files, given=[facts], given_predicates=_GIVEN)


def small_board() -> None:
    """No one maze can stand in for another, since the walls decide a program's size."""


def place(_maze: HourMaze, _instance: BrokenInstance, causes: Sequence[Pair]) -> set[int]:
    """A ground rule lies at the cells whose hours break it."""
    return {cell for cell, _hour in causes}


def remarks(_trial: Trial, vocabulary: Vocabulary) -> list[str]:
    """Say how the output was understood, if that was a guess."""
    if not vocabulary.guess:
        return []
    return [
        f"The output is taken as {vocabulary.guess}, for row R, column C and hour H, all from 1.\n"
        "If that is wrong, give such an atom to --predicate."
    ]


def vocabulary(maze: HourMaze, subject: Subject, trial: Trial) -> Vocabulary:
    """Follow --predicate, which is NAME, NAME/ARITY, or a pattern such as cell(C-1,R-1,H)."""
    program = trial.program
    predicate = subject.predicate or _OUR_PREDICATE
    if "(" in predicate:
        return _from_pattern(maze, predicate)

    name, _, wanted_arity = predicate.partition("/")
    atoms = program.control.symbolic_atoms
    ground: set[clingo.Symbol] = set()
    for other_name, arity, is_positive in atoms.signatures:
        if is_positive and other_name == name and wanted_arity in ("", str(arity)):
            if predicate == _OUR_PREDICATE:
                return _from_pattern(maze, _OUR_PATTERN)
            ground.update(atom.symbol for atom in atoms.by_signature(name, arity))
    if not ground:
        raise PuzzleError(
            f"{program.name}: the program derives no {predicate}; "
            "for other predicates, use puzzlelab why with --instance and --predicate"
        )

    def fitting_atoms(candidate: Vocabulary) -> int:
        return len(ground.intersection(candidate.atoms.values()))

    candidates = []
    for arguments in _layouts(maze.columns):
        pattern = f"{name}({arguments})"
        candidates.append(_from_pattern(maze, pattern)._replace(guess=pattern))
    best = max(candidates, key=fitting_atoms)
    if fitting_atoms(best) == 0:
        raise PuzzleError(
            f"{program.name}: {min(ground)} has no clear cell and hour; "
            f"write its shape over R, C and H, as in --predicate '{name}(cell(R-1,C-1),H)'"
        )
    return best


def _layouts(columns: int) -> Iterator[str]:
    """Yield the usual ways to name a cell and its hour. Of those that fit alike, the first wins."""
    for hour in ("H", "H-1"):
        for row, column in (("R", "C"), ("R-1", "C-1")):
            for cell in (f"{row},{column}", f"{column},{row}"):
                yield f"{cell},{hour}"
                yield f"({cell}),{hour}"
                yield f"{hour},{cell}"
            cell_number = f"{columns}*(R-1)+{column}"
            yield f"{cell_number},{hour}"
            yield f"{hour},{cell_number}"


def _from_pattern(maze: HourMaze, pattern: str) -> Vocabulary:
    """Make the atom of each cell and hour from a pattern over R, C and H."""
    atoms = {pair: _filled_in(pattern, letters) for pair, letters in _letters(maze)}
    if len(set(atoms.values())) < len(atoms):
        raise PuzzleError(f"--predicate {pattern}: two cells or hours get the same atom")
    sample = next(iter(atoms.values()))
    return Vocabulary((sample.name, len(sample.arguments)), atoms)


def _filled_in(pattern: str, letters: dict[str, int]) -> clingo.Symbol:
    """Put numbers for R, C and H, and let clingo do the arithmetic."""
    refusal = f"--predicate {pattern}: expected a name, or an atom over R, C and H"
    atom = re.sub(r"\b[RCH]\b", lambda letter: str(letters[letter.group()]), pattern)
    if not _ATOM.fullmatch(atom):
        raise PuzzleError(refusal)
    try:
        return clingo.parse_term(atom, logger=lambda _code, _message: None)
    except RuntimeError:
        raise PuzzleError(refusal) from None


# Formulas


def numbering(maze: HourMaze, term: str) -> Numbering:
    """Work out the variable of each cell and hour, from arithmetic over R, C and H."""
    pairs: dict[int, Pair] = {}
    for pair, letters in _letters(maze):
        variable = _variable(term, letters)
        if variable in pairs or not 1 <= variable <= _MAX_VARIABLE:
            cause = f"{names.name_pair(maze, pair)} gets {variable}"
            if variable in pairs:
                cause += f", as does {names.name_pair(maze, pairs[variable])}"
            raise PuzzleError(f"--variable {term}: {cause}; expected a number of its own above 0")
        pairs[variable] = pair

    def name_literal(pair: Pair, is_true: bool) -> str:
        cell, hour = pair
        verb = "holds" if is_true else "does not hold"
        return f"{grid.place(cell, maze.columns)} {verb} {hour}"

    advice = "R, C and H all count from 1; if the term is right, some cell has no clause."
    return Numbering(pairs, name_literal, "maze", advice)


def _variable(term: str, letters: dict[str, int]) -> int:
    """Return the value of the term. Python only parses it, and never runs it."""
    try:
        return _value(ast.parse(term.strip()[:_LONGEST_TERM], mode="eval").body, letters)
    except (ValueError, SyntaxError, ZeroDivisionError, RecursionError, MemoryError):
        cause = "expected arithmetic only: numbers, R, C, H, + - * / % and brackets"
        raise PuzzleError(f"--variable {term}: {cause}") from None


def _value(node: ast.AST, letters: dict[str, int]) -> int:
    match node:
        case ast.Constant(int(number)):
            return number
        case ast.Name(letter) if letter in letters:
            return letters[letter]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, letters)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left, letters), _value(right, letters))
    raise ValueError("not arithmetic")
