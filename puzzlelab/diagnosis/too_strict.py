"""Which of a program's statements reject an answer.

Each constraint and each bound gets a switch. With the answer assumed, clingo's unsatisfiable cores
then give a set of switches that cannot all be on, though any fewer can.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from clingo import Symbol, parse_term
from clingo.ast import AST, ASTType

from puzzlecore.asp import slips, syntax
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.rewriting import Switchboard
from puzzlelab.judge.runner import Runner, Setup
from puzzlelab.judge.shown import Answer

MOST_CITED = 8
LONGEST_QUOTE = 300  # characters of a statement
_MOST_ATOMS = 8
_MOST_NEAR_MISSES = 2
_MOST_TRIED = 6  # definitions that are left out in turn; each costs a grounding


class Blame(NamedTuple):
    """A statement that takes part in rejecting an answer, and an instance of it that is broken."""

    statement: Statement
    instance: AST | None = None  # with the values filled in
    values: dict[str, Symbol] = {}  # noqa: RUF012  of its global variables
    causes: Sequence[str] = ()  # atoms of the answer whose truth or falsity is enough to break it


class Rejection(NamedTuple):
    """Why a program has no answer set with some answer. At most one cause is filled in."""

    statements: Sequence[Statement] = ()  # the blamed ones, the rules for the output, or the costs
    blames: Sequence[Blame] = ()  # these together reject it
    underivable: Sequence[str] = ()  # these atoms cannot be as in the answer
    costs: str = ""  # the rules allow it, but it is not optimal: its cost beside the least


def find(setup: Setup, answer: Answer) -> Rejection:
    """Find out why the program has no answer set with this answer."""
    objectives = [each for each in setup.statements if each.node.ast_type == ASTType.Minimize]
    costs = _costs(setup, answer) if objectives else ""
    if costs:
        return Rejection(objectives, costs=costs)

    definitions = []
    likely = []
    for rule in setup.statements:
        if rewriting.is_disjunction(rule.node):
            definitions.append(rule)
            likely.append(rule)
        elif rewriting.is_definition(rule.node):
            definitions.append(rule)
            if rule in setup.output_rules or _works_as_constraint(rule.node):
                likely.append(rule)

    # Definitions get a switch only when nothing else is to blame, and the likely ones first.
    for loosened in ([], likely, definitions):
        switched = _Switched(setup, answer, loosened)
        if switched.underivable:
            return Rejection(setup.output_rules, underivable=switched.underivable[:1])
        core = switched.conflicting_switches()
        if core is None:
            return Rejection()
        if core:
            blames = [switched.blame(switch, core) for switch in core]
            return Rejection([blame.statement for blame in blames], blames)
    # It is rejected even with every switch off.
    return Rejection(setup.output_rules, underivable=switched.atoms_in_conflict([], []))


def stops_earlier(setup: Setup, plan: Answer) -> str:
    """Say so if a program, held at a horizon, has a plan there that it never gets to. Else ''."""
    if setup.horizon is None or not Runner(setup).count(plan, 1):
        return ""
    own = Runner(replace(setup, horizon=None)).horizon
    words = f"it stops at step {own}, and this plan takes {setup.horizon}"
    return words if own < setup.horizon else ""


def _costs(setup: Setup, answer: Answer) -> str:
    """Set an answer's cost against the least. Return '' if the rules themselves reject it."""
    runner = Runner(setup)
    runner.finish_preprocessing()
    if runner.count(answer, 1) == 0:
        return ""
    own = " ".join(map(str, runner.least_cost(runner.exactly(answer))))
    least = " ".join(map(str, runner.least_cost()))
    return f"it costs {own}, and the best answer {least}"


def _works_as_constraint(rule: AST) -> bool:
    """Tell whether a rule is like 'bad :- ..., not bad.', or like '-p :- ...', which forbids p."""
    derived = syntax.derived(rule)
    if any(name.startswith("-") for name, _arity in derived):
        return True
    return any(syntax.is_negated(part) and syntax.signatures(part) & derived for part in rule.body)


