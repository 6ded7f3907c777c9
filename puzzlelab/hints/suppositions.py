"""Suppositions: following a guess, trimming its chain, and choosing which guess to follow."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from heapq import heappop, heappush, nsmallest
from typing import NamedTuple

from puzzlelab.hints.steps import SEARCH, Move, Position, Step

_UNLIMITED = 10**6  # more rounds than any trial takes
_SPARE_ROUNDS = 2  # with less known, a supposition may take this many more rounds to fail
_DEEPEST_WITHOUT_INSIGHT = 3  # a deeper supposition is played again with insights
_STEPS_PER_ROUND = 2  # in comparing two chains, a round weighs as much as this many steps
_CHAINS_COMPARED = 12  # trimming is slow, so only the most promising are

# Following one guess.


class Aftermath(NamedTuple):
    """What came of a guess."""

    broken_in: int  # the round in which a rule broke, counted from 1; 0 if none did
    steps: list[Step]
    seen: set[int]  # the sites that it woke
    has_ended: bool  # False if it was stopped while more could follow

    @property
    def is_refuted(self) -> bool:
        """Whether the guess broke a rule, so that its opposite is true."""
        return self.broken_in > 0


def suppose(position: Position, guess: int, rounds: int, is_thorough: bool = False) -> Aftermath:
    """Follow a guess on a copy of the position, for at most so many rounds.

    Each round examines the sites that the last one woke. A thorough trial also looks for an
    insight whenever a round finds nothing.
    """
    trial = position.copy(is_trial=True)
    steps: list[Step] = []
    sites = dict.fromkeys(trial.apply((guess,)))  # a set that keeps its order
    seen = set(sites)
    for number in range(1, rounds + 1):
        woken: list[int] = []
        for site in sites:
            step = trial.examine(site)
            if step is None:
                continue
            steps.append(step)
            if not step.facts:
                return Aftermath(number, steps, seen, has_ended=True)
            woken += trial.apply(step.facts)
            woken.append(step.site)  # a site may have a second step to give
        if not woken and is_thorough and (insight := trial.insight()):
            steps.append(insight)
            if not insight.facts:
                return Aftermath(number, steps, seen, has_ended=True)
            woken = trial.apply(insight.facts)
        if not woken:
            return Aftermath(0, steps, seen, has_ended=True)
        sites = dict.fromkeys(woken)
        seen.update(sites)
    return Aftermath(0, steps, seen, has_ended=False)


# Trimming. Moves do not record their premises. So some are left out, and the rest is played again
# to see whether it still follows.


def needed(position: Position, moves: Sequence[Move]) -> list[Move]:
    """Return the last of the moves, made from `position`, after those that it needs.

    As in delta debugging, try leaving out quarters, then eighths, and at last single moves.
    """
    kept = list(moves)
    chunk = max(1, len(kept) // 4)
    while chunk:
        for end in range(len(kept) - 1, 0, -chunk):
            start = max(0, end - chunk)
            shorter = _replay(position, kept[:start] + kept[end:])
            if shorter and shorter[-1].writes == kept[-1].writes:
                kept = shorter
        chunk //= 2
    return kept


def shortest_chain(position: Position, supposition: Move) -> list[Move]:
    """Return only those steps of a supposition, not yet applied, that lead to the broken rule."""
    trial = position.copy(is_trial=True)
    trial.apply([supposition.guess])
    return needed(trial, [Move.of(step) for step in supposition.chain])


def _replay(position: Position, moves: Sequence[Move]) -> list[Move] | None:
    """Return the moves as they come out from `position`, or None if one no longer follows."""
    position = position.copy()
    made = []
    for move in moves:
        fresh = move_again(position, move)
        if fresh is None:
            return None
        made.append(fresh)
        position.apply(fresh.facts)
    return made


def move_again(position: Position, move: Move) -> Move | None:
    """Return one move as it comes out in this position, or None if it does not follow."""
    if move.chain:
        is_thorough = move.depth > _DEEPEST_WITHOUT_INSIGHT
        trial = suppose(position, move.guess, move.depth + _SPARE_ROUNDS, is_thorough)
        return move._replace(chain=trial.steps) if trial.is_refuted else None
    if move.step is None:  # search
        return move
    step = position.again(move.step)
    return Move.of(step, move.depth) if step else None


# Choosing which guess to follow next, and how far.


class _Tier(NamedTuple):
    """How far a guess is followed."""

    rounds: int
    is_thorough: bool = False  # whether insights are used too


class _Refuted(NamedTuple):
    """A guess that broke a rule. These sort with the easiest first."""

    tier: int
    effort: int
    guess: int


def _tiers_up_to(ceiling: int, position: Position) -> list[_Tier]:
    """Return the tiers that a ceiling on the depth allows, the cheapest first."""
    tiers = []
    for rounds in position.trial_rounds:
        if rounds + position.depth_offset <= ceiling:
            tiers.append(_Tier(rounds))
    if ceiling > position.hard_depth:
        tiers.append(_Tier(_UNLIMITED))
        tiers.append(_Tier(_UNLIMITED, is_thorough=True))
    return tiers


class Guesses:
    """Finds the suppositions for a `Reasoner`, whose docstring describes the arguments.

    Most guesses lead nowhere, and trying them all after every move is slow. Two things save that.

    Tiers. A guess is first followed for a few rounds. It is followed further, at the next tier,
    only when no guess fails at this one.

    Watching. A guess that did not fail is put aside, and watches the sites that its trial woke. It
    is tried again only when one of those changes.
    """

    def __init__(
        self,
        position: Position,
        true: Collection[int],
        ceiling: int,
        in_order: bool,
        only_at: Collection[int],
    ) -> None:
        self._position = position
        self._true = true
        self._in_order = in_order
        self._only_at = only_at
        self._may_search = ceiling == SEARCH
        self._expects_search = False

        self._tiers = _tiers_up_to(ceiling, position)
        if not in_order:
            self._tiers = self._tiers[-1:]  # any supposition will do, so go all the way at once
        # For each tier, the guesses that wait for it: a stack without repeats.
        self._untried: defaultdict[int, dict[int, None]] = defaultdict(dict)
        self._refuted: list[_Refuted] = []  # a heap
        # For each site, the groups of guesses that watch it. Several sites share each group.
        self._watchers: defaultdict[int, list[list[int]]] = defaultdict(list)
        self._chain_lengths: dict[int, int] = {}  # for a guess, when it was first trimmed
        self._changed: set[int] = set()  # the sites woken since a supposition was last asked for
        self._has_tried_all = True  # False once a change may have helped a guess unnoticed

    def note_changes(self, sites: Iterable[int]) -> None:
        """Remember that these sites have changed."""
        if self._tiers:
            self._changed.update(sites)

    def expect_search(self) -> None:
        """Drop the dearest tiers: once search is sure to come, they are not worth their time."""
        if not self._expects_search:
            self._expects_search = True
            self._tiers = [self._tiers[0], _Tier(_UNLIMITED)]

    def find_supposition(self) -> Move | None:
        """Find a guess that breaks a rule, and return the move to its opposite."""
        if self._changed:
            self._revive_after_changes()
        for tier in range(len(self._tiers)):
            move = self._try_untried(tier) or self._easiest_refuted(tier)
            if move:
                return move
            if not self._has_tried_all and self._must_try_all(tier):
                self._has_tried_all = True
                self._queue_guesses_at(self._position.sites())
                return self.find_supposition()
        return None

    def shortest_instead_of(self, easiest: Move) -> Move:
        """Return the supposition with the shortest trimmed chain, of this and others found."""
        rivals = {}
        for refuted in nsmallest(_CHAINS_COMPARED, filter(self._is_open, self._refuted)):
            if move := self._move_from(refuted):
                rivals[move.guess] = move
        best = min([easiest, *rivals.values()], key=self._chain_length)
        if best is not easiest:
            self._queue([easiest.guess], tier=0)  # it has left the heap, but is still to be made
        return best

    def _is_open(self, refuted: _Refuted) -> bool:
        """Tell whether a refuted guess still has something to give."""
        return self._position.is_open(refuted.guess)

    def _chain_length(self, move: Move) -> int:
        """Count the links of a supposition's trimmed chain."""
        if move.guess not in self._chain_lengths:
            self._chain_lengths[move.guess] = len(shortest_chain(self._position, move))
        return self._chain_lengths[move.guess]

    def _must_try_all(self, failed_tier: int) -> bool:
        """Tell whether to try every guess anew before going on to something harder.

        Watching misses a change that helps from afar. That is common when counts are tight, and
        otherwise worth ruling out only before a puzzle is first said to need search.
        """
        if self._position.has_global_counts():
            return True
        is_last = failed_tier == len(self._tiers) - 1
        return is_last and self._may_search and not self._expects_search

    def _revive_after_changes(self) -> None:
        """Queue the guesses at the changed sites, and those that watch them."""
        changed = sorted(self._changed)
        self._changed = set()
        self._has_tried_all = False
        self._queue_guesses_at(changed)
        for site in changed:
            for group in self._watchers.pop(site, ()):
                if group:
                    self._queue(group, tier=0)
                    group.clear()  # so that its other sites do not revive it again

    def _queue_guesses_at(self, sites: Iterable[int]) -> None:
        """Queue the guesses at these sites, but none that the solution keeps: it cannot fail."""
        untried = self._untried[0]
        for guess in self._position.guesses(sites, self._only_at):
            is_in_solution = abs(guess) in self._true
            if is_in_solution != (guess > 0):
                untried[guess] = None

    def _queue(self, guesses: Iterable[int], tier: int) -> None:
        """Let these guesses wait for a tier."""
        self._untried[tier].update(dict.fromkeys(guesses))

    def _suppose(self, guess: int, tier: int) -> Aftermath:
        """Follow a guess as far as a tier goes."""
        rounds, is_thorough = self._tiers[tier]
        return suppose(self._position, guess, rounds, is_thorough)

    def _try(self, guess: int, tier: int) -> Aftermath:
        """Find out whether a guess fails at a tier.

        Where search is needed, nearly all guesses are harmless and would pass through every tier.
        So each is followed to its end at once, which also clears all that it leads to.
        """
        if not (self._expects_search and self._in_order):
            return self._suppose(guess, tier)
        trial = suppose(self._position, guess, _UNLIMITED)
        if trial.broken_in > self._tiers[tier].rounds:  # too deep, so it waits for the next tier
            return Aftermath(0, trial.steps, trial.seen, has_ended=False)
        return trial

    def _try_untried(self, tier: int) -> Move | None:
        """Try the guesses that wait for a tier.

        If any supposition will do, return the first. Otherwise collect them all in `_refuted`.
        """
        untried = self._untried[tier]
        while untried:
            guess, _ = untried.popitem()
            if not self._position.is_open(guess):
                continue
            trial = self._try(guess, tier)
            if trial.is_refuted and not self._in_order:
                depth = trial.broken_in + self._position.depth_offset
                return Move((-guess,), depth, chain=trial.steps)
            group = [guess]
            if trial.is_refuted:
                effort = len(trial.steps) + _STEPS_PER_ROUND * trial.broken_in
                heappush(self._refuted, _Refuted(tier, effort, guess))
            else:
                if trial.has_ended or not self._in_order:
                    group += self._take_consequences(trial, tier)
                self._pass_on(group, trial, tier)
            for site in trial.seen:
                self._watchers[site].append(group)
        return None

    def _take_consequences(self, trial: Aftermath, tier: int) -> list[int]:
        """Take out of the queue what a harmless guess leads to: that will do no better."""
        untried = self._untried[tier]
        consequences = [fact for step in trial.steps for fact in step.facts if fact in untried]
        for fact in consequences:
            untried.pop(fact, None)
        return consequences

    def _pass_on(self, group: list[int], trial: Aftermath, tier: int) -> None:
        """Queue guesses that did not fail for the next tier that could get further, if any."""
        last = len(self._tiers) - 1
        if tier == last:
            return
        if not trial.has_ended:
            self._queue(group, tier + 1)
        elif self._tiers[last].is_thorough:  # more rounds would add nothing, but insights may
            self._queue(group, last)

    def _easiest_refuted(self, tier: int) -> Move | None:
        """Return the easiest supposition found at this tier or below that still holds."""
        while self._refuted and self._refuted[0].tier <= tier:
            refuted = heappop(self._refuted)
            if self._is_open(refuted) and (move := self._move_from(refuted)):
                return move
        return None

    def _move_from(self, refuted: _Refuted) -> Move | None:
        """Follow a refuted guess again, as the position may have moved on, and return its move."""
        if refuted.tier >= len(self._tiers):  # dropped since, by `expect_search`
            return None
        trial = self._suppose(refuted.guess, refuted.tier)
        if not trial.is_refuted:
            return None
        depth = trial.broken_in + self._position.depth_offset
        if self._tiers[refuted.tier].is_thorough:
            depth += self._position.medium_depth  # with insights it is hard, however short
        return Move((-refuted.guess,), depth, chain=trial.steps)
