"""A program on the given instances, and then on looser ones."""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from puzzlecore.picture.shapes import Picture
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.settings import Settings
from puzzlelab.judge import diagnosis, illustration, limits, looser, shown, student
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import Assignment, Case
from puzzlelab.judge.comparison import EXTRA, Comparison
from puzzlelab.judge.expected import Expected
from puzzlelab.judge.looser import Fact, Looser
from puzzlelab.judge.shown import Answer
from puzzlelab.judge.student import Attempt
from puzzlelab.judge.trouble import WORKER_ERRORS, Trouble, trouble_of

T = TypeVar("T")


class Counterexample(NamedTuple):
    fault: str
    case: Case
    witness: Answer
    cause: str  # the diagnosis
    picture: Picture | None
    derived: Looser | None  # None on a given instance


class Setback(NamedTuple):
    """An instance on which the comparison did not come to an end."""

    instance: str
    trouble: Trouble
    is_derived: bool = False


@dataclass
class Findings:
    counterexamples: dict[str, Counterexample] = field(default_factory=dict)  # by fault
    setbacks: list[Setback] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    passed: int = 0  # given instances


class Trials:
    """Runs one program. Whatever needs the reference's text goes to the teacher's worker."""

    def __init__(
        self,
        assignment: Assignment,
        file: AspFile,
        settings: Settings,
        students_worker: Worker,
        teachers_worker: Worker,
    ) -> None:
        self._assignment = assignment
        self._file = file
        self._settings = settings
        self._students_worker = students_worker
        self._teachers_worker = teachers_worker
        self._findings = Findings()

    def run(self) -> Findings:
        """Try every instance, and keep the first counterexample for each fault."""
        for case in self._assignment.cases:
            try:
                self._try_given(case)
            except WORKER_ERRORS as error:
                trouble = trouble_of(error)
                self._findings.setbacks.append(Setback(case.expected.instance.name, trouble))
                if trouble.cause == "error":  # such as of syntax, which every instance would show
                    break
        if self._findings.setbacks:
            return self._findings
        for derived in self._assignment.looser:
            try:
                self._try_derived(derived)
            except WORKER_ERRORS as error:
                name = derived.expected.instance.name
                self._findings.setbacks.append(Setback(name, trouble_of(error), is_derived=True))
                break
        return self._findings

    def _try_given(self, case: Case) -> None:
        attempt = self._attempt(case)
        found = self._as_student(student.compare, attempt, case.expected)
        if found.is_correct:
            self._findings.passed += 1
        if found.witnesses and not self._findings.counterexamples:
            for predicate in found.absent:
                name = shown.written(predicate)
                self._findings.remarks.append(f"it has no {name}, on which answers are compared")
            self._findings.remarks += found.undefined
        for fault, witness in found.witnesses.items():
            if fault not in self._findings.counterexamples:
                self._keep(fault, case, attempt, witness, derived=None)
        self._note_unfinished(found, case.expected, is_derived=False)

    def _try_derived(self, derived: Looser) -> None:
        found = self._compare(derived.expected)
        for fault, witness in found.witnesses.items():
            if fault not in self._findings.counterexamples:
                self._keep_smallest(fault, derived, witness)
        self._note_unfinished(found, derived.expected, is_derived=True)

    def _note_unfinished(self, found: Comparison, expected: Expected, is_derived: bool) -> None:
        if found.unfinished:
            reason = f"the search did not finish for these faults: {', '.join(found.unfinished)}"
            trouble = Trouble("timeout", reason)
            self._findings.setbacks.append(Setback(expected.instance.name, trouble, is_derived))

    def _keep_smallest(self, fault: str, derived: Looser, witness: Answer) -> None:
        """Drop facts for as long as the fault shows. A step that passes a limit is not taken."""

        def drop(larger: Looser, facts: Collection[Fact]) -> Looser | None:
            with suppress(*WORKER_ERRORS):
                return self._as_teacher(looser.without, self._assignment.reference, larger, facts)
            return None

        witnesses = {derived.expected.instance: witness}

        def shows_fault(expected: Expected) -> bool:
            with suppress(*WORKER_ERRORS):
                found = self._compare(expected)
                if fault in found.witnesses:
                    witnesses[expected.instance] = found.witnesses[fault]
            return expected.instance in witnesses

        smallest = looser.shrink(derived, drop, shows_fault, self._assignment.droppable)
        case = Case(smallest.expected)
        self._keep(fault, case, self._attempt(case), witnesses[case.expected.instance], smallest)

    def _keep(
        self, fault: str, case: Case, attempt: Attempt, witness: Answer, derived: Looser | None
    ) -> None:
        cause = self._cause(fault, case.expected, attempt, witness)
        picture = None
        if self._assignment.drawing:
            arguments = (self._assignment.drawing, case.expected.instance, witness)
            try:
                picture = self._as_teacher(illustration.draw, *arguments)
            except WORKER_ERRORS:
                cause += "\nThe drawing gives no picture of this answer."
        found = Counterexample(fault, case, witness, cause, picture, derived)
        self._findings.counterexamples[fault] = found

    def _cause(self, fault: str, expected: Expected, attempt: Attempt, witness: Answer) -> str:
        try:
            if fault == EXTRA:
                files = self._assignment.reference.files
                arguments = (files, expected.instance, expected.predicates, witness)
                return self._as_teacher(diagnosis.of_reference, *arguments)
            return self._as_student(student.diagnose, attempt, expected, fault, witness)
        except WORKER_ERRORS:  # its text could quote the reference
            return "The search for the cause did not finish."

    def _compare(self, expected: Expected) -> Comparison:
        return self._as_student(student.compare, self._attempt(Case(expected)), expected)

    def _attempt(self, case: Case) -> Attempt:
        instance = case.expected.instance
        if case.puzzle_text is not None:
            instance = student.encode(
                self._students_worker, self._file, instance.name, case.puzzle_text, self._settings
            )
        return Attempt(self._file, instance, self._assignment.secrets)

    def _as_student(self, function: Callable[..., T], *arguments: object) -> T:
        return limits.call(self._students_worker, self._settings.limits, function, *arguments)

    def _as_teacher(self, function: Callable[..., T], *arguments: object) -> T:
        if self._students_worker.dismissed:
            self._teachers_worker.dismiss()
        return limits.call(self._teachers_worker, self._settings.limits, function, *arguments)
