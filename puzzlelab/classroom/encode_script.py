"""Running a student's encode.py, which makes an instance in the student's own predicates."""

import os
import re
import shlex
import shutil
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlecore.text import lines
from puzzlelab.classroom import launching
from puzzlelab.classroom.grader import Settings
from puzzlelab.classroom.launching import Ending
from puzzlelab.classroom.marks import feedback
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.assignment import Case

_SCRIPT = "encode.py"
_LINES_SHOWN = 3  # the last of each stream
_LONGEST_LINE = 200
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|%\*(?s:.*?)\*%|%.*')


class _Call(NamedTuple):
    """One way to call the script. Without arguments, it reads standard input."""

    arguments: int  # how many of NAME.txt and NAME.lp it gets
    prints: bool  # the instance, and does not write NAME.lp
    words: str


_CALLS = (
    _Call(2, False, "with two arguments"),
    _Call(1, False, "with one argument"),
    _Call(0, True, "with standard input and output"),
    _Call(1, True, "with one argument and standard output"),
)


class _NoInstance(Exception):
    """One way of calling the script has failed."""


class EncodeScript:
    """The script of one submission. The first way of calling it that works is kept."""

    def __init__(self, worker: Worker, program: AspFile, settings: Settings) -> None:
        self._worker = worker
        self._program = program
        self._settings = settings
        self._calls = list(_CALLS)
        self._has_written_rules = False

    def instance(self, case: Case) -> Source:
        """Return the instance that the script makes of a case's text, or raise a Failure."""
        failures: dict[str, str] = {}  # each is told once
        for call in self._calls:
            try:
                made = self._run(call, case)
            except _NoInstance as failure:
                failures.setdefault(str(failure), f"{call.words}, {failure}")
                continue
            self._calls = [call]
            if re.search(r":[-~]|\{", _STRING_OR_COMMENT.sub("", made.text)):
                self._has_written_rules = True
            return made
        raise PuzzleError(f"{_SCRIPT} made no instance: " + "\n".join(failures.values()))

    def command(self, given: str, made: str) -> str:
        """Return the line for a shell that turns one file into the other."""
        call = self._calls[0]
        line = shlex.join(["python3", _SCRIPT, *_arguments(call, given, made)])
        if not call.arguments:
            line += f" < {shlex.quote(given)}"
        return f"{line} > {shlex.quote(made)}" if call.prints else line

    def notes(self) -> list[str]:
        """Say what the teacher may not expect of the script."""
        notes = []
        if self._calls[0] != _CALLS[0]:
            command = self.command("NAME.txt", "NAME.lp")
            notes.append(f"{_SCRIPT} had to be called {self._calls[0].words}: {command}")
        if self._has_written_rules:
            notes.append(f"the instance from {_SCRIPT} has rules, so Python may have done the work")
        return notes

    def _run(self, call: _Call, case: Case) -> Source:
        assert case.text is not None
        allowed = self._settings.limits
        with leftovers.new_folder() as scratch:
            script = _copy_of_script(self._program, Path(scratch, "files"))
            made = script.with_name(case.name)
            given = made.with_suffix(".txt")
            for delivered in (given, made):
                shutil.rmtree(delivered, ignore_errors=True)
                delivered.unlink(missing_ok=True)
            given.write_bytes(case.text.encode())
            ending = launching.run(
                [sys.executable, script.name, *_arguments(call, given.name, made.name)],
                str(script.parent),
                allowed,
                lambda: self._worker.dismissed,
                sandbox=self._settings.sandbox.writing(scratch),
                typed=b"" if call.arguments else case.text.encode(),
            )
            if ending.trouble == "timeout":
                raise OutOfTime(f"{_SCRIPT} passed the time limit of {allowed.seconds:g} s")
            if ending.trouble:
                raise PuzzleError(f"{_SCRIPT} passed the limit on {ending.trouble}")
            printed = _last_lines(ending, script.parent)
            if ending.status != 0:
                raise _NoInstance(f"it exited {ending.status}{printed}")
            if call.prints:
                instance = sources.from_text(case.name, lines.decode(ending.output, case.name))
                parses = limits.call(self._worker, allowed, sources.parses, [instance])
                if not parses or not instance.text.strip():
                    raise _NoInstance(f"it printed no ASP{printed}")
                return instance
            # We would follow a link out of the sandbox.
            if not made.is_file() or not made.resolve().is_relative_to(os.path.realpath(scratch)):
                raise _NoInstance(f"it did not write {made.name}{printed}")
            return sources.from_text(case.name, lines.read_content(str(made)))


def _arguments(call: _Call, given: str, made: str) -> list[str]:
    return [feedback.as_argument(name) for name in (given, made)][: call.arguments]


def _last_lines(ending: Ending, folder: Path) -> str:
    """Return the end of what the script printed, to follow a sentence."""
    shown = []
    for stream in (ending.output, ending.errors):
        text = stream.decode(errors="replace").replace(f"{folder}{os.sep}", "")
        shown += [line[:_LONGEST_LINE] for line in text.strip().splitlines()[-_LINES_SHOWN:]]
    return ":\n" + textwrap.indent("\n".join(shown), "  ") if shown else ""


def _copy_of_script(program: AspFile, copy: Path) -> Path:
    """Copy the student's files, and return the script among them."""
    script = _find_script(program)
    if program.root:
        launching.copy(program.root, str(copy))
        return copy / script.relative_to(program.root)
    copy.mkdir()  # the folder of a lone file may be the teacher's, so only its Python is taken
    for module in {script, *script.parent.glob("*.py")}:
        shutil.copyfile(module, copy / module.name)
    return copy / script.name


def _find_script(program: AspFile) -> Path:
    """Find the encode.py beside a program, or else the highest one in its submission."""
    found = list(Path(program.path).parent.glob("*"))
    if program.root:
        found += sorted(Path(program.root).rglob("*"), key=lambda path: (len(path.parts), path))
    for path in found:
        if path.name.lower() == _SCRIPT and path.is_file():
            return path
    raise PuzzleError(f"{program.name}: there is no {_SCRIPT} with it")
