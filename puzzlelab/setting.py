"""Making puzzles: invent a solution, give it every clue it allows, and take clues away.

Whatever reasoning alone solves has one solution, so no solver is needed here. Effort is counted in
tries, never in seconds, so that a seed always gives the same puzzle.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any

from puzzlecore.errors import BadInput
from puzzlecore.grid import Pair
from puzzlelab import difficulty, reasoning
from puzzlelab.kind import Answer, Clues, Kind, Puzzle
from puzzlelab.reasoning import Position, Step

_THINNINGS = 3  # of one solution: another set of clues costs half as much as another solution


def generate(
    kind: Kind[Any],
    columns: int,
    rows: int,
    level: str,
    random: Random,
    report: Callable[[str], None] = lambda _stage: None,
) -> tuple[Puzzle, Answer]:
    request = f"no {level} {columns}x{rows} {kind.title}"
    if reason := kind.unfit(columns, rows):
        raise BadInput(f"{request}: {reason}")
    tries = max(10, min(100, 6_000 // (columns * rows)))
    for attempt in range(1, tries + 1):
        report(f"try {attempt}: making a solution")
        blank, invented = kind.invent(columns, rows, random)
        if (answer := pin_down(kind, blank, invented, random)) is None:
            continue
        report(f"try {attempt}: taking {kind.clue_noun}s away")
        for clues in islice(
            _thinnings(kind, blank, answer, kind.depths[level], random), _THINNINGS
        ):
            puzzle = blank._replace(clues=clues)
            if kind.is_varied(clues):
                rating = difficulty.rate(kind, puzzle, None)
                if rating.level == level and not rating.searches:
                    return puzzle, answer
    raise BadInput(
        f"{request} turned up in {tries} tries: the board is too small for that level, or nearly so"
    )


def pin_down(kind: Kind[Any], puzzle: Puzzle, answer: Answer, random: Random) -> Answer | None:
    """A solution near `answer` that the direct rules find from all the clues that it allows."""

    def unsettled(answer: Answer) -> list[int]:
        position = kind.position(puzzle._replace(clues=kind.possible_clues(puzzle, answer)))
        reasoning.follow(position, position.sites())
        return position.open_cells()

    cells = unsettled(answer)
    for _ in range(20 + puzzle.columns * puzzle.rows // 4):
        if not cells:
            return answer
        varied = kind.vary(puzzle, answer, cells, random)
        if len(left := unsettled(varied)) <= len(cells) + 2:
            answer, cells = varied, left
    return None


def thin_out(kind: Kind[Any], puzzle: Puzzle, answer: Answer, depth: int, random: Random) -> Clues:
    """Few clues that, with the puzzle's own, lead to `answer` by suppositions up to `depth`.

    Where the direct rules stop short even with all of its clues, these few lead just as far.
    """
    return next(_thinnings(kind, puzzle, answer, depth, random))


def _thinnings(
    kind: Kind[Any], puzzle: Puzzle, answer: Answer, depth: int, random: Random
) -> Iterator[Clues]:
    """The clues of `thin_out`. With suppositions, further sets follow, each made from the last."""
    clues = sorted(kind.possible_clues(puzzle, answer).items() - puzzle.clues.items())
    random.shuffle(clues)
    position = kind.position(puzzle)
    true = set(map(position.fact, answer))
    direct = _Attempt(position, true, 0, {}).deduce(position.sites())
    left = len(direct.given(clues).position.open_cells())
    kept = _keep(direct, clues, left)
    if not depth:
        yield dict(sorted(kept))
        return
    # Most clues have gone by the direct rules, which is far cheaper than by suppositions.
    # A few come back, so that they can stand in for ones that make the puzzle easy.
    supposing = _Attempt(position, true, depth, {}).deduce(position.sites())
    comebacks = 2 + len(kept) // 2
    while True:
        spare = [clue for clue in clues if clue not in kept][:comebacks]
        kept = _keep(supposing, kept + spare, left)
        yield dict(sorted(kept))
        random.shuffle(clues)
        comebacks = 2 + len(kept)


def _keep(attempt: "_Attempt", clues: list[Pair], left: int) -> list[Pair]:
    """Those of the clues that the attempt needs to leave no more than `left` open.

    This is Junker's QuickXplain: by halving, many tests share what has been deduced already.
    """
    if len(attempt.position.open_cells()) <= left:
        return []
    if len(clues) <= 1:
        return clues
    first, second = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    kept = _keep(attempt.given(second), first, left)
    return kept + _keep(attempt.given(kept), second, left)


@dataclass
class _Attempt:
    """Reasoning without the story, towards a known solution."""

    position: Position
    true: set[int]
    depth: int
    # The guesses that led nowhere, each with the sites it reached. Only a change there revives it.
    futile: dict[int, set[int]]

    def given(self, clues: list[Pair]) -> "_Attempt":
        further = replace(self, position=self.position.copy())
        return further.deduce([site for clue in clues for site in further.position.add_clue(*clue)])

    def deduce(self, sites: Iterable[int]) -> "_Attempt":
        changed = self._follow(sites)
        while changed and self.depth:  # look where something has changed, and then everywhere
            changed = self._suppose_at(sorted(changed)) or self._suppose_at(self.position.sites())
        return self

    def _follow(self, sites: Iterable[int]) -> set[int]:
        changed = set(sites)
        reasoning.follow(self.position, sorted(changed), seen=changed)
        self.futile = {g: seen for g, seen in self.futile.items() if seen.isdisjoint(changed)}
        return changed

    def _suppose_at(self, sites: Iterable[int]) -> set[int]:
        """Only false guesses are tried, since no other can fail."""
        position = self.position
        changed: set[int] = set()
        for guess in position.guesses(sites):
            is_false = (abs(guess) in self.true) != (guess > 0)
            if is_false and guess not in self.futile and position.is_open(guess):
                trial = position.copy()
                woken = list(trial.apply((guess,)))
                seen = set(woken)
                steps: list[Step] = []
                if reasoning.follow(trial, woken, self.depth, steps, seen):
                    changed |= self._follow(position.apply((-guess,)))
                else:
                    # What a futile guess leads to seldom does better.
                    self.futile |= {fact: seen for step in steps for fact in step.facts}
                    self.futile[guess] = seen
        return changed
