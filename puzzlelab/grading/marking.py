"""Marking one submission, from its files to its row."""

import os
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from puzzlecore import leftovers
from puzzlecore.child_process import Worker
from puzzlecore.errors import Failure
from puzzlelab import limits
from puzzlelab.grading import knowledge
from puzzlelab.grading.grade import Grade
from puzzlelab.grading.judge import File
from puzzlelab.grading.settings import Settings, trouble

if TYPE_CHECKING:
    from puzzlelab.grading.submissions import Submission

_SURVEY_SECONDS = 30


@dataclass(frozen=True)
class Mark:
    submission: str
    grade: Grade
    number: str = ""
    has_readme: bool | None = None  # None for a program that came without its delivery
    asp_stands_alone: bool | None = None
    fingerprint: frozenset[int] = frozenset()


def mark(kind: str, settings: Settings, submission: "Submission", worker: Worker) -> Mark:
    from puzzlelab.grading import programs, survey  # a lone knowledge base starts sooner without

    with leftovers.new_folder() as scratch:
        root, reading = (
            os.path.join(scratch, "files"),
            settings.limits._replace(seconds=_SURVEY_SECONDS),
        )
        try:
            found = limits.call(
                worker, reading, survey.survey, kind, submission, root, [*settings.build]
            )
        except (Failure, MemoryError) as error:
            verdict, reason = trouble(error)
            grade = Grade("", "crash" if verdict == "memory" else verdict, reason)
            return Mark(submission.name, grade, submission.number)
        candidates = (
            list(dict.fromkeys(launch.name for launch in found.launches)) or found.encodings
        )
        if found.launches:
            grade = programs.grade_program(worker, found.launches, settings)
        elif found.encodings:
            file = File(found.encodings[0], os.path.join(root, found.encodings[0]))
            grader = knowledge.grade if kind == "masyu" else programs.grade_encoding
            grade = grader(worker, file, settings)
        else:
            wanted = "knowledge base" if kind == "masyu" else "program, nor an encoding of hour/3"
            grade = Grade("", "error", f"it holds no {wanted}")
        worker.close()  # its current folder is about to go
    others = [name for name in candidates if name != grade.file]
    taken = [f"took {grade.file}, and not {', '.join(others[:5])}"] * bool(others)
    return Mark(
        submission.name,
        replace(grade, notes=(*found.notes, *taken, *grade.notes)),
        submission.number,
        found.has_readme,
        found.asp_stands_alone,
        found.fingerprints.get(grade.file, frozenset()),
    )
