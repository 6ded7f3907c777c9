"""How a program is started: in a copy of its folder, so that the original never changes."""

import os
import shlex
import shutil
import stat
import sys
from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.errors import PuzzleError

MAX_BYTES = 200 * 2**20
MAX_FILES = 10_000
_MAX_BYTES_AT_TOP = MAX_BYTES // 20  # for each file, when only the top of a folder is copied
_NOT_COPIED = {".git", ".venv", "venv", "__pycache__", "__MACOSX", ".mypy_cache", ".hypothesis"}
_IS_WINDOWS = sys.platform == "win32"
_WINDOWS_SUFFIXES = (".exe", ".bat", ".cmd")
_PYTHONS = ("python", "python3", "python.exe", "python3.exe")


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


def is_within(path: str, folder: str) -> bool:
    """Tell whether a path is this folder or lies below it."""
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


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


def moved(word: str, root: str, target: str, must_exist: bool = True) -> str:
    """Turn a path below `root` into the same path below its copy, `target`."""
    if not is_within(word, root):
        return word
    inside = os.path.normpath(os.path.join(target, os.path.relpath(word, root)))
    if must_exist and not os.path.exists(inside) and not find_program(inside, target):
        return word  # what was not copied, such as a virtual environment, stays where it is
    return inside
