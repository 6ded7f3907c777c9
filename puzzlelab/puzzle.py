"""Puzzles, solutions and progress: immutable, and the same for both kinds."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Protocol, TypeVar

from puzzlecore.errors import AnswerIsNo
from puzzlecore.grid import Pair, Violation

if TYPE_CHECKING:
    from puzzlelab.kinds.known import Known

P = TypeVar("P")
AnyPuzzle = TypeVar("AnyPuzzle", bound="Puzzle")
# A solution, or part of one: pairs (cell, hour) of a maze, or segments (P, Q) of a loop.
Answer = frozenset[Pair]

Note = Callable[[str], None]  # told what a user might like to know; only a command prints it


def ignore(_message: str) -> None:
    pass


class Clues(Mapping[int, int]):
    """What some cells hold from the start, in the order of the cells."""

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


@dataclass(frozen=True)
class Puzzle(ABC):
    """An Hour Maze or a Masyu. `str` gives the course's text.

    Public: `kind`, `columns`, `rows`, `name` and `notes`.
    """

    kind: ClassVar[str]  # 'hourmaze' or 'masyu'

    columns: int
    rows: int
    clues: Clues = field(default=Clues(), repr=False)
    name: str = field(default="<puzzle>", compare=False, kw_only=True)
    notes: tuple[str, ...] = field(default=(), compare=False, kw_only=True)  # the reader's
    # A pzprv3 file also holds the player's progress.
    saved: Marks = field(default=Marks(), compare=False, kw_only=True, repr=False)

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def with_clues(self: AnyPuzzle, clues: Mapping[int, int] | Iterable[Pair]) -> AnyPuzzle:
        return replace(self, clues=Clues(clues))

    def wrong_size(self, columns: int, rows: int) -> Marks:
        message = f"the size is {columns}x{rows}, but the puzzle's is {self.columns}x{self.rows}"
        return Marks(faults=(Violation(0, message),), fits=False)

    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def _repr_svg_(self) -> str: ...


class Solvable(Protocol):
    """What every package may ask of a puzzle. Each declares what more it needs."""

    title: ClassVar[str]
    clue_noun: ClassVar[str]

    @property
    def name(self) -> str: ...
    @property
    def columns(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def size(self) -> int: ...
    @property
    def clues(self) -> Clues: ...
    def with_clues(self: P, clues: Mapping[int, int] | Iterable[Pair]) -> P: ...

    def answers(self, limit: int, note: Note = ignore) -> list[Answer]:
        """Up to `limit` solutions (0: all), each passed by the checker."""

    def violations(self, answer: Answer) -> list[Violation]: ...

    def format_answer(self, answer: Answer) -> str: ...

    def possible_clues(self, answer: Answer) -> dict[int, int]:
        """Every clue that this solution keeps."""

    def name_pair(self, pair: Pair) -> str: ...

    def no_solution_hint(self) -> str:
        """Words to add to 'no solution', if the puzzle looks misread."""


def two_answers(puzzle: Solvable, wanted: str, note: Note = ignore) -> list[Answer]:
    """One solution or two, for something that cannot be had without."""
    if answers := puzzle.answers(2, note):
        return answers
    cause = puzzle.no_solution_hint() or " (`puzzlelab why` explains)"
    raise AnswerIsNo(f"{puzzle.name}: no solution, so no {wanted}{cause}")


@dataclass(frozen=True)
class Solution:
    """`str` gives the course's text. Public: `puzzle`."""

    puzzle: Known
    answer: Answer = field(repr=False)

    def __str__(self) -> str:
        return self.puzzle.format_answer(self.answer)

    def _repr_svg_(self) -> str:
        return Progress(self.puzzle, Marks(self.answer))._repr_svg_()


@dataclass(frozen=True)
class Progress:
    """A puzzle that is partly solved. `str` gives a progress file. Public: `puzzle`."""

    puzzle: Known
    marks: Marks = field(repr=False)

    def __str__(self) -> str:
        from puzzlelab.rendering import text
        from puzzlelab.rendering.overlay import Overlay

        return text.board(self.puzzle, Overlay(self.marks))

    def _repr_svg_(self) -> str:
        from puzzlelab.rendering import pictures
        from puzzlelab.rendering.overlay import Overlay

        return pictures.svg(self.puzzle, Overlay(self.marks))
