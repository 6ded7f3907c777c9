"""Puzzles as one HTML file for printing: the rules with an example, the puzzles, their answers.

The pages are laid out here and not by the browser, so that each can carry its number. All lengths
are in millimetres.

+---------------------+    A page is a stack of boxes: a heading, the rules, or a row.
| heading             |    A row has slots side by side, and each slot has one figure.
+----------+----------+
| caption  | caption  |    Left to itself, a board takes the narrowest slot in which its cells
| board    | board    |    are large enough, and a page takes as many rows as fit.
| ticks    | ticks    |
+----------+----------+    If the setter says how many go on a page, the page is cut into
| ...                 |    equal slots instead, in the way that gives the largest cells.
+---------------------+
"""

from collections.abc import Sequence
from html import escape
from math import ceil, floor
from typing import NamedTuple

from puzzlelab import loading
from puzzlelab.drawing import pictures
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.kind import RulesInWords, kind_of
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore

# What is printed fits both A4 and US Letter.
_PAGE_WIDTH = 180
_PAGE_HEIGHT = 238
_HEADING_HEIGHT = 13
MOST_ON_A_PAGE = 12  # with more, the captions and ticks would not fit their slots

_GAP = 2  # between two boards in a row
_PICTURE_MARGINS = 0.5  # in cells, both sides together
_MOST_IN_A_ROW = 3
_ROUNDING = 0.1

