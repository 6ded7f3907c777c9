"""Hunt for mazes on which `hourmaze` loses to CP-SAT. It needs Linux or macOS.

python tests/bench/race.py --minutes 30 > race.log   # one line for each maze
python tests/bench/race.py --hard --first 2000000    # only hard shapes; from this seed on, larger
python tests/bench/race.py --replay 17 52            # race these seeds again
python tests/bench/race.py --show 17 > maze.txt      # print the maze of a seed
"""

import argparse
import itertools
import os
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from hourmaze import HOURS, NEXT, NO_ANSWER, NO_SOLUTION, PREVIOUS, Maze, narrow
from puzzlecore import grid
from puzzlelab.kind import kind_of
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

ROOT = Path(__file__).resolve().parents[2]
OURS = [sys.executable, "-m", "puzzlecore.hourmaze"]
PEER = [sys.executable, ROOT / "tests" / "bench" / "peer.py", "hourmaze"]
SAMPLE_PERIOD = 20  # CP-SAT checks the verdict of every so many mazes, however quick we were
CUT_OFF = "cut-off"
SIDES = [10, 16, 24, 40]  # a maze's sides lie between one of these and a third of it
LARGE_SIDES = [48, 60]
FIRST_LARGE_SEED = 2_000_000


class Shape(NamedTuple):
    """What a seed chooses about its maze."""

    columns: int
    rows: int
    hours: str  # how the hidden hours are laid: "winding", "slope" or "uneven"
    cycles: float  # the share of the passages beyond a spanning forest that are open
    walls: float  # the share of the forest's own passages that are closed
    clues: float  # the share of the cells that are given
    changed: bool  # whether one clue is changed afterwards


