"""puzzlelab generate."""

import argparse
import os
from itertools import count
from random import Random
from typing import Any

from puzzlecore import files, grid, leftovers
from puzzlecore.errors import DONE, BadInput
from puzzlelab import inputs, setting
from puzzlelab.kind import Answer, Kind, Marks, Puzzle

MAX_CELLS = 3600  # past this the reasoning takes many minutes


def run(options: argparse.Namespace) -> int:
    kind, (columns, rows) = inputs.KINDS[options.kind], options.size
    grid.check_size(columns, rows, "puzzlelab generate")
    if columns * rows > MAX_CELLS:
        raise BadInput(f"puzzlelab generate: the size limit is {MAX_CELLS} cells, as in 60x60")
    if options.count > 1 and not options.output:
        raise BadInput("puzzlelab generate: --count needs a folder for the puzzles; add -o DIR")
    seed = Random().randrange(10**6) if options.seed is None else options.seed
    random, repeats = Random(f"{seed}"), 0
    made: set[str] = set()
    while len(made) < options.count:
        puzzle, answer = _generate(
            kind, options, random, f"puzzle {len(made) + 1} of {options.count}"
        )
        text = kind.writers["course"](puzzle, Marks())
        if text in made:
            repeats += 1
            if repeats > 50:
                raise BadInput(
                    f"puzzlelab generate: only {len(made)} different puzzles of this size turned up"
                )
            continue
        made.add(text)
        if options.output:
            files.emit(
                _store(kind, options.output, text, kind.format_solution(puzzle, answer)) + "\n"
            )
        else:
            files.emit(text)
    if options.seed is None:
        files.note(f"--seed {seed} makes this again")
    return DONE


def _generate(
    kind: Kind[Any], options: argparse.Namespace, random: Random, title: str
) -> tuple[Puzzle, Answer]:
    def at(level: str) -> tuple[Puzzle, Answer]:
        columns, rows = options.size
        return setting.generate(
            kind, columns, rows, level, random, lambda stage: files.progress(f"{title}, {stage}")
        )

    try:
        return at(options.level or "medium")
    except BadInput:
        if options.level:
            raise
        return at("easy")


def _store(kind: Kind[Any], folder: str, puzzle: str, solution: str) -> str:
    """Write both files under the first number that is free, and return the puzzle's path."""
    try:
        os.makedirs(folder, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{folder}: cannot make the folder: {error.strerror}") from None
    for number in count(1):
        path, solved = (os.path.join(folder, name.format(number)) for name in kind.file_names)
        with leftovers.uninterrupted():
            if not os.path.lexists(solved) and files.write_if_free(path, puzzle.encode()):
                files.write_whole(solved, solution.encode())
                break
    return path
