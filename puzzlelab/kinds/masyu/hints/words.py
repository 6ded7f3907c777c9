"""The steps of a Masyu in words: the phrases of phrases.py, with their fields filled in."""

from string import Formatter

from masyu.board import COLOURS
from puzzlelab.drawing.overlay import Stride
from puzzlelab.hints.steps import Description, Scene, Step, listed
from puzzlelab.kinds.masyu.hints import insights, premises, routes
from puzzlelab.kinds.masyu.hints import techniques as t
from puzzlelab.kinds.masyu.hints.lines import NO_SITE, Lines
from puzzlelab.kinds.masyu.hints.phrases import PHRASES
from puzzlelab.kinds.masyu.hints.routes import Hop
from puzzlelab.kinds.masyu.hints.sides import INSIDE
from puzzlelab.kinds.masyu.hints.states import CLOCKWISE, OPPOSITE, SIDEWAYS

# For each way.
_TOWARDS = ("right", "down", "left", "up")
_BORDERS = ("right", "bottom", "left", "top")
_BESIDE = ("on its right", "below it", "on its left", "above it")
_ALONG = ("horizontally", "vertically", "horizontally", "vertically")


def state_fact(lines: Lines, fact: int, scene: Scene) -> str:
    """Say that the loop uses an edge, or does not."""
    one, other = map(scene.letter, lines.pair(fact))
    verb = "joins" if fact > 0 else "does not join"
    return f"the loop {verb} {one} and {other}"


def describe(lines: Lines, step: Step, scene: Scene) -> Description:
    """Fill in the phrase of a step's technique, and mark its places in the scene."""
    phrase = PHRASES[step.technique]
    grounds = premises.of_step(lines, step)
    route: list[Hop] = []
    fields = _directions(lines, step.site, step.way)
    if step.technique == t.CUT_OFF:
        scene.route.update(map(lines.point, insights.pocket_squares(lines, step.way)))
        fields["side"] = "inside" if step.way == INSIDE else "outside"
    elif step.technique == t.ODD_CROSSINGS:
        route = routes.odd_round_trip(lines, step.site)
    elif step.technique == t.INSIDE_OUTSIDE:
        (fact,) = step.facts
        route = routes.through_gap(lines, fact)
        fields["verdict"] = "the loop joins them" if fact > 0 else "the loop does not join them"
        if _is_round_or_straight(lines, route):
            phrase = PHRASES[t.EVEN_CROSSINGS]
    _mark_route(lines, route, scene)

    # Only the places that the phrase names get letters, in the order in which they are read.
    places = _places(lines, step.site, step.way)
    for _, field, _, _ in Formatter().parse(phrase.clause):
        if field in places:
            fields[field] = scene.letter(lines.point(places[field]))
        elif field == "no_leg":
            fields[field] = _no_leg(lines, step, scene)
        elif field == "rest":
            fields[field] = _name_left_out(lines, step, scene)
        elif field == "path":
            fields[field] = _name_route(lines, route)
        elif field == "crossings":
            fields[field] = _count_crossings(lines, route, scene)
    clause = phrase.clause.format(**fields)
    clues = tuple(map(lines.point, grounds.circles))
    return Description(clause, tuple(grounds.facts), clues, name=phrase.name)


def _places(lines: Lines, site: int, way: int) -> dict[str, int]:
    """Return the sites that a phrase may name. For the way to the right:

                left
    behind  P   ahead   second  third
                right
    """
    ahead = lines.offset[way]
    aside, other_side = SIDEWAYS[way]
    return {
        "P": site,
        "behind": site - ahead,
        "ahead": site + ahead,
        "second": site + 2 * ahead,
        "third": site + 3 * ahead,
        "left": site + ahead + lines.offset[other_side],
        "right": site + ahead + lines.offset[aside],
    }


def _directions(lines: Lines, site: int, way: int) -> dict[str, str]:
    """Return the fields of a local step's phrase that need no letter."""
    blocked = f"is blocked {_BESIDE[way]}"
    if lines.steps_to_border(site, way) == 0:
        blocked = f"is against the {_BORDERS[way]} edge"
    return {
        "way": _TOWARDS[way],
        "back": _TOWARDS[OPPOSITE[way]],
        "along": _ALONG[way],
        "across": _ALONG[CLOCKWISE[way]],
        "blocked": blocked,
    }


def _no_leg(lines: Lines, step: Step, scene: Scene) -> str:
    """Say what leaves a black circle no room for a leg."""
    way = step.way
    room = lines.steps_to_border(step.site, way)
    if room == 0:
        return f"is against the {_BORDERS[way]} edge"
    if room == 1:
        return f"is one step from the {_BORDERS[way]} edge"
    (obstacle,) = premises.obstacle(lines, step.site, way).facts
    if obstacle == -lines.edge(step.site, way):
        return f"is blocked {_BESIDE[way]}"
    middle = scene.letter(lines.point(step.site + lines.offset[way]))
    if obstacle > 0:
        return f"cannot run straight past the line at {middle}"
    return f"is blocked beyond {middle}"


def _name_left_out(lines: Lines, step: Step, scene: Scene) -> str:
    """Name a circle or a line that a closed loop would leave out."""
    rest = premises.left_out(lines, step)
    if rest.circles:
        (site,) = rest.circles
        return f"{COLOURS[lines.circles[site]]} {scene.letter(lines.point(site))}"
    (edge,) = rest.facts
    one, other = map(scene.letter, lines.pair(edge))
    return f"the line from {one} to {other}"


def _mark_route(lines: Lines, route: list[Hop], scene: Scene) -> None:
    """Add a route to the scene: its squares for the text board, and its strides for a picture."""
    for hop in route:
        if lines.is_square(hop.end):
            scene.route.add(lines.point(hop.end))
        scene.path.append(Stride(lines.corner(hop.start), lines.corner(hop.end), hop.crosses_loop))


def _name_route(lines: Lines, route: list[Hop]) -> str:
    """Name a route by its ends, which the text board cannot show."""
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


def _count_crossings(lines: Lines, route: list[Hop], scene: Scene) -> str:
    """Count the crossings of a route, and name those that are not drawn lines."""
    count = sum(hop.crosses_loop for hop in route)
    whites = [scene.letter(lines.point(hop.white)) for hop in route if hop.white != NO_SITE]
    if not whites:
        return str(count) if count else "none"
    which = "one" if len(whites) == 1 else "one each"
    return f"{count} ({which} diagonally over white {listed(whites)})"


def _is_round_trip(lines: Lines, route: list[Hop]) -> bool:
    """Tell whether a route stays on the board."""
    return all(lines.is_square(hop.start) for hop in route)


def _is_round_or_straight(lines: Lines, route: list[Hop]) -> bool:
    """Tell whether a route is a round trip, or a long straight walk across the board."""
    if _is_round_trip(lines, route):
        return True
    squares = [hop.end for hop in route if lines.is_square(hop.end)]
    rows = {square // lines.width for square in squares}
    columns = {square % lines.width for square in squares}
    return len(squares) > 2 and (len(rows) == 1 or len(columns) == 1)
