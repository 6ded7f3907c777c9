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
    """Every two cells side by side or one above the other, the lower number first."""
    pairs = []
    for cell in range(columns * rows):
        if (cell + 1) % columns:
            pairs.append((cell, cell + 1))
        if cell + columns < columns * rows:
            pairs.append((cell, cell + columns))
    return pairs


def are_adjacent(low: int, high: int, columns: int, rows: int) -> bool:
    beside = high - low == 1 and high % max(columns, 1) != 0
    return 0 <= low < high < columns * rows and (beside or high - low == columns)


def neighbours_in(pairs: Iterable[Pair], size: int) -> list[list[int]]:
    """For each of `size` cells, the cells that it is paired with."""
    neighbours: list[list[int]] = [[] for _ in range(size)]
    for one, other in pairs:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return neighbours


def components(neighbours: list[list[int]]) -> list[list[int]]:
    """The connected groups of cells. Each begins with its lowest cell."""
    seen = [False] * len(neighbours)
    groups = []
    for start in range(len(neighbours)):
        if not seen[start]:
            seen[start] = True
            group = [start]
            for cell in group:
                for other in neighbours[cell]:
                    if not seen[other]:
                        seen[other] = True
                        group.append(other)
            groups.append(group)
    return groups


def place(cell: int, columns: int) -> str:
    return f"row {cell // columns + 1}, column {cell % columns + 1}"


def places(cells: Iterable[int], columns: int, most: int = 12) -> str:
    named = [place(cell, columns) for cell in cells]
    rest = f" and {len(named) - most} more" if len(named) > most else ""
    return "; ".join(named[:most]) + rest


def check_size(columns: int, rows: int, where: str) -> None:
    if max(columns, rows) > MAX_SIDE:
        raise TooLarge(
            f"{where}: {columns}x{rows} is past the size limit of {MAX_SIDE} columns and rows"
        )


def draw(
    columns: int, rows: int, cell: Callable[[int], str], link: Callable[[int, int], str]
) -> list[str]:
    """Lines of cells with what links them side by side, and between those what links the rows."""
    lines = []
    for row in range(rows):
        cells = range(row * columns, (row + 1) * columns)
        if row:
            lines.append(" ".join(link(c - columns, c) for c in cells))
        lines.append("".join(cell(c) + link(c, c + 1) for c in cells[:-1]) + cell(cells[-1]))
    return lines
