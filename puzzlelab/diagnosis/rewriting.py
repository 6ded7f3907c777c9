"""Changing a program's statements so that each can be switched off, watched or counted."""

from collections.abc import Iterable, Mapping, Sequence

import clingo
from clingo import ast
from clingo.ast import AST, ASTType, Sign

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Statement
from puzzlelab.judge.runner import Runner, Setup

ON = "__on"  # __on(N): statement N is in force
BROKEN = "__broken"  # __broken(N, VALUES): the instance of statement N with these values is broken
_INSTANCE = "__instance"  # __instance(N, K, VALUES): form K of rule N has such an instance

_NOWHERE = ast.Location(ast.Position("<debugging>", 1, 1), ast.Position("<debugging>", 1, 1))
_FALSE = ast.Literal(_NOWHERE, Sign.NoSign, ast.BooleanConstant(0))
_BASE_PART = ast.Program(_NOWHERE, "base", [])
_HEAD_AGGREGATES = (ASTType.Aggregate, ASTType.HeadAggregate)  # '{ a; b }' and '#count { ... }'
_BODY_AGGREGATES = (ASTType.Aggregate, ASTType.BodyAggregate)


# What a statement is


def is_choice(node: AST) -> bool:
    """Tell whether a statement is a rule whose head leaves a choice."""
    if node.ast_type != ASTType.Rule:
        return False
    return node.head.ast_type in (*_HEAD_AGGREGATES, ASTType.Disjunction)


def is_disjunction(node: AST) -> bool:
    """Tell whether a statement is a rule with a head such as 'a ; b' or 'p(X) : q(X)'."""
    return node.ast_type == ASTType.Rule and node.head.ast_type == ASTType.Disjunction


def is_free_external(node: AST) -> bool:
    """Tell whether a statement is like '#external a. [free]', which works as a choice."""
    return node.ast_type == ASTType.External and str(node.external_type) == "free"


def is_definition(node: AST) -> bool:
    """Tell whether a statement is a fact or a plain rule: it chooses and forbids nothing."""
    return node.ast_type == ASTType.Rule and not is_choice(node) and _violation(node) is None


def global_variables(rule: AST) -> list[str]:
    """Return the variables whose values tell the ground instances of a rule apart.

    The variables that stand only inside an aggregate or a conditional literal are local to it.
    A rule with a pool stands for several rules, and only the variables of them all are returned.
    """
    first, *others = [_variables_outside_conditions(plain) for plain in _unpooled(rule)]
    return [name for name in first if all(name in names for names in others)]


def _unpooled(rule: AST) -> list[AST]:
    """Return the rules that a rule stands for: 'a :- p(1;2).' is 'a :- p(1).' and 'a :- p(2).'"""
    return list(rule.unpool(condition=False))


def _variables_outside_conditions(rule: AST) -> list[str]:
    outer_parts = []
    for literal in rule.body:
        if literal.ast_type != ASTType.Literal:
            continue
        if literal.atom.ast_type in _BODY_AGGREGATES:
            outer_parts += _bounds(literal.atom)
        elif literal.atom.ast_type != ASTType.TheoryAtom:
            outer_parts.append(literal.atom)

    names = []
    for part in outer_parts:
        for node in syntax.walk(part):
            if node.ast_type == ASTType.Variable and node.name != "_" and node.name not in names:
                names.append(node.name)
    return names


def _bounds(aggregate: AST) -> list[AST]:
    return [guard for guard in (aggregate.left_guard, aggregate.right_guard) if guard is not None]


def _violation(rule: AST) -> list[AST] | None:
    """Return a body that holds where the rule is broken, or None if it forbids nothing."""
    head = rule.head
    if head.ast_type in _HEAD_AGGREGATES and _bounds(head):
        return [*rule.body, _negated(_as_body_literal(head))]
    if head.ast_type != ASTType.Literal:
        return None

    if head.atom.ast_type == ASTType.BooleanConstant:
        # A constraint has the head '#false', which may also be written 'not #true'.
        head_holds = bool(head.atom.value)
        if head.sign == Sign.Negation:
            head_holds = not head_holds
        return None if head_holds else list(rule.body)
    if head.sign == Sign.NoSign and head.atom.ast_type == ASTType.SymbolicAtom:
        return None
    # A head such as 'not p' or 'X < Y' derives nothing. It only has to hold.
    opposite = Sign.DoubleNegation if head.sign == Sign.Negation else Sign.Negation
    return [*rule.body, head.update(sign=opposite)]


