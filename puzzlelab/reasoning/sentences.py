"""Moves as sentences, each with what the board must show for it."""

from collections.abc import Sequence

from puzzlecore.grid import Pair
from puzzlelab.reasoning import steps
from puzzlelab.reasoning.scene import Scene
from puzzlelab.reasoning.steps import SEARCH, Move, Position, Step

MOST_WORDS = 100
_SPELLED_OUT = 55  # words up to which a supposition tells each of its steps


def is_obvious(position: Position, move: Move) -> bool:
    """A cross that a player takes as seen, or an hour that is plainly used up."""
    return not move.depth and bool(move.step.facts) and not position.work(move.step)


def sentence(
    position: Position, move: Move, scene: Scene, is_unique: bool = True
) -> tuple[str, list[Pair]]:
    """A move that is not yet applied, and what its supposition would write."""
    if move.depth == SEARCH:
        source = "Search finds that" if is_unique else "There are several solutions; in one of them"
        found = position.state(move.step.facts[0], scene)
        return f"No technique or supposition helps here, only search. {source} {found}.", []
    if move.chain:
        return _supposition(position, move, scene)
    technique, clause, rule = position.describe(move.step, scene)
    if not move.step.facts:
        return f"{clause[0].upper()}{clause[1:]}, which breaks rule {rule}.", []
    return f"{technique}: {clause} (rule {rule}).", []


def _supposition(position: Position, move: Move, scene: Scene) -> tuple[str, list[Pair]]:
    (fact,), (*chain, conflict) = move.step.facts, steps.shortest_chain(position, move)
    opening = f"Suppose {position.state(-fact, scene)}."
    trial, spelled = position.copy(is_trial=True), scene.copy()
    middle: list[str] = []
    trial.apply((-fact,))
    for step in chain:
        if len(middle) < 4 and trial.work(step):
            middle.append(f"Then {trial.describe(step, spelled, position).clause}.")
        trial.apply(step.facts)

    def ending(shown: Scene) -> str:
        _, clause, rule = trial.describe(conflict, shown, position)
        link = "But then" if middle else "Then"
        return f"{link} {clause}, which breaks rule {rule}. So {position.state(fact, shown)}."

    words = " ".join([opening, *middle, ending(spelled)])
    if middle and (len(middle) > 3 or len(words.split()) > _SPELLED_OUT):
        words = f"{opening} Then {position.summarise(chain, scene)}. {ending(scene)}"
    else:
        vars(scene).update(vars(spelled))
    return words, _written(position, [Step(0, 0, (-fact,)), *chain])


def _written(position: Position, chain: Sequence[Step]) -> list[Pair]:
    facts = (fact for step in chain for fact in step.facts)
    return [position.pair(fact) for fact in facts if fact > 0 and position.is_open(fact)]
