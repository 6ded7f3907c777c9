"""A filling of a large maze for clasp to start from. It need not be right: clasp decides that.

A filling is made in two passes. The first gives each cell in turn the least used hour that suits
its neighbours (rule 2). The second moves single cells to less used hours, until every hour is used
equally often (rule 1) or the moves run out.

A set of hours is held as the bits of a number, with bit h for hour h, so that `&` intersects two
sets. These loops run once for every cell and move, and Python's own sets are too slow for them.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence, Sized
from functools import cache
from itertools import cycle, islice

from hourmaze import HOURS, NEXT, PREVIOUS, Maze

HourBits = int
_NO_HOURS = 0
_ONLY = {hour: 1 << hour for hour in HOURS}  # the set of one hour

_LOOSE_CANDIDATES = 1200  # in undecided cells; with more, a maze is loose
_HALL_NEIGHBOURS = 2.5  # for each cell; with more, a maze is more hall than corridor

_CORRIDOR_MOVES_PER_CELL = 2
_HALL_MOVES_PER_CELL = 15
_MORE_MOVES_PER_CELL = 10  # for each sweep that has failed
_MOST_HALL_MOVES = 60_000
_SWEPT_CELLS = 40_000  # all sweeps together, so that a larger hall gets fewer
_FEWEST_SWEEPS = 2

# To get unstuck, every so many moves is made although it does not help. The periods are primes,
# so that they seldom hit the same cells in each round.
_IDLE_MOVE_PERIOD = 23  # to an hour that is used just as often
_SHAKE_PERIOD = 7  # to another hour, however often that is used


def guess_for(candidates: Sequence[Collection[int]], maze: Maze) -> list[int] | None:
    """Guess each cell's hour. Return None if the maze needs no guess, or no good one is found."""
    if not is_loose(candidates):
        return None
    allowed = [_set_of(tuple(hours)) for hours in candidates]
    if _NO_HOURS in allowed:
        return None
    return _in_halls(allowed, maze) if is_mostly_halls(maze) else _in_corridors(allowed, maze)


def is_mostly_halls(maze: Maze) -> bool:
    """Tell whether a maze has so few walls that it is more hall than corridor."""
    return 2 * len(maze.passages) > _HALL_NEIGHBOURS * maze.size


def is_loose(candidates: Sequence[Sized]) -> bool:
    """Tell whether the clues leave so much open that a maze is likely to have many solutions."""
    return open_candidates(candidates) > _LOOSE_CANDIDATES


def open_candidates(candidates: Sequence[Sized]) -> int:
    """Count the candidates of the cells that have more than one."""
    return sum(len(hours) for hours in candidates if len(hours) > 1)


def _in_corridors(allowed: list[HourBits], maze: Maze) -> list[int] | None:
    """Guess each cell's hour from its candidates, in a maze with many walls.

    Return None unless the guess keeps rule 1: clasp mends a corridor quickly, but not the counts.
    """
    moves = _CORRIDOR_MOVES_PER_CELL * maze.size
    filling = _fill(allowed, maze, range(maze.size), moves, shaken_moves=0)
    return filling if _surplus(filling) == 0 else None


