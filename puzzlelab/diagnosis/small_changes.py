"""The small changes of a statement: each undoes a slip that people make, such as < for <=.

Most make no sense, and many are unsafe. Only running the changed program tells which are of use.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from clingo import Number, SymbolType, ast
from clingo.ast import AST, ASTSequence, ASTType, BinaryOperator, ComparisonOperator, Sign

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.judge.runner import Setup

_LITERAL_LISTS = ("body", "condition")
_LONGEST_ADDED = 3  # arguments of an added atom


class Change(NamedTuple):
    """A statement, and what it might have been."""

    statement: Statement
    node: AST

    def applied_to(self, statements: Sequence[Statement]) -> list[AST]:
        """Return a program with this change in it."""
        old = self.statement.node
        return [self.node if statement.node == old else statement.node for statement in statements]


class _Words(NamedTuple):
    """What a change may bring into a statement."""

    variables: Sequence[AST]  # the statement's own
    predicates: Collection[Signature]  # those of the program and of its instance


_Kind = Callable[[AST, _Words], Iterator[AST]]  # yields what may stand in the place of one part


def of(setup: Setup) -> Iterator[Change]:
    """Yield the changes of a program's statements, one kind of slip after another."""
    used = {predicate for each in setup.statements for predicate in syntax.signatures(each.node)}
    predicates = sorted(used.union(setup.vocabulary.inputs))
    changeable = [each for each in setup.statements if "body" in each.node.child_keys]
    for kind in _KINDS:
        for statement in changeable:
            node = statement.node
            variables = [ast.Variable(node.location, name) for name in rewriting.variables(node)]
            for changed in dict.fromkeys(_anywhere(node, kind, _Words(variables, predicates))):
                if changed != node:
                    yield Change(statement, changed)


def _anywhere(node: AST, kind: _Kind, words: _Words) -> Iterator[AST]:
    """Yield copies of a node, each with one change in itself or in a part below it."""
    yield from kind(node, words)
    for key in node.child_keys:
        child = getattr(node, key)
        if isinstance(child, ASTSequence):
            parts = list(child)
            for index, part in enumerate(parts):
                for changed in _anywhere(part, kind, words):
                    yield node.update(**{key: [*parts[:index], changed, *parts[index + 1 :]]})
        elif child is not None:
            for changed in _anywhere(child, kind, words):
                yield node.update(**{key: changed})


def _literal_lists(node: AST) -> Iterator[tuple[str, list[AST]]]:
    for key in node.child_keys:
        if key in _LITERAL_LISTS and isinstance(getattr(node, key), ASTSequence):
            yield key, list(getattr(node, key))


def _fewer_literals(node: AST, _words: _Words) -> Iterator[AST]:
    """Leave a literal out of a body or a condition."""
    for key, literals in _literal_lists(node):
        for index in range(len(literals)):
            yield node.update(**{key: literals[:index] + literals[index + 1 :]})


def _other_arithmetic(node: AST, _words: _Words) -> Iterator[AST]:
    """Change a comparison, move a number or a bound by one, or exchange + and -."""
    if node.ast_type == ASTType.Guard:
        for comparison in ComparisonOperator:
            yield node.update(comparison=comparison)
    elif node.ast_type == ASTType.SymbolicTerm and node.symbol.type == SymbolType.Number:
        yield node.update(symbol=Number(node.symbol.number + 1))
        yield node.update(symbol=Number(node.symbol.number - 1))
    elif node.ast_type == ASTType.BinaryOperation:
        if node.operator_type == BinaryOperator.Plus:
            yield node.update(operator_type=BinaryOperator.Minus)
        elif node.operator_type == BinaryOperator.Minus:
            yield node.update(operator_type=BinaryOperator.Plus)


def _other_arity(node: AST, words: _Words) -> Iterator[AST]:
    """Add or drop an argument where the program also has that arity, or lengthen a tuple."""
    if node.ast_type == ASTType.Function:
        arguments = list(node.arguments)
        if (node.name, len(arguments) - 1) in words.predicates:
            for index in range(len(arguments)):
                yield node.update(arguments=arguments[:index] + arguments[index + 1 :])
        if (node.name, len(arguments) + 1) in words.predicates:
            for index in range(len(arguments) + 1):
                for new in [*words.variables, ast.Variable(node.location, "_")]:
                    yield node.update(arguments=[*arguments[:index], new, *arguments[index:]])
    elif "terms" in node.child_keys:
        for variable in words.variables:
            yield node.update(terms=[*node.terms, variable])


def _other_variable(node: AST, words: _Words) -> Iterator[AST]:
    if node.ast_type == ASTType.Variable:
        yield from words.variables


def _offset(node: AST, _words: _Words) -> Iterator[AST]:
    """Turn X into X+1 or X-1."""
    if node.ast_type == ASTType.Variable and node.name != "_":
        one = ast.SymbolicTerm(node.location, Number(1))
        for operator in (BinaryOperator.Plus, BinaryOperator.Minus):
            yield ast.BinaryOperation(node.location, operator, node, one)


def _other_predicate(node: AST, words: _Words) -> Iterator[AST]:
    """Add or drop a `not`, or take another predicate of the same arity."""
    if node.ast_type == ASTType.Literal and node.atom.ast_type != ASTType.BooleanConstant:
        yield node.update(sign=Sign.NoSign if syntax.is_negated(node) else Sign.Negation)
    elif node.ast_type == ASTType.Function and (node.name, len(node.arguments)) in words.predicates:
        for name, arity in words.predicates:
            if arity == len(node.arguments):
                yield node.update(name=name)


def _more_literals(node: AST, words: _Words) -> Iterator[AST]:
    """Add an atom or its negation to a body or a condition."""
    if node.ast_type == ASTType.Rule and not syntax.derived(node):
        return  # a constraint would only forbid less
    for key, literals in _literal_lists(node):
        for name, arity in words.predicates:
            if arity > _LONGEST_ADDED:
                continue
            for arguments in permutations(words.variables, arity):
                for sign in (Sign.NoSign, Sign.Negation):
                    added = rewriting.atom(name, *arguments).update(sign=sign)
                    yield node.update(**{key: [*literals, added]})


# The kinds with the fewest changes come first.
_KINDS: Sequence[_Kind] = (
    _fewer_literals,
    _other_arity,
    _other_arithmetic,
    _other_variable,
    _offset,
    _more_literals,
    _other_predicate,
)
