"""Comparing two ground programs whose answers are too many to list.

To find an answer of one program that the other rejects, the first gets a *checker*: a copy of the
other that guesses nothing. It copies its guesses from the first's answer, works out all that
follows, and must end in a contradiction. If no answer set is left, there is no such answer. This is
the translation of Janhunen and Oikarinen's lpeq.

A guess that is no part of the answer cannot be copied. It gets the value of a part that has agreed
with it so far, or else its last value. That may be a bad guess, so each candidate is put to the
other program itself. If that accepts it, a better checker is added. A checker never rules out a
true counterexample, so a search that ends is a proof.
"""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from clingo import Backend, Control

from puzzlelab.judge import ground as grounds
from puzzlelab.judge.assignment import Solutions
from puzzlelab.judge.ground import Ground, Rule
from puzzlelab.judge.runner import Budget, Solver, Unfinished
from puzzlelab.judge.shown import Answer

_SAMPLES = 24  # answers that are tried before the first checker is built
_MOST_CHECKERS = 16
_MOST_CHECKER_RULES = 400_000  # in all of them together
_RANDOM_SIGNS = ("--sign-def=rnd", "--save-progress=0")  # so that the candidates lie far apart


class _Accepted(NamedTuple):
    """An answer, and the guesses with which a program gives it."""

    answer: Answer
    true_guesses: frozenset[int]


class _Loaded(Solver):
    """A ground program in a solver of its own."""

    def __init__(self, ground: Ground, budget: Budget, options: Sequence[str] = ()) -> None:
        control = Control(options, logger=lambda _code, _message: None)
        with control.backend() as backend:
            self.renamed = grounds.add_copy(backend, ground)
            output = _output(ground, self.renamed)
        super().__init__(control, list(output), output, budget)


def _output(ground: Ground, renamed: Callable[[int], int]) -> dict[str, int]:
    return {name: renamed(atom) for name, atom in ground.output.items()}


def all_solutions(reference: Ground, budget: Budget) -> Solutions | None:
    """List the solutions after all, or return None if they are too many even for a last resort."""
    with suppress(Unfinished):
        solutions = Solutions.of(_Loaded(reference, budget), budget.last_resort)
        if solutions.is_all:
            return solutions
    return None


