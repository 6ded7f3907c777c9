"""The constraints that come nearest to a rule which a lax program lets through.

A constraint speaks of a rule if it rejects some answer that breaks this rule and no other. So each
constraint in turn is switched off and made to fail, and the puzzle's checker judges the answers
that then appear. The solver starts from the wrong answer, so that they resemble it.

On a board with many clues, a constraint may be unable to fail alone. Then others give way, and it
speaks of the rule if that is the only one which all those answers break.
"""

import time
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from clingo import HeuristicType, Symbol
from clingo.ast import ASTType

from puzzlecore.asp.syntax import Statement
from puzzlecore.grid import Violation
from puzzlelab.diagnosis import rejection, rewriting, suspects
from puzzlelab.diagnosis.board_trial import BoardTrial
from puzzlelab.diagnosis.output import Answers, ground_atoms, true_atoms
from puzzlelab.diagnosis.switchboard import Switchboard
from puzzlelab.diagnosis.trial import cited
from puzzlelab.puzzle import Answer

_MOST_CITED = 4
_MOST_SAMPLES = 12  # answers that are judged in one attempt
_ATTEMPTS = 3  # for one constraint, each with other constraints giving way
_MOST_CONFLICTS = 500  # in one search
_SECONDS = 2  # of CPU time, after which no further constraint is tried
_BROKEN = (rewriting.BROKEN, 2)
_OPTIONS = ("--heuristic=Domain", f"--solve-limit={_MOST_CONFLICTS}")


class _NearMiss(NamedTuple):
    """A constraint, and an answer that it rejects for breaking the rule in question."""

    constraint: Statement
    violation: Violation
    is_elsewhere: bool  # than the wrong answer's violation
    distance: int  # the number of pairs in which the two answers differ


def explain(board: BoardTrial, wrong: Answer) -> str:
    """Cite the constraints nearest to the rule that an accepted answer breaks, if there are any."""
    deadline = time.process_time() + _SECONDS
    broken = board.puzzle.violations(wrong)[0]
    search = _Search(board, wrong, broken)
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

    rule = f"rule {broken.rule}" if broken.rule else "this requirement"
    at_clue = []
    for constraint in _applying_to_clue(board, wrong, broken, search.instances):
        if constraint not in [miss.constraint for miss in misses] + idle:
            at_clue.append(constraint)

    if misses:
        lines = _nearest(misses, rule)
        if at_clue:
            lines += [f"These also apply to such a {board.puzzle.clue_noun}:", *_cited(at_clue)]
    elif at_clue:
        lines = [f"Nearest to {rule} come these, which apply to such a {board.puzzle.clue_noun}:"]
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
        read = suspects.read_by(board.trial, board.output, named)
        lines += rejection.other_suspects(board.trial, board.output, named, read)
    return "\n".join(lines)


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


def _applying_to_clue(
    board: BoardTrial, wrong: Answer, broken: Violation, instances: Iterable[Symbol]
) -> list[Statement]:
    """If a clue causes the violation, return the constraints that apply to clues like it.

    Those lose an instance when such clues go. The weak one may have none at this very clue.
    """
    puzzle = board.puzzle
    alike = {puzzle.clues[cell] for cell in broken.cells if cell in puzzle.clues}
    others = {cell: clue for cell, clue in puzzle.clues.items() if clue not in alike}
    without = puzzle.with_clues(others)
    # A student's own facts cannot be changed.
    if board.subject.instance is not None or broken in without.violations(wrong):
        return []
    program = Switchboard(BoardTrial(board.subject, without).trial).program
    lost = set(instances) - set(ground_atoms(program, [_BROKEN]))
    numbers = {_statement_number(atom) for atom in lost}
    return [board.trial.statements[number] for number in sorted(numbers)]


def _statement_number(broken_atom: Symbol) -> int:
    number, _values = broken_atom.arguments
    return int(number.number)


