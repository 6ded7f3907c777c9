"""What the library's functions return: frozen data."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from types import MappingProxyType

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlecore.picture import svg
from puzzlecore.picture.shapes import Picture
from puzzlelab.drawing import pictures, text
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.puzzle import Answer, Marks, Puzzle

Cell = tuple[int, int]  # a row and a column
Segment = tuple[Cell, Cell]  # the upper or left end comes first
Mark = int | Cell  # what is put at a cell: a value, or the neighbour that a segment leads to


@dataclass(frozen=True)
class Solution:
    """`str` gives the course's text. Public: `puzzle`, `hours` and `segments`."""

    puzzle: Puzzle
    answer: Answer = field(repr=False)

    @property
    def hours(self) -> Mapping[Cell, int]:
        """What each filled cell holds, by its row and column from 1."""
        return self._as_progress().hours

    @property
    def segments(self) -> tuple[Segment, ...]:
        """The two ends of each segment, by their rows and columns from 1."""
        return self._as_progress().segments

    def __str__(self) -> str:
        return self.puzzle.format_answer(self.answer)

    def _repr_svg_(self) -> str:
        return self._as_progress()._repr_svg_()

    def _as_progress(self) -> Progress:
        return Progress(self.puzzle, Marks(self.answer))


@dataclass(frozen=True)
class Progress:
    """A puzzle that is partly solved. `str` gives a progress file.

    A move returns a new Progress. It may break a rule, as a pencil may; `hint` then says so.
    """

    puzzle: Puzzle
    marks: Marks = field(repr=False)

    @property
    def hours(self) -> Mapping[Cell, int]:
        """What each filled cell holds, by its row and column from 1."""
        puzzle = self.puzzle
        held = dict(puzzle.clues) | dict(self.marks.chosen) if puzzle.values else {}
        return MappingProxyType({_cell(puzzle, number): held[number] for number in sorted(held)})

    @property
    def segments(self) -> tuple[Segment, ...]:
        """The two ends of each segment, by their rows and columns from 1."""
        puzzle = self.puzzle
        drawn = sorted(self.marks.chosen) if puzzle.has_segments else []
        return tuple((_cell(puzzle, one), _cell(puzzle, other)) for one, other in drawn)

    def write(self, cell: Cell, mark: Mark) -> Progress:
        """Write a value in a cell, or draw the segment from the cell to a neighbour."""
        pair = _pair(self.puzzle, cell, mark)
        chosen = self.marks.chosen
        if self.puzzle.values:  # the new one takes the place of the old
            chosen -= _touching(self.puzzle, chosen, _number(self.puzzle, cell))
        return self._with(chosen | {pair}, self.marks.crossed - {pair})

    def strike(self, cell: Cell, mark: Mark) -> Progress:
        """Rule out a value in a cell, or cross out the segment from the cell to a neighbour."""
        pair = _pair(self.puzzle, cell, mark)
        return self._with(self.marks.chosen - {pair}, self.marks.crossed | {pair})

    def erase(self, cell: Cell, mark: Mark | None = None) -> Progress:
        """Take back what `write` or `strike` did. Without a mark, clear the whole cell."""
        puzzle = self.puzzle
        marks = self.marks
        if mark is None:
            erased = _touching(puzzle, marks.chosen | marks.crossed, _free_number(puzzle, cell))
        else:
            erased = frozenset({_pair(puzzle, cell, mark)})
        return self._with(marks.chosen - erased, marks.crossed - erased)

    def _with(self, chosen: Answer, crossed: Answer) -> Progress:
        """Fill in the clues where they are values, so that a full board is a whole solution."""
        if self.puzzle.values:
            filled = dict(chosen)
            clues = self.puzzle.clues.items()
            chosen |= {(cell, value) for cell, value in clues if cell not in filled}
        return Progress(self.puzzle, Marks(chosen, crossed, pencil=self.marks.pencil))

    def __str__(self) -> str:
        return self._board(Overlay(self.marks))

    def _board(self, overlay: Overlay) -> str:
        """Write a board that can be read back, with the pencil marks above it."""
        board = text.board(self.puzzle, overlay)
        return f"{self.marks.pencil}\n\n{board}" if self.marks.pencil else board

    def _repr_svg_(self) -> str:
        return pictures.svg(self.puzzle, Overlay(self.marks))


