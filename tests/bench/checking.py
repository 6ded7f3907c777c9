"""The benchmark's table for `grade asp`, beside the simplest checker that a course could have.

That checker runs `clingo --outf=2` on each instance, and compares the answers with stored ones.
This file is that checker too: python checking.py PROGRAM.lp EXPECTED.json
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
WELLS = ROOT / "examples/assignments/wells"
SUDOKU = Path(__file__).with_name("sudoku.lp")
CLINGO = ["clingo"] if shutil.which("clingo") else [sys.executable, "-m", "clingo"]
MOST_SOLUTIONS = 1000


class Cost(NamedTuple):
    wall: float
    cpu: float


def cost(work, repeat):
    """The median of some runs. The CPU time includes that of the processes which they start."""
    costs = []
    for _ in range(repeat):
        started, before = time.perf_counter(), sum(os.times()[:4])
        work()
        costs.append(Cost(time.perf_counter() - started, sum(os.times()[:4]) - before))
    return sorted(costs)[repeat // 2]


def answers(program, instance, limit=0):
    run = subprocess.run([*CLINGO, str(limit), "--outf=2", program, instance], capture_output=True)
    found = json.loads(run.stdout)["Call"][-1].get("Witnesses", [])
    return sorted(sorted(one["Value"]) for one in found)


def villages(paths, _random):
    given = sorted(WELLS.glob("instances/*.lp"))
    for number, path in enumerate(paths):
        shutil.copyfile(given[number % len(given)], path)


def sudokus(paths, random):
    """Take digits from full grids. The first keeps one solution, and the last up to a thousand."""
    for number, path in enumerate(paths, start=1):
        digits = random.sample(range(1, 10), 9)
        facts = [
            f"given({row + 1},{column + 1},{digits[(row * 3 + row // 3 + column) % 9]})."
            for row in range(9)
            for column in range(9)
        ]
        random.shuffle(facts)
        most = max(1, MOST_SOLUTIONS * (number - 1) // (len(paths) - 1))
        too_few, enough = 0, len(facts)
        while enough - too_few > 1:
            kept = (too_few + enough) // 2
            path.write_text("\n".join(facts[:kept]))
            if len(answers(SUDOKU, path, most + 1)) > most:
                too_few = kept
            else:
                enough = kept
        path.write_text("\n".join(facts[:enough]))


def row(folder, reference, program, make_instances, options):
    (folder / "instances").mkdir(parents=True)
    paths = [folder / f"instances/{number}.lp" for number in range(2 if options.tiny else 16)]
    make_instances(paths, Random(options.seed))
    expected = {str(path): answers(reference, path) for path in paths}
    (folder / "expected.json").write_text(json.dumps(expected))
    size = 2 if options.tiny else 40
    (folder / "class").mkdir()
    for number in range(size):
        (folder / f"class/{number}.lp").write_text(f"{program.read_text()}\nstudent({number}).")

    def check():
        command = [sys.executable, __file__, folder / "class/0.lp", folder / "expected.json"]
        subprocess.run(command, check=True)

    def grade(*words):
        command = [sys.executable, "-m", "puzzlelab", "grade", "asp", "--reference", reference]
        command += ["--instances", folder / "instances", *words]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)  # so all are correct

    checker = cost(check, options.repeat)
    one = cost(lambda: grade(folder / "class/0.lp"), options.repeat)
    whole = cost(lambda: grade("--class", folder / "class", "--jobs=2", "-o", folder / "marks"), 1)
    cells = [f"{sum(map(len, expected.values())):,}", f"{checker.wall:.2f} s"]
    for ours in (one, whole):
        loops = f"{ours.wall / checker.wall:.1f} loops; CPU {ours.cpu / checker.cpu:.1f}"
        cells.append(f"{ours.wall:.2f} s ({loops})")
    return cells


def loop(options, folder):
    print("| Instances | Solutions | The loop | One submission | A class |\n|---|---|---|---|---|")
    assignments = {
        "Wells": (WELLS / "reference.lp", WELLS / "submissions/right_by_steps.lp", villages),
        "Sudoku": (SUDOKU, SUDOKU, sudokus),
    }
    for name, assignment in assignments.items():
        if options.only in name:
            print(f"| {name} |", " | ".join(row(folder / name, *assignment, options)), "|")


if __name__ == "__main__":
    submission, stored = sys.argv[1:]
    for instance, solutions in json.loads(Path(stored).read_text()).items():
        assert answers(submission, instance) == solutions
