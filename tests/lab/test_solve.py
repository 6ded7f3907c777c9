"""solve, count, check and why."""

import json
from pathlib import Path

import brute_force
import pytest
from hypothesis import given, settings
from in_process import call
from strategies import small_puzzles
from support import DOM1, EXAMPLES, MASYU02, SOL1, SOLUTION02, assert_fails, run

import puzzlelab as lab

URL02 = "https://puzz.link/p?masyu/6/6/i003l0042033"


def test_solve_one():
    assert run("lab", "solve", DOM1).stdout == SOL1
    assert call("lab", "solve", URL02).stdout == SOLUTION02
    assert_fails(call("lab", "solve", "-", stdin="1 .\n. .\n"), 1, "no solution")


def test_solve_loses_no_puzzle_when_a_worker_is_renewed(write):
    paths = [write("none.txt", "1 0\n. .\n"), write("one.txt", "1 . .\n. . .\n. . 1\n")] * 105
    records = map(json.loads, run("lab", "solve", *paths, "--json", "--jobs=1").stdout.splitlines())
    assert [record["verdict"] for record in records] == ["none", "unique"] * 105


def test_solve_many_goes_on_after_trouble(write, tmp_path):
    write("a.txt", DOM1.read_text())
    write("b.txt", "1 ? .\n. . .\n")
    write("c.txt", (". " * 300 + "\n") * 300)
    write("d.txt", "1 .\n. .\n")
    write("e.txt", ". .\n. .\n")
    write("sol1.txt", SOL1)
    result = run(
        "lab", "solve", tmp_path, "-", "--json", "--jobs=2", "--time-limit=1.5", stdin=URL02
    )
    records = [json.loads(line) for line in result.stdout.splitlines()]
    assert [r["verdict"] for r in records] == [
        "unique",
        "error",
        "timeout",
        "none",
        "several",
        "unique",
    ]
    assert (records[0]["solution"], records[-1]["solution"]) == (SOL1, SOLUTION02)
    assert result.returncode == 3
    assert "b.txt:1:3" in result.stderr


def test_solve_writes_the_answers_under_the_courses_names(tmp_path):
    result = run("lab", "solve", EXAMPLES, "-o", tmp_path, "--json", "--jobs=2")
    records = [json.loads(line) for line in result.stdout.splitlines()]
    at_the_top = [record for record in records if Path(record["file"]).parent == EXAMPLES]
    assert [record["verdict"] for record in at_the_top] == ["unique"] * 13
    for path in EXAMPLES.glob("sol*.txt"):
        assert (tmp_path / path.name.replace("solution", "sol")).read_text() == path.read_text()


def test_a_typo_in_a_filled_maze_is_placed():
    filled = DOM1.read_text().replace("x x|x 5", "Q x|x 5")
    assert_fails(call("lab", "check", DOM1, "-", stdin=filled), 2, "5:1: Q is no hour")


def test_count():
    empty = ". . . .\n" * 4
    assert call("lab", "count", "-", stdin=empty).stdout == "214\n"
    assert call("lab", "count", "-", "--limit=10", stdin=empty).stdout == "at least 10\n"
    result = call("lab", "count", "-", stdin="1 .\n. .\n")
    assert (result.returncode, result.stdout) == (0, "0\n")


@settings(max_examples=40)
@given(small_puzzles())
def test_counts_agree_with_brute_force(puzzle):
    expected = len(brute_force.answers(puzzle, 500))
    assert (lab.count(puzzle, 500), lab.count(puzzle, 2)) == (min(500, expected), min(2, expected))


@pytest.mark.parametrize(
    ("puzzle", "solution", "status", "words"),
    [
        (DOM1, SOL1, 0, "correct"),
        (DOM1, f"Answer: 1\n{SOL1}------\n", 0, "correct"),
        (MASYU02, f"Answer: 1\n{SOLUTION02}SATISFIABLE\n", 0, "correct"),
        (DOM1, " ".join(SOL1.split()), 0, "correct"),
        (DOM1, ("Solution:\r\n" + SOL1.lower()).encode("utf-16"), 0, "correct"),
        (DOM1, SOL1.replace("123", "323"), 1, "the 3 at row 1, column 1 changes the clue 1"),
        (DOM1, SOL1.replace("CBC", "CBA"), 1, "rule 1: hour 10 is used 3 times"),
        (DOM1, SOL1.replace("CBC", "BCC"), 1, "rule 2: the 12 at row 1, column 5"),
        (DOM1, SOL1.replace("CBC", "CxC"), 1, "no hour at row 1, column 5"),
        (DOM1, SOL1[:-7], 1, "the size is 6x3"),
        (MASYU02, SOLUTION02, 0, "correct"),
        (MASYU02, SOLUTION02.replace("  \n", "\n").encode("utf-16"), 0, "correct"),
        (MASYU02, SOLUTION02.replace("1-.-.-.-", "1-.-. .-"), 1, "loose end at row 1, column 3"),
        (MASYU02, SOLUTION02.replace(". . . .-0", ".-. . .-0"), 1, "branches at row 2, column 1"),
        (MASYU02, SOLUTION02.replace(".-0-.-.-0", ".-.-.-.-0"), 1, "row 6, column 2 was white"),
        (MASYU02, ".-.\n| |\n.-.\n", 1, "the size is 2x2"),
        (MASYU02, MASYU02.read_text(), 1, "rule 2: the loop misses"),
        ("4x2:h", ".-. .-.\n| | | |\n.-. .-.\n", 1, "rule 1: a second loop"),
        ("2x2:d", ". .\n     \n. .\n", 0, "correct"),
    ],
)
def test_check(puzzle, solution, status, words, write, monkeypatch):
    monkeypatch.setenv("PATH", "")  # no solver takes part
    result = call("lab", "check", puzzle, write("s.txt", solution))
    assert result.returncode == status, result.stderr
    assert words in result.stdout
    is_marked = any(sign in result.stdout for sign in ("[", "*10", "*11", "*12"))
    assert is_marked == (status == 1 and "size" not in words)


@pytest.mark.parametrize(
    ("puzzle", "words"),
    [
        (DOM1.read_text(), "exactly one solution"),
        ("4\n3\nx x x x\n\nx x x x\n\nx x x x\n", "walls alone"),
        ("12\n1\n1 x x 9 x x x x x x x x\n", "breaks rule 2"),
        (". . .\n. 1 .\n. . .\n", "breaks rule 4"),
        (". .\n. .\n", "No added circles make it unique"),
    ],
)
def test_why(puzzle, words):
    result = call("lab", "why", "-", stdin=puzzle)
    assert result.returncode == 0
    assert words in result.stdout
