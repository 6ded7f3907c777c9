"""Puzzles as one HTML file for printing: the rules with an example, the puzzles, their answers.

The pages are laid out here and not by the browser, so that each can carry its number.
"""

from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.rendering import pictures, rules
from puzzlelab.rendering.overlay import Overlay

# In millimetres. What is printed fits both A4 and US Letter.
_WIDTH, _HEIGHT, _HEADING, _CAPTION, _TALLY = 180, 238, 13, 10, 17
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
    puzzle: Puzzle
    level: str
    answer: Answer


class _Block(NamedTuple):
    html: str
    height: float
    width: float = _WIDTH


def document(entries: Sequence[Entry], title: str | None, with_answers: bool) -> str:
    kinds = {entry.puzzle.kind: entry.puzzle.title for entry in entries}
    title = title or " and ".join(kinds.values())
    numbered = list(enumerate(entries, start=1))
    puzzles = [_figure(number, entry, is_answer=False) for number, entry in numbered]
    pages = list(_pages([_heading(title), *map(_rules, kinds), *_rows(puzzles)]))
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
    return _Block(f"<h1>{escape(words)}</h1>\n", _HEADING + 9 * (len(words) // 42))


def _rules(kind: str) -> _Block:
    goal, numbered, example, answer, lesson = rules.of(kind)
    items = "".join(f"<li>{escape(rule)}</li>" for rule in numbered)
    figures = "".join(
        f"<figure><figcaption>{caption}</figcaption>{pictures.svg(example, overlay)}</figure>"
        for caption, overlay in (("Example", Overlay()), ("Solved", Overlay(Marks(answer))))
    )
    height = 28 + 8 * len(numbered)
    words = f"<h2>{example.title}</h2><p>{escape(goal)}</p><ol>{items}</ol><p>{escape(lesson)}</p>"
    return _Block(
        f'<div class="rules" style="height:{height}mm"><div>{words}</div>{figures}</div>\n', height
    )


def _figure(number: int, entry: Entry, is_answer: bool) -> _Block:
    """As many figures share a row as leave a cell `least` mm wide; a cell gets up to `most`."""
    puzzle, level, answer = entry
    abreast, least, most = ((3, 2, 1), 3.4, 7) if is_answer else ((2, 1), 6.5, 12)
    has_tally = puzzle.kind == "hourmaze" and not is_answer
    across, down, extra = puzzle.columns + 0.5, puzzle.rows + 0.5, _CAPTION + _TALLY * has_tally
    slot = next((_WIDTH / n for n in abreast if _WIDTH / n >= across * least), _WIDTH)
    width = min(slot - 2, across * most, (_HEIGHT - _HEADING - extra) * across / down)
    picture = pictures.svg(puzzle, Overlay(Marks(answer)) if is_answer else Overlay())
    size = f"{puzzle.columns}&times;{puzzle.rows}"
    caption = f"<b>{number}.</b> {puzzle.title} <span>{size}, {level}</span>"
    with_words = max(width, min(slot - 2, 74 if has_tally else 50))
    return _Block(
        f'<figure style="width:{slot:.1f}mm"><div style="width:{with_words:.1f}mm">'
        f'<figcaption>{caption}</figcaption><div style="width:{width:.1f}mm">{picture}</div>'
        f"{_tally(puzzle.size // 12) if has_tally else ''}</div></figure>",
        width * down / across + extra,
        slot,
    )


def _tally(copies: int) -> str:
    hours = "".join(f"<td>{hour}</td>" for hour in range(1, 13))
    table = f"<table><tr>{hours}</tr><tr>{'<td></td>' * 12}</tr></table>"
    return f'<div class="tally">Each hour is used {counted(copies, "time")}.{table}</div>'


def _rows(figures: Sequence[_Block]) -> Iterator[_Block]:
    row: list[_Block] = []
    for figure in [*figures, _Block("", 0, 2 * _WIDTH)]:
        if row and sum(block.width for block in (*row, figure)) > _WIDTH:
            height, html = max(block.height for block in row), "".join(block.html for block in row)
            yield _Block(f'<div class="row" style="height:{height:.1f}mm">{html}</div>\n', height)
            row = []
        row.append(figure)


def _pages(blocks: Sequence[_Block]) -> Iterator[str]:
    page, height = "", 0.0
    for block in blocks:
        if page and height + block.height > _HEIGHT + 0.1:
            yield page
            page, height = "", 0.0
        page, height = page + block.html, height + block.height
    yield page
