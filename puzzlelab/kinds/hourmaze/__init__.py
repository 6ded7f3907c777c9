"""Hour Maze in the lab."""

from puzzlelab.kind import Kind, register
from puzzlelab.kinds.hourmaze import drawing, formats, inventing, names, packing
from puzzlelab.kinds.hourmaze.position import MazePosition
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.hourmaze.rules import RULES

register(
    Kind(
        puzzle=HourMaze,
        formats=formats,
        names=names,
        position=lambda puzzle: MazePosition(puzzle.maze),
        inventing=inventing,
        drawing=drawing,
        rules=RULES,
        packing=packing.files,
    )
)
