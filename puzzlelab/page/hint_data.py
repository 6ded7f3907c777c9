"""The hints of a puzzle, as data for the page. hint_choice.js describes each field.

The page has no solver. It gets the steps of one way through the puzzle, each with the marks that
it needs and those that it gives, and so can tell on any board which of them apply.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from puzzlecore.grid import Pair, adjacent_pairs
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.hints.hints import every_step, position_with
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.results import Argument, Claim, Hint

_MOST_SOLUTIONS = 50  # that are listed to see what they have in common


class _Bounds(NamedTuple):
    """Every solution has all the pairs of `certain`, and none outside `possible`."""

    certain: Answer
    possible: Answer


def steps_for(puzzle: Puzzle, answers: Sequence[Answer]) -> dict[str, object]:
    """Return what the page needs for hints, ready for JSON. Give it the only solution, or two."""
    way = every_step(puzzle, Marks(), answers)
    if len(answers) == 1:
        steps = list(way)
        bounds = _Bounds(certain=answers[0], possible=answers[0])
    else:
        # A search picks one solution of several, so nothing from there on is forced.
        steps = list(takewhile(lambda step: step.verdict != "search", way))
        bounds = _bounds_of_several(puzzle, answers[0], steps)
    return {
        "certain": keys(bounds.certain),
        "optional": keys(bounds.possible - bounds.certain),
        "steps": [_step_data(puzzle, step) for step in steps],
    }


def keys(pairs: Iterable[Pair]) -> list[str]:
    """Write pairs as the page's scripts name them, in order."""
    return [_key(pair) for pair in sorted(pairs)]


def _bounds_of_several(puzzle: Puzzle, answer: Answer, steps: Sequence[Hint]) -> _Bounds:
    """Compare all the solutions. If they are too many, allow whatever the steps leave open."""
    answers = puzzle.answers(_MOST_SOLUTIONS + 1)
    if len(answers) <= _MOST_SOLUTIONS:
        return _Bounds(certain=answer.intersection(*answers), possible=answer.union(*answers))

    position = position_with(puzzle, steps[-1].progress.marks if steps else Marks())
    undecided = {pair for pair in _all_pairs(puzzle) if position.is_open(position.fact(pair))}
    return _Bounds(certain=answer - undecided, possible=answer | undecided)


def _all_pairs(puzzle: Puzzle) -> Iterator[Pair]:
    """Yield everything that a player could write or draw."""
    for cell in range(puzzle.size):
        for value in puzzle.values:
            yield cell, value
    if puzzle.has_segments:
        yield from adjacent_pairs(puzzle.columns, puzzle.rows)


def _step_data(puzzle: Puzzle, step: Hint) -> dict[str, object]:
    """Describe a step as the type Step does. What few steps have is left out where it is empty."""
    (argument,) = step.arguments
    clues = [premise.claim for premise in argument.premises if premise.source == "clue"]
    needs = [premise.claim for premise in argument.premises if premise.source != "clue"]
    overlay = step._overlay or Overlay()
    if overlay.panels:  # a supposition's argument is on the first of its two boards
        overlay = overlay.panels[0].overlay

    data: dict[str, object] = {
        "technique": argument.technique,
        "text": argument.text,
        "needs": _claims(puzzle, needs),
        "gives": _claims(puzzle, argument.conclusions),
        "letters": {letter: cell for cell, letter in overlay.places.items()},
    }
    clue_cells = {cell for claim in clues for cell in _cells(puzzle, claim)}
    if unnamed := sorted(clue_cells - set(overlay.places)):
        data["clues"] = unnamed
    if overlay.path:
        data["path"] = [
            {"start": stride.start, "end": stride.end, "isCrossing": stride.is_crossing}
            for stride in overlay.path
        ]
    if overlay.route:
        data["squares"] = sorted(overlay.route)
    if argument.supposed:
        data["supposition"] = {
            "guess": _claim(puzzle, argument.supposed),
            "chain": [_link_data(puzzle, link) for link in argument.chain],
            "broken": sorted(overlay.broken),
        }
    return data


def _link_data(puzzle: Puzzle, link: Argument) -> dict[str, object]:
    return {"text": link.text, "gives": _claims(puzzle, link.conclusions)}


def _claims(puzzle: Puzzle, claims: Iterable[Claim]) -> list[str]:
    return [_claim(puzzle, claim) for claim in claims]


def _claim(puzzle: Puzzle, claim: Claim) -> str:
    """Write a claim as its pair's key, with a minus before it if the pair is ruled out."""
    numbers = sorted(_cells(puzzle, claim))
    if claim.value is not None:
        numbers.append(claim.value)
    first, second = numbers
    key = _key((first, second))
    return key if claim.holds else f"-{key}"


def _cells(puzzle: Puzzle, claim: Claim) -> list[int]:
    return [(row - 1) * puzzle.columns + column - 1 for row, column in claim.cells]


def _key(pair: Pair) -> str:
    first, second = pair
    return f"{first},{second}"
