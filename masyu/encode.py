#!/usr/bin/env python3
"""Write a Masyu puzzle as ASP facts: n, black/1 and white/1."""

import sys

if not __package__:  # run as a script: in a folder of any name, perhaps with nothing installed
    try:
        import script_start  # type: ignore[import-not-found]  # noqa: F401
    except ImportError as error:
        print(f"{sys.argv[0]}: {error.name} is missing; copy the whole folder", file=sys.stderr)
        sys.exit(3)

import os
import re
from collections.abc import Sequence
from typing import NoReturn

from masyu import board
from puzzlecore import other_files
from puzzlecore.command import arguments as command
from puzzlecore.command import files, output, signals
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.masyu import untidy_boards
from puzzlecore.text import lines

__all__ = ["main"]

# Signs of a puzzle, however untidy or damaged: a row of marks, or another program's format.
_ROW = rf"[{re.escape(untidy_boards.ALPHABET.marks)}xX2-9AC|,;\s-]+"
_OTHER_FORMATS = (
    r"(masyu|mashu)/\d",  # a puzz.link address
    r"\dx\d{1,9}\w{0,9}:",  # a Pearl game ID
    "pzprv3",
    "SAVEFILE",  # a game saved by Pearl
)


def _protect_work(path: str) -> None:
    """Refuse to overwrite a puzzle or a knowledge base. An instance may be written again.

    Unfinished work may not parse, so this goes by looks. At worst, it asks for another name.
    """
    if not os.path.isfile(path):
        return
    try:
        old = lines.read(path)
    except PuzzleError:
        return
    has_row = any(re.fullmatch(_ROW, line.text) for line in old.lines)
    has_other_format = any(re.search(sign, old.content) for sign in _OTHER_FORMATS)
    if (has_row or has_other_format) and not other_files.looks_like_asp(old):
        raise PuzzleError(f"{path}: this holds a puzzle and is not overwritten; arguments swapped?")
    for line in old.lines:
        code, _, _comment = line.text.partition("%")
        if ":-" in code:
            advice = "name another file"
            raise PuzzleError(f"{path}: this holds ASP rules and is not overwritten; {advice}")


def _encode(options: command.Options) -> int:
    """Read the board, and write its facts."""
    files.protect_inputs(options.instance, [options.puzzle])
    puzzle = lines.read(options.puzzle)
    facts = board.encode(puzzle)
    _protect_work(options.instance)
    files.write_whole(options.instance, facts.encode())
    output.notes(puzzle.name, puzzle.notes)
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    example = "python3 encode.py masyu02.txt masyu02.lp"
    parser = command.Parser(prog="encode.py", description=__doc__, example=example)
    parser.add_argument("puzzle", help="the board as text, or - for standard input")
    parser.add_argument("instance", help="the file to write, or - for standard output")
    command.run(parser, _encode, arguments)


if __name__ == "__main__":
    signals.run(main)
