"""What debugging needs to know of a kind of puzzle. kinds/KIND/debugging.py supplies it."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from clingo import Symbol

from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.grid import Pair
from puzzlelab.diagnosis.rejection import BrokenInstance
from puzzlelab.diagnosis.trial import Trial
from puzzlelab.puzzle import Puzzle

Given = TypeVar("Given", bound=Puzzle, contravariant=True)  # a puzzle that is only passed in


class Subject(NamedTuple):
    """A student's program, and how it speaks of a puzzle."""

    files: Sequence[Source]
    instance: Source | None = None  # from --instance; None stands for our own facts
    predicate: str | None = None  # from --predicate; None stands for the assignment's


class Vocabulary(NamedTuple):
    """The atoms in which a program writes the pairs of a solution."""

    predicate: Signature
    atoms: Mapping[Pair, Symbol]
    aliases: Mapping[Symbol, Symbol] = {}  # other accepted spellings of those atoms
    guess: str = ""  # the shape in which the atoms were taken, if that had to be guessed


class Numbering(NamedTuple):
    """What the variables of a student's formula mean, and the words for them."""

    pairs: Mapping[int, Pair]  # a variable: the pair that it puts into the solution
    name_literal: Callable[[Pair, bool], str]  # says that a pair is in the solution, or is not
    puzzle_noun: str
    advice: str  # for when the numbering goes beyond the formula's variables


class Debugging(Protocol[Given]):
    """How students' programs and formulas speak of one kind of puzzle."""

    @property
    def SOLUTION_NOUN(self) -> str:
        """What a solution is called in a sentence."""

    @property
    def LARGE_RULE_ADVICE(self) -> str:
        """The usual cure for a rule that grows faster than the board, or ''."""

    def check(self, puzzle: Given, subject: Subject, /) -> None:
        """Raise PuzzleError if the program cannot fairly be tried on this puzzle."""

    def trial(self, puzzle: Given, subject: Subject, /) -> Trial:
        """Put the program together with what the assignment gives it."""

    def vocabulary(self, puzzle: Given, subject: Subject, trial: Trial, /) -> Vocabulary:
        """Find the program's output atoms, or raise PuzzleError."""

    def remarks(self, trial: Trial, vocabulary: Vocabulary, /) -> list[str]:
        """Return what the student should know about the output, though it is no fault."""

    def place(self, puzzle: Given, instance: BrokenInstance, causes: Sequence[Pair], /) -> set[int]:
        """Return the cells at which a ground rule lies. `causes` are the pairs that break it."""

    def small_board(self) -> Puzzle | None:
        """Return a board on which to count the rules of a program too slow for the real one."""

    def numbering(self, puzzle: Given, term: str, /) -> Numbering:
        """Work out the term of --variable, or raise PuzzleError."""
