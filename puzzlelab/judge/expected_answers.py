"""Any assignment, given by the answers that are expected on its instances.

A file of answers is clingo's output, as text or as the JSON of --outf=2, or one answer as facts.
Only a list that is known to be whole can prove an answer wrong.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeVar

from clingo import parse_term

from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.picture import language
from puzzlecore.picture.shapes import Picture
from puzzlecore.processes.workers import Worker, ignore
from puzzlelab.judge import dialects, dropping_facts, limits, shown
from puzzlelab.judge.assignment import (
    Assignment,
    Case,
    CaseResult,
    Culprit,
    Fault,
    Paragraph,
    Solutions,
)
from puzzlelab.judge.limits import WORKER_ERRORS, Limits, trouble_of
from puzzlelab.judge.reference_solutions import BadReference, RightEncoding
from puzzlelab.judge.runner import Vocabulary, as_number
from puzzlelab.judge.shown import Answer

T = TypeVar("T")

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_ATOM = rf"(?:{_STRING}|,\s*|\S)+"
_RESULT = r"(?m)^[ \t]*(?P<result>(?:UN)?SATISFIABLE|OPTIMUM FOUND|UNKNOWN)[ \t]*$"
_ANSWER = r"(?m)^[ \t]*Answer: ?\d+.*"
_COST = r"(?m)^[ \t]*Optimization: (?P<cost>[-\d ]+)$"
_FORMS = "expected clingo's output, as text or from --outf=2, or one answer as facts"


class AnswerList(NamedTuple):
    """The answers in a file."""

    name: str
    answers: Sequence[Answer]  # one for each answer set, so some may be equal
    doubt: str = ""  # why there may be others; '' if the list is whole


class _Witness(NamedTuple):
    atoms: Sequence[str]
    cost: Sequence[int]


class _Output(NamedTuple):
    """What clingo has printed of its last search."""

    witnesses: Sequence[_Witness]
    result: str
    models: int | None  # their number, if it says that there are no more
    optimal: int


@dataclass(frozen=True)
class ExpectedAnswers(Assignment):
    """Instances, each with the answers that it should have."""

    name: str  # of what those come from
    worker: Worker  # the teacher's
    allowed: Limits
    constants: Sequence[str] = ()  # each is NAME=VALUE
    given: Sequence[Case] = ()
    drawing: Source | None = None

    @property
    def secrets(self) -> list[str]:
        """The real paths of the files that solve the assignment."""
        return []

    def ask(self, function: Callable[..., T], *arguments: object) -> T:
        """Call a function in the teacher's worker, under the limits."""
        return limits.call(self.worker, self.allowed, function, *arguments)

    def require(self, task: str, function: Callable[..., T], *arguments: object) -> T:
        """Like `ask`, for a task without which nothing can be judged. It raises PuzzleError."""
        try:
            return self.ask(function, *arguments)
        except PuzzleError:
            raise
        except WORKER_ERRORS as error:
            raise BadReference(f"{self.name}: cannot {task}: {trouble_of(error).reason}") from None

    def cases(self, results: Sequence[CaseResult]) -> Iterator[Case]:
        yield from self.given

    def public(self) -> Assignment:
        return Assignment()

    def draw(self, case: Case, fault: Fault, culprits: Sequence[Culprit]) -> Paragraph:
        atoms = super().draw(case, fault, culprits)
        if self.drawing is None:
            return atoms
        try:
            picture = self.ask(drawn, self.drawing, case.facts, fault.witness, self.constants)
        except WORKER_ERRORS:
            return Paragraph(f"{atoms.words}\nThe drawing gives no picture of this answer.")
        return atoms._replace(picture=picture)


def drawn(drawing: Source, instance: Source, answer: Answer, constants: Sequence[str]) -> Picture:
    """Run the drawing on an instance and an answer's atoms. A number or a tuple is no atom."""
    facts = []
    for text in sorted(answer):
        name, _arity = shown.signature_of(parse_term(text))
        if name:
            facts.append(f"{text}.\n")
    given = [drawing, instance, Source("the answer", "".join(facts))]
    program = Program([*given, language.theory()], dialects.as_options(constants))
    program.ground(["base", "display"])
    return language.picture_of(program, given, ignore, optional=())


def to_compare(lists: Iterable[AnswerList], show: Sequence[str]) -> list[Signature]:
    """Return the predicates that `show` names as NAME/N, or else all that occur in any answer."""
    chosen = [shown.parse_signature(text) for text in show]
    atoms = {atom for listed in lists for answer in listed.answers for atom in answer}
    present = sorted({shown.signature_of(parse_term(atom)) for atom in atoms})
    if chosen and present and set(chosen).isdisjoint(present):
        names = ", ".join(map(shown.written, present))
        raise PuzzleError(f"--show: no expected answer has such an atom; they have {names}")
    return chosen or present


def as_case(instance: Source, listed: AnswerList, predicates: Sequence[Signature]) -> Case:
    """Make a case whose solutions are these answers, as far as they are of these predicates."""
    stated = {atom for answer in listed.answers for atom in answer}
    atoms = sorted(atom for atom in stated if shown.signature_of(parse_term(atom)) in predicates)
    times = Counter(as_number(atoms, answer) for answer in listed.answers)
    repeated = frozenset(number for number in times if times[number] > 1)
    solutions = Solutions(frozenset(times), is_all=not listed.doubt, repeated=repeated)
    vocabulary = Vocabulary(predicates, atoms, has_terms=True, is_domain=False)
    return Case(instance.name, instance, vocabulary, solutions)


