"""The techniques at one circle.

Rule 3: the loop goes straight through a white circle, and turns next to it on at least one side.
Rule 4: it turns at a black circle, and runs two straight steps, a leg, from it on both sides.

In the pictures, W and B are circles, - and | are drawn edges, and x is a closed edge. A step
without facts, whose technique has no name, says that a rule is broken.
"""

from masyu.board import BLACK, WHITE
from puzzlelab.hints.steps import Step, Technique
from puzzlelab.kinds.masyu.hints.lines import (
    ALL_OPEN,
    AXIS,
    CLOSED,
    CLOSED_ACROSS,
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
    UP,
    WAYS,
    Lines,
)
from puzzlelab.kinds.masyu.hints.step_view import BORDER, TOWARDS, StepView, loop_technique

# Words for each way.
_BESIDE = ("on its right", "below it", "on its left", "above it")
_ALONG = ("horizontally", "vertically", "horizontally", "vertically")
_ACROSS = ("vertically", "horizontally", "vertically", "horizontally")

# White circles.


def at_white(lines: Lines, site: int, state: int) -> Step | None:
    """Find a step at a white circle in this state."""
    if state & DRAWN_HORIZONTALLY:
        if state & DRAWN_VERTICALLY:
            return Step(_white_turns, site)
        return _go_through_white(lines, site, state, RIGHT)
    if state & DRAWN_VERTICALLY:
        return _go_through_white(lines, site, state, DOWN)
    if state == ALL_OPEN:
        return _pass_where_it_can_turn(lines, site)
    return _pass_blocked_white(lines, site, state)


@loop_technique(rule=3, work=1, rank=2)
def _white_turns(at: StepView) -> str:
    at.cite_drawn(at.here, *WAYS)
    return f"the loop turns at {at.circle(at.here)}"


def _go_through_white(lines: Lines, site: int, state: int, axis: int) -> Step | None:
    """Let a line that has entered a white circle go straight on.

    .---W   .     gives     .---W---.
    """
    for way in (axis, OPPOSITE[axis]):
        if not state & DRAWN[way]:
            if state & CLOSED[way]:
                return Step(_no_way_through_white, site, (), way)
            return Step(_through_white, site, (lines.edge(site, way),), way)
    return _turn_beside_white(lines, site, axis)


@loop_technique("Through white", rule=3, work=1, rank=1)
def _through_white(at: StepView) -> str:
    """A line that enters a white circle goes straight on."""
    at.cite_drawn(at.here, at.back)
    return f"the loop enters {at.circle(at.here)}, so it goes straight on"


@loop_technique(rule=3, work=1, rank=3)
def _no_way_through_white(at: StepView) -> str:
    at.cite_drawn(at.here, at.back)
    at.cite_closed(at.here, at.way)
    return f"the loop enters {at.circle(at.here)} but cannot go on"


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
        return Step(_no_turn_on_either_side, site, (), axis)
    if not straight_forth and not straight_back:
        return None

    way = OPPOSITE[axis] if straight_forth else axis
    ahead = site + lines.offset[way]
    behind = site - lines.offset[way]
    if lines.circles[behind] == WHITE:
        for inward in SIDEWAYS[way]:
            is_turn_open = not lines.states[ahead] & KNOWN[inward]
            if is_turn_open and lines.steps_to_border(site, OPPOSITE[inward]) == 0:
                return Step(_two_whites_at_border, site, (lines.edge(ahead, inward),), way)
    if lines.states[ahead] & KNOWN[way]:
        return None
    return Step(_turn_after_white, site, (-lines.edge(ahead, way),), way)


@loop_technique("Two whites against an edge", rule=3, work=3, rank=1)
def _two_whites_at_border(at: StepView) -> str:
    """The loop runs along the edge through both circles, so it turns inward at each end."""
    at.cite_drawn(at.here, at.way, at.back)
    _cite_straight_beside(at, at.back)
    here, behind, ahead = map(at.letter, (at.here, at.behind, at.ahead))
    return (
        f"the loop runs straight through whites {here} and {behind}, so it turns inward at {ahead}"
    )


