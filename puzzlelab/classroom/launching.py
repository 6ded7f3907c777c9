"""Starting someone's program: in a copy of its folder, in the sandbox, and under limits.

Every foreign command starts in `run`. The limits guard against accidents; only the sandbox keeps a
program from the user's files.
"""

import errno
import os
import shlex
import shutil
import stat
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import IO, Literal, NamedTuple

from puzzlecore.errors import Failure, PuzzleError
from puzzlecore.processes import leftovers, subprocesses
from puzzlelab.classroom.sandbox import Sandbox, is_within
from puzzlelab.judge.limits import Limits, command_prefix

MAX_BYTES = 200 * 2**20
MAX_FILES = 10_000
_MAX_BYTES_AT_TOP = MAX_BYTES // 20  # for each file, when only the top of a folder is copied
_NOT_COPIED = {".git", ".venv", "venv", "__pycache__", "__MACOSX", ".mypy_cache", ".hypothesis"}
_IS_WINDOWS = sys.platform == "win32"
_WINDOWS_SUFFIXES = (".exe", ".bat", ".cmd")
_PYTHONS = ("python", "python3", "python.exe", "python3.exe")

MAX_OUTPUT = 2**20  # bytes, on each of the two streams
_ERRORS_KEPT = 4000  # the last bytes of standard error
_INTERVAL = 0.004  # seconds between two looks at the size of the output
_JAVA_HEAP_PERCENT = 75  # of the limit on memory; the rest is for the virtual machine itself

PassedLimit = Literal["timeout", "memory", "output"]


class Launch(NamedTuple):
    """One way to start a program. Paths below `root` in its command are moved into the copy."""

    name: str
    root: str  # the folder that is copied
    folder: str  # where it runs, below that
    command: Sequence[str]  # empty: whichever program the build makes
    build: Sequence[str] = ()
    flags: Sequence[str] = ()  # come after the command


def split(command: str) -> list[str]:
    """Split a command at blanks outside quotes, or raise ValueError."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if _IS_WINDOWS:
        words.escape = ""  # a backslash is part of a path
    return list(words)


def is_program(path: str) -> bool:
    """Tell whether the system can start this file."""
    if _IS_WINDOWS and not path.lower().endswith(_WINDOWS_SUFFIXES):
        return False
    return os.path.isfile(path) and os.access(path, os.X_OK)


def find_program(name: str, folder: str) -> str | None:
    """Find the file that a command's first word means, when it is typed in `folder`."""
    # On Windows these names may lead to the Microsoft Store, or out of the virtual environment.
    if name in _PYTHONS and (_IS_WINDOWS or not shutil.which(name)):
        return sys.executable
    is_path = bool(os.path.dirname(name))
    if is_path or _IS_WINDOWS:
        suffixes = _WINDOWS_SUFFIXES if _IS_WINDOWS else ()
        for suffix in ("", *suffixes):
            path = os.path.join(folder, name + suffix)
            if is_program(path):
                return path
    return None if is_path else shutil.which(name)


def for_command(words: Sequence[str], build: Sequence[str]) -> list[Launch]:
    """List the ways to start a command: beside its own file, and from the current folder."""
    here = os.getcwd()
    command = _with_absolute_paths(words, will_be_built=bool(build))
    own_file = _own_file(words[0], command)
    if own_file is None:
        roots = [here]
    else:
        beside = os.path.dirname(own_file)
        if beside == here or not is_within(beside, here):
            roots = [beside]
        elif build:  # the build command was written for the current folder
            roots = [here, beside]
        else:
            roots = [beside, here]
    return [Launch(" ".join(words), root, root, command, build) for root in roots]


def _with_absolute_paths(words: Sequence[str], will_be_built: bool) -> list[str]:
    program, *arguments = words
    here = os.getcwd()
    found = find_program(program, here) or find_program(os.path.abspath(program), here)
    if not found and not will_be_built:
        raise PuzzleError(f"{program}: cannot run: no such program, or it is not executable")
    command = [os.path.abspath(found or program)]
    if _IS_WINDOWS and will_be_built and not os.path.dirname(program):
        command = [program]  # a hourmaze.exe that the build makes comes before an installed one
    for word in arguments:
        is_module = command[1:] == ["-m"]  # its name is no path, though a folder may share it
        if os.path.exists(word) and not is_module:
            command.append(os.path.abspath(word))
        else:
            command.append(word)
    return command


def _own_file(typed: str, command: Sequence[str]) -> str | None:
    """Find the student's file in a command: the program, or what an interpreter is given.

    `typed` is the program's name as it was typed.
    """
    program, *arguments = command
    is_installed = typed in _PYTHONS or bool(shutil.which(typed))
    is_from_path = not os.path.dirname(typed) and is_installed
    is_in_bin = os.path.basename(os.path.dirname(program)) in ("bin", "Scripts")
    if not is_from_path and not is_in_bin:
        return os.path.abspath(program)
    for word in arguments:
        if os.path.isabs(word) and os.path.isfile(word):
            return word
    if is_from_path or os.path.isabs(typed):
        return None  # an installed program
    return os.path.abspath(program)  # as in bin/solver


