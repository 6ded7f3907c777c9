"""puzzlelab convert."""

from puzzlecore.cli import output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.commands import shared
from puzzlelab.kinds.masyu.puzzle import Masyu

EXAMPLE = "masyu/masyu02.txt --to puzzlink"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    parser.add_argument(
        "--to", required=True, choices=Masyu.formats, help="a maze has the first two"
    )


def run(options: Options) -> int:
    puzzle = shared.load(options.puzzle)
    if options.to not in puzzle.formats:
        known = " or ".join(puzzle.formats)
        raise PuzzleError(f"{puzzle.name}: {puzzle.title} has no {options.to} format; use {known}")
    written, notes = puzzle.write(options.to)
    output.emit(written)
    output.notes(puzzle.name, notes)
    return DONE
