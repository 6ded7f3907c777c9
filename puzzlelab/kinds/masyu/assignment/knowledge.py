"""Grading a Masyu knowledge base: a verdict, the smallest counterexamples, and times.

1. On many small boards, its whole set of loops is compared with the true one.
2. It is timed on growing boards, and then on the teacher's.
3. A fault that showed only on empty boards is sought on boards with circles, like real puzzles.
4. One fault of each type is shrunk and diagnosed, and each is laid to a rule where that is safe.

The verdict is the first of these that applies:

- "faulty", if any board showed a counterexample, whatever else happened;
- that of the trouble which kept it from finishing the small boards;
- "error" or "crash", if it died on one of the growing boards;
- "correct", even if a growing board passed the limits. `Grade.stopped` then says so.

The knowledge base itself runs only in a worker: see judge.py.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from masyu.board import BLACK, WHITE
from puzzlecore.errors import OutOfTime
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import feedback
from puzzlelab.classroom.grade import LAX, OK, STRICT, Grade, Run, Section
from puzzlelab.classroom.settings import Settings
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.trouble import WORKER_ERRORS, Trouble, trouble_of
from puzzlelab.kinds.masyu.assignment import boards, judge, reruns, variations
from puzzlelab.kinds.masyu.assignment.boards import Case
from puzzlelab.kinds.masyu.assignment.faults import MISSING, REPEATED, Fault, FaultType
from puzzlelab.kinds.masyu.assignment.judge import Outcome
from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.puzzle import Masyu

T = TypeVar("T")

RULES = (1, 2, 3, 4)
WITHOUT_CIRCLES = "only without circles"  # the heading of a column
_LOOP_RULE = 1
_RULE_OF_COLOUR = {WHITE: 3, BLACK: 4}

# The small boards together may take so many seconds, plus so many times the limit for one board.
_SMALL_BOARDS_SECONDS = 60
_SMALL_BOARDS_LIMITS = 12
_SLOW_SECONDS = 2  # on a timed board; a slower program is told which of its rules are large
_TOO_LARGE_TO_SHRINK = 100  # points


def grade(worker: Worker, file: AspFile, settings: Settings) -> Grade:
    """Grade a knowledge base."""
    return _Grading(worker, file, settings).result()


class _Grading:
    """The tests of one knowledge base, and what they have shown so far."""

    def __init__(self, worker: Worker, file: AspFile, settings: Settings) -> None:
        self._worker = worker
        self._file = file
        self._settings = settings
        self._faults: dict[FaultType, Fault] = {}  # the one to tell, of each type
        self._lost_loops: list[Fault] = []  # every missing loop but the empty one
        self._warnings: dict[str, str] = {}  # the first on each topic
        self._last_board = Masyu(0, 0)  # of steps 1 and 2; any trouble there was on this one

    def result(self) -> Grade:
        """Run all four steps, and return the grade."""
        trouble = self._test_small_boards()
        if trouble:
            return self._cut_short(trouble)

        runs = self._run_timed_boards()
        last = runs[-1]
        stopped = None if _has_finished(last) else last.verdict
        # To be slow or large on big boards is no fault, but to die there is.
        # This verdict stands only if `_with_faults` has no counterexample.
        verdict = last.verdict if stopped in ("error", "crash") else "correct"
        own_runs = [] if verdict == "error" else self._run_own_puzzles()

        too_large = last.puzzle.columns if stopped else None
        all_tried = self._seek_with_circles(too_large) and not stopped
        notes = [*self._warnings.values(), *self._notes_on_plain_clingo()]
        if not all_tried and self._faults_without_circles():
            notes.append("one fault showed on no board with circles that it finished in time")
        if stopped or any(run.seconds and run.seconds > _SLOW_SECONDS for run in runs):
            notes += self._notes_on_size()

        grade = Grade(
            self._file.name,
            verdict,
            reason=last.reason if stopped else None,
            runs=tuple(runs),
            own_runs=tuple(own_runs),
            stopped=stopped,
            rules=self._rule_states(passed_small_boards=True),
            notes=tuple(notes),
        )
        return self._with_faults(grade, all_tried)

    def _cut_short(self, trouble: Trouble) -> Grade:
        """Grade a knowledge base that did not get through the small boards."""
        own_runs = [] if trouble.verdict == "error" else self._run_own_puzzles()
        grade = Grade(
            self._file.name,
            trouble.verdict,
            trouble.reason,
            own_runs=tuple(own_runs),
            rules=self._rule_states(passed_small_boards=False),
            notes=tuple(self._warnings.values()),
        )
        return self._with_faults(grade, all_tried=False)

    def _with_faults(self, grade: Grade, all_tried: bool) -> Grade:
        """Add the feedback and the counterexamples to a grade. A fault makes it "faulty".

        `all_tried` says that the search on boards with circles (step 3) was complete.
        """
        faults = [self._presented(fault, all_tried) for fault in self._faults.values()]
        sections: list[Section] = [reruns.section_of_fault(one, grade.file) for one in faults]
        if grade.reason:
            sections.append(reruns.section_of_trouble(grade.reason, self._last_board, grade.file))
        for run in grade.own_runs:
            words = f"{run.name}: {run.reason}"
            if run.verdict == "skipped":
                sections.append(feedback.section_of(words))
            elif run.verdict != "correct":
                sections.append(reruns.section_of_trouble(words, run.puzzle, grade.file))
        verdict = "faulty" if faults else grade.verdict
        return replace(
            grade,
            verdict=verdict,
            faults=tuple(faults),
            sections=tuple(sections),
            columns={WITHOUT_CIRCLES: _only_without_circles(faults)},
        )

    # Asking the worker.

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        """Call one of the judge's functions on the knowledge base, under the limits."""
        try:
            return limits.call(
                self._worker, self._settings.limits, function, self._file, *arguments
            )
        except MemoryError:
            self._worker.close()
            raise

    def _compare_on(self, puzzle: Masyu) -> Outcome | None:
        """Compare on a new board, unless it has too many loops."""
        case = boards.solved(puzzle)
        return self._call(judge.compare, case) if case else None

    def _record(self, outcome: Outcome) -> None:
        for topic, warning in outcome.warnings.items():
            self._warnings.setdefault(topic, warning)
        for fault in outcome.faults:
            # Keep the first of its type, but prefer a board with circles to an empty one.
            known = self._faults.get(fault.type)
            if known is None or (fault.puzzle.clues and not known.puzzle.clues):
                self._faults[fault.type] = fault
            if fault.kind == MISSING and not fault.lacks_empty_loop:
                self._lost_loops.append(fault)

    # Steps 1 and 2: running it.

    def _test_small_boards(self) -> Trouble | None:
        """Compare on every small board. Return what ended that early, if anything did."""
        seconds_left = _SMALL_BOARDS_SECONDS + _SMALL_BOARDS_LIMITS * self._settings.limits.seconds
        for case in boards.small(self._settings.seed):
            self._last_board = case.puzzle
            try:
                outcome = self._call(judge.compare, case)
            except WORKER_ERRORS as error:
                return _trouble_on(case.puzzle, error)
            self._record(outcome)
            seconds_left -= outcome.seconds
            if seconds_left < 0:
                return _trouble_on(case.puzzle, OutOfTime("the tests together passed the limit"))
        return None

    def _run_timed_boards(self) -> list[Run]:
        """Run on growing boards, until one is not finished."""
        runs = []
        for case in boards.timed(self._settings.seed):
            self._last_board = case.puzzle
            run = self._run(str(case.puzzle.columns), case.puzzle, case)
            runs.append(run)
            if not _has_finished(run):
                break
        return runs

    def _run_own_puzzles(self) -> list[Run]:
        runs = []
        for name, puzzle in self._settings.puzzles.items():
            assert isinstance(puzzle, Masyu)
            if puzzle.columns == puzzle.rows or self._knows_rectangles():
                runs.append(self._run(name, puzzle))
            else:
                reason = "the assignment's boards are square, and this one is not"
                runs.append(Run(name, puzzle, "skipped", reason=reason))
        return runs

    def _knows_rectangles(self) -> bool:
        try:
            return self._call(judge.knows_rectangles)
        except WORKER_ERRORS:
            return False

    def _run(self, name: str, puzzle: Masyu, case: Case | None = None) -> Run:
        """Time one puzzle. `case` has its loops, if they are known."""
        try:
            outcome = self._call(judge.compare, case) if case else self._call(judge.attempt, puzzle)
        except WORKER_ERRORS as error:
            trouble = _trouble_on(puzzle, error)
            return Run(name, puzzle, trouble.cause, reason=trouble.reason)
        if case is None and outcome.faults and outcome.faults[0].kind == MISSING:
            # It found no loop, which is a fault only if there is one.
            lost = [replace(outcome.faults[0], loop=loop) for loop in puzzle.answers(1)]
            outcome = outcome._replace(faults=lost)
        self._record(outcome)
        for fault in outcome.faults:
            if fault.kind != REPEATED:  # to find the right loop twice still solves the puzzle
                return Run(name, puzzle, "wrong", reason=fault.reason)
        return Run(name, puzzle, "correct", round(outcome.seconds, 3))

    def _notes_on_plain_clingo(self) -> list[str]:
        smallest, *_ = boards.timed(self._settings.seed)
        with suppress(*WORKER_ERRORS):
            note = self._call(judge.note_on_plain_clingo, smallest.puzzle)
            if note:
                return [note]
        return []

    def _notes_on_size(self) -> list[str]:
        with suppress(*WORKER_ERRORS):
            note = self._call(judge.largest_rules)
            if note:
                return [f"some rules ground to far too many instances\n{note}"]
        return []

    # Step 3: from empty boards to boards with circles.

    def _faults_without_circles(self) -> list[Fault]:
        """List the faults seen only on empty boards, but for the one that needs such a board."""
        return [
            fault
            for fault in self._faults.values()
            if not fault.puzzle.clues and not fault.lacks_empty_loop
        ]

    def _seek_with_circles(self, too_large: int | None) -> bool:
        """Look for those faults on boards with circles. Return whether the search was complete.

        `too_large` is a side that the knowledge base is known not to finish.
        """
        try:
            for fault in self._faults_without_circles():
                for puzzle in variations.with_circles(fault.puzzle, fault.loop):
                    outcome = self._compare_on(puzzle)
                    if outcome:
                        self._record(outcome)
            for case in boards.large():
                if not self._faults_without_circles():
                    break
                if too_large and case.puzzle.columns >= too_large:
                    return False
                self._record(self._call(judge.compare, case))
        except WORKER_ERRORS:
            return False
        return True

    # Step 4: explaining the faults.

    def _presented(self, fault: Fault, all_tried: bool) -> Fault:
        """Shrink and diagnose a fault, as far as the limits allow."""
        with suppress(*WORKER_ERRORS):
            while fault.puzzle.size < _TOO_LARGE_TO_SHRINK and not fault.shrunk:
                fault = self._on_a_smaller_board(fault) or replace(fault, shrunk=True)
        with suppress(*WORKER_ERRORS):
            fault = replace(fault, diagnosis=tuple(self._call(judge.diagnose, fault)))
        return replace(fault, only_without_circles=all_tried and not fault.puzzle.clues)

    def _on_a_smaller_board(self, fault: Fault) -> Fault | None:
        """Find a fault of the same type on a board that is one step smaller."""
        for puzzle in variations.smaller(fault.puzzle):
            outcome = self._compare_on(puzzle)
            if outcome:
                for other in outcome.faults:
                    if other.type == fault.type:
                        return other
        return None

    def _rule_states(self, passed_small_boards: bool) -> dict[int, str]:
        """Tell for each rule whether it is OK, LAX or STRICT. Leave out those in doubt.

        A wrong loop names the rule that it breaks. A lost loop names none, so it is laid to the
        rule of the only colour on its board, or to rule 1 if the board has no circles.
        """
        states = {}
        suspects = [colour for colour in _RULE_OF_COLOUR if self._lost_with_only({colour})]
        if self._lost_with_only(set()) or any(map(self._other_colour_helps, suspects)):
            # Rule 1 loses loops on any board, and that hides what the other rules do.
            states[_LOOP_RULE] = STRICT
        else:
            # If both colours lose loops, or only mixed boards do, any rule may be the cause.
            others_are_cleared = not self._lost_loops or len(suspects) == 1
            if passed_small_boards and others_are_cleared:
                states = dict.fromkeys(RULES, OK)
            for colour in suspects:
                states[_RULE_OF_COLOUR[colour]] = STRICT
        for fault in self._faults.values():
            if fault.rule:
                states[fault.rule] = LAX
        return states

    def _lost_with_only(self, colours: set[int]) -> list[Fault]:
        """List the loops that were lost on boards with circles of exactly these colours."""
        return [lost for lost in self._lost_loops if set(lost.puzzle.clues.values()) == colours]

    def _other_colour_helps(self, colour: int) -> bool:
        """Tell whether circles of the other colour bring back a loop lost with this one.

        More circles can only forbid more, so then this colour's rule is not to blame. It happens
        when rule 1 follows the loop from a circle, and knows only one colour to start from.
        """
        for lost in self._lost_with_only({colour}):
            allowed = inventing.possible_clues(lost.puzzle, lost.loop)
            others = {point: other for point, other in allowed.items() if other != colour}
            if not others:
                continue
            try:
                outcome = self._compare_on(lost.puzzle.with_clues({**lost.puzzle.clues, **others}))
            except WORKER_ERRORS:
                return False
            return outcome is not None and all(fault.kind != MISSING for fault in outcome.faults)
        return False


def _only_without_circles(faults: list[Fault]) -> str:
    """Answer "yes" or "no", or "" if there is no fault or boards with circles were left untried."""
    if any(fault.puzzle.clues for fault in faults):
        return "no"
    if faults and all(fault.only_without_circles for fault in faults):
        return "yes"
    return ""


def _has_finished(run: Run) -> bool:
    return run.verdict in ("correct", "wrong")


def _trouble_on(puzzle: Masyu, error: Exception) -> Trouble:
    """Classify an error, and name the board unless the error is in the program's text."""
    trouble = trouble_of(error)
    if trouble.cause == "error":
        return trouble
    return Trouble(trouble.cause, f"{trouble.reason}, on a {puzzle.columns}x{puzzle.rows} board")
