"""Several moves as one text, with the board that goes with it."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.grid import Pair
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Marks, Puzzle
from puzzlelab.reasoning.scene import Scene
from puzzlelab.reasoning.sentences import sentence
from puzzlelab.reasoning.steps import Move, Position, is_obvious
from puzzlelab.rendering.overlay import Overlay


class Story(NamedTuple):
    """Moves in words, one to a line, and what to draw over the board for them."""

    text: str
    overlay: Overlay
    moves_told: int  # the obvious ones are not
    suppositions: int


def tell(
    puzzle: Puzzle, marks: Marks, position: Position, moves: Sequence[Move], is_unique: bool = True
) -> Story:
    """Tell moves that start from `position`, and add what they find to the player's marks."""
    words = kind_of(puzzle).words
    position = position.copy()
    scene = Scene()
    lines = []
    supposed: set[Pair] = set()
    told_facts: list[int] = []
    shown_facts: list[int] = []  # these go without saying, but help to check what is told
    for move in moves:
        if not is_obvious(position, move):
            told = sentence(words, position, move, scene, is_unique)
            lines.append(told.text)
            supposed.update(told.supposed)
            told_facts += filter(position.is_open, move.step.facts)
        elif words.is_worth_showing(move.step):
            shown_facts += move.step.facts
        position.apply(move.step.facts)

    chosen = frozenset(position.pair(fact) for fact in told_facts if fact > 0)
    crossed = frozenset(position.pair(fact) for fact in told_facts + shown_facts if fact < 0)
    after = Marks(marks.chosen | chosen, marks.crossed | crossed)
    fresh = frozenset(map(position.pair, told_facts))
    only_supposed = frozenset(supposed) - chosen - crossed
    overlay = Overlay(after, fresh, scene.letters, scene.candidates, only_supposed, scene.route)
    overlay = overlay._replace(path=scene.path)
    suppositions = sum(1 for move in moves if move.chain)
    return Story("\n".join(lines), overlay, len(lines), suppositions)
