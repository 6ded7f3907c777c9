"""Zip and tar files: knowing one by its content, and unpacking it under limits.

Nothing is written outside the given folder. A member that cannot be unpacked costs a note, and only
the limits refuse a whole submission.
"""

import io
import lzma
import os
import re
import stat
import sys
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom.launching import MAX_BYTES, MAX_FILES

_SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2", ".rar", ".7z")
ERRORS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,  # as for a password, or for Deflate64
    OSError,
    ValueError,
)
CHUNK_BYTES = 2**20
_ZIP_SIGNATURE = b"PK\3\4"
_OTHER_SIGNATURES = (b"Rar!\x1a\7", b"7z\xbc\xaf\x27\x1c")
_HEAD_BYTES = 8
# Documents and libraries are zip files too, and are of use only as they are.
_PACKAGE_SUFFIXES = (".jar", ".whl", ".egg", ".pyz", ".npz")
_DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype"}
_NAME_IS_UTF8 = 0x800  # among a zip entry's flags
_DOS_ATTRIBUTE_BITS = 16
_LONGEST_TAR_BYTES = 2**30  # with what is not unpacked, which must be read all the same
# A zip file names each member twice. The group is the byte of the header that has that flag.
_LOCAL_HEADER = rb"(?s)PK\x03\x04.{3}(.).{22}%s"
_CENTRAL_HEADER = rb"(?s)PK\x01\x02.{5}(.).{36}%s"

_LITTER = ("__MACOSX", "Icon\r", "__pycache__", "venv", "Thumbs.db")
_ENVIRONMENT_SIGN = "pyvenv.cfg"
_ENVIRONMENT_PARTS = ("bin", "Scripts", "lib", "Lib", "lib64", "include", "Include", "share")
_MAX_DEPTH = 4  # of archives within archives
_LONGEST_NOTE = 200
_MOST_NOTES = 10

_FORBIDDEN_ON_WINDOWS = re.compile(r'[\0-\x1f<>:"/\\|?*]|[. ]\Z')
_WINDOWS_DEVICE = re.compile(r"(?i)(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\.|\Z)")


class Member(NamedTuple):
    """Something in an archive or a folder, other than a folder."""

    path: list[str]
    open: Callable[[], IO[bytes]] | None  # None for a link, a device and the like
    mode: int = 0


def is_archive(path: str) -> bool:
    """Tell whether a file is an archive by its content, or claims to be one by its name."""
    if path.lower().endswith(_SUFFIXES):
        return True
    if not os.path.isfile(path) or path.lower().endswith(_PACKAGE_SUFFIXES):
        return False
    try:
        head = _head(path)
        if head.startswith(_ZIP_SIGNATURE):
            return not _is_document(path)
        return head.startswith(_OTHER_SIGNATURES) or _is_tar(path)
    except ERRORS:
        return False


def _head(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read(_HEAD_BYTES)


def _is_document(path: str) -> bool:
    with suppress(zipfile.BadZipFile), open_zip(path) as archive:
        return not _DOCUMENT_MEMBERS.isdisjoint(archive.namelist())
    return False


def _is_tar(path: str) -> bool:
    with suppress(tarfile.ReadError), tarfile.open(path) as archive:
        return archive.next() is not None  # any file of zeros passes for an empty one
    return False


def open_zip(path: str) -> zipfile.ZipFile:
    """Open a zip file, even if it flags a name as UTF-8 that is not, for which zipfile gives up."""
    try:
        return zipfile.ZipFile(path)
    except UnicodeDecodeError as error:
        return _without_false_flag(bytearray(Path(path).read_bytes()), error.object)


def _without_false_flag(content: bytearray, name: bytes) -> zipfile.ZipFile:
    """Open a zip file in memory, with the flag taken from this name and from any other like it."""
    tried = set()
    while name not in tried:
        tried.add(name)
        for header in (_LOCAL_HEADER, _CENTRAL_HEADER):
            for found in re.finditer(header % re.escape(name), content):
                content[found.start(1)] &= ~(_NAME_IS_UTF8 >> 8)
        try:
            return zipfile.ZipFile(io.BytesIO(content))
        except UnicodeDecodeError as error:
            name = error.object
    raise ValueError("a name in it is damaged")


def parts(name: str) -> list[str]:
    """Split a path at either kind of slash. An absolute one begins with '..', as it is outside."""
    found = re.split(r"[/\\]", unicodedata.normalize("NFC", name))
    found = [part for part in found if part not in ("", ".")]
    is_absolute = re.match(r"[/\\]|[A-Za-z]:[/\\]", name)
    return ["..", *found] if found and is_absolute else found


def member_name(entry: zipfile.ZipInfo) -> str:
    """Return the name of a zip file's entry, as its author wrote it."""
    if entry.flag_bits & _NAME_IS_UTF8:
        return entry.filename
    try:
        written = entry.filename.encode("cp437")  # which zipfile took it for
    except UnicodeEncodeError:
        return entry.filename
    try:
        return written.decode()  # macOS writes UTF-8 without saying so
    except UnicodeDecodeError:
        return written.decode("cp850")  # Windows in western Europe


def is_folder(entry: zipfile.ZipInfo) -> bool:
    return entry.filename.endswith(("/", "\\"))


def zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: list[str]) -> Member:
    """Return a zip file's entry as the member that is to be unpacked at `path`."""
    mode = entry.external_attr >> _DOS_ATTRIBUTE_BITS  # Unix's half of the attributes
    if stat.S_ISLNK(mode):
        return Member(path, None)
    return Member(path, partial(archive.open, entry), mode)


