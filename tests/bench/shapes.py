"""Puzzles for the benchmark, made on the spot from a seed."""

from dataclasses import replace

import hourmaze
from masyu.board import WHITE
from puzzlecore.hourmaze import tight_sets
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


def tight_maze(side, share, slack, random):
    """Move hours towards one hour, keeping rule 2, until the clues leave a set only this slack.

    Below 0 there is no solution. Just above it, rule 1 is barely met or barely missed. With few
    clues, the moves may run out before the slack is that small.
    """
    blank, answer = kind_of(HourMaze(side, side)).inventing.invent(HourMaze(side, side), random)
    hours = dict(answer)
    clued = random.sample(range(blank.size), round(share * blank.size))
    favourite = random.choice(hourmaze.HOURS)

    def distance(hour):
        return min((hour - favourite) % 12, (favourite - hour) % 12)

    for _ in range(30 * blank.size):
        cell = random.randrange(blank.size)
        fitting = set(hourmaze.HOURS)
        for other in blank.maze.neighbours[cell]:
            fitting &= {hourmaze.NEXT[hours[other]], hourmaze.PREVIOUS[hours[other]]}
        before = hours[cell]
        hours[cell] = min(sorted(fitting), key=distance)
        if random.random() < 0.2:  # some moves go anywhere, or all would soon be stuck
            hours[cell] = random.choice(sorted(fitting))
        if cell in clued and hours[cell] != before:
            maze = blank.with_clues({place: hours[place] for place in clued})
            sets = tight_sets.measure(hourmaze.narrow(maze.maze))
            if any(one.open > 0 and one.slack <= slack for one in sets):
                break
    return blank.with_clues({place: hours[place] for place in clued})


def dense_masyu(side, share, random):
    return random_masyu(side, side, share, random)


def random_masyu(columns, rows, share, random):
    """A share of the circles that a random loop allows."""
    blank, loop = kind_of(Masyu(columns, rows)).inventing.invent(Masyu(columns, rows), random)
    circles = sorted(kind_of(blank).inventing.possible_clues(blank, loop).items())
    return blank.with_clues(random.sample(circles, round(share * len(circles))))


def white_lattice(columns, rows):
    """A white circle in every other column of every third row. This is hard for the sweep."""
    circles = {}
    for row in range(3, rows - 2, 3):
        for column in range(0, columns, 2):
            circles[row * columns + column] = WHITE
    return Masyu(columns, rows).with_clues(circles)
