"""Changing a program's statements so that each can be switched off, watched or counted."""

from collections.abc import Iterable, Mapping, Sequence

import clingo
from clingo import ast
from clingo.ast import AST, ASTType, Sign

from puzzlecore.asp import syntax

ON, BROKEN, INSTANCE = "__on", "__broken", "__instance"
_NOWHERE = ast.Location(ast.Position("<debugging>", 1, 1), ast.Position("<debugging>", 1, 1))
_FALSE = ast.Literal(_NOWHERE, Sign.NoSign, ast.BooleanConstant(0))


def global_variables(rule: AST) -> list[str]:
    """Those whose values tell the ground instances of a rule apart."""
    outer = []
    for literal in rule.body:
        atom = literal.atom if literal.ast_type == ASTType.Literal else None
        if atom is not None and atom.ast_type in (ASTType.Aggregate, ASTType.BodyAggregate):
            outer += [guard for guard in (atom.left_guard, atom.right_guard) if guard is not None]
        elif atom is not None and atom.ast_type != ASTType.TheoryAtom:
            outer.append(atom)
    nodes = (node for part in outer for node in syntax.walk(part))
    names = (node.name for node in nodes if node.ast_type == ASTType.Variable)
    return [name for name in dict.fromkeys(names) if name != "_"]


def _atom(name: str, number: int, variables: Sequence[str] | None = None) -> AST:
    terms = [ast.SymbolicTerm(_NOWHERE, clingo.Number(number))]
    if variables is not None:
        values = [ast.Variable(_NOWHERE, variable) for variable in variables]
        terms.append(ast.Function(_NOWHERE, "", values, 0))
    return ast.SymbolicAtom(ast.Function(_NOWHERE, name, terms, 0))


def _literal(atom: AST, sign: Sign = Sign.NoSign) -> AST:
    return ast.Literal(_NOWHERE, sign, atom)


def is_choice(node: AST) -> bool:
    kinds = (ASTType.Aggregate, ASTType.HeadAggregate, ASTType.Disjunction)
    return node.ast_type == ASTType.Rule and node.head.ast_type in kinds


def is_definition(node: AST) -> bool:
    return node.ast_type == ASTType.Rule and not is_choice(node) and _violation(node) is None


def _violation(rule: AST) -> list[AST] | None:
    """The body that holds where a constraint or a choice's bounds are broken."""
    head = rule.head
    if head.ast_type == ASTType.Literal:
        if head.atom.ast_type == ASTType.BooleanConstant:
            return (
                list(rule.body) if bool(head.atom.value) == (head.sign == Sign.Negation) else None
            )
        if head.sign == Sign.NoSign and head.atom.ast_type == ASTType.SymbolicAtom:
            return None
        opposite = Sign.DoubleNegation if head.sign == Sign.Negation else Sign.Negation
        return [*rule.body, head.update(sign=opposite)]  # a head such as 'not p' or 'X < Y'
    if head.ast_type not in (ASTType.Aggregate, ASTType.HeadAggregate):
        return None
    if head.left_guard is None and head.right_guard is None:
        return None
    if head.ast_type == ASTType.HeadAggregate:
        elements = [
            ast.BodyAggregateElement(e.terms, [e.condition.literal, *e.condition.condition])
            for e in head.elements
        ]
        head = ast.BodyAggregate(
            _NOWHERE, head.left_guard, head.function, elements, head.right_guard
        )
    return [*rule.body, _literal(head, Sign.Negation)]


def switchable(node: AST, number: int, loosen: bool) -> list[AST] | None:
    """The statement with what it forbids in force only under __on(number). None if that is nothing.

    __broken(number, values) then tells the instances that are broken. With `loosen`, a definition
    that is switched off becomes a choice.
    """
    on = _literal(_atom(ON, number))
    switch = ast.Rule(_NOWHERE, _choice(on), [])
    if node.ast_type == ASTType.Edge:
        return [switch, node.update(body=[*node.body, on])]
    if node.ast_type != ASTType.Rule:
        return None
    if loosen and is_definition(node) and syntax.derived(node):
        kept, body = [node.update(head=_choice(node.head))], [*node.body, _negated(node.head)]
    elif (violation := _violation(node)) is not None:
        unbounded = is_choice(node) and node.head.update(left_guard=None, right_guard=None)
        kept, body = [node.update(head=unbounded)] if unbounded else [], violation
    else:
        return None
    broken = _literal(_atom(BROKEN, number, global_variables(node)))
    watch = [ast.Rule(node.location, broken, body), ast.Rule(_NOWHERE, _FALSE, [on, _any(number)])]
    return [switch, *kept, *watch]


def _any(number: int) -> AST:
    terms = [ast.SymbolicTerm(_NOWHERE, clingo.Number(number)), ast.Variable(_NOWHERE, "_")]
    return _literal(ast.SymbolicAtom(ast.Function(_NOWHERE, BROKEN, terms, 0)))


def _negated(literal: AST) -> AST:
    return literal.update(sign=Sign.Negation)


def _choice(literal: AST) -> AST:
    return ast.Aggregate(_NOWHERE, None, [ast.ConditionalLiteral(_NOWHERE, literal, [])], None)


def as_ground(rule: AST) -> AST:
    """clingo moves the condition of a choice's only element into the body, if it has no bounds."""
    head = rule.head
    if head.ast_type not in (ASTType.Aggregate, ASTType.HeadAggregate) or len(head.elements) != 1:
        return rule
    if head.left_guard is not None or head.right_guard is not None:
        return rule
    element = head.elements[0] if head.ast_type == ASTType.Aggregate else head.elements[0].condition
    return rule.update(head=_choice(element.literal), body=[*rule.body, *element.condition])


def counter(rule: AST, number: int) -> list[AST]:
    """A program part of its own, with one atom for each ground instance of the rule."""
    head = _literal(_atom(INSTANCE, number, global_variables(rule)))
    return [ast.Program(_NOWHERE, f"{INSTANCE}{number}", []), ast.Rule(_NOWHERE, head, rule.body)]


def add_to(control: clingo.Control, nodes: Iterable[AST]) -> None:
    with ast.ProgramBuilder(control) as builder:
        for node in nodes:
            builder.add(node)


class _Instantiate(ast.Transformer):
    def __init__(self, values: Mapping[str, clingo.Symbol]) -> None:
        self._values = values

    def visit_Variable(self, node: AST) -> AST:
        value = self._values.get(node.name)
        return node if value is None else ast.SymbolicTerm(node.location, value)

    def visit_BinaryOperation(self, node: AST) -> AST:
        node = node.update(**self.visit_children(node))
        try:
            value = clingo.parse_term(str(node), logger=lambda _code, _message: None)
        except RuntimeError:  # it still holds a variable or a constant
            return node
        return ast.SymbolicTerm(node.location, value)

    def visit_SymbolicTerm(self, node: AST) -> AST:
        value = self._values.get(str(node))
        return node if value is None else node.update(symbol=value)


def instantiated(rule: AST, values: Mapping[str, clingo.Symbol]) -> AST:
    """With values for variables and constants, and the arithmetic worked out."""
    result: AST = _Instantiate(values)(rule)
    return result
