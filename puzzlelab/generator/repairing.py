"""Changing a solution, with the solver's help, until it has no rival (see comparing.py).

Each round gives the solver every clue that the solution allows, and asks for another solution. If
there is one, a place is picked where the two differ, and the solution is replaced around it.
"""

from random import Random

from puzzlelab.generator import comparing
from puzzlelab.generator.oracle import Oracle
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Puzzle

_MOST_ROUNDS = 30
_CELL_BUDGET = 8000  # each round grounds the whole board, so a large one gets fewer rounds
_MOST_FAILURES = 4  # places at which nothing better is found
_RADII = (2, 3, 5, 8)  # of the squares that are solved anew, smallest first
_SOLUTIONS_PER_RADIUS = 4  # a larger square gets more solutions to choose from


def without_rival(puzzle: Puzzle, answer: Answer, random: Random) -> Answer | None:
    """Return a solution that the clues which it allows single out, or None if none is found."""
    inventing = kind_of(puzzle).inventing
    oracle = None  # grounded when it is first needed
    failures = 0
    for _ in range(min(_MOST_ROUNDS, _CELL_BUDGET // puzzle.size)):
        clues = inventing.possible_clues(puzzle, answer)
        solutions = Oracle(puzzle.with_clues(clues)).answers([], 2)
        rivals = [other for other in solutions if other != answer]
        if not rivals:
            return answer
        rival = rivals[0]
        if len(inventing.possible_clues(puzzle, rival)) > len(clues):
            answer = rival  # it allows these clues and more, which mends many places at once
            continue

        cell, _ = random.choice(sorted(answer ^ rival))
        if oracle is None:
            oracle = Oracle(puzzle)
        better = _better_around(cell, puzzle, oracle, answer)
        if better is None:
            failures += 1
            if failures == _MOST_FAILURES:
                break
        answer = better or inventing.vary(puzzle, answer, [cell], random)
    return None


def _better_around(centre: int, puzzle: Puzzle, oracle: Oracle, answer: Answer) -> Answer | None:
    """Find a solution that differs from `answer` only around a cell, and has no rival there."""
    for radius in _RADII:
        kept = []
        for pair in sorted(answer):
            cell, _ = pair
            if _distance(cell, centre, puzzle.columns) > radius:
                kept.append(oracle.pair(pair))
        nearby = [answer]
        for other in oracle.answers(kept, _SOLUTIONS_PER_RADIUS * radius):
            if other not in nearby:
                nearby.append(other)

        allowed = [comparing.allowed_clues(puzzle, other) for other in nearby]
        better = [number for number in comparing.unrivalled(allowed) if nearby[number] != answer]
        if better:
            with_most_clues = max(better, key=lambda number: len(allowed[number]))
            return nearby[with_most_clues]
    return None


def _distance(one: int, other: int, columns: int) -> int:
    """Return how many moves a chess king needs between two cells."""
    row, column = divmod(one, columns)
    other_row, other_column = divmod(other, columns)
    return max(abs(row - other_row), abs(column - other_column))
