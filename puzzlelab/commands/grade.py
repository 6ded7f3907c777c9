"""puzzlelab grade."""

import json
import os
import shlex
import threading
from collections.abc import Callable
from contextlib import closing
from functools import partial

from puzzlecore.child_process import Worker
from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser, positive
from puzzlecore.errors import BAD_INPUT, DONE, NO, PuzzleError
from puzzlelab import loading, pool
from puzzlelab.commands import shared
from puzzlelab.commands.table import Table
from puzzlelab.grading import boards, feedback, jobs, marks
from puzzlelab.grading.grade import Grade
from puzzlelab.grading.marking import Mark
from puzzlelab.grading.settings import Settings
from puzzlelab.limits import Limits
from puzzlelab.puzzle import Puzzle

EXAMPLE = """masyu masyu/masyuKB.lp
hourmaze -- python3 hourmaze.py
masyu mine.zip
masyu --class download.zip --puzzles exam -o marks"""


def add_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=("hourmaze", "masyu"))
    add("programs", nargs="*", metavar="FILE", help=".lp or .zip files; for hourmaze, -- COMMAND")
    add("--class", dest="students", metavar="DIR", help="Moodle's download, or any folder")
    add("--puzzles", metavar="DIR", help="run every program on these puzzles too")
    add("--build", metavar="COMMAND", help="run this first, in a copy of the program's folder")
    add("-o", "--output", metavar="DIR", help="write marks.csv and a feedback page for each")
    add("--jobs", type=positive, metavar="N", help="grade N at a time (default: one for each core)")
    add(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="make other test puzzles than the fixed ones",
    )
    add("--memory-limit", type=positive, default=2048, metavar="MB", help="default: 2048")
    shared.add_json(parser)
    parser.add_time_limit("CPU time for each puzzle (default: 10)")


def _settings(options: Options) -> Settings:
    puzzles: dict[str, Puzzle] = {}
    for path in loading.expand([options.puzzles]) if options.puzzles else ():
        if (puzzle := shared.load(path)).kind == options.kind:
            puzzles[os.path.relpath(path, options.puzzles) if path != options.puzzles else path] = (
                puzzle
            )
        else:
            output.note(f"{path}: passed over, as it is the other kind of puzzle")
    if options.puzzles and not puzzles:
        raise PuzzleError(f"{options.puzzles}: no {options.kind} puzzle here")
    if options.build and options.kind == "masyu":
        raise PuzzleError("puzzlelab grade: --build is for hourmaze programs")
    try:
        build = shlex.split(options.build or "")
    except ValueError as error:
        raise PuzzleError(f"puzzlelab grade: --build: {str(error).lower()}") from None
    return Settings(
        Limits(options.time_limit or 10, options.memory_limit), options.seed, puzzles, build
    )


def run(options: Options) -> int:
    words = [*options.programs, *options.command]
    if bool(words) == bool(options.students):
        expected = "KB.lp..." if options.kind == "masyu" else "-- COMMAND..."
        raise PuzzleError(
            f"puzzlelab grade: {'two things' if words else 'nothing'} to grade; "
            f"expected: grade {options.kind} {expected}, or --class DIR"
        )
    settings = _settings(options)
    if options.students:
        work = jobs.of_class(options.kind, options.students, options.output, settings)
    else:
        work = jobs.of_arguments(options.kind, words, bool(options.command), settings, output.note)
    names = [job.name for job in work]
    keep = _keeper(options, names, list(settings.puzzles))

    def do(worker: Worker, number: int) -> Mark:
        mark = work[number].do(worker)
        if not worker.dismissed:
            keep(number, mark)
        return mark

    is_one_program = options.kind == "hourmaze" and len(work) == 1 and not options.students
    show = partial(_print_runs, options.json) if is_one_program else _row_printer(options, names)
    done: list[Mark] = []
    output.progress(f"graded 0 of {len(work)}")
    with closing(
        pool.in_order(do, range(len(work)), options.jobs or os.cpu_count() or 1)
    ) as marked:
        for mark in marked:
            show(mark)
            done.append(mark)
    if not options.json and not (options.students and options.output):
        told = "".join(_details(mark, is_one_program) for mark in done)
        output.emit(output.printable_lines(told))
    if any(job.is_missing for job in work):  # our user's mistake, and not the author's
        return BAD_INPUT
    return DONE if all(mark.grade.verdict == "correct" for mark in done) else NO


