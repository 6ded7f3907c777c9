"""Knowing a zip or tar file by its content, and listing its members. Nothing is written here."""

import lzma
import os
import re
import stat
import tarfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO, NamedTuple

SUFFIXES = (".zip", ".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2", ".rar", ".7z")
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


class Member(NamedTuple):
    """Something in an archive or a folder, other than a folder."""

    path: list[str]
    open: Callable[[], IO[bytes]] | None  # None for a link, a device and the like
    mode: int = 0


def is_archive(path: str) -> bool:
    """Tell whether a file is an archive by its content, or claims to be one by its name."""
    if path.lower().endswith(SUFFIXES):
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
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as archive:
        return not _DOCUMENT_MEMBERS.isdisjoint(archive.namelist())
    return False


def _is_tar(path: str) -> bool:
    with suppress(tarfile.ReadError), tarfile.open(path) as archive:
        return archive.next() is not None  # any file of zeros passes for an empty one
    return False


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
def members(path: str, note_damage: Callable[[Exception], None]) -> Iterator[list[Member]]:
    """Open an archive and list its members, or raise one of ERRORS."""
    head = _head(path)
    if head.startswith(_OTHER_SIGNATURES):
        raise ValueError("it is a RAR or 7z file; expected a zip or tar file")
    # Tar comes first: zipfile would take a tar file for the last zip file within it.
    if _is_tar(path):
        with tarfile.open(path, encoding="utf-8") as tar:
            yield _tar_members(tar, note_damage)
    elif zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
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
