"""The techniques that follow from the loop having one inside and one outside.

sides.py knows which squares lie on opposite sides, but not why. A route shows the reader why: it
hops from square to square, over known edges and white circles, and its crossings can be counted.
"""

from collections.abc import Iterator
from typing import NamedTuple

from masyu.board import WHITE
from puzzlelab.drawing.overlay import Stride
from puzzlelab.hints.steps import Step, Title, listed
from puzzlelab.kinds.masyu.hints.lines import WAYS, Lines, axis_of, owner_of
from puzzlelab.kinds.masyu.hints.sides import OFF_BOARD
from puzzlelab.kinds.masyu.hints.step_view import StepView, loop_technique

# Any edge that the sides decide gives a right step, so only the last few found are compared.
_EDGES_COMPARED = 20
_EVEN_CROSSINGS = Title(
    "An even number of crossings",
    "A round trip, or a walk across the board, leaves the loop as often as it enters it.",
)


def by_sides(lines: Lines, is_trial: bool) -> Step | None:
    """Find a step from the sides. Only in the trial of a wrong guess can one fall in two."""
    step = _find_odd_crossings(lines) or _find_decided_edge(lines)
    if step is None and is_trial:
        return _find_pocket(lines)
    return step


def by_sides_again(lines: Lines, step: Step) -> Step | None:
    """Return a step of `by_sides` as it comes out in another position, if it follows."""
    if step.technique is _odd_crossings:
        return _find_odd_crossings(lines)
    if step.technique is _cut_off:
        return _find_pocket(lines)
    (fact,) = step.facts
    return step if _decide_edge(lines, abs(fact)) == step else None


def _find_decided_edge(lines: Lines) -> Step | None:
    """Find an edge that the sides decide: one to draw if possible, else one to close."""
    first_closing = None
    for edge in lines.current_sides().linked[-_EDGES_COMPARED:]:
        step = _decide_edge(lines, edge)
        if step and edge in step.facts:  # it draws the edge; to close it would be -edge
            return step
        first_closing = first_closing or step
    return first_closing


def _decide_edge(lines: Lines, edge: int) -> Step | None:
    """Draw an open edge whose two squares are known to differ, or close it if they are alike."""
    differ = lines.current_sides().differ(*lines.squares_beside(edge))
    if differ is None or not lines.is_open(edge):
        return None
    fact = edge if differ else -edge
    return Step(_inside_and_outside, owner_of(edge), (fact,), axis_of(edge))


@loop_technique("Inside and outside", rule=1, work=9)
def _inside_and_outside(at: StepView) -> str:
    """A path that starts and ends outside the loop crosses it an even number of times."""
    (fact,) = at.step.facts
    route = _through_gap(at.lines, fact)
    path = _show(at, route)
    if _is_round_or_straight(at.lines, route):
        at.title = _EVEN_CROSSINGS
        needs = "needs an even number of crossings with the loop"
    else:
        needs = "starts and ends outside the loop, so it needs an even number of crossings"
    verdict = "joins" if fact > 0 else "does not join"
    return (
        f"{path} {needs}; it has {_crossings(at, route)} besides the gap between "
        f"{at.letter(at.here)} and {at.letter(at.ahead)}, so the loop {verdict} them"
    )


def _find_odd_crossings(lines: Lines) -> Step | None:
    """Find a round trip over squares that changes sides an odd number of times, as none can."""
    square = lines.current_sides().clash
    return None if square is None else Step(_odd_crossings, square)


@loop_technique(rule=1, work=9)
def _odd_crossings(at: StepView) -> str:
    route = _odd_round_trip(at.lines, at.here)
    path = _show(at, route)
    return (
        f"{path} needs an even number of crossings with the loop, but has {_crossings(at, route)}"
    )


def _find_pocket(lines: Lines) -> Step | None:
    """Find that the inside, or the outside, has fallen in two. That would take a second loop."""
    pocket = lines.current_sides().pocket()
    return Step(_cut_off, pocket.squares[-1]) if pocket else None


