"""puzzlelab rate."""

from dataclasses import asdict
from functools import partial

from puzzlecore.command import output
from puzzlecore.command.arguments import Options, Parser
from puzzlecore.errors import DONE, Failure
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.commands.table import Table
from puzzlelab.hints import rating

EXAMPLE = "masyu/masyu02.txt"
_COLUMN_WIDTHS = {"level": 6, "score": 8, "steps": 5, "suppositions": 12, "searches": 8}


def add_flags(parser: Parser) -> None:
    shared.add_puzzles(parser)
    shared.add_json(parser)


def _progress(title: str, stage: str) -> None:
    output.progress(f"{title}: {stage}")


def run(options: Options) -> int:
    """Print a row for each puzzle. One that fails does not stop the others."""
    arguments = loading.expand(options.puzzles)
    table = Table(arguments, _COLUMN_WIDTHS, options.json)
    worst = DONE
    for number, argument in enumerate(arguments, start=1):
        progress = partial(_progress, f"rating {number} of {len(arguments)}")
        progress("solving")
        try:
            rated = asdict(rating.rate(shared.load(argument), output.note, progress))
        except Failure as failure:
            if options.json:
                unrated = {"level": None, "score": None, "error": str(failure)}
                table.add({"file": argument, **unrated}, ())
            output.note(str(failure))
            worst = max(worst, failure.status)
        else:
            table.add({"file": argument, **rated}, rated.values())
    return worst
