"""Any assignment, given by the teacher's own encoding and some instances.

The reference is run only in a worker of its own. The student's worker gets the cases alone.
"""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.processes.workers import Worker
from puzzlelab.judge import dropping_facts, reference_solutions, shown
from puzzlelab.judge.assignment import Case, CaseResult, Fault
from puzzlelab.judge.dropping_facts import Fact, Facts
from puzzlelab.judge.expected_answers import ExpectedAnswers
from puzzlelab.judge.limits import WORKER_ERRORS, Limits
from puzzlelab.judge.reference_solutions import RightEncoding

_LOOSER_IN_ALL = 20  # shared among the given instances, within the next two bounds
_FEWEST_LOOSER = 2
_MOST_LOOSER = 4
_MOST_SKIPPED = 3  # after so many that pass a limit, no more are derived from an instance


@dataclass(frozen=True, kw_only=True)
class Reference(ExpectedAnswers):
    """The teacher's encoding, and its solutions, which are computed once for a whole class."""

    right: RightEncoding
    derived: Sequence[Case] = ()
    droppable: Sequence[Signature] = ()  # of which the derived cases have fewer facts

    @staticmethod
    def read(
        paths: Sequence[str],
        show: Sequence[str],
        worker: Worker,
        allowed: Limits,
        constants: Sequence[str] = (),
    ) -> "Reference":
        """Read the encoding. It has no cases yet."""
        predicates = [shown.parse_signature(text) for text in show]
        files = [sources.read(path) for path in paths]
        right = RightEncoding(files, predicates, constants=constants)
        reference = Reference(right.name, worker, allowed, constants, right=right)
        inputs = reference.require("read it", reference_solutions.inputs_of, right.files)
        return replace(reference, right=right._replace(inputs=inputs))

    @property
    def secrets(self) -> list[str]:
        """The real paths of the encoding and of what it includes."""
        files = sources.with_includes(self.right.files)
        return [os.path.realpath(file.path) for file in files if file.path]

    def case_of(self, instance: Source) -> Case:
        """Solve an instance, or raise PuzzleError."""
        return self.require(
            f"solve {instance.name}", reference_solutions.solve, self.right, instance
        )

    def cases(self, results: Sequence[CaseResult]) -> Iterator[Case]:
        yield from self.given
        for case in self.derived:
            if any(result.trouble for result in results):
                return
            yield case

    def smaller(self, case: Case) -> Iterator[Case] | None:
        """Drop more facts of a derived case. One of the teacher's own stays as it is."""
        return self._with_fewer_facts(case) if case.origin else None

    def _with_fewer_facts(self, case: Case) -> Iterator[Case]:
        given = self.ask(dropping_facts.facts_of, self.right, case.facts)
        for chunk in dropping_facts.chunks(
            [fact for fact in given.facts if fact.predicate in self.droppable]
        ):
            smaller = self.ask(dropping_facts.without, self.right, case, given, chunk)
            if smaller is not None:
                yield smaller

    def describe(self, case: Case, fault: Fault) -> str:
        if case.origin is None:
            return super().describe(case, fault)
        names = ", ".join(map(shown.written, sorted(case.origin.thinned)))
        words = super().describe(case._replace(name=file_name(case, fault)), fault)
        return f"{words}, which is {case.origin.name} with fewer facts of {names}"


def file_name(case: Case, fault: Fault | None) -> str:
    """Name the file of an instance. A derived one is named for the fault that it shows."""
    if case.origin is None:
        return case.name
    return f"{PurePath(case.origin.name).stem}-{fault.kind if fault else 'looser'}.lp"


def looser_cases(reference: Reference, seed: int, note: Callable[[str], object]) -> list[Case]:
    """Derive instances with fewer facts. One that the reference cannot solve in time is skipped."""
    right = reference.right
    originals = [case for case in reference.given if not case.is_hidden]
    facts = [
        reference.require(f"read {case.name}", dropping_facts.facts_of, right, case.facts)
        for case in originals
    ]
    _require_facts(facts, reference.droppable)
    skipped: Counter[str] = Counter()

    def loosen(case: Case, given: Facts, dropped: Collection[Fact]) -> Case | None:
        if skipped[case.name] < _MOST_SKIPPED:
            try:
                return reference.ask(dropping_facts.without, right, case, given, dropped)
            except WORKER_ERRORS:
                skipped[case.name] += 1
        return None

    count = max(_FEWEST_LOOSER, min(_MOST_LOOSER, _LOOSER_IN_ALL // len(facts)))
    derived = []
    for case, given in zip(originals, facts, strict=True):
        derived += dropping_facts.derive(case, given, loosen, reference.droppable, count, seed)
    for name, amount in skipped.items():
        note(f"{name}: skipped {counted(amount, 'looser instance')}, too hard for the reference")
    return derived


def _require_facts(instances: Sequence[Facts], droppable: Sequence[Signature]) -> None:
    """Refuse a predicate of --drop that no instance has: a slip would switch the check off."""
    present = {fact.predicate for instance in instances for fact in instance.facts}
    for predicate in droppable:
        if predicate not in present:
            names = ", ".join(shown.written(one) for one in sorted(present))
            name = shown.written(predicate)
            raise PuzzleError(f"--drop: no instance has a fact of {name}; they have {names}")
