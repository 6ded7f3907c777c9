"""Puzzles as one HTML file for printing: the rules with an example, the puzzles, their answers.

This file writes the HTML. The pages are laid out by paging.py and not by the browser, so that each
can carry its number. All lengths are in millimetres.
"""

from collections.abc import Sequence
from html import escape
from math import floor
from typing import NamedTuple

from puzzlelab import loading
from puzzlelab.drawing import paging, pictures
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.drawing.paging import Block, Board, Slot
from puzzlelab.drawing.rules import Rules, Tally
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore

_HEADING_LINE_HEIGHT = 9
_HEADING_CHARACTERS = 42  # in one line
_RULES_HEIGHT = 28  # without the numbered rules
_ONE_RULE_HEIGHT = 8
_CAPTION_HEIGHT = 10
_CAPTION_WIDTH = 50
_TALLY_HEIGHT = 17
_TALLY_WIDTH = 74

_PUZZLES_IN_A_ROW = 2
_LARGEST_CELL = 12
_LARGEST_CELL_IN_EQUAL_SLOTS = 20  # a setter who asks for few puzzles on a page wants them large
_ANSWERS_IN_A_ROW = 3
_SMALLEST_ANSWER_CELL = 3.4
_LARGEST_ANSWER_CELL = 7

# Chromium prints the file's path and its own page number in the margin of @page. So that margin
# is 0, and each section, which is one page, keeps its own distance from the paper's edge.
_STYLE = """
@page { margin: 0 }
body { font: 10pt/1.3 Arial, sans-serif; color: #111; margin: 0 }
section { position: relative; width: 180mm; height: 248mm; margin: 0 auto; padding-top: 14mm }
section { break-inside: avoid }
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


def document(
    entries: Sequence[Entry],
    title: str | None,
    with_answers: bool,
    per_page: int | None = None,
    note: Note = ignore,
) -> str:
    """Return the whole booklet, and note each puzzle whose cells are too small to write in.

    Without a title, it is named after its kinds of puzzle. Without `per_page`, a page takes as many
    puzzles as fit.
    """
    rules_by_title = {entry.puzzle.title: kind_of(entry.puzzle).rules for entry in entries}
    title = title or " and ".join(rules_by_title)
    opening = [_heading(title)]
    for rules in rules_by_title.values():
        opening.append(_rules(rules))

    if per_page is None:
        pages = paging.pages(opening + _puzzle_rows(entries, note))
    else:
        pages = paging.pages(opening) + _equal_pages(entries, per_page, note)
    if with_answers:
        pages += paging.pages([_heading("Answers"), *_answer_rows(entries)])

    body = ""
    for number, page in enumerate(pages, start=1):
        body += f"<section>\n{page}<footer>{number} / {len(pages)}</footer></section>\n"
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(title)}</title>\n"
        f"<style>{_STYLE}</style></head><body>\n{body}</body></html>\n"
    )


def _heading(words: str) -> Block:
    """Lay out a heading, with room for all its lines."""
    further_lines = len(words) // _HEADING_CHARACTERS
    height = paging.HEADING_HEIGHT + _HEADING_LINE_HEIGHT * further_lines
    return Block(f"<h1>{escape(words)}</h1>\n", height)


def _rules(rules: Rules) -> Block:
    """Lay out the rules, and beside them the example before and after it is solved."""
    example = loading.parse(rules.example)
    (answer,) = example.answers(2)
    items = "".join(f"<li>{escape(rule)}</li>" for rule in rules.numbered)
    words = (
        f"<h2>{escape(example.title)}</h2><p>{escape(rules.goal)}</p>"
        f"<ol>{items}</ol><p>{escape(rules.lesson)}</p>"
    )
    figures = ""
    for caption, overlay in (("Example", Overlay()), ("Solved", Overlay(Marks(answer)))):
        picture = pictures.svg(example, overlay)
        figures += f"<figure><figcaption>{caption}</figcaption>{picture}</figure>"
    height = _RULES_HEIGHT + _ONE_RULE_HEIGHT * len(rules.numbered)
    html = f'<div class="rules" style="height:{height}mm"><div>{words}</div>{figures}</div>\n'
    return Block(html, height)


def _puzzle_rows(entries: Sequence[Entry], note: Note) -> list[Block]:
    """Lay out the puzzles, side by side where that leaves their cells large enough."""
    figures = []
    for number, entry in enumerate(entries, start=1):
        board = _board_to_solve(entry.puzzle)
        smallest_cell = kind_of(entry.puzzle).rules.smallest_cell
        slot = paging.narrowest_slot(board, smallest_cell, _PUZZLES_IN_A_ROW)
        cell = min(board.largest_cell(slot), _LARGEST_CELL)
        _note_small_cells(entry.puzzle, cell, note)
        html = _puzzle_figure(number, entry, slot, board.width(cell))
        figures.append(Block(html, board.height(cell), slot.width))
    return paging.rows(figures)


def _equal_pages(entries: Sequence[Entry], per_page: int, note: Note) -> list[str]:
    """Lay out pages of `per_page` puzzles each. The last page may have fewer."""
    pages = []
    for first in range(0, len(entries), per_page):
        on_this_page = entries[first : first + per_page]
        boards = [_board_to_solve(entry.puzzle) for entry in on_this_page]
        slot = paging.equal_slot(boards, per_page)
        figures = []
        for index, entry in enumerate(on_this_page):
            board = boards[index]
            cell = min(board.largest_cell(slot), _LARGEST_CELL_IN_EQUAL_SLOTS)
            _note_small_cells(entry.puzzle, cell, note)
            html = _puzzle_figure(first + index + 1, entry, slot, board.width(cell))
            figures.append(Block(html, slot.height, slot.width))
        pages += paging.pages(paging.rows(figures))
    return pages


def _answer_rows(entries: Sequence[Entry]) -> list[Block]:
    """Lay out the solved boards. They are only read, so they may be small."""
    figures = []
    for number, entry in enumerate(entries, start=1):
        board = Board(entry.puzzle.columns, entry.puzzle.rows, _CAPTION_HEIGHT)
        slot = paging.narrowest_slot(board, _SMALLEST_ANSWER_CELL, _ANSWERS_IN_A_ROW)
        cell = min(board.largest_cell(slot), _LARGEST_ANSWER_CELL)
        picture = pictures.svg(entry.puzzle, Overlay(Marks(entry.answer)))
        html = _figure(_caption(number, entry), picture, slot, board.width(cell))
        figures.append(Block(html, board.height(cell), slot.width))
    return paging.rows(figures)


def _board_to_solve(puzzle: Puzzle) -> Board:
    """Measure a puzzle with its caption, and with its tally if its kind has one."""
    words_height = _CAPTION_HEIGHT
    if kind_of(puzzle).rules.tally:
        words_height += _TALLY_HEIGHT
    return Board(puzzle.columns, puzzle.rows, words_height)


def _note_small_cells(puzzle: Puzzle, cell: float, note: Note) -> None:
    """Tell the setter if a puzzle's cells are too small for a pencil."""
    wanted = kind_of(puzzle).rules.smallest_cell
    if cell < wanted:
        side = floor(cell * 10) / 10  # rounded down, so that it never reads as enough
        note(f"{puzzle.name}: its cells get only {side:g} mm; a pencil needs {wanted:g} mm")


