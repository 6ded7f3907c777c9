"""What the lab needs to know of a kind of puzzle, and how it finds that for a given puzzle.

Each folder in kinds/ fills one `Kind` record with its own modules. The protocols here say what each
of those modules must offer. docs/adding-a-puzzle.md goes through an example.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar, cast

from puzzlecore.grid import Pair, Violation
from puzzlecore.picture.shapes import Shape
from puzzlecore.text.lines import Text
from puzzlelab.drawing.canvas import Canvas
from puzzlelab.drawing.overlay import Glyphs, Overlay
from puzzlelab.generator.shaping import Shaping
from puzzlelab.hints.steps import Position
from puzzlelab.puzzle import Answer, Marks, Puzzle, solver_limit

P = TypeVar("P", bound=Puzzle)
Given = TypeVar("Given", bound=Puzzle, contravariant=True)  # a puzzle that is only passed in


class Reader(NamedTuple):
    """One format of puzzle. Only `name` and `read` are needed; the rest helps to choose."""

    name: str  # as in 'read as NAME'
    read: Callable[[Text], Puzzle]  # raises PuzzleError for a file that it cannot account for
    # If two readers accept a file as different puzzles, the lower number wins.
    priority: int = 100
    # A regular expression that every such file holds. Other files are not offered to the reader.
    signature: str = ""
    # A drawn board has no signature, so its characters tell whose error to show for a bad file.
    # A character that is listed several times counts several times.
    characters: str = ""
    # The files to take from a folder.
    suffixes: tuple[str, ...] = (".txt",)
    # A regular expression for the start of an argument that is a puzzle, and not a file's name.
    inline: str = ""
    # Whether the signature may also stand in the title of a drawn board, as a link may.
    may_be_title: bool = False
    # Tells whether a file that `read` accepted is more likely of another format, with a typo.
    is_doubtful: Callable[[Puzzle, Text], bool] | None = None


class Formats(Protocol[Given]):
    """A kind's files."""

    @property
    def READERS(self) -> Sequence[Reader]:
        """A reader for each format of puzzle, with the kind's main format first."""

    @property
    def FILE_NAMES(self) -> tuple[str, str]:
        """The names of a numbered puzzle and of its solution, with {} for the number."""

    @property
    def WRITTEN(self) -> Sequence[str]:
        """The formats that `write` knows."""

    def write(self, puzzle: Given, form: str, /) -> tuple[str, list[str]]:
        """Write the puzzle in one of those formats. Also return notes on what that loses."""

    def read_marks(self, puzzle: Given, text: Text, /) -> Marks:
        """Read a solution or a player's progress."""


class Names(Protocol[Given]):
    """What a kind's clues and marks are called, in English and in its ASP encoding."""

    @property
    def CLUES_ARE_INPUT(self) -> bool:
        """Whether a clue's atom is false without the clue, rather than left to the solver."""

    @property
    def BLAME_WITHOUT_CLUES(self) -> str:
        """The words for a board that has no solution even without any clue."""

    def clue_atom(self, puzzle: Given, cell: int, value: int, /) -> str:
        """Return the atom that is assumed in order to put an optional clue on."""

    def pair_atom(self, puzzle: Given, pair: Pair, /) -> str:
        """Return the atom that says that a pair is in the solution."""

    def cells_of(self, pair: Pair, /) -> tuple[int, ...]:
        """Return the cells on which a pair of a solution is drawn."""

    def name_clue(self, puzzle: Given, cell: int, value: int, /) -> str:
        """Name a clue with its place."""

    def name_mark(
        self, puzzle: Given, pair: Pair, is_chosen: bool, letter: Callable[[int], str], /
    ) -> str:
        """Name what a player has written or struck out, calling each cell by its letter."""

    def blame(self, puzzle: Given, /) -> str:
        """Say which rules the clues of a puzzle without a solution cannot keep."""


class Conflict(NamedTuple):
    """Clues that cannot all hold."""

    clues: dict[int, int]
    reason: str = ""  # words that say why, for clues that are marked on the board and not listed
    is_minimal: bool = False  # whether any fewer of them were shown to have a solution


