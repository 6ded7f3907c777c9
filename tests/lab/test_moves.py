"""The library's data: hours and segments, moves, pictures, and sketches."""

from xml.etree import ElementTree

import pytest
from in_process import call
from support import DOM1, MASYU02, SOL1

import puzzlelab as lab

MAZE = lab.load(DOM1)
BOARD = lab.load(MASYU02)
SKETCH = "1....\n.....\n..?..\n.....\n....x\n"


def test_hours_count_from_one_and_writing_them_solves_the_maze():
    hours = lab.solve(MAZE).hours
    rows = ["".join(f"{hours[row, column]:X}" for column in range(1, 7)) for row in range(1, 5)]
    assert rows == SOL1.split()
    progress = lab.start(MAZE)
    for cell in hours.keys() - progress.hours.keys():
        progress = progress.write(cell, 1).write(cell, hours[cell])
    assert (progress.hours, progress.segments) == (hours, ())
    assert lab.check(MAZE, progress) == ()


def test_drawing_the_segments_from_either_end_solves_the_loop():
    segments = lab.solve(BOARD).segments
    progress = lab.start(BOARD)
    for one, other in segments:
        progress = progress.write(other, one)
    assert (progress.segments, progress.hours) == (segments, {})
    assert lab.check(BOARD, progress) == ()


@pytest.mark.parametrize(("puzzle", "mark"), [(MAZE, 12), (BOARD, (1, 1))])
def test_a_move_replaces_its_opposite_can_be_erased_and_survives_a_file(puzzle, mark):
    cell = (1, 2)
    empty = lab.start(puzzle)
    written = empty.write(cell, mark)
    struck = empty.strike(cell, mark)
    assert len({str(empty), str(written), str(struck)}) == 3
    assert (written.strike(cell, mark), struck.write(cell, mark)) == (struck, written)
    for progress in (written, struck):
        assert str(progress.erase(cell)) == str(progress.erase(cell, mark)) == str(empty)
        assert lab.start(puzzle, str(progress)) == progress


@pytest.mark.parametrize(
    ("use", "cause"),
    [
        (lambda: lab.start(MAZE).write((0, 1), 2), r"from \(1, 1\) to \(4, 6\)"),
        (lambda: lab.start(MAZE).erase((1, 7)), r"the cell is \(1, 7\)"),
        (lambda: lab.start(MAZE).write((1, 2), 13), "from 1 to 12"),
        (lambda: lab.start(MAZE).strike((1, 2), (1, 3)), "from 1 to 12"),
        (lambda: lab.start(MAZE).erase((1, 1)), "holds a clue"),
        (lambda: lab.start(BOARD).write((1, 1), (2, 2)), "not neighbours"),
        (lambda: lab.start(BOARD).write((1, 1), 2), "the point is 2"),
        (lambda: lab.start(MAZE, "12\n34\n"), "the size is 2x2"),
        (lambda: lab.draw("dom1.txt"), "expected a Puzzle"),
        (lambda: lab.generate("masyu"), "columns is None"),
        (lambda: lab.generate("masyu", 5, 5, sketch=SKETCH), "its own size"),
        (lambda: lab.generate("hourmaze", sketch=MASYU02), "expected an Hour Maze"),
    ],
)
def test_a_bad_call_names_its_cause(use, cause):
    with pytest.raises(lab.PuzzleError, match=cause):
        use()


@pytest.mark.parametrize("puzzle", [MAZE, BOARD])
def test_each_thing_has_a_picture_of_its_own(puzzle):
    hint = lab.hint(puzzle)
    pictures = {lab.draw(shown) for shown in (puzzle, lab.solve(puzzle), hint, hint.progress)}
    assert len(pictures) == 4
    assert all(ElementTree.fromstring(picture).tag.endswith("svg") for picture in pictures)


def test_a_sketch_gives_what_the_command_gives(write):
    path = write("corner.sketch", SKETCH)
    printed = call("lab", "generate", "masyu", "--from", path, "--seed=1", "--level=easy").stdout
    for sketch in (SKETCH, path):
        assert str(lab.generate("masyu", sketch=sketch, seed=1, level="easy")) == printed