class _Switched(Switchboard):
    """The program with its switches, set against one answer."""

    def __init__(self, setup: Setup, answer: Answer, loosened: Sequence[Statement]) -> None:
        super().__init__(setup, loosened)
        self._program = self.runner.program
        # For each assumption, the atom that it fixes.
        self._answer = dict(zip(self.runner.exactly(answer), self.runner.output, strict=True))
        self.underivable = sorted(answer - self.runner.output.keys(), key=parse_term)

    def conflicting_switches(self) -> list[int] | None:
        """Return a minimal set of switches that rejects the answer.

        The list is empty if it is rejected with every switch off. Return None if it is accepted.
        """
        core = self._program.minimal_conflict(list(self.number_of), self._with_answer)
        if core is None:
            return None
        return sorted(core, key=lambda switch: self.number_of[switch])

    def atoms_in_conflict(self, on: list[int], also_assumed: list[int]) -> list[str]:
        """Return a minimal part of the answer that is still rejected with these switches on."""
        needed = self._program.minimal_conflict(
            list(self._answer), lambda part: self.setting(on) + part + also_assumed
        )
        return [self._answer[literal] for literal in needed or ()]

    def blame(self, switch: int, core: list[int]) -> Blame:
        """Find an instance of a switch's statement that the answer breaks, if it has one."""
        statement = self.statement(switch)
        rest_of_core = [other for other in core if other != switch]
        broken = self._broken_atom(switch, rest_of_core)
        if broken is None:
            return Blame(statement)
        node = statement.node
        _number, value_tuple = broken.arguments
        values = dict(zip(rewriting.global_variables(node), value_tuple.arguments, strict=True))
        filled_in = values | rewriting.constants(node, self._program.control)
        not_broken = -self._program.literal(str(broken))
        causes = self.atoms_in_conflict(rest_of_core, [not_broken])
        return Blame(statement, rewriting.instantiated(node, filled_in), values, causes)

    def _broken_atom(self, switch: int, rest_of_core: list[int]) -> Symbol | None:
        """Switch a statement off, and return the first of its __broken atoms in an answer set.

        All the other statements stay in force if that is possible, and else those of the core.
        """
        all_others = [other for other in self.number_of if other != switch]
        for on in (all_others, rest_of_core):
            for model in self.runner.models(1, self._with_answer(on)):
                found = []
                for atom in model.symbols(atoms=True):
                    if atom.match(rewriting.BROKEN, 2):
                        statement_number, _values = atom.arguments
                        if statement_number.number == self.number_of[switch]:
                            found.append(atom)
                return min(found, default=None)
        return None

    def _with_answer(self, on: list[int]) -> list[int]:
        return self.setting(on) + list(self._answer)


# The rules that can make a right statement look broken


def read_by(setup: Setup, start: Sequence[Statement]) -> list[Statement]:
    """Return the rules that some statements depend on, stopping at the output.

    The nearest come first. Facts come last, since a slip in them is rare and easy to see.
    """
    reached = list(start)
    for statement in reached:  # a breadth-first search: the list grows while it is walked
        derived = syntax.derived(statement.node)
        predicates = syntax.signatures(statement.node) - derived
        predicates |= {syntax.complement(predicate) for predicate in derived}  # p clashes with -p
        predicates -= set(setup.vocabulary.predicates)
        reached += [rule for rule in setup.deriving(predicates) if rule not in reached]
    return sorted(reached[len(start) :], key=lambda rule: rewriting.is_fact(rule.node))


def decisive(setup: Setup, solution: Answer, rules: Sequence[Statement]) -> list[Statement]:
    """Find the definitions among the first few rules without which the solution is accepted."""
    definitions = [rule for rule in rules if rewriting.is_definition(rule.node) and rule.node.body]
    found = []
    for left_out in definitions[:_MOST_TRIED]:
        others = [statement.node for statement in setup.statements if statement is not left_out]
        if rewriting.run_instead(setup, others).count(solution, 1):
            found.append(left_out)
    return found


