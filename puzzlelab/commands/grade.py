"""puzzlelab grade."""

import argparse
import json
import os
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path

from puzzlecore.command import output
from puzzlecore.command.arguments import Files, Options, Parser, positive
from puzzlecore.errors import BAD_INPUT, DONE, NO, PuzzleError
from puzzlecore.processes.workers import Worker, in_order
from puzzlelab import loading
from puzzlelab.classroom import any_assignment, launching, marking, sandbox
from puzzlelab.classroom.grade import OWN_FILES, README, Mark
from puzzlelab.classroom.grader import Grader, Settings
from puzzlelab.classroom.marking import Task
from puzzlelab.classroom.marks import feedback, points
from puzzlelab.commands import grade_asp, shared
from puzzlelab.commands.mark_book import MarkBook
from puzzlelab.commands.shared import Table
from puzzlelab.judge.limits import DEFAULT_LIMITS, Limits
from puzzlelab.kinds.deliveries import GRADERS
from puzzlelab.puzzle import Puzzle

_EXAMPLE = """masyu masyu/masyuKB.lp
hourmaze -- python3 hourmaze.py
masyu mine.zip
masyu --class download.zip --puzzles exam -o marks
asp --expected solutions --instances instances mine.lp
asp --reference ref.lp --instances instances --class download.zip --points 10 -o marks"""


def _flags(parser: Parser) -> None:
    add = parser.add_argument
    add("kind", choices=[*GRADERS, grade_asp.NAME])
    meaning = ".lp or .zip files; for hourmaze, -- COMMAND"
    add("programs", nargs="*", action=Files, metavar="FILE", help=meaning)
    add("--class", dest="students", metavar="DIR", help="Moodle's download, or any folder")
    add("--puzzles", metavar="DIR", help="run every program on these puzzles too")
    add("--build", metavar="COMMAND", help="run this first, in a copy of the program's folder")
    add("-o", "--output", metavar="DIR", help="write marks.csv, feedback pages and feedback.zip")
    add("--points", type=_full_marks, metavar="N", help="propose points out of N in marks.csv")
    meaning = "write marks.csv with semicolons and decimal commas, as for Spanish Excel"
    add("--semicolons", action="store_true", help=meaning)
    add("--jobs", type=positive, metavar="N", help="grade N at a time (default: one for each core)")
    meaning = "make other test puzzles than the fixed ones"
    add("--seed", type=int, default=0, metavar="N", help=meaning)
    memory = DEFAULT_LIMITS.megabytes
    add("--memory-limit", type=positive, default=memory, metavar="MB", help=f"default: {memory}")
    add("--no-sandbox", action="store_true", help="run students' programs with all your rights")
    shared.add_json(parser)
    parser.add_time_limit(f"CPU time for each puzzle (default: {DEFAULT_LIMITS.seconds})")
    grade_asp.add_flags(parser, is_grading=True)


def _full_marks(text: str) -> float:
    number = points.number_in(text)
    if not number:
        raise argparse.ArgumentTypeError(f"{text} is not a number above 0")
    return number


def _grade(options: Options) -> int:
    request = grade_asp.request("grade", options)
    if request and options.puzzles:
        raise PuzzleError(f"puzzlelab grade: {options.kind} takes --instances, and not --puzzles")
    words = [*options.programs, *options.command]
    for flag in ("points", "semicolons"):
        if getattr(options, flag) and not options.output:
            raise PuzzleError(f"puzzlelab grade: --{flag} is for marks.csv; add -o DIR")
    settings = Settings(
        limits=Limits(options.time_limit or DEFAULT_LIMITS.seconds, options.memory_limit),
        seed=options.seed,
        puzzles=_teachers_puzzles(options),
    )
    private: Sequence[str] = ()
    if request:
        _require_one_thing_to_grade(options, words, takes_commands=False)
        grader, private = any_assignment.create(request, settings, words, output.note)
    else:
        grader = GRADERS[options.kind]
        _require_one_thing_to_grade(options, words, takes_commands=bool(grader.programs))
    settings = settings._replace(build=_build_command(options, grader))
    settings = settings._replace(sandbox=_sandbox(options, words, settings, private))
    if options.students:
        _require_marks_outside(options.students, options.output)
        work = marking.tasks_of_class(grader, options.students, settings)
    else:
        is_command = bool(options.command)
        work = marking.tasks_of_arguments(grader, words, is_command, settings, output.note)

    puzzles = list(settings.puzzles)
    book = None
    with ExitStack() as stack:
        if options.output:
            book = MarkBook(
                options.output, grader, puzzles, work, options.points, options.semicolons
            )
            stack.enter_context(book.saving_at_end())
        verdicts = _grade_all(options, grader, work, puzzles, book)
    if settings.sandbox.absence and not all(task.is_missing for task in work):
        output.note(f"the programs run with all your rights, as {settings.sandbox.absence}")
    if book:
        book.tell_what_to_check(is_class=bool(options.students))
    if any(task.is_missing for task in work):  # our user's mistake, and not the author's
        return BAD_INPUT
    if "unchecked" in verdicts and not options.students and not grader.programs:
        return BAD_INPUT  # the file that was named is for another solver
    return DONE if verdicts <= {"correct"} else NO


