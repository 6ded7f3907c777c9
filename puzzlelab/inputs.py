"""From a PUZZLE argument to a puzzle: a file of any known format, '-', a URL or a game ID."""

import os
import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from puzzlecore import text
from puzzlecore.errors import BadInput
from puzzlelab import loops, mazes
from puzzlelab.kind import Kind, Marks, Puzzle

KINDS: dict[str, Kind[Any]] = {kind.name: kind for kind in (loops.KIND, mazes.KIND)}

_INLINE = re.compile(r"\s*([a-z]+://|\S+\?\w+/|\d+x\d+\w*[:#])")
_SUFFIXES = (".txt", ".url", ".id", ".pzprv3")
_NO_PUZZLE = re.compile(r"\.|readme|sol(ution)?(?![a-z])", re.IGNORECASE)


class Loaded(NamedTuple):
    name: str
    kind: Kind[Any]
    puzzle: Puzzle
    marks: Marks  # a pzprv3 file also holds the player's progress


def content_of(argument: str) -> str:
    if _INLINE.match(argument) and not os.path.exists(argument):
        return argument
    return text.read_content(argument)


def load(argument: str, content: str | None = None) -> Loaded:
    name = text.display_name(argument)
    lines = text.split(content_of(argument) if content is None else content, name)
    # What no kind recognises, or can read, may still be a plain Masyu grid.
    likely = [kind for kind in KINDS.values() if kind.recognises(lines)][:1]
    errors = []
    for kind in (*likely, loops.KIND):
        try:
            puzzle, marks = kind.read(lines)
            break
        except BadInput as error:
            errors.append(error)
            lines.decisions.clear()
    else:
        raise errors[0]
    lines.report()
    return Loaded(name, kind, puzzle, marks)


def load_marks(loaded: Loaded, path: str) -> Marks:
    return text.read_as(lambda lines: loaded.kind.read_marks(loaded.puzzle, lines), path)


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
            raise BadInput(
                f"{argument}: no puzzle here; expected files ending in {', '.join(_SUFFIXES)}"
            )
        paths += sorted(found, key=lambda path: re.sub("[0-9]+", lambda n: n[0].zfill(12), path))
    return paths
