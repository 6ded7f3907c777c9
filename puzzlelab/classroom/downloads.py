"""A class's submissions: Moodle's download, zipped or not, or a folder with an entry for each."""

import os
import re
import unicodedata
import zlib
from collections import Counter
from itertools import filterfalse
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.classroom import archives
from puzzlelab.classroom.archives import Member
from puzzlelab.classroom.marks import similarity

# As in 'Ana Ruiz_11_assignsubmission_file_kb.lp'. A folder's name ends before the file's.
_MOODLE = re.compile(
    r"(?P<student>.*?)(?:_(?P<number>\d*))?_assignsubmission_[a-z]+(?:_(?P<file>.*))?",
    re.DOTALL,
)
# What systems and tools leave among the students. Any other name may be a student's.
_NO_STUDENT = re.compile(
    r"__MACOSX|__pycache__|Icon\r|Thumbs\.db|\._.*|\.~lock\..*|\.\w+_cache|\.?venv"
    r"|\.(DS_Store|directory|localized|git|gitignore|gitkeep|gitattributes|svn|idea|vscode)"
)
_FOLDER = "."  # ends the path of an Upload that only says that its folder is there


class Upload(NamedTuple):
    """A file that was handed in."""

    location: str  # on disk, or in the class's zip file; '' for a link or what is no file
    path: list[str]  # its folders and its name, within the class or within the submission


class Submission(NamedTuple):
    name: str
    number: str  # Moodle's, if any
    archive: str | None  # the class's zip file, if the files are in one
    files: list[Upload]
    group: str = ""  # if the download repeats a group's files for each of its members


class Author(NamedTuple):
    name: str
    number: str  # Moodle's, or ''


def single(path: str) -> Submission:
    """Return the submission that is this one file or folder."""
    if os.path.isdir(path):
        return Submission(path, "", None, _in_folder(path, []))
    upload = Upload(os.path.abspath(path), [_unhidden(os.path.basename(path))])
    return Submission(path, "", None, [upload])


def is_of_several(path: str) -> bool:
    """Tell whether a folder or a zip file has Moodle's names of more than one student."""
    try:
        uploads = _in_folder(path, []) if os.path.isdir(path) else _in_zip(path)
    except PuzzleError:  # a tar file, or a damaged one
        return False
    names = {name for upload in uploads for name in upload.path}
    return len({author_of(name) for name in names if _MOODLE.fullmatch(name)}) > 1


def of_class(place: str, usual_files: str) -> list[Submission]:
    """List the submissions in a folder or a zip file.

    `usual_files` matches the names that the assignment gives its files.
    """
    archive = None if os.path.isdir(place) else os.path.abspath(place)
    uploads = _without_litter(_in_zip(place) if archive else _in_folder(place, [], is_class=True))
    if uploads and all(upload.path[0] == ".." for upload in uploads):
        raise PuzzleError(f"{place}: refused, as all that it holds points outside its folder")
    uploads = _without_litter(_unwrapped(uploads, is_zipped=bool(archive)))
    if archive and _is_one_delivery(uploads, usual_files):
        return [single(place)._replace(name=os.path.basename(place))]

    by_author = _by_author(uploads)
    if not by_author:
        raise PuzzleError(f"{place}: no submission here; expected a folder or file for each")
    namesakes = Counter(author.name for author in by_author)
    groups = _groups(uploads, archive)
    found = []
    for author, files in sorted(by_author.items()):
        name = with_number(*author) if namesakes[author.name] > 1 else author.name
        found.append(Submission(name, author.number, archive, files, groups.get(author, "")))
    return found


def with_number(name: str, number: str) -> str:
    """Return the name of one who has a namesake."""
    return f"{name} ({number})" if number else name


def without_number(name: str, number: str) -> str:
    """Undo `with_number`."""
    return name.removesuffix(f" ({number})")


def words_of(text: str) -> set[str]:
    """Return a text's words and numbers, to compare names whatever their case and accents."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    plain = plain.casefold().translate(str.maketrans("łøđı", "lodi"))  # these do not come apart
    joined = re.sub("['’]", "", plain)  # as in Moodle's download
    return set(re.findall(r"[^\W\d_]+|\d+", f"{plain} {joined}"))


def _unhidden(name: str) -> str:
    """Return a name for a file that is a whole submission, so that it is not taken for litter."""
    return f"_{name}" if archives.is_litter(name) else name


def _without_litter(uploads: list[Upload]) -> list[Upload]:
    named = [upload for upload in uploads if upload.path not in ([], [_FOLDER])]
    return [upload for upload in named if not _NO_STUDENT.fullmatch(upload.path[0])]


def _unwrapped(uploads: list[Upload], is_zipped: bool) -> list[Upload]:
    """Take off a folder that holds the class, or a part of it, and not one student's work."""
    inside: dict[str, set[str]] = {}
    for upload in uploads:
        top, *below = upload.path
        inside.setdefault(top, set()).update(below[:1])
    visible = [top for top in inside if not top.startswith(".") or _MOODLE.fullmatch(top)]
    wrappers = set()
    for top in visible:
        if _MOODLE.fullmatch(top) or not inside[top]:
            continue
        students = {author_of(name) for name in inside[top] if _MOODLE.fullmatch(name)}
        is_alone = len(visible) == 1
        if len(students) > 1 or (is_alone and (is_zipped or students)):
            wrappers.add(top)
    return [
        Upload(upload.location, upload.path[1:]) if upload.path[0] in wrappers else upload
        for upload in uploads
    ]


