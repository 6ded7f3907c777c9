"""The classic traps of meaning: statements that clingo accepts, but reads otherwise than meant.

Right programs have the same shapes as the traps, so a shape alone is only a *suspicion*. Each comes
with its cure, and is told only on evidence. Call the public functions in the student's worker.

An *element* is a part of a statement that may have variables of its own: what stands between two
semicolons in braces, a literal with a condition, or the whole of a weak constraint.
"""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count
from typing import NamedTuple

from clingo import Function, Number, Symbol, ast
from clingo.ast import AST, AggregateFunction, ASTType, Sign

from puzzlecore.asp import messages, syntax
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Statement
from puzzlecore.errors import Failure
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.too_strict import cited
from puzzlelab.judge import dialects
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import DUPLICATES, Assignment, Case
from puzzlelab.judge.judging import judge
from puzzlelab.judge.runner import Budget, Runner, Setup, Unfinished

_MOST_CURES = 16  # that are tried; each costs a grounding
_SECONDS = 1  # of CPU time, after which no further cure is tried
_MORE_STEPS = 20  # that a cured program may plan beyond the faulty one, lest it never end
_BRIEF = Budget(conflicts=5_000, questions=100, candidates=60, last_resort=0)
_GIVES = "__gives"  # __gives((GLOBALS, TUPLE), (N, LOCALS)): so element N gives this tuple
_AGGREGATES = (ASTType.Aggregate, ASTType.BodyAggregate, ASTType.HeadAggregate)
_SUMS = (AggregateFunction.Sum, AggregateFunction.SumPlus)


class _Suspicion(NamedTuple):
    statement: Statement
    cause: str
    advice: str
    cured: AST
    is_rare: bool  # in right programs, so that weaker evidence will do
    counted: Sequence[AST] = ()  # the elements whose tuples may be equal
    before: str = ""  # a statement that the cure puts before it

    @property
    def cure(self) -> str:
        return f"{self.before} {rewriting.as_written(self.cured)}".lstrip()

    def told(self, example: str) -> str:
        lines = [f"{self.cause}:", cited(self.statement), example]
        lines += [f"{self.advice}:", f"  {self.cure}"]
        return "\n".join(filter(None, lines))


def _with_text(setup: Setup, statement: Statement, text: str) -> list[Source]:
    """Return a program's files as one, with this text in the place of one statement."""
    texts = [dialects.INCMODE] if setup.is_incremental else []
    for one in syntax.statements(setup.files):
        texts.append(text if _place(one) == _place(statement) else str(one.node))
    return [Source(setup.files[0].name, "\n".join(texts))]


def _place(statement: Statement) -> tuple[Source | None, int, int]:
    return statement.source, statement.line, statement.node.location.begin.column


# The evidence


def behind(program: Subject, assignment: Assignment, case: Case) -> list[str]:
    """Describe a trap whose cure makes a faulty program right.

    Where nothing tells a wrong answer, any cure that forbids less would seem to work, and where
    there is no solution, any that forbids more. So only the rare shapes are tried there.
    """
    case = case._replace(budget=_BRIEF)
    setup = assignment.setup(program, case)
    known = case.solutions
    is_exact = known.ground or (known.numbers and (known.is_all or case.puzzle))
    deadline = time.process_time() + _SECONDS
    suspicions = [one for one in _suspicions(setup) if one.is_rare or is_exact]
    if suspicions and setup.is_incremental:
        runner = Runner(setup)
        if runner.program.constant("imax") is None:
            limit = f"imax={runner.horizon + _MORE_STEPS}"
            program = program._replace(constants=[*program.constants, limit])
            setup = assignment.setup(program, case)

    def is_right_with(statement: Statement, text: str) -> bool:
        changed = program._replace(files=_with_text(setup, statement, text))
        judgement = judge(changed, assignment, case)
        return {*judgement.unfinished, *(one.kind for one in judgement.faults)} <= {DUPLICATES}

    def is_confirmed(suspicion: _Suspicion) -> bool:
        if not is_right_with(suspicion.statement, suspicion.cure):
            return False
        if suspicion.is_rare:
            return not _is_idle_when_cured(setup, suspicion)
        return not is_right_with(suspicion.statement, "")  # or any harmless text would have done

    for suspicion in sorted(suspicions, key=lambda one: not one.is_rare)[:_MOST_CURES]:
        with suppress(Failure, Unfinished):  # a cure may be unsafe, or too hard to check
            if is_confirmed(suspicion):
                return [suspicion.told(_collision(setup, suspicion))]
        if time.process_time() > deadline:
            break
    return unaided(setup, idle=())[:1]  # beside a second fault, no one cure is enough


