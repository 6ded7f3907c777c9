"""What several verbs have in common: flags, loading with notes, and tables."""

import json
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from puzzlecore.command import output
from puzzlecore.command.arguments import Files, Options, Parser
from puzzlecore.text import lines
from puzzlelab import loading
from puzzlelab.judge import EACH_ONCE, REQUIREMENTS
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Marks, Puzzle

_MAX_NAME_WIDTH = 60  # a longer name pushes its own row of a table to the right


class Verb(NamedTuple):
    """What `puzzlelab VERB` needs to run one."""

    example: str  # lines of arguments, for --help
    add_flags: Callable[[Parser], None]
    run: Callable[[Options], int]  # returns the exit status


def add_require(add_argument: Callable[..., object]) -> None:
    meaning = f"which solutions a program must find (default: {EACH_ONCE})"
    add_argument("--require", choices=REQUIREMENTS, help=meaning)


def add_puzzle(parser: Parser) -> None:
    """Take one puzzle, as `options.puzzle`."""
    meaning = "a file, -, a puzz.link URL or a Pearl game ID"
    parser.add_argument("puzzle", metavar="PUZZLE", help=meaning)


def add_puzzles(parser: Parser) -> None:
    """Take any number of puzzles, as `options.puzzles`."""
    meaning = "puzzles, or folders of them"
    parser.add_argument("puzzles", nargs="+", action=Files, metavar="PUZZLE", help=meaning)


def add_json(parser: Parser) -> None:
    """Offer --json."""
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def load(argument: str, shows_title: bool = False) -> Puzzle:
    """Load a puzzle, and print the notes on its file. A title that is shown is not skipped."""
    puzzle = loading.load(argument)
    notes = list(puzzle.notes)
    if shows_title and puzzle.own_title:
        notes = [note for note in notes if not note.startswith("skipped the text in line ")]
    output.notes(puzzle.name, notes)
    return puzzle


def load_marks(puzzle: Puzzle, path: str) -> Marks:
    """Load a solution or a player's progress, and print the notes on its file."""
    text = lines.read(path)
    marks = kind_of(puzzle).formats.read_marks(puzzle, text)
    output.notes(text.name, text.notes)
    return marks


class Table:
    """Rows about files, printed as they come: aligned text, or one JSON object a line."""

    def __init__(self, names: Iterable[str], columns: Mapping[str, int], as_json: bool) -> None:
        """`columns` are the headings after the first, with their widths."""
        name_width = max(len(name) for name in ["name", *names])
        self._widths = [min(name_width, _MAX_NAME_WIDTH), *columns.values()]
        self._headings = ["name", *columns]
        self._as_json = as_json
        self._has_begun = False

    def add(self, record: Mapping[str, object], cells: Iterable[object]) -> None:
        """Print the record as JSON, or else its "file" and the cells as a row."""
        if self._as_json:
            output.emit(json.dumps(record) + "\n")
            return
        if not self._has_begun:
            self._has_begun = True
            self._print_row(self._headings)
        self._print_row([record["file"], *cells])

    def _print_row(self, cells: Iterable[object]) -> None:
        padded = []
        for cell, width in zip(cells, self._widths, strict=True):
            padded.append(output.printable(str(cell)).ljust(width))
        output.emit("  ".join(padded).rstrip() + "\n")
