"""puzzlelab check, count and convert: the verbs that answer one question about one puzzle."""

from puzzlecore.command import output
from puzzlecore.command.arguments import Options, Parser, positive
from puzzlecore.errors import DONE, NO, PuzzleError
from puzzlelab.commands import shared
from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import pointing_at
from puzzlelab.kind import count_solutions, kind_of
from puzzlelab.kinds.known import KINDS

# puzzlelab check ----------------------------------------------------------------------------------

_CHECK_EXAMPLE = "examples/dom1.txt examples/sol1.txt"


def _check_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    parser.add_argument("solution", metavar="SOLUTION", help="a solution, clingo's output, or -")


def _check(options: Options) -> int:
    """Say that the solution is correct, or list the broken rules and mark their places."""
    puzzle = shared.load(options.puzzle)
    marks = shared.load_marks(puzzle, options.solution)
    broken = puzzle.faults_in(marks)
    if not broken:
        output.emit("correct: the solution keeps every rule\n")
        return DONE
    report = "".join(f"{violation}\n" for violation in broken)
    if marks.fits:
        cells = [cell for violation in broken for cell in violation.cells]
        report += "\n" + text.board(puzzle, pointing_at(cells, marks))
    output.emit(report)
    return NO


# puzzlelab count ----------------------------------------------------------------------------------

_COUNT_EXAMPLE = "examples/dom1.txt"


def _count_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    meaning = "stop at N, and print 'at least N'"
    parser.add_argument("--limit", type=positive, metavar="N", help=meaning)


def _count(options: Options) -> int:
    """Print the number of solutions."""
    puzzle = shared.load(options.puzzle)
    with output.clock("counting"):
        found = count_solutions(puzzle, options.limit or 0)
    output.emit(f"at least {found}\n" if found == options.limit else f"{found}\n")
    return DONE


# puzzlelab convert --------------------------------------------------------------------------------

_CONVERT_EXAMPLE = "masyu/masyu02.txt --to puzzlink"


def _convert_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    forms: list[str] = []
    offers = []
    for kind in KINDS.values():
        forms += kind.formats.WRITTEN
        offers.append(f"{kind.puzzle.title} has {', '.join(kind.formats.WRITTEN)}")
    choices = list(dict.fromkeys(forms))
    parser.add_argument("--to", required=True, choices=choices, help="; ".join(offers))


def _convert(options: Options) -> int:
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


VERBS = {
    "check": shared.Verb(_CHECK_EXAMPLE, _check_flags, _check),
    "count": shared.Verb(_COUNT_EXAMPLE, _count_flags, _count),
    "convert": shared.Verb(_CONVERT_EXAMPLE, _convert_flags, _convert),
}
