"""The flags of `puzzlelab grade asp`, some of which `pack asp` takes too."""

from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import PuzzleError
from puzzlelab.classroom.preparing import AspRequest
from puzzlelab.commands import shared
from puzzlelab.judge import EACH_ONCE

NAME = "asp"

_SHARED_FLAGS = ("reference", "instances", "show", "const", "require", "encode")
_GRADING_FLAGS = ("expected", "hidden", "drop", "drawing")


def add_flags(parser: Parser, is_grading: bool) -> None:
    add = parser.add_argument_group("for asp, which is any assignment").add_argument
    add("--reference", metavar="REF.lp", help="your own right encoding")
    add("--instances", metavar="DIR", help="a folder of NAME.lp files")
    add("--show", action="append", metavar="NAME/N", help="compare this, not what REF.lp shows")
    meaning = "set a constant in every program, as clingo does"
    add("-c", "--const", action="append", metavar="NAME=VALUE", help=meaning)
    shared.add_require(add)
    add("--encode", action="store_true", help="run each submission's encode.py on NAME.txt")
    if not is_grading:
        parser.set_defaults(**dict.fromkeys(_GRADING_FLAGS))
        return
    meaning = "in place of REF.lp: a folder with NAME.json from clingo --outf=2 for each instance"
    add("--expected", metavar="DIR", help=meaning)
    add("--hidden", metavar="DIR", help="more instances, which count and are never shown")
    meaning = "also test on instances with fewer such facts"
    add("--drop", action="append", metavar="NAME/N", help=meaning)
    add("--drawing", metavar="DRAW.lp", help="draw the counterexamples on the pages")


def request(verb: str, options: Options) -> AspRequest | None:
    """Return what the flags ask for, or None if the command is about a kind of puzzle."""
    if options.kind != NAME:
        for flag in (*_SHARED_FLAGS, *_GRADING_FLAGS):
            if getattr(options, flag):
                raise PuzzleError(f"puzzlelab {verb}: --{flag} goes with {verb} {NAME}")
        return None
    if bool(options.reference) == bool(options.expected) or not options.instances:
        answers = "--reference REF.lp"
        if verb == "grade":
            answers = f"either {answers} or --expected DIR,"
        raise PuzzleError(f"puzzlelab {verb}: {NAME} needs {answers} and --instances DIR")
    if options.drawing and not options.output:
        raise PuzzleError("puzzlelab grade: --drawing is for the pages; add -o DIR")
    return AspRequest(
        options.instances,
        reference=options.reference,
        expected=options.expected,
        hidden=options.hidden,
        show=options.show or (),
        drop=options.drop or (),
        encode=options.encode,
        drawing=options.drawing,
        constants=options.const or (),
        requirement=options.require or EACH_ONCE,
    )