def read(file: Source) -> AnswerList:
    """Read answers, or raise PuzzleError. Facts are ground, so call this in a worker."""
    if re.search(r'\A\s*\{\s*"|"Call"\s*:', file.text):
        return _best(file.name, _from_json(file))
    if re.search(_RESULT, file.text) or re.search(_ANSWER, file.text):
        return _best(file.name, _from_text(file.text))
    if re.search("[.%]", re.sub(_STRING, "", file.text)):
        return AnswerList(file.name, [_from_facts(file)], "it gives one answer as facts")
    copied = [_Witness(re.findall(_ATOM, line), ()) for line in file.text.split("\n")]
    if sum(bool(witness.atoms) for witness in copied) > 1:
        raise PuzzleError(f"{file.name}: these lines may be one answer or several; {_FORMS}")
    return _best(file.name, _Output([one for one in copied if one.atoms], "", None, 0))


def _from_json(file: Source) -> _Output:
    try:
        output = json.loads(file.text)
        witnesses = []
        for witness in output["Call"][-1].get("Witnesses", []):
            if not isinstance(witness["Value"], list) or "Consequences" in witness:
                raise TypeError
            cost = list(map(int, witness.get("Costs", [])))
            witnesses.append(_Witness(list(map(str, witness["Value"])), cost))
        models = output.get("Models", {})
        number = int(models["Number"]) if models.get("More") == "no" else None
        return _Output(witnesses, str(output["Result"]), number, int(models.get("Optimal", 1)))
    except json.JSONDecodeError as error:
        where = f"{file.name}:{error.lineno}:{error.colno}"
        raise PuzzleError(f"{where}: this JSON is broken or cut off; {_FORMS}") from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise PuzzleError(f"{file.name}: this JSON lists no answer sets; {_FORMS}") from None


def _from_text(text: str) -> _Output:
    last_search = text.rpartition("Solving...")[2]  # a program that plans has one for each step
    ending = re.search(_RESULT, last_search)
    listing = last_search[: ending.start()] if ending else last_search
    if "Solving..." in text or re.search(_ANSWER, listing):
        blocks = re.split(_ANSWER, listing)[1:]
    elif ending and ending["result"] == "UNSATISFIABLE":
        blocks = []
    else:  # with -V0, an answer is a line and no more
        blocks = re.findall(r".*\n(?:Optimization: .*\n)?", listing)
    witnesses = []
    for block in blocks:
        cost = re.search(_COST, block)
        atoms = re.findall(_ATOM, block[: cost.start()] if cost else block)
        witnesses.append(_Witness(atoms, list(map(int, cost["cost"].split())) if cost else []))
    models = re.search(r"(?m)^[ \t]*Models\s+: (\d+)[ \t]*$", last_search)
    optimal = re.search(r"(?m)^[ \t]*Optimal\s+: (\d+)", last_search)
    return _Output(
        witnesses,
        ending["result"] if ending else "",
        int(models[1]) if models else None,
        int(optimal[1]) if optimal else 1,
    )


def _best(name: str, output: _Output) -> AnswerList:
    """Keep the optimal answers, and tell whether clingo has listed them all."""
    if output.result == "UNSATISFIABLE":
        return AnswerList(name, [])
    if not output.witnesses:
        raise PuzzleError(f"{name}: there is no answer in it; {_FORMS}")
    least = min(list(witness.cost) for witness in output.witnesses)
    best = [witness.atoms for witness in output.witnesses if list(witness.cost) == least]
    if least and output.result != "OPTIMUM FOUND":
        raise PuzzleError(f"{name}: no answer in it is known to be optimal; expected OPTIMUM FOUND")

    doubt = ""
    if output.models is None:
        doubt = "clingo did not say that there are no more"
    elif len(best) < (output.optimal if least else output.models):
        doubt = f"clingo printed only {counted(len(best), 'answer set')}"
    elif least and len(best) == 1:  # optN prints the first optimum twice, unless it is --quiet
        doubt = "clingo finds only one optimum, unless it is given --opt-mode=optN"
    try:
        answers = [frozenset(map(_as_clingo_prints, atoms)) for atoms in best]
    except PuzzleError as error:
        raise PuzzleError(f"{name}: {error}; {_FORMS}") from None
    if least and len(answers) > output.optimal and answers[0] in answers[1:]:
        del answers[0]  # optN has printed it again
    return AnswerList(name, answers, doubt)


@cache
def _as_clingo_prints(atom: str) -> str:
    try:
        if re.sub(_STRING, "", atom).isascii():  # clingo cannot even quote anything else
            return str(parse_term(atom, logger=lambda _code, _message: None))
    except (RuntimeError, UnicodeError):
        pass
    raise PuzzleError(f"{atom[:40]} is no ground atom")


def _from_facts(file: Source) -> Answer:
    stated = dropping_facts.facts_of(RightEncoding([]), file)
    for other in stated.others:
        if not other.startswith(("#const", "#show")):
            raise PuzzleError(f"{file.name}: '{other[:80]}' is no fact; {_FORMS}")
    if not stated.facts:
        raise PuzzleError(f"{file.name}: there is no answer in it; {_FORMS}")
    return frozenset(fact.atom for fact in stated.facts)
