"""`grade masyu` on knowledge bases with one seeded fault each."""

import csv
import html
import json
import re
import shlex
import subprocess
import sys

import brute_force
import pytest
from in_process import call
from random_files import board_with
from strategies import side_by_side
from support import BRIEF_LIMIT, EXAMPLES, KB, LESSON, changed
from without_workers import graded, on_masyu_boards

import puzzlelab as lab
from puzzlecore.asp.sources import Source
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlecore.processes.workers import WorkerDied
from puzzlelab.judge import examination
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.judging import judge
from puzzlelab.judge.runner import as_answer
from puzzlelab.kinds.masyu.assignment import boards, cases


def board(columns, rows, circles=None):
    return lab.parse(board_with(columns, rows, circles))


RIGHT = LESSON.read_text()
SHOW = "#show seg/2."
WHITE, BLACK = 0, 1
EMPTY = board(3, 3)
MIXED = board(3, 3, {0: BLACK, 1: WHITE})
FEW = {
    "small": [board(1, 1), EMPTY, board(3, 3, {1: WHITE}), board(3, 3, {0: BLACK}), MIXED],
    "timed": [board(4, 4, {0: BLACK, 1: WHITE, 3: BLACK, 12: BLACK, 15: BLACK})],
    "large": [],
}
ALL_OK = ["ok"] * 4


@pytest.fixture
def few_boards():
    with on_masyu_boards(**FEW):
        yield


@pytest.fixture
def grade(write, tmp_path):
    """Grade a program. Return its JSON, with its rule columns and its page."""

    def grade(program, *flags, own=None, name="kb.lp"):
        if own:
            flags = [*flags, "--puzzles", write("own.txt", str(own))]
        (record,) = graded("masyu", write(name, program), "-o", tmp_path / "marks", *flags)
        table = (tmp_path / "marks/marks.csv").read_text("utf-8-sig")
        *_, row = csv.DictReader(table.splitlines())
        record["rules"] = [row[f"rule {rule}"] for rule in (1, 2, 3, 4)]
        record["row"] = row
        record["page"] = (tmp_path / "marks" / row["feedback"]).read_text("utf-8")
        return record

    return grade


# The real boards


def test_the_stored_loops_are_the_true_ones():
    assert len(boards.stored("small")) == 164
    for group in FEW:
        for puzzle, numbers in boards.stored(group):
            segments = side_by_side(puzzle.columns, puzzle.rows)
            true = brute_force.loops(puzzle) if puzzle.columns < 5 else set(puzzle.answers(0))
            assert {as_answer(segments, number) for number in numbers} == true


@pytest.mark.parametrize(
    ("old", "new", "kind", "rule"),
    [
        ("link(P,Q) } != 2.", "link(P,Q) } < 2.", "extra", 1),
        (":- on(Q), not reached(Q).", "", "extra", 1),
        ("anchor(P), not past(P).", "anchor(P).", "extra", 1),
        (":- black(P), not on(P).", "", "extra", 2),
        (":- white(P), not straight(P).", "", "extra", 3),
        (", straight(Q), straight(R).", ", #false.", "extra", 3),
        (":- black(P), straight(P).", "", "extra", 4),
        (":- black(P), link(P,Q), not straight(Q).", "", "extra", 4),
        (", straight(Q), straight(R).", ", straight(Q).", "missing", None),
        (SHOW, ":- black(P), white(P+1).", "missing", None),
        (SHOW, "{ spare } :- black(_).", "duplicates", None),
    ],
)
def test_every_fault_is_caught_on_a_small_board(old, new, kind, rule):
    program = Subject([Source("kb.lp", changed(old, new)[0])])
    masyu = cases.MasyuAssignment()
    small = masyu.quick_cases()
    fault = next(fault for case in small for fault in judge(program, masyu, case).faults)
    assert (fault.kind, fault.rule) == (kind, rule)


