"""The steps that follow at one point from rule 1: there is a single loop, without branches.

In the pictures, - and | are drawn edges, x is a closed edge, and P is the point that is examined.
"""

from puzzlelab.hints.steps import Step
from puzzlelab.kinds.masyu.hints import techniques as t
from puzzlelab.kinds.masyu.hints.lines import Lines
from puzzlelab.kinds.masyu.hints.states import DEGREE, DOWN, OPEN_WAYS, RIGHT, STATES


def _is_quiet(state: int) -> bool:
    """Tell whether `by_degree` has nothing to say of a point in this state."""
    if DEGREE[state] == 0:
        return len(OPEN_WAYS[state]) != 1
    return DEGREE[state] == 2 and not OPEN_WAYS[state]


IS_QUIET = [_is_quiet(state) for state in STATES]


def by_degree(lines: Lines, site: int, state: int) -> Step | None:
    """Find a step from the fact that a point has two drawn edges or none.

    A point with two has no room for more. A line's end needs a second edge, and takes it if only
    one is open. A bare point with one open edge could be entered but not left.

          passed        one way on      dead end
                            x              x
        .---P---.       .---P x .      . x P x .
    """
    degree = DEGREE[state]
    open_ways = OPEN_WAYS[state]
    if degree > 2:
        return Step(t.BRANCHES, site)
    if len(open_ways) == 1:
        (way,) = open_ways
        edge = lines.edge(site, way)
        if degree == 1:
            return Step(t.ONE_WAY_ON, site, (edge,), way)
        return Step(t.PASSED if degree == 2 else t.DEAD_END, site, (-edge,), way)
    if degree == 1:
        return _closing_too_early(lines, site, state) if open_ways else Step(t.STUCK, site)
    if degree == 2 and open_ways:
        one, other = open_ways
        return Step(t.PASSED, site, (-lines.edge(site, one), -lines.edge(site, other)))
    return None


def _closing_too_early(lines: Lines, site: int, state: int) -> Step | None:
    """Keep the two ends of a line apart, if the loop that they would close leaves something out.

    .---.
    |   |
    P x .     with another line, or a circle without one, elsewhere
    """
    gap = lines.other_end[site] - site
    if gap not in lines.offset:
        return None
    way = lines.offset.index(gap)
    if way in OPEN_WAYS[state] and (lines.line_count > 1 or lines.misses_a_circle()):
        return Step(t.TOO_SOON, site, (-lines.edge(site, way),), way)
    return None


def at_closed_loop(lines: Lines, site: int) -> Step | None:
    """Judge a loop that has closed. If it holds every line and circle, close all other edges."""
    if lines.line_count:
        return Step(t.SECOND_LOOP, site)
    if lines.misses_a_circle():
        return Step(t.MISSES, site)
    crosses = []
    for other in lines.board_sites:
        for way in OPEN_WAYS[lines.states[other]]:
            if way in (RIGHT, DOWN):  # each edge once, from its owner
                crosses.append(-lines.edge(other, way))
    return Step(t.FINISHED, site, tuple(crosses)) if crosses else None
