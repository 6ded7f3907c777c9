"""Grading a program in any language that solves Hour Mazes."""

import os
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import launching, processes
from puzzlelab.classroom.grade import Grade, Run
from puzzlelab.classroom.launching import Launch
from puzzlelab.classroom.processes import Ending
from puzzlelab.classroom.sandbox import Sandbox
from puzzlelab.classroom.settings import Settings
from puzzlelab.judge.limits import Limits
from puzzlelab.kinds.hourmaze.assignment import answers, mazes, reruns, stand_ins
from puzzlelab.kinds.hourmaze.assignment.runs import grade_of, judged
from puzzlelab.kinds.hourmaze.assignment.start_up_hook import solver_named
from puzzlelab.puzzle import Puzzle

NO_HALF = ""  # of a program that started no solver

_BUILD_SECONDS = 120
_MOST_BUILT_PROGRAMS = 6
_CANNOT_RUN = 126  # from this exit status on, a shell says that it could not run the program
_NOT_FOUND = 127
_STACK_TRACES = (b"Traceback", b"Exception in thread", b"\n    at ")  # Python, Java and Node
# How much is shown of a failed run's output.
_LAST_BYTES = 4000
_LAST_LINES = 8
_LONGEST_LINE = 200


class Attempt(NamedTuple):
    """What came of starting one program of a delivery."""

    launch: Launch
    grade: Grade
    half: str = NO_HALF  # by the solver that it started
    is_cut_short: bool = False  # it was given only the first maze
    is_empty: bool = False  # its build went well, and made no program

    @property
    def has_grid(self) -> bool:
        """Whether it printed hours for the first maze."""
        return bool(self.grade.runs) and _has_grid(self.grade.runs[0])


def attempt(worker: Worker, launch: Launch, settings: Settings, settled: Set[str]) -> list[Attempt]:
    """Build, and try each program that results. A build that fails is an attempt too.

    A program gets only the first maze if it prints no grid, or if its half is among `settled`.
    """
    attempts: list[Attempt] = []
    with _workplace(worker, launch, settings, is_watched=True) as place:
        built = _build(place, launch)
        if built.failure:
            attempts.append(Attempt(launch, built.failure, is_empty=built.is_empty))
        for name, command in built.commands.items():
            first = _first_run(place, command, settings)
            half = stand_ins.take_half(place.watch)
            is_taken = any(half and one.half == half and one.has_grid for one in attempts)
            is_cut_short = half in settled or is_taken or not _has_grid(first)
            if is_cut_short:
                grade = grade_of(name, [first], [])
            else:
                grade = _grade_rest(place, name, command, first, settings)
                later_half = stand_ins.take_half(place.watch)
                half = half or later_half  # the first maze may need no search
            attempts.append(Attempt(launch, grade, half, is_cut_short))
    return attempts


def finish(worker: Worker, tried: Attempt, settings: Settings) -> Grade:
    """Return the grade of an attempt's program on all the mazes."""
    if not tried.is_cut_short:
        return tried.grade
    name = tried.grade.file
    with _workplace(worker, tried.launch, settings, is_watched=True) as place:
        built = _build(place, tried.launch)
        if name not in built.commands:
            return Grade(name, "error", "a second build did not make the same program")
        return _grade_rest(place, name, built.commands[name], tried.grade.runs[0], settings)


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
    launch: Launch
    limits: Limits
    scratch: str  # holds the copy and the mazes
    folder: str  # in the copy
    sandbox: Sandbox
    copy: str
    note: str  # on what was not copied
    watch: str  # the folder of the stand-ins for the solvers
    variables: Mapping[str, str]  # which lead a program to them

    def execute(
        self, command: Sequence[str], seconds: float, variables: Mapping[str, str]
    ) -> Ending:
        limits = self.limits._replace(seconds=seconds)
        try:
            return processes.run(
                command,
                self.folder,
                limits,
                lambda: self.worker.dismissed,
                sandbox=self.sandbox,
                variables=variables,
            )
        except OSError as error:
            cause = f"cannot run {os.path.basename(command[0])}: {error.strerror}"
            return Ending(None, _NOT_FOUND, output=b"", errors=cause.encode(), seconds=0)

    def run_on(self, command: Sequence[str], name: str, maze: Puzzle) -> Run:
        """Give the command a maze's file, and judge what it prints."""
        path = Path(self.scratch, Path(name).stem + ".txt")
        path.write_bytes(str(maze).encode())
        ending = self.execute([*command, str(path)], self.limits.seconds, self.variables)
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


