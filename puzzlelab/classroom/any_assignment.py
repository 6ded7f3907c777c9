"""`grade asp`: a teacher's reference as a Grader."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlecore.processes.workers import Worker, ignore
from puzzlelab.classroom import marking, sandbox
from puzzlelab.classroom.encode_script import EncodeScript
from puzzlelab.classroom.grade import Grade, Share, TextFile
from puzzlelab.classroom.grader import Grader, Settings, WantedEncoding
from puzzlelab.classroom.grading_asp import Report, Reproduction, examine
from puzzlelab.classroom.marks import feedback
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import Case, Fault
from puzzlelab.judge.examination import Examination
from puzzlelab.judge.limits import DEFAULT_LIMITS
from puzzlelab.judge.reference import AspRequest, Reference, prepare
from puzzlelab.puzzle import Note
from puzzlelab.results import Assessment

_PASSED = "instances passed"  # the headings of columns
_FAULTS = "faults"
_PREDICATE = re.compile(r"\b[a-z]\w*(?=\()")


class Prepared(NamedTuple):
    grader: Grader
    private: Sequence[str]  # the teacher's files, which the sandbox must hide


def create(
    request: AspRequest, settings: Settings, submissions: Sequence[str], note: Note
) -> Prepared:
    """Solve the instances with the reference, and return the grader that compares with it."""
    for path in submissions:
        folder = os.path.realpath(path)
        holds_it = sandbox.is_within(os.path.realpath(request.reference), folder)
        if os.path.isdir(folder) and holds_it:
            raise PuzzleError(f"{path}: a folder is one submission, and this holds the reference")
    reference = prepare(request, settings.limits, settings.seed, note)
    name, arity = reference.given[0].vocabulary.predicates[0]
    stem = PurePath(request.reference).stem.lower()
    instances = sorted(case.name for case in reference.given)
    inputs = () if request.encode else _predicates_of(reference.given) - {name}
    grader = Grader(
        expects="ASP program",
        usual_files=rf"{re.escape(stem)}\.lp|encode\.py",
        rules=(),
        encoding=WantedEncoding(name, arity, stem, is_required=True, inputs=inputs),
        grade_encoding=partial(_grade, reference),
        shares=partial(_shares, instances),
        columns=[_PASSED, _FAULTS],
        instances=instances,
        solutions=[Path(path) for path in reference.secrets],
        takes_folders_whole=True,
    )
    return Prepared(grader, [*reference.secrets, request.instances])


def _predicates_of(cases: Sequence[Case]) -> frozenset[str]:
    """Return the names of the predicates in some instances."""
    return frozenset(name for case in cases for name in _PREDICATE.findall(case.facts.text))


class _ReportWithScript(Report):
    """The student's own script makes each instance, from the teacher's text."""

    def __init__(
        self, examination: Examination, files: Sequence[AspFile], script: EncodeScript
    ) -> None:
        super().__init__(examination, files)
        self._script = script

    def grade(self) -> Grade:
        grade = super().grade()
        return replace(grade, notes=(*self._script.notes(), *grade.notes))

    def reproduction(self, case: Case, fault: Fault | None) -> Reproduction:
        (instance,), rerun = super().reproduction(case, fault)
        text = TextFile(f"{PurePath(instance.name).stem}.txt", case.text or "")
        commands = (self._script.command(text.name, instance.name), *rerun.commands)
        return Reproduction((text,), rerun._replace(commands=commands))


def _grade(
    reference: Reference, worker: Worker, files: Sequence[AspFile], settings: Settings
) -> Grade:
    with Worker() as teachers_worker:  # it starts only if there is a fault to explain
        own = replace(reference, worker=teachers_worker)
        run = partial(examine, own, worker, files, settings, own.secrets, own.right.constants)
        if reference.given[0].text is None:
            report = Report(run(), files)
        else:
            script = EncodeScript(worker, files[0], settings)
            report = _ReportWithScript(run(script.instance), files, script)
        grade = report.grade()
    kinds = [one.fault.kind for one in report.counterexamples]
    columns = {_PASSED: f"{grade.solved} of {len(reference.given)}", _FAULTS: " ".join(kinds)}
    return replace(grade, columns=columns)


def _shares(instances: Sequence[str], grade: Grade) -> list[Share]:
    """Give a share for each instance. After an error, the remaining ones were not run."""
    passed = {run.name: run.verdict == "correct" for run in grade.own_runs}
    never_starts = all(run.verdict == "error" for run in grade.own_runs)
    return [Share(name, False if never_starts else passed.get(name)) for name in instances]


def assess(path: str, request: AspRequest, seconds: float | None, no_sandbox: bool) -> Assessment:
    """Grade one submission for the library, in the sandbox if there is one."""
    if not os.path.exists(path):
        raise PuzzleError(f"{path}: cannot read: No such file or directory")
    settings = Settings(DEFAULT_LIMITS._replace(seconds=seconds or DEFAULT_LIMITS.seconds))
    prepared = create(request, settings, [path], ignore)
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
