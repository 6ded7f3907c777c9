"""The steps that decide a verdict, each called directly."""

import time

import pytest
from support import LESSON, changed

from masyu.board import BLACK, WHITE
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlecore.processes.workers import Worker, WorkerDied
from puzzlelab.classroom.grade import LAX, OK, STRICT
from puzzlelab.classroom.settings import Settings
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.kinds.hourmaze.assignment import encodings, mazes
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.assignment import boards, judge, knowledge
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

ROW = HourMaze(12, 1, Clues({0: 1, 1: 2}))
UNSOLVABLE = HourMaze(12, 1, Clues({0: 1, 1: 5}))
RIGHT = b"123456789ABC\n"


# Hour Maze.


@pytest.fixture
def saved(write, tmp_path, monkeypatch):
    """Save an ASP program, and have it run in this process in place of a worker."""
    monkeypatch.chdir(tmp_path)  # reading the program changes the folder
    monkeypatch.setattr(limits, "call", lambda _worker, _limits, function, *rest: function(*rest))
    return lambda program: AspFile.of(str(write("kb.lp", program)))


@pytest.mark.parametrize(
    ("program", "maze", "verdict"),
    [
        ("hour(1,C,C) :- C = 1..12.", ROW, "correct"),
        ("hour(1,C,13-C) :- C = 1..12.", ROW, "wrong"),
        ("hour(1,1,1). :- hour(1,1,1).", ROW, "wrong"),
        ("hour(1,1,1). :- hour(1,1,1).", UNSOLVABLE, "correct"),
        ("hour(", ROW, "error"),
    ],
)
def test_the_verdict_on_an_encoding(program, maze, verdict, saved, monkeypatch):
    monkeypatch.setattr(mazes, "built_in", lambda _seed: {"row.txt": maze})
    with Worker() as worker:
        grade = encodings.grade_encoding(worker, saved(program), Settings())
    assert grade.verdict == verdict


# Masyu.

EMPTY = Masyu(3, 3)
ONE_WHITE = Masyu(3, 3, Clues({1: WHITE}))
ONE_BLACK = Masyu(3, 3, Clues({0: BLACK}))
MIXED = Masyu(3, 3, Clues({0: BLACK, 1: WHITE}))
TIMED = Masyu(4, 4, Clues({0: BLACK, 15: BLACK}))
ALL_OK = {1: OK, 2: OK, 3: OK, 4: OK}


@pytest.fixture
def grade_masyu(saved, monkeypatch):
    """Grade a knowledge base on a few tiny boards."""
    small = [boards.solved(puzzle) for puzzle in (EMPTY, ONE_WHITE, ONE_BLACK, MIXED)]
    monkeypatch.setattr(boards, "small", lambda _seed: small)
    timed = [boards.solved(puzzle) for puzzle in (MIXED, MIXED, TIMED, MIXED)]
    monkeypatch.setattr(boards, "timed", lambda _seed: timed)
    monkeypatch.setattr(boards, "large", list)

    def grade_masyu(program, **own):
        with Worker() as worker:
            return knowledge.grade(worker, saved(program), Settings(puzzles=own))

    return grade_masyu


def fail_on(side, error, monkeypatch):
    """Make the solver fail on the boards of one size."""
    compare = judge.compare

    def compare_or_fail(file, case):
        if case.puzzle.columns == side:
            raise error
        return compare(file, case)

    monkeypatch.setattr(judge, "compare", compare_or_fail)


@pytest.mark.parametrize(
    ("old", "new", "kind", "rules", "own"),
    [
        ("#show seg/2.", "", None, ALL_OK, "correct"),
        ("#show seg/2.", "{ spare } :- black(_).", "repeated", ALL_OK, "correct"),
        ("#show seg/2.", ":- black(_).", "missing", ALL_OK | {4: STRICT}, "wrong"),
        ("#show seg/2.", ":- white(_).", "missing", ALL_OK | {3: STRICT}, "wrong"),
        ("#show seg/2.", ":- white(_). :- black(_).", "missing", {3: STRICT, 4: STRICT}, "wrong"),
        ("#show seg/2.", ":- white(_), black(_).", "missing", {}, "wrong"),
        ("#show seg/2.", ":- seg(0,1).", "missing", {1: STRICT}, "wrong"),
        (":- black(P), not on(P).", "", "wrong", ALL_OK | {2: LAX}, "correct"),
    ],
)
def test_the_verdict_on_a_knowledge_base(old, new, kind, rules, own, grade_masyu):
    program, _ = changed(old, new)
    grade = grade_masyu(program, own=MIXED)
    assert grade.verdict == ("faulty" if kind else "correct")
    assert {fault.kind for fault in grade.faults} == ({kind} if kind else set())
    assert (grade.rules, grade.stopped, grade.reason, grade.notes) == (rules, None, None, ())
    assert [run.verdict for run in grade.own_runs] == [own]
    assert len(grade.sections) == len(grade.faults) + len(grade.own_runs) - grade.solved


