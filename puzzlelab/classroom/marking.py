"""Marking one submission, from its files to its row."""

import os
from dataclasses import replace

from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.grade import Grade, Mark
from puzzlelab.classroom.grader import Delivery, Grader
from puzzlelab.classroom.settings import Settings
from puzzlelab.classroom.submissions import Submission
from puzzlelab.classroom.survey import Survey, survey
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.trouble import WORKER_ERRORS, trouble_of

_SURVEY_SECONDS = 30
_MOST_RIVALS_NAMED = 5


def mark(grader: Grader, settings: Settings, submission: Submission, worker: Worker) -> Mark:
    """Unpack a submission into a temporary folder, find its program, and grade that."""
    with leftovers.new_folder() as scratch:
        root = os.path.join(scratch, "files")
        survey_limits = settings.limits._replace(seconds=_SURVEY_SECONDS)
        find_programs = grader.programs.find if grader.programs else None
        arguments = (submission, root, grader.encoding, find_programs, settings.build)
        try:
            found = limits.call(worker, survey_limits, survey, *arguments)
        except WORKER_ERRORS as error:
            worker.close()  # Windows cannot remove a process's current folder
            trouble = trouble_of(error)
            verdict = grader.crash_verdict if trouble.verdict == "crash" else trouble.verdict
            grade = Grade("", verdict, trouble.reason)
            return Mark(submission.name, grade, submission.number, prefix=submission.prefix)
        with settings.sandbox.reading(root).around(worker):
            grade = _grade_likeliest(grader, settings, found, root, worker)
        worker.close()  # its current folder is about to go

    notes = list(found.notes)
    rivals = [name for name in found.encodings if name != grade.file]
    if rivals and grade.file in found.encodings:
        notes.append(f"took {grade.file}, and not {', '.join(rivals[:_MOST_RIVALS_NAMED])}")
    return Mark(
        submission.name,
        replace(grade, notes=(*notes, *grade.notes)),
        submission.number,
        found.has_readme,
        found.asp_stands_alone,
        _fingerprint(found, grade),
        prefix=submission.prefix,
        group=submission.group,
        other_readme=found.other_readme,
    )


def _fingerprint(found: Survey, grade: Grade) -> frozenset[int]:
    """Return the fingerprint of the file graded. All of a delivery's programs share one."""
    if grade.file not in found.fingerprints and found.launches:
        return found.fingerprints[found.launches[0].name]
    return found.fingerprints.get(grade.file, frozenset())


def _grade_likeliest(
    grader: Grader, settings: Settings, found: Survey, root: str, worker: Worker
) -> Grade:
    """Grade the submission's programs if the assignment has any, or else its encoding."""
    if grader.programs:
        delivery = Delivery(root, found.launches, found.encodings, found.asp_files)
        return grader.programs.grade_delivery(worker, delivery, settings)
    if found.encodings:
        name = found.encodings[0]
        file = AspFile(name, os.path.join(root, name), root=root)
        return grader.grade_encoding(worker, file, settings)
    return Grade("", "error", f"it holds no {grader.expects}")
