"""A student's program, ground with one puzzle."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import clingo

from puzzlecore.asp import sources, syntax
from puzzlecore.asp.program import GRID_OPTIONS, Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature, Statement
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair, Violation
from puzzlecore.loops.segments import Knowledge
from puzzlelab.debugging import vocabulary
from puzzlelab.debugging.vocabulary import Vocabulary
from puzzlelab.puzzle import Answer, Puzzle

_INSTANCE = {
    "masyu": {("black", 1), ("white", 1), ("board_rows", 1), ("size", 1)},
    "hourmaze": {("columns", 1), ("rows", 1), ("clue", 3), ("wall_right", 2), ("wall_below", 2)},
}


class Subject(NamedTuple):
    """The program's files and, for a maze, how it speaks of one."""

    files: Sequence[Source]
    instance: Source | None = None  # None: the puzzle as our own facts
    predicate: str = "hour/3"


class Trial:
    def __init__(self, subject: Subject, puzzle: Puzzle) -> None:
        self.subject, self.puzzle = subject, puzzle
        self.own = [*subject.files, *filter(None, [subject.instance])]
        self.given = [] if subject.instance else [Source("the instance", puzzle.facts())]
        self.instance_predicates = set() if subject.instance else _INSTANCE[puzzle.kind]
        if puzzle.kind == "masyu":
            self.given.append(Knowledge.addition())
            self.instance_predicates = _INSTANCE["masyu"]

    @cached_property
    def program(self) -> Program:
        options = GRID_OPTIONS if self.puzzle.kind == "masyu" else ()
        return Program([*self.own, *self.given], options).ground()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        if self.puzzle.kind == "masyu":
            if not self.deriving({("seg", 2)}):
                raise PuzzleError(
                    f"{self.own[0].name}: no rule derives seg/2; "
                    "decode.py reads atoms, not what #show writes"
                )
            return vocabulary.for_masyu(self.puzzle)
        return vocabulary.for_maze(self.puzzle, self.program, self.subject.predicate)

    @cached_property
    def statements(self) -> list[Statement]:
        """The student's own, in the order of the files."""
        return [s for s in syntax.statements(self.own) if s.part == "base" and s.source]

    def deriving(self, predicates: set[Signature]) -> list[Statement]:
        return [s for s in self.statements if syntax.derived(s.node) & predicates]

    def outputs(self, program: Program) -> dict[clingo.Symbol, int]:
        """The atoms of the output predicate that can be true, with their literals."""
        atoms = program.control.symbolic_atoms.by_signature(*self.vocabulary[:2])
        return {atom.symbol: atom.literal for atom in atoms if atom.literal}

    def literals(self, program: Program) -> dict[Pair, int]:
        """For each pair that the program can give, a literal that says it does."""
        spellings: dict[Pair, list[int]] = {}
        for symbol, literal in self.outputs(program).items():
            if symbol in self.vocabulary.pairs:
                spellings.setdefault(self.vocabulary.pairs[symbol], []).append(literal)
        found = {}
        with program.control.backend() as backend:
            for pair, literals in spellings.items():
                found[pair] = backend.add_atom()
                for literal in literals:
                    backend.add_rule([found[pair]], [literal])
        return found

    def strays(self, program: Program) -> list[int]:
        """The literals of output atoms that mean nothing on this board."""
        outputs = self.outputs(program).items()
        return [literal for symbol, literal in outputs if symbol not in self.vocabulary.pairs]

    def read(self, atoms: Sequence[clingo.Symbol]) -> tuple[Answer, list[Violation]]:
        """The answer that these true output atoms give, and the rules that it breaks."""
        pairs = self.vocabulary.pairs
        answer = frozenset(pairs[atom] for atom in atoms if atom in pairs)
        strays = [Violation(0, f"{a} has no place on the board") for a in atoms if a not in pairs]
        return answer, strays or self.puzzle.violations(answer)


def read_subject(paths: Sequence[str], instance: str | None, predicate: str | None) -> Subject:
    own_instance = sources.read(instance) if instance else None
    return Subject([sources.read(path) for path in paths], own_instance, predicate or "hour/3")


def cited(statement: Statement) -> str:
    assert statement.source
    return f"  {statement.source.name}:{statement.line}  {statement.text[:300]}"
