"""Running a student's program: the one place where it is ground, and asked for its answers.

A `Setup` says what is run, and a `Runner` runs it. Searches have a budget of conflicts, and not of
time, so that they end alike on every machine.
"""

import itertools
import operator
from collections.abc import (
    Callable,
    Collection,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    Sequence,
    Set,
)
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from clingo import Control, Model, Symbol, ast
from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature, Statement
from puzzlecore.errors import SolverError
from puzzlelab.judge import dialects, shown
from puzzlelab.judge.ground import Ground, Watcher, Weighted
from puzzlelab.judge.shown import ANY_TERM, Answer, Shows

_MOST_WEIGHT = 2**31 - 1  # of a sum in a rule
_BITS = 30  # that fit into one cost; see `Solver._reader_of_costs`
_LOWEST_PRIORITY = -(2**30)  # below any that a program uses
_FEW_MODELS = 8  # so many are read sooner atom by atom

# These directives hold whichever #program part they stand in.
_GLOBAL_DIRECTIVES = (
    ASTType.Definition,  # a #const
    ASTType.Defined,
    ASTType.ShowSignature,
    ASTType.Script,
    ASTType.TheoryDefinition,
)


class Budget(NamedTuple):
    """How far the searches on one case may go."""

    solutions: int = 2000  # of a reference are listed; with more, the rules are compared
    conflicts: int = 2_000_000  # in each call of the solver
    questions: int = 20_000  # solutions are asked for one by one, if the answers are too many
    candidates: int = 300  # answers of one program that the other is asked about
    proof_conflicts: int = 10_000  # in each call, when the rules are compared
    last_resort: int = 200_000  # solutions are listed after all, if that does not finish


class Unfinished(Exception):
    """A search has used up its budget."""


class Vocabulary(NamedTuple):
    """The atoms in which a program gives its answer.

    Thousands of answers may be compared, so in a list each is one number: bit i stands for
    `atoms[i]`. Any other atom of these predicates is a *stray*, and gets a higher bit.
    """

    predicates: Sequence[Signature]
    atoms: Sequence[str] = ()  # all that a solution may hold
    spellings: Mapping[str, str] = {}  # other accepted ways to write them, as seg(1,0) for seg(0,1)
    has_terms: bool = False  # a term counts too, as in `#show p(X) : q(X).`
    inputs: Collection[Signature] = ()  # which an instance gives, so a program need not derive them
    is_domain: bool = True  # if not, `atoms` are only those of the known solutions


def as_answer(atoms: Sequence[str], number: int) -> Answer:
    """Return the atoms whose bits are set in a number."""
    lowest_first = reversed(f"{number:b}")
    return frozenset(atom for atom, bit in zip(atoms, lowest_first, strict=False) if bit == "1")


def as_number(atoms: Sequence[Hashable], answer: Set[Hashable]) -> int:
    """Undo `as_answer`."""
    return int("0" + "".join("1" if atom in answer else "0" for atom in reversed(atoms)), 2)


def simplest_first(numbers: Iterable[int]) -> list[int]:
    """Sort answers by their size. The empty one goes last, as it shows the least."""
    return sorted(numbers, key=lambda number: (number == 0, number.bit_count(), number))


