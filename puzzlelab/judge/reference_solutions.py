"""The solutions of a teacher's encoding on one instance. Call these in the teacher's worker."""

from collections.abc import Sequence
from typing import NamedTuple

from clingo import parse_term

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, SolverError
from puzzlelab.judge import dialects, shown
from puzzlelab.judge.assignment import Case, Solutions
from puzzlelab.judge.ground import Ground
from puzzlelab.judge.runner import Budget, Runner, Setup, Unfinished, Vocabulary


class BadReference(PuzzleError):
    """The reference fails on an instance, or has no answer set on any."""


class RightEncoding(NamedTuple):
    """The teacher's program. Its text must never reach a student's worker or page."""

    files: Sequence[Source]
    show: Sequence[Signature] = ()  # compare these predicates, and not those that it shows
    inputs: frozenset[Signature] = frozenset()  # see `inputs_of`
    budget: Budget = Budget()
    constants: Sequence[str] = ()  # as for a `Subject`

    @property
    def name(self) -> str:
        return self.files[0].name

    def setup(self, instance: Source, vocabulary: Vocabulary) -> Setup:
        """Put it together with an instance."""
        return Setup(self.files, None, [instance], vocabulary, self.budget, self.constants)


def inputs_of(files: Sequence[Source]) -> frozenset[Signature]:
    """Return the predicates that a program reads and does not derive."""
    dialects.require_clingo(files)
    read: set[Signature] = set()
    derived: set[Signature] = set()
    for statement in syntax.statements(files):
        read |= syntax.signatures(statement.node)
        derived |= syntax.derived(statement.node)
    return frozenset(read - derived)


def solve(right: RightEncoding, instance: Source) -> Case:
    """Make an instance a case, or raise BadReference."""
    try:
        predicates = list(right.show) or shown.compared(right.files, instance, right.constants)
        return completed(right, listed(right, instance, predicates))._replace(budget=right.budget)
    except BadReference:
        raise
    except Unfinished:
        fault = f"does not finish {instance.name} within {right.budget.conflicts:,} conflicts"
        raise BadReference(f"the reference {right.name} {fault}") from None
    except (PuzzleError, SolverError) as error:
        fault = f"fails on {instance.name}: {error}"
        raise BadReference(f"the reference {right.name} {fault}") from None


def listed(right: RightEncoding, instance: Source, predicates: Sequence[Signature]) -> Case:
    """List the solutions, up to the budget. Failures are passed on as they are."""
    vocabulary = Vocabulary(predicates, has_terms=True, inputs=right.inputs)
    runner = Runner(right.setup(instance, vocabulary))
    for predicate in filter(runner.lacks, right.show):
        name = shown.written(predicate)
        raise BadReference(f"the reference {right.name} has no {name} to compare")
    if all(map(runner.lacks, predicates)):
        advice = "expected a line such as #show tent/2. for a predicate that it derives"
        raise BadReference(f"the reference {right.name} shows nothing; {advice}")

    if shown.ANY_TERM in predicates:  # such a term may equal an atom that another program shows
        further = {shown.signature_of(parse_term(part)) for part in runner.parts} - set(predicates)
        if further:
            return listed(right, instance, [*predicates, *sorted(further)])

    runner.keep_optimal()
    solutions = Solutions.of(runner, right.budget.solutions)
    return Case(instance.name, instance, vocabulary._replace(atoms=runner.parts), solutions)


def suspicion(right: RightEncoding, case: Case) -> str:
    """Return words to add to the news that there is no answer set, if clingo hints at a cause."""
    return Runner(right.setup(case.facts, case.vocabulary)).program.suspicion()


def completed(right: RightEncoding, case: Case) -> Case:
    """Add the reference's ground rules, in numbers, if the list lacks some solutions."""
    if case.solutions.is_all:
        return case
    ground = Ground()
    Runner(right.setup(case.facts, case.vocabulary), record=ground).keep_optimal()
    return case._replace(solutions=case.solutions._replace(ground=ground))
