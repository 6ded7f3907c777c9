import itertools
import os
from pathlib import Path

import pytest
from chromium import DESKTOP, FLAGS, PHONE, Player, find_chromium

from puzzlelab import cli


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
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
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


@pytest.fixture
def open_page(browser):
    """Open a page with empty storage, and return its Player.

    `before` is a script to run ahead of the page's own. Other options go to Playwright's context.
    The test fails if the page has an error, or asks for anything outside.
    """
    players = []

    def open_page(path, phone=False, before=None, **options):
        device = PHONE if phone else DESKTOP
        player = Player(browser.new_context(**(device | options)))
        players.append(player)
        if before:
            player.page.add_init_script(before)
        player.page.goto(path.as_uri())
        return player

    yield open_page
    faults = []
    for player in players:
        player.page.context.close()
        faults += player.faults
    assert faults == []


@pytest.fixture
def play(browser, make_page, open_page):
    """Make a page of these puzzles and open it."""

    def play(*given, **options):
        return open_page(make_page(*given), **options)

    return play