@loop_technique("Turn after white", rule=3, work=3, rank=2)
def _turn_after_white(at: StepView) -> str:
    """If the loop goes straight just before a white circle, it turns just after."""
    at.cite_drawn(at.here, at.way, at.back)
    _cite_straight_beside(at, at.back)
    behind, here, ahead = map(at.letter, (at.behind, at.here, at.ahead))
    return f"the loop goes straight at {behind}, before white {here}, so it must turn at {ahead}"


@loop_technique(rule=3, work=2, rank=2)
def _no_turn_on_either_side(at: StepView) -> str:
    at.cite_drawn(at.here, at.way, at.back)
    _cite_straight_beside(at, at.way, at.back)
    return f"the loop turns on neither side of white {at.letter(at.here)}"


def _pass_blocked_white(lines: Lines, site: int, state: int) -> Step:
    """Pass a white circle across the way in which it is blocked.

                            |
    . x W   .     gives     W
                            |
    """
    blocked = next(way for way in WAYS if state & CLOSED[way])
    if state & CLOSED_ACROSS[blocked]:
        return Step(_white_shut_in, site)
    return _pass_across(lines, site, blocked, _blocked_white)


@loop_technique("Blocked white", rule=3, work=2, rank=1)
def _blocked_white(at: StepView) -> str:
    """A white circle that cannot be passed one way is passed at right angles to that."""
    at.cite_closed(at.here, at.way)
    blocked = f"is blocked {_BESIDE[at.way]}"
    if at.lines.steps_to_border(at.here, at.way) == 0:
        blocked = f"is against the {BORDER[at.way]} edge"
    return f"{at.circle(at.here)} {blocked}, so the loop passes it {_ACROSS[at.way]}"


@loop_technique(rule=3, work=3)
def _white_shut_in(at: StepView) -> str:
    at.cite_closed(at.here, *WAYS)
    return f"the loop can pass {at.circle(at.here)} neither horizontally nor vertically"


def _pass_where_it_can_turn(lines: Lines, site: int) -> Step | None:
    """Pass a white circle across an axis along which the loop could turn on neither side.

    W   W   W     or     .---.   W   .---.     the middle one is passed vertically
    """
    for axis in (RIGHT, DOWN):
        if _goes_straight(lines, site, axis) and _goes_straight(lines, site, OPPOSITE[axis]):
            offset = lines.offset[axis]
            if lines.circles[site + offset] == WHITE and lines.circles[site - offset] == WHITE:
                return _pass_across(lines, site, axis, _three_whites)
            return _pass_across(lines, site, axis, _no_turn_beside_white)
    return None


@loop_technique("Three whites in a row", rule=3, work=3)
def _three_whites(at: StepView) -> str:
    """Along the row, the middle circle would have no turn beside it, so the loop crosses it."""
    _cite_straight_beside(at, at.way, at.back)
    behind, here, ahead = map(at.letter, (at.behind, at.here, at.ahead))
    return (
        f"a line through {behind}, {here} and {ahead} could not turn next to {here}, "
        f"so the loop passes {here} {_ACROSS[at.way]}"
    )


@loop_technique("No turn beside white", rule=3, work=4)
def _no_turn_beside_white(at: StepView) -> str:
    """The loop turns next to a white circle. If one way leaves no turn, it passes the other way."""
    _cite_straight_beside(at, at.way, at.back)
    here, behind, ahead = map(at.letter, (at.here, at.behind, at.ahead))
    return (
        f"passing white {here} {_ALONG[at.way]}, the loop could turn at neither {behind} nor "
        f"{ahead}, so it passes {_ACROSS[at.way]}"
    )


def _pass_across(lines: Lines, site: int, way: int, technique: Technique) -> Step:
    """Return the step that draws both edges at right angles to a way."""
    one, other = SIDEWAYS[way]
    return Step(technique, site, (lines.edge(site, one), lines.edge(site, other)), way)


