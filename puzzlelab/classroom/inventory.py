"""What a submission holds, found by what its files are and not by their names. Runs in a worker."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources, syntax
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines
from puzzlelab.classroom import downloads
from puzzlelab.classroom.downloads import Submission
from puzzlelab.classroom.grade import OWN_FILES, README
from puzzlelab.classroom.grader import Contents, FoundPrograms, WantedEncoding
from puzzlelab.classroom.launching import Launch
from puzzlelab.classroom.marks import similarity

_SCRIPTS = (".py", ".sh", ".js", ".pl", ".rb")
_CODE = (*_SCRIPTS, ".c", ".cpp", ".cc", ".h", ".java", ".ml", ".rs", ".go", ".hs")
_MAY_BE_ASP = (".lp", ".asp", ".txt", ".pl", ".cl", ".clingo", "")
_RULE = re.compile(r":-\s*(not\s+)?(#count|[a-z]\w*\()")
_MOST_NOTES = 3  # of each sort


class Inventory(NamedTuple):
    encodings: list[str]  # ASP programs for the assignment, as paths within it, the likeliest first
    asp_files: list[str]  # those, and all others that have rules
    launches: list[Launch]
    demands: dict[str, str]  # as in a Mark
    fingerprints: dict[str, frozenset[int]]  # of each of those programs, by name
    notes: list[str]


class _Encoding(NamedTuple):
    """An ASP file, with the signs that it is the one to grade."""

    path: str
    text: str
    is_named: bool  # as in the assignment
    derives_output: bool
    includes: Sequence[str] = ()  # real paths
    fingerprint: frozenset[int] | None = None  # None if it does not parse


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
    encodings = _read_encodings(contents, wanted)
    fingerprints = {one.path: one.fingerprint for one in encodings if one.fingerprint is not None}

    embedding = [path for path, code in contents.code.items() if _holds_rules(code)]
    notes += [f"{path} holds ASP rules" for path in embedding[:_MOST_NOTES]]
    with_rules = [path for path, text in contents.asp.items() if ":-" in text]

    programs = find_programs(contents, build) if find_programs else FoundPrograms([], [])
    notes += programs.notes
    if find_programs:
        # These may never be run, and then this is all that is said of them.
        broken = [path for path in with_rules if path not in fingerprints]
        notes += [f"{path} does not parse" for path in broken[:_MOST_NOTES]]
        of_code = similarity.of_code(contents.code.values())
        for launch in programs.launches:
            fingerprints[launch.name] = of_code

    likeliest = _likeliest(encodings, root, wanted)
    program_files = likeliest + [launch.name for launch in programs.launches]
    return Inventory(
        encodings=likeliest,
        asp_files=list(dict.fromkeys(likeliest + with_rules)),
        launches=programs.launches,
        demands={
            README: _readme(root, program_files),
            OWN_FILES: "yes" if with_rules and not embedding else "no",
        },
        fingerprints=fingerprints,
        notes=notes,
    )


def suffix_of(path: str) -> str:
    """Return a file's suffix in lower case, as '.py'."""
    _, suffix = os.path.splitext(path)
    return suffix.lower()


def _depth(path: str) -> int:
    return path.count("/")


def _read_contents(root: str) -> Contents:
    paths = []
    for folder, _, names in os.walk(root):
        for name in names:
            if suffix_of(name) in _CODE + _MAY_BE_ASP:
                paths.append(Path(folder, name).relative_to(root).as_posix())
    contents = Contents(root, texts={}, asp={}, code={})
    for path in sorted(paths, key=lambda path: (_depth(path), path)):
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


def _read_encodings(contents: Contents, wanted: WantedEncoding) -> list[_Encoding]:
    """Parse each ASP file that is more than an instance."""
    encodings = []
    for path, text in contents.asp.items():
        is_named = os.path.basename(path).lower().startswith(f"{wanted.stem}.")
        if not is_named and not re.search(r":-|#include|\{", text):
            continue
        os.chdir(os.path.dirname(os.path.join(contents.root, path)))  # for its #include lines
        try:
            own, *included = sources.with_includes([sources.read(os.path.basename(path))])
            statements = syntax.statements([own])
        except PuzzleError:  # it is still the program, if it looks like one, and gets that error
            looks_like_it = f"{wanted.predicate}(" in text and not _is_drawing(text)
            encodings.append(_Encoding(path, text, is_named, looks_like_it))
            continue
        rules = [one.node for one in statements if one.part == "base" and one.source]
        derives_output = False
        for rule in rules:
            is_fact = not re.search(":-|{", str(rule))
            if not is_fact and (wanted.predicate, wanted.arity) in syntax.derived(rule):
                derives_output = True
        includes = [os.path.realpath(str(source.path)) for source in included]
        fingerprint = similarity.of_asp(str(rule) for rule in rules)
        encodings.append(_Encoding(path, text, is_named, derives_output, includes, fingerprint))
    return encodings


def _is_drawing(text: str) -> bool:
    return "&display" in text


def _likeliest(encodings: list[_Encoding], root: str, wanted: WantedEncoding) -> list[str]:
    """Return the path of the encoding to grade, followed by those of its serious rivals."""
    included = {path for encoding in encodings for path in encoding.includes}

    def is_included(encoding: _Encoding) -> bool:
        return os.path.realpath(os.path.join(root, encoding.path)) in included

    def has_a_sign(encoding: _Encoding) -> bool:
        return encoding.derives_output or encoding.is_named

    candidates = [
        encoding
        for encoding in encodings
        if has_a_sign(encoding) or (wanted.is_required and not _is_drawing(encoding.text))
    ]
    if not candidates:
        return []
    best, *others = sorted(
        candidates,
        key=lambda encoding: (  # False sorts before True
            not encoding.derives_output,
            not encoding.is_named,
            is_included(encoding),
            _depth(encoding.path),
            -len(encoding.text),
        ),
    )
    rivals = [other.path for other in others if has_a_sign(other) and not is_included(other)]
    return [best.path, *rivals]
