"""What a kind of puzzle must offer for its steps to be put into English."""

from typing import NamedTuple, Protocol, TypeVar

from puzzlelab.hints.scene import Scene
from puzzlelab.hints.steps import Position, Step

Own = TypeVar("Own", bound=Position, contravariant=True)  # the kind's own class of position


class Description(NamedTuple):
    """A step in words, and what it rests on.

    With the rules, the premises and the clues must force all the step's facts, or else break the
    rule. Each premise is on the board, or is a fact of an earlier step, which is then told too.
    What the position has worked out silently is no premise: the clause must argue for it.
    """

    technique: str  # its name; empty for a broken rule
    clause: str  # why and what, to stand within a sentence
    rule: int  # the number of the rule that it uses or breaks
    premises: tuple[int, ...] = ()  # facts, with their signs
    clues: tuple[int, ...] = ()  # the cells of the clues that it uses
    broken_at: tuple[int, ...] = ()  # for a count that fails, its cells, if the clause names others
    working: tuple[str, ...] = ()  # clauses that the argument needs, to be listed below it


class Words(Protocol[Own]):
    """A kind's wording. It calls cells by `scene.letter`, and decides nothing about the puzzle."""

    def state_fact(self, position: Own, fact: int, scene: Scene, /) -> str:
        """Return a fact as a clause, such as "P is not 4"."""

    def describe(self, position: Own, step: Step, scene: Scene, before: Own, /) -> Description:
        """Describe a step that is not yet applied.

        Within a supposition, `before` is the position without the guess; otherwise, `position`.
        """
