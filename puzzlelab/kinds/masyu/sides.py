"""Which squares between the points lie on the same side of the loop, and which on opposite sides.

A square is named by its top left site. Its top edge is 2 * square, and its left edge the next
number. Squares whose sides depend on each other share a group: this is union-find, with one more
bit for each square that says whether it differs from its group's leader.
"""

from array import array
from collections.abc import Iterable
from copy import copy

from puzzlelab.kinds.masyu.states import DOWN, DRAWN, RIGHT, STATES

OFF_BOARD = 0  # the leader of the group that holds all squares off the board
UNKNOWN, OUTSIDE, INSIDE = range(3)


class Sides:
    """The groups of squares, for `size` sites in rows of `width`. `squares` are on the board."""

    def __init__(self, size: int, width: int, squares: Iterable[int]) -> None:
        self._width = width
        self._leader = array("i", [OFF_BOARD]) * size
        self._is_flipped = bytearray(size)  # whether a square differs from its leader
        self._next = array("i", range(size))  # a ring through the members of each group
        self._group_size = array("i", [1]) * size  # by leader
        self._group_size[OFF_BOARD] = size  # the largest, so that it always keeps its leader
        self._side = bytearray([OUTSIDE]) * size
        for square in squares:
            self._leader[square] = square
            self._side[square] = UNKNOWN
        # The edges whose two squares have come to share a group, which decides those edges.
        self.linked: list[int] = []

    def copy(self) -> "Sides":
        """Return an independent copy."""
        other = copy(self)
        other._leader = self._leader[:]
        other._is_flipped = self._is_flipped[:]
        other._next = self._next[:]
        other._group_size = self._group_size[:]
        other._side = self._side[:]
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
                self._side[square] = INSIDE if self._is_flipped[square] else OUTSIDE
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

    def pocket(self, side: int, states: bytearray) -> int:
        """Find a part of one side that is cut off from the rest. Return it as a bit set, or 0.

        A bit set is a number with bit n set for square n. A shift moves all its squares at once.
        """
        opposite = INSIDE if side == OUTSIDE else OUTSIDE
        on_side = _bit_set(self._side, _IS_ON[side])
        passable = ~_bit_set(self._side, _IS_ON[opposite])
        open_top = _bit_set(states, _HAS_NO_LINE_ON_TOP)
        open_left = _bit_set(states, _HAS_NO_LINE_ON_LEFT)

        def flood(squares: int) -> int:
            """Return all that can be reached from the first of these squares."""
            reached = front = squares & -squares  # the lowest bit
            while front:
                up = (front & open_top) >> self._width
                down = (front << self._width) & open_top
                left = (front & open_left) >> 1
                right = (front << 1) & open_left
                front = (up | down | left | right) & passable & ~reached
                reached |= front
            return reached

        first = flood(on_side)
        rest = on_side & ~first
        if not rest:
            return 0
        second = flood(rest)
        if side == OUTSIDE:
            return second  # the first part holds square 0, so it lies round the board
        return min(first, second, key=int.bit_count)


def _digits(truths: Iterable[bool]) -> bytes:
    """Return a table that translates each byte into the digit 1 or 0."""
    return b"".join(b"1" if truth else b"0" for truth in truths)


def _bit_set(values: bytearray, digits: bytes) -> int:
    """Return the bit set of the squares whose value translates into the digit 1."""
    return int(values.translate(digits)[::-1], 2)  # reversed, as the lowest bit is written last


_IS_ON = {side: _digits(value == side for value in range(256)) for side in (OUTSIDE, INSIDE)}
_HAS_NO_LINE_ON_TOP = _digits(not state & DRAWN[RIGHT] for state in STATES)
_HAS_NO_LINE_ON_LEFT = _digits(not state & DRAWN[DOWN] for state in STATES)
