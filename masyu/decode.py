#!/usr/bin/env python3
"""Solve a Masyu with any knowledge base that derives seg/2, and print the loop as text."""

import sys

if not __package__:  # run as a script: in a folder of any name, perhaps with nothing installed
    try:
        __import__("script_start")
    except ImportError as error:
        print(f"{sys.argv[0]}: {error.name} is missing; copy the whole folder", file=sys.stderr)
        sys.exit(3)

from collections.abc import Sequence
from itertools import chain
from typing import NoReturn

from masyu import board
from masyu.board import Board, Loop
from puzzlecore.asp import sources
from puzzlecore.cli import arguments as command
from puzzlecore.cli import output, process
from puzzlecore.errors import DONE, NO, AnswerIsNo
from puzzlecore.loops import segments

__all__ = ["main"]


def _print(puzzle: Board, loop: Loop, name: str, suspicion: str) -> bool:
    """Print the drawing, and say whether it keeps the rules."""
    broken = board.violations(puzzle, loop)
    output.emit(board.format_solution(puzzle, loop))
    if broken:
        first_of_rule = {violation.rule: violation for violation in reversed(broken)}
        listed = "; ".join(str(first_of_rule[rule]) for rule in sorted(first_of_rule))
        output.note(f"{name}: this drawing breaks {listed}{suspicion}")
    return not broken


def _decode(options: command.Options) -> int:
    given = [sources.read_or_encode(path, board.encode, output.notes) for path in options.files]
    with output.clock("solving"):
        return _solve(given, options)


def _solve(given: list[sources.Source], options: command.Options) -> int:
    knowledge, name = segments.Knowledge(given), given[-1].name
    process.spare(knowledge)
    knowledge.require_segments()
    puzzle = Board(knowledge.columns, knowledge.rows, knowledge.clues)
    loops = knowledge.loops(0 if options.all else 1 if options.first else 2)
    first, suspicion = next(loops, None), knowledge.program.suspicion(segments.INSTANCE)
    if first is None:
        raise AnswerIsNo(f"{name}: no solution: the program has no answer set{suspicion}")
    several = not options.all and next(loops, None) is not None

    right = True
    for number, loop in enumerate(chain([first], loops)):
        output.emit("\n" * (number > 0))
        right &= _print(puzzle, loop, name, suspicion)
    if several:
        output.note(f"{name}: more than one answer set; this is the first (--all prints them)")
    for warning in knowledge.warnings():
        if right or warning not in suspicion:
            output.note(f"{given[0].name}: {warning}")
    return DONE if right else NO


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    example = "python3 decode.py masyuKB.lp masyu02.lp > sol.txt"
    parser = command.Parser(prog="decode.py", description=__doc__, example=example)
    parser.add_argument(
        "files",
        nargs="+",
        metavar="FILE",
        help="a knowledge base, and an instance or a puzzle's .txt; - is standard input",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--first", action="store_true", help="do not look for a second answer set")
    add("--all", action="store_true", help="print every answer set, with an empty line between")
    parser.add_time_limit()
    command.run(parser, _decode, arguments)


if __name__ == "__main__":
    process.run(main)
