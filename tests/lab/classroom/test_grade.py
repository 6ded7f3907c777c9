import json
import sys

import brute_force
import pytest
from support import (
    BRIEF_LIMIT,
    EXAMPLES,
    KB,
    LESSON,
    ROOT,
    assert_fails,
    changed,
    is_running,
    needs,
    posix_only,
    run,
)

from masyu.board import BLACK
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom.settings import Settings
from puzzlelab.judge.asp_file import AspFile
from puzzlelab.judge.limits import Limits
from puzzlelab.kinds.hourmaze.assignment import answers
from puzzlelab.kinds.hourmaze.assignment.answers import grade_of, judged
from puzzlelab.kinds.hourmaze.assignment.encodings import grade_encoding
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.kinds.masyu.assignment import boards, judge, knowledge
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues

SOLVE = f"{sys.executable} {ROOT / 'hourmaze.py'} --first"


def records(*arguments, **options):
    result = run("lab", "grade", arguments[0], "--json", *arguments[1:], **options)
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_stored_loops_are_the_true_ones():
    assert len(boards.small(0)) == 164
    for puzzle, numbers in boards.small(0) + boards.timed(0) + boards.large():
        true = brute_force.loops(puzzle) if puzzle.columns < 5 else set(puzzle.answers(0))
        assert {boards.as_loop(puzzle, number) for number in numbers} == true


@pytest.mark.parametrize(
    ("old", "new", "kind", "rule"),
    [
        ("link(P,Q) } != 2.", "link(P,Q) } < 2.", "wrong", 1),
        (":- on(Q), not reached(Q).", "", "wrong", 1),
        ("anchor(P), not past(P).", "anchor(P).", "wrong", 1),
        (":- black(P), not on(P).", "", "wrong", 2),
        (":- white(P), not straight(P).", "", "wrong", 3),
        (", straight(Q), straight(R).", ", #false.", "wrong", 3),
        (":- black(P), straight(P).", "", "wrong", 4),
        (":- black(P), link(P,Q), not straight(Q).", "", "wrong", 4),
        (", straight(Q), straight(R).", ", straight(Q).", "missing", None),
        ("#show seg/2.", ":- black(P), white(P+1).", "missing", None),
        ("#show seg/2.", "{ spare } :- black(_).", "repeated", None),
    ],
)
def test_every_fault_is_caught_on_a_small_board(old, new, kind, rule, write, monkeypatch):
    monkeypatch.chdir(ROOT)  # so that the judge's change of folder is undone
    file = AspFile.of(str(write("kb.lp", changed(old, new)[0])))
    faults = (f for case in boards.small(0) for f in judge.compare(file, case).faults)
    fault = next(faults)
    assert (fault.kind, fault.rule) == (kind, rule)


def test_grading_goes_on_whatever_a_knowledge_base_does(write):
    paths = [
        write("hangs.lp", "p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."),
        write("typo.lp", "año :-"),
        write("no seg.lp", "a."),
        write("nothing.lp", "{ seg(0,1) } :- n > 1. :- #true."),
        KB,
    ]
    found = records("masyu", *paths, "--time-limit=2")
    assert [r["verdict"] for r in found] == ["timeout", "error", "error", "faulty", "correct"]
    assert found[3]["seconds"] == {}
    assert list(found[4]["seconds"]) == ["6", "10", "15", "20", "25"]


def test_a_counterexample_is_small_has_circles_and_names_the_line(write):
    program, line = changed("#show seg/2.", ":- seg(0,1), seg(1,2), seg(0,n).")
    (fault,) = records("masyu", write("kb.lp", program))[0]["faults"]
    assert fault["size"] == "3x3" and sum(map(fault["puzzle"].count, "01")) == 1
    assert f"kb.lp:{line}" in fault["diagnosis"] and not fault["only_without_circles"]


@pytest.mark.parametrize(
    ("fault", "is_bare"),
    [
        (":- on(0), not white(_), not black(_).", True),
        (":- on(0), not white(_), not black(_).\n:- n > 11, n < 15.", False),
    ],
)
def test_only_without_circles_is_said_after_large_boards_were_tried(fault, is_bare, write):
    result = run("lab", "grade", "masyu", write("kb.lp", LESSON.read_text() + fault))
    assert (result.returncode, "only on boards without circles" in result.stdout) == (1, is_bare)


def test_a_slow_program_is_told_that_its_fault_showed_without_circles(write):
    program = LESSON.read_text() + ":- on(0), not white(_), not black(_).\n"
    program += "big(1..2000) :- n > 14. :- big(A), big(B), big(C), A+B+C < 0."
    (record,) = records("masyu", write("kb.lp", program), BRIEF_LIMIT)
    assert not record["faults"][0]["only_without_circles"]
    assert "no board with circles that it finished in time" in record["notes"][0]


