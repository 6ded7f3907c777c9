"""Solving as a person does: direct rules first, then suppositions, and search as a last resort.

A fact is a signed number, and its negation is the opposite fact. A site is a place to look at.
The depth of a supposition is the number of rounds of direct rules that it takes to fail.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from puzzlecore.grid import Pair

SEARCH = 10**6  # the depth of a step that no supposition finds


class Step(NamedTuple):
    """What a direct rule concludes at a site. With no facts, the rule is broken there."""

    reason: int  # lower is easier to see
    site: int
    facts: tuple[int, ...] = ()
    detail: int = 0


class Position(Protocol):
    """A partly solved puzzle, and the direct rules of its kind."""

    def copy(self) -> "Position": ...

    def sites(self) -> Iterable[int]: ...

    def examine(self, site: int) -> Step | None: ...

    def apply(self, facts: Iterable[int]) -> Iterable[int]:
        """Record the facts. Returns the sites that need another look."""

    def add_clue(self, cell: int, value: int) -> Iterable[int]: ...

    def guesses(self, sites: Iterable[int]) -> Iterable[int]:
        """The open facts at these sites that are worth supposing."""

    def long_shots(self) -> Iterable[int]:
        """The open facts to suppose when no guess has helped."""

    def is_open(self, fact: int) -> bool: ...

    def open_cells(self) -> list[int]: ...

    def fact(self, pair: Pair) -> int:
        """The fact that this pair belongs to the solution."""

    def pair(self, fact: int) -> Pair: ...

    def cells(self, step: Step) -> Sequence[int]: ...

    def state(self, fact: int) -> str:
        """The fact as a clause of English."""

    def describe(self, step: Step, before: "Position | None") -> tuple[str, int]:
        """A step not yet applied, as a clause of English, and the number of its rule.

        Within a supposition, `before` is the position without it.
        """


class Move(NamedTuple):
    """A direct step (depth 0), or one fact that a supposition or search has given."""

    step: Step
    depth: int = 0

    @property
    def writes(self) -> bool:
        """Whether it adds to the solution, and does not only rule something out."""
        return any(fact > 0 for fact in self.step.facts)


def follow(
    position: Position,
    sites: Iterable[int],
    rounds: int = SEARCH,
    log: list[Step] | None = None,
    seen: set[int] | None = None,
) -> int:
    """Apply the direct rules from these sites on. Returns the round in which one broke, or 0."""
    examine, apply = position.examine, position.apply
    for depth in range(1, rounds + 1):
        woken: list[int] = []
        for site in sites:
            if step := examine(site):
                if log is not None:
                    log.append(step)
                if not step.facts:
                    return depth
                woken += apply(step.facts)
                woken.append(site)
        if not woken:
            break
        sites = dict.fromkeys(woken)
        if seen is not None:
            seen.update(sites)
    return 0


def refute(
    position: Position, guess: int, rounds: int = SEARCH, log: list[Step] | None = None
) -> int:
    """The depth at which supposing `guess` fails, or 0."""
    trial = position.copy()
    return follow(trial, trial.apply((guess,)), rounds, log)


def walk(position: Position, solution: Collection[Pair] | None) -> Iterator[Move]:
    """The moves to the end, the easiest first. Each is applied once the next is asked for.

    `solution` is looked at only for a move of depth SEARCH. Without it, the walk ends there.
    """
    direct: dict[int, Step] = {}
    woken = position.sites()
    refuted: list[int] = []
    depth = 0
    while True:
        for site in woken:
            if step := position.examine(site):
                direct[site] = step
            else:
                direct.pop(site, None)
        if direct:
            site = min(direct, key=lambda site: _ease(direct[site]))
            move = Move(direct[site])
            if position.examine(site) != move.step:
                woken = [site]  # something far away has changed what follows here
                continue
        else:
            while refuted and not (
                position.is_open(refuted[0]) and refute(position, refuted[0], depth)
            ):
                del refuted[0]
            if not refuted:
                depth, refuted = _easiest_to_refute(position, position.guesses(position.sites()))
            if not refuted:
                depth, refuted = _easiest_to_refute(position, position.long_shots())
            if refuted:
                move = Move(Step(0, 0, (-refuted.pop(0),)), depth)
            elif fact := _look_up(position, solution or ()):
                move = Move(Step(0, 0, (fact,)), SEARCH)
            else:
                return
        yield move
        if not move.step.facts:
            return
        woken = [*position.apply(move.step.facts), *([] if move.depth else [move.step.site])]


def _ease(step: Step) -> tuple[bool, bool, int]:
    return bool(step.facts), all(fact < 0 for fact in step.facts), step.reason


def _easiest_to_refute(position: Position, guesses: Iterable[int]) -> tuple[int, list[int]]:
    """The least depth at which a supposition fails, and those that fail there, shortest first."""
    least = SEARCH
    found: list[tuple[int, int]] = []
    for guess in guesses:
        log: list[Step] = []
        if depth := refute(position, guess, least, log):
            if depth < least:
                least, found = depth, []
            found.append((len(log), guess))
    return least, [guess for _, guess in sorted(found)]


def _look_up(position: Position, solution: Collection[Pair]) -> int:
    """An open fact of the solution: one next to what is known, if there is any."""
    true = [fact for fact in map(position.fact, sorted(solution)) if position.is_open(fact)]
    promising = set(position.guesses(position.sites()))
    return min(true, key=lambda fact: fact not in promising, default=0)


def to_next_entry(position: Position, solution: Collection[Pair]) -> list[Move]:
    """The moves that it takes to write something; none if the puzzle is solved.

    A hint that only ruled something out could not be written down, and would come again.
    """
    moves = []
    for move in walk(position.copy(), solution):
        moves.append(move)
        if move.writes:
            return [move] if move.depth == SEARCH else needed(position, moves)
    return []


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


def _replay(position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """The moves as they come out when made from `position`, unless one no longer follows."""
    position, made = position.copy(), []
    for step, depth in moves:
        if not depth:
            fresh = position.examine(step.site)
            if not fresh or (fresh.reason, fresh.detail) != (step.reason, step.detail):
                return None
            step = fresh
        elif depth != SEARCH and not refute(position, -step.facts[0], depth):
            return None
        made.append(Move(step, depth))
        position.apply(step.facts)
    return made
