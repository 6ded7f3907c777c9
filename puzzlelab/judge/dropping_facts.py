"""Further instances, derived from a given one by dropping facts.

A puzzle with one solution hides lax and strict rules alike, and one with fewer clues shows them.
But a right program may rely on what every real instance has, so the teacher must name the
predicates that may be dropped.
"""

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from clingo.ast import AST, ASTType, Sign

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, SolverError
from puzzlelab.judge import dialects, reference_solutions, shown
from puzzlelab.judge.assignment import QUICK, Case, Origin
from puzzlelab.judge.reference_solutions import RightEncoding
from puzzlelab.judge.runner import Budget, Unfinished, as_answer
from puzzlelab.judge.shown import Answer

# A derived instance must have few solutions, to be quick to run, unless the given one has many too.
_BUDGET = Budget(solutions=100, conflicts=20_000)
_GROWTH = 4  # it may also have so many times the solutions of the given instance
_TRIES = 5  # for each instance that is wanted
_SHARES = (1, 0.5, 0.75, 0.25)  # of the facts that are dropped at first


class Fact(NamedTuple):
    predicate: Signature
    atom: str


class Facts(NamedTuple):
    """An instance, with its pools and intervals written out."""

    facts: Sequence[Fact]
    others: Sequence[str]  # its rules and directives, such as #const, which always stay


def facts_of(right: RightEncoding, instance: Source) -> Facts:
    """Take an instance apart. Its facts may use the reference's constants."""
    stated = []
    others = [dialects.INCMODE] if dialects.is_incremental([instance]) else []
    constants = []
    for statement in syntax.statements([instance]):
        node = statement.node
        if node.ast_type == ASTType.Definition:
            constants.append(str(node))
            others.append(str(node))
        elif statement.part != "base" or node.ast_type == ASTType.Program:
            continue
        elif _is_fact(node):
            stated.append(str(node))
        else:
            others.append(str(node))
    for statement in syntax.statements(right.files):
        if statement.node.ast_type == ASTType.Definition:
            constants.append(str(statement.node))

    text = "\n".join(constants + stated)
    program = Program([Source(instance.name, text)], dialects.as_options(right.constants)).ground()
    symbols = sorted(atom.symbol for atom in program.control.symbolic_atoms)
    return Facts([Fact(shown.signature_of(symbol), str(symbol)) for symbol in symbols], others)


def _is_fact(node: AST) -> bool:
    if node.ast_type != ASTType.Rule or node.body or node.head.ast_type != ASTType.Literal:
        return False
    return bool(node.head.sign == Sign.NoSign and node.head.atom.ast_type == ASTType.SymbolicAtom)


def derive(
    case: Case,
    given: Facts,
    loosen: Callable[[Case, Facts, Collection[Fact]], Case | None],
    droppable: Collection[Signature],
    count: int,
    seed: int,
) -> list[Case]:
    """Derive up to `count` instances on which the reference has other solutions than on this one.

    `loosen` calls `without` in the teacher's worker.
    """
    chance = random.Random(f"{seed} {given.facts}")
    groups = _groups(given, droppable)
    chance.shuffle(groups)
    if not groups:
        return []

    seen = {_solutions_of(case)}
    tried: set[frozenset[Fact]] = set()
    kept: list[list[Case]] = [[] for _ in groups]
    whole = case._replace(role=QUICK, origin=Origin(case.name, frozenset(), _budget(case)))
    for attempt in range(max(_TRIES * count, len(groups))):
        turn, number = divmod(attempt, len(groups))
        facts = chance.sample(groups[number], len(groups[number]))
        amount = max(1, round(len(facts) * _SHARES[turn % len(_SHARES)]))
        while amount and frozenset(facts[:amount]) not in tried:
            dropped = frozenset(facts[:amount])
            tried.add(dropped)
            looser = loosen(whole, given, dropped)
            if looser is not None:
                solutions = _solutions_of(looser)
                if solutions not in seen:
                    seen.add(solutions)
                    kept[number].append(looser)
                break
            amount //= 2
    return _best_of_each(kept)[:count]


def _solutions_of(case: Case) -> frozenset[Answer]:
    return frozenset(as_answer(case.vocabulary.atoms, number) for number in case.solutions.numbers)


def _budget(case: Case) -> Budget:
    if not case.solutions.is_all:
        return _BUDGET
    grown = min(_GROWTH * len(case.solutions.numbers), case.budget.solutions)
    return _BUDGET._replace(solutions=max(_BUDGET.solutions, grown))


def _groups(given: Facts, droppable: Collection[Signature]) -> list[list[Fact]]:
    """Return the sets of facts to drop from: those of each predicate, and all of them together."""
    by_predicate: dict[Signature, list[Fact]] = {}
    for fact in given.facts:
        if fact.predicate in droppable:
            by_predicate.setdefault(fact.predicate, []).append(fact)
    groups = list(by_predicate.values())
    if len(groups) > 1:
        groups.append([fact for facts in groups for fact in facts])
    return groups


def _best_of_each(groups: list[list[Case]]) -> list[Case]:
    """Order the instances: the one with most solutions from each group, then the next of each."""
    ranked = []
    for group in groups:
        ranked += list(enumerate(sorted(group, key=lambda case: -len(case.solutions.numbers))))

    def place(entry: tuple[int, Case]) -> tuple[int, int]:
        rank, case = entry
        return rank, -len(case.solutions.numbers)

    return [case for _, case in sorted(ranked, key=place)]


def without(
    right: RightEncoding, case: Case, given: Facts, dropped: Collection[Fact]
) -> Case | None:
    """Drop some of a case's facts. Return None if the reference makes no sense of what is left.

    It makes sense of an instance if it has solutions, not only the empty one, and not too many.
    """
    assert case.origin
    lines = [*given.others, *(f"{fact.atom}." for fact in given.facts if fact not in dropped)]
    instance = Source(f"{case.origin.name} with fewer facts", "\n".join(lines) + "\n")
    right = right._replace(budget=case.origin.budget)
    try:
        looser = reference_solutions.listed(right, instance, case.vocabulary.predicates)
        has_too_many = case.solutions.is_all and not looser.solutions.is_all
        if has_too_many or not any(looser.solutions.numbers):
            return None
        looser = reference_solutions.completed(right, looser)
    except (PuzzleError, SolverError, Unfinished):
        return None
    thinned = case.origin.thinned | {fact.predicate for fact in dropped}
    origin = case.origin._replace(thinned=thinned)
    return looser._replace(role=case.role, origin=origin, requirement=case.requirement)


def chunks(facts: Sequence[Fact]) -> Iterator[frozenset[Fact]]:
    """Yield the facts to try without: all of them, then each half, and at last each single one."""
    size = len(facts)
    while size:
        for start in range(0, len(facts), size):
            yield frozenset(facts[start : start + size])
        size = (size + 1) // 2 if size > 1 else 0