def _in_halls(allowed: list[HourBits], maze: Maze) -> list[int]:
    """Guess each cell's hour in a maze with few walls.

    Single moves cannot mend a bad slope of hours across a hall. So the maze is filled in several
    directions, and the filling with the fewest faults is kept.
    """
    sweeps = max(_FEWEST_SWEEPS, _SWEPT_CELLS // maze.size)
    tried = []
    for failures, order in enumerate(islice(_sweeps(maze), sweeps)):
        moves_per_cell = _HALL_MOVES_PER_CELL + _MORE_MOVES_PER_CELL * failures
        moves = min(moves_per_cell * maze.size, _MOST_HALL_MOVES)
        filling = _fill(allowed, maze, order, moves, shaken_moves=moves // 2)
        faults = _surplus(filling) + _bad_neighbours(filling, maze)
        if faults == 0:
            return filling
        tried.append((faults, filling))
    _faults, best = min(tried)
    return best


def _sweeps(maze: Maze) -> Iterable[list[int]]:
    """Yield orders of the cells: by rows, by columns and by diagonals, from various corners."""
    # Cells are sorted by row * row_weight + column * column_weight.
    heavy = maze.size  # outweighs any difference in the other direction
    weights = [
        (heavy, 1),  # by rows, each from the left
        (1, heavy),  # by columns, each from the top
        (heavy, -1),  # by rows, each from the right
        (-1, heavy),  # by columns, each from the bottom
        (1, 1),  # by diagonals, from the top left
        (1, -1),  # by diagonals, from the top right
    ]
    for row_weight, column_weight in weights:
        ranks = []
        for row in range(maze.rows):
            for column in range(maze.columns):
                ranks.append(row * row_weight + column * column_weight)
        yield sorted(range(maze.size), key=ranks.__getitem__)
        yield sorted(range(maze.size), key=ranks.__getitem__, reverse=True)


def _surplus(filling: list[int]) -> int:
    """Count the cells by which hours are used too often (rule 1)."""
    copies = len(filling) // len(HOURS)
    return sum(uses - copies for uses in Counter(filling).values() if uses > copies)


def _bad_neighbours(filling: list[int], maze: Maze) -> int:
    """Count, for every cell, the neighbours whose hour is not next to its own (rule 2)."""
    count = 0
    for hour, neighbours in zip(filling, maze.neighbours, strict=True):
        consecutive = (NEXT[hour], PREVIOUS[hour])
        for other in neighbours:
            if filling[other] not in consecutive:
                count += 1
    return count


def _fill(
    allowed: list[HourBits], maze: Maze, order: Iterable[int], moves: int, shaken_moves: int
) -> list[int]:
    """Return hours that keep both rules nearly everywhere, visiting the cells in this order."""
    undecided = []
    uses = dict.fromkeys(HOURS, 0)
    for cell in order:
        hours = _hours_in(allowed[cell])
        if len(hours) == 1:
            uses[hours[0]] += 1
        else:
            undecided.append(cell)
    filling = _fill_greedily(allowed, maze, undecided, uses)
    _balance(filling, allowed, maze, undecided, uses, moves, shaken_moves)
    return filling


def _fill_greedily(
    allowed: list[HourBits], maze: Maze, undecided: list[int], uses: dict[int, int]
) -> list[int]:
    """Give each undecided cell the least used hour that it can still take, and count it."""
    possible = list(allowed)
    for cell in undecided:
        hours = _hours_in(possible[cell])
        chosen = hours[0]  # if it has no choice, or no choice works
        if len(hours) > 1:
            for hour in sorted(hours, key=uses.__getitem__):
                if _try_hour(cell, hour, possible, maze.neighbours):
                    chosen = hour
                    break
        possible[cell] = _ONLY[chosen]
        uses[chosen] += 1
    return [_hours_in(hours)[0] for hours in possible]


def _try_hour(cell: int, hour: int, possible: list[HourBits], neighbours: list[list[int]]) -> bool:
    """Give a cell an hour, and narrow the other cells to suit it.

    If that leaves some cell without any hour, undo it all and return False.
    """
    changes = [(cell, possible[cell])]  # each a cell, and its hours before the change
    possible[cell] = _ONLY[hour]
    for changed, _before in changes:  # the list grows while it is read
        if possible[changed] == _NO_HOURS:
            for undone, before in reversed(changes):
                possible[undone] = before
            return False
        suitable = _beside(possible[changed])
        for other in neighbours[changed]:
            narrowed = possible[other] & suitable
            if narrowed != possible[other]:
                changes.append((other, possible[other]))
                possible[other] = narrowed
    return True


def _balance(
    filling: list[int],
    allowed: list[HourBits],
    maze: Maze,
    undecided: list[int],
    uses: dict[int, int],
    moves: int,
    shaken_moves: int,
) -> None:
    """Move single cells to less used hours, which passes a surplus on round the clock.

    A cell between two 4s can be a 3 or a 5, so it can pass a surplus of 3s on to the 5s. Bad
    moves that shake the filling up are made only among the first `shaken_moves`.
    """
    copies = maze.size // len(HOURS)
    neighbours = maze.neighbours
    beside_hour = {hour: _beside(_ONLY[hour]) for hour in HOURS}
    if max(uses.values()) == copies:
        return
    for move, cell in enumerate(islice(cycle(undecided), moves)):
        old = filling[cell]
        alternatives = allowed[cell] & ~_ONLY[old]
        for other in neighbours[cell]:
            alternatives &= beside_hour[filling[other]]
        if alternatives == _NO_HOURS:
            continue

        new = min(_hours_in(alternatives), key=uses.__getitem__)
        helps = uses[new] < uses[old]
        is_idle_move = uses[new] == uses[old] and move % _IDLE_MOVE_PERIOD == 0
        is_shake = move < shaken_moves and move % _SHAKE_PERIOD == 0
        if helps or is_idle_move or is_shake:
            filling[cell] = new
            uses[new] += 1
            uses[old] -= 1
            if max(uses.values()) == copies:
                return


@cache
def _set_of(hours: tuple[int, ...]) -> HourBits:
    """Return the set of these hours."""
    bits = _NO_HOURS
    for hour in hours:
        bits |= _ONLY[hour]
    return bits


@cache
def _hours_in(hours: HourBits) -> tuple[int, ...]:
    """Return the hours of a set, in rising order."""
    return tuple(hour for hour in HOURS if hours & _ONLY[hour])


@cache
def _beside(hours: HourBits) -> HourBits:
    """Return the hours that come just before or after any of these."""
    bits = _NO_HOURS
    for hour in _hours_in(hours):
        bits |= _ONLY[NEXT[hour]] | _ONLY[PREVIOUS[hour]]
    return bits
