"""Random puzzles for the property tests. Each is written as text, which the library reads."""

from itertools import pairwise
from random import Random

from brute_force import all_loops, circles_on
from hypothesis import strategies as st
from random_files import board_with, maze_with

import puzzlelab as lab


def side_by_side(columns, rows):
    size = columns * rows
    in_rows = [(cell, cell + 1) for cell in range(size) if (cell + 1) % columns]
    return sorted(in_rows + [(cell, cell + columns) for cell in range(size - columns)])


def winding_path(columns, rows, random):
    """Start from a snake. Again and again, join an end to a neighbour, and cut the ring so made."""
    path = []
    for row in range(rows):
        path += list(range(row * columns, (row + 1) * columns))[:: -1 if row % 2 else 1]
    pairs = side_by_side(columns, rows)
    for _ in range(4 * len(path)):
        pair = random.choice([pair for pair in pairs if path[0] in pair])
        joined = max(map(path.index, pair))
        path[:joined] = reversed(path[:joined])
        if random.random() < 0.2:
            path.reverse()
    return path


def hours_in_a_row(copies, random):
    """Go round the clock once, and step back and forth until each hour has its copies."""
    walk = list(range(12))
    for _ in range(copies - 1):
        if random.random() < 0.5:
            walk += range(12)
        else:
            for hour in range(random.randrange(2), 12, 2):
                at = walk.index(hour)
                walk[at:at] = [hour, (hour + 1) % 12]
    cut, shift, way = random.randrange(len(walk)), random.randrange(12), random.choice([1, -1])
    return [(way * hour + shift) % 12 + 1 for hour in walk[cut:] + walk[:cut]]


@st.composite
def small_mazes(draw, sizes=((4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 4), (4, 6))):
    """A planted solution with more walls, fewer clues and perhaps a mistyped one."""
    random = Random(draw(st.integers(0, 10**6)))
    columns, rows = draw(st.sampled_from(sizes))
    copies = columns * rows // 12
    path = winding_path(columns, rows, random)
    hours = dict(zip(path, hours_in_a_row(copies, random), strict=True))
    pairs = side_by_side(columns, rows)
    passages = [(one, other) for one, other in pairs if (hours[one] - hours[other]) % 12 in (1, 11)]
    assert {tuple(sorted(step)) for step in pairwise(path)} <= set(passages)
    walls = set(pairs) - set(passages) | set(random.sample(passages, draw(st.integers(0, 3))))
    clues = dict(random.sample(sorted(hours.items()), draw(st.integers(copies * 6 - 6, 9))))
    if draw(st.booleans()):
        clues[random.randrange(columns * rows)] = random.randint(1, 12)
    return lab.parse(maze_with(columns, rows, clues, walls))


@st.composite
def any_mazes(draw, sizes=((4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 2), (6, 6))):
    columns, rows = draw(st.sampled_from(sizes))
    clues = draw(st.dictionaries(st.integers(0, columns * rows - 1), st.integers(1, 12)))
    walls = draw(st.frozensets(st.sampled_from(side_by_side(columns, rows))))
    return lab.parse(maze_with(columns, rows, clues, walls))


@st.composite
def small_boards(
    draw, sizes=((5, 4), (4, 5), (4, 4), (3, 5), (3, 3), (2, 5), (4, 2), (1, 4), (4, 1))
):
    """Circles from a real loop, and perhaps one at random."""
    columns, rows = draw(st.sampled_from(sizes))
    every = list(all_loops(columns, rows).values())
    path = every[draw(st.integers(0, len(every) - 1))]
    clues = {point: colour for point, colour in circles_on(path).items() if draw(st.booleans())}
    points = st.integers(0, columns * rows - 1)
    clues |= draw(st.dictionaries(points, st.integers(0, 1), max_size=1))
    return lab.parse(board_with(columns, rows, clues))


def small_puzzles():
    return small_mazes() | small_boards()
