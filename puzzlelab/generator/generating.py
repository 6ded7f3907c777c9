"""Making a puzzle of a given level.

One try has four steps:

1. Invent a solution (the kind's inventing.py).
2. Bend it until reasoning finds it from all the clues that it allows (choosing_clues.py).
3. Take clues away for as long as reasoning still finds it. The level sets how hard that may be.
4. Rate what is left. If the level is wrong, try again.

If the puzzle needs more suppositions than the setter allows, some clues come back. A sketch is
completed in every try, and sketches.py then improves the leanest completions.

Effort is counted in tries, never in seconds, so that a seed always gives the same puzzle.
"""

from dataclasses import dataclass, replace
from random import Random

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generator.choosing_clues import (
    NO_SUPPOSITIONS,
    Generated,
    fixed_and_optional,
    is_found,
    pin_down,
    solved_with,
    with_few_clues,
    with_groups,
)
from puzzlelab.generator.shaping import Shaping
from puzzlelab.generator.sketches import Trader
from puzzlelab.hints import rating
from puzzlelab.hints.steps import INSIGHT
from puzzlelab.kind import REGISTERED, kind_of, start_position
from puzzlelab.puzzle import Answer, Note, Puzzle, ignore

LEVELS = ("easy", "medium", "hard")
MAX_CELLS = 3600

# A try takes longer on a larger board, so the tries share a budget of cells, within bounds.
_CELL_BUDGET = 4000
_FEWEST_TRIES = 10
_MOST_TRIES = 40
_SKETCH_CELL_BUDGET = 1500
_SKETCH_FEWEST_TRIES = 3
_SKETCH_MOST_TRIES = 20

_EASING_CLUES = 40  # tried on one puzzle that needs too many suppositions


class _NoneFound(PuzzleError):
    """No puzzle of one level was found. Another level may still work."""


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


def first(request: Request, seed: int | None) -> Puzzle:
    """Return the first puzzle that a seed gives."""
    return generate(request, request.random(seed)).puzzle


def generate(request: Request, random: Random, progress: Note = ignore) -> Generated:
    """Make a puzzle, and return it with its only solution."""
    request.require_fit()
    request = replace(request, shape=request.completed_shape())
    if request.level:
        levels = [request.level]
    elif request.shape.is_sketch:
        levels = ["medium", "easy", "hard"]
    else:
        levels = ["medium", "easy"]
    for level in levels:
        try:
            return _Tries(request, level, random, progress).run()
        except _NoneFound as error:
            last_failure = error
    raise last_failure


