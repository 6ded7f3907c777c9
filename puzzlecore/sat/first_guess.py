"""A filling of a large maze for clasp to start from. It need not be right: clasp decides that."""

from collections.abc import Iterable, Sequence
from itertools import cycle

_ALL = 0xFFF


def _beside(bits: int) -> int:
    return (bits << 1 | bits >> 11 | bits >> 1 | bits << 11) & _ALL


class _Hours(dict[int, tuple[int, ...]]):
    """For a set of hours as bits: those hours, counted from 0."""

    def __missing__(self, bits: int) -> tuple[int, ...]:
        return self.setdefault(bits, tuple(at for at in range(12) if bits >> at & 1))


def balanced_filling(
    options: Sequence[Iterable[int]], neighbours: list[list[int]], moves: int
) -> list[int] | None:
    """Hours that keep both rules nearly everywhere. None if some cell has no option."""
    shapes = [tuple(hours) for hours in options]
    masks = {shape: sum(1 << hour - 1 for hour in shape) for shape in set(shapes)}
    allowed = [masks[shape] for shape in shapes]
    beside, hours_in = [_beside(bits) for bits in range(_ALL + 1)], _Hours()
    held, uses = allowed[:], [0] * 12
    undecided = [cell for cell, bits in enumerate(allowed) if bits & bits - 1]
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
        if uses[new] < uses[old] + (move % 23 == 0):  # now and then a worse one, to get unstuck
            held[cell] = 1 << new
            uses[new] += 1
            uses[old] -= 1
    return [bits.bit_length() for bits in held]
