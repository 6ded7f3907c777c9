"""What a booklet prints to teach a kind of puzzle. Each kind fills in one `Rules` record."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from puzzlelab.puzzle import Puzzle


class Tally(NamedTuple):
    """A table under a puzzle, in which the solver ticks off what is used."""

    sentence: str
    headings: tuple[str, ...]


@dataclass(frozen=True)
class Rules:
    """The rules in words, with an example."""

    goal: str
    numbered: tuple[str, ...]  # numbered as in the checker's messages
    example: str  # the text of a small puzzle with one solution
    lesson: str  # how to begin with the example
    tally: Callable[[Puzzle], Tally] | None = None
    smallest_cell: float = 10  # in millimetres, on paper; the default has room for two digits
