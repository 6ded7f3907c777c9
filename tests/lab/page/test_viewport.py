import pytest
from page_marks import shown
from support import EXAMPLES

import puzzlelab as lab

SIDE = 14  # too many cells for a phone's width
OVERFLOWING = """[...document.querySelectorAll("html, #play, #play div, button")]
    .filter((each) => each.scrollWidth > each.clientWidth + 1
        || (each.tagName !== "HTML" && each.scrollHeight > each.clientHeight + 1))
    .map((each) => each.id || each.textContent)"""


@pytest.fixture(scope="module")
def large():
    return str(lab.generate("masyu", SIDE, SIDE, level="easy", seed=1))


def near(place):
    return pytest.approx(place, abs=1)


def cell_width(player):
    left, _ = player.place(0, 0)
    right, _ = player.place(1, 0)
    return right - left


def press(player, name):
    player.click(f'role=button[name="{name}"s]')


def progress(player):
    """Return the marks, as the page copies them out."""
    player.page.locator("#copy").dispatch_event("click")
    return player.page.locator("#progress-text").input_value()


def test_two_fingers_zoom_and_pan_and_leave_no_mark(play, large):
    player = play(large, phone=True)
    empty = progress(player)
    player.touch_drag(player.centre(6, 6), player.centre(7, 6))
    drawn = progress(player)
    assert drawn != empty
    press(player, "Undo")

    # The first finger slides over a cell before the second lands.
    width = cell_width(player)
    player.touch("touchStart", player.centre(6, 4))
    player.touch("touchMove", player.centre(6, 5))
    player.next_frame()
    assert progress(player) != empty
    player.touch("touchStart", player.centre(6, 5), player.centre(6, 8))
    left, right = player.centre(8, 3), player.centre(8, 9)
    player.touch("touchMove", left, right)
    player.next_frame()
    assert cell_width(player) == pytest.approx(2 * width, rel=0.02)
    assert player.centre(6, 5) == near(left)
    assert player.centre(6, 8) == near(right)

    # One finger is lifted, and the other slides on.
    player.lift(1)
    player.touch("touchMove", player.centre(4, 5))
    player.touch("touchEnd")
    assert progress(player) == empty
    press(player, "Redo")
    assert progress(player) == drawn

    # The same drag, now on the zoomed board, erases the segment and scrolls nothing.
    start = player.centre(7, 6)
    player.touch_drag(start, player.centre(6, 6))
    assert progress(player) == empty
    assert player.centre(7, 6) == near(start)


def test_wheel_buttons_and_keys(play, large):
    player = play(large, viewport={"width": 360, "height": 740})
    page = player.page
    corner = player.place(0, 0)
    width = cell_width(player)

    pointed = player.centre(3, 9)
    page.mouse.move(*pointed)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -200)
    page.keyboard.up("Control")
    player.next_frame()
    assert cell_width(player) == pytest.approx(2 * width)
    assert player.centre(3, 9) == near(pointed)

    press(player, "Fit the whole board")
    assert player.place(0, 0) == near(corner)
    press(player, "Zoom in")
    assert cell_width(player) == pytest.approx(1.5 * width)

    # Panning stops at the board's edge, and the cursor takes the view with it.
    box = player.board.bounding_box()
    for key in ["+", "Home", "Home", "Home"]:
        player.board.press(key)
    left, _ = player.place(0, 0)
    assert box["x"] < left < box["x"] + cell_width(player) / 2
    for _ in range(SIDE):
        page.keyboard.press("ArrowRight")
    right, _ = player.place(SIDE, 0)
    assert right < box["x"] + box["width"]

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert cell_width(player) == pytest.approx(width)


