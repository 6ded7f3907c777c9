"""The steps of position.py in English."""

from puzzlelab.kinds.latin.position import NO_NUMBER, ONLY_NUMBER, LatinPosition

from puzzlelab.hints.scene import Scene
from puzzlelab.hints.steps import Step
from puzzlelab.hints.wording import Description


def state_fact(position: LatinPosition, fact: int, scene: Scene) -> str:
    """Return a clause such as "P is 2"."""
    cell, number = position.pair(fact)
    verb = "is" if fact > 0 else "is not"
    return f"{scene.letter(cell)} {verb} {number}"


def describe(
    position: LatinPosition, step: Step, scene: Scene, before: LatinPosition
) -> Description:
    """Describe a step that is not yet applied."""
    if step.reason == NO_NUMBER:
        return Description("", f"{scene.letter(step.site)} must repeat a number", rule=1)
    found = state_fact(position, step.facts[0], scene)
    if step.reason == ONLY_NUMBER:
        return Description("Only number", f"{found}, as its row and column hold the rest", rule=1)
    clause = f"{found}, as its row or its column has no other place for that"
    return Description("Only place", clause, rule=1)