def _require_one_thing_to_grade(options: Options, words: list[str], takes_commands: bool) -> None:
    if words and options.students:
        problem = "two things to grade"
    elif not words and not options.students:
        problem = "nothing to grade"
    else:
        return
    expected = "-- COMMAND..." if takes_commands else "KB.lp..."
    raise PuzzleError(
        f"puzzlelab grade: {problem}; expected: grade {options.kind} {expected}, or --class DIR"
    )


def _require_marks_outside(students: str, marks: str | None) -> None:
    if marks and os.path.isdir(students):
        real = Path(os.path.realpath(marks))
        if any(folder.exists() and folder.samefile(students) for folder in (real, *real.parents)):
            raise PuzzleError(
                f"{marks}: the marks would be graded as students' work; "
                f"expected -o with a folder outside {students}"
            )


def _sandbox(
    options: Options, words: list[str], settings: Settings, also_private: Sequence[str]
) -> sandbox.Sandbox:
    """Return a sandbox that hides all that the arguments name."""
    private = [place for place in (options.students, options.puzzles, options.output) if place]
    private += [word for word in words if os.path.isdir(word) or word.lower().endswith(".zip")]
    private += also_private
    commands = [*words[:1], *settings.build[:1]]
    return sandbox.create(private, commands, is_wanted=not options.no_sandbox)


def _teachers_puzzles(options: Options) -> dict[str, Puzzle]:
    """Load the puzzles of --puzzles, by their names within that folder."""
    if not options.puzzles:
        return {}
    puzzles = {}
    for path in loading.expand([options.puzzles]):
        puzzle = shared.load(path)
        if puzzle.kind != options.kind:
            output.note(f"{path}: passed over, as it is the other kind of puzzle")
        elif path == options.puzzles:  # one file, and no folder
            puzzles[path] = puzzle
        else:
            puzzles[os.path.relpath(path, options.puzzles)] = puzzle
    if not puzzles:
        raise PuzzleError(f"{options.puzzles}: no {options.kind} puzzle here")
    return puzzles


def _build_command(options: Options, grader: Grader) -> list[str]:
    if not options.build:
        return []
    if not grader.programs:
        raise PuzzleError(f"puzzlelab grade: --build is for programs, not for a {grader.expects}")
    try:
        return launching.split(options.build)
    except ValueError as error:
        raise PuzzleError(f"puzzlelab grade: --build: {str(error).lower()}") from None


def _grade_all(
    options: Options, grader: Grader, work: list[Task], puzzles: list[str], book: MarkBook | None
) -> set[str]:
    """Do the tasks, several at a time, and return the verdicts that occur.

    Print a table as they end, and then the feedback.
    """
    finished = []

    def do(worker: Worker, number: int) -> Mark:
        mark = work[number].do(worker)
        # A name that was mistyped must not cost its student's earlier row.
        if book and not worker.dismissed and not work[number].is_missing:
            book.enter(number, mark)
        finished.append(number)
        output.progress(f"graded {len(finished)} of {len(work)}")
        return mark

    # A lone program gets a row for each puzzle. Otherwise each submission gets one.
    is_alone = len(work) == 1 and not options.students
    is_lone_program = is_alone and grader.programs is not None
    table = Table([task.name for task in work], _columns(grader, puzzles), options.json)
    at_a_time = options.jobs or os.cpu_count() or 1
    has_pages_instead = options.students and options.output
    verdicts = set()
    details = []
    output.progress(f"graded 0 of {len(work)}")
    # A worker's own process only unpacks. Each program is run in a new one.
    with closing(in_order(do, range(len(work)), at_a_time, renewal=len(work))) as marked:
        for mark in marked:
            if is_lone_program:
                _print_runs(mark, grader, options.json)
            else:
                table.add(_record(mark, grader), _cells(mark, grader, puzzles))
            verdicts.add(mark.grade.verdict)
            if not options.json and not has_pages_instead:
                # The error in a lone file says where it is by itself.
                is_lone_error = is_alone and mark.grade.verdict == "error"
                prefix = "" if is_lone_program or is_lone_error else f"{mark.submission}: "
                details.append(feedback.as_text(mark.grade, prefix))
                if grader.has_demands:
                    details.append(_unmet_demands(mark))
    for text in details:
        output.emit(output.printable_lines(text))
    return verdicts


