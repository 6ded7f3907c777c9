"""Small phrases that the sentences about an Hour Maze share."""

from collections.abc import Sequence

from puzzlelab.kinds.hourmaze.candidates import Candidates
from puzzlelab.kinds.hourmaze.grounds import Grounds
from puzzlelab.kinds.hourmaze.hoursets import (
    hours_in,
)
from puzzlelab.reasoning.scene import Scene, listed

COUNT_RULE = 1
NEIGHBOUR_RULE = 2

_MOST_CELLS = 12  # a longer list of cells names only the first few
_FIRST_FEW = 6
_TIMES = {0: "never", 1: "once", 2: "twice"}


def the_hour_at(board: Candidates, cell: int, scene: Scene) -> str:
    """Return words such as "the 4 at Q"."""
    return f"the {board.written[cell]} at {scene.letter(cell)}"


def still_needed(board: Candidates, hour: int) -> str:
    """Return words such as "4 is needed twice more"."""
    return f"{hour} is needed {how_often(board.missing(hour))} more"


def how_often(number: int) -> str:
    """Return words such as "once" or "3 times"."""
    return _TIMES.get(number, f"{number} times")


def either(hours: int) -> str:
    """Return a set of hours as in "2, 4 or 6"."""
    return listed([str(hour) for hour in hours_in(hours)], "or")


def hours_are(hours: Sequence[int]) -> str:
    """Return words such as "4 is" or "4 and 6 are"."""
    verb = "is" if len(hours) == 1 else "are"
    return f"{listed([str(hour) for hour in hours])} {verb}"


def named(cells: Sequence[int], scene: Scene) -> str:
    """List cells by their letters."""
    if len(cells) <= _MOST_CELLS:
        return listed([scene.letter(cell) for cell in cells])
    letters = [scene.letter(cell) for cell in cells[:_FIRST_FEW]]
    return listed([*letters, f"{len(cells) - _FIRST_FEW} more cells"])


def obstacles_in(grounds: Grounds, scene: Scene) -> str:
    """Return words such as "11, which is used up, or 4 at R, which is ruled out"."""
    phrases = []
    if grounds.used_up:
        verb = "is" if len(grounds.used_up) == 1 else "are"
        hours = listed([str(hour) for hour in grounds.used_up], "or")
        phrases.append(f"{hours}, which {verb} used up")
    if grounds.ruled_out:
        verb = "is" if len(grounds.ruled_out) == 1 else "are"
        pairs = [f"{hour} at {scene.letter(cell)}" for cell, hour in grounds.ruled_out]
        phrases.append(f"{listed(pairs, 'or')}, which {verb} ruled out")
    return ", or ".join(phrases)
