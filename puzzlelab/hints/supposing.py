"""Following one guess, to see whether it breaks a rule."""

from typing import NamedTuple

from puzzlelab.hints.steps import Position, Step

UNLIMITED = 10**6  # more rounds than any trial takes


class Trial(NamedTuple):
    """What came of a guess."""

    broken_in: int  # the round in which a rule broke, counted from 1; 0 if none did
    steps: list[Step]
    seen: set[int]  # the sites that it woke
    has_ended: bool  # False if it was stopped while more could follow

    @property
    def is_refuted(self) -> bool:
        """Whether the guess broke a rule, so that its opposite is true."""
        return self.broken_in > 0


def suppose(position: Position, guess: int, rounds: int, is_thorough: bool = False) -> Trial:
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
                return Trial(number, steps, seen, has_ended=True)
            woken += trial.apply(step.facts)
            woken.append(step.site)  # a site may have a second step to give
        if not woken and is_thorough and (insight := trial.insight()):
            steps.append(insight)
            if not insight.facts:
                return Trial(number, steps, seen, has_ended=True)
            woken = trial.apply(insight.facts)
        if not woken:
            return Trial(0, steps, seen, has_ended=True)
        sites = dict.fromkeys(woken)
        seen.update(sites)
    return Trial(0, steps, seen, has_ended=False)
