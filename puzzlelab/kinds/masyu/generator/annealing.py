"""Bending a loop into one that makes a good Masyu, by simulated annealing.

Each point is worth something: little if the loop only passes it, and more if it allows a circle.
Faces are flipped at random (see outline.py). A flip that gains worth stays. One that loses stays
with the chance exp(-loss / temperature), so a hot loop changes freely and a cool one only improves.

Sites and states here are those of outline.py. A state is WHITE or BLACK where the loop allows that
circle, NO_CIRCLE where it passes and allows none, and else OFF_THE_LOOP.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import log
from random import Random

from masyu.board import BLACK, WHITE, Loop
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.masyu.generator.outline import (
    CIRCLES,
    NO_CIRCLE,
    OFF_THE_LOOP,
    Outline,
    sites_of,
)
from puzzlelab.kinds.masyu.puzzle import Masyu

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
    sites = sites_of(board.columns, board.rows)
    # The faces form a grid of their own, with one column and one row fewer than the points.
    face_columns = board.columns - 1
    face_rows = board.rows - 1
    moves = set()
    for point in points:
        row, column = divmod(point, board.columns)
        if row == face_rows or column == face_columns:
            continue
        faces = [sites[point]]
        if shape.symmetric_solution:
            faces = []
            for image in shape.orbit(row * face_columns + column, face_columns, face_rows):
                image_row, image_column = divmod(image, face_columns)
                faces.append(sites[image_row * board.columns + image_column])
        moves.add(tuple(faces))
    return sorted(moves)


class _ScoredLoop:
    """A loop with the state of each site, so that a flip's gain is found from a few sites."""

    def __init__(self, board: Masyu, loop: Loop, shape: Shaping) -> None:
        self.outline = Outline(board.columns, board.rows, loop)
        self._worths = _worths(board, shape)
        self._orbits = _orbits(board.columns, board.rows, shape)
        self._states = [OFF_THE_LOOP] * self.outline.site_count
        for site in self.outline.sites:
            self._states[site] = self.outline.state(site)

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
                for site in outline.affected_by(face):
                    state = outline.state(site)
                    if state != states[site]:
                        old_states[site] = states[site]
                        gain += self._gain(site, state)
                        states[site] = state
        if gain >= 0:
            return

        # This exceeds a loss with the chance exp(-loss / temperature), taking the loss per face.
        bearable_loss = -len(faces) * temperature * log(1 - random.random())
        if -gain > bearable_loss:
            for face in flipped:
                outline.flip(face)
            for site, state in old_states.items():
                states[site] = state

    def _gain(self, site: int, new_state: int) -> int:
        """Return the worth that the loop gains if one site takes a new state."""
        old_state = self._states[site]
        worth = self._worths[site]
        gain = worth[new_state] - worth[old_state]

        orbit = self._orbits.get(site)
        if orbit and (old_state in CIRCLES) != (new_state in CIRCLES):
            before = len([image for image in orbit if self._states[image] in CIRCLES])
            after = before + 1 if new_state in CIRCLES else before - 1
            bonus = _ORBIT_BONUS[len(orbit)]
            gain += bonus[after] - bonus[before]
        return gain


@lru_cache(maxsize=4)  # one board is annealed many times, often only in a small part
def _worths(board: Masyu, shape: Shaping) -> dict[int, Worth]:
    """Return what each site is worth in each state."""
    worths = {}
    for point, site in enumerate(sites_of(board.columns, board.rows)):
        if point in board.clues:
            worths[site] = _GIVEN_CIRCLE[board.clues[point]]
        elif point in shape.plain:
            worths[site] = _PLAIN_POINT
        elif point in shape.wanted:
            worths[site] = _WANTED_CIRCLE
        else:
            worths[site] = _FREE_POINT
    return worths


@lru_cache(maxsize=4)
def _orbits(columns: int, rows: int, shape: Shaping) -> dict[int, list[int]]:
    """Return the sites of the orbit of each site that can earn a bonus."""
    if not shape.symmetry or shape.symmetric_solution:  # a symmetric loop needs no bonus
        return {}
    sites = sites_of(columns, rows)
    orbits = {}
    for point, site in enumerate(sites):
        if point not in shape.plain:
            orbits[site] = [sites[image] for image in shape.orbit(point, columns, rows)]
    return orbits
