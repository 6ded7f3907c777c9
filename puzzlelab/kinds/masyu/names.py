"""What a Masyu's circles and marks are called, in English and in masyuKB.lp."""

from collections.abc import Callable

from masyu.board import BLACK, COLOURS, WHITE
from puzzlecore import grid
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu.puzzle import Masyu

CLUES_ARE_INPUT = True  # without its circle, a point is plain
BLAME_WITHOUT_CLUES = "the board alone is to blame"


def clue_atom(puzzle: Masyu, point: int, colour: int) -> str:
    """Return an atom such as white(10)."""
    return f"{COLOURS[colour]}({point})"


def pair_atom(puzzle: Masyu, segment: Pair) -> str:
    """Return an atom such as seg(0,1)."""
    one, other = segment
    return f"seg({one},{other})"


def cells_of(segment: Pair) -> tuple[int, ...]:
    """A segment is drawn on both its points."""
    return segment


def name_clue(puzzle: Masyu, point: int, colour: int) -> str:
    """Return words such as "the white circle at row 2, column 5"."""
    return f"the {COLOURS[colour]} circle at {grid.place(point, puzzle.columns)}"


def name_mark(puzzle: Masyu, segment: Pair, is_chosen: bool, letter: Callable[[int], str]) -> str:
    """Return words such as "the line between P and Q"."""
    one, other = segment
    mark = "line" if is_chosen else "cross"
    return f"the {mark} between {letter(one)} and {letter(other)}"


def blame(puzzle: Masyu) -> str:
    """Say which rules the circles of a board without a solution cannot keep."""
    rules = {WHITE: "rule 3", BLACK: "rule 4"}
    kept = " and ".join(rules[colour] for colour in sorted(set(puzzle.clues.values())))
    return f"No single loop (rule 1) passes through them all (rule 2) and keeps {kept}."
