"""A program on the cases of an assignment: its results, its verdict, and small counterexamples.

`grade` examines every case, and `why` one. The program itself runs only in the worker.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, repeat
from typing import NamedTuple, TypeVar

from puzzlecore.asp.sources import Source
from puzzlecore.processes.workers import Worker
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import (
    FAULTS,
    GIVEN,
    QUICK,
    TIMED,
    Assignment,
    Case,
    CaseResult,
    Fault,
    Judgement,
)
from puzzlelab.judge.judging import judge
from puzzlelab.judge.limits import ERROR_CAUSES, WORKER_ERRORS, Limits, Trouble, trouble_of

T = TypeVar("T")

# The quick cases together may take so many seconds, plus so many times the limit for one.
_QUICK_SECONDS = 60
_QUICK_LIMITS = 12


class Counterexample(NamedTuple):
    """A fault, and the case that shows it."""

    program: Subject  # with its own facts of that case, if it has any
    case: Case
    fault: Fault
    is_smallest: bool = False  # no case that is one step smaller shows it


class HiddenResult(NamedTuple):
    """All that is kept of a hidden case: no atom, and no message that could quote one."""

    name: str  # for the teacher's table alone
    faults: Sequence[str]  # their kinds
    trouble: Trouble | None  # without its reason
    seconds: float

    @staticmethod
    def of(result: CaseResult) -> "HiddenResult":
        case, _program, judgement, trouble = result
        kinds = [fault.kind for fault in judgement.faults]
        cause = Trouble(trouble.cause, "") if trouble else None
        return HiddenResult(case.name, kinds, cause, judgement.seconds)


class Examination:
    """One program and one assignment. `encode` makes the program's own facts of a case."""

    def __init__(
        self,
        program: Subject,
        assignment: Assignment,
        worker: Worker,
        allowed: Limits,
        encode: Callable[[Case], Source] | None = None,
    ) -> None:
        self.program = program
        self.assignment = assignment
        self.public = assignment.public()  # all of it that the worker is ever sent
        self.allowed = allowed
        self.results: list[CaseResult] = []
        self.hidden: list[HiddenResult] = []
        self._worker = worker
        self._encode = encode

    def ask(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a function in the student's worker, under the limits."""
        return limits.call(self._worker, self.allowed, function, *arguments)

    def result_on(self, case: Case) -> CaseResult:
        """Judge one case. A failure, or a search that ends without an outcome, is its trouble."""
        program = self.program
        try:
            if self._encode:
                program = program._replace(instance=self._encode(case))
            judgement = self.ask(judge, program, self.public, case)
        except WORKER_ERRORS as error:
            return CaseResult(case, program, trouble=trouble_of(error))
        return _result(case, program, judgement)

    def run(self) -> "Examination":
        """Judge every case, and keep the results.

        All feedback is made from `results`, so those of hidden cases never get there.
        """
        others = map(self.result_on, self.assignment.cases(self.results))
        for result in chain(self._quick_results(), others):
            if result.case.is_hidden:
                self.hidden.append(HiddenResult.of(result))
                continue
            self.results.append(result)
            is_error = result.trouble and result.trouble.cause in ERROR_CAUSES
            if is_error and result.case.puzzle and result.case.role in (GIVEN, QUICK, TIMED):
                break  # it settles the verdict. Instances go on, as each earns its own points.
        return self

    def _quick_results(self) -> Iterator[CaseResult]:
        """Judge the quick cases in one call. If that fails, take them singly, to find the place."""
        cases = self.assignment.quick_cases()
        results = map(self.result_on, cases)
        if cases:
            with suppress(*WORKER_ERRORS):
                judgements = self.ask(_judge_all, self.program, self.public, cases)
                results = map(_result, cases, repeat(self.program), judgements)
        seconds_left = _QUICK_SECONDS + _QUICK_LIMITS * self.allowed.seconds
        for result in results:
            seconds_left -= result.judgement.seconds
            if seconds_left < 0:
                trouble = Trouble("timeout", "the tests together passed the limit")
                result = result._replace(trouble=trouble)
            yield result
            if result.trouble:
                return

    def setbacks(self) -> list[CaseResult]:
        """List the results whose trouble counts for the verdict. Mere slowness comes last."""
        slow: list[CaseResult] = []
        others: list[CaseResult] = []
        for result in self.results:
            if result.trouble and result.trouble.cause in result.case.role.fatal:
                (slow if result.trouble.cause == "timeout" else others).append(result)
        return others + slow

    def verdict(self) -> str:
        """Return 'faulty', or else the verdict on the first setback, or else 'correct'."""
        is_faulty = any(result.judgement.faults for result in self.results)
        if is_faulty or any(result.faults for result in self.hidden):
            return "faulty"
        troubles = [result.trouble for result in self.setbacks()]
        troubles += [result.trouble for result in self.hidden]
        worst_first = sorted(filter(None, troubles), key=lambda one: one.cause == "timeout")
        return worst_first[0].verdict if worst_first else "correct"

    def notes(self) -> list[str]:
        """Return the first note on each topic."""
        notes: dict[str, str] = {}
        for result in self.results:
            if result.case.origin is None:  # a derived instance may well lack what a rule needs
                for topic, words in result.judgement.notes.items():
                    notes.setdefault(topic, words)
        return list(notes.values())

    def counterexamples(self) -> list[Counterexample]:
        """Pick one for each type of fault, and shrink it."""
        found = first_of_each_type(self.assignment, self.results)
        found.sort(key=lambda one: (FAULTS.index(one.fault.kind), one.fault.rule or 0))
        return [self._shrunk(one) for one in found]

    def _shrunk(self, found: Counterexample) -> Counterexample:
        """Take the first smaller case that shows the same type of fault, for as long as one does.

        It ends early, with what it has, if the program or the reference passes a limit.
        """
        wanted = self.assignment.type_of(found.fault)
        candidates = self.assignment.smaller(found.case)
        with suppress(*WORKER_ERRORS):
            for _ in range(self.assignment.most_shrinking_tries):
                if candidates is None:
                    break
                case = next(candidates, None)
                if case is None:
                    return found._replace(is_smallest=True)
                result = self.result_on(case)
                if result.trouble:
                    break
                for fault in result.judgement.faults:
                    if self.assignment.type_of(fault) == wanted:
                        found = Counterexample(result.program, case, fault)
                        candidates = self.assignment.smaller(case)
        return found


def _judge_all(program: Subject, assignment: Assignment, cases: Sequence[Case]) -> list[Judgement]:
    return [judge(program, assignment, case) for case in cases]


def _result(case: Case, program: Subject, judgement: Judgement) -> CaseResult:
    if judgement.unfinished and not judgement.faults:
        kinds = ", ".join(judgement.unfinished)
        trouble = Trouble("timeout", f"the search did not finish for these faults: {kinds}")
        return CaseResult(case, program, judgement, trouble)
    return CaseResult(case, program, judgement)


def first_of_each_type(
    assignment: Assignment, results: Sequence[CaseResult]
) -> list[Counterexample]:
    """Keep the first fault of each type, but prefer one on a typical case."""
    kept: dict[Hashable, Counterexample] = {}
    for result in results:
        for fault in result.judgement.faults:
            known = kept.get(assignment.type_of(fault))
            if known is None or (result.case.is_typical and not known.case.is_typical):
                kept[assignment.type_of(fault)] = Counterexample(result.program, result.case, fault)
    return list(kept.values())
