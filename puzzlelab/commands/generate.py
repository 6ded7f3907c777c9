"""puzzlelab generate: make puzzles, and print them or store them with their solutions."""

import argparse
import os
import re
from collections.abc import Iterator
from random import Random

from puzzlecore import grid
from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser, positive
from puzzlecore.errors import DONE, PuzzleError
from puzzlecore.processes import leftovers
from puzzlecore.text import lines
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.generator import generating
from puzzlelab.generator.generating import LEVELS, Request, symmetric_clues
from puzzlelab.generator.shaping import SYMMETRIES, Shaping
from puzzlelab.kind import kind_of
from puzzlelab.kinds.known import KINDS
from puzzlelab.puzzle import Answer, Note, Puzzle

_EXAMPLE = """masyu 10x10 --level hard --symmetry rotate --seed 1
hourmaze 6x4 8x6 --level easy,medium,hard --count 2 -o book
hourmaze 8x6 --level hard --max-suppositions 3
masyu --from examples/sketches/heart.sketch"""

_SIZE = re.compile("(?P<columns>[1-9][0-9]{0,8})([xX×](?P<rows>[1-9][0-9]{0,8}))?")
_SEEDS = 10**6  # a seed that is chosen for the user stays short enough to type
_MOST_REPEATS = 50  # a small board has only so many puzzles


def _sizes(text: str) -> list[grid.Pair]:
    """Read sizes such as 12x8,10. A single number is a square."""
    sizes = []
    for word in text.split(","):
        size = _SIZE.fullmatch(word)
        if not size:
            message = f"{text} is no size; expected columns x rows, as in 12x8"
            raise argparse.ArgumentTypeError(message)
        sizes.append((int(size["columns"]), int(size["rows"] or size["columns"])))
    return sizes


def _levels(text: str) -> list[str]:
    """Read levels such as easy,hard."""
    levels = text.split(",")
    if not all(level in LEVELS for level in levels):
        raise argparse.ArgumentTypeError(f"{text} is no level; expected easy, medium or hard")
    return levels


def _cap(text: str) -> int:
    """Read the most suppositions that a puzzle may need."""
    if not re.fullmatch("[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number, 0 or more")
    return int(text)


def _flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=tuple(KINDS))
    add("sizes", nargs="*", type=_sizes, metavar="SIZE", help="columns x rows, as in 12x8")
    add(
        "--from", dest="sketch", metavar="FILE", help="complete this sketch or puzzle; no SIZE then"
    )
    meaning = "easy, medium or hard, or several with commas (default: medium, if it fits)"
    add("--level", type=_levels, action="extend", help=meaning)
    meaning = "need at most N suppositions, as rate counts them"
    add("--max-suppositions", type=_cap, metavar="N", help=meaning)
    add("--symmetry", choices=SYMMETRIES, help=f"for {symmetric_clues()}")
    add("--seed", type=int, metavar="N", help="the same seed gives the same puzzles")
    add("--count", type=positive, default=1, metavar="N", help="N of each size and level")
    add("-o", "--output", metavar="DIR", help="write puzzles and solutions into this folder")


def _generate(options: Options) -> int:
    """Make `--count` puzzles of each size and level."""
    requests = _requests(options)
    total = len(requests) * options.count
    if total > 1 and not options.output:
        raise PuzzleError("puzzlelab generate: several puzzles need a folder; add -o DIR")
    for request in requests:
        request.require_fit()
    seed = Random().randrange(_SEEDS) if options.seed is None else options.seed
    done = 0

    def progress(stage: str) -> None:
        output.progress(f"puzzle {done + 1} of {total}, {stage}")

    for request in requests:
        for puzzle, answer in _different_puzzles(request, options.count, seed, progress):
            if options.output:
                path = _store(options.output, puzzle, answer)
                output.emit(f"{path}\n")
            else:
                output.emit(str(puzzle))
            if request.shape.is_sketch:
                output.note(_added(request, puzzle))
            done += 1
    if options.seed is None:
        output.note(f"--seed {seed} makes this again")
    return DONE


def _added(request: Request, puzzle: Puzzle) -> str:
    """Say how many clues were added to those that a sketch asked for."""
    added = request.added_clues(puzzle)
    noun = puzzle.clue_noun if added == 1 else f"{puzzle.clue_noun}s"
    return f"{request.start.name}: added {added} {noun} to its {len(puzzle.clues) - added}"


def _requests(options: Options) -> list[Request]:
    """Return one request for each board and level, however often it was named."""
    if bool(options.sizes) == bool(options.sketch):
        raise PuzzleError("puzzlelab generate: expected either a SIZE, as in 12x8, or --from FILE")
    kind = KINDS[options.kind]
    starts = []
    if options.sketch:
        text = lines.read(options.sketch)
        starts.append(loading.read_sketch(kind, text))
        output.notes(text.name, text.notes)
    for sizes in options.sizes:
        for columns, rows in sizes:
            starts.append((kind.puzzle(columns, rows), Shaping()))

    requests = []
    for start, shape in starts:
        for level in options.level or [None]:
            symmetric = shape._replace(symmetry=options.symmetry)
            request = Request(start, level, symmetric, options.max_suppositions)
            if request not in requests:
                requests.append(request)
    return requests


def _different_puzzles(
    request: Request, count: int, seed: int, progress: Note
) -> Iterator[tuple[Puzzle, Answer]]:
    """Yield `count` different puzzles, each with its solution."""
    random = request.random(seed)
    made: set[Puzzle] = set()
    repeats = 0
    while len(made) < count:
        puzzle, answer = generating.generate(request, random, progress)
        if puzzle not in made:
            made.add(puzzle)
            yield puzzle, answer
        elif repeats > _MOST_REPEATS:
            raise PuzzleError(
                f"puzzlelab generate: only {len(made)} different such puzzles turned up"
            )
        else:
            repeats += 1


def _store(folder: str, puzzle: Puzzle, answer: Answer) -> str:
    """Write a puzzle and its solution under the first free number. Return the puzzle's path."""
    files.make_folder(folder)
    puzzle_name, solution_name = kind_of(puzzle).formats.FILE_NAMES
    number = 0
    while True:
        number += 1
        puzzle_path = os.path.join(folder, puzzle_name.format(number))
        solution_path = os.path.join(folder, solution_name.format(number))
        if os.path.lexists(solution_path):
            continue
        with leftovers.uninterrupted():  # Ctrl-C must not leave a puzzle without its solution
            if files.write_if_free(puzzle_path, str(puzzle).encode()):
                files.write_if_free(solution_path, puzzle.format_answer(answer).encode())
                return puzzle_path


VERBS = {"generate": shared.Verb(_EXAMPLE, _flags, _generate)}