_HEADING_LINE_HEIGHT = 9
_HEADING_CHARACTERS = 42  # in one line
_RULES_HEIGHT = 28  # without the numbered rules
_ONE_RULE_HEIGHT = 8
_CAPTION_HEIGHT = 10
_CAPTION_WIDTH = 50
_TICKS_HEIGHT = 17
_TICKS_WIDTH = 74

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
figcaption { display: flex; gap: 1mm; height: 5mm; padding: 0 2mm; white-space: nowrap }
figcaption bdi { overflow: hidden; text-overflow: ellipsis }
figcaption span { color: #555 }
svg { display: block; width: 100%; height: auto }
.tally { margin: 0 2mm; font-size: 8.5pt }
.tally table { width: 100%; border-collapse: collapse; table-layout: fixed; text-align: center }
.tally td { border: 0.2mm solid #888; height: 5mm; padding: 0 }
@media screen { section { margin: 10mm auto; border-bottom: 1px solid #ccc } }
"""


class Exercise(NamedTuple):
    """One puzzle of a booklet."""

    puzzle: Puzzle
    level: str
    answer: Answer


class _Box(NamedTuple):
    """Some HTML, and the room that it takes."""

    html: str
    height: float
    width: float = _PAGE_WIDTH


class _Slot(NamedTuple):
    """The room for one board and its words."""

    width: float
    height: float

    @property
    def inner_width(self) -> float:
        """The width that may be printed on."""
        return self.width - _GAP


class _Figure(NamedTuple):
    """A board with its words, before its size is chosen. `cell` is the side of a cell."""

    puzzle: Puzzle
    marks: Marks
    caption: str  # HTML, above the board
    ticks: str = ""  # HTML, below it

    @property
    def words_height(self) -> float:
        return _CAPTION_HEIGHT + (_TICKS_HEIGHT if self.ticks else 0)

    def board_width(self, cell: float) -> float:
        return (self.puzzle.columns + _PICTURE_MARGINS) * cell

    def largest_cell(self, slot: _Slot) -> float:
        """Return the side of a cell when the figure fills a slot."""
        by_width = slot.inner_width / (self.puzzle.columns + _PICTURE_MARGINS)
        by_height = (slot.height - self.words_height) / (self.puzzle.rows + _PICTURE_MARGINS)
        return min(by_width, by_height)

    def box(self, slot: _Slot, cell: float) -> _Box:
        """Write the figure in the middle of a slot."""
        width = self.board_width(cell)
        words_width = min(_TICKS_WIDTH if self.ticks else _CAPTION_WIDTH, slot.inner_width)
        if self.puzzle.own_title:
            words_width = slot.inner_width
        picture = pictures.svg(self.puzzle, Overlay(self.marks))
        html = (
            f'<figure style="width:{slot.width:.1f}mm">'
            f'<div style="width:{max(width, words_width):.1f}mm">'
            f"<figcaption>{self.caption}</figcaption>"
            f'<div style="width:{width:.1f}mm">{picture}</div>'
            f"{self.ticks}</div></figure>"
        )
        height = (self.puzzle.rows + _PICTURE_MARGINS) * cell + self.words_height
        return _Box(html, height, slot.width)


def document(
    exercises: Sequence[Exercise],
    title: str | None,
    with_answers: bool,
    per_page: int | None = None,
    note: Note = ignore,
) -> str:
    """Return the whole booklet, and note each puzzle whose cells are too small to write in.

    Without a title, it is named after its kinds of puzzle. Without `per_page`, a page takes as many
    puzzles as fit.
    """
    unsolved = []
    solved = []
    for number, (puzzle, level, answer) in enumerate(exercises, start=1):
        size = f"{puzzle.columns}&times;{puzzle.rows}"
        name = escape(puzzle.own_title or puzzle.title)
        caption = f"<b>{number}.</b> <bdi>{name}</bdi> <span>{size}, {level}</span>"
        unsolved.append(_Figure(puzzle, Marks(), caption, _ticks(puzzle)))
        solved.append(_Figure(puzzle, Marks(answer), caption))

    rules_by_title = {each.puzzle.title: kind_of(each.puzzle).rules for each in exercises}
    title = title or " and ".join(rules_by_title)
    opening = [_heading(title), *map(_rules, rules_by_title.values())]
    if per_page is None:
        pages = _pages(opening + _rows([_puzzle_box(figure, note) for figure in unsolved]))
    else:
        pages = _pages(opening)
        for first in range(0, len(unsolved), per_page):
            boxes = _equal_boxes(unsolved[first : first + per_page], per_page, note)
            pages += _pages(_rows(boxes))
    if with_answers:
        pages += _pages([_heading("Answers"), *_rows([_answer_box(figure) for figure in solved])])

    body = ""
    for number, page in enumerate(pages, start=1):
        body += f"<section>\n{page}<footer>{number} / {len(pages)}</footer></section>\n"
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        f"<title>{escape(title)}</title>\n"
        f"<style>{_STYLE}</style></head><body>\n{body}</body></html>\n"
    )


def _heading(words: str) -> _Box:
    """Lay out a heading, with room for all its lines."""
    further_lines = len(words) // _HEADING_CHARACTERS
    height = _HEADING_HEIGHT + _HEADING_LINE_HEIGHT * further_lines
    return _Box(f"<h1>{escape(words)}</h1>\n", height)


def _rules(rules: RulesInWords) -> _Box:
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
    return _Box(html, height)


def _ticks(puzzle: Puzzle) -> str:
    """Write the kind's table for ticks, if it has one: a sentence, headings and empty boxes."""
    make_table = kind_of(puzzle).rules.ticks
    if make_table is None:
        return ""
    ticks = make_table(puzzle)
    headings = "".join(f"<td>{escape(heading)}</td>" for heading in ticks.headings)
    boxes = "<td></td>" * len(ticks.headings)
    table = f"<table><tr>{headings}</tr><tr>{boxes}</tr></table>"
    return f'<div class="tally">{escape(ticks.sentence)}{table}</div>'


# How large each board is.


def _puzzle_box(figure: _Figure, note: Note) -> _Box:
    """Lay out a puzzle, beside another where that leaves its cells large enough."""
    slot = _narrowest_slot(figure, kind_of(figure.puzzle).rules.smallest_cell, _PUZZLES_IN_A_ROW)
    cell = min(figure.largest_cell(slot), _LARGEST_CELL)
    _note_small_cells(figure.puzzle, cell, note)
    return figure.box(slot, cell)


def _answer_box(figure: _Figure) -> _Box:
    """Lay out a solved board. It is only read, so it may be small."""
    slot = _narrowest_slot(figure, _SMALLEST_ANSWER_CELL, _ANSWERS_IN_A_ROW)
    return figure.box(slot, min(figure.largest_cell(slot), _LARGEST_ANSWER_CELL))


def _narrowest_slot(figure: _Figure, smallest_cell: float, most_in_a_row: int) -> _Slot:
    """Return the smallest equal share of the page's width that is wide enough, or all of it."""
    height = _PAGE_HEIGHT - _HEADING_HEIGHT
    for in_a_row in range(most_in_a_row, 1, -1):
        slot = _Slot(_PAGE_WIDTH / in_a_row, height)
        if figure.board_width(smallest_cell) <= slot.inner_width:
            return slot
    return _Slot(_PAGE_WIDTH, height)


def _equal_boxes(figures: Sequence[_Figure], per_page: int, note: Note) -> list[_Box]:
    """Lay out one page, cut into `per_page` slots so that its smallest cell is largest."""
    slots = []
    for in_a_row in range(1, min(per_page, _MOST_IN_A_ROW) + 1):
        row_count = ceil(per_page / in_a_row)
        slots.append(_Slot(_PAGE_WIDTH / in_a_row, _PAGE_HEIGHT / row_count))
    best = max(slots, key=lambda slot: min(figure.largest_cell(slot) for figure in figures))

    boxes = []
    for figure in figures:
        cell = min(figure.largest_cell(best), _LARGEST_CELL_IN_EQUAL_SLOTS)
        _note_small_cells(figure.puzzle, cell, note)
        boxes.append(figure.box(best, cell)._replace(height=best.height))
    return boxes


def _note_small_cells(puzzle: Puzzle, cell: float, note: Note) -> None:
    """Tell the setter if a puzzle's cells are too small for a pencil."""
    wanted = kind_of(puzzle).rules.smallest_cell
    if cell < wanted:
        side = floor(cell * 10) / 10  # rounded down, so that it never reads as enough
        note(f"{puzzle.name}: its cells get only {side:g} mm; a pencil needs {wanted:g} mm")


# Where the boxes go.


def _rows(figures: Sequence[_Box]) -> list[_Box]:
    """Put figures side by side for as long as they fit."""
    finished = []
    row: list[_Box] = []
    for figure in figures:
        if row and sum(box.width for box in row) + figure.width > _PAGE_WIDTH:
            finished.append(_row(row))
            row = []
        row.append(figure)
    if row:
        finished.append(_row(row))
    return finished


def _row(figures: Sequence[_Box]) -> _Box:
    """Join figures into one row, which is as high as the highest."""
    height = max(figure.height for figure in figures)
    html = "".join(figure.html for figure in figures)
    return _Box(f'<div class="row" style="height:{height:.1f}mm">{html}</div>\n', height)


def _pages(boxes: Sequence[_Box]) -> list[str]:
    """Put boxes under each other, and begin a new page when one does not fit."""
    finished = []
    page = ""
    height = 0.0
    for box in boxes:
        if page and height + box.height > _PAGE_HEIGHT + _ROUNDING:
            finished.append(page)
            page = ""
            height = 0.0
        page += box.html
        height += box.height
    finished.append(page)
    return finished
