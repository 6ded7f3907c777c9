"""`why` for a puzzle with no solution, or with several."""

import re

import brute_force
import pytest
from hypothesis import assume, given, settings
from strategies import small_puzzles
from support import EXAMPLES

import puzzlelab as lab
from masyu.board import BLACK, WHITE
from puzzlelab.kind import kind_of


def cells_of(puzzle, explanation):
    return [(place.row - 1) * puzzle.columns + place.column - 1 for place in explanation.places]


def only(puzzle, cells):
    return puzzle.with_clues({cell: puzzle.clues[cell] for cell in cells})


def mended(puzzle, explanation):
    """The puzzle with the clues that the explanation lists."""
    words = re.findall(r"^  \w+ (\w+) .*at row", explanation.text, re.MULTILINE)
    values = [int({"white": WHITE, "black": BLACK}.get(word, word)) for word in words]
    added = zip(cells_of(puzzle, explanation), values, strict=True)
    return puzzle.with_clues([*puzzle.clues.items(), *added])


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
        every_clue = kind_of(puzzle).inventing.possible_clues(puzzle, answer)
        assert len(brute_force.answers(puzzle.with_clues(every_clue), 2)) == 2


@pytest.mark.parametrize(
    ("name", "kept"), [("dom5.txt", 0), ("dom5.txt", 3), ("masyu05.txt", 0), ("masyu05.txt", 25)]
)
def test_clues_are_added_to_a_puzzle_with_very_many_solutions(name, kept):
    puzzle = lab.load(EXAMPLES / name)
    puzzle = only(puzzle, list(puzzle.clues)[:kept])
    assert lab.count(mended(puzzle, lab.why(puzzle)), 2) == 1
