"""A program's statements as clingo parses them. Slow, so only for rare questions and debugging."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clingo import ast
from clingo.ast import AST, ASTSequence, ASTType

from puzzlecore.asp import messages
from puzzlecore.asp.sources import Source, staged

Signature = tuple[str, int]
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*")|%\*(?s:.*?)\*%|%.*')


class Statement(NamedTuple):
    node: AST
    part: str
    source: Source | None
    line: int

    @property
    def text(self) -> str:
        """As it was written, on one line and without its comments."""
        if self.source is None:
            return str(self.node)
        begin, end = self.node.location
        lines = self.source.text.split("\n")[self.line - 1 : self.line + end.line - begin.line]
        lines[-1] = lines[-1].encode()[: end.column - 1].decode(errors="ignore")
        lines[0] = lines[0].encode()[begin.column - 1 :].decode(errors="ignore")
        code = _STRING_OR_COMMENT.sub(lambda found: found[1] or " ", "\n".join(lines))
        return " ".join(code.split())


def statements(sources: Sequence[Source]) -> list[Statement]:
    nodes: list[AST] = []
    told: list[str] = []
    with staged(sources) as stage:
        try:
            for text in stage.texts:
                ast.parse_string(text, nodes.append, logger=lambda _code, said: told.append(said))
        except RuntimeError as error:
            raise messages.failure(stage, told, error) from None
    found, part = [], "base"
    for node in nodes:
        if node.ast_type == ASTType.Program:
            part = node.name
            found.append(Statement(node, part, None, 0))
        elif node.ast_type.name != "Comment":
            begin = node.location.begin
            source, line = stage.locate(begin.filename, begin.line) or (None, 0)
            found.append(Statement(node, part, source, line))
    return found


def walk(node: AST) -> Iterator[AST]:
    yield node
    for key in node.child_keys:
        child = getattr(node, key)
        for item in child if isinstance(child, ASTSequence) else [child]:
            if item is not None:
                yield from walk(item)


def signatures(node: AST) -> set[Signature]:
    """Of all the atoms in a node."""
    found = set()
    for atom in walk(node):
        terms = [atom.symbol] if atom.ast_type == ASTType.SymbolicAtom else []
        for term in terms:
            if term.ast_type == ASTType.Pool:
                terms += term.arguments
            elif term.ast_type == ASTType.Function:
                found.add((term.name, len(term.arguments)))
    return found


def head_literals(rule: AST) -> list[AST]:
    """The literals that a rule can make true, without their conditions."""
    head = rule.head
    if head.ast_type == ASTType.Literal:
        return [head]
    if head.ast_type == ASTType.HeadAggregate:
        return [element.condition.literal for element in head.elements]
    if head.ast_type == ASTType.TheoryAtom:
        return []
    return [element.literal for element in head.elements]


def derived(node: AST) -> set[Signature]:
    if node.ast_type == ASTType.External:
        return signatures(node.atom)
    literals = head_literals(node) if node.ast_type == ASTType.Rule else []
    return {signature for literal in literals for signature in signatures(literal)}


def derives(sources: Sequence[Source], name: str, arity: int) -> bool:
    nodes = (statement.node for statement in statements(sources))
    return any(name in str(node) and (name, arity) in derived(node) for node in nodes)
