"""A partly solved Masyu as reasoning sees it: which technique is tried where."""

from collections.abc import Container, Iterable, Iterator

from masyu.board import WHITE
from puzzlelab.hints.steps import Position, Scene, Step
from puzzlelab.kinds.masyu.hints.at_circle import at_black, at_white
from puzzlelab.kinds.masyu.hints.at_point import at_point
from puzzlelab.kinds.masyu.hints.inside_outside import BY_SIDES, by_sides, by_sides_again
from puzzlelab.kinds.masyu.hints.lines import ALL_OPEN, OPEN_WAYS, PLAIN, Lines


class LoopPosition(Lines, Position):
    """The lines of a Masyu, with its techniques."""

    medium_depth = 3
    hard_depth = 8
    trial_rounds = (3, 8)
    _is_trial = False

    def copy(self, is_trial: bool = False) -> "LoopPosition":
        """Return an independent copy. What `apply` does not change in place stays shared."""
        other = LoopPosition.__new__(LoopPosition)
        for name in Lines.__slots__:  # `copy.copy` would take several times as long
            setattr(other, name, getattr(self, name))
        other.states = self.states[:]
        other.other_end = self.other_end[:]
        other.news = self.news[:]
        other._is_trial = self._is_trial or is_trial
        return other

    def sites(self) -> Iterable[int]:
        """Return the sites of the board, without the margin."""
        return self.board_sites

    def examine(self, site: int) -> Step | None:
        """Find a step at a site: by its circle, or else by the lines that meet there."""
        state = self.states[site]
        colour = self.circles[site]
        if colour != PLAIN:
            step = at_white(self, site, state) if colour == WHITE else at_black(self, site, state)
            if step:
                return step
        return at_point(self, site, state)

    def insight(self) -> Step | None:
        """Find a step from the inside and the outside of the loop."""
        return by_sides(self, self._is_trial)

    def again(self, step: Step) -> Step | None:
        """Return the step as it comes out here, if it follows. This may apply obvious crosses."""
        if step.technique in BY_SIDES:
            return by_sides_again(self, step)

        while fresh := self.examine(step.site):
            if fresh.technique is step.technique:
                return fresh if fresh.way == step.way else None
            if not fresh.facts or fresh.technique.work > 0:
                break
            self.apply(fresh.facts)  # an obvious cross hides the step
        return None

    def guesses(self, sites: Iterable[int], only_at: Container[int] = ()) -> Iterator[int]:
        """Yield both facts of each open edge near a circle or a known edge.

        From a guess elsewhere, nothing follows.
        """
        for site in sites:
            state = self.states[site]
            if not OPEN_WAYS[state] or (only_at and self.point(site) not in only_at):
                continue
            is_near_circle = self.circles[site] != PLAIN or len(self.wakes[site]) > 1
            if is_near_circle or state != ALL_OPEN:
                for way in OPEN_WAYS[state]:
                    edge = self.edge(site, way)
                    yield edge
                    yield -edge

    def state_fact(self, fact: int, scene: Scene) -> str:
        """Say that the loop uses an edge, or does not."""
        one, other = map(scene.letter, self.pair(fact))
        verb = "joins" if fact > 0 else "does not join"
        return f"the loop {verb} {one} and {other}"
