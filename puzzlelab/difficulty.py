"""How hard a puzzle is, from the moves that solve it."""

from typing import Any, NamedTuple

from puzzlelab import reasoning
from puzzlelab.kind import Answer, Kind, Puzzle
from puzzlelab.reasoning import SEARCH

_STEP_COST, _SEARCH_COST = 0.01, 40


class Rating(NamedTuple):
    level: str
    score: float
    steps: int
    suppositions: int
    searches: int


def rate(kind: Kind[Any], puzzle: Puzzle, answer: Answer | None) -> Rating:
    """Without an `answer` to look at, the rating stops at the first step that needs search."""
    position = kind.position(puzzle)
    depths = [move.depth for move in reasoning.walk(position, answer)]
    if position.open_cells():
        depths.append(SEARCH)
    deepest = max(depths, default=0)
    level = next((name for name, depth in kind.depths.items() if deepest <= depth), "hard")
    effort = sum(min(depth**2, _SEARCH_COST) if depth else _STEP_COST for depth in depths)
    steps, searches = depths.count(0), depths.count(SEARCH)
    return Rating(level, round(effort, 2), steps, len(depths) - steps - searches, searches)
