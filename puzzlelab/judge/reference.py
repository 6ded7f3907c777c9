"""Any assignment, given by the teacher's own encoding and some instances.

The reference is run only in a worker of its own. The student's worker gets the cases alone.
"""

import os
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath
from typing import NamedTuple, TypeVar

from clingo import parse_term

from puzzlecore.asp import sources, syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError, counted
from puzzlecore.picture import language
from puzzlecore.picture.shapes import Picture
from puzzlecore.processes.workers import Worker, ignore
from puzzlecore.text import lines
from puzzlelab.judge import dialects, dropping_facts, limits, reference_solutions, shown
from puzzlelab.judge.assignment import (
    EACH_ONCE,
    Assignment,
    Case,
    CaseResult,
    Culprit,
    Fault,
    Paragraph,
)
from puzzlelab.judge.dropping_facts import Fact, Facts
from puzzlelab.judge.limits import WORKER_ERRORS, Limits, trouble_of
from puzzlelab.judge.reference_solutions import BadReference, RightEncoding
from puzzlelab.judge.runner import as_answer, simplest_first
from puzzlelab.judge.shown import Answer

T = TypeVar("T")

_LOOSER_IN_ALL = 20  # shared among the given instances, within the next two bounds
_FEWEST_LOOSER = 2
_MOST_LOOSER = 4
_MOST_SKIPPED = 3  # after so many that pass a limit, no more are derived from an instance


class AspRequest(NamedTuple):
    """What the teacher has typed."""

    reference: str
    instances: str  # a folder, or one file
    show: Sequence[str] = ()  # each is NAME/N
    drop: Sequence[str] = ()
    encode: bool = False
    drawing: str | None = None
    constants: Sequence[str] = ()  # each is NAME=VALUE
    requirement: str = EACH_ONCE


@dataclass(frozen=True)
class Reference(Assignment):
    """The teacher's encoding, and its solutions, which are computed once for a whole class."""

    right: RightEncoding
    worker: Worker  # the teacher's
    allowed: Limits
    given: Sequence[Case] = ()  # the shortest first, so that the first counterexample is small
    derived: Sequence[Case] = ()
    droppable: Sequence[Signature] = ()  # of which the derived cases have fewer facts
    drawing: Source | None = None

    @staticmethod
    def read(
        paths: Sequence[str],
        show: Sequence[str],
        worker: Worker,
        allowed: Limits,
        constants: Sequence[str] = (),
    ) -> "Reference":
        """Read the encoding. It has no cases yet."""
        predicates = [shown.parse_signature(text) for text in show]
        files = [sources.read(path) for path in paths]
        right = RightEncoding(files, predicates, constants=constants)
        reference = Reference(right, worker, allowed)
        inputs = reference.require("read it", reference_solutions.inputs_of, right.files)
        return replace(reference, right=right._replace(inputs=inputs))

    @property
    def secrets(self) -> list[str]:
        """The real paths of the encoding and of what it includes."""
        files = sources.with_includes(self.right.files)
        return [os.path.realpath(file.path) for file in files if file.path]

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
            cause = trouble_of(error).reason
            raise BadReference(f"{self.right.name}: cannot {task}: {cause}") from None

    def case_of(self, instance: Source) -> Case:
        """Solve an instance, or raise PuzzleError."""
        return self.require(
            f"solve {instance.name}", reference_solutions.solve, self.right, instance
        )

    def cases(self, results: Sequence[CaseResult]) -> Iterator[Case]:
        yield from self.given
        for case in self.derived:
            if any(result.trouble for result in results):
                return
            yield case

    def public(self) -> Assignment:
        return Assignment()

    def smaller(self, case: Case) -> Iterator[Case] | None:
        """Drop more facts of a derived case. One of the teacher's own stays as it is."""
        return self._with_fewer_facts(case) if case.origin else None

    def _with_fewer_facts(self, case: Case) -> Iterator[Case]:
        given = self.ask(dropping_facts.facts_of, self.right, case.facts)
        for chunk in dropping_facts.chunks(
            [fact for fact in given.facts if fact.predicate in self.droppable]
        ):
            smaller = self.ask(dropping_facts.without, self.right, case, given, chunk)
            if smaller is not None:
                yield smaller

    def describe(self, case: Case, fault: Fault) -> str:
        if case.origin is None:
            return super().describe(case, fault)
        names = ", ".join(map(shown.written, sorted(case.origin.thinned)))
        words = super().describe(case._replace(name=file_name(case, fault)), fault)
        return f"{words}, which is {case.origin.name} with fewer facts of {names}"

    def draw(self, case: Case, fault: Fault, culprits: Sequence[Culprit]) -> Paragraph:
        atoms = super().draw(case, fault, culprits)
        if self.drawing is None:
            return atoms
        try:
            picture = self.ask(
                _picture, self.drawing, case.facts, fault.witness, self.right.constants
            )
        except WORKER_ERRORS:
            return Paragraph(f"{atoms.words}\nThe drawing gives no picture of this answer.")
        return atoms._replace(picture=picture)


