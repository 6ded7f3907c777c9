"""What a submission holds, found by what its files are and not by their names. Runs in a worker."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines
from puzzlelab.classroom import choosing_files, downloads
from puzzlelab.classroom.downloads import Submission
from puzzlelab.classroom.grade import NAMES, OWN_FILES, README
from puzzlelab.classroom.grader import Choice, Contents, FoundPrograms, WantedEncoding
from puzzlelab.classroom.launching import Launch
from puzzlelab.classroom.marks import similarity

_SCRIPTS = (".py", ".sh", ".js", ".pl", ".rb")
_CODE = (*_SCRIPTS, ".c", ".cpp", ".cc", ".h", ".java", ".ml", ".rs", ".go", ".hs")
_MAY_BE_ASP = (".lp", ".asp", ".txt", ".pl", ".cl", ".clingo", "")
_RULE = re.compile(r":-\s*(not\s+)?(#count|[a-z]\w*\()")
# Two words or more, and neither a file's name nor a group's.
_PERSON = re.compile(r"(?i)(?!(group|grupo|team|equipo)\b)[^\d_/\\]+ [^\d_/\\.]+\.?")
_MOST_NOTES = 3  # of each sort


class Inventory(NamedTuple):
    choices: list[Choice]  # as in a Delivery, and so are the next two
    asp_files: list[str]
    launches: list[Launch]
    demands: dict[str, str]  # as in a Mark
    of_code: frozenset[int]  # the fingerprint of all that is launched
    notes: list[str]


def take(
    submission: Submission,
    root: str,
    wanted: WantedEncoding,
    find_programs: Callable[[Contents, Sequence[str]], FoundPrograms] | None,
    build: Sequence[str],
) -> Inventory:
    """Unpack a submission below `root`, and find what there is to grade."""
    notes = downloads.unpack(submission, root)
    if submission.group:
        notes.append(f"taken for the work of group {submission.group}, which each member has")
    os.environ.pop("CLINGOPATH", None)
    contents = _read_contents(root)
    choices, broken = choosing_files.choices(contents, wanted)

    embedding = [path for path, code in contents.code.items() if _holds_rules(code)]
    notes += [f"{path} holds ASP rules" for path in embedding[:_MOST_NOTES]]
    with_rules = [path for path, text in contents.asp.items() if re.search(r":[-~]|\{", text)]

    programs = find_programs(contents, build) if find_programs else FoundPrograms([], [])
    notes += programs.notes
    if find_programs:
        # These may never be run, and then this is all that is said of them.
        notes += [f"{path} does not parse" for path in broken[:_MOST_NOTES]]

    likeliest = [choice.paths[0] for choice in choices]
    asp_files = list(dict.fromkeys(likeliest + with_rules))
    written = {path: contents.texts[path] for path in [*asp_files, *contents.code]}
    return Inventory(
        choices=choices,
        asp_files=asp_files,
        launches=programs.launches,
        demands={
            README: _readme(root, likeliest + [launch.name for launch in programs.launches]),
            OWN_FILES: "yes" if with_rules and not embedding else "no",
            NAMES: _names_author(submission, written),
        },
        of_code=similarity.of_code(contents.code.values() if programs.launches else ()),
        notes=notes,
    )


def suffix_of(path: str) -> str:
    """Return a file's suffix in lower case, as '.py'."""
    _, suffix = os.path.splitext(path)
    return suffix.lower()


def _read_contents(root: str) -> Contents:
    paths = []
    for folder, _, names in os.walk(root):
        for name in names:
            if suffix_of(name) in _CODE + _MAY_BE_ASP:
                paths.append(Path(folder, name).relative_to(root).as_posix())
    contents = Contents(root, texts={}, asp={}, code={})
    for path in sorted(paths, key=lambda path: (path.count("/"), path)):
        with suppress(PuzzleError):  # it is no text
            contents.texts[path] = lines.read_content(os.path.join(root, path))
    for path, text in contents.texts.items():
        if _is_asp(path, text):
            contents.asp[path] = text
        elif suffix_of(path) in _CODE or text.startswith("#!"):
            contents.code[path] = text
    return contents


def _is_asp(path: str, text: str) -> bool:
    if path.lower().endswith((".lp", ".asp", ".lp.txt")):
        return True
    if suffix_of(path) not in _MAY_BE_ASP or not _RULE.search(text) or "#include" in text:
        return False
    return sources.parses([sources.Source(path, text)])


def _holds_rules(code: str) -> bool:
    """Tell whether code has ASP rules in it. A single one may be only quoted in a docstring."""
    return len(_RULE.findall(similarity.without_comments(code))) > 1


def _readme(root: str, programs: list[str]) -> str:
    """Return 'yes' for a README.txt, or else the name of another README, or 'no'.

    Look beside a program or above it: the course's own examples come with a README.txt too.
    """
    found = []
    for path in Path(root).rglob("*"):
        if path.stem.lower() == "readme" and path.is_file():
            folder = path.relative_to(root).as_posix().removesuffix(path.name)
            if not programs or any(program.startswith(folder) for program in programs):
                found.append(path.name)
    if any(name.lower() == README.lower() for name in found):
        return "yes"
    return min(found, default="no")


def _names_author(submission: Submission, texts: Mapping[str, str]) -> str:
    """Return 'yes', or 'no' with the files that lack a word of the name; '' if that is unknown."""
    name = downloads.without_number(submission.name, submission.number)
    name = name.removeprefix(f"{submission.group}-")
    if not _PERSON.fullmatch(unicodedata.normalize("NFC", name)) or not texts:
        return ""
    words = downloads.words_of(name)
    lacking = [path for path, text in texts.items() if text and words - downloads.words_of(text)]
    return f"no: {', '.join(map(os.path.basename, lacking))}" if lacking else "yes"
