"""Puzzles as one HTML file for printing: the rules with an example, the puzzles, their answers.

The pages are laid out here and not by the browser, so that each can carry its number. All lengths
are in millimetres.


+---------------------+    A page is a stack of boxes: a heading, the rules, or a row.
| heading             |    A row has slots side by side, and each slot has one board.
+----------+----------+
| caption  | caption  |    Left to itself, a board takes the narrowest slot in which its cells
| board    | board    |    are large enough, and a page takes as many rows as fit.
| tally    | tally    |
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
from puzzlelab.kind import RulesInWords, TickTable, kind_of
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore

# What is printed fits both A4 and US Letter.
_PAGE_WIDTH = 180
_PAGE_HEIGHT = 238
_HEADING_HEIGHT = 13
MOST_ON_A_PAGE = 12  # with more, the captions and tallies would not fit their slots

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


class _Footprint(NamedTuple):
    """What the layout needs to know of a board."""

    columns: int
    rows: int
    words_height: float  # of the caption above and the tally below

    def width(self, cell: float) -> float:
        """Return the width of the picture, given the side of a cell."""
        return (self.columns + _PICTURE_MARGINS) * cell

    def height(self, cell: float) -> float:
        """Return the height of the picture and its words, given the side of a cell."""
        return (self.rows + _PICTURE_MARGINS) * cell + self.words_height

    def largest_cell(self, slot: _Slot) -> float:
        """Return the side of a cell when the board fills a slot."""
        by_width = slot.inner_width / (self.columns + _PICTURE_MARGINS)
        by_height = (slot.height - self.words_height) / (self.rows + _PICTURE_MARGINS)
        return min(by_width, by_height)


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
    puzzles = [exercise.puzzle for exercise in exercises]
    rules_by_title = {puzzle.title: kind_of(puzzle).rules for puzzle in puzzles}
    title = title or " and ".join(rules_by_title)
    opening = [_heading(title)]
    for rules in rules_by_title.values():
        opening.append(_rules(rules))

    if per_page is None:
        pages = _pages(opening + _puzzle_rows(exercises, note))
    else:
        pages = _pages(opening) + _equal_pages(exercises, per_page, note)
    if with_answers:
        pages += _pages([_heading("Answers"), *_answer_rows(exercises)])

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


def _puzzle_rows(exercises: Sequence[Exercise], note: Note) -> list[_Box]:
    """Lay out the puzzles, side by side where that leaves their cells large enough."""
    figures = []
    for number, exercise in enumerate(exercises, start=1):
        board = _board_to_solve(exercise.puzzle)
        smallest_cell = kind_of(exercise.puzzle).rules.smallest_cell
        slot = _narrowest_slot(board, smallest_cell, _PUZZLES_IN_A_ROW)
        cell = min(board.largest_cell(slot), _LARGEST_CELL)
        _note_small_cells(exercise.puzzle, cell, note)
        html = _puzzle_figure(number, exercise, slot, board.width(cell))
        figures.append(_Box(html, board.height(cell), slot.width))
    return _rows(figures)


def _equal_pages(exercises: Sequence[Exercise], per_page: int, note: Note) -> list[str]:
    """Lay out pages of `per_page` puzzles each. The last page may have fewer."""
    pages = []
    for first in range(0, len(exercises), per_page):
        on_this_page = exercises[first : first + per_page]
        boards = [_board_to_solve(exercise.puzzle) for exercise in on_this_page]
        slot = _equal_slot(boards, per_page)
        figures = []
        for index, exercise in enumerate(on_this_page):
            board = boards[index]
            cell = min(board.largest_cell(slot), _LARGEST_CELL_IN_EQUAL_SLOTS)
            _note_small_cells(exercise.puzzle, cell, note)
            html = _puzzle_figure(first + index + 1, exercise, slot, board.width(cell))
            figures.append(_Box(html, slot.height, slot.width))
        pages += _pages(_rows(figures))
    return pages


def _answer_rows(exercises: Sequence[Exercise]) -> list[_Box]:
    """Lay out the solved boards. They are only read, so they may be small."""
    figures = []
    for number, exercise in enumerate(exercises, start=1):
        board = _Footprint(exercise.puzzle.columns, exercise.puzzle.rows, _CAPTION_HEIGHT)
        slot = _narrowest_slot(board, _SMALLEST_ANSWER_CELL, _ANSWERS_IN_A_ROW)
        cell = min(board.largest_cell(slot), _LARGEST_ANSWER_CELL)
        picture = pictures.svg(exercise.puzzle, Overlay(Marks(exercise.answer)))
        html = _figure(_caption(number, exercise), picture, slot, board.width(cell))
        figures.append(_Box(html, board.height(cell), slot.width))
    return _rows(figures)


def _board_to_solve(puzzle: Puzzle) -> _Footprint:
    """Measure a puzzle with its caption, and with its tally if its kind has one."""
    words_height = _CAPTION_HEIGHT
    if kind_of(puzzle).rules.ticks:
        words_height += _TALLY_HEIGHT
    return _Footprint(puzzle.columns, puzzle.rows, words_height)


def _note_small_cells(puzzle: Puzzle, cell: float, note: Note) -> None:
    """Tell the setter if a puzzle's cells are too small for a pencil."""
    wanted = kind_of(puzzle).rules.smallest_cell
    if cell < wanted:
        side = floor(cell * 10) / 10  # rounded down, so that it never reads as enough
        note(f"{puzzle.name}: its cells get only {side:g} mm; a pencil needs {wanted:g} mm")


