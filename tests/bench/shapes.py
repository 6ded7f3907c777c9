"""Puzzles for the benchmark, made on the spot from a seed."""

from dataclasses import replace

from puzzlelab.kind import kind_of
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.puzzle import Masyu


def store(folder, name, puzzle):
    (folder / name).write_text(str(puzzle))
    return str(folder / name)


def random_maze(columns, rows, share, random):
    blank, answer = kind_of(HourMaze(columns, rows)).inventing.invent(
        HourMaze(columns, rows), random
    )
    return blank.with_clues(random.sample(sorted(answer), round(share * len(answer))))


def few_walls(columns, rows, random):
    """No clue, and a tenth of the walls: most have no solution."""
    maze = random_maze(columns, rows, 0, random)
    return replace(maze, walls=frozenset(random.sample(sorted(maze.walls), len(maze.walls) // 10)))


def dense_masyu(side, share, random):
    blank, loop = kind_of(Masyu(side, side)).inventing.invent(Masyu(side, side), random)
    circles = sorted(kind_of(blank).inventing.possible_clues(blank, loop).items())
    return blank.with_clues(random.sample(circles, round(share * len(circles))))
