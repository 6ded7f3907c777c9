"""The direct rules of Hour Maze.

Each cell keeps the hours that it may still hold, as a player's pencil marks, in 12 bits. Rule 2
narrows them at once; a step is what a player would then write down or strike out. The fact
12 * cell + hour says that the cell holds the hour. The sites are the cells, and -1 to -12 for the
hours.
"""

from collections.abc import Iterable, Sequence
from functools import cache

from hourmaze import HOURS, Maze
from puzzlecore import grid
from puzzlecore.errors import counted
from puzzlecore.grid import Pair
from puzzlelab.reasoning.sentences import listed
from puzzlelab.reasoning.steps import Position, Step

ONLY_HOUR, USED_UP, ALL_NEEDED, NO_HOUR, TOO_OFTEN, TOO_FEW = range(6)
ALL = 0xFFF
_BIT = [0, *(1 << hour - 1 for hour in HOURS)]
_BESIDE = [(bits << 1 | bits >> 11 | bits >> 1 | bits << 11) & ALL for bits in range(ALL + 1)]


@cache
def _hours(bits: int) -> tuple[int, ...]:
    return tuple(hour for hour in HOURS if bits & _BIT[hour])


def _either(bits: int) -> str:
    return listed([str(hour) for hour in _hours(bits)], "or")


