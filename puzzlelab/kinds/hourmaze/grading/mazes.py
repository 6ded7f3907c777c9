"""The mazes that programs are tested on.

Those of seed 0 are fixed data, so that marks do not move when the generator changes. Any other seed
makes its own. They have few clues, so that rule 1 has to decide.
"""

from functools import cache
from pathlib import Path
from random import Random

from puzzlecore.text import lines
from puzzlelab.generating import generator
from puzzlelab.generating.request import Request
from puzzlelab.kinds.hourmaze import formats
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Puzzle

_STORED = Path(__file__).with_name("mazes.txt")
_SIZES = ((6, 4), (6, 4), (6, 4), (4, 6), (6, 6), (6, 6), (8, 6), (8, 6))


@cache
def built_in(seed: int) -> dict[str, Puzzle]:
    """Return the test mazes of a seed, by the names under which a program gets them."""
    mazes = _generated(seed) if seed else _stored()
    return {f"dom{number}.txt": maze for number, maze in enumerate(mazes, start=1)}


def _stored() -> list[Puzzle]:
    _heading, *texts = _STORED.read_text("ascii").split("=====\n")
    return [formats.read_course(lines.split(text, _STORED.name)) for text in texts]


def _generated(seed: int) -> list[Puzzle]:
    random = Random(f"grade {seed}")
    mazes = []
    for number, (columns, rows) in enumerate(_SIZES, start=1):
        maze, _ = generator.generate(Request(HourMaze(columns, rows), "medium"), random)
        if number % 3 == 0:  # every third maze loses a clue, to have several solutions
            _dropped, *kept = maze.clues.items()
            maze = maze.with_clues(kept)
        mazes.append(maze)
    return mazes
