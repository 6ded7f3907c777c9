"""The benchmark's tables for the lab: its verbs, the lesson, a class, and hints."""

import csv
import os
import re
import statistics
import subprocess
import sys
import time
import zipfile
from pathlib import Path
from random import Random

import measure
from shapes import dense_masyu, few_walls, random_masyu, random_maze, store, white_lattice

import puzzlelab as lab
from puzzlelab import loading
from puzzlelab.hints import rating
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.puzzle import Masyu

ROOT = Path(__file__).resolve().parents[2]
LESSON = ROOT / "examples/lesson"
WELLS = ROOT / "examples/assignments/wells"


def timed(checkout, words, options):
    """The median run of a command, given as the README would write it."""
    start = {"puzzlelab": ["-m", "puzzlelab"], "hourmaze": ["-m", "puzzlecore.hourmaze"]}
    command = [sys.executable, *start.get(words[0], [Path(checkout, words[0])]), *words[1:]]
    env = os.environ | {"PYTHONPATH": str(checkout)}
    runs = [measure.run(command, options.cutoff, env) for _ in range(options.repeat)]
    run = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
    assert run.status in (None, 0, 1), run.errors
    return run


def cell(run):
    return (
        f"over {run.seconds:g} s"
        if run.status is None
        else f"{run.seconds:.2f} s, {run.megabytes:.0f} MB"
    )


def verbs(options, folder):
    """Each row: a command, the puzzle that it gets, and the command that it is set against."""
    solve, asp = "puzzlelab solve", "hourmaze --asp"
    rows = [
        ("hourmaze", "8×6 maze, no wall or clue", lambda r: HourMaze(8, 6), asp),
        ("hourmaze", "8×6 maze, few walls", lambda r: few_walls(8, 6, r), asp),
        ("hourmaze", "36×36 maze", lambda r: random_maze(36, 36, 0.12, r), None),
        ("hourmaze", "36×36 maze, no wall or clue", lambda r: HourMaze(36, 36), None),
        ("hourmaze", "192×192 maze", lambda r: random_maze(192, 192, 0.12, r), None),
        ("hourmaze", "240×240 maze", lambda r: random_maze(240, 240, 0.12, r), None),
        (
            "puzzlelab count --limit 2",
            "300×300 maze",
            lambda r: random_maze(300, 300, 0.12, r),
            solve,
        ),
        (
            "puzzlelab draw --solved -o -",
            "108×108 maze",
            lambda r: random_maze(108, 108, 0.12, r),
            solve,
        ),
        ("puzzlelab rate", "42×36 maze", lambda r: random_maze(42, 36, 0.12, r), solve),
        ("puzzlelab rate", "dense 60×60 Masyu", lambda r: dense_masyu(60, 0.6, r), solve),
        ("puzzlelab count", "empty 10×10 Masyu", lambda r: Masyu(10, 10), None),
        ("puzzlelab count", "10×10 Masyu, 10 %", lambda r: random_masyu(10, 10, 0.1, r), None),
        ("puzzlelab count", "10×10 Masyu, 50 %", lambda r: random_masyu(10, 10, 0.5, r), None),
        ("puzzlelab count", "empty 40×10 Masyu", lambda r: Masyu(40, 10), None),
        ("puzzlelab count", "40×10 Masyu, 10 %", lambda r: random_masyu(40, 10, 0.1, r), None),
        ("puzzlelab count", "40×10 Masyu, 50 %", lambda r: random_masyu(40, 10, 0.5, r), None),
        ("puzzlelab count", "empty 300×10 Masyu", lambda r: Masyu(300, 10), None),
        ("puzzlelab count", "300×10 Masyu, 5 %", lambda r: random_masyu(300, 10, 0.05, r), None),
        ("puzzlelab count", "300×10 Masyu, 10 %", lambda r: random_masyu(300, 10, 0.1, r), None),
        ("puzzlelab count", "10×300 Masyu, 10 %", lambda r: random_masyu(10, 300, 0.1, r), None),
        ("puzzlelab count", "300×10 Masyu, 50 %", lambda r: random_masyu(300, 10, 0.5, r), None),
        ("puzzlelab count", "10×300 Masyu, white lattice", lambda r: white_lattice(10, 300), None),
        ("puzzlelab count", "empty 12×12 Masyu", lambda r: Masyu(12, 12), None),
        ("puzzlelab rate", "sparse 26×26 Masyu", lambda r: dense_masyu(26, 0.3, r), solve),
        ("puzzlelab rate", "sparse 80×80 Masyu", lambda r: dense_masyu(80, 0.3, r), solve),
        ("puzzlelab why", "empty 40×40 Masyu", lambda r: Masyu(40, 40), None),
        ("puzzlelab why", "dense 100×100 Masyu", lambda r: dense_masyu(100, 0.6, r), solve),
        *(
            (f"puzzlelab generate {request} --seed {options.seed}", "", None, None)
            for request in ("hourmaze 30x30", "hourmaze 60x60", "masyu 25x25 --level hard")
        ),
        *(
            (f"puzzlelab why {WELLS}/instances/village10.lp {flags}", "", None, None)
            for flags in (
                f"--program {WELLS}/reference.lp",
                f"--program {WELLS}/submissions/too_strict.lp",
                f"--program {WELLS}/submissions/too_strict.lp --reference {WELLS}/reference.lp",
            )
        ),
        (f"puzzlelab grade masyu {ROOT / 'masyu/masyuKB.lp'}", "", None, None),
    ]
    given = [Path(path).resolve() for path in loading.expand(options.puzzles)]
    os.chdir(folder)  # or `python -m` would find this checkout first
    print("| Command | Puzzle | Takes | Beside it |", "Other checkout |" * bool(options.against))
    for command, name, make, beside in rows[: 1 if options.tiny else None]:
        if options.only in f"{command} {name}":
            path = [store(folder, "puzzle.txt", make(Random(options.seed)))] if make else []
            cells = [cell(timed(ROOT, command.split() + path, options))]
            cells += [
                f"`{beside}`: {cell(timed(ROOT, beside.split() + path, options))}" if beside else ""
            ]
            cells += (
                [cell(timed(options.against, command.split() + path, options))]
                if options.against
                else []
            )
            print(
                f"| `{command.replace(f'{ROOT}/', '')}` | {name} |",
                " | ".join(cells),
                "|",
                flush=True,
            )
    if not options.tiny and options.only in "puzzlelab rate growth on sparse Masyu":
        rating_growth(options)
    if given and options.only in "puzzlelab rate given puzzles":
        rating_of_given(given, options)


