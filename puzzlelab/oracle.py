"""Many questions about one board, answered by clingo from one grounding."""

from collections.abc import Iterable, Sequence
from typing import Any

from puzzlecore import asp
from puzzlecore.grid import Pair
from puzzlelab.kind import Answer, Kind, Puzzle


class Oracle:
    """Solves `puzzle` under assumptions: any of the `optional` clues, and any pairs."""

    def __init__(self, kind: Kind[Any], puzzle: Puzzle, optional: Sequence[Pair] = ()) -> None:
        self._kind, self._puzzle = kind, puzzle
        self._program = kind.program(puzzle, optional)
        self._pairs: dict[Pair, int] = {}
        self._deniable: list[int] = []
        self.clue: dict[Pair, int] = {}  # (cell, value): the assumption that this clue is given
        for clue in optional:
            atom, deniable = kind.clue_atom(puzzle, *clue)
            self.clue[clue] = self._program.literal(atom)
            self._deniable += [self.clue[clue]] * deniable

    def pair(self, pair: Pair) -> int:
        """The assumption that this pair is in the solution."""
        if pair not in self._pairs:
            self._pairs[pair] = self._program.literal(self._kind.pair_atom(self._puzzle, pair))
        return self._pairs[pair]

    def _complete(self, assumptions: Iterable[int]) -> list[int]:
        given = dict.fromkeys(assumptions)
        return [*(-literal for literal in self._deniable if literal not in given), *given]

    def answers(self, assumptions: Iterable[int], limit: int) -> list[Answer]:
        models = self._program.models(limit, self._complete(assumptions))
        return [self._kind.answer(self._puzzle, asp.numbers(m, self._kind.shown)) for m in models]

    def minimal_conflict(self, assumptions: Sequence[int]) -> list[int] | None:
        """Assumptions that cannot hold together, but can without any one. None if all can."""

        def conflict(tried: list[int]) -> list[int] | None:
            core = self._program.core(self._complete(tried))
            return None if core is None else [literal for literal in tried if literal in core]

        suspects = conflict(list(assumptions))
        if suspects is None:
            return None
        guilty: list[int] = []
        while suspects:
            suspect = suspects.pop()
            smaller = conflict(guilty + suspects)
            if smaller is None:
                guilty.append(suspect)
            else:
                suspects = [literal for literal in smaller if literal not in guilty]
        return guilty
