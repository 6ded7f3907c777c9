#!/usr/bin/env python3
"""Write a Masyu puzzle as ASP facts: n, black/1 and white/1."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

if not __package__:  # run as a script, perhaps with nothing installed
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))

from masyu import board
from puzzlecore import command, files, text
from puzzlecore.errors import DONE, BadInput

__all__ = ["main"]


def _protect_work(path: str) -> None:
    """An instance may be written again, but a puzzle or a knowledge base may not be lost."""
    if not os.path.isfile(path):
        return
    try:
        content = text.read_content(path)
        lines = [line.text for line in text.split(content).lines]
    except BadInput:
        return
    row = re.compile(rf"[{re.escape(board.MARKS)}xX2-9AC|\s-]+")
    is_drawn = any(row.fullmatch(line) for line in lines)
    is_foreign = re.search(r"\?(masyu|mashu)|\dx\d+\w*:|pzprv3", content)
    if (is_drawn or is_foreign) and not board.looks_like_asp(content):
        raise BadInput(f"{path}: this holds a puzzle and is not overwritten; arguments swapped?")
    if any(":-" in line.partition("%")[0] for line in lines):
        raise BadInput(f"{path}: this holds ASP rules and is not overwritten; name another file")


def _encode(options: argparse.Namespace) -> int:
    files.protect_inputs(options.instance, [options.puzzle])
    puzzle = text.split(text.read_content(options.puzzle), text.display_name(options.puzzle))
    facts = board.facts(board.parse(puzzle))
    _protect_work(options.instance)
    files.write_whole(options.instance, facts.encode())
    puzzle.report()
    return DONE


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and end the process with its status."""
    example = "python3 encode.py masyu02.txt masyu02.lp"
    parser = command.Parser(prog="encode.py", description=__doc__, example=example)
    parser.add_argument("puzzle", help="the board as text, or - for standard input")
    parser.add_argument("instance", help="the file to write, or - for standard output")
    command.run_with(parser, _encode, arguments)


if __name__ == "__main__":
    main()
