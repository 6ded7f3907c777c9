"""puzzlelab draw."""

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Files, Options, Parser, positive
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.picture import render
from puzzlecore.text.lines import as_title
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.drawing import booklet, pictures
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.hints import rating
from puzzlelab.puzzle import Answer, Marks, Puzzle, two_answers

_EXAMPLE = """examples/dom1.txt --solved -o dom1.svg
examples/dom1.txt examples/sol1.txt -o mine.png
examples --title "Friday puzzles" --no-answers -o booklet.html"""

_BOOKLET = files.text_like(
    "a booklet", r'<!DOCTYPE html>\n<html lang="en"><head>.*\n<style>\n@page { margin: 0 }\n'
)


def _flags(parser: Parser) -> None:
    add = parser.add_argument
    meaning = "for a picture, one puzzle and perhaps a player's file; for a booklet, any number"
    add("puzzles", nargs="+", action=Files, metavar="PUZZLE", help=meaning)
    add("--solved", action="store_true", help="draw the solution too")
    add("--no-answers", action="store_true", help="leave the answers out of the booklet")
    meaning = f"N puzzles on each page of the booklet, up to {booklet.MOST_ON_A_PAGE}"
    add("--per-page", type=positive, metavar="N", help=meaning)
    add("--title", metavar="TEXT", help="the booklet's title, or a picture's caption")
    add(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="FILE.svg, .png, or .html for a booklet",
    )


def _draw(options: Options) -> int:
    """Write a picture or a booklet, as the output's name asks."""
    suffix = render.require_format(options.output, (".svg", ".png", ".html"))
    if options.solved and options.no_answers:
        raise PuzzleError("puzzlelab draw: --solved and --no-answers contradict each other")
    if options.per_page and suffix != ".html":
        raise PuzzleError("puzzlelab draw: --per-page is for a booklet; write a .html")
    if options.per_page and options.per_page > booklet.MOST_ON_A_PAGE:
        raise PuzzleError(f"puzzlelab draw: a page holds at most {booklet.MOST_ON_A_PAGE} puzzles")
    arguments = loading.expand(options.puzzles)
    result_type = _BOOKLET if suffix == ".html" else files.PICTURE
    target = files.Target(options.output, result_type, arguments)
    title = options.title and as_title(options.title)
    if suffix == ".html":
        content = _booklet(arguments, title, options)
    else:
        content = _picture(arguments, title, options)
    target.write(content)
    return DONE


def _answers(puzzle: Puzzle) -> list[Answer]:
    """Find one solution or two, and note it if there are two."""
    answers = two_answers(puzzle, "picture of one", output.note)
    if len(answers) > 1:
        output.note(f"{puzzle.name}: more than one solution; one of them is taken")
    return answers


def _picture(arguments: list[str], title: str | None, options: Options) -> bytes:
    is_from_folder = arguments != options.puzzles
    has_players_file = len(arguments) == 2 and not options.solved and not is_from_folder
    if len(arguments) > 1 and not has_players_file:
        advice = "for several, write a .html"
        raise PuzzleError(f"{options.output}: a picture holds one puzzle; {advice}")
    puzzle = shared.load(arguments[0])
    if options.solved:
        marks = Marks(_answers(puzzle)[0])
    elif has_players_file:
        _puzzle_file, players_file = arguments
        marks = _players_marks(puzzle, players_file)
    else:
        marks = puzzle.saved
    picture = pictures.picture(puzzle, Overlay(marks), title or "")
    return render.as_file(picture, options.output)


def _players_marks(puzzle: Puzzle, path: str) -> Marks:
    """Read the second file. If it does not fit, it may have been meant as a second puzzle."""
    advice = "(for several puzzles, write a .html)"
    try:
        marks = shared.load_marks(puzzle, path)
    except PuzzleError as error:
        raise PuzzleError(f"{error} {advice}") from None
    if marks.faults:
        raise PuzzleError(f"{path}: {marks.faults[0]} {advice}")
    return marks


def _booklet(arguments: list[str], title: str | None, options: Options) -> bytes:
    # All are loaded first, so that a bad file stops us at once.
    puzzles = [shared.load(argument, shows_title=True) for argument in arguments]
    entries = []
    for number, puzzle in enumerate(puzzles, start=1):
        output.progress(f"drawing {number} of {len(puzzles)}")
        answer, *others = _answers(puzzle)
        level = "several solutions" if others else rating.level(puzzle, answer)
        entries.append(booklet.Exercise(puzzle, level, answer))
    with_answers = not options.no_answers
    return booklet.document(entries, title, with_answers, options.per_page, output.note).encode()


VERBS = {"draw": shared.Verb(_EXAMPLE, _flags, _draw)}
