"""A maze without clues looks the same when the clock is turned or mirrored.

Move every hour of a solution on by the same step, or run the clock backwards, and both rules still
hold. So if there is a solution, there is one with a 1 in any cell we like and a 2 next to it. clasp
does not know that, and would refute every dead end 24 times.
"""

from hourmaze import HOURS, NEXT, Maze, Solution
from puzzlecore import grid

TURNS = len(HOURS)  # so many solutions come from turning one


def pinned(maze: Maze) -> Maze:
    """Give a maze without clues a 1 and a 2 in its largest room, where they rule out the most."""
    room = max(grid.components(maze.neighbours), key=len)
    cell = room[len(room) // 2]
    clues = {cell: 1}
    if maze.neighbours[cell]:
        clues[maze.neighbours[cell][0]] = 2
    return Maze(maze.columns, maze.rows, clues, maze.walls)


def turns(solution: Solution, count: int) -> list[Solution]:
    """Return `count` solutions: this one, and then each with every hour moved on by one."""
    solutions = [solution]
    while len(solutions) < count:
        solutions.append(tuple(NEXT[hour] for hour in solutions[-1]))
    return solutions
