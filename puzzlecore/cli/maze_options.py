"""The flags of the hourmaze command."""

from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import PuzzleError
from puzzlecore.sat.counting import ENCODINGS
from puzzlecore.sat.large_mazes import Wishes


def parser(description: str | None) -> Parser:
    made = Parser(prog="hourmaze", description=description, example="hourmaze examples/dom1.txt")
    made.add_argument("file", help="the maze, or - for standard input")
    add = made.add_mutually_exclusive_group().add_argument
    add("--dimacs", action="store_true", help="print the formula and stop")
    add("--facts", action="store_true", help="print the instance for hourmaze.lp and stop")
    add("--asp", action="store_true", help="solve with hourmaze.lp and clingo")
    add = made.add_argument
    add(
        "--encoding",
        choices=("auto", *ENCODINGS),
        default="auto",
        help="how rule 1 counts (auto: combinations where they are few)",
    )
    add("--no-prune", action="store_true", help="write the textbook formula, with no speed-ups")
    add("--clasp", metavar="PATH", help="the clasp to run (default: on PATH, else clingo's own)")
    add("--first", action="store_true", help="do not look for a second solution")
    add("--stats", action="store_true", help="tell sizes, solver and times on standard error")
    made.add_time_limit()
    return made


def wishes(options: Options) -> Wishes:
    for_sat = options.encoding != "auto" or options.no_prune or options.clasp
    if for_sat and (options.asp or options.facts):
        raise PuzzleError("hourmaze: --encoding, --no-prune and --clasp are for the SAT route only")
    return Wishes(options.encoding, not options.no_prune, options.dimacs, options.clasp)
