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
from puzzlelab.judge import dialects

Answer = frozenset[str]  # atoms and terms as clingo prints them; a Symbol cannot leave its process

ANY_TERM: Signature = ("", -1)  # for a term without a predicate, as in `#show X : p(X).`

_SIGNATURE = re.compile(r"\s*(?P<name>-?_*[a-z][A-Za-z0-9_']*)\s*/\s*(?P<arity>[0-9]{1,4})\s*")


class Shows(NamedTuple):
    """What a program's text says of its output."""

    atoms: frozenset[Signature] = frozenset()  # from `#show p/1.`
    terms: frozenset[Signature] = frozenset()  # from `#show p(X) : q(X).`, which hides nothing
    hides: bool = False  # all other atoms, by `#show.` or `#show p/1.`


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
    return f"{name}/{arity}" if name else f"tuples of {arity}"


def signature_of(symbol: Symbol) -> Signature:
    """Return the predicate of a ground atom or term."""
    if symbol.type != SymbolType.Function:
        return ANY_TERM
    return syntax.signature_of(symbol)


def shows(sources: Sequence[Source], is_incremental: bool) -> Shows:
    """Read the #show statements."""
    each = [_shows(source, tuple(with_includes([source])), is_incremental) for source in sources]
    atoms = frozenset(predicate for stated in each for predicate in stated.atoms)
    terms = frozenset(predicate for stated in each for predicate in stated.terms)
    return Shows(atoms, terms, any(stated.hides for stated in each))


@lru_cache(maxsize=256)  # the same program is run on many instances
def _shows(source: Source, included: tuple[Source, ...], is_incremental: bool) -> Shows:
    """Read one file. `included` is itself and all that it includes, which may have changed."""
    if not any("#show" in one.text for one in included):  # as in most instances
        return Shows()
    atoms: set[Signature] = set()
    terms: set[Signature] = set()
    hides = False
    for statement in syntax.statements([source]):
        node = statement.node
        if node.ast_type == ASTType.ShowSignature:
            hides = True
            if node.name:
                atoms.add((node.name if node.positive else f"-{node.name}", node.arity))
        elif node.ast_type == ASTType.ShowTerm and dialects.is_ground(statement, is_incremental):
            terms |= signatures(node.term)
    return Shows(frozenset(atoms), frozenset(terms), hides)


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


def compared(
    reference: Sequence[Source], instance: Source, constants: Sequence[str]
) -> list[Signature]:
    """Return the predicates that a reference shows. Unless it hides atoms, all that it derives."""
    is_incremental = dialects.is_incremental([*reference, instance])
    stated = shows([*reference, instance], is_incremental)
    found = set(stated.atoms | stated.terms)
    if any(arity == 0 for _name, arity in stated.terms):
        defined = {text.partition("=")[0].strip() for text in constants}
        defined.update(syntax.survey([*reference, instance]).constants)
        for constant in stated.terms & {(name, 0) for name in defined}:
            found.discard(constant)  # `#show n.` shows the value of the constant
            found.add(ANY_TERM)
    for statement in () if stated.hides else syntax.statements(reference):
        if dialects.is_ground(statement, is_incremental):
            found |= syntax.derived(statement.node)
    return sorted(found)
