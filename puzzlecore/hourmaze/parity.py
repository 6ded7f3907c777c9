"""The odd hours fill half the maze. The rules imply it, but clasp would need ages to find it.

Odd and even hours alternate along every corridor, like the colours of a chessboard. So in a room,
a group of connected cells, the parity of the first cell decides how many cells are odd:

    odd  even odd       first cell odd:  3 odd hours
    even odd            first cell even: 2 odd hours
"""

from typing import NamedTuple

from hourmaze import Maze, Variables
from puzzlecore import grid
from puzzlecore.sat import counting
from puzzlecore.sat.counting import Count
from puzzlecore.sat.formula import Formula


class Room(NamedTuple):
    """A group of connected cells, by their colours on a chessboard."""

    first: int  # its first cell
    alike: int  # how many of its cells have the first one's colour
    unlike: int

    def odd_cells(self, first_hour: int) -> int:
        """Count the room's odd hours, given the hour of its first cell."""
        return self.alike if first_hour % 2 == 1 else self.unlike


def rooms(maze: Maze) -> list[Room]:
    """Find the maze's rooms."""
    found = []
    for cells in grid.components(maze.neighbours):
        colours = [(cell // maze.columns + cell % maze.columns) % 2 for cell in cells]
        alike = colours.count(colours[0])
        found.append(Room(cells[0], alike, len(cells) - alike))
    return found


def add(formula: Formula, x: list[Variables], maze: Maze, encoding: str) -> dict[int, int]:
    """Add the count of odd hours. Return the new variables: for some cells, "its hour is odd"."""
    missing = maze.size // 2  # odd hours, beyond the least that each room holds
    extra = []  # a literal for each further odd hour that a room may hold
    is_odd = {}
    for room in rooms(maze):
        possible = {room.odd_cells(hour) for hour in x[room.first]}
        missing -= min(possible, default=0)
        if len(possible) < 2:  # a clue decides the parity, or it makes no difference
            continue
        odd = formula.new_variable()
        is_odd[room.first] = odd
        for hour, variable in x[room.first].items():
            formula.add([[-variable, odd if hour % 2 == 1 else -odd]])
        has_more = odd if room.alike > room.unlike else -odd
        extra += [has_more] * abs(room.alike - room.unlike)
    counting.add(formula, Count(extra, low=missing, high=missing), encoding)
    return is_odd
