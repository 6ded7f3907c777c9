"""Pictures and booklets, as `puzzlelab draw` writes them."""

import re
from html.parser import HTMLParser

import pytest
from in_process import call
from support import DOM1, EXAMPLES, MASYU02, ROOT, SOLUTION02, assert_fails

import puzzlelab as lab
from puzzlelab.drawing import pictures, text
from puzzlelab.drawing.overlay import Overlay, Panel, Stride, Trail


def draw(*arguments):
    return call("lab", "draw", *arguments)


def booklet(tmp_path, *arguments):
    """Return the tags of a booklet, and the words between them."""
    assert draw(*arguments, "-o", tmp_path / "b.html").returncode == 0
    tags, words, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), words.append
    parser.feed((tmp_path / "b.html").read_text("utf-8"))
    return tags, words


def labels(svg, colour=r"#\w+"):
    return re.findall(rf'fill="{colour}">([^<]*)</text>', svg)


def test_the_maze_drawing_sets_clues_apart():
    svg = lab.draw(lab.solve(lab.load(DOM1)))
    assert sorted(map(int, labels(svg))) == sorted([*range(1, 13)] * 2)
    assert labels(svg, "#000000") == ["1", "5", "7", "9"]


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


@pytest.mark.parametrize(
    ("first_line", "name"),
    [
        ("Café <b> 👩\u200d🏫", "Café <b> 👩\u200d🏫"),
        ("## Соты", "Соты"),
        ("% the corner is the key", "Hour Maze"),
        ("```text", "Hour Maze"),
        ("from https://example.org/1", "Hour Maze"),
    ],
)
def test_a_title_line_names_its_puzzle_in_a_booklet(tmp_path, write, first_line, name):
    maze = write("maze.txt", f"{first_line}\n{DOM1.read_text()}\nSet in May\n")
    _, words = booklet(tmp_path, maze, "--no-answers")
    assert words[words.index("1.") + 2] == name


def printed(tmp_path, *arguments):
    """Return the widths of the boards on each page of a booklet, and the command's notes."""
    notes = draw(*arguments, "--no-answers", "-o", tmp_path / "b.html").stderr
    pages = (tmp_path / "b.html").read_text("utf-8").split("<section>")[1:]
    widths = [re.findall(r'width:([0-9.]+)mm"><svg', page) for page in pages]
    return [[float(width) for width in page] for page in widths], notes


@pytest.fixture
def maze(write):
    """Write a maze that is solved at once: its cells are walled in, and hold the hours in turn."""

    def maze(columns, rows):
        hours = "123456789ABC" * (columns * rows // 12)
        lines = ["|".join(hours[at : at + columns]) for at in range(0, len(hours), columns)]
        return write("maze", f"{columns}\n{rows}\n" + f"\n{'- ' * columns}\n".join(lines))

    return maze


@pytest.mark.parametrize("size", [(6, 4), (8, 6), (9, 8), (12, 12), (17, 12), (12, 19)])
def test_a_printed_cell_has_room_for_two_digits(tmp_path, maze, size):
    pages, notes = printed(tmp_path, maze(*size))
    columns, _rows = size
    assert min(pages[-1]) / (columns + 0.5) >= 10 and not notes


@pytest.mark.parametrize("per_page", [1, 2, 3, 5, 7, 12])
def test_the_setter_chooses_the_puzzles_on_a_page(tmp_path, maze, per_page):
    puzzles = [maze(3, 12), *["3x3:BgB"] * per_page]
    pages, _notes = printed(tmp_path, *puzzles, f"--per-page={per_page}")
    assert [len(page) for page in pages] == [0, per_page, 1]


def test_small_cells_are_noted(tmp_path, maze):
    _pages, notes = printed(tmp_path, maze(12, 12), "--per-page=4")
    assert "only 7 mm" in notes


def test_the_flag_for_puzzles_on_a_page(tmp_path):
    _tags, words = booklet(tmp_path, DOM1, DOM1, "--per-page=1", "--no-answers")
    assert "3 / 3" in words
    assert any("@page { margin: 0 }" in word for word in words)  # no room for a browser's header
    assert_fails(draw(DOM1, "--per-page=13", "-o", tmp_path / "b.html"), 2, "12")
    assert_fails(draw(DOM1, "--per-page=2", "-o", tmp_path / "b.svg"), 2, ".html")


def test_a_players_file_beside_the_puzzle(tmp_path, write):
    solved = draw(MASYU02, "--solved", "-o", "-").stdout
    assert draw(MASYU02, write("s", SOLUTION02), "-o", "-").stdout == solved
    crossed = draw(MASYU02, write("s", SOLUTION02.replace("1-.", "1x.")), "-o", "-").stdout
    assert (crossed.count("<rect"), crossed.count("<path")) == (
        solved.count("<rect") - 1,
        solved.count("<path") + 2,
    )
    assert_fails(draw(DOM1, MASYU02, "-o", tmp_path / "s.svg"), 2, ".html")


def test_a_maze_in_the_courses_drawing_language():
    files = ROOT / "hourmaze.lp", EXAMPLES / "inst.lp", EXAMPLES / "drawing/drawmaze.lp"
    hours = re.findall(r">(\d+)</text>", call("display", *files, "-o", "-").stdout)
    assert sorted(map(int, hours)) == sorted([*range(1, 13)] * 2)


@pytest.mark.parametrize(
    "title", ["Homework marked #3", "The lines drawn ~ and : count", "می\u200cروم"]
)
def test_a_title_is_drawn_as_it_was_typed(title):
    assert labels(draw(MASYU02, "--title", title, "-o", "-").stdout) == [title]


def test_each_path_of_a_chain_has_its_number_and_its_own_colour():
    path = [Stride((0, 1), (1, 1), is_crossing=False)]
    trails = [Trail(3, {0}, path), Trail(7, {0, 1}, path)]
    suppose = Overlay(route={0, 1}, trails=trails)
    overlay = Overlay(panels=(Panel("suppose", suppose), Panel("so", Overlay())))
    puzzle = lab.load(MASYU02)
    assert re.search(r"#3#7 +#7", text.board(puzzle, overlay))
    svg = pictures.svg(puzzle, overlay)
    assert {"#3", "#7"} <= set(labels(svg))
    one, other = re.findall(r'd="M(\S+) .* stroke="(\S+)" stroke-width="4"', svg)
    assert one[0] != other[0] and one[1] != other[1]  # in place, and in colour
