"""Asking a program for its optimal answers. The budget counts conflicts, and not the clock."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from clingo import Control, Model, Symbol

from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import SolverError
from puzzlelab.diagnosis.output import ground_atoms
from puzzlelab.judge import shown
from puzzlelab.judge.ground import Ground, Weighted
from puzzlelab.judge.shown import ANY_TERM, Answer

_MOST_WEIGHT = 2**31 - 1  # of a sum in a rule


class Budget(NamedTuple):
    """How far the searches on one instance may go."""

    solutions: int = 2000  # of the reference are listed; with more, the rules are compared
    conflicts: int = 2_000_000  # in each call of the solver
    candidates: int = 300  # answers of one program that the other is asked about
    proof_conflicts: int = 10_000  # in each call, when the rules are compared
    last_resort: int = 20_000  # solutions are listed after all, if that does not finish


DEFAULT_BUDGET = Budget()


class Unfinished(Exception):
    """A search has used up its budget."""


class Solver:
    """A ground program, and the literal for each atom or term that its answers may hold."""

    def __init__(self, control: Control, output: Mapping[str, int], budget: Budget) -> None:
        self.control = control
        self.output = output
        control.configuration.solve.solve_limit = str(budget.conflicts)  # type: ignore[union-attr]

    def models(self, limit: int, assumptions: Sequence[int] = ()) -> Iterator[Model]:
        """Yield `limit` answer sets (0: all), or all if there are fewer, or raise Unfinished."""
        self.control.configuration.solve.models = limit  # type: ignore[union-attr]
        count = 0
        try:
            with self.control.solve(assumptions, yield_=True) as handle:
                for model in handle:
                    count += 1
                    yield model
                has_enough = limit > 0 and count == limit
                if not has_enough and not handle.get().exhausted:
                    raise Unfinished
        except RuntimeError as error:
            raise SolverError(f"clingo failed: {' '.join(str(error).split())}") from None

    def answer_in(self, model: Model) -> Answer:
        return frozenset(name for name, literal in self.output.items() if model.is_true(literal))

    def answers(self, limit: int) -> list[Answer]:
        """Return the answers of up to `limit` answer sets."""
        return [self.answer_in(model) for model in self.models(limit)]

    def giving(self, answer: Answer, limit: int) -> Iterator[Model]:
        """Yield up to `limit` answer sets whose answer is this one."""
        if answer <= self.output.keys():
            yield from self.models(limit, exactly(self.output, answer))

    def count(self, answer: Answer, limit: int) -> int:
        """Count the answer sets that give this answer, up to `limit`."""
        return sum(1 for _ in self.giving(answer, limit))

    def distinct_answers(self, limit: int) -> list[Answer]:
        """Return up to `limit` answers. From now on, answer sets with one answer count as one.

        An answer may still come twice if the program has a #project of its own.
        """
        with self.control.backend() as backend:
            backend.add_project(list(self.output.values()))
        self.control.configuration.solve.project = "project"  # type: ignore[union-attr]
        return self.answers(limit)

    def forbid(self, answers: Iterable[Answer]) -> None:
        """Rule out these answers for good."""
        with self.control.backend() as backend:
            for answer in answers:
                if answer <= self.output.keys():
                    backend.add_rule([], exactly(self.output, answer))


def exactly(output: Mapping[str, int], answer: Answer) -> list[int]:
    """Return the literals that all hold when the output is this answer and nothing more."""
    return [literal if name in answer else -literal for name, literal in output.items()]


class _Watcher:
    """An observer, which clingo tells of each shown term and of what is to be minimized."""

    def __init__(self) -> None:
        self.terms: list[tuple[Symbol, Sequence[int]]] = []  # each with its condition
        self.costs: dict[int, list[Weighted]] = {}  # by priority

    def output_term(self, symbol: Symbol, condition: Sequence[int]) -> None:
        self.terms.append((symbol, condition))

    def minimize(self, priority: int, literals: Sequence[Weighted]) -> None:
        self.costs.setdefault(priority, []).extend(literals)


class Run(Solver):
    """A program on one instance. If `record` is given, the ground rules are written into it."""

    def __init__(
        self,
        files: Sequence[Source],
        instance: Source,
        predicates: Sequence[Signature],
        budget: Budget = DEFAULT_BUDGET,
        record: Ground | None = None,
    ) -> None:
        self.program = Program([*files, instance])
        control = self.program.control
        self._watcher = _Watcher()
        control.register_observer(self._watcher)  # type: ignore[arg-type]
        if record is not None:
            control.register_observer(record)  # type: ignore[arg-type]
        self.program.ground()

        super().__init__(control, {}, budget)
        self._shows = shown.shows(files)
        if self._watcher.terms:
            self._shows = shown.shows([*files, instance])
        self.output = self._output(predicates)
        if record is not None:
            record.output = dict(self.output)

    def lacks(self, predicate: Signature) -> bool:
        """Tell whether the program has neither an atom nor a shown term of this predicate."""
        if predicate == ANY_TERM:
            return not self._shows.terms
        if not self._shows.terms.isdisjoint([predicate, ANY_TERM]):
            return False
        name, arity = predicate
        signature = (name.removeprefix("-"), arity, not name.startswith("-"))
        return signature not in self.control.symbolic_atoms.signatures

    def _output(self, predicates: Sequence[Signature]) -> dict[str, int]:
        """Make an atom for each part of an answer.

        Atoms count whether the program shows them or not. But where it shows terms of a
        predicate, it has said what it means by it, and then only what it shows counts.
        """
        conditions: dict[str, list[Sequence[int]]] = {}
        as_terms = set(self._shows.terms)
        for symbol, condition in self._watcher.terms:
            predicate = shown.signature_of(symbol)
            as_terms.add(predicate)
            if predicate in predicates or ANY_TERM in predicates:
                conditions.setdefault(str(symbol), []).append(condition)

        only_as_terms = (as_terms - self._shows.atoms) | {ANY_TERM}
        as_atoms = [predicate for predicate in predicates if predicate not in only_as_terms]
        for atom, literal in ground_atoms(self.program, as_atoms).items():
            conditions.setdefault(str(atom), []).append([literal])

        output = {}
        with self.control.backend() as backend:
            for name in sorted(conditions):
                output[name] = backend.add_atom()
                for condition in conditions[name]:
                    backend.add_rule([output[name]], condition)
        return output

    def keep_optimal(self) -> None:
        """Find the least cost, and forbid any higher. Call this before asking for answers.

        Left to itself, clingo would optimize anew under each question's assumptions.
        """
        levels = [_positive(costs) for costs in self._watcher.costs.values()]
        if not levels:
            return
        if any(sum(weight for _, weight in level) >= _MOST_WEIGHT for level in levels):
            raise SolverError(
                f"{self.program.name}: the weights to minimize add up to more than "
                f"{_MOST_WEIGHT:,}; use priorities, as in 1@2, and smaller weights"
            )
        settings = self.control.configuration.solve
        settings.opt_mode = "opt"  # type: ignore[union-attr]
        least = [0 for _ in levels]
        for model in self.models(0):  # each is better than the one before
            least = [_cost(model, level) for level in levels]
            if not model.cost:
                break
        settings.opt_mode = "ignore"  # type: ignore[union-attr]
        with self.control.backend() as backend:
            for level, cost in zip(levels, least, strict=True):
                backend.add_weight_rule([], cost + 1, level)


def _positive(costs: Sequence[Weighted]) -> list[Weighted]:
    """Turn a reward for a literal into a cost of its opposite, which keeps the order of models."""
    turned = []
    for literal, weight in costs:
        turned.append((literal, weight) if weight >= 0 else (-literal, -weight))
    return turned


def _cost(model: Model, level: Sequence[Weighted]) -> int:
    return sum(weight for literal, weight in level if model.is_true(literal))
