"""What reasoning works on: a position, and the steps that its techniques find.

A fact is a signed number, and its negation is the opposite fact. A site is a place to look at;
one below 0 stands for something that is counted over the whole board.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple, Protocol

from puzzlecore.grid import Pair
from puzzlelab.reasoning.scene import Scene

SEARCH = 10**6  # the depth of a step that no supposition finds


class Step(NamedTuple):
    """What a technique concludes at a site. With no facts, a rule is broken there."""

    reason: int
    site: int
    facts: tuple[int, ...] = ()
    detail: int = 0


class Told(NamedTuple):
    """A step in words."""

    technique: str
    clause: str
    rule: int


class Position(Protocol):
    """A partly solved puzzle, and the techniques of its kind."""

    unsettled: int  # 0 once all is decided
    medium_depth: int  # of the deepest move of a medium puzzle
    hard_depth: int  # of the deepest move of a generated hard one
    rounds: tuple[int, int]  # of a short supposition, and of a longer one
    surcharge: int  # what a supposition's depth has beyond its rounds

    def copy(self, is_trial: bool = False) -> "Position": ...

    def sites(self) -> Iterable[int]: ...

    def examine(self, site: int) -> Step | None:
        """What can be seen at one place."""

    def insight(self) -> Step | None:
        """What takes a look over the board."""

    def again(self, step: Step) -> Step | None:
        """The step as it comes out now, if it still follows."""

    def apply(self, facts: Iterable[int]) -> list[int]:
        """Record the facts. Returns the sites that need another look."""

    def add_clues(self, clues: Iterable[Pair]) -> list[int]: ...

    def guesses(self, sites: Iterable[int], only_at: Container[int] = ()) -> Iterable[int]:
        """The open facts at these sites worth supposing; if given, `only_at` these cells."""

    def feels_from_afar(self) -> bool:
        """Whether a change may help a supposition that never reached its place."""

    def is_open(self, fact: int) -> bool: ...

    def is_settled(self, cell: int) -> bool:
        """Whether a clue there could add nothing."""

    def fact(self, pair: Pair) -> int:
        """The fact that this pair belongs to the solution."""

    def pair(self, fact: int) -> Pair: ...

    def work(self, step: Step) -> int:
        """About how many things a person has to look at; 0 for what goes without saying."""

    def is_worth_showing(self, step: Step) -> bool:
        """Whether to put on the board what a step rules out, though it goes without saying."""

    def state(self, fact: int, scene: Scene) -> str:
        """The fact as a clause of English."""

    def describe(self, step: Step, scene: Scene, before: "Position | None" = None) -> Told:
        """A step not yet applied. Within a supposition, `before` is the position without it."""

    def summarise(self, steps: Sequence[Step], scene: Scene) -> str:
        """The steps of a long supposition in one sentence; the board shows what they write."""


class Move(NamedTuple):
    """A technique's step, or one fact that a supposition or search has given.

    The depth is 0 for a step at one place and 1 for an insight. That of a supposition is the number
    of rounds of steps that it takes to fail, and its kind's surcharge.
    """

    step: Step
    depth: int = 0
    chain: Sequence[Step] = ()  # of a supposition: what follows, up to a broken rule

    @property
    def writes(self) -> bool:
        """Whether it adds to the solution, and does not only rule something out."""
        return any(fact > 0 for fact in self.step.facts)


class Trial(NamedTuple):
    depth: int  # the round in which a rule broke, or 0
    steps: list[Step]
    seen: set[int]
    has_ended: bool  # nothing more follows


def suppose(position: Position, guess: int, rounds: int = SEARCH, thorough: bool = False) -> Trial:
    """What follows from a guess, by rounds of steps. If `thorough`, by insights too."""
    trial = position.copy(is_trial=True)
    examine, apply = trial.examine, trial.apply
    steps: list[Step] = []
    sites = dict.fromkeys(apply((guess,)))
    seen = set(sites)
    for depth in range(1, rounds + 1):
        woken: list[int] = []
        for step in filter(None, map(examine, sites)):
            steps.append(step)
            if not step[2]:
                return Trial(depth, steps, seen, True)
            woken += apply(step[2])
            woken.append(step[1])
        if not woken and thorough and (insight := trial.insight()):
            steps.append(insight)
            if not insight.facts:
                return Trial(depth, steps, seen, True)
            woken = apply(insight.facts)
        if not woken:
            return Trial(0, steps, seen, True)
        sites = dict.fromkeys(woken)
        seen.update(sites)
    return Trial(0, steps, seen, False)


def needed(position: Position, moves: Sequence[Move]) -> list[Move]:
    """Those of the moves that the last one rests on, and the last one."""
    kept = list(moves)
    chunk = max(1, len(kept) // 4)
    while chunk:
        for end in range(len(kept) - 1, 0, -chunk):
            shorter = _replay(position, kept[: max(0, end - chunk)] + kept[end:])
            if shorter and shorter[-1].writes == kept[-1].writes:
                kept = shorter
        chunk //= 2
    return kept


def shortest_chain(position: Position, move: Move) -> list[Step]:
    """Of a supposition that is not yet applied: only the steps that lead to the broken rule."""
    trial = position.copy(is_trial=True)
    trial.apply((-move.step.facts[0],))
    return [kept.step for kept in needed(trial, [Move(step) for step in move.chain])]


def _replay(position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """The moves as they come out when made from `position`, unless one no longer follows."""
    position, made = position.copy(), []
    for move in moves:
        if move.chain:
            guess = -move.step.facts[0]
            trial = suppose(position, guess, move.depth + 2, thorough=move.depth > 3)
            if not trial.depth:
                return None
            move = move._replace(chain=trial.steps)
        elif move.depth != SEARCH:
            if not (step := position.again(move.step)):
                return None
            move = Move(step, move.depth)
        made.append(move)
        position.apply(move.step.facts)
    return made
