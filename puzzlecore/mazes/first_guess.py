"""A filling of a large maze for clasp to start from. It need not be right: clasp decides that."""

from collections.abc import Iterable, Sequence
from itertools import cycle

from hourmaze import Maze

_ALL = 0xFFF


def _beside(bits: int) -> int:
    return (bits << 1 | bits >> 11 | bits >> 1 | bits << 11) & _ALL


class _Hours(dict[int, tuple[int, ...]]):
    """For a set of hours as bits: those hours, counted from 0."""

    def __missing__(self, bits: int) -> tuple[int, ...]:
        return self.setdefault(bits, tuple(at for at in range(12) if bits >> at & 1))


def in_corridors(options: Sequence[Iterable[int]], maze: Maze) -> list[int] | None:
    """None unless it is balanced: clasp mends a corridor quickly, but not the counts."""
    cells = range(len(options))
    filling = _filling(options, maze.neighbours, cells, moves=2 * len(cells), shaken=0)
    return filling if filling and not _surplus(filling) else None


def in_halls(options: Sequence[Iterable[int]], maze: Maze) -> list[int] | None:
    """The best of several sweeps. Single moves cannot mend a bad slope of hours across a hall."""
    size, tried = len(options), []
    for turn, (down, across) in enumerate(_sweeps(size)[: max(2, 40_000 // size)]):
        moves = min((15 + 10 * turn) * size, 60_000)
        ranks = [cell // maze.columns * down + cell % maze.columns * across for cell in range(size)]
        order = sorted(range(size), key=ranks.__getitem__)
        if not (filling := _filling(options, maze.neighbours, order, moves, shaken=moves // 2)):
            return None
        pairs = (
            (hour, other)
            for hour, near in zip(filling, maze.neighbours, strict=True)
            for other in near
        )
        faults = _surplus(filling) + sum(
            abs(h - filling[other]) not in (1, 11) for h, other in pairs
        )
        tried.append((faults, filling))
        if not faults:
            break
    return min(tried)[1]


def _sweeps(far: int) -> list[tuple[int, int]]:
    """What a row and a column add to a cell's turn: by rows, by columns, and diagonally."""
    ways = (far, 1), (1, far), (far, -1), (-1, far), (1, 1), (1, -1)
    return [(sign * down, sign * across) for down, across in ways for sign in (1, -1)]


def _surplus(filling: list[int]) -> int:
    return sum(max(0, filling.count(hour) - len(filling) // 12) for hour in set(filling))


def _filling(
    options: Sequence[Iterable[int]],
    neighbours: list[list[int]],
    order: Iterable[int],
    moves: int,
    shaken: int,
) -> list[int] | None:
    """Hours that keep both rules nearly everywhere. None if some cell has no option."""
    shapes = [tuple(hours) for hours in options]
    masks = {shape: sum(1 << hour - 1 for hour in shape) for shape in set(shapes)}
    allowed = [masks[shape] for shape in shapes]
    beside, hours_in = [_beside(bits) for bits in range(_ALL + 1)], _Hours()
    held, uses = allowed[:], [0] * 12
    undecided = [cell for cell in order if allowed[cell] & allowed[cell] - 1]
    if not all(allowed):
        return None
    for bits in allowed:
        uses[bits.bit_length() - 1] += not bits & bits - 1

    def take(cell: int, hour: int) -> bool:
        """Narrow the others to fit, unless that leaves one of them no hour."""
        changed, held[cell] = [(cell, held[cell])], 1 << hour
        for one, _ in changed:
            fitting = beside[held[one]]
            for other in neighbours[one]:
                if held[other] & ~fitting:
                    changed.append((other, held[other]))
                    held[other] &= fitting
            if not fitting:
                for other, before in reversed(changed):
                    held[other] = before
                return False
        return True

    # Give each cell the least used of the hours that it can still take.
    for cell in undecided:
        hours = hours_in[held[cell]]
        if len(hours) > 1 and not any(take(cell, h) for h in sorted(hours, key=uses.__getitem__)):
            held[cell] = 1 << hours[0]
        uses[held[cell].bit_length() - 1] += 1

    # Then move single cells to less used hours, which passes a surplus on round the clock.
    copies = len(held) // 12
    for move, cell in zip(range(moves), cycle(undecided), strict=False):
        if max(uses) == copies:
            break
        free, old = allowed[cell], held[cell].bit_length() - 1
        for other in neighbours[cell]:
            free &= beside[held[other]]
        new = min(hours_in[free & ~held[cell]], key=uses.__getitem__, default=old)
        # Now and then a worse one, to get unstuck; among the first `shaken` moves, however bad.
        if uses[new] < uses[old] + (move % 23 == 0) or (move < shaken and move % 7 == 0):
            held[cell] = 1 << new
            uses[new] += 1
            uses[old] -= 1
    return [bits.bit_length() for bits in held]
