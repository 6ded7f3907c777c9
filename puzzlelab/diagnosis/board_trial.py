"""A trial on a puzzle: the translation between a program's atoms and the pairs on a board."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from clingo import Symbol

from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair, Violation
from puzzlelab.diagnosis.output import Atoms, Output, ground_atoms, true_atoms
from puzzlelab.diagnosis.protocol import Debugging, Subject, Vocabulary
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Puzzle


def debugging_of(puzzle: Puzzle) -> Debugging[Puzzle]:
    """Load what the puzzle's kind knows about debugging, or say that it has nothing."""
    load = kind_of(puzzle).debugging
    if load is None:
        raise PuzzleError(
            f"{puzzle.name}: programs and formulas for {puzzle.title} cannot be examined; "
            "why works on it without --program and --cnf"
        )
    return load()


class BoardTrial:
    """A student's program and one puzzle."""

    def __init__(self, subject: Subject, puzzle: Puzzle) -> None:
        self.subject = subject
        self.puzzle = puzzle
        self.debugging = debugging_of(puzzle)
        self.trial = self.debugging.trial(puzzle, subject)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The program's output atoms. To find them may take grounding, so it is put off."""
        return self.debugging.vocabulary(self.puzzle, self.subject, self.trial)

    @cached_property
    def output(self) -> Output:
        """The vocabulary without the board, with its atoms in the order of the cells."""
        vocabulary = self.vocabulary
        atoms = [vocabulary.atoms[pair] for pair in sorted(vocabulary.atoms)]
        return Output([vocabulary.predicate], atoms, vocabulary.aliases)

    @cached_property
    def _pair_of(self) -> dict[Symbol, Pair]:
        pair_of = {atom: pair for pair, atom in self.vocabulary.atoms.items()}
        for alias, atom in self.vocabulary.aliases.items():
            pair_of[alias] = pair_of[atom]
        return pair_of

    def as_atoms(self, answer: Answer) -> Atoms:
        """Write an answer in the program's atoms."""
        return frozenset(self.vocabulary.atoms[pair] for pair in answer)

    def as_pairs(self, atoms: Iterable[Symbol]) -> list[Pair]:
        """Return the pairs that some output atoms stand for. Strays are left out."""
        return [self._pair_of[atom] for atom in atoms if atom in self._pair_of]

    def violations(self, atoms: Sequence[Symbol]) -> list[Violation]:
        """Return what is wrong with an output: its strays, or else the rules that it breaks."""
        strays = [atom for atom in atoms if atom not in self._pair_of]
        if strays:
            return [Violation(0, f"{atom} has no place on the board") for atom in strays]
        return self.puzzle.violations(frozenset(self.as_pairs(atoms)))

    def answers(self, limit: int) -> list[Answer]:
        """Return the answers of up to `limit` of the program's answer sets."""
        program = self.trial.program
        atoms = ground_atoms(program, self.output.predicates)
        return [frozenset(self.as_pairs(true_atoms(m, atoms))) for m in program.models(limit)]
