"""Solving as a person does: local steps, then an insight, then a supposition, and at last search.

After each harder move it goes back to local steps. This one loop serves hints, ratings and the
generator.
"""

from collections.abc import Collection, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from puzzlecore.grid import Pair
from puzzlelab.hints.steps import INSIGHT, LOCAL, SEARCH, Move, Position, Step
from puzzlelab.hints.suppositions import Guesses

# How much may be left to counts over the whole board while clues are taken away. Each test of a
# clue plays the endgame anew, so one that grew with the board would take quadratic time.
_ENDGAME = 150  # compared with `Position.unsettled`


class _Waiting(NamedTuple):
    """A local step that is found but not yet made. These sort with the next to make first."""

    keeps_the_rules: bool  # a broken rule comes before all else
    work: int
    turn: int  # counts down, so that of equally easy steps the newest comes first
    rank: int
    site: int
    step: Step


class Reasoner:
    """Makes moves in `position`, which it changes, up to the depth `ceiling`.

    `true` holds the positive facts of a solution. It spares the guesses that cannot fail, and is
    looked up for a move of depth SEARCH; no other move rests on it.

    With `in_order`, the easiest move comes first. Without it, moves are made as they are found,
    which is faster, and a local step is reported only if it breaks a rule.

    With `only_at`, suppositions begin only at those cells.

    No site is awake at first: call `from_the_start` or `add_clues`.
    """

    def __init__(
        self,
        position: Position,
        true: Collection[int],
        ceiling: int = SEARCH,
        in_order: bool = True,
        only_at: Collection[int] = (),
    ) -> None:
        self.position = position
        self._true = true
        self._ceiling = ceiling
        self._in_order = in_order
        self._guesses = Guesses(position, true, ceiling, in_order, only_at)
        self._wants_short_chains = False
        self._woken: list[int] = []
        self._unread: Iterator[int] | None = None  # the facts that search has not looked up yet
        self._wanted: list[int] | None = None  # the cells still to settle; None for the whole board

    def from_the_start(self) -> "Reasoner":
        """Wake every site, and return this reasoner."""
        self._woken += self.position.sites()
        return self

    def with_short_chains(self) -> "Reasoner":
        """Take the time to choose suppositions by their trimmed chains. Return this reasoner."""
        self._wants_short_chains = True
        return self

    def add_clues(self, clues: Iterable[Pair]) -> "Reasoner":
        """Add clues to the position, wake the sites near them, and return this reasoner."""
        self._woken += self.position.add_clues(clues)
        return self

    def expect_search(self) -> None:
        """Say that search is sure to come, so that less time goes into avoiding it."""
        self._guesses.expect_search()

    def run(self, until_settled: Iterable[int] | None = None) -> Position:
        """Make all the moves that there are, and return the position.

        Given cells, stop once they are settled, and play no long endgame of counts for them.
        """
        self._wanted = None if until_settled is None else list(until_settled)
        for _ in self.moves():
            pass
        return self.position

    def moves(self) -> Iterator[Move]:
        """Yield moves until the puzzle is solved, a rule breaks, or the ceiling allows no more.

        A move is applied only when the next is asked for, so the caller sees the position before.
        """
        while True:
            local_moves = self._easiest_first() if self._in_order else self._as_they_come()
            for move in local_moves:
                yield move
                if move.breaks_a_rule:
                    return
            harder = self._harder_move()
            if harder is None:
                return
            yield harder
            if harder.breaks_a_rule:
                return
            self._woken += self.position.apply(harder.facts)

    # Local steps.

    def _take_woken(self) -> Iterable[int]:
        """Return the sites that are awake, each once, and start a new list."""
        sites = dict.fromkeys(self._woken)
        self._woken = []
        self._guesses.note_changes(sites)
        return sites

    def _easiest_first(self) -> Iterator[Move]:
        """Yield and apply all local steps, always the one that takes the least work."""
        position = self.position
        waiting: list[_Waiting] = []  # a heap
        turn = 0
        while self._woken or waiting:
            turn -= 1
            for site in self._take_woken():
                if step := position.examine(site):
                    work = position.work(step)
                    rank = step.technique.rank
                    heappush(waiting, _Waiting(bool(step.facts), work, turn, rank, site, step))
            if waiting:
                step = heappop(waiting).step
                if position.examine(step.site) == step:  # or else it was overtaken as it waited
                    yield Move.of(step)
                    self._woken += position.apply(step.facts)
                self._woken.append(step.site)

    def _as_they_come(self) -> Iterator[Move]:
        """Apply all local steps, round by round. Yield only one that breaks a rule."""
        position = self.position
        while self._woken and not self._has_settled_wanted():
            sites = self._take_woken()
            if self._is_too_early_to_count():
                sites = [site for site in sites if not position.is_count(site)]
            for site in sites:
                step = position.examine(site)
                if step is None:
                    continue
                if not step.facts:
                    yield Move.of(step)
                    return
                self._woken += position.apply(step.facts)
                self._woken.append(step.site)

    # Harder moves.

    def _harder_move(self) -> Move | None:
        """Find the next move when no local step is left, unless it is time to stop."""
        position = self.position
        if not position.unsettled or self._ceiling == LOCAL or self._has_settled_wanted():
            return None
        if self._is_too_early_to_count() and position.has_global_counts():
            return None
        if insight := position.insight():
            return Move.of(insight, INSIGHT)
        supposition = self._guesses.find_supposition()
        if supposition and self._wants_short_chains:
            return self._guesses.shortest_instead_of(supposition)
        return supposition or self._search()

    def _search(self) -> Move | None:
        """Take the next open fact from the solution, if the ceiling allows that."""
        if self._ceiling < SEARCH:
            return None
        self.expect_search()
        if self._unread is None:
            self._unread = iter(sorted(self._true))
        for fact in self._unread:
            if self.position.is_open(fact):
                return Move((fact,), SEARCH)
        return None

    # Stopping early, when only some cells are wanted.

    def _has_settled_wanted(self) -> bool:
        """Tell whether only some cells were asked for, and all of them are settled."""
        if self._wanted is None:
            return False
        while self._wanted and self.position.is_settled(self._wanted[-1]):
            self._wanted.pop()
        return not self._wanted

    def _is_too_early_to_count(self) -> bool:
        """Tell whether counts over the whole board would cost more than a few cells are worth."""
        return self._wanted is not None and self.position.unsettled > _ENDGAME
