"""One move as a few sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.grid import Pair
from puzzlelab.reasoning.scene import Scene
from puzzlelab.reasoning.steps import SEARCH, Move, Position, Step
from puzzlelab.reasoning.trimming import shortest_chain
from puzzlelab.reasoning.wording import Words

# Within both limits a supposition tells each of its steps. Beyond them it sums them up.
_MOST_SPELLED_STEPS = 3
_MOST_SPELLED_WORDS = 55


class Sentence(NamedTuple):
    """A move in words."""

    text: str
    supposed: Sequence[Pair] = ()  # what its guess would write, for the board to show


def sentence(
    words: Words[Position], position: Position, move: Move, scene: Scene, is_unique: bool = True
) -> Sentence:
    """Tell a move that is not yet applied, and add to the scene what the text refers to."""
    if move.depth == SEARCH:
        source = "Search finds that" if is_unique else "There are several solutions; in one of them"
        found = words.state_fact(position, move.fact, scene)
        return Sentence(f"No technique or supposition helps here, only search. {source} {found}.")
    if move.chain:
        return _supposition(words, position, move, scene)
    technique, clause, rule, *_ = words.describe(position, move.step, scene, position)
    if move.breaks_a_rule:
        return Sentence(f"{clause[0].upper()}{clause[1:]}, which breaks rule {rule}.")
    return Sentence(f"{technique}: {clause} (rule {rule}).")


def _supposition(words: Words[Position], position: Position, move: Move, scene: Scene) -> Sentence:
    """Tell a supposition: "Suppose ... Then ... But then ..., which breaks rule 2. So ..."."""
    guess = -move.fact
    *chain, conflict = shortest_chain(position, move)
    supposed = _written_by(position, guess, chain)
    opening = f"Suppose {words.state_fact(position, guess, scene)}."

    # Spell out the steps in a draft, whose letters are dropped if it proves too long.
    draft = scene.copy()
    trial = position.copy(is_trial=True)
    trial.apply([guess])
    middle: list[str] = []
    for step in chain:
        if len(middle) <= _MOST_SPELLED_STEPS and trial.work(step):
            middle.append(f"Then {words.describe(trial, step, draft, position).clause}.")
        trial.apply(step.facts)

    def ending(shown: Scene) -> str:
        link = "But then" if middle else "Then"
        broken = words.describe(trial, conflict, shown, position)
        conclusion = words.state_fact(position, move.fact, shown)
        return f"{link} {broken.clause}, which breaks rule {broken.rule}. So {conclusion}."

    spelled = " ".join([opening, *middle, ending(draft)])
    is_short = len(middle) <= _MOST_SPELLED_STEPS and len(spelled.split()) <= _MOST_SPELLED_WORDS
    if is_short or not middle:
        scene.adopt(draft)
        return Sentence(spelled, supposed)
    summary = words.summarise(position, chain, scene)
    return Sentence(f"{opening} Then {summary}. {ending(scene)}", supposed)


def _written_by(position: Position, guess: int, chain: Sequence[Step]) -> list[Pair]:
    """Return the pairs that a guess and its chain would add to the solution."""
    facts = [guess]
    for step in chain:
        facts += step.facts
    return [position.pair(fact) for fact in facts if fact > 0 and position.is_open(fact)]
