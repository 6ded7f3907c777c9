"""Moves as sentences, each with the facts that it rests on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlelab.drawing.overlay import Stride
from puzzlelab.hints.steps import LOCAL, Move, Position, Scene, is_obvious
from puzzlelab.hints.trimming import shortest_chain


class Sentence(NamedTuple):
    """A move in words. It becomes an `Argument` once the source of each premise is known."""

    text: str
    technique: str
    rule: int
    facts: tuple[int, ...]  # what it concludes
    premises: tuple[int, ...] = ()
    clues: tuple[int, ...] = ()
    is_obvious: bool = False
    is_local: bool = False
    guess: int = 0  # the fact that a supposition begins with
    chain: "tuple[Sentence, ...]" = ()
    broken_at: tuple[int, ...] = ()  # the cells at which it finds a rule broken
    route: Collection[int] = ()  # the squares that it marks
    path: Sequence[Stride] = ()  # its way through them
    working: tuple[str, ...] = ()  # further sentences, listed below this one

    @property
    def whole_text(self) -> str:
        """The text, and then a line for each sentence of its working."""
        return "\n- ".join([self.text, *self.working])


class _Played(NamedTuple):
    """A move, and the position from which it is made."""

    move: Move
    position: Position


def sentences(
    position: Position,
    moves: Sequence[Move],
    scene: Scene,
    is_unique: bool = True,
    most: int | None = None,
) -> list[Sentence]:
    """Tell moves that start from `position`; an obvious one only if a later sentence rests on it.

    With `most`, stop after so many sentences.
    """
    played = _play(position, moves)
    kept = []
    cited: set[int] = set()
    for move, at in reversed(played):
        if move.step and is_obvious(at, move):
            facts = tuple(fact for fact in move.facts if fact in cited)
            if not facts:
                continue
            move = Move.of(move.step._replace(facts=facts))
        kept.append(_Played(move, at))
        # Only a draft: letters are given below, in the order in which they are read.
        cited.update(sentence(at, move, Scene(), is_unique).premises)
    kept.reverse()
    return [sentence(at, move, scene, is_unique) for move, at in kept[:most]]


def sentence(
    position: Position,
    move: Move,
    scene: Scene,
    is_unique: bool = True,
) -> Sentence:
    """Tell a move that is not yet applied, and add to the scene what the text refers to."""
    if move.chain:
        return _supposition(position, move, scene)
    if move.step is None:
        source = "Search finds that" if is_unique else "There are several solutions; in one of them"
        found = position.state_fact(move.facts[0], scene)
        text = f"No technique or supposition helps here, only search. {source} {found}."
        return Sentence(text, "Search", rule=0, facts=move.facts)

    own = Scene(scene.columns, scene.letters)  # shares the letters, but has a route of its own
    technique = move.step.technique
    said = technique.describe(position, move.step, own)
    name = said.name or technique.name
    scene.route.update(own.route)
    scene.path.extend(own.path)
    told = Sentence(
        text=f"{name}: {said.clause} (rule {technique.rule}).",
        technique=name,
        rule=technique.rule,
        facts=move.facts,
        premises=said.premises,
        clues=said.clues,
        is_obvious=is_obvious(position, move),
        is_local=move.depth == LOCAL,
        route=own.route,
        path=own.path,
        working=tuple(f"{clause}." for clause in said.working),
    )
    if not move.breaks_a_rule:
        return told
    text = f"{said.clause[0].upper()}{said.clause[1:]}, which breaks rule {technique.rule}."
    return told._replace(text=text, broken_at=said.broken_at or tuple(own.named[:1]))


def _supposition(position: Position, move: Move, scene: Scene) -> Sentence:
    """Tell a supposition: "Suppose ... That breaks rule 2 in the 3 steps below. So ..."."""
    guess = move.guess
    supposed = position.state_fact(guess, scene)
    trial = position.copy(is_trial=True)
    trial.apply([guess])
    steps = [Move.of(step) for step in shortest_chain(position, move)]
    chain = sentences(trial, steps, scene)

    premises: list[int] = []
    clues: list[int] = []
    within = {guess}
    for link in chain:
        premises += [fact for fact in link.premises if fact not in within]
        clues += link.clues
        within.update(link.facts)

    rule = chain[-1].rule
    way = "the step" if len(chain) == 1 else f"the {counted(len(chain), 'step')}"
    proved = position.state_fact(move.facts[0], scene)
    return Sentence(
        text=f"Suppose {supposed}. That breaks rule {rule}, by {way} below. So {proved}.",
        technique="Supposition",
        rule=rule,
        facts=move.facts,
        premises=tuple(premises),
        clues=tuple(clues),
        guess=guess,
        chain=tuple(chain),
    )


def _play(position: Position, moves: Sequence[Move]) -> list[_Played]:
    """Pair each move with its position, and put back the obvious steps that trimming took."""
    position = position.copy()
    played = []
    for move in moves:
        while hidden := _obvious_step_before(position, move):
            played.append(_Played(hidden, position.copy()))
            position.apply(hidden.facts)
        played.append(_Played(move, position.copy()))
        position.apply(move.facts)
    return played


def _obvious_step_before(position: Position, move: Move) -> Move | None:
    """Find an obvious step at a local move's site, which `Position.again` makes silently."""
    if move.step is None or move.depth != LOCAL:
        return None
    step = position.examine(move.step.site)
    if step is None or step.technique is move.step.technique or set(step.facts) & set(move.facts):
        return None
    return Move.of(step) if is_obvious(position, Move.of(step)) else None
