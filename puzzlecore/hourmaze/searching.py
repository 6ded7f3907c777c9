"""clasp's options for a maze. On a large one they matter more than the encoding.

Nearly every maze is settled by one or two short attempts. The few that are left get a second round:
a formula that also bounds the arcs of the clock (tight_sets.py), more attempts, and a full search.
"""

from collections.abc import Collection, Sequence, Sized
from typing import NamedTuple

from hourmaze import Maze
from puzzlecore.hourmaze.encoding import Encoded, SatOptions

_LOOSE_CANDIDATES = 1200  # in undecided cells; with more, a maze is loose
_HALL_NEIGHBOURS = 2.5  # for each cell; with more, a maze is more hall than corridor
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


def options_for(candidates: Sequence[Sized]) -> list[str]:
    """Choose the options of a full search. clasp's defaults suit a tight maze."""
    if _is_loose(candidates):
        return _ALWAYS + _FOR_LOOSE_MAZES
    return _ALWAYS


def first_round(maze: Maze, encoded: Encoded, options: SatOptions) -> Round:
    """Plan the first attempts. A small formula and the textbook one get a full search at once."""
    if encoded.encoding == "combinations":
        return Round([Attempt(_ALWAYS + _RANDOM_SIGNS)])
    if not options.prune:
        return Round([Attempt(options_for(encoded.x))])

    guess = guess_for(encoded.x, maze)
    if _is_loose(encoded.x):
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


def can_afford_arcs(encoded: Encoded) -> bool:
    """Tell whether a maze is small enough for a bound on every arc of the clock."""
    return _open_candidates(encoded.x) <= _MOST_CANDIDATES_FOR_ARCS


def second_round(maze: Maze, encoded: Encoded, guess: list[int] | None) -> Round:
    """Plan the search for a maze that the first round did not settle. It ends in a full search."""
    attempts = [
        Attempt(_ALWAYS + _FOR_LOOSE_MAZES, _SHORT_ATTEMPT),  # the best at finding a solution
        Attempt(_ALWAYS, _LONG_ATTEMPT),  # the best at proving that there is none
    ]
    if guess:
        attempts.append(Attempt(_ALWAYS + _FROM_THE_GUESS, _SHORT_ATTEMPT))
    attempts.append(Attempt([*_ALWAYS, *_FOR_LOOSE_MAZES, "--seed=2"], _LONG_ATTEMPT))
    if _is_loose(encoded.x) and is_mostly_halls(maze):
        attempts += _varied_attempts()
    attempts.append(Attempt(options_for(encoded.x)))
    return Round(attempts, guess)


def for_counting(options: list[str]) -> list[str]:
    """Return these options without the record of the models found, which would fill the memory."""
    return [option for option in options if option != _RECORD_MODELS]


def guess_for(candidates: Sequence[Collection[int]], maze: Maze) -> list[int] | None:
    """Guess each cell's hour. Return None if the maze needs no guess, or no good one is found."""
    if not _is_loose(candidates):
        return None
    from puzzlecore.hourmaze import first_guess  # 1 % of a small solve, which never needs it

    if is_mostly_halls(maze):
        return first_guess.in_halls(candidates, maze)
    return first_guess.in_corridors(candidates, maze)


def is_mostly_halls(maze: Maze) -> bool:
    """Tell whether a maze has so few walls that it is more hall than corridor."""
    return 2 * len(maze.passages) > _HALL_NEIGHBOURS * maze.size


def _is_loose(candidates: Sequence[Sized]) -> bool:
    return _open_candidates(candidates) > _LOOSE_CANDIDATES


def _open_candidates(candidates: Sequence[Sized]) -> int:
    return sum(len(hours) for hours in candidates if len(hours) > 1)


def advice(guess: list[int], encoded: Encoded) -> str:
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
