"""The rules of Hour Maze, as a booklet prints them."""

from puzzlecore.errors import counted
from puzzlelab.drawing.rules import Rules, Tally
from puzzlelab.puzzle import Puzzle

_HOURS = tuple(str(hour) for hour in range(1, 13))
_EXAMPLE = """\
4
3
B x x 2
- - -
x 5 x x
  - - -
x x x x
"""


def _tally(maze: Puzzle) -> Tally:
    copies = maze.size // len(_HOURS)
    return Tally(f"Each hour is used {counted(copies, 'time')}.", _HOURS)


RULES = Rules(
    goal="Write an hour from 1 to 12 in every cell.",
    numbered=(
        "Every hour is used equally often.",
        "Two cells with no wall between them hold consecutive hours; 12 and 1 are consecutive.",
    ),
    example=_EXAMPLE,
    lesson="In the example, each hour is used once. "
    "Three steps lead from 11 to 2, so 12 and 1 lie between.",
    tally=_tally,
)
