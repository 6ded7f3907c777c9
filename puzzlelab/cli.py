"""Solve, check, explain, rate, make and draw Hour Maze and Masyu puzzles; grade programs for them.

A PUZZLE is a file of either kind in any known format, - for standard input, a puzz.link URL or a
Pearl game ID. `puzzlelab VERB --help` tells more about a verb.
"""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from puzzlecore.command import arguments as command

if TYPE_CHECKING:
    from puzzlelab.commands.shared import Verb

__all__ = ["main"]

_PURPOSES = {
    "solve": "print a solution, or a table for several puzzles",
    "count": "count the solutions",
    "check": "judge a solution by the rules",
    "why": "explain a puzzle with no solution or several, or find the fault in a program",
    "hint": "give the easiest next deduction",
    "play": "play puzzles in a browser, from one file",
    "rate": "tell how hard a puzzle is",
    "grade": "test someone's program, or mark a class",
    "worksheet": "put the points of a class into Moodle's grading worksheet",
    "pack": "build the zip file to hand in, or the kit that students test with",
    "generate": "make puzzles with exactly one solution",
    "draw": "draw a picture, or a booklet for printing",
    "convert": "write a puzzle in another format",
}
# These apply --time-limit to a part of their work. The others' holds for the whole run.
_WITH_OWN_LIMIT = ("solve", "grade", "play")


def _choose_verb(words: list[str]) -> str:
    """Read the verb from the first word, which may also be --help or --version."""
    verbs = "".join(f"\n  {verb:11}{purpose}" for verb, purpose in _PURPOSES.items())
    parser = command.Parser(
        prog="puzzlelab",
        description=f"{__doc__}\nverbs:{verbs}",
        example="puzzlelab solve examples",
    )
    parser.add_argument(
        "verb", choices=list(_PURPOSES), metavar="VERB", help="one of the verbs above"
    )
    verb: str = parser.parse_args(words[:1]).verb
    return verb


def _load(verb: str) -> "Verb":
    """Import only the part of the lab that a verb needs: all of it takes longer than a solve."""
    if verb in ("solve", "count", "check", "convert"):
        from puzzlelab.commands import check, solve

        return (solve.VERBS | check.VERBS)[verb]
    if verb in ("hint", "rate"):
        from puzzlelab.commands import hint

        return hint.VERBS[verb]
    if verb in ("draw", "generate", "play"):
        from puzzlelab.commands import draw, generate, play

        return (draw.VERBS | generate.VERBS | play.VERBS)[verb]
    if verb == "why":
        from puzzlelab.commands import why

        return why.VERBS[verb]
    from puzzlelab.commands import grade, pack, worksheet

    return (grade.VERBS | pack.VERBS | worksheet.VERBS)[verb]


def _run(words: list[str]) -> int:
    verb = _choose_verb(words)
    example, add_flags, run = _load(verb)
    purpose = _PURPOSES[verb]
    parser = command.Parser(
        prog=f"puzzlelab {verb}",
        description=f"{purpose[0].upper()}{purpose[1:]}.",
        example="\n".join(f"puzzlelab {verb} {line}" for line in example.split("\n")),
    )
    add_flags(parser)
    if verb not in _WITH_OWN_LIMIT:
        parser.add_time_limit()

    # What follows -- is a graded command, with options of its own that are none of ours.
    end = len(words)
    if verb == "grade" and "--" in words:
        end = words.index("--")
    options = parser.parse(words[1:end])
    options.command = words[end + 1 :]

    if verb in _WITH_OWN_LIMIT:
        return run(options)
    return command.limited(run, options)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command, and raise SystemExit with its status."""
    command.exit_with(lambda: _run(list(sys.argv[1:] if arguments is None else arguments)))
