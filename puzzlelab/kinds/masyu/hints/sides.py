"""Which squares between the points lie on the same side of the loop, and which on opposite sides.

A drawn edge parts two squares that differ, and a closed edge two that are alike. However the loop
passes a white circle, it goes straight, so it parts the squares that touch there diagonally:

    a | b        a x b        a   b
                                W          a and d differ, and so do b and c
    differ       alike        c   d

A square is named by its top left site. Its top edge is 2 * square, and its left edge the next
number. Squares whose sides depend on each other share a group: this is union-find, with one more
bit for each square that says whether it differs from its group's leader.
"""

from array import array
from collections.abc import Iterable, Iterator
from copy import copy
from typing import NamedTuple

OFF_BOARD = 0  # the leader of the group that holds all squares off the board


class Pocket(NamedTuple):
    """A part of one side that is cut off from the rest."""

    is_inside: bool
    squares: list[int]


class Sides:
    """The groups of squares, for `size` sites in rows of `width`. `squares` are on the board."""

    def __init__(self, size: int, width: int, squares: Iterable[int]) -> None:
        self._width = width
        self._leader = array("i", [OFF_BOARD]) * size
        self._is_flipped = bytearray(size)  # whether a square differs from its leader
        self._next = array("i", range(size))  # a ring through the members of each group
        self._group_size = array("i", [1]) * size  # by leader
        self._group_size[OFF_BOARD] = size  # the largest, so that it always keeps its leader

        # Bit sets of squares.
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
        self.clash: int | None = None  # the first square at which the sides contradicted each other
        # For each side, the last terrain in which it was in one piece. All copies share this.
        self._last_whole: dict[bool, Terrain] = {}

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

    def is_inside(self, square: int) -> bool | None:
        """Tell whether a square lies inside the loop; None if that is not known."""
        return self.differ(square, OFF_BOARD)

    def add_edge(self, square: int, beside: int, is_drawn: bool) -> None:
        """Record the edge between a square and the one above it or on its left."""
        if not self._relate(square, beside, differ=is_drawn) and self.clash is None:
            self.clash = square
        if is_drawn and beside == square - 1:
            self._open_left ^= 1 << square
        elif is_drawn:
            self._open_top ^= 1 << square

    def add_white(self, site: int) -> None:
        """Record a white circle."""
        above = site - self._width
        for one, other in ((site, above - 1), (site - 1, above)):
            if not self._relate(one, other, differ=True) and self.clash is None:
                self.clash = site

    def _relate(self, one: int, other: int, differ: bool) -> bool:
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

    def pocket(self) -> Pocket | None:
        """Find a part of the inside that is cut off from the rest, or else one of the outside."""
        if parts := self._two_parts(is_inside=True):
            return Pocket(True, _squares_in(min(parts, key=int.bit_count)))
        if parts := self._two_parts(is_inside=False):
            _, enclosed = parts  # the first part holds square 0, so it lies round the board
            return Pocket(False, _squares_in(enclosed))
        return None

    def _two_parts(self, is_inside: bool) -> tuple[int, int] | None:
        """Return two parts of a side, if it has several. Mostly a look at the changes will do."""
        on_side = self._inside if is_inside else self._outside
        passable = self._all ^ (self._outside if is_inside else self._inside)
        terrain = Terrain(self._width, on_side, passable, self._open_top, self._open_left)
        earlier = self._last_whole.get(is_inside)
        is_whole = earlier is not None and is_still_whole(terrain, earlier)
        parts = None if is_whole else parts_apart(terrain)
        if parts is None:
            self._last_whole[is_inside] = terrain
        return parts


# Flooding a side, to see whether it is in one piece. This takes bit sets: numbers with bit n set
# for square n. A shift moves all their squares at once, so the whole front advances in each round.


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


def _squares_in(bits: int) -> list[int]:
    """Return the squares of a bit set, in order."""
    return [square for square in range(bits.bit_length()) if bits >> square & 1]
