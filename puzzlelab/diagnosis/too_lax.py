"""The constraints that come nearest to a rule which a lax program lets through.

A constraint speaks of a rule if it rejects some answer that breaks this rule and no other. So each
constraint in turn is switched off and made to fail, and the assignment's checker judges the
answers that then appear. The solver starts from the wrong answer, so that they resemble it.

On a board with many clues, a constraint may be unable to fail alone. Then others give way, and it
speaks of the rule if that is the only one which all those answers break.
"""

import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from clingo import HeuristicType, Symbol
from clingo.ast import ASTType

from puzzlecore.asp.syntax import Statement
from puzzlecore.grid import Violation
from puzzlelab.diagnosis import rewriting, too_strict
from puzzlelab.diagnosis.rewriting import Switchboard
from puzzlelab.diagnosis.too_strict import cited
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import Assignment, Case
from puzzlelab.judge.runner import Setup, Unfinished
from puzzlelab.judge.shown import Answer

_MOST_CITED = 4
_MOST_SAMPLES = 12  # answers that are judged in one attempt
_ATTEMPTS = 3  # for one constraint, each with other constraints giving way
_MOST_CONFLICTS = 500  # in one search
_SECONDS = 2  # of CPU time, after which no further constraint is tried
_BROKEN = (rewriting.BROKEN, 2)


class _NearMiss(NamedTuple):
    """A constraint, and an answer that it rejects for breaking the rule in question."""

    constraint: Statement
    violation: Violation
    is_elsewhere: bool  # than the wrong answer's violation
    distance: int  # the number of atoms in which the two answers differ


def explain(program: Subject, assignment: Assignment, case: Case, wrong: Answer) -> str:
    """Cite the constraints nearest to the rule that an accepted answer breaks, if there are any."""
    # A student's own facts cannot be changed, so they allow neither of these other cases.
    roomy = None if program.instance else assignment.with_room(case, wrong)
    lines = []
    if roomy:
        case, wrong = roomy
        lines.append(f"With this in the middle of {case.name}:")
    without_clue = None if program.instance else assignment.without_clue(case, wrong)

    setup = assignment.setup(program, case)
    search = _Search(setup, assignment, case, wrong)
    applying = []
    if without_clue:
        applying = _losing_instances(assignment.setup(program, without_clue), search.instances)
    clue = case.puzzle.clue_noun if case.puzzle else "clue"
    return "\n".join(
        lines + _candidates(setup, search, [setup.statements[n] for n in applying], clue)
    )


def _candidates(setup: Setup, search: "_Search", applying: list[Statement], clue: str) -> list[str]:
    """Try each constraint, and list the near ones, those that are `applying`, and the idle."""
    deadline = time.process_time() + _SECONDS
    misses = []
    idle = []
    for switch in search.switches:
        if time.process_time() > deadline:
            search.is_cut_short = True
            break
        if search.never_fails(switch):
            idle.append(search.statement(switch))
            continue
        miss = search.near_miss(switch)
        if miss is not None:
            misses.append(miss)
    misses.sort(key=lambda miss: (miss.is_elsewhere, miss.distance))

    rule = f"rule {search.broken.rule}" if search.broken.rule else "this requirement"
    told = [miss.constraint for miss in misses] + idle
    at_clue = [constraint for constraint in applying if constraint not in told]

    if misses:
        lines = _nearest(misses, rule)
        if at_clue:
            lines += [f"These also apply to such a {clue}:", *_cited(at_clue)]
    elif at_clue:
        lines = [f"Nearest to {rule} come these, which apply to such a {clue}:"]
        lines += _cited(at_clue)
    elif search.is_cut_short:
        lines = [f"The search for a constraint that speaks of {rule} did not finish."]
    else:
        lines = [
            f"No constraint speaks of {rule} on this board: none was seen to reject an answer "
            "that breaks it alone."
        ]
    if misses or at_clue:
        lines.append("One of them is too weak, or a further constraint is missing.")
    if idle:
        lines.append("Whatever is chosen, these reject nothing on this board:")
        lines += _cited(idle)
    named = [miss.constraint for miss in misses[:_MOST_CITED]] + idle[:_MOST_CITED]
    if named:
        lines += too_strict.other_suspects(setup, named, too_strict.read_by(setup, named))
    return lines


def _nearest(misses: list[_NearMiss], rule: str) -> list[str]:
    lines = [f"Nearest to {rule} come these, which reject other answers that break it:"]
    for miss in misses[:_MOST_CITED]:
        lines.append(cited(miss.constraint))
        lines.append(f"    rejects one with:  {miss.violation.message}")
    return lines + _the_rest([miss.constraint for miss in misses])


def _cited(constraints: list[Statement]) -> list[str]:
    return [cited(constraint) for constraint in constraints[:_MOST_CITED]] + _the_rest(constraints)


def _the_rest(constraints: list[Statement]) -> list[str]:
    """Return a line with the places of the constraints that are too many to quote, if any are."""
    rest = constraints[_MOST_CITED:]
    places = [f"{each.source.name}:{each.line}" for each in rest if each.source]
    return [f"  and also {', '.join(places)}"] if places else []


def _losing_instances(without_clue: Setup, instances: Iterable[Symbol]) -> list[int]:
    """Return the numbers of the constraints that apply to clues like the one that is broken.

    Those lose an instance when such clues go. The weak one may have none at this very clue.
    """
    lost = set(instances) - Switchboard(without_clue).runner.ground_atoms(_BROKEN).keys()
    return sorted({_statement_number(atom) for atom in lost})


