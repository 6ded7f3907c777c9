"""The steps that follow at one circle.

Rule 3: the loop goes straight through a white circle, and turns next to it on at least one side.
Rule 4: it turns at a black circle, and runs two straight steps, a leg, from it on both sides.

In the pictures, W and B are circles, - and | are drawn edges, and x is a closed edge. The `detail`
of a step is the way that its sentence in a hint is about. Its reason, such as `t.BLACK_LEG`, is one
of techniques.py. A step without facts says that a rule is broken.
"""

from masyu.board import BLACK, WHITE
from puzzlelab.hints.steps import Step, Technique
from puzzlelab.kinds.masyu.hints import techniques as t
from puzzlelab.kinds.masyu.hints.lines import Lines
from puzzlelab.kinds.masyu.hints.states import (
    ALL_OPEN,
    AXIS,
    CLOSED,
    CLOSED_ACROSS,
    CORNERS,
    DOWN,
    DRAWN,
    DRAWN_ACROSS,
    DRAWN_HORIZONTALLY,
    DRAWN_VERTICALLY,
    KNOWN,
    LEFT,
    OPPOSITE,
    RIGHT,
    SIDEWAYS,
    STRAIGHT,
    UP,
    WAYS,
)

# White circles.


def at_white(lines: Lines, site: int, state: int) -> Step | None:
    """Find a step at a white circle in this state."""
    if state in STRAIGHT:
        return _turn_beside_white(lines, site, STRAIGHT[state])
    if state & DRAWN_HORIZONTALLY:
        if state & DRAWN_VERTICALLY:
            return Step(t.WHITE_TURNS, site)
        return _through_white(lines, site, state, RIGHT)
    if state & DRAWN_VERTICALLY:
        return _through_white(lines, site, state, DOWN)
    if state == ALL_OPEN:
        return _white_without_a_turn(lines, site)
    return _blocked_white(lines, site, state)


def _through_white(lines: Lines, site: int, state: int, axis: int) -> Step | None:
    """Let a line that has entered a white circle go straight on.

    .---W   .     gives     .---W---.
    """
    for way in (axis, OPPOSITE[axis]):
        if state & CLOSED[way]:
            return Step(t.WHITE_BLOCKED, site, (), way)
        if not state & DRAWN[way]:
            return Step(t.WHITE_ENTERED, site, (lines.edge(site, way),), way)
    return _turn_beside_white(lines, site, axis)


def _turn_beside_white(lines: Lines, site: int, axis: int) -> Step | None:
    """Make the loop turn on one side of a white circle, if it goes straight on the other.

        .---.---W---.   .     gives     .---.---W---. x .

    Behind two whites against the border, the turn can only lead inward, so it is drawn at once.

        .---W---W---.         gives     .---W---W---.     along the top row
                                                    |
    """
    straight_forth = _goes_straight(lines, site, axis)
    straight_back = _goes_straight(lines, site, OPPOSITE[axis])
    if straight_forth and straight_back:
        return Step(t.WHITE_NO_TURN, site)
    if not straight_forth and not straight_back:
        return None

    way = OPPOSITE[axis] if straight_forth else axis
    ahead = site + lines.offset[way]
    behind = site - lines.offset[way]
    if lines.circles[behind] == WHITE:
        for inward in SIDEWAYS[way]:
            is_turn_open = not lines.states[ahead] & KNOWN[inward]
            if is_turn_open and lines.steps_to_border(site, OPPOSITE[inward]) == 0:
                return Step(t.EDGE_WHITES, site, (lines.edge(ahead, inward),), way)
    if lines.states[ahead] & KNOWN[way]:
        return None
    return Step(t.WHITE_MUST_TURN, site, (-lines.edge(ahead, way),), way)


def _blocked_white(lines: Lines, site: int, state: int) -> Step:
    """Pass a white circle across the way in which it is blocked.

                            |
    . x W   .     gives     W
                            |
    """
    blocked = next(way for way in WAYS if state & CLOSED[way])
    if state & CLOSED_ACROSS[blocked]:
        return Step(t.WHITE_NO_WAY, site)
    return _pass_across(lines, site, blocked, t.WHITE_SIDE)


def _white_without_a_turn(lines: Lines, site: int) -> Step | None:
    """Pass a white circle across an axis along which the loop could turn on neither side.

    W   W   W     or     .---.   W   .---.     the middle one is passed vertically
    """
    for axis in (RIGHT, DOWN):
        if _goes_straight(lines, site, axis) and _goes_straight(lines, site, OPPOSITE[axis]):
            offset = lines.offset[axis]
            if lines.circles[site + offset] == WHITE and lines.circles[site - offset] == WHITE:
                return _pass_across(lines, site, axis, t.THREE_WHITES)
            return _pass_across(lines, site, axis, t.WHITE_TOO_STRAIGHT)
    return None


