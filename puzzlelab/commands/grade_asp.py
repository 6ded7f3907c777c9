"""The flags of `puzzlelab grade asp`."""

from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import PuzzleError
from puzzlelab.judge.assignment import EACH_ONCE, REQUIREMENTS
from puzzlelab.judge.reference import AspRequest

NAME = "asp"

_OWN_FLAGS = ("reference", "instances", "show", "drop", "encode", "drawing", "const", "require")


def add_flags(parser: Parser) -> None:
    add = parser.add_argument_group("for asp, which is any assignment").add_argument
    add("--reference", metavar="REF.lp", help="your own right encoding")
    add("--instances", metavar="DIR", help="a folder of NAME.lp files")
    add("--show", action="append", metavar="NAME/N", help="compare this, not what REF.lp shows")
    meaning = "also test on instances with fewer such facts"
    add("--drop", action="append", metavar="NAME/N", help=meaning)
    meaning = "set a constant in every program, as clingo does"
    add("-c", "--const", action="append", metavar="NAME=VALUE", help=meaning)
    meaning = f"which solutions a program must find (default: {EACH_ONCE})"
    add("--require", choices=REQUIREMENTS, help=meaning)
    add("--encode", action="store_true", help="run each submission's encode.py on NAME.txt")
    add("--drawing", metavar="DRAW.lp", help="draw the counterexamples on the pages")


def request(options: Options) -> AspRequest | None:
    """Return what the flags ask for, or None if a kind of puzzle is to be graded."""
    if options.kind != NAME:
        for flag in _OWN_FLAGS:
            if getattr(options, flag):
                raise PuzzleError(f"puzzlelab grade: --{flag} goes with grade {NAME}")
        return None
    if not options.reference or not options.instances:
        raise PuzzleError(f"puzzlelab grade: {NAME} needs --reference REF.lp and --instances DIR")
    if options.puzzles:
        raise PuzzleError(f"puzzlelab grade: {NAME} takes --instances, and not --puzzles")
    if options.drawing and not options.output:
        raise PuzzleError("puzzlelab grade: --drawing is for the pages; add -o DIR")
    return AspRequest(
        options.reference,
        options.instances,
        options.show or (),
        options.drop or (),
        options.encode,
        options.drawing,
        options.const or (),
        options.require or EACH_ONCE,
    )
