"""What several verbs have in common."""

from puzzlecore.command import output
from puzzlecore.command.arguments import Files, Parser
from puzzlecore.text import lines
from puzzlelab import loading
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Marks, Puzzle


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


def load(argument: str) -> Puzzle:
    """Load a puzzle, and print the notes on its file."""
    puzzle = loading.load(argument)
    output.notes(puzzle.name, puzzle.notes)
    return puzzle


def load_marks(puzzle: Puzzle, path: str) -> Marks:
    """Load a solution or a player's progress, and print the notes on its file."""
    text = lines.read(path)
    marks = kind_of(puzzle).formats.read_marks(puzzle, text)
    output.notes(text.name, text.notes)
    return marks
