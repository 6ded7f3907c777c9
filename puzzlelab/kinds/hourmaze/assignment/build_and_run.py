"""Building a program in any language, and trying it out on the test mazes."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from puzzlecore.processes import leftovers
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import launching
from puzzlelab.classroom.grade import Grade, Rerun, Run
from puzzlelab.classroom.grader import Settings
from puzzlelab.classroom.launching import Ending, Launch
from puzzlelab.classroom.marks import feedback
from puzzlelab.classroom.sandbox import is_within
from puzzlelab.judge import limits
from puzzlelab.kinds.hourmaze.assignment import answers, mazes, watching_solvers
from puzzlelab.kinds.hourmaze.assignment.start_up_hook import solver_named
from puzzlelab.puzzle import Puzzle

NO_HALF = ""  # of a program that started no solver

_BUILD_SECONDS = 120
_MOST_BUILT_PROGRAMS = 6
_NOT_FOUND = 127  # a shell's exit status for a program that is not there
# How much is shown of a failed run's output.
_LAST_BYTES = 4000
_LAST_LINES = 8
_EXPECTED = "A right program prints hours that keep the rules, or none if there is no solution."


class Tryout(NamedTuple):
    """What came of starting one program of a delivery."""

    launch: Launch
    grade: Grade
    half: str = NO_HALF  # by the solver that it started
    is_cut_short: bool = False  # it was given only the first maze
    is_empty: bool = False  # its build went well, and made no program

    @property
    def has_grid(self) -> bool:
        """Whether it printed hours for the first maze."""
        return bool(self.grade.runs) and answers.has_grid(self.grade.runs[0])


def try_out(worker: Worker, launch: Launch, settings: Settings, settled: Set[str]) -> list[Tryout]:
    """Build, and try each program that results. A build that fails is a tryout too.

    A program gets only the first maze if it prints no grid, or if its half is among `settled`.
    """
    tryouts: list[Tryout] = []
    with _workplace(worker, launch, settings, is_delivery=True) as place:
        built = _build(place)
        if built.failure:
            tryouts.append(Tryout(launch, built.failure, is_empty=built.is_empty))
        watching_solvers.take_half(place.watch)  # what the build started tells nothing
        for name, command in built.commands.items():
            first = place.first_run(command)
            half = watching_solvers.take_half(place.watch)
            is_taken = any(half and one.half == half and one.has_grid for one in tryouts)
            is_cut_short = half in settled or is_taken or not answers.has_grid(first)
            if is_cut_short:
                grade = answers.grade_of(name, [first], [])
            else:
                grade = place.grade(name, command, first)
                later_half = watching_solvers.take_half(place.watch)
                half = half or later_half  # the first maze may need no search
            tryouts.append(Tryout(launch, grade, half, is_cut_short))
    return tryouts


def finish(worker: Worker, tried: Tryout, settings: Settings) -> Grade:
    """Return the grade of a tryout's program on all the mazes."""
    if not tried.is_cut_short:
        return tried.grade
    name = tried.grade.file
    with _workplace(worker, tried.launch, settings, is_delivery=True) as place:
        built = _build(place)
        if name not in built.commands:
            return Grade(name, "error", "a second build did not make the same program")
        return place.grade(name, built.commands[name], tried.grade.runs[0])


def grade_command(worker: Worker, launches: Sequence[Launch], settings: Settings) -> Grade:
    """Grade a typed command in the first of its folders where it prints a grid.

    If it prints none, grade it in the first, which is the likeliest.
    """
    for launch in launches:
        with _workplace(worker, launch, settings, is_delivery=False) as place:
            built = _build(place)
            if built.failure:
                if len(launches) == 1:
                    return built.failure
                continue
            command = built.commands[launch.name]
            first = place.first_run(command)
            if answers.has_grid(first) or len(launches) == 1:
                return place.grade(launch.name, command, first)
    return grade_command(worker, launches[:1], settings)


