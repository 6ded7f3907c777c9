"""The teacher's files, and the reference's solutions, computed once for a whole class."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from puzzlecore.asp import sources, syntax
from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.errors import PuzzleError
from puzzlecore.processes.workers import Worker
from puzzlecore.text import lines
from puzzlelab.judge import illustration, limits, looser, shown
from puzzlelab.judge.expected import BadReference, Expected, Reference, expect
from puzzlelab.judge.limits import Limits
from puzzlelab.judge.looser import Looser
from puzzlelab.judge.trouble import WORKER_ERRORS, trouble_of

T = TypeVar("T")

_LOOSER_IN_ALL = 20  # shared among the given instances, within the next two bounds
_FEWEST_LOOSER = 2
_MOST_LOOSER = 4


class Request(NamedTuple):
    """What the teacher has typed."""

    reference: str
    instances: str  # a folder, or one file
    show: Sequence[str] = ()  # each is NAME/N
    drop: Sequence[str] = ()
    encode: bool = False
    drawing: str | None = None


class Case(NamedTuple):
    """One of the teacher's instances."""

    expected: Expected
    puzzle_text: str | None = None  # of NAME.txt, for the student's own encode.py


class Assignment(NamedTuple):
    reference: Reference
    cases: Sequence[Case]  # the shortest first, so that the first counterexample is a small one
    looser: Sequence[Looser]
    droppable: Sequence[Signature]  # if there are any, the looser instances count too
    encode: bool
    drawing: Source | None
    secrets: Sequence[str]  # the real paths of the reference and of what it includes


def prepare(request: Request, allowed: Limits, seed: int = 0) -> Assignment:
    """Read the teacher's files and solve the instances, or raise PuzzleError with the cause."""
    if request.encode and request.drop:
        cause = "an instance with fewer facts has no NAME.txt"
        raise PuzzleError(f"--drop does not go with --encode: {cause}")
    show = [shown.parse_signature(text) for text in request.show]
    droppable = [shown.parse_signature(text) for text in request.drop]
    reference = Reference([sources.read(request.reference)], show)
    drawing = sources.read(request.drawing) if request.drawing else None
    files = sources.with_includes(reference.files)
    secrets = [os.path.realpath(file.path) for file in files if file.path]
    paths = _instance_paths(request, secrets)

    with Worker() as worker:

        def call(task: str, function: Callable[..., T], *arguments: object) -> T:
            try:
                return limits.call(worker, allowed, function, *arguments)
            except PuzzleError:
                raise
            except WORKER_ERRORS as error:
                cause = trouble_of(error).reason
                raise BadReference(f"{request.reference}: cannot {task}: {cause}") from None

        cases = []
        for path in paths:
            puzzle_text = None
            if request.encode:
                puzzle_text = lines.read_content(str(path.with_suffix(".txt")))
            instance = call(f"read {path.name}", _read_instance, path)
            expected = call(f"solve {path.name}", expect, reference, instance)
            cases.append(Case(expected, puzzle_text))
        cases.sort(key=lambda case: len(case.expected.instance.text))
        given = [case.expected for case in cases]

        if drawing:  # a fault in it is the teacher's, so it must show now and not on a page
            first = given[0]
            answer = first.solutions[0]
            call(f"draw {drawing.name}", illustration.draw, drawing, first.instance, answer)
        if droppable:
            call("read the instances", _require_facts, reference, given, droppable)

        derived: list[Looser] = []
        if not request.encode:
            count = max(_FEWEST_LOOSER, min(_MOST_LOOSER, _LOOSER_IN_ALL // len(given)))
            for expected in given:
                task = f"solve {expected.instance.name} with fewer facts"
                derived += call(task, looser.derive, reference, expected, droppable, count, seed)
    return Assignment(reference, cases, derived, droppable, request.encode, drawing, secrets)


def _instance_paths(request: Request, secrets: Sequence[str]) -> list[Path]:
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


def _read_instance(path: Path) -> Source:
    """Return an instance as one text, since the sandbox shows none of the teacher's files."""
    source = sources.read(str(path))
    statements = syntax.statements([source])  # so an error in it is not blamed on the reference
    if len(sources.with_includes([source])) == 1:
        return Source(path.name, source.text)
    return Source(path.name, "".join(f"{statement.node}\n" for statement in statements))


def _require_facts(
    reference: Reference, given: Sequence[Expected], droppable: Sequence[Signature]
) -> None:
    """Refuse a predicate of --drop that no instance has: a slip would switch the check off."""
    present = set()
    for expected in given:
        for fact in looser.facts_of(reference, expected.instance).facts:
            present.add(fact.predicate)
    for predicate in droppable:
        if predicate not in present:
            names = ", ".join(shown.written(one) for one in sorted(present))
            name = shown.written(predicate)
            raise PuzzleError(f"--drop: no instance has a fact of {name}; they have {names}")
