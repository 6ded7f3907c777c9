"""Several puzzles as one HTML page for printing: rules, puzzles, and answers on pages apart."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from puzzlecore.picture import svg
from puzzlecore.picture.shapes import Picture
from puzzlelab.kind import Kind

# What is printed fits both A4 and US Letter.
_WIDTH, _HEIGHT = 180, 225
_STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.35 Arial, sans-serif; color: #111; width: 182mm; margin: 0 auto }
h1 { font-size: 17pt; margin: 0 0 2mm }
h2 { font-size: 11.5pt; margin: 2mm 0 0 }
p, ol { margin: 0.5mm 0 }
figure { display: inline-block; vertical-align: top; margin: 5mm 0 0; break-inside: avoid }
figcaption { margin: 0 2mm; overflow-wrap: anywhere }
figcaption span { color: #555 }
figure div { margin: 0 auto }
svg { display: block; width: 100%; height: auto }
.answers { break-before: page }
.answers figcaption { font-size: 9pt }
@media screen { body { margin: 10mm auto } .answers { margin-top: 20mm } }
"""


class Entry(NamedTuple):
    kind: Kind[Any]
    title: str
    level: str
    columns: int
    rows: int
    puzzle: Picture
    answer: Picture


def page(entries: Sequence[Entry]) -> str:
    kinds = {entry.kind.name: entry.kind for entry in entries}.values()
    title = escape(" and ".join(kind.title for kind in kinds))
    rules = "".join(
        f"<h2>{escape(kind.title)}</h2><p>{escape(kind.goal)}</p>"
        f"<ol>{''.join(f'<li>{escape(rule)}</li>' for rule in kind.rules)}</ol>\n"
        for kind in kinds
    )
    numbered = list(enumerate(entries, start=1))
    puzzles = "".join(_figure(n, entry, entry.puzzle, (2, 1), 6.5, 12) for n, entry in numbered)
    answers = "".join(_figure(n, entry, entry.answer, (3, 2, 1), 3.4, 7) for n, entry in numbered)
    return (
        f'<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8"><title>{title}</title>\n'
        f"<style>{_STYLE}</style></head><body>\n<h1>Puzzles</h1>\n{rules}{puzzles}\n"
        f'<section class="answers"><h1>Answers</h1>\n{answers}</section>\n</body></html>\n'
    )


def _figure(
    number: int, entry: Entry, picture: Picture, abreast: Sequence[int], least: float, most: float
) -> str:
    """As many figures share a line as leave a cell `least` mm wide; a cell gets up to `most`."""
    cells = entry.columns + 0.6
    slot = next((_WIDTH / n for n in abreast if _WIDTH / n >= cells * least), _WIDTH)
    width = min(slot - 2, cells * most, _HEIGHT * picture.window.w / picture.window.h)
    return (
        f'<figure style="width:{slot:.0f}mm"><div style="width:{width:.0f}mm">'
        f"<figcaption><b>{number}. {escape(entry.title)}</b> "
        f"<span>{entry.columns}&times;{entry.rows}, {escape(entry.level)}</span></figcaption>"
        f"{svg.document(picture)}</div></figure>"
    )
