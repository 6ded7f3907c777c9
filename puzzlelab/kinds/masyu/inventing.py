"""Random winding loops, and the circles that a loop allows.

A loop is the outline of some faces. Flipping one face bends it, and annealing such flips favours
loops that visit many points and allow many circles, where the setter's shape can use them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from math import log
from random import Random

from masyu.board import BLACK, WHITE, Loop
from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generating.shaping import Shaping
from puzzlelab.kinds.masyu import names
from puzzlelab.kinds.masyu.puzzle import Masyu

RIGHT, DOWN, LEFT, UP = 1, 2, 4, 8
_ALONG, _UPRIGHT = LEFT | RIGHT, UP | DOWN
_OFF, _BARE = 2, 3  # beside WHITE and BLACK: a point off the loop, and one that allows no circle
_NEVER = -(10**6)
# What a point is worth in each of those four states. Black circles are rare unless they are sought.
_FREE, _PLAIN = (5, 10, 0, 3), (3, 3, 0, 3)
_FIXED = {WHITE: (0, _NEVER, _NEVER, _NEVER), BLACK: (_NEVER, 0, _NEVER, _NEVER)}
_WANTED = (5, 10, _NEVER, _NEVER)
# And an orbit of one, two or four points, by how many of them allow a circle.
_TOGETHER = {1: (0, 0), 2: (0, 0, 9), 4: (0, 0, 3, 10, 26)}


HAS_SYMMETRIES = True


def unfit(blank: Masyu) -> str | None:
    """Say why no Masyu of this size can be made, if none can."""
    if min(blank.columns, blank.rows) < 3:
        return "a black circle needs 3 columns and 3 rows"
    return None


def invent(start: Masyu, random: Random, shape: Shaping = Shaping()) -> tuple[Masyu, Loop]:
    """Make a loop that keeps the board's circles."""
    return start, winding_loop(start, shape, random)


def is_varied(puzzle: Masyu) -> bool:
    """A good Masyu has circles of both colours."""
    return set(puzzle.clues.values()) == {WHITE, BLACK}


@cache
def _can_flip(a: int, b: int, c: int, d: int) -> bool:
    """Whether the loop meets a face with these corners in one stretch, and at no other corner."""
    sides = bool(a & RIGHT) + bool(a & DOWN) + bool(d & LEFT) + bool(d & UP)
    return sides > 0 and bool(a) + bool(b) + bool(c) + bool(d) == sides + 1