@loop_technique(rule=1, work=9)
def _cut_off(at: StepView) -> str:
    lines = at.lines
    sides = lines.current_sides()
    pocket = sides.pocket()
    assert pocket is not None
    squares = [square for square in lines.board_sites if square in pocket.squares]
    at.scene.route.update(map(lines.point, squares))

    # All round it are lines, and squares of the other side.
    for square in squares:
        for way in WAYS:
            neighbour = square + lines.offset[way]
            if neighbour in squares:
                continue
            edge = lines.edge_between(square, neighbour)
            if lines.knows(edge):
                at.premises.append(edge)
            else:
                _cite_side(at, neighbour, not pocket.is_inside)

    # Its side lies both in it and elsewhere. The rest of the outside lies round the board.
    on_side = [other for other in lines.squares() if sides.is_inside(other) == pocket.is_inside]
    _cite_side(at, next(square for square in on_side if square in squares), pocket.is_inside)
    if pocket.is_inside:
        _cite_side(at, next(square for square in on_side if square not in squares), True)
    side = "inside" if pocket.is_inside else "outside"
    return f"the marked squares hold some of the loop's {side}, cut off from the rest of it"


BY_SIDES = (_inside_and_outside, _odd_crossings, _cut_off)


# Finding routes. All squares off the board count as one.


class _Hop(NamedTuple):
    """One move of a route, to a square whose side follows from that of the last."""

    start: int
    end: int
    fact: int | None = None  # what is known of the edge that it passes
    white: int | None = None  # the circle that it passes instead, diagonally

    @property
    def crosses_loop(self) -> bool:
        """Whether the hop is known to change sides."""
        return self.white is not None or (self.fact is not None and self.fact > 0)


def _through_gap(lines: Lines, fact: int) -> list[_Hop]:
    """Return the shortest route that proves a fact, with a hop over the fact's own open edge.

    It is a round trip, or else it starts and ends off the board.
    """
    one, other = lines.squares_beside(fact)
    way_round = _shortest(lines, _square(lines, one), _square(lines, other), is_odd=fact > 0)
    return _from_off_the_board(lines, [*way_round, _Hop(other, one)])


def _odd_round_trip(lines: Lines, site: int) -> list[_Hop]:
    """Return a short round trip with an odd number of crossings, found from a square at a site."""
    above = site - lines.width
    starts = {_square(lines, corner) for corner in (site, site - 1, above, above - 1)}
    trips = [_shortest(lines, start, start, is_odd=True) for start in starts]
    shortest = min((trip for trip in trips if trip), key=len, default=[])
    return _from_off_the_board(lines, _first_circuit(lines, shortest))


def _first_circuit(lines: Lines, trip: list[_Hop]) -> list[_Hop]:
    """Return the hops between the first two visits to one square, without the way there and back.

    A shortest trip comes back to a square only with an odd number of crossings in between.
    """
    left_at: dict[int, int] = {}
    for index, hop in enumerate(trip):
        left_at[_square(lines, hop.start)] = index
        reached = _square(lines, hop.end)
        if reached in left_at:
            return trip[left_at[reached] : index + 1]
    return trip


def _from_off_the_board(lines: Lines, trip: list[_Hop]) -> list[_Hop]:
    """Start a round trip where it enters the board, if it does, to draw it in one piece."""
    for index, hop in enumerate(trip):
        if not lines.is_square(hop.start):
            return trip[index:] + trip[:index]
    return trip


def _square(lines: Lines, site: int) -> int:
    """Return the square whose top left is this site, or OFF_BOARD."""
    return site if lines.is_square(site) else OFF_BOARD


def _hops_from(lines: Lines, square: int) -> Iterator[_Hop]:
    """Yield the hops from a square of the board: over known edges, then over white circles."""
    above = square - lines.width
    below = square + lines.width
    for neighbour in (above, below, square - 1, square + 1):
        edge = lines.edge_between(square, neighbour)
        if not lines.is_open(edge):
            yield _Hop(square, neighbour, edge if lines.knows(edge) else -edge)
    for neighbour, corner in (
        (above - 1, square),
        (above + 1, square + 1),
        (below - 1, below),
        (below + 1, below + 1),
    ):
        if lines.circles[corner] == WHITE:
            yield _Hop(square, neighbour, white=corner)


