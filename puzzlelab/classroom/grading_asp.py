"""Grading an ASP program of any assignment: from the judge's results to a Grade."""

import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from puzzlecore.asp.sources import Source
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import sandbox
from puzzlelab.classroom.grade import Grade, Rerun, Run, Section, TextFile, ToldFault, name_of_files
from puzzlelab.classroom.grader import Settings
from puzzlelab.classroom.marks import feedback
from puzzlelab.diagnosis import explaining, inspecting
from puzzlelab.judge import ANY, EACH, EACH_ONCE, reference
from puzzlelab.judge.asp_file import AspFile, Subject
from puzzlelab.judge.assignment import (
    DUPLICATES,
    EXTRA,
    GIVEN,
    MISSING,
    OWN,
    TIMED,
    Assignment,
    Case,
    CaseResult,
    Fault,
    Paragraph,
)
from puzzlelab.judge.examination import Counterexample, Examination
from puzzlelab.judge.limits import ERROR_CAUSES, WORKER_ERRORS

NO_BOARD = "(the board with no points)\n"

_WHAT_IS_RIGHT = {
    MISSING: "A right program has the solution above among its answers.",
    EXTRA: "A right program does not have the answer above.",
    DUPLICATES: "A right program has the solution above only once.",
}
_IS_REQUIRED = {
    EACH_ONCE: "A right program has one answer set for each solution.",
    EACH: "A right program has an answer set for each solution.",
    ANY: "A right program has an answer set wherever there is a solution.",
}


def examine(
    assignment: Assignment,
    worker: Worker,
    files: Sequence[AspFile],
    settings: Settings,
    secrets: Sequence[str] = (),
    constants: Sequence[str] = (),
    encode: Callable[[Case], Source] | None = None,
) -> Examination:
    """Judge a program on every case. It may include neither the `secrets` nor our own encodings."""
    ours = [os.path.realpath(path) for path in sandbox.project_files()]
    program = Subject(files, secrets=[*secrets, *ours], constants=constants)
    return Examination(program, assignment, worker, settings.limits, encode).run()


class Reproduction(NamedTuple):
    """What a student needs to see a failure again."""

    files: tuple[TextFile, ...]
    rerun: Rerun


