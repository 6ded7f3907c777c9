"""`grade asp`: a teacher's reference as a Grader, and running a student's encode.py."""

import os
import re
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker, ignore
from puzzlecore.text import lines
from puzzlelab.classroom import launching, marking, sandbox
from puzzlelab.classroom.grade import Grade, Share
from puzzlelab.classroom.grader import DEFAULT_LIMITS, Grader, Settings, WantedEncoding
from puzzlelab.classroom.grading_asp import Report, examine
from puzzlelab.classroom.marks import feedback
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import ADVISORY, Case
from puzzlelab.judge.reference import AspRequest, Reference, prepare
from puzzlelab.results import Assessment

_PASSED = "instances passed"  # the headings of columns
_FAULTS = "faults"
_ENCODER = "encode.py"


class Prepared(NamedTuple):
    grader: Grader
    private: Sequence[str]  # the teacher's files, which the sandbox must hide


def create(request: AspRequest, settings: Settings, submissions: Sequence[str]) -> Prepared:
    """Solve the instances with the reference, and return the grader that compares with it."""
    for path in submissions:
        folder = os.path.realpath(path)
        holds_it = sandbox.is_within(os.path.realpath(request.reference), folder)
        if os.path.isdir(folder) and holds_it:
            raise PuzzleError(f"{path}: a folder is one submission, and this holds the reference")
    reference = prepare(request, settings.limits, settings.seed)
    name, arity = reference.given[0].vocabulary.predicates[0]
    stem = PurePath(request.reference).stem.lower()
    instances = sorted(case.name for case in reference.given)
    grader = Grader(
        expects="ASP program",
        usual_files=rf"{re.escape(stem)}\.lp|encode\.py",
        rules=(),
        encoding=WantedEncoding(name, arity, stem, is_required=True),
        grade_encoding=partial(_grade, reference),
        shares=partial(_shares, instances),
        columns=[_PASSED, _FAULTS],
        instances=instances,
        takes_folders_whole=True,
    )
    return Prepared(grader, [*reference.secrets, request.instances])


def _grade(reference: Reference, worker: Worker, file: AspFile, settings: Settings) -> Grade:
    encode = None
    if reference.given[0].text is not None:
        encode = partial(_encode, worker, file, settings)
    with Worker() as teachers_worker:  # it starts only if there is a fault to explain
        own = replace(reference, worker=teachers_worker)
        examination = examine(own, worker, file, settings, own.secrets, encode)
        report = Report(examination, file)
        grade = report.grade()
    kinds = [one.fault.kind for one in report.counterexamples if one.case.role != ADVISORY]
    columns = {_PASSED: f"{grade.solved} of {len(reference.given)}", _FAULTS: " ".join(kinds)}
    return replace(grade, columns=columns)


def _shares(instances: Sequence[str], grade: Grade) -> list[Share]:
    """Give a share for each instance. After an error, the remaining ones were not run."""
    passed = {run.name: run.verdict == "correct" for run in grade.own_runs}
    never_starts = all(run.verdict == "error" for run in grade.own_runs)
    return [Share(name, False if never_starts else passed.get(name)) for name in instances]


def assess(
    path: str,
    reference: str,
    instances: str,
    show: Sequence[str],
    drop: Sequence[str],
    encode: bool,
    seconds: float | None,
    no_sandbox: bool,
) -> Assessment:
    """Grade one submission for the library, in the sandbox if there is one."""
    if not os.path.exists(path):
        raise PuzzleError(f"{path}: cannot read: No such file or directory")
    settings = Settings(DEFAULT_LIMITS._replace(seconds=seconds or DEFAULT_LIMITS.seconds))
    prepared = create(AspRequest(reference, instances, show, drop, encode), settings, [path])
    settings = settings._replace(sandbox=sandbox.create(prepared.private, is_wanted=not no_sandbox))
    (task,) = marking.tasks_of_arguments(prepared.grader, [path], False, settings, ignore)
    with Worker() as worker:
        grade = task.do(worker).grade
    return Assessment(
        verdict=grade.verdict,
        faults=tuple(str(fault.details) for fault in grade.faults),
        notes=grade.notes,
        was_sandboxed=settings.sandbox.bubblewrap is not None,
        text=f"{grade.verdict}\n{feedback.as_text(grade, prefix='')}",
    )


# A student's encode.py


def _find_encoder(file: AspFile) -> Path:
    """Find the encode.py beside a program, or else the highest one in its submission."""
    found = list(Path(file.path).parent.glob("*"))
    if file.root:
        found += sorted(Path(file.root).rglob("*"), key=lambda path: (len(path.parts), path))
    for path in found:
        if path.name.lower() == _ENCODER and path.is_file():
            return path
    raise PuzzleError(f"{file.name}: there is no {_ENCODER} with it")


def _encode(worker: Worker, file: AspFile, settings: Settings, case: Case) -> Source:
    """Run `encode.py NAME.txt NAME.lp` in a copy of the student's files, and return NAME.lp."""
    assert case.text is not None
    name = case.name
    encoder = _find_encoder(file)
    with leftovers.new_folder() as scratch:
        copy = Path(scratch, "files")
        if file.root:
            launching.copy(file.root, str(copy))
            folder = copy / encoder.parent.relative_to(file.root)
        else:  # the folder of a lone file may be the teacher's, so only its Python is taken
            folder = copy
            folder.mkdir()
            for module in {encoder, *encoder.parent.glob("*.py")}:
                shutil.copyfile(module, folder / module.name)
        made = Path(scratch, name)
        given = made.with_suffix(".txt")
        given.write_bytes(case.text.encode())
        ending = launching.run(
            [sys.executable, encoder.name, str(given), str(made)],
            str(folder),
            settings.limits,
            lambda: worker.dismissed,
            sandbox=settings.sandbox.writing(scratch),
        )
        if ending.trouble == "timeout":
            raise OutOfTime(f"{_ENCODER} passed the time limit of {settings.limits.seconds:g} s")
        if ending.trouble:
            raise PuzzleError(f"{_ENCODER} passed the limit on {ending.trouble}")
        if ending.status != 0:
            errors = ending.errors.decode(errors="replace").replace(scratch + os.sep, "")
            _, _, last_line = errors.strip().rpartition("\n")
            raise PuzzleError(f"{_ENCODER} exited {ending.status}: {last_line or 'no message'}")
        if made.is_symlink() or not made.is_file():  # we would follow a link out of the sandbox
            raise PuzzleError(f"{_ENCODER} did not write the file named by its second argument")
        return sources.from_text(name, lines.decode(lines.read_bytes(str(made)), name))
