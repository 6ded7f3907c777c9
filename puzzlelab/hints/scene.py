"""What the board must show for a sentence to be checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from puzzlelab.drawing.overlay import PLACE_LETTERS, Stride


@dataclass
class Scene:
    """Filled while sentences are written, and then drawn with them."""

    columns: int = 1  # of the board
    letters: dict[int, str] = field(default_factory=dict)  # of the cells that are named
    route: set[int] = field(default_factory=set)  # marked gaps, by the cell at their top left
    path: list[Stride] = field(default_factory=list)  # the way through those gaps

    def letter(self, cell: int) -> str:
        """Return the letter of a cell. One that has none yet gets the next.

        Once the letters run out, a cell is called by its row and column, as in r3c12.
        """
        if cell not in self.letters:
            if len(self.letters) == len(PLACE_LETTERS):
                row, column = divmod(cell, self.columns)
                return f"r{row + 1}c{column + 1}"
            self.letters[cell] = PLACE_LETTERS[len(self.letters)]
        return self.letters[cell]


def listed(words: Sequence[str], last: str = "and") -> str:
    """Join words as in "P, Q and R"."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"
