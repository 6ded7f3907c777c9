"""Solving a maze with hourmaze.lp and the clingo package."""

import os

import hourmaze
from hourmaze import Maze, Solution
from puzzlecore.asp import sources
from puzzlecore.asp.program import Program, numbers
from puzzlecore.errors import Failure
from puzzlecore.mazes import searching, solving

RULES = os.path.join(os.path.dirname(os.path.realpath(hourmaze.__file__)), "hourmaze.lp")


def ground(maze: Maze) -> Program:
    """Ground hourmaze.lp with the maze's facts, under options that suit the maze."""
    if not os.path.exists(RULES):
        raise Failure(f"{RULES} is missing; it belongs beside hourmaze.py")
    given = [sources.read(RULES), sources.Source("maze", hourmaze.facts(maze))]
    return Program(given, searching.options_for(hourmaze.narrow(maze))).ground()


def solve(maze: Maze, limit: int) -> list[Solution]:
    """Find up to `limit` solutions (0: all), each passed by the checker."""
    solutions = []
    for model in ground(maze).models(limit):
        atoms = sorted(numbers(model, "hour"))
        solutions.append(tuple(hour for _row, _column, hour in atoms))
    solving.check(maze, solutions)
    return solutions
