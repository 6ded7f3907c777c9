"""Bending a loop into one that makes a good Masyu, by simulated annealing.

A face is the square between four points, and is named after its top left one. To flip a face is to
draw those of its sides that the loop lacks, and to rub out those that it has:

    o---o---o---o         o---o   o---o
          F        <->        | F |
    o   o   o   o         o   o---o   o

Each point is worth something: little if the loop only passes it, and more if it allows a circle.
Faces are flipped at random. A flip that gains worth stays. One that loses stays with the chance
exp(-loss / temperature), so a hot loop changes freely and a cool one only improves.

The board gets a margin of empty points, so that no look at a neighbour needs a test for the rim.
A point's number on that wider board is its "slot".
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import log
from random import Random

from masyu.board import BLACK, WHITE, Loop
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.masyu.puzzle import Masyu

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

Worth = dict[int, int]  # what a point is worth in each state

_NEVER = -(10**6)  # a loss that no temperature accepts
# Black circles are rare unless they are sought.
_FREE_POINT = {WHITE: 5, BLACK: 10, OFF_THE_LOOP: 0, NO_CIRCLE: 3}
_PLAIN_POINT = {WHITE: 3, BLACK: 3, OFF_THE_LOOP: 0, NO_CIRCLE: 3}
_WANTED_CIRCLE = {WHITE: 5, BLACK: 10, OFF_THE_LOOP: _NEVER, NO_CIRCLE: _NEVER}
_GIVEN_CIRCLE = {
    WHITE: {WHITE: 0, BLACK: _NEVER, OFF_THE_LOOP: _NEVER, NO_CIRCLE: _NEVER},
    BLACK: {WHITE: _NEVER, BLACK: 0, OFF_THE_LOOP: _NEVER, NO_CIRCLE: _NEVER},
}
# With a symmetry, a circle is of use only if its images allow one too. So an orbit of 1, 2 or 4
# points earns a bonus, listed here for 0, 1, 2, ... points that allow a circle.
_ORBIT_BONUS = {1: (0, 0), 2: (0, 0, 9), 4: (0, 0, 3, 10, 26)}


def anneal(
    board: Masyu,
    loop: Loop,
    shape: Shaping,
    points: Iterable[int],
    temperatures: Sequence[float],
    random: Random,
) -> Loop:
    """Bend a loop at the faces of these points, with one sweep over them for each temperature."""
    scored = _ScoredLoop(board, loop, shape)
    moves = _moves(board, shape, points)
    can_flip = scored.outline.can_flip
    for temperature in temperatures:
        for faces in random.choices(moves, k=len(moves)):
            if can_flip(faces[0]):
                scored.try_move(faces, temperature, random)
    return scored.outline.loop()


def _moves(board: Masyu, shape: Shaping, points: Iterable[int]) -> list[tuple[int, ...]]:
    """List the faces that are flipped together: one, or for a symmetric loop its images too."""
    slots = slots_of(board.columns, board.rows)
    # The faces form a grid of their own, with one column and one row fewer than the points.
    face_columns = board.columns - 1
    face_rows = board.rows - 1
    moves = set()
    for point in points:
        row, column = divmod(point, board.columns)
        if row == face_rows or column == face_columns:
            continue
        faces = [slots[point]]
        if shape.symmetric_solution:
            faces = []
            for image in shape.orbit(row * face_columns + column, face_columns, face_rows):
                image_row, image_column = divmod(image, face_columns)
                faces.append(slots[image_row * board.columns + image_column])
        moves.add(tuple(faces))
    return sorted(moves)


class _ScoredLoop:
    """A loop with the state of each slot, so that a flip's gain is found from a few slots."""

    def __init__(self, board: Masyu, loop: Loop, shape: Shaping) -> None:
        self.outline = Outline(board.columns, board.rows, loop)
        self._worths = _worths(board, shape)
        self._orbits = _orbits(board.columns, board.rows, shape)
        self._states = [OFF_THE_LOOP] * self.outline.slot_count
        for slot in self.outline.slots:
            self._states[slot] = self.outline.state(slot)

    def try_move(self, faces: Sequence[int], temperature: float, random: Random) -> None:
        """Flip these faces, and flip them back unless the loop gains or is lucky."""
        outline = self.outline
        states = self._states
        flipped = []
        for face in faces:
            if not outline.can_flip(face):
                break
            outline.flip(face)
            flipped.append(face)

        gain = 0
        old_states = {}
        if len(flipped) < len(faces):
            gain = _NEVER
        else:
            for face in faces:
                for slot in outline.affected_by(face):
                    state = outline.state(slot)
                    if state != states[slot]:
                        old_states[slot] = states[slot]
                        gain += self._gain(slot, state)
                        states[slot] = state
        if gain >= 0:
            return

        # This exceeds a loss with the chance exp(-loss / temperature), taking the loss per face.
        bearable_loss = -len(faces) * temperature * log(1 - random.random())
        if -gain > bearable_loss:
            for face in flipped:
                outline.flip(face)
            for slot, state in old_states.items():
                states[slot] = state

    def _gain(self, slot: int, new_state: int) -> int:
        """Return the worth that the loop gains if one slot takes a new state."""
        old_state = self._states[slot]
        worth = self._worths[slot]
        gain = worth[new_state] - worth[old_state]

        orbit = self._orbits.get(slot)
        if orbit and (old_state in CIRCLES) != (new_state in CIRCLES):
            before = len([image for image in orbit if self._states[image] in CIRCLES])
            after = before + 1 if new_state in CIRCLES else before - 1
            bonus = _ORBIT_BONUS[len(orbit)]
            gain += bonus[after] - bonus[before]
        return gain


