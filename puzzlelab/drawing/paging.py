"""Where the boards of a booklet go on paper. All lengths are in millimetres.

+---------------------+    A page is a stack of blocks: a heading, the rules, or a row.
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
from math import ceil
from typing import NamedTuple

# What is printed fits both A4 and US Letter.
PAGE_WIDTH = 180
PAGE_HEIGHT = 238
HEADING_HEIGHT = 13
MOST_ON_A_PAGE = 12  # with more, the captions and tallies would not fit their slots

_GAP = 2  # between two boards in a row
_PICTURE_MARGINS = 0.5  # in cells, both sides together
_MOST_IN_A_ROW = 3
_ROUNDING = 0.1


class Block(NamedTuple):
    """Some HTML, and the room that it takes."""

    html: str
    height: float
    width: float = PAGE_WIDTH


class Slot(NamedTuple):
    """The room for one board and its words."""

    width: float
    height: float

    @property
    def inner_width(self) -> float:
        """The width that may be printed on."""
        return self.width - _GAP


class Board(NamedTuple):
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

    def largest_cell(self, slot: Slot) -> float:
        """Return the side of a cell when the board fills a slot."""
        by_width = slot.inner_width / (self.columns + _PICTURE_MARGINS)
        by_height = (slot.height - self.words_height) / (self.rows + _PICTURE_MARGINS)
        return min(by_width, by_height)


def narrowest_slot(board: Board, smallest_cell: float, most_in_a_row: int) -> Slot:
    """Return the smallest equal share of the page's width that is wide enough, or all of it."""
    height = PAGE_HEIGHT - HEADING_HEIGHT
    for in_a_row in range(most_in_a_row, 1, -1):
        slot = Slot(PAGE_WIDTH / in_a_row, height)
        if board.width(smallest_cell) <= slot.inner_width:
            return slot
    return Slot(PAGE_WIDTH, height)


def equal_slot(boards: Sequence[Board], per_page: int) -> Slot:
    """Cut a page into `per_page` slots, so that the smallest cell of these boards is largest."""
    slots = []
    for in_a_row in range(1, min(per_page, _MOST_IN_A_ROW) + 1):
        row_count = ceil(per_page / in_a_row)
        slots.append(Slot(PAGE_WIDTH / in_a_row, PAGE_HEIGHT / row_count))

    def smallest_cell(slot: Slot) -> float:
        return min(board.largest_cell(slot) for board in boards)

    return max(slots, key=smallest_cell)


def rows(figures: Sequence[Block]) -> list[Block]:
    """Put figures side by side for as long as they fit."""
    finished = []
    row: list[Block] = []
    for figure in figures:
        if row and sum(block.width for block in row) + figure.width > PAGE_WIDTH:
            finished.append(_row(row))
            row = []
        row.append(figure)
    if row:
        finished.append(_row(row))
    return finished


def _row(figures: Sequence[Block]) -> Block:
    """Join figures into one row, which is as high as the highest."""
    height = max(figure.height for figure in figures)
    html = "".join(figure.html for figure in figures)
    return Block(f'<div class="row" style="height:{height:.1f}mm">{html}</div>\n', height)


def pages(blocks: Sequence[Block]) -> list[str]:
    """Put blocks under each other, and begin a new page when one does not fit."""
    finished = []
    page = ""
    height = 0.0
    for block in blocks:
        if page and height + block.height > PAGE_HEIGHT + _ROUNDING:
            finished.append(page)
            page = ""
            height = 0.0
        page += block.html
        height += block.height
    finished.append(page)
    return finished