class MazePosition:
    def __init__(self, maze: Maze) -> None:
        self.columns, self.copies = maze.columns, maze.size // 12
        self.neighbours = maze.neighbours
        self.options = [ALL] * maze.size
        self.struck = [0] * maze.size  # ruled out by a step, and not by the neighbours
        self.written = [0] * maze.size
        self.uses = [0] * 13
        self.room = [maze.size] * 13  # how many cells may hold each hour
        self.emptied: int | None = None
        for cell, hour in maze.clues.items():
            self.add_clue(cell, hour)

    def copy(self) -> "MazePosition":
        other = object.__new__(MazePosition)
        other.__dict__.update(self.__dict__)
        other.options, other.struck, other.written = (
            self.options[:],
            self.struck[:],
            self.written[:],
        )
        other.uses, other.room = self.uses[:], self.room[:]
        return other

    def sites(self) -> Iterable[int]:
        return [*range(len(self.options)), *(-hour for hour in HOURS)]

    def examine(self, site: int) -> Step | None:
        if self.emptied is not None:
            return Step(NO_HOUR, self.emptied) if site == self.emptied else None
        if site >= 0:
            bits = self.options[site]
            if self.written[site] or bits & bits - 1:
                return None
            return Step(ONLY_HOUR, site, (12 * site + bits.bit_length(),))
        hour = -site
        uses, room = self.uses[hour], self.room[hour]
        if uses > self.copies or room < self.copies:
            return Step(TOO_OFTEN if uses > self.copies else TOO_FEW, site)
        if uses == room or uses < self.copies < room:
            return None
        cells = [cell for cell in self._places(hour) if not self.written[cell]]
        if uses == self.copies:
            return Step(USED_UP, site, tuple(-12 * cell - hour for cell in cells))
        return Step(ALL_NEEDED, site, tuple(12 * cell + hour for cell in cells))

    def _places(self, hour: int) -> list[int]:
        bit = _BIT[hour]
        return [cell for cell, bits in enumerate(self.options) if bits & bit]

    def apply(self, facts: Iterable[int]) -> Iterable[int]:
        options, room = self.options, self.room
        limits, touched = [], 0
        for fact in facts:
            cell, hour = self.pair(fact)
            if fact < 0:
                self.struck[cell] |= _BIT[hour]
            elif not self.written[cell]:
                self.written[cell] = hour
                self.uses[hour] += 1
                touched |= _BIT[hour]
            limits.append((cell, _BIT[hour] if fact > 0 else ~_BIT[hour]))
        woken = []
        for cell, allowed in limits:
            lost = options[cell] & ~allowed
            if lost and self.emptied is None:
                bits = options[cell] = options[cell] & allowed
                touched |= lost
                for hour in _hours(lost):
                    room[hour] -= 1
                woken.append(cell)
                if not bits:
                    self.emptied = cell
                beside = _BESIDE[bits]
                limits += [(other, beside) for other in self.neighbours[cell]]
        return woken + [-hour for hour in _hours(touched)]

    def add_clue(self, cell: int, value: int) -> Iterable[int]:
        return self.apply((12 * cell + value,))

    def guesses(self, sites: Iterable[int]) -> Iterable[int]:
        """Where two hours are left, so that ruling one out settles the cell."""
        cells = (site for site in sites if site >= 0 and self.options[site].bit_count() == 2)
        return [12 * cell + hour for cell in cells for hour in _hours(self.options[cell])]

    def long_shots(self) -> Iterable[int]:
        cells = (cell for cell, bits in enumerate(self.options) if 2 < bits.bit_count() < 12)
        return [12 * cell + hour for cell in cells for hour in _hours(self.options[cell])]

    def is_open(self, fact: int) -> bool:
        cell, hour = self.pair(fact)
        return not self.written[cell] and bool(self.options[cell] & _BIT[hour])

    def open_cells(self) -> list[int]:
        return [cell for cell, hour in enumerate(self.written) if not hour]

    def fact(self, pair: Pair) -> int:
        return 12 * pair[0] + pair[1]

    def pair(self, fact: int) -> Pair:
        cell, below = divmod(abs(fact) - 1, 12)
        return cell, below + 1

    def cells(self, step: Step) -> Sequence[int]:
        return [self.pair(fact)[0] for fact in step.facts if fact > 0]

    # Words.

    def _place(self, cell: int) -> str:
        return grid.place(cell, self.columns)

    def state(self, fact: int) -> str:
        cell, hour = self.pair(fact)
        return f"{self._place(cell)} {'holds' if fact > 0 else 'does not hold'} {hour}"

    def describe(self, step: Step, before: Position | None) -> tuple[str, int]:
        hour, times = -step.site, counted(self.copies, "time")
        if step.reason == ONLY_HOUR:
            bits = self.options[step.site]
            return f"{self._limits(step.site, bits)}, so it can only hold {_either(bits)}", 2
        if step.reason == NO_HOUR:
            if written := self.written[step.site]:
                return (
                    f"{self._limits(step.site, ~_BIT[written])}, so its {written} does not fit",
                    2,
                )
            return f"{self._limits(step.site, 0)}, so no hour fits there", 2
        if step.reason == USED_UP:
            return f"hour {hour} is already used {times}, so no other cell holds it", 1
        if step.reason == TOO_OFTEN:
            return f"hour {hour} is used more than {times}", 1
        subject = f"hour {hour}"
        out = (cell for cell, bits in enumerate(self.options) if not bits & _BIT[hour])
        if before and (lost := [cell for cell in out if before.is_open(12 * cell + hour)]):
            subject += f" no longer fits at {grid.places(lost, self.columns, 4)}; it"
        missing = f"{subject} is needed in {counted(self.copies - self.uses[hour], 'more cell')}"
        cells = [cell for cell in self._places(hour) if not self.written[cell]]
        named = grid.places(cells, self.columns)
        if not cells:
            return f"{missing} but fits nowhere", 1
        if step.reason == TOO_FEW:
            return f"{missing} but fits only at {named}", 1
        return f"{missing} and fits only at {named}, so it goes there", 1

    def _limits(self, cell: int, left: int) -> str:
        """Why only the hours in `left` fit: by distances, else by the neighbours' options."""
        struck = self.struck[cell]
        by_neighbours = [
            (
                _BESIDE[self.options[other]],
                f"next to {self._place(other)} (only {_either(self.options[other])} fits there)",
            )
            for other in self.neighbours[cell]
        ]
        for reasons in (self._distances(cell), self._distances(cell) + by_neighbours):
            if not _allowed(reasons) & ~struck & ~left:
                break
        for reason in reversed(reasons[:]):
            rest = [other for other in reasons if other != reason]
            if not _allowed(rest) & ~struck & ~left:
                reasons = rest
        parts = [f"is {listed([words for _, words in reasons])}"] if reasons else []
        if ruled_out := _allowed(reasons) & ~left:
            spent = all(self.uses[hour] == self.copies for hour in _hours(ruled_out))
            parts.append(
                f"cannot hold {_either(ruled_out)} ({'used up' if spent else 'ruled out before'})"
            )
        return f"{self._place(cell)} {', and '.join(parts)}"

    def _distances(self, start: int) -> list[tuple[int, str]]:
        """For each written hour near `start`, nearest first: what it allows there, and why."""
        steps, found = {start: 0}, []
        queue = [start]
        for cell in queue:
            if cell != start and (hour := self.written[cell]):
                bits = _BIT[hour]
                for _ in range(steps[cell]):
                    bits = _BESIDE[bits]
                how_far = "next to" if steps[cell] == 1 else f"{steps[cell]} steps from"
                found.append((bits, f"{how_far} the {hour} at {self._place(cell)}"))
                continue
            for other in self.neighbours[cell]:
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    queue.append(other)
        return found[:20]


def _allowed(reasons: Iterable[tuple[int, str]]) -> int:
    bits = ALL
    for allowed, _ in reasons:
        bits &= allowed
    return bits
