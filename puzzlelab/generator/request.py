"""What the generator is asked for, and the checks that refuse a request before any work."""

from dataclasses import dataclass
from random import Random

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kind import REGISTERED, kind_of
from puzzlelab.puzzle import Puzzle

LEVELS = ("easy", "medium", "hard")
MAX_CELLS = 3600


@dataclass(frozen=True)
class Request:
    """The puzzle that is wanted."""

    start: Puzzle  # an empty board of the right size, or a setter's puzzle whose clues must stay
    level: str | None = None  # None: medium, or else whichever level fits
    shape: Shaping = Shaping()
    max_suppositions: int | None = None  # as `rate` counts them; None: any number

    def allows(self, suppositions: int) -> bool:
        """Tell whether a puzzle may need this many suppositions."""
        return self.max_suppositions is None or suppositions <= self.max_suppositions

    def added_clues(self, puzzle: Puzzle) -> int:
        """Count the clues of a finished puzzle that the sketch did not ask for."""
        return len(puzzle.clues) - len(self.start.clues) - len(self.shape.wanted)

    def random(self, seed: int | None) -> Random:
        """Return the random numbers for a seed. Each size and level gets different ones."""
        if seed is None:
            return Random()
        return Random(f"{seed} {self.start.columns}x{self.start.rows} {self.level or 'medium'}")

    def refusal(self) -> str:
        """Return the first words of a refusal, such as "no hard 3x3 Masyu"."""
        start = self.start
        level = f"{self.level} " if self.level else ""
        if self.shape.is_sketch:
            return f"{start.name}: no {level}completion"
        return f"no {level}{start.columns}x{start.rows} {start.title}"

    def require_fit(self) -> None:
        """Refuse a size, a symmetry or a cap that this kind of puzzle cannot have."""
        start = self.start
        inventing = kind_of(start).inventing
        grid.check_size(start.columns, start.rows, "generate")
        if start.size > MAX_CELLS:
            raise PuzzleError(f"generate: the size limit is {MAX_CELLS} cells, as in 60x60")
        reason = inventing.unfit(start)
        if reason:
            raise PuzzleError(f"{self.refusal()}: {reason}")
        if self.shape.symmetry and not inventing.HAS_SYMMETRIES:
            raise PuzzleError(f"generate: a symmetry is for {symmetric_clues()}")
        if self.level == "hard" and not self.allows(1):
            raise PuzzleError(f"{self.refusal()}: a hard puzzle needs at least 1 supposition")

    def completed_shape(self) -> Shaping:
        """Return the shape, with what a sketch asks of a cell also asked of the cell's images."""
        start = self.start
        given = frozenset(start.clues)
        with_clue = self._with_images(self.shape.wanted | given)
        clashes = with_clue & self.shape.plain
        if clashes:
            place = grid.place(min(clashes), start.columns)
            raise PuzzleError(
                f"{start.name}: {place} must stay plain, "
                f"but the symmetry puts a {start.clue_noun} there"
            )
        return self.shape._replace(
            wanted=with_clue - given,
            plain=self._with_images(self.shape.plain),
            # Four places seldom all allow a clue, unless the solution is alike at all four.
            symmetric_solution=self.shape.symmetry == "both" and not with_clue,
        )

    def _with_images(self, cells: frozenset[int]) -> frozenset[int]:
        """Return these cells together with their images under the symmetry."""
        found: set[int] = set()
        for cell in cells:
            found.update(self.shape.orbit(cell, self.start.columns, self.start.rows))
        return frozenset(found)


def symmetric_clues() -> str:
    """Name the clues that can be placed symmetrically, such as "the circles of a Masyu"."""
    names = []
    for kind in REGISTERED.values():
        if kind.inventing.HAS_SYMMETRIES:
            puzzle = kind.puzzle
            names.append(f"the {puzzle.clue_noun}s of {puzzle.article} {puzzle.title}")
    return " or ".join(names)
