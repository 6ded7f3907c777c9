"""The techniques of Masyu: each with its name, the work of seeing it, its rule and its sentence."""

from typing import NamedTuple

TOWARDS = ("right", "down", "left", "up")
EDGES = ("right", "bottom", "left", "top")
SIDES = ("on its right", "below it", "on its left", "above it")
AXES = ("horizontally", "vertically")


class Technique(NamedTuple):
    name: str
    work: int  # 0: a cross that a player takes as seen
    rule: int
    clause: str


TECHNIQUES: list[Technique] = []


def _add(name: str, work: int, rule: int, clause: str) -> int:
    TECHNIQUES.append(Technique(name, work, rule, clause))
    return len(TECHNIQUES) - 1


PASSED = _add("Passed", 0, 1, "the loop already passes {P}, so no other line meets there")
DEAD_END = _add("Dead end", 0, 1, "{P} is a dead end, so the loop stays away")
BLACK_TURNS = _add(
    "Black turns", 0, 4, "the loop turns at black {P}, so it does not also run {way}"
)
FINISHED = _add("Finished", 0, 1, "the loop is closed and holds every circle")

BLACK_LEG = _add(
    "Black leg", 1, 4, "the loop leaves black {P} going {way}, so it runs a second step"
)
WHITE_ENTERED = _add("Through white", 1, 3, "the loop enters white {P}, so it goes straight on")
ONE_WAY_ON = _add("One way on", 1, 1, "the line that ends at {P} can only go {way}")
BLACK_SIDE = _add(
    "No room for a leg", 2, 4, "black {P} {no_leg}, so the loop runs two steps {back} from it"
)
WHITE_SIDE = _add("Blocked white", 2, 3, "white {P} {blocked}, so the loop passes it {across}")
TWO_BLACKS = _add(
    "Neighbouring blacks",
    2,
    4,
    "a leg of black {P} cannot run straight through black {ahead}, so it runs two steps {back}",
)
THREE_WHITES = _add(
    "Three whites in a row",
    3,
    3,
    "a line through {behind}, {P} and {ahead} could not turn next to {P}, "
    "so the loop passes {P} {across}",
)
EDGE_WHITES = _add(
    "Two whites against an edge",
    3,
    3,
    "the loop runs straight through whites {P} and {behind}, so it turns inward at {ahead}",
)
WHITE_MUST_TURN = _add(
    "Turn after white",
    3,
    3,
    "the loop goes straight at {behind}, before white {P}, so it must turn at {ahead}",
)
TOO_SOON = _add(
    "Closing too early",
    3,
    1,
    "joining {P} and {ahead} would close a loop that leaves {rest} out, so they stay apart",
)
WHITE_TOO_STRAIGHT = _add(
    "No turn beside white",
    4,
    3,
    "passing white {P} {along}, the loop could turn at neither {behind} nor {ahead}, "
    "so it passes {across}",
)
BLACK_AND_WHITES = _add(
    "Black facing two whites",
    4,
    3,
    "a leg of black {P} would run on through whites {second} and {third} "
    "with no turn next to {second}, so it runs two steps {back}",
)
DIAGONAL_WHITES = _add(
    "Black with two diagonal whites",
    5,
    4,
    "a leg of black {P} between whites {left} and {right} "
    "would force their lines across its other leg, so it runs two steps {back}",
)
INSIDE_OUTSIDE = _add(
    "Inside and outside",
    9,
    1,
    "each crossing of the loop{diagonal} changes sides. Along the squares marked #, from outside "
    "the board, the two sides of the gap between {P} and {ahead} come out {unlike}, so {verdict}",
)
EVEN_CROSSINGS = _add(
    "An even number of crossings",
    9,
    1,
    "a {route} crosses the loop{diagonal} an even number of times. Through the squares marked # "
    "and the gap between {P} and {ahead}, it has {crossings} elsewhere, so {verdict}",
)

STUCK = _add("", 1, 1, "the line that ends at {P} has no way on")
BRANCHES = _add("", 1, 1, "the loop branches at {P}")
SECOND_LOOP = _add("", 2, 1, "a loop closes at {P} and leaves other lines out")
MISSES = _add("", 2, 2, "the loop closes at {P} and misses a circle")
WHITE_TURNS = _add("", 1, 3, "the loop turns at white {P}")
WHITE_BLOCKED = _add("", 1, 3, "the loop enters white {P} but cannot go on")
WHITE_NO_TURN = _add("", 2, 3, "the loop turns on neither side of white {P}")
WHITE_NO_WAY = _add("", 3, 3, "the loop can pass white {P} neither horizontally nor vertically")
BLACK_STRAIGHT = _add("", 1, 4, "the loop goes straight through black {P}")
BLACK_SHORT = _add("", 1, 4, "the loop leaves black {P} going {way} but cannot run a second step")
BLACK_NO_WAY = _add("", 3, 4, "black {P} has room for a leg neither {way} nor {back}")
ODD_CROSSINGS = _add(
    "",
    9,
    1,
    "a round trip through the squares marked # crosses the loop{diagonal} an odd number of times",
)
CUT_OFF = _add(
    "", 9, 1, "the squares marked # hold some of the loop's {side}, cut off from the rest of it"
)
