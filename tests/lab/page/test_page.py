"""The command `play`, and the page around the boards."""

import re
import webbrowser

import pytest
from page_marks import ask, puzzles_in, shown
from support import EXAMPLES, ROOT

import puzzlelab
from puzzlelab import cli

MAZE = "4\n3\nB x x 2\n- - -\nx 5 x x\n  - - -\nx x x x\n"
MAZE_SOLVED = "BC12\n6543\n789A\n"
MASYU = ROOT / "masyu/masyu02.txt"
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("denied", "SecurityError"); }
});"""
# As release 30df255 left them: MAZE in a trial, with notes and a hint, and RIM_MASYU just begun.
RIM_MASYU = "1 . . 0 .\n. . . . .\n0 . . . .\n. . . . 1\n"
SAVED_GAMES = {
    "puzzlelab:e5bc66b623773fc7": '967822182 {"marks":{"chosen":["4,6","10,9"],"crossed":["6,9"],'
    '"pencil":["6,4"]},"beforeTrial":{"chosen":["4,6"],"crossed":["6,9"],"pencil":["6,4"]},'
    '"seconds":3720,"hintsUsed":1}',
    "puzzlelab:867051264080dc9f": '413865136 {"marks":{"chosen":["0,1"],"crossed":["1,6"],'
    '"pencil":[]},"beforeTrial":null,"seconds":65,"hintsUsed":0}',
}
FILL_STORAGE = "Storage.prototype.setItem = () => { throw new DOMException('full'); };"


def status_of(*arguments):
    with pytest.raises(SystemExit) as ending:
        cli.main(["play", *map(str, arguments)])
    return ending.value.code


def write_hour(player, row, column, hour):
    player.page.mouse.click(*player.centre(row, column))
    player.page.keyboard.type(hour)


def load_text(player, text):
    player.page.fill("#progress-text", text)
    player.click("#paste")


def test_a_puzzle_without_a_solution_is_refused(write, tmp_path, capfd):
    impossible = write("none.txt", MAZE.replace("B", "9"))
    assert status_of(MASYU, impossible, "-o", tmp_path / "club.html") == 1
    assert "none.txt: no solution" in capfd.readouterr().err
    assert not (tmp_path / "club.html").exists()


def test_a_large_puzzle_is_refused_before_any_is_solved(write, tmp_path, capfd):
    impossible = write("none.txt", MAZE.replace("B", "9"))  # solving it would end with status 1
    large = write("large.txt", ("1" + " ." * 40 + "\n") * 40)
    assert status_of(impossible, large, "-o", tmp_path / "club.html") == 2
    assert re.search("large.txt: 41x40 .* at most 1600", capfd.readouterr().err)


def test_a_pages_name_ends_in_html(tmp_path, capfd):
    assert status_of(MASYU, "-o", tmp_path / "club.txt") == 2
    assert "club.txt: a page's name must end in .html" in capfd.readouterr().err


def test_an_input_is_never_overwritten(write, tmp_path):
    assert status_of(write("maze.html", MAZE), "-o", tmp_path / "maze.html") == 2
    assert (tmp_path / "maze.html").read_text() == MAZE


def test_without_a_file_name_the_browser_gets_the_page(write, tmp_path, capfd, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", opened.append)  # None says that there is no browser
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    assert status_of(write("one.txt", MAZE)) == 0
    assert status_of(write("two.txt", MAZE), write("twin.txt", MAZE)) == 0
    (page,) = (tmp_path / "puzzlelab-pages").iterdir()
    assert opened == [page.as_uri(), page.as_uri()]
    assert [puzzle["name"] for puzzle in puzzles_in(page)] == ["two"]
    notes = capfd.readouterr().err
    assert str(page) in notes
    assert "no browser" in notes
    assert "twin.txt: the same puzzle" in notes


@pytest.mark.parametrize("verb", ["play", "draw"])
def test_a_title_is_shown_and_not_called_skipped(verb, tmp_path, capfd):
    path, page = tmp_path / "puzzle.txt", tmp_path / "page.html"
    path.write_text(f"Round the rim\n{RIM_MASYU}")
    with pytest.raises(SystemExit):
        cli.main([verb, str(path), "-o", str(page)])
    assert ">Round the rim<" in page.read_text("utf-8")
    assert "skipped" not in capfd.readouterr().err


def test_titles_and_names_stay_text(play, tmp_path):
    title = "</script></title><b>$data & ñ 👩\u200d🏫<!--"
    path = tmp_path / "a&amp;b 'c' $title.txt"
    path.write_text(MAZE)
    page = play(path, f"{title}\n{RIM_MASYU}", "--title", title).page
    assert page.locator(".list-words span").all_text_contents() == [path.stem, title]
    assert page.is_hidden("#too-old")
    assert page.title() == page.text_content("h1") == title
    assert str(tmp_path) not in page.content()


def test_the_policy_lets_the_page_ask_for_nothing(play):
    player = play(MAZE)
    refused = player.page.evaluate("""() => new Promise((done) => {
        addEventListener("securitypolicyviolation", (event) => done(event.effectiveDirective));
        fetch("data:,nothing").then(() => done("allowed"), () => {});
    })""")
    assert refused == "connect-src"
    player.next_frame()
    player.faults.clear()  # the browser reports the refusal as an error


def test_moves_and_trials_by_buttons_and_keys(play):
    player = play(MAZE)
    page = player.page
    write_hour(player, 1, 0, "6")
    player.click("#undo")
    assert shown(player) == set()
    page.keyboard.press("Control+y")
    page.keyboard.press("t")
    write_hour(player, 2, 0, "9")
    assert "onsecutive" in page.inner_text("#status")
    page.reload()  # the trial is saved too
    player.click("#trial-reject")
    assert shown(player) == {(4, 6)}
    assert page.text_content("#status") == ""
    player.click("#trial")
    write_hour(player, 2, 0, "7")
    page.keyboard.press("t")
    page.keyboard.press("Shift+T")
    assert shown(player) == {(4, 6), (8, 7)}
    player.click("#restart")
    assert shown(player) == set()
    page.keyboard.press("Control+z")
    assert shown(player) == {(4, 6), (8, 7)}


def test_games_that_an_earlier_release_saved_open_whole(play):
    player = play(MAZE, RIM_MASYU, stored=SAVED_GAMES)
    assert shown(player) == {(4, 6), (10, 9)}
    assert (shown(player, "crossed"), shown(player, "pencil")) == ({(6, 9)}, {(6, 4)})
    player.click("#trial-reject")
    assert shown(player) == {(4, 6)}
    load_text(player, MAZE_SOLVED)
    assert re.search(r"Solved in 1:02:\d\d, with 1 hint\.", player.page.inner_text("#finish"))
    player.click("#next")
    assert (shown(player), shown(player, "crossed")) == ({(0, 1)}, {(1, 6)})
    assert re.fullmatch(r"1:\d\d", player.page.inner_text("#clock"))


def test_a_finish_survives_a_page_made_anew(make_page, open_page, tmp_path):
    club = tmp_path / "club.html"
    club.write_bytes(make_page(MAZE).read_bytes())
    player = open_page(club)
    page = player.page
    page.keyboard.press("h")
    load_text(player, MAZE_SOLVED)
    finish = page.inner_text("#finish")
    assert re.search(r"Solved in 0:\d\d, with 1 hint\.", finish)

    club.write_bytes(make_page(MASYU, MAZE).read_bytes())
    page.reload()
    assert page.inner_text("#solved-count") == "1 of 2 solved"
    assert re.search(r"Hour Maze 4×3, easy\s+✓ solved", page.inner_text("#list"))
    player.click("#list li:last-child button")
    page.reload()
    assert page.inner_text("#finish").startswith(finish.strip())
    player.click("#next")
    assert "Masyu" in page.inner_text("#heading")
    assert "white circle" in page.inner_text("#rules")
    assert "Cross an edge out" in page.inner_text("#how")
    assert page.evaluate("document.getElementById('example').decode().then(() => true)")


def test_a_second_tab_loses_nothing_of_the_first(play):
    first = play(MAZE)
    second = first.page.context.new_page()
    second.goto(first.page.url)
    second.evaluate("void (heard = new Promise((done) => addEventListener('storage', done)))")
    write_hour(first, 1, 0, "6")
    second.evaluate("heard")
    second.reload()
    assert second.locator(".maze-written").all_text_contents() == ["6"]


def test_damaged_work_is_named_and_play_goes_on(play):
    player = play(MAZE)
    write_hour(player, 1, 0, "6")
    stored = ask(player, "() => ({...localStorage})")
    player = play(MAZE, stored={name: text.replace("4,6", "4,66") for name, text in stored.items()})
    assert "damaged" in player.page.inner_text("#storage-note")
    write_hour(player, 2, 0, "7")
    assert shown(player) == {(8, 7)}


@pytest.mark.parametrize("script", [REFUSE_STORAGE, FILL_STORAGE], ids=["refused", "full"])
def test_without_storage_play_goes_on_and_says_so(play, script):
    player = play(MASYU, MAZE, before=script)
    assert "not saving" in player.page.inner_text("#storage-note")
    player.click("#list li:last-child button")
    write_hour(player, 1, 0, "6")
    player.click("#list li:first-child button")
    player.click("#list li:last-child button")
    assert shown(player) == {(4, 6)}


def test_progress_is_copied_and_pasted_as_text(play):
    player = play(MAZE)
    write_hour(player, 1, 0, "6")
    player.click("#copy")
    text = player.page.input_value("#progress-text")
    assert puzzlelab.hint(puzzlelab.parse(MAZE), text).verdict != "mistake"
    load_text(player, (EXAMPLES / "sol1.txt").read_text())
    assert player.page.inner_text("#progress-note").startswith("Not loaded")
    assert shown(player) == {(4, 6)}
    player.click("#restart")
    load_text(player, text)
    assert shown(player) == {(4, 6)}


def test_pencil_marks_go_through_hint_and_come_back(play, write, capfd):
    player = play(MAZE)
    player.page.mouse.click(*player.centre(2, 3))
    player.page.keyboard.type("p34")  # neither is right
    player.click("#copy")
    progress = write("progress.txt", player.page.input_value("#progress-text"))
    for _ in range(2):
        with pytest.raises(SystemExit) as ending:
            cli.main(["hint", str(write("maze.txt", MAZE)), str(progress), "--save"])
        assert ending.value.code == 0
        for text in (capfd.readouterr().out, progress.read_text()):
            assert text.count("pencil marks") == 1
            player.click("#restart")
            assert ask(player, "load", text)["pencil"] == [[11, 3], [11, 4]]


@pytest.mark.parametrize(
    ("new", "old"),
    [("class Game {", "class Game {{"), ("<script>", "<script>delete Array.prototype.at;")],
    ids=["syntax", "function"],
)
def test_a_browser_that_is_too_old_gets_a_message(make_page, open_page, write, new, old):
    without_policy = re.sub("<meta http-equiv.*", "", make_page(MAZE).read_text("utf-8"))
    player = open_page(write("old.html", without_policy.replace(new, old)))
    assert "Safari 15.4" in player.page.inner_text("body")
    assert player.page.is_hidden("#play")
    player.faults.clear()


def test_a_phone_shows_the_board_with_its_controls_and_a_hint(play):
    player = play(MASYU, MAZE, phone=True, viewport={"width": 360, "height": 640})
    page = player.page

    def assert_in_view(*selectors):
        for selector in selectors:
            box = page.locator(selector).bounding_box()
            assert 0 <= box["x"] <= page.viewport_size["width"] - box["width"], selector
            assert 0 <= box["y"] <= page.viewport_size["height"] - box["height"], selector

    for index in range(2):
        page.locator("#list button").nth(index).tap()
        assert_in_view("#board", "#tools", "#moves", "#hint-panel")
        for _stage in range(3):
            page.tap("#hint-next")
        assert_in_view("#board", "#hint-panel")
        assert page.evaluate("document.documentElement.scrollWidth") == 360

    page.evaluate("document.getElementById('hint-text').textContent = 'A long one. '.repeat(50)")
    with_hint = player.board.bounding_box()
    player.touch("touchStart", player.centre(1, 0))
    page.keyboard.press("Escape")
    assert page.is_hidden("#hint-words")
    assert player.board.bounding_box() == pytest.approx(with_hint, abs=1)
    player.touch("touchEnd")

    page.set_viewport_size({"width": 740, "height": 360})
    player.next_frame()
    assert_in_view("#board", "#tools", "#moves", "#hint-panel")


def test_the_theme_follows_the_system_then_the_player_and_never_the_printer(play):
    player = play(MAZE, phone=True, color_scheme="dark")
    page = player.page
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    page.emulate_media(media="print")
    assert page.evaluate(background) == "rgb(255, 255, 255)"
    assert page.is_visible("#board")
    assert page.is_visible("#rules")
    assert page.locator("button:visible").count() == 0
    page.emulate_media(media="screen")
    player.click("#theme")
    page.reload()
    assert page.evaluate(background) != dark
