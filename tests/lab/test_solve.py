"""solve, count, check, why and convert."""

import json

import pytest
from hypothesis import assume, given, settings
from puzzlelab.kind import Marks
from puzzlelab.verbs import why
from support import (
    DOM1,
    EXAMPLES,
    MASYU02,
    SOL1,
    SOLUTION02,
    any_boards,
    any_mazes,
    assert_fails,
    brute_force,
    run,
    small_puzzles,
)

from puzzlecore.errors import BadInput
from puzzlelab import inputs, loops, mazes, settling

URL02 = "https://puzz.link/p?masyu/6/6/i003l0042033"


def test_solve_one():
    assert run("lab", "solve", DOM1).stdout == SOL1
    assert run("lab", "solve", URL02).stdout == SOLUTION02
    assert_fails(run("lab", "solve", "-", stdin="1 .\n. .\n"), 1, "no solution")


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


def test_a_size_above_a_board_with_black_circles_only_is_no_maze():
    assert inputs.load("f", "3x3\n1 . .\n. . .\n. . .\n").puzzle == (3, 3, {0: 1})


def test_a_typo_in_a_filled_maze_is_placed():
    filled = DOM1.read_text().replace("x x|x 5", "Q x|x 5")
    assert_fails(run("lab", "check", DOM1, "-", stdin=filled), 2, "5:1: Q is no hour")


def test_count():
    empty = ". . . .\n" * 4
    assert run("lab", "count", "-", stdin=empty).stdout == "214\n"
    assert run("lab", "count", "-", "--limit=10", stdin=empty).stdout == "at least 10\n"
    result = run("lab", "count", "-", stdin="1 .\n. .\n")
    assert (result.returncode, result.stdout) == (0, "0\n")


@settings(max_examples=60)
@given(small_puzzles())
def test_counts_agree_with_brute_force(case):
    kind, puzzle = case
    assert kind.program(puzzle, ()).count(500) == min(500, len(brute_force(kind, puzzle, 500)))


@pytest.mark.parametrize(
    ("puzzle", "solution", "status", "words"),
    [
        (DOM1, SOL1, 0, "correct"),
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
def test_check(puzzle, solution, status, words, write):
    result = run("lab", "check", puzzle, write("s.txt", solution), env={"PATH": ""})
    assert result.returncode == status, result.stderr
    assert words in result.stdout
    assert ("[" in result.stdout) == (status == 1 and "size" not in words)


@settings(max_examples=150)
@given(small_puzzles())
def test_conflicts_are_minimal(case):
    kind, puzzle = case
    assume(not brute_force(kind, puzzle, 1))
    core = why.conflicting_clues(kind, puzzle)
    assert core.items() <= puzzle.clues.items()
    assert not kind.solve(puzzle._replace(clues=core), 1)
    for cell in core:
        assert kind.solve(puzzle._replace(clues={c: v for c, v in core.items() if c != cell}), 1)


@settings(max_examples=80)
@given(small_puzzles())
def test_added_clues_settle_whenever_any_can(case):
    kind, puzzle = case
    answers = brute_force(kind, puzzle, 120)
    assume(1 < len(answers) < 120)
    added, exhaustive = settling.clues_to_add(kind, puzzle)
    assert exhaustive
    if added:
        assert len(brute_force(kind, puzzle._replace(clues=puzzle.clues | added))) == 1
    else:
        for answer in answers:
            assert (
                len(kind.solve(puzzle._replace(clues=kind.possible_clues(puzzle, answer)), 2)) == 2
            )


@pytest.mark.parametrize(
    ("name", "kept"), [("dom5.txt", 3), ("masyu05.txt", 0), ("masyu05.txt", 25)]
)
def test_added_clues_settle_a_puzzle_with_very_many_solutions(name, kept):
    _, kind, puzzle, _ = inputs.load(str(EXAMPLES / name))
    puzzle = puzzle._replace(clues=dict(list(puzzle.clues.items())[:kept]))
    added, exhaustive = settling.clues_to_add(kind, puzzle)
    assert not exhaustive
    assert len(kind.solve(puzzle._replace(clues=puzzle.clues | added), 2)) == 1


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
    result = run("lab", "why", "-", stdin=puzzle)
    assert result.returncode == 0
    assert words in result.stdout


@settings(max_examples=150)
@given(any_boards(most=30) | any_mazes())
def test_round_trips(puzzle):
    kind = mazes.KIND if hasattr(puzzle, "walls") else loops.KIND
    for write in kind.writers.values():
        assert inputs.load("f", write(puzzle, Marks()))[1:3] == (kind, puzzle)


def test_pzprv3_keeps_the_players_marks():
    saved = "pzprv3\nmashu\n2\n3\n. 1 . \n. . . \n1 0 \n0 -1 \n1 0 0 \n"
    assert run("lab", "convert", "-", "--to=pzprv3", stdin=saved).stdout == saved
    assert "left out" in run("lab", "convert", "-", "--to=pearl", stdin=saved).stderr
    assert_fails(run("lab", "convert", DOM1, "--to=pearl"), 2, "course or facts")


@pytest.mark.parametrize(
    "source",
    [
        "http://pzv.jp/p.html?mashu/6/6/i003l0042033/",
        "puzz.link/p?masyu_edit/6/6/i003l0042033",
        f"[InternetShortcut]\nURL={URL02}\n",
        "6 6\n" + MASYU02.read_text().replace("0", "◯"),
        "Mine\n```\npzprv3\nmashu\n6\n6\n"
        + MASYU02.read_text().replace("1", "2").replace("0", "1")
        + "```",
        "6x6:BiWaBWhWWbBdWbWa",
        f"{URL02}\n{MASYU02.read_text()}",
    ],
)
def test_other_spellings(source):
    assert inputs.load("f", source).puzzle == inputs.load(str(MASYU02)).puzzle


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("https://puzz.link/p?slither/5/5/abc", "slither"),
        ("https://puzz.link/p?masyu/f/6/6/i003l0042033", "variant f"),
        (URL02[:-2], "cut short"),
        ("https://puzz.link/p?masyu/6", "cut short"),
        (URL02 + "0", "too long"),
        (URL02[:-1] + "z", "z is no digit"),
        ("https://puzz.link/p?masyu/9999/9999/0", "size limit"),
        ("6x6:BiW", "cut short"),
        ("6x6#12345", "random seed"),
        ("pzprv3\nyajilin\n2\n2\n", "yajilin"),
        ("pzprv3\nmashu\n2\n2\n. .\n", "cut short"),
        ("columns(12). rows(1). clue(2,1,1).", "out of range"),
        (SOL1, "looks like a solution"),
    ],
)
def test_refused_by_name(source, words):
    with pytest.raises(BadInput, match=words):
        inputs.load("f", source)
