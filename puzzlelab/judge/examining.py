"""`why --reference`. Either program may hang or crash, so each runs in a worker of its own."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from clingo import parse_term

from puzzlecore.asp.sources import Source
from puzzlecore.errors import OutOfTime, counted
from puzzlecore.processes.workers import Worker
from puzzlelab.judge import comparison, diagnosis, limits, shown
from puzzlelab.judge.comparison import DUPLICATES, EXTRA, MISSING
from puzzlelab.judge.expected import BadReference, Expected, Reference, expect
from puzzlelab.judge.limits import Limits
from puzzlelab.judge.shown import Answer

T = TypeVar("T")

_LIMITS = Limits(seconds=20, megabytes=2048)
_MOST_ATOMS = 60
_SOUGHT = {
    MISSING: "a solution that it rejects",
    EXTRA: "a wrong answer that it accepts",
    DUPLICATES: "a solution with several answer sets",
}
_WITNESS = {
    MISSING: "A right solution is missing",
    EXTRA: "It accepts a wrong answer",
    DUPLICATES: "This solution is repeated",
}


class _Exceeded(Exception):
    """A run has passed a limit. Its text names the limit."""


def examine(
    files: Sequence[Source], reference: Reference, instance: Source, allowed: Limits = _LIMITS
) -> Iterator[str]:
    """Yield a paragraph on each fault that the program shows on this instance."""
    with Worker() as teacher, Worker() as student:
        try:
            expected = _call(teacher, allowed, expect, reference, instance)
        except _Exceeded as limit:
            name = reference.files[0].name
            raise BadReference(f"the reference {name} needs {limit} on {instance.name}") from None
        try:
            yield from _call(student, allowed, diagnosis.of_text, files)
            found = _call(student, allowed, comparison.compare, files, expected)
        except _Exceeded as limit:
            yield f"The comparison did not finish: it needs {limit}. Nothing is known of faults."
            return

        for predicate in found.absent:
            yield f"It has no {shown.written(predicate)}, on which the answers are compared."
        for warning in found.undefined:
            yield f"{warning}."
        for fault, witness in found.witnesses.items():
            case = (instance, expected.predicates)
            try:
                if fault == EXTRA:
                    explain = diagnosis.of_reference
                    cause = _call(teacher, allowed, explain, reference.files, *case, witness)
                else:
                    cause = _call(
                        student, allowed, diagnosis.of_program, files, *case, fault, witness
                    )
            except _Exceeded as limit:
                cause = f"The search for the cause did not finish: it needs {limit}."
            yield f"{_WITNESS[fault]}:\n  {_written(witness)}\n{cause}"
        for fault in found.unfinished:
            yield f"The search for {_SOUGHT[fault]} did not finish, so there may be one."
        if found.is_correct:
            yield _no_fault(expected)


def _call(worker: Worker, allowed: Limits, function: Callable[..., T], *arguments: object) -> T:
    try:
        return limits.call(worker, allowed, function, *arguments)
    except OutOfTime:
        worker.close()
        raise _Exceeded(f"more than {allowed.seconds:g} s") from None
    except MemoryError:
        worker.close()
        raise _Exceeded(f"more than {allowed.megabytes} MB of memory") from None


def _written(answer: Answer) -> str:
    """Write an answer on one line, in clingo's order."""
    atoms = sorted(answer, key=parse_term)
    words = " ".join(atoms[:_MOST_ATOMS]) or "(the empty answer)"
    if len(atoms) > _MOST_ATOMS:
        words += f" and {len(atoms) - _MOST_ATOMS} more"
    return words


def _no_fault(expected: Expected) -> str:
    solutions = "solutions"
    if expected.is_complete:
        solutions = counted(len(expected.solutions), "solution")
    return (
        f"No fault shows on this instance: its answer sets are the reference's {solutions}, "
        "once each."
    )
