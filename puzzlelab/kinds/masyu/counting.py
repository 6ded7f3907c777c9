"""How the loops of a Masyu are counted: by the solver, or by the sweep of sweep.py.

The solver visits each loop, so it suits boards with few loops. The sweep does not care how many
there are, but it needs a board that is narrow, or whose circles settle most of it.
"""

from puzzlelab.hints.reasoner import Reasoner
from puzzlelab.hints.steps import LOCAL
from puzzlelab.kinds.masyu import sweep
from puzzlelab.kinds.masyu.hints.position import LoopPosition
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import solver_limit

# A board with at most this many points on its shorter side is always swept. Whatever its circles,
# it has under a million frontiers at a time: at any one point, the circles leave an end from above
# only two of its three notes.
NARROW = 10
FEW_LOOPS = 100  # to visit as many costs little more than to find the first
MANY_LOOPS = 10_000  # the solver visits as many in about 3 s on a 20x20 board
FEW_FRONTIERS = 2_000  # a sweep of as many takes about a millisecond for each point
# This bounds the memory on wider boards: the length of all frontiers together.
MOST_CHARACTERS = 5_000_000


def count(puzzle: Masyu, limit: int) -> int:
    """Count the loops, up to `limit` (0: all). The cheap attempts come first."""
    width = min(puzzle.columns, puzzle.rows)
    # A low limit is for the solver: the sweep finishes no loop before it has passed every circle.
    low_limit = FEW_LOOPS if width <= NARROW else MANY_LOOPS
    if 0 < limit <= low_limit:
        return puzzle.count(limit)

    if width <= NARROW:
        found = by_sweep(puzzle, limit, most_frontiers=None)
        assert found is not None
        return found

    # A full sweep of a wide board can take minutes, and still fail.
    found = by_solver(puzzle, FEW_LOOPS)
    if found is None:
        found = by_sweep(puzzle, limit, FEW_FRONTIERS)
    if found is None:
        found = by_solver(puzzle, MANY_LOOPS)
    if found is None:
        found = by_sweep(puzzle, limit, MOST_CHARACTERS // (width + 1))
    if found is None:
        found = puzzle.count(solver_limit(limit))
    return found


def by_solver(puzzle: Masyu, most_loops: int) -> int | None:
    """Count with the solver. Return None if that means visiting `most_loops` loops or more."""
    found = puzzle.count(most_loops)
    return found if found < most_loops else None


def by_sweep(puzzle: Masyu, limit: int, most_frontiers: int | None) -> int | None:
    """Count with the sweep. Return None if that needs more than `most_frontiers` at a time."""
    if puzzle.columns > puzzle.rows:
        puzzle = transposed(puzzle)

    # The sweep cannot see ahead. Local steps tell it what the circles further down require.
    position = LoopPosition(puzzle.board)
    drawn = set()
    closed = set()
    for move in Reasoner(position, true=(), ceiling=LOCAL).from_the_start().moves():
        if move.breaks_a_rule:
            return 0
        for fact in move.facts:
            if fact > 0:
                drawn.add(position.pair(fact))
            else:
                closed.add(position.pair(fact))
    return sweep.count_loops(puzzle.board, most_frontiers, limit, drawn, closed)


def transposed(puzzle: Masyu) -> Masyu:
    """Return the board with its rows as columns. It has as many loops."""
    circles = {}
    for point, colour in puzzle.clues.items():
        row, column = divmod(point, puzzle.columns)
        circles[column * puzzle.rows + row] = colour
    return Masyu(puzzle.rows, puzzle.columns).with_clues(circles)
