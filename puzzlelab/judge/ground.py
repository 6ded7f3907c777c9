"""A ground program as data. An atom is a number, and a literal is negative for `not`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from clingo import Backend, Symbol, TruthValue

Weighted = tuple[int, int]  # a literal and its weight, as clingo passes them

_FIRST_NODE = 2**31  # above every atom


class Rule(NamedTuple):
    """A rule whose body holds when the weights of its true literals reach the bound."""

    head: Sequence[int]  # a disjunction unless it is a choice; empty in a constraint
    body: Sequence[int]
    is_choice: bool = False
    weights: Sequence[int] | None = None  # None if every literal must hold
    bound: int = 0

    def add_to(self, backend: Backend) -> None:
        if self.weights is None:
            backend.add_rule(self.head, self.body, self.is_choice)
        else:
            weighted = list(zip(self.body, self.weights, strict=True))
            backend.add_weight_rule(self.head, self.bound, weighted, self.is_choice)


class Edge(NamedTuple):
    """An #edge. Those whose conditions hold must make no cycle."""

    start: int
    end: int
    condition: Sequence[int]


@dataclass
class Ground:
    """A program's rules. As an observer it is told of each by clingo, through the methods."""

    rules: list[Rule] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    externals: dict[int, bool] = field(default_factory=dict)  # those that may be true: is it free?
    output: dict[str, int] = field(default_factory=dict)  # the atom for each part of an answer

    def rule(self, choice: bool, head: Sequence[int], body: Sequence[int]) -> None:
        self.rules.append(Rule(head, body, choice))

    def weight_rule(
        self, choice: bool, head: Sequence[int], bound: int, body: Sequence[Weighted]
    ) -> None:
        literals = [literal for literal, _ in body]
        weights = [weight for _, weight in body]
        self.rules.append(Rule(head, literals, choice, weights, bound))

    def external(self, atom: int, value: TruthValue) -> None:
        self.externals.pop(atom, None)
        if value in (TruthValue.True_, TruthValue.Free):
            self.externals[atom] = value == TruthValue.Free

    def theory_atom(self, atom: int, _term: int, _elements: Sequence[int]) -> None:
        if atom:  # without a theory's propagator, it is free unless a rule derives it
            self.external(atom, TruthValue.Free)

    def theory_atom_with_guard(
        self, atom: int, term: int, elements: Sequence[int], _operator: int, _right: int
    ) -> None:
        self.theory_atom(atom, term, elements)

    def acyc_edge(self, start: int, end: int, condition: Sequence[int]) -> None:
        self.edges.append(Edge(start, end, condition))


class Watcher:
    """An observer, which clingo tells of each shown term and of what is to be minimized."""

    def __init__(self) -> None:
        self.terms: list[tuple[Symbol, Sequence[int]]] = []  # each with its condition
        self.costs: dict[int, list[Weighted]] = {}  # by priority

    def output_term(self, symbol: Symbol, condition: Sequence[int]) -> None:
        self.terms.append((symbol, condition))

    def minimize(self, priority: int, literals: Sequence[Weighted]) -> None:
        self.costs.setdefault(priority, []).extend(literals)


def all_rules(ground: Ground) -> list[Rule]:
    """Return the rules, and one for each #external that may be true."""
    rules = list(ground.rules)
    defined = {atom for rule in rules for atom in rule.head}
    for atom, is_free in ground.externals.items():
        if atom not in defined:
            rules.append(Rule([atom], [], is_choice=is_free))
    return rules


def renaming(backend: Backend) -> Callable[[int], int]:
    """Return a function that gives each literal of a program its literal in a new copy."""
    atoms: defaultdict[int, int] = defaultdict(backend.add_atom)

    def renamed(literal: int) -> int:
        return atoms[literal] if literal > 0 else -atoms[-literal]

    return renamed


def add_copy(backend: Backend, ground: Ground) -> Callable[[int], int]:
    """Add the program with new atoms, and return its `renaming`."""
    renamed = renaming(backend)
    for rule in all_rules(ground):
        head = [renamed(atom) for atom in rule.head]
        body = [renamed(literal) for literal in rule.body]
        rule._replace(head=head, body=body).add_to(backend)
    for edge in ground.edges:  # new atoms number the nodes too, so that copies share none
        start = renamed(_FIRST_NODE + edge.start)
        end = renamed(_FIRST_NODE + edge.end)
        backend.add_acyc_edge(start, end, [renamed(literal) for literal in edge.condition])
    return renamed


def guesses(ground: Ground) -> list[int]:
    """Return atoms whose values settle all others: the chosen, and those negated in a cycle."""
    rules = all_rules(ground)
    depends_on: defaultdict[int, list[int]] = defaultdict(list)
    found: set[int] = set()
    for rule in rules:
        if rule.is_choice or len(rule.head) > 1:
            found.update(rule.head)
        for atom in rule.head:
            depends_on[atom] += map(abs, rule.body)
    component = _components(depends_on)
    for rule in rules:
        for atom in rule.head:
            for literal in rule.body:
                if literal < 0 and component[-literal] == component[atom]:
                    found.add(-literal)
    return sorted(found)


def _components(successors: dict[int, list[int]]) -> dict[int, int]:
    """Name the strongly connected component of each node by one of its nodes (Kosaraju)."""
    predecessors: dict[int, list[int]] = {}
    for node, targets in successors.items():
        for target in targets:
            predecessors.setdefault(target, []).append(node)
    component = {}
    seen: set[int] = set()
    for root in reversed(_depth_first(successors, successors, set())):
        for node in _depth_first(predecessors, [root], seen):
            component[node] = root
    return component


def _depth_first(graph: dict[int, list[int]], roots: Iterable[int], seen: set[int]) -> list[int]:
    """Visit the unseen nodes that the roots reach, and list them as each is finished."""
    finished = []
    for root in roots:
        if root in seen:
            continue
        seen.add(root)
        path = [(root, iter(graph.get(root, ())))]
        while path:
            node, targets = path[-1]
            target = next((target for target in targets if target not in seen), None)
            if target is None:
                finished.append(node)
                path.pop()
            else:
                seen.add(target)
                path.append((target, iter(graph.get(target, ()))))
    return finished
