"""Grading a Masyu knowledge base: a verdict, the smallest counterexamples, and times."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from masyu.board import BLACK, WHITE
from puzzlecore.child_process import Worker
from puzzlecore.errors import Failure, OutOfTime
from puzzlelab import limits
from puzzlelab.grading import boards, judge
from puzzlelab.grading.boards import Case
from puzzlelab.grading.grade import LAX, OK, STRICT, Fault, Grade, Run
from puzzlelab.grading.judge import File
from puzzlelab.grading.settings import Settings, trouble
from puzzlelab.kind import kind_of
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

T = TypeVar("T")
Type = tuple[str, int | None, bool]


def _type(fault: Fault) -> Type:
    """Faults of one type are told once. To lack the empty loop is a fault of its own."""
    return fault.kind, fault.rule, fault.kind == "missing" and not fault.loop


def grade(worker: Worker, file: File, settings: Settings) -> Grade:
    return _Grading(worker, file, settings).result()


class _Grading:
    def __init__(self, worker: Worker, file: File, settings: Settings) -> None:
        self._worker, self._file, self._settings = worker, file, settings
        self._faults: dict[Type, Fault] = {}
        self._lost: dict[frozenset[int], list[Fault]] = {}  # by the colours on their boards
        self._notes: dict[str, None] = {}

    def result(self) -> Grade:
        runs: list[Run] = []
        verdict, reason, stopped = "correct", None, None
        if early := self._small_boards():
            verdict, reason = "crash" if early[0] == "memory" else early[0], early[1]
        else:
            for case in boards.masyu("timed", self._settings.seed):
                runs.append(self._run(str(case.puzzle.columns), case.puzzle, case))
                if runs[-1].verdict not in ("correct", "wrong"):
                    stopped, reason = runs[-1].verdict, runs[-1].reason
                    # To be slow or large on big boards is no fault, but to die there is.
                    verdict = verdict if stopped in ("timeout", "memory") else stopped
                    break
        own_runs = tuple(self._own_puzzles()) if verdict != "error" else ()
        too_large = runs[-1].puzzle.columns if stopped else None
        all_tried = not early and self._try_circles(too_large) and not stopped
        faults = tuple(self._presented(fault, all_tried) for fault in self._faults.values())
        if not early and not all_tried and self._bare():
            self._notes["one fault showed on no board with circles that it finished in time"] = None
        if stopped or any((run.seconds or 0) > 2 for run in runs):
            with suppress(Failure, MemoryError):
                self._notes[self._call(judge.largest_rules)] = None
        verdict = "faulty" if faults else verdict
        rules = self._rules(is_complete=not early)
        notes = tuple(filter(None, self._notes))
        return Grade(
            self._file.name, verdict, reason, faults, tuple(runs), own_runs, stopped, rules, notes
        )

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            return limits.call(
                self._worker, self._settings.limits, function, self._file, *arguments
            )
        except MemoryError:
            self._worker.close()
            raise

    def _record(self, compared: judge.Compared) -> None:
        for warning in compared.warnings:
            if not any(warning[-40:] == note[-40:] for note in self._notes):
                self._notes[warning] = None
        for fault in compared.faults:
            known = self._faults.setdefault(_type(fault), fault)
            if fault.puzzle.clues and not known.puzzle.clues:
                self._faults[_type(fault)] = fault
            if fault.kind == "missing" and fault.loop:
                self._lost.setdefault(frozenset(fault.puzzle.clues.values()), []).append(fault)

    def _small_boards(self) -> tuple[str, str] | None:
        """What ended them early, if anything did."""
        left = 60 + 12 * self._settings.limits.seconds  # for a program that is slow on them all
        for case in boards.masyu("small", self._settings.seed):
            try:
                self._record(compared := self._call(judge.compare, case))
                if (left := left - compared.seconds) < 0:
                    raise OutOfTime("the tests together passed the limit")
            except (Failure, MemoryError) as error:
                return _on(case.puzzle, error)
        return None

    def _run(self, name: str, puzzle: Masyu, case: Case | None = None) -> Run:
        try:
            compared = (
                self._call(judge.compare, case) if case else self._call(judge.attempt, puzzle)
            )
        except (Failure, MemoryError) as error:
            verdict, reason = _on(puzzle, error)
            return Run(name, puzzle, verdict, reason=reason)
        if not case and compared.faults and compared.faults[0].kind == "missing":
            lost = [replace(compared.faults[0], loop=loop) for loop in puzzle.answers(1)]
            compared = compared._replace(faults=lost)
        self._record(compared)
        if wrong := [fault for fault in compared.faults if fault.kind != "repeated"]:
            return Run(name, puzzle, "wrong", reason=wrong[0].reason)
        return Run(name, puzzle, "correct", round(compared.seconds, 3))

    def _own_puzzles(self) -> Iterator[Run]:
        for name, puzzle in self._settings.puzzles.items():
            assert isinstance(puzzle, Masyu)
            takes_it = puzzle.columns == puzzle.rows
            with suppress(Failure, MemoryError):
                takes_it = takes_it or self._call(judge.knows_rectangles)
            reason = "the assignment's boards are square, and this one is not"
            yield (
                self._run(name, puzzle) if takes_it else Run(name, puzzle, "skipped", None, reason)
            )

    def _compared(self, puzzles: Iterable[Masyu]) -> Iterator[judge.Compared]:
        return (self._call(judge.compare, case) for case in map(boards.solved, puzzles) if case)

    def _bare(self) -> list[Fault]:
        return [f for f in self._faults.values() if not f.puzzle.clues and not _type(f)[2]]

    def _try_circles(self, too_large: int | None) -> bool:
        """Look for each fault of a bare board on boards with circles. Whether all were tried."""
        try:
            for fault in self._bare():
                for compared in self._compared(_with_circles(fault)):
                    self._record(compared)
            for case in sorted(boards.masyu("large", 0), key=lambda case: case.puzzle.size):
                if not self._bare():
                    break
                if too_large and case.puzzle.columns >= too_large:
                    return False
                self._record(self._call(judge.compare, case))
        except (Failure, MemoryError):
            return False
        return True

    def _presented(self, fault: Fault, all_tried: bool) -> Fault:
        with suppress(Failure, MemoryError):
            while fault.puzzle.size < 100:
                same = (f for c in self._compared(_smaller(fault.puzzle)) for f in c.faults)
                if not (smaller := next((f for f in same if _type(f) == _type(fault)), None)):
                    fault = replace(fault, shrunk=True)
                    break
                fault = smaller
        with suppress(Failure, MemoryError):
            fault = replace(fault, diagnosis=tuple(self._call(judge.diagnose, fault)))
        return replace(fault, only_without_circles=all_tried and not fault.puzzle.clues)

    def _rules(self, is_complete: bool) -> dict[int, str]:
        """A lost loop is laid to the rule of the only colour on its board, or to rule 1."""
        rules = dict.fromkeys((1, 2, 3, 4), OK) if is_complete else {}
        colours = {3: WHITE, 4: BLACK}
        strict = {n: STRICT for n, colour in colours.items() if frozenset([colour]) in self._lost}
        if frozenset() in self._lost or any(self._needs_other_colour(colours[n]) for n in strict):
            rules = {1: STRICT}
        elif self._lost:
            rules = rules | strict if len(strict) == 1 else strict
        return rules | {fault.rule: LAX for fault in self._faults.values() if fault.rule}

    def _needs_other_colour(self, colour: int) -> bool:
        """No rule of a circle is to blame if more circles bring the loop back, as a root would."""
        for fault in self._lost[frozenset([colour])]:
            allowed = (
                kind_of(fault.puzzle).inventing.possible_clues(fault.puzzle, fault.loop).items()
            )
            if others := {point: other for point, other in allowed if other != colour}:
                with suppress(Failure, MemoryError):
                    for both in self._compared(
                        [fault.puzzle.with_clues({**fault.puzzle.clues, **others})]
                    ):
                        return all(found.kind != "missing" for found in both.faults)
                break
        return False


def _on(puzzle: Masyu, error: Exception) -> tuple[str, str]:
    verdict, reason = trouble(error)
    return verdict, reason + f", on a {puzzle.columns}x{puzzle.rows} board" * (verdict != "error")


def _with_circles(fault: Fault) -> Iterator[Masyu]:
    """The fault's loop with the circles that it allows, also on a board with room around it."""
    n = fault.puzzle.columns
    for margin in (0, 1, 2) if n else ():
        board = Masyu(n + 2 * margin, n + 2 * margin)
        moved = [(p // n + margin) * board.columns + p % n + margin for p in range(n * n)]
        circles = kind_of(board).inventing.possible_clues(
            board, frozenset((moved[p], moved[q]) for p, q in fault.loop)
        )
        yield from [board.with_clues(circles)] * bool(circles)


def _smaller(puzzle: Masyu) -> Iterator[Masyu]:
    """With a row and a column less, or a circle less; but not without its last circle."""
    n = puzzle.columns
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)) if 3 < n == puzzle.rows else ():
        moved = {(p // n - down, p % n - across): colour for p, colour in puzzle.clues.items()}
        inside = {
            r * (n - 1) + c: colour
            for (r, c), colour in moved.items()
            if min(r, c) >= 0 and max(r, c) < n - 1
        }
        if inside or not puzzle.clues:
            yield Masyu(n - 1, n - 1, Clues(inside))
    for point in puzzle.clues if len(puzzle.clues) > 1 else ():
        yield puzzle.with_clues({p: colour for p, colour in puzzle.clues.items() if p != point})
