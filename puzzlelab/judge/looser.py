"""Further instances, derived from a given one by dropping facts.

A puzzle with one solution hides lax and strict rules alike, and one with fewer clues shows them.
But a right program may rely on what every real instance has, so a fault that shows only here
proves nothing, unless the teacher has named the predicates that may be dropped.
"""

import random
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from clingo.ast import AST, ASTType, Sign

from puzzlecore.asp import syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, SolverError
from puzzlelab.judge import shown
from puzzlelab.judge.expected import Expected, Reference, completed, listed
from puzzlelab.judge.solver import DEFAULT_BUDGET, Budget, Unfinished

# A derived instance must have few solutions, to be quick to run, unless the given one has many too.
BUDGET = Budget(solutions=100, conflicts=20_000)
_GROWTH = 4  # it may also have so many times the solutions of the given instance
_TRIES = 5  # for each instance that is wanted
_SHARES = (1, 0.5, 0.75, 0.25)  # of the facts that are dropped at first
_MOST_SHRINKING_STEPS = 40


class Fact(NamedTuple):
    predicate: Signature
    atom: str


class Facts(NamedTuple):
    """An instance, with its pools and intervals written out."""

    facts: Sequence[Fact]
    others: Sequence[str]  # its rules and directives, such as #const, which always stay


class Looser(NamedTuple):
    """A derived instance. Its text is `expected.instance.text`."""

    expected: Expected
    origin: str  # the name of the given instance
    given: Facts
    dropped: frozenset[Fact]
    budget: Budget = BUDGET  # for the reference, when more is dropped

    @property
    def dropped_predicates(self) -> list[Signature]:
        return sorted({fact.predicate for fact in self.dropped})


def facts_of(reference: Reference, instance: Source) -> Facts:
    """Take an instance apart. Its facts may use the reference's constants."""
    stated = []
    others = []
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
    for statement in syntax.statements(reference.files):
        if statement.node.ast_type == ASTType.Definition:
            constants.append(str(statement.node))

    program = Program([Source(instance.name, "\n".join(constants + stated))]).ground()
    symbols = sorted(atom.symbol for atom in program.control.symbolic_atoms)
    return Facts([Fact(shown.signature_of(symbol), str(symbol)) for symbol in symbols], others)


def _is_fact(node: AST) -> bool:
    if node.ast_type != ASTType.Rule or node.body or node.head.ast_type != ASTType.Literal:
        return False
    return bool(node.head.sign == Sign.NoSign and node.head.atom.ast_type == ASTType.SymbolicAtom)


def derive(
    reference: Reference,
    expected: Expected,
    droppable: Collection[Signature] = (),
    count: int = 4,
    seed: int = 0,
) -> list[Looser]:
    """Derive up to `count` instances on which the reference has other solutions than on this one.

    Without `droppable`, any predicate may lose facts unless it has only one, as a size has.
    """
    given = facts_of(reference, expected.instance)
    chance = random.Random(f"{seed} {given.facts}")
    groups = _groups(given, droppable)
    chance.shuffle(groups)
    if not groups:
        return []

    seen = {frozenset(expected.solutions)}
    tried: set[frozenset[Fact]] = set()
    kept: list[list[Looser]] = [[] for _ in groups]
    whole = Looser(expected, expected.instance.name, given, frozenset(), _budget(expected))
    for attempt in range(max(_TRIES * count, len(groups))):
        turn, number = divmod(attempt, len(groups))
        facts = chance.sample(groups[number], len(groups[number]))
        amount = max(1, round(len(facts) * _SHARES[turn % len(_SHARES)]))
        while amount and frozenset(facts[:amount]) not in tried:
            dropped = frozenset(facts[:amount])
            tried.add(dropped)
            looser = without(reference, whole, dropped)
            if looser is not None:
                if frozenset(looser.expected.solutions) not in seen:
                    seen.add(frozenset(looser.expected.solutions))
                    kept[number].append(looser)
                break
            amount //= 2
    return _best_of_each(kept)[:count]


def _budget(expected: Expected) -> Budget:
    if not expected.is_complete:
        return BUDGET
    grown = min(_GROWTH * len(expected.solutions), DEFAULT_BUDGET.solutions)
    return BUDGET._replace(solutions=max(BUDGET.solutions, grown))


def _groups(given: Facts, droppable: Collection[Signature]) -> list[list[Fact]]:
    """Return the sets of facts to drop from: those of each predicate, and all of them together."""
    by_predicate: dict[Signature, list[Fact]] = {}
    for fact in given.facts:
        by_predicate.setdefault(fact.predicate, []).append(fact)
    groups = []
    for predicate, facts in by_predicate.items():
        may_drop = predicate in droppable if droppable else len(facts) > 1
        if may_drop:
            groups.append(facts)
    if len(groups) > 1:
        groups.append([fact for facts in groups for fact in facts])
    return groups


def _best_of_each(groups: list[list[Looser]]) -> list[Looser]:
    """Order the instances: the one with most solutions from each group, then the next of each."""
    ranked = []
    for group in groups:
        ordered = sorted(group, key=lambda looser: -len(looser.expected.solutions))
        ranked += list(enumerate(ordered))

    def place(entry: tuple[int, Looser]) -> tuple[int, int]:
        rank, looser = entry
        return rank, -len(looser.expected.solutions)

    return [looser for _, looser in sorted(ranked, key=place)]


def without(reference: Reference, looser: Looser, facts: Collection[Fact]) -> Looser | None:
    """Drop further facts. Return None if the reference makes no sense of what is left.

    It makes sense of an instance if it has solutions, not only the empty one, and not too many.
    """
    dropped = looser.dropped.union(facts)
    lines = list(looser.given.others)
    lines += [f"{fact.atom}." for fact in looser.given.facts if fact not in dropped]
    instance = Source(f"{looser.origin} with fewer facts", "\n".join(lines) + "\n")
    try:
        expected = listed(reference, instance, looser.expected.predicates, looser.budget)
        has_too_many = looser.expected.is_complete and not expected.is_complete
        if has_too_many or not any(expected.solutions):
            return None
        expected = completed(reference, expected, looser.budget)
    except (PuzzleError, SolverError, Unfinished):
        return None
    return looser._replace(expected=expected, dropped=dropped)


def shrink(
    looser: Looser,
    drop: Callable[[Looser, Collection[Fact]], Looser | None],
    shows_fault: Callable[[Expected], bool],
    droppable: Collection[Signature] = (),
) -> Looser:
    """Drop more facts for as long as the fault still shows: many at a time, then fewer.

    `drop` is `without` for the reference, and `shows_fault` runs the program, so that each can be
    in a worker of its own. Without `droppable`, only predicates that have lost facts lose more.
    """
    predicates = droppable or looser.dropped_predicates
    left = [fact for fact in looser.given.facts if fact.predicate in predicates]
    left = [fact for fact in left if fact not in looser.dropped]
    steps = 0
    size = len(left)
    while size:
        for chunk in [left[start : start + size] for start in range(0, len(left), size)]:
            if steps == _MOST_SHRINKING_STEPS:
                return looser
            steps += 1
            smaller = drop(looser, chunk)
            if smaller is not None and shows_fault(smaller.expected):
                looser = smaller
        left = [fact for fact in left if fact not in looser.dropped]
        size = min((size + 1) // 2, len(left)) if size > 1 else 0
    return looser