def near_misses(setup: Setup, wanted: Collection[Signature]) -> list[str]:
    """Cite the rules whose head nothing reads, and is spelt like one of the wanted predicates."""
    used = {*wanted, *setup.vocabulary.predicates}
    for statement in setup.statements:
        used |= syntax.signatures(statement.node) - syntax.derived(statement.node)
    names = [slips.predicate(*predicate) for predicate in wanted]
    lines = []
    for rule in setup.statements:
        for predicate in sorted(syntax.derived(rule.node) - used):
            name = slips.predicate(*predicate)
            if meant := slips.lookalike(name, names):
                lines.append(f"No other rule reads {name}. Is {meant} meant?\n{cited(rule)}")
    return lines[:_MOST_NEAR_MISSES]


def other_suspects(setup: Setup, blamed: Sequence[Statement], read: list[Statement]) -> list[str]:
    """Cite what the blamed statements read, and the definitions of the output."""
    wanted = {one for rule in [*blamed, *read] for one in syntax.read(rule.node)}
    # One that no rule derives is `inspecting`'s to tell.
    derived = [one for one in wanted if setup.deriving({one})]
    lines = near_misses(setup, [*derived, *setup.vocabulary.predicates])
    own_rules = [rule for rule in read if rule.source != setup.instance]
    if own_rules:
        lines.append("If that is as you meant it, look at what it reads:")
        lines += all_cited(own_rules)

    # The answer reaches the other statements through the definitions of the output.
    output_rules = []
    for rule in setup.output_rules:
        only_follows = rule.node.ast_type == ASTType.ShowTerm or rewriting.is_definition(rule.node)
        if only_follows and rule not in blamed and rule not in read:
            output_rules.append(rule)
    if output_rules:
        lines.append("The output follows from these, which may also be at fault:")
        lines += all_cited(output_rules)
    return lines


# Words


def cited(statement: Statement) -> str:
    """Return an indented line with a statement's file, line number and text."""
    assert statement.source
    return f"  {statement.source.name}:{statement.line}  {statement.text[:LONGEST_QUOTE]}"


def ground_instance(setup: Setup, blame: Blame) -> list[str]:
    """Return a line such as 'with P = 0:  :- black(0), not on(0).' A long rule is left out."""
    if blame.instance is None:
        return []
    rule = rewriting.as_written(rewriting.spelled_out(setup, blame.instance))
    values = ", ".join(f"{name} = {value}" for name, value in blame.values.items())
    if len(rule) > LONGEST_QUOTE:
        return [f"    with {values}"] if values else []
    return [f"    with {values}:  {rule}" if values else f"    as:  {rule}"]


def all_cited(statements: Sequence[Statement]) -> list[str]:
    """Cite the first few statements. The elements of one #minimize share a line."""
    return list(dict.fromkeys(map(cited, statements)))[:MOST_CITED]


def as_literals(atoms: Collection[str], answer: Answer) -> str:
    """List a few atoms as they are in an answer: the true ones, and then the false with `not`."""
    ordered = sorted(atoms, key=lambda atom: (atom not in answer, parse_term(atom)))
    return abridged([atom if atom in answer else f"not {atom}" for atom in ordered], ", ")


def as_joint(atoms: Collection[str], answer: Answer) -> str:
    """Like `as_literals`, for atoms of which each may be possible by itself."""
    return as_literals(atoms, answer) + (" together" if len(atoms) > 1 else "")


def abridged(words: Sequence[str], between: str) -> str:
    """Join the first few words, and count the others."""
    joined = between.join(words[:_MOST_ATOMS])
    return f"{joined} and {len(words) - _MOST_ATOMS} more" if words[_MOST_ATOMS:] else joined
