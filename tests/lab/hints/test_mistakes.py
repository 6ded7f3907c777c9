"""A hint points out a player's mistakes, and the rules that they break."""

import re
from itertools import pairwise
from random import Random

import pytest
from support import DOM1, MASYU02

import puzzlelab as lab

MAZE = lab.load(DOM1)
SQUARE = [(1, 1), (1, 2), (2, 2), (2, 1), (1, 1)]


def broken_rules(progress):
    hint = lab.hint(progress.puzzle, progress)
    assert hint.verdict == "mistake"
    return [int(rule) for rule in re.findall(r"rule (\d)", hint.sentence)]


def test_a_wrong_hour_names_a_rule_only_if_it_breaks_one():
    assert 2 in broken_rules(lab.start(MAZE).write((1, 2), 5))
    assert broken_rules(lab.start(MAZE).write((1, 2), 12)) == []


@pytest.mark.parametrize(
    ("game", "lines", "crosses", "rule"),
    [
        ("4x4:p", [[(1, 1), (1, 2), (1, 3)], [(1, 2), (2, 2)]], [], 1),
        ("4x4:p", [[(1, 1), (1, 2)]], [((1, 1), (2, 1))], 1),
        ("4x4:p", [SQUARE, [(4, 3), (4, 4)]], [], 1),
        ("4x4:nWa", [SQUARE], [], 2),
        ("4x4:eWj", [[(1, 2), (2, 2), (2, 1)]], [], 3),
        ("4x4:Bo", [[(1, 1), (1, 2), (2, 2)]], [], 4),
    ],
)
def test_an_unfinished_loop_can_break_each_rule(game, lines, crosses, rule):
    progress = lab.start(lab.load(game))
    for line in lines:
        for segment in pairwise(line):
            progress = progress.write(*segment)
    for segment in crosses:
        progress = progress.strike(*segment)
    assert broken_rules(progress) == [rule]


def test_the_right_marks_beside_a_mistake_break_no_rule():
    puzzle = lab.load(MASYU02)
    solution = set(lab.solve(puzzle).segments)
    # A wrong cross that breaks no rule by itself. Nothing is marked near it.
    wrong = ((1, 4), (1, 5))
    assert wrong in solution
    points = [(row, column) for row in range(1, 7) for column in range(1, 7)]
    far = [point for point in points if point[0] > 2 or point[1] < 3]
    segments = [(a, b) for a in far for b in far if (b[0] - a[0], b[1] - a[1]) in ((0, 1), (1, 0))]
    random = Random(1)
    for count in range(0, len(segments) + 1, 2):
        progress = lab.start(puzzle).strike(*wrong)
        for segment in random.sample(segments, count):
            progress = (progress.write if segment in solution else progress.strike)(*segment)
        assert broken_rules(progress) == []
