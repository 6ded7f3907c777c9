"""Finding clues that give a puzzle with several solutions a single one.

A solution can be singled out unless another one allows all the clues that it allows.
"""

from collections import Counter
from collections.abc import Sequence, Set
from functools import cache
from random import Random

from puzzlecore.grid import Pair
from puzzlelab.generating import pinning, thinning
from puzzlelab.generating.shaping import Shaping
from puzzlelab.kind import kind_of, start_position
from puzzlelab.oracle import Oracle
from puzzlelab.puzzle import Answer, Puzzle

Clues = dict[int, int]

_MOST_REPAIRS, _MOST_FAILURES = 30, 4
_EFFORT = 8000  # cells that the repairs may ground, all together


def _is_bare(puzzle: Puzzle) -> bool:
    return puzzle.kind == "masyu" and not puzzle.clues


def most_compared(puzzle: Puzzle) -> int:
    """Up to this many solutions, all are compared."""
    if _is_bare(puzzle) and puzzle.size >= 100:  # even two rows of 50 hold over 1000 loops
        return 1
    return min(1000, 20 + 12_000 // max(puzzle.size, 1), 2 + 50_000 // max(puzzle.size, 1))


def clues_to_add(puzzle: Puzzle, answers: Sequence[Answer]) -> tuple[Clues, bool]:
    """The clues, or none; and whether `answers` were all the solutions."""
    if len(answers) <= most_compared(puzzle):
        allowed = [_allowed(puzzle, answer) for answer in sorted(answers, key=sorted)]
        choices = (_single_out(number, allowed) for number in _unrivalled(allowed)[:50])
        return min(choices, key=len, default={}), True

    # Too many to compare. Bend one until its clues single it out, and keep few of those.
    random, start = Random(0), start_position(puzzle)
    known = thinning.solved_with(
        start, (), set(map(start.fact, answers[0])), start.medium_depth * bool(puzzle.clues)
    )
    loose = [cell for cell in range(puzzle.size) if not known.is_settled(cell)]
    # The solver's loop on a bare board is a poor start, and may even be the empty one.
    answer = (
        kind_of(puzzle).inventing.invent(puzzle, random)[1]
        if _is_bare(puzzle)
        else kind_of(puzzle).inventing.vary(puzzle, answers[0], loose, random)
    )
    ceiling = start.hard_depth
    answer, left_open = pinning.pin_down(puzzle, answer, Shaping(), ceiling, random, known)
    if left_open and not (answer := _mended(puzzle, answer, random)):
        return {}, False
    groups = [(clue,) for clue in sorted(_allowed(puzzle, answer)) if not known.is_settled(clue[0])]
    random.shuffle(groups)
    return _fewer(
        puzzle, dict(group[0] for group in thinning.fewest(known, groups, puzzle.columns))
    ), False


def _mended(puzzle: Puzzle, answer: Answer, random: Random) -> Answer:
    """With the solver's help, a solution that all its clues single out; else nothing."""
    oracle, failures = cache(lambda: Oracle(puzzle)), 0
    for _ in range(min(_MOST_REPAIRS, _EFFORT // puzzle.size)):
        full = puzzle.with_clues(kind_of(puzzle).inventing.possible_clues(puzzle, answer))
        rivals = [other for other in Oracle(full).answers([], 2) if other != answer]
        if not rivals:
            return answer
        if len(kind_of(puzzle).inventing.possible_clues(puzzle, rivals[0])) > len(full.clues):
            answer = rivals[0]  # it allows these clues and more: many places mended at once
            continue
        cell = random.choice(sorted(answer ^ rivals[0]))[0]
        mended = _mend(puzzle, oracle(), answer, cell)
        failures += mended is None
        if failures == _MOST_FAILURES:
            break
        answer = mended or kind_of(puzzle).inventing.vary(puzzle, answer, [cell], random)
    return frozenset()


def _allowed(puzzle: Puzzle, answer: Answer) -> Set[Pair]:
    return kind_of(puzzle).inventing.possible_clues(puzzle, answer).items() - puzzle.clues.items()


def _unrivalled(allowed: Sequence[Set[Pair]]) -> list[int]:
    """The numbers of the sets that no other contains."""
    return [n for n, mine in enumerate(allowed) if sum(mine <= other for other in allowed) == 1]


def _single_out(number: int, allowed: Sequence[Set[Pair]]) -> Clues:
    """Few clues that only this solution allows."""
    lacking = [allowed[number] - other for n, other in enumerate(allowed) if n != number]
    chosen: list[Pair] = []
    while rivals := [clues for clues in lacking if clues.isdisjoint(chosen)]:
        votes = Counter(clue for clues in rivals for clue in clues)
        chosen.append(max(sorted(votes), key=votes.__getitem__))
    for clue in chosen[:]:
        if not any(clues.isdisjoint(set(chosen) - {clue}) for clues in lacking):
            chosen.remove(clue)
    return dict(chosen)


def _mend(puzzle: Puzzle, oracle: Oracle, answer: Answer, cell: int) -> Answer | None:
    """A solution that differs from `answer` only around `cell`, and has no rival there."""
    row, column = divmod(cell, puzzle.columns)

    def distance(pair: Pair) -> int:
        return max(abs(pair[0] // puzzle.columns - row), abs(pair[0] % puzzle.columns - column))

    for radius in (2, 3, 5, 8):
        kept = [oracle.pair(pair) for pair in sorted(answer) if distance(pair) > radius]
        near = list(dict.fromkeys([answer, *oracle.answers(kept, 4 * radius)]))
        allowed = [_allowed(puzzle, other) for other in near]
        if better := [number for number in _unrivalled(allowed) if number]:
            return near[max(better, key=lambda number: len(allowed[number]))]
    return None


def _fewer(puzzle: Puzzle, added: Clues) -> Clues:
    """Without the clues that uniqueness does not need. Many would take too long to test."""
    if len(added) > 20 or puzzle.size > _EFFORT // 4:
        return added
    kept = sorted(added.items())
    oracle = Oracle(puzzle, kept)
    for clue in kept[:]:
        if len(oracle.answers([oracle.clue[other] for other in kept if other != clue], 2)) == 1:
            kept.remove(clue)
    return dict(kept)
