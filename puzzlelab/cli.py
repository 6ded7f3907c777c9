"""Solve, check, explain, rate, make and draw Hour Maze and Masyu puzzles; grade programs for them.

A PUZZLE is a file of either kind in any known format, - for standard input, a puzz.link URL or a
Pearl game ID. `puzzlelab VERB --help` tells more about a verb.
"""

import argparse
import importlib
import re
import sys
from collections.abc import Sequence
from typing import NoReturn

from puzzlecore import command, grid
from puzzlecore.command import Parser, positive

__all__ = ["main"]

_KINDS = ("hourmaze", "masyu")
# verb: what it does, and an example
_VERBS = {
    "solve": ("print a solution, or a table for several puzzles", "examples/dom1.txt"),
    "count": ("count the solutions", "examples/dom1.txt"),
    "check": ("judge a solution by the rules", "examples/dom1.txt examples/sol1.txt"),
    "why": ("explain a puzzle with no solution, or with several", "examples/faults/clash.txt"),
    "hint": ("give the easiest next deduction", "masyu/masyu02.txt"),
    "rate": ("tell how hard a puzzle is", "masyu/masyu02.txt"),
    "grade": (
        "test someone's knowledge base or program (this is no sandbox)",
        "masyu masyu/masyuKB.lp\npuzzlelab grade hourmaze -- python3 hourmaze.py",
    ),
    "generate": ("make puzzles with exactly one solution", "masyu 10x10 --level hard --seed 1"),
    "draw": ("draw a picture, or a sheet for printing", "examples/dom1.txt --solved -o dom1.svg"),
    "convert": ("write a puzzle in another format", "masyu/masyu02.txt --to puzzlink"),
}


def _size(text: str) -> grid.Pair:
    size = re.fullmatch("([1-9][0-9]{0,8})(?:[xX×]([1-9][0-9]{0,8}))?", text)
    if not size:
        raise argparse.ArgumentTypeError(f"{text} is no size; expected columns x rows, as in 12x8")
    return int(size[1]), int(size[2] or size[1])


def _verb_parser(verb: str) -> Parser:
    purpose, example = _VERBS[verb]
    description = f"{purpose[0].upper()}{purpose[1:]}."
    parser = Parser(
        prog=f"puzzlelab {verb}", description=description, example=f"puzzlelab {verb} {example}"
    )
    add = parser.add_argument
    if verb in ("solve", "rate", "draw"):
        add("puzzles", nargs="+", metavar="PUZZLE", help="puzzles, or folders of them")
    elif verb in ("grade", "generate"):
        add("kind", choices=_KINDS)
    else:
        add("puzzle", metavar="PUZZLE", help="a file, -, a puzz.link URL or a Pearl game ID")
    if verb in ("solve", "rate", "grade"):
        add("--json", action="store_true", help="print one JSON object a line")

    match verb:
        case "solve":
            add("--jobs", type=positive, default=1, metavar="N", help="solve N puzzles at a time")
        case "count":
            add("--limit", type=positive, metavar="N", help="stop at N, and print 'at least N'")
        case "check":
            add("solution", metavar="SOLUTION", help="a solution file, or -")
        case "hint":
            add(
                "progress",
                nargs="?",
                metavar="PROGRESS",
                help="a partly filled solution, or pzprv3",
            )
            add("--all", action="store_true", help="print the whole way to the solution")
        case "grade":
            add("programs", nargs="*", metavar="KB.lp", help="for hourmaze: -- COMMAND...")
            add("--seed", type=int, default=0, metavar="N", help="choose other test puzzles")
            add("--memory-limit", type=positive, default=2048, metavar="MB", help="default: 2048")
        case "generate":
            add("size", type=_size, metavar="SIZE", help="columns x rows, as in 12x8")
            add("--level", choices=("easy", "medium", "hard"), help="default: medium, if it fits")
            add("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
            add("--count", type=positive, default=1, metavar="N", help="make N puzzles; needs -o")
            add(
                "-o", "--output", metavar="DIR", help="write puzzles and solutions into this folder"
            )
        case "draw":
            add("--solved", action="store_true", help="draw the solution too")
            add("-o", "--output", required=True, metavar="FILE", help="FILE.svg, .png or .html")
        case "convert":
            add("--to", required=True, choices=("course", "facts", "puzzlink", "pzprv3", "pearl"))

    if verb in ("solve", "grade"):
        parser.add_time_limit("for each puzzle" + " (default: 10)" * (verb == "grade"))
    else:
        parser.add_time_limit()
    return parser


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and end the process with its status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    verbs = "".join(f"\n  {verb:10}{purpose}" for verb, (purpose, _) in _VERBS.items())
    top = Parser(
        prog="puzzlelab",
        description=f"{__doc__}\nverbs:{verbs}",
        example="puzzlelab solve examples",
    )
    top.add_argument("verb", choices=list(_VERBS), metavar="VERB", help="one of the verbs above")
    verb = top.parse_args(words[:1]).verb

    # What follows -- is a graded command, with options of its own that are none of ours.
    end = words.index("--") if verb == "grade" and "--" in words else len(words)
    options = _verb_parser(verb).parse_intermixed_args(words[1:end])
    if verb == "grade":
        options.programs += words[end + 1 :]

    def run() -> int:
        return int(importlib.import_module(f"puzzlelab.verbs.{verb}").run(options))

    limit = None if verb in ("solve", "grade") else options.time_limit
    command.run(lambda: command.within(limit, run))
