"""Making puzzles: invent a solution, give it every clue it allows, and take clues away.

Whatever reasoning alone solves has one solution, so no solver is needed here. Effort is counted in
tries, never in seconds, so that a seed always gives the same puzzle.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.kinds.known import Known as Puzzle
from puzzlelab.puzzle import Answer
from puzzlelab.reasoning import rating, steps
from puzzlelab.reasoning.steps import Position, Step

Clues = dict[int, int]
LEVELS = ("easy", "medium", "hard")
MAX_CELLS = 3600  # past this the reasoning takes many minutes
_THINNINGS = 3  # of one solution: another set of clues costs half as much as another solution


@dataclass(frozen=True)
class Request:
    blank: Puzzle
    level: str | None = None
    symmetry: str | None = None


def first(request: Request, seed: int | None) -> Puzzle:
    return generate(request, Random(None if seed is None else f"{seed}"))[0]


def generate(request: Request, random: Random) -> tuple[Puzzle, Answer]:
    start, level = request.blank, request.level or "medium"
    if start.size > MAX_CELLS or max(start.columns, start.rows) > 300:
        raise PuzzleError(f"the size limit is {MAX_CELLS} cells, as in 60x60")
    asked = f"no {level} {start.columns}x{start.rows} {start.title}"
    if reason := start.unfit():
        raise PuzzleError(f"{asked}: {reason}")
    tries = max(10, min(100, 6_000 // start.size))
    for _ in range(tries):
        blank, invented = start.invent(random)
        if (answer := pin_down(blank, invented, random)) is None:
            continue
        depth = rating.DEPTHS[blank.kind][level]
        for clues in islice(_thinnings(blank, answer, depth, random), _THINNINGS):
            puzzle = blank.with_clues(clues)
            if puzzle.is_varied():
                rated = rating.of(puzzle, None)
                if rated.level == level and not rated.searches:
                    return puzzle, answer
    if not request.level:
        return generate(replace(request, level="easy"), random)
    raise PuzzleError(f"{asked} turned up in {tries} tries: the board is too small for that level")


def pin_down(puzzle: Puzzle, answer: Answer, random: Random) -> Answer | None:
    """A solution near `answer` that the direct rules find from all the clues that it allows."""

    def unsettled(answer: Answer) -> list[int]:
        position = puzzle.with_clues(puzzle.possible_clues(answer)).position()
        steps.follow(position, position.sites())
        return position.open_cells()

    cells = unsettled(answer)
    for _ in range(20 + puzzle.columns * puzzle.rows // 4):
        if not cells:
            return answer
        varied = puzzle.vary(answer, cells, random)
        if len(left := unsettled(varied)) <= len(cells) + 2:
            answer, cells = varied, left
    return None


def thin_out(puzzle: Puzzle, answer: Answer, depth: int, random: Random) -> Clues:
    """Few clues that, with the puzzle's own, lead to `answer` by suppositions up to `depth`.

    Where the direct rules stop short even with all of its clues, these few lead just as far.
    """
    return next(_thinnings(puzzle, answer, depth, random))


def _thinnings(puzzle: Puzzle, answer: Answer, depth: int, random: Random) -> Iterator[Clues]:
    """The clues of `thin_out`. With suppositions, further sets follow, each made from the last."""
    clues = sorted(puzzle.possible_clues(answer).items() - puzzle.clues.items())
    random.shuffle(clues)
    position = puzzle.position()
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
        steps.follow(self.position, sorted(changed), seen=changed)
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
                log: list[Step] = []
                if steps.follow(trial, woken, self.depth, log, seen):
                    changed |= self._follow(position.apply((-guess,)))
                else:
                    # What a futile guess leads to seldom does better.
                    self.futile |= {fact: seen for step in log for fact in step.facts}
                    self.futile[guess] = seen
        return changed
