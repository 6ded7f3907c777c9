"""Sentences as a `Hint`: their text, their data, and the boards that go with them."""

from collections.abc import Sequence

from puzzlecore.grid import Pair
from puzzlelab.drawing.overlay import Overlay, Panel, Trail
from puzzlelab.hints.ledger import Ledger
from puzzlelab.hints.sentences import Sentence
from puzzlelab.hints.steps import Scene
from puzzlelab.results import Hint, Progress, places


def as_hint(ledger: Ledger, told: Sequence[Sentence], scene: Scene, verdict: str = "step") -> Hint:
    """Make one hint of sentences, of which at most one is a supposition, and record them."""
    ledger.begin_hint()
    arguments = []
    fresh: set[Pair] = set()
    supposing = None
    for sentence in told:
        if sentence.chain:
            so_far = Overlay(ledger.marks, frozenset(fresh), scene.letters)
            so_far = so_far._replace(route=scene.route, path=scene.path)
            supposing = _with_chain(so_far, sentence, ledger)
        arguments.append(ledger.record(sentence))
        fresh.update(map(ledger.pair, sentence.facts))

    overlay = Overlay(ledger.marks, frozenset(fresh), scene.letters)
    if supposing:
        overlay = overlay._replace(panels=(Panel("suppose", supposing), Panel("so", overlay)))
    else:
        overlay = overlay._replace(route=scene.route, path=scene.path)
    return Hint(
        verdict,
        "\n".join(sentence.text for sentence in told),
        places(scene.letters, ledger.puzzle.columns),
        Progress(ledger.puzzle, ledger.marks),
        overlay,
        tuple(arguments),
    )


def _with_chain(board: Overlay, supposition: Sentence, ledger: Ledger) -> Overlay:
    """Add to a board the guess, what each link concludes, and where the rule breaks."""
    numbers = {supposition.guess: 0}
    trails = []
    for number, link in enumerate(supposition.chain, start=1):
        for fact in link.facts:
            numbers.setdefault(fact, number)
        if link.route or link.path:
            trails.append(Trail(number, link.route, link.path))

    return board._replace(
        supposed=frozenset(ledger.pair(fact) for fact in numbers if fact > 0),
        supposed_out=frozenset(ledger.pair(fact) for fact in numbers if fact < 0),
        numbers={ledger.pair(fact): number for fact, number in numbers.items()},
        broken=_cells_at_fault(supposition.chain[-1], ledger),
        trails=tuple(trails),
    )


def _cells_at_fault(last: Sentence, ledger: Ledger) -> set[int]:
    """Choose the cells to mark for the link that breaks a rule.

    A count names both the cells that it is about and, as its reasons, cells that are filled.
    """
    filled = set(last.clues)
    for fact in last.premises:
        if fact > 0:
            filled.update(ledger.cells_of(ledger.pair(fact)))
    named = set(last.broken_at)
    if named - filled:
        return named - filled
    return named or filled
