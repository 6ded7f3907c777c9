"""The reference's side of one instance. It is computed once, and serves for every program."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, SolverError
from puzzlelab.judge import shown
from puzzlelab.judge.ground import Ground
from puzzlelab.judge.shown import Answer
from puzzlelab.judge.solver import DEFAULT_BUDGET, Budget, Run, Unfinished


class BadReference(PuzzleError):
    """The reference fails on an instance, or has no answer set there."""


class Reference(NamedTuple):
    """The teacher's encoding."""

    files: Sequence[Source]
    show: Sequence[Signature] = ()  # compare these predicates, and not those that it shows


class Expected(NamedTuple):
    """What a right program must answer on one instance. It holds none of the reference's text."""

    instance: Source
    predicates: Sequence[Signature]  # those that are compared
    solutions: Sequence[Answer]  # the simplest first
    is_complete: bool  # there are no other solutions
    ground: Ground | None = None  # the reference's rules in numbers, if there are others


def expect(reference: Reference, instance: Source, budget: Budget = DEFAULT_BUDGET) -> Expected:
    """Solve an instance with the reference, or raise BadReference."""
    name = reference.files[0].name
    try:
        predicates = list(reference.show) or shown.compared(reference.files, instance)
        return completed(reference, listed(reference, instance, predicates, budget), budget)
    except BadReference:
        raise
    except Unfinished:
        fault = f"does not finish {instance.name} within {budget.conflicts:,} conflicts"
        raise BadReference(f"the reference {name} {fault}") from None
    except (PuzzleError, SolverError) as error:
        raise BadReference(f"the reference {name} fails on {instance.name}: {error}") from None


def listed(
    reference: Reference, instance: Source, predicates: Sequence[Signature], budget: Budget
) -> Expected:
    """List the solutions, up to the budget. Failures are passed on as they are."""
    name = reference.files[0].name
    run = Run(reference.files, instance, predicates, budget)
    for predicate in reference.show:
        if run.lacks(predicate):
            raise BadReference(f"the reference {name} has no {shown.written(predicate)} to compare")
    if all(map(run.lacks, predicates)):
        advice = "expected a line such as #show tent/2. for a predicate that it derives"
        raise BadReference(f"the reference {name} shows nothing; {advice}")

    run.keep_optimal()
    found = run.distinct_answers(budget.solutions + 1)
    if not found:
        cause = run.program.suspicion()
        raise BadReference(f"the reference {name} has no answer set on {instance.name}{cause}")
    is_complete = len(found) <= budget.solutions
    return Expected(instance, predicates, simplest_first(set(found)), is_complete)


def completed(reference: Reference, expected: Expected, budget: Budget) -> Expected:
    """Add the reference's ground rules, if the list lacks some solutions."""
    if expected.is_complete:
        return expected
    ground = Ground()
    Run(reference.files, expected.instance, expected.predicates, budget, ground).keep_optimal()
    return expected._replace(ground=ground)


def simplest_first(answers: set[Answer]) -> list[Answer]:
    """Sort answers by their size. The empty one goes last, as it shows the least."""
    return sorted(answers, key=lambda answer: (not answer, len(answer), sorted(answer)))
