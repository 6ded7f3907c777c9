"""The techniques at one point: the loop is single, has no branches, and misses no circle.

In the pictures, - and | are drawn edges, x is a closed edge, and P is the point that is examined.
A step without facts, whose technique has no name, says that a rule is broken.
"""

from puzzlelab.hints.steps import Step
from puzzlelab.kinds.masyu.hints.lines import DEGREE, DRAWN, OPEN_WAYS, PLAIN, WAYS, Lines
from puzzlelab.kinds.masyu.hints.step_view import TOWARDS, StepView, loop_technique


def at_point(lines: Lines, site: int, state: int) -> Step | None:
    """Find a step from the fact that a point has two drawn edges or none.

        passed        dead end
                         x
      .---P---.       . x P x .

    A point with two has no room for more. A bare point with one open edge could not be left again.
    """
    degree = DEGREE[state]
    open_ways = OPEN_WAYS[state]
    if degree == 1:
        return _at_line_end(lines, site, open_ways)
    if degree > 2:
        return Step(_branches, site)
    if degree == 2 and site == lines.loop_site:
        return _at_closed_loop(lines, site)
    if len(open_ways) == 1:
        (way,) = open_ways
        return Step(_passed if degree else _dead_end, site, (-lines.edge(site, way),), way)
    if degree == 2 and open_ways:
        one, other = open_ways
        return Step(_passed, site, (-lines.edge(site, one), -lines.edge(site, other)))
    return None


@loop_technique("Passed", rule=1, work=0)
def _passed(at: StepView) -> str:
    """A point with two lines takes no more."""
    at.cite_drawn(at.here, *WAYS)
    return f"the loop already passes {at.letter(at.here)}, so no other line meets there"


@loop_technique("Dead end", rule=1, work=0, rank=1)
def _dead_end(at: StepView) -> str:
    """The loop stays away from a point that it could enter but not leave."""
    at.cite_closed(at.here, *WAYS)
    return f"{at.letter(at.here)} is a dead end, so the loop stays away"


@loop_technique(rule=1, work=1, rank=1)
def _branches(at: StepView) -> str:
    at.cite_drawn(at.here, *WAYS)
    return f"the loop branches at {at.letter(at.here)}"


def _at_line_end(lines: Lines, site: int, open_ways: tuple[int, ...]) -> Step | None:
    """Continue a line that has only one way on.

        x
    .---P x .     gives a line downward
    """
    if not open_ways:
        return Step(_stuck, site)
    if len(open_ways) == 1:
        (way,) = open_ways
        return Step(_one_way_on, site, (lines.edge(site, way),), way)
    return _keep_ends_apart(lines, site, open_ways)


@loop_technique("One way on", rule=1, work=1, rank=2)
def _one_way_on(at: StepView) -> str:
    """The loop has no ends, so a line that can go on in only one way goes that way."""
    at.cite_drawn(at.here, *WAYS)
    at.cite_closed(at.here, *WAYS)
    return f"the line that ends at {at.letter(at.here)} can only go {TOWARDS[at.way]}"


@loop_technique(rule=1, work=1)
def _stuck(at: StepView) -> str:
    at.cite_drawn(at.here, *WAYS)
    at.cite_closed(at.here, *WAYS)
    return f"the line that ends at {at.letter(at.here)} has no way on"


def _keep_ends_apart(lines: Lines, site: int, open_ways: tuple[int, ...]) -> Step | None:
    """Keep the two ends of a line apart, if the loop that they would close leaves something out.

    .---.
    |   |
    P x .     with another line, or a circle without one, elsewhere
    """
    gap = lines.other_end[site] - site
    if gap not in lines.offset:
        return None
    way = lines.offset.index(gap)
    if way in open_ways and (lines.line_count > 1 or lines.misses_a_circle()):
        return Step(_closing_too_early, site, (-lines.edge(site, way),), way)
    return None


