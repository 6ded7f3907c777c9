"""The rules that a maze breaks before it is full."""

import hourmaze
from puzzlecore.grid import Violation
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Marks


def violations(maze: HourMaze, marks: Marks) -> list[Violation]:
    """Return the rules that the clues and the written hours break together."""
    hours = dict(maze.clues.items()) | dict(sorted(marks.chosen))
    found = hourmaze.violations(maze.maze, hours)
    return [Violation(broken.rule, broken.message, broken.cells) for broken in found]
