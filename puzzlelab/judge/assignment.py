"""What a program is asked to do: an `Assignment`, whose cases each have facts and solutions."""

import textwrap
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from typing import ClassVar, NamedTuple

from clingo import parse_term

from puzzlecore.asp.sources import Source
from puzzlecore.asp.syntax import Signature
from puzzlecore.grid import Violation
from puzzlecore.picture.shapes import Picture
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.judge import ANY, EACH_ONCE, shown
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.ground import Ground
from puzzlelab.judge.limits import Trouble
from puzzlelab.judge.runner import Budget, Runner, Setup, Solver, Unfinished, Vocabulary, as_answer
from puzzlelab.judge.shown import Answer
from puzzlelab.puzzle import Puzzle

MISSING = "missing"  # a solution that the program rejects
EXTRA = "extra"  # an answer that is no solution
DUPLICATES = "duplicates"  # a solution with several answer sets
FAULTS = (MISSING, EXTRA, DUPLICATES)

_LINE_WIDTH = 88
WHAT_IT_DOES = {
    MISSING: "rejects a right solution",
    EXTRA: "accepts a wrong answer",
    DUPLICATES: "has several answer sets for one solution",
}


class Role(NamedTuple):
    """How trouble on a case counts for the verdict. A fault always counts."""

    name: str
    fatal: Sequence[str] = ()  # the causes of trouble that count


_DYING = ("error", "crash", "unchecked")
GIVEN = Role("given", (*_DYING, "memory", "timeout"))
QUICK = Role("quick", GIVEN.fatal)  # one of many small ones, which get no row in a table
TIMED = Role("timed", _DYING)  # one of a series of growing boards
OWN = Role("own", _DYING)  # a puzzle that the teacher has added
FURTHER = Role("further")  # it follows up a fault


class Solutions(NamedTuple):
    """The solutions of a case. If they are too many to list, `ground` or a checker tells them."""

    numbers: frozenset[int]  # see `Vocabulary`
    is_all: bool = True
    ground: Ground | None = None  # a program that has them all
    repeated: frozenset[int] = frozenset()  # those that may have several answer sets

    @staticmethod
    def of(right: Solver, limit: int) -> "Solutions":
        """List a right program's answers, and one more than `limit` at most. Raises Unfinished."""
        found = right.listing(limit + 1)
        repeated = {number for number, times in Counter(found.numbers).items() if times > 1}
        if repeated and not found.is_all:
            found = right.listing(limit + 1, each_once=True)
            for number in found.numbers if found.is_all else ():
                if right.count(as_answer(right.parts, number), 2) == 2:
                    repeated.add(number)
        if found.gave_up:
            raise Unfinished
        return Solutions(frozenset(found.numbers), found.is_all, repeated=frozenset(repeated))


class Origin(NamedTuple):
    """How a case was derived from one of the teacher's instances."""

    name: str
    thinned: frozenset[Signature]  # the predicates that have lost facts
    budget: Budget  # for the reference, if more are dropped


class Case(NamedTuple):
    """One instance. It goes to the student's worker, so it holds no text of a reference."""

    name: str
    facts: Source
    vocabulary: Vocabulary
    solutions: Solutions
    role: Role = GIVEN
    budget: Budget = Budget()
    puzzle: Puzzle | None = None  # the board that it stands for
    text: str | None = None  # from which a student's encode.py makes the facts
    origin: Origin | None = None
    requirement: str = EACH_ONCE
    is_hidden: bool = False  # it counts, but no feedback may show it; see `Examination.run`

    @property
    def is_typical(self) -> bool:
        """Whether it is like a real instance, and so makes the more convincing counterexample."""
        return bool(self.puzzle.clues) if self.puzzle else self.origin is None


class Fault(NamedTuple):
    """A way in which a program's answers are not the solutions."""

    kind: str  # one of FAULTS
    witness: Answer
    violations: Sequence[Violation] = ()  # of an extra answer, if the assignment has a checker
    amount: int = 1  # of missing solutions, as far as they were counted

    @property
    def rule(self) -> int | None:
        """The first rule that the witness breaks."""
        return self.violations[0].rule if self.violations else None


