"""Which of a program's statements reject a right solution.

Each constraint and each bound gets a switch. With the solution assumed, clingo's unsatisfiable
cores then give a set of switches that cannot all be on, though any fewer can.
"""

from collections.abc import Sequence
from typing import NamedTuple

from clingo import Symbol
from clingo.ast import AST, ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Statement
from puzzlelab.diagnosis import rewriting, suspects
from puzzlelab.diagnosis.output import Answers, Atoms, Output
from puzzlelab.diagnosis.switchboard import Switchboard
from puzzlelab.diagnosis.trial import LONGEST_QUOTE, Trial, cited

_MOST_CITED = 8
_MOST_ATOMS = 6


class BrokenInstance(NamedTuple):
    """A ground instance of a statement, which the right solution breaks."""

    rule: AST  # with the values filled in
    values: dict[str, Symbol]  # of its global variables
    causes: list[Symbol]  # output atoms whose truth or falsity is enough to break it


class Rejection(NamedTuple):
    """Why a program rejects a right solution."""

    words: str
    instances: Sequence[BrokenInstance] = ()
    blamed: Sequence[Statement] = ()  # those that together reject it
    underivable: Sequence[Symbol] = ()  # output atoms that cannot be as in the solution
    is_outdone: bool = False  # the rules allow it, but it is not optimal


def explain(trial: Trial, output: Output, solution: Atoms) -> Rejection:
    """Find out why the program has no answer set with this output."""
    output_rules = trial.deriving(output.predicates)
    definitions = []
    likely = []
    for rule in trial.statements:
        if rewriting.is_disjunction(rule.node):
            definitions.append(rule)
            likely.append(rule)
        elif rewriting.is_definition(rule.node):
            definitions.append(rule)
            if rule in output_rules or _works_as_constraint(rule.node):
                likely.append(rule)

    # Definitions get a switch only when nothing else is to blame, and the likely ones first.
    for loosened in ([], likely, definitions):
        switched = _Switched(trial, output, solution, loosened)
        if switched.underivable:
            one_example = switched.underivable[0]
            return _nothing_derives(trial, output, solution, [one_example])
        core = switched.conflicting_switches()
        if core is None:  # it is accepted here, where #minimize is left out
            return _outdone(trial)
        if core:
            return _blame(trial, output, solution, switched, core)
    # It is rejected even with every switch off.
    return _nothing_derives(trial, output, solution, switched.atoms_in_conflict([], []))


def _outdone(trial: Trial) -> Rejection:
    """Cite the optimisation, for a solution that all the rules allow."""
    lines = [cited(each) for each in trial.statements if each.node.ast_type == ASTType.Minimize]
    if not lines:
        return Rejection("It rejects a right solution. No statement was found that does so.")
    distinct = list(dict.fromkeys(lines))  # each element of a #minimize is a statement
    heading = "It rejects a right solution, as its #minimize or weak constraints prefer another:"
    return Rejection("\n".join([heading, *distinct[:_MOST_CITED]]), is_outdone=True)


def _works_as_constraint(rule: AST) -> bool:
    """Tell whether a rule is like 'bad :- ..., not bad.', or like '-p :- ...', which forbids p."""
    if any(name.startswith("-") for name, _arity in syntax.derived(rule)):
        return True
    for literal in rule.body:
        if syntax.is_negated(literal) and syntax.signatures(literal) & syntax.derived(rule):
            return True
    return False


