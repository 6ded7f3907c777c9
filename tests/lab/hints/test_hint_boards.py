"""What hint shows and saves: mistakes, hours of two digits, panels, and the progress file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import DOM1, MASYU02, SOL1, assert_fails, run

import puzzlelab as lab
from puzzlecore import grid
from puzzlecore.picture.shapes import Label
from puzzlecore.text import lines
from puzzlelab.drawing import pictures, text
from puzzlelab.drawing.overlay import Overlay, Panel
from puzzlelab.hints import hints
from puzzlelab.kind import kind_of
from puzzlelab.kinds.masyu.puzzle import Masyu, violations_so_far
from puzzlelab.puzzle import Clues, Marks

MAZE = lab.load(DOM1)
LOOP = lab.load(MASYU02)
(SOLVED,) = LOOP.answers(2)
SQUARE = {(0, 1), (0, 4), (1, 5), (4, 5)}


def read(puzzle, content):
    return kind_of(puzzle).formats.read_marks(puzzle, lines.split(content))


def test_save_makes_the_file_and_goes_on_from_it(tmp_path):
    path = tmp_path / "progress.txt"
    run("lab", "hint", MASYU02, path, "--save")
    first = read(LOOP, path.read_text())
    shown = run("lab", "hint", MASYU02, path, "--save", "-o", tmp_path / "step.svg").stdout
    second = read(LOOP, path.read_text())
    assert frozenset() < first.chosen < second.chosen
    assert read(LOOP, shown) == second


def test_save_keeps_hours_and_remarks(write):
    typed = "% café — begun today\n123xxx\nxx45xx\nxx7xxx\nxxxx89\n"
    path = write("progress.txt", typed)
    for _ in range(2):
        run("lab", "hint", DOM1, path, "--save")
    saved = path.read_text("utf-8")
    assert saved.count("% café — begun today\n") == 1
    assert read(MAZE, typed).chosen < read(MAZE, saved).chosen


@pytest.mark.parametrize("typed, status", [("1Cxxxx\nxxx5xx\nxx7xxx\nxxxxx9\n", 1), (SOL1, 0)])
def test_save_leaves_a_mistake_or_a_solution_alone(write, typed, status):
    path = write("progress.txt", typed)
    assert run("lab", "hint", DOM1, path, "--save").returncode == status
    assert path.read_text() == typed


def test_no_input_is_written_over(write):
    puzzle = write("maze.txt", DOM1.read_text())
    assert_fails(run("lab", "hint", puzzle, puzzle, "--save"), 2, "also an input")
    assert puzzle.read_text() == DOM1.read_text()
    progress = write("progress.txt", SOL1)
    with progress.open("a") as stream:
        assert_fails(run("lab", "hint", puzzle, progress, stdout=stream), 2, "--save")
    assert progress.read_text() == SOL1


@pytest.mark.parametrize("letter, shown", [(None, " 12"), ("P", "12P"), ("", "*12")])
def test_twelve_is_written_in_digits(letter, shown):
    places = {} if letter is None else {1: letter}
    board = text.board(MAZE, Overlay(Marks(frozenset({(1, 12)})), places=places))
    assert shown in board
    assert (1, 12) in read(MAZE, board).chosen


def test_a_mistake_names_its_rule():
    assert "rule 2" in hints.hint(MAZE, Marks(frozenset({(1, 5)}))).sentence
    assert "rule" not in hints.hint(MAZE, Marks(frozenset({(1, 12)}))).sentence


@pytest.mark.parametrize(
    "circles, chosen, crossed, rules",
    [
        ({}, {(0, 1), (1, 2), (1, 5)}, set(), [1]),
        ({}, {(0, 1)}, {(0, 4)}, [1]),
        ({}, SQUARE | {(14, 15)}, set(), [1]),
        ({14: 0}, SQUARE, set(), [2]),
        ({5: 0}, {(1, 5), (4, 5)}, set(), [3]),
        ({0: 1}, {(0, 1), (1, 5)}, set(), [4]),
    ],
)
def test_an_unfinished_loop_can_break_each_rule(circles, chosen, crossed, rules):
    marks = Marks(frozenset(chosen), frozenset(crossed))
    assert [found.rule for found in violations_so_far(Masyu(4, 4, Clues(circles)), marks)] == rules


@settings(max_examples=40)
@given(st.sets(st.sampled_from(grid.adjacent_pairs(LOOP.columns, LOOP.rows))))
def test_a_part_of_the_solution_breaks_no_rule(known):
    assert violations_so_far(LOOP, Marks(SOLVED & known, frozenset(known) - SOLVED)) == []


@pytest.mark.parametrize(
    "puzzle, guess, forced, signs",
    [(MAZE, (1, 2), (2, 11), ["P(?)", "?11!(1)"]), (LOOP, (1, 2), (2, 8), ["(?)x", ":(1)", ".!"])],
)
def test_a_supposition_is_shown_but_not_read_back(puzzle, guess, forced, signs):
    suppose = Overlay(
        places={1: "P"},
        supposed=frozenset({forced}),
        supposed_out=frozenset({guess}),
        numbers={guess: 0, forced: 1},
        broken=[2],
    )
    so = Overlay(Marks(frozenset({guess})))
    overlay = so._replace(panels=(Panel("suppose", suppose), Panel("so", so)))
    shown = text.board(puzzle, overlay)
    for sign in signs:
        assert sign in shown
    assert read(puzzle, shown) == read(puzzle, text.board(puzzle, so))
    shapes = pictures.picture(puzzle, overlay).shapes
    assert {"Suppose", "So", "?", "1", "!"} <= {s.text for s in shapes if isinstance(s, Label)}