@contextmanager
def _members(path: str, note_damage: Callable[[Exception], None]) -> Iterator[list[Member]]:
    """Open an archive and list its members, or raise one of ERRORS."""
    head = _head(path)
    if head.startswith(_OTHER_SIGNATURES):
        raise ValueError("it is a RAR or 7z file; expected a zip or tar file")
    # Tar comes first: zipfile would take a tar file for the last zip file within it.
    if _is_tar(path):
        with tarfile.open(path, encoding="utf-8") as tar:
            yield _tar_members(tar, note_damage)
    elif zipfile.is_zipfile(path):
        with open_zip(path) as archive:
            entries = [entry for entry in archive.infolist() if not is_folder(entry)]
            yield [zip_member(archive, entry, parts(member_name(entry))) for entry in entries]
    else:
        raise ValueError("it is damaged, or is no zip or tar file")


def _tar_members(tar: tarfile.TarFile, note_damage: Callable[[Exception], None]) -> list[Member]:
    found = []
    try:
        for entry in tar:
            _require_short(entry.offset_data + entry.size)
            if entry.isfile() or entry.islnk():  # a hard link is another member's content
                found.append(Member(parts(entry.name), partial(_content, tar, entry), entry.mode))
            elif not entry.isdir():
                found.append(Member(parts(entry.name), None))
    except tarfile.ReadError as error:
        note_damage(error)
    # Compression has one checksum, at the end. If that fails, no member can be trusted.
    assert tar.fileobj is not None
    while tar.fileobj.read(CHUNK_BYTES):
        _require_short(tar.fileobj.tell())
    return found


def _require_short(length: int) -> None:
    if length > _LONGEST_TAR_BYTES:
        raise ValueError("it is far past the size limit")


def _content(tar: tarfile.TarFile, entry: tarfile.TarInfo) -> IO[bytes]:
    with suppress(KeyError):
        content = tar.extractfile(entry)
        if content is not None:
            return content
    raise ValueError("it is a link to no file")


def cause_of(error: Exception) -> str:
    """Tell one of ERRORS in a line, without our paths."""
    return str(getattr(error, "strerror", None) or error).partition("\n")[0]


def name_for_windows(name: str) -> str:
    """Return the name, with _ for each forbidden character and before a device's name."""
    allowed = _FORBIDDEN_ON_WINDOWS.sub("_", name)
    return f"_{allowed}" if _WINDOWS_DEVICE.match(allowed) else allowed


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
        if not is_archive(target):
            return
        if depth >= _MAX_DEPTH:
            self._notes.append(
                f"{name} is not unpacked; expected archives at most {_MAX_DEPTH} deep"
            )
            return
        packed = f"{self.root}.{depth}"
        os.replace(target, packed)  # to make way for the folder
        try:
            with _members(packed, partial(self._note_damage, name)) as members:
                self.add_all(members, path, depth + 1)
        except ERRORS as error:
            self._note_damage(name, error)

    def _note_damage(self, name: str, error: Exception) -> None:
        self._notes.append(f"{name} cannot be unpacked: {cause_of(error)}")

    def _place_for(self, path: list[str]) -> str:
        """Return where a file is written: under its own name, unless the system forbids that."""
        allowed = path
        if sys.platform == "win32":
            allowed = [name_for_windows(part) for part in path]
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
