"""A class's submissions: Moodle's download, zipped or not, or a folder with an entry for each."""

import os
import re
import zipfile
import zlib
from collections import Counter
from functools import partial
from typing import IO, NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom import archive_formats, archives, likeness
from puzzlelab.classroom.archive_formats import Member

# As in 'Ana Ruiz_11_assignsubmission_file_kb.lp'. A folder's name ends before the file's.
_MOODLE = re.compile(
    r"(?P<prefix>(?P<student>.*?)(?:_(?P<number>\d*))?_assignsubmission_[a-z]+)(?:_(?P<file>.*))?",
    re.DOTALL,
)
# What systems and tools leave among the students. Any other name may be a student's.
_NO_STUDENT = re.compile(
    r"__MACOSX|__pycache__|Icon\r|Thumbs\.db|\._.*|\.~lock\..*|\.\w+_cache|\.?venv"
    r"|\.(DS_Store|directory|localized|git|gitignore|gitkeep|gitattributes|svn|idea|vscode)"
)
_FOLDER = "."  # ends the path of an entry that only says that its folder is there


class Entry(NamedTuple):
    """A file that was handed in."""

    location: str  # on disk, or in the class's zip file; '' for a link or what is no file
    path: list[str]  # its folders and its name, within the class or within the submission


class Submission(NamedTuple):
    name: str
    number: str  # Moodle's, if any
    archive: str | None  # the class's zip file, if the files are in one
    files: list[Entry]
    prefix: str = ""  # as in the download, without a last '_': 'Ana Ruiz_11_assignsubmission_file'
    group: str = ""  # if the download repeats a group's files for each of its members


class _Author(NamedTuple):
    name: str
    number: str


def single(path: str) -> Submission:
    """Return the submission that is this one file."""
    name = os.path.basename(path)
    return Submission(name, "", None, [Entry(os.path.abspath(path), [_unhidden(name)])])


def of_folder(path: str) -> Submission:
    """Return the submission that is this folder."""
    return Submission(path, "", None, _in_folder(path, [], None))


def of_class(place: str, usual_files: str, leave_out: str | None = None) -> list[Submission]:
    """List the submissions in a folder or a zip file, leaving out the folder for the marks.

    `usual_files` matches the names that the assignment gives its files.
    """
    archive = None if os.path.isdir(place) else os.path.abspath(place)
    entries = _without_litter(_in_zip(place) if archive else _in_class_folder(place, leave_out))
    if entries and all(entry.path[0] == ".." for entry in entries):
        raise PuzzleError(f"{place}: refused, as all that it holds points outside its folder")
    entries = _without_litter(_unwrapped(entries, is_zipped=bool(archive)))
    if archive and _is_one_delivery(entries, usual_files):
        return [single(place)]

    by_author = _by_author(entries)
    if not by_author:
        raise PuzzleError(f"{place}: no submission here; expected a folder or file for each")
    namesakes = Counter(author.name for author in by_author)
    prefixes = _prefixes(entries)
    groups = _groups(entries, archive)
    found = []
    for author, files in sorted(by_author.items()):
        name = author.name
        if namesakes[name] > 1:
            name += f" ({author.number})"
        prefix = prefixes.get(author, "")
        group = groups.get(author, "")
        found.append(Submission(name, author.number, archive, files, prefix, group))
    return found


def _unhidden(name: str) -> str:
    """Return a name for a file that is a whole submission, so that it is not taken for litter."""
    return f"_{name}" if archives.is_litter(name) else name


def _without_litter(entries: list[Entry]) -> list[Entry]:
    named = [entry for entry in entries if entry.path not in ([], [_FOLDER])]
    return [entry for entry in named if not _NO_STUDENT.fullmatch(entry.path[0])]


def _unwrapped(entries: list[Entry], is_zipped: bool) -> list[Entry]:
    """Take off a folder that holds the class, or a part of it, and not one student's work."""
    inside: dict[str, set[str]] = {}
    for entry in entries:
        top, *below = entry.path
        inside.setdefault(top, set()).update(below[:1])
    visible = [top for top in inside if not top.startswith(".") or _MOODLE.fullmatch(top)]
    wrappers = set()
    for top in visible:
        if _MOODLE.fullmatch(top) or not inside[top]:
            continue
        students = {_author_of(name) for name in inside[top] if _MOODLE.fullmatch(name)}
        is_alone = len(visible) == 1
        if len(students) > 1 or (is_alone and (is_zipped or students)):
            wrappers.add(top)
    return [
        Entry(entry.location, entry.path[1:]) if entry.path[0] in wrappers else entry
        for entry in entries
    ]


def _is_one_delivery(entries: list[Entry], usual_files: str) -> bool:
    """Tell whether this is a student's own zip file: the assignment's files are at its top."""
    if any(_MOODLE.fullmatch(entry.path[0]) for entry in entries):
        return False
    usual = re.compile(rf"{usual_files}|readme\.(txt|md)", re.IGNORECASE)
    at_top = [entry for entry in entries if usual.fullmatch("/".join(entry.path))]
    return len(at_top) > 1


def _author_of(top: str) -> _Author:
    moodle = _MOODLE.fullmatch(top)
    if moodle:
        return _Author(moodle["student"], moodle["number"] or "")
    return _Author(top, "")


