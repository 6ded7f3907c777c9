"""puzzlelab generate."""

import argparse
import os
import re
from collections.abc import Iterator
from itertools import count
from random import Random

from puzzlecore import grid, leftovers
from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser, positive
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.text import lines
from puzzlelab.commands import shared
from puzzlelab.generating import generator, sketches
from puzzlelab.generating.generator import LEVELS, Request
from puzzlelab.generating.shaping import SYMMETRIES, Shaping
from puzzlelab.kind import kind_of
from puzzlelab.kinds.known import KINDS
from puzzlelab.puzzle import Answer, Note, Puzzle

EXAMPLE = """masyu 10x10 --level hard --symmetry rotate --seed 1
hourmaze 6x4 8x6 --level easy,medium,hard --count 2 -o book
masyu --from examples/sketches/heart.sketch"""
_MOST_REPEATS = 50


def _sizes(text: str) -> list[grid.Pair]:
    sizes = [
        re.fullmatch("([1-9][0-9]{0,8})(?:[xX×]([1-9][0-9]{0,8}))?", t) for t in text.split(",")
    ]
    if not all(sizes):
        raise argparse.ArgumentTypeError(f"{text} is no size; expected columns x rows, as in 12x8")
    return [(int(size[1]), int(size[2] or size[1])) for size in sizes if size]


def _levels(text: str) -> list[str]:
    if not set(text.split(",")) <= set(LEVELS):
        raise argparse.ArgumentTypeError(f"{text} is no level; expected easy, medium or hard")
    return text.split(",")


def add_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=tuple(KINDS))
    add("sizes", nargs="*", type=_sizes, metavar="SIZE", help="columns x rows, as in 12x8")
    add("--from", dest="sketch", metavar="FILE", help="complete this sketch or maze; no SIZE then")
    meaning = "easy, medium or hard, or several with commas (default: medium, if it fits)"
    add("--level", type=_levels, action="extend", help=meaning)
    add("--symmetry", choices=SYMMETRIES, help="of the places of a Masyu's circles")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
    add("--count", type=positive, default=1, metavar="N", help="N of each size and level")
    add("-o", "--output", metavar="DIR", help="write puzzles and solutions into this folder")


def _starts(options: Options) -> list[tuple[Puzzle, Shaping]]:
    if bool(options.sizes) == bool(options.sketch):
        raise PuzzleError("puzzlelab generate: expected either a SIZE, as in 12x8, or --from FILE")
    if options.sizes:
        return [
            (KINDS[options.kind].puzzle(*size), Shaping())
            for sizes in options.sizes
            for size in sizes
        ]
    if options.kind == "masyu":
        text = lines.read(options.sketch)
        sketch = sketches.read(text)
        output.notes(text.name, text.notes)
        return [sketch]
    if (maze := shared.load(options.sketch)).kind != "hourmaze":
        raise PuzzleError(f"{maze.name}: this is a Masyu; expected an Hour Maze")
    return [(maze, Shaping(is_sketch=True))]


def run(options: Options) -> int:
    requests = [
        Request(start, level, shape._replace(symmetry=options.symmetry))
        for start, shape in dict.fromkeys(_starts(options))
        for level in dict.fromkeys(options.level or [None])
    ]
    if (total := len(requests) * options.count) > 1 and not options.output:
        raise PuzzleError("puzzlelab generate: several puzzles need a folder; add -o DIR")
    for request in requests:
        generator.require_fit(request)
    seed, done = Random().randrange(10**6) if options.seed is None else options.seed, 0

    def progress(stage: str) -> None:
        output.progress(f"puzzle {done + 1} of {total}, {stage}")

    for request in requests:
        made = _different(request, seed, progress)
        for _, (puzzle, answer) in zip(range(options.count), made, strict=False):
            output.emit(_store(options.output, puzzle, answer) if options.output else str(puzzle))
            done += 1
    if options.seed is None:
        output.note(f"--seed {seed} makes this again")
    return DONE


def _different(request: Request, seed: int, progress: Note) -> Iterator[tuple[Puzzle, Answer]]:
    random, made = request.random(seed), set[Puzzle]()
    for attempt in count():
        puzzle, answer = generator.generate(request, random, progress)
        if puzzle not in made:
            made.add(puzzle)
            yield puzzle, answer
        elif attempt - len(made) > _MOST_REPEATS:
            raise PuzzleError(
                f"puzzlelab generate: only {len(made)} different such puzzles turned up"
            )


def _store(folder: str, puzzle: Puzzle, answer: Answer) -> str:
    """Write both files under the first number that is free, and return a line with the path."""
    files.make_folder(folder)
    for number in count(1):
        path, solved = (
            os.path.join(folder, name.format(number)) for name in kind_of(puzzle).formats.FILE_NAMES
        )
        with leftovers.uninterrupted():
            if not os.path.lexists(solved) and files.write_if_free(path, str(puzzle).encode()):
                files.write_whole(solved, puzzle.format_answer(answer).encode())
                break
    return f"{path}\n"
