"""Which of a program's statements let a wrong answer through.

Nothing rejects that answer, so no statement is to blame by itself. One is named only on evidence,
of which there are three kinds. The strongest comes first:

    A small change of it ends the fault, and loses no right solution.
    Without it, an atom that no solution has would not be derived.
    It is a constraint that never applies, though this answer fulfils all but one of its literals.

Where there is none, a constraint is probably missing.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Statement
from puzzlecore.errors import Failure
from puzzlelab.diagnosis import rewriting, small_changes, too_strict
from puzzlelab.diagnosis.reference_comments import Objection
from puzzlelab.diagnosis.small_changes import Change
from puzzlelab.diagnosis.too_strict import cited
from puzzlelab.judge.assignment import Assignment, CaseResult, Fault
from puzzlelab.judge.ground import Ground
from puzzlelab.judge.judging import judge
from puzzlelab.judge.runner import Budget, Runner, Setup, Unfinished, as_answer, simplest_first

_MOST_NAMED = 3
_MOST_KEPT = 4  # solutions that a changed program is asked for, before it is judged in full
_MOST_GROWTH = 4  # a changed program may have so many times the ground rules
_BRIEF = Budget(conflicts=2_000, questions=100, candidates=60, last_resort=0)

# Work is counted in ground rules, and not in seconds, so that a search ends alike on every machine.
_WORK = 160_000  # about a second, which the wrong answers of one case share
_WORK_AFTER_A_FIND = 40_000  # for further finds, since the first may be chance
_START_UP = 200  # the work of reading a program
_JUDGING = 6  # times the work of grounding it


class _Suspect(NamedTuple):
    statement: Statement
    evidence: str


def explain(
    assignment: Assignment, results: Sequence[CaseResult], fault: Fault, objection: Objection | None
) -> str:
    """Name the statements that may cause a fault, which shows in the first of some results."""
    trials = [_Trial(assignment, result) for result in results]
    if trials[0].setup.is_incremental:
        return "In a program that plans in steps, the line that lets it through is not sought."
    wrong_answers = sum(one.kind == fault.kind for one in results[0].judgement.faults)
    search = _Search(trials, fault, _WORK // max(1, wrong_answers))
    breaks_a_rule = objection is not None and not objection.keeps_the_rules
    mends = list(islice(search.mends(spares_costs=breaks_a_rule), _MOST_NAMED))
    suspects: dict[Statement, str] = {}
    for statement, evidence in mends or chain(_stray(trials, fault), _idle(trials, fault)):
        suspects.setdefault(statement, f"{cited(statement)}\n    {evidence}")
        if len(suspects) == _MOST_NAMED:
            break

    if objection and objection.keeps_the_rules:
        doubt = "probably lacks a #minimize or a part of one, or rejects the better answers"
        lines = ["The cause may be here:" if suspects else f"Your program {doubt}."]
    elif suspects:
        lines = ["Either a constraint is missing, or the cause is here:"]
    else:
        lines = ["No line of your program stands out, so a constraint is probably missing."]
    lines += suspects.values()
    if search.is_cut_short:
        lines.append("The search for a small change that mends it stopped at its limit.")
    return "\n".join(lines)


@dataclass
class _Bounded(Ground):
    """Ends a grounding that makes too many rules, as 'n(X+1) :- n(X).' would for ever."""

    rules_left: int = 0

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.rules_left -= 1
        if self.rules_left < 0:
            raise Unfinished


class _Trial:
    """One case, on which changed programs are set against the program itself."""

    def __init__(self, assignment: Assignment, result: CaseResult) -> None:
        self._assignment = assignment
        self._result = result
        self._case = result.case._replace(budget=_BRIEF)
        self.setup = assignment.setup(result.program, self._case)
        ground = Ground()
        self.runner = Runner(self.setup, record=ground)
        self.runner.finish_preprocessing()
        self.size = len(ground.rules) + _START_UP

        numbers = simplest_first(self._case.solutions.numbers)[:_MOST_KEPT]
        solutions = [as_answer(self._case.vocabulary.atoms, number) for number in numbers]
        self.kept = []  # the solutions that a changed program must have
        with suppress(Unfinished):
            self.kept = [solution for solution in solutions if self.runner.count(solution, 1)]
        # If the program has none, a change that leaves no answer set at all must not pass.
        self.kept = self.kept or solutions[:1]

    def bound(self) -> _Bounded:
        """Return an observer for the grounding of one changed program."""
        return _Bounded(rules_left=_MOST_GROWTH * self.size)

    def run(self, change: Change) -> Runner:
        """Ground the changed program."""
        nodes = change.applied_to(self.setup.statements)
        runner = Runner(self.setup, nodes, self.bound() if syntax.derived(change.node) else None)
        runner.finish_preprocessing()
        runner.keep_optimal()
        return runner

    def are_kept_by(self, changed: Runner) -> bool:
        """Tell whether a changed program has the solutions that it must have."""
        return all(changed.count(solution, 1) for solution in self.kept)

    def are_allowed_by(self, constraint: AST) -> bool:
        """Tell the same of one constraint alone, since another may wrongly reject them."""
        nodes = [statement.node for statement in self.setup.statements]
        others = [node for node in nodes if node.ast_type != ASTType.Rule or syntax.derived(node)]
        return self.are_kept_by(rewriting.run_instead(self.setup, [*others, constraint]))

    def is_mended(self, change: Change, fault: Fault) -> bool:
        """Tell whether a change leaves no fault like this one, and brings no new one."""
        text = "\n".join(map(str, change.applied_to(syntax.statements(self.setup.files))))
        program = self._result.program._replace(files=[Source(self.setup.files[0].name, text)])
        after = judge(program, self._assignment, self._case)
        others = {(one.kind, one.rule) for one in self._result.judgement.faults}
        others.discard((fault.kind, fault.rule))
        return not after.unfinished and all((one.kind, one.rule) in others for one in after.faults)


class _Search:
    """Tries one small change after another, until its work is used up."""

    def __init__(self, trials: Sequence[_Trial], fault: Fault, work: int) -> None:
        self._trials = trials
        self._fault = fault
        self._work_left = work
        self.is_cut_short = False  # before it has found anything

    def mends(self, spares_costs: bool) -> Iterator[_Suspect]:
        """Yield each statement that a small change mends. Other costs only hide a broken rule."""
        solvable = next((trial for trial in self._trials if trial.kept), None)
        if solvable is None:  # any change that forbids more would pass
            return
        found: set[Statement] = set()
        for change in small_changes.of(self._trials[0].setup):
            if self._work_left < 0:
                self.is_cut_short = not found
                return
            if spares_costs and change.node.ast_type == ASTType.Minimize:
                continue
            with suppress(Failure, Unfinished):  # it may be unsafe, or too hard to check
                if change.statement not in found and self._is_mend(change, solvable):
                    found.add(change.statement)
                    self._work_left = min(self._work_left, _WORK_AFTER_A_FIND)
                    words = "A small change of it ends this fault here, such as:"
                    yield _Suspect(
                        change.statement, f"{words}  {rewriting.as_written(change.node)}"
                    )

    def _is_mend(self, change: Change, solvable: _Trial) -> bool:
        """Ask the cheap questions first, since few changes pass them."""
        runner = self._run(self._trials[0], change)
        if runner.count(self._fault.witness, 1):
            return False
        if solvable is not self._trials[0]:
            runner = self._run(solvable, change)
        if not solvable.are_kept_by(runner):
            return False
        for trial in self._trials:
            self._work_left -= _JUDGING * trial.size
            if not trial.is_mended(change, self._fault):
                return False
        return True

    def _run(self, trial: _Trial, change: Change) -> Runner:
        self._work_left -= _START_UP  # an unsafe change costs no more
        runner = trial.run(change)
        self._work_left -= trial.size
        return runner


def _idle(trials: Sequence[_Trial], fault: Fault) -> Iterator[_Suspect]:
    """Yield the constraints that never apply and that the answer nearly breaks.

    After each come the definitions that disarm it, if they derive too much.
    """
    setup = trials[0].setup
    for constraint in rewriting.never_applying(setup):
        if not _is_nearly_broken(trials, constraint, fault):
            continue
        literals = _never_together(setup, constraint.node)
        named = " and ".join(map(str, literals))
        cause = f"{named} never hold together" if literals[1:] else f"{named} never holds"
        yield _Suspect(constraint, f"It never applies here, whatever is chosen: {cause}.")
        for literal in filter(syntax.is_negated, literals):
            for rule in setup.deriving(syntax.signatures(literal)):
                yield _Suspect(rule, f"It may derive too much, so that '{literal}' does not hold.")


def _is_nearly_broken(trials: Sequence[_Trial], constraint: Statement, fault: Fault) -> bool:
    """Tell whether an idle constraint would reject the answer if it lacked one literal.

    A literal without variables, such as black(_), switches the whole constraint off, and always
    counts. But ':- black(P), straight(P).' is rightly idle if no black circle can be passed
    straight. So any other counts only if no other case wakes the rule and, if it is positive, the
    solutions can do without it.
    """
    for literal in constraint.node.body:
        rest = _without(constraint.node.body, literal)
        shorter = Change(constraint, constraint.node.update(body=rest))
        with suppress(Failure, Unfinished):
            if trials[0].run(shorter).count(fault.witness, 1):
                continue
            if not rewriting.variables(literal):
                return True
            harmless = (one.are_allowed_by(shorter.node) for one in trials if one.kept)
            if syntax.is_negated(literal) or next(harmless, False):
                return all(constraint in rewriting.never_applying(one.setup) for one in trials[1:])
    return False


def _never_together(setup: Setup, constraint: AST) -> list[AST]:
    """Shorten an idle constraint's body for as long as it stays idle."""
    literals = list(constraint.body)
    for literal in reversed(constraint.body):
        shorter = Source("a constraint", str(constraint.update(body=_without(literals, literal))))
        with suppress(Failure):
            idle = rewriting.never_applying(replace(setup, files=[*setup.files, shorter]))
            if any(statement.source == shorter for statement in idle):
                literals = _without(literals, literal)
    return literals


def _without(literals: Collection[AST], left_out: AST) -> list[AST]:
    return [literal for literal in literals if literal != left_out]


def _stray(trials: Sequence[_Trial], fault: Fault) -> Iterator[_Suspect]:
    """Yield the rules that an atom needs which no solution has. The nearest to it comes first."""
    setup = trials[0].setup
    strays = fault.witness.difference(setup.vocabulary.atoms)
    # Beside a mere list of solutions, or none, a missing constraint leaves strays too.
    if not (strays and setup.vocabulary.is_domain and setup.vocabulary.atoms):
        return
    stray = min(strays)
    for rule in [*setup.output_rules, *too_strict.read_by(setup, setup.output_rules)]:
        others = [statement.node for statement in setup.statements if statement is not rule]
        with suppress(Failure, Unfinished):
            if stray not in Runner(setup, others, trials[0].bound()).output:
                yield _Suspect(rule, f"It takes part in deriving {stray}, which no solution has.")