def _goes_straight(lines: Lines, site: int, way: int) -> bool:
    """Tell whether a line from a site to its neighbour would have to go straight on there."""
    beside = site + lines.offset[way]
    return lines.states[beside] & DRAWN[way] != 0 or lines.circles[beside] == WHITE


def _cite_straight_beside(at: StepView, *ways: int) -> None:
    """Cite the step's own circle, and why `_goes_straight` holds each of these ways."""
    at.cite_circles(at.here)
    for way in ways:
        beside = at.here + at.lines.offset[way]
        if at.lines.circles[beside] == WHITE:
            at.cite_circles(beside)
        else:
            at.cite_drawn(beside, way)


# Black circles.


def at_black(lines: Lines, site: int, state: int) -> Step | None:
    """Find a step at a black circle in this state."""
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


def _finish_leg(lines: Lines, site: int, state: int, way: int) -> Step | None:
    """Extend a line that leaves a black circle to two steps, and then close the opposite edge.

    .   B---.   .     gives     . x B---.---.
    """
    back = OPPOSITE[way]
    beside = site + lines.offset[way]
    if state & DRAWN[back]:
        return Step(_straight_through_black, site)
    if not lines.states[beside] & DRAWN[way]:
        if lines.states[beside] & CLOSED[way]:
            return Step(_short_leg, site, (), way)
        return Step(_black_leg, site, (lines.edge(beside, way),), way)
    if not state & CLOSED[back]:
        return Step(_black_turns, site, (-lines.edge(site, back),), back)
    return None


@loop_technique("Black leg", rule=4, work=1)
def _black_leg(at: StepView) -> str:
    """A line that leaves a black circle runs straight for two steps, which are called a leg."""
    at.cite_drawn(at.here, at.way)
    return f"the loop leaves {at.circle(at.here)} going {TOWARDS[at.way]}, so it runs a second step"


@loop_technique("Black turns", rule=4, work=0, rank=2)
def _black_turns(at: StepView) -> str:
    """The loop turns at a black circle, so it never leaves one in two opposite ways."""
    at.cite_drawn(at.here, at.back)
    return f"the loop turns at {at.circle(at.here)}, so it does not also run {TOWARDS[at.way]}"


@loop_technique(rule=4, work=1, rank=4)
def _straight_through_black(at: StepView) -> str:
    at.cite_drawn(at.here, *WAYS)
    return f"the loop goes straight through {at.circle(at.here)}"


@loop_technique(rule=4, work=1, rank=5)
def _short_leg(at: StepView) -> str:
    at.cite_drawn(at.here, at.way)
    at.cite_closed(at.ahead, at.way)
    black = at.circle(at.here)
    return f"the loop leaves {black} going {TOWARDS[at.way]} but cannot run a second step"


def _leg_the_other_way(lines: Lines, site: int, way: int) -> Step | None:
    """Draw the opposite leg if none fits this way: a black circle has one leg on each axis.

    .   .   B   . x .     gives     .---.---B   . x .
    """
    is_blocked = _is_leg_blocked(lines, site, way)
    technique = _no_room_for_a_leg if is_blocked else _pattern_against_leg(lines, site, way)
    if technique is None:
        return None
    back = OPPOSITE[way]
    if _is_leg_blocked(lines, site, back):
        if is_blocked:
            return Step(_no_room_either_way, site, (), AXIS[way])
        return None  # `at_black` also tries `back`, whose plainer reason makes the better hint
    first = lines.edge(site, back)
    second = lines.edge(site + lines.offset[back], back)
    facts = (first, second) if lines.is_open(second) else (first,)
    return Step(technique, site, facts, way)


def _is_leg_blocked(lines: Lines, site: int, way: int) -> bool:
    """Tell whether one of a leg's two edges is closed, or a line meets its middle from the side."""
    middle = lines.states[site + lines.offset[way]]
    return bool(lines.states[site] & CLOSED[way] or middle & (CLOSED[way] | DRAWN_ACROSS[way]))


