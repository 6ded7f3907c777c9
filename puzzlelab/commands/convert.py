"""puzzlelab convert."""

from puzzlecore.cli import output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlelab.commands import shared
from puzzlelab.kind import kind_of
from puzzlelab.kinds.known import KINDS

EXAMPLE = "masyu/masyu02.txt --to puzzlink"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    written = [form for kind in KINDS.values() for form in kind.formats.WRITTEN]
    parser.add_argument(
        "--to", required=True, choices=list(dict.fromkeys(written)), help="a maze has the first two"
    )


def run(options: Options) -> int:
    puzzle = shared.load(options.puzzle)
    if options.to not in kind_of(puzzle).formats.WRITTEN:
        known = " or ".join(kind_of(puzzle).formats.WRITTEN)
        raise PuzzleError(f"{puzzle.name}: {puzzle.title} has no {options.to} format; use {known}")
    written, notes = kind_of(puzzle).formats.write(puzzle, options.to)
    output.emit(written)
    output.notes(puzzle.name, notes)
    return DONE
