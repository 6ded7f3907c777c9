"""The library. Its functions never print or exit, and work from any thread.

Bad input raises PuzzleError. With `time_limit`, the work is done in another process, which is ended
after that many seconds with TimeoutError.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import TypeVar

from puzzlecore.errors import PuzzleError
from puzzlecore.processes import workers
from puzzlecore.text import lines
from puzzlelab import loading
from puzzlelab.generator import generating, shaping, why_not_unique
from puzzlelab.generator.generating import LEVELS, Request
from puzzlelab.hints import hints, rating
from puzzlelab.kind import Kind, count_solutions, kind_of
from puzzlelab.kinds.known import KINDS
from puzzlelab.puzzle import Marks, Puzzle, as_svg, solver_limit
from puzzlelab.results import (
    Assessment,
    BrokenRule,
    Explanation,
    Hint,
    Progress,
    Rating,
    Solution,
    places,
)

Written = Solution | Progress | str | os.PathLike[str]

T = TypeVar("T")


@as_svg.register
def _picture_for_jupyter(puzzle: Puzzle) -> str:
    return Progress(puzzle, puzzle.saved)._repr_svg_()


def load(source: str | os.PathLike[str], *, time_limit: float | None = None) -> Puzzle:
    """The puzzle in a file of any known format, in a puzz.link URL or in a Pearl game ID."""
    _require(isinstance(source, str | os.PathLike), "source", source, "a path, a URL or a game ID")
    return _run(time_limit, loading.load, os.fspath(source))


def parse(text: str, *, time_limit: float | None = None) -> Puzzle:
    """The puzzle in a text of any known format."""
    _require(isinstance(text, str), "text", text, "a string")
    return _run(time_limit, loading.parse, text)


def solve(puzzle: Puzzle, *, time_limit: float | None = None) -> Solution | None:
    """A solution, or None if there is none."""
    return next(iter(solutions(puzzle, 1, time_limit=time_limit)), None)


def solutions(
    puzzle: Puzzle, limit: int | None = None, *, time_limit: float | None = None
) -> tuple[Solution, ...]:
    """All solutions, or the first `limit`."""
    known = _known(puzzle)
    answers = _run(time_limit, known.answers, solver_limit(_limit(limit)))
    return tuple(Solution(known, answer) for answer in answers)


def count(puzzle: Puzzle, limit: int | None = None, *, time_limit: float | None = None) -> int:
    """The number of solutions, but no more than `limit`."""
    return _run(time_limit, count_solutions, _known(puzzle), _limit(limit))


def check(puzzle: Puzzle, solution: Written) -> tuple[BrokenRule, ...]:
    """The rules that a solution breaks; none if it is right. A string is a solution's text."""
    known = _known(puzzle)
    broken = known.faults_in(_marks(known, solution))
    return tuple(BrokenRule(v.rule, v.message, places(v.cells, known.columns)) for v in broken)


def rate(puzzle: Puzzle, *, time_limit: float | None = None) -> Rating:
    """How hard the puzzle is for a person."""
    return _run(time_limit, rating.rate, _known(puzzle))


def start(puzzle: Puzzle, progress: Written | None = None) -> Progress:
    """A Progress to make moves on: the puzzle as it was loaded, or with what `progress` holds."""
    known = _known(puzzle)
    marks = known.saved if progress is None else _marks(known, progress)
    if marks.faults:
        raise PuzzleError(f"the progress is not of this puzzle: {marks.faults[0]}")
    return Progress(known, marks)


def draw(shown: Puzzle | Solution | Progress | Hint) -> str:
    """The picture of a puzzle, a solution, a progress or a hint, as an SVG document."""
    has_picture = isinstance(shown, Puzzle | Solution | Progress | Hint)
    _require(has_picture, "the thing to draw", shown, "a Puzzle, Solution, Progress or Hint")
    return shown._repr_svg_()


def hint(
    puzzle: Puzzle, progress: Written | None = None, *, time_limit: float | None = None
) -> Hint:
    """The mistake in `progress`, or else the easiest next step. A string is the progress's text."""
    known = _known(puzzle)
    marks = known.saved if progress is None else _marks(known, progress)
    return _run(time_limit, hints.hint, known, marks)


def why(puzzle: Puzzle, *, time_limit: float | None = None) -> Explanation:
    """Why the puzzle has no solution, or several."""
    return _run(time_limit, why_not_unique.explain, _known(puzzle))


def generate(
    kind: str,
    columns: int | None = None,
    rows: int | None = None,
    *,
    sketch: str | os.PathLike[str] | None = None,
    level: str | None = None,
    seed: int | None = None,
    symmetry: str | None = None,
    max_suppositions: int | None = None,
    time_limit: float | None = None,
) -> Puzzle:
    """A new 'hourmaze' or 'masyu' with exactly one solution, which needs no search.

    Give either a size or a sketch to complete. A string is the sketch's text.
    """
    _require(kind in tuple(KINDS), "kind", kind, " or ".join(map(repr, KINDS)))
    _require(level in (None, *LEVELS), "level", level, "'easy', 'medium' or 'hard'")
    _require(
        symmetry in (None, *shaping.SYMMETRIES),
        "symmetry",
        symmetry,
        "'rotate', 'mirror' or 'both'",
    )
    _require(seed is None or isinstance(seed, int), "seed", seed, "a whole number")
    cap = max_suppositions
    is_cap = cap is None or (isinstance(cap, int) and cap >= 0)
    _require(is_cap, "max_suppositions", cap, "a whole number, 0 or more")
    board, shape = _board_to_complete(KINDS[kind], columns, rows, sketch)
    request = Request(board, level, shape._replace(symmetry=symmetry), cap)
    return _run(time_limit, generating.first, request, seed)