def _unmet_demands(mark: Mark) -> str:
    text = ""
    if mark.demands.get(README, "yes") != "yes":
        text += f"\n{mark.submission}: there is no README.txt\n"
    if mark.demands.get(OWN_FILES) == "no":
        text += f"\n{mark.submission}: ASP is not in files of its own\n"
    return text


def _columns(grader: Grader, puzzles: list[str]) -> dict[str, int]:
    """Return the headings of the table of submissions, with their widths."""
    longest_verdict = "unreadable" if grader.programs else "correct"
    columns = dict.fromkeys(["verdict", *grader.timed_sizes], len(longest_verdict))
    if puzzles:
        columns["solved"] = len("solved")
    return columns | {one: max(len(one), len(longest_verdict)) for one in grader.columns}


def _cells(mark: Mark, grader: Grader, puzzles: list[str]) -> list[str]:
    """Return a submission's cells for those columns."""
    cells = [mark.grade.verdict]
    for size in grader.timed_sizes:
        time = mark.grade.time_at(size)
        cells.append(f"{time:.2f}s" if isinstance(time, float) else time or "-")
    if puzzles:
        cells.append(str(mark.grade.solved))
    cells += [mark.grade.columns.get(heading) or "-" for heading in grader.columns]
    return cells


def _record(mark: Mark, grader: Grader) -> dict[str, object]:
    grade = mark.grade
    record: dict[str, object] = {
        "file": mark.submission,
        "verdict": grade.verdict,
        "reason": grade.reason,
        "faults": [fault.details for fault in grade.faults],
        "seconds": {run.name: run.seconds for run in grade.runs if run.seconds is not None},
        "stopped": grade.stopped,
        "graded": grade.file,
        "solved": grade.solved,
        "puzzles": {run.name: run.seconds for run in grade.own_runs},
        "notes": grade.notes,
        "columns": dict(grade.columns),
        "sizes": {size: grade.time_at(size) for size in grader.timed_sizes},
    }
    files = [file for section in grade.sections if section.has_new_files for file in section.files]
    if files:
        record["files"] = {file.name: file.text for file in files}
    return record


def _print_runs(mark: Mark, grader: Grader, as_json: bool) -> None:
    """Print a row for each puzzle that one program was run on."""
    runs = [*mark.grade.runs, *mark.grade.own_runs]
    if not runs:  # as after a failed build
        if as_json:
            output.emit(json.dumps(_record(mark, grader)) + "\n")
        else:
            _print_columns(mark)
        return
    columns = {"size": 5, "verdict": 10, "seconds": 7, "reason": 0}
    table = Table([run.name for run in runs], columns, as_json)
    for run in runs:
        record = {
            "file": run.name,
            "size": run.size,
            "verdict": run.verdict,
            "seconds": run.seconds,
            "reason": run.reason,
            "puzzle": str(run.puzzle),
            "output": run.output,
            "columns": dict(mark.grade.columns),
        }
        if run.verdict == "correct":
            table.add(record, [run.size, run.verdict, f"{run.seconds:7.2f}", ""])
        else:
            table.add(record, [run.size, run.verdict, "-".rjust(7), run.reason])
    if not as_json:
        right = sum(run.verdict == "correct" for run in runs)
        output.emit(f"\n{right} of {len(runs)} correct\n")
        _print_columns(mark)


def _print_columns(mark: Mark) -> None:
    for heading, cell in mark.grade.columns.items():
        output.emit(f"{heading}: {cell}\n")


VERBS = {"grade": shared.Verb(_EXAMPLE, _flags, _grade)}
