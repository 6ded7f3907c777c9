"""Finding the format of a text: it is the format whose reader accepts it.

If no reader does, the user gets the error of the one that the text most resembles.
"""

import math
import re
from dataclasses import replace
from typing import NamedTuple

from puzzlecore import wrong_files
from puzzlecore.errors import PuzzleError, TooLarge
from puzzlecore.text import remarks
from puzzlecore.text.lines import SAMPLE_LENGTH, Text, as_title, legible
from puzzlelab.kind import REGISTERED, Reader
from puzzlelab.puzzle import Puzzle

_SAMPLE_LINES = 700  # the largest board, with a line between its rows and a title
_SIZE_LINE = r"[\d\sx]{,9}\d"  # '6', '6 4' or '6x4'
# Scores of _drawn_score: below the first nothing is drawn, and above the second a board is.
_TRACE_OF_A_BOARD = 3
_CLEARLY_A_BOARD = 20


class _Acceptance(NamedTuple):
    reader: Reader
    puzzle: Puzzle


class _Refusal(NamedTuple):
    reader: Reader
    error: PuzzleError


def all_readers() -> list[Reader]:
    """List the readers of every registered kind."""
    return [reader for kind in REGISTERED.values() for reader in kind.formats.READERS]


def read(text: Text) -> Puzzle:
    """Offer the text to every reader, and return the puzzle of the first that accepts it."""
    accepted: list[_Acceptance] = []
    refused: list[_Refusal] = []
    for reader in sorted(all_readers(), key=lambda reader: reader.priority):
        if not re.search(reader.signature, text.content):
            continue
        attempt = text._replace(notes=[], remarks=[])  # a reader that gives up leaves none behind
        try:
            puzzle = reader.read(attempt)
        except PuzzleError as error:
            refused.append(_Refusal(reader, error.with_traceback(None)))
        else:
            text.remarks.extend(attempt.remarks)
            title = _title(attempt)
            puzzle = replace(puzzle, name=text.name, own_title=title, notes=tuple(attempt.notes))
            accepted.append(_Acceptance(reader, puzzle))
    if not accepted:
        raise _most_helpful_error(text, refused)

    reader, puzzle = accepted[0]
    if refused and reader.is_doubtful and reader.is_doubtful(puzzle, text):
        raise refused[0].error
    for rival in accepted[1:]:
        if rival.puzzle != puzzle:
            note = f"read as {reader.name}, though it could be {rival.reader.name}"
            return replace(puzzle, notes=(*puzzle.notes, note))
    return puzzle


def _title(text: Text) -> str:
    """Return the first line, if the reader has passed over it and it is meant to be shown."""
    if not text.remarks or min(text.remarks).number != text.filled()[0].number:
        return ""
    words = as_title(legible(text.remarks_as_typed()[0])).lstrip("# ")  # as in Markdown
    is_for_show = not (remarks.is_comment(words) or remarks.is_ruler(words) or "://" in words)
    return words if is_for_show else ""


def _most_helpful_error(text: Text, refused: list[_Refusal]) -> PuzzleError:
    """Choose the likeliest reader's error, unless the text is plainly no puzzle at all."""
    reader, error = max(refused, key=lambda refusal: _resemblance(text, refusal.reader))
    if reader.signature or isinstance(error, TooLarge):
        return error
    error = wrong_files.explain(text, error, wrong_files.ANY_PUZZLE)
    if wrong_files.looks_like_dimacs(text):
        return error  # its comments may quote ASP
    if wrong_files.looks_like_asp(text):
        return text.error("this is an ASP program, with no instance in it; expected a puzzle")
    is_named = isinstance(error, wrong_files.OtherFile)
    if not is_named and _drawn_score(text, reader) < _TRACE_OF_A_BOARD:
        return text.error("no puzzle; expected a drawn board, facts, a link or a game ID")
    return error


def _resemblance(text: Text, reader: Reader) -> float:
    """Score how much the text looks like the reader's format. A signature beats any drawing."""
    if not reader.signature:
        return _drawn_score(text, reader)
    if reader.may_be_title and _holds_a_drawn_board(text):
        return 0
    return math.inf


def _holds_a_drawn_board(text: Text) -> bool:
    main_readers = [kind.formats.READERS[0] for kind in REGISTERED.values()]
    return sum(_drawn_score(text, reader) for reader in main_readers) > _CLEARLY_A_BOARD


def _drawn_score(text: Text, reader: Reader) -> int:
    """Count the format's characters in the lines that could be rows of a board."""
    score = 0
    for line in text.lines[:_SAMPLE_LINES]:
        row = line.text
        if re.fullmatch(_SIZE_LINE, row):
            continue
        if remarks.has_word(row[:SAMPLE_LENGTH], reader.characters):
            continue
        if row.lstrip().startswith("|"):  # '| . | 0 |': the bars only frame a table
            row = row.replace("|", "")
        score += sum(row.count(char) for char in reader.characters)
    return score