@contextmanager
def _workplace(
    worker: Worker, launch: Launch, settings: Settings, is_watched: bool
) -> Iterator[_Workplace]:
    """Copy a submission to a temporary folder. `is_watched`: record the solvers that it starts."""
    with leftovers.new_folder() as scratch:
        copy = os.path.join(scratch, "submission")
        note = launching.copy(launch.root, copy)
        folder = launching.moved(launch.folder, launch.root, copy, must_exist=False)
        sandbox = settings.sandbox.reading(scratch).writing(copy)
        watch = os.path.join(scratch, "solvers")
        variables = {}
        if is_watched:
            variables = stand_ins.install(watch)
            stand_ins.cover_delivered_solvers(copy, watch)
            sandbox = sandbox.writing(watch)
        yield _Workplace(
            worker, launch, settings.limits, scratch, folder, sandbox, copy, note, watch, variables
        )


class _Built(NamedTuple):
    commands: dict[str, list[str]]  # by the name under which each is graded, the likeliest first
    failure: Grade | None = None  # a build that fails may still have made some programs
    is_empty: bool = False  # the failure is only that it made none


def _build(place: _Workplace, launch: Launch) -> _Built:
    """Run the build, if there is one, and find the commands to try."""
    before = _executables(place.copy)
    failure = None
    if launch.build:
        tools = stand_ins.install_for_build(os.path.join(place.scratch, "tools"))
        ending = place.execute(launch.build, _BUILD_SECONDS, tools)
        if ending.status != 0:
            reason = f"the build ({' '.join(launch.build)}) failed:\n{place.last_lines(ending)}"
            failure = Grade(launch.name, "error", reason)
    if launch.command:
        if failure:
            return _Built({}, failure)
        command = [launching.moved(word, launch.root, place.copy) for word in launch.command]
        return _Built({launch.name: [*command, *launch.flags]})

    after = _executables(place.copy)
    programs = [path for path in after if after[path] != before.get(path)]
    if not programs and not failure:  # the makefile may stand beside a script
        programs = [path for path in after if Path(path).is_relative_to(place.folder)]
        if not programs:
            return _Built(
                {}, Grade(launch.name, "error", "the build made no program"), is_empty=True
            )
    programs.sort(key=lambda path: ("hourmaze" not in os.path.basename(path).lower(), path))
    commands = {}
    for path in programs[:_MOST_BUILT_PROGRAMS]:
        name = launch.name
        if failure or len(programs) > 1:
            name += f" ({Path(os.path.relpath(path, place.folder)).as_posix()})"
        commands[name] = [path, *launch.flags]
    return _Built(commands, failure)


def _grade_launch(worker: Worker, launch: Launch, settings: Settings, is_trial: bool) -> Grade:
    """Copy, build and run a command. A trial ends after the first maze if that gave no grid."""
    with _workplace(worker, launch, settings, is_watched=False) as place:
        built = _build(place, launch)
        if built.failure:
            return built.failure
        command = next(iter(built.commands.values()))
        first = _first_run(place, command, settings)
        if is_trial and not _has_grid(first):
            return grade_of(launch.name, [first], [])
        return _grade_rest(place, launch.name, command, first, settings)


def _first_run(place: _Workplace, command: Sequence[str], settings: Settings) -> Run:
    name, maze = next(iter(mazes.built_in(settings.seed).items()))
    return place.run_on(command, name, maze)


def _grade_rest(
    place: _Workplace, file: str, command: Sequence[str], first: Run, settings: Settings
) -> Grade:
    """Run the command on the other built-in mazes and on the teacher's, and sum up."""
    runs = [first]
    for name, maze in mazes.built_in(settings.seed).items():
        if name != first.name:
            runs.append(place.run_on(command, name, maze))
    own_runs = [place.run_on(command, name, maze) for name, maze in settings.puzzles.items()]
    grade = grade_of(file, runs, own_runs, place.note)
    return reruns.for_program(grade, place.launch, command, place.copy)


def _executables(top: str) -> dict[str, int]:
    """Find the programs below a folder, each with the time of its last change."""
    found = {}
    for folder, _, names in os.walk(top):
        for name in names:
            path = os.path.join(folder, name)
            is_library = name.endswith((".o", ".so", ".a"))
            is_solver = bool(solver_named(name.removeprefix(stand_ins.COVERED)))
            if launching.is_program(path) and not is_library and not is_solver:
                found[path] = os.stat(path).st_mtime_ns
    return found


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
