"""`explain`: the lines behind a fault, for the student. `grade` and `why` both ask here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from clingo import Symbol
from clingo.ast import ASTType

from puzzlecore.asp import syntax
from puzzlecore.asp.syntax import Signature, Statement
from puzzlecore.errors import counted
from puzzlelab.diagnosis import misnaming, reference_comments, rewriting, too_lax, too_strict, traps
from puzzlelab.diagnosis.reference_comments import Objection
from puzzlelab.diagnosis.too_strict import Blame, all_cited, cited
from puzzlelab.judge import shown
from puzzlelab.judge.assignment import (
    DUPLICATES,
    EXTRA,
    GIVEN,
    MISSING,
    QUICK,
    Assignment,
    Case,
    CaseResult,
    Culprit,
    Fault,
)
from puzzlelab.judge.examination import Counterexample, Examination
from puzzlelab.judge.judging import judge
from puzzlelab.judge.limits import WORKER_ERRORS
from puzzlelab.judge.reference import Reference
from puzzlelab.judge.runner import Runner, Setup
from puzzlelab.judge.shown import Answer

_OTHER_CASES = 5  # at most, on which a small change must do no harm either


class Diagnosis(NamedTuple):
    """The cause of a fault. Its words follow a heading that names the fault."""

    words: str  # '' if there is nothing to add to the fault itself
    culprits: Sequence[Culprit] = ()
    is_new: bool = True  # if not, it was told with an earlier fault
    trap: str = ""  # what `explain` adds to the words, for the first fault that it causes


UNFINISHED = Diagnosis("The search for the cause did not finish.")


def explain(examination: Examination, faults: Sequence[Counterexample]) -> Iterator[Diagnosis]:
    """Yield the cause of each fault. A wrong name is the one cause of all but repeats."""
    misnamed = ""
    told: set[str] = set()
    for found in faults:
        if found.fault.kind == DUPLICATES:
            yield _cause_of(examination, found, told)
        elif misnamed:
            yield Diagnosis(misnamed, is_new=False)
        else:
            misnamed = misnaming.explain(examination, found)
            yield Diagnosis(misnamed) if misnamed else _cause_of(examination, found, told)


def _cause_of(examination: Examination, found: Counterexample, told: set[str]) -> Diagnosis:
    """Cite the student's lines by their code, or a reference's rules by their comments.

    `told` collects the traps, so that each is described once.
    """
    assignment = examination.assignment
    objection = None
    try:
        if found.fault.kind == EXTRA and isinstance(assignment, Reference):
            setup = assignment.right.setup(found.case.facts, found.case.vocabulary)
            witness = found.fault.witness
            objection = assignment.ask(reference_comments.why_forbidden, setup, witness)
        others = _other_results(examination, found.case) if found.fault.kind == EXTRA else []
        diagnosis = examination.ask(_in_program, examination.public, found, others, objection)
    except WORKER_ERRORS:  # its text could quote the reference
        diagnosis = UNFINISHED
    trap = diagnosis.trap
    if trap in told:
        trap = "The trap that is described above shows here too."
    elif trap:
        told.add(trap)
    broken_rule = objection.words if objection else ""
    return diagnosis._replace(words="\n".join(filter(None, [broken_rule, diagnosis.words, trap])))


def _other_results(examination: Examination, case: Case) -> list[CaseResult]:
    """Pick a few more cases with solutions, since a small counterexample often has none."""
    solved = []
    for result in examination.results:
        has_solutions = result.case.solutions.numbers and not result.trouble
        if has_solutions and result.case.role in (GIVEN, QUICK) and result.case != case:
            solved.append(result)
    return solved[:: -1 - len(solved) // _OTHER_CASES]


def _in_program(
    assignment: Assignment,
    found: Counterexample,
    others: Sequence[CaseResult],
    objection: Objection | None,
) -> Diagnosis:
    """In the student's worker: find the cause in the program's own lines."""
    program, case, fault, _is_smallest = found
    setup = assignment.setup(program, case)
    if fault.kind == DUPLICATES:
        return Diagnosis(_repeated(setup, fault.witness, assignment.solution_noun))
    trap = "\n".join(traps.behind(program, assignment, case))
    if fault.kind == MISSING:
        return _rejected(setup, fault, assignment.solution_noun)._replace(trap=trap)
    if trap:  # its cure is better evidence than any small change
        return Diagnosis("", trap=trap)
    result = CaseResult(case, program, judge(program, assignment, case))
    return Diagnosis(too_lax.explain(assignment, [result, *others], fault, objection))


# A solution that is missing


def _rejected(setup: Setup, fault: Fault, noun: str) -> Diagnosis:
    setup = setup.at_horizon_of(fault.witness)
    earlier = too_strict.stops_earlier(setup, fault.witness)
    if earlier:
        return Diagnosis(
            f"{earlier.capitalize()}.\nThat shorter plan is one that it should forbid."
        )
    found = too_strict.find(setup, fault.witness)
    if found.blames:
        return _blamed(setup, fault.witness, found.blames)
    if found.costs:
        lines = [f"That is not optimal in your program: {found.costs}. The cost comes from:"]
        lines += all_cited(found.statements)
        if fault.amount > 1:
            lines.append(f"In all, it loses {counted(fault.amount, noun)} here.")
        lines.append("If that is as you meant it, the cheaper answer is one that it should forbid.")
        return Diagnosis("\n".join(lines))
    if not found.statements and not found.underivable:
        return Diagnosis("No statement was found that forbids it.")

    needed = too_strict.as_joint(found.underivable, fault.witness) or "an answer set"
    predicates = ", ".join(map(shown.written, setup.vocabulary.predicates))
    lines = [f"Nothing can derive {needed}."]
    if found.statements:
        lines += [f"The rules for {predicates} are:", *all_cited(found.statements)]
    read = too_strict.read_by(setup, found.statements)
    lines += too_strict.other_suspects(setup, found.statements, read)
    return Diagnosis("\n".join(lines), [Culprit(found.underivable)])


def _blamed(setup: Setup, solution: Answer, blames: Sequence[Blame]) -> Diagnosis:
    """Cite the statements that together reject a solution, each with an instance that is broken.

    Of what they read, the definitions without which the solution is accepted come first, and so
    does a statement that reads one of those.
    """
    statements = [blame.statement for blame in blames]
    read = too_strict.read_by(setup, statements)
    decisive = too_strict.decisive(setup, solution, read)
    read.sort(key=lambda rule: rule not in decisive)
    doubtful = {predicate for rule in decisive for predicate in syntax.derived(rule.node)}
    blames = sorted(blames, key=lambda one: doubtful.isdisjoint(syntax.read(one.statement.node)))

    these = "This statement forbids" if len(blames) == 1 else "These statements together forbid"
    lines = [f"{these} it:"]
    culprits = []
    for blame in blames:
        lines.append(cited(blame.statement))
        if blame.instance is not None:
            lines += too_strict.ground_instance(setup, blame)
            culprits.append(_as_culprit(setup, blame))
    lines += too_strict.other_suspects(setup, statements, read)
    return Diagnosis("\n".join(lines), culprits)


def _as_culprit(setup: Setup, blame: Blame) -> Culprit:
    """Describe a broken instance as plain data, since clingo's own cannot leave the worker."""
    assert blame.instance is not None
    atoms = []
    for node in syntax.walk(blame.instance):
        is_positive = node.ast_type == ASTType.Literal and not syntax.is_negated(node)
        if is_positive and node.atom.ast_type == ASTType.SymbolicAtom:
            atoms.append(str(node.atom))
    reads_output = not syntax.signatures(blame.instance).isdisjoint(setup.vocabulary.predicates)
    return Culprit(blame.causes, atoms, list(map(str, blame.values.values())), reads_output)


# A solution that is repeated


def _repeated(setup: Setup, solution: Answer, noun: str) -> str:
    """Say how two answer sets with the same answer differ, and which rules allow that."""
    runner = Runner(setup)
    runner.finish_preprocessing()
    runner.keep_optimal()
    first, second = (set(model.symbols(atoms=True)) for model in runner.giving(solution, 2))
    choosing = _choosing(setup.deriving({syntax.signature_of(atom) for atom in first ^ second}))
    chosen = {predicate for rule in choosing for predicate in syntax.derived(rule.node)}
    lines = [
        "Two of its answer sets differ in these atoms:",
        f"  only in the first:   {_listed(first - second, chosen)}",
        f"  only in the second:  {_listed(second - first, chosen)}",
        f"They are chosen freely, and should follow from the {noun}:",
    ]
    return "\n".join(lines + all_cited(choosing))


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
    ordered = sorted(atoms, key=lambda atom: (syntax.signature_of(atom) not in chosen, atom))
    return too_strict.abridged([str(atom) for atom in ordered], " ") or "nothing"