class Inventing(Protocol[P]):
    """How the generator makes a solution of this kind, and which clues that solution allows."""

    @property
    def HAS_SYMMETRIES(self) -> bool:
        """Whether a setter may ask for clues in symmetric places."""

    def unfit(self, blank: P, /) -> str | None:
        """Say why no puzzle of this size can be made, if none can."""

    def is_blank(self, puzzle: P, /) -> bool:
        """Tell whether the puzzle is only a size, so that whatever `invent` makes solves it."""

    def invent(self, start: P, random: Random, shape: Shaping = ..., /) -> tuple[P, Answer]:
        """Make a board and a solution of it, keeping whatever `start` has."""

    def possible_clues(self, puzzle: P, answer: Answer, /) -> dict[int, int]:
        """Return every clue that this solution keeps."""

    def vary(
        self,
        puzzle: P,
        answer: Answer,
        cells: Sequence[int],
        random: Random,
        shape: Shaping = ...,
        /,
    ) -> Answer:
        """Change a solution near some cells, where its clues do not single it out."""

    def is_varied(self, puzzle: P, /) -> bool:
        """Tell whether the clues are mixed enough for a generated puzzle."""


class Drawing(Protocol[Given]):
    """How a kind's board looks."""

    def glyphs(self, puzzle: Given, overlay: Overlay, /) -> Glyphs:
        """Return the characters of the board as text."""

    def shapes(self, puzzle: Given, overlay: Overlay, canvas: Canvas, /) -> Iterator[Shape]:
        """Return the shapes of the board as a picture, from the bottom layer up."""


class TickTable(NamedTuple):
    """A table under a puzzle, in which the solver ticks off what is used."""

    sentence: str
    headings: tuple[str, ...]


class RulesInWords(NamedTuple):
    """What a booklet and the playing page say to teach a kind of puzzle."""

    goal: str
    numbered: tuple[str, ...]  # numbered as in the checker's messages
    example: str  # the text of a small puzzle with one solution
    lesson: str  # how to begin with the example
    ticks: Callable[[Puzzle], TickTable] | None = None
    smallest_cell: float = 10  # in millimetres, on paper; the default has room for two digits


@dataclass(frozen=True)
class Playing(Generic[P]):
    """What `play` needs of a kind. Its files are read only when a page is made."""

    folder: Path  # holds rules.js, board.js and board.css, as page/contract.js describes them
    # Returns the adjacent cells that have a wall between them.
    walls: Callable[[P], frozenset[Pair]] | None = None


@dataclass(frozen=True)
class Kind(Generic[P]):
    """All that the lab knows of one kind of puzzle."""

    puzzle: type[P]
    formats: Formats[P]
    names: Names[P]
    position: Callable[[P], Position]  # the puzzle before any step, with its techniques
    inventing: Inventing[P]
    drawing: Drawing[P]
    rules: RulesInWords
    # A regular expression for a whole file of `Puzzle.format_answer`, which `solve -o` may replace.
    solution_file: str
    # Reads the file of `generate --from`. Without it, that file is an ordinary puzzle.
    read_sketch: Callable[[Text], tuple[P, Shaping]] | None = None
    # Lists the rules that a player's marks break already, however they are continued.
    violations_so_far: Callable[[P, Marks], list[Violation]] | None = None
    # Counts up to a limit (0: all), if the kind has a better way than `Puzzle.count`.
    count: Callable[[P, int], int] | None = None
    # For `why`: explains a puzzle without a solution on which the solver would take too long to
    # test each clue. It returns None for any other.
    quick_conflict: Callable[[P], Conflict | None] | None = None
    # Without it, `play` refuses the kind's puzzles.
    playing: Playing[P] | None = None


REGISTERED: dict[str, Kind[Puzzle]] = {}


def register(kind: Kind[P]) -> None:
    """Make a kind known to the lab. Its package does so when it is imported."""
    # From here on the record only gets puzzles of its own kind, which the types cannot say.
    REGISTERED[kind.puzzle.kind] = cast(Kind[Puzzle], kind)


def kind_of(puzzle: Puzzle) -> Kind[Puzzle]:
    """Return the record of a puzzle's kind."""
    return REGISTERED[puzzle.kind]


def start_position(puzzle: Puzzle) -> Position:
    """Return the puzzle as reasoning sees it, before any step."""
    return kind_of(puzzle).position(puzzle)


def count_solutions(puzzle: Puzzle, limit: int) -> int:
    """Count the solutions up to `limit` (0: all), in the kind's own way if it has one."""
    own_way = kind_of(puzzle).count
    if own_way:
        return own_way(puzzle, limit)
    return puzzle.count(solver_limit(limit))