def _pass_across(lines: Lines, site: int, way: int, reason: Technique) -> Step:
    """Return the step that draws both edges at right angles to a way."""
    one, other = SIDEWAYS[way]
    return Step(reason, site, (lines.edge(site, one), lines.edge(site, other)), way)


def _goes_straight(lines: Lines, site: int, way: int) -> bool:
    """Tell whether a line from a site to its neighbour would have to go straight on there."""
    beside = site + lines.offset[way]
    return lines.states[beside] & DRAWN[way] != 0 or lines.circles[beside] == WHITE


# Black circles.


def at_black(lines: Lines, site: int, state: int) -> Step | None:
    """Find a step at a black circle in this state."""
    if state in CORNERS and _has_both_legs(lines, site, state):  # the commonest case
        return None
    for way in (UP, LEFT, DOWN, RIGHT):
        if state & DRAWN[way]:
            step = _finish_leg(lines, site, state, way)
        elif not state & DRAWN[OPPOSITE[way]]:
            step = _leg_the_other_way(lines, site, way)
        else:
            continue
        if step:
            return step
    return None


def _has_both_legs(lines: Lines, site: int, state: int) -> bool:
    """Tell whether both lines from a corner run a second step."""
    one, other = CORNERS[state]
    return (
        lines.states[site + lines.offset[one]] & DRAWN[one] != 0
        and lines.states[site + lines.offset[other]] & DRAWN[other] != 0
    )


def _finish_leg(lines: Lines, site: int, state: int, way: int) -> Step | None:
    """Extend a line that leaves a black circle to two steps, and then close the opposite edge.

    .   B---.   .     gives     . x B---.---.
    """
    back = OPPOSITE[way]
    beside = site + lines.offset[way]
    if state & DRAWN[back]:
        return Step(t.BLACK_STRAIGHT, site)
    if lines.states[beside] & CLOSED[way]:
        return Step(t.BLACK_SHORT, site, (), way)
    if not lines.states[beside] & DRAWN[way]:
        return Step(t.BLACK_LEG, site, (lines.edge(beside, way),), way)
    if not state & CLOSED[back]:
        return Step(t.BLACK_TURNS, site, (-lines.edge(site, back),), back)
    return None


def _leg_the_other_way(lines: Lines, site: int, way: int) -> Step | None:
    """Draw the opposite leg if none fits this way: a black circle has one leg on each axis.

    .   .   B   . x .     gives     .---.---B   . x .
    """
    reason = _why_no_leg(lines, site, way)
    if reason is None:
        return None
    back = OPPOSITE[way]
    if _why_no_leg(lines, site, back) == t.BLACK_SIDE:
        if reason == t.BLACK_SIDE:
            return Step(t.BLACK_NO_WAY, site, (), AXIS[way])
        return None  # `at_black` also tries `back`, whose plainer reason makes the better hint
    first = lines.edge(site, back)
    second = lines.edge(site + lines.offset[back], back)
    facts = (first, second) if lines.is_open(second) else (first,)
    return Step(reason, site, facts, way)


def _why_no_leg(lines: Lines, site: int, way: int) -> Technique | None:
    """Return the technique that shows a leg this way to be impossible, if any does."""
    circles = lines.circles
    ahead = lines.offset[way]
    beside = site + ahead

    # One of its two edges is closed, or a line meets its middle from the side.
    if lines.states[site] & CLOSED[way] or lines.states[beside] & (CLOSED[way] | DRAWN_ACROSS[way]):
        return t.BLACK_SIDE

    # B   B     It would go straight through the second black circle.
    if circles[beside] == BLACK:
        return t.TWO_BLACKS

    # B   .   W   W     It would run on through both, with no turn next to the first.
    if circles[beside + ahead] == WHITE and circles[beside + 2 * ahead] == WHITE:
        return t.BLACK_AND_WHITES

    #     W     No line may meet the middle of the leg, so both whites would have to be
    # B   .     passed parallel to it. One of their lines would then meet the middle of
    #     W     the black circle's other leg.
    one, other = SIDEWAYS[way]
    if circles[beside + lines.offset[one]] == circles[beside + lines.offset[other]] == WHITE:
        return t.DIAGONAL_WHITES
    return None
