"""The four ways from a point, and what is known of the edges along them.

The state of a point is one byte. Each edge is drawn (the loop uses it), closed (it does not) or
still open:

    bit     7    6     5     4       3    2     1     0
            up   left  down  right   up   left  down  right
            ------- closed -------   ------- drawn --------

The tuples here are indexed by a way, as in `state & DRAWN[way]`. The tables are indexed by a state.
"""

WAYS = RIGHT, DOWN, LEFT, UP = range(4)
OPPOSITE = (LEFT, UP, RIGHT, DOWN)
CLOCKWISE = (DOWN, LEFT, UP, RIGHT)
SIDEWAYS = ((DOWN, UP), (RIGHT, LEFT), (UP, DOWN), (LEFT, RIGHT))
AXIS = (RIGHT, DOWN, RIGHT, DOWN)  # RIGHT stands for horizontal, and DOWN for vertical

DRAWN = (0b0000_0001, 0b0000_0010, 0b0000_0100, 0b0000_1000)
CLOSED = (0b0001_0000, 0b0010_0000, 0b0100_0000, 0b1000_0000)
KNOWN = tuple(DRAWN[way] | CLOSED[way] for way in WAYS)
DRAWN_ACROSS = tuple(DRAWN[one] | DRAWN[other] for one, other in SIDEWAYS)
CLOSED_ACROSS = tuple(CLOSED[one] | CLOSED[other] for one, other in SIDEWAYS)
DRAWN_HORIZONTALLY = DRAWN[LEFT] | DRAWN[RIGHT]
DRAWN_VERTICALLY = DRAWN[UP] | DRAWN[DOWN]
ANY_DRAWN = sum(DRAWN)
ALL_CLOSED = sum(CLOSED)
ALL_OPEN = 0

STATES = range(256)
DEGREE = [(state & ANY_DRAWN).bit_count() for state in STATES]  # how many edges are drawn
OPEN_WAYS = [tuple(way for way in WAYS if not state & KNOWN[way]) for state in STATES]

# The finished states in which the loop goes straight through, each with its axis.
STRAIGHT = {
    DRAWN_HORIZONTALLY | CLOSED_ACROSS[RIGHT]: RIGHT,
    DRAWN_VERTICALLY | CLOSED_ACROSS[DOWN]: DOWN,
}
# The finished states in which the loop turns, each with its two ways.
CORNERS = {
    DRAWN[one] | DRAWN[other] | CLOSED[OPPOSITE[one]] | CLOSED[OPPOSITE[other]]: (one, other)
    for one in (RIGHT, LEFT)
    for other in (DOWN, UP)
}
