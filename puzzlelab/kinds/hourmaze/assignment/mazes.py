"""The mazes that programs are tested on. Each is named for what it tests.

Those of seed 0 are fixed data, so that marks do not move when the generator changes. Any other seed
makes its own, under the same names.

Each maze costs every program a start, so they are few. The small ones come first, and bring in one
difficulty after another: the first that a program fails names its fault.
"""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random

from hourmaze import HOURS, NEXT, PREVIOUS
from puzzlecore import grid
from puzzlecore.text import lines
from puzzlelab.generator import generating
from puzzlelab.generator.generating import Request
from puzzlelab.kinds.hourmaze.formats import catalogue
from puzzlelab.kinds.hourmaze.generator import inventing
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Clues, Puzzle

_STORED = Path(__file__).with_name("mazes.txt")


@cache
def built_in(seed: int) -> dict[str, Puzzle]:
    """Return the test mazes of a seed, by the names under which a program gets them."""
    return _generated(Random(f"grade {seed}")) if seed else _stored()


def _stored() -> dict[str, Puzzle]:
    _heading, *entries = _STORED.read_text("ascii").split("===== ")
    mazes: dict[str, Puzzle] = {}
    for entry in entries:
        name, _, text = entry.partition("\n")
        mazes[name] = catalogue.read_course(lines.split(text, name))
    return mazes


def _generated(random: Random) -> dict[str, Puzzle]:
    return {
        "plain.txt": _plain(random),
        "letter-clues.txt": _letter_clues(random),
        "twelve-beside-one.txt": _twelve_beside_one(random),
        "walled-in-clues.txt": _walled_in_clues(random),
        "one-row.txt": _line(12, 1, random),
        "one-column.txt": _line(1, 12, random),
        # No smaller maze with open blocks of four cells has a solution.
        "no-walls-no-clues.txt": HourMaze(12, 2),
        "rule-1-decides.txt": _with_few_clues(6, 4, random),
        "no-solution.txt": _no_solution(random),
        "larger.txt": _with_few_clues(6, 6, random),
        "largest.txt": _with_few_clues(8, 6, random),
    }


def _plain(random: Random) -> HourMaze:
    """Make a maze with no difficulty at all, which shows whether a program starts."""
    path = inventing.random_path(4, 3, random)
    return _corridor(HourMaze(4, 3), path, HOURS, shown=(0, random.randint(1, 5)))


def _letter_clues(random: Random) -> HourMaze:
    """Make a maze whose only clues are A, B and C."""
    path = inventing.random_path(4, 3, random)
    return _corridor(HourMaze(4, 3), path, HOURS, shown=(9, 10, 11))


def _twelve_beside_one(random: Random) -> HourMaze:
    """Make a maze whose only solution joins 12 to 1."""
    path = inventing.random_path(4, 3, random)
    hours = _round_the_clock(random.randint(3, 8))
    return _corridor(HourMaze(4, 3), path, hours, shown=(0, 1))


def _walled_in_clues(random: Random) -> HourMaze:
    """Make a maze with six cells that have no passage. Five of them hold a clue."""
    path = inventing.random_path(4, 3, random)
    walled_in = [1, 3, 5, 2, 6, 4]  # no two in a row are consecutive, so walls part them
    if random.choice((True, False)):
        walled_in.reverse()
    hours = [*walled_in, 7, 8, 9, 10, 11, 12]
    return _corridor(HourMaze(4, 3), path, hours, shown=(0, 1, 2, 4, 5, 6, 7))


def _line(columns: int, rows: int, random: Random) -> HourMaze:
    """Make one row or one column, with a wall in it and with 12 beside 1."""
    clock = _round_the_clock(random.randint(8, 12))
    hours = [*clock[:7], *reversed(clock[7:])]
    return _corridor(HourMaze(columns, rows), range(12), hours, shown=(0, 1, 7))


def _no_solution(random: Random) -> HourMaze:
    """Make a maze that has no solution, but gets one as soon as any rule is weakened.

    On a maze that has a solution, a program that allows too much may find the right one by luck.
    Here it must print a grid, and every grid is wrong.

    The clues fix the corridor as far as a 9, and one C is walled in. Rule 1 leaves 10, 11 and 11
    for the three cells after the 9, and rule 2 allows them in no order. It is broken either on the
    first step (9 11 10 11) or on the last (9 10 11 11). One of those steps runs along a row and the
    other along a column, so that the rule is needed in both directions.
    """
    hours = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 10, 12]
    while True:
        path = inventing.random_path(4, 6, random)
        nine, first, second, third, _walled_in = path[-5:]
        if abs(first - nine) != abs(third - second):
            return _corridor(HourMaze(4, 6), path, hours, shown=(0, 5, 10, 15, 19, 23))


def _with_few_clues(columns: int, rows: int, random: Random) -> Puzzle:
    """Make a maze of one of the course's sizes, in which rule 2 alone does not fix the hours."""
    maze, _ = generating.generate(Request(HourMaze(columns, rows), "medium"), random)
    return maze


def _round_the_clock(first: int) -> list[int]:
    """List the twelve hours, beginning with this one."""
    return [*range(first, 13), *range(1, first)]


def _corridor(
    blank: HourMaze, path: Sequence[int], hours: Sequence[int], shown: Iterable[int]
) -> HourMaze:
    """Lay hours along a path, and wall up all but its steps between consecutive hours.

    `shown` has the places on the path, from 0, whose hours become clues.
    """
    hour_of = dict(zip(path, hours, strict=True))
    walls = set(grid.adjacent_pairs(blank.columns, blank.rows))
    for one, other in pairwise(path):
        if hour_of[other] in (PREVIOUS[hour_of[one]], NEXT[hour_of[one]]):
            walls.remove((min(one, other), max(one, other)))
    clues = Clues({path[place]: hours[place] for place in shown})
    return HourMaze(blank.columns, blank.rows, clues, frozenset(walls))