def grade_asp(
    submission: str | os.PathLike[str],
    reference: str | os.PathLike[str] | None = None,
    instances: str | os.PathLike[str] | None = None,
    *,
    expected: str | os.PathLike[str] | None = None,
    hidden: str | os.PathLike[str] | None = None,
    show: Sequence[str] = (),
    drop: Sequence[str] = (),
    constants: Sequence[str] = (),
    require: str = "each-once",
    encode: bool = False,
    no_sandbox: bool = False,
    time_limit: float | None = None,
) -> Assessment:
    """Compare an .lp file, a folder or an archive with a reference or with expected answers.

    Here `time_limit` is the CPU time for each instance, and passing it is the verdict 'timeout'.
    Where there is no sandbox, `encode` raises PuzzleError unless `no_sandbox` allows it.
    """
    from puzzlelab.classroom import any_assignment  # here, as that half is slow to load
    from puzzlelab.classroom.preparing import AspRequest
    from puzzlelab.judge import REQUIREMENTS

    if (reference is None) == (expected is None):
        raise PuzzleError("grade_asp takes either reference or expected")
    lists = [("show", show, "tent/2"), ("drop", drop, "tree/2"), ("constants", constants, "n=8")]
    for name, texts, example in lists:
        is_list = isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)
        _require(is_list, name, texts, f"a list such as [{example!r}]")
    _require(require in REQUIREMENTS, "require", require, f"one of {', '.join(REQUIREMENTS)}")
    if time_limit is not None:
        _require_time(time_limit)
    request = AspRequest(
        _path("instances", instances),
        reference=None if reference is None else _path("reference", reference),
        expected=None if expected is None else _path("expected", expected),
        hidden=None if hidden is None else _path("hidden", hidden),
        show=show,
        drop=drop,
        encode=encode,
        constants=constants,
        requirement=require,
    )
    return any_assignment.assess(_path("submission", submission), request, time_limit, no_sandbox)


def _path(name: str, path: str | os.PathLike[str] | None) -> str:
    _require(isinstance(path, str | os.PathLike) and path != "", name, path, "a path")
    assert path is not None
    return os.fspath(path)


def _board_to_complete(
    kind: Kind[Puzzle],
    columns: int | None,
    rows: int | None,
    sketch: str | os.PathLike[str] | None,
) -> tuple[Puzzle, shaping.Shaping]:
    """Return the board that `generate` begins with, and what is asked of its clues."""
    if sketch is None:
        return kind.puzzle(_side("columns", columns), _side("rows", rows)), shaping.Shaping()
    if columns is not None or rows is not None:
        raise PuzzleError("a sketch has its own size; expected no columns or rows with it")
    _require(isinstance(sketch, str | os.PathLike), "sketch", sketch, "its text, or a Path")
    return loading.read_sketch(kind, _text(sketch))


def _side(name: str, side: int | None) -> int:
    _require(isinstance(side, int) and side > 0, name, side, "a whole number above 0")
    assert side is not None
    return side


def _text(written: str | os.PathLike[str]) -> lines.Text:
    """A string is the text itself, and a Path names its file."""
    if isinstance(written, str):
        return loading.text_of(written)
    return lines.read(os.fspath(written))


def _require_time(seconds: float) -> None:
    is_time = isinstance(seconds, int | float) and seconds > 0
    _require(is_time, "time_limit", seconds, "a number of seconds above 0")


def _run(seconds: float | None, function: Callable[..., T], *arguments: object) -> T:
    if seconds is None:
        return function(*arguments)
    _require_time(seconds)
    return workers.within(seconds, function, *arguments)


def _require(is_good: bool, name: str, value: object, expected: str) -> None:
    if not is_good:
        raise PuzzleError(f"{name} is {value!r:.60}; expected {expected}")


def _known(puzzle: Puzzle) -> Puzzle:
    _require(isinstance(puzzle, Puzzle), "puzzle", puzzle, "a puzzle from load, parse or generate")
    return puzzle


def _limit(limit: int | None) -> int:
    is_count = limit is None or (isinstance(limit, int) and limit > 0)
    _require(is_count, "limit", limit, "a whole number above 0")
    return limit or 0


def _marks(puzzle: Puzzle, written: Written) -> Marks:
    if isinstance(written, str | os.PathLike):
        return kind_of(puzzle).formats.read_marks(puzzle, _text(written))
    _require(isinstance(written, Solution | Progress), "the solution", written, "one, or its text")
    other = written.puzzle
    _require(other.kind == puzzle.kind, "the solution's kind", other.kind, repr(puzzle.kind))
    if (other.columns, other.rows) != (puzzle.columns, puzzle.rows):
        return puzzle.wrong_size(other.columns, other.rows)
    return written.marks if isinstance(written, Progress) else Marks(written.answer)