def _statement_number(broken_atom: Symbol) -> int:
    number, _values = broken_atom.arguments
    return int(number.number)


class _Search(Switchboard):
    """Looks for answers that are like the wrong one, but which a constraint rejects."""

    def __init__(self, setup: Setup, assignment: Assignment, case: Case, wrong: Answer) -> None:
        budget = setup.budget._replace(conflicts=_MOST_CONFLICTS)
        super().__init__(replace(setup, options=["--heuristic=Domain"], budget=budget))
        self._violations = partial(assignment.why_wrong, case)
        self._wrong = wrong
        self.broken = self._violations(wrong)[0]
        strays = self.runner.parts[len(setup.vocabulary.atoms) :]
        self._no_strays = [-self.runner.output[stray] for stray in strays]
        self.instances = self.runner.ground_atoms(_BROKEN)
        self._failure = self._add_failures()
        self._prefer(wrong)
        self.is_cut_short = False

        # A constraint without a ground instance says nothing here. An #edge is never counted.
        self.switches = []
        for switch in self.number_of:
            if switch in self._failure or self.statement(switch).node.ast_type == ASTType.Edge:
                self.switches.append(switch)

    def _add_failures(self) -> dict[int, int]:
        """Return for each switch a new literal, which is true when its statement is broken."""
        instances = defaultdict(list)
        for atom, literal in self.instances.items():
            instances[_statement_number(atom)].append(literal)
        failure = {}
        with self.runner.control.backend() as backend:
            for switch, number in self.number_of.items():
                if number in instances:
                    failure[switch] = backend.add_atom()
                    for literal in instances[number]:
                        backend.add_rule([failure[switch]], [literal])
        return failure

    def _prefer(self, answer: Answer) -> None:
        """Make the solver decide the output first, and try the values of this answer first."""
        with self.runner.control.backend() as backend:
            for atom, literal in self.runner.output.items():
                value = HeuristicType.True_ if atom in answer else HeuristicType.False_
                backend.add_heuristic(literal, value, bias=1, priority=0, condition=[])

    def never_fails(self, switch: int) -> bool:
        """Tell whether no choice at all breaks a constraint, even with the others switched off."""
        return self._conflict(self._failing(switch, on=[])) is not None

    def near_miss(self, switch: int) -> _NearMiss | None:
        """Find an answer that this constraint rejects, if it speaks of the rule in question."""
        example = None
        always_broken: set[int] | None = None  # the rules that each answer so far breaks
        spared: set[int] = set()
        for _attempt in range(_ATTEMPTS):
            on = self._compatible_with_failure(switch, spared)
            for answer in self._samples(self._failing(switch, on)):
                violations = self._violations(answer)
                rules = {violation.rule for violation in violations}
                if not rules or not self._rejects(switch, on, answer):
                    continue
                if rules == {self.broken.rule}:
                    return self._as_miss(switch, answer)
                always_broken = rules if always_broken is None else always_broken & rules
                example = example or answer
            gave_way = set(self.switches) - {switch, *on}
            if gave_way <= spared:
                break
            spared |= gave_way
        if example is not None and always_broken == {self.broken.rule}:
            return self._as_miss(switch, example)
        return None

    def _compatible_with_failure(self, switch: int, spared: set[int]) -> list[int]:
        """Return the other switches that can stay on while this constraint is broken.

        Where others are in the way, the last gives way, since redundant constraints tend to come
        last. One of the `spared` does so only if no other can.
        """
        on = [other for other in self.switches if other != switch]
        while True:
            core = self._conflict(self._failing(switch, on)) or []
            in_the_way = [other for other in on if other in core]
            if not in_the_way:
                return on
            candidates = [other for other in in_the_way if other not in spared] or in_the_way
            on.remove(candidates[-1])

    def _rejects(self, switch: int, on: list[int], answer: Answer) -> bool:
        """Tell whether the constraint rejects an answer however the other atoms are chosen."""
        exactly = self.runner.exactly(answer)
        return self._conflict(self.setting([*on, switch]) + exactly) is not None

    def _as_miss(self, switch: int, answer: Answer) -> _NearMiss:
        """Describe an answer by a violation that the wrong answer does not share, if it has one."""
        violations = []
        for violation in self._violations(answer):
            if violation.rule == self.broken.rule:
                violations.append(violation)
        shared = self._violations(self._wrong)
        own = [violation for violation in violations if violation not in shared] or violations
        place = set(self.broken.cells)
        violation = min(own, key=lambda violation: place.isdisjoint(violation.cells))
        is_elsewhere = place.isdisjoint(violation.cells)
        return _NearMiss(self.statement(switch), violation, is_elsewhere, len(answer ^ self._wrong))

    def _failing(self, switch: int, on: list[int]) -> list[int]:
        """Return the assumptions under which a constraint is broken while those in `on` hold."""
        assumptions = self.setting(on) + self._no_strays
        if switch in self._failure:
            assumptions.append(self._failure[switch])
        return assumptions

    def _conflict(self, assumptions: list[int]) -> list[int] | None:
        """Return some assumptions that cannot all hold, or None if that was not shown."""
        with self.runner.control.solve(assumptions, yield_=True) as handle:
            if handle.model() is not None:
                return None
            if handle.get().unsatisfiable:
                return list(handle.core())
        self.is_cut_short = True
        return None

    def _samples(self, assumptions: list[int]) -> list[Answer]:
        """Return a few different answers under some assumptions."""
        answers = []
        with suppress(Unfinished):
            for model in self.runner.models(_MOST_SAMPLES, assumptions):
                answers.append(self.runner.answer_in(model))
        return list(dict.fromkeys(answers))
