"""Which squares between the points lie on the same side of the loop, and which on opposite sides.

A square is named by its top left site. Its top edge is 2 * square, and its left edge the next
number. Squares whose sides depend on each other share a group: this is union-find, with one more
bit for each square that says whether it differs from its group's leader.
"""

from array import array
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

from puzzlelab.kinds.masyu.hints.pockets import Terrain, is_still_whole, parts_apart

OFF_BOARD = 0  # the leader of the group that holds all squares off the board
OUTSIDE = 1
INSIDE = 2


class Pocket(NamedTuple):
    """A part of one side that is cut off from the rest."""

    side: int
    squares: int  # a bit set, as in pockets.py


class Sides:
    """The groups of squares, for `size` sites in rows of `width`. `squares` are on the board."""

    def __init__(self, size: int, width: int, squares: Iterable[int]) -> None:
        self._width = width
        self._leader = array("i", [OFF_BOARD]) * size
        self._is_flipped = bytearray(size)  # whether a square differs from its leader
        self._next = array("i", range(size))  # a ring through the members of each group
        self._group_size = array("i", [1]) * size  # by leader
        self._group_size[OFF_BOARD] = size  # the largest, so that it always keeps its leader

        # Bit sets of squares, for pockets.py.
        self._all = (1 << size) - 1
        self._inside = 0
        self._outside = self._all
        self._open_top = self._all
        self._open_left = self._all

        for square in squares:
            self._leader[square] = square
            self._outside ^= 1 << square
        # The edges whose two squares have come to share a group, which decides those edges.
        self.linked: list[int] = []
        # For each side, the last terrain in which it was in one piece. All copies share this.
        self._last_whole: dict[int, Terrain] = {}

    def copy(self) -> "Sides":
        """Return an independent copy."""
        other = copy(self)
        other._leader = self._leader[:]
        other._is_flipped = self._is_flipped[:]
        other._next = self._next[:]
        other._group_size = self._group_size[:]
        other.linked = self.linked[:]
        return other

    def differ(self, one: int, other: int) -> bool | None:
        """Tell whether two squares lie on opposite sides; None if that is not known."""
        if self._leader[one] != self._leader[other]:
            return None
        return self._is_flipped[one] != self._is_flipped[other]

    def relate(self, one: int, other: int, differ: bool) -> bool:
        """Record whether two squares lie on opposite sides. Return False if that cannot be."""
        small = self._leader[one]
        large = self._leader[other]
        leaders_differ = self._is_flipped[one] ^ self._is_flipped[other] ^ differ
        if small == large:
            return not leaders_differ
        if self._group_size[small] > self._group_size[large]:
            small, large = large, small

        # The smaller group joins the larger one.
        members = self._members(small)
        self._link_edges(members, large)
        for square in members:
            self._leader[square] = large
            self._is_flipped[square] ^= leaders_differ
            if large == OFF_BOARD:
                if self._is_flipped[square]:
                    self._inside |= 1 << square
                else:
                    self._outside |= 1 << square
        # Swapping two successors cuts both rings open, and joins them into one.
        self._next[small], self._next[large] = self._next[large], self._next[small]
        self._group_size[large] += len(members)
        return True

    def _members(self, leader: int) -> list[int]:
        """Return the squares of a group."""
        members = [leader]
        square = self._next[leader]
        while square != leader:
            members.append(square)
            square = self._next[square]
        return members

    def _link_edges(self, squares: list[int], group: int) -> None:
        """Note the edges between these squares and the group that they are about to join."""
        leader = self._leader
        for square in squares:
            above = square - self._width
            below = square + self._width
            if leader[above] == group:
                self.linked.append(2 * square)
            if leader[below] == group:
                self.linked.append(2 * below)
            if leader[square - 1] == group:
                self.linked.append(2 * square + 1)
            if leader[square + 1] == group:
                self.linked.append(2 * (square + 1) + 1)

    def draw(self, edge: int) -> None:
        """Record that a line runs along an edge, so that neither side can spread across it."""
        square, is_left_edge = divmod(edge, 2)
        if is_left_edge:
            self._open_left ^= 1 << square
        else:
            self._open_top ^= 1 << square

    def pockets(self) -> Iterator[Pocket]:
        """Yield a part of the inside that is cut off from the rest, then one of the outside."""
        if parts := self._parts_apart(INSIDE, self._terrain(self._inside, self._outside)):
            yield Pocket(INSIDE, min(parts, key=int.bit_count))
        if parts := self._parts_apart(OUTSIDE, self._terrain(self._outside, self._inside)):
            _, enclosed = parts  # the first part holds square 0, so it lies round the board
            yield Pocket(OUTSIDE, enclosed)

    def _terrain(self, on_side: int, on_other_side: int) -> Terrain:
        """Return the terrain of one side."""
        passable = self._all ^ on_other_side
        return Terrain(self._width, on_side, passable, self._open_top, self._open_left)

    def _parts_apart(self, side: int, terrain: Terrain) -> tuple[int, int] | None:
        """Return two parts of a side, if it has several. Mostly a look at the changes will do."""
        earlier = self._last_whole.get(side)
        is_whole = earlier is not None and is_still_whole(terrain, earlier)
        parts = None if is_whole else parts_apart(terrain)
        if parts is None:
            self._last_whole[side] = terrain
        return parts
