"""Puzzles for the benchmark, made on the spot from a seed."""

from dataclasses import replace

from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.puzzle import Masyu


def store(folder, name, puzzle):
    (folder / name).write_text(str(puzzle))
    return str(folder / name)


def random_maze(columns, rows, share, random):
    blank, answer = HourMaze(columns, rows).invent(random)
    return blank.with_clues(random.sample(sorted(answer), round(share * len(answer))))


def few_walls(columns, rows, random):
    """No clue, and a tenth of the walls: most have no solution."""
    maze = random_maze(columns, rows, 0, random)
    return replace(maze, walls=frozenset(random.sample(sorted(maze.walls), len(maze.walls) // 10)))


def dense_masyu(side, share, random):
    blank, loop = Masyu(side, side).invent(random)
    circles = sorted(blank.possible_clues(loop).items())
    return blank.with_clues(random.sample(circles, round(share * len(circles))))