class _Tries:
    """The tries at one level, and what they show of why it may be out of reach."""

    def __init__(self, request: Request, level: str, random: Random, progress: Note) -> None:
        self._request = request
        self._level = level
        self._random = random
        self._progress = progress
        self._ceiling = _ceiling(request.start, level)
        self._obstacle = "the board is too small for that level, or nearly so"
        if not request.allows(1):
            self._ceiling = min(self._ceiling, INSIGHT)
            self._obstacle = "few puzzles of that level and size need no supposition"
        self._over_the_cap: list[int] = []  # the suppositions of puzzles that had too many

    def run(self) -> Generated:
        """Try until a puzzle of this level turns up, or the tries are used up."""
        request = self._request
        start = request.start
        tries = _number_of_tries(request)
        # A sketch in a format of its own is a picture that added clues blur. So it gets all tries.
        is_picture = request.shape.is_sketch and kind_of(start).read_sketch is not None
        found = []
        for number in range(1, tries + 1):
            if made := self._try(number):
                if not is_picture or request.added_clues(made.puzzle) == 0:
                    return made
                found.append(made)

        if found:
            self._progress(f"looking for fewer {start.clue_noun}s")
            trader = Trader(start, request.shape, self._ceiling, self._is_acceptable, self._random)
            return trader.leanest(found)
        if self._over_the_cap:
            self._obstacle = (
                f"the fewest suppositions were {min(self._over_the_cap)}, "
                f"and the cap is {request.max_suppositions}"
            )
        raise _NoneFound(f"{request.refusal()} turned up in {tries} tries: {self._obstacle}")

    def _try(self, number: int) -> Generated | None:
        """Invent one solution, and look for clues that make it a puzzle of this level."""
        request = self._request
        shape = request.shape
        noun = request.start.clue_noun
        inventing = kind_of(request.start).inventing

        self._progress(f"try {number}: making a solution")
        blank, answer = inventing.invent(request.start, self._random, shape)
        if number == 1 and shape.is_sketch and not shape.wanted:
            _require_room(request, self._level, answer)
        answer, open_cells = pin_down(blank, answer, shape, self._ceiling, self._random)
        if open_cells:
            self._obstacle = (
                f"with every {noun} that is allowed, the {blank.solution_noun} "
                f"is left open near {grid.place(open_cells[0], blank.columns)}"
            )
            return None

        self._progress(f"try {number}: taking {noun}s away")
        for puzzle in with_few_clues(blank, answer, shape, self._ceiling, self._random):
            if not shape.is_sketch and not inventing.is_varied(puzzle):
                continue
            needed = _suppositions_at(self._level, puzzle, answer)
            if needed is None:
                continue
            if request.allows(needed):
                return Generated(puzzle, answer)
            self._progress(f"try {number}: giving {noun}s back")
            if eased := self._eased(puzzle, answer, needed):
                return Generated(eased, answer)
        if shape.is_sketch:
            self._obstacle = "what must stay makes it too easy"
        return None

    def _eased(self, puzzle: Puzzle, answer: Answer, needed: int) -> Puzzle | None:
        """Give back clues that keep the level, until the `needed` suppositions meet the cap."""
        _fixed, optional = fixed_and_optional(puzzle, answer, self._request.shape)
        # A clue that local steps find anyway spares nothing.
        stuck = solved_with(start_position(puzzle), ())
        helpful = [group for group in optional if not is_found(group, stuck)]
        self._random.shuffle(helpful)
        for group in helpful[:_EASING_CLUES]:
            easier = with_groups(puzzle, [group])
            still_needed = _suppositions_at(self._level, easier, answer)
            if still_needed is not None and still_needed < needed:
                if self._request.allows(still_needed):
                    return easier
                puzzle = easier
                needed = still_needed
        self._over_the_cap.append(needed)
        return None

    def _is_acceptable(self, made: Generated) -> bool:
        """Tell whether a puzzle has this level, and keeps the request's cap on suppositions."""
        needed = _suppositions_at(self._level, made.puzzle, made.answer)
        return needed is not None and self._request.allows(needed)


def _number_of_tries(request: Request) -> int:
    """Return how many solutions to invent before giving up."""
    size = request.start.size
    if request.shape.is_sketch:
        return max(_SKETCH_FEWEST_TRIES, min(_SKETCH_MOST_TRIES, _SKETCH_CELL_BUDGET // size))
    return max(_FEWEST_TRIES, min(_MOST_TRIES, _CELL_BUDGET // size))


def _ceiling(puzzle: Puzzle, level: str) -> int:
    """Return the depth of the hardest move that the generator allows at a level."""
    if level == "easy":
        return NO_SUPPOSITIONS
    start = start_position(puzzle)
    return start.medium_depth if level == "medium" else start.hard_depth


def _suppositions_at(level: str, puzzle: Puzzle, answer: Answer) -> int | None:
    """Count a puzzle's suppositions. Return None if it has another level, or needs search."""
    if level != "easy":
        # Most candidates are too easy, and this shows it sooner than a rating does.
        level_below = LEVELS[LEVELS.index(level) - 1]
        ceiling = _ceiling(puzzle, level_below)
        if not solved_with(start_position(puzzle), (), answer, ceiling).unsettled:
            return None
    rated = rating.of(puzzle, answer, with_score=False)
    if rated.level != level or rated.searches:
        return None
    return rated.suppositions


def _require_room(request: Request, level: str, answer: Answer) -> None:
    """Refuse at once a sketch that added clues cannot bring to this level."""
    start = request.start
    is_full = len(start.clues) + len(request.shape.plain) == start.size
    if len(start.answers(2)) != 1:
        if is_full:
            raise PuzzleError(
                f"{request.refusal()}: it has several solutions, "
                f"and no {start.cell_noun} is left open"
            )
        return
    # Added clues can only make it easier, and a full sketch cannot take any.
    rated = rating.of(start, answer, with_score=False)
    is_too_easy = LEVELS.index(rated.level) < LEVELS.index(level)
    if is_too_easy or (is_full and rated.level != level):
        raise _NoneFound(
            f"{request.refusal()}: the {start.clue_noun}s that must stay make it {rated.level}"
        )
