"""What grading a submission gives."""

import statistics
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from puzzlelab.judge.assignment import Paragraph
from puzzlelab.puzzle import Puzzle

OK = "ok"
LAX = "too lax"
STRICT = "too strict"
# What the assignments demand of a delivery, as marks.csv heads it.
README = "README.txt"
OWN_FILES = "ASP in own files"
NAMES = "author named"


def name_of_files(paths: Iterable[str]) -> str:
    """Name a program that may be in several files, for `Grade.file`."""
    return " + ".join(paths)


class TextFile(NamedTuple):
    """A file for the student to save."""

    name: str
    text: str


class Rerun(NamedTuple):
    """How to see a failure again, with only what the student has."""

    commands: tuple[str, ...]  # each quoted for a shell
    expected: str  # what a right program does there
    folder: str = ""  # within the submission; empty for that of the graded file


class Section(NamedTuple):
    """One thing that the feedback tells. Its paragraphs draw on its puzzle."""

    heading: str
    puzzle: Puzzle | None = None
    paragraphs: tuple[Paragraph, ...] = ()
    files: tuple[TextFile, ...] = ()  # the counterexample
    rerun: Rerun | None = None  # which reads those files
    has_new_files: bool = False  # they exist nowhere else, so the terminal and --json give them too


class ToldFault(NamedTuple):
    """A fault that counts for the verdict."""

    reason: str  # what is wrong, in one line
    details: Mapping[str, object] | str  # what --json prints of it


class Share(NamedTuple):
    """One of the equal parts of the points, such as a rule or an instance."""

    name: str
    is_earned: bool | None  # None if a person must look


@dataclass(frozen=True)
class Run:
    """A program on one puzzle, or on one instance of `grade asp`."""

    name: str
    puzzle: Puzzle | None  # None for an instance
    verdict: str
    seconds: float | None = None  # of CPU time, and only for a right answer
    reason: str = ""
    output: str = ""  # its end, for a failure
    diagnosis: tuple[Paragraph, ...] = ()
    rules: frozenset[int] = frozenset()  # those that its answer breaks; 0 is 'the clues stay'
    exit_status: int | None = None  # of a program that printed no answer
    is_unsolvable: bool = False  # the puzzle has no solution, and the program printed none

    @property
    def size(self) -> str:
        """The puzzle's size, such as '6x4'. An instance has none."""
        return f"{self.puzzle.columns}x{self.puzzle.rows}" if self.puzzle else ""


@dataclass(frozen=True)
class Grade:
    """The verdict on one program, and all that led to it."""

    file: str
    verdict: str
    reason: str | None = None
    faults: tuple[ToldFault, ...] = ()
    runs: tuple[Run, ...] = ()  # on the built-in puzzles that are timed
    own_runs: tuple[Run, ...] = ()  # on the teacher's puzzles or instances
    hidden_runs: tuple[Run, ...] = ()  # only marks.csv may name these
    stopped: str | None = None  # what ended the timed runs early
    rules: dict[int, str] = field(default_factory=dict)  # OK, LAX or STRICT, where that is known
    notes: tuple[str, ...] = ()
    sections: tuple[Section, ...] = ()  # the feedback; without any, the reason stands in for it
    columns: Mapping[str, str] = field(default_factory=dict)  # cells for the grader's own columns

    @property
    def solved(self) -> int:
        """How many of the teacher's puzzles or instances were solved."""
        return sum(run.verdict == "correct" for run in (*self.own_runs, *self.hidden_runs))

    def time_on(self, name: str) -> float | str:
        """Return the CPU seconds on one of those, or the verdict if it was not solved."""
        for run in (*self.own_runs, *self.hidden_runs):
            if run.name == name:
                return run.verdict if run.seconds is None else run.seconds
        return "not run"

    def time_at(self, size: str) -> float | str | None:
        """Return the mean CPU seconds on the built-in puzzles of one size, such as '6x4'.

        If one of them failed, return its verdict instead. If none was run, return None.
        """
        seconds = []
        for run in self.runs:
            if run.size != size:
                continue
            if run.seconds is None:
                return run.verdict
            seconds.append(run.seconds)
        return round(statistics.fmean(seconds), 3) if seconds else None


@dataclass(frozen=True)
class Mark:
    """A submission's grade, with what else its row in marks.csv holds."""

    submission: str
    grade: Grade
    # README, OWN_FILES and NAMES, as their cells in marks.csv. A lone program has none.
    demands: Mapping[str, str] = field(default_factory=dict)
    fingerprint: frozenset[int] = frozenset()  # see similarity.py
    group: str = ""  # if the download repeats a group's files for each of its members
