"""What the machinery for a class needs to know of one assignment.

A `Grader` is all that marking, marks.csv and the feedback pages work from. A kind of puzzle
with an assignment has one, but a grader need not belong to a kind.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.grade import Grade, Share
from puzzlelab.classroom.launching import Launch
from puzzlelab.classroom.sandbox import NO_SANDBOX, Sandbox
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.limits import DEFAULT_LIMITS, Limits
from puzzlelab.puzzle import Puzzle


class Settings(NamedTuple):
    """What the teacher has asked for."""

    limits: Limits = DEFAULT_LIMITS
    seed: int = 0  # 0 takes the fixed test puzzles
    puzzles: Mapping[str, Puzzle] = {}  # the teacher's own, by name
    build: Sequence[str] = ()  # a command to run before a program
    sandbox: Sandbox = NO_SANDBOX  # it shows nothing of any submission yet


class WantedEncoding(NamedTuple):
    """How to tell the assignment's ASP file from the others in a submission."""

    predicate: str  # which its rules derive
    arity: int
    stem: str  # its name in the assignment, in lower case and without the suffix
    is_required: bool  # if so, any ASP file will do when none derives the predicate
    inputs: Collection[str] = ()  # the names of the predicates that an instance gives, if known


class Choice(NamedTuple):
    """Some ASP files of one folder, which together may be a submission's program."""

    paths: Sequence[str]  # within the submission, the main one first
    includes: Sequence[str]  # real paths
    left_out: Sequence[str]  # its other files that have rules
    fingerprint: frozenset[int]  # see similarity.py


class Contents(NamedTuple):
    """The text files of an unpacked submission, by their paths below `root`."""

    root: str
    texts: dict[str, str]  # all of them, those nearest the top first
    asp: dict[str, str]
    code: dict[str, str]  # in any other language


class FoundPrograms(NamedTuple):
    launches: list[Launch]  # the likeliest first
    notes: list[str]


class Delivery(NamedTuple):
    """What an unpacked submission holds that may be graded. Paths are below `root`."""

    root: str
    launches: Sequence[Launch]  # the likeliest first
    choices: Sequence[Choice]  # of ASP files that look like the assignment's, likewise
    asp_files: Sequence[str]  # their main ones, and all others that have rules


class Programs(NamedTuple):
    """How to find and to grade programs in any language."""

    # Takes the teacher's build command too. It is sent to a worker, so it cannot be a lambda.
    find: Callable[[Contents, Sequence[str]], FoundPrograms]
    grade: Callable[[Worker, Sequence[Launch], Settings], Grade]  # ways to start one command
    grade_delivery: Callable[[Worker, Delivery, Settings], Grade]


@dataclass(frozen=True)
class Grader:
    """One assignment: what a submission should hold, and how that is graded."""

    expects: str  # completes 'it holds no ...'
    usual_files: str  # a regular expression for the names that the assignment gives its files
    rules: Sequence[int]  # each has a column in marks.csv
    encoding: WantedEncoding
    grade_encoding: Callable[[Worker, Sequence[AspFile], Settings], Grade]
    shares: Callable[[Grade], Sequence[Share]]  # what --points counts
    programs: Programs | None = None  # None where only ASP is handed in
    timed_sizes: Sequence[str] = ()  # such as '6x4': each heads a column with the time at that size
    columns: Sequence[str] = ()  # the headings of its own columns in marks.csv; see Grade.columns
    instances: Sequence[str] = ()  # the teacher's, by name; each has a column, as a puzzle does
    solutions: Sequence[Path] = ()  # the teacher's; a copy beside a student's work earns nothing
    takes_folders_whole: bool = False  # a folder is one submission, and not one for each .lp file
    has_demands: bool = True  # it asks for a README.txt and the like, so students are told of them
