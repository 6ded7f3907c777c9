"""The benchmark's table for `puzzlelab play`: making a page, and a move in Chromium."""

import statistics
from itertools import pairwise
from pathlib import Path

import chromium
from shapes import store
from tables import ROOT, cell, timed

import puzzlelab as lab

STOPWATCH = Path(__file__).with_name("stopwatch.js")
GAP = 10  # segments that stay undrawn, so that the puzzle is never finished
MOVES = 60


def play(options, folder):
    side = 10 if options.tiny else 40
    large = lab.generate("masyu", side, side, level="easy", seed=options.seed)
    maze = lab.generate("hourmaze", 8, 6, level="hard", seed=options.seed)
    small = lab.generate("masyu", 10, 10, level="hard", seed=options.seed)
    print("| Page | Size | Making it takes |\n|---|---|---|")
    make_page("Hard 8×6 maze and hard 10×10 Masyu", [maze, small], options, folder)
    page = make_page(f"Easy {side}×{side} Masyu", [large], options, folder)
    time_moves(page, large, GAP if options.tiny else MOVES)


def make_page(name, puzzles, options, folder):
    paths = [store(folder, f"{number}.txt", puzzle) for number, puzzle in enumerate(puzzles)]
    page = folder / f"{len(puzzles)}.html"
    run = timed(ROOT, ["puzzlelab", "play", *paths, "-o", page], options)
    assert run.status == 0, run.errors or "cut off: give a longer --cutoff"
    print(f"| {name} | {page.stat().st_size / 1000:.0f} kB | {cell(run)} |", flush=True)
    return page


def cells_in_order(loop):
    """List the cells of a loop as one meets them along it."""
    neighbours = {}
    for one, other in sorted(loop):
        neighbours.setdefault(one, []).append(other)
        neighbours.setdefault(other, []).append(one)
    cells = list(min(loop))
    while len(cells) < len(loop):
        (following,) = set(neighbours[cells[-1]]) - {cells[-2]}
        cells.append(following)
    return cells


def time_moves(page, puzzle, moves):
    from playwright.sync_api import sync_playwright  # optional

    program = chromium.find_chromium()
    assert program, "there is no Chromium on PATH, or where PUZZLE_CHROMIUM says"
    (loop,) = puzzle.answers(2)
    cells = cells_in_order(loop)[:-GAP]
    drawn = []
    for pair in pairwise(cells[:-moves]):
        drawn.append({"layer": "chosen", "key": f"{min(pair)},{max(pair)}", "on": True})

    headings = "Median | Slowest | CPU of the page's thread | CPU with the pixels"
    print(f"\n| A move, with {len(drawn):,} segments drawn | {headings} |\n|---|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=chromium.FLAGS)
        for name, device in {"Mouse": chromium.DESKTOP, "Touch, 360 px": chromium.PHONE}.items():
            player = chromium.Player(browser.new_context(**device))
            player.page.goto(page.as_uri())
            player.page.get_by_label("Colour each piece of line").check()  # the slower way
            player.page.evaluate("edits => current.game.play(edits)", drawn)
            places = [player.centre(*divmod(each, puzzle.columns)) for each in cells[-moves - 1 :]]
            drag = player.touch_drag if device is chromium.PHONE else player.drag
            figures = time_drag(player, drag, places)
            print(f"| {name} |", " | ".join(f"{ms:.1f} ms" for ms in figures), "|", flush=True)
            player.page.context.close()


def time_drag(player, drag, places):
    """Return a row's figures, in milliseconds for one move."""
    context = player.page.context
    devtools = context.new_cdp_session(player.page)
    player.page.evaluate(f"() => {{ {STOPWATCH.read_text()} }}")
    before = cpu_seconds(context.browser)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    drag(*places)
    player.next_frame()
    metrics = {m["name"]: m["value"] for m in devtools.send("Performance.getMetrics")["metrics"]}
    with_pixels = cpu_seconds(context.browser) - before

    times = player.page.evaluate("window.moveTimes")
    # A browser takes a finger's first few pixels for a tap, so some moves may come as one.
    assert len(times) > len(places) / 2 and not player.faults, (times, player.faults)
    cpu = [1000 * seconds / len(times) for seconds in (metrics["TaskDuration"], with_pixels)]
    return [statistics.median(times), max(times), *cpu]


def cpu_seconds(browser):
    """Add up the CPU time of the processes that run pages and make their pixels."""
    session = browser.new_browser_cdp_session()
    processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(each["cpuTime"] for each in processes if each["type"] in ("renderer", "GPU"))
