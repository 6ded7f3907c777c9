"""What a program states and what it reads, by its syntax tree. Slow, so only to explain a slip."""

from collections.abc import Sequence
from typing import NamedTuple

from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source


class Head(NamedTuple):
    """An atom in the head of a rule."""

    where: str  # file:line:column
    predicate: str  # such as white/1, or -white/1
    atom: str  # such as white(3)
    has_body: bool
    is_alternative: bool  # it is one side of a disjunction
    part: str  # of the program; base, unless a #program says otherwise


class Survey(NamedTuple):
    """The heads of some sources, the predicates that they read or show, and their #const."""

    heads: list[Head]
    read: set[str]
    constants: dict[str, str]  # where each is defined


def survey(sources: Sequence[Source]) -> Survey:
    """Go through the statements of the sources, and of the files that they include."""
    found = Survey(heads=[], read=set(), constants={})
    for statement in syntax.statements(sources):
        if statement.source is None:
            continue
        node = statement.node
        where = f"{statement.source.name}:{statement.line}:{node.location.begin.column}"
        if node.ast_type == ASTType.Definition:
            found.constants.setdefault(node.name, where)
        elif node.ast_type == ASTType.ShowSignature:
            sign = "" if node.positive else "-"
            found.read.add(f"{sign}{node.name}/{node.arity}")
        elif node.ast_type == ASTType.Rule:
            found.heads.extend(_heads(node, where, statement.part))
        for literal in syntax.conditions(node):
            found.read.update(_predicate(term) for term in _atoms(literal))
    return found


def _heads(rule: AST, where: str, part: str) -> list[Head]:
    literals = syntax.head_literals(rule)
    is_alternative = rule.head.ast_type == ASTType.Disjunction and len(literals) > 1
    heads = []
    for literal in literals:
        for term in _atoms(literal):
            has_body = bool(rule.body)
            heads.append(Head(where, _predicate(term), str(term), has_body, is_alternative, part))
    return heads


def _atoms(node: AST) -> list[AST]:
    """Return the term of each atom in a node. A pool such as p(1;2) gives several."""
    terms: list[AST] = []
    for part in syntax.walk(node):
        if part.ast_type == ASTType.SymbolicAtom:
            terms.extend(part.symbol.unpool())
    return terms


def _predicate(term: AST) -> str:
    if term.ast_type == ASTType.UnaryOperation:
        return f"-{_predicate(term.argument)}"
    function = term.symbol if term.ast_type == ASTType.SymbolicTerm else term
    return f"{function.name}/{len(function.arguments)}"