def rating_growth(options):
    """The CPU time of rating alone, without start-up and solving, on a small and a large board.

    These boards have several solutions. A puzzle with only one gets dearer suppositions until its
    first search, so they are also rated in that way. Small boards vary, so their mean counts.
    """
    random = Random(options.seed)
    large = dense_masyu(80, 0.3, random)
    small = [dense_masyu(26, 0.3, random) for _ in range(9)]
    answers = {puzzle: max(puzzle.answers(2), key=len) for puzzle in [large, *small]}

    def seconds(puzzle, is_unique):
        started = time.process_time()
        rating.of(puzzle, answers[puzzle], is_unique=is_unique)
        return time.process_time() - started

    for is_unique, manner in ((False, "with several solutions"), (True, "as if unique")):
        small_times, large_times = [], []
        for _ in range(options.repeat):
            small_times.append(statistics.mean(seconds(puzzle, is_unique) for puzzle in small))
            large_times.append(seconds(large, is_unique))
        for_small, for_large = statistics.median(small_times), statistics.median(large_times)
        print(
            f"| rating alone, {manner} | sparse 80×80 Masyu | {for_large:.2f} s |",
            f"26×26: {for_small:.2f} s, so {for_large / for_small:.1f}× |",
            flush=True,
        )


def rating_of_given(paths, options):
    """The total time of `rate`. The checkouts take turns on batches, so both meet the same load."""
    checkouts = [ROOT, options.against] if options.against else [ROOT]
    batch_size = 50
    totals = [0] * len(checkouts)
    for start in range(0, len(paths), batch_size):
        words = ["puzzlelab", "rate", *paths[start : start + batch_size]]
        runs = [timed(checkout, words, options) for checkout in checkouts]
        assert all(run.status is not None for run in runs), "give a higher --cutoff"
        assert len({run.output for run in runs}) == 1, "the ratings differ"
        for number, run in enumerate(runs):
            totals[number] += run.seconds
    cells = [f"{totals[0]:.2f} s", ""]
    if options.against:
        ours, other = totals
        cells.append(f"{other:.2f} s, so {ours / other:.2f}×")
    print(f"| `puzzlelab rate` | {len(paths)} given puzzles |", " | ".join(cells), "|", flush=True)


def lesson(options, folder):
    programs = [LESSON / "all_pairs.lp", LESSON / "one_root.lp", ROOT / "masyu/masyuKB.lp"]
    print("| Rules / time |", " | ".join(f"`{p.name}`" for p in programs), "|\n|---|---|---|---|")
    for side in (6,) if options.tiny else (6, 10, 15, 25):
        puzzle = lab.generate("masyu", side, side, level="hard", seed=options.seed)
        (instance := folder / "instance.lp").write_text(puzzle.facts())
        cells = []
        for program in programs:
            command = [sys.executable, "-m", "clingo", "--output=intermediate", program, instance]
            rules = subprocess.run(command, capture_output=True).stdout.count(b"\n1 ")
            run = timed(ROOT, ["masyu/decode.py", program, instance], options)
            assert run.status is None or not lab.check(puzzle, run.output)
            cells.append(f"{rules:,} / {cell(run).partition(',')[0]}")
        print(f"| {side}×{side} |", " | ".join(cells), "|", flush=True)