def _by_author(entries: list[Entry]) -> dict[_Author, list[Entry]]:
    """Group a class's files by the first part of their paths, and take that part off."""
    grouped: dict[_Author, list[Entry]] = {}
    for entry in entries:
        top, *path = entry.path
        moodle = _MOODLE.fullmatch(top)
        if top == "..":  # it is in no student's folder, so its own row tells of it
            top = "/".join(entry.path)
            path = entry.path
        elif moodle and moodle["file"]:
            path.insert(0, moodle["file"])
        elif not path:  # a lone file is a submission too
            path = [_unhidden(top)]
        files = grouped.setdefault(_author_of(top), [])
        if path[-1] != _FOLDER:
            files.append(Entry(entry.location, path))
    return grouped


def _prefixes(entries: list[Entry]) -> dict[_Author, str]:
    """Return how Moodle begins each author's names; of several ways, that for uploaded files."""
    prefixes: dict[_Author, str] = {}
    for entry in entries:
        moodle = _MOODLE.fullmatch(entry.path[0])
        if moodle:
            author = _author_of(entry.path[0])
            if author not in prefixes or moodle["prefix"].endswith("_file"):
                prefixes[author] = moodle["prefix"]
    return prefixes


def _groups(entries: list[Entry], archive: str | None) -> dict[_Author, str]:
    """Return the group of each author who has one. Moodle names its members 'Group-Name'."""
    may_be_members = []
    for entry in entries:
        moodle = _MOODLE.fullmatch(entry.path[0])
        if moodle and "-" in moodle["student"]:
            may_be_members.append(entry)
    checksums = _checksums(may_be_members, archive)
    contents = {}
    for author, files in _by_author(may_be_members).items():
        contents[author] = {"/".join(file.path): checksums.get(file.location) for file in files}
    names = [author.name for author in contents]
    return dict(zip(contents, likeness.groups(names, list(contents.values())), strict=True))


def _checksums(entries: list[Entry], archive: str | None) -> dict[str, int]:
    """Return the CRC of each of these files that can be read, by its location."""
    if archive:
        with zipfile.ZipFile(archive) as download:
            return {member.filename: member.CRC for member in download.infolist()}
    checksums = {}
    for entry in entries:
        if os.path.isfile(entry.location) and os.access(entry.location, os.R_OK):
            checksum = 0
            with open(entry.location, "rb") as file:
                while chunk := file.read(archive_formats.CHUNK_BYTES):
                    checksum = zlib.crc32(chunk, checksum)
            checksums[entry.location] = checksum
    return checksums


def _in_zip(path: str) -> list[Entry]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except archive_formats.ERRORS as error:
        cause = getattr(error, "strerror", None) or "expected a folder or a zip file"
        raise PuzzleError(f"{path}: cannot read: {cause}") from None
    entries = []
    for member in members:
        inside = archive_formats.parts(archive_formats.member_name(member))
        if not archive_formats.is_folder(member):
            entries.append(Entry(member.filename, inside))
        elif ".." not in inside:  # even an empty folder is a submission
            entries.append(Entry("", [*inside, _FOLDER]))
    return entries


def _in_class_folder(top: str, leave_out: str | None) -> list[Entry]:
    """List a class's files. A link at the top is the teacher's own, so it is followed."""
    unwanted = os.path.realpath(leave_out) if leave_out else None
    try:
        names = os.listdir(top)
    except OSError as error:
        raise PuzzleError(f"{top}: cannot read: {error.strerror}") from None
    entries = []
    for name in names:
        if not _NO_STUDENT.fullmatch(name):
            entries += _at(os.path.realpath(os.path.join(top, name)), [_as_part(name)], unwanted)
    return entries


def _in_folder(folder: str, inside: list[str], unwanted: str | None) -> list[Entry]:
    try:
        names = os.listdir(folder)
    except OSError:
        return [Entry(os.path.abspath(folder), inside or ["folder"])]  # unpacking notes the cause
    entries = []
    for name in names:
        if not _NO_STUDENT.fullmatch(name):
            location = os.path.join(os.path.realpath(folder), name)
            entries += _at(location, [*inside, _as_part(name)], unwanted)
    return entries


def _at(location: str, path: list[str], unwanted: str | None) -> list[Entry]:
    """List the file or the folder at one place on disk. A link could point anywhere."""
    if location == unwanted:
        return []
    if os.path.islink(location):
        return [Entry("", path)]
    if os.path.isdir(location):
        return [Entry("", [*path, _FOLDER]), *_in_folder(location, path, unwanted)]
    return [Entry(location if os.path.isfile(location) else "", path)]


def _as_part(name: str) -> str:
    (part,) = archive_formats.parts(name.replace("\\", "_"))
    return part


def unpack(submission: Submission, root: str) -> list[str]:
    """Write a submission's files below `root`. Return notes on any that could not be unpacked."""
    unpacker = archives.Unpacker(root)
    os.makedirs(root, exist_ok=True)
    try:
        if submission.archive:
            with zipfile.ZipFile(submission.archive) as archive:
                members = [
                    archive_formats.zip_member(archive, archive.getinfo(entry.location), entry.path)
                    for entry in submission.files
                ]
                unpacker.add_all(members)
        else:
            unpacker.add_all([_on_disk(entry) for entry in submission.files])
    except archive_formats.ERRORS as error:
        cause = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot be unpacked: {cause}") from None
    return unpacker.notes


def _on_disk(entry: Entry) -> Member:
    if not entry.location:
        return Member(entry.path, None)
    mode = os.stat(entry.location).st_mode if os.path.exists(entry.location) else 0
    return Member(entry.path, partial(_open, entry.location), mode)


def _open(location: str) -> IO[bytes]:
    return open(location, "rb")