def test_grading_goes_on_whatever_a_knowledge_base_does(write):
    slow = "big(1..2000) :- n > 14. :- big(A), big(B), big(C), A+B+C < 0."
    paths = [
        write("hangs.lp", "p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."),
        write("typo.lp", "año :-"),
        write("slow.lp", RIGHT + slow),
    ]
    with on_masyu_boards(small=FEW["small"]):
        result = call("lab", "grade", "masyu", "--json", BRIEF_LIMIT, *paths)
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert [record["verdict"] for record in found] == ["timeout", "error", "correct"]
    assert (found[2]["stopped"], list(found[2]["seconds"])) == ("timeout", ["6", "10"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_the_memory_limit(write):
    program = write("kb.lp", f"p({'X,' * 200}X) :- X = 1..2000000000.")  # wide atoms fill it sooner
    result = call(
        "lab", "grade", "masyu", program, "--json", "--memory-limit=150", "--time-limit=60"
    )
    record = json.loads(result.stdout)
    assert (record["verdict"], record["reason"]) == ("crash", "out of memory, on a 0x0 board")


def test_a_fault_of_empty_boards_is_sought_on_large_ones_with_circles(grade):
    with on_masyu_boards(small=FEW["small"]):
        record = grade(RIGHT + ":- on(0), not white(_), not black(_).\n:- n > 11, n < 15.")
    assert record["columns"] == {"only without circles": "no"}
    assert record["faults"][0]["size"] == "12x12"


def test_a_folder_with_another_seed_and_the_teachers_puzzles(write, tmp_path, monkeypatch):
    monkeypatch.setattr(boards, "TIMED_SIDES", (6,))
    write("masyuKB.LP", changed(SHOW, "seg(Q,P) :- seg(P,Q).")[0])
    (record,) = graded("masyu", tmp_path, "--seed=5", "--puzzles", EXAMPLES / "masyu04.txt")
    assert (record["verdict"], record["solved"]) == ("correct", 1)
    assert "lecturer's decode.py" in record["notes"][0]


# A few tiny boards

on_few_boards = pytest.mark.usefixtures("few_boards")


@on_few_boards
@pytest.mark.parametrize(
    ("old", "new", "kind", "rules", "solved"),
    [
        (SHOW, "", None, ALL_OK, 1),
        (SHOW, "{ spare } :- black(_).", "repeated", ALL_OK, 1),
        (SHOW, ":- black(_).", "missing", ["ok", "ok", "ok", "too strict"], 0),
        (SHOW, ":- white(_).", "missing", ["ok", "ok", "too strict", "ok"], 0),
        (SHOW, ":- white(_). :- black(_).", "missing", ["", "", "too strict", "too strict"], 0),
        (SHOW, ":- white(_), black(_).", "missing", ["", "", "", ""], 0),
        (SHOW, ":- seg(0,1).", "missing", ["too strict", "", "", ""], 0),
        ("anchor(P) :- black(P).", "", "missing", ["too strict", "", "", ""], 1),
        (":- black(P), not on(P).", "", "wrong", ["ok", "too lax", "ok", "ok"], 1),
    ],
)
def test_the_verdict_and_the_rule_columns(old, new, kind, rules, solved, grade):
    record = grade(changed(old, new)[0], own=MIXED)
    assert record["verdict"] == ("faulty" if kind else "correct")
    assert [fault["fault"] for fault in record["faults"]] == ([kind] if kind else [])
    assert (record["rules"], record["solved"]) == (rules, solved)
    assert (record["stopped"], record["reason"], record["notes"]) == (None, None, [])


def fail_on(side, error, monkeypatch):
    def judge_or_fail(program, assignment, case):
        if case.puzzle.columns == side:
            raise error
        return judge(program, assignment, case)

    monkeypatch.setattr(examination, "judge", judge_or_fail)


@on_few_boards
@pytest.mark.parametrize(
    ("side", "error", "verdict", "stopped", "rules", "solved"),
    [
        (4, OutOfTime("slow"), "correct", "timeout", ALL_OK, 1),
        (4, MemoryError(), "correct", "memory", ALL_OK, 1),
        (4, WorkerDied(1), "crash", "crash", ALL_OK, 1),
        (4, PuzzleError("unsafe"), "error", "error", ALL_OK, 0),
        (1, OutOfTime("slow"), "timeout", None, [""] * 4, 1),
        (1, MemoryError(), "crash", None, [""] * 4, 1),
        (1, PuzzleError("unsafe"), "error", None, [""] * 4, 0),
    ],
)
def test_a_solver_that_fails(side, error, verdict, stopped, rules, solved, grade, monkeypatch):
    fail_on(side, error, monkeypatch)
    record = grade(RIGHT, own=MIXED)
    assert (record["verdict"], record["stopped"], record["rules"]) == (verdict, stopped, rules)
    assert (record["solved"], record["page"].count("To see it yourself")) == (solved, 1)


@on_few_boards
def test_the_small_boards_share_a_limit(grade, monkeypatch):
    monkeypatch.setattr(examination, "_QUICK_SECONDS", -1000)
    record = grade(RIGHT)
    assert record["verdict"] == "timeout" and "together" in record["reason"]


@on_few_boards
@pytest.mark.parametrize(("finishes", "cell"), [(True, "yes"), (False, "")])
def test_only_without_circles_is_said_if_every_board_was_tried(finishes, cell, grade, monkeypatch):
    if not finishes:
        fail_on(4, OutOfTime("slow"), monkeypatch)
    record = grade(RIGHT + ":- not black(_), not white(_), seg(0,1).")
    (fault,) = record["faults"]
    assert fault["only_without_circles"] == finishes == ("only on boards without" in record["page"])
    assert record["columns"] == {"only without circles": cell}
    assert any("finished in time" in note for note in record["notes"]) != finishes


@on_few_boards
def test_a_counterexample_is_small_has_circles_and_names_the_line(grade):
    program, line = changed(SHOW, ":- seg(0,1), n > 3.")
    (fault,) = grade(program)["faults"]
    assert (fault["size"], fault["shrunk"]) == ("4x4", True)
    assert sum(map(fault["puzzle"].count, "01")) == 1 and f"kb.lp:{line}" in fault["diagnosis"]


@on_few_boards
def test_the_simplest_loop_is_the_counterexample(grade):
    (fault,) = grade(RIGHT + ":- seg(0,1), not black(_), not white(_).")["faults"]
    lines = [line.rstrip() for line in fault["loop"].splitlines()]
    assert lines == [".-. .", "| |", ".-. .", "", ". . ."]


@on_few_boards
def test_a_weak_constraint_is_found_though_the_board_is_tiny(small_changes, grade):
    program, line = changed("!= 2", "> 2")
    diagnosis = grade(program)["faults"][0]["diagnosis"]
    assert f"kb.lp:{line} " in diagnosis


@on_few_boards
@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("a.", "has no seg/2"),
        ("#show seg(0,1).", "has no seg/2"),
        (RIGHT + "seg(2,3) :- n = 3.", "seg(2,3) joins points that are not neighbours"),
        (f'#include "{KB.as_posix()}".', "an #include names"),
    ],
)
def test_what_is_an_error(program, words, grade):
    record = grade(program)
    assert record["verdict"] == "error" and words in record["reason"]


