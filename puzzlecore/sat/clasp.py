"""Running clasp as a separate process. It reads the DIMACS text from its standard input."""

import json
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from importlib.util import find_spec
from typing import IO, NamedTuple, TypeVar

from puzzlecore.errors import SolverError
from puzzlecore.processes import subprocesses

T = TypeVar("T")

# `python -m clingo` exits 0 whatever happened, and imports from the user's directory.
_PACKAGED_CLASP = (
    "import sys; sys.path[:] = filter(None, sys.path); import clingo; "
    "app = type('App', (), {'main': lambda *_: None})(); "
    "sys.exit(clingo.clingo_main(app, ['--mode=clasp', *sys.argv[1:]]))"
)

# clasp's exit statuses.
_UNKNOWN = 0  # it gave up before any model
_SATISFIABLE = 10  # there may be more models than it printed
_UNSATISFIABLE = 20
_EXHAUSTED = 30  # it printed all the models
_TROUBLE = {
    1: "was interrupted or failed",
    11: "was interrupted after a model",
    33: "ran out of memory",
    65: "could not parse the formula or its options",
    128: "could not read the formula",
}


class _CannotRun(SolverError):
    """There is no such program, or the system does not start it."""


class _Run(NamedTuple):
    """What one run of clasp left: its exit status and the lines that it printed."""

    status: int
    lines: list[str]


class Clasp:
    """The clasp at `path`, else the one on PATH, else the one inside the clingo package."""

    def __init__(
        self, path: str | None = None, note: Callable[[str], None] = lambda _line: None
    ) -> None:
        self._note = note
        self._path = path
        self._uses_package = False

    @property
    def name(self) -> str:
        """Say which clasp this is."""
        if self._uses_package:
            return "clasp of the clingo package"
        return self._path or shutil.which("clasp") or "clasp"

    def _command(self) -> list[str]:
        if self._uses_package:
            return [sys.executable, "-c", _PACKAGED_CLASP]
        if self._path is None:
            return ["clasp"]
        return [os.path.abspath(self._path) if os.path.isfile(self._path) else self._path]

    def models(
        self, dimacs: Sequence[str], limit: int, options: Sequence[str] = ()
    ) -> list[set[int]]:
        """Find up to `limit` models (0: all) of a formula, each as its true variables.

        `dimacs` is the formula's text, in pieces.
        """
        return self._ask([f"--models={limit}", *options], dimacs, _models)

    def models_within(
        self, conflicts: int, dimacs: Sequence[str], limit: int, options: Sequence[str]
    ) -> list[set[int]] | None:
        """Like `models`, but give up after so many conflicts, and return None then."""

        def read(run: _Run) -> list[set[int]] | None:
            return None if _has_given_up(run, limit) else _models(run)

        arguments = [f"--models={limit}", f"--solve-limit={conflicts}", *options]
        return self._ask(arguments, dimacs, read)

    def count(self, dimacs: Sequence[str], limit: int, options: Sequence[str]) -> int:
        """Count the models of a formula, up to `limit` (0: all), without reading any."""
        return self._ask([f"--models={limit}", "--quiet=2", "--outf=2", *options], dimacs, _number)

    def _ask(self, arguments: list[str], dimacs: Sequence[str], read: Callable[[_Run], T]) -> T:
        """Run clasp and read its answer. If there is no clasp on PATH, use the package's."""
        try:
            return read(self._run(arguments, dimacs))
        except SolverError as error:
            is_from_path = self._path is None and not self._uses_package
            if not is_from_path or self._is_clasp():
                raise SolverError(f"{self.name}: {error}") from None
            if not isinstance(error, _CannotRun):
                self._note(
                    f"{self.name} is some other program; using the clasp of the clingo package"
                )
        if find_spec("clingo") is None:
            raise SolverError("no clasp on PATH and no clingo package; run: pip install clingo")
        self._uses_package = True
        return self._ask(arguments, dimacs, read)

    def _is_clasp(self) -> bool:
        """Ask the program for its name: npm's @google/clasp, for one, is also run as `clasp`."""
        try:
            run = self._run(["--version"], [])
        except SolverError:
            return False
        return any(line.startswith("clasp version") for line in run.lines)

    def _run(self, arguments: Sequence[str], text: Iterable[str]) -> _Run:
        try:
            with subprocesses.start(
                [*self._command(), *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            ) as clasp:
                assert clasp.stdin and clasp.stdout
                # One thread writes while this one reads, so that neither pipe can stall.
                threading.Thread(target=_feed, args=(clasp.stdin, text), daemon=True).start()
                output = clasp.stdout.read().decode(errors="replace")
                return _Run(clasp.wait(), output.splitlines())
        except OSError as error:
            raise _CannotRun(f"cannot run clasp: {error.strerror}") from None


def _feed(pipe: IO[bytes], text: Iterable[str]) -> None:
    with suppress(OSError, ValueError), pipe:  # if clasp has gone, its exit status says why
        for piece in text:
            pipe.write(piece.encode())


# Each line of clasp's output begins with a letter: c for a comment, s for the verdict, and v for
# the literals of a model. A model may take several lines, and ends in 0.


def _has_given_up(run: _Run, limit: int) -> bool:
    """Tell whether clasp stopped before it had found `limit` models, or all that there are."""
    if run.status == _UNKNOWN:
        return "s UNKNOWN" in run.lines
    model_ends = [line for line in run.lines if line.startswith("v ") and line.endswith(" 0")]
    return run.status == _SATISFIABLE and len(model_ends) != limit


def _number(run: _Run) -> int:
    """Read the number of models from clasp's summary in JSON."""
    if run.status not in (_SATISFIABLE, _UNSATISFIABLE, _EXHAUSTED):
        raise SolverError(_describe_failure(run))
    return int(json.loads("".join(run.lines))["Models"]["Number"])


def _models(run: _Run) -> list[set[int]]:
    """Read the models, and refuse an output that does not fit the exit status."""
    if run.status not in (_SATISFIABLE, _UNSATISFIABLE, _EXHAUSTED):
        raise SolverError(_describe_failure(run))
    misfit = SolverError(f"the output is no answer of clasp that fits exit {run.status}")

    models: list[set[int]] = []
    true: set[int] = set()
    for line in run.lines:
        if not line.startswith("v "):
            continue
        for word in line.removeprefix("v ").split():
            if word == "0":
                models.append(true)
                true = set()
            elif word.isdecimal():
                true.add(int(word))
            elif not word.startswith("-"):
                raise misfit

    if run.status == _UNSATISFIABLE:
        fits = "s UNSATISFIABLE" in run.lines and not models
    else:
        fits = "s SATISFIABLE" in run.lines and bool(models)
    is_cut_short = bool(true)
    if is_cut_short or not fits:
        raise misfit
    return models


def _describe_failure(run: _Run) -> str:
    """Say what the exit status means, and quote the first complaint."""
    if run.status < 0:
        return f"clasp was killed by signal {-run.status}"
    message = f"clasp {_TROUBLE.get(run.status, 'gave no answer')} (exit {run.status})"
    for line in run.lines:
        is_complaint = line.strip() not in ("", "c") and not line.startswith(("c ", "s ", "v "))
        if is_complaint:
            return f"{message}: {line[:200]}"
    return message
