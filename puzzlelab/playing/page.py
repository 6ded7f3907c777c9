"""Puts the page together: page.html, with the styles, the scripts and the puzzles inside it."""

import json
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab import loading
from puzzlelab.kind import Playing, kind_of
from puzzlelab.playing import hint_data
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.reasoning import rating
from puzzlelab.rendering import pictures
from puzzlelab.rendering.overlay import Overlay
from puzzlelab.rendering.rules import Rules

MOST_CELLS = 1600  # every hint is worked out beforehand, and has to fit into the page

_FOLDER = Path(__file__).parent
_ID_LENGTH = 16  # hexadecimal digits


class Entry(NamedTuple):
    """One puzzle of a page."""

    puzzle: Puzzle
    answers: list[Answer]  # its only solution, or two of several


def require_playable(puzzle: Puzzle) -> None:
    """Refuse a puzzle that is too large, or whose kind has no board for a browser."""
    _playing(puzzle)
    if puzzle.size > MOST_CELLS:
        size = f"{puzzle.columns}x{puzzle.rows} is {puzzle.size} {puzzle.cell_noun}s"
        raise PuzzleError(f"{puzzle.name}: {size}; a page takes puzzles of at most {MOST_CELLS}")


def document(entries: Sequence[Entry], title: str | None) -> str:
    """Return the whole page. Without a title, it is named after its kinds of puzzle."""
    one_of_each_kind = list({entry.puzzle.kind: entry.puzzle for entry in entries}.values())
    folders = [_playing(puzzle).folder for puzzle in one_of_each_kind]
    data = {
        "puzzles": [_puzzle_data(entry) for entry in entries],
        "lessons": {puzzle.kind: _lesson(kind_of(puzzle).rules) for puzzle in one_of_each_kind},
    }
    scripts = [path.read_text("utf-8") for path in _script_files(folders)]
    styles = [path.read_text("utf-8") for path in _style_files(folders)]
    template = Template((_FOLDER / "page.html").read_text("utf-8"))
    return template.substitute(
        title=escape(title or " and ".join(puzzle.title for puzzle in one_of_each_kind)),
        script_hashes=" ".join(_hash_for_policy(script) for script in scripts),
        styles="\n".join(styles),
        # Without any <, no text in the data can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        scripts="\n".join(f"<script>{script}</script>" for script in scripts),
    )


def _playing(puzzle: Puzzle) -> Playing[Puzzle]:
    playing = kind_of(puzzle).playing
    if playing is None:
        raise PuzzleError(f"{puzzle.name}: {puzzle.title} has no board for playing in a browser")
    return playing


def _puzzle_data(entry: Entry) -> dict[str, object]:
    """Describe a puzzle as the type Puzzle of contract.js does."""
    puzzle = entry.puzzle
    answer, *others = entry.answers
    find_walls = _playing(puzzle).walls
    walls = find_walls(puzzle) if find_walls else frozenset()
    return {
        "id": sha256(f"{puzzle.kind}\n{puzzle}".encode()).hexdigest()[:_ID_LENGTH],
        "kind": puzzle.kind,
        "title": puzzle.title,
        "name": Path(puzzle.name).name,  # the setter's folders are not for the players
        "level": "several solutions" if others else rating.level(puzzle, answer),
        "columns": puzzle.columns,
        "rows": puzzle.rows,
        "clues": dict(puzzle.clues.items()),
        "walls": _keys(walls),
        "start": {"chosen": _keys(puzzle.saved.chosen), "crossed": _keys(puzzle.saved.crossed)},
        "hints": hint_data.steps_for(puzzle, entry.answers),
    }


def _keys(pairs: Answer) -> list[str]:
    return [f"{first},{second}" for first, second in sorted(pairs)]


def _lesson(rules: Rules) -> dict[str, object]:
    """Describe a kind's rules, with pictures of their example before and after it is solved."""
    example = loading.parse(rules.example)
    (answer,) = example.answers(2)
    return {
        "goal": rules.goal,
        "rules": rules.numbered,
        "advice": rules.lesson,
        "example": pictures.svg(example, Overlay()),
        "solved": pictures.svg(example, Overlay(Marks(answer))),
    }


def _script_files(kind_folders: Sequence[Path]) -> list[Path]:
    """List the scripts in the order in which they run. app.js starts the page, so it is last."""
    paths = sorted(_FOLDER.glob("*.js"), key=lambda path: (path.name != "contract.js", path.name))
    paths.remove(_FOLDER / "app.js")
    for folder in kind_folders:
        paths += folder.glob("rules.js")
        paths += sorted(p for p in folder.glob("*.js") if p.name not in ("rules.js", "board.js"))
        paths += folder.glob("board.js")
    return [*paths, _FOLDER / "app.js"]


def _style_files(kind_folders: Sequence[Path]) -> list[Path]:
    """List the style sheets. page.css is first, so that the others can override it."""
    paths = [_FOLDER / "page.css"]
    for folder in [_FOLDER, *kind_folders]:
        paths += sorted(path for path in folder.glob("*.css") if path.name != "page.css")
    return paths


def _hash_for_policy(script: str) -> str:
    """Name a script in the content security policy, which lets no other script run."""
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
