"""The boards that knowledge bases are tested on, each with all its loops.

Those of seed 0 are fixed data, so that marks do not move when the generator changes. Any other seed
makes its own. A board may have thousands of loops, so a loop is kept as one number, with a bit for
each segment.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from typing import NamedTuple

from masyu.board import BLACK, WHITE
from puzzlecore import grid
from puzzlelab.generator import generating
from puzzlelab.generator.generating import Request
from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Clues

TIMED_SIDES = (6, 10, 15, 20, 25)
_MOST_LOOPS = 3000  # a board with more is passed over
_STORED = Path(__file__).with_name("masyu_boards.txt")


class Case(NamedTuple):
    puzzle: Masyu
    loops: frozenset[int]  # see `as_number`


class _Batch(NamedTuple):
    """Random boards of one size."""

    side: int
    amount: int
    fewest_circles: int
    most_circles: int


_BATCHES = (_Batch(4, 8, 2, 3), _Batch(5, 20, 2, 5), _Batch(6, 8, 6, 9), _Batch(7, 3, 12, 16))


@cache
def _bit_of_segment(columns: int, rows: int) -> dict[grid.Pair, int]:
    segments = grid.adjacent_pairs(columns, rows)
    return {segment: 1 << index for index, segment in enumerate(segments)}


def as_number(puzzle: Masyu, loop: Answer) -> int:
    """Return the number that has the bit of each of the loop's segments."""
    bits = _bit_of_segment(puzzle.columns, puzzle.rows)
    return sum(bits[segment] for segment in loop)


def as_loop(puzzle: Masyu, number: int) -> Answer:
    """Undo `as_number`."""
    bits = _bit_of_segment(puzzle.columns, puzzle.rows)
    return frozenset(segment for segment, bit in bits.items() if number & bit)


def solved(puzzle: Masyu) -> Case | None:
    """Find all the loops of a board, unless they are too many."""
    loops = puzzle.answers(_MOST_LOOPS)
    if len(loops) >= _MOST_LOOPS:
        return None
    return Case(puzzle, frozenset(as_number(puzzle, loop) for loop in loops))


@cache
def small(seed: int) -> list[Case]:
    """Return the boards on which faults are sought, the smallest first."""
    if seed == 0:
        return _stored("small")
    return _all_solved(_new_small_boards(Random(f"grade {seed}")))


@cache
def timed(seed: int) -> list[Case]:
    """Return a puzzle for each of the TIMED_SIDES."""
    if seed == 0:
        return _stored("timed")
    puzzles = []
    for side in TIMED_SIDES:
        puzzle = generating.first(Request(Masyu(side, side), "easy"), seed)
        assert isinstance(puzzle, Masyu)
        puzzles.append(puzzle)
    return _all_solved(puzzles)


@cache
def large() -> list[Case]:
    """Return large boards that have circles and several loops, the smallest first."""
    return sorted(_stored("large"), key=lambda case: case.puzzle.size)


def _stored(wanted_group: str) -> list[Case]:
    cases = []
    for line in _STORED.read_text("ascii").splitlines():
        if line.startswith("#"):
            continue
        group, side, points, *loops = line.split()
        if group == wanted_group:
            clues = Clues({point: int(mark) for point, mark in enumerate(points) if mark != "."})
            numbers = frozenset(int(loop, 16) for loop in loops)
            cases.append(Case(Masyu(int(side), int(side), clues), numbers))
    return cases


def _all_solved(puzzles: Iterable[Masyu]) -> list[Case]:
    cases = [solved(puzzle) for puzzle in puzzles]
    return [case for case in cases if case is not None]


def _new_small_boards(random: Random) -> list[Masyu]:
    # Empty boards test rule 1 alone.
    boards = [Masyu(side, side) for side in range(5)]
    # A lone circle tests rule 2 and the rule of its colour.
    for side in (2, 3, 4):
        for point in range(side * side):
            for colour in (WHITE, BLACK):
                boards.append(Masyu(side, side, Clues({point: colour})))
    # Two circles on one loop show rules that get in each other's way.
    blank, loop = inventing.invent(Masyu(3, 3), random)
    for two_circles in combinations(inventing.possible_clues(blank, loop).items(), 2):
        boards.append(blank.with_clues(two_circles))
    for batch in _BATCHES:
        for _ in range(batch.amount):
            circles = random.randint(batch.fewest_circles, batch.most_circles)
            boards += _around_a_loop(batch.side, circles, random)
    distinct = dict.fromkeys(boards)
    return sorted(distinct, key=lambda board: (board.columns, len(board.clues)))


def _around_a_loop(side: int, circles: int, random: Random) -> list[Masyu]:
    """Make a board whose circles fit a real loop, and the same with one more circle at random.

    A rule that is too strict loses the loop of the first. One that is too lax solves the second.
    """
    blank, loop = inventing.invent(Masyu(side, side), random)
    possible = sorted(inventing.possible_clues(blank, loop).items())
    clues = dict(random.sample(possible, min(circles, len(possible))))
    stray = {random.randrange(side * side): random.choice((WHITE, BLACK))}
    return [blank.with_clues(clues), blank.with_clues(clues | stray)]
