"""puzzlelab count."""

from puzzlecore.command import output
from puzzlecore.command.arguments import Options, Parser, positive
from puzzlecore.errors import DONE
from puzzlelab import api
from puzzlelab.commands import shared

EXAMPLE = "examples/dom1.txt"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    meaning = "stop at N, and print 'at least N'"
    parser.add_argument("--limit", type=positive, metavar="N", help=meaning)


def run(options: Options) -> int:
    """Print the number of solutions."""
    puzzle = shared.load(options.puzzle)
    with output.clock("counting"):
        found = api.count(puzzle, options.limit)
    output.emit(f"at least {found}\n" if found == options.limit else f"{found}\n")
    return DONE
