"""Many questions about one board, answered by clingo from one grounding."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Protocol

from puzzlecore.asp.program import Program
from puzzlecore.grid import Pair
from puzzlelab.puzzle import Answer, Solvable

if TYPE_CHECKING:
    import clingo


class Encoded(Solvable, Protocol):
    def program(self, optional: Sequence[Pair] = ()) -> Program:
        """Ground, with these further clues left open."""

    def clue_atom(self, cell: int, value: int) -> tuple[str, bool]:
        """The atom of an optional clue, and whether to deny it when the clue is left out."""

    def pair_atom(self, pair: Pair) -> str: ...

    def answer_in(self, model: clingo.Model) -> Answer: ...


class Oracle:
    """Solves `puzzle` under assumptions: any of the `optional` clues, and any pairs."""

    def __init__(self, puzzle: Encoded, optional: Sequence[Pair] = ()) -> None:
        self._puzzle, self._program = puzzle, puzzle.program(optional)
        self._pairs: dict[Pair, int] = {}
        self._deniable: list[int] = []
        self.clue: dict[Pair, int] = {}  # (cell, value): the assumption that this clue is given
        for clue in optional:
            atom, deniable = puzzle.clue_atom(*clue)
            self.clue[clue] = self._program.literal(atom)
            self._deniable += [self.clue[clue]] * deniable

    def pair(self, pair: Pair) -> int:
        """The assumption that this pair is in the solution."""
        if pair not in self._pairs:
            self._pairs[pair] = self._program.literal(self._puzzle.pair_atom(pair))
        return self._pairs[pair]

    def _complete(self, assumptions: Iterable[int]) -> list[int]:
        given = dict.fromkeys(assumptions)
        return [*(-literal for literal in self._deniable if literal not in given), *given]

    def answers(self, assumptions: Iterable[int], limit: int) -> list[Answer]:
        models = self._program.models(limit, self._complete(assumptions))
        return [self._puzzle.answer_in(model) for model in models]

    def minimal_conflict(self, assumptions: Sequence[int]) -> list[int] | None:
        return self._program.minimal_conflict(assumptions, self._complete)
