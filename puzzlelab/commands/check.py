"""puzzlelab check. No solver takes part."""

from puzzlecore.command import output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, NO
from puzzlelab import api
from puzzlelab.commands import shared
from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import pointing_at
from puzzlelab.results import Progress

EXAMPLE = "examples/dom1.txt examples/sol1.txt"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    parser.add_argument("solution", metavar="SOLUTION", help="a solution, clingo's output, or -")


def run(options: Options) -> int:
    """Say that the solution is correct, or list the broken rules and mark their places."""
    puzzle = shared.load(options.puzzle)
    marks = shared.load_marks(puzzle, options.solution)
    broken = api.check(puzzle, Progress(puzzle, marks))
    if not broken:
        output.emit("correct: the solution keeps every rule\n")
        return DONE
    report = "".join(f"{violation}\n" for violation in broken)
    if marks.fits:
        cells = []
        for violation in broken:
            for place in violation.places:  # these count from 1
                cells.append((place.row - 1) * puzzle.columns + place.column - 1)
        report += "\n" + text.board(puzzle, pointing_at(cells, marks))
    output.emit(report)
    return NO
