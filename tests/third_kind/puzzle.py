"""A Latin square: its data, and how it is solved and checked. A pair is (cell, number)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from puzzlecore import grid
from puzzlecore.asp import sources
from puzzlecore.asp.program import Program, numbers
from puzzlecore.grid import Pair, Violation
from puzzlelab.puzzle import Answer, Puzzle

if TYPE_CHECKING:
    import clingo

LARGEST_SIDE = 9  # a number is one digit
_ENCODING = Path(__file__).with_name("latin.lp")


@dataclass(frozen=True)
class Latin(Puzzle):
    """A square whose clues are numbers."""

    kind: ClassVar[str] = "latin"
    title: ClassVar[str] = "Latin square"
    clue_noun: ClassVar[str] = "clue"

    def lines(self) -> list[range]:
        """List the cells of each row, and then of each column."""
        side = self.columns
        rows = [range(first, first + side) for first in range(0, self.size, side)]
        columns = [range(first, self.size, side) for first in range(side)]
        return rows + columns

    def _as_text(self, held: Mapping[int, int]) -> str:
        text = ""
        for row in self.lines()[: self.rows]:
            text += " ".join(str(held.get(cell, ".")) for cell in row) + "\n"
        return text

    def __str__(self) -> str:
        return "latin\n" + self._as_text(self.clues)

    def format_answer(self, answer: Answer) -> str:
        return self._as_text(dict(answer))

    def facts(self) -> str:
        clues = [f"clue({cell},{number}).\n" for cell, number in self.clues.items()]
        return f"side({self.columns}).\n" + "".join(clues)

    def program(self, optional: Sequence[Pair] = ()) -> Program:
        # A clue is only a number that is assumed, so every clue is optional already.
        instance = sources.from_text(self.name, self.facts())
        return Program([sources.read(str(_ENCODING)), instance]).ground()

    def answer_in(self, model: clingo.Model) -> Answer:
        return frozenset((cell, number) for cell, number in numbers(model, "value"))

    def violations(self, answer: Answer) -> list[Violation]:
        held = dict(answer)
        found = []
        for cell in range(self.size):
            place = grid.place(cell, self.columns)
            if not 1 <= held.get(cell, 0) <= self.columns:
                found.append(Violation(0, f"no number up to {self.columns} at {place}", (cell,)))
            elif cell in self.clues and self.clues[cell] != held[cell]:
                found.append(Violation(0, f"the clue at {place} is changed", (cell,)))
        for line in self.lines():
            for number in range(1, self.columns + 1):
                cells = tuple(cell for cell in line if held.get(cell) == number)
                if len(cells) > 1:
                    message = f"{number} is repeated at {grid.places(cells, self.columns)}"
                    found.append(Violation(1, message, cells))
        return found