@loop_technique("Closing too early", rule=1, work=3, rank=3)
def _closing_too_early(at: StepView) -> str:
    """A line may close only when it takes in every circle and every other line."""
    line = _line_between(at.lines, at.here, at.ahead)
    at.premises += line
    ends = f"{at.letter(at.here)} and {at.letter(at.ahead)}"
    rest = _circle_apart_from(at, line) or _line_apart_from(at, line)
    return f"joining {ends} would close a loop that leaves {rest} out, so they stay apart"


def _at_closed_loop(lines: Lines, site: int) -> Step | None:
    """Judge a loop that has closed. If it holds every line and circle, close all other edges."""
    if lines.line_count:
        return Step(_second_loop, site)
    if lines.misses_a_circle():
        return Step(_missed_circle, site)
    crosses = tuple(-edge for edge in lines.open_edges())
    return Step(_finished, site, crosses) if crosses else None


@loop_technique("Finished", rule=1, work=0, rank=3)
def _finished(at: StepView) -> str:
    """Once the loop is closed, nothing more is drawn."""
    _cite_loop(at)
    return "the loop is closed and holds every circle"


@loop_technique(rule=1, work=2)
def _second_loop(at: StepView) -> str:
    loop = _cite_loop(at)
    return f"a loop closes at {at.letter(at.here)} and leaves {_line_apart_from(at, loop)} out"


@loop_technique(rule=2, work=2, rank=1)
def _missed_circle(at: StepView) -> str:
    loop = _cite_loop(at)
    return f"the loop closes at {at.letter(at.here)} and misses {_circle_apart_from(at, loop)}"


# A loop, and what it leaves out.


def _cite_loop(at: StepView) -> list[int]:
    """Cite the edges of the closed loop through the step's site, and return them."""
    lines = at.lines
    way = next(way for way in WAYS if lines.states[at.here] & DRAWN[way])
    loop = [*_line_between(lines, at.here, at.here + lines.offset[way]), lines.edge(at.here, way)]
    at.premises += loop
    return loop


def _line_between(lines: Lines, start: int, neighbour: int) -> list[int]:
    """Return the drawn edges that lead from a site to its neighbour, the long way round.

    This is breadth-first search, since a line within a supposition may have branches.
    """
    lines_to: dict[int, list[int]] = {start: []}
    queue = [start]
    for site in queue:
        for way in WAYS:
            reached = site + lines.offset[way]
            is_direct = site == start and reached == neighbour
            if lines.states[site] & DRAWN[way] and reached not in lines_to and not is_direct:
                lines_to[reached] = [*lines_to[site], lines.edge(site, way)]
                queue.append(reached)
    return lines_to[neighbour]


def _circle_apart_from(at: StepView, loop: list[int]) -> str:
    """Cite and name the nearest circle that is not on these edges; "" if there is none."""
    lines = at.lines
    on_loop = {point for edge in loop for point in lines.pair(edge)}
    for site in _nearest_first(lines, at.here):
        if lines.circles[site] != PLAIN and lines.point(site) not in on_loop:
            return at.circle(site)
    return ""


def _line_apart_from(at: StepView, loop: list[int]) -> str:
    """Cite and name the nearest drawn edge that is none of these."""
    lines = at.lines
    edges = (lines.edge(site, way) for site in _nearest_first(lines, at.here) for way in WAYS)
    edge = next(edge for edge in edges if lines.knows(edge) and edge not in loop)
    at.premises.append(edge)
    one, other = map(at.scene.letter, lines.pair(edge))
    return f"the line from {one} to {other}"


def _nearest_first(lines: Lines, start: int) -> list[int]:
    """Return the sites of the board, sorted by their steps from this one."""
    start_row, start_column = divmod(start, lines.width)

    def distance(site: int) -> int:
        row, column = divmod(site, lines.width)
        return abs(row - start_row) + abs(column - start_column)

    return sorted(lines.board_sites, key=distance)