class Report:
    """Makes a Grade of an examination. An assignment overrides what it tells in its own way."""

    def __init__(self, examination: Examination, files: Sequence[AspFile]) -> None:
        self.examination = examination
        self.files = files
        self.counterexamples = examination.counterexamples()

    def grade(self) -> Grade:
        """Give the verdict, with a section for each counterexample and for what went wrong."""
        results = self.examination.results
        faults = []
        sections = []
        diagnoses = explaining.explain(self.examination, self.counterexamples)
        for found, diagnosis in zip(self.counterexamples, diagnoses, strict=True):
            section = self._section_of_fault(found, diagnosis)
            faults.append(ToldFault(section.heading, self.as_json(found, section)))
            if diagnosis.is_new:
                sections.append(section)

        stopped = [one for one in results if one.trouble and one.case.role == TIMED]
        setbacks = self.examination.setbacks() or stopped
        # An error of syntax shows on every instance, so only the first error is told.
        errors = [one for one in setbacks if one.trouble and one.trouble.cause in ERROR_CAUSES]
        told = [one for one in setbacks if one not in errors[1:]]
        reasons = list(dict.fromkeys(map(_trouble_on, told)))
        if setbacks and setbacks[0].case.role != OWN:  # those have their sections below
            sections.append(self._section_on(setbacks[0].case, "\n".join(reasons)))
        for result in results:
            if result.case.role == OWN:
                run = self._run_of(result)
                if run.verdict == "skipped":
                    sections.append(feedback.section_of(f"{run.name}: {run.reason}"))
                elif run.verdict != "correct":
                    sections.append(self._section_on(result.case, f"{run.name}: {run.reason}"))
        listed = [self._run_of(one) for one in results if one.case.role in (GIVEN, TIMED)]
        own = [self._run_of(one) for one in results if one.case.role == OWN]
        return Grade(
            name_of_files(file.name for file in self.files),
            self.examination.verdict(),
            reason=reasons[0] if reasons else None,
            faults=tuple(faults),
            runs=tuple(run for run in listed if run.puzzle),
            own_runs=(*own, *(run for run in listed if not run.puzzle)),
            stopped=self._run_of(stopped[0]).verdict if stopped else None,
            notes=tuple(self.examination.notes()),
            sections=tuple(sections),
        )

    def heading(self, found: Counterexample) -> str:
        """Say in a line what is wrong."""
        return self.examination.assignment.describe(found.case, found.fault)

    def caveat(self, found: Counterexample) -> str:
        """Return words to add to the title of a counterexample's board."""
        return ""

    def as_json(self, found: Counterexample, section: Section) -> Mapping[str, object] | str:
        """Return what --json prints of a fault."""
        return found.fault.kind

    def reproduction(self, case: Case, fault: Fault | None) -> Reproduction:
        """Give the instance, and the commands that run the program on it with plain clingo."""
        name = reference.file_name(case, fault)
        while os.path.exists(os.path.join(os.path.dirname(self.files[0].path), name)):
            name = f"instance-{name}"  # saving it must not overwrite the student's file
        # optN goes on to list every optimal answer, and changes nothing if there is no #minimize.
        command = f"{feedback.clingo_command(self.files, name, 0)} --opt-mode=optN"
        for constant in self.examination.program.constants:
            command += f" -c {shlex.quote(constant)}"
        if fault is None or (fault.kind == MISSING and case.requirement == ANY):
            expected = _IS_REQUIRED[case.requirement]
        else:
            expected = _WHAT_IS_RIGHT[fault.kind]
        return Reproduction((TextFile(name, case.facts.text),), Rerun((command,), expected))

    def _section_of_fault(self, found: Counterexample, diagnosis: explaining.Diagnosis) -> Section:
        """Show a counterexample, and then its diagnosis."""
        case = found.case
        witness = self.examination.assignment.draw(case, found.fault, diagnosis.culprits)
        if case.puzzle:
            title = "Smallest counterexample" if found.is_smallest else "Counterexample"
            title += f", {case.puzzle.columns}x{case.puzzle.rows}{self.caveat(found)}:"
            if case.puzzle.size == 0:
                title += f"\n{NO_BOARD.strip()}"
            witness = witness._replace(words=title)
        words = [*self._remarks, diagnosis.words]
        paragraphs = (witness, *map(Paragraph, filter(None, words)))
        files, rerun = self.reproduction(case, found.fault)
        is_new = case.origin is not None
        return Section(self.heading(found), case.puzzle, paragraphs, files, rerun, is_new)

    @cached_property
    def _remarks(self) -> list[str]:
        """What the program's text shows, whatever the case."""
        first = self.examination.results[0]
        with suppress(*WORKER_ERRORS):
            arguments = (first.program, self.examination.public, first.case)
            return self.examination.ask(inspecting.on_text, *arguments)
        return []

    def _section_on(self, case: Case, words: str) -> Section:
        """Tell of a case on which the program failed or did not finish."""
        files, rerun = self.reproduction(case, None)
        return feedback.section_of(words)._replace(files=files, rerun=rerun)

    def _run_of(self, result: CaseResult) -> Run:
        case, _program, judgement, trouble = result
        if trouble:
            return Run(case.name, case.puzzle, trouble.cause, reason=_trouble_on(result))
        # The best reason is a wrong answer. Where only time is at stake, repeats do not matter.
        kinds = [EXTRA, MISSING, DUPLICATES] if case.role == GIVEN else [EXTRA, MISSING]
        for kind in kinds:
            for fault in judgement.faults:
                if fault.kind == kind:
                    reason = self.examination.assignment.describe(case, fault)
                    return Run(case.name, case.puzzle, "wrong", reason=reason)
        return Run(case.name, case.puzzle, "correct", round(judgement.seconds, 3))


def _trouble_on(result: CaseResult) -> str:
    """Say what went wrong, and where. An error in the program's text needs no board."""
    case, trouble = result.case, result.trouble
    assert trouble
    if case.puzzle is None:
        return f"on {case.name}: {trouble.reason}"
    if trouble.cause in ("error", "skipped"):
        return trouble.reason
    return f"{trouble.reason}, on a {case.puzzle.columns}x{case.puzzle.rows} board"
