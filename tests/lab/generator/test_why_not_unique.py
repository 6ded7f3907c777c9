"""`why` for a puzzle with no solution, or with several."""

import re

import brute_force
import pytest
from hypothesis import assume, given, settings
from random_files import board_with, maze_with
from strategies import small_puzzles
from support import EXAMPLES

import puzzlelab as lab


def cells_of(puzzle, explanation):
    return [(place.row - 1) * puzzle.columns + place.column - 1 for place in explanation.places]


def with_clues(puzzle, clues):
    if puzzle.kind == "masyu":
        return lab.parse(board_with(puzzle.columns, puzzle.rows, clues))
    return lab.parse(maze_with(puzzle.columns, puzzle.rows, clues, puzzle.walls))


def every_clue(puzzle, answer):
    if puzzle.kind == "masyu":
        return brute_force.circles_on(brute_force.all_loops(puzzle.columns, puzzle.rows)[answer])
    return dict(answer)


def only(puzzle, cells):
    return with_clues(puzzle, {cell: puzzle.clues[cell] for cell in cells})


def mended(puzzle, explanation):
    """The puzzle with the clues that the explanation lists."""
    words = re.findall(r"^  \w+ (\w+) .*at row", explanation.text, re.MULTILINE)
    values = [int({"white": 0, "black": 1}.get(word, word)) for word in words]
    added = zip(cells_of(puzzle, explanation), values, strict=True)
    return with_clues(puzzle, dict([*puzzle.clues.items(), *added]))


@settings(max_examples=40)
@given(small_puzzles())
def test_conflicts_are_minimal(puzzle):
    assume(not brute_force.answers(puzzle, 1))
    explanation = lab.why(puzzle)
    assert explanation.text.startswith("No solution")
    cells = set(cells_of(puzzle, explanation))
    assert not lab.solve(only(puzzle, cells))
    for cell in cells:
        assert lab.solve(only(puzzle, cells - {cell}))


@settings(max_examples=40)
@given(small_puzzles())
def test_clues_are_added_whenever_any_can_make_it_unique(puzzle):
    answers = list(brute_force.answers(puzzle, 120))
    assume(1 < len(answers) < 120)
    explanation = lab.why(puzzle)
    if explanation.places:
        assert len(brute_force.answers(mended(puzzle, explanation))) == 1
        return
    assert "all that fit one solution fit another" in explanation.text
    for answer in answers:
        assert len(brute_force.answers(with_clues(puzzle, every_clue(puzzle, answer)), 2)) == 2


@pytest.mark.parametrize(
    ("name", "kept"), [("dom5.txt", 0), ("dom5.txt", 3), ("masyu05.txt", 0), ("masyu05.txt", 25)]
)
def test_clues_are_added_to_a_puzzle_with_very_many_solutions(name, kept):
    puzzle = lab.load(EXAMPLES / name)
    puzzle = only(puzzle, list(puzzle.clues)[:kept])
    assert lab.count(mended(puzzle, lab.why(puzzle)), 2) == 1
