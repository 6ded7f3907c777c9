"""The terms of reasoning, and what a kind of puzzle must offer for it.

fact         A non-zero number, like a literal in DIMACS. A positive one says that some pair is in
             the solution, and its negation says that it is not.
site         A place to look at. Each kind numbers its own, and the reasoner only hands them back.
to wake      To note that a site needs another look, because something near it has changed.
technique    A way to deduce something, or to see that a rule is broken.
step         What one technique concludes at one site.
insight      A step that takes a look over the whole board.
supposition  Guessing a fact and following it until a rule breaks, which proves the opposite.
trial        A copy of the position in which a guess is followed.
round        One look at every site that is awake.
move         A step, or a fact that a supposition or search has given.
depth        How hard a move is to find.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol, TypeVar, cast

from puzzlecore.grid import Pair
from puzzlelab.drawing.overlay import PLACE_LETTERS, Stride

# Steps in words.


@dataclass
class Scene:
    """What the board must show for sentences to be checked. It is filled as they are written."""

    columns: int = 1  # of the board
    letters: dict[int, str] = field(default_factory=dict)  # of the cells that have one
    named: list[int] = field(default_factory=list)  # the cells, each time that one is named
    route: set[int] = field(default_factory=set)  # marked squares, by the cell at their top left
    path: list[Stride] = field(default_factory=list)  # the way through those squares

    def letter(self, cell: int) -> str:
        """Return the letter of a cell. One that has none yet gets the next.

        Once the letters run out, a cell is called by its row and column, as in r3c12.
        """
        self.named.append(cell)
        if cell not in self.letters:
            if len(self.letters) == len(PLACE_LETTERS):
                row, column = divmod(cell, self.columns)
                return f"r{row + 1}c{column + 1}"
            self.letters[cell] = PLACE_LETTERS[len(self.letters)]
        return self.letters[cell]


def listed(words: Sequence[str], last: str = "and") -> str:
    """Join words as in "P, Q and R"."""
    if len(words) <= 1:
        return "".join(words)
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


class Title(NamedTuple):
    """What a player is told of a technique before its argument."""

    name: str  # empty for a broken rule
    idea: str  # one sentence that explains the name


class Description(NamedTuple):
    """A step in words, and what it rests on.

    With the rules, the premises and the clues must force all the step's facts, or else break the
    rule. Each premise is on the board, or is a fact of an earlier step, which is then told too.
    What the position has worked out silently is no premise: the clause must argue for it.
    """

    clause: str  # why and what, to stand within a sentence
    premises: tuple[int, ...] = ()  # facts, with their signs
    clues: tuple[int, ...] = ()  # the cells of the clues that it uses
    working: tuple[str, ...] = ()  # clauses that the argument needs, to be listed below it
    title: Title | None = None  # for a case of the technique that has a name of its own
    broken_at: tuple[int, ...] = ()  # where a rule breaks, if not at the first cell that is named


# Techniques, and the steps that they make.


@dataclass(frozen=True, eq=False)
class Technique:
    """A way to deduce something, or to see that a rule is broken. `@technique` makes one."""

    title: Title
    rule: int  # the number of the rule that it uses or finds broken
    work: int  # about how many things a person must look at; 0 if a player takes it as seen
    rank: int  # of two steps that take the same work, the one of lower rank is made first
    describe: "Callable[[Position, Step, Scene], Description]"


Own = TypeVar("Own")  # a kind's own class of position


def technique(
    name: str = "", *, rule: int, work: int = 1, rank: int = 0
) -> "Callable[[Callable[[Own, Step, Scene], Description]], Technique]":
    """Make a technique of the function that describes its steps.

    The function gets the position before the step, and calls cells by `scene.letter`. The test
    that finds such a step stands just above it, and returns `Step(that_function, site, facts)`.
    If the technique has a name, the function's docstring explains it to players.
    """

    def make(describe: Callable[[Own, Step, Scene], Description]) -> Technique:
        # A step is only described in a position of its own kind, which the types cannot say.
        of_any_kind = cast(Callable[[Position, Step, Scene], Description], describe)
        return Technique(Title(name, describe.__doc__ or ""), rule, work, rank, of_any_kind)

    return make


class Step(NamedTuple):
    """What a technique concludes at a site. With no facts, a rule is broken there."""

    technique: Technique
    site: int
    facts: tuple[int, ...] = ()
    way: int = 0  # the direction that it is about, if any
    value: int = 0  # the value that it counts over the whole board, if any


# The depths of moves. Those of suppositions lie from INSIGHT upwards.
LOCAL = 0
INSIGHT = 1
SEARCH = 10**6


class Move(NamedTuple):
    """A technique's step, or one fact that a supposition or search has given."""

    facts: tuple[int, ...]  # none if it shows that the position has no solution
    depth: int
    step: Step | None = None  # of a technique
    chain: Sequence[Step] = ()  # of a supposition: what follows from the guess, to a broken rule

    @staticmethod
    def of(step: Step, depth: int = LOCAL) -> "Move":
        """Return the move that makes a step."""
        return Move(step.facts, depth, step)

    @property
    def writes(self) -> bool:
        """Whether it adds to the solution, and does not only rule something out."""
        return any(fact > 0 for fact in self.facts)

    @property
    def breaks_a_rule(self) -> bool:
        """Whether it shows that the position has no solution."""
        return not self.facts

    @property
    def guess(self) -> int:
        """The fact that a supposition begins with."""
        return -self.facts[0]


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

    def state_fact(self, fact: int, scene: Scene) -> str:
        """Return a fact as a clause, such as "P is not 4"."""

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
        if fresh and fresh.technique is step.technique:
            return fresh
        return None

    def taken_as_unmarked(self, step: Step, named: Iterable[int]) -> Iterable[int]:
        """Return the facts that would make a step's words false, if a player had marked them.

        `named` are the cells in those words. The page shows them on boards fuller than this one.
        """
        return ()

    def is_count(self, site: int) -> bool:
        """Tell whether examining a site takes a count over the whole board."""
        return False

    def has_global_counts(self) -> bool:
        """Tell whether counts over the board are so tight that any change bears on any guess."""
        return False

    def work(self, step: Step) -> int:
        """Estimate how many things a person must look at for a step; 0 if it is obvious."""
        return step.technique.work


def is_obvious(position: Position, move: Move) -> bool:
    """Tell whether a move, not yet applied, is one that a player takes as seen."""
    if move.step is None or move.depth != LOCAL or move.breaks_a_rule:
        return False
    return position.work(move.step) == 0