def file_name(case: Case, fault: Fault | None) -> str:
    """Name the file of an instance. A derived one is named for the fault that it shows."""
    if case.origin is None:
        return case.name
    return f"{PurePath(case.origin.name).stem}-{fault.kind if fault else 'looser'}.lp"


def prepare(
    request: AspRequest, allowed: Limits, seed: int, note: Callable[[str], object]
) -> Reference:
    """Read the teacher's files and solve the instances, or raise PuzzleError with the cause."""
    if request.encode and request.drop:
        cause = "an instance with fewer facts has no NAME.txt"
        raise PuzzleError(f"--drop does not go with --encode: {cause}")
    droppable = [shown.parse_signature(text) for text in request.drop]
    constants = dialects.checked_constants(request.constants)
    drawing = sources.read(request.drawing) if request.drawing else None

    with Worker() as worker:
        reference = Reference.read([request.reference], request.show, worker, allowed, constants)
        given = []
        for path in instance_paths(request, reference.secrets):
            text = lines.read_content(str(path.with_suffix(".txt"))) if request.encode else None
            case = reference.case_of(reference.require(f"read {path.name}", read_instance, path))
            given.append(case._replace(text=text, requirement=request.requirement))
        given.sort(key=lambda case: len(case.facts.text))
        reference = replace(reference, given=given, droppable=droppable, drawing=drawing)

        first = _first_solvable(reference, note)
        if drawing:  # a fault in it is the teacher's, so it must show now and not on a page
            answer = as_answer(first.vocabulary.atoms, simplest_first(first.solutions.numbers)[0])
            task = f"draw {drawing.name}"
            reference.require(task, _picture, drawing, first.facts, answer, constants)
        return replace(reference, derived=_looser(reference, seed, note) if droppable else ())


def _first_solvable(reference: Reference, note: Callable[[str], object]) -> Case:
    """Tell the teacher which instances have no solution. If none has one, something is wrong."""
    solvable = [case for case in reference.given if case.solutions.numbers]
    names = ", ".join(sorted(case.name for case in reference.given if not case.solutions.numbers))
    if not solvable:
        right = reference.right
        cause = reference.require(
            "run it", reference_solutions.suspicion, right, reference.given[0]
        )
        raise BadReference(f"the reference {right.name} has no answer set on {names}{cause}")
    if names:
        note(f"there is no solution to {names}, so a right program has no answer set there")
    return solvable[0]


def _looser(reference: Reference, seed: int, note: Callable[[str], object]) -> list[Case]:
    """Derive instances with fewer facts. One that the reference cannot solve in time is skipped."""
    right = reference.right
    facts = [
        reference.require(f"read {case.name}", dropping_facts.facts_of, right, case.facts)
        for case in reference.given
    ]
    _require_facts(facts, reference.droppable)
    skipped: Counter[str] = Counter()

    def loosen(case: Case, given: Facts, dropped: Collection[Fact]) -> Case | None:
        if skipped[case.name] < _MOST_SKIPPED:
            try:
                return reference.ask(dropping_facts.without, right, case, given, dropped)
            except WORKER_ERRORS:
                skipped[case.name] += 1
        return None

    count = max(_FEWEST_LOOSER, min(_MOST_LOOSER, _LOOSER_IN_ALL // len(facts)))
    derived = []
    for case, given in zip(reference.given, facts, strict=True):
        derived += dropping_facts.derive(case, given, loosen, reference.droppable, count, seed)
    for name, amount in skipped.items():
        note(f"{name}: skipped {counted(amount, 'looser instance')}, too hard for the reference")
    return derived


def _require_facts(instances: Sequence[Facts], droppable: Sequence[Signature]) -> None:
    """Refuse a predicate of --drop that no instance has: a slip would switch the check off."""
    present = {fact.predicate for instance in instances for fact in instance.facts}
    for predicate in droppable:
        if predicate not in present:
            names = ", ".join(shown.written(one) for one in sorted(present))
            name = shown.written(predicate)
            raise PuzzleError(f"--drop: no instance has a fact of {name}; they have {names}")


def instance_paths(request: AspRequest, secrets: Sequence[str]) -> list[Path]:
    """List the instances. The reference and the drawing may lie among them."""
    place = Path(request.instances)
    if not place.is_dir():
        return [place]
    others = list(secrets)
    if request.drawing:
        others.append(os.path.realpath(request.drawing))
    paths = []
    for path in sorted(place.glob("*.[lL][pP]")):
        if not path.name.startswith(".") and os.path.realpath(path) not in others:
            paths.append(path)
    if not paths:
        raise PuzzleError(f"{place}: no instance here; expected files named NAME.lp")
    return paths


# In the teacher's worker


def read_instance(path: Path) -> Source:
    """Return an instance as one text, since the sandbox shows none of the teacher's files."""
    source = sources.read(str(path))
    Program([source])  # so an error in it is not blamed on the reference
    if len(sources.with_includes([source])) == 1:
        return Source(path.name, source.text)
    opening = [dialects.INCMODE] if dialects.is_incremental([source]) else []
    written = [*opening, *(statement.node for statement in syntax.statements([source]))]
    return Source(path.name, "".join(f"{line}\n" for line in written))


def _picture(
    drawing: Source, instance: Source, answer: Answer, constants: Sequence[str]
) -> Picture:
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
