"""Grading a program in any language that solves Hour Mazes."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from puzzlecore import leftovers
from puzzlecore.child_process import Worker
from puzzlelab.grading import launching, processes
from puzzlelab.grading.grade import Grade, Run
from puzzlelab.grading.launching import Launch
from puzzlelab.grading.processes import Ending
from puzzlelab.grading.sandbox import Sandbox
from puzzlelab.grading.settings import Settings
from puzzlelab.kinds.hourmaze.grading import answers, mazes, reruns
from puzzlelab.kinds.hourmaze.grading.runs import grade_of, judged
from puzzlelab.limits import Limits
from puzzlelab.puzzle import Puzzle

_BUILD_SECONDS = 120
_CANNOT_RUN = 126  # from this exit status on, a shell says that it could not run the program
_NOT_FOUND = 127
_STACK_TRACES = (b"Traceback", b"Exception in thread", b"\n    at ")  # Python, Java and Node
# How much is shown of a failed run's output.
_LAST_BYTES = 4000
_LAST_LINES = 8
_LONGEST_LINE = 200


def grade_program(worker: Worker, launches: Sequence[Launch], settings: Settings) -> Grade:
    """Try each way to start the program, and keep the first that prints a grid.

    If none does, grade the first way, which is the likeliest.
    """
    if len(launches) > 1:
        failures: dict[str, str] = {}
        for launch in launches:
            with suppress(OSError):
                grade = _grade_launch(worker, launch, settings, is_trial=True)
                if grade.runs and _has_grid(grade.runs[0]):
                    failures.pop(launch.name, None)  # it only needed another folder
                    return replace(grade, notes=(*failures.values(), *grade.notes))
                failures.setdefault(launch.name, f"{launch.name} was tried first: {grade.reason}")
    return _grade_launch(worker, launches[0], settings, is_trial=False)


def _has_grid(run: Run) -> bool:
    return run.verdict in ("correct", "wrong")


@dataclass(frozen=True)
class _Workplace:
    """Where a copy of a submission is built and run."""

    worker: Worker
    limits: Limits
    scratch: str  # holds the copy and the mazes
    folder: str  # in the copy
    sandbox: Sandbox

    def execute(self, command: Sequence[str], seconds: float) -> Ending:
        limits = self.limits._replace(seconds=seconds)
        try:
            return processes.run(
                command, self.folder, limits, lambda: self.worker.dismissed, sandbox=self.sandbox
            )
        except OSError as error:
            cause = f"cannot run {os.path.basename(command[0])}: {error.strerror}"
            return Ending(None, _NOT_FOUND, output=b"", errors=cause.encode(), seconds=0)

    def run_on(self, command: Sequence[str], name: str, maze: Puzzle) -> Run:
        """Give the command a maze's file, and judge what it prints."""
        path = Path(self.scratch, Path(name).stem + ".txt")
        path.write_bytes(str(maze).encode())
        ending = self.execute([*command, str(path)], self.limits.seconds)
        run = _run_of(name, maze, ending, self.limits)
        if run.verdict == "correct":
            return run
        return replace(run, output=self.last_lines(ending))

    def last_lines(self, ending: Ending) -> str:
        """Return the end of both output streams, indented, and without the temporary path."""
        shown = []
        for stream in (ending.output, ending.errors):
            for line in answers.plain(stream[-_LAST_BYTES:]).splitlines()[-_LAST_LINES:]:
                short = line.replace(self.scratch + os.sep, "")[:_LONGEST_LINE]
                shown.append("  " + short.expandtabs().rstrip())
        return "\n".join(shown)


def _grade_launch(worker: Worker, launch: Launch, settings: Settings, is_trial: bool) -> Grade:
    """Copy, build and run. A trial ends after the first maze if that gave no grid."""
    with leftovers.new_folder() as scratch:
        copy = os.path.join(scratch, "submission")
        note = launching.copy(launch.root, copy)
        folder = launching.moved(launch.folder, launch.root, copy, must_exist=False)
        sandbox = settings.sandbox.reading(scratch).writing(copy)
        place = _Workplace(worker, settings.limits, scratch, folder, sandbox)

        before_build = _executables(copy)
        if launch.build:
            ending = place.execute(launch.build, _BUILD_SECONDS)
            if ending.status != 0:
                reason = f"the build ({' '.join(launch.build)}) failed:\n{place.last_lines(ending)}"
                return Grade(launch.name, "error", reason)
        command = [launching.moved(word, launch.root, copy) for word in launch.command]
        if not command:
            built = _built_program(before_build, _executables(copy))
            if built is None:
                return Grade(launch.name, "error", "the build made no program")
            command = [built]

        runs = []
        for name, maze in mazes.built_in(settings.seed).items():
            runs.append(place.run_on(command, name, maze))
            if is_trial and not _has_grid(runs[0]):
                return grade_of(launch.name, runs, [])
        own_runs = [place.run_on(command, name, maze) for name, maze in settings.puzzles.items()]
        return reruns.for_program(
            grade_of(launch.name, runs, own_runs, note), launch, command, copy
        )


def _executables(top: str) -> dict[str, int]:
    """Find the programs below a folder, each with the time of its last change."""
    found = {}
    for folder, _, names in os.walk(top):
        for name in names:
            path = os.path.join(folder, name)
            is_library = name.endswith((".o", ".so", ".a"))
            if launching.is_program(path) and not is_library:
                found[path] = os.stat(path).st_mtime_ns
    return found


def _built_program(before: dict[str, int], after: dict[str, int]) -> str | None:
    """Choose a program: one that the build changed, and of those one named as the assignment."""
    changed = [path for path in after if after[path] != before.get(path)]
    candidates = changed or list(after)
    for path in candidates:
        if "hourmaze" in path.lower():
            return path
    return candidates[0] if candidates else None


def _run_of(name: str, maze: Puzzle, ending: Ending, limits: Limits) -> Run:
    if ending.trouble == "timeout":
        return Run(name, maze, "timeout", reason=f"no answer within {limits.seconds:g} s")
    if ending.trouble == "output":
        reason = f"more than {processes.MAX_OUTPUT // 2**20} MB of output"
        return Run(name, maze, "output", reason=reason)
    printed = answers.find(maze, ending.output)
    if printed:
        return judged(name, maze, printed.answer, ending.seconds, printed.note)
    if _ended_on_purpose(ending) and not maze.answers(1):
        return Run(name, maze, "correct", round(ending.seconds, 3))  # there are no hours to print
    if ending.status != 0:
        return Run(name, maze, "crash", reason=_how_it_died(ending), exit_status=ending.status)
    reason = f"the output has no {maze.rows} lines of {maze.columns} hours"
    return Run(name, maze, "unreadable", reason=reason)


def _ended_on_purpose(ending: Ending) -> bool:
    """Tell a program that reports 'no solution', with any ordinary status, from one that died."""
    # An uncaught exception gives the status 1 too. Only its stack trace shows the difference.
    has_trace = any(trace in ending.errors for trace in _STACK_TRACES)
    return 0 <= ending.status < _CANNOT_RUN and not has_trace


def _how_it_died(ending: Ending) -> str:
    words = f"killed by signal {-ending.status}" if ending.status < 0 else f"exit {ending.status}"
    errors = answers.plain(ending.errors).strip().splitlines()
    if errors:
        words += f": {errors[-1]}"
    return words[:_LONGEST_LINE]
