"""Which atoms and terms make up an answer. The predicate of -p(1) is ("-p", 1)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from clingo import Symbol, SymbolType
from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.sources import Source, with_includes
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError

Answer = frozenset[str]  # atoms and terms as clingo prints them; a Symbol cannot leave its process

ANY_TERM: Signature = ("", -1)  # for a term without a predicate, as in `#show X : p(X).`

_SIGNATURE = re.compile(r"\s*(?P<name>-?_*[a-z][A-Za-z0-9_']*)\s*/\s*(?P<arity>[0-9]{1,4})\s*")


class Shows(NamedTuple):
    """What a program's text says of its output."""

    atoms: frozenset[Signature]  # from `#show p/1.`
    terms: frozenset[Signature]  # from `#show p(X) : q(X).`


def parse_signature(text: str) -> Signature:
    """Read NAME/N."""
    found = _SIGNATURE.fullmatch(text)
    if found is None:
        raise PuzzleError(f"{text!r} is no predicate; expected NAME/N, such as tent/2")
    return found["name"], int(found["arity"])


def written(signature: Signature) -> str:
    """Write NAME/N."""
    name, arity = signature
    if signature == ANY_TERM:
        return "shown terms"
    return f"{name}/{arity}"


def signature_of(symbol: Symbol) -> Signature:
    """Return the predicate of a ground atom or term."""
    if symbol.type != SymbolType.Function:
        return ANY_TERM
    return syntax.signature_of(symbol)


def shows(sources: Sequence[Source]) -> Shows:
    """Read the #show statements."""
    each = [_shows(source, tuple(with_includes([source]))) for source in sources]
    atoms = frozenset(predicate for stated in each for predicate in stated.atoms)
    terms = frozenset(predicate for stated in each for predicate in stated.terms)
    return Shows(atoms, terms)


@lru_cache(maxsize=256)  # the same program is run on many instances
def _shows(source: Source, _included: tuple[Source, ...]) -> Shows:
    """Read one file. What it includes is passed only so that the cache notices a change."""
    atoms: set[Signature] = set()
    terms: set[Signature] = set()
    for statement in syntax.statements([source]):
        node = statement.node
        if node.ast_type == ASTType.ShowSignature and node.name:
            sign = "" if node.positive else "-"
            atoms.add((sign + node.name, node.arity))
        elif node.ast_type == ASTType.ShowTerm and statement.part == "base":
            terms |= signatures(node.term)
    return Shows(frozenset(atoms), frozenset(terms))


def signatures(term: AST) -> set[Signature]:
    """Return the predicates that a term may have once it is ground."""
    if term.ast_type == ASTType.Function and not term.external:
        return {(term.name, len(term.arguments))}
    if term.ast_type == ASTType.SymbolicTerm:
        return {signature_of(term.symbol)}
    found: set[Signature] = set()
    if term.ast_type == ASTType.Pool:
        for alternative in term.arguments:
            found |= signatures(alternative)
    elif term.ast_type == ASTType.UnaryOperation:
        for name, arity in signatures(term.argument):
            found.add(syntax.complement((name, arity)) if name else ANY_TERM)
    else:
        found.add(ANY_TERM)
    return found


def compared(reference: Sequence[Source], instance: Source) -> list[Signature]:
    """Return the predicates that a reference shows. Without #show, that is all that it derives."""
    stated = shows([*reference, instance])
    found = set(stated.atoms | stated.terms)
    if stated.terms:
        for statement in syntax.statements([*reference, instance]):
            node = statement.node
            if node.ast_type == ASTType.Definition and (node.name, 0) in stated.terms:
                found.discard((node.name, 0))  # `#show n.` shows the value of the constant
                found.add(ANY_TERM)
    if found:
        return sorted(found)
    for statement in syntax.statements(reference):
        if statement.part == "base" and statement.node.ast_type == ASTType.Rule:
            found |= syntax.derived(statement.node)
    return sorted(found)
