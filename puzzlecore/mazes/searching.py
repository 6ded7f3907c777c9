"""clasp's options for a maze. On a large one they matter more than the encoding."""

from collections.abc import Collection, Sequence, Sized
from typing import NamedTuple

from hourmaze import Maze
from puzzlecore.mazes.encoding import Encoded, SatOptions

_LOOSE_CANDIDATES = 1200  # in undecided cells; with more, a maze is loose
_HALL_NEIGHBOURS = 2.5  # for each cell; with more, a maze is more hall than corridor
_SHORT_ATTEMPT = 1500  # conflicts, after which clasp gives up
_LONG_ATTEMPT = 6000

_ALWAYS = ["--sat-prepro=no"]
FOR_COUNTING = _ALWAYS  # with no record of the models found, which would fill the memory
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
    "--enum-mode=record",
]
_FROM_THE_GUESS = [
    "--parse-ext",
    "--heuristic=Domain",
    "--no-init-moms",
    "--enum-mode=record",
    f"--solve-limit={_SHORT_ATTEMPT}",
]
_WITH_QUICK_RESTARTS = ["--restarts=L,16", "--save-progress=1", "--rand-freq=0.02"]


class Search(NamedTuple):
    """How clasp is to go about one formula."""

    attempts: list[list[str]]  # options for one run after another; all but the last give up early
    advice: str = ""  # comment lines that name the variables to try first


def options_for(candidates: Sequence[Sized]) -> list[str]:
    """Choose the options of a full search. clasp's defaults suit a tight maze."""
    if _is_loose(candidates):
        return _ALWAYS + _FOR_LOOSE_MAZES
    return _ALWAYS


def plan(maze: Maze, encoded: Encoded, options: SatOptions) -> Search:
    """Plan the search. As a rule, a few short attempts come before the full one."""
    if encoded.encoding == "combinations":
        return Search([_ALWAYS + _RANDOM_SIGNS])
    if not options.prune:
        return Search([options_for(encoded.x)])
    if not _is_loose(encoded.x):
        return Search(_attempts_when_tight())

    attempts = []
    advice = ""
    has_halls = is_mostly_halls(maze)
    guess = guess_for(encoded.x, maze)
    if guess:  # from a good first guess, clasp has next to nothing left to search
        advice = _advice(guess, encoded)
        attempts.append(_ALWAYS + _FROM_THE_GUESS)
        if has_halls:
            attempts.append(_ALWAYS + _FROM_THE_GUESS + _WITH_QUICK_RESTARTS)
    if has_halls:
        attempts += _varied_attempts()
    attempts.append(options_for(encoded.x))
    return Search(attempts, advice)


def guess_for(candidates: Sequence[Collection[int]], maze: Maze) -> list[int] | None:
    """Guess each cell's hour. Return None if the maze needs no guess, or no good one is found."""
    if not _is_loose(candidates):
        return None
    from puzzlecore.mazes import first_guess  # 1 % of a small solve, which never needs it

    if is_mostly_halls(maze):
        return first_guess.in_halls(candidates, maze)
    return first_guess.in_corridors(candidates, maze)


def is_mostly_halls(maze: Maze) -> bool:
    """Tell whether a maze has so few walls that it is more hall than corridor."""
    return 2 * len(maze.passages) > _HALL_NEIGHBOURS * maze.size


def _is_loose(candidates: Sequence[Sized]) -> bool:
    return sum(len(hours) for hours in candidates if len(hours) > 1) > _LOOSE_CANDIDATES


def _attempts_when_tight() -> list[list[str]]:
    """Try clasp's defaults, which are best where there are few solutions, and then random signs.

    Where there are many, the defaults can use up some hours early and never recover.
    """
    give_up = f"--solve-limit={_SHORT_ATTEMPT}"
    return [
        [*_ALWAYS, give_up],
        [*_ALWAYS, *_RANDOM_SIGNS, give_up],
        [*_ALWAYS, *_FOR_LOOSE_MAZES, f"--solve-limit={_LONG_ATTEMPT}"],
        _ALWAYS,
    ]


def _advice(guess: list[int], encoded: Encoded) -> str:
    """Tell clasp to try each variable of the guess as true."""
    guessed = []
    for cell, hour in zip(encoded.x, guess, strict=True):
        if len(cell) > 1:
            guessed.append(cell[hour])
    for place, is_odd in encoded.is_odd.items():
        if guess[place] % 2 == 1:
            guessed.append(is_odd)
    return "".join(f"c heuristic 1 {variable} 1 0 0\n" for variable in guessed)


def _varied_attempts() -> list[list[str]]:
    """With few walls, clasp's time depends heavily on its options, so try several briefly."""
    variations: list[list[str]] = [[]]
    for _ in range(6):
        variations.append(["--heuristic=Berkmin,512", "--rand-freq=0.02"])
        variations.append(["--sign-def=rnd"])
    attempts = []
    for turn, variation in enumerate(variations):
        budget = [f"--solve-limit={int(_SHORT_ATTEMPT * 1.2**turn)}", f"--seed={turn + 1}"]
        attempts.append([*_ALWAYS, "--configuration=frumpy", *variation, *budget])
    return attempts
