"""Random puzzles for the property tests."""

from dataclasses import replace
from random import Random

from brute_force import all_loops
from hypothesis import strategies as st

from puzzlecore import grid
from puzzlelab.kind import kind_of
from puzzlelab.kinds.hourmaze.generator import inventing
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues


@st.composite
def small_mazes(draw, sizes=((4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 4), (4, 6))):
    """A planted solution with more walls, fewer clues and perhaps a mistyped one."""
    random = Random(draw(st.integers(0, 10**6)))
    blank, answer = inventing.invent(HourMaze(*draw(st.sampled_from(sizes))), random)
    walls = random.sample(blank.maze.passages, draw(st.integers(0, 3)))
    clues = dict(random.sample(sorted(answer), draw(st.integers(blank.size // 12 * 6 - 6, 9))))
    if draw(st.booleans()):
        clues[random.randrange(blank.size)] = random.randint(1, 12)
    return replace(blank.with_clues(clues), walls=blank.walls | set(walls))


@st.composite
def any_mazes(draw, sizes=((4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 2), (6, 6))):
    columns, rows = draw(st.sampled_from(sizes))
    clues = draw(st.dictionaries(st.integers(0, columns * rows - 1), st.integers(1, 12)))
    walls = draw(st.frozensets(st.sampled_from(grid.adjacent_pairs(columns, rows))))
    return HourMaze(columns, rows, Clues(clues), walls)


@st.composite
def any_boards(draw, least=1, most=9, plain=0):
    """With at least `plain` plain points."""
    columns, rows = draw(st.integers(least, most)), draw(st.integers(least, most))
    points, most_circles = st.integers(0, columns * rows - 1), columns * rows - plain
    clues = draw(st.dictionaries(points, st.integers(0, 1), max_size=most_circles))
    return Masyu(columns, rows, Clues(clues))


@st.composite
def small_boards(
    draw, sizes=((5, 4), (4, 5), (4, 4), (3, 5), (3, 3), (2, 5), (4, 2), (1, 4), (4, 1))
):
    """Circles from a real loop, and perhaps one at random."""
    blank = Masyu(*draw(st.sampled_from(sizes)))
    every = list(all_loops(blank.columns, blank.rows))
    loop = every[draw(st.integers(0, len(every) - 1))]
    clues = {
        p: colour
        for p, colour in kind_of(blank).inventing.possible_clues(blank, loop).items()
        if draw(st.booleans())
    }
    clues |= draw(st.dictionaries(st.integers(0, blank.size - 1), st.integers(0, 1), max_size=1))
    return blank.with_clues(clues)


def small_puzzles():
    return small_mazes() | small_boards()
