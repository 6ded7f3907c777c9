"""Predicates that a program uses and never derives, and parts of it that are never grounded."""

from difflib import SequenceMatcher
from itertools import pairwise

from clingo.ast import ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Signature
from puzzlelab.diagnosis.trial import Trial, cited

_SAME_ARITY_BONUS = 0.1  # added to the likeness of two names, which runs from 0 to 1


def explain(trial: Trial) -> list[str]:
    """Return a message for each such predicate, with the first statement that uses it."""
    derived = set(trial.given_predicates)
    for statement in trial.statements:
        derived |= syntax.derived(statement.node)

    messages = []
    reported = _forbidden_on_purpose(trial)
    for statement in trial.statements:
        for name, arity in sorted(syntax.signatures(statement.node) - derived - reported):
            reported.add((name, arity))
            words = f"No rule derives {name}/{arity}, so it is always false"
            if name.startswith("-") and syntax.complement((name, arity)) in derived:
                positive = name.removeprefix("-")
                words += f"; to say that {positive} does not hold, write 'not {positive}'"
            elif derived:
                words += f"; the nearest name that is derived is {_nearest(name, arity, derived)}"
            messages.append(f"{words}:\n{cited(statement)}")
    return messages


def unused_parts(trial: Trial) -> list[str]:
    """Return a message for each #program part with statements that clingo passes over."""
    messages = []
    for opening, following in pairwise(trial.never_ground):
        is_opening = opening.node.ast_type == ASTType.Program
        if is_opening and following.node.ast_type != ASTType.Program:
            messages.append(
                f"The part {opening.part} is never grounded, so its rules have no effect. "
                f"It lasts until the file ends or '#program base.' follows:\n{cited(opening)}"
            )
    return messages


def _forbidden_on_purpose(trial: Trial) -> set[Signature]:
    """Find guards against slips in an instance, such as `#defined clue/2.  :- clue(_,_).`"""
    declared = set()
    forbidden = set()
    for statement in trial.statements:
        node = statement.node
        if node.ast_type == ASTType.Defined:
            predicate = node.name, node.arity
            declared.add(predicate if node.positive else syntax.complement(predicate))
        elif node.ast_type == ASTType.Rule and not syntax.derived(node):
            is_one_atom = len(node.body) == 1 and not syntax.is_negated(node.body[0])
            if is_one_atom:
                forbidden |= syntax.read(node)
    return declared & forbidden


def _nearest(name: str, arity: int, candidates: set[Signature]) -> str:
    """Return the candidate that is most like name/arity, written in that way."""

    def likeness(candidate: Signature) -> float:
        other_name, other_arity = candidate
        bonus = _SAME_ARITY_BONUS if other_arity == arity else 0
        return SequenceMatcher(None, name, other_name).ratio() + bonus

    best_name, best_arity = max(sorted(candidates), key=likeness)
    return f"{best_name}/{best_arity}"
