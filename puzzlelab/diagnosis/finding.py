"""One thing that is wrong with a program."""

from typing import NamedTuple

from puzzlecore.grid import Violation
from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import Overlay, pointing_at
from puzzlelab.puzzle import Answer, Marks, Puzzle


class Finding(NamedTuple):
    words: str
    overlay: Overlay | None = None  # a board that shows it
    is_fault: bool = True

    def told(self, puzzle: Puzzle) -> str:
        """Return the words, and below them the board if there is one to show."""
        if self.overlay is None or puzzle.size == 0:
            return f"{self.words}\n"
        return f"{self.words}\n\n{text.board(puzzle, self.overlay)}"


def accepted(answer: Answer, broken: Violation) -> Finding:
    """Report a wrong answer that a program accepts, pointing at where it breaks a rule."""
    cause = f"breaks {broken}" if broken.rule else f"is no solution: {broken}"
    words = f"It accepts a wrong answer, which {cause}."
    return Finding(words, pointing_at(broken.cells, Marks(answer)))
