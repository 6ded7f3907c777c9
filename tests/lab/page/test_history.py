"""No slip loses work: Undo, double taps, a second tab, and a storage that is short of room."""

import json
from random import Random

import pytest
from page_marks import all_pairs, ask, progress_with, shown

import puzzlelab

MAZE = "4\n3\nB x x 2\n- - -\nx 5 x x\n  - - -\nx x x x\n"
MASYU = "1 . . 0 .\n. . . . .\n0 . . . .\n. . . . 1\n"
DEPTH = 500  # as docs/playing.md says
BUTTONS = ["#undo", "#undo", "#redo", "#restart", "#trial", "#trial-accept", "#trial-reject"]
KEYS = ["Control+z", "Control+y", "t", "Shift+T", "Shift+R"]
# The marks, those of them that are drawn as on trial, and whether a trial is going on.
BOARD = """() => JSON.stringify([
    Object.values(marksShown()).map((pairs) => pairs.sort()),
    all("#board [class*=trial]").map(pairDrawn).sort(),
    element("play").classList.contains("is-on-trial"),
])"""
# Undo as far as it goes, and return every board on the way.
BOARDS_BY_UNDO = f"""() => {{
    const board = {BOARD};
    const boards = [board()];
    document.body.hidden = true;
    while (element("undo").ariaDisabled === "false") {{
        element("undo").click();
        boards.push(board());
    }}
    document.body.hidden = false;
    return boards;
}}"""
SMALL_STORAGE = """{
    const store = Storage.prototype.setItem;
    Storage.prototype.setItem = function (name, text) {
        if (Object.values({...this, [name]: text}).join("").length > 600) {
            throw new DOMException("full", "QuotaExceededError");
        }
        store.call(this, name, text);
    };
}"""


def load_each_of(player, puzzle, marks):
    """Load one board for each list of marks, each as a move."""
    texts = [str(progress_with(puzzle, crossed=crossed)) for crossed in marks]
    ask(player, "texts => texts.forEach(load) ?? null", texts)


def middle(player, selector):
    box = player.page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(player, selector):
    player.page.locator(selector).scroll_into_view_if_needed()
    player.page.mouse.dblclick(*middle(player, selector))


def act_at_random(player, puzzle, chance):
    """Do one thing that makes at most one move, and return its name."""
    page = player.page
    row, column = chance.randrange(puzzle.rows), chance.randrange(puzzle.columns - 2)
    start, end = player.centre(row, column), player.centre(row, column + 2)
    action = chance.choice(["mark"] * 6 + BUTTONS + KEYS + ["pinch", "load", "reload"])
    if action == "mark" and puzzle.kind == "hourmaze":
        player.touch_drag(start)
        page.keyboard.type(chance.choice("wpx") + chance.choice("2345abc"))
    elif action == "mark":
        player.touch_drag(start, end)
    elif action == "pinch":
        player.touch("touchStart", start)
        player.touch("touchMove", end)
        player.touch("touchStart", end, start)
        player.touch("touchEnd")
    elif action == "load":
        load_each_of(player, puzzle, [chance.sample(all_pairs(puzzle), 2)])
    elif action == "reload":
        page.reload()
    elif action in KEYS:
        page.keyboard.press(action)
    else:
        player.click(action)
    return action


@pytest.mark.parametrize("text", [MAZE, MASYU], ids=["maze", "masyu"])
def test_undo_reaches_every_board_that_was_shown(play, text):
    player = play(text, phone=True)
    chance = Random(1)
    puzzle = puzzlelab.parse(text)
    boards = [ask(player, BOARD)]  # the history, as the manual describes it
    place = 0
    for _ in range(50):
        action = act_at_random(player, puzzle, chance)
        board = ask(player, BOARD)
        if action in ("#undo", "Control+z"):
            place = max(place - 1, 0)
        elif action in ("#redo", "Control+y"):
            place = min(place + 1, len(boards) - 1)
        elif action not in ("pinch", "reload") and board != boards[place]:
            boards += [board] if place == len(boards) - 1 else [boards[place], board]
            place = len(boards) - 1
        assert board == boards[place], action
    assert len(set(boards)) > 10
    player.page.reload()
    ask(player, "moves => moves.map(() => element('redo').click())", boards)
    assert ask(player, BOARDS_BY_UNDO) == boards[::-1]