class Judgement(NamedTuple):
    """What `judge` has found. A fault that is in neither of the first two fields does not occur."""

    faults: Sequence[Fault] = ()  # the simplest of each kind; of extra answers, for each rule
    unfinished: Sequence[str] = ()  # the kinds of fault whose search used up its budget
    seconds: float = 0  # of CPU time
    notes: dict[str, str] = {}  # noqa: RUF012  by topic, so that each is told once


class CaseResult(NamedTuple):
    """How a program did on one case."""

    case: Case
    program: Subject  # with its own facts of this case, if it has any
    judgement: Judgement = Judgement()
    trouble: Trouble | None = None

    @property
    def has_passed(self) -> bool:
        return not self.trouble and not self.judgement.faults


class Culprit(NamedTuple):
    """A ground rule that rejects a solution, for an assignment that can point at its place."""

    causes: Sequence[str]  # atoms of the answer whose truth or falsity is enough to break it
    atoms: Sequence[str] = ()  # those that it names, and not under `not`
    values: Sequence[str] = ()  # of its variables
    reads_output: bool = False


class Paragraph(NamedTuple):
    """Some words of feedback, and perhaps what to draw on the board below them."""

    words: str
    overlay: Overlay | None = None
    picture: Picture | None = None  # one that needs no puzzle; only a page shows it


class Assignment:
    """All that the judge and the diagnosis ask of an assignment.

    As it stands, this one compares with the solutions that each case lists, and knows no more.
    Others add their cases, and override what they can do better.
    """

    solution_noun: ClassVar[str] = "solution"
    most_shrinking_tries: ClassVar[int] = 40

    # Called by the examiner

    def quick_cases(self) -> Sequence[Case]:
        """Return small cases that come before all others, and end at the first trouble."""
        return ()

    def cases(self, results: Sequence[CaseResult]) -> Iterator[Case]:
        """Yield the other cases. `results` grows by one after each, and may decide the next."""
        return iter(())

    def public(self) -> "Assignment":
        """Return what the student's worker may know. That needs only the next section."""
        return self

    def type_of(self, fault: Fault) -> Hashable:
        """Tell faults apart. Of all those of one type, only one is told."""
        return fault.kind, fault.rule

    def smaller(self, case: Case) -> Iterator[Case] | None:
        """Yield cases that are one step smaller, or return None if this one is not to be shrunk."""
        return None

    def describe(self, case: Case, fault: Fault) -> str:
        """Say in a line what the program does wrong."""
        if fault.kind == MISSING and case.requirement == ANY:
            return f"has no answer on {case.name}"
        return f"{WHAT_IT_DOES[fault.kind]} on {case.name}"

    def draw(self, case: Case, fault: Fault, culprits: Sequence[Culprit]) -> Paragraph:
        """Show the witness of a fault."""
        atoms = " ".join(sorted(fault.witness, key=parse_term)) or "(the empty answer)"
        rows = textwrap.wrap(atoms, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
        return Paragraph("\n".join(f"  {row}" for row in rows))

    # Called in the student's worker

    def setup(self, program: Subject, case: Case) -> Setup:
        """Put a program together with its facts, or raise Unfit."""
        given = [] if program.instance else [case.facts]
        return Setup(
            program.read(), program.instance, given, case.vocabulary, case.budget, program.constants
        )

    def why_wrong(self, case: Case, answer: Answer) -> list[Violation]:
        """List the rules that an answer breaks, if there is a checker to say so."""
        return []

    def review(self, runner: Runner, case: Case, faults: Sequence[Fault]) -> dict[str, str]:
        """After a run, return notes for the student by topic, or raise PuzzleError."""
        notes = {}
        # A reference says what it shows. A list of answers lacks whatever is never true in them.
        if not case.vocabulary.is_domain and (others := runner.also_shown()):
            names = ", ".join(map(shown.written, others))
            notes["also shown"] = f"it also shows {names}, on which answers are not compared"
        if not faults:
            return notes
        for predicate in filter(runner.lacks, case.vocabulary.predicates):
            name = shown.written(predicate)
            notes[name] = f"it has no {name}, on which answers are compared"
        return notes | undefined_operation(runner)


def undefined_operation(runner: Runner) -> dict[str, str]:
    """Return a note on the first arithmetic without a value, if clingo has warned of any."""
    warnings = runner.program.undefined_operations()
    return {"undefined operation": warnings[0]} if warnings else {}
