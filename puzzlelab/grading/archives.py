"""Unpacking what students hand in, under limits, and never outside its folder."""

import os
import re
import stat
import sys
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO, NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.grading import file_names
from puzzlelab.grading.launching import MAX_BYTES, MAX_FILES

SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2")
ERRORS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
)
_UNREADABLE_SUFFIXES = (".rar", ".7z")
_LITTER = ("__MACOSX", "Icon\r", "__pycache__", "venv", "Thumbs.db")
_MAX_DEPTH = 4  # of archives within archives
_NAME_IS_UTF8 = 0x800  # among a zip entry's flags
_DOS_ATTRIBUTE_BITS = 16
_CHUNK_BYTES = 2**20
_LONGEST_LINK = 4096
_LONGEST_NOTE = 200


class _Member(NamedTuple):
    path: list[str]
    content: IO[bytes]
    mode: int


def is_litter(name: str) -> bool:
    """Tell whether a file or folder is one that systems and tools leave behind."""
    return name.startswith(".") or name in _LITTER


def member_name(entry: zipfile.ZipInfo) -> str:
    """Return the name of a zip file's entry, as its author wrote it."""
    # macOS writes UTF-8 names without saying so, and zipfile then takes them for code page 437.
    if not entry.flag_bits & _NAME_IS_UTF8:
        with suppress(UnicodeError):
            return entry.filename.encode("cp437").decode()
    return entry.filename


def member_mode(entry: zipfile.ZipInfo) -> int:
    """Return an entry's Unix type and permissions, which are the upper half of its attributes."""
    return entry.external_attr >> _DOS_ATTRIBUTE_BITS


def is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def parts(name: str, archive: str) -> list[str]:
    """Split a path at either kind of slash. Refuse one that leaves the archive's folder."""
    found = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    is_absolute = re.match(r"[/\\]|[A-Za-z]:[/\\]", name)
    if is_absolute or ".." in found:
        raise PuzzleError(f"{archive}: refused, as {name} points outside the archive's folder")
    return [part for part in found if part not in ("", ".")]


class Unpacker:
    """Writes files below `root`, and keeps count of them."""

    def __init__(self, root: str) -> None:
        self.root = root
        self.notes: list[str] = []  # on what could not be unpacked as it was
        self._bytes = 0
        self._files = 0

    def add(self, path: list[str], stream: IO[bytes], mode: int = 0, depth: int = 0) -> None:
        """Write one file. An archive becomes a folder of its name."""
        if not path or any(is_litter(part) for part in path):
            return
        name = "/".join(path)
        target = self._place_for(path)
        if os.path.isfile(target):  # Windows and macOS take KB.lp and kb.lp for one name
            self.notes.append(f"{name} replaced an earlier file of the same name")
        self._write(target, stream)
        os.chmod(target, 0o755 if mode & stat.S_IXUSR else 0o644)
        if name.lower().endswith(SUFFIXES) and depth < _MAX_DEPTH:
            packed = f"{self.root}.{depth}"
            os.replace(target, packed)  # to make way for the folder
            try:
                for member in _members(packed, name):
                    self.add([*path, *member.path], member.content, member.mode, depth + 1)
            except ERRORS as error:
                first_line, _, _ = f"{name} cannot be unpacked: {error}".partition("\n")
                self.notes.append(first_line[:_LONGEST_NOTE])
        elif name.lower().endswith(SUFFIXES + _UNREADABLE_SUFFIXES):
            self.notes.append(f"{name} is not unpacked; expected a .zip, at most {_MAX_DEPTH} deep")

    def _place_for(self, path: list[str]) -> str:
        """Return where a file is written: under its own name, unless the system forbids that."""
        allowed = path
        if sys.platform == "win32":
            allowed = [file_names.for_windows(part) for part in path]
        if allowed[-1] != path[-1]:
            self.notes.append(f"Windows forbids the name {path[-1]!r}, so it became {allowed[-1]}")
        return os.path.join(self.root, *allowed)

    def _write(self, target: str, stream: IO[bytes]) -> None:
        """Copy in chunks, so that a huge file is refused before it fills the disk."""
        os.makedirs(os.path.dirname(target), exist_ok=True)
        self._files += 1
        with open(target, "wb") as file:
            while self._bytes <= MAX_BYTES and (chunk := stream.read(_CHUNK_BYTES)):
                self._bytes += file.write(chunk)
        if self._bytes > MAX_BYTES or self._files > MAX_FILES:
            limit = f"{MAX_BYTES // 2**20} MB or {MAX_FILES:,} files"
            raise PuzzleError(f"refused, as it unpacks past the size limit of {limit}")


def _members(path: str, name: str) -> Iterator[_Member]:
    """Yield an archive's regular files. Links are left out, as they could point anywhere."""
    if name.lower().endswith(".zip"):
        return _zip_members(path, name)
    return _tar_members(path, name)


def _zip_members(path: str, name: str) -> Iterator[_Member]:
    with zipfile.ZipFile(path) as archive:
        for entry in archive.infolist():
            inner = parts(member_name(entry), name)
            mode = member_mode(entry)
            if stat.S_ISLNK(mode):
                with archive.open(entry) as stream:
                    target = stream.read(_LONGEST_LINK).decode(errors="replace")
                _require_inside(name, inner, target)
            elif not is_folder(entry):
                with archive.open(entry) as stream:
                    yield _Member(inner, stream, mode)


def _tar_members(path: str, name: str) -> Iterator[_Member]:
    with tarfile.open(path) as archive:
        for entry in archive:
            inner = parts(entry.name, name)
            if entry.issym():
                _require_inside(name, inner, entry.linkname)
            elif entry.isfile():
                content = archive.extractfile(entry)
                assert content is not None  # a regular file always has one
                yield _Member(inner, content, entry.mode)


def _require_inside(archive: str, link: list[str], target: str) -> None:
    """Refuse an archive with a link that points out of it, unless the link is mere litter."""
    if not any(is_litter(part) for part in link):
        folder = link[:-1]
        parts(os.path.normpath(os.path.join(*folder, target)), archive)
