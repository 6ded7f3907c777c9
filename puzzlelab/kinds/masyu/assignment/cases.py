"""What the judge needs to know of a Masyu knowledge base: its boards, its facts and its atoms."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import ClassVar, NoReturn

from clingo import parse_term

from masyu.board import BLACK, WHITE
from puzzlecore import grid
from puzzlecore.asp import slips, sources, syntax
from puzzlecore.asp.program import GRID_OPTIONS
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair, Violation
from puzzlecore.masyu import segments
from puzzlelab.judge import asp_file
from puzzlelab.judge.asp_file import AspFile, Subject
from puzzlelab.judge.assignment import (
    FURTHER,
    MISSING,
    QUICK,
    TIMED,
    Case,
    CaseResult,
    Culprit,
    Fault,
    Role,
    Solutions,
    undefined_operation,
)
from puzzlelab.judge.examination import Counterexample, first_of_each_type
from puzzlelab.judge.limits import Unfit
from puzzlelab.judge.on_boards import BoardAssignment, Notation, Numbering, board_of
from puzzlelab.judge.runner import Budget, Runner, Setup, Vocabulary
from puzzlelab.judge.shown import Answer
from puzzlelab.kinds.masyu.assignment import boards
from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.puzzle import SMALL_BOARD, Masyu
from puzzlelab.puzzle import Puzzle

_SEGMENT = ("seg", 2)
_INPUTS = (("black", 1), ("white", 1), ("board_rows", 1), ("size", 1))
_CIRCLE = re.compile(r"(?:black|white)\((?P<point>\d+)\)")

_AS_IN_DECODE = sources.read(segments.SHOW_SEGMENTS)._replace(path=None)  # so no run looks it up

_MOST_LOOPS = 3000  # a board with more is passed over
_TOO_LARGE_TO_SHRINK = 100  # points
# Where wrong loops abound, the lost ones are not sought one by one: other boards will show them.
_BUDGET = Budget(questions=0)


@dataclass(frozen=True)
class MasyuAssignment(BoardAssignment):
    """A knowledge base gets what decode.py gives it, and derives seg/2."""

    solution_noun: ClassVar[str] = "loop"
    most_shrinking_tries: ClassVar[int] = 400
    small_board: ClassVar[Puzzle] = Masyu(10, 10)
    large_rule_advice: ClassVar[str] = (
        "A rule over all pairs of points is the usual cause. "
        "Follow the loop from one point instead."
    )

    # A seg/2 between points that are no neighbours is an error, as in decode.py. For `why` it is
    # a wrong answer, so that the other faults are told too.
    refuses_strays: bool = True

    # The boards

    def quick_cases(self) -> Sequence[Case]:
        return _small(self.seed)

    def cases(self, results: Sequence[CaseResult]) -> Iterator[Case]:
        """Yield growing boards, the teacher's, and those that follow up faults."""
        for case in _timed(self.seed):
            if results[-1].trouble:
                break
            yield case
        last = results[-1]
        yield from self.own_cases()
        if last.case.role == TIMED:
            too_large = board_of(last.case).columns if last.trouble else None
            for case in self._with_circles(results, too_large):
                yield case
                if results[-1].trouble:
                    break
        if not lost_with_only(results, set()):
            for colour in (WHITE, BLACK):
                yield from _with_all_loops(with_other_colour(results, colour))

    def _with_circles(self, results: Sequence[CaseResult], too_large: int | None) -> Iterator[Case]:
        """Seek the faults that showed only on empty boards on boards like real puzzles."""
        for found in self.faults_without_circles(results):
            loop = _loop(found.case, found.fault.witness)
            yield from _with_all_loops(boards.with_circles(board_of(found.case), loop))
        for case in _stored("large", FURTHER):
            is_too_large = too_large is not None and board_of(case).columns >= too_large
            if is_too_large or not self.faults_without_circles(results):
                return
            yield case

    def faults_without_circles(self, results: Sequence[CaseResult]) -> list[Counterexample]:
        """List the faults seen only on empty boards, but for the one that needs such a board."""
        found = first_of_each_type(self, results)
        return [
            one for one in found if not one.case.is_typical and not _lacks_empty_loop(one.fault)
        ]

    def smaller(self, case: Case) -> Iterator[Case] | None:
        if board_of(case).size >= _TOO_LARGE_TO_SHRINK:
            return None
        return _with_all_loops(boards.smaller(board_of(case)))

    # Running a knowledge base

    def notation(self, puzzle: Puzzle) -> Notation:
        return _notation(puzzle.columns, puzzle.rows)

    def setup(self, program: Subject, case: Case) -> Setup:
        setup = super().setup(program, case)
        puzzle = board_of(case)
        if puzzle.columns != puzzle.rows and not syntax.reads(setup.files, "board_rows", 1):
            raise Unfit("the assignment's boards are square, and this one is not")
        # On a small board the search is no trouble, and clasp's defaults enumerate twice as fast.
        options = GRID_OPTIONS if puzzle.size > SMALL_BOARD else ()
        return replace(setup, given=[*setup.given, _AS_IN_DECODE], options=options)

    def review(self, runner: Runner, case: Case, faults: Sequence[Fault]) -> dict[str, str]:
        """Refuse what decode.py refuses, and warn of what the lecturer's would."""
        puzzle = board_of(case)
        if not runner.output and runner.lacks(_SEGMENT):
            raise PuzzleError(
                f"{runner.program.name}: the program has no seg/2; "
                "expected a knowledge base such as masyuKB.lp that derives seg(P,Q)"
            )
        if runner.setup.instance is not None:
            segments.circles(runner.program, puzzle.columns, puzzle.rows)  # refuses white(l0)
        for fault in faults if self.refuses_strays else ():
            for stray in sorted(fault.witness.difference(case.vocabulary.atoms)):
                where = slips.where_stated(runner.program, parse_term(stray))
                board = f"the {puzzle.columns}x{puzzle.rows} board"
                raise PuzzleError(
                    f"{where}: {stray} joins points that are not neighbours on {board}"
                )

        # Where n is 0 or 1, even right programs divide by zero.
        notes = undefined_operation(runner) if puzzle.columns > 1 else {}
        for model in runner.models(1) if runner.respelled else ():
            for atom, literal in runner.respelled.items():
                if model.is_true(literal):
                    notes.setdefault("reversed segment", segments.REVERSED.format(atom))
        return notes

    def for_why(self, program: Subject, puzzle: Puzzle, predicate: str | None) -> BoardAssignment:
        if predicate:
            _refuse_maze_flags(puzzle)
        return replace(self, refuses_strays=False)

    def numbering(self, puzzle: Puzzle, term: str) -> Numbering:
        _refuse_maze_flags(puzzle)  # the assignment has no SAT part

    # Telling a fault

    def why_wrong(self, case: Case, answer: Answer) -> list[Violation]:
        """Name the commonest stray for what it is: P+1 is no neighbour of a row's last point."""
        puzzle = board_of(case)
        violations = super().why_wrong(case, answer)
        if violations and violations[0].rule == 0:
            for row in range(1, puzzle.rows):
                first = row * puzzle.columns
                stray = f"seg({first - 1},{first})"
                if stray in answer and stray not in case.vocabulary.atoms:
                    words = f"{stray} joins the end of row {row} to the start of row {row + 1}"
                    return [Violation(0, words), *violations]
        return violations

    def type_of(self, fault: Fault) -> Hashable:
        return fault.kind, fault.rule, _lacks_empty_loop(fault)

    def describe(self, case: Case, fault: Fault) -> str:
        words = super().describe(case, fault)
        if _lacks_empty_loop(fault):
            words += ": without circles, the empty loop counts"
        return words

    def place(self, puzzle: Puzzle, culprit: Culprit) -> set[int]:
        """Guess the points that a ground rule is about, from the best evidence that there is."""
        circles = [_CIRCLE.fullmatch(atom) for atom in culprit.atoms]
        if any(circles):
            return {int(circle["point"]) for circle in circles if circle}

        # Of the points that its values may mean, take those on the most segments that break it.
        meant = _points_meant(puzzle, culprit)
        causes = self.notation(puzzle).pairs(culprit.causes)
        segments_at = Counter(point for segment in causes for point in segment)
        most = max((segments_at[point] for point in meant), default=0)
        if most > 0:
            return {point for point in meant if segments_at[point] == most}
        if causes:
            return set(segments_at)
        return {point for point in meant if point in puzzle.clues}


