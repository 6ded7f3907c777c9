"""puzzlelab hint."""

from puzzlecore.cli import output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, NO
from puzzlelab.commands import shared
from puzzlelab.reasoning import hints

EXAMPLE = "masyu/masyu02.txt"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    add = parser.add_argument
    add("progress", nargs="?", metavar="PROGRESS", help="a partial solution, or hint's last output")
    add("--all", action="store_true", help="print the whole way to the solution")


def run(options: Options) -> int:
    puzzle = shared.load(options.puzzle)
    marks = shared.load_marks(puzzle, options.progress) if options.progress else puzzle.saved
    hint = hints.hint(puzzle, marks, output.note)
    if options.all and hint.verdict in ("step", "search"):
        for piece in hints.whole_way(puzzle, marks):
            output.emit(piece)
    else:
        output.emit(str(hint))
    return NO if hint.verdict == "mistake" else DONE
