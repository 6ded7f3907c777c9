"""Finding clues that give a puzzle with several solutions a single one.

A solution can be singled out unless another one allows all the clues that it allows.
"""

from collections import Counter
from collections.abc import Sequence, Set
from random import Random

from puzzlecore.grid import Pair
from puzzlelab.explaining.oracle import Oracle
from puzzlelab.generating import generator as setting
from puzzlelab.kinds.known import Known as Puzzle
from puzzlelab.puzzle import Answer
from puzzlelab.reasoning import steps

Clues = dict[int, int]

_MOST_REPAIRS, _MOST_FAILURES = 30, 4


def clues_to_add(puzzle: Puzzle, _two: Sequence[Answer]) -> tuple[Clues, bool]:
    """The clues, or none; and whether every solution was considered."""
    size = puzzle.columns * puzzle.rows
    most = min(1000, 20 + 12_000 // max(size, 1))
    oracle = Oracle(puzzle)
    answers = oracle.answers([], most + 1)
    if len(answers) <= most:
        allowed = [_allowed(puzzle, answer) for answer in sorted(answers, key=sorted)]
        choices = (_single_out(number, allowed) for number in _unrivalled(allowed)[:50])
        return min(choices, key=len, default={}), True

    # Too many to compare. Begin with a solution rich in clues, and mend it where it has a rival.
    random, failures = Random(0), 0
    answer = puzzle.vary(answers[0], range(size), random)
    for _ in range(_MOST_REPAIRS):
        full = puzzle.with_clues(puzzle.possible_clues(answer))
        position = full.position()
        steps.follow(position, position.sites())
        if not position.open_cells():
            return _fewer(puzzle, setting.thin_out(puzzle, answer, 0, random)), False
        rivals = [other for other in Oracle(full).answers([], 2) if other != answer]
        if not rivals:
            return _against_rivals(puzzle, answer, random), False
        if len(puzzle.possible_clues(rivals[0])) > len(full.clues):
            answer = rivals[0]  # it allows these clues and more: many places mended at once
            continue
        cell = random.choice(sorted(answer ^ rivals[0]))[0]
        mended = _mend(puzzle, oracle, answer, cell)
        failures += mended is None
        if failures == _MOST_FAILURES:
            break
        answer = mended or puzzle.vary(answer, [cell], random)
    return {}, False


def _allowed(puzzle: Puzzle, answer: Answer) -> Set[Pair]:
    return puzzle.possible_clues(answer).items() - puzzle.clues.items()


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


def _against_rivals(puzzle: Puzzle, answer: Answer, random: Random) -> Clues:
    """The clues that the direct rules can use, and more against each rival that is left."""
    clues = _allowed(puzzle, answer)
    oracle = Oracle(puzzle, sorted(clues))
    added = sorted(setting.thin_out(puzzle, answer, 0, random).items())
    while rivals := [
        a for a in oracle.answers(map(oracle.clue.__getitem__, added), 2) if a != answer
    ]:
        lacking = sorted(clues - _allowed(puzzle, rivals[0]))
        added += random.sample(lacking, 1 + len(lacking) // 20)
    return _fewer(puzzle, dict(added))


def _fewer(puzzle: Puzzle, added: Clues) -> Clues:
    """Without the clues that uniqueness does not need. Many would take too long to test."""
    if len(added) > 20:
        return added
    kept = sorted(added.items())
    oracle = Oracle(puzzle, kept)
    for clue in kept[:]:
        if len(oracle.answers([oracle.clue[other] for other in kept if other != clue], 2)) == 1:
            kept.remove(clue)
    return dict(kept)
