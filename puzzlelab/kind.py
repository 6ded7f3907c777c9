"""What the verbs need to know about a kind of puzzle. Each kind is one `Kind`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar

from puzzlecore.asp import Program
from puzzlecore.aspsource import Source
from puzzlecore.grid import Pair, Violation
from puzzlecore.text import Text
from puzzlelab.reasoning import Position

Clues = dict[int, int]  # cell: what it holds
# A solution, or part of one: pairs (cell, hour) of a maze, or segments (P, Q) of a loop.
Answer = frozenset[Pair]


class Puzzle(Protocol):
    @property
    def columns(self) -> int: ...
    @property
    def rows(self) -> int: ...
    @property
    def clues(self) -> Clues: ...
    def _replace(self, *, clues: Clues) -> "Puzzle": ...


class Marks(NamedTuple):
    """What someone has written on a board."""

    chosen: Answer = frozenset()
    crossed: Answer = frozenset()
    faults: Sequence[Violation] = ()  # seen while reading: a wrong size, a changed circle
    fits: bool = True  # False when the size is wrong, so that nothing else can be judged


def wrong_size(puzzle: Puzzle, columns: int, rows: int) -> Marks:
    message = f"the size is {columns}x{rows}, but the puzzle's is {puzzle.columns}x{puzzle.rows}"
    return Marks(faults=[Violation(0, message)], fits=False)


class Glyphs(NamedTuple):
    """A board as text: three characters for a cell and for what is below it, one beside it."""

    cell: Callable[[int], str]
    link: Callable[[int, int], str]


P = TypeVar("P")


@dataclass(frozen=True)
class Kind(Generic[P]):
    name: str
    title: str
    goal: str
    rules: Sequence[str]  # numbered from 1, as in the assignment
    clue_noun: str

    # Files.
    recognises: Callable[[Text], bool]
    read: Callable[[Text], tuple[P, Marks]]
    writers: Mapping[str, Callable[[P, Marks], str]]
    read_marks: Callable[[P, Text], Marks]
    format_solution: Callable[[P, Answer], str]
    file_names: tuple[str, str]  # patterns for a generated puzzle and its solution

    # Solving and judging.
    solve: Callable[[P, int], list[Answer]]
    violations: Callable[[P, Answer], list[Violation]]
    program: Callable[[P, Sequence[Pair]], Program]  # ground, with these further clues left open
    clue_atom: Callable[[P, int, int], tuple[str, bool]]  # and whether to deny it when left out
    pair_atom: Callable[[P, Pair], str]
    answer: Callable[[P, list[tuple[int, ...]]], Answer]  # from the shown atoms' arguments
    shown: str

    # Explaining.
    position: Callable[[P], Position]
    name_clue: Callable[[P, int, int], str]
    name_pair: Callable[[P, Pair], str]
    blame: Callable[[P], str]  # the rules that an unsolvable puzzle breaks, if reasoning finds none
    glyphs: Callable[[P, Marks, Answer], Glyphs]  # the last pairs stand out
    drawing: Callable[[P, Answer], list[Source]]

    # Setting.
    depths: Mapping[str, int]  # for each level, its deepest supposition
    unfit: Callable[[int, int], str | None]  # why no puzzle has this size
    invent: Callable[[int, int, Random], tuple[P, Answer]]  # without clues
    possible_clues: Callable[[P, Answer], Clues]
    # For kinds where all its clues may not single a solution out: another, changed near cells.
    vary: Callable[[P, Answer, Sequence[int], Random], Answer] = lambda _p, same, _cells, _r: same
    is_varied: Callable[[Clues], bool] = lambda _clues: True
