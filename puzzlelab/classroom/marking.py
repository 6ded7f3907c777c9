"""From a command's arguments to the tasks of grading, and from a submission's files to its mark."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import archives, choosing_files, downloads, inventory, launching
from puzzlelab.classroom.downloads import Submission
from puzzlelab.classroom.grade import Grade, Mark, name_of_files
from puzzlelab.classroom.grader import Delivery, Grader, Programs, Settings
from puzzlelab.classroom.inventory import Inventory
from puzzlelab.classroom.sandbox import NoSandbox
from puzzlelab.judge import asp_file, limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.limits import WORKER_ERRORS, trouble_of
from puzzlelab.puzzle import Note

_MOST_FILES_NAMED = 10
_UNPACKING_SECONDS = 30


class Task(NamedTuple):
    """One row of the table, still to be graded."""

    name: str
    work: Callable[[Worker], Mark]
    number: str = ""  # Moodle's, if any
    path: str = ""  # if it was named as an argument
    is_missing: bool = False  # the file that was named cannot be read

    def do(self, worker: Worker) -> Mark:
        """Grade it, or raise PuzzleError if that needs a sandbox and there is none."""
        try:
            return self.work(worker)
        except NoSandbox as refusal:
            raise PuzzleError(f"{self.name} is not run: {refusal}") from None


def tasks_of_class(grader: Grader, place: str, settings: Settings) -> list[Task]:
    """Return a task for each submission in a class's folder or zip file."""
    return [
        Task(one.name, partial(_mark, grader, settings, one), number=one.number)
        for one in downloads.of_class(place, grader.usual_files)
    ]


def tasks_of_arguments(
    grader: Grader, words: Sequence[str], is_command: bool, settings: Settings, note: Note
) -> list[Task]:
    """Return the tasks for files and folders, or for a command. `is_command`: it came after --."""
    if grader.programs:
        if not is_command and all(os.path.isdir(word) for word in words):
            return [_of_delivery(grader, word, settings) for word in words]
        if is_command:  # the user has chosen to run it, so it needs no sandbox
            settings = settings._replace(sandbox=replace(settings.sandbox, is_required=False))
        if is_command or not all(_is_gradable(word) for word in words):
            return [_of_command(grader.programs, words, settings)]
    tasks = []
    for word in words:
        if grader.takes_folders_whole and os.path.isdir(word):
            tasks.append(_of_delivery(grader, word, settings))
            continue
        paths = _files_in(word, note) if os.path.isdir(word) else [word]
        for path in paths:
            tasks.append(_of_file(grader, path, settings, note))
    return tasks


def _is_gradable(path: str) -> bool:
    return path.lower().endswith(".lp") or archives.is_archive(path)


def _of_delivery(grader: Grader, path: str, settings: Settings) -> Task:
    if downloads.is_of_several(path):
        raise PuzzleError(f"{path}: this holds several students' work; expected --class {path}")
    return Task(path, partial(_mark, grader, settings, downloads.single(path)), path=path)


def _of_command(programs: Programs, words: Sequence[str], settings: Settings) -> Task:
    name = " ".join(words)
    launches = launching.for_command(words, settings.build)
    # A file that the command names may lie outside the folder that is copied.
    named = [word for word in words if os.path.isfile(word)]
    settings = settings._replace(sandbox=settings.sandbox.reading(*named))
    return Task(name, lambda worker: Mark(name, programs.grade(worker, launches, settings)))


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


def _of_file(grader: Grader, path: str, settings: Settings, note: Note) -> Task:
    if path != "-" and not os.access(path, os.R_OK):
        cause = "Permission denied" if os.path.exists(path) else "No such file or directory"
        reason = f"{path}: cannot read: {cause}"
        note(reason)
        return Task(path, lambda _worker: Mark(path, Grade(path, "error", reason)), is_missing=True)
    if archives.is_archive(path):
        return _of_delivery(grader, path, settings)
    file = AspFile.of(path)

    def grade(worker: Worker) -> Mark:
        with settings.sandbox.reading(*asp_file.own_files(file)).around(
            worker, os.path.dirname(file.path)
        ):
            return Mark(path, grader.grade_encoding(worker, [file], settings))

    return Task(path, grade, path=path)


def _mark(grader: Grader, settings: Settings, submission: Submission, worker: Worker) -> Mark:
    """Unpack a submission into a temporary folder, find its program, and grade that."""
    with leftovers.new_folder() as scratch:
        root = os.path.join(scratch, "files")
        allowed = settings.limits._replace(seconds=_UNPACKING_SECONDS)
        find_programs = grader.programs.find if grader.programs else None
        arguments = (submission, root, grader.encoding, find_programs, settings.build)
        try:
            found = limits.call(worker, allowed, inventory.take, *arguments)
        except WORKER_ERRORS as error:
            worker.close()  # Windows cannot remove a process's current folder
            trouble = trouble_of(error)
            return Mark(submission.name, Grade("", trouble.verdict, trouble.reason))
        with settings.sandbox.reading(root).around(worker):
            grade = _grade_likeliest(grader, settings, found, root, worker)

    grade = replace(grade, notes=(*found.notes, *grade.notes))
    return Mark(submission.name, grade, found.demands, _fingerprint(found, grade), submission.group)


def _fingerprint(found: Inventory, grade: Grade) -> frozenset[int]:
    """Return the fingerprint of the files graded. All of a delivery's programs share one."""
    for choice in found.choices:
        if name_of_files(choice.paths) == grade.file:
            return choice.fingerprint
    return found.of_code


def _grade_likeliest(
    grader: Grader, settings: Settings, found: Inventory, root: str, worker: Worker
) -> Grade:
    """Grade the submission's programs if the assignment has any, or else its encoding."""
    choices = choosing_files.without_copies(found.choices, root, grader.solutions)
    if grader.programs:
        delivery = Delivery(root, found.launches, choices, found.asp_files)
        return grader.programs.grade_delivery(worker, delivery, settings)
    grade = choosing_files.best_grade(
        worker, root, choices, lambda files: grader.grade_encoding(worker, files, settings)
    )
    return grade or Grade("", "error", f"it holds no {grader.expects}")
