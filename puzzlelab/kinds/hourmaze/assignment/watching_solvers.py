"""Seeing which solver a delivery really starts, and keeping it from this project's solvers.

A stand-in is a script with a solver's name, first on PATH. It adds a line to a record, and then
becomes the real solver. Python programs are watched by start_up_hook.py too. Windows starts only an
.exe by its bare name, so there the hook works alone.
"""

import os
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from puzzlelab.kinds.hourmaze.assignment import start_up_hook
from puzzlelab.kinds.hourmaze.assignment.start_up_hook import (
    HIDDEN,
    PROJECT,
    RECORD,
    SOLVERS,
    solver_named,
)

SAT = "SAT"
ASP = "ASP"
COVERED = ".real-"  # begins the new name of a delivered solver

# `python -m clingo` would lose the solver's exit status.
_PACKAGED_CLINGO = (
    "import sys; sys.path[:] = filter(None, sys.path); import clingo.__main__ as main; "
    "sys.exit(main.clingo_main(main.PyClingoApplication(), sys.argv[1:]))"
)
_KEEP_THE_HOOK = 'while [ "$1" = -I ] || [ "$1" = -E ]; do shift; done'  # these would skip it
_PACKAGED_MODES = {"clasp": ["--mode=clasp"], "clingo": [], "gringo": ["--mode=gringo"]}
_QUESTIONS = {"--version", "-v", "--help", "-h"}  # with these, a solver solves nothing
_BINARY_SIGNATURES = (b"\x7fELF", b"\xcf\xfa\xed\xfe")  # of Linux and macOS


def install(folder: str, copy: str) -> dict[str, str]:
    """Put the stand-ins and the hook in a new folder. Return the variables that lead to them.

    The folder must lie beside `copy`, which holds the delivery.
    """
    os.mkdir(folder)
    shutil.copyfile(start_up_hook.__file__, os.path.join(folder, "sitecustomize.py"))
    if sys.platform != "win32":
        for solver in SOLVERS:
            _write_stand_in(os.path.join(folder, solver), solver, _real_command(solver), folder)
        _cover_delivered_solvers(copy, folder)
        for name in PROJECT:  # the hook misses a command that starts Python with -E, as pipx's do
            _write_script(os.path.join(folder, name), [f"echo '{name} {HIDDEN}' >&2", "exit 127"])
        for name in ("python", "python3"):
            if python := shutil.which(name):
                start = f'exec {shlex.quote(os.path.abspath(python))} "$@"'
                _write_script(os.path.join(folder, name), [_KEEP_THE_HOOK, start])
        if mkdir := shutil.which("mkdir"):  # a build may make a folder that was delivered
            _write_script(os.path.join(folder, "mkdir"), [f'exec {shlex.quote(mkdir)} -p "$@"'])
    return {name: _with_first(folder, name) for name in ("PATH", "PYTHONPATH")}


def _cover_delivered_solvers(copy: str, folder: str) -> None:
    """Put a stand-in in the place of each solver that came with the submission."""
    for path in sorted(Path(copy).rglob("*")):
        solver = solver_named(path.name)
        if solver and _is_binary(path):
            real = path.rename(path.with_name(COVERED + path.name))
            real.chmod(0o755)  # a zip may have lost this
            _write_stand_in(str(path), solver, [str(real)], folder)


def take_half(folder: str) -> str:
    """Tell from the record whether SAT or ASP was solved, or return ''. Clear the record."""
    record = Path(folder, RECORD)
    if not record.is_file():
        return ""
    lines = record.read_text("utf-8", "replace").splitlines()
    record.unlink()
    half = ""
    for line in lines:
        solver, _, rest = line.partition(" ")
        arguments = rest.replace("--mode ", "--mode=").split()
        if solver not in SOLVERS or _QUESTIONS.intersection(arguments):
            continue
        if solver != "clasp" and "--mode=clasp" not in arguments:
            return ASP  # even beside clasp, as in "gringo rules.lp | clasp"
        half = SAT
    return half


def _is_binary(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in _BINARY_SIGNATURES


def _with_first(folder: str, variable: str) -> str:
    rest = os.environ.get(variable)
    return folder + os.pathsep + rest if rest else folder


def _real_command(solver: str) -> list[str]:
    installed = shutil.which(solver)
    if installed:
        return [os.path.abspath(installed)]
    return [sys.executable, "-c", _PACKAGED_CLINGO, *_PACKAGED_MODES[solver]]


def _write_stand_in(path: str, solver: str, real: Sequence[str], folder: str) -> None:
    record = shlex.quote(os.path.join(folder, RECORD))
    add_to_record = f"printf '%s\\n' \"{solver} $*\" >> {record}"
    _write_script(path, [add_to_record, f'exec {shlex.join(real)} "$@"'])


def _write_script(path: str, lines: Sequence[str]) -> None:
    Path(path).write_bytes(os.fsencode("\n".join(["#!/bin/sh", *lines, ""])))
    os.chmod(path, 0o755)
