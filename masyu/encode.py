#!/usr/bin/env python3
"""Write a Masyu puzzle as ASP facts: n, black/1 and white/1."""

import sys

if not __package__:  # run as a script: in a folder of any name, perhaps with nothing installed
    try:
        import script_start  # type: ignore[import-not-found]  # noqa: F401
    except ImportError as error:
        print(f"{sys.argv[0]}: {error.name} is missing; copy the whole folder", file=sys.stderr)
        sys.exit(3)

from collections.abc import Sequence
from typing import NoReturn

from masyu import board
from puzzlecore import wrong_files
from puzzlecore.command import arguments as command
from puzzlecore.command import files, output, signals
from puzzlecore.errors import DONE
from puzzlecore.text import lines

__all__ = ["main"]

_INSTANCE = files.text_like("an instance", wrong_files.MASYU_FACTS)


def _encode(options: command.Options) -> int:
    """Read the board, and write its facts."""
    target = files.Target(options.instance, _INSTANCE, [options.puzzle])
    puzzle = lines.read(options.puzzle)
    target.write(board.encode(puzzle).encode())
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
