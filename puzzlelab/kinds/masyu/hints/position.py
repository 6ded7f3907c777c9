"""A partly solved Masyu as reasoning sees it: which technique is tried where.

lines.py holds the state. The techniques are in local.py, circles.py and insights.py.
"""

from collections.abc import Container, Iterable, Iterator

from masyu.board import WHITE
from puzzlelab.hints.steps import Position, Scene, Step
from puzzlelab.kinds.masyu.hints import insights, words
from puzzlelab.kinds.masyu.hints import techniques as t
from puzzlelab.kinds.masyu.hints.circles import at_black, at_white
from puzzlelab.kinds.masyu.hints.lines import PLAIN, Lines
from puzzlelab.kinds.masyu.hints.local import IS_QUIET, at_closed_loop, by_degree
from puzzlelab.kinds.masyu.hints.states import ALL_OPEN, DEGREE, OPEN_WAYS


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
        if site == self.loop_site and DEGREE[state] == 2:
            return at_closed_loop(self, site)
        if IS_QUIET[state]:
            return None
        return by_degree(self, site, state)

    def insight(self) -> Step | None:
        """Find a step from the inside and the outside of the loop."""
        step = insights.odd_crossing(self) or insights.any_by_sides(self)
        if step is None and self._is_trial:  # only a wrong guess cuts a side in two
            return insights.cut_off(self)
        return step

    def again(self, step: Step) -> Step | None:
        """Return the step as it comes out here, if it follows. This may apply obvious crosses."""
        if step.technique == t.INSIDE_OUTSIDE:
            (fact,) = step.facts
            return step if insights.by_sides(self, abs(fact)) == step else None
        if step.technique == t.CUT_OFF:
            return insights.cut_off(self)
        if step.technique == t.ODD_CROSSINGS:
            return insights.odd_crossing(self)

        fresh = self.examine(step.site)
        while fresh and fresh.technique != step.technique and fresh.facts and self.work(fresh) == 0:
            self.apply(fresh.facts)  # an obvious cross hides the step
            fresh = self.examine(step.site)
        if fresh and fresh.technique == step.technique and fresh.way == step.way:
            return fresh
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
        return words.state_fact(self, fact, scene)
