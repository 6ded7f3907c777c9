"""Finding a pocket: a part of the inside, or of the outside, that is cut off from the rest.

Sets of squares are bit sets: numbers with bit n set for square n. A shift moves all their squares
at once, so a flood advances its whole front in each round.
"""

from collections.abc import Iterator
from typing import NamedTuple


class Terrain(NamedTuple):
    """Where one side of the loop lies, and where it may spread. All but `width` are bit sets."""

    width: int
    on_side: int
    passable: int  # the squares that are not known to lie on the other side
    open_top: int  # the squares without a line on their top edge
    open_left: int


def parts_apart(terrain: Terrain) -> tuple[int, int] | None:
    """Return the first two parts of the side, or None if it is in one piece."""
    first = _part_of_first(terrain, terrain.on_side)
    rest = terrain.on_side & ~first
    if not rest:
        return None
    return first, _part_of_first(terrain, rest)


def is_still_whole(terrain: Terrain, earlier: Terrain) -> bool:
    """Tell whether the side is in one piece, given an earlier terrain in which it was.

    Any path that has been blocked since then runs through squares next to the changes. If those
    are still joined, there is a way round. So the flood can mostly stop after a few rounds. Only
    if the side has new squares must it go on, until it finds an old one.
    """
    old_squares = terrain.on_side & earlier.on_side
    to_join = _next_to_changes(terrain, earlier)
    has_new_squares = old_squares != terrain.on_side
    while to_join:
        for reached in _flood(terrain, to_join):
            if reached & to_join == to_join and (not has_new_squares or reached & old_squares):
                return True
        if reached & terrain.on_side:
            return reached & terrain.on_side == terrain.on_side
        to_join &= ~reached  # these are shut in, but none of them has to lie on this side
    return True


def _next_to_changes(terrain: Terrain, earlier: Terrain) -> int:
    """Return the squares that are new to the side, or lie next to a new obstacle."""
    width = terrain.width
    lost = earlier.passable & ~terrain.passable
    lines_on_top = earlier.open_top & ~terrain.open_top
    lines_on_left = earlier.open_left & ~terrain.open_left

    squares = terrain.on_side & ~earlier.on_side
    squares |= _neighbours(earlier, lost)
    squares |= lines_on_top | lines_on_top >> width
    squares |= lines_on_left | lines_on_left >> 1
    return squares & terrain.passable


def _part_of_first(terrain: Terrain, squares: int) -> int:
    """Return all that can be reached from the first of these squares."""
    return max(_flood(terrain, squares), default=0)


def _flood(terrain: Terrain, squares: int) -> Iterator[int]:
    """Spread from the first of these squares. After each round, yield all that is reached."""
    front = squares & -squares  # the lowest bit
    unreached = terrain.passable
    while front:
        unreached ^= front
        yield terrain.passable ^ unreached
        front = _neighbours(terrain, front) & unreached


def _neighbours(terrain: Terrain, squares: int) -> int:
    """Return the squares that are one step from any of these, with no line in between."""
    up = (squares & terrain.open_top) >> terrain.width
    down = (squares << terrain.width) & terrain.open_top
    left = (squares & terrain.open_left) >> 1
    right = (squares << 1) & terrain.open_left
    return up | down | left | right
