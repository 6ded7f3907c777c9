"""A maze's hints name the real step, and what on the board it comes from."""

import re
from functools import cache
from itertools import islice

import pytest
from argument_checker import Checker, hints_of
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

import puzzlelab as lab
from puzzlelab.kinds.hourmaze.hints import candidates

FORKED = """\
6
4
x x x 8|x x
  - -   -
x|x x|7|x x
    -     -
x|x x x|x x
    -   -
x x x x x x
"""
CROWDED = """\
6
4
x x|x 6|x x
  -
x x x|7 x|x
- - - - -
x x B x x|x
  - -
x x x x|2 x
"""
ROOMY = """\
6
4
x x|x x|x x

x|x|x|x|x|x
        - -
x x|8|x|x 7
  -     -
B x x|x 5 x
"""
LARGER = """\
6
6
x x|x x x x
      - -
x|4 x|x x|x
  - -
C|x x x|x x
    -   -
x x|x|x 7|x
  -   -
C x|x x|x|1
      - - -
x|x|3|x x x
"""
HOURS = set(range(1, 13))


@cache
def first_hints(maze):
    return list(islice(hints_of(lab.parse(maze)), 6))


def text_of(maze):
    return "\n".join(map(str, first_hints(maze)))


@pytest.mark.parametrize(
    ("maze", "words"),
    [
        pytest.param(
            CROWDED,
            "No way through: R is next to the 7 at S, hence 6 or 8; T is 4 steps from the 3 at U, "
            "hence 1, 3, 5, 7 or 11, but 7 is used up; R is next to T, so it cannot be 8; "
            "so R is 6",
            id="a way that would pass a used-up hour",
        ),
        pytest.param(
            LARGER,
            "hence 3, 5, 7, 9 or 11, but 3 is ruled out at R; P is next to R, so it cannot be 2",
            id="a way that would pass a ruled-out hour",
        ),
        pytest.param(
            FORKED,
            "V is 3 steps from the 10 at P and 4 steps from the 7 at Y, hence 7, 9 or 11, "
            "so T (next to V) cannot be 2",
            id="two hours together keep a third from a cell that each alone allows",
        ),
        pytest.param(FORKED, "No hour fits at R, as worked out below", id="no hour by any way"),
        pytest.param(
            CROWDED,
            "by the steps from the 7 at U and the 3 at V, the corridor P-Q-R-S-T can only be "
            "5-4-6-3-2, 5-4-6-3-4, 5-4-6-5-4, 5-6-6-5-4, 7-6-6-5-4 or 7-6-8-5-4. That leaves no 6",
            id="a corridor that claims an hour gives its cases",
        ),
        pytest.param(
            ROOMY,
            "the corridor P-Q-R-S-T-U must have 6 at P, or at S, or at U",
            id="of many cases, only the hour's places are given",
        ),
    ],
)
def test_the_words_of_a_step(maze, words):
    assert words in text_of(maze)


def test_a_corridor_that_must_supply_an_hour_gives_its_cases():
    maze = lab.load(ROOT / "docs/pictures/supply.txt")
    hint = lab.hint(maze, ROOT / "docs/pictures/supply.progress")
    assert hint.sentence.endswith("which leaves 2-1-2 or 2-3-2 for P-Q-R, so P is 2 (rule 1).")


@pytest.mark.parametrize("maze", [FORKED, CROWDED, ROOMY, LARGER], ids=range(4))
def test_the_premises_of_those_steps_suffice(maze):
    checker = Checker(lab.parse(maze))
    for hint in first_hints(maze):
        assert checker.faults(hint) == []
        checker.accept(hint)


def hours_in(words):
    if words in ("odd", "even"):
        return {hour for hour in HOURS if hour % 2 == (words == "odd")}
    named = set(map(int, re.findall(r"\d+", words)))
    return HOURS - named if words.startswith("not") else named


def reached(where, pencil):
    """The hours that words such as "next to R and 2 steps from the 4 at Q" allow."""
    allowed = set(HOURS)
    for steps, hour, cell in re.findall(
        r"(?:next to|(\d+) steps from) (?:the (\d+) at )?(\w)", where
    ):
        distance = int(steps or 1)
        starts = [int(hour)] if hour else pencil[cell]
        changes = range(-distance, distance + 1, 2)
        allowed &= {(start + change - 1) % 12 + 1 for start in starts for change in changes}
    return allowed


def checked_lines(text):
    """Follow a sentence and its working with a pencil, and count the lines that it confirms."""
    pencil = {}
    checked = 0
    for line in re.split(r"\.\n- |; |: ", text.rstrip(".")):
        line, _, conclusion = line.partition(", so ")
        reason = re.fullmatch(
            r"(\w) is ((?:next|\d+ steps).*?)(?:, hence (.*?))?(?:, but .*)?", line
        )
        if reason:
            cell, where, hence = reason.groups()
            pencil[cell] = reached(where, pencil)
            if hence:
                assert pencil[cell] == hours_in(hence), text
                checked += 1
        elif subject := re.match(r"(\w) is not |.* ruled out at (\w)$", line):
            cell = subject[1] or subject[2]
            pencil[cell] = set(HOURS)
        else:
            continue
        for struck in re.findall(r"(\d[\d, and]*) (?:is|are) (?:used up|ruled out)", line):
            pencil[cell] -= hours_in(struck)
        if "cannot be" in conclusion:
            cells, _, hours = conclusion.partition(" cannot be ")
            for where in re.findall(r"\((.*?)\)", cells) or [line]:
                assert not reached(where, pencil) & hours_in(hours), text
                checked += 1
    return checked


@pytest.mark.parametrize("maze", [FORKED, CROWDED, LARGER], ids=range(3))
def test_each_line_of_a_working_follows_from_those_before_it(maze):
    arguments = [one for hint in first_hints(maze) for one in (*hint.arguments, *hint.chain)]
    assert sum(checked_lines(argument.text) for argument in arguments) > 3


def test_asking_again_comes_after_the_chain():
    hint = first_hints(FORKED)[0]
    *_, last_link, last_line = str(hint).partition("\n\n")[0].splitlines()
    assert last_link.endswith(hint.chain[-1].text.splitlines()[-1])
    assert last_line == "Keep that in mind, and ask again with this board."


@given(st.lists(st.integers(0, candidates.ALL_HOURS), max_size=8), st.integers(-4, 9))
def test_a_tally_counts_each_hour_apart(sets, number):
    tally = sum(candidates.TALLY[hours] for hours in sets)
    frequent = candidates.hours_in(candidates.at_least(tally, number))
    for hour in HOURS:
        count = sum(hour in candidates.hours_in(hours) for hours in sets)
        assert candidates.count_of(tally, hour) == count
        assert (hour in frequent) == (count >= number)
