"""The whole way as data, and how a supposition is shown."""

import pytest
from argument_checker import Checker
from support import EXAMPLES

import puzzlelab as lab
from puzzlelab.hints.hints import every_step
from puzzlelab.hints.steps import Scene
from puzzlelab.puzzle import Marks


def steps_of(puzzle):
    return list(every_step(puzzle, Marks(), puzzle.answers(2)))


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


def test_no_two_cells_share_a_name():
    scene = Scene(columns=10)
    names = [scene.letter(cell) for cell in range(100)]
    assert len(set(names)) == 100
    assert names[-1] == "r10c10"
