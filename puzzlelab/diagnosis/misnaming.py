"""Answers that are right but for a predicate's name, or the order of its arguments.

One answer set suggests what the program may have meant. The judge then tries that on every case.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice, permutations, product
from typing import NamedTuple

from clingo import Function, Symbol, parse_term

from puzzlecore.asp.syntax import Signature
from puzzlelab.judge import shown
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import DUPLICATES, Assignment, Case, CaseResult
from puzzlelab.judge.examination import Counterexample, Examination
from puzzlelab.judge.judging import judge
from puzzlelab.judge.limits import WORKER_ERRORS
from puzzlelab.judge.runner import Runner, as_number

_MOST_TRIES = 6
_MOST_ORDERS = 120  # all those of five arguments


class _Form(NamedTuple):
    """How a program writes a predicate. If it has q(Y,X) for p(X,Y), that is "q" and (1, 0)."""

    name: str
    order: tuple[int, ...]  # which of the right arguments stands in each place

    def of(self, atom: Symbol) -> Symbol:
        arguments = [atom.arguments[place] for place in self.order]
        return Function(self.name.removeprefix("-"), arguments, not self.name.startswith("-"))


_Forms = Mapping[Signature, _Form]  # for the predicates that are written in another way


def explain(examination: Examination, found: Counterexample) -> str:
    """Say under which names and orders all of a program's answers are right, or return ''."""
    results = examination.results or [CaseResult(found.case, found.program)]
    if any(result.trouble for result in results):
        return ""
    public = examination.public
    try:
        for forms in examination.ask(_likely_forms, found.program, public, found.case):
            if all(
                examination.ask(_passes, one.program, public, one.case, forms) for one in results
            ):
                changes = ", and ".join(_in_words(*change) for change in forms.items())
                return f"The answers are right with {changes}."
    except WORKER_ERRORS:
        pass  # so it was not shown
    return ""


def _in_words(predicate: Signature, form: _Form) -> str:
    name, arity = predicate
    own = f"{form.name}/{arity}"
    moved = [place + 1 for place in range(arity) if form.order[place] != place]
    changes = []
    if len(moved) == 2:
        which = "the two arguments" if arity == 2 else f"arguments {moved[0]} and {moved[1]}"
        changes.append(f"{which} of {own} exchanged")
    elif moved:
        order = ", ".join(str(form.order.index(place) + 1) for place in range(arity))
        changes.append(f"the arguments of {own} taken in the order {order}")
    if form.name != name:
        changes.append(f"{own} renamed to {shown.written(predicate)}")
    return " and ".join(changes)


# In the student's worker


def _likely_forms(program: Subject, assignment: Assignment, case: Case) -> list[_Forms]:
    """List a few ways to read the program in which its first answer set is right."""
    runner = Runner(assignment.setup(program, case))
    runner.keep_optimal()
    held: dict[Signature, set[Symbol]] = {}
    for model in runner.models(1):
        # What it shows comes first, as that is the likeliest to be meant.
        for symbol in [*sorted(model.symbols(shown=True)), *sorted(model.symbols(atoms=True))]:
            held.setdefault(shown.signature_of(symbol), set()).add(symbol)
    predicates = [one for one in case.vocabulary.predicates if one != shown.ANY_TERM]
    fitting = [_fitting(predicate, runner.lacks(predicate), held, case) for predicate in predicates]

    likely: list[_Forms] = []
    for forms in islice(product(*fitting), _MOST_TRIES):
        pairs = zip(predicates, forms, strict=True)
        likely.append({one: form for one, form in pairs if _in_words(one, form)})
    return [forms for forms in likely if forms]


def _fitting(
    predicate: Signature, is_lacking: bool, held: Mapping[Signature, set[Symbol]], case: Case
) -> Iterator[_Form]:
    """Yield the forms in which an answer set holds just a solution's atoms of this predicate."""
    name, arity = predicate
    names = [name]
    if is_lacking:
        others = [other for other in held if other not in case.vocabulary.predicates]
        names += [other for other, other_arity in others if other_arity == arity]
    atoms = list(map(parse_term, case.vocabulary.atoms))
    own_atoms = {atom for atom in atoms if shown.signature_of(atom) == predicate}
    mask = as_number(atoms, own_atoms)
    parts_of_solutions = {number & mask for number in case.solutions.numbers}
    for other, order in product(names, islice(permutations(range(arity)), _MOST_ORDERS)):
        back = _Form(name, tuple(order.index(place) for place in range(arity)))
        meant = set(map(back.of, held.get((other, arity), ())))
        is_known = as_number(atoms, meant) in parts_of_solutions or not case.solutions.is_all
        if meant <= own_atoms and is_known:
            yield _Form(other, order)


def _passes(program: Subject, assignment: Assignment, case: Case, forms: _Forms) -> bool:
    """Write a case's solutions as the program would, and tell whether it has just those."""

    def rewritten(text: str) -> str:
        atom = parse_term(text)
        form = forms.get(shown.signature_of(atom))
        return str(form.of(atom)) if form else text

    predicates = [
        (forms[name, arity].name if (name, arity) in forms else name, arity)
        for name, arity in case.vocabulary.predicates
    ]
    atoms = list(map(rewritten, case.vocabulary.atoms))
    case = case._replace(vocabulary=case.vocabulary._replace(predicates=predicates, atoms=atoms))
    if ground := case.solutions.ground:
        output = {rewritten(part): atom for part, atom in ground.output.items()}
        case = case._replace(
            solutions=case.solutions._replace(ground=replace(ground, output=output))
        )
    judgement = judge(program, assignment, case)
    return {*judgement.unfinished, *(fault.kind for fault in judgement.faults)} <= {DUPLICATES}
