"""Hour Maze in the lab."""

from puzzlelab.kind import Kind, register
from puzzlelab.kinds.hourmaze import drawing, formats, inventing, names, packing
from puzzlelab.kinds.hourmaze.position import MazePosition
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

register(
    Kind(
        puzzle=HourMaze,
        formats=formats,
        names=names,
        position=lambda puzzle: MazePosition(puzzle.maze),
        inventing=inventing,
        drawing=drawing,
        packing=packing.files,
    )
)
