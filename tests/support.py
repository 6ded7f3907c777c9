"""Running the commands, random puzzles, and brute force that shares nothing with the product."""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import strategies as st

import hourmaze
from masyu import board
from puzzlecore import grid, text
from puzzlelab import loops, mazes

ROOT = Path(__file__).resolve().parents[1]
EXAMPLES = ROOT / "examples"
DOM1, MASYU02, KB = EXAMPLES / "dom1.txt", ROOT / "masyu/masyu02.txt", ROOT / "masyu/masyuKB.lp"
SOL1, SOLUTION02 = (EXAMPLES / "sol1.txt").read_text(), (EXAMPLES / "solution02.txt").read_text()
FACTS02 = "#const n=6.\nblack(0;12;26).\nwhite(10;13;22;23;31;34).\n"
COMMANDS = {
    "hourmaze": [sys.executable, ROOT / "hourmaze.py"],
    "encode": [sys.executable, ROOT / "masyu/encode.py"],
    "decode": [sys.executable, ROOT / "masyu/decode.py"],
    "display": [sys.executable, ROOT / "masyu/display.py"],
    "lab": [sys.executable, "-m", "puzzlelab"],
}
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals or a POSIX shell")


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not on PATH")


# The binary (5.4.1 on Debian 12) and the one in the Python package.
CLINGOS = [
    pytest.param(["clingo"], marks=needs("clingo"), id="binary"),
    pytest.param([sys.executable, "-m", "clingo"], id="package"),
]


def start(name, *arguments, env=(), **options):
    environment = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    environment |= {key: str(value) for key, value in dict(env).items()}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*map(str, [*COMMANDS[name], *arguments])]
    return subprocess.Popen(command, env=environment, encoding="utf-8", **streams | options)


def run(name, *arguments, stdin="", **options):
    process = start(name, *arguments, **options)
    try:
        output, errors = process.communicate(stdin, timeout=120)
    finally:
        process.terminate()
    assert "Traceback" not in errors and not re.search(r"unexpected \w+Error", errors), errors
    return subprocess.CompletedProcess(process.args, process.returncode, output, errors)


def assert_fails(result, status, *words):
    """No result, and one line that holds all the words."""
    assert (result.returncode, result.stdout or "") == (status, ""), result.stderr
    assert result.stderr.count("\n") == 1, result.stderr
    for word in words:
        assert word in result.stderr


def answer_sets(clingo, *arguments):
    """What plain clingo finds, which must be without a warning."""
    result = subprocess.run(
        [*clingo, "0", "-V0", *map(str, arguments)], capture_output=True, text=True
    )
    assert result.stderr == ""
    return [frozenset(line.split()) for line in result.stdout.splitlines()[:-1]]


def maze_from(content):
    return hourmaze.parse(text.split(content))


def board_from(content):
    return board.parse(text.split(content))


def brute_force_maze(maze, limit=10**9):
    """Fill the cells one by one, and undo what breaks a rule."""
    found, hours, uses = [], [], Counter()

    def fill(cell):
        if cell == maze.size:
            found.append(tuple(hours))
            return
        earlier = [cell - 1] * (cell % maze.columns > 0) + [cell - maze.columns] * (
            cell >= maze.columns
        )
        for hour in [maze.clues[cell]] if cell in maze.clues else range(1, 13):
            fits = all(
                (e, cell) in maze.walls or (hour - hours[e]) % 12 in (1, 11) for e in earlier
            )
            if fits and uses[hour] < maze.size // 12 and len(found) < limit:
                hours.append(hour)
                uses[hour] += 1
                fill(cell + 1)
                uses[hours.pop()] -= 1

    fill(0)
    return found


@cache
def all_loops(columns, rows):
    """The empty loop and every cycle of the grid, found by walking."""
    found = {frozenset()}

    def extend(path):
        row, column = divmod(path[-1], columns)
        for r, c in ((row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)):
            point = r * columns + c
            if 0 <= r < rows and 0 <= c < columns:
                if point == path[0] and len(path) > 3:
                    steps = zip(path, [*path[1:], point], strict=True)
                    found.add(frozenset((min(step), max(step)) for step in steps))
                elif point > path[0] and point not in path:
                    extend([*path, point])

    for first in range(columns * rows):
        extend([first])
    return sorted(found, key=sorted)


def brute_force_loops(puzzle):
    return {loop for loop in all_loops(*puzzle[:2]) if not board.violations(puzzle, loop)}


@st.composite
def small_mazes(draw, sizes=((4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 4), (4, 6))):
    """A planted solution with more walls, fewer clues and perhaps a mistyped one."""
    random = Random(draw(st.integers(0, 10**6)))
    blank, answer = mazes.KIND.invent(*draw(st.sampled_from(sizes)), random)
    walls = random.sample(blank.passages(), draw(st.integers(0, 3)))
    clues = dict(random.sample(sorted(answer), draw(st.integers(blank.size // 12 * 6 - 6, 9))))
    if draw(st.booleans()):
        clues[random.randrange(blank.size)] = random.randint(1, 12)
    return blank._replace(clues=clues, walls=blank.walls | set(walls))


@st.composite
def any_mazes(draw):
    columns, rows = draw(
        st.sampled_from([(4, 3), (3, 4), (12, 1), (1, 12), (2, 6), (6, 2), (6, 6)])
    )
    clues = draw(st.dictionaries(st.integers(0, columns * rows - 1), st.integers(1, 12)))
    walls = draw(st.frozensets(st.sampled_from(grid.adjacent_pairs(columns, rows))))
    return hourmaze.Maze(columns, rows, clues, walls)


@st.composite
def any_boards(draw, least=1, most=9):
    columns, rows = draw(st.integers(least, most)), draw(st.integers(least, most))
    clues = draw(st.dictionaries(st.integers(0, columns * rows - 1), st.integers(0, 1)))
    return board.Board(columns, rows, clues)


@st.composite
def small_boards(draw):
    """Up to 5x4: circles from a real loop, and perhaps one at random."""
    columns, rows = draw(
        st.sampled_from([(5, 4), (4, 5), (4, 4), (3, 5), (3, 3), (2, 5), (4, 2), (1, 4), (4, 1)])
    )
    blank = board.Board(columns, rows, {})
    possible = loops.KIND.possible_clues(blank, draw(st.sampled_from(all_loops(columns, rows))))
    clues = {point: colour for point, colour in possible.items() if draw(st.booleans())}
    clues |= draw(st.dictionaries(st.integers(0, blank.size - 1), st.integers(0, 1), max_size=1))
    return blank._replace(clues=clues)


def small_puzzles():
    """Pairs of a kind and a puzzle."""
    return st.tuples(st.just(mazes.KIND), small_mazes()) | st.tuples(
        st.just(loops.KIND), small_boards()
    )


def brute_force(kind, puzzle, limit=10**9):
    if kind is loops.KIND:
        return brute_force_loops(puzzle)
    return {frozenset(enumerate(solution)) for solution in brute_force_maze(puzzle, limit)}
