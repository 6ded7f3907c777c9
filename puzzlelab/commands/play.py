"""puzzlelab play."""

import tempfile
import webbrowser
from pathlib import Path

from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser
from puzzlecore.errors import DONE
from puzzlecore.picture import render
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.playing import page
from puzzlelab.puzzle import two_answers

EXAMPLE = """examples/dom1.txt
examples --title "Friday puzzles" -o club.html"""


def add_flags(parser: Parser) -> None:
    shared.add_puzzles(parser)
    parser.add_argument("--title", metavar="TEXT", help="the page's title")
    meaning = "write the page to FILE.html, instead of opening it in the browser"
    parser.add_argument("-o", "--output", metavar="FILE", help=meaning)


def run(options: Options) -> int:
    """Make the page, and write it or open it."""
    arguments = loading.expand(options.puzzles)
    if options.output:
        render.require_format(options.output, (".html",))
        files.protect_inputs(options.output, arguments)
    puzzles = [shared.load(argument) for argument in arguments]
    for puzzle in puzzles:
        page.require_playable(puzzle)

    entries = []
    for number, puzzle in enumerate(puzzles, start=1):
        output.progress(f"preparing {number} of {len(puzzles)}")
        answers = two_answers(puzzle, "page to play it on", output.note)
        if len(answers) > 1:
            output.note(f"{puzzle.name}: more than one solution; any of them finishes it")
        entries.append(page.Entry(puzzle, answers))
    title = options.title and output.printable(" ".join(options.title.split()))
    content = page.document(entries, title).encode()

    if options.output:
        files.write_whole(options.output, content)
    else:
        _open_in_browser(content)
    return DONE


def _open_in_browser(content: bytes) -> None:
    """Show the page from a temporary file, which stays so that the page can be reloaded."""
    path = Path(tempfile.mkdtemp(prefix="puzzlelab-")) / "play.html"
    files.write_whole(str(path), content)
    output.note(f"the page is {path}")
    webbrowser.open(path.as_uri())
