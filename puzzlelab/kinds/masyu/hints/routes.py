"""Finding the path along which a reader can check a step of insights.py.

The groups of sides.py know that two squares differ, but not why. A route shows it: it hops from
square to square, over known edges and white circles. All squares off the board count as one.
"""

from collections.abc import Iterator
from typing import NamedTuple

from masyu.board import WHITE
from puzzlelab.kinds.masyu.hints.lines import NO_SITE, Lines
from puzzlelab.kinds.masyu.hints.sides import OFF_BOARD
from puzzlelab.kinds.masyu.hints.states import DOWN, DRAWN, RIGHT, WAYS

NO_FACT = 0


class Hop(NamedTuple):
    """One move of a route, to a square whose side follows from that of the last."""

    start: int
    end: int
    fact: int = NO_FACT  # what is known of the edge that it passes
    white: int = NO_SITE  # the circle that it passes instead, diagonally

    @property
    def crosses_loop(self) -> bool:
        """Tell whether the hop is known to change sides."""
        return self.fact > 0 or self.white != NO_SITE


def through_gap(lines: Lines, fact: int) -> list[Hop]:
    """Return the shortest route that proves a fact, with a hop over the fact's own open edge.

    It is a round trip, or else it starts and ends off the board.
    """
    one, other = lines.squares_beside(fact)
    way_round = _shortest(lines, _square(lines, one), _square(lines, other), is_odd=fact > 0)
    return _from_off_the_board(lines, [*way_round, Hop(other, one)])


def odd_round_trip(lines: Lines, site: int) -> list[Hop]:
    """Return a short round trip with an odd number of crossings, found from a square at a site."""
    above = site - lines.width
    starts = {_square(lines, corner) for corner in (site, site - 1, above, above - 1)}
    trips = [_shortest(lines, start, start, is_odd=True) for start in starts]
    shortest = min((trip for trip in trips if trip), key=len, default=[])
    return _from_off_the_board(lines, _first_circuit(lines, shortest))


def from_outside(lines: Lines, square: int, is_inside: bool) -> list[Hop]:
    """Return the shortest route that shows on which side a square lies."""
    if not lines.is_square(square):
        return []
    return _shortest(lines, OFF_BOARD, square, is_odd=is_inside)


def _first_circuit(lines: Lines, trip: list[Hop]) -> list[Hop]:
    """Return the hops between the first two visits to one square, without the way there and back.

    A shortest trip comes back to a square only with an odd number of crossings in between.
    """
    left_at: dict[int, int] = {}
    for index, hop in enumerate(trip):
        left_at[_square(lines, hop.start)] = index
        reached = _square(lines, hop.end)
        if reached in left_at:
            return trip[left_at[reached] : index + 1]
    return trip


def _from_off_the_board(lines: Lines, trip: list[Hop]) -> list[Hop]:
    """Start a round trip where it enters the board, if it does, to draw it in one piece."""
    for index, hop in enumerate(trip):
        if not lines.is_square(hop.start):
            return trip[index:] + trip[:index]
    return trip


def _square(lines: Lines, site: int) -> int:
    """Return the square whose top left is this site, or OFF_BOARD."""
    return site if lines.is_square(site) else OFF_BOARD


def _hops_from(lines: Lines, square: int) -> Iterator[Hop]:
    """Yield the hops from a square of the board: over known edges, then over white circles."""
    above = square - lines.width
    below = square + lines.width
    # Each neighbour, with the site that owns the edge on the way to it, and that edge's axis.
    for neighbour, owner, axis in (
        (above, square, RIGHT),
        (below, below, RIGHT),
        (square - 1, square, DOWN),
        (square + 1, square + 1, DOWN),
    ):
        edge = lines.edge(owner, axis)
        if not lines.is_open(edge):
            yield Hop(square, neighbour, edge if lines.states[owner] & DRAWN[axis] else -edge)
    for neighbour, corner in (
        (above - 1, square),
        (above + 1, square + 1),
        (below - 1, below),
        (below + 1, below + 1),
    ):
        if lines.circles[corner] == WHITE:
            yield Hop(square, neighbour, white=corner)


def _hops_onto_board(lines: Lines) -> list[Hop]:
    """Return the hops from off the board: those that lead there, reversed."""
    hops = []
    for square in filter(lines.is_square, lines.board_sites):
        if all(lines.is_square(square + lines.offset[way]) for way in WAYS):
            continue
        for hop in _hops_from(lines, square):
            if not lines.is_square(hop.end):
                hops.append(hop._replace(start=hop.end, end=square))
    return hops


def _shortest(lines: Lines, start: int, goal: int, is_odd: bool) -> list[Hop]:
    """Return the shortest route with an odd, or even, number of crossings; empty if there is none.

    This is breadth-first search over pairs of a square and whether the crossings so far are odd.
    """
    onto_board = _hops_onto_board(lines)
    routes: dict[tuple[int, bool], list[Hop]] = {(start, False): []}
    queue = [(start, False)]
    for square, is_odd_so_far in queue:
        hops = onto_board if square == OFF_BOARD else _hops_from(lines, square)
        for hop in hops:
            reached = (_square(lines, hop.end), is_odd_so_far != hop.crosses_loop)
            if reached in routes:
                continue
            routes[reached] = [*routes[square, is_odd_so_far], hop]
            if reached == (goal, is_odd):
                return routes[reached]
            queue.append(reached)
    return []
