"""The atoms in which a program gives its answer, and asking the solver for a certain answer."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from clingo import Model, Symbol

from puzzlecore.asp.program import Program
from puzzlecore.asp.syntax import Signature

Atoms = frozenset[Symbol]  # an answer: the output atoms that are true


class Output(NamedTuple):
    """What an answer is made of. Any other atom of these predicates is a stray, and is wrong."""

    predicates: Sequence[Signature]
    atoms: Sequence[Symbol]  # all that an answer may hold, in the order in which to report them
    aliases: Mapping[Symbol, Symbol] = {}  # other accepted spellings of those atoms
    title: str = ""  # what to call the predicates, if not by their own names


def ground_atoms(program: Program, predicates: Sequence[Signature]) -> dict[Symbol, int]:
    """Return the atoms of these predicates that can be true, each with its solver literal."""
    found = {}
    for name, arity in predicates:
        is_positive = not name.startswith("-")
        atoms = program.control.symbolic_atoms
        for atom in atoms.by_signature(name.removeprefix("-"), arity, is_positive):
            if atom.literal:
                found[atom.symbol] = atom.literal
    return found


def true_atoms(model: Model, atoms: Mapping[Symbol, int]) -> list[Symbol]:
    """Return those of `ground_atoms` that hold in an answer set."""
    return [atom for atom, literal in atoms.items() if model.is_true(literal)]


def end_step(program: Program) -> None:
    """Make clasp finish its preprocessing, by a search that fails at once.

    If a program has disjunctions, the first search under assumptions can miss an answer set that
    every later one finds (seen with clingo 5.8).
    """
    with program.control.backend() as backend:
        atom = backend.add_atom()
        backend.add_rule([atom])
    program.control.solve([atom, -atom])


class Answers:
    """The answers of a ground program. If it optimises, only its optimal answer sets count."""

    def __init__(self, program: Program, output: Output) -> None:
        self._program = program
        self._ground = ground_atoms(program, output.predicates)
        self.no_strays: list[int] = []  # assumptions that keep every stray atom false
        self.literals: dict[Symbol, int] = {}  # true when the atom holds in any of its spellings

        end_step(program)
        allowed = set(output.atoms)
        with program.control.backend() as backend:
            for spelling, literal in self._ground.items():
                atom = output.aliases.get(spelling, spelling)
                if atom not in allowed:
                    self.no_strays.append(-literal)
                    continue
                if atom not in self.literals:
                    self.literals[atom] = backend.add_atom()
                backend.add_rule([self.literals[atom]], [literal])

    def answer_sets(self, answer: Atoms, limit: int) -> list[set[Symbol]]:
        """Return up to `limit` whole answer sets that give exactly this answer."""
        if not self._can_derive(answer):
            return []
        answer_sets = []
        cost = []
        for model in self._program.models(limit, self.exactly(answer)):
            answer_sets.append(set(model.symbols(atoms=True)))
            cost = model.cost
        # Those were the best with this answer, but another answer may be better still.
        if cost and cost != self._optimum:
            return []
        return answer_sets

    def is_outdone(self, answer: Atoms) -> bool:
        """Tell whether the rules allow this answer, and only the optimisation excludes it."""
        if not self._can_derive(answer):
            return False
        costs = [model.cost for model in self._program.models(1, self.exactly(answer))]
        return any(cost != self._optimum for cost in costs)

    def other_than(self, answers: Sequence[Atoms], limit: int) -> Iterator[list[Symbol]]:
        """Forbid these answers for good, and yield the output of up to `limit` answer sets."""
        optimum = self._optimum  # found first, since the forbidden answers may be the best
        with self._program.control.backend() as backend:
            for answer in answers:
                if self._can_derive(answer):
                    backend.add_rule([], self.exactly(answer))
        for model in self._program.models(limit):
            if model.cost == optimum:
                yield true_atoms(model, self._ground)

    @cached_property
    def _optimum(self) -> list[int]:
        """The cost of the best answer sets. It is empty if nothing is optimised."""
        costs = [model.cost for model in self._program.models(1)]
        return min(costs, default=[])

    def _can_derive(self, answer: Atoms) -> bool:
        return answer <= self.literals.keys()

    def exactly(self, answer: Atoms) -> list[int]:
        """Return the literals that all hold when the output is this answer and nothing more."""
        signed = []
        for atom, literal in self.literals.items():
            signed.append(literal if atom in answer else -literal)
        return signed + self.no_strays
