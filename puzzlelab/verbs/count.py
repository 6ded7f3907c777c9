"""puzzlelab count."""

import argparse

from puzzlecore.errors import DONE
from puzzlecore.files import emit
from puzzlelab import inputs


def run(options: argparse.Namespace) -> int:
    _, kind, puzzle, _ = inputs.load(options.puzzle)
    found = kind.program(puzzle, ()).count(options.limit or 0)
    emit(f"at least {found}\n" if found == options.limit else f"{found}\n")
    return DONE
