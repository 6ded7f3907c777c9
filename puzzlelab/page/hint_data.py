"""The hints of a puzzle, as data for the page. hint_choice.js describes each field.

The page has no solver. It gets the steps of one way through the puzzle, each with all that it
assumes of the board, and so can tell on any board which of them fit.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from puzzlecore.grid import Pair, adjacent_pairs
from puzzlelab.hints.hints import every_sentence
from puzzlelab.hints.retelling import with_retellings
from puzzlelab.hints.sentences import SEARCH_TITLE, Sentence, cells_at_fault
from puzzlelab.hints.steps import Position
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Puzzle

_MOST_SOLUTIONS = 50  # that are listed to see what they have in common


class _Bounds(NamedTuple):
    """Every solution has all the pairs of `certain`, and none outside `possible`."""

    certain: Answer
    possible: Answer


def steps_for(puzzle: Puzzle, answers: Sequence[Answer]) -> dict[str, object]:
    """Return what the page needs for hints, ready for JSON. Give it the only solution, or two."""
    position = start_position(puzzle)
    way = []
    for told in every_sentence(puzzle, position, answers):
        if told.sentence.title == SEARCH_TITLE and len(answers) > 1:
            break  # a search picks one solution of several, so nothing from there on is forced
        way.append(told)
    bounds = _bounds(puzzle, answers, position)
    written = [position.pair(fact) for told in way for fact in told.sentence.facts if fact > 0]
    # That only search helps is known of one board alone, so the page does not say it.
    argued = [told for told in with_retellings(puzzle, way) if told.sentence.title != SEARCH_TITLE]
    writer = _StepWriter(puzzle, position, bounds.possible)
    others = bounds.certain.difference(written, puzzle.clues.items() if puzzle.values else ())
    return {
        "certain": [*map(_key, written), *keys(others)],
        "optional": keys(bounds.possible - bounds.certain),
        "steps": [writer.step(told.sentence, told.scene.letters) for told in argued],
        "ideas": dict(told.sentence.title for told in argued),
    }


def keys(pairs: Iterable[Pair]) -> list[str]:
    """Write pairs as the page's scripts name them, in order."""
    return [_key(pair) for pair in sorted(pairs)]


def _key(pair: Pair) -> str:
    first, second = pair
    return f"{first},{second}"


def _bounds(puzzle: Puzzle, answers: Sequence[Answer], after_steps: Position) -> _Bounds:
    """Compare all the solutions. If they are too many, allow whatever the steps leave open."""
    answer = answers[0]
    if len(answers) > 1:
        answers = puzzle.answers(_MOST_SOLUTIONS + 1)
    if len(answers) <= _MOST_SOLUTIONS:
        return _Bounds(certain=answer.intersection(*answers), possible=answer.union(*answers))

    undecided = {pair for pair in _all_pairs(puzzle) if after_steps.is_open(after_steps.fact(pair))}
    return _Bounds(certain=answer - undecided, possible=answer | undecided)


def _all_pairs(puzzle: Puzzle) -> Iterator[Pair]:
    """Yield everything that a player could write or draw."""
    for cell in range(puzzle.size):
        for value in puzzle.values:
            yield cell, value
    if puzzle.has_segments:
        yield from adjacent_pairs(puzzle.columns, puzzle.rows)


class _StepWriter:
    """Describes the sentences of one puzzle as the type Step does."""

    def __init__(self, puzzle: Puzzle, position: Position, possible: Answer) -> None:
        self._pair = position.pair
        self._cells_of = kind_of(puzzle).names.cells_of
        self._given = set(map(position.fact, puzzle.clues.items())) if puzzle.values else set()
        self._possible = set(map(position.fact, possible))

    def step(self, said: Sentence, letters: dict[int, str]) -> dict[str, object]:
        """Describe a sentence, or a link of its chain. What few have is left out where empty."""
        given = [fact for fact in said.premises if fact in self._given]
        named = self._cells(said.guess) if said.chain else said.named
        data = {
            "technique": said.title.name,
            "text": said.whole_text,
            "needs": [],
            "gives": self._claims(said.facts),
            "letters": {letters[cell]: cell for cell in named if cell in letters},
        }
        if said.chain:  # its links have the premises
            chain = [self.step(link, letters) for link in said.chain]
            return {**data, "text": said.text_for_any_chain, "chain": chain}
        data["needs"] = self._claims(fact for fact in said.premises if fact not in self._given)
        optional = {
            "lacks": self._claims(fact for fact in said.unmarked if fact in self._possible),
            "clues": sorted({*said.clues, *(cell for fact in given for cell in self._cells(fact))}),
            "path": [
                {"start": stride.start, "end": stride.end, "isCrossing": stride.is_crossing}
                for stride in said.path
            ],
            "squares": sorted(said.route),
            "broken": [] if said.facts else sorted(cells_at_fault(said, self._cells)),
        }
        return data | {field: items for field, items in optional.items() if items}

    def _cells(self, fact: int) -> tuple[int, ...]:
        return self._cells_of(self._pair(fact))

    def _claims(self, facts: Iterable[int]) -> list[str]:
        """Write each fact once, as its pair's key, with a minus before it if that is ruled out."""
        return [("-" if fact < 0 else "") + _key(self._pair(fact)) for fact in dict.fromkeys(facts)]
