"""Any ASP assignment as a Grader."""

import os
import re
from collections.abc import Sequence
from functools import partial
from pathlib import PurePath
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlecore.processes.workers import Worker, ignore
from puzzlelab.classroom import feedback, marking, sandbox
from puzzlelab.classroom.grade import Grade
from puzzlelab.classroom.grader import Grader, WantedEncoding
from puzzlelab.classroom.settings import DEFAULT_LIMITS, Settings
from puzzlelab.judge import report
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import Assignment, Request, prepare
from puzzlelab.judge.trials import Trials
from puzzlelab.results import Assessment


class Prepared(NamedTuple):
    grader: Grader
    private: Sequence[str]  # the teacher's files, which the sandbox must hide


def create(request: Request, settings: Settings, submissions: Sequence[str]) -> Prepared:
    """Solve the instances with the reference, and return the grader that compares with it."""
    for path in submissions:
        folder = os.path.realpath(path)
        holds_it = sandbox.is_within(os.path.realpath(request.reference), folder)
        if os.path.isdir(folder) and holds_it:
            raise PuzzleError(f"{path}: a folder is one submission, and this holds the reference")
    assignment = prepare(request, settings.limits, settings.seed)
    name, arity = assignment.cases[0].expected.predicates[0]
    stem = PurePath(request.reference).stem.lower()
    grader = Grader(
        expects="ASP program",
        usual_files=rf"{re.escape(stem)}\.lp|encode\.py",
        rules=(),
        encoding=WantedEncoding(name, arity, stem, is_required=True),
        grade_encoding=partial(_grade, assignment),
        columns=[report.PASSED_COLUMN, report.FAULTS_COLUMN],
        takes_folders_whole=True,
        crash_verdict="error",
    )
    return Prepared(grader, [*assignment.secrets, request.instances])


def _grade(assignment: Assignment, worker: Worker, file: AspFile, settings: Settings) -> Grade:
    with Worker() as teachers_worker:  # it starts only if there is a fault to explain
        findings = Trials(assignment, file, settings, worker, teachers_worker).run()
    return report.grade_of(findings, assignment, file)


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
    prepared = create(Request(reference, instances, show, drop, encode), settings, [path])
    settings = settings._replace(sandbox=sandbox.create(prepared.private, is_wanted=not no_sandbox))
    (task,) = marking.tasks_of_arguments(prepared.grader, [path], False, settings, ignore)
    with Worker() as worker:
        grade = task.do(worker).grade
    return Assessment(
        verdict=grade.verdict,
        faults=tuple(str(fault.as_json()) for fault in grade.faults),
        notes=grade.notes,
        was_sandboxed=settings.sandbox.bubblewrap is not None,
        text=f"{grade.verdict}\n{feedback.as_text(grade, prefix='')}",
    )
