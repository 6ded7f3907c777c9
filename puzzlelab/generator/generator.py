"""Making a puzzle of a given level.

One try has four steps:

1. Invent a solution (the kind's inventing.py).
2. Bend it until reasoning finds it from all the clues that it allows (pinning.py).
3. Take clues away for as long as reasoning still finds it (thinning.py).
4. Rate what is left. If the level is wrong, try again.

If the puzzle needs more suppositions than the setter allows, some clues come back. A sketch is
completed in every try, and the leanest completions trade their added clues for fewer (trading.py).

The level sets the "ceiling": the depth of the hardest move that reasoning may make in steps 2 and
3. Whatever reasoning alone solves has one solution, so no solver has to check that. Effort is
counted in tries, never in seconds, so that a seed always gives the same puzzle.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generator import pinning, thinning, trading
from puzzlelab.generator.request import LEVELS, Request
from puzzlelab.generator.shaping import Shaping
from puzzlelab.hints import rating
from puzzlelab.hints.steps import INSIGHT
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Note, Puzzle, ignore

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
        answer, open_cells = pinning.pin_down(blank, answer, shape, ceiling, random)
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
            found.append(trading.Completion(puzzle, answer))
            if not is_picture or request.added_clues(puzzle) == 0:
                return puzzle, answer
            break
        if shape.is_sketch:
            reason = "what must stay makes it too easy"

    if found:
        progress(f"looking for fewer {start.clue_noun}s")
        is_acceptable = partial(_is_acceptable, request, level)
        return trading.leanest(start, shape, found, ceiling, is_acceptable, random)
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
        return thinning.NO_SUPPOSITIONS
    start = start_position(puzzle)
    return start.medium_depth if level == "medium" else start.hard_depth


def _suppositions_at(level: str, puzzle: Puzzle, answer: Answer) -> int | None:
    """Count a puzzle's suppositions. Return None if it has another level, or needs search."""
    if level != "easy":
        # Most candidates are too easy, and this shows it sooner than a rating does.
        level_below = LEVELS[LEVELS.index(level) - 1]
        ceiling = _ceiling(puzzle, level_below)
        if not thinning.solved_with(start_position(puzzle), (), answer, ceiling).unsettled:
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
    _fixed, optional = pinning.fixed_and_optional(puzzle, answer, request.shape)
    # A clue that local steps find anyway spares nothing.
    stuck = thinning.solved_with(start_position(puzzle), ())
    helpful = [group for group in optional if not thinning.is_found(group, stuck)]
    random.shuffle(helpful)
    for group in helpful[:_EASING_CLUES]:
        easier = thinning.with_groups(puzzle, [group])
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
    fixed, groups = pinning.fixed_and_optional(blank, answer, shape)
    start = start_position(fixed)

    # Most clues can go without any supposition, which is far cheaper to find out.
    random.shuffle(groups)
    kept = thinning.fewest(start, groups, blank.columns)
    if ceiling == thinning.NO_SUPPOSITIONS:
        yield thinning.with_groups(fixed, kept)
        return

    for clue_set in range(_CLUE_SETS):
        # From the second set on, a few clues come back. They may stand in for those that made
        # the last puzzle too easy.
        removed = sorted(set(groups) - set(kept))
        returning = random.sample(removed, min(len(removed), len(kept) // 2 + 2))
        random.shuffle(kept)
        if clue_set > 0:
            kept += returning
        kept = thinning.fewest(start, kept, blank.columns, answer, ceiling)
        yield thinning.with_groups(fixed, kept)
