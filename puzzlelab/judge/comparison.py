"""A program against the reference, on one instance."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlelab.judge import symbolic
from puzzlelab.judge.expected import Expected, simplest_first
from puzzlelab.judge.ground import Ground
from puzzlelab.judge.shown import Answer
from puzzlelab.judge.solver import DEFAULT_BUDGET, Budget, Run, Unfinished
from puzzlelab.judge.tally import enough, tally

MISSING = "missing"  # a solution that the program rejects
EXTRA = "extra"  # an answer that is no solution
DUPLICATES = "duplicates"  # a solution with several answer sets
FAULTS = (MISSING, EXTRA, DUPLICATES)

Search = Callable[[], Answer | None]  # it returns None if there is none, or raises Unfinished


class Comparison(NamedTuple):
    """What was found. A fault that is in neither of the first two fields does not occur."""

    witnesses: Mapping[str, Answer]  # an answer for each fault that occurs, in the order of FAULTS
    unfinished: Sequence[str] = ()  # the faults whose search used up its budget
    absent: Sequence[Signature] = ()  # compared predicates that the program does not have
    undefined: Sequence[str] = ()  # clingo's warnings of arithmetic without a value

    @property
    def is_correct(self) -> bool:
        return not self.witnesses and not self.unfinished


def compare(
    files: Sequence[Source],
    expected: Expected,
    instance: Source | None = None,
    budget: Budget = DEFAULT_BUDGET,
) -> Comparison:
    """Look for each fault. `instance` is the program's own version of the instance, if it has one.

    A program that clingo refuses raises PuzzleError.
    """
    ground = None if expected.is_complete else Ground()
    run = Run(files, instance or expected.instance, expected.predicates, budget, ground)
    absent = [predicate for predicate in expected.predicates if run.lacks(predicate)]
    undefined = run.program.undefined_operations()
    try:
        run.keep_optimal()
    except Unfinished:
        return Comparison({}, FAULTS, absent, undefined)

    if ground is None:
        comparison = _run_all(_against_list(run, expected.solutions))
    else:
        assert expected.ground is not None
        comparison = _against_rules(run, ground, expected.ground, budget)
    return comparison._replace(absent=absent, undefined=undefined)


def _against_rules(run: Run, ground: Ground, reference: Ground, budget: Budget) -> Comparison:
    """Compare the ground programs themselves, as the solutions are many."""
    searches: dict[str, Search] = {
        MISSING: partial(symbolic.rejected, reference, ground, budget),
        EXTRA: partial(symbolic.rejected, ground, reference, budget),
        DUPLICATES: partial(symbolic.repeated, ground, reference, budget),
    }
    comparison = _run_all(searches)
    if comparison.witnesses or not comparison.unfinished:
        return comparison
    # Some proofs are out of reach, such as that n queens in n columns fill all n rows.
    solutions = symbolic.all_solutions(reference, budget)
    if solutions is None:
        return comparison
    return _run_all(_against_list(run, solutions))


def _run_all(searches: Mapping[str, Search]) -> Comparison:
    found = {}
    unfinished = set()
    for fault, search in searches.items():
        try:
            witness = search()
        except Unfinished:
            unfinished.add(fault)
            continue
        if witness is not None:
            found[fault] = witness
    witnesses = {fault: found[fault] for fault in FAULTS if fault in found}
    return Comparison(witnesses, sorted(unfinished, key=FAULTS.index))


def _against_list(run: Run, solutions: Sequence[Answer]) -> dict[str, Search]:
    """Return the searches, in the order in which to run them, when all solutions are known."""
    known = set(solutions)
    try:
        found = run.answers(enough(known))
        has_found_all = len(found) < enough(known)
    except Unfinished:
        found = []
        has_found_all = False
    seen = tally(known, found)

    def missing() -> Answer | None:
        for solution in simplest_first(seen.unseen):
            if has_found_all or run.count(solution, 1) == 0:
                return solution
        return None

    def duplicates() -> Answer | None:
        if seen.repeated or has_found_all:
            return _simplest(seen.repeated)
        for solution in solutions:
            if run.count(solution, 2) == 2:
                return solution
        return None

    def extra() -> Answer | None:
        if seen.extra or has_found_all:
            return _simplest(seen.extra)
        run.forbid(solutions)  # for good, so this search is the last
        return _simplest(set(run.answers(1)))

    return {MISSING: missing, DUPLICATES: duplicates, EXTRA: extra}


def _simplest(answers: set[Answer]) -> Answer | None:
    return simplest_first(answers)[0] if answers else None