class _Outline:
    """A loop as the directions in which it leaves each point, on a board with a margin of two."""

    def __init__(self, board: Masyu, loop: Loop) -> None:
        self.board, self.width = board, board.columns + 4
        self.sites = _sites(board.columns, board.rows)
        self.ways = [0] * self.width * (board.rows + 4)
        for one, other in loop:
            down = other - one == board.columns
            self.ways[self.sites[one]] |= DOWN if down else RIGHT
            self.ways[self.sites[other]] |= UP if down else LEFT

    def states(self, sites: Iterable[int]) -> list[int]:
        ways, width, found = self.ways, self.width, []
        for site in sites:
            here = ways[site]
            if not here:
                found.append(_OFF)
            elif here == _ALONG:
                found.append(_BARE if ways[site - 1] == ways[site + 1] == here else WHITE)
            elif here == _UPRIGHT:
                found.append(_BARE if ways[site - width] == ways[site + width] == here else WHITE)
            elif ways[site + 1 if here & RIGHT else site - 1] != _ALONG:
                found.append(_BARE)
            else:
                found.append(
                    BLACK if ways[site + (width if here & DOWN else -width)] == _UPRIGHT else _BARE
                )
        return found

    def flip(self, face: int) -> None:
        ways, below = self.ways, face + self.width
        ways[face] ^= RIGHT | DOWN
        ways[face + 1] ^= LEFT | DOWN
        ways[below] ^= RIGHT | UP
        ways[below + 1] ^= LEFT | UP

    def _images(self, face: int, shape: Shaping) -> Sequence[int]:
        if not shape.in_step:
            return (face,)
        columns, rows, (row, column) = (
            self.board.columns - 1,
            self.board.rows - 1,
            divmod(face, self.width),
        )
        orbit = shape.orbit((row - 2) * columns + column - 2, columns, rows)
        return [self.sites[image + image // columns] for image in orbit]

    def anneal(
        self, shape: Shaping, points: Iterable[int], temperatures: Sequence[float], random: Random
    ) -> Loop:
        board, ways, w = self.board, self.ways, self.width
        worths, orbits = _wishes(board.columns, board.rows, tuple(board.clues.items()), shape)
        faces = [
            self.sites[p]
            for p in points
            if (p + 1) % board.columns and p + board.columns < board.size
        ]
        held = [_OFF] * len(ways)
        for site, state in zip(self.sites, self.states(self.sites), strict=True):
            held[site] = state
        # The points whose circle a flip of a face can change.
        offsets = (0, 1, w, w + 1, -1, 2, w - 1, w + 2, -w, 1 - w, 2 * w, 2 * w + 1)

        def change(site: int, state: int) -> int:
            gain = worths[site][state] - worths[site][held[site]]
            if (orbit := orbits[site]) and (step := (state < _OFF) - (held[site] < _OFF)):
                count = sum([held[other] < _OFF for other in orbit])
                gain += _TOGETHER[len(orbit)][count + step] - _TOGETHER[len(orbit)][count]
            held[site] = state
            return gain

        def bend(together: Sequence[int], temperature: float) -> None:
            """Flip these faces, and flip them back unless the loop gains or has luck."""
            flipped, gain, before = [], 0, []
            for face in together:
                if not _can_flip(ways[face], ways[face + 1], ways[face + w], ways[face + w + 1]):
                    gain = _NEVER
                    break
                self.flip(face)
                flipped.append(face)
            else:
                sites = [face + offset for face in together for offset in offsets]
                for site, state in zip(sites, self.states(sites), strict=True):
                    if state != held[site]:
                        before.append((site, held[site]))
                        gain += change(site, state)
            if gain < 0 and gain < len(together) * temperature * log(1 - random.random()):
                for face in flipped:
                    self.flip(face)
                for site, state in before:
                    held[site] = state

        images = {face: self._images(face, shape) for face in faces}
        faces = sorted({together[0] for together in images.values()})
        images = {together[0]: together for together in images.values()}
        for temperature in temperatures:
            for face in random.choices(faces, k=len(faces)) if faces else ():
                if _can_flip(ways[face], ways[face + 1], ways[face + w], ways[face + w + 1]):
                    bend(images[face], temperature)
        steps = ((RIGHT, 1), (DOWN, board.columns))
        points_at = enumerate(self.sites)
        return frozenset(
            (p, p + step) for p, at in points_at for way, step in steps if ways[at] & way
        )


@lru_cache(maxsize=4)
def _sites(columns: int, rows: int) -> list[int]:
    return [(r + 2) * (columns + 4) + c + 2 for r in range(rows) for c in range(columns)]


@lru_cache(maxsize=4)
def _wishes(
    columns: int, rows: int, clues: tuple[grid.Pair, ...], shape: Shaping
) -> tuple[list[tuple[int, ...]], list[tuple[int, ...]]]:
    """For each site: what its states are worth, and the sites of its orbit."""
    sites, size = _sites(columns, rows), (columns + 4) * (rows + 4)
    worths: list[tuple[int, ...]] = [_FREE] * size
    orbits: list[tuple[int, ...]] = [()] * size
    for point, site in enumerate(sites):
        if shape.symmetry and not shape.in_step and point not in shape.plain:
            orbits[site] = tuple(sites[other] for other in shape.orbit(point, columns, rows))
        worths[site] = (
            _PLAIN if point in shape.plain else _WANTED if point in shape.wanted else _FREE
        )
    for point, colour in clues:
        worths[sites[point]] = _FIXED[colour]
    return worths, orbits


def winding_loop(puzzle: Masyu, shape: Shaping, random: Random) -> Loop:
    """One that keeps the puzzle's circles, and allows one wherever the shape wants it."""
    columns, rows = puzzle.columns, puzzle.rows
    if puzzle.clues or shape.wanted:
        start = _loop_through(puzzle, shape.wanted, random)
    else:  # the rim has every symmetry
        every = [r * columns + c for r in range(rows - 1) for c in range(columns - 1)]
        inside = every if shape.in_step else _random_tree(columns, rows, random)
        edges = ((0, 1), (0, columns), (1, columns + 1), (columns, columns + 1))
        sides = Counter((face + a, face + b) for face in inside for a, b in edges)
        start = frozenset(side for side, times in sides.items() if times == 1)
    if shape.in_step:
        temperatures = [8.0] * 4 * max(columns, rows) + _cooling(60)
    else:
        temperatures = [12.0] * 10 + _cooling(150 if shape.symmetry else 50)
    return _Outline(puzzle, start).anneal(shape, range(puzzle.size), temperatures, random)


def _random_tree(columns: int, rows: int, random: Random) -> list[int]:
    """Faces that branch over the whole board, so that their outline winds through it."""
    faces, frontier = {0}, [(0, 0, 0)]
    while frontier:
        row, column, link = frontier.pop(random.randrange(len(frontier)))
        if link and row * columns + column in faces:
            continue
        faces |= {row * columns + column, link}
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if 0 <= row + 2 * down < rows - 1 and 0 <= column + 2 * across < columns - 1:
                between = (row + down) * columns + column + across
                frontier.append((row + 2 * down, column + 2 * across, between))
    return sorted(faces) if min(columns, rows) > 1 else []


def _loop_through(puzzle: Masyu, wanted: frozenset[int], random: Random) -> Loop:
    program = puzzle.with_clues({}).program(list(puzzle.clues.items()), sorted(wanted))
    marks = {
        program.literal(names.clue_atom(puzzle, *clue)): clue[0] for clue in puzzle.clues.items()
    }
    marks |= {program.literal(f"some_circle({point})"): point for point in sorted(wanted)}
    solver = program.control.configuration.solver
    solver.seed, solver.sign_def = random.randrange(2**30), "rnd"  # type: ignore[union-attr]
    for model in program.models(1, list(marks)):
        return puzzle.answer_in(model)
    conflict = program.minimal_conflict(
        list(marks), lambda on: [m if m in on else -m for m in marks]
    )
    places = grid.places(sorted(marks[mark] for mark in conflict or ()), puzzle.columns)
    circles = "the circle" if len(conflict or ()) == 1 else "together the circles"
    raise PuzzleError(f"{puzzle.name}: it cannot be completed: no loop keeps {circles} at {places}")


def vary(
    board: Masyu, loop: Loop, points: Sequence[int], random: Random, shape: Shaping = Shaping()
) -> Loop:
    """Another loop that keeps the board's circles, changed around these points."""
    outline = _Outline(board, loop)
    if len(points) > board.size // 2:  # mostly bare: let the loop grow everywhere
        return outline.anneal(shape, range(board.size), [6.0] * 15 + _cooling(25), random)
    near: set[int] = set()
    for chosen in random.sample(points, len(points)):
        for point in shape.orbit(chosen, board.columns, board.rows) if chosen not in near else ():
            row, column = divmod(point, board.columns)
            rows = range(max(0, row - 3), min(board.rows, row + 3))
            columns = range(max(0, column - 3), min(board.columns, column + 3))
            near.update(r * board.columns + c for r in rows for c in columns)
    heat = random.choice((1, 2, 5))  # or it would mostly settle back into the same shape
    return outline.anneal(shape, sorted(near), [6.0 * heat] * 8 + _cooling(22), random)


def _cooling(sweeps: int) -> list[float]:
    return [6 - 5 * sweep / sweeps for sweep in range(sweeps)]


def possible_clues(board: Masyu, loop: Loop) -> dict[int, int]:
    outline = _Outline(board, loop)
    return {
        point: state for point, state in enumerate(outline.states(outline.sites)) if state < _OFF
    }
