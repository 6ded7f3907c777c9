"""What each step of a Masyu rests on: the edges and circles that force it, given the rules.

The techniques do not record these, as most steps are never told. The border of the board is no
premise: the edges that lead off the board are left out.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from masyu.board import WHITE
from puzzlelab.hints.steps import Step
from puzzlelab.kinds.masyu.hints import insights, routes
from puzzlelab.kinds.masyu.hints import techniques as t
from puzzlelab.kinds.masyu.hints.lines import NO_SITE, PLAIN, Lines, owner_of
from puzzlelab.kinds.masyu.hints.routes import NO_FACT, Hop
from puzzlelab.kinds.masyu.hints.sides import INSIDE, OFF_BOARD
from puzzlelab.kinds.masyu.hints.states import (
    CLOSED,
    DOWN,
    DRAWN,
    DRAWN_HORIZONTALLY,
    OPPOSITE,
    RIGHT,
    SIDEWAYS,
    WAYS,
)


@dataclass
class Premises:
    """Known edges, as facts, and the sites of circles."""

    facts: list[int] = field(default_factory=list)
    circles: list[int] = field(default_factory=list)

    def __add__(self, other: "Premises") -> "Premises":
        """Return the premises of both, each once."""
        facts = dict.fromkeys(self.facts + other.facts)
        circles = dict.fromkeys(self.circles + other.circles)
        return Premises(list(facts), list(circles))


def of_step(lines: Lines, step: Step) -> Premises:
    """Return the premises of a step that is not yet applied."""
    site = step.site
    match step.technique:
        case t.PASSED | t.BRANCHES:
            return _drawn(lines, site, WAYS)
        case t.DEAD_END:
            return _closed(lines, site, WAYS)
        case t.ONE_WAY_ON | t.STUCK:
            return _drawn(lines, site, WAYS) + _closed(lines, site, WAYS)
        case t.TOO_SOON:
            line = _line_between(lines, site, site + lines.offset[step.way])
            return Premises(line) + left_out(lines, step)
        case t.SECOND_LOOP | t.MISSES:
            return Premises(_loop_through(lines, site)) + left_out(lines, step)
        case t.FINISHED:
            return Premises(_loop_through(lines, site))
        case t.INSIDE_OUTSIDE:
            (fact,) = step.facts
            return _along(routes.through_gap(lines, fact))
        case t.ODD_CROSSINGS:
            return _along(routes.odd_round_trip(lines, site))
        case t.CUT_OFF:
            return _round_pocket(lines, step.way)
    beside_circle = _at_white if lines.circles[site] == WHITE else _at_black
    return Premises(circles=[site]) + beside_circle(lines, step)


def _drawn(lines: Lines, site: int, ways: Iterable[int]) -> Premises:
    """Return those edges of a site that go one of these ways and are drawn."""
    return Premises([lines.edge(site, way) for way in ways if lines.states[site] & DRAWN[way]])


def _closed(lines: Lines, site: int, ways: Iterable[int]) -> Premises:
    """Return those edges of a site that go one of these ways and are closed."""
    facts = []
    for way in ways:
        if lines.states[site] & CLOSED[way] and lines.steps_to_border(site, way) > 0:
            facts.append(-lines.edge(site, way))
    return Premises(facts)


# Circles.


def _at_white(lines: Lines, step: Step) -> Premises:
    """Return what a step at a white circle needs besides that circle."""
    site = step.site
    way = step.way
    back = OPPOSITE[way]
    match step.technique:
        case t.WHITE_ENTERED:
            return _drawn(lines, site, [back])
        case t.WHITE_BLOCKED:
            return _drawn(lines, site, [back]) + _closed(lines, site, [way])
        case t.WHITE_SIDE:
            return _closed(lines, site, [way])
        case t.WHITE_NO_WAY:
            return _closed(lines, site, WAYS)
        case t.WHITE_TURNS:
            return _drawn(lines, site, WAYS)
        case t.WHITE_MUST_TURN | t.EDGE_WHITES:
            return _drawn(lines, site, [way, back]) + _straight_on(lines, site, back)
        case t.THREE_WHITES | t.WHITE_TOO_STRAIGHT:
            return _straight_on(lines, site, way) + _straight_on(lines, site, back)
        case t.WHITE_NO_TURN:
            axis = RIGHT if lines.states[site] & DRAWN_HORIZONTALLY else DOWN
            through = _drawn(lines, site, [axis, OPPOSITE[axis]])
            forth = _straight_on(lines, site, axis)
            return through + forth + _straight_on(lines, site, OPPOSITE[axis])
    raise ValueError(f"technique {step.technique} is not one of a white circle")


def _straight_on(lines: Lines, site: int, way: int) -> Premises:
    """Return why a line from a site could not turn at its neighbour."""
    beside = site + lines.offset[way]
    if lines.circles[beside] == WHITE:
        return Premises(circles=[beside])
    return _drawn(lines, beside, [way])


def _at_black(lines: Lines, step: Step) -> Premises:
    """Return what a step at a black circle needs besides that circle."""
    site = step.site
    way = step.way
    ahead = lines.offset[way]
    match step.technique:
        case t.BLACK_TURNS:
            return _drawn(lines, site, [OPPOSITE[way]])
        case t.BLACK_LEG:
            return _drawn(lines, site, [way])
        case t.BLACK_SHORT:
            return _drawn(lines, site, [way]) + _closed(lines, site + ahead, [way])
        case t.BLACK_STRAIGHT:
            return _drawn(lines, site, WAYS)
        case t.BLACK_SIDE:
            return obstacle(lines, site, way)
        case t.BLACK_NO_WAY:
            return obstacle(lines, site, way) + obstacle(lines, site, OPPOSITE[way])
        case t.TWO_BLACKS:
            return Premises(circles=[site + ahead])
        case t.BLACK_AND_WHITES:
            return Premises(circles=[site + 2 * ahead, site + 3 * ahead])
        case t.DIAGONAL_WHITES:
            return Premises(circles=[site + ahead + lines.offset[side] for side in SIDEWAYS[way]])
    raise ValueError(f"technique {step.technique} is not one of a black circle")


def obstacle(lines: Lines, site: int, way: int) -> Premises:
    """Return the one edge that leaves no room for a leg this way; none if the border does."""
    if lines.steps_to_border(site, way) < 2:
        return Premises()
    middle = site + lines.offset[way]
    # A line comes first, as a player need not have drawn the crosses that follow from it.
    found = _drawn(lines, middle, SIDEWAYS[way])
    found += _closed(lines, site, [way]) + _closed(lines, middle, [way])
    return Premises(found.facts[:1])


# One loop.


def left_out(lines: Lines, step: Step) -> Premises:
    """Return the nearest circle or drawn edge that is not on the loop which a step speaks of."""
    if step.technique == t.TOO_SOON:
        loop = _line_between(lines, step.site, step.site + lines.offset[step.way])
    else:
        loop = _loop_through(lines, step.site)
    on_loop = {point for edge in loop for point in lines.pair(edge)}

    def distance(site: int) -> int:
        row, column = divmod(site, lines.width)
        return abs(row - step.site // lines.width) + abs(column - step.site % lines.width)

    nearest_first = sorted(lines.board_sites, key=distance)
    if step.technique != t.SECOND_LOOP:
        for site in nearest_first:
            if lines.circles[site] != PLAIN and lines.point(site) not in on_loop:
                return Premises(circles=[site])
    for site in nearest_first:
        for edge in _drawn(lines, site, WAYS).facts:
            if edge not in loop:
                return Premises([edge])
    return Premises()


def _loop_through(lines: Lines, site: int) -> list[int]:
    """Return the edges of the closed loop through a site that has two drawn edges."""
    way = next(way for way in WAYS if lines.states[site] & DRAWN[way])
    return [*_line_between(lines, site, site + lines.offset[way]), lines.edge(site, way)]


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


# Inside and outside.


def _along(route: list[Hop]) -> Premises:
    """Return the known edges and the white circles that a route passes."""
    facts = [hop.fact for hop in route if hop.fact != NO_FACT]
    return Premises(facts, [hop.white for hop in route if hop.white != NO_SITE])


def _round_pocket(lines: Lines, side: int) -> Premises:
    """Return why a pocket is shut in, and why its side lies both in it and elsewhere."""
    pocket = insights.pocket_squares(lines, side)
    sides = insights.current_sides(lines)
    is_inside = side == INSIDE
    found = Premises()

    # All round it are lines, and squares of the other side.
    for square in pocket:
        for way in WAYS:
            neighbour = square + lines.offset[way]
            if neighbour in pocket:
                continue
            edge = lines.edge_between(square, neighbour)
            if edge in _drawn(lines, owner_of(edge), WAYS).facts:
                found += Premises([edge])
            else:
                found += _along(routes.from_outside(lines, neighbour, not is_inside))

    squares = filter(lines.is_square, lines.board_sites)
    on_side = [square for square in squares if sides.differ(square, OFF_BOARD) == is_inside]
    within = next(square for square in on_side if square in pocket)
    found += _along(routes.from_outside(lines, within, is_inside))
    if is_inside:  # the rest of the outside lies round the board
        elsewhere = next(square for square in on_side if square not in pocket)
        found += _along(routes.from_outside(lines, elsewhere, is_inside))
    return found
