"""What is known of a partly solved Hour Maze: the hours written, and the pencil marks.

Each cell keeps the set of hours that it may still hold, its candidates. Rule 2 (neighbours differ
by one hour) narrows them at once; a step is what a player would then write down or strike out.

The fact 12 * cell + hour says that the cell holds the hour. The sites are the cells, and -1 to -12
for the counts of the hours.
"""

from array import array
from collections.abc import Iterable

from hourmaze import HOURS, Maze
from puzzlecore.grid import Pair
from puzzlelab.kinds.hourmaze.hints.hoursets import (
    ALL_HOURS,
    BESIDE,
    BIT,
    NO_HOURS,
    TALLY,
    at_least,
    count_of,
    hours_in,
)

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
            woken.append(-hour)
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