@cache
def _notation(columns: int, rows: int) -> Notation:
    """A segment is seg(P,Q) with P < Q, and is understood the other way round too."""
    pair_of = {
        f"seg({low},{high})": (low, high) for low, high in grid.adjacent_pairs(columns, rows)
    }
    spellings = {f"seg({high},{low})": atom for atom, (low, high) in pair_of.items()}
    return Notation(Vocabulary([_SEGMENT], list(pair_of), spellings, inputs=_INPUTS), pair_of)


def _loop(case: Case, answer: Answer) -> frozenset[Pair]:
    return MasyuAssignment().notation(board_of(case)).pairs(answer)


def _lacks_empty_loop(fault: Fault) -> bool:
    return fault.kind == MISSING and not fault.witness


def _refuse_maze_flags(puzzle: Puzzle) -> NoReturn:
    raise PuzzleError(f"{puzzle.name}: this is a Masyu; --cnf and --predicate are for a maze")


def _points_meant(puzzle: Puzzle, culprit: Culprit) -> set[int]:
    """Read the values of a rule's variables as points or, if all are small, as coordinates."""
    numbers = [int(number) for number in re.findall(r"\b\d+\b", " ".join(culprit.values))]
    takes_points = culprit.reads_output  # as seg/2 does
    if takes_points or len(numbers) < 2 or max(numbers) > puzzle.columns:
        return set(numbers)
    # The student may put the row or the column first, and count from 0 or from 1.
    first, second = numbers[:2]
    points = set()
    for row, column in ((first, second), (second, first)):
        for origin in (0, 1):
            points.add((row - origin) * puzzle.columns + column - origin)
    return points


