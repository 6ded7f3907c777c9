"""A loop that is easy to bend, and the circles that it allows.

A face is the square between four points, and is named after its top left one. To flip a face is to
draw those of its sides that the loop lacks, and to rub out those that it has:

    o---o---o---o         o---o   o---o
          F        <->        | F |
    o   o   o   o         o   o---o   o

The board gets a margin of empty points, so that no look at a neighbour needs a test for the rim.
A point's number on that wider board is its "site".
"""

from functools import cache, lru_cache

from masyu.board import BLACK, WHITE, Loop

# The directions in which the loop leaves a point, as bits.
_RIGHT = 1
_DOWN = 2
_LEFT = 4
_UP = 8
_HORIZONTAL = _LEFT | _RIGHT
_VERTICAL = _UP | _DOWN

# The state of a point is the colour of the circle that it allows, or one of these.
OFF_THE_LOOP = 2
NO_CIRCLE = 3  # on the loop, but neither colour would keep its rule
CIRCLES = (WHITE, BLACK)

_MARGIN = 2  # a flip can change the state of a neighbour, whose own neighbours are then read


@lru_cache(maxsize=4)
def sites_of(columns: int, rows: int) -> list[int]:
    """Return the site of each point."""
    width = columns + 2 * _MARGIN
    sites = []
    for row in range(rows):
        for column in range(columns):
            sites.append((row + _MARGIN) * width + column + _MARGIN)
    return sites


class Outline:
    """A loop, held as the directions in which it leaves each site."""

    def __init__(self, columns: int, rows: int, loop: Loop) -> None:
        self._columns = columns
        self._width = columns + 2 * _MARGIN
        self.sites = sites_of(columns, rows)
        self.site_count = self._width * (rows + 2 * _MARGIN)
        self._ways = [0] * self.site_count
        for one, other in loop:
            is_vertical = other - one == columns
            self._ways[self.sites[one]] |= _DOWN if is_vertical else _RIGHT
            self._ways[self.sites[other]] |= _UP if is_vertical else _LEFT

    def loop(self) -> Loop:
        """Return the loop as segments."""
        segments = []
        for point, site in enumerate(self.sites):
            if self._ways[site] & _RIGHT:
                segments.append((point, point + 1))
            if self._ways[site] & _DOWN:
                segments.append((point, point + self._columns))
        return frozenset(segments)

    def state(self, site: int) -> int:
        """Return WHITE or BLACK if the loop allows that circle here, or else why it allows none."""
        ways = self._ways
        here = ways[site]
        if not here:
            return OFF_THE_LOOP

        # Rule 3: the loop goes straight through a white circle, and turns before or after it.
        if here in (_HORIZONTAL, _VERTICAL):
            step = 1 if here == _HORIZONTAL else self._width
            if ways[site - step] == here and ways[site + step] == here:
                return NO_CIRCLE
            return WHITE

        # Rule 4: it turns on a black circle, and goes straight through the next point both ways.
        beside = site + 1 if here & _RIGHT else site - 1
        above_or_below = site + self._width if here & _DOWN else site - self._width
        if ways[beside] == _HORIZONTAL and ways[above_or_below] == _VERTICAL:
            return BLACK
        return NO_CIRCLE

    def can_flip(self, face: int) -> bool:
        """Tell whether the loop is still one loop after this face is flipped."""
        ways = self._ways
        below = face + self._width
        return _meets_in_one_stretch(ways[face], ways[face + 1], ways[below], ways[below + 1])

    def flip(self, face: int) -> None:
        """Flip a face. A second flip undoes the first."""
        ways = self._ways
        below = face + self._width
        ways[face] ^= _RIGHT | _DOWN
        ways[face + 1] ^= _LEFT | _DOWN
        ways[below] ^= _RIGHT | _UP
        ways[below + 1] ^= _LEFT | _UP

    def affected_by(self, face: int) -> list[int]:
        """Return the sites whose state a flip can change: the corners, and their neighbours."""
        above = face - self._width
        below = face + self._width
        two_below = below + self._width
        corners = [face, face + 1, below, below + 1]
        left_and_right = [face - 1, face + 2, below - 1, below + 2]
        over_and_under = [above, above + 1, two_below, two_below + 1]
        return corners + left_and_right + over_and_under


@cache
def _meets_in_one_stretch(
    top_left: int, top_right: int, bottom_left: int, bottom_right: int
) -> bool:
    """Tell whether the loop runs along a face once, given the directions at the face's corners.

    One stretch of n sides touches n + 1 corners. With any more, a flip would cut the loop in two
    or make it touch itself.
    """
    sides = [top_left & _RIGHT, top_left & _DOWN, bottom_right & _LEFT, bottom_right & _UP]
    corners = [top_left, top_right, bottom_left, bottom_right]
    sides_used = len([side for side in sides if side])
    corners_touched = len([corner for corner in corners if corner])
    return sides_used > 0 and corners_touched == sides_used + 1
