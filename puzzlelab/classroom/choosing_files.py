"""Which ASP files of a submission are its program.

A program may be in several files, and beside it may lie drafts, instances and a drawing. `choices`
lists the few likely sets of files, and `best_grade` tries them in turn.
"""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources, syntax
from puzzlecore.asp.syntax import Signature, Statement
from puzzlecore.errors import PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.grade import Grade
from puzzlelab.classroom.grader import Choice, Contents, WantedEncoding
from puzzlelab.classroom.marks import similarity
from puzzlelab.judge.asp_file import AspFile

_MORE_THAN_FACTS = re.compile(r":[-~]|\{|#include|#show")
_PROJECT = Path(__file__).parents[2]
_OUR_SOLUTIONS = ("*.lp", "*/*KB.lp", "examples/lesson/*.lp")
_MOST_CHOICES = 8
_MOST_FILES_NAMED = 5


@dataclass(frozen=True)
class _File:
    """An ASP file, with the signs that it is the program or a part of it."""

    path: str  # within the submission
    text: str
    is_named: bool  # as in the assignment
    derives_output: bool
    statements: Sequence[Statement] | None = None  # None if it does not parse
    includes: Sequence[str] = ()  # real paths
    fingerprint: frozenset[int] = frozenset()

    @property
    def has_a_sign(self) -> bool:
        return self.derives_output or self.is_named

    @property
    def has_rules(self) -> bool:
        return bool(_MORE_THAN_FACTS.search(self.text))

    @cached_property
    def derives(self) -> set[Signature]:
        return {one for found in self.statements or () for one in syntax.derived(found.node)}

    @cached_property
    def reads(self) -> set[Signature]:
        return {one for found in self.statements or () for one in syntax.read(found.node)}

    def needs(self, other: "_File") -> bool:
        """Tell whether it reads a predicate that it lacks, and that the other file has."""
        return bool((self.reads - self.derives) & other.derives)


class LikelyFiles(NamedTuple):
    choices: list[Choice]  # the likeliest first
    broken: list[str]  # the ASP files that do not parse


def choices(contents: Contents, wanted: WantedEncoding) -> LikelyFiles:
    """In a worker: list the sets of files that may be the program."""
    files = [
        _parsed(contents.root, path, text, wanted)
        for path, text in contents.asp.items()
        if _is_named(path, wanted) or not _is_plain_instance(text, wanted)
    ]
    broken = [file.path for file in files if file.statements is None]
    included = {path for file in files for path in file.includes}

    def is_included(file: _File) -> bool:
        return os.path.realpath(os.path.join(contents.root, file.path)) in included

    files = [file for file in files if file.has_a_sign or not _is_drawing(file.text)]
    files.sort(
        key=lambda file: (  # False sorts before True
            not file.derives_output,
            not file.is_named,
            not file.has_rules,
            is_included(file),
            file.path.count("/"),
            -len(file.text),
        )
    )
    files[1:] = [file for file in files[1:] if not is_included(file)]
    mains = [file for file in files if file.has_a_sign]
    if not mains and wanted.is_required:
        mains = [file for file in files if file.has_rules]

    found: dict[frozenset[str], Choice] = {}
    for group in _groups(mains[:_MOST_CHOICES], files, contents, wanted):
        paths = [file.path for file in group]
        others = [file for file in files if file.has_rules and not is_included(file)]
        left_out = [file.path for file in others if file.path not in paths]
        fingerprint = frozenset[int]().union(*(file.fingerprint for file in group))
        includes = [path for file in group for path in file.includes]
        found.setdefault(frozenset(paths), Choice(paths, includes, left_out, fingerprint))
    return LikelyFiles(list(found.values())[:_MOST_CHOICES], broken)


def _groups(
    mains: list[_File], files: list[_File], contents: Contents, wanted: WantedEncoding
) -> Iterator[list[_File]]:
    """Yield each main file alone, if it can be, and with its parts. Then leave drafts out."""
    parts = {
        main.path: [file for file in files if _is_part(file, main, contents, wanted)]
        for main in mains
    }
    for main in mains:
        if not any(map(main.needs, parts[main.path])):
            yield [main]
        yield [main, *parts[main.path]]
    for main in mains:
        yield [main]
        for draft in parts[main.path]:
            yield [main, *(part for part in parts[main.path] if part is not draft)]
        for part in parts[main.path]:
            yield [main, part]


