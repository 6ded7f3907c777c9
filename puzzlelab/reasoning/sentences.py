"""Moves as sentences."""

from collections.abc import Sequence

from puzzlelab.reasoning import steps
from puzzlelab.reasoning.steps import SEARCH, Move, Position, Step


def sentence(position: Position, move: Move, unique: bool = True) -> str:
    """A move that is not yet applied."""
    if not move.depth:
        clause = _with_rule(position, move.step)
        return f"{clause[0].upper()}{clause[1:]}."
    fact = move.step.facts[0]
    if move.depth == SEARCH:
        source = "Search finds that" if unique else "There are several solutions; in one of them"
        return f"No rule or supposition helps here, only search. {source} {position.state(fact)}."

    log: list[Step] = []
    steps.refute(position, -fact, move.depth, log)
    trial = position.copy()
    trial.apply((-fact,))
    parts = [f"Suppose {position.state(-fact)}."]
    for step, _ in steps.needed(trial, [Move(step) for step in log]):
        parts.append(f"Then {_with_rule(trial, step, position)}.")
        trial.apply(step.facts)
    return (" " if len(parts) < 5 else "\n    ").join([*parts, f"So {position.state(fact)}."])


def sentences(position: Position, moves: Sequence[Move], unique: bool = True) -> list[str]:
    position, told = position.copy(), []
    for move in moves:
        told.append(sentence(position, move, unique))
        position.apply(move.step.facts)
    return told


def _with_rule(position: Position, step: Step, before: Position | None = None) -> str:
    clause, rule = position.describe(step, before)
    return f"{clause} (rule {rule})" if step.facts else f"{clause}, which breaks rule {rule}"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
