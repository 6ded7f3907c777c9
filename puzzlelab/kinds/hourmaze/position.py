"""A partly solved Hour Maze, and where its techniques apply.

Each cell keeps the hours that it may still hold, as a player's pencil marks, in 12 bits. Rule 2
narrows them at once; a step is what a player would then write down or strike out. The fact
12 * cell + hour says that the cell holds the hour. The sites are the cells, and -1 to -12 for the
hours.
"""

import re
from array import array
from collections.abc import Container, Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from hourmaze import HOURS, Maze
from puzzlecore.grid import Pair
from puzzlelab.reasoning.scene import Scene
from puzzlelab.reasoning.steps import Position, Step, Told

ONLY_HOUR, USED_UP, LAST_PLACES, SUPPLY, CLAIMED, NO_HOUR, TOO_OFTEN, TOO_FEW = range(8)
ALL = 0xFFF
BIT = [0, *(1 << hour - 1 for hour in HOURS)]
BESIDE = [(bits << 1 | bits >> 11 | bits >> 1 | bits << 11) & ALL for bits in range(ALL + 1)]
_EMPTY = re.compile(b"\0")
_AT_A_GLANCE = 24  # empty cells among which it is easy to see where an hour fits
_SHORT_CORRIDOR, _FEW_LEFT = 8, 4

# The twelve counts of a kind share one number, 20 bits each, so that one addition updates them all.
_ONES = sum(1 << 20 * at for at in range(12))
_TOPS = _ONES << 19
_COUNTS = [0]
for _at in range(12):
    _COUNTS += [counts + (1 << 20 * _at) for counts in _COUNTS]


@cache
def hours_in(bits: int) -> tuple[int, ...]:
    return tuple(hour for hour in HOURS if bits & BIT[hour])


class Corridor(NamedTuple):
    """Connected empty cells. Of a long one, the fillings are too many for a person, so left out."""

    cells: tuple[int, ...]
    fillings: list[tuple[int, ...]]
    supplies: list[tuple[int, int]]  # for each hour, the fewest and the most times that it holds it


@lru_cache(maxsize=4096)
def _corridor(
    cells: tuple[int, ...], options: tuple[int, ...], links: tuple[Pair, ...]
) -> Corridor:
    fillings: list[tuple[int, ...]] = [()] if len(cells) <= _SHORT_CORRIDOR else []
    for at, bits in enumerate(options if fillings else ()):
        earlier = [
            cells.index(other) for cell, other in links if cell == cells[at] and other in cells[:at]
        ]
        fillings = [
            (*filling, hour)
            for filling in fillings
            for hour in hours_in(bits)
            if all(BESIDE[BIT[hour]] & BIT[filling[other]] for other in earlier)
        ]
    room = sum(_COUNTS[bits] for bits in options) << 20
    times = [
        [filling.count(hour) for filling in fillings] or [0, room >> 20 * hour & 0xFFFFF]
        for hour in range(13)
    ]
    return Corridor(cells, fillings, [(min(counts), max(counts)) for counts in times])


