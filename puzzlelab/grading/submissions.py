"""A class's submissions: Moodle's download, zipped or not, or a folder with an entry for each."""

import os
import re
import zipfile
from collections import Counter
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab.grading import archives

_MOODLE = re.compile(r"(.*?)(?:_(\d*))?_assignsubmission_([a-z]+)(?:_(.*))?", re.DOTALL)
_OWN_DELIVERY = re.compile(r"masyukb\.lp|hourmaze\.\w+|readme\.txt", re.IGNORECASE)


class Submission(NamedTuple):
    name: str
    number: str  # Moodle's, if any
    archive: str | None  # the class's zip file, if the files are in one
    files: list[tuple[str, list[str]]]  # where each is, and its path within the submission


def single(path: str) -> Submission:
    name = os.path.basename(path)
    return Submission(name, "", None, [(os.path.abspath(path), [name])])


def of_folder(path: str) -> Submission:
    return Submission(path, "", None, _in_folder(path, None))


def of_class(place: str, leave_out: str | None = None) -> list[Submission]:
    archive = None if os.path.isdir(place) else os.path.abspath(place)
    files = _in_zip(place) if archive else _in_folder(place, leave_out)
    files = [(where, path) for where, path in files if path and not archives.is_litter(path[0])]
    # A zip file often holds the class in one more folder.
    tops = {path[0] for _, path in files}
    is_wrapped = len(tops) == 1 and all(len(path) > 1 for _, path in files)
    is_wrapped = is_wrapped and not _MOODLE.fullmatch(min(tops))
    if is_wrapped and (archive or any(_MOODLE.fullmatch(path[1]) for _, path in files)):
        files = [(where, path[1:]) for where, path in files if not archives.is_litter(path[1])]
    at_top = sum(bool(_OWN_DELIVERY.fullmatch("/".join(path))) for _, path in files)
    if archive and at_top > 1:  # a student's own zip
        return [single(place)]

    grouped: dict[tuple[str, str], list[tuple[str, list[str]]]] = {}
    for where, (entry, *rest) in files:
        if moodle := _MOODLE.fullmatch(entry):
            key, path = (moodle[1], moodle[2] or ""), [*filter(None, [moodle[4]]), *rest]
        else:
            key, path = (entry, ""), rest or [entry]
        grouped.setdefault(key, []).append((where, path))
    if not grouped:
        raise PuzzleError(f"{place}: no submission here; expected a folder or file for each")
    namesakes = Counter(name for name, _ in grouped)
    return [
        Submission(f"{name} ({number})" if namesakes[name] > 1 else name, number, archive, held)
        for (name, number), held in sorted(grouped.items())
    ]


def _in_zip(path: str) -> list[tuple[str, list[str]]]:
    try:
        with zipfile.ZipFile(path) as archive:
            entries = [e for e in archive.infolist() if not e.filename.endswith(("/", "\\"))]
    except (OSError, zipfile.BadZipFile) as error:
        cause = getattr(error, "strerror", None) or "expected a folder or a zip file"
        raise PuzzleError(f"{path}: cannot read: {cause}") from None
    return [(e.filename, archives.parts(archives.member_name(e), path)) for e in entries]


def _in_folder(top: str, leave_out: str | None) -> list[tuple[str, list[str]]]:
    files = []
    unwanted = leave_out and os.path.realpath(leave_out)
    for folder, folders, names in os.walk(top, followlinks=False):
        folders[:] = [
            name
            for name in folders
            if not archives.is_litter(name)
            and os.path.realpath(os.path.join(folder, name)) != unwanted
        ]
        inside = archives.parts(os.path.relpath(folder, top), top)
        if len(inside) == 1:  # even an empty folder is a submission
            files.append(("", [*inside, "."]))
        for name in names:
            path = os.path.abspath(os.path.join(folder, name))
            if os.path.isfile(path):
                files.append((path, [*inside, *archives.parts(name.replace("\\", "_"), top)]))
    return files


def unpack(submission: Submission, root: str) -> list[str]:
    """Write its files below `root`. Returns notes on those that could not be unpacked."""
    unpacker = archives.Unpacker(root)
    os.makedirs(root, exist_ok=True)
    try:
        if submission.archive:
            with zipfile.ZipFile(submission.archive) as archive:
                for where, path in submission.files:
                    with archive.open(where) as stream:
                        unpacker.add(path, stream, archive.getinfo(where).external_attr >> 16)
        for where, path in submission.files if not submission.archive else ():
            if where:
                with open(where, "rb") as file:
                    unpacker.add(path, file, os.stat(where).st_mode)
    except archives.ERRORS as error:
        raise PuzzleError(
            f"cannot be unpacked: {getattr(error, 'strerror', None) or error}"
        ) from None
    return unpacker.notes