class _Switched:
    """The program with its switches, set against one solution."""

    def __init__(
        self, trial: Trial, output: Output, solution: Atoms, loosened: Sequence[Statement]
    ) -> None:
        self._statements = trial.statements
        switchboard = Switchboard(trial, loosened)
        self._program = switchboard.program
        self._number_of = switchboard.number_of

        answers = Answers(self._program, output)
        self._no_strays = answers.no_strays
        self._solution: dict[int, Symbol] = {}  # an assumption: the atom that it fixes
        self.underivable: list[Symbol] = []  # the solution has them, and no ground rule does
        for atom in output.atoms:
            if atom in answers.literals:
                literal = answers.literals[atom]
                self._solution[literal if atom in solution else -literal] = atom
            elif atom in solution:
                self.underivable.append(atom)

    def statement(self, switch: int) -> Statement:
        """Return the statement that a switch belongs to."""
        return self._statements[self._number_of[switch]]

    def conflicting_switches(self) -> list[int] | None:
        """Return a minimal set of switches that rejects the solution.

        The list is empty if it is rejected with every switch off. Return None if it is accepted.
        """
        core = self._program.minimal_conflict(list(self._number_of), self._with_solution)
        if core is None:
            return None
        return sorted(core, key=lambda switch: self._number_of[switch])

    def atoms_in_conflict(self, on: list[int], also_assumed: list[int]) -> list[Symbol]:
        """Return a minimal part of the solution that is still rejected with these switches on."""
        needed = self._program.minimal_conflict(
            list(self._solution), lambda part: self._setting(on) + part + also_assumed
        )
        return [self._solution[literal] for literal in needed or ()]

    def broken_instance(self, switch: int, core: list[int]) -> BrokenInstance | None:
        """Find an instance of a switch's statement that the solution breaks, if it has one."""
        rest_of_core = [other for other in core if other != switch]
        broken = self._broken_atom(switch, rest_of_core)
        if broken is None:
            return None
        node = self.statement(switch).node
        _number, value_tuple = broken.arguments
        values = dict(zip(rewriting.global_variables(node), value_tuple.arguments, strict=True))
        filled_in = values | rewriting.constants(node, self._program.control)
        not_broken = -self._program.literal(str(broken))
        causes = self.atoms_in_conflict(rest_of_core, [not_broken])
        return BrokenInstance(rewriting.instantiated(node, filled_in), values, causes)

    def _broken_atom(self, switch: int, rest_of_core: list[int]) -> Symbol | None:
        """Switch a statement off, and return the first of its __broken atoms in an answer set.

        All the other statements stay in force if that is possible, and else those of the core.
        """
        all_others = [other for other in self._number_of if other != switch]
        for on in (all_others, rest_of_core):
            for model in self._program.models(1, self._with_solution(on)):
                found = []
                for atom in model.symbols(atoms=True):
                    if atom.match(rewriting.BROKEN, 2):
                        statement_number, _values = atom.arguments
                        if statement_number.number == self._number_of[switch]:
                            found.append(atom)
                return min(found, default=None)
        return None

    def _setting(self, on: list[int]) -> list[int]:
        """Return assumptions that put these switches on, the others off, and allow no stray."""
        off = [-switch for switch in self._number_of if switch not in on]
        return on + off + self._no_strays

    def _with_solution(self, on: list[int]) -> list[int]:
        return self._setting(on) + list(self._solution)


def _nothing_derives(
    trial: Trial, output: Output, solution: Atoms, atoms: list[Symbol]
) -> Rejection:
    """Say that the rules cannot make these atoms as they are in the solution."""
    needed = [str(atom) if atom in solution else f"not {atom}" for atom in atoms[:_MOST_ATOMS]]
    predicates = ", ".join(f"{name}/{arity}" for name, arity in output.predicates)
    rules = trial.deriving(output.predicates)
    lines = [
        f"It rejects a right solution: nothing can derive {', '.join(needed) or 'an answer set'}.",
        f"The rules for {output.title or predicates} are:",
    ]
    lines += [cited(rule) for rule in rules[:_MOST_CITED]]
    lines += other_suspects(trial, output, rules, suspects.read_by(trial, output, rules))
    return Rejection("\n".join(lines), underivable=atoms)


def _blame(
    trial: Trial, output: Output, solution: Atoms, switched: _Switched, core: list[int]
) -> Rejection:
    """Cite the statements of a core, each with an instance that is broken."""
    blamed = [switched.statement(switch) for switch in core]
    read = suspects.read_by(trial, output, blamed)
    decisive = suspects.decisive(trial, output, solution, read)
    read.sort(key=lambda rule: rule not in decisive)
    core = sorted(core, key=lambda switch: not suspects.reads(switched.statement(switch), decisive))

    these = "This statement does so" if len(core) == 1 else "These statements together do so"
    lines = [f"It rejects a right solution. {these}:"]
    instances = []
    for switch in core:
        lines.append(cited(switched.statement(switch)))
        instance = switched.broken_instance(switch, core)
        if instance is not None:
            lines.append(_shown(instance))
            instances.append(instance)
    lines += other_suspects(trial, output, blamed, read)
    return Rejection("\n".join(lines), instances, [switched.statement(each) for each in core])


def _shown(instance: BrokenInstance) -> str:
    """Return a line such as 'with P = 0:  :- black(0), not on(0).'"""
    # clingo prints a constraint as '#false :- a; b.'
    rule = str(instance.rule).removeprefix("#false ").replace("; ", ", ")[:LONGEST_QUOTE]
    if not instance.values:
        return f"    as:  {rule}"
    values = ", ".join(f"{name} = {value}" for name, value in instance.values.items())
    return f"    with {values}:  {rule}"


def other_suspects(
    trial: Trial, output: Output, blamed: list[Statement], read: list[Statement]
) -> list[str]:
    """Cite the definitions that can make a right statement look broken."""
    lines = []
    own_rules = [rule for rule in read if rule.source != trial.instance]
    if own_rules:
        lines.append("If that is as you meant it, look at what it reads:")
        lines += [cited(rule) for rule in own_rules[:_MOST_CITED]]

    # The solution reaches the other statements through the definitions of the output.
    output_rules = []
    for rule in trial.deriving(output.predicates):
        if rewriting.is_definition(rule.node) and rule not in blamed and rule not in read:
            output_rules.append(rule)
    if output_rules:
        lines.append("The output follows from these, which may also be at fault:")
        lines += [cited(rule) for rule in output_rules[:_MOST_CITED]]
    return lines