@on_few_boards
@pytest.mark.parametrize(
    ("addition", "start"),
    [
        ("size(n). :- not size(n). spare(1/(n-1)).", None),
        (":- not size(n).", "plain clingo finds no answer set"),
        ("{ spare } :- not size(_).", "plain clingo finds other answer sets"),
        ("spare(1/0).", "1/0 at "),
        ("BOM", "plain clingo refuses this file"),
    ],
)
def test_what_is_only_a_note(addition, start, grade):
    record = grade(RIGHT.encode("utf-8-sig") if addition == "BOM" else RIGHT + addition)
    assert record["verdict"] == "correct"
    assert [note.startswith(start) for note in record["notes"]] == ([True] if start else [])


@on_few_boards
def test_a_slow_program_is_told_its_large_rules_on_the_page_alone(grade, monkeypatch):
    fail_on(4, OutOfTime("slow"), monkeypatch)
    record = grade(LESSON.with_name("all_pairs.lp").read_text())
    assert record["row"]["notes"].endswith("some rules ground to far too many instances")
    assert "36,000" in record["page"]


@on_few_boards
def test_the_teachers_boards(grade):
    assert grade(RIGHT, own=board(3, 3, {0: WHITE}))["solved"] == 1  # it has no loop
    lax = grade(changed(":- black(P), not on(P).", "")[0], own=board(2, 2, {0: BLACK}))
    assert (
        lax["solved"] == 0 and "own.txt: accepts a wrong loop, which breaks rule 2" in lax["page"]
    )


