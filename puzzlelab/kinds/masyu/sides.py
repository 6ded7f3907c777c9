"""Which squares between the points lie on the same side of the loop, and which on opposite sides.

A square is named by its top left site. Squares whose sides depend on each other share a group.
"""

from array import array
from collections.abc import Callable, Iterable
from functools import cache

OUTSIDE = 0  # the group of all squares off the board, and its first square
UNKNOWN, OUT, INSIDE = range(3)


def _bits(values: bytearray, test: Callable[[int], object]) -> int:
    """A bit for each site whose value passes the test."""
    return int(values.translate(_digits(test))[::-1], 2)


@cache
def _digits(test: Callable[[int], object]) -> bytes:
    return bytes(48 + bool(test(value)) for value in range(256))


_IS = {side: side.__eq__ for side in (OUT, INSIDE)}
_OPEN_ABOVE, _OPEN_LEFT = (lambda state: not state & 1), (lambda state: not state & 2)


class Sides:
    def __init__(self, size: int, width: int, squares: Iterable[int]) -> None:
        self._width = width
        self.group = array("i", bytes(4 * size))
        self.flipped = bytearray(size)  # whether a square differs from its group's first
        self._next = array("i", range(size))  # a ring through each group
        self._members = array("i", [1]) * size
        self._members[OUTSIDE] = size
        self.known = bytearray([OUT]) * size
        for square in squares:
            self.group[square], self.known[square] = square, UNKNOWN
        self.linked: list[int] = []  # edges whose two squares have come to share a group

    def copy(self) -> "Sides":
        other = object.__new__(Sides)
        other._width, other.group, other.flipped = self._width, self.group[:], self.flipped[:]
        other._next, other._members, other.linked = self._next[:], self._members[:], self.linked[:]
        other.known = self.known[:]
        return other

    def relate(self, one: int, other: int, differ: bool) -> bool:
        """Record whether two squares lie on opposite sides. False if the contrary is known."""
        group, flipped, ring, width = self.group, self.flipped, self._next, self._width
        small, large, flip = group[one], group[other], flipped[one] ^ flipped[other] ^ differ
        if small == large:
            return not flip
        if self._members[small] > self._members[large]:
            small, large = large, small
        squares = [small]
        while ring[squares[-1]] != small:
            squares.append(ring[squares[-1]])
        for square in squares:
            if group[square - width] == large:
                self.linked.append(2 * square)
            if group[square + width] == large:
                self.linked.append(2 * (square + width))
            if group[square - 1] == large:
                self.linked.append(2 * square + 1)
            if group[square + 1] == large:
                self.linked.append(2 * square + 3)
        for square in squares:
            group[square] = large
            flipped[square] ^= flip
            if large == OUTSIDE:
                self.known[square] = OUT + flipped[square]
        ring[small], ring[large] = ring[large], ring[small]
        self._members[large] += len(squares)
        return True

    def pocket(self, side: int, states: bytearray) -> int:
        """A single loop has one inside and one outside. A bit for each square of a part cut off."""
        on_side, width = _bits(self.known, _IS[side]), self._width
        free = ~_bits(self.known, _IS[OUT + INSIDE - side])
        up, left = _bits(states, _OPEN_ABOVE), _bits(states, _OPEN_LEFT)

        def flood(reached: int) -> int:
            front = reached
            while front:
                front = (
                    (front & up) >> width
                    | front << width & up
                    | (front & left) >> 1
                    | front << 1 & left
                )
                front &= free & ~reached
                reached |= front
            return reached

        first = flood(on_side & -on_side)
        if not (rest := on_side & ~first):
            return 0
        second = flood(rest & -rest)
        return second if side == OUT else min(first, second, key=int.bit_count)
