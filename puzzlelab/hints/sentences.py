"""Moves as sentences, each with the facts that it rests on."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlelab.drawing.overlay import Stride
from puzzlelab.hints.scene import Scene
from puzzlelab.hints.steps import LOCAL, SEARCH, Move, Position, is_obvious
from puzzlelab.hints.trimming import shortest_chain
from puzzlelab.hints.wording import Words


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
    words: Words[Position],
    position: Position,
    moves: Sequence[Move],
    scene: Scene,
    is_unique: bool = True,
    before: Position | None = None,
    most: int | None = None,
) -> list[Sentence]:
    """Tell moves that start from `position`; an obvious one only if a later sentence rests on it.

    For the links of a chain, `before` is the position without the guess. With `most`, stop after
    so many sentences.
    """
    played = _play(position, moves)
    kept = []
    cited: set[int] = set()
    for move, at in reversed(played):
        if is_obvious(at, move):
            facts = tuple(fact for fact in move.step.facts if fact in cited)
            if not facts:
                continue
            move = Move(move.step._replace(facts=facts))
        kept.append(_Played(move, at))
        # Only a draft: letters are given below, in the order in which they are read.
        cited.update(sentence(words, at, move, Scene(), is_unique, before).premises)
    kept.reverse()
    return [sentence(words, at, move, scene, is_unique, before) for move, at in kept[:most]]


def sentence(
    words: Words[Position],
    position: Position,
    move: Move,
    scene: Scene,
    is_unique: bool = True,
    before: Position | None = None,
) -> Sentence:
    """Tell a move that is not yet applied, and add to the scene what the text refers to."""
    if move.depth == SEARCH:
        source = "Search finds that" if is_unique else "There are several solutions; in one of them"
        found = words.state_fact(position, move.fact, scene)
        text = f"No technique or supposition helps here, only search. {source} {found}."
        return Sentence(text, "Search", rule=0, facts=move.step.facts)
    if move.chain:
        return _supposition(words, position, move, scene)

    own = Scene(scene.columns, scene.letters)  # shares the letters, but has a route of its own
    said = words.describe(position, move.step, own, before or position)
    scene.route.update(own.route)
    scene.path.extend(own.path)
    told = Sentence(
        text=f"{said.technique}: {said.clause} (rule {said.rule}).",
        technique=said.technique,
        rule=said.rule,
        facts=move.step.facts,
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
    alone = Scene()
    words.describe(position, move.step, alone, before or position)
    named = said.broken_at or tuple(alone.letters)
    is_count = move.step.site < 0  # otherwise the clause begins with the place at fault
    text = f"{said.clause[0].upper()}{said.clause[1:]}, which breaks rule {said.rule}."
    return told._replace(text=text, broken_at=named if is_count else named[:1])


def _supposition(words: Words[Position], position: Position, move: Move, scene: Scene) -> Sentence:
    """Tell a supposition: "Suppose ... That breaks rule 2 in the 3 steps below. So ..."."""
    guess = -move.fact
    supposed = words.state_fact(position, guess, scene)
    trial = position.copy(is_trial=True)
    trial.apply([guess])
    steps = [Move(step) for step in shortest_chain(position, move)]
    chain = sentences(words, trial, steps, scene, before=position)

    premises: list[int] = []
    clues: list[int] = []
    within = {guess}
    for link in chain:
        premises += [fact for fact in link.premises if fact not in within]
        clues += link.clues
        within.update(link.facts)

    rule = chain[-1].rule
    way = "the step" if len(chain) == 1 else f"the {counted(len(chain), 'step')}"
    proved = words.state_fact(position, move.fact, scene)
    return Sentence(
        text=f"Suppose {supposed}. That breaks rule {rule}, by {way} below. So {proved}.",
        technique="Supposition",
        rule=rule,
        facts=move.step.facts,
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
            position.apply(hidden.step.facts)
        played.append(_Played(move, position.copy()))
        position.apply(move.step.facts)
    return played


def _obvious_step_before(position: Position, move: Move) -> Move | None:
    """Find an obvious step at a local move's site, which `Position.again` makes silently."""
    if move.depth != LOCAL or move.chain:
        return None
    step = position.examine(move.step.site)
    if step is None or step.reason == move.step.reason or set(step.facts) & set(move.step.facts):
        return None
    return Move(step) if is_obvious(position, Move(step)) else None
