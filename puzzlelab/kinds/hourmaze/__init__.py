"""Hour Maze in the lab."""

from pathlib import Path

from puzzlecore import wrong_files
from puzzlelab.kind import Kind, Playing, register
from puzzlelab.kinds.hourmaze import drawing, names
from puzzlelab.kinds.hourmaze.formats import catalogue
from puzzlelab.kinds.hourmaze.generator import conflicts, inventing
from puzzlelab.kinds.hourmaze.hints.position import MazePosition
from puzzlelab.kinds.hourmaze.puzzle import HourMaze, violations_so_far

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
        playing=Playing(Path(__file__).parent / "page", walls=lambda puzzle: puzzle.walls),
    )
)
