"""puzzlelab hint."""

from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, NO, PuzzleError
from puzzlecore.picture import render
from puzzlelab.commands import shared
from puzzlelab.reasoning import hints

EXAMPLE = "masyu/masyu02.txt > step1.txt\nmasyu/masyu02.txt step1.txt -o step2.svg"


def add_flags(parser: Parser) -> None:
    shared.add_puzzle(parser)
    add = parser.add_argument
    add("progress", nargs="?", metavar="PROGRESS", help="a partial solution, or hint's last output")
    add("--all", action="store_true", help="print the whole way to the solution")
    add("-o", "--output", metavar="FILE", help="draw the step too, as FILE.svg or FILE.png")


def run(options: Options) -> int:
    """Print the next step or the player's mistake, or else the whole way."""
    if options.output:
        if options.all:
            raise PuzzleError("puzzlelab hint: -o draws one step, so it does not go with --all")
        render.require_format(options.output)
        inputs = [path for path in (options.puzzle, options.progress) if path]
        files.protect_inputs(options.output, inputs)
    puzzle = shared.load(options.puzzle)
    marks = shared.load_marks(puzzle, options.progress) if options.progress else puzzle.saved
    with output.clock("looking for the easiest step"):
        hint = hints.hint(puzzle, marks, output.note)
    if options.output:
        files.write_whole(options.output, render.as_file(hint._picture(), options.output))
    if options.all and hint.verdict in ("step", "search"):
        for piece in hints.whole_way(puzzle, marks):
            output.emit(piece)
    elif options.output != "-":
        output.emit(str(hint))
    return NO if hint.verdict == "mistake" else DONE
