"""The steps of a Masyu in words, with their places as letters."""

from collections.abc import Iterator, Sequence
from string import Formatter

from masyu.board import WHITE
from puzzlecore.errors import counted
from puzzlelab.kinds.masyu import techniques as t
from puzzlelab.kinds.masyu.position import LoopPosition
from puzzlelab.kinds.masyu.sides import INSIDE, OUTSIDE
from puzzlelab.kinds.masyu.states import DRAWN, PLAIN
from puzzlelab.reasoning.scene import Scene, listed
from puzzlelab.reasoning.steps import Step, Told

_MOST_NAMED = 9
Hop = tuple[int, bool, bool]  # to a square, whether across the loop, whether over a white circle


def describe(position: LoopPosition, step: Step, scene: Scene) -> Told:
    site, way, reason = step.site, step.detail, step.reason
    move, aside, to_edge = (
        position.move[way],
        position.move[way ^ 1],
        position.steps_to_edge(site, way),
    )
    places = {
        "P": site,
        "ahead": site + move,
        "behind": site - move,
        "second": site + 2 * move,
        "third": site + 3 * move,
        "left": site + move - aside,
        "right": site + move + aside,
    }
    against = f"is against the {t.EDGES[way]} edge"
    no_leg = (against, f"is one step from the {t.EDGES[way]} edge")
    words = {
        "way": t.TOWARDS[way],
        "back": t.TOWARDS[way ^ 2],
        "along": t.AXES[way % 2],
        "across": t.AXES[1 - way % 2],
        "blocked": f"is blocked {t.SIDES[way]}" if to_edge else against,
        "no_leg": no_leg[to_edge]
        if to_edge < 2
        else f"cannot run two straight steps {t.TOWARDS[way]}",
        "rest": "other lines" if position.lines > 1 else "a circle",
    }
    if reason in (t.INSIDE_OUTSIDE, t.ODD_CROSSINGS):
        reason, more = _by_route(position, step, scene)
        words |= more
    if reason == t.CUT_OFF:
        pocket, words["side"] = position.pocket(way), "inside" if way == INSIDE else "outside"
        scene.route |= {position.point(s) for s in position.points if pocket >> s & 1}
    technique = t.TECHNIQUES[reason]
    for _, field, _, _ in Formatter().parse(technique.clause):  # letters in the order of reading
        if field in places:
            words[field] = scene.letter(position.point(places[field]))
    return Told(technique.name, technique.clause.format(**words), technique.rule)


def _hops(position: LoopPosition, square: int, border: list[tuple[int, Hop]]) -> Iterator[Hop]:
    """To the squares whose side follows from this one's. All outside is one square."""
    if square == OUTSIDE:
        yield from ((inner, crosses, white) for inner, (_, crosses, white) in border)
        return
    width = position.width
    edges = {-width: 2 * square, width: 2 * (square + width), -1: 2 * square + 1, 1: 2 * square + 3}
    corners = {-width - 1: 0, -width + 1: 1, width - 1: width, width + 1: width + 1}
    for offset, edge in edges.items():
        if not position.is_open(edge):
            is_drawn = bool(position.states[edge >> 1] & DRAWN[edge & 1])
            yield _square(position, square + offset), is_drawn, False
    for offset, corner in corners.items():
        if position.circles[square + corner] == WHITE:
            yield _square(position, square + offset), True, True


def _square(position: LoopPosition, site: int) -> int:
    is_inside = all(position.steps_to_edge(site, way) >= (way < 2) for way in range(4))
    return site if is_inside else OUTSIDE


def _route(position: LoopPosition, start: int, goal: int, is_odd: bool) -> list[Hop]:
    """The shortest, with an odd or even number of crossings. Empty if there is none."""
    squares = (site for site in position.points if _square(position, site))
    rim = (s for s in squares if min(position.steps_to_edge(s, w) - (w < 2) for w in range(4)) == 0)
    border = [(s, hop) for s in rim for hop in _hops(position, s, []) if hop[0] == OUTSIDE]
    routes: dict[tuple[int, bool], list[Hop]] = {(start, False): [(start, False, False)]}
    queue = [(start, False)]
    for square, parity in queue:
        for hop in _hops(position, square, border):
            if (state := (hop[0], parity ^ hop[1])) not in routes:
                routes[state] = [*routes[square, parity], hop]
                if state == (goal, is_odd):
                    return routes[state]
                queue.append(state)
    return []


def _by_route(position: LoopPosition, step: Step, scene: Scene) -> tuple[int, dict[str, str]]:
    reason, width = step.reason, position.width
    if reason == t.ODD_CROSSINGS:
        around = {_square(position, step.site - offset) for offset in (0, 1, width, width + 1)}
        route = min(
            filter(None, (_route(position, s, s, True) for s in around)), key=len, default=[]
        )
    else:
        one, other = (_square(position, s) for s in position.squares_beside(step.facts[0]))
        route = _route(position, one, other, step.facts[0] > 0)
    squares = [square for square, _, _ in route if square != OUTSIDE]
    scene.route |= set(map(position.point, squares))
    is_straight = len({s % width for s in squares}) == 1 or len({s // width for s in squares}) == 1
    is_round = len(squares) == len(route)
    if reason == t.INSIDE_OUTSIDE and (is_round or (is_straight and len(squares) > 2)):
        reason = t.EVEN_CROSSINGS
    is_drawn = any(fact > 0 for fact in step.facts)
    return reason, {
        "diagonal": " (as at any white circle passed diagonally)" * any(hop[2] for hop in route),
        "unlike": "unlike" if is_drawn else "alike",
        "route": "round trip" if is_round else "walk across the board",
        "crossings": counted(sum(hop[1] for hop in route), "crossing"),
        "verdict": "the loop joins them" if is_drawn else "the loop does not join them",
    }


def summarise(position: LoopPosition, steps: Sequence[Step], scene: Scene) -> str:
    """Names the places that take thought; the lines between them have only one way to go."""
    notable: dict[int, str] = {}
    for step in steps:
        if step.reason in (t.TOO_SOON, t.INSIDE_OUTSIDE):
            notable[step.site] = f"{{}} ({t.TECHNIQUES[step.reason].name.lower()})"
        elif position.circles[step.site] != PLAIN and position.work(step):
            is_white = position.circles[step.site] == WHITE
            notable.setdefault(step.site, "white {}" if is_white else "black {}")
    first = list(notable.items())[:_MOST_NAMED]
    named = [words.format(scene.letter(position.point(site))) for site, words in first]
    named += ["so on"] * (len(notable) > _MOST_NAMED)
    order = f": look {'in turn ' * (len(named) > 1)}at {listed(named)}" * bool(named)
    return f"the lines drawn ~ and : are forced{order}"
