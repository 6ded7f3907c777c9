"""From a teacher's files to an assignment: instances, with a reference or with their answers."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources, syntax
from puzzlecore.asp.program import Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.processes.workers import Worker
from puzzlecore.text import lines
from puzzlelab.judge import EACH_ONCE, dialects, expected_answers, reference_solutions, shown
from puzzlelab.judge.assignment import Case
from puzzlelab.judge.expected_answers import ExpectedAnswers
from puzzlelab.judge.limits import Limits
from puzzlelab.judge.reference import Reference, looser_cases
from puzzlelab.judge.reference_solutions import BadReference
from puzzlelab.judge.runner import as_answer, simplest_first
from puzzlelab.puzzle import Note


class AspRequest(NamedTuple):
    """What the teacher has typed. It has either a reference or expected answers."""

    instances: str  # a folder, or one file
    reference: str | None = None
    expected: str | None = None  # a folder with NAME.json for each NAME.lp
    hidden: str | None = None  # more instances
    show: Sequence[str] = ()  # each is NAME/N
    drop: Sequence[str] = ()
    encode: bool = False
    drawing: str | None = None
    constants: Sequence[str] = ()  # each is NAME=VALUE
    requirement: str = EACH_ONCE


class _Instance(NamedTuple):
    path: Path
    facts: Source
    is_hidden: bool


def prepare(request: AspRequest, allowed: Limits, seed: int, note: Note) -> ExpectedAnswers:
    """Read the teacher's files and find each instance's solutions, or raise PuzzleError."""
    if request.encode and request.drop:
        cause = "an instance with fewer facts has no NAME.txt"
        raise PuzzleError(f"--drop does not go with --encode: {cause}")
    if request.expected and request.drop:
        cause = "only a reference can solve an instance with fewer facts"
        raise PuzzleError(f"--drop does not go with --expected: {cause}")
    droppable = [shown.parse_signature(text) for text in request.drop]
    constants = dialects.checked_constants(request.constants)
    drawing = sources.read(request.drawing) if request.drawing else None

    with Worker() as worker:
        assignment = ExpectedAnswers(request.expected or "", worker, allowed, constants)
        if request.reference:
            paths = [request.reference]
            assignment = Reference.read(paths, request.show, worker, allowed, constants)
        instances = _instances(request, assignment)
        if isinstance(assignment, Reference):
            cases = [assignment.case_of(instance.facts) for instance in instances]
        else:
            cases = _as_expected(assignment, instances, request.show, note)
        given = []
        for (path, _facts, is_hidden), case in zip(instances, cases, strict=True):
            text = lines.read_content(str(path.with_suffix(".txt"))) if request.encode else None
            case = case._replace(text=text, requirement=request.requirement, is_hidden=is_hidden)
            given.append(case)
        assignment = replace(assignment, given=given, drawing=drawing)

        _tell_of_unsolvable(assignment, note)
        _try_drawing(assignment)
        if isinstance(assignment, Reference) and droppable:
            reference = replace(assignment, droppable=droppable)
            return replace(reference, derived=looser_cases(reference, seed, note))
        return assignment


def _instances(request: AspRequest, assignment: ExpectedAnswers) -> list[_Instance]:
    """Read them: the shortest first, so that a counterexample is small, and hidden ones last."""
    others = assignment.secrets + ([os.path.realpath(request.drawing)] if request.drawing else [])
    public = instance_paths(request.instances, others)
    hidden = instance_paths(request.hidden, others) if request.hidden else []
    taken = {path.stem.lower() for path in public}
    for path in hidden:
        if path.stem.lower() in taken:
            raise PuzzleError(f"{path}: {request.instances} has this name too; rename one of them")
    instances = []
    for path in [*public, *hidden]:
        facts = assignment.require(f"read {path.name}", _read_instance, path, request.reference)
        instances.append(_Instance(path, facts, path in hidden))
    return sorted(instances, key=lambda one: (one.is_hidden, len(one.facts.text)))


def instance_paths(place: str, others: Sequence[str]) -> list[Path]:
    """List the instances, and leave out the real paths in `others`, such as the reference's."""
    paths = [Path(place)]
    if os.path.isdir(place):
        paths = [path for path in Path(place).glob("*.[lL][pP]") if not path.name.startswith(".")]
    paths = [path for path in paths if os.path.realpath(path) not in others]
    if not paths:
        raise PuzzleError(f"{place}: no instance here; expected files named NAME.lp")
    return sorted(paths)


