"""What every kind of puzzle has: its size, its clues, and a way to solve and to check it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import ClassVar, NamedTuple, TypeVar

import clingo

from puzzlecore.asp.program import Program
from puzzlecore.errors import AnswerIsNo, SolverError
from puzzlecore.grid import Pair, Violation

P = TypeVar("P", bound="Puzzle")
# A solution, or part of one: pairs (cell, hour) of a maze, or segments (P, Q) of a loop.
Answer = frozenset[Pair]

Note = Callable[[str], None]  # told what a user might like to know; only a command prints it


def ignore(_message: str) -> None:
    """Take a note that nobody wants."""


def solver_limit(limit: int) -> int:
    """Return a limit that clasp accepts. More than it could ever list becomes 0: all."""
    return limit if limit < 2**31 else 0


@dataclass(init=False, repr=False, eq=False)  # a record, so that a worker may send it
class Clues(Mapping[int, int]):
    """What some cells hold from the start, in the order of the cells."""

    _held: dict[int, int]

    def __init__(self, held: Mapping[int, int] | Iterable[Pair] = ()) -> None:
        self._held = dict(sorted(dict(held).items()))

    def __getitem__(self, cell: int) -> int:
        return self._held[cell]

    def __contains__(self, cell: object) -> bool:
        return cell in self._held

    def __iter__(self) -> Iterator[int]:
        return iter(self._held)

    def __len__(self) -> int:
        return len(self._held)

    def __hash__(self) -> int:
        return hash(tuple(self._held.items()))

    def __repr__(self) -> str:
        return repr(self._held)

    def items(self) -> ItemsView[int, int]:
        return self._held.items()


class Marks(NamedTuple):
    """What someone has written on a board."""

    chosen: Answer = frozenset()
    crossed: Answer = frozenset()
    faults: tuple[Violation, ...] = ()  # seen while reading: a wrong size, a changed circle
    fits: bool = True  # False when the size is wrong, so that nothing else can be judged
    pencil: str = ""  # the lines of the player's own notes, which are handed on and never read


@dataclass(frozen=True)
class Puzzle(ABC):
    """A puzzle of any kind. `str` gives the course's text.

    Public: `kind`, `columns`, `rows`, `name` and `notes`.
    """

    kind: ClassVar[str]  # as on the command line, such as 'hourmaze'
    title: ClassVar[str]  # as in a sentence, such as 'Hour Maze'
    article: ClassVar[str] = "a"  # before the title
    clue_noun: ClassVar[str]
    cell_noun: ClassVar[str] = "cell"
    solution_noun: ClassVar[str] = "solution"
    has_segments: ClassVar[bool] = False  # whether a player joins cells, rather than fills them

    columns: int
    rows: int
    clues: Clues = field(default=Clues(), repr=False)
    name: str = field(default="<puzzle>", compare=False, kw_only=True)
    own_title: str = field(default="", compare=False, kw_only=True, repr=False)  # its file's
    notes: tuple[str, ...] = field(default=(), compare=False, kw_only=True)  # the reader's
    # Some formats also hold the player's progress.
    saved: Marks = field(default=Marks(), compare=False, kw_only=True, repr=False)

    @property
    def size(self) -> int:
        """The number of cells."""
        return self.columns * self.rows

    @property
    def values(self) -> range:
        """What a player may write in a cell, for the library's moves."""
        return range(0)

    def with_clues(self: P, clues: Mapping[int, int] | Iterable[Pair]) -> P:
        """Return the same board with these clues in place of its own."""
        return replace(self, clues=Clues(clues))

    def wrong_size(self, columns: int, rows: int) -> Marks:
        """Return the marks of a solution that was written for a board of another size."""
        message = f"the size is {columns}x{rows}, but the puzzle's is {self.columns}x{self.rows}"
        return Marks(faults=(Violation(0, message),), fits=False)

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def format_answer(self, answer: Answer) -> str:
        """Write a solution as the course does."""

    @abstractmethod
    def facts(self) -> str:
        """Write the puzzle as an ASP instance."""

    @abstractmethod
    def program(self, optional: Sequence[Pair] = ()) -> Program:
        """Ground the kind's encoding, so that assumptions can put the `optional` clues on."""

    @abstractmethod
    def answer_in(self, model: clingo.Model) -> Answer:
        """Read the solution in an answer set of `program`."""

    @abstractmethod
    def violations(self, answer: Answer) -> list[Violation]:
        """List the rules that an answer breaks, with no help from the encoding."""

    def faults_in(self, marks: Marks) -> list[Violation]:
        """List all that is wrong with a written solution: in how it was read, and by the rules."""
        if not marks.fits:
            return list(marks.faults)
        return [*marks.faults, *self.violations(marks.chosen)]

    def answers(self, limit: int, note: Note = ignore) -> list[Answer]:
        """Find up to `limit` solutions (0: all), each passed by the checker."""
        answers = [self.answer_in(model) for model in self.program().models(limit)]
        for answer in answers:
            broken = self.violations(answer)
            if broken:
                raise SolverError(f"the solver's answer is wrong: {broken[0]}")
        return answers

    def count(self, limit: int) -> int:
        """Count the solutions, up to `limit` (0: all)."""
        return self.program().count(limit)

    def no_solution_hint(self) -> str:
        """Return words to add to 'no solution', if the puzzle looks misread."""
        return ""

    def _repr_svg_(self) -> str:
        return as_svg(self)


@singledispatch
def as_svg(puzzle: object) -> str:
    """Draw a puzzle for Jupyter. Drawing lies above this module, so api.py registers the way."""
    raise NotImplementedError


def two_answers(puzzle: Puzzle, wanted: str, note: Note = ignore) -> list[Answer]:
    """Find one solution or two. Without any, say that the `wanted` thing cannot be had."""
    answers = puzzle.answers(2, note)
    if not answers:
        cause = puzzle.no_solution_hint() or " (`puzzlelab why` explains)"
        raise AnswerIsNo(f"{puzzle.name}: no solution, so no {wanted}{cause}")
    return answers
