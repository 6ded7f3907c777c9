"""Hour Maze in the lab."""

from pathlib import Path
from typing import TYPE_CHECKING

from puzzlecore import wrong_files
from puzzlelab.kind import Kind, Playing, register
from puzzlelab.kinds.hourmaze import drawing, names
from puzzlelab.kinds.hourmaze.assignment import packing
from puzzlelab.kinds.hourmaze.formats import catalogue
from puzzlelab.kinds.hourmaze.generator import conflicts, inventing
from puzzlelab.kinds.hourmaze.hints.position import MazePosition
from puzzlelab.kinds.hourmaze.puzzle import HourMaze, violations_so_far

if TYPE_CHECKING:
    from puzzlelab.classroom.grader import Grader
    from puzzlelab.judge.on_boards import BoardAssignment


def _load_assignment() -> "BoardAssignment":
    # Loaded late: it needs clingo's syntax trees, which most commands do without.
    from puzzlelab.kinds.hourmaze.assignment.cases import MazeAssignment

    return MazeAssignment()


def _load_grader() -> "Grader":
    # Loaded late: it needs the debugger, the generator and the archive libraries.
    from puzzlelab.kinds.hourmaze.assignment.grader import GRADER

    return GRADER


register(
    Kind[HourMaze](
        puzzle=HourMaze,
        formats=catalogue,
        names=names,
        position=lambda puzzle: MazePosition(puzzle.maze),
        inventing=inventing,
        drawing=drawing,
        solution_file=wrong_files.MAZE_SOLUTION,
        rules=drawing.RULES,
        violations_so_far=violations_so_far,
        quick_conflict=conflicts.quick_conflict,
        packing=packing.files,
        playing=Playing(Path(__file__).parent / "page", walls=lambda puzzle: puzzle.walls),
        assignment=_load_assignment,
        grader=_load_grader,
    )
)
