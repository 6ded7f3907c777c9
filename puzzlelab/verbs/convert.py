"""puzzlelab convert."""

import argparse

from puzzlecore.errors import DONE, BadInput
from puzzlecore.files import emit, note
from puzzlelab import inputs
from puzzlelab.kind import Marks


def run(options: argparse.Namespace) -> int:
    name, kind, puzzle, marks = inputs.load(options.puzzle)
    if options.to not in kind.writers:
        raise BadInput(
            f"{name}: {kind.title} has no {options.to} format; use {' or '.join(kind.writers)}"
        )
    write = kind.writers[options.to]
    emit(write(puzzle, marks))
    if (marks.chosen or marks.crossed) and write(puzzle, marks) == write(puzzle, Marks()):
        note(f"{name}: left out the player's marks, which {options.to} cannot hold")
    return DONE
