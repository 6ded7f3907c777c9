"""A maze without clues looks the same when the clock is turned or mirrored.

Move every hour of a solution on by the same step, or run the clock backwards, and both rules still
hold. So if there is a solution, there is one with a 1 in any cell we like and a 2 next to it. clasp
does not know that, and would refute every dead end 24 times.
"""

from hourmaze import HOURS, NEXT, Maze, Solution
from puzzlecore import grid

_MIRRORED = {hour: 13 - hour for hour in HOURS}


def pinned(maze: Maze) -> Maze:
    """Give a maze without clues a 1 and a 2 in its largest room, where they rule out the most."""
    room = max(grid.components(maze.neighbours), key=len)
    cell = room[len(room) // 2]
    clues = {cell: 1}
    if maze.neighbours[cell]:
        clues[maze.neighbours[cell][0]] = 2
    return Maze(maze.columns, maze.rows, clues, maze.walls)


def order(maze: Maze) -> int:
    """Return how many solutions of the maze each solution of the pinned maze stands for."""
    if maze.passages:
        return 2 * len(HOURS)
    return len(HOURS)  # no 2 was pinned, so the mirror images solve the pinned maze themselves


def images(solution: Solution, maze: Maze) -> list[Solution]:
    """Return the solutions that one of the pinned maze stands for, beginning with itself."""
    found = _turns(solution)
    if maze.passages:
        found += _turns(tuple(_MIRRORED[hour] for hour in solution))
    return found


def _turns(solution: Solution) -> list[Solution]:
    """Return this solution, and then eleven more, each with every hour moved on by one."""
    turns = [solution]
    while len(turns) < len(HOURS):
        turns.append(tuple(NEXT[hour] for hour in turns[-1]))
    return turns