def unaided(setup: Setup, idle: Sequence[Statement]) -> list[str]:
    """Describe the traps that show without any right answer to compare with.

    Either an answer set has two equal tuples, or the cure wakes a statement: one of the `idle`
    constraints, or a rule that lacks its full stop and so waits for its own head.
    """
    found: dict[Statement, str] = {}
    for suspicion in _suspicions(setup):
        statement = suspicion.statement
        if not suspicion.is_rare or statement in found:
            continue
        with suppress(Failure, Unfinished):
            example = _collision(setup, suspicion)
            is_idle = statement in idle or (suspicion.before and _needs_itself(setup, statement))
            if example or (is_idle and not _is_idle_when_cured(setup, suspicion)):
                found[statement] = suspicion.told(example)
    return list(found.values())


def _needs_itself(setup: Setup, rule: Statement) -> bool:
    """Tell whether a rule's body needs a predicate that only this rule derives."""
    needed = filter(_is_positive_atom, rule.node.body)
    return any(setup.deriving(syntax.signatures(atom)) == [rule] for atom in needed)


def _is_idle_when_cured(setup: Setup, suspicion: _Suspicion) -> bool:
    """Tell whether a constraint then forbids nothing at all, which is no cure."""
    cured = replace(setup, files=_with_text(setup, suspicion.statement, suspicion.cure))
    number = setup.statements.index(suspicion.statement) + bool(suspicion.before)
    return cured.statements[number] in rewriting.never_applying(cured)


def _suspicions(setup: Setup) -> Iterator[_Suspicion]:
    for statement in setup.statements:
        node = statement.node
        if statement.source == setup.instance:
            continue
        if node.ast_type == ASTType.Minimize:
            yield from _equal_tuples(statement, node)
            yield _wrong_direction(statement)
        elif node.ast_type == ASTType.Rule:
            yield from _missing_full_stop(statement)
            yield from _capitals(statement, [*setup.own, *setup.given])
            yield from _for_all_in_constraint(statement)
            yield from _global_variables(statement)
            for aggregate in _aggregates(node):
                yield from _equal_tuples(statement, aggregate)
            yield from _local_variables(statement)


# The traps


def _missing_full_stop(statement: Statement) -> Iterator[_Suspicion]:
    """Suspect a fact or a choice of running on into a constraint that begins a later line."""
    rule = statement.node
    head_end = rule.head.location.end.line
    if syntax.derived(rule) and rule.body and rule.body[0].location.begin.line > head_end:
        assert statement.source
        line = statement.line + head_end - rule.location.begin.line
        if ":-" not in statement.source.text.split("\n")[line - 1]:
            cause = f"Line {line} lacks its full stop, so it is read with the next as one rule"
            constraint = rule.update(head=rewriting.FALSE)
            yield _Suspicion(statement, cause, "Write", constraint, True, before=f"{rule.head}.")


def _capitals(statement: Statement, sources: Sequence[Source]) -> Iterator[_Suspicion]:
    """Suspect ':- colour(1,Red).' of meaning red, where that is a constant of the program."""
    written = Counter(re.findall(r"\b[A-Z]\w+", str(statement.node)))
    for name in [name for name, times in written.items() if times == 1]:
        constant = messages.without_capital(name)
        if messages.has_constant(sources, constant):
            cause = f"A capital makes {name} a variable, which stands for any value"
            cured = rewriting.instantiated(statement.node, {name: Function(constant)})
            yield _Suspicion(statement, cause, f"The constant is {constant}", cured, is_rare=True)


