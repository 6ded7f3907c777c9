import io
import os
import struct
import subprocess
import time
from itertools import groupby
from xml.etree import ElementTree

import pytest
from in_process import call
from support import EXAMPLES, FACTS02, KB, MASYU02, ROOT, assert_fails, needs, run, start

from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.masyu import drawings
from puzzlecore.picture import render, shapes, svg
from puzzlecore.picture.shapes import Circle, Label, Rectangle, Stroke, Window

DRAWING = ROOT / "masyu/drawmasyu.lp"
NO_SCREEN = {"SDL_VIDEODRIVER": "dummy"}


def draw(program, *note):
    return drawings.draw([Source("d.lp", f"#program display. {program}")], *note)


@pytest.fixture
def pygame():
    return pytest.importorskip("pygame", reason="the extra 'window' is not installed")


def test_defaults():
    picture = draw(
        "&display{window; line, x1=1, y1=2, x2=3, y2=4; rectangle, x=1, y=2, w=3, h=4;"
        "circle, x=1, y=2, r=3; text=hi, x=1, y=2; window, w=5}."
    )
    assert picture.window == Window(200, 200, "", "#ffffff")
    assert picture.shapes == [
        Stroke(1, 2, 3, 4, "#000000", 10),
        Rectangle(1, 2, 3, 4, "#000000", 2),
        Circle(1, 2, 3, "#000000", 2),
        Label("hi", 1, 2, 20, "#000000", False, False, False),
    ]


def test_values():
    (label,) = draw(
        '&display{text=["a\\"",X,(b,1),{c}], x=-5+1, y=X*2, bold, color=green} :- X=-3.'
    ).shapes
    assert label == Label('a"-3b1c', -4, -6, 20, "#00ff00", bold=True)


def test_only_true_atoms_and_conditions_are_drawn():
    program = "{a;b}. :- a. :- not b. &display{circle,x=1,y=1,r=1} :- a. "
    picture = draw(program + "&display{circle,x=2,y=2,r=2 : a; circle,x=300,y=3,r=3 : b}.")
    assert picture == (Window(303, 200), [Circle(300, 3, 3)])


def test_unknown_things_are_noted():
    notes = []
    picture = draw("&display{star, x=1; circle, x=1, y=1, r=1, colour=red}.", notes.append)
    assert len(picture.shapes) == 1
    assert notes == [
        "d.lp: passed over the unknown shape star, the unknown attribute colour of circle"
    ]


def test_a_drawings_n_is_no_board():
    assert draw("#const n=400. &display{window, w=n, h=n}.").window[:2] == (400, 400)


def test_an_integer_is_a_colour():
    assert draw("&display{circle, x=1, y=1, r=1, color=16711935}.").shapes[0].color == "#ff00ff"


def test_an_included_drawing_stands_in_its_place(write):
    write("top.lp", "&display{circle, x=1, y=1, r=1}.")
    main = write(
        "d.lp",
        '#program display. #include "top.lp". #program display. '
        "&display{line, x1=0, y1=0, x2=1, y2=1}.",
    )
    output = call("display", main, "-o", "-").stdout
    assert output.index("<path") < output.index("<circle")


def test_a_puzzle_in_place_of_the_instance():
    assert call("display", KB, MASYU02, DRAWING, "-o", "-").stdout.count("<circle") == 18


def test_text_has_the_courses_measures(pygame):
    image = pygame.image.load(
        io.BytesIO(render.as_file(draw('&display{text="H", x=5, y=5, size=80}.'), "p.png"))
    )
    dark = [y for y in range(image.get_height()) if image.get_at((15, y)).r < 128]
    assert (dark[0], dark[-1] + 1) == pytest.approx((11, 69), abs=1)  # the edges are smoothed


@pytest.mark.parametrize(
    "header",
    [
        b"BM" + bytes(12) + struct.pack("<IHHHH", 12, 7, 5, 1, 24),
        b"\xff\xd8\xff\xff\xff\xe0\0\4ab\xff\xff\xc0\0\x11\x08\0\5\0\7\3",
    ],
    ids=["OS/2 bitmap", "JPEG with fill bytes"],
)
def test_rare_image_headers(header):
    assert shapes.image_file("a", header)[-2:] == (7, 5)


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("&display{circle, x=1, y=1}.", "needs a value for r"),
        ("&display{circle, x=a, y=1, r=1}.", "x is a"),
        ("&display{circle, x=1/0, y=1, r=1}.", "x is 1/0"),
        ('&display{circle, x=1, y=1, r=1, color="\\" onload=\\"x"}.', "no colour"),
        ('&display{image="none.png", x=1, y=1}.', "cannot read"),
        (f'&display{{image="{KB.as_posix()}", x=1, y=1}}.', "no PNG"),
        ("&display{window, w=1000000}.", "limit"),
        ("#const n=100000. #program base. seg(1..n*n,0).", "size limit"),
        ("a.", "nothing to draw"),
    ],
)
def test_bad_drawings(program, words):
    with pytest.raises(PuzzleError, match=words):
        draw(program)


