"""Why a cell cannot hold an hour, worked out in notes that a player can make with a pencil.

A note is about one cell. It counts the steps to written hours and to cells that have a note
already, and takes away what is used up or ruled out:

    R is next to the 1 at Q, hence 2 or 12, but 12 is used up; P is next to R, so it cannot be 11

To keep the notes few, all cells are narrowed in rounds, each from the marks of the round before.
A loss is then traced back from the first round that has it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlecore.grid import Pair
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates
from puzzlelab.kinds.hourmaze.hints.grounds import Grounds, around, find_grounds
from puzzlelab.kinds.hourmaze.hints.hoursets import ALL_HOURS, BESIDE, BIT, hours_in

_FARTHEST_NOTE = 4  # steps; from farther off, a cell tells only whether another is odd or even


class Reach(NamedTuple):
    """A written hour, or a cell with a note, as seen from some steps away."""

    cell: int
    distance: int
    allows: int  # the set of the hours that it leaves at that distance
    is_written: bool = False


class Note(NamedTuple):
    """What limits the hours of one cell."""

    cell: int
    reaches: Sequence[Reach]
    struck: int  # the set of those hours within reach that are used up, or ruled out here

    @property
    def left(self) -> int:
        """The set of the hours that the cell may still hold."""
        return within(self.reaches) & ~self.struck


def within(reaches: Sequence[Reach]) -> int:
    """Return the set of the hours that all these reaches allow."""
    hours = ALL_HOURS
    for reach in reaches:
        hours &= reach.allows
    return hours


class Working:
    """The notes that explain why some cells have lost some hours."""

    def __init__(self, board: Candidates, lost: Mapping[int, int]) -> None:
        """Prepare to explain, for each of these cells, the loss of its set of hours."""
        self.notes: list[Note] = []  # on other cells, each after those that it rests on
        self._board = board
        self._endings: list[Note] = []  # those that `explain` has returned
        inner, border = around(board, list(lost))
        self._inner = set(inner)
        self._near: dict[int, dict[int, int]] = {}

        self._written: dict[int, list[Reach]] = {cell: [] for cell in inner}
        for source in border:
            for cell, distance in self._distances(source, len(inner)).items():
                allows = after(BIT[board.written[source]], distance)
                self._written[cell].append(Reach(source, distance, allows, is_written=True))
        for reaches in self._written.values():
            reaches.sort(key=lambda reach: reach.distance)

        # Used-up and ruled-out hours are cited only where the written hours do not suffice.
        hidden = {cell: hours & self.by_distance(cell) for cell, hours in lost.items()}
        self.beyond_distance = [cell for cell in lost if hidden[cell]]
        self._too_far = [cell for cell in lost if not hidden[cell]]
        obstacles = find_grounds(board, hidden) if self.beyond_distance else Grounds()
        self._struck = dict.fromkeys(inner, sum(BIT[hour] for hour in obstacles.used_up))
        for cell in inner:
            if board.written[cell]:  # it may hold one of the copies that use its hour up
                self._struck[cell] &= ~BIT[board.written[cell]]
        for cell, hour in obstacles.ruled_out:
            self._struck[cell] |= BIT[hour]
        self._rounds = [{cell: self.by_distance(cell) & ~self._struck[cell] for cell in inner}]

    def explain(self, cell: int, hours: int) -> Note:
        """Return a note that denies a cell these hours, and add to `notes` what that rests on."""
        ending = self._note(cell, hours)
        self._endings.append(ending)
        return ending

    def by_distance(self, cell: int) -> int:
        """Return the set of the hours that the steps from the written hours leave to a cell."""
        return within(self._written[cell])

    def sources(self, hour: int) -> list[int]:
        """Find few written cells that explain all the losses of an hour that distance does."""
        keeps_from: dict[int, set[int]] = {}
        for cell in self._too_far:
            for reach in self._written[cell]:
                if not reach.allows & BIT[hour]:
                    keeps_from.setdefault(reach.cell, set()).add(cell)
        chosen = []
        rest = set(self._too_far)
        while rest:
            best = max(keeps_from, key=lambda source: len(keeps_from[source] & rest))
            chosen.append(best)
            rest -= keeps_from[best]
        return sorted(chosen)

    def grounds(self) -> Grounds:
        """Return all that the notes so far take from the board."""
        written: set[int] = set()
        used_up: set[int] = set()
        ruled_out: set[Pair] = set()
        for note in self.notes + self._endings:
            written.update(reach.cell for reach in note.reaches if reach.is_written)
            struck = struck_grounds(self._board, note.cell, note.struck)
            used_up.update(struck.used_up)
            ruled_out.update(struck.ruled_out)
        return Grounds(sorted(written), sorted(used_up), sorted(ruled_out))

    def _note(self, cell: int, hours: int) -> Note:
        """Make a note that denies a cell these hours, from the plainest reasons that do."""
        to_explain = hours & ~self._struck[cell]
        at_hand = list(self._written[cell])
        for note in self.notes:
            if distance := self._near_to(cell).get(note.cell):
                at_hand.append(Reach(note.cell, distance, after(note.left, distance)))
        further = []
        if within(at_hand) & to_explain:
            further = self._further_reaches(cell, to_explain & within(at_hand))

        reaches = at_hand + further
        for reach in reversed(at_hand + further):
            others = list(reaches)
            others.remove(reach)
            if not within(others) & to_explain:
                reaches = others

        told = [reach for reach in reaches if reach in at_hand]
        for reach in reaches:
            share = to_explain & within(told) & ~reach.allows
            if share:  # that cell needs a note first, without the hours that would lead to these
                earlier = self._note(reach.cell, after(share, reach.distance))
                self.notes.append(earlier)
                told.append(reach._replace(allows=after(earlier.left, reach.distance)))
        return Note(cell, told, hours & within(told))

    def _further_reaches(self, cell: int, hours: int) -> list[Reach]:
        """Return how nearby cells limit this one, up to the round that denies it these hours."""
        reaches: list[Reach] = []
        number = 0
        while within(reaches) & hours:
            if number == len(self._rounds):
                self._add_round()
            reaches += self._reaches_in(self._rounds[number], cell)
            number += 1
        return reaches

    def _add_round(self) -> None:
        """Narrow every cell by the last marks of the cells near it."""
        last = self._rounds[-1]
        marks = {cell: last[cell] & within(self._reaches_in(last, cell)) for cell in last}
        assert marks != last, "the grounds explain every loss"
        self._rounds.append(marks)

    def _reaches_in(self, marks: Mapping[int, int], cell: int) -> list[Reach]:
        """Return how the marks of nearby cells limit this one, the nearest first."""
        near = self._near_to(cell).items()
        return [Reach(other, distance, after(marks[other], distance)) for other, distance in near]

    def _near_to(self, cell: int) -> dict[int, int]:
        """Return the distance of each cell whose note could limit this one."""
        if cell not in self._near:
            self._near[cell] = self._distances(cell, _FARTHEST_NOTE)
        return self._near[cell]

    def _distances(self, start: int, farthest: int) -> dict[int, int]:
        """Count the steps to the other cells that are worked on, the nearest first."""
        distances = {start: 0}
        queue = [start]
        for cell in queue:  # the list grows as it is read
            if distances[cell] == farthest:
                break
            for other in self._board.neighbours[cell]:
                if other in self._inner and other not in distances:
                    distances[other] = distances[cell] + 1
                    queue.append(other)
        del distances[start]
        return distances


def struck_grounds(board: Candidates, cell: int, struck: int) -> Grounds:
    """Sort a set of hours that are struck at a cell into the used up and the ruled out."""
    used_up = []
    ruled_out = []
    for hour in hours_in(struck):
        if board.missing(hour) <= 0 and hour != board.written[cell]:
            used_up.append(hour)
        else:
            ruled_out.append((cell, hour))
    return Grounds((), used_up, ruled_out)


def after(hours: int, steps: int) -> int:
    """Return the set of the hours that so many steps can lead to from any of these."""
    for _ in range(steps):
        hours = BESIDE[hours]
    return hours
