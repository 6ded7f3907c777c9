"""What the library's functions return: frozen data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from puzzlelab.puzzle import Progress, Solution
from puzzlelab.rendering.overlay import Overlay

if TYPE_CHECKING:
    from puzzlecore.picture.shapes import Picture


@dataclass(frozen=True)
class Place:
    """A cell or point, counted from 1. A hint's sentence calls it by its letter."""

    row: int
    column: int
    letter: str = ""


def places(cells: Mapping[int, str] | Iterable[int], columns: int) -> tuple[Place, ...]:
    letters = cells if isinstance(cells, Mapping) else dict.fromkeys(cells, "")
    return tuple(Place(c // columns + 1, c % columns + 1, name) for c, name in letters.items())


@dataclass(frozen=True)
class BrokenRule:
    rule: int  # as the assignment numbers it; 0 for a changed clue, an empty cell or a wrong size
    message: str
    places: tuple[Place, ...]

    def __str__(self) -> str:
        return f"rule {self.rule}: {self.message}" if self.rule else self.message


@dataclass(frozen=True)
class Rating:
    level: str  # 'easy', 'medium' or 'hard'
    score: float
    steps: int
    suppositions: int
    searches: int


@dataclass(frozen=True)
class Hint:
    """`str` gives the sentence and the marked board."""

    verdict: str  # 'step', 'search', 'mistake' or 'solved'
    sentence: str
    places: tuple[Place, ...]
    progress: Progress = field(repr=False)  # with the step taken
    _overlay: Overlay | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        from puzzlelab.rendering import text

        board = self._overlay and text.board(self.progress.puzzle, self._overlay)
        return f"{self.sentence}\n\n{board}" if board else f"{self.sentence}\n"

    def _picture(self) -> Picture:
        from puzzlelab.rendering import pictures

        overlay = self._overlay or Overlay(self.progress.marks)
        return pictures.picture(self.progress.puzzle, overlay, self.sentence)

    def _repr_svg_(self) -> str:
        from puzzlecore.picture import svg

        return svg.document(self._picture())


@dataclass(frozen=True)
class Explanation:
    """`str` gives the text."""

    verdict: str  # 'unique', 'none' or 'several'
    text: str = field(repr=False)
    places: tuple[Place, ...] = ()  # of the clues that clash, or of those to add
    solutions: tuple[Solution, ...] = field(default=(), repr=False)  # up to two

    def __str__(self) -> str:
        return self.text