def _puzzle_figure(number: int, entry: Entry, slot: Slot, width: float) -> str:
    """Write an unsolved board, with its tally if its kind has one."""
    puzzle = entry.puzzle
    make_tally = kind_of(puzzle).rules.tally
    tally = _tally(make_tally(puzzle)) if make_tally else ""
    return _figure(_caption(number, entry), pictures.svg(puzzle, Overlay()), slot, width, tally)


def _figure(caption: str, picture: str, slot: Slot, width: float, tally: str = "") -> str:
    """Write a picture of this width in the middle of its slot, between its caption and tally."""
    words_width = min(_TALLY_WIDTH if tally else _CAPTION_WIDTH, slot.inner_width)
    return (
        f'<figure style="width:{slot.width:.1f}mm">'
        f'<div style="width:{max(width, words_width):.1f}mm">'
        f"<figcaption>{caption}</figcaption>"
        f'<div style="width:{width:.1f}mm">{picture}</div>'
        f"{tally}</div></figure>"
    )


def _caption(number: int, entry: Entry) -> str:
    """Write a puzzle's number, kind, size and level."""
    puzzle = entry.puzzle
    size = f"{puzzle.columns}&times;{puzzle.rows}"
    return f"<b>{number}.</b> {escape(puzzle.title)} <span>{size}, {entry.level}</span>"


def _tally(tally: Tally) -> str:
    """Write a tally: its sentence, and an empty box under each heading."""
    headings = "".join(f"<td>{escape(heading)}</td>" for heading in tally.headings)
    boxes = "<td></td>" * len(tally.headings)
    table = f"<table><tr>{headings}</tr><tr>{boxes}</tr></table>"
    return f'<div class="tally">{escape(tally.sentence)}{table}</div>'
