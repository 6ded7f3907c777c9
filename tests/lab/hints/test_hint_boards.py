"""The boards that hints show, and what is read back from them as progress."""

import re
from itertools import islice, pairwise
from statistics import median
from xml.etree import ElementTree

import pytest
from support import DOM1, EXAMPLES

import puzzlelab as lab
from puzzlelab.hints.hints import every_step
from puzzlelab.puzzle import Marks


def test_twelve_is_written_in_digits():
    maze = lab.load(DOM1)
    wrong = lab.start(maze).write((1, 2), 12)
    beside_a_mistake = lab.hint(maze, lab.start(maze).write((1, 4), 12).write((1, 5), 3))
    for shown, sign, cell in [
        (wrong, " 12", (1, 2)),
        (lab.hint(maze, wrong), "12P", (1, 2)),
        (beside_a_mistake, "*12", (1, 4)),
    ]:
        assert sign in str(shown)
        assert lab.start(maze, str(shown)).hours[cell] == 12


@pytest.fixture(scope="module", params=["dom3.txt", "masyu04.txt"])
def hints(request):
    """The hints that solve a puzzle, when each printed one is given back as the progress."""
    puzzle = lab.load(EXAMPLES / request.param)
    hints = [lab.hint(puzzle)]
    while (hint := lab.hint(puzzle, str(hints[-1]))).verdict != "solved":
        assert hint.progress != hints[-1].progress
        hints.append(hint)
    return hints


def assert_fits_its_board(hint):
    """Check that a hint is short, and that its letters stand both in its words and on its board."""
    assert hint.verdict == "step" and not re.search(r"row \d", hint.sentence)
    assert len(hint.sentence.split()) <= 100
    words, _, board = str(hint).partition("\n\n")
    assert hint.places and all(place.letter in words for place in hint.places)
    assert all(re.search(rf"[.\dA-C]{place.letter}", board) for place in hint.places)


def test_hints_are_short_and_fit_their_boards(hints):
    for hint in hints:
        assert_fits_its_board(hint)
    assert median(len(hint.sentence.split()) for hint in hints) < 40


@pytest.mark.parametrize("name", ["dom4.txt", "masyu05.txt"])
def test_so_do_those_at_the_hard_places_of_a_hard_puzzle(name):
    puzzle = lab.load(EXAMPLES / name)
    way = every_step(puzzle, Marks(), puzzle.answers(2))
    stuck = (before.progress for before, step in pairwise(way) if step.chain)
    hints = [lab.hint(puzzle, progress) for progress in islice(stuck, 4)]
    assert len(hints) == 4
    for hint in hints:
        assert_fits_its_board(hint)


def test_a_supposition_is_shown_but_not_read_back(hints):
    hint = next(hint for hint in hints if len(hint.chain) > 1)
    _legend, *board = [line[1:] for line in str(hint).splitlines() if line.startswith("?")]
    supposed = r"\?\d" if hint.progress.hours else "[~:]"
    for sign in (supposed, r"\(\?", r"[(,]1[,)]", "!"):
        assert re.search(sign, "\n".join(board)), sign
    assert lab.start(hint.progress.puzzle, str(hint)) == hint.progress
    labels = {element.text for element in ElementTree.fromstring(lab.draw(hint)).iter()}
    assert {"Suppose", "So", "?", "1", "!"} <= labels


@pytest.mark.parametrize(("columns", "rows"), [(1, 4), (9, 3), (12, 11), (120, 3), (3, 120)])
def test_a_printed_board_reads_back(columns, rows):
    puzzle = lab.load(f"{columns}x{rows}:BaW" + "a" * (columns * rows - 3))
    points = [(row, column) for row in range(1, rows + 1) for column in range(1, columns + 1)]
    segments = [((row, column), (row, column + 1)) for row, column in points if column < columns]
    segments += [((row, column), (row + 1, column)) for row, column in points if row < rows]
    progress = lab.start(puzzle)
    for segment in segments[1::5]:
        progress = progress.strike(*segment)
    for segment in segments[::3]:
        progress = progress.write(*segment)
    assert lab.start(puzzle, str(progress)) == progress