@pytest.mark.parametrize(
    ("side", "error", "verdict", "stopped", "rules", "solved"),
    [
        (4, OutOfTime("slow"), "correct", "timeout", ALL_OK, 1),
        (4, MemoryError(), "correct", "memory", ALL_OK, 1),
        (4, WorkerDied(1), "crash", "crash", ALL_OK, 1),
        (4, PuzzleError("unsafe"), "error", "error", ALL_OK, 0),
        (3, OutOfTime("slow"), "timeout", None, {}, 1),
        (3, MemoryError(), "crash", None, {}, 1),
        (3, PuzzleError("unsafe"), "error", None, {}, 0),
    ],
)
def test_a_solver_that_fails(
    side, error, verdict, stopped, rules, solved, grade_masyu, monkeypatch
):
    fail_on(side, error, monkeypatch)
    grade = grade_masyu(LESSON.read_text(), own=MIXED)
    assert (grade.verdict, grade.stopped, grade.rules) == (verdict, stopped, rules)
    assert (grade.solved, len(grade.sections), grade.notes) == (solved, 1, ())


@pytest.mark.parametrize("finishes", [True, False])
def test_only_without_circles_is_said_if_every_board_was_tried(finishes, grade_masyu, monkeypatch):
    if not finishes:
        fail_on(TIMED.columns, OutOfTime("slow"), monkeypatch)
    grade = grade_masyu(LESSON.read_text() + ":- not black(_), not white(_), seg(0,1).")
    (fault,) = grade.faults
    assert fault.only_without_circles == finishes
    assert len(grade.notes) == (0 if finishes else 1)


def test_a_counterexample_with_circles_is_preferred(grade_masyu):
    (fault,) = grade_masyu(LESSON.read_text() + ":- seg(0,1).").faults
    assert fault.puzzle.clues


def test_no_answer_set_is_right_on_a_board_without_a_loop(grade_masyu):
    grade = grade_masyu(LESSON.read_text(), own=Masyu(3, 3, Clues({0: WHITE})))
    assert (grade.verdict, grade.solved) == ("correct", 1)


@pytest.mark.parametrize(
    ("program", "compared", "attempted"),
    [
        ("seg(0,1;0,2;1,3;2,3) :- a. { a }.", [], []),
        ("seg(0,1;0,2;1,3;2,3).", ["missing"], []),
        ("seg(0,1;0,2;1,3;2,3). { a }.", ["repeated", "missing"], ["repeated"]),
        ("seg(0,1) :- a. { a }.", ["wrong", "missing"], ["wrong"]),
        ("seg(0,1). { a }.", ["wrong", "missing"], ["wrong"]),
    ],
)
def test_the_loops_are_compared_with_the_true_ones(program, compared, attempted, saved):
    file = saved(program)
    square = Masyu(2, 2)
    assert [fault.kind for fault in judge.compare(file, boards.solved(square)).faults] == compared
    assert [fault.kind for fault in judge.attempt(file, square).faults] == attempted


def test_a_repeated_loop_is_a_fault_though_none_is_missing(saved):
    file = saved("seg(0,1;0,2;1,3;2,3) :- a. { a }. { b } :- a.")
    (fault,) = judge.compare(file, boards.solved(Masyu(2, 2))).faults
    assert fault.kind == "repeated"


def test_a_search_that_was_cut_short_calls_no_loop_missing(saved):
    file = saved(r"{ seg(P,P+1) } :- P = 0..8, P \ 3 < 2. { seg(P,P+3) } :- P = 0..5.")
    outcome = judge.compare(file, boards.solved(EMPTY))
    assert [fault.kind for fault in outcome.faults] == ["wrong"]


def test_a_wrong_loop_on_the_teachers_board(grade_masyu):
    program, _ = changed(":- black(P), not on(P).", "")
    grade = grade_masyu(program, own=Masyu(2, 2, Clues({0: BLACK})))
    (run,) = grade.own_runs
    assert run.verdict == "wrong"
    assert "rule 2" in run.reason


@pytest.mark.parametrize("side", [0, 1, 2])
def test_undefined_operations_are_told_from_a_side_of_2(side, saved):
    file = saved(LESSON.read_text() + "spare(1/0).")
    outcome = judge.compare(file, boards.solved(Masyu(side, side)))
    assert list(outcome.warnings) == (["undefined operation"] if side == 2 else [])


def test_a_warning_becomes_a_note(grade_masyu):
    grade = grade_masyu(LESSON.read_text() + "spare(1/0).")
    assert (grade.verdict, len(grade.notes)) == ("correct", 1)


def test_the_simplest_loop_is_the_counterexample(saved):
    file = saved(LESSON.read_text() + ":- seg(0,1).")
    (fault,) = judge.compare(file, boards.solved(EMPTY)).faults
    assert fault.loop == {(0, 1), (0, 3), (1, 4), (3, 4)}


def test_only_the_time_of_the_run_is_counted(saved):
    file = saved(LESSON.read_text())
    started = time.process_time()
    seconds = judge.compare(file, boards.solved(EMPTY)).seconds + judge.attempt(file, EMPTY).seconds
    assert 0 <= seconds <= time.process_time() - started
