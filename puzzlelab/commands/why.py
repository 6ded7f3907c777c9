"""puzzlelab why."""

from puzzlecore.cli import output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE
from puzzlelab import api
from puzzlelab.commands import shared

EXAMPLE = "examples/faults/clash.txt"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)


def run(options: Options) -> int:
    output.emit(str(api.why(shared.load(options.puzzle))))
    return DONE
