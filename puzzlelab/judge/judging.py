"""`judge`: one program on one case. It sets no limit on time or memory, so call it in a worker."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial

from puzzlelab.judge import ANY, EACH, equivalence
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import (
    DUPLICATES,
    EXTRA,
    FAULTS,
    MISSING,
    Assignment,
    Case,
    Fault,
    Judgement,
)
from puzzlelab.judge.ground import Ground
from puzzlelab.judge.runner import Runner, Unfinished, as_answer, simplest_first
from puzzlelab.judge.shown import Answer

_MOST_WRONG = 120  # answers among which the simplest is sought for each rule

_Search = Callable[[], list[Fault]]  # for one kind of fault; it may raise Unfinished


def judge(program: Subject, assignment: Assignment, case: Case) -> Judgement:
    """Look for each kind of fault. A program that clingo refuses raises PuzzleError."""
    setup = assignment.setup(program, case)
    started = time.process_time()
    ground = Ground() if case.solutions.ground else None
    runner = Runner(setup, record=ground)
    try:
        runner.keep_optimal()
    except Unfinished:
        return Judgement(unfinished=FAULTS)
    if ground is None:
        judgement = _Comparison(runner, assignment, case).judgement()
    else:
        judgement = _by_rules(runner, ground, assignment, case)
    seconds = time.process_time() - started
    notes = assignment.review(runner, case, judgement.faults) | judgement.notes
    return judgement._replace(seconds=seconds, notes=notes)


def _run_all(runner: Runner, case: Case, searches: Mapping[str, _Search]) -> Judgement:
    """Make the searches that the case's requirement calls for."""
    if case.requirement == ANY:
        searches = {MISSING: partial(_no_answer, runner, case), EXTRA: searches[EXTRA]}
    faults = []
    unfinished = []
    notes = {}
    for kind, search in searches.items():
        if kind == DUPLICATES and case.requirement == EACH:
            with suppress(Unfinished):
                if search():
                    notes[kind] = f"a solution of {case.name} has several answer sets"
            continue
        try:
            faults += search()
        except Unfinished:
            unfinished.append(kind)
    return Judgement(faults, unfinished, notes=notes)


def _no_answer(runner: Runner, case: Case) -> list[Fault]:
    """Return a solution as missing, if there is one and the program has no answer set at all."""
    if not case.solutions.numbers or runner.answers(1):
        return []
    return [Fault(MISSING, as_answer(runner.parts, simplest_first(case.solutions.numbers)[0]))]


class _Comparison:
    """A program's answers, set against a list of solutions.

    It is asked for one answer set more than there are solutions. A right program has no more, and
    is done with that one search. Otherwise it is asked again for different answers, and at last
    for single solutions.
    """

    def __init__(self, runner: Runner, assignment: Assignment, case: Case) -> None:
        self._runner = runner
        self._assignment = assignment
        self._case = case
        self._solutions = case.solutions.numbers
        self._first = runner.listing(len(self._solutions) + 1)
        self._last = self._first
        if not self._first.is_all and not self._first.gave_up:
            # Under a #project of its own, the repeats that are allowed are still listed.
            spare = case.budget.solutions if case.solutions.repeated else 0
            self._last = runner.listing(len(self._solutions) + spare + _MOST_WRONG, each_once=True)
        self._seen = {*self._first.numbers, *self._last.numbers}

    def judgement(self) -> Judgement:
        searches = {MISSING: self._missing, EXTRA: self._extra, DUPLICATES: self._duplicates}
        return _run_all(self._runner, self._case, searches)

    def _missing(self) -> list[Fault]:
        if not (self._case.solutions.is_all or self._solutions or self._seen):
            raise Unfinished  # it has no answer, and whether there is a solution is not known
        unseen = simplest_first(self._solutions - self._seen)
        if unseen and self._last.is_all:
            return [Fault(MISSING, self._answer(unseen[0]), amount=len(unseen))]
        return self._ask_for(MISSING, unseen, answer_sets=0)

    def _extra(self) -> list[Fault]:
        is_listed = self._case.solutions.is_all
        others = simplest_first(self._seen - self._solutions)
        if is_listed:  # all are wrong, so a few will do; but one with a stray must be among them
            with_strays = [n for n in others if n.bit_length() > len(self._case.vocabulary.atoms)]
            others = others[:_MOST_WRONG] + with_strays[:1]
        by_rule: dict[int | None, Fault] = {}
        for answer in map(self._answer, others):
            fault = Fault(EXTRA, answer, self._assignment.why_wrong(self._case, answer))
            if is_listed or fault.violations:
                by_rule.setdefault(fault.rule, fault)
        if not by_rule and (self._last.gave_up or (is_listed and not self._last.is_all)):
            raise Unfinished
        return list(by_rule.values())

    def _duplicates(self) -> list[Fault]:
        repeated = [number for number, times in Counter(self._first.numbers).items() if times > 1]
        allowed = self._case.solutions.repeated
        for number in simplest_first(set(repeated) - allowed):
            if self._is_solution(number):
                return [Fault(DUPLICATES, self._answer(number))]
        if self._first.is_all:
            return []
        return self._ask_for(DUPLICATES, simplest_first(self._solutions - allowed), answer_sets=2)

    def _ask_for(self, kind: str, solutions: Iterable[int], answer_sets: int) -> list[Fault]:
        """Ask for solutions one by one, until one has no answer set, or until one has two."""
        for asked, solution in enumerate(map(self._answer, solutions)):
            if asked == self._case.budget.questions:
                raise Unfinished
            if self._runner.count(solution, max(answer_sets, 1)) == answer_sets:
                return [Fault(kind, solution)]
        return []

    def _is_solution(self, number: int) -> bool:
        if self._case.solutions.is_all:
            return number in self._solutions
        return not self._assignment.why_wrong(self._case, self._answer(number))

    def _answer(self, number: int) -> Answer:
        return as_answer(self._runner.parts, number)


def _by_rules(runner: Runner, ground: Ground, assignment: Assignment, case: Case) -> Judgement:
    """Compare the ground programs themselves, as the solutions are too many to list."""
    right = case.solutions.ground
    assert right is not None
    if ground == right:  # a proof of that could be out of reach
        return Judgement()
    finders = {
        MISSING: partial(equivalence.rejected, right, ground, case.budget),
        EXTRA: partial(equivalence.rejected, ground, right, case.budget),
        DUPLICATES: partial(equivalence.repeated, ground, right, case.budget),
    }

    def search(kind: str) -> list[Fault]:
        witness = finders[kind]()
        return [] if witness is None else [Fault(kind, witness)]

    judgement = _run_all(runner, case, {kind: partial(search, kind) for kind in FAULTS})
    if judgement.faults or not judgement.unfinished:
        return judgement
    # Some proofs are out of reach, such as that n queens in n columns fill all n rows.
    solutions = equivalence.all_solutions(right, case.budget)
    if solutions is None:
        return judgement
    return _Comparison(runner, assignment, case._replace(solutions=solutions)).judgement()
