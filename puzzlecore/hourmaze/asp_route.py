"""Solving a maze with hourmaze.lp and the clingo package."""

import os

import clingo

import hourmaze
from hourmaze import Maze, Solution
from puzzlecore.asp import sources
from puzzlecore.asp.program import Program, numbers
from puzzlecore.errors import Failure
from puzzlecore.hourmaze import first_guess, solving

RULES = os.path.join(os.path.dirname(os.path.realpath(hourmaze.__file__)), "hourmaze.lp")

# From a good guess there is next to nothing left to search, so clingo gives up on it early.
_SHORT_ATTEMPT = 1500  # conflicts
_FROM_THE_GUESS = ["--heuristic=Domain", "--no-init-moms", "--enum-mode=record", "--eq=0"]


def ground(maze: Maze) -> Program:
    """Ground hourmaze.lp with the maze's facts, under options that suit the maze."""
    if maze.clues:  # hourmaze.lp puts the hours in a good order, which random signs would undo
        return _ground(maze, [])
    return _ground(maze, solving.options_for(hourmaze.narrow(maze)))


def solve(maze: Maze, limit: int) -> list[Solution]:
    """Find up to `limit` solutions (0: all), each passed by the checker."""
    solutions = None
    # A short attempt would hardly find all solutions. In corridors it costs more than it saves.
    if limit > 0 and first_guess.is_mostly_halls(maze):
        solutions = _solve_from_a_guess(maze, limit)
    if solutions is None:
        solutions = _solutions(ground(maze), limit)
    solving.check(maze, solutions)
    return solutions


def _solve_from_a_guess(maze: Maze, limit: int) -> list[Solution] | None:
    """Search briefly, from a first guess. Return None if there is no guess, or clingo gives up."""
    candidates = hourmaze.narrow(maze)
    guess = first_guess.guess_for(candidates, maze)
    if guess is None:
        return None
    program = _ground(maze, [*_FROM_THE_GUESS, f"--solve-limit={_SHORT_ATTEMPT}"])

    guessed = []
    for cell, hour in enumerate(guess):
        if len(candidates[cell]) > 1:
            row, column = divmod(cell, maze.columns)
            guessed.append(program.literal(f"at(({row + 1},{column + 1}),{hour})"))
    with program.control.backend() as backend:
        for atom in guessed:  # as `#heuristic atom. [1,true]`: try it first, and as true
            backend.add_heuristic(
                atom, clingo.HeuristicType.True_, bias=1, priority=0, condition=[]
            )

    solutions = _solutions(program, limit)
    if len(solutions) == limit or program.control.statistics["summary"]["exhausted"]:
        return solutions
    return None


def _ground(maze: Maze, options: list[str]) -> Program:
    if not os.path.exists(RULES):
        raise Failure(f"{RULES} is missing; it belongs beside hourmaze.py")
    given = [sources.read(RULES), sources.Source("maze", hourmaze.facts(maze))]
    return Program(given, options).ground()


def _solutions(program: Program, limit: int) -> list[Solution]:
    solutions = []
    for model in program.models(limit):
        atoms = sorted(numbers(model, "hour"))
        solutions.append(tuple(hour for _row, _column, hour in atoms))
    return solutions
