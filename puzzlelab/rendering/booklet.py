"""Puzzles as one HTML file for printing: the rules with an example, the puzzles, their answers.

The pages are laid out here and not by the browser, so that each can carry its number.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from puzzlelab import loading
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.rendering import pictures
from puzzlelab.rendering.overlay import Overlay
from puzzlelab.rendering.rules import Rules, Tally

# In millimetres. What is printed fits both A4 and US Letter.
_WIDTH = 180
_HEIGHT = 238
_HEADING_HEIGHT = 13
_HEADING_LINE_HEIGHT = 9
_CAPTION_HEIGHT = 10
_TALLY_HEIGHT = 17
_RULES_HEIGHT = 28
_ONE_RULE_HEIGHT = 8
_CAPTION_WIDTH = 50
_TALLY_WIDTH = 74
_GAP = 2
_HEADING_CHARACTERS = 42  # in one line
_STYLE = """
@page { margin: 14mm }
body { font: 10pt/1.3 Arial, sans-serif; color: #111; margin: 0 }
section { position: relative; width: 180mm; height: 248mm; margin: 0 auto; break-inside: avoid }
section + section { break-before: page }
footer { position: absolute; bottom: 0; width: 100%; text-align: center; color: #555 }
h1 { font-size: 18pt; line-height: 9mm; margin: 0 0 4mm; overflow-wrap: anywhere }
h2 { font-size: 11.5pt; margin: 0 0 1mm }
p, ol { margin: 0 0 1mm }
ol { padding-left: 5mm }
.rules, .row { display: flex }
.rules { gap: 3mm }
.rules > div { flex: 1 }
.rules figure { width: 36mm; font-size: 9pt }
figure { margin: 0 }
figure > div { margin: 0 auto }
figcaption { height: 5mm; padding: 0 2mm; white-space: nowrap }
figcaption span { color: #555 }
svg { display: block; width: 100%; height: auto }
.tally { margin: 0 2mm; font-size: 8.5pt }
.tally table { width: 100%; border-collapse: collapse; table-layout: fixed; text-align: center }
.tally td { border: 0.2mm solid #888; height: 5mm; padding: 0 }
@media screen { section { margin: 10mm auto; border-bottom: 1px solid #ccc } }
"""


class Entry(NamedTuple):
    """One puzzle of a booklet."""

    puzzle: Puzzle
    level: str
    answer: Answer


class _Block(NamedTuple):
    html: str
    height: float
    width: float = _WIDTH


class _Scale(NamedTuple):
    most_in_a_row: int
    smallest_cell: float
    largest_cell: float


_TO_SOLVE = _Scale(most_in_a_row=2, smallest_cell=6.5, largest_cell=12)
_TO_LOOK_UP = _Scale(most_in_a_row=3, smallest_cell=3.4, largest_cell=7)


def document(entries: Sequence[Entry], title: str | None, with_answers: bool) -> str:
    """Return the whole booklet. Without a title, it is named after its kinds of puzzle."""
    rules_by_title = {entry.puzzle.title: kind_of(entry.puzzle).rules for entry in entries}
    title = title or " and ".join(rules_by_title)
    rules = [_rules(of_kind) for of_kind in rules_by_title.values()]
    numbered = list(enumerate(entries, start=1))
    puzzles = [_figure(number, entry, is_answer=False) for number, entry in numbered]
    pages = list(_pages([_heading(title), *rules, *_rows(puzzles)]))
    if with_answers:
        answers = [_figure(number, entry, is_answer=True) for number, entry in numbered]
        pages += _pages([_heading("Answers"), *_rows(answers)])
    body = "".join(
        f"<section>\n{page}<footer>{number} / {len(pages)}</footer></section>\n"
        for number, page in enumerate(pages, start=1)
    )
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(title)}</title>\n"
        f"<style>{_STYLE}</style></head><body>\n{body}</body></html>\n"
    )


def _heading(words: str) -> _Block:
    further_lines = len(words) // _HEADING_CHARACTERS
    return _Block(
        f"<h1>{escape(words)}</h1>\n", _HEADING_HEIGHT + _HEADING_LINE_HEIGHT * further_lines
    )


def _rules(rules: Rules) -> _Block:
    """Lay out the rules, and beside them the example before and after it is solved."""
    example = loading.parse(rules.example)
    (answer,) = example.answers(2)
    items = "".join(f"<li>{escape(rule)}</li>" for rule in rules.numbered)
    words = (
        f"<h2>{escape(example.title)}</h2><p>{escape(rules.goal)}</p>"
        f"<ol>{items}</ol><p>{escape(rules.lesson)}</p>"
    )
    figures = "".join(
        f"<figure><figcaption>{caption}</figcaption>{pictures.svg(example, overlay)}</figure>"
        for caption, overlay in (("Example", Overlay()), ("Solved", Overlay(Marks(answer))))
    )
    height = _RULES_HEIGHT + _ONE_RULE_HEIGHT * len(rules.numbered)
    return _Block(
        f'<div class="rules" style="height:{height}mm"><div>{words}</div>{figures}</div>\n', height
    )


def _figure(number: int, entry: Entry, is_answer: bool) -> _Block:
    """Lay out one board with its caption, as large as its share of the page allows."""
    puzzle = entry.puzzle
    scale = _TO_LOOK_UP if is_answer else _TO_SOLVE
    overlay = Overlay(Marks(entry.answer)) if is_answer else Overlay()
    tally = ""
    words_height = _CAPTION_HEIGHT
    words_width = _CAPTION_WIDTH
    make_tally = kind_of(puzzle).rules.tally
    if make_tally and not is_answer:
        tally = _tally(make_tally(puzzle))
        words_height += _TALLY_HEIGHT
        words_width = _TALLY_WIDTH

    # In cells, with the picture's margins.
    across = puzzle.columns + 0.5
    down = puzzle.rows + 0.5
    slot = _slot(across * scale.smallest_cell, scale.most_in_a_row)
    free_height = _HEIGHT - _HEADING_HEIGHT - words_height
    width = min(slot - _GAP, across * scale.largest_cell, free_height * across / down)
    with_words = max(width, min(slot - _GAP, words_width))

    size = f"{puzzle.columns}&times;{puzzle.rows}"
    caption = f"<b>{number}.</b> {escape(puzzle.title)} <span>{size}, {entry.level}</span>"
    html = (
        f'<figure style="width:{slot:.1f}mm"><div style="width:{with_words:.1f}mm">'
        f"<figcaption>{caption}</figcaption>"
        f'<div style="width:{width:.1f}mm">{pictures.svg(puzzle, overlay)}</div>'
        f"{tally}</div></figure>"
    )
    return _Block(html, height=width * down / across + words_height, width=slot)


def _slot(needed: float, most_in_a_row: int) -> float:
    """Return the smallest equal share of the page's width that is wide enough, or all of it."""
    for in_a_row in range(most_in_a_row, 1, -1):
        if _WIDTH / in_a_row >= needed:
            return _WIDTH / in_a_row
    return _WIDTH


def _tally(tally: Tally) -> str:
    headings = "".join(f"<td>{escape(heading)}</td>" for heading in tally.headings)
    boxes = "<td></td>" * len(tally.headings)
    table = f"<table><tr>{headings}</tr><tr>{boxes}</tr></table>"
    return f'<div class="tally">{escape(tally.sentence)}{table}</div>'


def _rows(figures: Sequence[_Block]) -> Iterator[_Block]:
    """Put figures side by side for as long as they fit."""
    row: list[_Block] = []
    for figure in figures:
        if row and sum(block.width for block in row) + figure.width > _WIDTH:
            yield _row(row)
            row = []
        row.append(figure)
    if row:
        yield _row(row)


def _row(figures: Sequence[_Block]) -> _Block:
    height = max(figure.height for figure in figures)
    html = "".join(figure.html for figure in figures)
    return _Block(f'<div class="row" style="height:{height:.1f}mm">{html}</div>\n', height)


def _pages(blocks: Sequence[_Block]) -> Iterator[str]:
    """Put blocks under each other, and begin a new page when one does not fit."""
    page = ""
    height = 0.0
    for block in blocks:
        if page and height + block.height > _HEIGHT + 0.1:  # a little more, for rounding
            yield page
            page = ""
            height = 0.0
        page += block.html
        height += block.height
    yield page
