"""From a user's argument to a puzzle: a file, a folder of files, or a puzzle written in place."""

import os
import re
from collections.abc import Iterable

import puzzlelab.kinds.known  # noqa: F401  # registers the kinds, and so their readers
from puzzlecore.errors import PuzzleError, TooLarge
from puzzlecore.text import lines
from puzzlecore.text.lines import Text
from puzzlelab import recognising
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kind import Kind, kind_of
from puzzlelab.puzzle import Puzzle

# In a folder: hidden files, 'README.txt', 'sol1.txt' and 'solution02.txt', but not 'solo.txt'.
_NO_PUZZLE = re.compile(r"\.|readme|sol(ution)?(?![a-z])", re.IGNORECASE)
_LONGEST_NAME = 79  # of a puzzle written in place, which messages call by its own text
_NUMBER_WIDTH = 12


def load(argument: str) -> Puzzle:
    """Read the puzzle in a file, or the one that the argument itself spells, such as a link."""
    if _is_inline(argument) and not os.path.exists(argument):
        name = argument
        if len(name) > _LONGEST_NAME:
            name = name[: _LONGEST_NAME - len("...")] + "..."
        return recognising.read(lines.split(argument, name))
    return recognising.read(lines.read(argument))


def _is_inline(argument: str) -> bool:
    start = argument[: lines.SAMPLE_LENGTH]
    patterns = [reader.inline for reader in recognising.all_readers() if reader.inline]
    return any(re.match(pattern, start) for pattern in patterns)


def parse(content: str) -> Puzzle:
    """Read the puzzle in a string."""
    return recognising.read(text_of(content))


def text_of(content: str) -> Text:
    """Put a string through the same limits and checks as a file."""
    if len(content) > lines.MAX_BYTES:
        raise TooLarge(f"the text is past the size limit of {lines.MAX_BYTES // lines.MB} MB")
    return lines.split(lines.decode(content.encode("utf-8-sig", "replace"), "<text>"))


def read_sketch(kind: Kind[Puzzle], text: Text) -> tuple[Puzzle, Shaping]:
    """Read what a setter wants completed: the kind's sketch, or else a puzzle."""
    if kind.read_sketch:
        return kind.read_sketch(text)
    puzzle = recognising.read(text)
    text.notes.extend(puzzle.notes)
    if kind_of(puzzle) is not kind:
        raise PuzzleError(
            f"{puzzle.name}: this is {puzzle.article} {puzzle.title}; "
            f"expected {kind.puzzle.article} {kind.puzzle.title}"
        )
    return puzzle, Shaping(is_sketch=True)


def expand(arguments: Iterable[str]) -> list[str]:
    """Return the arguments, with each folder replaced by the puzzle files below it."""
    paths = []
    for argument in arguments:
        if os.path.isdir(argument):
            paths += _puzzle_files(argument)
        else:
            paths.append(argument)
    return paths


def _puzzle_files(top: str) -> list[str]:
    listed = [suffix for reader in recognising.all_readers() for suffix in reader.suffixes]
    suffixes = tuple(dict.fromkeys(listed))  # each once, in order
    found = []
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if _is_searched(os.path.join(folder, name))]
        for name in names:
            if name.lower().endswith(suffixes) and not _NO_PUZZLE.match(name):
                found.append(os.path.join(folder, name))
    if not found:
        raise PuzzleError(f"{top}: no puzzle here; expected files ending in {', '.join(suffixes)}")
    return sorted(found, key=_with_padded_numbers)


def _is_searched(folder: str) -> bool:
    """Pass over a hidden folder, and an assignment's, whose instances only its reference reads."""
    if os.path.basename(folder).startswith("."):
        return False
    parts_of_an_assignment = ("statement.md", "reference.lp", "instances")
    return not all(os.path.exists(os.path.join(folder, part)) for part in parts_of_an_assignment)


def _with_padded_numbers(path: str) -> str:
    """Pad each number with zeros, so that dom2.txt sorts before dom10.txt."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(_NUMBER_WIDTH), path)
