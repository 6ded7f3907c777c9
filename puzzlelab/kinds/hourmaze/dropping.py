"""Dropping the clues that a conflict does not need, where narrowing is enough to show it."""

from collections.abc import Callable, Sequence
from copy import copy

import hourmaze
from hourmaze import Maze

_BUDGET = 150_000  # cells that all the tests together may narrow, which takes about a second
_FEWEST_TESTS = 40  # however large the maze


def drop_clues(
    maze: Maze, cells: Sequence[int], conflicts: Callable[[Sequence[frozenset[int]]], bool]
) -> dict[int, int]:
    """Drop the clues of these cells, the first ones first, while the rest still conflict.

    `conflicts` judges the candidates that some clues leave. Clues are dropped by halves, then by
    quarters, and so on down to single ones, or until the budget is spent.
    """
    tests_left = max(_FEWEST_TESTS, _BUDGET // maze.size)
    trial = copy(maze)  # making a new maze for each test would take longer than the test
    kept = list(cells)
    at_once = len(kept)
    while at_once > 1:
        at_once = (min(at_once, len(kept)) + 1) // 2
        start = 0
        while start < len(kept) and tests_left > 0:
            tests_left -= 1
            others = kept[:start] + kept[start + at_once :]
            trial.clues = {cell: maze.clues[cell] for cell in others}
            if conflicts(hourmaze.narrow(trial)):
                kept = others
            else:
                start += at_once
    return {cell: maze.clues[cell] for cell in kept}
