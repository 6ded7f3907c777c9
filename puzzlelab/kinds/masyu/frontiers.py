"""The frontier of the sweep, and how one point changes it. This knows rule 1, and no circles.

The points are decided one at a time, row by row. The frontier is the first undecided point (o) of
each column. The lines through the decided points (+) reach it in loose ends:

    +---+   +---+---+
    |   |   |       |
    +   +---+   +---+
    |           |
    +   +---P   o   o         The next point is P.
    |   |
    o   o   o   o   o         Read column by column, the frontier is "(())."

Each loose end is joined to another one through the decided points. As lines do not cross, the ends
pair up like brackets, and a dot is a point without a loose end.

If the loop stays away from P, or goes down from it, the point below takes P's place and the string
stays as it is. Only an edge to the right changes it. If that edge reaches a point which has an end
from above, the two ends are joined at once.
"""

Frontier = str
NO_END = "."
OPENING = "("
CLOSING = ")"
FINISHED = "finished"  # in place of a frontier, once the only line has closed into a loop

# What the loop does at a point. These actions leave the frontier as it is:
Action = int
STAY_AWAY = 0  # no end has reached the point, and none leaves it
GO_DOWN = 1
KEEP = 2  # draw no edge to the right, whatever else happens: stay away, go down, or be complete
# These draw the edge to the right:
GO_RIGHT = 3
GO_RIGHT_AND_JOIN = 4
BEGIN = 5  # a new line, whose other end goes down
BEGIN_AND_JOIN = 6
CLOSE_TOO_SOON = 7  # never allowed


def with_right_edge(frontier: Frontier, column: int) -> tuple[Action, Frontier]:
    """Draw the edge to the right of this column's point. Return the action and the new frontier."""
    here = frontier[column]
    beside = frontier[column + 1]
    if here == NO_END and beside == NO_END:
        return BEGIN, replaced(frontier, column, OPENING + CLOSING)
    if here == NO_END:
        return BEGIN_AND_JOIN, replaced(frontier, column, beside + NO_END)
    if beside == NO_END:
        return GO_RIGHT, replaced(frontier, column, NO_END + here)

    rest = replaced(frontier, column, NO_END + NO_END)
    if here == OPENING and beside == CLOSING:  # the two ends of one line
        if OPENING in rest:  # rule 1: no other line may be left
            return CLOSE_TOO_SOON, rest
        return GO_RIGHT_AND_JOIN, FINISHED
    if here == CLOSING and beside == OPENING:  # ()()  becomes  (..)
        return GO_RIGHT_AND_JOIN, rest
    if here == OPENING:  # (())  becomes  ..()
        return GO_RIGHT_AND_JOIN, replaced(rest, partner(frontier, column + 1), OPENING)
    # (())  becomes  ()..
    return GO_RIGHT_AND_JOIN, replaced(rest, partner(frontier, column), CLOSING)


def partner(frontier: Frontier, place: int) -> int:
    """Find the other end of the line that ends at this place: the matching bracket."""
    step = 1 if frontier[place] == OPENING else -1
    depth = 0
    while True:
        if frontier[place] == OPENING:
            depth += 1
        elif frontier[place] == CLOSING:
            depth -= 1
        if depth == 0:
            return place
        place += step


def replaced(text: str, place: int, new: str) -> str:
    """Write new characters over a text, from this place on."""
    return text[:place] + new + text[place + len(new) :]
