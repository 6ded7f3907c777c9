"""The benchmark's table for `clingo hourmaze.lp inst.lp`, with no options. Not for Windows."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

from shapes import random_maze

import puzzlelab as lab
from puzzlelab import loading

ROOT = Path(__file__).resolve().parents[2]
SIDES = (18, 30, 48, 72, 96, 120)
CLUE_PERCENTAGES = (3, 12, 30)


def mazes(options):
    """Yield the given mazes, or else some made from the seed, each with a name."""
    if options.puzzles:
        for path in loading.expand(options.puzzles):
            yield Path(path).name, lab.load(path)
        return
    random = Random(options.seed)
    for side in (6,) if options.tiny else SIDES:
        for percentage in CLUE_PERCENTAGES:
            maze = random_maze(side, side, percentage / 100, random)
            yield f"{side}×{side}, {percentage} %", maze


def cpu_seconds(rules, maze, instance, cutoff):
    """Time clingo up to its first answer, and check that. Return None if it is cut off."""
    clingo = ["clingo"] if shutil.which("clingo") else [sys.executable, "-m", "clingo"]
    limited = ["sh", "-c", 'ulimit -t "$0" && exec "$@"', str(round(cutoff))]
    before = os.times()
    run = subprocess.run([*limited, *clingo, rules, instance], capture_output=True, text=True)
    after = os.times()
    if run.returncode < 0:
        return None
    assert not run.stderr, run.stderr
    if "UNSATISFIABLE" in run.stdout.splitlines():
        assert not maze.answers(1), "a solution was missed"
    else:
        assert not lab.check(maze, run.stdout), "a wrong answer"
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    return user + system


def plain(options, folder):
    """Print the CPU time of this hourmaze.lp on each maze, and of the one in `--against`."""
    checkouts = {"here": ROOT}
    if options.against:
        checkouts["against"] = Path(options.against)
    totals = dict.fromkeys(checkouts, 0.0)
    instance = folder / "instance.lp"
    print(f"{'CPU seconds':30}", *(f"{name:>8} " for name in checkouts))
    for title, maze in mazes(options):
        instance.write_text(maze.facts())
        cells = []
        for name, checkout in checkouts.items():
            seconds = cpu_seconds(checkout / "hourmaze.lp", maze, instance, options.cutoff)
            if seconds is None:
                totals[name] += options.cutoff
                cells.append(f"{options.cutoff:8.2f}+")
            else:
                totals[name] += seconds
                cells.append(f"{seconds:8.2f} ")
        print(f"{title:30}", *cells, flush=True)
    print(f"{'total':30}", *(f"{total:8.2f} " for total in totals.values()))