@dataclass(frozen=True)
class _Workplace:
    """Where a copy of a submission is built and run."""

    worker: Worker
    launch: Launch
    settings: Settings  # whose sandbox shows the copy
    scratch: str  # holds the copy and the mazes
    copy: str
    note: str  # on what was not copied
    watch: str  # the folder of the stand-ins
    variables: Mapping[str, str]  # which lead a program to them

    @property
    def folder(self) -> str:
        """Where in the copy the commands run."""
        inside = os.path.relpath(self.launch.folder, self.launch.root)
        return os.path.normpath(os.path.join(self.copy, inside))

    def execute(self, command: Sequence[str], seconds: float) -> Ending:
        try:
            return launching.run(
                command,
                self.folder,
                self.settings.limits._replace(seconds=seconds),
                lambda: self.worker.dismissed,
                sandbox=self.settings.sandbox,
                variables=self.variables,
            )
        except OSError as error:
            cause = f"cannot run {os.path.basename(command[0])}: {error.strerror}"
            return Ending(None, _NOT_FOUND, output=b"", errors=cause.encode(), seconds=0)

    def run_on(self, command: Sequence[str], name: str, maze: Puzzle) -> Run:
        """Give the command a maze's file, and judge what it prints."""
        path = Path(self.scratch, Path(name).stem + ".txt")
        path.write_bytes(str(maze).encode())
        ending = self.execute([*command, str(path)], self.settings.limits.seconds)
        run = answers.run_of(name, maze, ending, self.settings.limits.seconds, self._has_solution)
        if run.verdict == "correct" and not run.is_unsolvable:
            return run
        return replace(run, output=self.last_lines(ending))

    def _has_solution(self, maze: Puzzle) -> bool | None:
        """Solve a maze. One of the teacher's may be hard, so it is solved under the limits."""
        if maze not in self.settings.puzzles.values():
            return bool(maze.count(1))
        try:
            return bool(limits.call(self.worker, self.settings.limits, maze.count, 1))
        except limits.WORKER_ERRORS:
            return None

    def first_run(self, command: Sequence[str]) -> Run:
        name, maze = next(iter(mazes.built_in(self.settings.seed).items()))
        return self.run_on(command, name, maze)

    def grade(self, file: str, command: Sequence[str], first: Run) -> Grade:
        """Run the command on the other built-in mazes and on the teacher's, and sum up."""
        _, *others = mazes.built_in(self.settings.seed).items()
        runs = [first, *(self.run_on(command, name, maze) for name, maze in others)]
        own_runs = [self.run_on(command, name, one) for name, one in self.settings.puzzles.items()]
        grade = answers.grade_of(file, runs, own_runs, self.note)
        sections = [
            section._replace(rerun=self._rerun(command, section.files[0].name))
            for section in grade.sections
        ]
        return replace(grade, sections=tuple(sections))

    def _rerun(self, command: Sequence[str], maze_file: str) -> Rerun:
        """Return the commands by which the student builds the program and runs it on a maze."""
        solve = [*command, os.path.join(self.folder, maze_file)]
        steps = tuple(self._as_typed(step) for step in (self.launch.build, solve) if step)
        inside = Path(self.folder).relative_to(self.copy)
        return Rerun(steps, _EXPECTED, "/".join(inside.parts))

    def _as_typed(self, command: Sequence[str]) -> str:
        """Write a command for a machine that has none of our paths."""
        program, *arguments = command
        if is_within(program, self.copy):
            program = os.path.join(os.curdir, os.path.relpath(program, self.folder))
        elif os.path.isabs(program):  # it is installed, and elsewhere on the student's machine
            name = os.path.basename(program)
            program = "python3" if name.startswith("python") else name
        words = [program]
        for word in arguments:
            if is_within(word, self.copy):
                word = feedback.as_argument(os.path.relpath(word, self.folder))
            words.append(word)
        return shlex.join(word.replace(os.sep, "/") for word in words)

    def last_lines(self, ending: Ending) -> str:
        """Return the end of both output streams, indented, and without the temporary path."""
        shown = []
        for stream in (ending.output, ending.errors):
            for line in answers.plain(stream[-_LAST_BYTES:]).splitlines()[-_LAST_LINES:]:
                short = line.replace(self.scratch + os.sep, "")[: answers.LONGEST_LINE]
                shown.append("  " + short.expandtabs().rstrip())
        return "\n".join(shown)


@contextmanager
def _workplace(
    worker: Worker, launch: Launch, settings: Settings, is_delivery: bool
) -> Iterator[_Workplace]:
    """Copy a program's folder. A delivery's solvers are recorded, and this project is hidden."""
    with leftovers.new_folder() as scratch:
        copy = os.path.join(scratch, "submission")
        note = launching.copy(launch.root, copy)
        sandbox = settings.sandbox.reading(scratch).writing(copy)
        watch = os.path.join(scratch, "solvers")
        variables = {}
        if is_delivery:
            variables = watching_solvers.install(watch, copy)
            sandbox = sandbox.writing(watch).without_project()
        settings = settings._replace(sandbox=sandbox)
        yield _Workplace(worker, launch, settings, scratch, copy, note, watch, variables)


class _Built(NamedTuple):
    commands: dict[str, list[str]]  # by the name under which each is graded, the likeliest first
    failure: Grade | None = None  # a build that fails may still have made some programs
    is_empty: bool = False  # the failure is only that it made none


def _build(place: _Workplace) -> _Built:
    """Run the build, if there is one, and find the commands to try."""
    launch = place.launch
    before = _executables(place.copy)
    failure = None
    if launch.build:
        ending = place.execute(launch.build, _BUILD_SECONDS)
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


def _executables(top: str) -> dict[str, int]:
    """Find the programs below a folder, each with the time of its last change."""
    found = {}
    for folder, _, names in os.walk(top):
        for name in names:
            path = os.path.join(folder, name)
            is_library = name.endswith((".o", ".so", ".a"))
            is_solver = bool(solver_named(name.removeprefix(watching_solvers.COVERED)))
            if launching.is_program(path) and not is_library and not is_solver:
                found[path] = os.stat(path).st_mtime_ns
    return found
