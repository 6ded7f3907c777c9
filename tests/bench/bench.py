"""The benchmark. Solvers take turns on the same puzzles and one core, and every answer is checked.

python tests/bench/bench.py                     us and CP-SAT, on puzzles made on the spot
python tests/bench/bench.py FOLDER LIST.lst     on these puzzles
python tests/bench/bench.py --table tight       on mazes whose clues nearly fill or overfill hours
python tests/bench/bench.py --table encodings   the cardinality encodings and ASP, by maze size
python tests/bench/bench.py --table generate    the generator
python tests/bench/bench.py --table verbs       every verb on the shapes that are hard for it
python tests/bench/bench.py --table verbs --only given PUZZLES...   the total time of `rate`
python tests/bench/bench.py --table plain       plain clingo on hourmaze.lp, by CPU time
python tests/bench/bench.py --table lesson      the knowledge bases of docs/lesson.md
python tests/bench/bench.py --table class       marking forty submissions of each kind, on all cores
python tests/bench/bench.py --table growth      marking forty tiny submissions, and four hundred
python tests/bench/bench.py --table loop        `grade asp` beside a loop of clingo --outf=2
python tests/bench/bench.py --table mutants     how often `why` names the line that was spoiled
python tests/bench/bench.py --table play        the browser's page: its size, and a move's time
python tests/bench/bench.py --table hints PUZZLES...   how often reasoning searches; hints' lengths
"""

import argparse
import compileall
import os
import shutil
import statistics
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))
sys.path.append(str(ROOT / "tests"))
sys.path.append(str(ROOT / "tests/lab/page"))

import checking  # noqa: E402
import measure  # noqa: E402
import mutants  # noqa: E402
import plain  # noqa: E402
import playing  # noqa: E402
import tables  # noqa: E402
from shapes import random_maze, store, tight_maze  # noqa: E402

import puzzlelab as lab  # noqa: E402
from puzzlelab import loading  # noqa: E402
from puzzlelab.kinds.known import KINDS  # noqa: E402

PYTHON = sys.executable
# What the installed `hourmaze` command runs.
HOURMAZE = [
    PYTHON,
    "-c",
    f"import sys; sys.path[0] = {str(ROOT)!r}; "
    "from puzzlecore.hourmaze.__main__ import main; main()",
]
PUZZLELAB = [PYTHON, "-m", "puzzlelab"]
SOLVERS = {
    "ours": "hourmaze or decode.py",
    "asp": "hourmaze --asp",
    "no-binary": "hourmaze with the clasp inside the clingo package",
    "clingo": "plain `clingo 0` on the .lp files",
    "cpsat": "OR-Tools CP-SAT",
    "ours-warm": "ours, inside this process",
    "cpsat-warm": "CP-SAT, inside this process",
    "import": 'python -c "import clingo", the floor',
}


def own_puzzles(folder, tiny, seed):
    random = Random(seed)
    for side in (6,) if tiny else (10, 15, 20, 25, 30, 40):
        puzzle = lab.generate("masyu", side, side, level="easy", seed=seed)
        yield store(folder, f"masyu-{side}.txt", puzzle)
    for side in (6,) if tiny else (12, 24, 36, 48):
        for share in (0.12, 0.3):
            maze = random_maze(side, side, share, random)
            yield store(folder, f"maze-{side}-{share}.txt", maze)


def given_puzzles(arguments):
    for argument in arguments:
        if argument.endswith(".lst"):
            yield from (str(Path(argument).parent / n) for n in Path(argument).read_text().split())
        else:
            yield from loading.expand([argument])


def run_warm(solver, puzzle):
    if solver == "cpsat-warm":
        import peer

        solve = peer.SOLVERS[puzzle.kind]
    else:

        def solve(puzzle):
            return puzzle.answers(2)

    started = time.perf_counter()
    found = solve(puzzle)
    seconds = time.perf_counter() - started
    output = puzzle.format_answer(found[0]) if found else ""
    return measure.Run(seconds, 0, 0 if found else 1, output, "more than one" * (len(found) > 1))


