"""What is wrong with a program's answer sets on one puzzle."""

from collections.abc import Sequence
from difflib import SequenceMatcher

import clingo

from puzzlecore.asp import syntax
from puzzlecore.errors import counted
from puzzlecore.loops import segments
from puzzlelab.debugging import finding, rejection, rewriting
from puzzlelab.debugging.finding import Finding
from puzzlelab.debugging.trial import Trial, cited
from puzzlelab.puzzle import Answer

MOST_SOLUTIONS = 250  # of a puzzle with more, only so many are compared


def of_answers(trial: Trial, true: Sequence[Answer], and_wrong_ones: bool = True) -> list[Finding]:
    """A right solution that is rejected, a wrong one that is accepted, one that comes twice."""
    program = trial.program
    literals, outputs = trial.literals(program), trial.outputs(program)

    def exactly(answer: Answer) -> list[int]:
        return [literal if pair in answer else -literal for pair, literal in literals.items()]

    findings: list[Finding] = []
    repeated = None
    no_strays = [-literal for literal in trial.strays(program)]
    for answer in sorted(true, key=lambda answer: (not answer, len(answer))):
        found = []
        if answer <= literals.keys():
            models = program.models(1 if repeated else 2, exactly(answer) + no_strays)
            found = [set(model.symbols(atoms=True)) for model in models]
        if not found and not findings:
            findings.append(rejection.explain(trial, answer))
        elif len(found) == 2:
            repeated = _repeated(trial, *found)

    if not and_wrong_ones:
        return findings + ([repeated] if repeated else [])
    with program.control.backend() as backend:  # from now on, only wrong answers are left
        for answer in (answer for answer in true if answer <= literals.keys()):
            backend.add_rule([], exactly(answer) + no_strays)
    for model in program.models(1 if len(true) < MOST_SOLUTIONS else MOST_SOLUTIONS):
        atoms = [symbol for symbol, literal in outputs.items() if model.is_true(literal)]
        answer, broken = trial.read(atoms)
        if broken:
            findings.append(finding.accepted(answer, broken[0]))
            break
    return findings + ([repeated] if repeated else [])


def _repeated(trial: Trial, first: set[clingo.Symbol], second: set[clingo.Symbol]) -> Finding:
    rules = trial.deriving({(atom.name, len(atom.arguments)) for atom in first ^ second})
    choosing = [rule for rule in rules if rewriting.is_choice(rule.node)]
    choosing = choosing or [rule for rule in rules if "not " in str(rule.node)] or rules
    chosen = {signature for rule in choosing for signature in syntax.derived(rule.node)}

    def listed(atoms: set[clingo.Symbol]) -> str:
        order = sorted(
            atoms, key=lambda atom: ((atom.name, len(atom.arguments)) not in chosen, atom)
        )
        more = f" and {len(order) - 6} more" if len(order) > 6 else ""
        return " ".join(map(str, order[:6])) + more if order else "nothing"

    noun = "loop" if trial.puzzle.kind == "masyu" else "solution"
    lines = [
        f"One {noun} has several answer sets. Two of them differ in these atoms:",
        f"  only in the first:   {listed(first - second)}",
        f"  only in the second:  {listed(second - first)}",
        f"They are chosen freely, and should follow from the {noun}:",
    ]
    return Finding("\n".join([*lines, *map(cited, choosing[:8])]))


def of_text(trial: Trial) -> list[Finding]:
    """Predicates that no rule derives, and arithmetic that silently dropped a rule."""
    derived = {signature for s in trial.statements for signature in syntax.derived(s.node)}
    derived |= trial.instance_predicates
    told: set[syntax.Signature] = set()
    findings = []
    for statement in trial.statements:
        for name, arity in sorted(syntax.signatures(statement.node) - derived - told):
            told.add((name, arity))
            likeness = {
                f"{other}/{n}": SequenceMatcher(None, name, other).ratio() + (n == arity) / 10
                for other, n in sorted(derived)
            }
            nearest = max(likeness, key=likeness.__getitem__, default=None)
            words = f"No rule derives {name}/{arity}, so it is always false"
            words += f"; the nearest name that is derived is {nearest}:" if nearest else ":"
            findings.append(Finding(f"{words}\n{cited(statement)}"))
    return findings[:8]


def of_grounding(trial: Trial) -> list[Finding]:
    findings = [Finding(f"{warning}.") for warning in trial.program.undefined_operations()[:3]]
    findings += _reversed(trial) if trial.puzzle.kind == "masyu" else []
    if pattern := trial.vocabulary.pattern:
        taken = f"The output is taken as {pattern}, for row R, column C and hour H, all from 1."
        remedy = "If that is wrong, give such an atom to --predicate."
        findings.append(Finding(f"{taken}\n{remedy}", is_fault=False))
    return findings


def _reversed(trial: Trial) -> list[Finding]:
    outputs = trial.outputs(trial.program)
    backward = [atom for atom in outputs if atom.arguments[0] > atom.arguments[1]]
    for model in trial.program.models(1) if backward else ():
        for atom in filter(model.contains, backward):
            return [Finding(f"{segments.REVERSED.format(atom)}.", is_fault=False)]
    return []


def clean_bill(true: Sequence[Answer]) -> Finding:
    if not true:
        return Finding("No fault shows on this puzzle: it has no solution, and no answer set.")
    if len(true) == 1:
        return Finding("No fault shows on this puzzle: it has one solution, and one answer set.")
    extent = "the first " if len(true) == MOST_SOLUTIONS else "its "
    solutions = extent + counted(len(true), "solution")
    return Finding(
        f"No fault shows on this puzzle: there is one answer set for each of {solutions}."
    )
