"""puzzlelab draw."""

from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.picture import render
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.puzzle import Answer, Marks, Puzzle, two_answers
from puzzlelab.rendering import pictures
from puzzlelab.rendering.overlay import pointing_at

EXAMPLE = """examples/dom1.txt --solved -o dom1.svg
examples/dom1.txt examples/sol1.txt -o mine.png
examples --title "Friday puzzles" --no-answers -o booklet.html"""


def add_flags(parser: Parser) -> None:
    add = parser.add_argument
    meaning = "for a picture, one puzzle and perhaps a player's file; for a booklet, any number"
    add("puzzles", nargs="+", metavar="PUZZLE", help=meaning)
    add("--solved", action="store_true", help="draw the solution too")
    add("--no-answers", action="store_true", help="leave the answers out of the booklet")
    add("--title", metavar="TEXT", help="the booklet's title, or a picture's caption")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="FILE.svg, .png, or .html for a booklet",
    )


def run(options: Options) -> int:
    suffix = render.require_format(options.output, (".svg", ".png", ".html"))
    if options.solved and options.no_answers:
        raise PuzzleError("puzzlelab draw: --solved and --no-answers contradict each other")
    arguments = loading.expand(options.puzzles)
    files.protect_inputs(options.output, arguments)
    title = options.title and output.printable(" ".join(options.title.split()))
    draw = _booklet if suffix == ".html" else _picture
    files.write_whole(options.output, draw(arguments, title, options))
    return DONE


def _answers(puzzle: Puzzle) -> list[Answer]:
    answers = two_answers(puzzle, "picture of one", output.note)
    if len(answers) > 1:
        output.note(f"{puzzle.name}: more than one solution; one of them is taken")
    return answers


def _picture(arguments: list[str], title: str | None, options: Options) -> bytes:
    several = PuzzleError(
        f"{options.output}: a picture holds one puzzle; for several, write a .html"
    )
    if len(arguments) > (1 if options.solved or arguments != options.puzzles else 2):
        raise several
    puzzle = shared.load(arguments[0])
    marks = Marks(_answers(puzzle)[0]) if options.solved else puzzle.saved
    if len(arguments) == 2:
        try:
            marks = shared.load_marks(puzzle, arguments[1])
        except PuzzleError as error:
            raise PuzzleError(f"{error} (for several puzzles, write a .html)") from None
        for fault in marks.faults[:1]:
            raise PuzzleError(f"{arguments[1]}: {fault} (for several puzzles, write a .html)")
    picture = pictures.picture(puzzle, pointing_at((), marks), title or "")
    return render.as_file(picture, options.output)


def _booklet(arguments: list[str], title: str | None, options: Options) -> bytes:
    from puzzlelab.reasoning import rating
    from puzzlelab.rendering import booklet

    entries = []
    for number, puzzle in enumerate([shared.load(argument) for argument in arguments], start=1):
        output.progress(f"drawing {number} of {len(arguments)}")
        answer, *others = _answers(puzzle)
        level = "several solutions" if others else rating.level(puzzle, answer)
        entries.append(booklet.Entry(puzzle, level, answer))
    return booklet.document(entries, title, not options.no_answers).encode()
