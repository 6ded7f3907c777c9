"""What on the board a cell's lost candidates come from.

A player has no candidates, only grounds: the hours written, the hours that are used up, and those
that an earlier step has ruled out. To find the grounds of a loss, rule 2 is spread again from some
of them, and each is dropped that makes no difference.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hourmaze import HOURS
from puzzlecore.grid import Pair
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.hints.hoursets import ALL_HOURS, BESIDE, BIT, NO_HOURS, hours_in


class Grounds(NamedTuple):
    """What a player can check, and a deduction starts from."""

    written: Sequence[int] = ()  # cells
    used_up: Sequence[int] = ()  # hours
    ruled_out: Sequence[Pair] = ()  # each a cell and an hour

    def facts(self, board: Candidates) -> set[int]:
        """Return the grounds as facts. A used-up hour rests on the cells that hold it."""
        facts = {holds(cell, board.written[cell]) for cell in self.written}
        for hour in self.used_up:
            facts |= copies_of(board, hour)
        return facts | {-holds(cell, hour) for cell, hour in self.ruled_out}


def copies_of(board: Candidates, hour: int) -> set[int]:
    """Return the fact of each cell in which an hour is written."""
    return {holds(cell, hour) for cell, held in enumerate(board.written) if held == hour}


def in_order(facts: set[int]) -> tuple[int, ...]:
    """Return facts as premises, cell by cell."""
    return tuple(sorted(facts, key=abs))


def find_grounds(board: Candidates, lost: Mapping[int, int]) -> Grounds:
    """Find grounds, none of them needless, on which each of these cells loses its set of hours."""
    inner, border = around(board, list(lost))
    used_up = [hour for hour in HOURS if board.missing(hour) <= 0]
    ruled_out = []
    for cell in inner:
        ruled_out += [(cell, hour) for hour in hours_in(board.struck[cell]) if hour not in used_up]

    def suffice(grounds: Grounds) -> bool:
        options = _spread(board, inner, grounds)
        return not any(options[cell] & hours for cell, hours in lost.items())

    # What is hardest to see is dropped first: what is ruled out, and what is far away.
    kept = Grounds(border, used_up, ruled_out)
    for pair in reversed(ruled_out):
        fewer = kept._replace(ruled_out=[other for other in kept.ruled_out if other != pair])
        if suffice(fewer):
            kept = fewer
    for hour in used_up:
        fewer = kept._replace(used_up=[other for other in kept.used_up if other != hour])
        if suffice(fewer):
            kept = fewer
    for cell in reversed(border):
        fewer = kept._replace(written=[other for other in kept.written if other != cell])
        if suffice(fewer):
            kept = fewer
    return kept


def around(board: Candidates, starts: list[int]) -> tuple[list[int], list[int]]:
    """Return these cells with their corridors, and the written cells beside them, nearest first."""
    inner = list(starts)
    border = []
    seen = set(starts)
    for cell in inner:  # the list grows as it is read
        for other in board.neighbours[cell]:
            if other in seen:
                continue
            seen.add(other)
            if board.written[other]:
                border.append(other)
            else:
                inner.append(other)
    return inner, border


def _spread(board: Candidates, cells: Sequence[int], grounds: Grounds) -> dict[int, int]:
    """Return the hours that rule 2 leaves to these cells, if only the grounds are known."""
    used_up = sum(BIT[hour] for hour in grounds.used_up)
    options = dict.fromkeys(cells, ALL_HOURS & ~used_up)
    for cell in cells:
        if board.written[cell]:  # it may hold one of the copies that use its hour up
            options[cell] |= BIT[board.written[cell]]
    for cell, hour in grounds.ruled_out:
        options[cell] &= ~BIT[hour]

    changed = [(cell, BIT[board.written[cell]]) for cell in grounds.written]
    changed += [(cell, hours) for cell, hours in options.items() if hours != ALL_HOURS]
    for cell, hours in changed:  # the list grows as it is read
        for other in board.neighbours[cell]:
            if options.get(other, NO_HOURS) & ~BESIDE[hours]:
                options[other] &= BESIDE[hours]
                changed.append((other, options[other]))
    return options