def _is_part(file: _File, main: _File, contents: Contents, wanted: WantedEncoding) -> bool:
    """Tell whether a file may have been meant to run with the main one."""
    if file is main or os.path.dirname(file.path) != os.path.dirname(main.path):
        return False
    given = {name for name, _arity in file.derives - file.reads}
    has_puzzle_beside = f"{os.path.splitext(file.path)[0]}.txt" in contents.texts
    if not given.isdisjoint(wanted.inputs) or has_puzzle_beside:
        return False  # it is an instance
    if (wanted.predicate, wanted.arity) in file.derives and not file.derives_output:
        return file.needs(main)  # or else it is a stored solution
    if file.derives & main.derives:  # two wrong drafts together might be right by chance
        return file.needs(main) or main.needs(file)
    return file.has_rules or "#const" in file.text or main.needs(file)


def _is_named(path: str, wanted: WantedEncoding) -> bool:
    return os.path.basename(path).lower().startswith(f"{wanted.stem}.")


def _is_plain_instance(text: str, wanted: WantedEncoding) -> bool:
    """Tell an instance without parsing it. If the inputs are unknown, any facts may be one."""
    if _MORE_THAN_FACTS.search(text):
        return False
    stated = predicate_names(text)
    return not stated.isdisjoint(wanted.inputs or stated)


def predicate_names(text: str) -> set[str]:
    """Return the names of the predicates with arguments in some facts, without parsing them."""
    return set(re.findall(r"\b[a-z]\w*(?=\()", re.sub("%.*", "", text)))


def _is_drawing(text: str) -> bool:
    return "&display" in text


def _parsed(root: str, path: str, text: str, wanted: WantedEncoding) -> _File:
    is_named = _is_named(path, wanted)
    folder = os.path.dirname(os.path.join(root, path))
    try:
        with leftovers.working_in(folder):  # for its #include lines
            own, *included = sources.with_includes([sources.read(os.path.basename(path))])
            statements = [one for one in syntax.statements([own]) if one.source]
    except PuzzleError:  # it is still the program, if it looks like one, and gets that error
        return _File(path, text, is_named, f"{wanted.predicate}(" in text and not _is_drawing(text))
    rules = {str(one.node): one.node for one in statements if one.part != "display"}
    derives_output = any(
        re.search(":-|{", written) and (wanted.predicate, wanted.arity) in syntax.derived(rule)
        for written, rule in rules.items()
    )
    includes = [os.path.realpath(os.path.join(folder, str(source.path))) for source in included]
    fingerprint = similarity.of_asp(rules)
    return _File(path, text, is_named, derives_output, statements, includes, fingerprint)


def without_copies(found: Sequence[Choice], root: str, solutions: Sequence[Path]) -> list[Choice]:
    """Keep the likeliest choice, and those others that hold no copy of a known solution."""
    if len(found) < 2:
        return list(found)
    ours = [path for pattern in _OUR_SOLUTIONS for path in _PROJECT.glob(pattern)]
    known = [path.read_bytes().split() for path in [*solutions, *ours]]

    def is_own(choice: Choice) -> bool:
        paths = [Path(root, path) for path in [*choice.paths, *choice.includes]]
        return all(path.read_bytes().split() not in known for path in paths)

    return [found[0], *filter(is_own, found[1:])]


def best_grade(
    worker: Worker,
    root: str,
    found: Sequence[Choice],
    grade_files: Callable[[Sequence[AspFile]], Grade | None],
) -> Grade | None:
    """Grade the choices until one is correct, and return the best with a note on its files.

    `grade_files` returns None for files that cannot be run.
    """
    tried: list[tuple[Choice, Grade]] = []
    for choice in found:
        if choice is not found[0]:
            worker.close()  # it remembers the files that it has read, and their folder
        files = [AspFile(path, os.path.join(root, path), root=root) for path in choice.paths]
        grade = grade_files(files)
        if grade:
            tried.append((choice, grade))
            if grade.verdict == "correct":
                break
    if not tried:
        return None
    choice, best = min(tried, key=lambda one: _badness(*one))
    if len(choice.paths) == 1 and not choice.left_out:
        return best
    note = f"took {best.file}"
    if len(choice.paths) > 1:
        note += ", run together"
    if choice.left_out:
        note += f", and not {', '.join(choice.left_out[:_MOST_FILES_NAMED])}"
    others = [f"{grade.file} ({grade.verdict})" for _, grade in tried if grade is not best]
    if others:
        note += f"; also tried {', '.join(others)}"
    return replace(best, notes=(note, *best.notes))


def _badness(choice: Choice, grade: Grade) -> tuple[bool, int, bool, int]:
    """Rank a grade. Of two that are alike, the one of more files tells more of the program."""
    passed = grade.solved + sum(run.verdict == "correct" for run in grade.runs)
    has_died = grade.verdict in ("error", "crash", "unchecked")
    return grade.verdict != "correct", -passed, has_died, -len(choice.paths)