def _hops_onto_board(lines: Lines) -> list[_Hop]:
    """Return the hops from off the board: those that lead there, reversed."""
    hops = []
    for square in lines.squares():
        if all(lines.is_square(square + lines.offset[way]) for way in WAYS):
            continue
        for hop in _hops_from(lines, square):
            if not lines.is_square(hop.end):
                hops.append(hop._replace(start=hop.end, end=square))
    return hops


def _shortest(lines: Lines, start: int, goal: int, is_odd: bool) -> list[_Hop]:
    """Return the shortest route with an odd, or even, number of crossings; empty if there is none.

    This is breadth-first search over pairs of a square and whether the crossings so far are odd.
    """
    onto_board = _hops_onto_board(lines)
    routes: dict[tuple[int, bool], list[_Hop]] = {(start, False): []}
    queue = [(start, False)]
    for square, is_odd_so_far in queue:
        hops = onto_board if square == OFF_BOARD else _hops_from(lines, square)
        for hop in hops:
            reached = (_square(lines, hop.end), is_odd_so_far != hop.crosses_loop)
            if reached in routes:
                continue
            routes[reached] = [*routes[square, is_odd_so_far], hop]
            if reached == (goal, is_odd):
                return routes[reached]
            queue.append(reached)
    return []


# Routes in words.


def _cite(at: StepView, route: list[_Hop]) -> None:
    """Cite the known edges and the white circles that a route passes."""
    at.premises += [hop.fact for hop in route if hop.fact is not None]
    at.cite_circles(*(hop.white for hop in route if hop.white is not None))


def _cite_side(at: StepView, square: int, is_inside: bool) -> None:
    """Cite the shortest route that shows on which side a square lies."""
    if at.lines.is_square(square):
        _cite(at, _shortest(at.lines, OFF_BOARD, square, is_odd=is_inside))


def _show(at: StepView, route: list[_Hop]) -> str:
    """Cite a route and mark it. Return its name, with the ends that the text board cannot show."""
    lines = at.lines
    _cite(at, route)
    for hop in route:
        if lines.is_square(hop.end):
            at.scene.route.add(lines.point(hop.end))
        stride = Stride(lines.corner(hop.start), lines.corner(hop.end), hop.crosses_loop)
        at.scene.path.append(stride)

    if _is_round_trip(lines, route):
        return "the marked round trip"
    first = _border_at(lines, route[0].start)
    last = _border_at(lines, route[-1].end)
    if first == last:
        return f"the marked path from the {first} edge and back"
    return f"the marked path from the {first} edge to the {last} edge"


def _border_at(lines: Lines, square: int) -> str:
    """Name the border at which a square just off the board lies."""
    row, column = lines.corner(square)
    if row == 0:
        return "top"
    if row == lines.rows:
        return "bottom"
    return "left" if column == 0 else "right"


def _crossings(at: StepView, route: list[_Hop]) -> str:
    """Count the crossings of a route, and name those that are not drawn lines."""
    count = sum(hop.crosses_loop for hop in route)
    whites = [at.letter(hop.white) for hop in route if hop.white is not None]
    if not whites:
        return str(count) if count else "none"
    which = "one" if len(whites) == 1 else "one each"
    return f"{count} ({which} diagonally over white {listed(whites)})"


def _is_round_trip(lines: Lines, route: list[_Hop]) -> bool:
    """Tell whether a route stays on the board."""
    return all(lines.is_square(hop.start) for hop in route)


def _is_round_or_straight(lines: Lines, route: list[_Hop]) -> bool:
    """Tell whether a route is a round trip, or a long straight walk across the board."""
    if _is_round_trip(lines, route):
        return True
    squares = [hop.end for hop in route if lines.is_square(hop.end)]
    rows = {square // lines.width for square in squares}
    columns = {square % lines.width for square in squares}
    return len(squares) > 2 and (len(rows) == 1 or len(columns) == 1)
