#!/usr/bin/env python3
"""Solve a Masyu with any knowledge base that derives seg/2, and print the loop as text."""

import sys

if not __package__:  # run as a script: in a folder of any name, perhaps with nothing installed
    try:
        import script_start  # type: ignore[import-not-found]  # noqa: F401
    except ImportError as error:
        print(f"{sys.argv[0]}: {error.name} is missing; copy the whole folder", file=sys.stderr)
        sys.exit(3)

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NoReturn

from masyu import board
from masyu.board import Board, Loop
from puzzlecore import wrong_files
from puzzlecore.asp import slips
from puzzlecore.asp.sources import Source, with_includes
from puzzlecore.command import arguments as command
from puzzlecore.command import files, output, signals
from puzzlecore.errors import DONE, NO, AnswerIsNo
from puzzlecore.masyu import segments

__all__ = ["main"]

_SOLUTION = files.text_like("a solution", wrong_files.MASYU_SOLUTION)
_ADVICE = "if you changed a rule on purpose, change the checker too: violations in board.py"


def _decode(options: command.Options) -> int:
    given = [segments.read_or_encode(path, board.encode, output.notes) for path in options.files]
    included = [source.path for source in with_includes(given) if source.path]
    target = files.Target(options.output, _SOLUTION, [*options.files, *included])
    with output.clock("solving"), target.in_pieces() as emit:
        return _solve(given, options, emit)


def _solve(given: list[Source], options: command.Options, emit: Callable[[str], None]) -> int:
    """Ground and solve the programs, print the loop or loops, and return the exit status."""
    program_name = given[0].name
    instance_name = given[-1].name
    slips.require_small_instances(given)
    knowledge = segments.Knowledge(given)
    knowledge.require_segments()
    for slip in slips.notes(knowledge.program, given, segments.EXPECTED):
        output.note(slip)
    puzzle = Board(knowledge.columns, knowledge.rows, knowledge.clues)

    loops = knowledge.loops(_answer_sets_wanted(options))
    first = next(loops, None)
    suspicion = knowledge.program.suspicion(segments.INSTANCE)
    if first is None:
        raise AnswerIsNo(f"{instance_name}: no solution: the program has no answer set{suspicion}")
    has_unprinted = not options.all and next(loops, None) is not None

    all_right = True
    for number, loop in enumerate(chain([first], loops)):
        if number > 0:
            emit("\n")
        broken = _broken_rules(puzzle, loop)
        emit(board.format_solution(puzzle, loop))
        if broken:
            output.note(f"{instance_name}: this drawing breaks {broken}{suspicion}; {_ADVICE}")
            all_right = False

    if has_unprinted:
        more = "more than one answer set; this is the first (--all prints them)"
        output.note(f"{instance_name}: {more}")
    # After a wrong drawing, `suspicion` has told of undefined arithmetic already.
    told = [] if all_right else knowledge.program.undefined_operations()
    for warning in knowledge.warnings():
        if warning not in told:
            output.note(f"{program_name}: {warning}")
    return DONE if all_right else NO


def _answer_sets_wanted(options: command.Options) -> int:
    if options.all:
        return 0  # as in clingo, no limit
    if options.first:
        return 1
    return 2  # a second one shows that the first is not the only one


def _broken_rules(puzzle: Board, loop: Loop) -> str:
    """Name the first violation of each rule. For a right loop, return an empty text."""
    first_of_rule: dict[int, str] = {}
    for violation in board.violations(puzzle, loop):
        first_of_rule.setdefault(violation.rule, str(violation))
    return "; ".join(first_of_rule[rule] for rule in sorted(first_of_rule))


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    example = "python3 decode.py masyuKB.lp masyu02.lp > sol.txt"
    parser = command.Parser(prog="decode.py", description=__doc__, example=example)
    parser.add_argument(
        "files",
        nargs="+",
        action=command.Files,
        metavar="FILE",
        help="a knowledge base, and an instance or a puzzle's .txt; - is standard input",
    )
    how_many = parser.add_mutually_exclusive_group()
    how_many.add_argument(
        "--first", action="store_true", help="do not look for a second answer set"
    )
    how_many.add_argument(
        "--all", action="store_true", help="print every answer set, with an empty line between"
    )
    parser.add_output_file()
    parser.add_time_limit()
    command.run(parser, _decode, arguments)


if __name__ == "__main__":
    signals.run(main)
