"""Running clasp, as a separate process, on a DIMACS file."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from puzzlecore import leftovers
from puzzlecore.cnf import Formula
from puzzlecore.errors import SolverFailed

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


class Clasp(NamedTuple):
    name: str
    command: list[str]


def find(path: str | None = None) -> Clasp:
    """The clasp at `path`, else the one on PATH, else the one inside the clingo package."""
    if path is not None:
        return Clasp(path, [os.path.abspath(path) if os.path.isfile(path) else path])
    for folder in filter(None, os.get_exec_path()):  # shutil.which is slow to import
        candidate = os.path.join(folder, "clasp.exe" if os.name == "nt" else "clasp")
        if os.path.isfile(candidate) and os.access(candidate, os.X_OK):
            return Clasp(candidate, [candidate])
    from importlib.util import find_spec

    if find_spec("clingo") is None:
        raise SolverFailed("no clasp on PATH and no clingo package; run: pip install clingo")
    return Clasp("clasp of the clingo package", [sys.executable, "-c", _PACKAGED_CLASP])


def solve(clasp: Clasp, formula: Formula, limit: int, options: Sequence[str]) -> list[set[int]]:
    """Up to `limit` models (0: all), each as the set of its true variables."""
    with _dimacs_file(formula) as path:
        command = [*clasp.command, f"--models={limit}", *options, path]
        pipe = subprocess.PIPE
        try:
            with leftovers.child(
                command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe
            ) as run:
                output, errors = (data.decode(errors="replace") for data in run.communicate())
        except OSError as error:
            raise SolverFailed(f"{clasp.name}: cannot run clasp: {error.strerror}") from None
    if run.returncode < 0:
        raise SolverFailed(f"{clasp.name}: clasp was killed by signal {-run.returncode}")
    if run.returncode not in (_SATISFIABLE, _UNSATISFIABLE, _EXHAUSTED):
        trouble = _TROUBLE.get(run.returncode, "gave no answer")
        detail = "".join(f": {line[:200]}" for line in errors.strip().splitlines()[:1])
        raise SolverFailed(f"{clasp.name}: clasp {trouble} (exit {run.returncode}){detail}")
    try:
        return _models(output, satisfiable=run.returncode != _UNSATISFIABLE)
    except ValueError:
        raise SolverFailed(
            f"{clasp.name}: the output is no answer of clasp that fits exit {run.returncode}"
        ) from None


@contextmanager
def _dimacs_file(formula: Formula) -> Iterator[str]:
    # The folders that tempfile would try; importing it costs a sixth of a small solve.
    folders = [*filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))), "/tmp", os.curdir]
    problems = []
    with ExitStack() as stack:
        for folder in folders:
            try:
                path = stack.enter_context(leftovers.new_file(os.path.abspath(folder), ".cnf"))
                with open(path, "wb") as stream:
                    stream.write(formula.dimacs().encode())
            except OSError as error:
                problems.append(f"{folder}: cannot write the DIMACS file: {error.strerror}")
            else:
                yield path
                return
    raise SolverFailed(f"{problems[0]}; set TMPDIR to a folder with room")


def _models(output: str, satisfiable: bool) -> list[set[int]]:
    """Read the `v` lines. They wrap, and each model ends in 0."""
    lines = output.splitlines()
    models: list[set[int]] = []
    literals: list[int] = []
    for line in lines:
        if line.startswith("v "):
            literals += map(int, line[2:].split())
            if literals[-1:] == [0]:
                models.append({literal for literal in literals if literal > 0})
                literals = []
    verdict = "s SATISFIABLE" if satisfiable else "s UNSATISFIABLE"
    if literals or bool(models) != satisfiable or verdict not in lines:
        raise ValueError
    return models
