import itertools
import os
from pathlib import Path

import pytest
from chromium import DESKTOP, FLAGS, PHONE, Player, find_chromium

from puzzlelab import cli

# Chromium does without a stand-in for a graphics card, the pages behind its address bar, and new
# processes and frames for each page. They would take half of the tests' time.
THRIFTY_FLAGS = [
    "--disable-gpu",
    "--disable-site-isolation-trials",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "RenderDocument,SpareRendererForSitePerProcess,PaintHolding,MediaRouter,OptimizationHints",
]
# Chromium gives all files the same storage, so the last test's page can prepare it for the next.
REPLACE_STORAGE = """stored => {
    localStorage.clear();
    Object.assign(localStorage, stored);
    Storage.prototype.setItem = () => {}; // or this page would save its game as it is left
}"""


def do_without(reason):
    if os.environ.get("PUZZLE_NEEDS_BROWSER"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def browser():
    try:
        from playwright.sync_api import sync_playwright  # optional
    except ImportError:
        do_without('Playwright is not installed; pip install ".[browser]" adds it')
    program = find_chromium()
    if program is None:
        do_without("there is no Chromium on PATH, or where PUZZLE_CHROMIUM says")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS + THRIFTY_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def make_page(tmp_path_factory):
    """Run `puzzlelab play` and return the page's path.

    A puzzle is a Path, or its text. Other strings are flags. The same call gives the same file.
    """
    folder = tmp_path_factory.mktemp("pages")
    numbers = itertools.count(1)
    pages = {}

    def as_argument(given):
        if isinstance(given, Path) or "\n" not in given:
            return str(given)
        path = folder / f"puzzle{next(numbers)}.txt"
        path.write_text(given, encoding="utf-8")
        return str(path)

    def make_page(*given):
        if given not in pages:
            page = folder / f"page{next(numbers)}.html"
            with pytest.raises(SystemExit) as ending:
                cli.main(["play", *map(as_argument, given), "-o", str(page)])
            assert not ending.value.code
            pages[given] = page
        return pages[given]

    return make_page


@pytest.fixture(scope="session")
def players(browser, tmp_path_factory):
    """A desktop and a phone, by whether it is the phone. All tests share these two tabs."""
    blank = tmp_path_factory.mktemp("blank") / "blank.html"
    blank.write_text("<!DOCTYPE html>")
    players = {}
    for phone, device in {False: DESKTOP, True: PHONE}.items():
        players[phone] = Player(browser.new_context(**device))
        players[phone].page.goto(blank.as_uri())
    return players


@pytest.fixture
def open_page(players):
    """Open a page, and return its Player.

    `stored` is all that the browser's storage holds, and `before` a script to run ahead of the
    page's own. The test fails if the page has an error, or asks for anything outside.
    """
    used = []

    def open_page(path, phone=False, viewport=None, color_scheme="light", stored=None, before=None):
        player = players[phone]
        player.page.evaluate(REPLACE_STORAGE, stored or {})
        if before:  # such a script stays with its tab
            player = Player(player.page.context)
            player.page.add_init_script(before)
        used.append(player)
        player.page.set_viewport_size(viewport or (PHONE if phone else DESKTOP)["viewport"])
        player.page.emulate_media(media="screen", color_scheme=color_scheme)
        player.page.goto(path.as_uri())
        return player

    yield open_page
    faults = []
    for player in used:
        player.page.evaluate("document.body.hidden = true")  # or its clock is painted on and on
        shared = [each.page for each in players.values()]
        for tab in player.page.context.pages:
            if tab not in shared:
                tab.close()
        faults += player.faults
        player.faults.clear()
    assert faults == []


@pytest.fixture
def play(browser, make_page, open_page):
    """Make a page of these puzzles and open it."""

    def play(*given, **options):
        return open_page(make_page(*given), **options)

    return play