def choose_shape(random, longest_sides):
    columns = rows = 1
    while columns * rows % len(HOURS) != 0:
        longest = random.choice(longest_sides)
        columns = random.randint(longest // 3, longest)
        rows = random.randint(longest // 3, longest)
    return Shape(
        columns,
        rows,
        hours=random.choice(["winding", "winding", "slope", "uneven"]),
        cycles=random.choice([0, 0, 0.1, 0.3, 0.6, 0.9, 1]),
        walls=random.choice([0, 0, 0, 0.02, 0.1, 0.3, 0.7]),
        clues=random.choice([0, 0.01, 0.03, 0.06, 0.12, 0.2, 0.3, 0.5]),
        changed=random.random() < 0.5,
    )


def winding_hours(shape, random):
    """Return the hours of a maze as `puzzlelab generate` invents it. They keep rule 1."""
    blank = HourMaze(shape.columns, shape.rows)
    _maze, answer = kind_of(blank).inventing.invent(blank, random)
    return [hour for _cell, hour in sorted(answer)]


def sloping_hours(shape, random):
    """Return hours that need no wall: a slope, roughened by moving cells two hours on or back.

    On a "slope", cells only trade hours, so rule 1 holds if a side is a multiple of 12.
    On an "uneven" one they move freely, and the maze may well have no solution.
    """
    size = shape.columns * shape.rows
    neighbours = grid.neighbours_in(grid.adjacent_pairs(shape.columns, shape.rows), size)
    hours = [sum(divmod(cell, shape.columns)) % len(HOURS) + 1 for cell in range(size)]

    def fits(cell):
        return all(are_consecutive(hours[cell], hours[other]) for other in neighbours[cell])

    for _ in range(30 * size):
        one, other = random.sample(range(size), 2)
        before = hours[one], hours[other]
        if shape.hours == "slope":
            hours[other], hours[one] = before
        else:
            hours[one] = two_hours_off(hours[one], random)
        if not (fits(one) and fits(other)):
            hours[one], hours[other] = before
    return hours


def are_consecutive(hour, other):
    return other in (NEXT[hour], PREVIOUS[hour])


def two_hours_off(hour, random):
    return random.choice([NEXT[NEXT[hour]], PREVIOUS[PREVIOUS[hour]]])


def choose_walls(shape, hours, random):
    """Open a random spanning forest of the passages that the hours allow, and vary it."""
    pairs = grid.adjacent_pairs(shape.columns, shape.rows)
    random.shuffle(pairs)
    room_of = [{cell} for cell in range(len(hours))]
    walls = set()
    for one, other in pairs:
        if not are_consecutive(hours[one], hours[other]):
            is_open = False
        elif room_of[one] is room_of[other]:
            is_open = random.random() < shape.cycles
        else:
            is_open = random.random() >= shape.walls
            smaller, larger = sorted([room_of[one], room_of[other]], key=len)
            larger.update(smaller)
            for cell in smaller:
                room_of[cell] = larger
        if not is_open:
            walls.add((one, other))
    return frozenset(walls)


def change_a_clue(maze, random):
    """Give one clue another hour that the other clues allow: a plain clash is found at once."""
    for cell in list(maze.clues):
        hour = maze.clues.pop(cell)
        others = sorted(narrow(maze)[cell] - {hour})
        if others:
            maze.clues[cell] = random.choice(others)
            return
        maze.clues[cell] = hour


def shape_of(seed, random):
    return choose_shape(random, LARGE_SIDES if seed >= FIRST_LARGE_SEED else SIDES)


def is_hard(seed):
    """Tell whether a seed's maze is large, with many cycles and few clues."""
    shape = shape_of(seed, Random(seed))
    is_large = shape.columns * shape.rows >= 300
    return is_large and shape.cycles >= 0.3 and shape.walls <= 0.1 and shape.clues <= 0.12


def make_maze(seed):
    """Return the shape and the maze of a seed."""
    random = Random(seed)
    shape = shape_of(seed, random)
    if shape.hours == "winding":
        hours = winding_hours(shape, random)
    else:
        hours = sloping_hours(shape, random)
    walls = choose_walls(shape, hours, random)
    given = random.sample(range(len(hours)), round(shape.clues * len(hours)))
    clues = {cell: hours[cell] for cell in given}
    if shape.changed and given:
        change_a_clue(Maze(shape.columns, shape.rows, clues, walls), random)
    return shape, HourMaze(shape.columns, shape.rows, walls=walls).with_clues(clues.items())


class Result(NamedTuple):
    verdict: str  # "none", "one", "several", "failed" or CUT_OFF
    seconds: float  # of CPU time, with that of its children

    def __str__(self):
        return f"{self.verdict} {self.seconds:.2f}"


def run(command, cutoff):
    """Run a solver, and give each of its processes `cutoff` seconds of CPU time."""
    import resource  # Windows lacks it, and the tests take mazes from this file there too

    before = os.times()
    process = subprocess.run(
        command,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (cutoff, cutoff)),
    )
    after = os.times()
    seconds = after.children_user - before.children_user
    seconds += after.children_system - before.children_system
    # On a busy machine the limit strikes somewhat early. If it strikes clasp, we give no answer.
    was_stopped = process.returncode in (-signal.SIGKILL, -signal.SIGXCPU, NO_ANSWER)
    if seconds >= cutoff or (was_stopped and seconds > cutoff / 2):
        return Result(CUT_OFF, cutoff)
    if process.returncode == NO_SOLUTION and "Traceback" not in process.stderr:
        return Result("none", seconds)
    if process.returncode != 0:
        return Result("failed", seconds)
    return Result("several" if "more than one solution" in process.stderr else "one", seconds)


def judge(ours, peer):
    """Say in a word how the race went."""
    verdicts = {ours.verdict, peer.verdict}
    if "failed" in verdicts or len(verdicts - {CUT_OFF}) > 1:
        return "WRONG"
    if verdicts == {CUT_OFF}:
        return "NEITHER"
    return "LOST" if ours.seconds > peer.seconds else "won"


def race(seeds, options, path):
    """Race on the maze of each seed until the time is up. Tell whether all verdicts agreed."""
    path.write_text(str(HourMaze(12, 1)))
    start_up = min(run([*PEER, path], options.cutoff).seconds for _ in range(2))
    end = time.monotonic() + 60 * options.minutes
    all_agree = True
    for seed in seeds:
        if time.monotonic() > end:
            break
        shape, maze = make_maze(seed)
        path.write_text(str(maze))
        ours = run([*OURS, path], options.cutoff)
        is_sampled = options.replay or seed % SAMPLE_PERIOD == 0
        if is_sampled or ours.seconds > start_up or ours.verdict == "failed":
            peer = run([*PEER, path], options.cutoff)
            outcome = judge(ours, peer)
        else:  # we were done before CP-SAT would have started
            peer = Result("not-run", start_up)
            outcome = "won"
        if outcome == "WRONG":
            all_agree = False
        print(f"{seed} {outcome} ours {ours} cpsat {peer} {shape}", flush=True)
    return all_agree


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--minutes", type=float, default=30, help="how long to race")
    parser.add_argument("--cutoff", type=int, default=4, help="CPU seconds for each solver")
    parser.add_argument("--first", type=int, default=1, metavar="SEED", help="where to begin")
    parser.add_argument("--hard", action="store_true", help="only many cycles and few clues")
    parser.add_argument("--replay", type=int, nargs="+", metavar="SEED", help="only these seeds")
    parser.add_argument("--show", type=int, metavar="SEED", help="print a maze and stop")
    options = parser.parse_args()
    if options.show is not None:
        _shape, maze = make_maze(options.show)
        print(maze, end="")
        return
    with tempfile.TemporaryDirectory() as folder:
        seeds = options.replay or itertools.count(options.first)
        if options.hard:
            seeds = filter(is_hard, seeds)
        all_agree = race(seeds, options, Path(folder) / "maze.txt")
    sys.exit(0 if all_agree else 1)


if __name__ == "__main__":
    main()
