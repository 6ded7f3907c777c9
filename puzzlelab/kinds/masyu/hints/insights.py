"""The steps that follow from the loop having one inside and one outside.

Each square between four points lies on one side. A drawn edge parts two squares that differ, and a
closed edge two that are alike. However the loop passes a white circle, it goes straight, so it
parts the squares that touch there diagonally:

    a | b        a x b        a   b
                                W          a and d differ, and so do b and c
    differ       alike        c   d
"""

from puzzlelab.hints.steps import Step
from puzzlelab.kinds.masyu.hints import techniques as t
from puzzlelab.kinds.masyu.hints.lines import Lines, NewWhite, axis_of, owner_of
from puzzlelab.kinds.masyu.hints.sides import Sides

# Any edge that the sides decide gives a right step, so only the last few found are compared.
_EDGES_COMPARED = 20


def current_sides(lines: Lines) -> Sides:
    """Bring `lines.sides` up to date with the news, and return it."""
    if lines.sides is None:
        sides = Sides(len(lines.states), lines.width, filter(lines.is_square, lines.board_sites))
    elif lines.news:
        sides = lines.sides.copy()  # other positions may share the old one
    else:
        return lines.sides

    # The sides come out the same in any order. Newest first decides which step is shown.
    for item in reversed(lines.news):
        if isinstance(item, NewWhite):
            site = item.site
            above = site - lines.width
            fits = sides.relate(site, above - 1, differ=True)
            fits &= sides.relate(site - 1, above, differ=True)
        else:
            site, beside = lines.squares_beside(item)
            fits = sides.relate(site, beside, differ=item > 0)
            if item > 0:
                sides.draw(item)
        if not fits and lines.odd_crossing is None:
            lines.odd_crossing = Step(t.ODD_CROSSINGS, site)
    sides.linked = [edge for edge in sides.linked if lines.is_open(edge)]
    lines.sides = sides
    lines.news = []
    return sides


def odd_crossing(lines: Lines) -> Step | None:
    """Find a round trip over squares that changes sides an odd number of times, as none can."""
    current_sides(lines)
    return lines.odd_crossing


def by_sides(lines: Lines, edge: int) -> Step | None:
    """Draw an open edge whose two squares are known to differ, or close it if they are alike."""
    differ = current_sides(lines).differ(*lines.squares_beside(edge))
    if differ is None or not lines.is_open(edge):
        return None
    fact = edge if differ else -edge
    return Step(t.INSIDE_OUTSIDE, owner_of(edge), (fact,), axis_of(edge))


def any_by_sides(lines: Lines) -> Step | None:
    """Find an edge that the sides decide: one to draw if possible, else one to close."""
    first_closing = None
    for edge in current_sides(lines).linked[-_EDGES_COMPARED:]:
        step = by_sides(lines, edge)
        if step and edge in step.facts:  # it draws the edge; to close it would be -edge
            return step
        first_closing = first_closing or step
    return first_closing


def pocket(lines: Lines, side: int) -> int:
    """Return a bit for each square of a part of one side that is cut off from the rest."""
    for found in current_sides(lines).pockets():
        if found.side == side:
            return found.squares
    return 0


def pocket_squares(lines: Lines, side: int) -> list[int]:
    """Return the squares of `pocket`."""
    bits = pocket(lines, side)
    return [site for site in lines.board_sites if bits & (1 << site)]


def cut_off(lines: Lines) -> Step | None:
    """Find that the inside, or the outside, has fallen in two. That would take a second loop."""
    found = next(current_sides(lines).pockets(), None)
    if found is None:
        return None
    last_square = found.squares.bit_length() - 1
    return Step(t.CUT_OFF, last_square, (), found.side)
