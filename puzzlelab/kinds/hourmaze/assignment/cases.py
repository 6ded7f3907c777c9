"""What the judge needs to know of an Hour Maze in ASP or in DIMACS: its mazes, and its atoms.

In --predicate and --variable, the student writes R, C and H for the row, the column and the hour,
all counted from 1.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import clingo

from hourmaze import HOURS
from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import Case, CaseResult, Culprit, Fault
from puzzlelab.judge.on_boards import BoardAssignment, Notation, Numbering
from puzzlelab.judge.runner import Runner, Setup, Vocabulary
from puzzlelab.kinds.hourmaze import names
from puzzlelab.kinds.hourmaze.assignment import mazes
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Puzzle

_INPUTS = (("columns", 1), ("rows", 1), ("clue", 3), ("wall_right", 2), ("wall_below", 2))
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


@dataclass(frozen=True)
class MazeAssignment(BoardAssignment):
    """An encoding gets the facts that hourmaze.lp gets, and gives each cell an hour."""

    pattern: str = _OUR_PATTERN  # the atom for row R, column C and hour H
    is_guess: bool = False

    def cases(self, results: Sequence[CaseResult]) -> Iterator[Case]:
        for name, maze in mazes.built_in(self.seed).items():
            yield self.case_of(maze)._replace(name=name)
        yield from self.own_cases()

    def notation(self, puzzle: Puzzle) -> Notation:
        return _notation(self.pattern, puzzle.columns, puzzle.rows)

    def setup(self, program: Subject, case: Case) -> Setup:
        if program.instance is not None:  # our predicates are then given no more
            case = case._replace(vocabulary=case.vocabulary._replace(inputs=()))
        return super().setup(program, case)

    def review(self, runner: Runner, case: Case, faults: Sequence[Fault]) -> dict[str, str]:
        if self.pattern == _OUR_PATTERN and runner.lacks(("hour", 3)):
            raise _derives_no(runner, _OUR_PREDICATE)
        notes = super().review(runner, case, faults)
        if self.is_guess:
            notes["guess"] = (
                f"The output is taken as {self.pattern}, for row R, column C and hour H, all "
                "from 1.\nIf that is wrong, give such an atom to --predicate"
            )
        return notes

    def place(self, puzzle: Puzzle, culprit: Culprit) -> set[int]:
        """A ground rule lies at the cells whose hours break it."""
        return {cell for cell, _hour in self.notation(puzzle).pairs(culprit.causes)}

    def for_why(self, program: Subject, puzzle: Puzzle, predicate: str | None) -> BoardAssignment:
        """Follow --predicate, which is NAME, NAME/ARITY, or a pattern such as cell(C-1,R-1,H)."""
        if predicate is None or predicate == _OUR_PREDICATE:
            return self
        if "(" in predicate:
            return replace(self, pattern=predicate)
        runner = Runner(self.setup(program, self.unsolved(puzzle)))
        return replace(self, pattern=_guessed(runner, puzzle, predicate), is_guess=True)

    def numbering(self, puzzle: Puzzle, term: str) -> Numbering:
        assert isinstance(puzzle, HourMaze)
        return _numbering(puzzle, term)


def _letters(columns: int, rows: int) -> Iterator[tuple[Pair, dict[str, int]]]:
    """Yield each pair of a cell and an hour, with its values of R, C and H."""
    for cell in range(columns * rows):
        row, column = divmod(cell, columns)
        for hour in HOURS:
            yield (cell, hour), {"R": row + 1, "C": column + 1, "H": hour}


# Programs


def _derives_no(runner: Runner, predicate: str) -> PuzzleError:
    return PuzzleError(
        f"{runner.program.name}: the program derives no {predicate}; "
        "for other predicates, use puzzlelab why with --instance and --predicate"
    )


def _guessed(runner: Runner, maze: Puzzle, predicate: str) -> str:
    """Return the usual pattern that fits the most of a predicate's ground atoms."""
    name, _, wanted_arity = predicate.partition("/")
    ground: set[str] = set()
    for other_name, arity, is_positive in runner.control.symbolic_atoms.signatures:
        if is_positive and other_name == name and wanted_arity in ("", str(arity)):
            ground.update(map(str, runner.ground_atoms((name, arity))))
    if not ground:
        raise _derives_no(runner, predicate)

    def fitting_atoms(pattern: str) -> int:
        return len(ground.intersection(_notation(pattern, maze.columns, maze.rows).pair_of))

    best = max((f"{name}({arguments})" for arguments in _layouts(maze.columns)), key=fitting_atoms)
    if fitting_atoms(best) == 0:
        raise PuzzleError(
            f"{runner.program.name}: {min(ground)} has no clear cell and hour; "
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


@lru_cache(maxsize=16)
def _notation(pattern: str, columns: int, rows: int) -> Notation:
    """Make the atom of each cell and hour from a pattern over R, C and H."""
    atoms = {pair: _filled_in(pattern, letters) for pair, letters in _letters(columns, rows)}
    pair_of = {str(atom): pair for pair, atom in atoms.items()}
    if len(pair_of) < len(atoms):
        raise PuzzleError(f"--predicate {pattern}: two cells or hours get the same atom")
    sample = next(iter(atoms.values()))
    predicate = sample.name, len(sample.arguments)
    return Notation(Vocabulary([predicate], list(pair_of), inputs=_INPUTS), pair_of)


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


def _numbering(maze: HourMaze, term: str) -> Numbering:
    """Work out the variable of each cell and hour, from arithmetic over R, C and H."""
    pairs: dict[int, Pair] = {}
    for pair, letters in _letters(maze.columns, maze.rows):
        variable = _variable(term, letters)
        if variable in pairs or not 1 <= variable <= _MAX_VARIABLE:
            cause = f"{names.name_clue(maze, *pair)} gets {variable}"
            if variable in pairs:
                cause += f", as does {names.name_clue(maze, *pairs[variable])}"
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