@dataclass(frozen=True)
class Setup:
    """A program, put together with one case. Its text is parsed only if that is asked for."""

    files: Sequence[Source]  # the student's rules
    instance: Source | None  # the student's own facts, if any
    given: Sequence[Source]  # what the assignment adds; it is never blamed
    vocabulary: Vocabulary
    budget: Budget
    constants: Sequence[str] = ()  # each is NAME=VALUE, and overrides a #const
    options: Sequence[str] = ()  # for clingo
    horizon: int | None = None  # a program that plans ends here, and not where clingo would

    @property
    def own(self) -> list[Source]:
        """All that the student wrote."""
        return [*self.files, self.instance] if self.instance else list(self.files)

    @property
    def arguments(self) -> list[str]:
        """The options and the constants, as clingo takes them."""
        horizon = [] if self.horizon is None else [f"{dialects.HORIZON}={self.horizon}"]
        return [*self.options, *dialects.as_options([*self.constants, *horizon])]

    @cached_property
    def is_incremental(self) -> bool:
        """Whether it plans in steps. It is then given query/1."""
        return dialects.is_incremental([*self.own, *self.given])

    def at_horizon_of(self, answer: Answer) -> "Setup":
        """Hold a program that plans at the first step where it can derive most of an answer."""
        if not self.is_incremental:
            return self
        own = Runner(self).horizon
        lacking: list[int] = []  # how many atoms it cannot derive, for each horizon
        for horizon in itertools.count():
            lacking.append(len(answer - Runner(replace(self, horizon=horizon)).output.keys()))
            if lacking[-1] == 0 or (horizon > own and lacking[-1] == lacking[-2]):
                break
        return replace(self, horizon=lacking.index(lacking[-1]))

    @cached_property
    def _parsed(self) -> list[Statement]:
        return [statement for statement in syntax.statements(self.own) if statement.source]

    def _takes_effect(self, statement: Statement) -> bool:
        is_global = statement.node.ast_type in _GLOBAL_DIRECTIVES
        return is_global or dialects.is_ground(statement, self.is_incremental)

    @cached_property
    def statements(self) -> list[Statement]:
        """The student's statements that take effect, in their order, and as if all were in base."""
        taken = filter(self._takes_effect, self._parsed)
        return [dialects.unrolled(one) for one in taken if one.node.ast_type != ASTType.Program]

    @cached_property
    def never_ground(self) -> list[Statement]:
        """The other statements: each #program that is not ground, and what stands below it."""
        return [statement for statement in self._parsed if not self._takes_effect(statement)]

    @cached_property
    def _heads(self) -> list[set[Signature]]:
        return [syntax.derived(statement.node) for statement in self.statements]

    def deriving(self, predicates: Collection[Signature]) -> list[Statement]:
        """Return the student's statements that derive any of these predicates."""
        pairs = zip(self.statements, self._heads, strict=True)
        return [statement for statement, heads in pairs if not heads.isdisjoint(predicates)]

    @cached_property
    def output_rules(self) -> list[Statement]:
        """The statements that an answer comes from: its rules, and then its shown terms."""
        compared = self.vocabulary.predicates
        found = self.deriving(compared)
        for statement in self.statements:
            if self.vocabulary.has_terms and statement.node.ast_type == ASTType.ShowTerm:
                terms = shown.signatures(statement.node.term)
                if ANY_TERM in [*terms, *compared] or not terms.isdisjoint(compared):
                    found.append(statement)
        return found


class Listing(NamedTuple):
    """The answers that one search has found."""

    numbers: list[int]
    is_all: bool  # there are no others
    gave_up: bool = False  # it ended for its budget, and not for its limit


@contextmanager
def _solver_errors() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        raise SolverError(f"clingo failed: {' '.join(str(error).split())}") from None


