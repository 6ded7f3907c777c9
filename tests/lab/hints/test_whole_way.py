"""The steps of `hint --all` and of the page: each holds in every solution, and reads well.

The library gives one hint at a time, and solves the puzzle for each. `every_step` gives them all.
"""

import re
from dataclasses import replace
from itertools import takewhile
from random import Random

import brute_force
import pytest
from argument_checker import Checker
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from strategies import small_puzzles
from support import EXAMPLES

import puzzlelab as lab
from puzzlelab.hints.hints import every_step
from puzzlelab.kinds.hourmaze.generator import inventing
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Marks


def steps_of(puzzle):
    return list(every_step(puzzle, Marks(), puzzle.answers(2)))


def assert_reads_well(text):
    assert "rule" in text and text.endswith(".") and not re.search(r"  | [,.]|[{}]", text), text
    assert len(text.split()) <= 90, text


def sound_techniques(puzzle, answers, marks=Marks()):
    """Check that the steps before any search hold in all these answers. Return their techniques."""
    way = list(takewhile(lambda step: step.verdict == "step", every_step(puzzle, marks, answers)))
    for step in way:
        assert_reads_well(step.sentence)
        marks = step.progress.marks
    for answer in answers:
        assert marks.chosen <= answer and not marks.crossed & answer
    return {step.technique for step in way}


@settings(max_examples=100)
@given(small_puzzles(), st.integers(0, 4))
def test_every_deduction_holds_in_every_solution(puzzle, written):
    answers = sorted(brute_force.answers(puzzle, 1000), key=sorted)
    assume(len(answers) < 1000)
    if answers:
        chosen = frozenset(sorted(answers[-1])[::2][:written])
        sound_techniques(puzzle, [answer for answer in answers if answer >= chosen], Marks(chosen))
    else:
        for line in str(lab.why(puzzle)).splitlines():
            if re.search(r"\(rule \d\)|which breaks rule", line):
                assert_reads_well(line)


def test_so_it_does_on_boards_with_room_for_every_technique():
    used = set()
    for seed in range(6):
        puzzle = lab.generate("masyu", 9, 8, level="medium", seed=seed)
        loose = puzzle.with_clues(sorted(puzzle.clues.items())[1:])
        if len(answers := loose.answers(200)) < 200:
            used |= sound_techniques(loose, answers)
    assert {"Inside and outside", "An even number of crossings", "Closing too early"} <= used


def test_so_it_does_in_mazes_with_room_for_every_technique():
    used = set()
    for seed in range(68, 80):
        random = Random(seed)
        blank, answer = inventing.invent(HourMaze(6, 6), random)
        maze = replace(blank, walls=blank.walls | set(random.sample(blank.maze.passages, 3)))
        maze = maze.with_clues(random.sample(sorted(answer), 8))
        if len(answers := maze.answers(200)) < 200:
            used |= sound_techniques(maze, answers)
    assert {"Distance", "Odd and even", "Used up", "Last places", "No way through"} <= used
    assert {"A corridor's supply", "Claimed by corridors"} <= used


@pytest.mark.parametrize(
    ("game", "technique"),
    [
        ("9x9:zmWWWzm", "Three whites in a row"),
        ("9x9:cWWzzx", "Two whites against an edge"),
        ("9x9:zmBBzn", "Neighbouring blacks"),
        ("9x9:zfWgBiWzd", "Black with two diagonal whites"),
        ("9x9:zmBaWWzl", "Black facing two whites"),
    ],
)
def test_each_pattern_is_named(game, technique):
    puzzle = lab.load(game)
    way = every_step(puzzle, Marks(), puzzle.answers(2))
    assert any(step.sentence.startswith(f"{technique}: ") for step in way)


@pytest.mark.parametrize("name", ["dom2.txt", "masyu04.txt"])
def test_each_step_rests_on_earlier_ones(name):
    puzzle = lab.load(EXAMPLES / name)
    checker = Checker(puzzle)
    steps = steps_of(puzzle)
    for step in steps:
        assert checker.faults(step) == []
        checker.accept(step)
    assert lab.hint(puzzle, steps[-1].progress).verdict == "solved"


def test_a_supposition_says_what_its_panels_draw():
    puzzle = lab.load(EXAMPLES / "masyu04.txt")
    suppositions = [step for step in steps_of(puzzle) if step.chain]
    assert suppositions
    for step in suppositions:
        (argument,) = step.arguments
        suppose, so = (panel.overlay for panel in step._overlay.panels)
        (guess,) = [pair for pair, number in suppose.numbers.items() if number == 0]
        assert guess in (suppose.supposed if argument.supposed.holds else suppose.supposed_out)
        assert guess not in suppose.marks.chosen | suppose.marks.crossed
        assert guess in (so.marks.crossed if argument.supposed.holds else so.marks.chosen)
        assert set(suppose.numbers.values()) == set(range(len(step.chain)))
        assert suppose.broken
        assert len(step.sentence.split()) < 30
        for number, link in enumerate(step.chain, start=1):
            assert f" {number}. {link.text}\n" in str(step)