def test_a_finger_of_a_pinch_may_miss_the_board(play, large):
    player = play(large, phone=True)
    player.touch_drag(player.centre(2, 2), player.centre(2, 5))
    drawn = progress(player)
    player.page.evaluate("scrollTo(0, 0)")
    box = player.board.bounding_box()
    outside = (box["x"] + 100, box["y"] + box["height"] + 10)

    # The first finger misses it.
    player.touch("touchStart", outside)
    player.touch("touchStart", outside, player.place(6, 6.5))
    player.lift(1)
    player.touch("touchEnd")
    assert progress(player) == drawn

    # The second finger of a pinch misses the board.
    width = cell_width(player)
    way = [player.centre(row, 4) for row in (12, 11, 8, 5)]
    player.touch("touchStart", way[0])
    player.touch("touchMove", way[1])
    player.touch("touchStart", way[1], outside)
    for place in way[2:]:
        player.touch("touchMove", place, outside)
    player.touch("touchEnd")
    player.next_frame()
    assert progress(player) == drawn
    assert cell_width(player) > 2 * width

    # The fingers land one after the other, and the one that misses it moves.
    player.page.keyboard.press("*")
    player.next_frame()
    box = player.board.bounding_box()
    x, y = box["x"] + 100, box["y"] + box["height"] + 10
    player.touch("touchStart", (x, y))
    player.touch("touchStart", (x, y), (x, y - 60), after=1)
    for step in range(1, 9):
        player.touch("touchMove", (x, y + 8 * step), (x, y - 60 - 25 * step))
        player.next_frame()
    player.touch("touchEnd")
    assert cell_width(player) > 1.5 * width
    assert progress(player) == drawn


def test_play_goes_on_while_a_thumb_rests_beside_the_board(play):
    player = play(EXAMPLES / "masyu02.txt", phone=True)
    thumb = (3, 300)
    way = [player.centre(0, column) for column in range(4)]
    player.touch("touchStart", way[0])
    player.touch("touchMove", way[1])
    player.touch("touchStart", way[1], thumb, after=1)  # it lands in the middle of a stroke
    player.touch("touchMove", way[2], thumb)
    player.touch("touchEnd")
    assert shown(player) == {(0, 1), (1, 2)}

    player.touch("touchStart", thumb)
    player.touch("touchStart", thumb, way[2], after=1)
    player.touch("touchMove", thumb, way[3])
    player.lift(1, way[3])
    player.touch("touchEnd")
    assert shown(player) == {(0, 1), (1, 2), (2, 3)}

    # On the board it makes a pinch, but the stroke is not lost.
    player.touch("touchStart", way[0])
    player.touch("touchMove", player.centre(1, 0))
    player.touch("touchStart", player.centre(1, 0), player.centre(5, 5), after=1)
    player.touch("touchEnd")
    assert (0, 6) not in shown(player)
    press(player, "Redo")
    assert (0, 6) in shown(player)


def test_the_pad_takes_taps_and_double_taps_while_a_thumb_rests(play):
    player = play(EXAMPLES / "dom1.txt", phone=True)
    thumb = (3, 300)
    box = player.page.locator("[data-hour='2']").bounding_box()
    button = (box["x"] + 20, box["y"] + 20)
    player.touch("touchStart", thumb)
    for place, after in [(player.centre(0, 1), 1), (button, 1), (button, 0.1)]:
        player.touch("touchStart", thumb, place, after=after)
        player.lift(1, place)
    player.touch("touchEnd")
    assert shown(player) == {(1, 2)}


def test_panning_reaches_every_edge_and_a_drag_stays_in_view(play, large):
    player = play(large, phone=True)
    player.page.keyboard.type("++")
    for stride, corner in [(130, 0), (-130, SIDE)]:
        for _swipe in range(4):
            player.touch("touchStart", (140, 300), (220, 300))
            for moved in (stride * 0.7, stride):
                player.touch("touchMove", (140 + moved, 300 + moved), (220 + moved, 300 + moved))
            player.touch("touchEnd")
        box = player.board.bounding_box()
        x, y = player.place(corner, corner)
        assert 0 < x - box["x"] < box["width"]
        assert 0 < y - box["y"] < box["height"]

    start = player.centre(SIDE - 1, SIDE - 1)
    top_row = SIDE - (y - box["y"]) / cell_width(player)
    player.touch_drag(start, (start[0], 1))
    assert top_row - 1 < min(shown(player))[0] // SIDE < top_row + 1


@pytest.mark.parametrize(
    ("width", "height", "text"), [(360, 640, 16), (320, 568, 21), (740, 360, 21)]
)
def test_every_message_is_shown_and_nothing_overflows(play, width, height, text):
    player = play(EXAMPLES / "dom1.txt", phone=True, viewport={"width": width, "height": height})
    player.set_text_size(text)
    try:
        player.page.reload()
        undo = player.page.locator("#undo").bounding_box()
        for key in ["ArrowRight", "5", "ArrowRight", "5", "0"]:
            player.page.keyboard.press(key)
        assert player.page.locator("#status p, #refusal:not(:empty)").count() == 3
        if height > width:
            assert player.page.locator("#undo").bounding_box() == pytest.approx(undo, abs=1)
        assert player.page.evaluate(OVERFLOWING) == []
    finally:
        player.set_text_size(16)
