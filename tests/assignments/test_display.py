import os
import struct
import subprocess
import time
from itertools import groupby
from xml.etree import ElementTree

import pytest
from in_process import call
from support import EXAMPLES, FACTS02, KB, MASYU02, ROOT, assert_fails, needs, run, start

DRAWING = ROOT / "masyu/drawmasyu.lp"
ASCENT = 16  # from the top of a text of the default size to its baseline
NO_SCREEN = {"SDL_VIDEODRIVER": "dummy"}


@pytest.fixture
def display(write):
    """Run the command on a drawing."""

    def display(program, output="-"):
        return call("display", write("d.lp", f"#program display. {program}"), "-o", output)

    return display


def picture(result):
    assert result.returncode == 0, result.stderr
    return ElementTree.fromstring(result.stdout)


def size(result):
    window = picture(result)
    return int(window.get("width")), int(window.get("height"))


def shapes(result):
    """What follows the title and the background: each element's name and attributes."""
    return [(shape.tag.partition("}")[2], shape.attrib) for shape in picture(result)[2:]]


def outline(width):
    return {"fill": "none", "stroke": "#000000", "stroke-width": str(width)}


def circle(x, y, r):
    """With the default outline of 2, which grows inward from the radius."""
    return "circle", {"cx": str(x), "cy": str(y), "r": str(r - 1.0)} | outline(2)


def label(x, baseline, colour):
    place = {"x": str(x), "y": str(baseline), "font-size": "20", "fill": colour}
    return place | {"{http://www.w3.org/XML/1998/namespace}space": "preserve"}


@pytest.fixture
def pygame():
    return pytest.importorskip("pygame", reason="the extra 'window' is not installed")


def test_defaults(display):
    result = display(
        "&display{window; line, x1=1, y1=2, x2=3, y2=4; rectangle, x=1, y=2, w=30, h=40;"
        "circle, x=1, y=2, r=3; text=hi, x=1, y=2; window, w=5}."
    )
    title, background, *_, text = picture(result)
    assert (size(result), title.text, background.get("fill")) == ((200, 200), None, "#ffffff")
    assert shapes(result) == [
        ("path", {"d": "M1.0 2.0L3.0 4.0"} | outline(10)),
        ("rect", {"x": "2.0", "y": "3.0", "width": "28.0", "height": "38.0"} | outline(2)),
        circle(1, 2, 3),
        ("text", label(1, 2 + ASCENT, "#000000")),
    ]
    assert text.text == "hi"


def test_values(display):
    result = display(
        '&display{text=["a\\"",X,(b,1),{c}], x=-5+1, y=X*2, bold, color=green} :- X=-3.'
    )
    bold = {"stroke": "#00ff00", "stroke-width": "0.8"}
    assert shapes(result) == [("text", label(-4, -6 + ASCENT, "#00ff00") | bold)]
    assert picture(result)[-1].text == 'a"-3b1c'


def test_only_true_atoms_and_conditions_are_drawn(display):
    program = "{a;b}. :- a. :- not b. &display{circle,x=1,y=1,r=1} :- a. "
    result = display(program + "&display{circle,x=2,y=2,r=2 : a; circle,x=300,y=3,r=3 : b}.")
    assert (size(result), shapes(result)) == ((303, 200), [circle(300, 3, 3)])


def test_unknown_things_are_noted(display, tmp_path):
    result = display("&display{star, x=1; circle, x=1, y=1, r=1, colour=red}.")
    note = "passed over the unknown shape star, the unknown attribute colour of circle"
    assert (len(shapes(result)), result.stderr) == (1, f"{tmp_path / 'd.lp'}: {note}\n")


def test_a_drawings_n_is_no_board(display):
    assert size(display("#const n=400. &display{window, w=n, h=n}.")) == (400, 400)


def test_an_integer_is_a_colour(display):
    assert (
        picture(display("&display{circle, x=1, y=1, r=1, color=16711935}."))[-1].get("fill")
        == "#ff00ff"
    )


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


def test_text_has_the_courses_measures(pygame, display, tmp_path):
    display('&display{text="H", x=5, y=5, size=80}.', tmp_path / "p.png")
    image = pygame.image.load(tmp_path / "p.png")
    dark = [y for y in range(image.get_height()) if image.get_at((15, y)).r < 128]
    assert (dark[0], dark[-1] + 1) == pytest.approx((11, 69), abs=1)  # the edges are smoothed


def image_size(display, path):
    image = picture(display(f'&display{{image="{path.as_posix()}", x=0, y=0}}.'))[-1]
    return int(image.get("width")), int(image.get("height"))


@pytest.mark.parametrize(
    "header",
    [
        b"BM" + bytes(12) + struct.pack("<IHHHH", 12, 7, 5, 1, 24),
        b"\xff\xd8\xff\xff\xff\xe0\0\4ab\xff\xff\xc0\0\x11\x08\0\5\0\7\3",
    ],
    ids=["OS/2 bitmap", "JPEG with fill bytes"],
)
def test_rare_image_headers(header, display, write):
    assert image_size(display, write("a", header)) == (7, 5)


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
        ("#const n=100000. #program base. seg(P,0) :- P = 1..n*n.", "size limit"),
        ("a. #show a/0.", "nothing to draw"),
    ],
)
def test_bad_drawings(program, words, display):
    assert_fails(display(program), 2, words)


def test_size_is_supplied_unless_the_program_has_its_own(display):
    program = "#const n=7. &display{circle, x=1, y=1, r=R} :- size(R)."
    assert shapes(display(program)) == [circle(1, 1, 7)]
    for own in ("size(30).", "1 { size(30) } 1."):
        assert shapes(display(f"{program} {own}")) == [circle(1, 1, 30)]


def test_text_stays_text(display):
    nasty = "</text><script>&amp;"
    result = display(f'&display{{window, caption="{nasty}"; text="{nasty}", x=1, y=1}}.')
    assert [element.text for element in picture(result)] == [nasty, None, nasty]


@pytest.mark.parametrize("facts", [FACTS02, "#const n=4. board_rows(3). black(0). white(7)."])
def test_masyu_is_painted_grid_then_loop_then_circles(facts):
    result = call("display", "-", "-o", "-", stdin=facts + KB.read_text() + DRAWING.read_text())
    names = [name for name, _ in shapes(result)]
    assert [name for name, _ in groupby(names)] == ["path", "rect", "circle"]
    width, height = size(result)
    assert (width == height) == (facts == FACTS02)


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


@pytest.mark.parametrize("suffix", ["png", "jpg", "bmp"])
def test_image_sizes(pygame, suffix, display, tmp_path):
    pygame.image.save(pygame.Surface((7, 5)), tmp_path / f"a.{suffix}")
    assert image_size(display, (tmp_path / f"a.{suffix}").rename(tmp_path / "a")) == (7, 5)


def test_outlines_grow_inward(pygame, display, tmp_path):
    display("&display{rectangle, x=10, y=10, w=20, h=20, width=4, color=red}.", tmp_path / "p.png")
    image = pygame.image.load(tmp_path / "p.png")
    assert [image.get_at((x, 20)).g < 128 for x in (9, 10, 13, 14)] == [False, True, True, False]


@needs("rsvg-convert")
def test_svg_and_png_agree(pygame, tmp_path, monkeypatch):
    monkeypatch.chdir(EXAMPLES / "drawing")
    for name in ("a.svg", "a.png"):
        assert call("display", "elements.lp", "-o", tmp_path / name).stderr == ""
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
