"""puzzlelab why."""

from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser, positive
from puzzlecore.errors import DONE, NO, Failure, PuzzleError
from puzzlelab import api, loading
from puzzlelab.commands import shared

EXAMPLE = "examples/faults/clash.txt"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)


def run(options: Options) -> int:
    output.emit(str(api.why(shared.load(options.puzzle))))
    return DONE
