"""The techniques of Masyu, each with the work of seeing it."""

from puzzlelab.hints.steps import Description, Scene, Step, technique
from puzzlelab.kinds.masyu.hints.lines import Lines


def _describe(lines: Lines, step: Step, scene: Scene) -> Description:
    from puzzlelab.kinds.masyu.hints import words  # it imports this module

    return words.describe(lines, step, scene)


# Crosses that a player takes as seen.
PASSED = technique(rule=1, work=0, rank=0)(_describe)
DEAD_END = technique(rule=1, work=0, rank=1)(_describe)
BLACK_TURNS = technique(rule=4, work=0, rank=2)(_describe)
FINISHED = technique(rule=1, work=0, rank=3)(_describe)

# Steps at one place.
BLACK_LEG = technique(rule=4, work=1, rank=4)(_describe)
WHITE_ENTERED = technique(rule=3, work=1, rank=5)(_describe)
ONE_WAY_ON = technique(rule=1, work=1, rank=6)(_describe)
BLACK_SIDE = technique(rule=4, work=2, rank=7)(_describe)
WHITE_SIDE = technique(rule=3, work=2, rank=8)(_describe)
TWO_BLACKS = technique(rule=4, work=2, rank=9)(_describe)
THREE_WHITES = technique(rule=3, work=3, rank=10)(_describe)
EDGE_WHITES = technique(rule=3, work=3, rank=11)(_describe)
WHITE_MUST_TURN = technique(rule=3, work=3, rank=12)(_describe)
TOO_SOON = technique(rule=1, work=3, rank=13)(_describe)
WHITE_TOO_STRAIGHT = technique(rule=3, work=4, rank=14)(_describe)
BLACK_AND_WHITES = technique(rule=3, work=4, rank=15)(_describe)
DIAGONAL_WHITES = technique(rule=4, work=5, rank=16)(_describe)

# Insights.
INSIDE_OUTSIDE = technique(rule=1, work=9, rank=17)(_describe)
EVEN_CROSSINGS = technique(rule=1, work=9, rank=18)(_describe)

# Ways in which a rule is found broken.
STUCK = technique(rule=1, work=1, rank=19)(_describe)
BRANCHES = technique(rule=1, work=1, rank=20)(_describe)
SECOND_LOOP = technique(rule=1, work=2, rank=21)(_describe)
MISSES = technique(rule=2, work=2, rank=22)(_describe)
WHITE_TURNS = technique(rule=3, work=1, rank=23)(_describe)
WHITE_BLOCKED = technique(rule=3, work=1, rank=24)(_describe)
WHITE_NO_TURN = technique(rule=3, work=2, rank=25)(_describe)
WHITE_NO_WAY = technique(rule=3, work=3, rank=26)(_describe)
BLACK_STRAIGHT = technique(rule=4, work=1, rank=27)(_describe)
BLACK_SHORT = technique(rule=4, work=1, rank=28)(_describe)
BLACK_NO_WAY = technique(rule=4, work=3, rank=29)(_describe)
ODD_CROSSINGS = technique(rule=1, work=9, rank=30)(_describe)
CUT_OFF = technique(rule=1, work=9, rank=31)(_describe)
