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

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generator import sketches
from puzzlelab.generator.choosing_clues import (
    NO_SUPPOSITIONS,
    fixed_and_optional,
    is_found,
    pin_down,
    solved_with,
    thin,
    with_groups,
)
from puzzlelab.generator.shaping import Shaping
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

_CLUE_SETS = 6  # tried for one solution, since another set costs less than another solution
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
    puzzle, _answer = generate(request, request.random(seed))
    return puzzle


def generate(request: Request, random: Random, progress: Note = ignore) -> tuple[Puzzle, Answer]:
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
            return _at_level(request, level, random, progress)
        except _NoneFound as error:
            last_failure = error
    raise last_failure


def _at_level(
    request: Request, level: str, random: Random, progress: Note
) -> tuple[Puzzle, Answer]:
    """Try until a puzzle of this level turns up, or the tries are used up."""
    start = request.start
    shape = request.shape
    inventing = kind_of(start).inventing
    tries = _number_of_tries(request)
    reason = "the board is too small for that level, or nearly so"
    if not request.allows(1):
        reason = "few puzzles of that level and size need no supposition"
    over_the_cap = []  # the suppositions of each puzzle that failed only for their number
    # A sketch in a format of its own is a picture, which added clues blur. So it gets all tries.
    is_picture = shape.is_sketch and kind_of(start).read_sketch is not None
    found = []

    for attempt in range(1, tries + 1):
        progress(f"try {attempt}: making a solution")
        blank, answer = inventing.invent(start, random, shape)
        if attempt == 1 and shape.is_sketch and not shape.wanted:
            _require_room(request, level, answer)

        ceiling = _ceiling(blank, level)
        if not request.allows(1):
            ceiling = min(ceiling, INSIGHT)
        answer, open_cells = pin_down(blank, answer, shape, ceiling, random)
        if open_cells:
            place = grid.place(open_cells[0], start.columns)
            reason = (
                f"with every {start.clue_noun} that is allowed, "
                f"the {start.solution_noun} is left open near {place}"
            )
            continue

        progress(f"try {attempt}: taking {start.clue_noun}s away")
        for puzzle in _with_few_clues(blank, answer, shape, ceiling, random):
            if not shape.is_sketch and not inventing.is_varied(puzzle):
                continue
            needed = _suppositions_at(level, puzzle, answer)
            if needed is None:
                continue
            if not request.allows(needed):
                progress(f"try {attempt}: giving {start.clue_noun}s back")
                puzzle, needed = _eased(request, level, puzzle, answer, needed, random)
            if not request.allows(needed):
                over_the_cap.append(needed)
                continue
            found.append(sketches.Completion(puzzle, answer))
            if not is_picture or request.added_clues(puzzle) == 0:
                return puzzle, answer
            break
        if shape.is_sketch:
            reason = "what must stay makes it too easy"

    if found:
        progress(f"looking for fewer {start.clue_noun}s")
        is_acceptable = partial(_is_acceptable, request, level)
        return sketches.leanest(start, shape, found, ceiling, is_acceptable, random)
    if over_the_cap:
        reason = (
            f"the fewest suppositions were {min(over_the_cap)}, "
            f"and the cap is {request.max_suppositions}"
        )
    raise _NoneFound(f"{request.refusal()} turned up in {tries} tries: {reason}")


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


def _is_acceptable(request: Request, level: str, puzzle: Puzzle, answer: Answer) -> bool:
    """Tell whether a puzzle has this level, and keeps the request's cap on suppositions."""
    needed = _suppositions_at(level, puzzle, answer)
    return needed is not None and request.allows(needed)


def _eased(
    request: Request, level: str, puzzle: Puzzle, answer: Answer, needed: int, random: Random
) -> tuple[Puzzle, int]:
    """Give back clues that spare some of the `needed` suppositions and keep the level.

    Stop when the request's cap is met. Return the puzzle, and the suppositions that it still needs.
    """
    _fixed, optional = fixed_and_optional(puzzle, answer, request.shape)
    # A clue that local steps find anyway spares nothing.
    stuck = solved_with(start_position(puzzle), ())
    helpful = [group for group in optional if not is_found(group, stuck)]
    random.shuffle(helpful)
    for group in helpful[:_EASING_CLUES]:
        easier = with_groups(puzzle, [group])
        still_needed = _suppositions_at(level, easier, answer)
        if still_needed is not None and still_needed < needed:
            puzzle = easier
            needed = still_needed
            if request.allows(needed):
                break
    return puzzle, needed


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


def _with_few_clues(
    blank: Puzzle, answer: Answer, shape: Shaping, ceiling: int, random: Random
) -> Iterator[Puzzle]:
    """Yield puzzles with this solution and few clues, each made from the one before."""
    fixed, groups = fixed_and_optional(blank, answer, shape)
    start = start_position(fixed)

    # Most clues can go without any supposition, which is far cheaper to find out.
    random.shuffle(groups)
    kept = thin(start, groups, blank.columns)
    if ceiling == NO_SUPPOSITIONS:
        yield with_groups(fixed, kept)
        return

    for clue_set in range(_CLUE_SETS):
        # From the second set on, a few clues come back. They may stand in for those that made
        # the last puzzle too easy.
        removed = sorted(set(groups) - set(kept))
        returning = random.sample(removed, min(len(removed), len(kept) // 2 + 2))
        random.shuffle(kept)
        if clue_set > 0:
            kept += returning
        kept = thin(start, kept, blank.columns, answer, ceiling)
        yield with_groups(fixed, kept)