def test_a_right_program_that_is_slow_on_large_boards_stays_correct(write):
    slow = "big(1..2000) :- n > 14. :- big(A), big(B), big(C), A+B+C < 0."
    (record,) = records("masyu", write("kb.lp", LESSON.read_text() + slow), BRIEF_LIMIT)
    assert (record["verdict"], record["stopped"]) == ("correct", "timeout")
    assert list(record["seconds"]) == ["6", "10"]


def test_a_comment_does_not_make_a_program_take_rectangles(write):
    program = write("kb.lp", LESSON.read_text() + "% board_rows is not supported\n")
    settings = Settings(puzzles={"wide": Masyu(4, 3, Clues({0: BLACK}))})
    with Worker() as worker:
        square_only = knowledge.grade(worker, AspFile.of(str(program)), settings)
        any_shape = knowledge.grade(worker, AspFile.of(str(KB)), settings)
    assert (square_only.verdict, square_only.own_runs[0].verdict) == ("correct", "skipped")
    assert (any_shape.verdict, any_shape.own_runs[0].verdict) == ("correct", "correct")


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("anchor(P) :- black(P).", "", {1: "too strict"}),
        ("#show seg/2.", ":- black(P), seg(P,P+1).", {1: "ok", 2: "ok", 3: "ok", 4: "too strict"}),
    ],
)
def test_a_lost_loop_is_laid_to_the_right_rule(old, new, rules, write):
    file = AspFile.of(str(write("kb.lp", changed(old, new)[0].encode("utf-8-sig"))))
    with Worker() as worker:
        grade = knowledge.grade(worker, file, Settings(Limits(10, 2048), 0, {}, []))
    assert grade.rules == rules
    assert "plain clingo refuses this file" in grade.notes[0]


def test_an_include_is_the_submissions_own(write, tmp_path):
    (tmp_path / "student").mkdir()
    write("rules.lp", LESSON.read_text())
    write("student/rules.lp", changed(":- black(P), straight(P).", "")[0])
    write("student/masyuKB.lp", '#include "rules.lp".')
    found = records("masyu", "student/masyuKB.lp", cwd=tmp_path, env={"CLINGOPATH": tmp_path})
    assert found[0]["verdict"] == "faulty"


def test_a_folder_with_another_seed_and_the_teachers_puzzles(write, tmp_path):
    write("masyuKB.LP", changed("#show seg/2.", "seg(Q,P) :- seg(P,Q).")[0])
    write("notes.txt", "hello")
    result = run("lab", "grade", "masyu", tmp_path, "--seed=5", "--puzzles", EXAMPLES, "--json")
    record = json.loads(result.stdout)
    assert (record["verdict"], record["solved"]) == ("correct", 6)  # one is a rectangle
    assert "lecturer's decode.py" in record["notes"][0] and "notes.txt" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_memory_limit(write):
    (record,) = records(
        "masyu", write("kb.lp", "p(1..2000000000)."), "--memory-limit=150", "--time-limit=60"
    )
    assert (record["verdict"], record["reason"]) == ("crash", "out of memory, on a 0x0 board")


def test_a_maze_encoding(write):
    assert {r["verdict"] for r in records("hourmaze", ROOT / "hourmaze.lp")} == {"correct"}
    program, line = changed("} != K.", "} = K.", ROOT / "hourmaze.lp")
    assert f"kb.lp:{line}" in run("lab", "grade", "hourmaze", write("kb.lp", program)).stdout


def test_a_wrong_answer_on_the_teachers_maze_counts(write):
    # Right on every built-in maze, as none of those has 24 columns.
    program = (ROOT / "hourmaze.lp").read_text() + ":- columns(24)."
    settings = Settings(puzzles={"row.txt": HourMaze(24, 1)})
    with Worker() as worker:
        grade = grade_encoding(worker, AspFile.of(str(write("kb.lp", program))), settings)
    assert {run.verdict for run in grade.runs} == {"correct"}
    assert (grade.verdict, grade.solved) == ("wrong", 0)
    assert grade.reason.startswith("row.txt: ")


@pytest.mark.parametrize(
    ("hours", "rules"),
    [
        ("123456789ABC", {1: "ok", 2: "ok"}),
        ("121212121212", {1: "too lax", 2: "ok"}),
        ("132456789ABC", {1: "ok", 2: "too lax"}),
        ("111111111111", {1: "too lax", 2: "too lax"}),
    ],
)
def test_a_maze_program_is_told_which_rules_its_answers_break(hours, rules):
    maze = HourMaze(12, 1)
    run = judged("row.txt", maze, answers.find(maze, hours.encode()).answer, seconds=0)
    assert grade_of("program", [run], []).rules == rules


