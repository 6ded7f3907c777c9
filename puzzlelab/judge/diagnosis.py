"""The lines behind a fault that a comparison has found, in words for the student.

`of_program` reads only the student's program, and `of_reference` only the reference, so that they
can run in different workers. Both take a fault and its witness from `Comparison.witnesses`.
"""

import os
from collections.abc import Sequence

from clingo.ast import ASTType

from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature, Statement
from puzzlelab.diagnosis import comments, rejection, repetition, rewriting, underived
from puzzlelab.diagnosis.output import Atoms
from puzzlelab.diagnosis.rejection import Rejection
from puzzlelab.diagnosis.trial import Trial, cited
from puzzlelab.judge import shown_trial
from puzzlelab.judge.comparison import DUPLICATES, MISSING
from puzzlelab.judge.shown import Answer
from puzzlelab.judge.solver import Run, Unfinished, exactly

_MOST_CITED = 8
_MOST_ATOMS = 8
_UNFINISHED = "The search for the cause did not finish."


def of_program(
    files: Sequence[Source],
    instance: Source,
    predicates: Sequence[Signature],
    fault: str,
    witness: Answer,
) -> str:
    """Cite the student's lines behind a missing or a repeated solution. For EXTRA, return ''."""
    try:
        if fault == MISSING:
            return _rejected(files, instance, predicates, witness)
        if fault == DUPLICATES:
            return _repeated(files, instance, predicates, witness)
    except Unfinished:
        return _UNFINISHED
    return ""


def of_text(files: Sequence[Source]) -> list[str]:
    """Find the parts of the student's program that are never grounded."""
    return underived.unused_parts(Trial(files))


def of_reference(
    files: Sequence[Source], instance: Source, predicates: Sequence[Signature], extra: Answer
) -> str:
    """Say which of the reference's rules forbid a wrong answer: by comment, never by code."""
    run = Run(files, instance, predicates)
    trial = shown_trial.of(files, instance, predicates)
    try:
        costs = _costs(run, extra)
    except Unfinished:
        return _UNFINISHED
    if costs is not None:
        lines = [f"It keeps every rule of the reference, but is not optimal: {costs}."]
        return "\n".join(lines + _named(trial, _objectives(trial)))

    output = trial.output(run.output.keys() | extra)
    answer = shown_trial.as_atoms(extra)
    found = rejection.explain(trial, output, answer)
    if found.blamed:
        return _forbidden(trial, found, answer)
    if not found.underivable:
        return "The reference has no such answer set, though no single rule of it is to blame."
    needed = _listed(frozenset(found.underivable), answer)
    lines = [f"The reference cannot derive {needed}. Its answers come from:"]
    return "\n".join(lines + _named(trial, trial.deriving(output.predicates)))


# The student's program


def _rejected(
    files: Sequence[Source], instance: Source, predicates: Sequence[Signature], solution: Answer
) -> str:
    run = Run(files, instance, predicates)
    trial = shown_trial.of(files, instance, predicates)
    costs = _costs(run, solution)
    if costs is None:
        output = trial.output(run.output.keys() | solution)
        return rejection.explain(trial, output, shown_trial.as_atoms(solution)).words
    lines = [f"It rejects a right solution as not optimal: {costs}. The cost comes from:"]
    lines += dict.fromkeys(cited(objective) for objective in _objectives(trial)[:_MOST_CITED])
    lines.append("If that is as you meant it, the cheaper answer is one that it should forbid.")
    return "\n".join(lines)


def _repeated(
    files: Sequence[Source], instance: Source, predicates: Sequence[Signature], solution: Answer
) -> str:
    run = Run(files, instance, predicates)
    run.keep_optimal()
    first, second = (set(model.symbols(atoms=True)) for model in run.giving(solution, 2))
    return repetition.explain(Trial(files, given=[instance]), first, second)


# Either program


def _costs(run: Run, answer: Answer) -> str | None:
    """Set an answer's cost against the least. Return None if the rules themselves reject it."""
    run.control.configuration.solve.opt_mode = "ignore"  # type: ignore[union-attr]
    if run.count(answer, 1) == 0:
        return None
    own = _least_cost(run, exactly(run.output, answer))
    return f"it costs {own}, and the best answer {_least_cost(run, [])}"


def _least_cost(run: Run, assumptions: Sequence[int]) -> str:
    """Return the cost as clingo prints it, with a number for each priority."""
    run.control.configuration.solve.opt_mode = "opt"  # type: ignore[union-attr]
    least: list[int] = []
    for model in run.models(0, assumptions):  # each is better than the one before
        least = model.cost
        if not least:
            break
    return " ".join(map(str, least)) or "0"


def _objectives(trial: Trial) -> list[Statement]:
    """Return the elements of #minimize and #maximize, and the weak constraints."""
    return [each for each in trial.statements if each.node.ast_type == ASTType.Minimize]


# The reference


def _forbidden(trial: Trial, found: Rejection, answer: Atoms) -> str:
    """Name the rules that reject an answer, and the part of the answer that is enough for that."""
    if len(found.blamed) > 1:
        opening = "These rules of the reference together forbid it:"
    elif rewriting.is_choice(found.blamed[0].node):
        opening = "It has too many or too few of what this rule of the reference chooses:"
    elif rewriting.is_definition(found.blamed[0].node):
        opening = "It lacks what follows from this rule of the reference:"
    else:
        opening = "This rule of the reference forbids it:"
    lines = [opening, *_named(trial, found.blamed)]
    causes = frozenset(atom for instance in found.instances for atom in instance.causes)
    if causes:
        lines.append(f"This much of the answer breaks it: {_listed(causes, answer)}")
    return "\n".join(lines)


def _named(trial: Trial, statements: Sequence[Statement]) -> list[str]:
    """Return a line for each statement, with its comment. Those that share one share a line."""
    told = set()
    lines = []
    for statement in statements:
        assert statement.source
        place = f"{os.path.basename(statement.source.name)}:{statement.line}"
        comment = comments.about(statement, trial.statements)
        if not comment:
            lines.append(f"  {place}  (it has no comment)")
        elif comment not in told:
            told.add(comment)
            lines.append(f"  {place}  {comment}")
    return list(dict.fromkeys(lines))[:_MOST_CITED]


def _listed(atoms: Atoms, answer: Atoms) -> str:
    """List a few atoms as they are in an answer: the true ones, and then the false with `not`."""
    literals = [str(atom) for atom in sorted(atoms & answer)]
    literals += [f"not {atom}" for atom in sorted(atoms - answer)]
    words = ", ".join(literals[:_MOST_ATOMS])
    if len(literals) > _MOST_ATOMS:
        words += f" and {len(literals) - _MOST_ATOMS} more"
    return words
