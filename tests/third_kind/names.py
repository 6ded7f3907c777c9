"""What clues and marks are called, in English and in latin.lp."""

from collections.abc import Callable

from puzzlelab.kinds.latin.puzzle import Latin

from puzzlecore import grid
from puzzlecore.grid import Pair

CLUES_ARE_INPUT = False  # a cell without its clue may still hold that number
BLAME_WITHOUT_CLUES = "the size is to blame"  # never shown: every empty square can be filled


def clue_atom(puzzle: Latin, cell: int, number: int) -> str:
    """Return an atom such as value(7,2)."""
    return f"value({cell},{number})"


def pair_atom(puzzle: Latin, pair: Pair) -> str:
    """A number of the solution has the same atom as a clue."""
    return clue_atom(puzzle, *pair)


def cells_of(pair: Pair) -> tuple[int, ...]:
    """A number stands in one cell."""
    cell, _number = pair
    return (cell,)


def name_clue(puzzle: Latin, cell: int, number: int) -> str:
    """Return words such as "the 2 at row 1, column 4"."""
    return f"the {number} at {grid.place(cell, puzzle.columns)}"


def name_mark(puzzle: Latin, pair: Pair, is_chosen: bool, letter: Callable[[int], str]) -> str:
    """Return words such as "the 2 at P". These files hold nothing that is struck out."""
    cell, number = pair
    return f"the {number} at {letter(cell)}"


def blame(puzzle: Latin) -> str:
    """Say which rule the clues of a square without a solution cannot keep."""
    return "Rule 1 cannot be kept: every filling repeats a number."