def _is_one_delivery(uploads: list[Upload], usual_files: str) -> bool:
    """Tell whether this is a student's own zip file: the assignment's files are at its top."""
    if any(_MOODLE.fullmatch(upload.path[0]) for upload in uploads):
        return False
    usual = re.compile(rf"{usual_files}|readme\.(txt|md)", re.IGNORECASE)
    at_top = [upload for upload in uploads if usual.fullmatch("/".join(upload.path))]
    return len(at_top) > 1


def author_of(top: str) -> Author:
    """Return whose work a file or folder at the top of a download is."""
    moodle = _MOODLE.fullmatch(top)
    if moodle:
        return Author(moodle["student"], moodle["number"] or "")
    return Author(top, "")


def _by_author(uploads: list[Upload]) -> dict[Author, list[Upload]]:
    """Group a class's files by the first part of their paths, and take that part off."""
    grouped: dict[Author, list[Upload]] = {}
    for upload in uploads:
        top, *path = upload.path
        moodle = _MOODLE.fullmatch(top)
        if top == "..":  # it is in no student's folder, so its own row tells of it
            top = "/".join(upload.path)
            path = upload.path
        elif moodle and moodle["file"]:
            path.insert(0, moodle["file"])
        elif not path:  # a lone file is a submission too
            path = [_unhidden(top)]
        files = grouped.setdefault(author_of(top), [])
        if path[-1] != _FOLDER:
            files.append(Upload(upload.location, path))
    return grouped


def _groups(uploads: list[Upload], archive: str | None) -> dict[Author, str]:
    """Return the group of each author who has one. Moodle names its members 'Group-Name'."""
    may_be_members = []
    for upload in uploads:
        moodle = _MOODLE.fullmatch(upload.path[0])
        if moodle and "-" in moodle["student"]:
            may_be_members.append(upload)
    checksums = _checksums(may_be_members, archive)
    contents = {}
    for author, files in _by_author(may_be_members).items():
        contents[author] = {"/".join(file.path): checksums.get(file.location) for file in files}
    names = [author.name for author in contents]
    return dict(zip(contents, similarity.groups(names, list(contents.values())), strict=True))


def _checksums(uploads: list[Upload], archive: str | None) -> dict[str, int]:
    """Return the CRC of each of these files that can be read, by its location."""
    if archive:
        with archives.open_zip(archive) as download:
            return {member.filename: member.CRC for member in download.infolist()}
    checksums = {}
    for upload in uploads:
        if os.path.isfile(upload.location) and os.access(upload.location, os.R_OK):
            checksum = 0
            with open(upload.location, "rb") as file:
                while chunk := file.read(archives.CHUNK_BYTES):
                    checksum = zlib.crc32(chunk, checksum)
            checksums[upload.location] = checksum
    return checksums


def _in_zip(path: str) -> list[Upload]:
    try:
        with archives.open_zip(path) as archive:
            members = archive.infolist()
    except archives.ERRORS as error:
        cause = getattr(error, "strerror", None) or "expected a folder or a zip file"
        raise PuzzleError(f"{path}: cannot read: {cause}") from None
    uploads = []
    for member in members:
        inside = archives.parts(archives.member_name(member))
        if not archives.is_folder(member):
            uploads.append(Upload(member.filename, inside))
        elif ".." not in inside:  # even an empty folder is a submission
            uploads.append(Upload("", [*inside, _FOLDER]))
    return uploads


def _in_folder(folder: str, inside: list[str], is_class: bool = False) -> list[Upload]:
    """List a folder's files. A link could point anywhere; only one at a class's top is followed."""
    try:
        names = os.listdir(folder)
    except OSError as error:
        if is_class:
            raise PuzzleError(f"{folder}: cannot read: {error.strerror}") from None
        return [Upload(os.path.abspath(folder), inside or ["folder"])]  # unpacking notes the cause
    uploads = []
    for name in filterfalse(_NO_STUDENT.fullmatch, names):
        location = os.path.join(os.path.realpath(folder), name)
        path = [*inside, *archives.parts(name.replace("\\", "_"))]
        if os.path.islink(location) and not is_class:
            uploads.append(Upload("", path))
        elif os.path.isdir(location):
            uploads += [Upload("", [*path, _FOLDER]), *_in_folder(location, path)]
        else:
            uploads.append(Upload(location if os.path.isfile(location) else "", path))
    return uploads


def unpack(submission: Submission, root: str) -> list[str]:
    """Write a submission's files below `root`. Return notes on any that could not be unpacked."""
    unpacker = archives.Unpacker(root)
    os.makedirs(root, exist_ok=True)
    try:
        if submission.archive:
            with archives.open_zip(submission.archive) as archive:
                members = [
                    archives.zip_member(archive, archive.getinfo(upload.location), upload.path)
                    for upload in submission.files
                ]
                unpacker.add_all(members)
        else:
            unpacker.add_all([_on_disk(upload) for upload in submission.files])
    except archives.ERRORS as error:
        raise PuzzleError(f"cannot be unpacked: {archives.cause_of(error)}") from None
    return unpacker.notes


def _on_disk(upload: Upload) -> Member:
    if not upload.location:
        return Member(upload.path, None)
    mode = os.stat(upload.location).st_mode if os.path.exists(upload.location) else 0
    return Member(upload.path, lambda: open(upload.location, "rb"), mode)
