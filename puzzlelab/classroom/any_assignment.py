"""`grade asp`: a teacher's reference, or expected answers, as a Grader."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import NamedTuple

from puzzlecore.errors import PuzzleError, counted
from puzzlecore.processes.workers import Worker, ignore
from puzzlelab.classroom import marking, sandbox
from puzzlelab.classroom.choosing_files import predicate_names
from puzzlelab.classroom.encode_script import EncodeScript
from puzzlelab.classroom.grade import Grade, Run, Share, TextFile, ToldFault
from puzzlelab.classroom.grader import Grader, Settings, WantedEncoding
from puzzlelab.classroom.grading_asp import Report, Reproduction, examine
from puzzlelab.classroom.marks import feedback
from puzzlelab.classroom.preparing import AspRequest, answers_path, instance_paths, prepare
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import WHAT_IT_DOES, Case, Fault
from puzzlelab.judge.examination import Examination, HiddenResult
from puzzlelab.judge.expected_answers import ExpectedAnswers
from puzzlelab.judge.limits import DEFAULT_LIMITS
from puzzlelab.puzzle import Note
from puzzlelab.results import Assessment

_PASSED = "instances passed"  # the headings of columns
_FAULTS = "faults"
_USUAL_STEM = "encoding"  # of a program's file, if there is no reference to be named after
_WAYS_TO_FAIL = WHAT_IT_DOES | {
    "error": "ends with an error",
    "timeout": "does not finish in time",
    "memory": "runs out of memory",
    "crash": "crashes",
    "unchecked": "cannot be run",
}


class Prepared(NamedTuple):
    grader: Grader
    private: Sequence[str]  # the teacher's files, which the sandbox must hide


def create(
    request: AspRequest, settings: Settings, submissions: Sequence[str], note: Note
) -> Prepared:
    """Find the instances' solutions, and return the grader that compares with them."""
    for path in filter(os.path.isdir, submissions):
        for secret in filter(None, [request.reference, request.hidden]):
            if sandbox.is_within(os.path.realpath(secret), os.path.realpath(path)):
                raise PuzzleError(f"{path}: a folder is one submission, and this holds {secret}")
    assignment = prepare(request, settings.limits, settings.seed, note)
    secrets = [*assignment.secrets, *_hidden_paths(request)]
    name, arity = assignment.given[0].vocabulary.predicates[0]
    stem = PurePath(request.reference or _USUAL_STEM).stem.lower()
    cases = sorted(assignment.given, key=lambda case: (case.is_hidden, case.name))
    inputs = () if request.encode else _predicates_of(cases) - {name}
    unlisted = [case.name for case in cases if case.solutions.ground]
    if unlisted:
        risk = "so even a right program may get a timeout there"
        note(f"on {', '.join(unlisted)}, the solutions are too many to list, {risk}")
    grader = Grader(
        expects="ASP program",
        usual_files=rf"{re.escape(stem)}\.lp|encode\.py",
        rules=(),
        encoding=WantedEncoding(name, arity, stem, is_required=True, inputs=inputs),
        grade_encoding=partial(_grade, assignment, secrets),
        shares=partial(_shares, unlisted),
        columns=[_PASSED, _FAULTS],
        instances=[case.name for case in cases],
        solutions=[Path(path) for path in assignment.secrets],
        takes_folders_whole=True,
        has_demands=False,
    )
    return Prepared(grader, [*secrets, *filter(None, [request.instances, request.expected])])


def _hidden_paths(request: AspRequest) -> list[str]:
    """List the real paths of the hidden folder, its instances, which may be links, and answers."""
    if not request.hidden:
        return []
    paths = instance_paths(request.hidden, ())
    if request.expected:
        paths += [answers_path(request.expected, path) for path in paths]
    return [os.path.realpath(path) for path in (Path(request.hidden), *paths)]


def _predicates_of(cases: Sequence[Case]) -> frozenset[str]:
    """Return the names of the predicates in some instances."""
    return frozenset(name for case in cases for name in predicate_names(case.facts.text))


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
    assignment: ExpectedAnswers,
    secrets: Sequence[str],
    worker: Worker,
    files: Sequence[AspFile],
    settings: Settings,
) -> Grade:
    with Worker() as teachers_worker:  # it starts only if there is a fault to explain
        own = replace(assignment, worker=teachers_worker)
        run = partial(examine, own, worker, files, settings, secrets, own.constants)
        if assignment.given[0].text is None:
            report = Report(run(), files)
        else:
            script = EncodeScript(worker, files[0], settings)
            report = _ReportWithScript(run(script.instance), files, script)
        grade = _with_hidden(report.grade(), report.examination.hidden)
    kinds = " ".join(str(fault.details) for fault in grade.faults)
    columns = {_PASSED: f"{grade.solved} of {len(assignment.given)}", _FAULTS: kinds}
    return replace(grade, columns=columns, notes=(*grade.notes, *_caveats(report.examination)))


def _with_hidden(grade: Grade, results: Sequence[HiddenResult]) -> Grade:
    """Add the hidden instances. The student is told how many failed, and in which way."""
    runs = []
    ways: Counter[str] = Counter()
    for name, kinds, trouble, seconds in results:
        ways.update([trouble.cause] if trouble else kinds)
        if trouble or kinds:
            runs.append(Run(name, None, trouble.cause if trouble else "wrong"))
        else:
            runs.append(Run(name, None, "correct", round(seconds, 3)))
    grade = replace(grade, hidden_runs=tuple(runs))
    if not ways:
        return grade

    faults = list(grade.faults)
    for kind, words in WHAT_IT_DOES.items():
        if kind in ways and all(fault.details != kind for fault in faults):
            faults.append(ToldFault(f"{words} on a hidden instance", kind))
    failed = sum(run.verdict != "correct" for run in runs)
    how = "; ".join(f"on {ways[way]} it {_WAYS_TO_FAIL[way]}" for way in ways)
    note = f"fails {failed} of {counted(len(runs), 'hidden instance')}: {how}"
    return replace(grade, faults=tuple(faults), notes=(note, *grade.notes))


def _caveats(examination: Examination) -> list[str]:
    """Say on which instances the list of expected answers was cut short."""
    cases = [result.case for result in examination.results]
    names = [case.name for case in cases if not case.solutions.is_all and not case.solutions.ground]
    words = "only some solutions are known, so no answer counted as wrong"
    return [f"on {', '.join(names)}, {words}"] if names else []


def _shares(unlisted: Sequence[str], grade: Grade) -> list[Share]:
    """Give a share for each instance. On `unlisted` ones, a timeout may be our own proof's."""

    def is_earned(run: Run) -> bool | None:
        if run.verdict == "timeout" and run.name in unlisted:
            return None
        return run.verdict == "correct"

    shares = sorted(Share(run.name, is_earned(run)) for run in grade.own_runs)
    return shares + [Share("a hidden one", is_earned(run)) for run in grade.hidden_runs]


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
