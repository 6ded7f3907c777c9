"""Puts the page together: page.html, with the styles, the scripts and the puzzles inside it."""

import json
import os
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template
from typing import NamedTuple

from puzzlecore.errors import PuzzleError
from puzzlelab import loading
from puzzlelab.drawing import pictures
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.hints import rating
from puzzlelab.kind import Playing, RulesInWords, kind_of
from puzzlelab.page.hint_data import keys, steps_for
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore

MOST_CELLS = 1600  # every hint is worked out beforehand, and has to fit into the page

_FOLDER = Path(__file__).parent
_LAST_SCRIPTS = ("main.js", "too_old.js")  # one starts the page, and one sees whether it did
_ID_LENGTH = 16  # hexadecimal digits


class Playable(NamedTuple):
    """One puzzle of a page."""

    puzzle: Puzzle
    answers: list[Answer]  # its only solution, or two of several


def require_playable(puzzle: Puzzle) -> None:
    """Refuse a puzzle that is too large, or whose kind has no board for a browser."""
    _playing(puzzle)
    if puzzle.size > MOST_CELLS:
        size = f"{puzzle.columns}x{puzzle.rows} is {puzzle.size} {puzzle.cell_noun}s"
        raise PuzzleError(f"{puzzle.name}: {size}; a page takes puzzles of at most {MOST_CELLS}")


def document(playables: Sequence[Playable], title: str | None, progress: Note = ignore) -> str:
    """Return the whole page. Without a title, it is named after its kinds of puzzle."""
    one_of_each_kind = {each.puzzle.kind: each.puzzle for each in playables}.values()
    folders = [_playing(puzzle).folder for puzzle in one_of_each_kind]
    puzzles = []
    for number, playable in enumerate(playables, start=1):
        progress(f"working out the hints of {number} of {len(playables)}")
        puzzles.append(_puzzle_data(playable))
    data = {
        "puzzles": puzzles,
        "lessons": {puzzle.kind: _lesson(kind_of(puzzle).rules) for puzzle in one_of_each_kind},
    }
    scripts = [path.read_text("utf-8") for path in _script_files(folders)]
    # page.css is first, so that a kind can override it.
    sheets = [_FOLDER / "page.css", *(folder / "board.css" for folder in folders)]
    template = Template((_FOLDER / "page.html").read_text("utf-8"))
    if len(playables) == 1:  # there is no list to show its title
        title = title or playables[0].puzzle.own_title
    return template.substitute(
        title=escape(title or " and ".join(puzzle.title for puzzle in one_of_each_kind)),
        script_hashes=" ".join(_hash_for_policy(script) for script in scripts),
        styles="\n".join(sheet.read_text("utf-8") for sheet in sheets),
        # Without any <, no text in the data can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        scripts="\n".join(f"<script>{script}</script>" for script in scripts),
    )


def identifier(puzzles: Sequence[Puzzle]) -> str:
    """Return a short name that follows from the puzzles alone, whatever their files were."""
    text = "".join(f"{puzzle.kind}\n{puzzle}" for puzzle in puzzles)
    return sha256(text.encode()).hexdigest()[:_ID_LENGTH]


def _playing(puzzle: Puzzle) -> Playing[Puzzle]:
    playing = kind_of(puzzle).playing
    if playing is None:
        raise PuzzleError(f"{puzzle.name}: {puzzle.title} has no board for playing in a browser")
    return playing


def _puzzle_data(playable: Playable) -> dict[str, object]:
    """Describe a puzzle as the type Puzzle of contract.js does."""
    puzzle = playable.puzzle
    answer, *others = playable.answers
    find_walls = _playing(puzzle).walls
    walls = find_walls(puzzle) if find_walls else frozenset()
    return {
        "id": identifier([puzzle]),
        "kind": puzzle.kind,
        "title": puzzle.title,
        "name": _short_name(puzzle),
        "level": "several solutions" if others else rating.level(puzzle, answer),
        "columns": puzzle.columns,
        "rows": puzzle.rows,
        "clues": dict(puzzle.clues.items()),
        "walls": keys(walls),
        "start": {"chosen": keys(puzzle.saved.chosen), "crossed": keys(puzzle.saved.crossed)},
        "hints": steps_for(puzzle, playable.answers),
    }


def _short_name(puzzle: Puzzle) -> str:
    """Return the puzzle's own title, or else its file's name without folders, or the kind's."""
    if puzzle.own_title:
        return puzzle.own_title
    if os.path.isfile(puzzle.name):
        return Path(puzzle.name).stem
    return puzzle.title


def _lesson(rules: RulesInWords) -> dict[str, object]:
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
    """List the scripts in the order in which they run."""
    paths = _scripts_in(_FOLDER, first="contract.js", last=_LAST_SCRIPTS)
    for folder in kind_folders:
        paths += [*_scripts_in(folder, first="rules.js", last=["board.js"]), folder / "board.js"]
    return [*paths, *(_FOLDER / name for name in _LAST_SCRIPTS)]


def _scripts_in(folder: Path, first: str, last: Sequence[str]) -> list[Path]:
    """List a folder's scripts from the first on, without those that must come last."""
    others = sorted(path for path in folder.glob("*.js") if path.name not in (first, *last))
    return [folder / first, *others]


def _hash_for_policy(script: str) -> str:
    """Name a script in the content security policy, which lets no other script run."""
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
