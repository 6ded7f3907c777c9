"""Solving as a person does: steps at one place, insights, suppositions, and at last search.

This one loop serves hints, ratings and the generator.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from heapq import heappop, heappush

from puzzlecore.grid import Pair
from puzzlelab.reasoning.steps import SEARCH, Move, Position, Step, suppose

# The cells that may be left to counts over the whole board while clues are taken away. Each test of
# a clue plays the endgame anew, so one that grew with the board would take quadratic time.
_ENDGAME = 150


class Reasoner:
    """Moves up to the depth `ceiling`. With `in_order`, the easiest comes first.

    `true` holds the facts of a solution. It spares the guesses that cannot fail, and is looked up
    for a move of depth SEARCH; no other move rests on it. With `only_at`, suppositions begin only
    at those cells.
    """

    def __init__(
        self,
        position: Position,
        true: Collection[int],
        ceiling: int = SEARCH,
        in_order: bool = True,
        only_at: Collection[int] = (),
    ) -> None:
        self.position, self._true, self._ceiling, self._in_order = position, true, ceiling, in_order
        self._only_at = only_at
        self._woken: list[int] = []
        self._changed: set[int] = set()  # since suppositions were last tried
        # A guess is tried at the first tier's depth, and at the next only if nothing else helps.
        self._tiers = [(n, False) for n in position.rounds if n + position.surcharge <= ceiling]
        self._tiers += [(SEARCH, False), (SEARCH, True)] * (ceiling > position.hard_depth)
        self._tiers = self._tiers if in_order else self._tiers[-1:]
        self._untried: list[dict[int, None]] = [{} for _ in self._tiers]
        self._refuted: list[tuple[int, int, int, int]] = []
        # For each site, the guesses whose trial reached it. Only a change there revives them.
        self._watchers: defaultdict[int, list[list[int]]] = defaultdict(list)
        self._is_fresh, self._has_searched = True, False
        self._unread: Iterator[int] | None = None
        self._wanted: list[int] | None = None

    def from_the_start(self) -> "Reasoner":
        self._woken += self.position.sites()
        return self

    def expect_search(self) -> None:
        """Once search is sure to come, the dearest ways to avoid it are not worth their time."""
        if not self._has_searched:
            self._has_searched, self._tiers = True, [self._tiers[0], (SEARCH, False)]

    def add_clues(self, clues: Iterable[Pair]) -> "Reasoner":
        self._woken += self.position.add_clues(clues)
        return self

    def run(self, until_settled: Iterable[int] | None = None) -> Position:
        """As far as it gets; or until these cells are settled, and then without long endgames."""
        self._wanted = None if until_settled is None else list(until_settled)
        for _ in self.moves():
            pass
        return self.position

    def moves(self) -> Iterator[Move]:
        """To the end, a broken rule or the ceiling. Each is applied once the next is asked for."""
        position = self.position
        while True:
            for move in self._in_turn() if self._in_order else self._as_they_come():
                yield move
                if not move.step.facts:
                    return
            if not position.unsettled or not self._ceiling or self._has_enough():
                return
            if self._is_too_early() and position.feels_from_afar():
                return
            if insight := position.insight():
                move = Move(insight, 1)
            elif not (move := self._supposition() or self._search()):  # type: ignore[assignment]
                return
            yield move
            if not move.step.facts:
                return
            self._woken += position.apply(move.step.facts)

    def _has_enough(self) -> bool:
        while self._wanted and self.position.is_settled(self._wanted[-1]):
            self._wanted.pop()
        return self._wanted == []

    def _is_too_early(self) -> bool:
        return self._wanted is not None and self.position.unsettled > _ENDGAME

    def _take_woken(self) -> dict[int, None]:
        sites, self._woken = dict.fromkeys(self._woken), []
        if self._tiers:
            self._changed.update(sites)
        return sites

    def _as_they_come(self) -> Iterator[Move]:
        examine, apply = self.position.examine, self.position.apply
        while self._woken and not self._has_enough():
            sites, woken = self._take_woken(), self._woken
            near = [site for site in sites if site >= 0] if self._is_too_early() else sites
            for step in filter(None, map(examine, near)):
                if not step[2]:
                    yield Move(step)
                woken += apply(step[2])
                woken.append(step[1])

    def _in_turn(self) -> Iterator[Move]:
        position, turn = self.position, 0
        waiting: list[tuple[bool, int, int, Step]] = []
        while self._woken or waiting:
            turn -= 1  # of equally easy steps, the one that the last move has opened
            for step in filter(None, map(position.examine, self._take_woken())):
                heappush(waiting, (bool(step.facts), position.work(step), turn, step))
            if waiting:
                step = heappop(waiting)[-1]
                if position.examine(step.site) == step:
                    yield Move(step)
                    self._woken += position.apply(step.facts)
                self._woken.append(step.site)

    def _revive(self, sites: Iterable[int]) -> None:
        position, true, untried = self.position, self._true, self._untried[0]
        for guess in position.guesses(sites, self._only_at):
            if (abs(guess) in true) != (guess > 0):
                untried[guess] = None

    def _supposition(self) -> Move | None:
        if self._changed:
            changed, self._changed, self._is_fresh = sorted(self._changed), set(), False
            self._revive(changed)
            for site in changed:
                for guesses in self._watchers.pop(site, ()):
                    self._untried[0].update(dict.fromkeys(guesses))
                    guesses.clear()
        for tier in range(len(self._tiers)):
            move = self._at_tier(tier)
            # Before reaching further than so far, make sure that nothing easier was overlooked.
            if not move and not self._is_fresh and self._must_look_afresh(tier):
                self._is_fresh = True
                self._revive(self.position.sites())
                return self._supposition()
            if move:
                return move
        return None

    def _must_look_afresh(self, tier: int) -> bool:
        if self.position.feels_from_afar():
            return True
        return tier == len(self._tiers) - 1 and self._ceiling == SEARCH and not self._has_searched

    def _at_tier(self, tier: int) -> Move | None:
        position, untried, (rounds, thorough) = (
            self.position,
            self._untried[tier],
            self._tiers[tier],
        )
        while untried:
            guess, _ = untried.popitem()
            if not position.is_open(guess):
                continue
            depth, steps, seen, has_ended = suppose(position, guess, rounds, thorough)
            if depth and not self._in_order:
                return Move(Step(0, 0, (-guess,)), depth + position.surcharge, steps)
            watching = [guess]
            if depth:
                heappush(self._refuted, (tier, len(steps) + 2 * depth, guess, depth))
            elif has_ended or not self._in_order:  # what the guess leads to will do no better
                watching += [fact for step in steps for fact in step[2] if fact in untried]
                for fact in watching:
                    untried.pop(fact, None)
            later = len(self._tiers) - 1 if has_ended else tier + 1
            if (
                not depth
                and tier < later < len(self._tiers)
                and (self._tiers[later][1] or not has_ended)
            ):
                self._untried[later].update(dict.fromkeys(watching))
            for site in seen:
                self._watchers[site].append(watching)
        while self._refuted and self._refuted[0][0] <= tier:
            found_at, _, guess, _ = heappop(self._refuted)
            if (
                position.is_open(guess)
                and (trial := suppose(position, guess, *self._tiers[found_at])).depth
            ):
                is_thorough = self._tiers[found_at][1]  # then it is hard, however short
                depth = trial.depth + position.surcharge + position.medium_depth * is_thorough
                return Move(Step(0, 0, (-guess,)), depth, trial.steps)
        return None

    def _search(self) -> Move | None:
        if self._ceiling < SEARCH:
            return None
        self.expect_search()
        self._unread = self._unread or iter(sorted(self._true))
        fact = next(filter(self.position.is_open, self._unread), 0)
        return Move(Step(0, 0, (fact,)), SEARCH) if fact else None
