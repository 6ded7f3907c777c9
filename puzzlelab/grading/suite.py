"""The square boards on which a Masyu knowledge base is tested and timed."""

from collections.abc import Iterator
from itertools import combinations
from random import Random

from masyu.board import BLACK, WHITE, Board
from puzzlelab import loops, setting
from puzzlelab.loops import layout

TIMED_SIDES = (6, 10, 15, 20, 25)


def small_boards(seed: int) -> list[Board]:
    """Smallest first. Empty boards isolate rule 1, and lone circles rules 2 to 4."""
    random = Random(f"grade {seed}")
    boards = [Board(n, n, {}) for n in range(5)]
    boards += [
        Board(n, n, {p: colour})
        for n in (2, 3, 4)
        for p in range(n * n)
        for colour in (WHITE, BLACK)
    ]
    ring = layout.possible_circles(Board(3, 3, {}), layout.winding_loop(3, 3, random))
    boards += [Board(3, 3, dict(pair)) for pair in combinations(ring.items(), 2)]
    for n, amount, least, most in ((4, 8, 2, 3), (5, 20, 2, 5), (6, 8, 6, 9), (7, 3, 12, 16)):
        for _ in range(amount):
            boards += _mixed(n, random.randint(least, most), random)
    distinct = {(board.columns, *sorted(board.clues.items())): board for board in boards}
    return sorted(distinct.values(), key=lambda board: (board.columns, len(board.clues)))


def _mixed(n: int, circles: int, random: Random) -> Iterator[Board]:
    """Circles from a real loop, which too strict a rule loses; and the same with one at random."""
    possible = layout.possible_circles(Board(n, n, {}), layout.winding_loop(n, n, random))
    clues = dict(random.sample(sorted(possible.items()), min(circles, len(possible))))
    yield Board(n, n, clues)
    yield Board(n, n, clues | {random.randrange(n * n): random.choice((WHITE, BLACK))})


def timed_boards(seed: int) -> list[Board]:
    random = Random(f"time {seed}")
    puzzles = (setting.generate(loops.KIND, n, n, "easy", random)[0] for n in TIMED_SIDES)
    return [Board(puzzle.columns, puzzle.rows, puzzle.clues) for puzzle in puzzles]
