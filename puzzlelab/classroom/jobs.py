"""From the command's arguments to the things to grade."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import archive_formats, launching, marking, submissions
from puzzlelab.classroom.grade import Grade, Mark
from puzzlelab.classroom.grader import Grader, Programs
from puzzlelab.classroom.settings import Settings
from puzzlelab.classroom.submissions import Submission
from puzzlelab.judge import asp_file
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.puzzle import Note

_MOST_FILES_NAMED = 10


class Job(NamedTuple):
    """One row of the table, still to be graded."""

    name: str
    do: Callable[[Worker], Mark]
    is_missing: bool = False  # the file that was named cannot be read


def of_class(grader: Grader, place: str, leave_out: str | None, settings: Settings) -> list[Job]:
    """Return a job for each submission in a class's folder or zip file."""
    found = submissions.of_class(place, grader.usual_files, leave_out)
    return [_of_submission(grader, submission, settings) for submission in found]


def of_arguments(
    grader: Grader, words: Sequence[str], is_command: bool, settings: Settings, note: Note
) -> list[Job]:
    """Return the jobs for files and folders, or for a command. `is_command`: it came after --."""
    if grader.programs:
        if not is_command and all(os.path.isdir(word) for word in words):
            return [_of_submission(grader, submissions.of_folder(word), settings) for word in words]
        if is_command or not all(_is_gradable(word) for word in words):
            return [_of_command(grader.programs, words, settings)]
    jobs = []
    for word in words:
        if grader.takes_folders_whole and os.path.isdir(word):
            jobs.append(_of_submission(grader, submissions.of_folder(word), settings))
            continue
        paths = _files_in(word, note) if os.path.isdir(word) else [word]
        for path in paths:
            jobs.append(_of_file(grader, path, settings, note))
    return jobs


def _is_gradable(path: str) -> bool:
    return path.lower().endswith(".lp") or archive_formats.is_archive(path)


def _of_submission(grader: Grader, submission: Submission, settings: Settings) -> Job:
    return Job(submission.name, partial(marking.mark, grader, settings, submission))


def _of_command(programs: Programs, words: Sequence[str], settings: Settings) -> Job:
    name = " ".join(words)
    launches = launching.for_command(words, settings.build)
    # A file that the command names may lie outside the folder that is copied.
    named = [word for word in words if os.path.isfile(word)]
    settings = settings._replace(sandbox=settings.sandbox.reading(*named))
    return Job(name, lambda worker: Mark(name, programs.grade(worker, launches, settings)))


def _files_in(top: str, note: Note) -> list[str]:
    """List the .lp files and the archives below a folder, and note which others it holds."""
    paths = []
    for folder, folders, names in os.walk(top):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "__MACOSX"]
        paths += [os.path.join(folder, name) for name in names if not name.startswith(".")]
    taken = sorted(path for path in paths if _is_gradable(path))
    others = sorted(path for path in paths if not _is_gradable(path))
    if others:
        named = ", ".join(others[:_MOST_FILES_NAMED])
        if len(others) > _MOST_FILES_NAMED:
            named += f" and {len(others) - _MOST_FILES_NAMED} more"
        note(f"{top}: passed over what is no .lp or .zip file: {named}")
    if not taken:
        raise PuzzleError(f"{top}: no .lp or .zip file here")
    return taken


def _of_file(grader: Grader, path: str, settings: Settings, note: Note) -> Job:
    if path != "-" and not os.access(path, os.R_OK):
        cause = "Permission denied" if os.path.exists(path) else "No such file or directory"
        reason = f"{path}: cannot read: {cause}"
        note(reason)
        return Job(path, lambda _worker: Mark(path, Grade(path, "error", reason)), is_missing=True)
    if archive_formats.is_archive(path):
        return _of_submission(grader, submissions.single(path)._replace(name=path), settings)
    file = AspFile.of(path)

    def grade(worker: Worker) -> Mark:
        with settings.sandbox.reading(*asp_file.own_files(file)).around(
            worker, os.path.dirname(file.path)
        ):
            return Mark(path, grader.grade_encoding(worker, file, settings))

    return Job(path, grade)
