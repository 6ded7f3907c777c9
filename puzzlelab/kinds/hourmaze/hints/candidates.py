"""What is known of a partly solved Hour Maze: the hours written, and the pencil marks.

Each cell keeps the set of hours that it may still hold, its candidates. Rule 2 (neighbours differ
by one hour) narrows them at once; a step is what a player would then write down or strike out.

The generator spends most of its time here, so sets and counts of hours are packed into numbers.
"""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from hourmaze import HOURS, NEXT, PREVIOUS, Maze
from puzzlecore.grid import Pair

# A set of hours has bit 0 for the hour 1, up to bit 11 for the hour 12. So `a & b` is the hours in
# both sets, and `a & ~b` is those of `a` that are not in `b`.

BIT = {hour: 1 << (hour - 1) for hour in HOURS}  # the set of one hour
NO_HOURS = 0
ALL_HOURS = sum(BIT.values())
ODD_HOURS = sum(BIT[hour] for hour in HOURS if hour % 2)
EVEN_HOURS = ALL_HOURS - ODD_HOURS
PARITY = {ODD_HOURS: "odd", EVEN_HOURS: "even"}  # the two sets that have a name


@cache
def hours_in(hours: int) -> tuple[int, ...]:
    """Return the hours of a set, in order."""
    return tuple(hour for hour in HOURS if hours & BIT[hour])


def _besides() -> list[int]:
    """Return, for each set, the set of the hours next to any of its own on the clock."""
    besides = [NO_HOURS]
    for hour in HOURS:  # the sets with this hour follow those that have only earlier ones
        neighbours = BIT[PREVIOUS[hour]] | BIT[NEXT[hour]]
        besides += [hours | neighbours for hours in besides]
    return besides


BESIDE = _besides()


def after(hours: int, steps: int) -> int:
    """Return the set of the hours that so many steps can lead to from any of these."""
    for _ in range(steps):
        hours = BESIDE[hours]
    return hours


# A tally has a field of 20 bits for each hour, so that one addition updates twelve counts:
#
#     | count of 12 | ... | count of 2 | count of 1 |
#
# The top bit of each field stays free, which lets one subtraction compare all twelve with a number.

_FIELD_BITS = 20
_FIELD_MASK = (1 << _FIELD_BITS) - 1
_SHIFT = {hour: _FIELD_BITS * (hour - 1) for hour in HOURS}
_TOP_BIT = {hour: 1 << (_SHIFT[hour] + _FIELD_BITS - 1) for hour in HOURS}
_TOP_BITS = sum(_TOP_BIT.values())


def _tallies() -> list[int]:
    """Return, for each set, the tally that counts each of its hours once."""
    tallies = [0]
    for hour in HOURS:  # the sets with this hour follow those that have only earlier ones
        tallies += [tally + (1 << _SHIFT[hour]) for tally in tallies]
    return tallies


TALLY = _tallies()


def count_of(tally: int, hour: int) -> int:
    """Return the count of one hour."""
    return (tally >> _SHIFT[hour]) & _FIELD_MASK


def at_least(tally: int, number: int) -> int:
    """Return the set of the hours whose count is at least this number."""
    # Where a count is smaller, the subtraction borrows the top bit of its field.
    remainders = tally + _TOP_BITS - number * TALLY[ALL_HOURS]
    return _set_of_top_bits(remainders & _TOP_BITS)


@cache
def _set_of_top_bits(top_bits: int) -> int:
    """Return the set of the hours whose fields have their top bit set."""
    return sum(BIT[hour] for hour in HOURS if top_bits & _TOP_BIT[hour])


# The board. The sites are its cells, and one more for the count of each hour.

COUNT_SITE = {hour: -hour for hour in HOURS}
HOUR_COUNTED_AT = {site: hour for hour, site in COUNT_SITE.items()}
_HOUR_COUNT = len(HOURS)


def holds(cell: int, hour: int) -> int:
    """Return the fact that a cell holds an hour."""
    return _HOUR_COUNT * cell + hour