class MazePosition:
    # A supposition in a maze rests on the candidates of the whole board, so any makes it hard.
    medium_depth, hard_depth, rounds, surcharge = 1, 5, (1, 4), 1

    def __init__(self, maze: Maze) -> None:
        self.columns, self.copies, self.neighbours = maze.columns, maze.size // 12, maze.neighbours
        self.options = array("H", [ALL]) * maze.size
        self.struck = array("H", [0]) * maze.size  # ruled out by a step, and not by the neighbours
        self.written = bytearray(maze.size)
        self.unsettled = self._empty_at_first = maze.size
        self._uses, self._room = 0, maze.size * _ONES  # room: the cells that may hold an hour
        self.emptied: int | None = None
        self._is_trial = False
        self.add_clues(maze.clues.items())

    def copy(self, is_trial: bool = False) -> "MazePosition":
        other = object.__new__(MazePosition)
        other.__dict__ = self.__dict__.copy()
        other.options, other.struck, other.written = (
            self.options[:],
            self.struck[:],
            self.written[:],
        )
        other._is_trial |= is_trial
        return other

    def sites(self) -> Iterable[int]:
        return [*range(len(self.options)), *(-hour for hour in HOURS)]

    def missing(self, hour: int) -> int:
        return self.copies - (self._uses >> 20 * hour - 20 & 0xFFFFF)

    def places(self, hour: int) -> list[int]:
        """The empty cells that may hold the hour."""
        bit, options = BIT[hour], self.options
        empty = (found.start() for found in _EMPTY.finditer(self.written))
        return [cell for cell in empty if options[cell] & bit]

    def _tight(self, slack: int = 0) -> int:
        """A top bit for each hour that is nearly used up, or has hardly a place to spare."""
        is_full = self._uses + _TOPS - (self.copies - slack) * _ONES
        has_spare = self._room + _TOPS - (self.copies + slack + 1) * _ONES
        return (is_full | ~has_spare) & _TOPS

    def add_clues(self, clues: Iterable[Pair]) -> list[int]:
        facts = [12 * cell + hour for cell, hour in clues]
        self._empty_at_first -= len(facts)
        return self.apply(facts)

    def apply(self, facts: Iterable[int]) -> list[int]:
        options, neighbours, room = self.options, self.neighbours, self._room
        woken: list[int] = []
        for fact in facts:
            cell, at = divmod(abs(fact) - 1, 12)
            if fact < 0:
                self.struck[cell] |= 1 << at
            elif not self.written[cell]:
                self.written[cell] = at + 1
                self._uses += 1 << 20 * at
                self.unsettled -= 1
            if lost := options[cell] & (~(1 << at) if fact > 0 else 1 << at):
                options[cell] ^= lost
                room -= _COUNTS[lost]
                woken.append(cell)
        for cell in woken:
            if not (bits := options[cell]):
                self.emptied = cell if self.emptied is None else self.emptied
                break
            barred = ~BESIDE[bits]
            for other in neighbours[cell]:
                if lost := options[other] & barred:
                    options[other] ^= lost
                    room -= _COUNTS[lost]
                    woken.append(other)
        self._room = room
        if tight := self._tight():
            woken += [-hour for hour in HOURS if tight >> 20 * hour - 1 & 1]
        return woken

    def examine(self, site: int) -> Step | None:
        if self.emptied is not None:
            return Step(NO_HOUR, self.emptied) if site == self.emptied else None
        if site >= 0:
            bits = self.options[site]
            if self.written[site] or bits & bits - 1:
                return None
            return Step(ONLY_HOUR, site, (12 * site + bits.bit_length(),))
        is_in_sight = self.unsettled <= _AT_A_GLANCE and self.unsettled < self._empty_at_first
        return self._count(-site, self._is_trial or is_in_sight)

    def _count(self, hour: int, with_last_places: bool) -> Step | None:
        missing, spare = self.missing(hour), (self._room >> 20 * hour - 20 & 0xFFFFF) - self.copies
        if missing < 0 or spare < 0:
            return Step(TOO_OFTEN if missing < 0 else TOO_FEW, -hour)
        if spare and not missing:
            return Step(USED_UP, -hour, tuple(-12 * cell - hour for cell in self.places(hour)))
        if missing and not spare and with_last_places:
            return Step(LAST_PLACES, -hour, tuple(12 * cell + hour for cell in self.places(hour)))
        return None

    def insight(self) -> Step | None:
        if counts := list(filter(None, (self._count(hour, True) for hour in HOURS))):
            return min(counts, key=lambda step: len(step.facts))
        hours = [hour for hour in HOURS if 0 < self.missing(hour) <= _FEW_LEFT]
        corridors = self.corridors() if hours else []
        steps = filter(None, (self._supply(hour, corridors) for hour in hours))
        return min(steps, key=lambda step: (step.reason, self.missing(-step.site)), default=None)

    def corridors(self) -> list[Corridor]:
        found, seen = [], bytearray(self.written)
        while (start := seen.find(0)) >= 0:
            cells, seen[start] = [start], 1
            for cell in cells:
                for other in self.neighbours[cell]:
                    if not seen[other]:
                        seen[other] = 1
                        cells.append(other)
            short = cells if len(cells) <= _SHORT_CORRIDOR else ()
            links = tuple((cell, other) for cell in short for other in self.neighbours[cell])
            found.append(_corridor(tuple(cells), tuple(self.options[c] for c in cells), links))
        return found

    def _supply(self, hour: int, corridors: list[Corridor]) -> Step | None:
        """If the corridors can only just supply an hour, each must give all that it can.

        If those that cannot do without it use it up, the others get none.
        """
        missing = self.missing(hour)
        if sum(corridor.supplies[hour][1] for corridor in corridors) == missing:
            for cells, fillings, supplies in corridors:
                best = [filling for filling in fillings if filling.count(hour) == supplies[hour][1]]
                forced = [
                    (held[0] != hour, 12 * cell + held[0])
                    for cell, held in zip(cells, zip(*best, strict=True), strict=False)
                    if len(set(held)) == 1 and self.options[cell].bit_count() > 1
                ]
                if forced:
                    return Step(SUPPLY, -hour, min(forced)[1:])
        if sum(corridor.supplies[hour][0] for corridor in corridors) == missing:
            idle = (
                c
                for corridor in corridors
                if not corridor.supplies[hour][0]
                for c in corridor.cells
            )
            if facts := tuple(-12 * cell - hour for cell in idle if self.options[cell] & BIT[hour]):
                return Step(CLAIMED, -hour, facts)
        return None

    def again(self, step: Step) -> Step | None:
        if step.reason in (SUPPLY, CLAIMED):
            fresh = self._supply(-step.site, self.corridors())
        elif step.reason == NO_HOUR:
            return None if self.emptied is None else Step(NO_HOUR, self.emptied)
        else:
            fresh = self._count(-step.site, True) if step.site < 0 else self.examine(step.site)
        return fresh if fresh and fresh.reason == step.reason else None

    def guesses(self, sites: Iterable[int], only_at: Container[int] = ()) -> Iterable[int]:
        # Where only a few cells are asked about, a guess in a loose maze is not worth its trial.
        for cell in sites if not only_at or self.feels_from_afar() else ():
            if cell >= 0 and 1 < len(hours := hours_in(self.options[cell])) < 12:
                yield from (12 * cell + hour for hour in hours if not only_at or cell in only_at)

    def feels_from_afar(self) -> bool:
        """Once the counts are tight, a change anywhere bears on every supposition."""
        return bool(self._tight(slack=_FEW_LEFT))

    def is_open(self, fact: int) -> bool:
        cell, at = divmod(abs(fact) - 1, 12)
        return not self.written[cell] and bool(self.options[cell] >> at & 1)

    def is_settled(self, cell: int) -> bool:
        return bool(self.written[cell])

    def fact(self, pair: Pair) -> int:
        return 12 * pair[0] + pair[1]

    def pair(self, fact: int) -> Pair:
        cell, below = divmod(abs(fact) - 1, 12)
        return cell, below + 1

    def work(self, step: Step) -> int:
        from puzzlelab.kinds.hourmaze import words

        return words.work(self, step)

    def is_worth_showing(self, step: Step) -> bool:
        return False

    def state(self, fact: int, scene: Scene) -> str:
        cell, hour = self.pair(fact)
        scene.candidates.setdefault(cell, hours_in(self.options[cell]))
        return f"{scene.letter(cell)} {'is' if fact > 0 else 'is not'} {hour}"

    def describe(self, step: Step, scene: Scene, before: Position | None = None) -> Told:
        from puzzlelab.kinds.hourmaze import words

        return words.describe(
            self, step, scene, before if isinstance(before, MazePosition) else self
        )

    def summarise(self, steps: Sequence[Step], scene: Scene) -> str:
        from puzzlelab.kinds.hourmaze import words

        return words.summarise(self, steps, scene)
