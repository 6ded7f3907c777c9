"""puzzlelab check. No solver takes part."""

from puzzlecore.cli import output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, NO
from puzzlelab import api
from puzzlelab.commands import shared
from puzzlelab.rendering import text
from puzzlelab.rendering.overlay import pointing_at
from puzzlelab.results import Progress

EXAMPLE = "examples/dom1.txt examples/sol1.txt"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    parser.add_argument("solution", metavar="SOLUTION", help="a solution, clingo's output, or -")


def run(options: Options) -> int:
    puzzle = shared.load(options.puzzle)
    marks = shared.load_marks(puzzle, options.solution)
    broken = api.check(puzzle, Progress(puzzle, marks))
    if not broken:
        output.emit("correct: the solution keeps every rule\n")
        return DONE
    cells = [(p.row - 1) * puzzle.columns + p.column - 1 for rule in broken for p in rule.places]
    board = "\n" + text.board(puzzle, pointing_at(cells, marks)) if marks.fits else ""
    output.emit("".join(f"{rule}\n" for rule in broken) + board)
    return NO
