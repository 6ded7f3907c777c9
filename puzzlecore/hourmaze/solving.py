"""Solving a maze of any size with clasp."""

from collections.abc import Sequence
from typing import NamedTuple

import hourmaze
from hourmaze import Maze, Solution
from puzzlecore.errors import SolverError
from puzzlecore.hourmaze import encoding, searching, symmetry
from puzzlecore.hourmaze.encoding import Encoded, SatOptions
from puzzlecore.hourmaze.stats import Stats
from puzzlecore.sat.clasp import Clasp

_FEW = 2  # solutions, which is as many as a short attempt looks for


class _Success(NamedTuple):
    """An attempt that did not give up: what clasp was given, and what it found."""

    encoded: Encoded
    dimacs: list[str]
    options: list[str]
    models: list[set[int]]


def solve(
    maze: Maze, limit: int = 2, options: SatOptions = SatOptions(), stats: Stats = Stats()
) -> list[Solution]:
    """Find up to `limit` solutions (0: all), each passed by the checker."""
    if options.is_left_to_us and not maze.clues:
        solutions = []
        for solution in _solutions(symmetry.pinned(maze), _share(limit, maze), options, stats):
            solutions += symmetry.images(solution, maze)
        if limit > 0:
            solutions = solutions[:limit]
    else:
        solutions = _solutions(maze, limit, options, stats)
    check(maze, solutions)
    return solutions


def count(maze: Maze, limit: int) -> int:
    """Count the solutions, up to `limit` (0: all), without reading more than the first few."""
    if not maze.clues:
        total = count(symmetry.pinned(maze), _share(limit, maze)) * symmetry.order(maze)
        return min(total, limit) if limit > 0 else total

    clasp = Clasp()
    success = _search(clasp, maze, _first_few(limit), SatOptions(), Stats())
    if not _wants_more(success, limit):
        return len(success.models)
    return clasp.count(success.dimacs, limit, searching.for_counting(success.options))


def _share(limit: int, maze: Maze) -> int:
    """Return how many solutions of the pinned maze have `limit` images between them."""
    return (limit + symmetry.order(maze) - 1) // symmetry.order(maze)  # rounded up


def _solutions(maze: Maze, limit: int, options: SatOptions, stats: Stats) -> list[Solution]:
    """Find the first few solutions, and then any others with the options that found those."""
    clasp = Clasp(options.clasp, stats.note)
    success = _search(clasp, maze, _first_few(limit), options, stats)
    models = success.models
    if _wants_more(success, limit):
        models = clasp.models(success.dimacs, limit, success.options)
    try:
        return [hourmaze.decode(model, success.encoded.x) for model in models]
    except hourmaze.SolverFailed as error:
        raise SolverError(str(error)) from None


def _first_few(limit: int) -> int:
    return min(limit, _FEW) if limit > 0 else _FEW


def _wants_more(success: _Success, limit: int) -> bool:
    """Tell whether there may be further solutions, and the limit asks for them."""
    return len(success.models) == _FEW and limit != _FEW


def _search(clasp: Clasp, maze: Maze, limit: int, options: SatOptions, stats: Stats) -> _Success:
    """Encode the maze, and make one attempt after another until clasp has an answer."""
    encoded = encoding.encode(maze, options)
    first_round = searching.first_round(maze, encoded, options)
    stats.encoded(encoded)
    success = _play(first_round, clasp, encoded, limit)

    if success is None:
        if options.is_left_to_us and searching.can_afford_arcs(encoded):
            stats.gave_up()
            encoded = encoding.encode(maze, options, bound_arcs=True)
            stats.encoded(encoded)
        second_round = searching.second_round(maze, encoded, first_round.guess)
        success = _play(second_round, clasp, encoded, limit)
        assert success is not None  # its last attempt is a full search

    if stats.wants_figures:
        stats.solved(clasp.name)
    return success


def _play(plan: searching.Round, clasp: Clasp, encoded: Encoded, limit: int) -> _Success | None:
    """Make the attempts of one round. Return None if clasp gives up on each."""
    advice = searching.advice(plan.guess, encoded) if plan.guess else ""
    dimacs = encoded.formula.dimacs(advice)
    for attempt in plan.attempts:
        models: list[set[int]] | None
        if attempt.conflicts is None:
            models = clasp.models(dimacs, limit, attempt.options)
        else:
            models = clasp.models_within(attempt.conflicts, dimacs, limit, attempt.options)
        if models is not None:
            return _Success(encoded, dimacs, attempt.options, models)
    return None


def check(maze: Maze, solutions: Sequence[Solution]) -> None:
    """Refuse a solver's answers if one breaks a rule, or if one comes twice."""
    try:
        for solution in solutions:
            hourmaze.check(maze, solution)
    except hourmaze.SolverFailed as error:
        raise SolverError(str(error)) from None
    if len(set(solutions)) < len(solutions):
        raise SolverError("the solver gave the same answer twice")