@dataclass(frozen=True)
class Place:
    """A cell or point, counted from 1. A hint's sentence calls it by its letter."""

    row: int
    column: int
    letter: str = ""


def places(cells: Mapping[int, str] | Iterable[int], columns: int) -> tuple[Place, ...]:
    letters = cells if isinstance(cells, Mapping) else dict.fromkeys(cells, "")
    return tuple(Place(c // columns + 1, c % columns + 1, name) for c, name in letters.items())


@dataclass(frozen=True)
class BrokenRule:
    rule: int  # as the assignment numbers it; 0 for a changed clue, an empty cell or a wrong size
    message: str
    places: tuple[Place, ...]

    def __str__(self) -> str:
        return f"rule {self.rule}: {self.message}" if self.rule else self.message


@dataclass(frozen=True)
class Rating:
    level: str  # 'easy', 'medium' or 'hard'
    score: float
    steps: int
    suppositions: int
    searches: int


@dataclass(frozen=True)
class Claim:
    """That a cell holds a value, or that a line joins two cells; or else that this is not so."""

    cells: tuple[tuple[int, int], ...]  # one or two, each a row and a column from 1
    value: int | None  # None for a line; for a clue, its number in the course's format
    holds: bool = True


@dataclass(frozen=True)
class Premise:
    """A claim that an argument rests on, and where it comes from.

    clue         the puzzle
    board        the player has written it
    struck       the progress rules it out, as the player or an earlier hint did
    sentence     an earlier sentence of this hint concludes it
    supposition  it is what this sentence supposes
    link         an earlier link of this chain concludes it
    """

    claim: Claim
    source: str


@dataclass(frozen=True)
class Argument:
    """A sentence of a hint, or a link of a chain. With the rules, its premises force the rest.

    A supposition's premises are those that its links take from outside the chain. Its last link
    has no conclusions: there the premises break the rule.
    """

    technique: str  # empty for a broken rule
    text: str
    rule: int  # the one that it uses or breaks; 0 for search
    premises: tuple[Premise, ...] = ()
    conclusions: tuple[Claim, ...] = ()
    supposed: Claim | None = None
    chain: tuple[Argument, ...] = ()  # what follows from `supposed`, numbered from 1 in the text


@dataclass(frozen=True)
class Hint:
    """`str` gives the sentence and the marked board."""

    verdict: str  # 'step', 'search', 'mistake' or 'solved'
    sentence: str
    places: tuple[Place, ...]
    progress: Progress = field(repr=False)  # with the step taken
    _overlay: Overlay | None = field(default=None, repr=False, compare=False)
    arguments: tuple[Argument, ...] = field(default=(), repr=False)  # one for each sentence

    @property
    def technique(self) -> str:
        """The technique of the last sentence; empty for a mistake or a solved puzzle."""
        return self.arguments[-1].technique if self.arguments else ""

    @property
    def premises(self) -> tuple[Premise, ...]:
        """All that the sentences take from the puzzle and the progress."""
        used = [premise for argument in self.arguments for premise in argument.premises]
        return tuple(premise for premise in dict.fromkeys(used) if premise.source != "sentence")

    @property
    def conclusions(self) -> tuple[Claim, ...]:
        """All that the sentences conclude."""
        return tuple(claim for argument in self.arguments for claim in argument.conclusions)

    @property
    def chain(self) -> tuple[Argument, ...]:
        """The links of the hint's supposition, if it has one. It never has two."""
        return tuple(link for argument in self.arguments for link in argument.chain)

    def _text(self) -> str:
        """Return the sentences, each with its working or the numbered links of its chain below."""
        lines = self.sentence.split("\n")
        for index, argument in enumerate(self.arguments):
            lines[index] = argument.text.replace("\n", "\n   ")
            for number, link in enumerate(argument.chain, start=1):
                lines[index] += f"\n{number:>4}. " + link.text.replace("\n", "\n      ")
        return "\n".join(lines)

    def __str__(self) -> str:
        board = self._overlay and self.progress._board(self._overlay)
        return f"{self._text()}\n\n{board}" if board else f"{self.sentence}\n"

    def _picture(self) -> Picture:
        overlay = self._overlay or Overlay(self.progress.marks)
        return pictures.picture(self.progress.puzzle, overlay, self._text())

    def _repr_svg_(self) -> str:
        return svg.document(self._picture())


@dataclass(frozen=True)
class Explanation:
    """`str` gives the text."""

    verdict: str  # 'unique', 'none' or 'several'
    text: str = field(repr=False)
    places: tuple[Place, ...] = ()  # of the clues that clash, or of those to add
    solutions: tuple[Solution, ...] = field(default=(), repr=False)  # up to two
    # With no solution: whether any fewer of the clues at `places` were shown to have one.
    is_minimal: bool = field(default=False, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Assessment:
    """An ASP program against a reference. `str` gives the verdict and the feedback."""

    verdict: str  # 'correct', 'faulty', 'timeout', 'error', 'crash' or 'unchecked'
    faults: tuple[str, ...]  # those of 'missing', 'extra' and 'duplicates' that occur
    notes: tuple[str, ...]
    was_sandboxed: bool
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


# Marks as the library's users give and get them: by rows and columns that count from 1 ------------


def _touching(puzzle: Puzzle, pairs: Answer, number: int) -> Answer:
    """Select the pairs that are drawn on a cell."""
    if puzzle.has_segments:
        return frozenset(segment for segment in pairs if number in segment)
    return frozenset((cell, value) for cell, value in pairs if cell == number)


def _pair(puzzle: Puzzle, cell: Cell, mark: Mark) -> Pair:
    """Return the pair that a move is about, or refuse a move that this board has no room for."""
    number = _free_number(puzzle, cell)
    if puzzle.has_segments:
        low, high = sorted((number, _number(puzzle, mark)))
        if not grid.are_adjacent(low, high, puzzle.columns, puzzle.rows):
            raise PuzzleError(f"{cell} and {mark} are not neighbours, so no segment joins them")
        return low, high
    if not puzzle.values:
        raise PuzzleError(f"the library makes no moves in {puzzle.article} {puzzle.title}")
    if type(mark) is not int or mark not in puzzle.values:
        expected = f"a whole number from {min(puzzle.values)} to {max(puzzle.values)}"
        raise PuzzleError(f"the value is {mark!r:.60}; expected {expected}")
    return number, mark


def _free_number(puzzle: Puzzle, cell: Cell) -> int:
    """Return the number of a cell whose marks the player may change."""
    number = _number(puzzle, cell)
    if puzzle.values and number in puzzle.clues:
        place = grid.place(number, puzzle.columns)
        raise PuzzleError(f"{place} holds a {puzzle.clue_noun}, which stays as it is")
    return number


def _number(puzzle: Puzzle, cell: object) -> int:
    """Return the number of a cell, counted from 0, or refuse what is no cell of this board."""
    match cell:
        case (int(row), int(column)) if 1 <= row <= puzzle.rows and 1 <= column <= puzzle.columns:
            return (row - 1) * puzzle.columns + column - 1
    expected = f"(row, column), from (1, 1) to ({puzzle.rows}, {puzzle.columns})"
    raise PuzzleError(f"the {puzzle.cell_noun} is {cell!r:.60}; expected {expected}")


def _cell(puzzle: Puzzle, number: int) -> Cell:
    row, column = divmod(number, puzzle.columns)
    return row + 1, column + 1
