"""The techniques of Masyu, numbered for `Step.reason`, each with the work of seeing it.

local.py, circles.py and insights.py find and explain them, premises.py says what they rest on, and
phrases.py has their sentences. Of two steps that are otherwise equal, the one whose technique
stands first here is made first.
"""

WORK: list[int] = []  # for each technique, about how many things a person has to look at


def _technique(work: int) -> int:
    """Return the number for a new technique."""
    WORK.append(work)
    return len(WORK) - 1


# Crosses that a player takes as seen.
PASSED = _technique(work=0)
DEAD_END = _technique(work=0)
BLACK_TURNS = _technique(work=0)
FINISHED = _technique(work=0)

# Steps at one place.
BLACK_LEG = _technique(work=1)
WHITE_ENTERED = _technique(work=1)
ONE_WAY_ON = _technique(work=1)
BLACK_SIDE = _technique(work=2)
WHITE_SIDE = _technique(work=2)
TWO_BLACKS = _technique(work=2)
THREE_WHITES = _technique(work=3)
EDGE_WHITES = _technique(work=3)
WHITE_MUST_TURN = _technique(work=3)
TOO_SOON = _technique(work=3)
WHITE_TOO_STRAIGHT = _technique(work=4)
BLACK_AND_WHITES = _technique(work=4)
DIAGONAL_WHITES = _technique(work=5)

# Insights.
INSIDE_OUTSIDE = _technique(work=9)
EVEN_CROSSINGS = _technique(work=9)

# Ways in which a rule is found broken.
STUCK = _technique(work=1)
BRANCHES = _technique(work=1)
SECOND_LOOP = _technique(work=2)
MISSES = _technique(work=2)
WHITE_TURNS = _technique(work=1)
WHITE_BLOCKED = _technique(work=1)
WHITE_NO_TURN = _technique(work=2)
WHITE_NO_WAY = _technique(work=3)
BLACK_STRAIGHT = _technique(work=1)
BLACK_SHORT = _technique(work=1)
BLACK_NO_WAY = _technique(work=3)
ODD_CROSSINGS = _technique(work=9)
CUT_OFF = _technique(work=9)
