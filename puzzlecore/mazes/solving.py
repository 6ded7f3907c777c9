"""Solving a maze of any size with clasp."""

from collections.abc import Sequence

import hourmaze
from hourmaze import Maze, Solution
from puzzlecore.errors import SolverError
from puzzlecore.mazes import encoding, searching, symmetry
from puzzlecore.mazes.encoding import SatOptions
from puzzlecore.mazes.stats import Stats
from puzzlecore.sat.clasp import Clasp


def solve(
    maze: Maze, limit: int = 2, options: SatOptions = SatOptions(), stats: Stats = Stats()
) -> list[Solution]:
    """Find up to `limit` solutions (0: all), each passed by the checker."""
    is_left_to_us = options.prune and options.encoding == "auto"
    if is_left_to_us and not maze.clues and 0 < limit <= symmetry.TURNS:
        solutions = _search(symmetry.pinned(maze), 1, options, stats)
        if solutions:
            solutions = symmetry.turns(solutions[0], limit)
    else:
        solutions = _search(maze, limit, options, stats)
    check(maze, solutions)
    return solutions


def _search(maze: Maze, limit: int, options: SatOptions, stats: Stats) -> list[Solution]:
    """Encode the maze, run clasp, and decode its models."""
    encoded = encoding.encode(maze, options)
    search = searching.plan(maze, encoded, options)
    stats.encoded(encoded)

    clasp = Clasp(options.clasp, stats.note)
    models = clasp.models(encoded.formula.dimacs(search.advice), limit, *search.attempts)
    if stats.wants_figures:
        stats.solved(clasp.name)

    try:
        return [hourmaze.decode(model, encoded.x) for model in models]
    except hourmaze.SolverFailed as error:
        raise SolverError(str(error)) from None


def count(maze: Maze, limit: int) -> int:
    """Count the solutions, up to `limit` (0: all), without reading any."""
    formula = encoding.encode(maze).formula
    return Clasp(None, Stats().note).count(formula.dimacs(), limit, searching.FOR_COUNTING)


def check(maze: Maze, solutions: Sequence[Solution]) -> None:
    """Refuse a solver's answers if one breaks a rule, or if one comes twice."""
    try:
        for solution in solutions:
            hourmaze.check(maze, solution)
    except hourmaze.SolverFailed as error:
        raise SolverError(str(error)) from None
    if len(set(solutions)) < len(solutions):
        raise SolverError("the solver gave the same answer twice")