def masyu_class(place, size):
    for number in range(size):
        program = (LESSON / "one_root.lp").read_text().replace("link", f"link{number}")
        (place / f"{number}.lp").write_text(program)


def maze_class(place, size):
    """Each student has a SAT program and no ASP, so that any checkout runs the same half."""
    packed = place.with_suffix(".zip")
    pack = ["-m", "puzzlelab", "pack", "hourmaze", "--authors", "A", "-o", packed]
    subprocess.run([sys.executable, *pack], cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(packed) as archive:
        without_asp = [name for name in archive.namelist() if not name.endswith(".lp")]
        for number in range(size):
            archive.extractall(place / str(number), without_asp)


def asp_class(place, size):
    """Right programs in several styles, each of which is run on all ten instances."""
    styles = sorted((WELLS / "submissions").glob("right_*.lp"))
    for number in range(size):
        (place / f"{number}.lp").write_text(styles[number % len(styles)].read_text())


def class_(options, folder):
    size = 2 if options.tiny else 40
    options.cutoff = 600
    checkouts = [ROOT]
    headings = [f"{size} submissions on {os.cpu_count()} cores", "Takes"]
    if options.against:
        checkouts.append(Path(options.against).resolve())
        headings += ["Other checkout", "Ratio"]
    os.chdir(folder)  # or `python -m` would find this checkout first
    print("|", " | ".join(headings), "|")
    classes = {"masyu": masyu_class, "asp": asp_class, "hourmaze": maze_class}
    for kind, make_class in classes.items():
        if options.only not in kind:
            continue
        (folder / kind).mkdir()
        make_class(folder / kind, size)
        runs = []
        for number, checkout in enumerate(checkouts):
            out = folder / f"{kind}-marks-{number}"
            words = ["puzzlelab", "grade", kind, "--class", folder / kind, "-o", out]
            if kind == "asp":
                words += ["--reference", WELLS / "reference.lp", "--instances", WELLS / "instances"]
            runs.append(timed(checkout, words, options))
            rows = csv.DictReader((out / "marks.csv").read_text("utf-8-sig").splitlines())
            assert [row["verdict"] for row in rows] == ["correct"] * size
        cells = [cell(run) for run in runs]
        if options.against:
            ours, other = runs
            cells.append(f"{ours.seconds / other.seconds:.2f}")
        print(f"| {kind} |", " | ".join(cells), "|", flush=True)


_GRADE_IN_ONE_PROCESS = """
import sys, time, without_workers
started = time.process_time()
without_workers.lab("grade", "--jobs=1", "--no-sandbox", *sys.argv[1:])
print(time.process_time() - started)
"""


def growth(options, folder):
    """A class, and one ten times as large, by CPU time.

    The assignment is tiny and no worker is started, so that nothing hides the cost of the marks.
    """
    os.chdir(folder)
    env = os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}
    Path("instances").mkdir()
    Path("instances/three.lp").write_text("item(1..3).")
    Path("reference.lp").write_text("1 { pick(X) : item(X) } 1.\n#show pick/1.")
    runs = []
    for size in (1, 2) if options.tiny else (40, 400):
        download = f"class{size}.zip"
        with zipfile.ZipFile(download, "w") as archive:
            for number in range(size):
                program = "{ pick(X) : item(X) } = 1." + "\n:- pick(3)." * (number % 2)
                archive.writestr(f"S{number}_{number}_assignsubmission_file/a.lp", program)
        words = ["asp", "--reference=reference.lp", "--instances=instances", "--points=10"]
        words += ["--class", download, "-o", f"marks{size}"]
        run = measure.run([sys.executable, "-c", _GRADE_IN_ONE_PROCESS, *words], 600, env)
        runs.append(run._replace(seconds=float(run.output)))
        with zipfile.ZipFile(f"marks{size}/feedback.zip") as archive:
            assert len(archive.namelist()) == size
        print(f"| {size} submissions | {cell(runs[-1])} |", flush=True)
    small, large = runs
    memory = large.megabytes / small.megabytes if small.megabytes else 0
    print(f"| Growth | {large.seconds / small.seconds:.1f}× the time, {memory:.2f}× the memory |")


def hints(options, _folder):
    """The words are those of `hint --all`, which tells each step by itself."""
    searching, lengths = 0, []
    for path in (paths := loading.expand(options.puzzles)):
        output = measure.run([sys.executable, "-m", "puzzlelab", "hint", "--all", path], 600).output
        steps = re.findall(r"(?m)^\d+\. (.*)", output)
        searching += any("only search" in step for step in steps)
        lengths += [len(step.split()) for step in steps]
    short = sum(length < 40 for length in lengths) / len(lengths)
    print(f"{searching} of {len(paths)} puzzles need search; {len(lengths):,} steps")
    print(
        f"words: median {statistics.median(lengths)}, most {max(lengths)}, under 40 in {short:.1%}"
    )


TABLES = {"verbs": verbs, "lesson": lesson, "class": class_, "growth": growth, "hints": hints}
