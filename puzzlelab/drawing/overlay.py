"""What is shown on a board besides the puzzle, as text and in pictures alike."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from puzzlecore.grid import Pair
from puzzlelab.puzzle import Answer, Marks

# Not A to C, which a board may use as digits, nor what reads as a mark or a word: I, O, W, X.
PLACE_LETTERS = "PQRSTUVYZDEFGHJKLMNpqrstuvyzdefghjkmn"


class Stride(NamedTuple):
    """A straight piece of a path between the corners of cells, each a row and a column from 0."""

    start: Pair
    end: Pair
    is_crossing: bool  # whether it counts as crossing a line


class Trail(NamedTuple):
    """The squares that one link of a chain marks, and its path through them, if it has one."""

    link: int  # counted from 1
    route: Collection[int]
    path: Sequence[Stride]


class Overlay(NamedTuple):
    """A player's marks, and what a hint or a message points at."""

    marks: Marks = Marks()
    fresh: Answer = frozenset()  # those of the marks that stand out
    places: Mapping[int, str] = {}  # cell: its letter, or '' for one that is only pointed at
    supposed: Answer = frozenset()  # what would follow from a supposition
    route: Collection[int] = ()  # squares between points, by their top left point
    supposed_out: Answer = frozenset()  # what a supposition would rule out
    numbers: Mapping[Pair, int] = {}  # for a supposed pair, its link of the chain; 0 for the guess
    broken: Collection[int] = ()  # the cells at which a supposition breaks a rule
    panels: "tuple[Panel, ...]" = ()  # if there are any, they are drawn in place of this board
    path: Collection[Stride] = ()  # the way through the squares of `route`
    trails: Sequence[Trail] = ()  # in a supposition, `route` and `path` link by link


class Panel(NamedTuple):
    """One of the two boards of a supposition."""

    title: str  # 'suppose', with the guess and its chain; or 'so', with what that proves
    overlay: Overlay


def link_labels(
    overlay: Overlay, cells_of: Callable[[Pair], tuple[int, ...]]
) -> dict[tuple[int, ...], str]:
    """Label each cell, or each two, with the links of the chain that mark it; ? is the guess."""
    numbers: dict[tuple[int, ...], set[int]] = {}
    for pair, number in sorted(overlay.numbers.items()):
        numbers.setdefault(cells_of(pair), set()).add(number)
    return {
        cells: ",".join(str(number) if number else "?" for number in sorted(found))
        for cells, found in numbers.items()
    }


def pointing_at(cells: Iterable[int], marks: Marks = Marks()) -> Overlay:
    """Show the marks, and make some cells stand out."""
    return Overlay(marks, places=dict.fromkeys(cells, ""))


class Glyphs(NamedTuple):
    """A board as text: three characters for a cell and for what is below it, one beside it."""

    cell: Callable[[int], str]
    link: Callable[[int, int], str]
    below: list[str]  # what the grid has no room for