def _as_body_literal(head: AST) -> AST:
    """Return a literal that holds when the bounds of a head's aggregate are kept."""
    if head.ast_type == ASTType.Aggregate:
        return _literal(head)
    elements = []
    for element in head.elements:
        chosen = element.condition
        condition = [chosen.literal, *chosen.condition]
        elements.append(ast.BodyAggregateElement(element.terms, condition))
    return _literal(
        ast.BodyAggregate(_NOWHERE, head.left_guard, head.function, elements, head.right_guard)
    )


# Switching


def run_instead(setup: Setup, nodes: Iterable[AST]) -> Runner:
    """Ground these statements in place of the student's own, without any #minimize."""
    kept = [node for node in nodes if node.ast_type != ASTType.Minimize]
    runner = Runner(setup, [_BASE_PART, *kept])
    runner.finish_preprocessing()
    return runner


class Switchboard:
    """The ground program with its switches. A switch is the solver's literal of an __on atom.

    Constraints and bounds always get one. Of the definitions, only those in `loosened` do.
    """

    def __init__(self, setup: Setup, loosened: Sequence[Statement] = ()) -> None:
        self._statements = setup.statements
        nodes = []
        switched_numbers = []
        for number, statement in enumerate(setup.statements):
            rewritten = _switchable(statement.node, number, statement in loosened)
            if rewritten:
                switched_numbers.append(number)
            nodes += rewritten or [statement.node]
        self.runner = run_instead(setup, nodes)
        self.number_of: dict[int, int] = {}  # switch: the number of its statement
        for number in switched_numbers:
            self.number_of[self.runner.program.literal(f"{ON}({number})")] = number

    def statement(self, switch: int) -> Statement:
        """Return the statement that a switch belongs to."""
        return self._statements[self.number_of[switch]]

    def setting(self, on: Sequence[int]) -> list[int]:
        """Return the assumptions that put these switches on, and the others off."""
        return [*on, *(-switch for switch in self.number_of if switch not in on)]


def _switchable(node: AST, number: int, loosen: bool) -> list[AST] | None:
    """Rewrite a statement so that it forbids something only while __on(number) holds.

    Return None if it forbids nothing. As statement 7, the rule '{ p(X,1..3) } = 1 :- q(X).' becomes

        { __on(7) }.
        { p(X,1..3) } :- q(X).
        __broken(7,(X,)) :- q(X), not { p(X,1..3) } = 1.
        :- __on(7), __broken(7,_).

    With `loosen`, a definition 'h :- b.' is treated like '{ h } :- b.' with ':- b, not h.'
    and a disjunction becomes a free choice while its switch is off.
    """
    on = _atom(ON, _number(number))
    switch = ast.Rule(_NOWHERE, _choice(on), [])
    if node.ast_type == ASTType.Edge:
        return [switch, node.update(body=[*node.body, on])]
    if node.ast_type != ASTType.Rule:
        return None

    if loosen and is_disjunction(node):
        return [switch, *_switchable_disjunction(node, number)]

    rewritten = [switch]
    violation = _violation(node)
    if loosen and is_definition(node) and syntax.derived(node):
        rewritten.append(node.update(head=_choice(node.head)))
        violation = [*node.body, _negated(node.head)]
    elif violation is None:
        return None
    elif is_choice(node):
        unbounded = node.head.update(left_guard=None, right_guard=None)
        rewritten.append(node.update(head=unbounded))

    broken = _atom(BROKEN, _number(number), _values(node))
    any_broken = _atom(BROKEN, _number(number), ast.Variable(_NOWHERE, "_"))
    rewritten.append(ast.Rule(node.location, broken, violation))
    rewritten.append(ast.Rule(_NOWHERE, _FALSE, [on, any_broken]))
    return rewritten


