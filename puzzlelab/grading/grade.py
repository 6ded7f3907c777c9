"""What grading a submission gives."""

from dataclasses import dataclass, field

from puzzlelab.debugging.finding import Finding
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Puzzle

OK, LAX, STRICT = "ok", "too lax", "too strict"


@dataclass(frozen=True)
class Fault:
    """A board on which a knowledge base's loops are not the true ones."""

    kind: str  # 'wrong', 'missing' or 'repeated'
    rule: int | None
    reason: str
    puzzle: Masyu
    loop: Answer
    places: tuple[int, ...] = ()
    shrunk: bool = False
    only_without_circles: bool = False
    diagnosis: tuple[Finding, ...] = ()


@dataclass(frozen=True)
class Run:
    """A program on one puzzle."""

    name: str
    puzzle: Puzzle
    verdict: str
    seconds: float | None = None  # of CPU time, and only for a right answer
    reason: str = ""
    output: str = ""  # its end, for a failure
    diagnosis: tuple[Finding, ...] = ()
    rules: frozenset[int] = frozenset()  # those that its answer breaks; 0 is 'the clues stay'


@dataclass(frozen=True)
class Grade:
    file: str
    verdict: str
    reason: str | None = None
    faults: tuple[Fault, ...] = ()
    runs: tuple[Run, ...] = ()  # on the built-in puzzles: for Masyu, the timed ones
    own_runs: tuple[Run, ...] = ()  # on the teacher's
    stopped: str | None = None  # what ended the timed runs early
    rules: dict[int, str] = field(default_factory=dict)  # OK, LAX or STRICT, where that is known
    notes: tuple[str, ...] = ()

    @property
    def solved(self) -> int:
        return sum(run.verdict == "correct" for run in self.own_runs)