def run_clingo(puzzle, folder, cutoff):
    rules = ROOT / ("masyu/masyuKB.lp" if puzzle.kind == "masyu" else "hourmaze.lp")
    (folder / "instance.lp").write_text(puzzle.facts())
    clingo = ["clingo"] if shutil.which("clingo") else [PYTHON, "-m", "clingo"]
    run = measure.run([*clingo, "0", "-V0", rules, folder / "instance.lp"], cutoff)
    if run.status is None:
        return run
    models = run.output.splitlines()[:-1]
    if not models:
        return run._replace(status=1, output="")
    output = f"{models[0]}\nSATISFIABLE\n"  # the empty loop is an empty line
    return run._replace(status=0, output=output, errors="more than one" * (len(models) > 1))


def run_solver(solver, puzzle, folder, cutoff):
    if solver.endswith("-warm"):
        return run_warm(solver, puzzle)
    if solver == "clingo":
        return run_clingo(puzzle, folder, cutoff)
    path = store(folder, "puzzle.txt", puzzle)
    if solver == "import":
        command = [PYTHON, "-c", "import clingo"]
    elif solver == "cpsat":
        command = [PYTHON, Path(__file__).with_name("peer.py"), puzzle.kind, path]
    elif puzzle.kind == "masyu":
        (folder / "instance.lp").write_text(puzzle.facts())
        command = [
            PYTHON,
            ROOT / "masyu/decode.py",
            ROOT / "masyu/masyuKB.lp",
            folder / "instance.lp",
        ]
    else:
        command = [*HOURMAZE, path, *["--asp"] * (solver == "asp")]
    return measure.run(
        command, cutoff, os.environ | {"PATH": ""} if solver == "no-binary" else None
    )


def verdict(puzzle, run):
    """'none', 'unique' or 'several', once the independent checker has accepted the answer."""
    if run.status == 1 and not run.output:
        return "none"
    assert run.status == 0, run.errors
    assert not lab.check(puzzle, run.output), "a wrong answer"
    return "several" if "more than one" in run.errors else "unique"


def compare(paths, options, folder):
    solvers, results = options.solvers.split(","), {}
    print(f"{'seconds':34}", *(f"{solver:>10}" for solver in solvers))
    for path in paths:
        puzzle = lab.load(path)
        turns = [
            [run_solver(solver, puzzle, folder, options.cutoff) for solver in solvers]
            for _ in range(options.repeat)
        ]
        runs = [
            sorted(r, key=lambda run: run.seconds)[len(r) // 2] for r in zip(*turns, strict=True)
        ]
        answered = [
            r for s, r in zip(solvers, runs, strict=True) if r.status is not None and s != "import"
        ]
        verdicts = {verdict(puzzle, run) for run in answered}
        assert len(verdicts) <= 1, f"{path}: the solvers disagree: {verdicts}"
        results.setdefault(puzzle.title, []).append(runs)
        cells = (f"{run.seconds:9.3f}{'+' if run.status is None else ' '}" for run in runs)
        print(f"{Path(path).name:35}", *cells, *verdicts, flush=True)
    for title, rows in results.items():
        summarise(f"{title} ({len(rows)})", solvers, list(zip(*rows, strict=True)))


def summarise(title, solvers, columns):
    """The last two figures are a solver's time over the first solver's."""
    headings = ("total", "median", "slowest", "peak MB", "cut off", "ratio", "least ratio")
    print(f"\n{title:16}", *(f"{heading:>11}" for heading in headings))
    for solver, runs in zip(solvers, columns, strict=True):
        times, first = [run.seconds for run in runs], [run.seconds for run in columns[0]]
        print(
            f"{solver:16}",
            *(f"{figure(times):11.3f}" for figure in (sum, statistics.median, max)),
            f"{max(run.megabytes for run in runs) or '-':>11.4}",
            f"{sum(run.status is None for run in runs):11}",
            f"{sum(times) / sum(first):11.2f}",
            f"{min(a / b for a, b in zip(times, first, strict=True)):11.2f}",
        )


def tight(options, folder):
    """Compare the solvers on tight mazes, those without a solution apart from the others."""
    shapes = list(product((24, 36), (0.26, 0.5), (-1, 0, 3, 8)))
    unsolvable, solvable = [], []
    for seed, (side, share, slack) in enumerate(shapes[:1] if options.tiny else shapes):
        maze = tight_maze(side, share, slack, Random(options.seed + seed))
        path = store(folder, f"maze-{side}-{share}-slack{slack}.txt", maze)
        if maze.answers(1):
            solvable.append(path)
        else:
            unsolvable.append(path)
    compare(unsolvable, options, folder)
    compare(solvable, options, folder)


def encodings(options, folder):
    routes = {
        "textbook": ["--encoding=combinations", "--no-prune"],
        **{name: [f"--encoding={name}"] for name in ("combinations", "totalizer", "native")},
        "ASP": ["--asp"],
    }
    print("| Maze |", " | ".join(routes), "|\n" + "|---" * (len(routes) + 1) + "|")
    sizes = [(6, 4), (6, 6), (8, 6), (9, 8), (12, 12), (24, 24), (60, 60), (120, 120)]
    for columns, rows in sizes[: 1 if options.tiny else None]:
        maze = random_maze(columns, rows, 0.12, Random(options.seed))
        path, cells = store(folder, "maze.txt", maze), []
        for flags in routes.values():
            command = [*HOURMAZE, path, "--stats", *flags]
            runs = [measure.run(command, options.cutoff) for _ in range(options.repeat)]
            run = sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]
            if run.status in (None, 2):
                cells.append("refused" if run.status else f"over {options.cutoff:g} s")
                continue
            assert verdict(maze, run) != "none"
            stats = dict(line.split(": ", 1) for line in run.errors.splitlines())
            clauses = f"{int(stats['clauses']):,} / " if "clauses" in stats else ""
            cells.append(f"{clauses}{run.seconds:.2f} s")
        print(f"| {columns}×{rows} |", " | ".join(cells), "|", flush=True)


