"""An assignment about a kind of puzzle: its cases are boards, and the kind's checker judges.

A kind's subclass says in which atoms a program writes the pairs of a solution.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import ClassVar, NamedTuple

from puzzlecore.asp.sources import Source
from puzzlecore.grid import Pair, Violation
from puzzlecore.processes.workers import Worker
from puzzlelab.drawing.overlay import pointing_at
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import (
    DUPLICATES,
    EXTRA,
    OWN,
    Assignment,
    Case,
    Culprit,
    Fault,
    Paragraph,
    Solutions,
)
from puzzlelab.judge.limits import DEFAULT_LIMITS, WORKER_ERRORS, Limits
from puzzlelab.judge.runner import Vocabulary, as_number
from puzzlelab.judge.shown import Answer
from puzzlelab.puzzle import Marks, Puzzle

MOST_SOLUTIONS = 250  # of a puzzle with more, only so many are compared


class Notation(NamedTuple):
    """How a program writes the pairs of a solution, on boards of one size."""

    vocabulary: Vocabulary
    pair_of: Mapping[str, Pair]  # for each of its atoms, in their order

    def pairs(self, atoms: Iterable[str]) -> frozenset[Pair]:
        """Return the pairs that some atoms stand for. Strays are left out."""
        return frozenset(self.pair_of[atom] for atom in atoms if atom in self.pair_of)

    def answer(self, pairs: frozenset[Pair]) -> Answer:
        """Write some pairs as atoms."""
        return frozenset(atom for atom, pair in self.pair_of.items() if pair in pairs)


class Numbering(NamedTuple):
    """What the variables of a student's formula mean, and the words for them."""

    pairs: Mapping[int, Pair]  # a variable: the pair that it puts into the solution
    name_literal: Callable[[Pair, bool], str]  # says that a pair is in the solution, or is not
    puzzle_noun: str
    advice: str  # for when the numbering goes beyond the formula's variables


@dataclass(frozen=True)
class BoardAssignment(Assignment, ABC):
    """The assignment of one kind of puzzle."""

    large_rule_advice: ClassVar[str] = ""  # the cure for a rule that grows faster than the board
    # On this one, the rules of a program are counted if it is too slow for the real board.
    small_board: ClassVar[Puzzle | None] = None

    seed: int = 0  # 0 takes the fixed test puzzles
    puzzles: Mapping[str, Puzzle] = field(default_factory=dict)  # the teacher's own, by name
    allowed: Limits = DEFAULT_LIMITS  # on our solving each of those

    @abstractmethod
    def notation(self, puzzle: Puzzle) -> Notation:
        """Return the atoms of this puzzle's answers."""

    @abstractmethod
    def place(self, puzzle: Puzzle, culprit: Culprit) -> set[int]:
        """Return the cells at which a ground rule lies."""

    @abstractmethod
    def for_why(self, program: Subject, puzzle: Puzzle, predicate: str | None) -> "BoardAssignment":
        """In the worker: fit the assignment to --instance and --predicate, or raise PuzzleError."""

    @abstractmethod
    def numbering(self, puzzle: Puzzle, term: str) -> Numbering:
        """Work out the term of `why --cnf --variable`, or raise PuzzleError."""

    def unsolved(self, puzzle: Puzzle) -> Case:
        """Make a board a case that lists none of its solutions."""
        facts = Source("the instance", puzzle.facts())
        vocabulary = self.notation(puzzle).vocabulary
        none_listed = Solutions(frozenset(), is_all=False)
        return Case(puzzle.name, facts, vocabulary, none_listed, puzzle=puzzle)

    def case_of(self, puzzle: Puzzle, most_solutions: int = MOST_SOLUTIONS) -> Case:
        """Solve a board, and make it a case."""
        pairs = tuple(self.notation(puzzle).pair_of.values())
        return self.unsolved(puzzle)._replace(solutions=_solved(puzzle, pairs, most_solutions))

    def own_cases(self) -> Iterator[Case]:
        """Yield the teacher's puzzles. One that is too hard for us is left to the checker."""
        puzzles = self.puzzles.values()
        boards = tuple((one, tuple(self.notation(one).pair_of.values())) for one in puzzles)
        solved = _solved_within(self.allowed, boards)
        for name, puzzle in self.puzzles.items():
            case = self.unsolved(puzzle)
            yield case._replace(name=name, role=OWN, solutions=solved.get(puzzle, case.solutions))

    def public(self) -> Assignment:
        return replace(self, puzzles={})

    def why_wrong(self, case: Case, answer: Answer) -> list[Violation]:
        """Return an answer's strays, or else the rules that it breaks."""
        notation = self.notation(board_of(case))
        strays = sorted(answer - notation.pair_of.keys())
        if strays:
            return [Violation(0, f"{atom} has no place on the board") for atom in strays]
        return board_of(case).violations(notation.pairs(answer))

    def describe(self, case: Case, fault: Fault) -> str:
        noun = self.solution_noun
        if fault.kind == EXTRA:
            return accepting(fault.violations[0], "answer" if noun == "solution" else noun)
        if fault.kind == DUPLICATES:
            return f"one {noun} has several answer sets"
        return f"a right {noun} is missing"

    def draw(self, case: Case, fault: Fault, culprits: Sequence[Culprit]) -> Paragraph:
        """Show the witness on the board, and point at where it breaks a rule or is rejected."""
        puzzle = board_of(case)
        cells = set(fault.violations[0].cells) if fault.violations else set()
        for culprit in culprits:
            cells |= self.place(puzzle, culprit)
        marks = Marks(self.notation(puzzle).pairs(fault.witness))
        return Paragraph("", pointing_at(sorted(cells), marks))


def board_of(case: Case) -> Puzzle:
    """Return the puzzle of a case that has one."""
    assert case.puzzle is not None
    return case.puzzle


def accepting(broken: Violation, noun: str = "answer") -> str:
    """Say that a wrong answer is accepted, and which rule it breaks."""
    cause = f"breaks {broken}" if broken.rule else f"is no solution: {broken}"
    return f"accepts a wrong {noun}, which {cause}"


@lru_cache(maxsize=1)  # a whole class is run on the same puzzles
def _solved_within(
    allowed: Limits, boards: tuple[tuple[Puzzle, tuple[Pair, ...]], ...]
) -> dict[Puzzle, Solutions]:
    """Solve each puzzle, which comes with all its pairs. Leave out those that pass a limit."""
    solved = {}
    with Worker() as worker:
        for puzzle, pairs in boards:
            with suppress(*WORKER_ERRORS):
                solved[puzzle] = limits.call(
                    worker, allowed, _solved, puzzle, pairs, MOST_SOLUTIONS
                )
    return solved


@lru_cache(maxsize=4096)  # a whole class is run on the same boards
def _solved(puzzle: Puzzle, pairs: tuple[Pair, ...], limit: int) -> Solutions:
    found = puzzle.answers(limit)
    return Solutions(frozenset(as_number(pairs, one) for one in found), is_all=len(found) < limit)