def copy(root: str, target: str) -> str:
    """Copy a folder, or only its top if it is too large. Return a note that says so, or ''."""
    paths: list[str] = []
    size = 0
    note = ""
    for folder, folders, names in os.walk(root):
        folders[:] = [
            name
            for name in folders
            if name not in _NOT_COPIED and not is_within(target, os.path.join(folder, name))
        ]
        paths.append(folder)
        for name in names:
            path = os.path.join(folder, name)
            if os.path.isfile(path):
                paths.append(path)
                size += os.path.getsize(path)
        if size > MAX_BYTES or len(paths) > MAX_FILES:
            at_top = [path for path in paths if _is_small_file_in(root, path)]
            paths = [root, *at_top][:MAX_FILES]
            note = f"{root} is too large to copy, so the program had only the files at its top"
            break
    for path in paths:
        made = os.path.normpath(os.path.join(target, os.path.relpath(path, root)))
        if os.path.isdir(path):
            os.makedirs(made, exist_ok=True)
        elif os.access(path, os.R_OK):
            shutil.copy2(path, made)  # with its time, which make goes by
            os.chmod(made, os.stat(made).st_mode | stat.S_IRUSR | stat.S_IWUSR)
    return note


def _is_small_file_in(folder: str, path: str) -> bool:
    if os.path.dirname(path) != folder or not os.path.isfile(path):
        return False
    return os.path.getsize(path) < _MAX_BYTES_AT_TOP


def moved(word: str, root: str, target: str) -> str:
    """Turn a path below `root` into the same path below its copy, `target`."""
    if not is_within(word, root):
        return word
    inside = os.path.normpath(os.path.join(target, os.path.relpath(word, root)))
    if not os.path.exists(inside) and not find_program(inside, target):
        return word  # what was not copied, such as a virtual environment, stays where it is
    return inside


class Ending(NamedTuple):
    """How a run ended, and what it printed."""

    trouble: PassedLimit | None
    status: int
    output: bytes
    errors: bytes
    seconds: float  # of CPU time where that can be counted


def run(
    command: Sequence[str],
    folder: str,
    limits: Limits,
    is_called_off: Callable[[], bool],
    *,
    sandbox: Sandbox,
    variables: Mapping[str, str] = {},
    typed: bytes = b"",
) -> Ending:
    """Run `command` in `folder`, or raise OSError if there is no such program.

    `sandbox` must show the folder and every file that the command needs. It may raise NoSandbox.
    `variables` are added to the environment, inside the sandbox too. `typed` is its standard input.
    """
    name, *arguments = command
    program = _require_program(name, folder)
    with (
        leftovers.new_folder() as scratch,
        # Files and not pipes: a full pipe would stall the program, or be held open by its children.
        open(os.path.join(scratch, ".in"), "w+b") as given,
        open(os.path.join(scratch, ".out"), "w+b") as out,
        open(os.path.join(scratch, ".err"), "w+b") as err,
    ):
        given.write(typed)
        given.seek(0)
        temporary = os.path.join(scratch, "tmp")
        os.mkdir(temporary)
        added = {**_variables(folder, temporary, limits), **variables}
        confinement = [*sandbox.prefix(folder, temporary, added), *command_prefix()]
        with (
            subprocesses.start(
                [*confinement, program, *arguments],
                stdin=given,
                stdout=out,
                stderr=err,
                folder=folder,
                variables=added,
                may_stray=True,
            ) as child,
            subprocesses.Watchdog(
                child, limits.seconds, counts_cpu=True, most_bytes=limits.memory_bytes
            ) as watchdog,
        ):
            while not child.ends_within(_INTERVAL) and not _is_flooded(out, err):
                if is_called_off():
                    raise Failure("the work was called off")
        watchdog.settle(child.final_cpu_seconds)

        trouble: PassedLimit | None = None
        if _is_flooded(out, err):
            trouble = "output"
        elif watchdog.is_out_of_memory:
            trouble = "memory"
        elif watchdog.has_expired:
            trouble = "timeout"
        out.seek(0)
        err.seek(max(0, _size(err) - _ERRORS_KEPT))
        output = out.read(MAX_OUTPUT)
        errors = err.read(_ERRORS_KEPT)
        # Java announces the options that it was given here, which is no error of the program's.
        announcement = f"Picked up JAVA_TOOL_OPTIONS: {added['JAVA_TOOL_OPTIONS']}{os.linesep}"
        errors = errors.replace(os.fsencode(announcement), b"")
        if trouble == "memory":
            errors += f"\nout of memory: the limit is {limits.megabytes} MB\n".encode()
        status = (
            subprocesses.status_behind_shell(child.wait()) if sandbox.bubblewrap else child.wait()
        )
        return Ending(trouble, status, output, errors, watchdog.seconds)


def _variables(folder: str, scratch: str, limits: Limits) -> dict[str, str]:
    # Java would size its heap by the machine's memory, and fill it before it collects garbage.
    java_share = f"-XX:MaxRAM={limits.megabytes}m -XX:MaxRAMPercentage={_JAVA_HEAP_PERCENT}"
    return {
        "JAVA_TOOL_OPTIONS": f"{os.environ.get('JAVA_TOOL_OPTIONS', '')} {java_share}".strip(),
        "PWD": folder,
        "TMPDIR": scratch,
        "TEMP": scratch,
        "TMP": scratch,
        "PYTHONIOENCODING": "utf-8",  # or on Windows a redirected Python dies on printing an arrow
    }


def _require_program(name: str, folder: str) -> str:
    """Find the program first: a shell would only print its failure, and Windows looks elsewhere."""
    program = find_program(name, folder)
    if program is None:
        is_there = os.path.dirname(name) and os.path.exists(os.path.join(folder, name))
        cause = errno.EACCES if is_there else errno.ENOENT
        raise OSError(cause, os.strerror(cause))
    return os.path.abspath(program)


def _is_flooded(out: IO[bytes], err: IO[bytes]) -> bool:
    return _size(out) > MAX_OUTPUT or _size(err) > MAX_OUTPUT


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
