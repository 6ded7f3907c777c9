"""Why one solution has several answer sets."""

from clingo import Symbol

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis import rewriting
from puzzlelab.diagnosis.trial import Trial, cited

_MOST_ATOMS = 6
_MOST_CITED = 8


def explain(trial: Trial, first: set[Symbol], second: set[Symbol], noun: str = "solution") -> str:
    """Say how two answer sets with the same output differ, and which rules allow that."""
    choosing = _choosing(trial.deriving({syntax.signature_of(atom) for atom in first ^ second}))
    chosen: set[Signature] = set()
    for rule in choosing:
        chosen |= syntax.derived(rule.node)
    lines = [
        f"One {noun} has several answer sets. Two of them differ in these atoms:",
        f"  only in the first:   {_listed(first - second, chosen)}",
        f"  only in the second:  {_listed(second - first, chosen)}",
        f"They are chosen freely, and should follow from the {noun}:",
    ]
    lines += [cited(rule) for rule in choosing[:_MOST_CITED]]
    return "\n".join(lines)


def _choosing(rules: list[Statement]) -> list[Statement]:
    """Return the rules that most likely leave the solver a choice."""
    choices = []
    for rule in rules:
        if rewriting.is_choice(rule.node) or rewriting.is_free_external(rule.node):
            choices.append(rule)
    if choices:
        return choices
    # Negation can choose as well, as in 'a :- not b.  b :- not a.'
    negating = [rule for rule in rules if any(map(syntax.is_negated, syntax.walk(rule.node)))]
    return negating or rules


def _listed(atoms: set[Symbol], chosen: set[Signature]) -> str:
    """List a few atoms. The chosen ones come first, since the others only follow from them."""
    if not atoms:
        return "nothing"
    ordered = sorted(atoms, key=lambda atom: (syntax.signature_of(atom) not in chosen, atom))
    words = " ".join(str(atom) for atom in ordered[:_MOST_ATOMS])
    if len(ordered) > _MOST_ATOMS:
        words += f" and {len(ordered) - _MOST_ATOMS} more"
    return words
