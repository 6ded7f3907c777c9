"""Grading a program or an encoding that solves Hour Mazes. The rules judge its answers."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from puzzlecore import leftovers
from puzzlecore.child_process import Worker
from puzzlecore.errors import Failure
from puzzlelab import limits
from puzzlelab.debugging import finding
from puzzlelab.grading import answers, boards, judge, launching, processes
from puzzlelab.grading.grade import LAX, OK, Grade, Run
from puzzlelab.grading.judge import File
from puzzlelab.grading.launching import Launch
from puzzlelab.grading.processes import Ending
from puzzlelab.grading.settings import Settings, trouble
from puzzlelab.puzzle import Answer, Puzzle

_BUILD_SECONDS, _LAST_LINES, _MOST_SOLUTIONS = 120, 8, 250
Attempt = Callable[[str, Puzzle], Run]


def _built_in(settings: Settings) -> dict[str, Puzzle]:
    return {f"dom{n}.txt": maze for n, maze in enumerate(boards.mazes(settings.seed), start=1)}


def _runs(attempt: Attempt, mazes: Mapping[str, Puzzle]) -> Iterator[Run]:
    return (attempt(name, maze) for name, maze in mazes.items())


def _grade(name: str, runs: Sequence[Run], own: Sequence[Run], notes: Sequence[str] = ()) -> Grade:
    # To be slow on the teacher's puzzles, which may be large, is no fault.
    failed = [run for run in runs if run.verdict != "correct"]
    failed += [run for run in own if run.verdict not in ("correct", "timeout")]
    worst = min(failed, key=lambda run: run.verdict != "wrong", default=None)
    answered = [run for run in (*runs, *own) if run.verdict == "correct" or run.rules]
    rules = {n: LAX if any(n in run.rules for run in answered) else OK for n in (1, 2) if answered}
    remarks = [*notes, *(run.reason for run in (*runs, *own) if run.verdict == "correct")]
    return Grade(
        name,
        worst.verdict if worst else "correct",
        f"{worst.name}: {worst.reason}" if worst else None,
        runs=tuple(runs),
        own_runs=tuple(own),
        rules=rules,
        notes=tuple(dict.fromkeys(filter(None, remarks))),
    )


def _judged(name: str, maze: Puzzle, answer: Answer, seconds: float, note: str = "") -> Run:
    if broken := maze.violations(answer):
        shown, rules = finding.accepted(answer, broken[0]), frozenset(v.rule for v in broken)
        shown = shown._replace(words="Its answer:")
        return Run(name, maze, "wrong", reason=str(broken[0]), diagnosis=(shown,), rules=rules)
    return Run(name, maze, "correct", round(seconds, 3), note)


# An encoding over our predicates.


def grade_encoding(worker: Worker, file: File, settings: Settings) -> Grade:
    def attempt(name: str, maze: Puzzle) -> Run:
        try:
            found, seconds = limits.call(worker, settings.limits, judge.attempt_maze, file, maze)
        except (Failure, MemoryError) as error:
            worker.close()
            verdict, reason = trouble(error)
            return Run(name, maze, "crash" if verdict == "memory" else verdict, reason=reason)
        runs = [_judged(name, maze, answer, seconds) for answer in found]
        run = max(runs, key=lambda run: run.verdict == "wrong", default=None)
        if run is None and not maze.answers(1):
            return Run(name, maze, "correct", round(seconds, 3))
        if run is None or run.verdict == "wrong":
            run = run or Run(
                name, maze, "wrong", reason="the maze has a solution, but no answer set"
            )
            with suppress(Failure, MemoryError):
                arguments = file, maze, maze.answers(_MOST_SOLUTIONS)
                told = limits.call(worker, settings.limits, judge.diagnose_maze, *arguments)
                run = replace(run, diagnosis=tuple(told) or run.diagnosis)
        return run

    runs = list(_runs(attempt, _built_in(settings)))
    return _grade(file.name, runs, list(_runs(attempt, settings.puzzles)))


# A program in any language.


def grade_program(worker: Worker, launches: Sequence[Launch], settings: Settings) -> Grade:
    """By the first way to start it that prints hours for the first maze, or else by the first."""
    failures: dict[str, str] = {}
    for launch in launches if len(launches) > 1 else ():
        with suppress(OSError):
            grade = _grade_launch(worker, launch, settings, is_trial=True)
            if grade.runs and grade.runs[0].verdict in ("correct", "wrong"):
                failures.pop(launch.name, None)
                return replace(grade, notes=(*failures.values(), *grade.notes))
            failures.setdefault(launch.name, f"{launch.name} was tried first: {grade.reason}")
    return _grade_launch(worker, launches[0], settings, is_trial=False)


def _grade_launch(worker: Worker, launch: Launch, settings: Settings, is_trial: bool) -> Grade:
    with leftovers.new_folder() as scratch:
        copy = os.path.join(scratch, "submission")
        note = launching.copy(launch.root, copy)
        folder = launching.moved(launch.folder, launch.root, copy, must_exist=False)

        def run(command: Sequence[str], seconds: float) -> Ending:
            limit = settings.limits._replace(seconds=seconds)
            try:
                return processes.run(command, folder, limit, lambda: worker.dismissed)
            except OSError as error:
                cause = f"cannot run {os.path.basename(command[0])}: {error.strerror}"
                return Ending(None, 127, b"", cause.encode(), 0)

        before = _executables(copy)
        if launch.build and (built := run(launch.build, _BUILD_SECONDS)).status:
            reason = f"the build ({' '.join(launch.build)}) failed:\n{_end_of(built, scratch)}"
            return Grade(launch.name, "error", reason)
        command = [launching.moved(word, launch.root, copy) for word in launch.command]
        if not command:
            after = _executables(copy)
            made = sorted(
                after, key=lambda p: (after[p] == before.get(p), "hourmaze" not in p.lower())
            )
            if not made:
                return Grade(launch.name, "error", "the build made no program")
            command = made[:1]

        def attempt(name: str, maze: Puzzle) -> Run:
            path = os.path.join(scratch, os.path.splitext(os.path.basename(name))[0] + ".txt")
            with open(path, "wb") as stream:
                stream.write(str(maze).encode())
            ending = run([*command, path], settings.limits.seconds)
            result = _of_ending(name, maze, ending, settings)
            is_right = result.verdict == "correct"
            return result if is_right else replace(result, output=_end_of(ending, scratch))

        pending = _runs(attempt, _built_in(settings))
        runs = [next(pending)]
        if is_trial and runs[0].verdict not in ("correct", "wrong"):
            return _grade(launch.name, runs, ())
        return _grade(
            launch.name, [*runs, *pending], list(_runs(attempt, settings.puzzles)), [note]
        )


def _executables(folder: str) -> dict[str, int]:
    paths = (os.path.join(at, name) for at, _, names in os.walk(folder) for name in names)
    programs = (p for p in paths if os.path.isfile(p) and not p.endswith((".o", ".so", ".a")))
    return {path: os.stat(path).st_mtime_ns for path in programs if os.access(path, os.X_OK)}


def _end_of(ending: Ending, scratch: str) -> str:
    streams = (answers.plain(data[-4000:]).splitlines() for data in (ending.output, ending.errors))
    lines = [line.replace(scratch + os.sep, "") for text in streams for line in text[-_LAST_LINES:]]
    return "\n".join(f"  {line[:200].expandtabs().rstrip()}" for line in lines)


def _of_ending(name: str, maze: Puzzle, ending: Ending, settings: Settings) -> Run:
    if ending.trouble == "timeout":
        return Run(name, maze, "timeout", reason=f"no answer within {settings.limits.seconds:g} s")
    if ending.trouble == "output":
        return Run(
            name, maze, "output", reason=f"more than {processes.MAX_OUTPUT >> 20} MB of output"
        )
    if found := answers.find(maze, ending.output):
        return _judged(name, maze, found[0], ending.seconds, found[1])
    if 0 <= ending.status < 126 and b"Traceback" not in ending.errors and not maze.answers(1):
        return Run(name, maze, "correct", round(ending.seconds, 3))  # there are no hours to print
    if ending.status:
        ended = (
            f"killed by signal {-ending.status}" if ending.status < 0 else f"exit {ending.status}"
        )
        last_words = answers.plain(ending.errors).strip().splitlines()[-1:]
        return Run(name, maze, "crash", reason=": ".join([ended, *last_words])[:200])
    reason = f"the output has no {maze.rows} lines of {maze.columns} hours"
    return Run(name, maze, "unreadable", reason=reason)