class Solver:
    """A ground program, which can be asked for its answers.

    `parts` are the atoms and terms of answers, in the order of their bits. `output` has a literal
    for each of them that the program can derive.
    """

    def __init__(
        self, control: Control, parts: Sequence[str], output: Mapping[str, int], budget: Budget
    ) -> None:
        self.control = control
        self.parts = parts
        self.output = output
        self._settings = control.configuration.solve
        self._set("solve_limit", budget.conflicts)
        self._set("opt_mode", "ignore")

    def _set(self, option: str, value: str | int) -> None:
        setattr(self._settings, option, value)

    def models(self, limit: int, assumptions: Sequence[int] = ()) -> Iterator[Model]:
        """Yield `limit` answer sets (0: all), or all if there are fewer, or raise Unfinished."""
        self._set("models", limit)
        count = 0
        with _solver_errors(), self.control.solve(assumptions, yield_=True) as handle:
            for model in handle:
                count += 1
                yield model
            has_enough = limit > 0 and count == limit
            if not has_enough and not handle.get().exhausted:
                raise Unfinished

    def answer_in(self, model: Model) -> Answer:
        """Return the answer that an answer set gives."""
        return frozenset(part for part, literal in self.output.items() if model.is_true(literal))

    def answers(self, limit: int) -> list[Answer]:
        """Return the answers of up to `limit` answer sets."""
        return [self.answer_in(model) for model in self.models(limit)]

    def listing(self, limit: int, each_once: bool = False) -> Listing:
        """List the answers of up to `limit` answer sets, as numbers.

        With `each_once`, answer sets that give one answer count as one, unless the program has a
        #project of its own.
        """
        if each_once:
            with self.control.backend() as backend:
                backend.add_project(list(self.output.values()))
            self._set("project", "project")
        number_in = self._number_by_atoms if limit <= _FEW_MODELS else self._reader_of_costs()
        numbers: list[int] = []
        self._set("models", limit)
        with _solver_errors():
            result = self.control.solve(on_model=lambda model: numbers.append(number_in(model)))
        self._set("project", "no")
        self._set("opt_mode", "ignore")
        if len(numbers) == limit:
            return Listing(numbers, is_all=False)
        return Listing(numbers, is_all=result.exhausted, gave_up=not result.exhausted)

    def _number_by_atoms(self, model: Model) -> int:
        return as_number(self.parts, self.answer_in(model))

    def _reader_of_costs(self) -> Callable[[Model], int]:
        """Let clasp work out the number of each answer, which saves a call for every atom.

        Thirty atoms at a time get the weights 1, 2, 4, ... in a #minimize, as in
        `#minimize{ 1: a; 2: b; 4: c }`. Nothing is minimized, but clasp tells each model's costs,
        and those are the digits of the number. The program's own costs come first, and are unread.
        """
        shifts = self._shifts
        self._set("opt_mode", "enum")
        return lambda model: sum(map(operator.lshift, reversed(model.cost), shifts))

    @cached_property
    def _shifts(self) -> list[int]:
        """Add those weights, and return the first bit of each group of atoms."""
        groups: dict[int, list[Weighted]] = {}
        for bit, part in enumerate(self.parts):
            if part in self.output:
                place = bit % _BITS
                groups.setdefault(bit - place, []).append((self.output[part], 1 << place))
        with self.control.backend() as backend:
            for level, weights in enumerate(groups.values()):
                backend.add_minimize(_LOWEST_PRIORITY + level, weights)
        return list(groups)

    def exactly(self, answer: Answer) -> list[int]:
        """Return the literals that all hold when the output is this answer and nothing more."""
        return [literal if part in answer else -literal for part, literal in self.output.items()]

    def giving(self, answer: Answer, limit: int) -> Iterator[Model]:
        """Yield up to `limit` answer sets whose answer is this one."""
        if answer <= self.output.keys():
            yield from self.models(limit, self.exactly(answer))

    def count(self, answer: Answer, limit: int) -> int:
        """Count the answer sets that give this answer, up to `limit`."""
        return sum(1 for _ in self.giving(answer, limit))

    def forbid(self, answers: Iterable[Answer]) -> None:
        """Rule out these answers for good."""
        with self.control.backend() as backend:
            for answer in answers:
                if answer <= self.output.keys():
                    backend.add_rule([], self.exactly(answer))

    def finish_preprocessing(self) -> None:
        """Make a search that fails at once. Call this if the first search has assumptions.

        If a program has disjunctions, such a first search can miss an answer set that every later
        one finds (seen with clingo 5.8).
        """
        with self.control.backend() as backend:
            atom = backend.add_atom()
            backend.add_rule([atom])
        self.control.solve([atom, -atom])