def _for_all_in_constraint(statement: Statement) -> Iterator[_Suspicion]:
    """Suspect ':- not p(X) : q(X).' of being meant as ':- q(X), not p(X).'"""
    rule = statement.node
    if syntax.derived(rule):
        return
    for literal in rule.body:
        if literal.ast_type == ASTType.ConditionalLiteral and literal.condition:
            condition = ", ".join(map(str, literal.condition))
            cause = (
                f"The colon means 'for all', so this constraint applies only when "
                f"'{literal.literal}' holds for every {condition} at once"
            )
            advice = "To forbid it for each one, make the condition a part of the body"
            others = [other for other in rule.body if other != literal]
            cured = rule.update(body=[*others, *literal.condition, literal.literal])
            # ':- item(I), not in(S) : holds(S,I).' is the usual way to ask for at least one.
            is_rare = _outer_variables(rule).isdisjoint(_variables(literal.condition))
            yield _Suspicion(statement, cause, advice, cured, is_rare)


def _global_variables(statement: Statement) -> Iterator[_Suspicion]:
    """Suspect ':- q(X), #count{ X : p(X) } > 2.' of meaning two different things by X."""
    rule = statement.node
    outer = _outer_variables(rule)
    for element in _elements(rule):
        inner = _variables([element])
        counted = _variables(_tuple(element))
        for name in inner:
            if name in outer and (name in counted or outer.issuperset(inner)):
                new = next(_new_names(name, rule))
                cause = (
                    f"{name} also stands outside '{element}', so it is global: "
                    "it has one value there at a time, and does not run through them all"
                )
                cured = _replaced(rule, {element: _renamed(element, [name], new)})
                is_bound_twice = any(
                    literal in rule.body and name in _variables([literal])
                    for literal in _condition(element)
                )
                is_rare = outer.issuperset(inner) and (name in counted or is_bound_twice)
                yield _Suspicion(statement, cause, "Give it another name there", cured, is_rare)


def _local_variables(statement: Statement) -> Iterator[_Suspicion]:
    """Suspect ':- 2 { p(X); q(X) }.' of being meant for one X at a time. So too for two names."""
    rule = statement.node
    elements = _elements(rule)
    outer = _outer_variables(rule)
    local = [name for name in _variables(elements) if name not in outer]
    atoms = [literal for element in elements for literal in _condition(element)]
    unconditional = [element for element in elements if not _condition(element)]
    if rule.head.ast_type == ASTType.Literal:
        atoms += [element.literal for element in unconditional if not _tuple(element)]
    atoms = list(filter(_is_positive_atom, atoms))

    for names in [*combinations(local, 1), *combinations(local, 2)]:
        others = [name for name in local if name not in names]
        domains = []
        for name in names:
            domains += [atom for atom in atoms if name in _variables([atom])][:1]
        body = [*rule.body, *(_renamed(atom, others, "_") for atom in dict.fromkeys(domains))]
        named = " and ".join(names)
        cause = (
            f"{named} {'is' if len(names) == 1 else 'are'} local, standing only in braces "
            "or conditions: each element runs through all the values by itself"
        )
        advice = f"To mean one {named} at a time, bind it in the body too"
        is_rare = sum(set(names) <= set(_variables([one])) for one in unconditional) > 1
        is_rare = is_rare and not any(map(_is_negated_aggregate, rule.body))  # it asks for enough
        if domains:
            yield _Suspicion(statement, cause, advice, rule.update(body=body), is_rare)


def _wrong_direction(statement: Statement) -> _Suspicion:
    """Suspect #minimize of being meant as #maximize, which negates the weights, or the reverse."""
    weight = statement.node.weight
    minus = ast.UnaryOperator.Minus
    is_negated = weight.ast_type == ASTType.UnaryOperation and weight.operator_type == minus
    opposite = weight.argument if is_negated else ast.UnaryOperation(weight.location, minus, weight)
    advice = "Exchange #minimize and #maximize, or turn the sign of the weight"
    cured = statement.node.update(weight=opposite)
    return _Suspicion(statement, "This optimises in the wrong direction", advice, cured, False)