@lru_cache(maxsize=4)  # one board is annealed many times, often only in a small part
def _worths(board: Masyu, shape: Shaping) -> dict[int, Worth]:
    """Return what each slot is worth in each state."""
    worths = {}
    for point, slot in enumerate(slots_of(board.columns, board.rows)):
        if point in board.clues:
            worths[slot] = _GIVEN_CIRCLE[board.clues[point]]
        elif point in shape.plain:
            worths[slot] = _PLAIN_POINT
        elif point in shape.wanted:
            worths[slot] = _WANTED_CIRCLE
        else:
            worths[slot] = _FREE_POINT
    return worths


@lru_cache(maxsize=4)
def _orbits(columns: int, rows: int, shape: Shaping) -> dict[int, list[int]]:
    """Return the slots of the orbit of each slot that can earn a bonus."""
    if not shape.symmetry or shape.symmetric_solution:  # a symmetric loop needs no bonus
        return {}
    slots = slots_of(columns, rows)
    orbits = {}
    for point, slot in enumerate(slots):
        if point not in shape.plain:
            orbits[slot] = [slots[image] for image in shape.orbit(point, columns, rows)]
    return orbits


# A loop that is easy to bend.


@lru_cache(maxsize=4)
def slots_of(columns: int, rows: int) -> list[int]:
    """Return the slot of each point."""
    width = columns + 2 * _MARGIN
    slots = []
    for row in range(rows):
        for column in range(columns):
            slots.append((row + _MARGIN) * width + column + _MARGIN)
    return slots


class Outline:
    """A loop, held as the directions in which it leaves each slot."""

    def __init__(self, columns: int, rows: int, loop: Loop) -> None:
        self._columns = columns
        self._width = columns + 2 * _MARGIN
        self.slots = slots_of(columns, rows)
        self.slot_count = self._width * (rows + 2 * _MARGIN)
        self._ways = [0] * self.slot_count
        for one, other in loop:
            is_vertical = other - one == columns
            self._ways[self.slots[one]] |= _DOWN if is_vertical else _RIGHT
            self._ways[self.slots[other]] |= _UP if is_vertical else _LEFT

    def loop(self) -> Loop:
        """Return the loop as segments."""
        segments = []
        for point, slot in enumerate(self.slots):
            if self._ways[slot] & _RIGHT:
                segments.append((point, point + 1))
            if self._ways[slot] & _DOWN:
                segments.append((point, point + self._columns))
        return frozenset(segments)

    def state(self, slot: int) -> int:
        """Return WHITE or BLACK if the loop allows that circle here, or else why it allows none."""
        ways = self._ways
        here = ways[slot]
        if not here:
            return OFF_THE_LOOP

        # Rule 3: the loop goes straight through a white circle, and turns before or after it.
        if here in (_HORIZONTAL, _VERTICAL):
            step = 1 if here == _HORIZONTAL else self._width
            if ways[slot - step] == here and ways[slot + step] == here:
                return NO_CIRCLE
            return WHITE

        # Rule 4: it turns on a black circle, and goes straight through the next point both ways.
        beside = slot + 1 if here & _RIGHT else slot - 1
        above_or_below = slot + self._width if here & _DOWN else slot - self._width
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
        """Return the slots whose state a flip can change: the corners, and their neighbours."""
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
