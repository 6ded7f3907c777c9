"""Solving a maze of any size with clasp. On a large one its options matter more than the encoding.

Which options suit a maze is hard to foresee, so clasp makes several short attempts, and gives each
up after some conflicts. Nearly every maze is settled by the one or two of the first round. The few
that are left get a second round: a formula that also bounds the arcs of the clock (tight_sets.py),
which is several times as large, more attempts, and at last a full search.

The attempts look for two solutions at most. If more are wanted, clasp runs again with the formula
and the options that found those.
"""

from collections.abc import Callable, Sequence, Sized
from time import perf_counter
from typing import NamedTuple

import hourmaze
from hourmaze import HOURS, NEXT, Maze, Solution
from puzzlecore import grid
from puzzlecore.errors import SolverError
from puzzlecore.hourmaze import encoding
from puzzlecore.hourmaze.encoding import Encoded, SatOptions
from puzzlecore.hourmaze.first_guess import guess_for, is_loose, is_mostly_halls, open_candidates
from puzzlecore.sat.clasp import Clasp

_FEW = 2  # solutions, which is as many as a short attempt looks for
_SHORT_ATTEMPT = 1500  # conflicts, after which clasp gives up
_LONG_ATTEMPT = 6000
_MOST_CANDIDATES_FOR_ARCS = 40_000  # their bounds take up to 40 clauses for each

_ALWAYS = ["--sat-prepro=no"]
_RECORD_MODELS = "--enum-mode=record"  # so that clasp may restart after a model
_RANDOM_SIGNS = ["--sign-def=rnd", "--save-progress=1", "--restarts=L,32"]
# Random signs begin with the hours nearly balanced, and saved phases let each restart repair the
# last attempt.
_FOR_LOOSE_MAZES = [
    "--sign-def=rnd",
    "--save-progress=1000",
    "--restarts=L,16",
    "--rand-freq=0.2",
    "--heuristic=Vsids",
    "--init-moms",
    "--score-res=multiset",
    "--otfs=2",
    "--strengthen=no",
    _RECORD_MODELS,
]
_FROM_THE_GUESS = ["--parse-ext", "--heuristic=Domain", "--no-init-moms", _RECORD_MODELS]
_WITH_QUICK_RESTARTS = ["--restarts=L,16", "--save-progress=1", "--rand-freq=0.02"]


class Attempt(NamedTuple):
    """One run of clasp."""

    options: list[str]
    conflicts: int | None = None  # after which it gives up; a full search never does


class Round(NamedTuple):
    """How clasp is to go about one formula."""

    attempts: list[Attempt]  # each is made only if the one before gives up
    guess: list[int] | None = None  # an hour for each cell, for the attempts that start from one


class _Success(NamedTuple):
    """An attempt that did not give up: what clasp was given, and what it found."""

    encoded: Encoded
    dimacs: list[str]
    options: list[str]
    models: list[set[int]]


class Stats:
    """Times the phases of a solve. With `figures`, each one ends in a few notes."""

    def __init__(self, note: Callable[[str], None] = lambda _: None, figures: bool = False) -> None:
        self.note = note
        self._wants_figures = figures
        self._phase_began = perf_counter()

    def encoded(self, encoded: Encoded) -> None:
        """End the phase that wrote the formula."""
        self.tell("encoding", encoded.encoding)
        self.tell("variables", encoded.formula.variables)
        self.tell("clauses", encoded.formula.clauses)
        self._end_phase("encode")

    def gave_up(self) -> None:
        """End the phase of short attempts that settled nothing. Another formula follows."""
        self._end_phase("first round")

    def solved(self, solver: str) -> None:
        """End the phase in which the solver ran."""
        self.tell("solver", solver)
        self._end_phase("solve")

    def tell(self, name: str, figure: object) -> None:
        """Note one figure, if figures are wanted."""
        if self._wants_figures:
            self.note(f"{name}: {figure}")

    def _end_phase(self, phase: str) -> None:
        self.tell(f"{phase} time", f"{perf_counter() - self._phase_began:.3f} s")
        self._phase_began = perf_counter()


def solve(
    maze: Maze, limit: int = 2, options: SatOptions = SatOptions(), stats: Stats = Stats()
) -> list[Solution]:
    """Find up to `limit` solutions (0: all), each passed by the checker."""
    if options.is_left_to_us and not maze.clues:
        solutions = []
        for solution in _solutions(_pinned(maze), _share(limit, maze), options, stats):
            solutions += _images(solution, maze)
        if limit > 0:
            solutions = solutions[:limit]
    else:
        solutions = _solutions(maze, limit, options, stats)
    check(maze, solutions)
    return solutions