@on_few_boards
def test_a_rectangle_is_only_for_a_program_that_reads_its_rows(grade):
    wide = board(4, 3, {0: BLACK})
    square_only = grade(RIGHT + "% board_rows is not supported\n", own=wide)
    assert (square_only["verdict"], square_only["solved"]) == ("correct", 0)
    assert "boards are square" in square_only["page"]
    assert grade(KB.read_text(), own=wide)["solved"] == 1


@on_few_boards
def test_an_include_is_the_submissions_own(write, tmp_path, monkeypatch):
    (tmp_path / "student").mkdir()
    write("rules.lp", RIGHT)
    write("student/rules.lp", RIGHT + ":- black(_).")
    write("student/masyuKB.lp", '#include "rules.lp".')
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLINGOPATH", str(tmp_path))
    assert graded("masyu", "student/masyuKB.lp")[0]["verdict"] == "faulty"


def answer_sets_on_rerun(page, folder):
    """Do as the page's first counterexample says."""
    section = page.split("To see it yourself")[1]
    for name, text in re.findall(r'(?s)download="(.*?)".*?"file">\n(.*?)</pre>', section):
        (folder / name).write_text(html.unescape(text))
    command = html.unescape(re.search(r'(?s)<pre class="command">(.*?)</pre>', section)[1])
    words = [sys.executable, "-m", *shlex.split(command)]
    output = subprocess.run(words, cwd=folder, capture_output=True, text=True).stdout
    assert "SATISFIABLE" in output
    return output.count("Answer:")


@on_few_boards
@pytest.mark.parametrize(
    ("program", "yours", "right"),
    [
        (changed(":- black(P), not on(P).", "")[0], 1, 0),
        (RIGHT + ":- seg(0,1), size(N).", 0, 1),
        (RIGHT + "{ spare }.", 2, 1),
    ],
    ids=["wrong", "missing", "repeated"],
)
def test_plain_clingo_shows_each_kind_of_fault(program, yours, right, grade, write, tmp_path):
    record = grade(program, name="-my kb.lp")
    assert answer_sets_on_rerun(record["page"], tmp_path) == yours
    assert (tmp_path / "counterexample.txt").read_text() == record["faults"][0]["puzzle"]
    write("-my kb.lp", RIGHT)
    assert answer_sets_on_rerun(record["page"], tmp_path) == right


@pytest.mark.parametrize(
    ("program", "kinds"),
    [
        ("seg(0,1;0,2;1,3;2,3) :- a. { a }.", []),
        ("seg(0,1;0,2;1,3;2,3).", ["missing"]),
        ("seg(0,1;0,2;1,3;2,3). { a }.", ["missing", "duplicates"]),
        ("seg(0,1;0,2;1,3;2,3) :- a. { a }. { b } :- a.", ["duplicates"]),
        ("seg(0,1). { a }.", ["missing", "extra"]),
        ("seg(1,0;2,0;1,3;3,1;2,3) :- a. { a }. #show seg(0,3).", []),
    ],
)
def test_the_loops_are_compared_with_the_true_ones(program, kinds):
    masyu = cases.MasyuAssignment()
    found = judge(Subject([Source("kb.lp", program)]), masyu, masyu.case_of(board(2, 2)))
    assert [fault.kind for fault in found.faults] == kinds and not found.unfinished


def test_a_search_that_was_cut_short_calls_no_loop_missing():
    anything = r"{ seg(P,P+1) } :- P = 0..8, P \ 3 < 2. { seg(P,P+3) } :- P = 0..5."
    masyu = cases.MasyuAssignment()
    found = judge(Subject([Source("kb.lp", anything)]), masyu, masyu.case_of(EMPTY))
    assert [fault.kind for fault in found.faults] == ["extra"]
