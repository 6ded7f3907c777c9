"""Many questions about one board, answered by clingo from one grounding."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from puzzlecore.grid import Pair
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Puzzle


class Oracle:
    """Solves `puzzle` under assumptions: any of the `optional` clues, and any pairs."""

    def __init__(self, puzzle: Puzzle, optional: Sequence[Pair] = ()) -> None:
        self._puzzle = puzzle
        self._program = puzzle.program(optional)
        self._names = kind_of(puzzle).names
        self._pairs: dict[Pair, int] = {}
        self._deniable: list[int] = []
        self.clue: dict[Pair, int] = {}  # (cell, value): the assumption that this clue is given
        for clue in optional:
            self.clue[clue] = self._program.literal(self._names.clue_atom(puzzle, *clue))
            if self._names.CLUES_ARE_INPUT:
                self._deniable.append(self.clue[clue])

    def pair(self, pair: Pair) -> int:
        """The assumption that this pair is in the solution."""
        if pair not in self._pairs:
            self._pairs[pair] = self._program.literal(self._names.pair_atom(self._puzzle, pair))
        return self._pairs[pair]

    def _complete(self, assumptions: Iterable[int]) -> list[int]:
        given = dict.fromkeys(assumptions)
        return [*(-literal for literal in self._deniable if literal not in given), *given]

    def answers(self, assumptions: Iterable[int], limit: int) -> list[Answer]:
        models = self._program.models(limit, self._complete(assumptions))
        return [self._puzzle.answer_in(model) for model in models]

    def minimal_conflict(self, assumptions: Sequence[int]) -> list[int] | None:
        return self._program.minimal_conflict(assumptions, self._complete)
