"""Many questions about one board, answered by clingo from one grounding."""

from collections.abc import Iterable, Sequence

from puzzlecore.asp.program import GaveUp
from puzzlecore.grid import Pair
from puzzlelab.kind import Conflict, kind_of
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

    def give_up_after(self, conflicts: int) -> None:
        """From now on, `minimal_conflict` raises GaveUp if one of its searches takes more."""
        self._program.give_up_after(conflicts)

    def pair(self, pair: Pair) -> int:
        """Return the assumption that this pair is in the solution."""
        if pair not in self._pairs:
            self._pairs[pair] = self._program.literal(self._names.pair_atom(self._puzzle, pair))
        return self._pairs[pair]

    def _complete(self, assumptions: Iterable[int]) -> list[int]:
        """Add the assumption that each other optional clue is not given."""
        given = dict.fromkeys(assumptions)
        return [*(-literal for literal in self._deniable if literal not in given), *given]

    def answers(self, assumptions: Iterable[int], limit: int) -> list[Answer]:
        """Find up to `limit` solutions that keep the assumptions."""
        models = self._program.models(limit, self._complete(assumptions))
        return [self._puzzle.answer_in(model) for model in models]

    def minimal_conflict(self, assumptions: Sequence[int]) -> list[int] | None:
        """Find assumptions that cannot all hold, though any fewer can. None if all can."""
        return self._program.minimal_conflict(assumptions, self._complete)


def conflicting_clues(puzzle: Puzzle, patience: int | None = None) -> Conflict:
    """Find clues of an unsolvable puzzle that cannot all hold, though any fewer of them can.

    If one search takes more than `patience` conflicts, return the clues that are left by then.
    """
    oracle = Oracle(puzzle.with_clues({}), list(puzzle.clues.items()))
    clue_of = {literal: clue for clue, literal in oracle.clue.items()}
    if patience is not None:
        oracle.give_up_after(patience)
    try:
        guilty = oracle.minimal_conflict(list(clue_of))
    except GaveUp as gave_up:
        return Conflict(dict(clue_of[literal] for literal in gave_up.remaining))
    assert guilty is not None
    return Conflict(dict(clue_of[literal] for literal in guilty), is_minimal=True)