def _puzzle_figure(number: int, exercise: Exercise, slot: _Slot, width: float) -> str:
    """Write an unsolved board, with its tally if its kind has one."""
    puzzle = exercise.puzzle
    make_tally = kind_of(puzzle).rules.ticks
    tally = _tally(make_tally(puzzle)) if make_tally else ""
    return _figure(_caption(number, exercise), pictures.svg(puzzle, Overlay()), slot, width, tally)


def _figure(caption: str, picture: str, slot: _Slot, width: float, tally: str = "") -> str:
    """Write a picture of this width in the middle of its slot, between its caption and tally."""
    words_width = min(_TALLY_WIDTH if tally else _CAPTION_WIDTH, slot.inner_width)
    return (
        f'<figure style="width:{slot.width:.1f}mm">'
        f'<div style="width:{max(width, words_width):.1f}mm">'
        f"<figcaption>{caption}</figcaption>"
        f'<div style="width:{width:.1f}mm">{picture}</div>'
        f"{tally}</div></figure>"
    )


def _caption(number: int, exercise: Exercise) -> str:
    """Write a puzzle's number, kind, size and level."""
    puzzle = exercise.puzzle
    size = f"{puzzle.columns}&times;{puzzle.rows}"
    return f"<b>{number}.</b> {escape(puzzle.title)} <span>{size}, {exercise.level}</span>"


def _tally(tally: TickTable) -> str:
    """Write a tally: its sentence, and an empty box under each heading."""
    headings = "".join(f"<td>{escape(heading)}</td>" for heading in tally.headings)
    boxes = "<td></td>" * len(tally.headings)
    table = f"<table><tr>{headings}</tr><tr>{boxes}</tr></table>"
    return f'<div class="tally">{escape(tally.sentence)}{table}</div>'


# Where the boards go on paper.


def _narrowest_slot(board: _Footprint, smallest_cell: float, most_in_a_row: int) -> _Slot:
    """Return the smallest equal share of the page's width that is wide enough, or all of it."""
    height = _PAGE_HEIGHT - _HEADING_HEIGHT
    for in_a_row in range(most_in_a_row, 1, -1):
        slot = _Slot(_PAGE_WIDTH / in_a_row, height)
        if board.width(smallest_cell) <= slot.inner_width:
            return slot
    return _Slot(_PAGE_WIDTH, height)


def _equal_slot(boards: Sequence[_Footprint], per_page: int) -> _Slot:
    """Cut a page into `per_page` slots, so that the smallest cell of these boards is largest."""
    slots = []
    for in_a_row in range(1, min(per_page, _MOST_IN_A_ROW) + 1):
        row_count = ceil(per_page / in_a_row)
        slots.append(_Slot(_PAGE_WIDTH / in_a_row, _PAGE_HEIGHT / row_count))

    def smallest_cell(slot: _Slot) -> float:
        return min(board.largest_cell(slot) for board in boards)

    return max(slots, key=smallest_cell)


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
