"""Rectangular grids. Cells are numbered from 0, row by row; messages count from 1."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from puzzlecore.errors import TooLarge

MAX_SIDE = 300

Pair = tuple[int, int]


class Violation(NamedTuple):
    """A broken rule. Rules have the assignment's numbers; 0 is 'the clues stay as given'."""

    rule: int
    message: str
    cells: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"rule {self.rule}: {self.message}" if self.rule else self.message


def adjacent_pairs(columns: int, rows: int) -> list[Pair]:
    """List every two cells side by side or one above the other, the lower number first."""
    pairs = []
    for cell in range(columns * rows):
        is_last_in_row = cell % columns == columns - 1
        if not is_last_in_row:
            pairs.append((cell, cell + 1))
        if cell + columns < columns * rows:
            pairs.append((cell, cell + columns))
    return pairs


def are_adjacent(low: int, high: int, columns: int, rows: int) -> bool:
    """Tell whether `high` is the cell on the right of `low`, or the one below it."""
    if not 0 <= low < high < columns * rows:
        return False
    is_on_the_right = high == low + 1 and high % columns != 0
    is_below = high == low + columns
    return is_on_the_right or is_below


def neighbours_in(pairs: Iterable[Pair], size: int) -> list[list[int]]:
    """List, for each of `size` cells, the cells that it is paired with."""
    neighbours: list[list[int]] = [[] for _ in range(size)]
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def components(neighbours: list[list[int]]) -> list[list[int]]:
    """Find the connected groups of cells. Each begins with its lowest cell."""
    seen = [False] * len(neighbours)
    groups = []
    for start in range(len(neighbours)):
        if seen[start]:
            continue
        seen[start] = True
        group = [start]
        for cell in group:  # the list grows as we go: a breadth-first search
            for other in neighbours[cell]:
                if not seen[other]:
                    seen[other] = True
                    group.append(other)
        groups.append(group)
    return groups


def place(cell: int, columns: int) -> str:
    """Name a cell for a message."""
    return f"row {cell // columns + 1}, column {cell % columns + 1}"


def places(cells: Iterable[int], columns: int, most: int = 12) -> str:
    """Name some cells for a message, but no more than `most`."""
    named = [place(cell, columns) for cell in cells]
    rest = f" and {len(named) - most} more" if len(named) > most else ""
    return "; ".join(named[:most]) + rest


def check_size(columns: int, rows: int, where: str) -> None:
    """Refuse a grid that is too large. `where` begins the message."""
    if max(columns, rows) > MAX_SIDE:
        raise TooLarge(
            f"{where}: {columns}x{rows} is past the size limit of {MAX_SIDE} columns and rows"
        )


def draw(
    columns: int, rows: int, cell: Callable[[int], str], link: Callable[[int, int], str]
) -> list[str]:
    """Draw a grid as lines of text, from a mark for each cell and one for each adjacent pair.

    cell link cell link cell
    link      link      link
    cell link cell link cell
    """
    lines = []
    for row in range(rows):
        first = row * columns
        cells = range(first, first + columns)
        if row > 0:
            lines.append(" ".join(link(here - columns, here) for here in cells))
        line = cell(first)
        for here in cells[1:]:
            line += link(here - 1, here) + cell(here)
        lines.append(line)
    return lines
