"""The files that decode.py and display.py are given: ASP programs, or a board for an instance."""

from collections.abc import Callable

from puzzlecore import other_files
from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines

_BOARD_CHARACTERS = frozenset(".01 \n")


def read_or_encode(
    path: str, encode: Callable[[lines.Text], str], tell: Callable[[str, list[str]], None]
) -> Source:
    """Read a program, or read a board and `encode` it as facts. `tell` gets the notes on a board.

    A file that clingo can parse is a program. Any other may be a board.
    """
    source = sources.read(path)
    content = source.text.strip()
    may_be_board = bool(content) and set(content) <= _BOARD_CHARACTERS
    if path.lower().endswith(".lp") and not may_be_board:
        return source  # without parsing it twice
    if content and sources.parses([source]):
        return source

    text = lines.split(source.text, source.name)
    try:
        facts = encode(text)
    except PuzzleError:
        # It is refused either way. This only chooses whether clingo or we say why.
        if other_files.looks_like_asp(text):
            return source
        raise
    tell(text.name, text.notes)
    return Source(source.name, facts)
