"""Finding the squares along which a reader can check a step of insights.py.

The groups of sides.py know that two squares differ, but not why. A route shows it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from masyu.board import WHITE
from puzzlelab.kinds.masyu.lines import Lines
from puzzlelab.kinds.masyu.sides import OFF_BOARD
from puzzlelab.kinds.masyu.states import DOWN, DRAWN, RIGHT, WAYS


class Hop(NamedTuple):
    """One move of a route, to a square whose side follows from that of the last."""

    square: int  # all squares off the board count as one, OFF_BOARD
    crosses_loop: bool = False
    is_diagonal: bool = False  # over a white circle


def round_the_edge(lines: Lines, fact: int) -> list[Hop]:
    """Return the shortest route between the two squares beside an edge that proves its fact."""
    one, other = lines.squares_beside(fact)
    return _shortest(lines, _square(lines, one), _square(lines, other), is_odd=fact > 0)


def odd_round_trip(lines: Lines, site: int) -> list[Hop]:
    """Return the shortest round trip with an odd number of crossings, from a square at a site."""
    above = site - lines.width
    starts = {_square(lines, corner) for corner in (site, site - 1, above, above - 1)}
    trips = [_shortest(lines, start, start, is_odd=True) for start in starts]
    return min((trip for trip in trips if trip), key=len, default=[])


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
        if not lines.is_open(lines.edge(owner, axis)):
            is_drawn = bool(lines.states[owner] & DRAWN[axis])
            yield Hop(_square(lines, neighbour), crosses_loop=is_drawn)
    for neighbour, corner in (
        (above - 1, square),
        (above + 1, square + 1),
        (below - 1, below),
        (below + 1, below + 1),
    ):
        if lines.circles[corner] == WHITE:
            yield Hop(_square(lines, neighbour), crosses_loop=True, is_diagonal=True)


def _hops_onto_board(lines: Lines) -> list[Hop]:
    """Return the hops from OFF_BOARD: those that lead to it, reversed."""
    hops = []
    for square in filter(lines.is_square, lines.board_sites):
        if all(lines.is_square(square + lines.offset[way]) for way in WAYS):
            continue
        for hop in _hops_from(lines, square):
            if hop.square == OFF_BOARD:
                hops.append(hop._replace(square=square))
    return hops


def _shortest(lines: Lines, start: int, goal: int, is_odd: bool) -> list[Hop]:
    """Return the shortest route with an odd, or even, number of crossings; empty if there is none.

    This is breadth-first search over pairs of a square and whether the crossings so far are odd.
    """
    onto_board = _hops_onto_board(lines)
    routes = {(start, False): [Hop(start)]}
    queue = [(start, False)]
    for square, is_odd_so_far in queue:
        hops = onto_board if square == OFF_BOARD else _hops_from(lines, square)
        for hop in hops:
            reached = (hop.square, is_odd_so_far != hop.crosses_loop)
            if reached in routes:
                continue
            routes[reached] = [*routes[square, is_odd_so_far], hop]
            if reached == (goal, is_odd):
                return routes[reached]
            queue.append(reached)
    return []
