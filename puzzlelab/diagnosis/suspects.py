"""The rules that can make a right statement look broken, with the likeliest first."""

from collections.abc import Sequence

from clingo.ast import ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.output import Answers, Atoms, Output
from puzzlelab.diagnosis.trial import Trial

_MOST_TRIED = 6  # definitions that are left out in turn; each costs a grounding


def read_by(trial: Trial, output: Output, start: Sequence[Statement]) -> list[Statement]:
    """Return the rules that some statements depend on, stopping at the output.

    The nearest come first. Facts come last, since a slip in them is rare and easy to see.
    """
    reached = list(start)
    for statement in reached:  # a breadth-first search: the list grows while it is walked
        derived = syntax.derived(statement.node)
        predicates = syntax.signatures(statement.node) - derived
        predicates |= {syntax.complement(predicate) for predicate in derived}  # p clashes with -p
        predicates -= set(output.predicates)
        reached += [rule for rule in trial.deriving(predicates) if rule not in reached]
    return sorted(reached[len(start) :], key=_is_fact)


def decisive(
    trial: Trial, output: Output, solution: Atoms, rules: Sequence[Statement]
) -> list[Statement]:
    """Find the definitions among the first few rules without which the solution is accepted."""
    definitions = []
    for rule in rules:
        if rewriting.is_definition(rule.node) and not _is_fact(rule):
            definitions.append(rule)

    found = []
    for left_out in definitions[:_MOST_TRIED]:
        nodes = []
        for statement in trial.statements:
            if statement is not left_out and statement.node.ast_type != ASTType.Minimize:
                nodes.append(statement.node)
        if Answers(trial.with_statements(nodes), output).answer_sets(solution, 1):
            found.append(left_out)
    return found


def reads(statement: Statement, rules: Sequence[Statement]) -> bool:
    """Tell whether a statement directly depends on what any of the rules derives."""
    read = syntax.read(statement.node)
    return any(read & syntax.derived(rule.node) for rule in rules)


def _is_fact(statement: Statement) -> bool:
    return rewriting.is_definition(statement.node) and not statement.node.body
