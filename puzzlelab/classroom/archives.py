"""Unpacking what students hand in, under limits, and never outside its folder.

A member that cannot be unpacked costs a note. Only the limits refuse a whole submission.
"""

import os
import stat
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import IO

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom import archive_formats, file_names
from puzzlelab.classroom.archive_formats import CHUNK_BYTES, ERRORS, Member
from puzzlelab.classroom.launching import MAX_BYTES, MAX_FILES

_LITTER = ("__MACOSX", "Icon\r", "__pycache__", "venv", "Thumbs.db")
_ENVIRONMENT_SIGN = "pyvenv.cfg"
_ENVIRONMENT_PARTS = ("bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share")
_MAX_DEPTH = 4  # of archives within archives
_LONGEST_NOTE = 200
_MOST_NOTES = 10


def is_litter(name: str) -> bool:
    """Tell whether a file or folder is one that systems and tools leave behind."""
    return (name.startswith(".") and name != "..") or name in _LITTER


def _without_environments(members: Sequence[Member]) -> list[Member]:
    """Leave out each of Python's virtual environments, whatever its name."""
    unwanted = set()
    for member in members:
        *folder, name = member.path
        if name != _ENVIRONMENT_SIGN:
            continue
        if all(other.path[: len(folder)] == folder for other in members):
            # After 'python -m venv .', the work lies among the environment's own folders.
            unwanted |= {(*folder, part) for part in (*_ENVIRONMENT_PARTS, _ENVIRONMENT_SIGN)}
        else:
            unwanted.add(tuple(folder))
    kept = []
    for member in members:
        lengths = range(1, len(member.path) + 1)
        if not any(tuple(member.path[:length]) in unwanted for length in lengths):
            kept.append(member)
    return kept


class Unpacker:
    """Writes files below `root`, and keeps count of them."""

    def __init__(self, root: str) -> None:
        self.root = root
        self._notes: list[str] = []
        self._bytes = 0
        self._files = 0

    @property
    def notes(self) -> list[str]:
        """What could not be unpacked as it was."""
        notes = [note[:_LONGEST_NOTE] for note in self._notes[:_MOST_NOTES]]
        if len(self._notes) > _MOST_NOTES:
            notes.append(f"and {len(self._notes) - _MOST_NOTES} more notes on unpacking")
        return notes

    def add_all(
        self, members: Sequence[Member], folder: Sequence[str] = (), depth: int = 0
    ) -> None:
        """Write into `folder` those members that are part of the work."""
        tidy = [one for one in members if one.path and not any(map(is_litter, one.path))]
        for member in _without_environments(tidy):
            path = [*folder, *member.path]
            name = "/".join(path)
            if ".." in path:
                self._notes.append(f"left out, as it points outside its folder: {name}")
            elif member.open is None:
                self._notes.append(f"{name} is left out, as it is a link or no ordinary file")
            else:
                try:
                    with member.open() as stream:
                        self.add(path, stream, member.mode, depth)
                except ERRORS as error:
                    self._note_damage(name, error)

    def add(self, path: list[str], stream: IO[bytes], mode: int = 0, depth: int = 0) -> None:
        """Write one file. An archive becomes a folder of its name."""
        name = "/".join(path)
        target = self._place_for(path)
        if os.path.isfile(target):  # Windows and macOS take KB.lp and kb.lp for one name
            self._notes.append(f"{name} replaced an earlier file of the same name")
        self._write(target, stream)
        os.chmod(target, 0o755 if mode & stat.S_IXUSR else 0o644)
        if not archive_formats.is_archive(target):
            return
        if depth >= _MAX_DEPTH:
            self._notes.append(
                f"{name} is not unpacked; expected archives at most {_MAX_DEPTH} deep"
            )
            return
        packed = f"{self.root}.{depth}"
        os.replace(target, packed)  # to make way for the folder
        try:
            with archive_formats.members(packed, partial(self._note_damage, name)) as members:
                self.add_all(members, path, depth + 1)
        except ERRORS as error:
            self._note_damage(name, error)

    def _note_damage(self, name: str, error: Exception) -> None:
        cause, _, _ = str(getattr(error, "strerror", None) or error).partition("\n")
        self._notes.append(f"{name} cannot be unpacked: {cause}")

    def _place_for(self, path: list[str]) -> str:
        """Return where a file is written: under its own name, unless the system forbids that."""
        allowed = path
        if sys.platform == "win32":
            allowed = [file_names.for_windows(part) for part in path]
        if allowed[-1] != path[-1]:
            self._notes.append(f"Windows forbids the name {path[-1]!r}, so it became {allowed[-1]}")
        return os.path.join(self.root, *allowed)

    def _write(self, target: str, stream: IO[bytes]) -> None:
        """Copy in chunks, so that a huge file is refused before it fills the disk."""
        self._files += 1
        self._require_within_limits()
        os.makedirs(os.path.dirname(target), exist_ok=True)
        try:
            with open(target, "wb") as file:
                while chunk := stream.read(CHUNK_BYTES):
                    self._bytes += file.write(chunk)
                    self._require_within_limits()
        except ERRORS:
            with suppress(OSError):
                os.remove(target)  # half a program must not be graded
            raise

    def _require_within_limits(self) -> None:
        if self._bytes > MAX_BYTES or self._files > MAX_FILES:
            limit = f"{MAX_BYTES // 2**20} MB or {MAX_FILES:,} files"
            raise PuzzleError(f"refused, as it unpacks past the size limit of {limit}")
