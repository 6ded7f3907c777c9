"""Making puzzles: invent a solution, give it every clue it allows, and take clues away.

Whatever reasoning alone solves has one solution, so no solver is needed here. Effort is counted in
tries, never in seconds, so that a seed always gives the same puzzle.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generating import pinning, thinning
from puzzlelab.generating.shaping import Shaping
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Note, Puzzle, ignore
from puzzlelab.reasoning import rating

LEVELS = ("easy", "medium", "hard")
MAX_CELLS = 3600
_TRADES = 6  # sets of clues for one solution: another set costs less than another solution


@dataclass(frozen=True)
class Request:
    start: Puzzle  # a size, or a setter's puzzle whose clues must stay
    level: str | None = None  # None: medium, or else whichever level fits
    shape: Shaping = Shaping()

    def random(self, seed: int | None) -> Random:
        """Each size and level draws its own answers from one seed."""
        name = f"{seed} {self.start.columns}x{self.start.rows} {self.level or 'medium'}"
        return Random(None if seed is None else name)


class _NoneFound(PuzzleError):
    pass


def first(request: Request, seed: int | None) -> Puzzle:
    return generate(request, request.random(seed))[0]


def require_fit(request: Request) -> None:
    start = request.start
    grid.check_size(start.columns, start.rows, "generate")
    if start.size > MAX_CELLS:
        raise PuzzleError(f"generate: the size limit is {MAX_CELLS} cells, as in 60x60")
    if reason := kind_of(start).inventing.unfit(start):
        raise PuzzleError(f"{_asked(request)}: {reason}")
    if request.shape.symmetry and start.kind != "masyu":
        raise PuzzleError("generate: a symmetry is for the circles of a Masyu")


def _asked(request: Request) -> str:
    start, level = request.start, f"{request.level} " if request.level else ""
    if request.shape.is_sketch:
        return f"{start.name}: no {level}completion"
    return f"no {level}{start.columns}x{start.rows} {start.title}"


def generate(request: Request, random: Random, progress: Note = ignore) -> tuple[Puzzle, Answer]:
    require_fit(request)
    request = replace(request, shape=_closed(request.start, request.shape))
    if request.level:
        return _at_level(request, request.level, random, progress)
    for level in ("medium", "easy", "hard") if request.shape.is_sketch else ("medium", "easy"):
        try:
            return _at_level(request, level, random, progress)
        except _NoneFound as error:
            failure = error
    raise failure


def _closed(start: Puzzle, shape: Shaping) -> Shaping:
    """What a sketch asks of a point, the symmetry asks of its images."""

    def images(cells: frozenset[int]) -> frozenset[int]:
        return frozenset(i for cell in cells for i in shape.orbit(cell, start.columns, start.rows))

    circled, plain = images(shape.wanted | frozenset(start.clues)), images(shape.plain)
    if clash := circled & shape.plain:
        place = grid.place(min(clash), start.columns)
        raise PuzzleError(
            f"{start.name}: {place} must stay plain, but the symmetry puts a circle there"
        )
    # Four places seldom allow a circle all at once, unless the loop is bent at all four alike.
    in_step = shape.symmetry == "both" and not circled
    return shape._replace(wanted=circled - frozenset(start.clues), plain=plain, in_step=in_step)


def _at_level(
    request: Request, level: str, random: Random, progress: Note
) -> tuple[Puzzle, Answer]:
    start, shape = request.start, request.shape
    tries = (
        max(3, min(20, 1500 // start.size))
        if shape.is_sketch
        else max(10, min(40, 4_000 // start.size))
    )
    reason = "the board is too small for that level, or nearly so"
    for attempt in range(1, tries + 1):
        progress(f"try {attempt}: making a solution")
        blank, answer = kind_of(start).inventing.invent(start, random, shape)
        empty = start_position(blank)
        ceiling = (0, empty.medium_depth, empty.hard_depth)[LEVELS.index(level)]
        if shape.is_sketch and not shape.wanted and attempt == 1:
            _require_room(request, level, answer)
        answer, open_cells = pinning.pin_down(blank, answer, shape, ceiling, random)
        if open_cells:
            place = grid.place(open_cells[0], start.columns)
            reason = f"with every circle that is allowed, the loop is left open near {place}"
            continue
        progress(f"try {attempt}: taking {start.clue_noun}s away")
        for puzzle in _thinned(blank, answer, shape, ceiling, random):
            if (kind_of(puzzle).inventing.is_varied(puzzle) or shape.is_sketch) and not _is_easier(
                puzzle, answer, level
            ):
                rated = rating.of(puzzle, answer, with_score=False)
                if rated.level == level and not rated.searches:
                    return puzzle, answer
        reason = "what must stay makes it too easy" if shape.is_sketch else reason
    raise _NoneFound(f"{_asked(request)} turned up in {tries} tries: {reason}")


def _is_easier(puzzle: Puzzle, answer: Answer, level: str) -> bool:
    """A quick look that spares most ratings."""
    start = start_position(puzzle)
    below = {"medium": 0, "hard": start.medium_depth}.get(level)
    true = set(map(start.fact, answer))
    return below is not None and not thinning.solved_with(start, (), true, below).unsettled


def _require_room(request: Request, level: str, answer: Answer) -> None:
    """Refuse at once a sketch that added clues cannot bring to this level."""
    start = request.start
    is_unique, is_full = (
        len(start.answers(2)) == 1,
        len(start.clues) + len(request.shape.plain) == start.size,
    )
    if is_full and not is_unique:
        raise PuzzleError(f"{_asked(request)}: it has several solutions, and no point is left open")
    if is_unique:
        rated = rating.of(start, answer, with_score=False)
        if LEVELS.index(rated.level) < LEVELS.index(level) or (is_full and rated.level != level):
            raise _NoneFound(
                f"{_asked(request)}: the {start.clue_noun}s that must stay make it {rated.level}"
            )


def _thinned(
    blank: Puzzle, answer: Answer, shape: Shaping, ceiling: int, random: Random
) -> Iterator[Puzzle]:
    """Puzzles with few clues. With suppositions, several follow, each made from the last."""
    fixed, groups = pinning.groups(blank, answer, shape)
    start = start_position(fixed)
    true = set(map(start.fact, answer))
    random.shuffle(groups)
    # Most clues go by steps at single places, which is far cheaper than by suppositions.
    kept = thinning.fewest(start, groups, blank.columns)
    for trade in range(_TRADES if ceiling else 1):
        if ceiling:
            # A few come back, so that they can stand in for those that make the puzzle easy.
            others = sorted(set(groups) - set(kept))
            spare = random.sample(others, min(len(others), len(kept) // 2 + 2)) * (trade > 0)
            random.shuffle(kept)
            kept = thinning.fewest(start, kept + spare, blank.columns, true, ceiling)
        yield fixed.with_clues([*fixed.clues.items(), *(clue for group in kept for clue in group)])