def test_undo_goes_as_deep_as_stated_and_no_deeper(play):
    player = play(MASYU)
    ask(player, "moves => moves.map((id) => element(id).click())", ["trial", "trial-accept"] * 260)
    player.page.reload()
    assert len(ask(player, BOARDS_BY_UNDO)) == DEPTH + 1


def test_another_tab_undoes_a_restart_and_finds_the_trial_as_it_was(play):
    first = play(MASYU)
    first.drag(first.centre(0, 0), first.centre(0, 1))
    first.click("#trial")
    first.drag(first.centre(1, 0), first.centre(1, 1))
    on_trial = ask(first, BOARD)
    assert json.loads(on_trial)[1:] == [[[5, 6]], True]
    first.click("#trial-reject")
    first.click("#restart")
    second = first.page.context.new_page()
    second.goto(first.page.url)
    second.keyboard.press("Control+z")
    second.keyboard.press("Control+z")
    first.page.wait_for_selector("#play.is-on-trial")
    assert ask(first, BOARD) == on_trial


def test_a_full_storage_loses_history_before_any_board(play):
    player = play(MAZE, MASYU, before=SMALL_STORAGE)
    maze, masyu = puzzlelab.parse(MAZE), puzzlelab.parse(MASYU)
    load_each_of(player, maze, [[pair] for pair in all_pairs(maze)[:12]])
    player.page.reload()
    assert 2 < len(ask(player, BOARDS_BY_UNDO)) < 12
    load_each_of(player, maze, [[(1, 5)]])
    player.click("#list li:last-child button")
    load_each_of(player, masyu, [all_pairs(masyu)])
    assert player.page.text_content("#storage-note") == ""
    player.page.reload()
    assert shown(player, "crossed") == set(all_pairs(masyu))
    player.click("#list li:first-child button")
    assert shown(player, "crossed") == {(1, 5)}

    load_each_of(player, maze, [all_pairs(maze)])  # this board alone is too large
    ask(player, "() => [1, 0].map((index) => all('#list button')[index].click())")
    assert "not saving" in player.page.inner_text("#storage-note")


def test_buttons_keep_their_places_and_a_double_tap_is_one_tap(play):
    player = play(MAZE, MASYU, phone=True)
    page = player.page
    places = [middle(player, button) for button in BUTTONS]
    double_tap(player, "#trial")
    assert [middle(player, button) for button in BUTTONS] == places
    player.touch_drag(player.centre(1, 0))
    double_tap(player, "[data-hour='6']")
    double_tap(player, "#trial-accept")
    assert json.loads(ask(player, BOARD)) == [[[[4, 6]], [], []], [], False]
    double_tap(player, "#undo")  # this one repeats
    assert json.loads(ask(player, BOARD)) == [[[], [], []], [], True]

    page.evaluate("heard = []; document.addEventListener('pointerdown', () => heard.push(1))")
    double_tap(player, "#list li:last-child button")  # the page scrolls under the finger
    assert "Masyu" in page.inner_text("#heading")
    assert page.evaluate("heard.length") == 1


def test_a_pause_covers_the_board_and_stops_the_clock_and_the_keys(play):
    skippable = "{ const now = performance.now.bind(performance); window.skipped = 0;"
    player = play(MAZE, before=skippable + "performance.now = () => now() + skipped; }")
    page = player.page
    player.page.mouse.click(*player.centre(1, 0))
    player.click("#pause")
    on_top = page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", player.centre(0, 0))
    assert on_top == "cover"
    page.keyboard.type("7th")
    page.evaluate("skipped += 3_600_000")
    player.click("#resume")
    page.wait_for_selector("#board:focus")
    page.evaluate("skipped += 120_000")
    page.keyboard.type("6")
    assert ask(player, BOARDS_BY_UNDO)[1:] == ["[[[],[],[]],[],false]"]
    assert page.inner_text("#clock").startswith("2:")
