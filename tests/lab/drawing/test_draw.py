import re
from html.parser import HTMLParser

import pytest
from support import DOM1, EXAMPLES, MASYU02, ROOT, SOLUTION02, assert_fails, run

import puzzlelab as lab
from puzzlecore.picture.shapes import Label, Stroke
from puzzlelab.drawing import pictures, text
from puzzlelab.drawing.booklet import Exercise, document
from puzzlelab.drawing.canvas import TRAILS
from puzzlelab.drawing.overlay import Overlay, Panel, Stride, Trail
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Marks


def booklet(tmp_path, *arguments):
    assert run("lab", "draw", *arguments, "-o", tmp_path / "b.html").returncode == 0
    tags, words, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), words.append
    parser.feed((tmp_path / "b.html").read_text("utf-8"))
    return tags, words


def test_the_maze_drawing_sets_clues_apart():
    maze = lab.load(DOM1)
    shapes = pictures.picture(maze, Overlay(Marks(maze.answers(1)[0]))).shapes
    labels = [shape for shape in shapes if isinstance(shape, Label)]
    assert sorted(int(label.text) for label in labels) == sorted([*range(1, 13)] * 2)
    assert [label.text for label in labels if label.color == pictures.INK] == ["1", "5", "7", "9"]


def test_the_booklet(tmp_path):
    title = "<img src=x onerror=alert(1)>"
    tags, words = booklet(tmp_path, DOM1, MASYU02, "--title", title)
    assert tags.count("svg") == 8 and not {"img", "script", "link"} & set(tags)
    assert words.count(title) == 2 and words.count("6×4, easy") == 2
    assert [w for w in words if " / " in w] == ["1 / 2", "2 / 2"]
    assert "Each hour is used 2 times." in words and any("or both" in w for w in words)
    assert not any("dom1" in w for w in words)
    tags, words = booklet(tmp_path, DOM1, MASYU02, "--no-answers")
    assert tags.count("svg") == 6 and "Answers" not in words


def printed(puzzles, per_page=None):
    """Return the widths of the boards on each page of a booklet, and its notes."""
    entries = [Exercise(puzzle, "easy", frozenset()) for puzzle in puzzles]
    notes = []
    pages = document(entries, None, False, per_page, notes.append).split("<section>")[1:]
    widths = [re.findall(r'width:([0-9.]+)mm"><svg', page) for page in pages]
    return [[float(width) for width in page] for page in widths], notes


@pytest.mark.parametrize("size", [(6, 4), (8, 6), (9, 8), (12, 12), (17, 12), (12, 19)])
def test_a_printed_cell_has_room_for_two_digits(size):
    pages, notes = printed([HourMaze(*size)] * 2)
    columns, _rows = size
    assert min(pages[-1]) / (columns + 0.5) >= 10 and not notes


@pytest.mark.parametrize("per_page", range(1, 13))
def test_the_setter_chooses_the_puzzles_on_a_page(per_page):
    pages, _notes = printed([HourMaze(6, 4), HourMaze(3, 12)] * per_page + [Masyu(5, 5)], per_page)
    assert [len(page) for page in pages] == [0, per_page, per_page, 1]


def test_small_cells_are_noted():
    _pages, (note,) = printed([HourMaze(12, 12)], per_page=4)
    assert "only 7 mm" in note


def test_the_flag_for_puzzles_on_a_page(tmp_path):
    _tags, words = booklet(tmp_path, DOM1, DOM1, "--per-page=1", "--no-answers")
    assert "3 / 3" in words
    assert any("@page { margin: 0 }" in word for word in words)  # no room for a browser's header
    assert_fails(run("lab", "draw", DOM1, "--per-page=13", "-o", tmp_path / "b.html"), 2, "12")
    assert_fails(run("lab", "draw", DOM1, "--per-page=2", "-o", tmp_path / "b.svg"), 2, ".html")


def test_a_players_file_beside_the_puzzle(tmp_path):
    solved = run("lab", "draw", MASYU02, "--solved", "-o", "-").stdout
    assert run("lab", "draw", MASYU02, "-", "-o", "-", stdin=SOLUTION02).stdout == solved
    crossed = run(
        "lab", "draw", MASYU02, "-", "-o", "-", stdin=SOLUTION02.replace("1-.", "1x.")
    ).stdout
    assert (crossed.count("<rect"), crossed.count("<path")) == (
        solved.count("<rect") - 1,
        solved.count("<path") + 2,
    )
    assert_fails(run("lab", "draw", DOM1, MASYU02, "-o", tmp_path / "s.svg"), 2, ".html")


def test_a_maze_in_the_courses_drawing_language():
    files = ROOT / "hourmaze.lp", EXAMPLES / "inst.lp", EXAMPLES / "drawing/drawmaze.lp"
    hours = re.findall(r">(\d+)</text>", run("display", *files, "-o", "-").stdout)
    assert sorted(map(int, hours)) == sorted([*range(1, 13)] * 2)


def caption(picture):
    return " ".join(shape.text for shape in picture.shapes if isinstance(shape, Label))


@pytest.mark.parametrize("title", ["Homework marked #3", "The lines drawn ~ and : count"])
def test_a_title_is_drawn_as_it_was_typed(title):
    assert caption(pictures.picture(lab.load(MASYU02), Overlay(), title)) == title


def test_each_path_of_a_chain_has_its_number_and_its_own_colour():
    path = [Stride((0, 1), (1, 1), is_crossing=False)]
    trails = [Trail(3, {0}, path), Trail(7, {0, 1}, path)]
    suppose = Overlay(route={0, 1}, trails=trails)
    overlay = Overlay(panels=(Panel("suppose", suppose), Panel("so", Overlay())))
    puzzle = lab.load(MASYU02)
    assert re.search(r"#3#7 +#7", text.board(puzzle, overlay))
    picture = pictures.picture(puzzle, overlay)
    assert {"#3", "#7"} <= set(caption(picture).split())
    lines = [shape for shape in picture.shapes if isinstance(shape, Stroke)]
    one, other = [line for line in lines if line.color in TRAILS]
    assert one.color != other.color
    assert one.x1 != other.x1