# The cases, which are made once for a whole class


@cache
def _small(seed: int) -> list[Case]:
    return list(_with_all_loops(boards.new_small(seed), QUICK)) if seed else _stored("small", QUICK)


@cache
def _timed(seed: int) -> list[Case]:
    return list(_with_all_loops(boards.new_timed(seed), TIMED)) if seed else _stored("timed", TIMED)


@cache
def _stored(group: str, role: Role) -> list[Case]:
    found = []
    for puzzle, loops in boards.stored(group):
        case = MasyuAssignment().unsolved(puzzle)._replace(solutions=Solutions(loops))
        found.append(_for_grading(case, role))
    return found


def _with_all_loops(puzzles: Iterable[Puzzle], role: Role = FURTHER) -> Iterator[Case]:
    for puzzle in puzzles:
        case = MasyuAssignment().case_of(puzzle, _MOST_LOOPS)
        if case.solutions.is_all:
            yield _for_grading(case, role)


def _for_grading(case: Case, role: Role) -> Case:
    return case._replace(name=str(board_of(case).columns), role=role, budget=_BUDGET)


# Lost loops


def lost_loops(results: Sequence[CaseResult]) -> list[Counterexample]:
    """List a missing loop of each board that has one, but never the empty loop."""
    lost = []
    for result in results:
        for fault in result.judgement.faults:
            if fault.kind == MISSING and fault.witness:
                lost.append(Counterexample(result.program, result.case, fault))
    return lost


def lost_with_only(results: Sequence[CaseResult], colours: set[int]) -> list[Counterexample]:
    """List the loops that were lost on boards with circles of exactly these colours."""
    lost = lost_loops(results)
    return [one for one in lost if set(board_of(one.case).clues.values()) == colours]


def with_other_colour(results: Sequence[CaseResult], colour: int) -> list[Puzzle]:
    """Add circles of the other colour to a board that lost a loop with this one, if one can be."""
    for lost in lost_with_only(results, {colour}):
        board = board_of(lost.case)
        assert isinstance(board, Masyu)
        allowed = inventing.possible_clues(board, _loop(lost.case, lost.fault.witness))
        others = {point: other for point, other in allowed.items() if other != colour}
        if others:
            return [board.with_clues({**board.clues, **others})]
    return []


# Plain clingo


def notes_on_plain_clingo(files: Sequence[AspFile], case: Case) -> list[str]:
    """In the worker: say what passes here and fails with plain clingo. The case has one loop."""
    notes = []
    if not all(map(asp_file.is_saved_for_clingo, files)):
        notes.append("plain clingo refuses this file; save it as UTF-8 without a byte-order mark")
    as_in_decode = MasyuAssignment().setup(Subject(files), case)
    with_size = _first_two(as_in_decode)
    without_size = _first_two(replace(as_in_decode, given=[case.facts]))
    if with_size and with_size != without_size and (len(with_size) == 1 or not without_size):
        notes.append(
            f"plain clingo finds {'other answer sets' if without_size else 'no answer set'}: the "
            "program reads size/1, which decode.py adds but an instance does not hold; "
            "add the fact size(n)."
        )
    return notes


def _first_two(setup: Setup) -> list[Answer]:
    runner = Runner(setup)
    runner.keep_optimal()
    return runner.answers(2)
