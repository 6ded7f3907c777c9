"""Changing a program's statements so that each can be switched off, watched or counted."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress

import clingo
from clingo import ast
from clingo.ast import AST, ASTType, Sign

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Statement
from puzzlecore.errors import PuzzleError
from puzzlelab.judge import dialects
from puzzlelab.judge.runner import Runner, Setup, Unfinished

ON = "__on"  # __on(N): statement N is in force
BROKEN = "__broken"  # __broken(N, VALUES): the instance of statement N with these values is broken
_INSTANCE = "__instance"  # __instance(N, K, VALUES): form K of rule N has such an instance

NOWHERE = ast.Location(ast.Position("<debugging>", 1, 1), ast.Position("<debugging>", 1, 1))
FALSE = ast.Literal(NOWHERE, Sign.NoSign, ast.BooleanConstant(0))
_BASE_PART = ast.Program(NOWHERE, "base", [])
_HEAD_AGGREGATES = (ASTType.Aggregate, ASTType.HeadAggregate)  # '{ a; b }' and '#count { ... }'
_BODY_AGGREGATES = (ASTType.Aggregate, ASTType.BodyAggregate)
_ELEMENTS = (ASTType.ConditionalLiteral, ASTType.BodyAggregateElement, ASTType.HeadAggregateElement)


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


def is_fact(node: AST) -> bool:
    """Tell whether a statement is a definition without a body."""
    return is_definition(node) and not node.body


def variables(node: AST) -> list[str]:
    """Return the named variables in a node, each once."""
    names = [part.name for part in syntax.walk(node) if part.ast_type == ASTType.Variable]
    return [name for name in dict.fromkeys(names) if name != "_"]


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
    return list(dict.fromkeys(name for part in outer_parts for name in variables(part)))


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
        ast.BodyAggregate(NOWHERE, head.left_guard, head.function, elements, head.right_guard)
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
    The facts in `free` become choices, which can be assumed one by one and so need no switch.
    """

    def __init__(
        self, setup: Setup, loosened: Collection[Statement] = (), free: Collection[Statement] = ()
    ) -> None:
        self._statements = setup.statements
        nodes = []
        switched_numbers = []
        for number, statement in enumerate(setup.statements):
            if statement in free:
                nodes.append(statement.node.update(head=_choice(statement.node.head)))
                continue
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


def never_applying(setup: Setup) -> list[Statement]:
    """Return the constraints that no choice breaks, even with all the others switched off."""
    board = Switchboard(setup)
    instances = defaultdict(list)
    for broken, literal in board.runner.ground_atoms((BROKEN, 2)).items():
        instances[broken.arguments[0].number].append(literal)
    found = []
    for number in board.number_of.values():
        node = setup.statements[number].node
        if node.ast_type != ASTType.Rule or is_choice(node):
            continue
        with board.runner.control.backend() as backend:
            applies = backend.add_atom()
            for literal in instances[number]:
                backend.add_rule([applies], [literal])
        with suppress(Unfinished):
            if not list(board.runner.models(1, [*board.setting([]), applies])):
                found.append(setup.statements[number])
    return found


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
    on = atom(ON, _number(number))
    switch = ast.Rule(NOWHERE, _choice(on), [])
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

    broken = atom(BROKEN, _number(number), _values(node))
    any_broken = atom(BROKEN, _number(number), ast.Variable(NOWHERE, "_"))
    rewritten.append(ast.Rule(node.location, broken, violation))
    rewritten.append(ast.Rule(NOWHERE, FALSE, [on, any_broken]))
    return rewritten


def _switchable_disjunction(rule: AST, number: int) -> list[AST]:
    """Keep the rule itself while it is on, since no choice is minimal as a disjunction is."""
    on = atom(ON, _number(number))
    choice = ast.Aggregate(NOWHERE, None, rule.head.elements, None)
    none_holds = choice.update(right_guard=ast.Guard(ast.ComparisonOperator.Equal, _number(0)))
    broken = atom(BROKEN, _number(number), _values(rule))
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
    part = [ast.Program(NOWHERE, counter_part(number), [])]
    for form, plain in enumerate(_unpooled(rule)):
        head = atom(_INSTANCE, _number(number), _number(form), _values(plain))
        part.append(ast.Rule(NOWHERE, head, plain.body))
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
            if value is not None and node.symbol.name != dialects.HORIZON:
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


