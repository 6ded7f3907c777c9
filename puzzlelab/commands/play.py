"""puzzlelab play."""

import webbrowser
from pathlib import Path
from typing import NamedTuple

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser, limited
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.text.lines import as_title
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.page import page
from puzzlelab.puzzle import Puzzle, two_answers

_EXAMPLE = """examples/dom1.txt
examples --title "Friday puzzles" -o club.html"""

# In the home folder. A browser that is installed as a snap sees no temporary or hidden folder.
_PAGES_FOLDER = "puzzlelab-pages"
_PAGE = files.text_like(
    "a page", r"<!DOCTYPE html>\n(?:.*\n){3}<meta [^\n]*default-src 'none'; script-src 'sha256-"
)


class _Made(NamedTuple):
    """A page that is ready to be written."""

    identifier: str
    content: bytes


def _flags(parser: Parser) -> None:
    shared.add_puzzles(parser)
    parser.add_argument("--title", metavar="TEXT", help="the page's title")
    meaning = "write the page to FILE.html, instead of opening it in the browser"
    parser.add_argument("-o", "--output", metavar="FILE", help=meaning)
    parser.add_time_limit()


def _play(options: Options) -> int:
    """Make the page, and write it or open it."""
    options.puzzles = loading.expand(options.puzzles)
    if options.output is None:
        _open_in_browser(limited(_make_page, options))  # the limit must not end the browser
        return DONE
    if not options.output.lower().endswith(".html"):
        raise PuzzleError(f"{options.output}: a page's name must end in .html")
    target = files.Target(options.output, _PAGE, options.puzzles)
    target.write(limited(_make_page, options).content)
    return DONE


def _make_page(options: Options) -> _Made:
    puzzles = _load_playable(options.puzzles)
    playables = []
    for number, puzzle in enumerate(puzzles, start=1):
        output.progress(f"solving {number} of {len(puzzles)}")
        answers = two_answers(puzzle, "page to play it on", output.note)
        if len(answers) > 1:
            output.note(f"{puzzle.name}: more than one solution; any of them finishes it")
        playables.append(page.Playable(puzzle, answers))
    title = options.title and as_title(options.title)
    html = page.document(playables, title, output.progress)
    return _Made(page.identifier(puzzles), html.encode())


def _load_playable(arguments: list[str]) -> list[Puzzle]:
    """Load all puzzles before any is solved, so that a bad one stops us at once."""
    puzzles: list[Puzzle] = []
    for argument in arguments:
        puzzle = shared.load(argument, shows_title=True)
        page.require_playable(puzzle)
        if puzzle in puzzles:  # both would save their work in one place
            first = puzzles[puzzles.index(puzzle)]
            output.note(f"{puzzle.name}: the same puzzle as {first.name}, so it is left out")
        else:
            puzzles.append(puzzle)
    return puzzles


def _open_in_browser(made: _Made) -> None:
    """Show the page. The same puzzles get the same file, as some browsers save work by file."""
    folder = Path.home() / _PAGES_FOLDER
    path = folder / f"{made.identifier}.html"
    files.make_folder(str(folder))
    files.Target(str(path), _PAGE).write(made.content)
    output.note(f"the page is {path}")
    if not webbrowser.open(path.absolute().as_uri()):
        output.note("no browser was found; open that file in one")


VERBS = {"play": shared.Verb(_EXAMPLE, _flags, _play)}
