"""A class's submissions: Moodle's download, zipped or not, or a folder with an entry for each."""

import os
import re
import zipfile
from collections import Counter
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.grading import archives

# As in 'Ana Ruiz_11_assignsubmission_file_kb.lp'. A folder's name ends before the file's.
_MOODLE = re.compile(
    r"(?P<prefix>(?P<student>.*?)(?:_(?P<number>\d*))?_assignsubmission_[a-z]+)(?:_(?P<file>.*))?",
    re.DOTALL,
)


class Entry(NamedTuple):
    """A file that was handed in."""

    location: str  # on disk, or in the class's zip file; '' stands for a folder that may be empty
    path: list[str]  # its folders and its name, within the class or within the submission


class Submission(NamedTuple):
    name: str
    number: str  # Moodle's, if any
    archive: str | None  # the class's zip file, if the files are in one
    files: list[Entry]
    prefix: str = ""  # as in the download, without a last '_': 'Ana Ruiz_11_assignsubmission_file'


class _Author(NamedTuple):
    name: str
    number: str


def single(path: str) -> Submission:
    """Return the submission that is this one file."""
    name = os.path.basename(path)
    return Submission(name, "", None, [Entry(os.path.abspath(path), [name])])


def of_folder(path: str) -> Submission:
    """Return the submission that is this folder."""
    return Submission(path, "", None, _in_folder(path, None))


def of_class(place: str, usual_files: str, leave_out: str | None = None) -> list[Submission]:
    """List the submissions in a folder or a zip file, leaving out the folder for the marks.

    `usual_files` matches the names that the assignment gives its files.
    """
    archive = None if os.path.isdir(place) else os.path.abspath(place)
    entries = _without_litter(_in_zip(place) if archive else _in_folder(place, leave_out))
    if _is_wrapped(entries, is_zipped=bool(archive)):
        entries = _without_litter([Entry(entry.location, entry.path[1:]) for entry in entries])
    if archive and _is_one_delivery(entries, usual_files):
        return [single(place)]

    by_author = _by_author(entries)
    if not by_author:
        raise PuzzleError(f"{place}: no submission here; expected a folder or file for each")
    namesakes = Counter(author.name for author in by_author)
    prefixes = _prefixes(entries)
    found = []
    for author, files in sorted(by_author.items()):
        name = author.name
        if namesakes[name] > 1:
            name += f" ({author.number})"
        found.append(Submission(name, author.number, archive, files, prefixes.get(author, "")))
    return found


def _without_litter(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.path and not archives.is_litter(entry.path[0])]


def _is_wrapped(entries: list[Entry], is_zipped: bool) -> bool:
    """Tell whether the whole class lies in one more folder, as it often does in a zip file."""
    tops = {entry.path[0] for entry in entries}
    if len(tops) != 1 or any(len(entry.path) == 1 for entry in entries):
        return False
    if _MOODLE.fullmatch(tops.pop()):
        return False  # a class of one student
    return is_zipped or any(_MOODLE.fullmatch(entry.path[1]) for entry in entries)


def _is_one_delivery(entries: list[Entry], usual_files: str) -> bool:
    """Tell whether this is a student's own zip file: the assignment's files are at its top."""
    usual = re.compile(rf"{usual_files}|readme\.txt", re.IGNORECASE)
    at_top = [entry for entry in entries if usual.fullmatch("/".join(entry.path))]
    return len(at_top) > 1


def _by_author(entries: list[Entry]) -> dict[_Author, list[Entry]]:
    """Group a class's files by the first part of their paths, and take that part off."""
    grouped: dict[_Author, list[Entry]] = {}
    for entry in entries:
        top, *path = entry.path
        moodle = _MOODLE.fullmatch(top)
        if moodle:
            author = _Author(moodle["student"], moodle["number"] or "")
            if moodle["file"]:
                path.insert(0, moodle["file"])
        else:
            author = _Author(top, "")
            path = path or [top]  # a lone file is a submission too
        grouped.setdefault(author, []).append(Entry(entry.location, path))
    return grouped


def _prefixes(entries: list[Entry]) -> dict[_Author, str]:
    """Return how Moodle begins each author's names; of several ways, that for uploaded files."""
    prefixes: dict[_Author, str] = {}
    for entry in entries:
        moodle = _MOODLE.fullmatch(entry.path[0])
        if moodle:
            author = _Author(moodle["student"], moodle["number"] or "")
            if author not in prefixes or moodle["prefix"].endswith("_file"):
                prefixes[author] = moodle["prefix"]
    return prefixes


def _in_zip(path: str) -> list[Entry]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if not archives.is_folder(member)]
    except (OSError, zipfile.BadZipFile) as error:
        cause = getattr(error, "strerror", None) or "expected a folder or a zip file"
        raise PuzzleError(f"{path}: cannot read: {cause}") from None
    return [
        Entry(member.filename, archives.parts(archives.member_name(member), path))
        for member in members
    ]


def _in_folder(top: str, leave_out: str | None) -> list[Entry]:
    entries = []
    unwanted = os.path.realpath(leave_out) if leave_out else None
    for folder, folders, names in os.walk(top, followlinks=False):
        folders[:] = [
            name
            for name in folders
            if not archives.is_litter(name)
            and os.path.realpath(os.path.join(folder, name)) != unwanted
        ]
        inside = archives.parts(os.path.relpath(folder, top), top)
        if len(inside) == 1:  # even an empty folder is a submission
            entries.append(Entry("", [*inside, "."]))
        for name in names:
            location = os.path.abspath(os.path.join(folder, name))
            if os.path.isfile(location):
                path = inside + archives.parts(name.replace("\\", "_"), top)
                entries.append(Entry(location, path))
    return entries


def unpack(submission: Submission, root: str) -> list[str]:
    """Write a submission's files below `root`. Return notes on any that could not be unpacked."""
    unpacker = archives.Unpacker(root)
    os.makedirs(root, exist_ok=True)
    try:
        if submission.archive:
            with zipfile.ZipFile(submission.archive) as archive:
                for entry in submission.files:
                    member = archive.getinfo(entry.location)
                    with archive.open(member) as stream:
                        unpacker.add(entry.path, stream, archives.member_mode(member))
        else:
            for entry in submission.files:
                if entry.location:
                    with open(entry.location, "rb") as file:
                        unpacker.add(entry.path, file, os.stat(entry.location).st_mode)
    except archives.ERRORS as error:
        cause = getattr(error, "strerror", None) or error
        raise PuzzleError(f"cannot be unpacked: {cause}") from None
    return unpacker.notes