def _keeper(options: Options, names: list[str], puzzles: list[str]) -> Callable[[int, Mark], None]:
    """Writes each mark as soon as it is known, so that Ctrl-C keeps the finished ones."""
    finished: dict[int, tuple[Mark, str]] = {}
    pages, lock = marks.page_names(names), threading.Lock()
    if options.output:
        files.make_folder(options.output)

    def keep(number: int, mark: Mark) -> None:
        with lock:
            finished[number] = mark, pages[number]
            if options.output:
                page = feedback.page(mark).encode(errors="replace")
                files.write_whole(os.path.join(options.output, pages[number]), page)
                table = marks.table(options.kind, [finished[n] for n in sorted(finished)], puzzles)
                files.write_whole(os.path.join(options.output, "marks.csv"), table)
            output.progress(f"graded {len(finished)} of {len(names)}")

    return keep


def _details(mark: Mark, is_one_program: bool) -> str:
    demands = {
        "there is no README.txt": mark.has_readme,
        "ASP is not in files of its own": mark.asp_stands_alone,
    }
    name = "" if is_one_program else mark.submission
    unmet = "".join(
        f"\n{mark.submission}: {words}\n" for words, met in demands.items() if met is False
    )
    return feedback.as_text(name, mark.grade) + unmet


def _row_printer(options: Options, names: list[str]) -> Callable[[Mark], None]:
    sides = boards.TIMED_SIDES if options.kind == "masyu" else ()
    columns = {"verdict": 7 if sides else 10} | {f"{n}x{n}": 7 for n in sides}
    table = Table(names, columns | ({"solved": 6} if options.puzzles else {}), options.json)

    def show(mark: Mark) -> None:
        grade = mark.grade
        cells = [r.verdict if r.seconds is None else f"{r.seconds:.2f}s" for r in grade.runs]
        solved = [grade.solved] * bool(options.puzzles)
        table.add(_record(mark, grade), [grade.verdict, *[*cells, *"-" * 5][: len(sides)], *solved])

    return show


def _record(mark: Mark, grade: Grade) -> dict[str, object]:
    return {
        "file": mark.submission,
        "verdict": grade.verdict,
        "reason": grade.reason,
        "faults": [feedback.fault_record(fault) for fault in grade.faults],
        "seconds": {run.name: run.seconds for run in grade.runs if run.seconds is not None},
        "stopped": grade.stopped,
        "graded": grade.file,
        "solved": grade.solved,
        "puzzles": {run.name: run.seconds for run in grade.own_runs},
        "notes": grade.notes,
    }


def _print_runs(as_json: bool, mark: Mark) -> None:
    runs = [*mark.grade.runs, *mark.grade.own_runs]
    columns = {"size": 5, "verdict": 10, "seconds": 7, "reason": 0}
    table = Table([run.name for run in runs] or [""], columns, as_json)
    for run in runs:
        size, is_right = f"{run.puzzle.columns}x{run.puzzle.rows}", run.verdict == "correct"
        record = {"file": run.name, "size": size, "verdict": run.verdict, "seconds": run.seconds}
        details = {"reason": run.reason, "puzzle": str(run.puzzle), "output": run.output}
        seconds = f"{run.seconds:7.2f}" if is_right else "      -"
        table.add(record | details, [size, run.verdict, seconds, "" if is_right else run.reason])
    if as_json and not runs:
        output.emit(json.dumps(_record(mark, mark.grade)) + "\n")
    elif runs and not as_json:
        output.emit(f"\n{sum(run.verdict == 'correct' for run in runs)} of {len(runs)} correct\n")