def generate(options, _folder):
    requests = [("hourmaze", "12x12"), ("masyu", "10x10"), ("masyu", "15x15"), ("masyu", "25x25")]
    print("| Median / slowest | easy | medium | hard |\n|---|---|---|---|")
    for name, size in requests[: 1 if options.tiny else None]:
        cells = []
        for level in ("easy", "medium", "hard"):
            times = []
            for seed in range(options.seed, options.seed + options.repeat):
                command = [*PUZZLELAB, "generate", name, size, "--level", level, "--seed", seed]
                run = measure.run(command, 300, os.environ | {"PYTHONPATH": str(ROOT)})
                puzzle = lab.parse(run.output)
                assert run.status == 0 and len(puzzle.answers(2)) == 1
                times.append(run.seconds)
            cells.append(f"{statistics.median(times):.2f} / {max(times):.2f} s")
        print(
            f"| {KINDS[name].puzzle.title} {size.replace('x', '×')} |",
            " | ".join(cells),
            "|",
            flush=True,
        )


TABLES = {
    "encodings": encodings,
    "generate": generate,
    "loop": checking.loop,
    "mutants": mutants.table,
    "plain": plain.plain,
    "play": playing.play,
    "tight": tight,
    **tables.TABLES,
}


def main():
    listing = "".join(f"\n  {name:12}{meaning}" for name, meaning in SOLVERS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"solvers:{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("puzzles", nargs="*", help="files, folders, or .lst files of relative paths")
    add("--solvers", default="ours,cpsat", help="separated by commas (default: ours,cpsat)")
    add("--table", choices=TABLES)
    add(
        "--against",
        metavar="DIR",
        help="for verbs, class and plain: another checkout, side by side",
    )
    add(
        "--only",
        default="",
        metavar="WORD",
        help="for verbs, class and mutants: just the rows with this word",
    )
    add("--cutoff", type=float, default=10, help="seconds for one process (default: 10)")
    add("--repeat", type=int, default=1, help="runs of each, of which the median counts")
    add("--seed", type=int, default=1)
    add("--tiny", action="store_true", help="only show that the benchmark works")
    options = parser.parse_args()
    if unknown := set(options.solvers.split(",")) - set(SOLVERS):
        parser.error(f"unknown solver: {', '.join(unknown)}")

    if options.table not in ("class", "loop", "plain", "play"):
        measure.use_one_core()
    # As after an installation, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_file(ROOT / "hourmaze.py", quiet=1)
    for package in ("masyu", "puzzlecore", "puzzlelab"):
        compileall.compile_dir(ROOT / package, quiet=1)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if options.table:
            TABLES[options.table](options, folder)
        elif options.puzzles:
            compare(given_puzzles(options.puzzles), options, folder)
        else:
            compare(own_puzzles(folder, options.tiny, options.seed), options, folder)


if __name__ == "__main__":
    main()