def _switchable_disjunction(rule: AST, number: int) -> list[AST]:
    """Keep the rule itself while it is on, since no choice is minimal as a disjunction is."""
    on = _atom(ON, _number(number))
    choice = ast.Aggregate(_NOWHERE, None, rule.head.elements, None)
    none_holds = choice.update(right_guard=ast.Guard(ast.ComparisonOperator.Equal, _number(0)))
    broken = _atom(BROKEN, _number(number), _values(rule))
    return [
        rule.update(body=[*rule.body, on]),
        rule.update(head=choice, body=[*rule.body, _negated(on)]),
        rule.update(head=broken, body=[*rule.body, _literal(none_holds)]),
    ]


# Counting


def as_ground(rule: AST) -> AST:
    """Return the rule as clingo grounds it: '{ p(X) : q(X) }.' becomes '{ p(X) } :- q(X).'

    clingo does so only for a choice with one element and no bounds.
    """
    head = rule.head
    if head.ast_type not in _HEAD_AGGREGATES or len(head.elements) != 1 or _bounds(head):
        return rule
    [element] = head.elements
    if head.ast_type == ASTType.HeadAggregate:
        element = element.condition
    return rule.update(head=_choice(element.literal), body=[*rule.body, *element.condition])


def counter_part(number: int) -> str:
    """Return the name of the program part that counts the rule with this number."""
    return f"{_INSTANCE}{number}"


def counter(rule: AST, number: int) -> list[AST]:
    """Return a program part that derives one atom for each ground instance of the rule."""
    part = [ast.Program(_NOWHERE, counter_part(number), [])]
    for form, plain in enumerate(_unpooled(rule)):
        head = _atom(_INSTANCE, _number(number), _number(form), _values(plain))
        part.append(ast.Rule(_NOWHERE, head, plain.body))
    return part


# Filling in values


def constants(rule: AST, control: clingo.Control) -> dict[str, clingo.Symbol]:
    """Return the value of each #const that a rule uses."""
    values = {}
    for node in syntax.walk(rule):
        if node.ast_type != ASTType.SymbolicTerm:
            continue
        if node.symbol.type == clingo.SymbolType.Function:
            value = control.get_const(node.symbol.name)
            if value is not None:
                values[node.symbol.name] = value
    return values


def instantiated(rule: AST, values: Mapping[str, clingo.Symbol]) -> AST:
    """Return the rule with values for its variables and constants, and its arithmetic done."""
    result: AST = _Instantiate(values)(rule)
    return result


class _Instantiate(ast.Transformer):
    def __init__(self, values: Mapping[str, clingo.Symbol]) -> None:
        self._values = values

    def visit_Variable(self, node: AST) -> AST:
        if node.name in self._values:
            return ast.SymbolicTerm(node.location, self._values[node.name])
        return node

    def visit_SymbolicTerm(self, node: AST) -> AST:
        for name, value in self._values.items():
            if node.symbol.match(name, 0):
                return node.update(symbol=value)
        return node

    def visit_BinaryOperation(self, node: AST) -> AST:
        node = node.update(**self.visit_children(node))
        try:
            value = clingo.parse_term(str(node), logger=lambda _code, _message: None)
        except RuntimeError:  # it still holds a variable or a constant
            return node
        return ast.SymbolicTerm(node.location, value)


# Building nodes


def add_to(control: clingo.Control, nodes: Iterable[AST]) -> None:
    """Add statements to a program that is not ground yet."""
    with ast.ProgramBuilder(control) as builder:
        for node in nodes:
            builder.add(node)


def _number(number: int) -> AST:
    return ast.SymbolicTerm(_NOWHERE, clingo.Number(number))


def _values(rule: AST) -> AST:
    """Return the tuple of a rule's global variables."""
    variables = [ast.Variable(_NOWHERE, name) for name in global_variables(rule)]
    return ast.Function(_NOWHERE, "", variables, external=False)


def _atom(name: str, *terms: AST) -> AST:
    """Return the positive literal name(terms)."""
    return _literal(ast.SymbolicAtom(ast.Function(_NOWHERE, name, terms, external=False)))


def _literal(atom: AST) -> AST:
    return ast.Literal(_NOWHERE, Sign.NoSign, atom)


def _negated(literal: AST) -> AST:
    return literal.update(sign=Sign.Negation)


def _choice(literal: AST) -> AST:
    """Return the head '{ literal }'."""
    return ast.Aggregate(_NOWHERE, None, [ast.ConditionalLiteral(_NOWHERE, literal, [])], None)
