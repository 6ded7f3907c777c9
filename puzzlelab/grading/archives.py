"""Unpacking what students hand in, under limits, and never outside its folder."""

import os
import re
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from puzzlecore.errors import PuzzleError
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
_MAX_DEPTH = 4


def is_litter(name: str) -> bool:
    """What systems and tools leave behind."""
    return name.startswith(".") or name in ("__MACOSX", "__pycache__", "venv", "Thumbs.db")


def member_name(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and zipfile then takes them for code page 437."""
    name = entry.filename
    with suppress(UnicodeError):
        name = name if entry.flag_bits & 0x800 else name.encode("cp437").decode()
    return name


def parts(name: str, archive: str) -> list[str]:
    found = [part for part in re.split(r"[/\\]", unicodedata.normalize("NFC", name)) if part != "."]
    if ".." in found or re.match(r"[/\\]|[A-Za-z]:[/\\]", name):
        raise PuzzleError(f"{archive}: refused, as {name} points outside the archive's folder")
    return list(filter(None, found))


class Unpacker:
    """Writes files below `root`, and keeps count of them."""

    def __init__(self, root: str) -> None:
        self.root, self._bytes, self._files = root, 0, 0
        self.notes: list[str] = []

    def add(self, path: list[str], stream: IO[bytes], mode: int = 0, depth: int = 0) -> None:
        """One file. An archive becomes a folder of its name."""
        if not path or any(map(is_litter, path)):
            return
        target = os.path.join(self.root, *path)
        os.makedirs(os.path.dirname(target), exist_ok=True)
        self._files += 1
        with open(target, "wb") as file:
            while chunk := stream.read(2**20):
                self._bytes += file.write(chunk)
                if self._bytes > MAX_BYTES:
                    break
        if self._bytes > MAX_BYTES or self._files > MAX_FILES:
            limit = f"{MAX_BYTES >> 20} MB or {MAX_FILES:,} files"
            raise PuzzleError(f"refused, as it unpacks past the size limit of {limit}")
        os.chmod(target, 0o755 if mode & 0o100 else 0o644)
        name = "/".join(path)
        if name.lower().endswith(SUFFIXES) and depth < _MAX_DEPTH:
            os.replace(target, packed := f"{self.root}.{depth}")
            try:
                for inner, content, inner_mode in _members(packed, name):
                    self.add([*path, *inner], content, inner_mode, depth + 1)
            except ERRORS as error:
                self.notes.append(f"{name} cannot be unpacked: {error}"[:200].partition("\n")[0])
        elif name.lower().endswith((*SUFFIXES, ".rar", ".7z")):
            self.notes.append(f"{name} is not unpacked; expected a .zip, at most {_MAX_DEPTH} deep")


def _members(path: str, name: str) -> Iterator[tuple[list[str], IO[bytes], int]]:
    """Regular files only: a link could point anywhere."""
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(path) as archive:
            for entry in archive.infolist():
                inner, mode = parts(member_name(entry), name), entry.external_attr >> 16
                if mode >> 12 == 0o12:
                    _require_inside(
                        name, inner, archive.open(entry).read(4096).decode(errors="replace")
                    )
                elif not entry.filename.endswith(("/", "\\")):
                    with archive.open(entry) as stream:
                        yield inner, stream, mode
        return
    with tarfile.open(path) as bundle:
        for member in bundle:
            inner = parts(member.name, name)
            if member.issym():
                _require_inside(name, inner, member.linkname)
            elif member.isfile() and (content := bundle.extractfile(member)):
                yield inner, content, member.mode


def _require_inside(archive: str, link: list[str], target: str) -> None:
    if not any(map(is_litter, link)):
        parts(os.path.normpath(os.path.join(*link[:-1], target)), archive)
