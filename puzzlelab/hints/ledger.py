"""Where each known fact comes from. This turns sentences into the library's `Argument`s."""

from collections.abc import Mapping

from puzzlelab.hints.sentences import Sentence
from puzzlelab.hints.steps import Position
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Marks, Puzzle
from puzzlelab.results import Argument, Claim, Premise


class Ledger:
    """A player's marks, and what the sentences of a hint have added to them."""

    def __init__(self, puzzle: Puzzle, position: Position, marks: Marks) -> None:
        self.puzzle = puzzle
        self.marks = marks
        self.pair = position.pair
        self.cells_of = kind_of(puzzle).names.cells_of
        self._concluded: dict[int, str] = {}  # by this hint; each fact with its source

    def begin_hint(self) -> None:
        """From now on, take what has been concluded as part of the board."""
        self._concluded = {}

    def record(self, sentence: Sentence) -> Argument:
        """Return a sentence as data, and add its conclusions to the marks."""
        argument = self._argument(sentence, self._concluded)
        self._concluded.update(dict.fromkeys(sentence.facts, "sentence"))
        chosen = {self.pair(fact) for fact in sentence.facts if fact > 0}
        crossed = {self.pair(fact) for fact in sentence.facts if fact < 0}
        self.marks = Marks(self.marks.chosen | chosen, self.marks.crossed | crossed)
        return argument

    def _argument(self, sentence: Sentence, concluded: Mapping[int, str]) -> Argument:
        """Return a sentence or a link as data, given what its hint has concluded before it."""
        premises = [Premise(self._clue(cell), "clue") for cell in sentence.clues]
        for fact in sentence.premises:
            premises.append(Premise(self._claim(fact), concluded.get(fact) or self._source(fact)))

        links = []
        within = {sentence.guess: "supposition"}
        for link in sentence.chain:
            links.append(self._argument(link, {**concluded, **within}))
            within.update(dict.fromkeys(link.facts, "link"))

        return Argument(
            sentence.technique,
            sentence.whole_text,
            sentence.rule,
            premises=tuple(dict.fromkeys(premises)),
            conclusions=tuple(map(self._claim, sentence.facts)),
            supposed=self._claim(sentence.guess) if sentence.guess else None,
            chain=tuple(links),
        )

    def _source(self, fact: int) -> str:
        """Say where a fact stood before this hint began."""
        pair = self.pair(fact)
        is_value = len(self.cells_of(pair)) == 1
        if fact > 0 and is_value and pair in self.puzzle.clues.items():
            return "clue"
        if fact > 0 and pair in self.marks.chosen:
            return "board"
        if fact < 0 and pair in self.marks.crossed:
            return "struck"
        return "unfounded"  # a fault in the kind's wording, which the tests look for

    def _claim(self, fact: int) -> Claim:
        """Return a fact in rows and columns."""
        pair = self.pair(fact)
        cells = tuple(map(self._row_and_column, self.cells_of(pair)))
        _cell, value = pair
        return Claim(cells, value if len(cells) == 1 else None, holds=fact > 0)

    def _clue(self, cell: int) -> Claim:
        """Return the clue of a cell in rows and columns."""
        return Claim((self._row_and_column(cell),), self.puzzle.clues[cell])

    def _row_and_column(self, cell: int) -> tuple[int, int]:
        """Return the place of a cell, counted from 1."""
        row, column = divmod(cell, self.puzzle.columns)
        return row + 1, column + 1
