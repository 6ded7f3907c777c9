"""How a maze program is started: in a copy of its folder, so that the original never changes."""

import os
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.errors import PuzzleError

MAX_BYTES, MAX_FILES = 200 * 2**20, 10_000
_NOT_COPIED = {".git", ".venv", "venv", "__pycache__", "__MACOSX", ".mypy_cache", ".hypothesis"}


class Launch(NamedTuple):
    """A word of the command that begins with `root` is moved into the copy."""

    name: str
    root: str  # the folder that is copied
    folder: str  # where it runs, below that
    command: Sequence[str]  # empty: whichever program the build makes
    build: Sequence[str] = ()


def for_command(words: Sequence[str], build: Sequence[str]) -> list[Launch]:
    """Beside its own file first; and from the current folder, if the file lies below that."""
    here, is_path = os.getcwd(), os.sep in words[0] or "/" in words[0]
    found = shutil.which(words[0]) or shutil.which(os.path.abspath(words[0]))
    if not found and not build:
        raise PuzzleError(f"{words[0]}: cannot run: no such program, or it is not executable")
    command = [os.path.abspath(found or words[0])]
    command += [os.path.abspath(word) if os.path.exists(word) else word for word in words[1:]]
    if "-m" in words[1:2]:  # a module's name is no path, though a folder may share it
        command[2:3] = words[2:3]
    files = [word for word in command[1:] if os.path.isabs(word) and os.path.isfile(word)]
    is_installed = os.path.basename(os.path.dirname(command[0])) in ("bin", "Scripts")
    if (is_path or not shutil.which(words[0])) and not (is_installed and os.path.isabs(words[0])):
        files.insert(len(files) if is_installed else 0, command[0])
    roots = [os.path.dirname(file) for file in files[:1]]
    if not roots or os.path.join(roots[0], "").startswith(os.path.join(here, "")):
        roots.insert(0 if build else 1, here)
    name = " ".join(words)
    return [Launch(name, root, root, command, build) for root in dict.fromkeys(roots)]


def copy(root: str, target: str) -> str:
    """Copy the folder. Of one past the limits, only the files at its top: then a note says so."""
    files: list[str] = []
    size, note = 0, ""
    for folder, folders, names in os.walk(root):
        folders[:] = [
            name
            for name in folders
            if name not in _NOT_COPIED and not target.startswith(os.path.join(folder, name, ""))
        ]
        paths = [path for name in names if os.path.isfile(path := os.path.join(folder, name))]
        files += [folder, *paths]
        size += sum(map(os.path.getsize, paths))
        if size > MAX_BYTES or len(files) > MAX_FILES:
            top = (f for f in files if os.path.dirname(f) == root and os.path.isfile(f))
            files = [root, *(f for f in top if os.path.getsize(f) < MAX_BYTES // 20)][:MAX_FILES]
            note = f"{root} is too large to copy, so the program had only the files at its top"
            break
    for path in files:
        made = os.path.normpath(os.path.join(target, os.path.relpath(path, root)))
        if os.path.isdir(path):
            os.makedirs(made, exist_ok=True)
        elif os.access(path, os.R_OK):
            shutil.copy2(path, made)  # with its time, which make goes by
            os.chmod(made, os.stat(made).st_mode | 0o600)
    return note


def moved(word: str, root: str, target: str, must_exist: bool = True) -> str:
    """What is not in the copy, such as a virtual environment, stays where it is."""
    if not os.path.join(word, "").startswith(os.path.join(root, "")):
        return word
    inside = os.path.normpath(os.path.join(target, os.path.relpath(word, root)))
    return inside if os.path.exists(inside) or not must_exist else word
