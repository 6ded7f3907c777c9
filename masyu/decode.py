#!/usr/bin/env python3
"""Solve a Masyu with any knowledge base that derives seg/2, and print the loop as text."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from typing import NoReturn

if not __package__:  # run as a script, perhaps with nothing installed
    sys.path.insert(0, os.path.dirname(os.path.dirname(os.path.realpath(__file__))))

from masyu import board
from masyu.board import Board, Loop
from puzzlecore import asp, aspsource, command, grid, text
from puzzlecore.aspsource import Source
from puzzlecore.errors import DONE, NO, AnswerIsNo, BadInput
from puzzlecore.files import emit, note

__all__ = ["main"]

HERE = os.path.dirname(os.path.realpath(__file__))
INSTANCE = ("black", "white", "board_rows")  # predicates that an instance may leave out


def read_sources(paths: Sequence[str]) -> list[Source]:
    """ASP files as they are, and a puzzle's text as its facts."""
    sources: list[Source] = []
    seen: set[str] = set()
    for path in paths:
        content = text.read_content(path)
        is_drawn = content.strip() and not content.strip(".01 \n")
        if not is_drawn and (path.lower().endswith(".lp") or board.looks_like_asp(content)):
            sources += aspsource.load(path, content, seen)
        else:
            puzzle = text.split(content, text.display_name(path))
            sources.append(Source(puzzle.name, board.facts(board.parse(puzzle))))
            puzzle.report()
    return sources


def ground(sources: Sequence[Source]) -> tuple[asp.Program, Board]:
    """The ground program, and the board that its facts describe."""
    added = aspsource.load(os.path.join(HERE, "decode.lp"))
    program = asp.Program([*sources, *added], asp.GRID_OPTIONS)
    size = program.board_size()
    if size is None or min(size) < 0:
        raise BadInput(
            f"{program.find('#const +n')}: no board size n; "
            "expected an instance with a line such as #const n=6., or a puzzle's .txt"
        )
    puzzle = Board(*size, {})
    atoms = program.ground().control.symbolic_atoms
    for colour, name in board.COLOURS.items():
        for atom in atoms.by_signature(name, 1):
            point = str(atom.symbol)[len(name) + 1 : -1]
            if not point.isdigit() or int(point) >= puzzle.size:
                where = program.find(rf"(?m)^[ \t]*{name}\(")
                raise BadInput(
                    f"{where}: {atom.symbol} is no point of the {size[0]}x{size[1]} board"
                )
            if atom.is_fact and puzzle.clues.setdefault(int(point), colour) != colour:
                where = program.find(rf"(?m)^[ \t]*{name}\(")
                raise BadInput(f"{where}: point {point} is both black and white")
    return program, puzzle


def require_segments(program: asp.Program) -> None:
    if ("seg", 2, True) not in program.control.symbolic_atoms.signatures:
        raise BadInput(
            f"{program.name}: the program has no seg/2; "
            "expected a knowledge base such as masyuKB.lp that derives seg(P,Q)"
        )


def loops(program: asp.Program, puzzle: Board, limit: int) -> Iterator[Loop]:
    """The segments of up to `limit` answer sets (0: all), whichever way round they are written."""
    adjacent = {}
    for one, other in grid.adjacent_pairs(puzzle.columns, puzzle.rows):
        adjacent[f"seg({one},{other})"] = adjacent[f"seg({other},{one})"] = (one, other)
    for model in program.models(limit):
        atoms = asp.shown(model)
        for atom in atoms:
            if atom not in adjacent and asp.is_atom_of(atom, "seg", 2):
                raise BadInput(
                    f"{program.find('seg *[(]')}: {atom} joins points that are not neighbours "
                    f"on the {puzzle.columns}x{puzzle.rows} board"
                )
        yield frozenset(adjacent[atom] for atom in atoms if atom in adjacent)


def _print(puzzle: Board, loop: Loop, name: str, suspicion: str) -> bool:
    """Print the drawing, and say whether it keeps the rules."""
    broken = board.violations(puzzle, loop)
    emit(board.format_solution(puzzle, loop))
    if broken:
        first_of_rule = {violation.rule: violation for violation in reversed(broken)}
        listed = "; ".join(str(first_of_rule[rule]) for rule in sorted(first_of_rule))
        note(f"{name}: this drawing breaks {listed}{suspicion}")
    return not broken


def _decode(options: argparse.Namespace) -> int:
    sources = read_sources(options.files)
    program, puzzle = ground(sources)
    require_segments(program)
    name = text.display_name(options.files[-1])
    found = loops(program, puzzle, 0 if options.all else 1 if options.first else 2)
    first = next(found, None)
    suspicion = program.suspicion(INSTANCE)
    if first is None:
        raise AnswerIsNo(f"{name}: no solution: the program has no answer set{suspicion}")
    several = not options.all and next(found, None) is not None
    right = _print(puzzle, first, name, suspicion)
    if several:
        note(f"{name}: more than one answer set; this is the first of several (--all prints them)")
    if options.all:
        for loop in found:
            emit("\n")
            right &= _print(puzzle, loop, name, suspicion)
    return DONE if right else NO


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and end the process with its status."""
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
    command.run_with(parser, _decode, arguments)


if __name__ == "__main__":
    main()