def _equal_tuples(statement: Statement, counter: AST) -> Iterator[_Suspicion]:
    """Suspect '#sum{ W : p(X,W) }' of lacking X. `counter` is an aggregate or a weak constraint."""
    rule = statement.node
    outer = _outer_variables(rule)
    # Few would sum the different weights on purpose, or count what cannot differ.
    if counter.ast_type == ASTType.Minimize:
        name, elements = "#minimize, #maximize or a weak constraint", [counter]
        is_rare = not counter.terms and not _variables([counter.priority])
    elif counter.ast_type != ASTType.Aggregate and counter.function in _SUMS:
        name, elements = "#sum", list(counter.elements)
        is_rare = all(len(element.terms) == 1 for element in elements)
    elif counter.ast_type != ASTType.Aggregate and counter.function == AggregateFunction.Count:
        name, elements = "#count", list(counter.elements)
        is_rare = len(elements) == 1 and outer.issuperset(_variables(_tuple(elements[0])))
    else:
        return
    cause = f"Equal tuples count only once in {name}"
    advice = "If each should count, add to the tuple what tells them apart"

    longer = {element: _with_all_variables(element, rule) for element in elements}
    if any(cured != element for element, cured in longer.items()):
        yield _Suspicion(statement, cause, advice, _replaced(rule, longer), is_rare, elements)
    if counter is rule or len(elements) > 1:  # the equal tuples may come from different elements
        for number, (element, cured) in enumerate(longer.items(), start=1):
            tag = ast.SymbolicTerm(rule.location, Number(number))
            longer[element] = cured.update(terms=[*cured.terms, tag])
        yield _Suspicion(statement, cause, advice, _replaced(rule, longer), False, elements)


def _with_all_variables(element: AST, rule: AST) -> AST:
    """Add the local variables that an element's tuple lacks. Each _ gets a name for that."""
    names = _new_names("X", rule)

    def named(part: AST) -> AST | None:
        return part.update(name=next(names)) if str(part) == "_" else None

    atoms = filter(_is_positive_atom, _condition(element))
    element = _replaced(element, {atom: _changed(atom, named) for atom in atoms})
    known = {*_outer_variables(rule), *_variables(_tuple(element))}
    lacking = [name for name in _variables([element]) if name not in known]
    return element.update(terms=[*element.terms, *_as_variables(lacking)])


def _collision(setup: Setup, suspicion: _Suspicion) -> str:
    """Look for an answer set in which two instances give one tuple, and describe those."""
    if not suspicion.counted:
        return ""
    rule = suspicion.statement.node
    elements = [_with_all_variables(element, rule) for element in suspicion.counted]
    outer = _outer_variables(rule)
    names = [[name for name in _variables([one]) if name not in outer] for one in elements]
    nodes = [statement.node for statement in setup.statements]
    for number, element in enumerate(elements):
        body = [*_context(rule), *_condition(element)]
        key = _as_variables([name for name in _variables(body) if name in outer])
        given = [_as_tuple(key), _as_tuple(_tuple(suspicion.counted[number]))]
        source = [ast.SymbolicTerm(rule.location, Number(number))]
        source += _as_variables(names[number])
        head = rewriting.atom(_GIVES, _as_tuple(given), _as_tuple(source))
        nodes.append(ast.Rule(rule.location, head, body))
    runner = rewriting.run_instead(setup, nodes)

    givers = defaultdict(list)
    for atom, literal in sorted(runner.ground_atoms((_GIVES, 2)).items()):
        given_tuple, giver = atom.arguments
        givers[given_tuple].append((giver, literal))
    with runner.control.backend() as backend:
        collides = backend.add_atom()
        for group in givers.values():
            backend.add_weight_rule([collides], 2, [(literal, 1) for _giver, literal in group])

    def condition(giver: Symbol) -> str:
        number, *values = giver.arguments
        filled_in = dict(zip(names[number.number], values, strict=True))
        literals = _condition(rewriting.instantiated(elements[number.number], filled_in))
        return ", ".join(map(str, literals))

    for model in runner.models(1, [collides]):
        for group in givers.values():
            true = [giver for giver, literal in group if model.is_true(literal)]
            if len(true) > 1:
                return f"    these give the same tuple:  {'  and  '.join(map(condition, true[:2]))}"
    return ""


