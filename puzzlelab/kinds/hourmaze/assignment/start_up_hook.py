"""Makes a graded Python program record the solvers that it starts, and hides this project from it.

watching_solvers.py copies this file to sitecustomize.py, which Python imports before the program.
It sees what no stand-in on PATH can: a solver called by its path, and the clingo package.
"""

import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

RECORD = "started.txt"  # beside this file; each line is a solver's name and its arguments
SOLVERS = ("clasp", "clingo", "gringo")
PROJECT = ("hourmaze", "masyu", "puzzlecore", "puzzlelab")  # its modules and commands
HIDDEN = "is not in the delivery, and the installed one may not be used"


def solver_named(path: str) -> str:
    """Return the solver that a program's name stands for, as for bin/clasp-3.3.exe, or ''."""
    name = os.path.basename(path).lower().removesuffix(".exe").rstrip("0123456789.-_")
    return name if name in SOLVERS else ""


def _record(solver: str, arguments: "Sequence[str]") -> None:
    path = os.path.join(os.path.dirname(__file__), RECORD)
    with open(path, "a", encoding="utf-8", errors="replace") as record:
        record.write(" ".join([solver, *arguments]) + "\n")


def _on_event(event: str, details: "Sequence[object]") -> None:
    """Record the solvers in a command that Python is about to start."""
    if event == "os.system":
        command = details[0]
    elif event in ("subprocess.Popen", "os.exec", "os.posix_spawn"):
        command = details[1]
    else:
        return
    if not isinstance(command, (list, tuple)):
        _record_line(_as_text(command))
        return
    words = [_as_text(word) for word in command]
    if words[:2] == ["/bin/sh", "-c"]:
        _record_line(" ".join(words[2:]))
    elif words and solver_named(words[0]):
        _record(solver_named(words[0]), words[1:])


def _as_text(word: object) -> str:
    return os.fsdecode(word) if isinstance(word, bytes) else str(word)


def _record_line(line: str) -> None:
    """Record the solvers that begin the commands in a line for a shell."""
    for command in line.replace(";", "|").replace("&", "|").split("|"):
        command = command.strip()
        if command.startswith('"'):
            program, _, arguments = command.removeprefix('"').partition('"')
        else:
            program, _, arguments = command.partition(" ")
        if solver_named(program):
            _record(solver_named(program), arguments.split())


class _WatchingLoader(SourceFileLoader):
    """Loads the clingo package, and makes its two ways to solve record their use."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        real_main = module.clingo_main
        real_ground = module.Control.ground

        def clingo_main(application: object, arguments: "Sequence[str] | None" = None) -> object:
            _record("clingo", sys.argv[1:] if arguments is None else arguments)
            return real_main(application, arguments)

        def ground(*arguments: object, **named: object) -> object:
            _record("clingo", [])
            return real_ground(*arguments, **named)

        vars(module)["clingo_main"] = clingo_main
        module.application.clingo_main = clingo_main
        module.Control.ground = ground


def _is_delivered(path: str) -> bool:
    """Tell whether a path lies in the delivery's copy, which is beside this file's folder."""
    top = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
    return os.path.realpath(path).startswith(top + os.sep)


def _refuse_our_script(event: str, details: "Sequence[object]") -> None:
    if event == "cpython.run_file":
        path = str(details[0])
        if os.path.basename(path) == "hourmaze.py" and not _is_delivered(path):
            raise PermissionError(f"hourmaze.py {HIDDEN}")


def _delivered(name: str) -> ModuleSpec:
    """Find a module in the delivery alone."""
    folders = list(filter(_is_delivered, sys.path))
    spec = PathFinder.find_spec(name, folders)
    if spec is None:
        raise ModuleNotFoundError(f"{name} {HIDDEN}", name=name)
    return spec


class _Finder:
    """Has the clingo package loaded by the loader above, and this project only if delivered."""

    def find_spec(self, name: str, path: object, target: object = None) -> "ModuleSpec | None":
        if name in PROJECT:
            return _delivered(name)
        if name != "clingo":
            return None
        spec = PathFinder.find_spec(name)
        # A student's own clingo.py is no package.
        if spec is None or not spec.origin or not spec.submodule_search_locations:
            return None
        spec.loader = _WatchingLoader(name, spec.origin)
        return spec


if __name__ == "sitecustomize":
    sys.addaudithook(_on_event)
    sys.addaudithook(_refuse_our_script)
    sys.meta_path.insert(0, _Finder())
