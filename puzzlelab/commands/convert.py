"""puzzlelab convert."""

from puzzlecore.command import output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.commands import shared
from puzzlelab.kind import kind_of
from puzzlelab.kinds.known import KINDS

EXAMPLE = "masyu/masyu02.txt --to puzzlink"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    forms: list[str] = []
    offers = []
    for kind in KINDS.values():
        forms += kind.formats.WRITTEN
        offers.append(f"{kind.puzzle.title} has {', '.join(kind.formats.WRITTEN)}")
    choices = list(dict.fromkeys(forms))
    parser.add_argument("--to", required=True, choices=choices, help="; ".join(offers))


def run(options: Options) -> int:
    """Print the puzzle in another format, with notes on what that loses."""
    puzzle = shared.load(options.puzzle)
    formats = kind_of(puzzle).formats
    if options.to not in formats.WRITTEN:
        known = " or ".join(formats.WRITTEN)
        raise PuzzleError(f"{puzzle.name}: {puzzle.title} has no {options.to} format; use {known}")
    written, notes = formats.write(puzzle, options.to)
    output.emit(written)
    output.notes(puzzle.name, notes)
    return DONE
