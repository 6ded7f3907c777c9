"""The puzzles that programs are tested on.

Those of seed 0 are fixed data, with their loops, so that marks do not move when the generator
changes. Any other seed makes its own.
"""

import os
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from masyu.board import BLACK, WHITE
from puzzlecore import grid
from puzzlelab import loading
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu import inventing
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Clues, Puzzle

TIMED_SIDES = (6, 10, 15, 20, 25)
MOST_LOOPS = 3000  # a board with more is passed over
_MAZE_SIZES = ((6, 4), (6, 4), (6, 4), (4, 6), (6, 6), (6, 6), (8, 6), (8, 6))
_HERE = os.path.dirname(__file__)


class Case(NamedTuple):
    puzzle: Masyu
    loops: frozenset[int]  # each with a bit for each segment, in the order of `segments`


@cache
def segments(columns: int, rows: int) -> dict[grid.Pair, int]:
    return {pair: 1 << at for at, pair in enumerate(grid.adjacent_pairs(columns, rows))}


def as_number(puzzle: Masyu, loop: Answer) -> int:
    return sum(map(segments(puzzle.columns, puzzle.rows).__getitem__, loop))


def as_loop(puzzle: Masyu, number: int) -> Answer:
    bits = segments(puzzle.columns, puzzle.rows)
    return frozenset(pair for pair, bit in bits.items() if number & bit)


def solved(puzzle: Masyu) -> Case | None:
    loops = puzzle.answers(MOST_LOOPS)
    numbers = frozenset(as_number(puzzle, loop) for loop in loops)
    return Case(puzzle, numbers) if len(loops) < MOST_LOOPS else None


@cache
def masyu(group: str, seed: int) -> list[Case]:
    """'small' boards, smallest first; 'timed' ones; or 'large' ones with several loops."""
    if seed and group != "large":
        made = _small(Random(f"grade {seed}")) if group == "small" else _timed(seed)
        return [case for case in map(solved, made) if case]
    cases = []
    with open(os.path.join(_HERE, "masyu_boards.txt"), encoding="ascii") as stored:
        for name, side, marks, *loops in (line.split() for line in stored if line[0] != "#"):
            if name == group:
                clues = Clues((p, int(mark)) for p, mark in enumerate(marks) if mark != ".")
                numbers = frozenset(int(loop, 16) for loop in loops)
                cases.append(Case(Masyu(int(side), int(side), clues), numbers))
    return cases


def _small(random: Random) -> list[Masyu]:
    """Empty boards isolate rule 1, and lone circles rules 2 to 4."""
    boards = [Masyu(n, n) for n in range(5)]
    for n in (2, 3, 4):
        boards += [Masyu(n, n, Clues({p: c})) for p in range(n * n) for c in (WHITE, BLACK)]
    blank, ring = inventing.invent(Masyu(3, 3), random)
    boards += map(
        blank.with_clues,
        combinations(inventing.possible_clues(blank, ring).items(), 2),
    )
    for n, amount, least, most in ((4, 8, 2, 3), (5, 20, 2, 5), (6, 8, 6, 9), (7, 3, 12, 16)):
        for _ in range(amount):
            boards += _mixed(n, random.randint(least, most), random)
    return sorted(dict.fromkeys(boards), key=lambda board: (board.columns, len(board.clues)))


def _mixed(n: int, circles: int, random: Random) -> Iterator[Masyu]:
    """Circles from a real loop, which too strict a rule loses; and the same with one at random."""
    blank, loop = inventing.invent(Masyu(n, n), random)
    possible = sorted(inventing.possible_clues(blank, loop).items())
    clues = dict(random.sample(possible, min(circles, len(possible))))
    yield blank.with_clues(clues)
    yield blank.with_clues(clues | {random.randrange(n * n): random.choice((WHITE, BLACK))})


def _timed(seed: int) -> list[Masyu]:
    from puzzlelab.generating import generator
    from puzzlelab.generating.request import Request

    made = (generator.first(Request(Masyu(n, n), "easy"), seed) for n in TIMED_SIDES)
    return [puzzle for puzzle in made if isinstance(puzzle, Masyu)]


@cache
def mazes(seed: int) -> list[Puzzle]:
    """Few clues, so that rule 1 has to decide; every third has one fewer, and several solutions."""
    if not seed:
        with open(os.path.join(_HERE, "mazes.txt"), encoding="ascii") as stored:
            return [loading.parse(text) for text in stored.read().split("=====\n")[1:]]
    from puzzlelab.generating import generator
    from puzzlelab.generating.request import Request

    random, made = Random(f"grade {seed}"), []
    for number, size in enumerate(_MAZE_SIZES):
        maze, _ = generator.generate(Request(HourMaze(*size), "medium"), random)
        made.append(maze.with_clues(list(maze.clues.items())[number % 3 == 2 :]))
    return made
