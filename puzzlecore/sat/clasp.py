"""Running clasp as a separate process. It reads the DIMACS text from its standard input."""

import os
import subprocess
import sys
from _thread import start_new_thread
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import IO

from puzzlecore import leftovers
from puzzlecore.errors import SolverError

# `python -m clingo` exits 0 whatever happened, and imports from the user's directory.
_PACKAGED_CLASP = (
    "import sys; sys.path[:] = filter(None, sys.path); import clingo; "
    "app = type('App', (), {'main': lambda *_: None})(); "
    "sys.exit(clingo.clingo_main(app, ['--mode=clasp', *sys.argv[1:]]))"
)
_SATISFIABLE, _UNSATISFIABLE, _EXHAUSTED = 10, 20, 30
_TROUBLE = {
    1: "was interrupted or failed",
    11: "was interrupted after a model",
    33: "ran out of memory",
    65: "could not parse the formula or its options",
    128: "could not read the formula",
}


class Clasp:
    """The clasp at `path`, else the one on PATH, else the one inside the clingo package."""

    def __init__(
        self, path: str | None = None, note: Callable[[str], None] = lambda _line: None
    ) -> None:
        self._note, self._may_be_another_program = note, False
        if path is not None:
            self.name = path
            self._command = [os.path.abspath(path) if os.path.isfile(path) else path]
        elif found := _on_path():
            self.name, self._command, self._may_be_another_program = found, [found], True
        else:
            self._use_the_package()

    def _use_the_package(self) -> None:
        from importlib.util import find_spec

        if find_spec("clingo") is None:
            raise SolverError("no clasp on PATH and no clingo package; run: pip install clingo")
        self.name, self._may_be_another_program = "clasp of the clingo package", False
        self._command = [sys.executable, "-c", _PACKAGED_CLASP]

    def models(self, dimacs: Sequence[str], limit: int, *attempts: Sequence[str]) -> list[set[int]]:
        """Up to `limit` models (0: all) of these pieces of text, each as its true variables.

        Each attempt is some options. All but the last set a limit, at which clasp gives up.
        """
        *short, last = attempts or [()]
        try:
            for options in short if limit else ():
                status, output = self._run([f"--models={limit}", *options], dimacs)
                if status in (_UNSATISFIABLE, _EXHAUSTED) or (
                    status > 0 and output.count("c Answer") == limit
                ):
                    return _models(output, status)
            status, output = self._run([f"--models={limit}", *last], dimacs)
            return _models(output, status)
        except SolverError as error:
            if not self._may_be_another_program or self._is_clasp():
                raise SolverError(f"{self.name}: {error}") from None
        self._note(f"{self.name} is some other program; using the clasp of the clingo package")
        self._use_the_package()
        return self.models(dimacs, limit, *attempts)

    def _is_clasp(self) -> bool:
        """npm's @google/clasp, for one, installs a command of this name."""
        with suppress(SolverError):
            return "clasp version" in self._run(["--version"], [])[1]
        return False

    def _run(self, arguments: Sequence[str], text: Iterable[str]) -> tuple[int, str]:
        pipe, command = subprocess.PIPE, [*self._command, *arguments]
        try:
            with leftovers.child(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT) as run:
                assert run.stdin and run.stdout
                start_new_thread(_feed, (run.stdin, text))  # so that neither pipe can stall
                output = run.stdout.read().decode(errors="replace")
                return run.wait(), output
        except OSError as error:
            raise SolverError(f"cannot run clasp: {error.strerror}") from None


def _feed(pipe: IO[bytes], text: Iterable[str]) -> None:
    with suppress(OSError, ValueError), pipe:  # if clasp has gone, its exit status says why
        for piece in text:
            pipe.write(piece.encode())


def _on_path() -> str | None:
    for folder in filter(None, os.get_exec_path()):  # shutil.which is slow to import
        candidate = os.path.join(folder, "clasp.exe" if os.name == "nt" else "clasp")
        if os.path.isfile(candidate) and os.access(candidate, os.X_OK):
            return candidate
    return None


def _models(output: str, status: int) -> list[set[int]]:
    """Read the `v` lines. They wrap, and each model ends in 0."""
    lines = output.splitlines()
    if status < 0:
        raise SolverError(f"clasp was killed by signal {-status}")
    if status not in (_SATISFIABLE, _UNSATISFIABLE, _EXHAUSTED):
        said = [line for line in lines if line.strip() and line[:2] not in ("c", "c ", "v ", "s ")]
        detail = "".join(f": {line[:200]}" for line in said[:1])
        raise SolverError(f"clasp {_TROUBLE.get(status, 'gave no answer')} (exit {status}){detail}")
    models: list[set[int]] = []
    true: list[int] = []
    with suppress(ValueError):
        for line in lines:
            if line.startswith("v "):
                true += [int(word) for word in line[2:].split() if "-" not in word]
                if true[-1:] == [0]:
                    models.append(set(true[:-1]))
                    true = []
        satisfiable = status != _UNSATISFIABLE
        verdict = "s SATISFIABLE" if satisfiable else "s UNSATISFIABLE"
        if not true and bool(models) == satisfiable and verdict in lines:
            return models
    raise SolverError(f"the output is no answer of clasp that fits exit {status}")