@loop_technique("No room for a leg", rule=4, work=2)
def _no_room_for_a_leg(at: StepView) -> str:
    """If a black circle has no room for two straight steps one way, they go the opposite way."""
    black = at.circle(at.here)
    room = at.lines.steps_to_border(at.here, at.way)
    obstacle = _cite_obstacle(at, at.way)
    if obstacle is None:
        why = f"is {'one step from' if room else 'against'} the {BORDER[at.way]} edge"
    elif obstacle > 0:
        why = f"cannot run straight past the line at {at.letter(at.ahead)}"
    elif obstacle == -at.lines.edge(at.here, at.way):
        why = f"is blocked {_BESIDE[at.way]}"
    else:
        why = f"is blocked beyond {at.letter(at.ahead)}"
    return f"{black} {why}, so the loop runs two steps {TOWARDS[at.back]} from it"


@loop_technique(rule=4, work=3, rank=1)
def _no_room_either_way(at: StepView) -> str:
    _cite_obstacle(at, at.way)
    _cite_obstacle(at, at.back)
    black = at.circle(at.here)
    return f"{black} has room for a leg neither {TOWARDS[at.way]} nor {TOWARDS[at.back]}"


def _cite_obstacle(at: StepView, way: int) -> int | None:
    """Cite and return the one fact that blocks a leg this way; None if the border does."""
    lines = at.lines
    if lines.steps_to_border(at.here, way) < 2:
        return None
    middle = at.here + lines.offset[way]
    # A line comes first, as a player need not have drawn the crosses that follow from it.
    obstacles = [lines.edge(middle, side) for side in SIDEWAYS[way]]
    obstacles += [-lines.edge(at.here, way), -lines.edge(middle, way)]
    obstacle = next(fact for fact in obstacles if lines.knows(fact))
    at.premises.append(obstacle)
    return obstacle


def _pattern_against_leg(lines: Lines, site: int, way: int) -> Technique | None:
    """Return the technique by which other circles forbid a leg this way, if any do."""
    circles = lines.circles
    ahead = lines.offset[way]
    middle = site + ahead

    # B   B     It would go straight through the second black circle.
    if circles[middle] == BLACK:
        return _neighbouring_blacks

    # B   .   W   W     It would run on through both, with no turn next to the first.
    if circles[middle + ahead] == WHITE and circles[middle + 2 * ahead] == WHITE:
        return _facing_two_whites

    #     W     No line may meet the middle of the leg, so both whites would have to be
    # B   .     passed parallel to it. One of their lines would then meet the middle of
    #     W     the black circle's other leg.
    one, other = SIDEWAYS[way]
    if circles[middle + lines.offset[one]] == circles[middle + lines.offset[other]] == WHITE:
        return _diagonal_whites
    return None


@loop_technique("Neighbouring blacks", rule=4, work=2, rank=2)
def _neighbouring_blacks(at: StepView) -> str:
    """The loop turns at every black circle, so it cannot run from one straight through the next."""
    return (
        f"a leg of {at.circle(at.here)} cannot run straight through {at.circle(at.ahead)}, "
        f"so it runs two steps {TOWARDS[at.back]}"
    )


@loop_technique("Black facing two whites", rule=3, work=4, rank=1)
def _facing_two_whites(at: StepView) -> str:
    """A line from a black circle cannot run on through two whites: the first would have no turn."""
    black = at.circle(at.here)
    whites = [at.here + steps * at.lines.offset[at.way] for steps in (2, 3)]
    at.cite_circles(*whites)
    near, far = map(at.letter, whites)
    return (
        f"a leg of {black} would run on through whites {near} and {far} with no turn next to "
        f"{near}, so it runs two steps {TOWARDS[at.back]}"
    )


@loop_technique("Black with two diagonal whites", rule=4, work=5)
def _diagonal_whites(at: StepView) -> str:
    """A line from a black circle between two whites would leave no room for its other line."""
    black = at.circle(at.here)
    one, other = (at.ahead + at.lines.offset[side] for side in SIDEWAYS[at.way])
    at.cite_circles(one, other)
    return (
        f"a leg of {black} between whites {at.letter(other)} and {at.letter(one)} would force "
        f"their lines across its other leg, so it runs two steps {TOWARDS[at.back]}"
    )
