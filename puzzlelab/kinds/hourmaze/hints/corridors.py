"""The corridors of a partly solved maze, and how often each can hold each hour.

A corridor is a largest set of empty cells that are connected without passing a wall.
"""

from functools import lru_cache
from typing import NamedTuple

from hourmaze import HOURS
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates
from puzzlelab.kinds.hourmaze.hints.hoursets import BESIDE, BIT, TALLY, count_of, hours_in

_LONGEST_FILLED = 8  # cells; a longer corridor has too many fillings for a person

Filling = tuple[int, ...]  # an hour for each cell of a corridor


class Corridor(NamedTuple):
    """Connected empty cells, and what they can hold."""

    cells: tuple[int, ...]
    # All in which neighbours differ by one hour. Empty if there is none, or the corridor is long.
    fillings: list[Filling]
    fewest: dict[int, int]  # for each hour, a lower bound on how often the corridor holds it
    most: dict[int, int]  # and an upper bound


def find_corridors(board: Candidates) -> list[Corridor]:
    """Return all corridors, in the order of their first cells."""
    corridors = []
    seen = set()
    for start in board.empty_cells():
        if start in seen:
            continue
        seen.add(start)
        cells = [start]
        for cell in cells:  # the list grows as it is read
            for other in board.neighbours[cell]:
                if not board.written[other] and other not in seen:
                    seen.add(other)
                    cells.append(other)
        options = tuple([board.options[cell] for cell in cells])
        if len(cells) > _LONGEST_FILLED:
            corridors.append(_estimated(tuple(cells), options))
        else:
            neighbours = tuple([tuple(board.neighbours[cell]) for cell in cells])
            corridors.append(_filled(tuple(cells), options, neighbours))
    return corridors


# Most corridors stay the same from one move to the next, hence the caches.


@lru_cache(maxsize=4096)
def _estimated(cells: tuple[int, ...], options: tuple[int, ...]) -> Corridor:
    """Bound each hour only by the number of cells that have it as a candidate."""
    room = sum(TALLY[hours] for hours in options)
    most = {hour: count_of(room, hour) for hour in HOURS}
    return Corridor(cells, [], dict.fromkeys(HOURS, 0), most)


@lru_cache(maxsize=4096)
def _filled(
    cells: tuple[int, ...], options: tuple[int, ...], neighbours: tuple[tuple[int, ...], ...]
) -> Corridor:
    """Bound each hour by listing the fillings, which are built up cell by cell."""
    fillings: list[Filling] = [()]
    for index, candidates in enumerate(options):
        earlier_neighbours = [at for at in range(index) if cells[at] in neighbours[index]]
        longer = []
        for filling in fillings:
            fitting = candidates
            for at in earlier_neighbours:
                neighbours_hour = filling[at]
                fitting &= BESIDE[BIT[neighbours_hour]]  # keep the hours next to it on the clock
            longer += [(*filling, hour) for hour in hours_in(fitting)]
        fillings = longer
    if not fillings:  # the position has no solution, and there is nothing to take bounds from
        return _estimated(cells, options)

    fewest = {}
    most = {}
    for hour in HOURS:
        times = [filling.count(hour) for filling in fillings]
        fewest[hour] = min(times)
        most[hour] = max(times)
    return Corridor(cells, fillings, fewest, most)
