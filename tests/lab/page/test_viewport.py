import pytest

import puzzlelab as lab

SIDE = 14  # too many cells for a phone's width, and few enough for a desktop's height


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

    # In a large window the board fits, so the buttons go and the zoom with them.
    press(player, "Zoom in")
    page.set_viewport_size({"width": 1280, "height": 1200})
    page.locator("#zoom").wait_for(state="hidden")
    player.board.press("+")
    box = player.board.bounding_box()
    assert SIDE * cell_width(player) < min(box["width"], box["height"])