class Runner(Solver):
    """A program on one case, ground.

    `rewritten` statements take the place of the student's own. If `record` is given, the ground
    rules are written into it. A program that clingo refuses raises PuzzleError.
    """

    def __init__(
        self, setup: Setup, rewritten: Sequence[AST] | None = None, record: Ground | None = None
    ) -> None:
        if rewritten is None:
            dialects.require_clingo(setup.own)
        elif setup.is_incremental and setup.horizon is None:
            setup = replace(setup, horizon=Runner(setup).horizon)
        self.setup = setup
        self.horizon: int = setup.horizon or 0
        self.respelled: dict[str, int] = {}  # the literals of atoms in another spelling
        own = setup.own if rewritten is None else [Source(setup.files[0].name, "")]
        self.program = Program([*own, *setup.given], setup.arguments)
        control = self.program.control
        if rewritten:
            with ast.ProgramBuilder(control) as builder:
                for node in rewritten:
                    builder.add(node)
        self._watcher = Watcher()
        control.register_observer(self._watcher)  # type: ignore[arg-type]
        if record is not None:
            control.register_observer(record)  # type: ignore[arg-type]
        if not setup.is_incremental:
            self.program.ground()
        elif rewritten is None:
            self.horizon = dialects.take_steps(self.program, setup.horizon)
        else:  # they hold for all steps at once
            control.add("base", [], f"query({self.horizon}).")
            self.program.ground()

        output = self._output()
        strays = sorted(output.keys() - setup.vocabulary.atoms)
        parts = [*setup.vocabulary.atoms, *strays]
        output = {part: output[part] for part in parts if part in output}
        super().__init__(control, parts, output, setup.budget)
        if record is not None:
            record.output = dict(output)

    @cached_property
    def _shows(self) -> Shows:
        if not self.setup.vocabulary.has_terms:
            return Shows()
        return shown.shows([*self.setup.own, *self.setup.given], self.setup.is_incremental)

    def lacks(self, predicate: Signature) -> bool:
        """Tell whether the program has neither an atom nor a shown term of this predicate."""
        if predicate == ANY_TERM:
            return not self._shows.terms
        if not self._shows.terms.isdisjoint([predicate, ANY_TERM]):
            return False
        name, arity = predicate
        signature = (name.removeprefix("-"), arity, not name.startswith("-"))
        if signature in self.control.symbolic_atoms.signatures:
            return False
        # A plan of no steps leaves the rules of step(t) unground.
        return not (self.setup.is_incremental and self.setup.deriving([predicate]))

    def also_shown(self) -> list[Signature]:
        """List the predicates that the program shows by name, and that are not compared."""
        compared = self.setup.vocabulary.predicates
        found = set(filter(self.ground_atoms, self._shows.atoms))
        if ANY_TERM not in compared:
            found.update(shown.signature_of(symbol) for symbol, _ in self._watcher.terms)
        return sorted(found.difference(compared))

    def ground_atoms(self, predicate: Signature) -> dict[Symbol, int]:
        """Return the atoms of a predicate that can be true, each with its literal."""
        name, arity = predicate
        is_positive = not name.startswith("-")
        atoms = self.program.control.symbolic_atoms
        found = {}
        for atom in atoms.by_signature(name.removeprefix("-"), arity, is_positive):
            literal = atom.literal
            if literal:
                found[atom.symbol] = literal
        return found

    def _conditions(self) -> dict[str, list[Sequence[int]]]:
        """Find each part of an answer, and the conditions under any of which it holds.

        Atoms count whether the program shows them or not. But where it hides those of a
        predicate and shows terms in their place, it has said what it means, and only these count.
        """
        vocabulary = self.setup.vocabulary
        conditions: dict[str, list[Sequence[int]]] = {}
        as_terms = set(self._shows.terms)
        for symbol, condition in self._watcher.terms if vocabulary.has_terms else ():
            predicate = shown.signature_of(symbol)
            as_terms.add(predicate)
            if predicate in vocabulary.predicates or ANY_TERM in vocabulary.predicates:
                conditions.setdefault(str(symbol), []).append(condition)

        only_as_terms = as_terms - self._shows.atoms if self._shows.hides else set()
        for predicate in set(vocabulary.predicates) - only_as_terms - {ANY_TERM}:
            for symbol, literal in self.ground_atoms(predicate).items():
                atom = str(symbol)
                if atom in vocabulary.spellings:
                    self.respelled[atom] = literal
                    atom = vocabulary.spellings[atom]
                conditions.setdefault(atom, []).append([literal])
        return conditions

    def _output(self) -> dict[str, int]:
        """Give each part of an answer an atom: the program's own if that will do, or a new one."""
        output = {}
        conditions = self._conditions()
        with self.program.control.backend() as backend:
            for part in sorted(conditions):
                match conditions[part]:
                    case [[atom]] if atom > 0:
                        output[part] = atom
                    case several:
                        output[part] = backend.add_atom()
                        for condition in several:
                            backend.add_rule([output[part]], condition)
        return output

    def least_cost(self, assumptions: Sequence[int] = ()) -> list[int]:
        """Return the cost of the best answer set, with a number for each priority."""
        least: list[int] = []
        for model in self._improving(assumptions):
            least = model.cost
        return least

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
        least = [0 for _ in levels]
        for model in self._improving():
            least = [_cost(model, level) for level in levels]
        with self.control.backend() as backend:
            for level, cost in zip(levels, least, strict=True):
                backend.add_weight_rule([], cost + 1, level)

    def _improving(self, assumptions: Sequence[int] = ()) -> Iterator[Model]:
        """Yield answer sets, each better than the one before, until the last is optimal."""
        self._set("opt_mode", "opt")
        for model in self.models(0, assumptions):
            yield model
            if not model.cost:
                break
        self._set("opt_mode", "ignore")


def _positive(costs: Sequence[Weighted]) -> list[Weighted]:
    """Turn a reward for a literal into a cost of its opposite, which keeps the order of models."""
    turned = []
    for literal, weight in costs:
        turned.append((literal, weight) if weight >= 0 else (-literal, -weight))
    return turned


def _cost(model: Model, level: Sequence[Weighted]) -> int:
    return sum(weight for literal, weight in level if model.is_true(literal))
