"""Marks as the library's users give and get them: by rows and columns that count from 1."""

from collections.abc import Mapping
from types import MappingProxyType

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.puzzle import Answer, Marks, Puzzle

Cell = tuple[int, int]  # a row and a column
Segment = tuple[Cell, Cell]  # the upper or left end comes first
Mark = int | Cell  # what is put at a cell: a value, or the neighbour that a segment leads to


def values_in(puzzle: Puzzle, chosen: Answer) -> Mapping[Cell, int]:
    """Return the value of each filled cell, clues included, row by row."""
    values = {}
    if puzzle.values:
        held = dict(puzzle.clues) | dict(chosen)
        for number in sorted(held):
            values[_cell(puzzle, number)] = held[number]
    return MappingProxyType(values)


def segments_in(puzzle: Puzzle, chosen: Answer) -> tuple[Segment, ...]:
    """Return the segments that are drawn, row by row."""
    if not puzzle.has_segments:
        return ()
    return tuple((_cell(puzzle, one), _cell(puzzle, other)) for one, other in sorted(chosen))


def write(puzzle: Puzzle, marks: Marks, cell: Cell, mark: Mark) -> Marks:
    """Draw a segment, or write a value in place of the one that the cell holds."""
    pair = _pair(puzzle, cell, mark)
    chosen = marks.chosen
    if puzzle.values:
        chosen -= _touching(puzzle, chosen, _number(puzzle, cell))
    return _marks(puzzle, chosen | {pair}, marks.crossed - {pair})


def strike(puzzle: Puzzle, marks: Marks, cell: Cell, mark: Mark) -> Marks:
    """Rule out a value or a segment."""
    pair = _pair(puzzle, cell, mark)
    return _marks(puzzle, marks.chosen - {pair}, marks.crossed | {pair})


def erase(puzzle: Puzzle, marks: Marks, cell: Cell, mark: Mark | None) -> Marks:
    """Take back one mark, written or struck out; or, for None, all the marks at a cell."""
    if mark is None:
        erased = _touching(puzzle, marks.chosen | marks.crossed, _free_number(puzzle, cell))
    else:
        erased = frozenset({_pair(puzzle, cell, mark)})
    return _marks(puzzle, marks.chosen - erased, marks.crossed - erased)


def _marks(puzzle: Puzzle, chosen: Answer, crossed: Answer) -> Marks:
    """Fill in the clues where they are values, so that a full board is a whole solution."""
    if puzzle.values:
        filled = dict(chosen)
        chosen |= {(cell, value) for cell, value in puzzle.clues.items() if cell not in filled}
    return Marks(chosen, crossed)


def _touching(puzzle: Puzzle, pairs: Answer, number: int) -> Answer:
    """Select the pairs that are drawn on a cell."""
    if puzzle.has_segments:
        return frozenset(segment for segment in pairs if number in segment)
    return frozenset((cell, value) for cell, value in pairs if cell == number)


def _pair(puzzle: Puzzle, cell: Cell, mark: Mark) -> Pair:
    """Return the pair that a move is about, or refuse a move that this board has no room for."""
    number = _free_number(puzzle, cell)
    if puzzle.has_segments:
        low, high = sorted((number, _number(puzzle, mark)))
        if not grid.are_adjacent(low, high, puzzle.columns, puzzle.rows):
            raise PuzzleError(f"{cell} and {mark} are not neighbours, so no segment joins them")
        return low, high
    if not puzzle.values:
        raise PuzzleError(f"the library makes no moves in {puzzle.article} {puzzle.title}")
    if type(mark) is not int or mark not in puzzle.values:
        expected = f"a whole number from {min(puzzle.values)} to {max(puzzle.values)}"
        raise PuzzleError(f"the value is {mark!r:.60}; expected {expected}")
    return number, mark


def _free_number(puzzle: Puzzle, cell: Cell) -> int:
    """Return the number of a cell whose marks the player may change."""
    number = _number(puzzle, cell)
    if puzzle.values and number in puzzle.clues:
        place = grid.place(number, puzzle.columns)
        raise PuzzleError(f"{place} holds a {puzzle.clue_noun}, which stays as it is")
    return number


def _number(puzzle: Puzzle, cell: object) -> int:
    """Return the number of a cell, counted from 0, or refuse what is no cell of this board."""
    match cell:
        case (int(row), int(column)) if 1 <= row <= puzzle.rows and 1 <= column <= puzzle.columns:
            return (row - 1) * puzzle.columns + column - 1
    expected = f"(row, column), from (1, 1) to ({puzzle.rows}, {puzzle.columns})"
    raise PuzzleError(f"the {puzzle.cell_noun} is {cell!r:.60}; expected {expected}")


def _cell(puzzle: Puzzle, number: int) -> Cell:
    row, column = divmod(number, puzzle.columns)
    return row + 1, column + 1