class Candidates:
    """The state of the board. It records facts and narrows the candidates, but makes no step."""

    def __init__(self, maze: Maze) -> None:
        self.neighbours = maze.neighbours
        self.copies = maze.size // _HOUR_COUNT  # how often rule 1 wants each hour
        self.written = bytearray(maze.size)  # for each cell its hour, or 0
        self.options = array("H", [ALL_HOURS]) * maze.size  # for each cell its candidates
        self.struck = array("H", [NO_HOURS]) * maze.size  # ruled out by a step, not by neighbours
        self.unsettled = maze.size  # the empty cells
        self.empty_at_first = maze.size  # the cells without a clue
        self.dead_cell: int | None = None  # the first cell that was left without a candidate
        self._uses = 0  # a tally of the hours written
        self._room = maze.size * TALLY[ALL_HOURS]  # a tally of the candidates of all cells
        self.add_clues(maze.clues.items())

    def fact(self, pair: Pair) -> int:
        """Return the fact for a cell and an hour."""
        cell, hour = pair
        return holds(cell, hour)

    def pair(self, fact: int) -> Pair:
        """Return the cell and the hour that a fact is about."""
        cell, earlier_hours = divmod(abs(fact) - 1, _HOUR_COUNT)
        return cell, earlier_hours + 1

    # What is known.

    def is_open(self, fact: int) -> bool:
        """Tell whether the fact's cell is empty, and has its hour as a candidate."""
        cell, hour = self.pair(fact)
        return not self.written[cell] and bool(self.options[cell] & BIT[hour])

    def is_settled(self, cell: int) -> bool:
        """Tell whether a cell has its hour."""
        return bool(self.written[cell])

    def empty_cells(self) -> list[int]:
        """Return the cells that have no hour yet."""
        cells = []
        cell = self.written.find(0)
        while cell >= 0:
            cells.append(cell)
            cell = self.written.find(0, cell + 1)
        return cells

    def places(self, hour: int) -> list[int]:
        """Return the empty cells that may hold an hour."""
        bit = BIT[hour]
        return [cell for cell in self.empty_cells() if self.options[cell] & bit]

    def missing(self, hour: int) -> int:
        """Count how many more times an hour must be written; negative if it is too often."""
        return self.copies - count_of(self._uses, hour)

    def spare_places(self, hour: int) -> int:
        """Count how many more places an hour has than it needs; negative if it has too few."""
        return count_of(self._room, hour) - self.copies

    def tight_hours(self, slack: int = 0) -> int:
        """Return the set of hours with at most `slack` missing, or at most `slack` spare places."""
        nearly_used_up = at_least(self._uses, self.copies - slack)
        roomy = at_least(self._room, self.copies + slack + 1)
        return nearly_used_up | (ALL_HOURS & ~roomy)

    def walk(
        self, starts: Sequence[int], stops_at: Callable[[int], bool], farthest: int | None = None
    ) -> Iterator[tuple[int, int]]:
        """Yield the other cells that passages lead to, nearest first, each with its distance.

        A cell at which the walk stops is yielded too, but not passed.
        """
        distance = dict.fromkeys(starts, 0)
        passed = list(starts)
        for cell in passed:  # the list grows as it is read
            if distance[cell] == farthest:
                return
            for other in self.neighbours[cell]:
                if other not in distance:
                    distance[other] = distance[cell] + 1
                    yield other, distance[other]
                    if not stops_at(other):
                        passed.append(other)

    # Changes.

    def add_clues(self, clues: Iterable[Pair]) -> list[int]:
        """Write given hours, and return the sites that this wakes."""
        facts = [holds(cell, hour) for cell, hour in clues]
        self.empty_at_first -= len(facts)
        return self.apply(facts)

    def apply(self, facts: Iterable[int]) -> list[int]:
        """Write or strike out hours. Return the cells that lose candidates, and the tight hours."""
        woken = []
        for fact in facts:
            cell, hour = self.pair(fact)
            if fact < 0:
                self.struck[cell] |= BIT[hour]
                lost = self.options[cell] & BIT[hour]
            else:
                self._write(cell, hour)
                lost = self.options[cell] & ~BIT[hour]
            if lost:
                self.options[cell] -= lost
                self._room -= TALLY[lost]
                woken.append(cell)
        if woken:
            self._narrow(woken)
        for hour in hours_in(self.tight_hours()):
            woken.append(COUNT_SITE[hour])
        return woken

    def _write(self, cell: int, hour: int) -> None:
        """Put an hour into a cell, unless that has one."""
        if not self.written[cell]:
            self.written[cell] = hour
            self._uses += TALLY[BIT[hour]]
            self.unsettled -= 1

    def _narrow(self, changed: list[int]) -> None:
        """Spread rule 2 from the changed cells, and append each cell that changes in turn.

        A cell keeps only the hours that are next to a candidate of each neighbour:

            5  ->  4 6  ->  3 5 7  ->  2 4 6 8
        """
        options = self.options
        for cell in changed:  # the list grows as it is read
            if options[cell] == NO_HOURS:
                if self.dead_cell is None:
                    self.dead_cell = cell
                return
            barred = ~BESIDE[options[cell]]
            for other in self.neighbours[cell]:
                if lost := options[other] & barred:
                    options[other] -= lost
                    self._room -= TALLY[lost]
                    changed.append(other)
