"""Put marks on a page's board through Load, and read what the picture then shows.

A mark is a pair of numbers: a cell and an hour, or the two cells of a segment. Cells count from 0,
row by row. Many boards are tried in one script, as each call into the browser is slow.
"""

import json
import re
from pathlib import Path

import puzzlelab

LOOKS = Path(__file__).with_name("looks.js").read_text()


def ask(player, script, given=None):
    """Run a function of one argument in the page, with those of looks.js at hand."""
    # One string of JSON passes to the browser and back much faster than many small values.
    whole = f"text => {{ {LOOKS}; return JSON.stringify(({script})(JSON.parse(text))); }}"
    return json.loads(player.page.evaluate(whole, json.dumps(given)))


def pairs(listed):
    return {tuple(pair) for pair in listed}


def shown(player, layer="chosen"):
    """Return the pairs that the picture shows as chosen, as crossed or in pencil."""
    return pairs(ask(player, "marksShown")[layer])


def ask_each(player, script, texts):
    """Run a function on each text. The page is hidden meanwhile, which saves laying it out."""
    for_all = f"""texts => {{
        document.body.hidden = true;
        const results = texts.map({script});
        document.body.hidden = false;
        return results;
    }}"""
    return ask(player, for_all, [str(text) for text in texts])


def ask_many(player, script, texts):
    """As `ask_each`, for a test of many boards that reads neither the storage nor the clipboard."""
    player.page.evaluate("""() => {
        Storage.prototype.setItem = () => {};
        navigator.clipboard.writeText = () => new Promise(() => {});
    }""")
    return ask_each(player, script, texts)


def load_each(player, texts):
    """Load each text, and return what `load` in looks.js tells of it."""
    return ask_each(player, "load", texts)


def puzzles_in(path):
    """Return the puzzles as they stand in a page's source."""
    data = re.search(r'type="application/json">(.*?)</script>', path.read_text("utf-8"))
    return json.loads(data[1])["puzzles"]


def cell_number(puzzle, row, column):
    return (row - 1) * puzzle.columns + column - 1


def written(board):
    """Return the pairs of a Solution or a Progress, without a maze's clues."""
    puzzle = board.puzzle
    clues = puzzlelab.start(puzzle).hours
    hours = {
        (cell_number(puzzle, *at), hour) for at, hour in board.hours.items() if at not in clues
    }
    return hours | {tuple(cell_number(puzzle, *end) for end in ends) for ends in board.segments}


def all_pairs(puzzle):
    """List what a player can mark."""
    columns = puzzle.columns
    cells = range(columns * puzzle.rows)
    if puzzle.kind == "hourmaze":
        clues = {cell_number(puzzle, *at) for at in puzzlelab.start(puzzle).hours}
        return [(cell, hour) for cell in cells if cell not in clues for hour in range(1, 13)]
    across = [(cell, cell + 1) for cell in cells if (cell + 1) % columns]
    return across + [(cell, cell + columns) for cell in cells[:-columns]]


def progress_with(puzzle, chosen=(), crossed=()):
    """Make these marks by the library's moves."""

    def place(cell):
        row, column = divmod(cell, puzzle.columns)
        return row + 1, column + 1

    def move(pair):
        cell, other = pair
        return place(cell), other if puzzle.kind == "hourmaze" else place(other)

    progress = puzzlelab.start(puzzle)
    for pair in chosen:
        progress = progress.write(*move(pair))
    for pair in crossed:
        progress = progress.strike(*move(pair))
    return progress