def count(maze: Maze, limit: int) -> int:
    """Count the solutions, up to `limit` (0: all), without reading more than the first few."""
    if not maze.clues:
        total = count(_pinned(maze), _share(limit, maze)) * _image_count(maze)
        return min(total, limit) if limit > 0 else total

    clasp = Clasp()
    success = _search(clasp, maze, _first_few(limit), SatOptions(), Stats())
    if not _wants_more(success, limit):
        return len(success.models)
    # A record of the models found would fill the memory.
    options = [option for option in success.options if option != _RECORD_MODELS]
    return clasp.count(success.dimacs, limit, options)


def _share(limit: int, maze: Maze) -> int:
    """Return how many solutions of the pinned maze have `limit` images between them."""
    return (limit + _image_count(maze) - 1) // _image_count(maze)  # rounded up


def _solutions(maze: Maze, limit: int, options: SatOptions, stats: Stats) -> list[Solution]:
    """Find the first few solutions, and then any others with the options that found those."""
    clasp = Clasp(options.clasp, stats.note)
    success = _search(clasp, maze, _first_few(limit), options, stats)
    models = success.models
    if _wants_more(success, limit):
        models = clasp.models(success.dimacs, limit, success.options)
    try:
        return [hourmaze.decode(model, success.encoded.x) for model in models]
    except hourmaze.SolverFailed as error:
        raise SolverError(str(error)) from None


def _first_few(limit: int) -> int:
    return min(limit, _FEW) if limit > 0 else _FEW


def _wants_more(success: _Success, limit: int) -> bool:
    """Tell whether there may be further solutions, and the limit asks for them."""
    return len(success.models) == _FEW and limit != _FEW


def _search(clasp: Clasp, maze: Maze, limit: int, options: SatOptions, stats: Stats) -> _Success:
    """Encode the maze, and make one attempt after another until clasp has an answer."""
    encoded = encoding.encode(maze, options)
    plan = first_round(maze, encoded, options)
    stats.encoded(encoded)
    success = _play(plan, clasp, encoded, limit)

    if success is None:
        if options.is_left_to_us and open_candidates(encoded.x) <= _MOST_CANDIDATES_FOR_ARCS:
            stats.gave_up()
            encoded = encoding.encode(maze, options, bound_arcs=True)
            stats.encoded(encoded)
        success = _play(second_round(maze, encoded, plan.guess), clasp, encoded, limit)
        assert success is not None  # its last attempt is a full search

    stats.solved(clasp.name)
    return success


def _play(plan: Round, clasp: Clasp, encoded: Encoded, limit: int) -> _Success | None:
    """Make the attempts of one round. Return None if clasp gives up on each."""
    advice = _advice(plan.guess, encoded) if plan.guess else ""
    dimacs = encoded.formula.dimacs(advice)
    for attempt in plan.attempts:
        models: list[set[int]] | None
        if attempt.conflicts is None:
            models = clasp.models(dimacs, limit, attempt.options)
        else:
            models = clasp.models_within(attempt.conflicts, dimacs, limit, attempt.options)
        if models is not None:
            return _Success(encoded, dimacs, attempt.options, models)
    return None


def check(maze: Maze, solutions: Sequence[Solution]) -> None:
    """Refuse a solver's answers if one breaks a rule, or if one comes twice."""
    for solution in solutions:
        broken = hourmaze.violations(maze, dict(enumerate(solution)))
        if broken:
            raise SolverError(f"the solver's answer is wrong: {broken[0]}")
    if len(set(solutions)) < len(solutions):
        raise SolverError("the solver gave the same answer twice")


# The attempts of each round.


def options_for(candidates: Sequence[Sized]) -> list[str]:
    """Choose the options of a full search. clasp's defaults suit a tight maze."""
    if is_loose(candidates):
        return _ALWAYS + _FOR_LOOSE_MAZES
    return _ALWAYS


