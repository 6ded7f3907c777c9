"""From a file, a URL or a game ID to a puzzle. A file is of the format whose reader accepts it."""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from puzzlecore import other_files
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines, remarks
from puzzlecore.text.lines import Text
from puzzlelab.kinds.hourmaze import formats as mazes
from puzzlelab.kinds.masyu import formats as boards
from puzzlelab.kinds.masyu import links, pzprv3
from puzzlelab.puzzle import Puzzle

_INLINE = re.compile(r"\s*([a-z]+://|[^\s?]+\?[\w=&:]+/|\d+x\d+\w*[:#])")
_SUFFIXES = (".txt", ".url", ".id", ".pzprv3", ".sav")
_NO_PUZZLE = re.compile(r"\.|readme|sol(ution)?(?![a-z])", re.IGNORECASE)


class Format(NamedTuple):
    """A drawn format has the characters of its boards, the telling ones several times over.

    Any other has a pattern that its files must hold.
    """

    name: str
    read: Callable[[Text], Puzzle]
    characters: str = ""
    signature: str = ""


# If two readers accept a file as different puzzles, the first here wins.
FORMATS = (
    Format("the course's Masyu", boards.read_course, characters=".01OoWwBb○◯⚪●⬤⚫"),
    Format("the course's Hour Maze", mazes.read_course, characters="xxXX|||||123456789ABCabc"),
    Format("janko.at's Masyu", boards.read_janko, characters="-wbWB12"),
    Format("a spreadsheet", boards.read_spreadsheet, characters=".01OoWwBb○◯⚪●⬤⚫,;\t"),
    Format("pzprv3", pzprv3.read, signature=r"(?m)^[ \t]*(v:/?)?pzprv3"),
    Format("Pearl's saved game", links.read_saved_game, signature=r"(?m)^SAVEFILE:"),
    Format("Masyu facts", boards.read_facts, signature=boards.FACTS),
    Format("Hour Maze facts", mazes.read_facts, signature=mazes.FACTS),
    Format("a link or game ID", links.read, signature=links.SIGNATURE),
)


def load(argument: str) -> Puzzle:
    if _INLINE.match(argument[:2000]) and not os.path.exists(argument):
        return read(
            lines.split(argument, argument if len(argument) < 80 else f"{argument[:76]}...")
        )
    return read(lines.read(argument))


def parse(content: str) -> Puzzle:
    return read(text_of(content))


def text_of(content: str) -> Text:
    if len(content) > lines.MAX_BYTES:
        raise PuzzleError(f"the text is past the size limit of {lines.MAX_BYTES >> 20} MB")
    return lines.split(lines.decode(content.encode("utf-8-sig", "replace"), "<text>"))


def read(text: Text) -> Puzzle:
    accepted: list[tuple[Format, Puzzle]] = []
    refused: list[tuple[Format, PuzzleError]] = []
    for form in FORMATS:
        if re.search(form.signature, text.content):
            attempt = text._replace(notes=[])
            try:
                puzzle = form.read(attempt)
            except PuzzleError as error:
                refused.append((form, error.with_traceback(None)))
            else:
                accepted.append((form, replace(puzzle, name=text.name, notes=tuple(attempt.notes))))
    if not accepted:
        form, furthest = max(refused, key=lambda refusal: _reach(refusal[0], text))
        raise furthest if form.signature else _unless_no_puzzle(text, form, furthest)
    (form, puzzle), *others = accepted
    if mazes.may_be_a_masyu_with_a_typo(puzzle, text):
        raise refused[0][1]
    rivals = [f"read as {form.name}, though it could be {f.name}" for f, p in others if p != puzzle]
    return replace(puzzle, notes=(*puzzle.notes, *rivals[:1]))


def _reach(form: Format, text: Text) -> float:
    """How far a reader gets through a file, if it is let past its errors."""
    if form.signature:
        in_link = (
            form.read is links.read and _reach(FORMATS[0], text) + _reach(FORMATS[1], text) > 20
        )
        return 0 if in_link else float("inf")  # beside a drawn board, a link is only its title
    drawn = [
        line.text for line in text.lines[:700] if not re.fullmatch(r"[\d\sx]{,9}\d", line.text)
    ]
    drawn = [line for line in drawn if not remarks.has_word(line[:2000], form.characters)]
    drawn = [
        line.replace("|", "") if line.lstrip()[:1] == "|" else line for line in drawn
    ]  # a table
    return sum(line.count(char) for line in drawn for char in form.characters)


def _unless_no_puzzle(text: Text, form: Format, error: PuzzleError) -> PuzzleError:
    error = other_files.explain(text, error, "puzzle")
    if "size limit" not in str(error) and "DIMACS" not in str(error):
        if other_files.looks_like_asp(text):
            return text.error("this is an ASP program, with no instance in it; expected a puzzle")
        if _reach(form, text) < 3 and "this " not in str(error):
            return text.error("no puzzle; expected a drawn board, facts, a link or a game ID")
    return error


def expand(arguments: Iterable[str]) -> list[str]:
    """The arguments, with each folder replaced by the puzzle files below it."""
    paths = []
    for argument in arguments:
        if not os.path.isdir(argument):
            paths.append(argument)
            continue
        found = []
        for folder, folders, names in os.walk(argument):
            folders[:] = [name for name in folders if not name.startswith(".")]
            wanted = (n for n in names if n.lower().endswith(_SUFFIXES) and not _NO_PUZZLE.match(n))
            found += [os.path.join(folder, name) for name in wanted]
        if not found:
            raise PuzzleError(
                f"{argument}: no puzzle here; expected files ending in {', '.join(_SUFFIXES)}"
            )
        paths += sorted(found, key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(12), path))
    return paths
