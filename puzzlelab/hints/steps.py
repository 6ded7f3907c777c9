"""The terms of reasoning, and what a kind of puzzle must offer for it.

fact         A non-zero number, like a literal in DIMACS. A positive one says that some pair is in
             the solution, and its negation says that it is not.
site         A place to look at. A negative site stands for a count over the whole board.
to wake      To note that a site needs another look, because something near it has changed.
step         What one technique concludes at one site.
insight      A step that takes a look over the whole board.
supposition  Guessing a fact and following it until a rule breaks, which proves the opposite.
round        One look at every site that is awake.
move         A step, or a fact that a supposition or search has given.
depth        How hard a move is to find.
"""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple, Protocol

from puzzlecore.grid import Pair

# The depths of moves. Those of suppositions lie from INSIGHT upwards.
LOCAL = 0
INSIGHT = 1
SEARCH = 10**6


class Step(NamedTuple):
    """What a technique concludes at a site. With no facts, a rule is broken there."""

    reason: int  # the technique, in its kind's own numbering
    site: int
    facts: tuple[int, ...] = ()
    detail: int = 0  # whatever else its kind needs to explain it, such as a direction


class Move(NamedTuple):
    """A technique's step, or one fact that a supposition or search has given."""

    step: Step
    depth: int = LOCAL
    chain: Sequence[Step] = ()  # of a supposition: what follows from the guess, to a broken rule

    @property
    def writes(self) -> bool:
        """Whether it adds to the solution, and does not only rule something out."""
        return any(fact > 0 for fact in self.step.facts)

    @property
    def breaks_a_rule(self) -> bool:
        """Whether it shows that the position has no solution."""
        return not self.step.facts

    @property
    def fact(self) -> int:
        """The one fact that a supposition or search has given."""
        return self.step.facts[0]


def move_to(fact: int, depth: int, chain: Sequence[Step] = ()) -> Move:
    """Return a move that gives one fact by supposition or search. Its reason and site are void."""
    return Move(Step(reason=0, site=0, facts=(fact,)), depth, chain)


class Position(Protocol):
    """A partly solved puzzle, and the techniques of its kind.

    A class that inherits from this one needs `unsettled` and the methods that have no body here.
    The rest has defaults.
    """

    unsettled: int  # how much is still to be decided; 0 once the puzzle is solved

    medium_depth: int = 3  # of the deepest move of a medium puzzle
    hard_depth: int = 8  # of the deepest move of a generated hard puzzle
    trial_rounds: Sequence[int] = (3, 8)  # for how many rounds a guess is followed, and then again
    depth_offset: int = 0  # a supposition's depth is the number of its rounds plus this

    def copy(self, is_trial: bool = False) -> "Position":
        """Return an independent copy. A trial is one in which a guess will be followed."""

    def fact(self, pair: Pair) -> int:
        """Return the fact that this pair belongs to the solution."""

    def pair(self, fact: int) -> Pair:
        """Return the pair that a fact, or its negation, is about."""

    def is_open(self, fact: int) -> bool:
        """Tell whether neither the fact nor its negation is known."""

    def is_settled(self, cell: int) -> bool:
        """Tell whether so much is known at a cell that a clue there could add nothing."""

    def apply(self, facts: Iterable[int]) -> list[int]:
        """Record the facts, and return the sites that this wakes."""

    def add_clues(self, clues: Iterable[Pair]) -> list[int]:
        """Record more clues, each a cell and a value, and return the sites that this wakes."""

    def sites(self) -> Iterable[int]:
        """Return every site."""

    def examine(self, site: int) -> Step | None:
        """Find a step at one site, without applying it."""

    def guesses(self, sites: Iterable[int], only_at: Container[int] = ()) -> Iterable[int]:
        """Return the open facts at these sites that are worth supposing.

        If `only_at` holds any cells, leave out the facts at all others.
        """
        return ()

    def insight(self) -> Step | None:
        """Find a step that takes a look over the whole board, without applying it."""
        return None

    def again(self, step: Step) -> Step | None:
        """Return a step found in another position as it comes out in this one, if it follows."""
        fresh = self.examine(step.site)
        if fresh and fresh.reason == step.reason:
            return fresh
        return None

    def has_global_counts(self) -> bool:
        """Tell whether counts over the board are so tight that any change bears on any guess."""
        return False

    def work(self, step: Step) -> int:
        """Estimate how many things a person must look at for a step; 0 if it is obvious."""
        return 1


def is_obvious(position: Position, move: Move) -> bool:
    """Tell whether a move, not yet applied, is one that a player takes as seen."""
    return move.depth == LOCAL and not move.breaks_a_rule and position.work(move.step) == 0
