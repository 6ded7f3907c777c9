"""From the command's arguments to the things to grade."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from puzzlecore.child_process import Worker
from puzzlecore.errors import PuzzleError
from puzzlelab.grading import knowledge, marking
from puzzlelab.grading.grade import Grade
from puzzlelab.grading.judge import File
from puzzlelab.grading.marking import Mark
from puzzlelab.grading.settings import Settings
from puzzlelab.puzzle import Note


class Job(NamedTuple):
    name: str
    do: Callable[[Worker], Mark]
    is_missing: bool = False


def of_class(kind: str, place: str, leave_out: str | None, settings: Settings) -> list[Job]:
    from puzzlelab.grading import submissions

    found = submissions.of_class(place, leave_out)
    return [Job(one.name, partial(marking.mark, kind, settings, one)) for one in found]


def of_arguments(
    kind: str, words: Sequence[str], is_command: bool, settings: Settings, note: Note
) -> list[Job]:
    are_files = all(word.lower().endswith((".lp", ".zip")) for word in words)
    if kind == "hourmaze" and not is_command and all(map(os.path.isdir, words)):
        from puzzlelab.grading import submissions

        return [
            Job(w, partial(marking.mark, kind, settings, submissions.of_folder(w))) for w in words
        ]
    if kind == "hourmaze" and (is_command or not are_files):
        from puzzlelab.grading import launching, programs

        launches, name = launching.for_command(words, settings.build), " ".join(words)
        return [
            Job(name, lambda worker: Mark(name, programs.grade_program(worker, launches, settings)))
        ]
    return [
        _of_file(kind, path, settings, note) for word in words for path in _files_in(word, note)
    ]


def _files_in(argument: str, note: Note) -> Iterator[str]:
    if not os.path.isdir(argument):
        yield argument
        return
    paths = []
    for folder, folders, names in os.walk(argument):
        folders[:] = [name for name in folders if name[0] != "." and name != "__MACOSX"]
        paths += [os.path.join(folder, name) for name in names if name[0] != "."]
    taken = sorted(path for path in paths if path.lower().endswith((".lp", ".zip")))
    if others := sorted(set(paths) - set(taken)):
        more = f" and {len(others) - 10} more" if len(others) > 10 else ""
        note(f"{argument}: passed over what is no .lp or .zip file: {', '.join(others[:10])}{more}")
    if not taken:
        raise PuzzleError(f"{argument}: no .lp or .zip file here")
    yield from taken


def _of_file(kind: str, path: str, settings: Settings, note: Note) -> Job:
    if path != "-" and not os.access(path, os.R_OK):
        cause = "Permission denied" if os.path.exists(path) else "No such file or directory"
        note(reason := f"{path}: cannot read: {cause}")
        return Job(path, lambda _worker: Mark(path, Grade(path, "error", reason)), is_missing=True)
    if path.lower().endswith(".zip"):
        from puzzlelab.grading import submissions

        submission = submissions.single(path)._replace(name=path)
        return Job(path, partial(marking.mark, kind, settings, submission))
    file = File.of(path)

    def do(worker: Worker) -> Mark:
        if kind == "masyu":
            return Mark(path, knowledge.grade(worker, file, settings))
        from puzzlelab.grading import programs

        return Mark(path, programs.grade_encoding(worker, file, settings))

    return Job(path, do)