def test_size_is_supplied_unless_the_program_has_its_own():
    circle = "#const n=7. &display{circle, x=1, y=1, r=R} :- size(R)."
    assert draw(circle).shapes == [Circle(1, 1, 7)]
    for own in ("size(30).", "1 { size(30) } 1."):
        assert draw(f"{circle} {own}").shapes == [Circle(1, 1, 30)]


def test_text_stays_text():
    nasty = "</text><script>&amp;"
    document = svg.document(
        draw(f'&display{{window, caption="{nasty}"; text="{nasty}", x=1, y=1}}.')
    )
    assert [element.text for element in ElementTree.fromstring(document)] == [nasty, None, nasty]


@pytest.mark.parametrize("facts", [FACTS02, "#const n=4. board_rows(3). black(0). white(7)."])
def test_masyu_is_painted_grid_then_loop_then_circles(facts):
    picture = drawings.draw([Source("all", facts + KB.read_text() + DRAWING.read_text())])
    assert [kind for kind, _ in groupby(map(type, picture.shapes))] == [Stroke, Rectangle, Circle]
    assert (picture.window.w == picture.window.h) == (facts == FACTS02)


def test_without_a_screen_an_svg_is_written_under_a_free_name(write, tmp_path):
    instance, taken = write("i.lp", FACTS02), write("drawmasyu.svg", "mine")
    result = run("display", KB, instance, DRAWING, cwd=tmp_path, env=NO_SCREEN)
    assert_fails(result, 0, "drawmasyu-2.svg", "window")
    assert taken.read_text() == "mine"
    assert (tmp_path / "drawmasyu-2.svg").read_text().count("<circle") == 18


def test_without_pygame(write, tmp_path):
    write("pygame.py", "raise ImportError")
    arguments, options = (
        (KB, write("i.lp", FACTS02), DRAWING),
        {"cwd": tmp_path, "env": {"PYTHONPATH": tmp_path}},
    )
    assert_fails(run("display", *arguments, **options), 0, "drawmasyu.svg", "pip install pygame-ce")
    assert_fails(run("display", *arguments, "-o", "a.png", **options), 2, "pygame-ce")
    assert_fails(run("display", *arguments, "-o", "a.pdf", **options), 2, ".svg or .png")


def test_colours_are_pygames(pygame):
    for name, (red, green, blue, _) in pygame.colordict.THECOLORS.items():
        assert shapes.color(name) == f"#{red:02x}{green:02x}{blue:02x}"


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_image_sizes(pygame, suffix):
    stream = io.BytesIO()
    pygame.image.save(pygame.Surface((7, 5)), stream, f"a.{suffix}")
    assert shapes.image_file("a", stream.getvalue())[-2:] == (7, 5)


def test_outlines_grow_inward(pygame):
    picture = draw("&display{rectangle, x=10, y=10, w=20, h=20, width=4, color=red}.")
    image = pygame.image.load(io.BytesIO(render.as_file(picture, "p.png")))
    assert [image.get_at((x, 20)).g < 128 for x in (9, 10, 13, 14)] == [False, True, True, False]


@needs("rsvg-convert")
def test_svg_and_png_agree(pygame, tmp_path):
    for name in ("a.svg", "a.png"):
        assert (
            run("display", "elements.lp", "-o", tmp_path / name, cwd=EXAMPLES / "drawing").stderr
            == ""
        )
    subprocess.run(["rsvg-convert", "a.svg", "-o", "b.png"], cwd=tmp_path, check=True)
    a, b = (
        pygame.image.tobytes(pygame.image.load(tmp_path / n), "RGB") for n in ("a.png", "b.png")
    )
    assert sum(abs(x - y) > 100 for x, y in zip(a, b, strict=True)) < 0.03 * len(a)


@needs("Xvfb")
@needs("xdotool")
@pytest.mark.usefixtures("pygame")
def test_the_window_closes_on_escape(write, tmp_path):
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "400x400x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        screen = {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        display = start("display", KB, write("i.lp", FACTS02), DRAWING, env=screen, cwd=tmp_path)
        try:
            for _ in range(150):
                time.sleep(0.2)
                if display.poll() is not None:
                    break
                subprocess.run(
                    ["xdotool", "mousemove", "200", "200", "key", "Escape"], env=os.environ | screen
                )
            assert (display.poll(), *display.communicate(timeout=5)) == (0, "", "")
        finally:
            display.kill()
            server.terminate()