def spelled_out(setup: Setup, instance: AST) -> AST:
    """Replace each element with local variables by its instances: { p(X) } by { p(1); p(2) }."""
    elements = [part for part in syntax.walk(instance) if part.ast_type in _ELEMENTS]
    open_elements = [element for element in elements if variables(element)]
    if not open_elements:
        return instance
    nodes = [statement.node for statement in setup.statements]
    for number, element in enumerate(open_elements):
        head = atom(_INSTANCE, _number(number), _tuple(variables(element)))
        nodes.append(ast.Rule(NOWHERE, head, _binding(element, instance)))
    instances: dict[AST, list[AST]] = {element: [] for element in open_elements}
    try:
        runner = run_instead(setup, nodes)
    except PuzzleError:  # a variable gets its value outside the element, as in a pool
        return instance
    atoms = runner.control.symbolic_atoms
    for found in sorted(each.symbol for each in atoms.by_signature(_INSTANCE, 2)):
        index, values = found.arguments
        element = open_elements[index.number]
        named = dict(zip(variables(element), values.arguments, strict=True))
        instances[element].append(instantiated(element, named))
    result: AST = _Splice(instances)(instance)
    return result


def _binding(element: AST, rule: AST) -> list[AST]:
    """Return the literals that give values to the variables of one of a rule's elements."""
    if element.ast_type == ASTType.HeadAggregateElement:
        return list(element.condition.condition)
    for literal in rule.body:
        is_count = (
            literal.ast_type == ASTType.Literal and literal.atom.ast_type == ASTType.Aggregate
        )
        if is_count and element in literal.atom.elements and not syntax.is_negated(element):
            return [element.literal, *element.condition]
    return list(element.condition)


class _Splice(ast.Transformer):
    def __init__(self, instances: Mapping[AST, list[AST]]) -> None:
        self._instances = instances

    def visit_sequence(self, sequence: Iterable[AST]) -> list[AST]:
        spliced: list[AST] = []
        for node in sequence:
            spliced += dict.fromkeys(self._instances.get(node, [self(node)]))
        return spliced


def as_written(node: AST) -> str:
    """Print a statement as people write it. clingo prints ':- a, b.' as '#false :- a; b.'

    A rule of step(t) loses again the literal that `dialects.unrolled` has added.
    """
    if "body" in node.child_keys:
        node = node.update(body=[one for one in node.body if dialects.HORIZON not in str(one)])
    if node.ast_type != ASTType.Rule or not node.body:
        return str(node)
    *others, last = node.body
    body = ""
    for literal in others:  # after a condition, a comma would continue that condition
        body += f"{literal}; " if literal.ast_type == ASTType.ConditionalLiteral else f"{literal}, "
    return f"{node.head} :- {body}{last}.".removeprefix("#false ")


# Building nodes


def add_to(control: clingo.Control, nodes: Iterable[AST]) -> None:
    """Add statements to a program that is not ground yet."""
    with ast.ProgramBuilder(control) as builder:
        for node in nodes:
            builder.add(node)


def _number(number: int) -> AST:
    return ast.SymbolicTerm(NOWHERE, clingo.Number(number))


def _values(rule: AST) -> AST:
    """Return the tuple of a rule's global variables."""
    return _tuple(global_variables(rule))


def _tuple(names: Iterable[str]) -> AST:
    terms = [ast.Variable(NOWHERE, name) for name in names]
    return ast.Function(NOWHERE, "", terms, external=False)


def atom(name: str, *terms: AST) -> AST:
    """Return the positive literal name(terms)."""
    return _literal(ast.SymbolicAtom(ast.Function(NOWHERE, name, terms, external=False)))


def _literal(node: AST) -> AST:
    return ast.Literal(NOWHERE, Sign.NoSign, node)


def _negated(literal: AST) -> AST:
    return literal.update(sign=Sign.Negation)


def _choice(literal: AST) -> AST:
    """Return the head '{ literal }'."""
    return ast.Aggregate(NOWHERE, None, [ast.ConditionalLiteral(NOWHERE, literal, [])], None)