def first_round(maze: Maze, encoded: Encoded, options: SatOptions) -> Round:
    """Plan the first attempts. A small formula and the textbook one get a full search at once."""
    if encoded.encoding == "combinations":
        return Round([Attempt(_ALWAYS + _RANDOM_SIGNS)])
    if not options.prune:
        return Round([Attempt(options_for(encoded.x))])

    guess = guess_for(encoded.x, maze)
    if is_loose(encoded.x):
        choices = []
        if guess:  # from a good first guess, clasp has next to nothing left to search
            choices.append(_FROM_THE_GUESS)
        if guess and is_mostly_halls(maze):
            choices.append(_FROM_THE_GUESS + _WITH_QUICK_RESTARTS)
        else:
            choices.append(_FOR_LOOSE_MAZES)
    else:
        # clasp's defaults are best where there are few solutions. Where there are many, they can
        # use up some hours early and never recover.
        choices = [[], _RANDOM_SIGNS]
    return Round([Attempt(_ALWAYS + choice, _SHORT_ATTEMPT) for choice in choices], guess)


def second_round(maze: Maze, encoded: Encoded, guess: list[int] | None) -> Round:
    """Plan the search for a maze that the first round did not settle. It ends in a full search."""
    attempts = [
        Attempt(_ALWAYS + _FOR_LOOSE_MAZES, _SHORT_ATTEMPT),  # the best at finding a solution
        Attempt(_ALWAYS, _LONG_ATTEMPT),  # the best at proving that there is none
    ]
    if guess:
        attempts.append(Attempt(_ALWAYS + _FROM_THE_GUESS, _SHORT_ATTEMPT))
    attempts.append(Attempt([*_ALWAYS, *_FOR_LOOSE_MAZES, "--seed=2"], _LONG_ATTEMPT))
    if is_loose(encoded.x) and is_mostly_halls(maze):
        attempts += _varied_attempts()
    attempts.append(Attempt(options_for(encoded.x)))
    return Round(attempts, guess)


def _advice(guess: list[int], encoded: Encoded) -> str:
    """Write the comment lines that tell clasp to try each variable of the guess as true."""
    guessed = []
    for cell, hour in zip(encoded.x, guess, strict=True):
        if len(cell) > 1:
            guessed.append(cell[hour])
    for place, is_odd in encoded.is_odd.items():
        if guess[place] % 2 == 1:
            guessed.append(is_odd)
    return "".join(f"c heuristic 1 {variable} 1 0 0\n" for variable in guessed)


def _varied_attempts() -> list[Attempt]:
    """With few walls, clasp's time depends heavily on its options, so try several briefly."""
    variations: list[list[str]] = [[]]
    for _ in range(6):
        variations.append(["--heuristic=Berkmin,512", "--rand-freq=0.02"])
        variations.append(["--sign-def=rnd"])
    attempts = []
    for turn, variation in enumerate(variations):
        options = [*_ALWAYS, "--configuration=frumpy", *variation, f"--seed={turn + 1}"]
        attempts.append(Attempt(options, conflicts=int(_SHORT_ATTEMPT * 1.2**turn)))
    return attempts


# Symmetry: a maze without clues looks the same when the clock is turned or mirrored.
#
# Move every hour of a solution on by the same step, or run the clock backwards, and both rules
# still hold. So if there is a solution, there is one with a 1 in any cell we like and a 2 next to
# it. clasp does not know that, and would refute every dead end 24 times.


def _pinned(maze: Maze) -> Maze:
    """Give a maze without clues a 1 and a 2 in its largest room, where they rule out the most."""
    room = max(grid.components(maze.neighbours), key=len)
    cell = room[len(room) // 2]
    clues = {cell: 1}
    if maze.neighbours[cell]:
        clues[maze.neighbours[cell][0]] = 2
    return Maze(maze.columns, maze.rows, clues, maze.walls)


def _image_count(maze: Maze) -> int:
    """Return how many solutions of the maze each solution of the pinned maze stands for."""
    if maze.passages:
        return 2 * len(HOURS)
    return len(HOURS)  # no 2 was pinned, so the mirror images solve the pinned maze themselves


def _images(solution: Solution, maze: Maze) -> list[Solution]:
    """Return the solutions that one of the pinned maze stands for, beginning with itself."""
    found = _turns(solution)
    if maze.passages:
        found += _turns(tuple(len(HOURS) + 1 - hour for hour in solution))
    return found


def _turns(solution: Solution) -> list[Solution]:
    """Return this solution, and then eleven more, each with every hour moved on by one."""
    turns = [solution]
    while len(turns) < len(HOURS):
        turns.append(tuple(NEXT[hour] for hour in turns[-1]))
    return turns
