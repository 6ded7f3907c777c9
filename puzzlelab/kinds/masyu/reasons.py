"""The direct rules of Masyu, in words."""

from enum import IntEnum, auto

TOWARDS = ("right", "down", "left", "up")
_EDGES = ("right", "bottom", "left", "top")
_SIDES = ("on its right", "below it", "on its left", "above it")
_AXES = ("horizontally", "vertically")


class Reason(IntEnum):
    """The easiest to see come first. From STUCK on, a rule is broken."""

    BLACK_LEG = auto()
    WHITE_ENTERED = auto()
    ONE_WAY_ON = auto()
    BLACK_SIDE = auto()
    WHITE_SIDE = auto()
    WHITE_TOO_STRAIGHT = auto()
    FINISHED = auto()
    PASSED = auto()
    BLACK_TURNS = auto()
    WHITE_MUST_TURN = auto()
    DEAD_END = auto()
    TOO_SOON = auto()
    STUCK = auto()
    BRANCHES = auto()
    SECOND_LOOP = auto()
    MISSES = auto()
    WHITE_TURNS = auto()
    WHITE_BLOCKED = auto()
    WHITE_NO_TURN = auto()
    WHITE_NO_WAY = auto()
    BLACK_STRAIGHT = auto()
    BLACK_SHORT = auto()
    BLACK_NO_WAY = auto()


_WORDS = {
    Reason.BLACK_LEG: (4, "the loop leaves {black} going {way}, so it runs a second step {way}"),
    Reason.WHITE_ENTERED: (3, "the loop enters {white} going {way}, so it goes straight through"),
    Reason.ONE_WAY_ON: (1, "the line that ends at {place} has one way left, so it goes {way}"),
    Reason.BLACK_SIDE: (4, "{black} {no_leg}, so the loop runs two steps {back} from it"),
    Reason.WHITE_SIDE: (3, "{white} {blocked}, so the loop passes it {across}"),
    Reason.WHITE_TOO_STRAIGHT: (
        3,
        "passing {white} {along}, the loop could turn on neither side, so it passes {across}",
    ),
    Reason.FINISHED: (1, "the loop is closed and holds every circle, so it has no other segment"),
    Reason.PASSED: (1, "the loop already passes {place}, so no other segment meets there"),
    Reason.BLACK_TURNS: (4, "the loop must turn at {black}, so it does not also run {way}"),
    Reason.WHITE_MUST_TURN: (
        3,
        "the loop cannot turn {opposite} of {white}, so it turns one step {way} from it",
    ),
    Reason.DEAD_END: (1, "{place} is a dead end, so the loop does not go there"),
    Reason.TOO_SOON: (
        1,
        "going {way} from {place} would close the loop too soon, so it does not go that way",
    ),
    Reason.STUCK: (1, "the line that ends at {place} has no way on"),
    Reason.BRANCHES: (1, "the loop branches at {place}"),
    Reason.SECOND_LOOP: (1, "a loop closes at {place} with other segments outside it"),
    Reason.MISSES: (2, "the loop closes at {place} and misses a circle"),
    Reason.WHITE_TURNS: (3, "the loop turns at {white}"),
    Reason.WHITE_BLOCKED: (3, "the loop enters {white} but cannot go on {way}"),
    Reason.WHITE_NO_TURN: (3, "the loop turns on neither side of {white}"),
    Reason.WHITE_NO_WAY: (3, "the loop can pass {white} neither horizontally nor vertically"),
    Reason.BLACK_STRAIGHT: (4, "the loop goes straight through {black}"),
    Reason.BLACK_SHORT: (4, "the loop leaves {black} going {way} but cannot run a second step"),
    Reason.BLACK_NO_WAY: (4, "the loop can run two steps neither {way} nor {back} from {black}"),
}


def words(
    reason: Reason, place: str, way: int, to_edge: int, beside_black: bool
) -> tuple[str, int]:
    """The clause and its rule. `to_edge` and `beside_black` tell what lies in direction `way`."""
    blocked, no_leg = f"is blocked {_SIDES[way]}", f"has no room for two steps {TOWARDS[way]}"
    if to_edge == 0:
        blocked = no_leg = f"is against the {_EDGES[way]} edge"
    elif to_edge == 1:
        no_leg = f"is one step from the {_EDGES[way]} edge"
    elif beside_black:
        no_leg = f"has another black circle {_SIDES[way]}"
    rule, pattern = _WORDS[reason]
    clause = pattern.format(
        place=place,
        black=f"the black circle at {place}",
        white=f"the white circle at {place}",
        way=TOWARDS[way],
        back=TOWARDS[way ^ 2],
        opposite=("on the left", "on top", "on the right", "at the bottom")[way],
        along=_AXES[way % 2],
        across=_AXES[1 - way % 2],
        blocked=blocked,
        no_leg=no_leg,
    )
    return clause, rule
