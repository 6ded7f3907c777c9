"""The steps of a Masyu in words: the phrases of phrases.py, with their fields filled in."""

from collections.abc import Sequence
from string import Formatter

from masyu.board import COLOURS
from puzzlecore.errors import counted
from puzzlelab.kinds.masyu import insights, routes
from puzzlelab.kinds.masyu import techniques as t
from puzzlelab.kinds.masyu.lines import PLAIN, Lines
from puzzlelab.kinds.masyu.phrases import PHRASES
from puzzlelab.kinds.masyu.routes import Hop
from puzzlelab.kinds.masyu.sides import INSIDE, OFF_BOARD
from puzzlelab.kinds.masyu.states import CLOCKWISE, OPPOSITE, SIDEWAYS
from puzzlelab.reasoning.scene import Scene, listed
from puzzlelab.reasoning.steps import Step
from puzzlelab.reasoning.wording import Description

_MOST_NAMED = 9  # places in the summary of a supposition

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


def describe(lines: Lines, step: Step, scene: Scene, before: Lines) -> Description:
    """Fill in the phrase of a step's technique, and mark its places in the scene."""
    phrase = PHRASES[step.reason]
    if step.reason == t.CUT_OFF:
        fields = _mark_pocket(lines, step.detail, scene)
    elif step.reason == t.ODD_CROSSINGS:
        fields = _mark_route(lines, routes.odd_round_trip(lines, step.site), scene)
    elif step.reason == t.INSIDE_OUTSIDE:
        (fact,) = step.facts
        route = routes.round_the_edge(lines, fact)
        fields = _mark_route(lines, route, scene)
        fields["unlike"] = "unlike" if fact > 0 else "alike"
        fields["verdict"] = "the loop joins them" if fact > 0 else "the loop does not join them"
        if _is_easier_to_count(lines, route):
            phrase = PHRASES[t.EVEN_CROSSINGS]
    else:
        fields = _directions(lines, step.site, step.detail)

    # Only the places that the phrase names get letters, in the order in which they are read.
    places = _places(lines, step.site, step.detail)
    for _, field, _, _ in Formatter().parse(phrase.clause):
        if field in places:
            fields[field] = scene.letter(lines.point(places[field]))
    return Description(phrase.name, phrase.clause.format(**fields), phrase.rule)


def summarise(lines: Lines, steps: Sequence[Step], scene: Scene) -> str:
    """Name the places that take thought. The lines between them have only one way to go."""
    notable: dict[int, str] = {}  # for each site, its name with {} for the letter
    for step in steps:
        colour = lines.circles[step.site]
        if step.reason in (t.TOO_SOON, t.INSIDE_OUTSIDE):
            notable[step.site] = "{} (" + PHRASES[step.reason].name.lower() + ")"
        elif colour != PLAIN and t.WORK[step.reason]:
            notable.setdefault(step.site, COLOURS[colour] + " {}")

    names = []
    for site in list(notable)[:_MOST_NAMED]:
        names.append(notable[site].format(scene.letter(lines.point(site))))
    if len(notable) > _MOST_NAMED:
        names.append("so on")

    forced = "the lines drawn ~ and : are forced"
    if not names:
        return forced
    look = "look" if len(names) == 1 else "look in turn"
    return f"{forced}: {look} at {listed(names)}"


def is_worth_showing(step: Step) -> bool:
    """Show the obvious crosses that are not plain from the lines at the same point."""
    return step.reason in (t.DEAD_END, t.BLACK_TURNS)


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
    """Return the fields, other than places, of the phrase of a local step."""
    room = lines.steps_to_border(site, way)
    blocked = f"is blocked {_BESIDE[way]}"
    no_leg = f"cannot run two straight steps {_TOWARDS[way]}"
    if room == 0:
        blocked = no_leg = f"is against the {_BORDERS[way]} edge"
    elif room == 1:
        no_leg = f"is one step from the {_BORDERS[way]} edge"
    return {
        "way": _TOWARDS[way],
        "back": _TOWARDS[OPPOSITE[way]],
        "along": _ALONG[way],
        "across": _ALONG[CLOCKWISE[way]],
        "blocked": blocked,
        "no_leg": no_leg,
        "rest": "other lines" if lines.line_count > 1 else "a circle",
    }


def _mark_pocket(lines: Lines, side: int, scene: Scene) -> dict[str, str]:
    """Mark the part of a side that is cut off, and return the fields that speak of it."""
    pocket = insights.pocket(lines, side)
    for site in lines.board_sites:
        if pocket & (1 << site):
            scene.route.add(lines.point(site))
    return {"side": "inside" if side == INSIDE else "outside"}


def _mark_route(lines: Lines, route: list[Hop], scene: Scene) -> dict[str, str]:
    """Mark the squares of a route, and return the fields that speak of it."""
    squares = _squares_on_board(route)
    scene.route.update(map(lines.point, squares))
    has_diagonal = any(hop.is_diagonal for hop in route)
    return {
        "diagonal": " (as at any white circle passed diagonally)" if has_diagonal else "",
        "route": "round trip" if len(squares) == len(route) else "walk across the board",
        "crossings": counted(sum(hop.crosses_loop for hop in route), "crossing"),
    }


def _is_easier_to_count(lines: Lines, route: list[Hop]) -> bool:
    """Tell whether to speak of crossings, not sides: on a round trip, or a long straight walk."""
    squares = _squares_on_board(route)
    if len(squares) == len(route):
        return True
    rows = {square // lines.width for square in squares}
    columns = {square % lines.width for square in squares}
    return len(squares) > 2 and (len(rows) == 1 or len(columns) == 1)


def _squares_on_board(route: list[Hop]) -> list[int]:
    """Return the squares of a route that can be marked."""
    return [hop.square for hop in route if hop.square != OFF_BOARD]
