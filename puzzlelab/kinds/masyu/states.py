"""What is known of the four edges at a point, as one byte, and tables over all such states.

Ways are 0 to 3, clockwise from right. A state has a bit for each way that is drawn, and four places
higher one for each that is closed.
"""

from puzzlelab.kinds.masyu import techniques as t

PLAIN = 2  # beside WHITE and BLACK
DRAWN, CLOSED, KNOWN = (1, 2, 4, 8), (16, 32, 64, 128), (17, 34, 68, 136)
ACROSS = (10, 5, 10, 5)  # drawn at right angles to a way
LINE_END = -1
STRAIGHT = (5 | 160, 10 | 80)  # straight through, and closed across
CORNERS = {
    DRAWN[a] | DRAWN[b] | CLOSED[a ^ 2] | CLOSED[b ^ 2]: (a, b) for a in (0, 2) for b in (1, 3)
}


def _by_degree(state: int) -> tuple[int, int, tuple[int, ...]] | None:
    """What rule 1 says of a point in this state: the technique, a sign, and the ways."""
    drawn = (state & 15).bit_count()
    free = tuple(way for way in range(4) if not state & KNOWN[way])
    if drawn > 2:
        return t.BRANCHES, 0, ()
    if drawn == 1:
        return t.ONE_WAY_ON if len(free) == 1 else LINE_END if free else t.STUCK, 1, free
    if drawn == 2 and free:
        return t.PASSED, -1, free
    return (t.DEAD_END, -1, free) if drawn == 0 and len(free) == 1 else None


BY_DEGREE = [_by_degree(state) for state in range(256)]
IS_QUIET = [found is None for found in BY_DEGREE]
HAS_OPEN = bytes((state | state >> 4) & 15 != 15 for state in range(256))
IS_BARE = bytes(not state & 15 for state in range(256))
IS_CIRCLE = bytes(colour != PLAIN for colour in range(256))