class _Search:
    """Looks for answers that are like the wrong one, but which a constraint rejects."""

    def __init__(self, board: BoardTrial, wrong: Answer, broken: Violation) -> None:
        self._board = board
        self._wrong = wrong
        self._broken = broken
        switchboard = Switchboard(board.trial, options=_OPTIONS)
        self._program = switchboard.program
        self._number_of = switchboard.number_of
        self._answers = Answers(self._program, board.output)
        self._output = ground_atoms(self._program, board.output.predicates)
        self.instances = ground_atoms(self._program, [_BROKEN])
        self._failure = self._add_failures()
        self._prefer(board.as_atoms(wrong))
        self.is_cut_short = False

        # A constraint without a ground instance says nothing here. An #edge is never counted.
        self.switches = []
        for switch in self._number_of:
            if switch in self._failure or self.statement(switch).node.ast_type == ASTType.Edge:
                self.switches.append(switch)

    def statement(self, switch: int) -> Statement:
        """Return the statement that a switch belongs to."""
        return self._board.trial.statements[self._number_of[switch]]

    def _add_failures(self) -> dict[int, int]:
        """Return for each switch a new literal, which is true when its statement is broken."""
        instances = defaultdict(list)
        for atom, literal in self.instances.items():
            instances[_statement_number(atom)].append(literal)
        failure = {}
        with self._program.control.backend() as backend:
            for switch, number in self._number_of.items():
                if number in instances:
                    failure[switch] = backend.add_atom()
                    for literal in instances[number]:
                        backend.add_rule([failure[switch]], [literal])
        return failure

    def _prefer(self, answer: frozenset[Symbol]) -> None:
        """Make the solver decide the output first, and try the values of this answer first."""
        with self._program.control.backend() as backend:
            for atom, literal in self._answers.literals.items():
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
                violations = self._board.puzzle.violations(answer)
                rules = {violation.rule for violation in violations}
                if not rules or not self._rejects(switch, on, answer):
                    continue
                if rules == {self._broken.rule}:
                    return self._as_miss(switch, answer)
                always_broken = rules if always_broken is None else always_broken & rules
                example = example or answer
            gave_way = set(self.switches) - {switch, *on}
            if gave_way <= spared:
                break
            spared |= gave_way
        if example is not None and always_broken == {self._broken.rule}:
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
        exactly = self._answers.exactly(self._board.as_atoms(answer))
        return self._conflict(self._setting([*on, switch]) + exactly) is not None

    def _as_miss(self, switch: int, answer: Answer) -> _NearMiss:
        """Describe an answer by a violation that the wrong answer does not share, if it has one."""
        violations = []
        for violation in self._board.puzzle.violations(answer):
            if violation.rule == self._broken.rule:
                violations.append(violation)
        shared = self._board.puzzle.violations(self._wrong)
        own = [violation for violation in violations if violation not in shared] or violations
        place = set(self._broken.cells)
        violation = min(own, key=lambda violation: place.isdisjoint(violation.cells))
        is_elsewhere = place.isdisjoint(violation.cells)
        return _NearMiss(self.statement(switch), violation, is_elsewhere, len(answer ^ self._wrong))

    def _setting(self, on: list[int]) -> list[int]:
        return [switch if switch in on else -switch for switch in self._number_of]

    def _failing(self, switch: int, on: list[int]) -> list[int]:
        """Return the assumptions under which a constraint is broken while those in `on` hold."""
        assumptions = self._setting(on) + self._answers.no_strays
        if switch in self._failure:
            assumptions.append(self._failure[switch])
        return assumptions

    def _conflict(self, assumptions: list[int]) -> list[int] | None:
        """Return some assumptions that cannot all hold, or None if that was not shown."""
        with self._program.control.solve(assumptions, yield_=True) as handle:
            if handle.model() is not None:
                return None
            if handle.get().unsatisfiable:
                return list(handle.core())
        self.is_cut_short = True
        return None

    def _samples(self, assumptions: list[int]) -> list[Answer]:
        """Return a few different answers under some assumptions."""
        answers = []
        for model in self._program.models(_MOST_SAMPLES, assumptions):
            answers.append(frozenset(self._board.as_pairs(true_atoms(model, self._output))))
        return list(dict.fromkeys(answers))
