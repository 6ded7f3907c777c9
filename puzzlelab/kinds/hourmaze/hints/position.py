"""A partly solved Hour Maze as reasoning sees it: which technique is tried where."""

from collections.abc import Container, Iterable, Iterator
from copy import copy

from hourmaze import HOURS
from puzzlelab.hints.steps import Position, Scene, Step
from puzzlelab.kinds.hourmaze.hints import corridors, counts, one_cell
from puzzlelab.kinds.hourmaze.hints.candidates import (
    COUNT_SITE,
    HOUR_COUNTED_AT,
    Candidates,
    holds,
    hours_in,
)

_AT_A_GLANCE = 24  # empty cells among which it is easy to see where an hour fits
_FEW_LEFT = 4  # copies of an hour, or spare places for it, at which a player starts to count
_COUNT_WORK = 10  # the work of a count, besides 1 for each empty cell


class MazePosition(Candidates, Position):
    """The candidates of a maze, with its techniques."""

    # A supposition in a maze rests on the candidates of the whole board, so any makes it hard.
    medium_depth = 1
    depth_offset = 1
    hard_depth = 5
    trial_rounds = (1, 4)
    _is_trial = False

    def copy(self, is_trial: bool = False) -> "MazePosition":
        """Return an independent copy. What `apply` does not change in place stays shared."""
        other = copy(self)
        other.written = self.written[:]
        other.options = self.options[:]
        other.struck = self.struck[:]
        other._is_trial = self._is_trial or is_trial
        return other

    def sites(self) -> Iterable[int]:
        """Return the cells, and then the sites of the hours."""
        return [*range(len(self.written)), *COUNT_SITE.values()]

    def examine(self, site: int) -> Step | None:
        """Find a step at a cell, or by the count of an hour."""
        if self.dead_cell is not None:  # narrowing stopped there, so nothing else can be trusted
            return one_cell.find_no_hour(self) if site == self.dead_cell else None
        if site not in HOUR_COUNTED_AT:
            return one_cell.find_only_hour(self, site)
        # Finding an hour's last places is an insight, unless the player has nearly finished.
        is_in_sight = self.unsettled <= _AT_A_GLANCE and self.unsettled < self.empty_at_first
        hour = HOUR_COUNTED_AT[site]
        return counts.find_by_count(self, hour, with_last_places=self._is_trial or is_in_sight)

    def insight(self) -> Step | None:
        """Find the count that decides the fewest cells, or else a step by corridors."""
        steps = [step for hour in HOURS if (step := counts.find_by_count(self, hour))]
        if steps:
            return min(steps, key=lambda step: len(step.facts))

        scarce = [hour for hour in HOURS if 0 < self.missing(hour) <= _FEW_LEFT]
        if not scarce:
            return None
        found = corridors.find_corridors(self)
        scarce.sort(key=self.missing)
        for hour in scarce:
            if step := corridors.find_by_corridors(self, hour, found):
                steps.append(step)
        return min(steps, key=lambda step: step.technique.rank, default=None)

    def again(self, step: Step) -> Step | None:
        """Return the step as it comes out here, if it follows."""
        if step.technique is one_cell.no_hour:
            return one_cell.find_no_hour(self)
        if step.technique is one_cell.only_hour:
            fresh = self.examine(step.site)
        elif step.technique in (corridors.supply, corridors.claimed):
            fresh = corridors.find_by_corridors(self, step.value, corridors.find_corridors(self))
        else:
            fresh = counts.find_by_count(self, step.value)
        return fresh if fresh and fresh.technique is step.technique else None

    def guesses(self, sites: Iterable[int], only_at: Container[int] = ()) -> Iterator[int]:
        """Yield each candidate of the cells that have lost some, and still have several."""
        if only_at and not self.has_global_counts():
            return  # for a few cells of a loose maze, a guess is not worth its trial
        for cell in sites:
            if cell in HOUR_COUNTED_AT or (only_at and cell not in only_at):
                continue
            hours = hours_in(self.options[cell])
            if 1 < len(hours) < len(HOURS):
                for hour in hours:
                    yield holds(cell, hour)

    def state_fact(self, fact: int, scene: Scene) -> str:
        """Say that a cell holds an hour, or does not."""
        cell, hour = self.pair(fact)
        verb = "is" if fact > 0 else "is not"
        return f"{scene.letter(cell)} {verb} {hour}"

    def taken_as_unmarked(self, step: Step, named: Iterable[int]) -> Iterator[int]:
        """Yield each hour of the empty cells that the words argue with, and any that they count."""
        for cell in named:
            is_concluded = cell == step.site and step.facts  # the page compares that with its hour
            if not self.written[cell] and not is_concluded:
                yield from (holds(cell, hour) for hour in HOURS)
        if step.value and self.missing(step.value) > 0:
            yield from (holds(cell, step.value) for cell in self.empty_cells())

    def is_count(self, site: int) -> bool:
        """Tell whether a site is that of an hour."""
        return site in HOUR_COUNTED_AT

    def has_global_counts(self) -> bool:
        """Tell whether some hour is nearly used up, or has few places to spare."""
        return bool(self.tight_hours(slack=_FEW_LEFT))

    def work(self, step: Step) -> int:
        """Estimate how many things a person must look at for a step."""
        if step.technique is one_cell.only_hour:
            return one_cell.work_of_only_hour(self, step.site)
        if step.technique in (counts.last_places, corridors.supply, corridors.claimed):
            return _COUNT_WORK + self.unsettled
        return step.technique.work
