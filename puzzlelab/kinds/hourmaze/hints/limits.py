"""Why a cell has lost its candidates, in terms that a player can check.

Narrowing keeps no reasons, so they are found afterwards. They give both the work of a step and its
sentence.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlelab.kinds.hourmaze.hints.candidates import Candidates
from puzzlelab.kinds.hourmaze.hints.hoursets import ALL_HOURS, BESIDE, BIT, EVEN_HOURS, ODD_HOURS

_FARTHEST = 12  # steps that a person counts along a corridor


class Limit(NamedTuple):
    """Another cell that limits the hours of this one."""

    allows: int  # a set of hours
    cell: int
    distance: int | None  # to a written hour; None for an empty neighbour, with its candidates

    @property
    def is_parity(self) -> bool:
        """Whether it is a written hour so far off that it only decides between odd and even."""
        return self.distance is not None and self.allows in (ODD_HOURS, EVEN_HOURS)


def allowed_by(limits: Sequence[Limit]) -> int:
    """Return the set of the hours that all these limits allow."""
    hours = ALL_HOURS
    for limit in limits:
        hours &= limit.allows
    return hours


def find_limits(board: Candidates, cell: int, left: int) -> list[Limit]:
    """Return few limits that rule out all hours at a cell but those `left` and those struck out.

    Written hours are tried first, the nearest first, and then the candidates of empty neighbours.
    """
    to_explain = ALL_HOURS & ~board.struck[cell] & ~left
    limits = []
    for limit in _written_hours_near(board, cell):
        limits.append(limit)
        if not allowed_by(limits) & to_explain:
            return _without_needless(limits, to_explain)
    for other in board.neighbours[cell]:
        if not board.written[other]:
            limits.append(Limit(BESIDE[board.options[other]], other, None))
    return _without_needless(limits, to_explain)


def find_written_limits(board: Candidates, cell: int, left: int) -> list[Limit]:
    """Return few written hours that, by distance alone, leave a cell as few hours as all do."""
    return _without_needless(list(_written_hours_near(board, cell)), ALL_HOURS & ~left)


def _written_hours_near(board: Candidates, start: int) -> Iterator[Limit]:
    """Yield a limit for each written hour that empty cells lead to, the nearest first."""
    distance = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell != start and board.written[cell]:
            allows = BIT[board.written[cell]]
            for _ in range(distance[cell]):
                allows = BESIDE[allows]
            yield Limit(allows, cell, distance[cell])
        elif distance[cell] < _FARTHEST:
            for other in board.neighbours[cell]:
                if other not in distance:
                    distance[other] = distance[cell] + 1
                    queue.append(other)


def _without_needless(limits: list[Limit], to_explain: int) -> list[Limit]:
    """Drop each limit, the last first, without which the others explain just as much."""
    unexplained = allowed_by(limits) & to_explain
    kept = limits
    for limit in reversed(limits):
        others = [other for other in kept if other != limit]
        if allowed_by(others) & to_explain == unexplained:
            kept = others
    return kept
