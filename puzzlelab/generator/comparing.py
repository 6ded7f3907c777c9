"""Comparing solutions by the clues that they allow.

Added clues can single a solution out unless it has a rival: another solution that allows every
clue that it allows. Solutions are known here by their number in a list.

    solution 0 allows  a b        solution 1 is its rival
    solution 1 allows  a b c      singled out by b and c
    solution 2 allows      c d    singled out by d
"""

from collections import Counter
from collections.abc import Sequence, Set

from puzzlecore.grid import Pair
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Puzzle


def allowed_clues(puzzle: Puzzle, answer: Answer) -> Set[Pair]:
    """Return the clues (cell, value) that could be added without losing this solution."""
    return kind_of(puzzle).inventing.possible_clues(puzzle, answer).items() - puzzle.clues.items()


def unrivalled(allowed: Sequence[Set[Pair]]) -> list[int]:
    """Return the numbers of the solutions without a rival, given the clues that each allows."""
    found = []
    for number, clues in enumerate(allowed):
        others = [*allowed[:number], *allowed[number + 1 :]]
        if not any(clues <= other for other in others):
            found.append(number)
    return found


def single_out(number: int, allowed: Sequence[Set[Pair]]) -> dict[int, int]:
    """Choose few clues that, together, only this unrivalled solution allows.

    This is greedy set cover: keep taking the clue that rules out most of the solutions left.
    """
    # For each other solution, the clues of this one that would rule it out.
    objections = []
    for other, clues in enumerate(allowed):
        if other != number:
            objections.append(allowed[number] - clues)

    chosen = []
    left = objections
    while left:
        ruled_out: Counter[Pair] = Counter()
        for clues in left:
            ruled_out.update(clues)
        best = max(sorted(ruled_out), key=lambda clue: ruled_out[clue])
        chosen.append(best)
        left = [clues for clues in left if best not in clues]

    # Later choices may have made an earlier one needless.
    for clue in list(chosen):
        without = set(chosen) - {clue}
        if all(clues & without for clues in objections):
            chosen.remove(clue)
    return dict(chosen)
