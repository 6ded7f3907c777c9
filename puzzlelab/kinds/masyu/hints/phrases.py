"""The name, rule and sentence of each technique of Masyu. words.py fills in the fields."""

from typing import NamedTuple

from puzzlelab.kinds.masyu.hints import techniques as t


class Phrase(NamedTuple):
    """How a technique is told."""

    rule: int
    clause: str
    name: str = ""  # a broken rule has none


PHRASES = {
    t.PASSED: Phrase(
        name="Passed",
        rule=1,
        clause="the loop already passes {P}, so no other line meets there",
    ),
    t.DEAD_END: Phrase(
        name="Dead end",
        rule=1,
        clause="{P} is a dead end, so the loop stays away",
    ),
    t.BLACK_TURNS: Phrase(
        name="Black turns",
        rule=4,
        clause="the loop turns at black {P}, so it does not also run {way}",
    ),
    t.FINISHED: Phrase(
        name="Finished",
        rule=1,
        clause="the loop is closed and holds every circle",
    ),
    t.BLACK_LEG: Phrase(
        name="Black leg",
        rule=4,
        clause="the loop leaves black {P} going {way}, so it runs a second step",
    ),
    t.WHITE_ENTERED: Phrase(
        name="Through white",
        rule=3,
        clause="the loop enters white {P}, so it goes straight on",
    ),
    t.ONE_WAY_ON: Phrase(
        name="One way on",
        rule=1,
        clause="the line that ends at {P} can only go {way}",
    ),
    t.BLACK_SIDE: Phrase(
        name="No room for a leg",
        rule=4,
        clause="black {P} {no_leg}, so the loop runs two steps {back} from it",
    ),
    t.WHITE_SIDE: Phrase(
        name="Blocked white",
        rule=3,
        clause="white {P} {blocked}, so the loop passes it {across}",
    ),
    t.TWO_BLACKS: Phrase(
        name="Neighbouring blacks",
        rule=4,
        clause="a leg of black {P} cannot run straight through black {ahead}, so it runs two "
        "steps {back}",
    ),
    t.THREE_WHITES: Phrase(
        name="Three whites in a row",
        rule=3,
        clause="a line through {behind}, {P} and {ahead} could not turn next to {P}, so the loop"
        " passes {P} {across}",
    ),
    t.EDGE_WHITES: Phrase(
        name="Two whites against an edge",
        rule=3,
        clause="the loop runs straight through whites {P} and {behind}, so it turns inward at "
        "{ahead}",
    ),
    t.WHITE_MUST_TURN: Phrase(
        name="Turn after white",
        rule=3,
        clause="the loop goes straight at {behind}, before white {P}, so it must turn at {ahead}",
    ),
    t.TOO_SOON: Phrase(
        name="Closing too early",
        rule=1,
        clause="joining {P} and {ahead} would close a loop that leaves {rest} out, so they stay "
        "apart",
    ),
    t.WHITE_TOO_STRAIGHT: Phrase(
        name="No turn beside white",
        rule=3,
        clause="passing white {P} {along}, the loop could turn at neither {behind} nor {ahead}, "
        "so it passes {across}",
    ),
    t.BLACK_AND_WHITES: Phrase(
        name="Black facing two whites",
        rule=3,
        clause="a leg of black {P} would run on through whites {second} and {third} with no turn"
        " next to {second}, so it runs two steps {back}",
    ),
    t.DIAGONAL_WHITES: Phrase(
        name="Black with two diagonal whites",
        rule=4,
        clause="a leg of black {P} between whites {left} and {right} would force their lines "
        "across its other leg, so it runs two steps {back}",
    ),
    t.INSIDE_OUTSIDE: Phrase(
        name="Inside and outside",
        rule=1,
        clause="{path} starts and ends outside the loop, so it needs an even number of "
        "crossings; it has {crossings} besides the gap between {P} and {ahead}, so {verdict}",
    ),
    t.EVEN_CROSSINGS: Phrase(
        name="An even number of crossings",
        rule=1,
        clause="{path} needs an even number of crossings with the loop; it has {crossings} "
        "besides the gap between {P} and {ahead}, so {verdict}",
    ),
    t.STUCK: Phrase(rule=1, clause="the line that ends at {P} has no way on"),
    t.BRANCHES: Phrase(rule=1, clause="the loop branches at {P}"),
    t.SECOND_LOOP: Phrase(rule=1, clause="a loop closes at {P} and leaves {rest} out"),
    t.MISSES: Phrase(rule=2, clause="the loop closes at {P} and misses {rest}"),
    t.WHITE_TURNS: Phrase(rule=3, clause="the loop turns at white {P}"),
    t.WHITE_BLOCKED: Phrase(rule=3, clause="the loop enters white {P} but cannot go on"),
    t.WHITE_NO_TURN: Phrase(rule=3, clause="the loop turns on neither side of white {P}"),
    t.WHITE_NO_WAY: Phrase(
        rule=3, clause="the loop can pass white {P} neither horizontally nor vertically"
    ),
    t.BLACK_STRAIGHT: Phrase(rule=4, clause="the loop goes straight through black {P}"),
    t.BLACK_SHORT: Phrase(
        rule=4, clause="the loop leaves black {P} going {way} but cannot run a second step"
    ),
    t.BLACK_NO_WAY: Phrase(rule=4, clause="black {P} has room for a leg neither {way} nor {back}"),
    t.ODD_CROSSINGS: Phrase(
        rule=1,
        clause="{path} needs an even number of crossings with the loop, but has {crossings}",
    ),
    t.CUT_OFF: Phrase(
        rule=1,
        clause="the marked squares hold some of the loop's {side}, cut off from the rest of it",
    ),
}
