"""Cutting a list of moves down to those that its last one rests on.

Moves do not record their premises. So some are left out, and the rest is played again to see
whether it still follows.
"""

from collections.abc import Sequence

from puzzlelab.hints.steps import Move, Position, Step
from puzzlelab.hints.supposing import suppose

_SPARE_ROUNDS = 2  # with less known, a supposition may take this many more rounds to fail
_DEEPEST_WITHOUT_INSIGHT = 3  # a deeper supposition is played again with insights


def needed(position: Position, moves: Sequence[Move]) -> list[Move]:
    """Return the last of the moves, made from `position`, after those that it needs.

    As in delta debugging, try leaving out quarters, then eighths, and at last single moves.
    """
    kept = list(moves)
    chunk = max(1, len(kept) // 4)
    while chunk:
        for end in range(len(kept) - 1, 0, -chunk):
            start = max(0, end - chunk)
            shorter = _replay(position, kept[:start] + kept[end:])
            if shorter and shorter[-1].writes == kept[-1].writes:
                kept = shorter
        chunk //= 2
    return kept


def shortest_chain(position: Position, supposition: Move) -> list[Step]:
    """Return only those steps of a supposition, not yet applied, that lead to the broken rule."""
    trial = position.copy(is_trial=True)
    trial.apply([supposition.guess])
    moves = [Move.of(step) for step in supposition.chain]
    return [move.step for move in needed(trial, moves) if move.step]


def _replay(position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """Return the moves as they come out from `position`, or None if one no longer follows."""
    position = position.copy()
    made = []
    for move in moves:
        fresh = _again(position, move)
        if fresh is None:
            return None
        made.append(fresh)
        position.apply(fresh.facts)
    return made


def _again(position: Position, move: Move) -> Move | None:
    """Return one move as it comes out in this position, or None if it does not follow."""
    if move.chain:
        is_thorough = move.depth > _DEEPEST_WITHOUT_INSIGHT
        trial = suppose(position, move.guess, move.depth + _SPARE_ROUNDS, is_thorough)
        return move._replace(chain=trial.steps) if trial.is_refuted else None
    if move.step is None:  # search
        return move
    step = position.again(move.step)
    return Move.of(step, move.depth) if step else None
