#!/usr/bin/env python3
"""Write a Masyu puzzle as ASP facts: n, black/1 and white/1."""

import sys

if not __package__:  # run as a script: in a folder of any name, perhaps with nothing installed
    try:
        __import__("script_start")
    except ImportError as error:
        print(f"{sys.argv[0]}: {error.name} is missing; copy the whole folder", file=sys.stderr)
        sys.exit(3)

import os
import re
from collections.abc import Sequence
from typing import NoReturn

from masyu import board
from puzzlecore import other_files
from puzzlecore.cli import arguments as command
from puzzlecore.cli import files, output, process
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.loops import untidy_boards
from puzzlecore.text import lines

__all__ = ["main"]


def _protect_work(path: str) -> None:
    """An instance may be written again, but a puzzle or a knowledge base may not be lost."""
    if not os.path.isfile(path):
        return
    try:
        old = lines.read(path)
    except PuzzleError:
        return
    row = re.compile(rf"[{re.escape(untidy_boards.ALPHABET.marks)}xX2-9AC|,;\s-]+")
    is_drawn = any(row.fullmatch(line.text) for line in old.lines)
    is_foreign = re.search(r"(masyu|mashu)/\d|\dx\d{1,9}\w{0,9}:|pzprv3|SAVEFILE", old.content)
    if (is_drawn or is_foreign) and not other_files.looks_like_asp(old):
        raise PuzzleError(f"{path}: this holds a puzzle and is not overwritten; arguments swapped?")
    if any(":-" in line.text.partition("%")[0] for line in old.lines):
        raise PuzzleError(f"{path}: this holds ASP rules and is not overwritten; name another file")


def _encode(options: command.Options) -> int:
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
    process.run(main)