def _context(rule: AST) -> list[AST]:
    """Return the literals of a rule's body that do not depend on the value of any aggregate."""
    if rule.ast_type == ASTType.Minimize:
        return []
    plain = [part for part in rule.body if part.ast_type == ASTType.Literal]
    plain = [part for part in plain if part.atom.ast_type not in _AGGREGATES]
    guards = [guard for one in _aggregates(rule) for guard in (one.left_guard, one.right_guard)]
    values = set(_variables(guard for guard in guards if guard is not None))
    return [one for one in plain if _is_positive_atom(one) or values.isdisjoint(_variables([one]))]


# The parts of a statement


def _aggregates(rule: AST) -> list[AST]:
    atoms = [part.atom for part in rule.body if part.ast_type == ASTType.Literal]
    return [part for part in [rule.head, *atoms] if part.ast_type in _AGGREGATES]


def _elements(rule: AST) -> list[AST]:
    found = [element for aggregate in _aggregates(rule) for element in aggregate.elements]
    return found + [part for part in rule.body if part.ast_type == ASTType.ConditionalLiteral]


def _tuple(element: AST) -> list[AST]:
    if element.ast_type == ASTType.Minimize:
        return [element.weight, element.priority, *element.terms]
    return [] if element.ast_type == ASTType.ConditionalLiteral else list(element.terms)


def _condition(element: AST) -> list[AST]:
    if element.ast_type == ASTType.HeadAggregateElement:
        return [element.condition.literal, *element.condition.condition]
    return list(element.body if element.ast_type == ASTType.Minimize else element.condition)


def _is_positive_atom(part: AST) -> bool:
    if part.ast_type != ASTType.Literal or part.sign != Sign.NoSign:
        return False
    return bool(part.atom.ast_type == ASTType.SymbolicAtom)


def _is_negated_aggregate(part: AST) -> bool:
    return syntax.is_negated(part) and part.atom.ast_type in _AGGREGATES


def _outer_variables(rule: AST) -> set[str]:
    """Return the global variables. A weak constraint has none, as it is one element."""
    return set(rewriting.global_variables(rule)) if rule.ast_type == ASTType.Rule else set()


def _variables(nodes: Iterable[AST]) -> list[str]:
    """List the names of the variables in some nodes, each once."""
    return list(dict.fromkeys(name for node in nodes for name in rewriting.variables(node)))


# Changing them


def _as_variables(names: Iterable[str]) -> list[AST]:
    return [ast.Variable(rewriting.NOWHERE, name) for name in names]


def _as_tuple(terms: Sequence[AST]) -> AST:
    return ast.Function(rewriting.NOWHERE, "", terms, external=False)


def _new_names(stem: str, rule: AST) -> Iterator[str]:
    """Yield names such as X1 and X2 that no variable of the rule has."""
    taken = _variables([rule])
    return (f"{stem}{number}" for number in count(1) if f"{stem}{number}" not in taken)


def _renamed(node: AST, names: Iterable[str], new: str) -> AST:
    return _replaced(node, {old: old.update(name=new) for old in _as_variables(names)})


def _replaced(node: AST, changes: Mapping[AST, AST]) -> AST:
    return _changed(node, changes.get)


def _changed(node: AST, change: Callable[[AST], AST | None]) -> AST:
    """Put in the place of each part what a function returns for it, unless that is None."""
    changed = change(node)
    if changed is not None:
        return changed
    parts: dict[str, AST | list[AST]] = {}
    for key in node.child_keys:
        child = getattr(node, key)
        if isinstance(child, AST):
            parts[key] = _changed(child, change)
        elif child is not None:
            parts[key] = [_changed(each, change) for each in child]
    return node.update(**parts)