@pytest.mark.parametrize("between", ["Solution:\n", ""])
def test_the_last_grid_of_the_output_is_judged(between):
    printed = f"111111\n222222\n{between}123456\nCBA987\n"
    maze = HourMaze(6, 2)
    assert maze.format_answer(answers.find(maze, printed.encode()).answer) == "123456\nCBA987\n"


@posix_only
def test_a_program_finds_its_files_and_changes_none(write, tmp_path):
    (tmp_path / "ana").mkdir()
    write("ana/rules.lp", "a.")
    write("ana/run.sh", f'test -f rules.lp && touch litter "$0.bak" && cd / && {SOLVE} "$1"')
    result = run("lab", "grade", "hourmaze", "--", "sh", "ana/run.sh", cwd=tmp_path)
    assert (result.returncode, "11 of 11 correct" in result.stdout) == (0, True)
    assert sorted(path.name for path in (tmp_path / "ana").iterdir()) == ["rules.lp", "run.sh"]


@needs("cc")
def test_build(write, tmp_path):
    write("m.c", '#include <stdio.h>\nint main(void) { puts("hello"); }')
    found = records("hourmaze", "--build", "cc -o maze m.c", "--", "./maze", cwd=tmp_path)
    assert (found[0]["verdict"], found[0]["output"]) == ("unreadable", "  hello")
    assert not (tmp_path / "maze").exists()
    assert (
        "build (cc no.c) failed"
        in run(
            "lab", "grade", "hourmaze", "--build", "cc no.c", "--", "./maze", cwd=tmp_path
        ).stdout
    )


@pytest.mark.parametrize(
    ("printed", "is_exact"),
    [
        ("Solving...\r\n123456\r\nCBA987\r\nTime: 3\r\n", True),
        ("6\n2\n1 2|3 4 5 6\n-   -\nC B A|9 8 7\n", False),
        ("\x1b[2J\x1b[H\x1b(B\x1b[1;32m123456\x1b[0m\n\x1b[?25hcba987\x1b[K\n", False),
        ("┌───┐\n│ 1 │ 2 │ 3 │ 4 │ 5 │ 6 │\n├─┼─┤\n│12 │11 │10 │ 9 │ 8 │ 7 │\n", False),
    ],
)
def test_hours_are_found_among_walls_blanks_and_control_codes(printed, is_exact):
    answer, note = answers.find(HourMaze(6, 2), printed.encode())
    assert [hour for _, hour in sorted(answer)] == [1, 2, 3, 4, 5, 6, 12, 11, 10, 9, 8, 7]
    assert bool(note) != is_exact


@posix_only
@pytest.mark.parametrize(
    ("script", "verdict"),
    [
        ("while :; do :; done", "timeout"),
        ("echo oops >&2; exit 7", "crash"),
        ("yes", "output"),
        ("echo done; touch litter", "unreadable"),
        ("printf '1234\\n5678\\n9ABC\\n'", "wrong"),
    ],
)
def test_bad_programs(script, verdict, tmp_path):
    limit = 0.1 if verdict == "timeout" else 30
    found = records(
        "hourmaze",
        "--time-limit",
        limit,
        "--",
        "sh",
        "-c",
        script,
        cwd=tmp_path,
        env={"TMPDIR": tmp_path},
    )
    assert (found[0]["verdict"], found[0]["seconds"], len(found)) == (verdict, None, 11)
    assert bool(found[0]["output"]) == (verdict != "timeout")
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
def test_waiting_costs_no_time_and_no_process_outlives_its_run(write, tmp_path):
    pids = tmp_path / "pids"
    script = f"""for escape in 'timeout 300' setsid
    do $escape sh -c 'echo $$ >> {pids}; exec sleep 300' & done
    case $1 in */plain.*) sleep 1;; */letter-*) sleep 300;; *) sleep 0.05;; esac; echo done"""
    found = records(
        "hourmaze", "--time-limit=0.5", "--no-sandbox", "--", "sh", write("run.sh", script)
    )
    assert [r["verdict"] for r in found[:3]] == ["unreadable", "timeout", "unreadable"]
    assert len(pids.read_text().split()) >= 4 and not any(map(is_running, pids.read_text().split()))


def test_a_program_that_is_not_there():
    assert_fails(run("lab", "grade", "hourmaze", "--", "./no-such-program"), 2, "no such program")
    assert run("lab", "grade", "masyu", "none.lp").returncode == 2
