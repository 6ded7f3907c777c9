"""Random winding loops, and the circles that a loop allows.

A loop is the outline of some faces. Flipping one face bends it, and annealing such flips favours
loops that visit many points and allow many circles.
"""

from collections.abc import Iterable, Sequence
from random import Random

from masyu.board import BLACK, WHITE, Board, Loop

RIGHT, DOWN, LEFT, UP = 1, 2, 4, 8
_WORTH = {None: 0, WHITE: 2, BLACK: 7}  # black circles are rare unless they are sought


class _Outline:
    """A loop as the directions in which it leaves each point, on a board with a margin of two."""

    def __init__(self, board: Board, loop: Loop) -> None:
        self.board, self.width = board, board.columns + 4
        self.ways = [0] * self.width * (board.rows + 4)
        for one, other in loop:
            down = other - one == board.columns
            self.ways[self.site(one)] |= DOWN if down else RIGHT
            self.ways[self.site(other)] |= UP if down else LEFT
        self.given = {self.site(point): colour for point, colour in board.clues.items()}

    def site(self, point: int) -> int:
        return (point // self.board.columns + 2) * self.width + point % self.board.columns + 2

    def circle(self, site: int) -> int | None:
        ways, here = self.ways, self.ways[site]
        if here == LEFT | RIGHT:
            return None if ways[site - 1] == ways[site + 1] == here else WHITE
        if here == UP | DOWN:
            return None if ways[site - self.width] == ways[site + self.width] == here else WHITE
        across = ways[site + 1 if here & RIGHT else site - 1]
        along = ways[site + self.width if here & DOWN else site - self.width]
        return BLACK if here and across == LEFT | RIGHT and along == UP | DOWN else None

    def flip(self, face: int) -> None:
        ways, below = self.ways, face + self.width
        ways[face] ^= RIGHT | DOWN
        ways[face + 1] ^= LEFT | DOWN
        ways[below] ^= RIGHT | UP
        ways[below + 1] ^= LEFT | UP

    def can_flip(self, face: int) -> bool:
        """Whether the loop meets the face's outline in one stretch, and at no other corner."""
        ways, below = self.ways, face + self.width
        sides = bool(ways[face] & RIGHT) + bool(ways[face] & DOWN)
        sides += bool(ways[below + 1] & LEFT) + bool(ways[below + 1] & UP)
        corners = (
            bool(ways[face]) + bool(ways[face + 1]) + bool(ways[below]) + bool(ways[below + 1])
        )
        return sides > 0 and corners == sides + 1

    def worth(self, face: int) -> int:
        """Of the points whose circle a flip of this face can change."""
        total, w = 0, self.width
        for offset in (0, 1, w, w + 1, -1, 2, w - 1, w + 2, -w, 1 - w, 2 * w, 2 * w + 1):
            site = face + offset
            colour = self.circle(site) if self.ways[site] else None
            total += _WORTH[colour] + 3 * bool(self.ways[site])
            if self.given.get(site, colour) != colour:
                total -= 10**6
        return total

    def anneal(self, points: Iterable[int], temperatures: Sequence[float], random: Random) -> Loop:
        columns, size = self.board.columns, self.board.size
        faces = [self.site(p) for p in points if p % columns < columns - 1 and p + columns < size]
        for temperature in temperatures:
            for face in random.choices(faces, k=len(faces)) if faces else ():
                if self.can_flip(face):
                    before = self.worth(face)
                    self.flip(face)
                    if before - self.worth(face) > temperature * random.expovariate(1):
                        self.flip(face)
        steps = ((RIGHT, 1), (DOWN, columns))
        return frozenset(
            (p, p + step)
            for p in range(size)
            for way, step in steps
            if self.ways[self.site(p)] & way
        )


def winding_loop(columns: int, rows: int, random: Random) -> Loop:
    face = (rows - 1) // 2 * columns + (columns - 1) // 2
    square = [(0, 1), (0, columns), (1, columns + 1), (columns, columns + 1)]
    outline = _Outline(Board(columns, rows, {}), frozenset((face + a, face + b) for a, b in square))
    growing = [8.0] * 3 * max(columns, rows)
    return outline.anneal(range(columns * rows), growing + _cooling(40), random)


def vary(board: Board, loop: Loop, points: Sequence[int], random: Random) -> Loop:
    """Another loop that keeps the board's circles, changed around some of these points."""
    if len(points) > board.size // 2:  # mostly bare: let the loop grow everywhere
        return _Outline(board, loop).anneal(range(board.size), [6.0] * 15 + _cooling(25), random)
    near: set[int] = set()
    for point in random.sample(points, 1 + len(points) // 25):
        row, column = divmod(point, board.columns)
        rows = range(max(0, row - 2), min(board.rows, row + 3))
        columns = range(max(0, column - 2), min(board.columns, column + 3))
        near.update(r * board.columns + c for r in rows for c in columns)
    return _Outline(board, loop).anneal(sorted(near), _cooling(25), random)


def _cooling(sweeps: int) -> list[float]:
    return [6 - 5 * sweep / sweeps for sweep in range(sweeps)]


def possible_circles(board: Board, loop: Loop) -> dict[int, int]:
    outline = _Outline(board, loop)
    colours = ((point, outline.circle(outline.site(point))) for point in range(board.size))
    return {point: colour for point, colour in colours if colour is not None}