def answers_path(folder: str, instance: Path) -> Path:
    """Return where an instance's expected answers are."""
    return Path(folder, f"{instance.stem}.json")


def _read_instance(path: Path, reference: str | None) -> Source:
    """In the worker: make an instance one text, since the sandbox shows no file of the teacher's.

    If it includes the reference, that part is left out.
    """
    source = sources.read(str(path))
    Program([source])  # so an error in it is not blamed on the reference
    if len(sources.with_includes([source])) == 1:
        return Source(path.name, source.text)
    emptied = [Source(reference, "", reference)] if reference else []  # so it is not followed
    own = [file for file in sources.with_includes([source, *emptied]) if file not in emptied]
    own_paths = {os.path.realpath(str(file.path)) for file in own}
    written = [dialects.INCMODE] if dialects.is_incremental([source]) else []
    for node, _part, file, _line in syntax.statements([source]):
        if file is None or os.path.realpath(str(file.path)) in own_paths:
            written.append(str(node))
    return Source(path.name, "".join(f"{line}\n" for line in written))


def _as_expected(
    assignment: ExpectedAnswers, instances: Sequence[_Instance], show: Sequence[str], note: Note
) -> list[Case]:
    """Read each instance's answers from its NAME.json."""
    if not os.path.isdir(assignment.name):
        raise PuzzleError(f"{assignment.name}: expected a folder with a NAME.json for each NAME.lp")
    lists = {}
    for instance in instances:
        file = sources.read(str(answers_path(assignment.name, instance.path)))
        lists[instance] = assignment.require(f"read {file.name}", expected_answers.read, file)
        if doubt := lists[instance].doubt:
            note(f"{file.name}: no answer can count as wrong on this instance, since {doubt}")

    # Feedback names the predicates, so one that only hidden answers have is compared only there.
    public = expected_answers.to_compare([lists[one] for one in lists if not one.is_hidden], show)
    every = expected_answers.to_compare(lists.values(), show)
    if not public:
        raise PuzzleError(f"{assignment.name}: no answer has an atom to compare; add --show NAME/N")
    return [
        expected_answers.as_case(instance.facts, listed, every if instance.is_hidden else public)
        for instance, listed in lists.items()
    ]


def _tell_of_unsolvable(assignment: ExpectedAnswers, note: Note) -> None:
    """Say which instances have no solution. If a reference solves none, something is wrong."""
    unsolvable = sorted(case.name for case in assignment.given if not case.solutions.numbers)
    names = ", ".join(unsolvable)
    if isinstance(assignment, Reference) and len(unsolvable) == len(assignment.given):
        arguments = (assignment.right, assignment.given[0])
        cause = assignment.require("run it", reference_solutions.suspicion, *arguments)
        raise BadReference(f"the reference {assignment.name} has no answer set on {names}{cause}")
    if names:
        note(f"there is no solution to {names}, so a right program has no answer set there")


def _try_drawing(assignment: ExpectedAnswers) -> None:
    """A fault in the drawing is the teacher's, so it must show now and not on a page."""
    case = next((case for case in assignment.given if case.solutions.numbers), None)
    if assignment.drawing and case:
        answer = as_answer(case.vocabulary.atoms, simplest_first(case.solutions.numbers)[0])
        arguments = (assignment.drawing, case.facts, answer, assignment.constants)
        assignment.require(f"draw {assignment.drawing.name}", expected_answers.drawn, *arguments)
