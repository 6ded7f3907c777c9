"""The only code that touches a student's files: their ASP in a worker, and their encode.py."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlecore.text import lines
from puzzlelab.classroom import launching
from puzzlelab.classroom.settings import Settings
from puzzlelab.judge import asp_file, comparison, diagnosis
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.comparison import Comparison
from puzzlelab.judge.expected import Expected
from puzzlelab.judge.shown import Answer

_ENCODER = "encode.py"


class Attempt(NamedTuple):
    """A student's program, with the instance in the form that it reads."""

    file: AspFile
    instance: Source
    secrets: Sequence[str]  # real paths that it must not include


def compare(attempt: Attempt, expected: Expected) -> Comparison:
    """In the worker: look for each fault."""
    return comparison.compare(_files(attempt), expected, attempt.instance)


def diagnose(attempt: Attempt, expected: Expected, fault: str, witness: Answer) -> str:
    """In the worker: cite the lines behind a fault."""
    files = _files(attempt)
    return diagnosis.of_program(files, attempt.instance, expected.predicates, fault, witness)


def _files(attempt: Attempt) -> list[Source]:
    """Read the program, and refuse one that includes the reference: there may be no sandbox."""
    program = asp_file.source(attempt.file)
    is_the_reference = os.path.realpath(attempt.file.path) in attempt.secrets
    if not is_the_reference:
        for source in sources.with_includes([program, attempt.instance]):
            if source.path and os.path.realpath(source.path) in attempt.secrets:
                raise PuzzleError(f"{attempt.file.name}: an #include names the reference")
    return [program]


def find_encoder(file: AspFile) -> Path:
    """Find the encode.py beside a program, or else the highest one in its submission."""
    found = list(Path(file.path).parent.glob("*"))
    if file.root:
        found += sorted(Path(file.root).rglob("*"), key=lambda path: (len(path.parts), path))
    for path in found:
        if path.name.lower() == _ENCODER and path.is_file():
            return path
    raise PuzzleError(f"{file.name}: there is no {_ENCODER} with it")


def encode(worker: Worker, file: AspFile, name: str, puzzle: str, settings: Settings) -> Source:
    """Run `encode.py NAME.txt NAME.lp` in a copy of the student's files, and return NAME.lp."""
    encoder = find_encoder(file)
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
        given.write_bytes(puzzle.encode())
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