def rejected(giver: Ground, judge: Ground, budget: Budget) -> Answer | None:
    """Find an answer of `giver` that `judge` lacks. None proves that there is none."""
    # A proof takes about one conflict for each constraint, even where it is easy.
    for_proof = budget._replace(conflicts=budget.proof_conflicts + len(judge.rules))
    giving = _Loaded(giver, for_proof, _RANDOM_SIGNS)
    judging = _Loaded(judge, budget)
    judging.finish_preprocessing()
    guesses = grounds.guesses(judge)
    most_checkers = min(_MOST_CHECKERS, 1 + _MOST_CHECKER_RULES // (1 + len(judge.rules)))
    if judge.edges:  # a checker cannot see cycles
        most_checkers = 0

    first_checker = min(_SAMPLES, budget.candidates // 2)
    chance = random.Random(0)
    accepted: list[_Accepted] = []
    for number in range(1, budget.candidates + 1):
        answer = _sample(giving, chance)
        if answer is None:
            return None
        witnesses = [
            frozenset(atom for atom in guesses if model.is_true(judging.renamed(atom)))
            for model in judging.giving(answer, 1)
        ]
        if not witnesses:
            return answer
        accepted.append(_Accepted(answer, witnesses[0]))
        if number == first_checker:
            # Start anew: before its first search, clasp merges what the two programs share.
            giving = _Loaded(giver, for_proof, _RANDOM_SIGNS)
            giving.forbid(each.answer for each in accepted)
        else:
            giving.forbid([answer])
        if 0 <= number - first_checker < most_checkers:
            with giving.control.backend() as backend:
                values = _values(backend, giving.output, judge, guesses, accepted)
                _add_checker(backend, giving.output, judge, values)
    raise Unfinished


def _sample(solver: Solver, chance: random.Random) -> Answer | None:
    """Find any answer, from a new random start."""
    solver.control.configuration.solver.seed = chance.randrange(2**31)  # type: ignore[union-attr]
    found = solver.answers(1)
    return found[0] if found else None


def _parts_by_atom(ground: Ground) -> dict[int, str]:
    """Find atoms that equal a part of the answer, as its only rule does nothing but copy them."""
    rules_for: dict[int, list[Rule]] = {}
    for rule in grounds.all_rules(ground):
        for atom in rule.head:
            rules_for.setdefault(atom, []).append(rule)
    part_of = {}
    for part, atom in ground.output.items():
        while atom > 0 and atom not in part_of:
            part_of[atom] = part
            rules = rules_for.get(atom, [])
            if len(rules) == 1 and _is_copy(rules[0]):
                atom = rules[0].body[0]
    return part_of


def _is_copy(rule: Rule) -> bool:
    is_plain = not rule.is_choice and rule.weights is None
    return is_plain and len(rule.head) == len(rule.body) == 1


def _values(
    backend: Backend,
    output: Mapping[str, int],
    judge: Ground,
    guesses: Sequence[int],
    accepted: Sequence[_Accepted],
) -> dict[int, int]:
    """Give each guess an atom that has had its value in all accepted answers, or in the last."""
    false = backend.add_atom()
    literal_with: dict[tuple[bool, ...], int] = {}  # by its values in the accepted answers
    for name, literal in output.items():
        history = tuple(name in each.answer for each in accepted)
        literal_with[history] = literal
        literal_with.setdefault(tuple(not value for value in history), -literal)

    part_of = _parts_by_atom(judge)
    values = {}
    for guess in guesses:
        history = tuple(guess in each.true_guesses for each in accepted)
        if guess in part_of:
            literal = output.get(part_of[guess], false)
        else:
            literal = literal_with.get(history, -false if history[-1] else false)
        values[guess] = backend.add_atom()
        backend.add_rule([values[guess]], [literal])
    return values


def _add_checker(
    backend: Backend, output: Mapping[str, int], judge: Ground, values: Mapping[int, int]
) -> None:
    """Rule out every answer that `judge` gives when its guesses have these values."""
    derived = grounds.renaming(backend)
    fails = backend.add_atom()
    for rule in grounds.all_rules(judge):
        body = []
        for literal in rule.body:
            is_negated_guess = -literal in values
            body.append(-values[-literal] if is_negated_guess else derived(literal))
        if rule.weights is not None:
            holds = backend.add_atom()
            Rule([holds], body, False, rule.weights, rule.bound).add_to(backend)
            body = [holds]

        if not rule.head and not rule.is_choice:
            backend.add_rule([fails], body)
        for atom in rule.head:
            if rule.is_choice:
                is_picked = [values[atom]]
            else:
                is_picked = [-values[other] for other in rule.head if other != atom]
            backend.add_rule([derived(atom)], body + is_picked)
        if len(rule.head) > 1 and not rule.is_choice:
            backend.add_rule([fails], body + [-values[atom] for atom in rule.head])

    for guess, value in values.items():
        _if_different(backend, fails, derived(guess), value)
    _if_answers_differ(backend, fails, output, _output(judge, derived))
    backend.add_rule([], [-fails])


def _if_different(backend: Backend, head: int, one: int, other: int) -> None:
    backend.add_rule([head], [one, -other])
    backend.add_rule([head], [-one, other])


def _if_answers_differ(
    backend: Backend, head: int, one: Mapping[str, int], other: Mapping[str, int]
) -> None:
    false = backend.add_atom()
    for name in sorted(one.keys() | other.keys()):
        _if_different(backend, head, one.get(name, false), other.get(name, false))


def repeated(program: Ground, reference: Ground, budget: Budget) -> Answer | None:
    """Find a solution with two answer sets: run the program twice, with different guesses.

    If the reference repeats the first that is found too, then repeats are taken to be allowed.
    """
    guesses = grounds.guesses(program)
    if _parts_by_atom(program).keys() >= set(guesses):
        return None  # the answer tells every guess, and so the whole answer set
    first = _Loaded(program, budget._replace(conflicts=budget.proof_conflicts))
    with first.control.backend() as backend:
        second = grounds.add_copy(backend, program)
        right = grounds.add_copy(backend, reference)
        answers_differ = backend.add_atom()
        _if_answers_differ(backend, answers_differ, first.output, _output(program, second))
        _if_answers_differ(backend, answers_differ, first.output, _output(reference, right))
        backend.add_rule([], [answers_differ])

        guesses_differ = backend.add_atom()
        for guess in guesses:
            _if_different(backend, guesses_differ, first.renamed(guess), second(guess))
        backend.add_rule([], [-guesses_differ])
    for answer in first.answers(1):
        judging = _Loaded(reference, budget)
        judging.finish_preprocessing()
        if judging.count(answer, 2) == 1:
            return answer
    return None
