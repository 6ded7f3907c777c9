"""hint, rate, generate and draw."""

import json
import os
from html.parser import HTMLParser
from itertools import groupby
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import (
    DOM1,
    EXAMPLES,
    MASYU02,
    SOL1,
    SOLUTION02,
    assert_fails,
    brute_force,
    run,
    small_puzzles,
)

from puzzlecore import grid
from puzzlecore.picture import language
from puzzlecore.picture.shapes import Label
from puzzlelab import difficulty, inputs, loops, mazes, narration, reasoning, setting


def assert_sound(kind, puzzle, answers, position):
    """Up to the first search, every fact holds in every answer, and can be put into words."""
    for move in reasoning.walk(position, None):
        assert move.step.facts or not answers
        for fact in move.step.facts:
            assert all((position.pair(fact) in answer) == (fact > 0) for answer in answers)
        told = narration.sentence(position, move)
        assert "rule" in told and told.endswith(".") and "  " not in told.replace("\n    ", "")
    if answers and not position.open_cells():
        assert len(answers) == 1 and not kind.violations(puzzle, *answers)


@settings(max_examples=300)
@given(small_puzzles(), st.integers(0, 4))
def test_every_deduction_holds_in_every_solution(case, progress):
    kind, puzzle = case
    answers = brute_force(kind, puzzle, 2000)
    assume(len(answers) < 2000)
    written = sorted(min(answers, key=sorted, default=()))[::2][:progress]
    position = kind.position(puzzle)
    position.apply(map(position.fact, written))
    assert_sound(kind, puzzle, [answer for answer in answers if answer >= set(written)], position)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("kind", "size"),
    [(mazes.KIND, (6, 4)), (mazes.KIND, (12, 8)), (loops.KIND, (9, 7))],
    ids=["6x4", "12x8", "masyu"],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_generated_puzzles(kind, size, level, seed):
    puzzle, answer = setting.generate(kind, *size, level, Random(seed))
    assert kind.solve(puzzle, 2) == [answer]
    rating = difficulty.rate(kind, puzzle, answer)
    assert (rating.level, rating.searches) == (level, 0)
    assert_sound(kind, puzzle, [answer], kind.position(puzzle))
    assert len(puzzle.clues) < puzzle.size / 3
    if kind is mazes.KIND:
        assert len(grid.components(puzzle.neighbours())) == 1
    else:
        assert set(puzzle.clues.values()) == {0, 1} and len(answer) > 0.7 * puzzle.size


def test_thinned_clues_lead_as_far_as_all_of_them():
    kind, stopped_short = loops.KIND, 0

    def left_open(puzzle):
        position = kind.position(puzzle)
        reasoning.follow(position, position.sites())
        return position.open_cells()

    for seed in range(6):
        blank, answer = kind.invent(14, 14, Random(seed))
        every = kind.possible_clues(blank, answer)
        few = setting.thin_out(kind, blank, answer, 0, Random(seed))
        left = left_open(blank._replace(clues=every))
        assert left_open(blank._replace(clues=few)) == left
        assert len(few) < 0.75 * len(every)
        stopped_short += bool(left)
    assert stopped_short


@pytest.mark.parametrize("kind", ["masyu", "hourmaze"])
def test_a_seed_gives_one_puzzle(kind):
    made = [
        run("lab", "generate", kind, "8x6", "--seed", seed, env={"PYTHONHASHSEED": n}).stdout
        for n, seed in enumerate((1, 1, 2))
    ]
    assert made[0] == made[1] != made[2]


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ("masyu 3x3 --level hard", "too small"),
        ("masyu 2x9", "3 columns and 3 rows"),
        ("hourmaze 5x5", "multiple of 12"),
        ("masyu 200x200", "size limit"),
        ("masyu 6by6", "12x8"),
        ("masyu 6x6 --count 2", "-o DIR"),
    ],
)
def test_requests_that_cannot_be_met(request_, words):
    assert_fails(run("lab", "generate", *request_.split()), 2, words)


def test_generate_overwrites_nothing(write, tmp_path):
    mine = write("dom1.txt", "mine"), write("sol2.txt", "mine")
    assert run("lab", "generate", "hourmaze", "6x4", "--count=2", "-o", tmp_path).returncode == 0
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert run("lab", "check", tmp_path / "dom4.txt", tmp_path / "sol4.txt").returncode == 0


@pytest.mark.parametrize(
    ("puzzle", "progress", "status", "words"),
    [
        (
            MASYU02,
            MASYU02.read_text(),
            0,
            "is against the top edge, so the loop runs two steps down",
        ),
        (MASYU02, SOLUTION02, 0, "is solved"),
        (
            MASYU02,
            SOLUTION02.replace("1-.-.-.-", "1-.-. .-"),
            0,
            "has one way left",
        ),
        (MASYU02, SOLUTION02.replace(". . . .-0", ". .-. .-0"), 1, "right from row 2, column 2"),
        (MASYU02, SOLUTION02.replace("1-.-.-.-", "1-.-.x.-"), 1, "the cross on"),
        (DOM1, SOL1, 0, "is solved"),
        (DOM1, SOL1.replace("36789A", "3x789A"), 0, "Row 3, column 2 is next to"),
        (DOM1, "1Cxxxx\nxxx5xx\nxx7xxx\nxxxxx9\n", 1, "the 12 at row 1, column 2"),
        ("3x3:i", ". . .\n\n. . .\n\n. . .\n", 0, "only search"),
        ("4x4:p", ". . . .\n" * 4, 0, "several solutions"),
        (DOM1, DOM1.read_text().replace("1 x", "1 2"), 0, "Row 1, column 3"),
        ("3x3:i", ".-.-.\n  |\n. . .\n\n. . .\n", 1, "no solution has all of these"),
        ("2x2:d", "pzprv3\nmashu\n2\n2\n. .\n. .\n1\n0\n0 0\n", 0, "one way left"),
    ],
)
def test_hint(puzzle, progress, status, words):
    result = run("lab", "hint", puzzle, "-", stdin=progress)
    assert result.returncode == status, result.stderr
    assert words in result.stdout


@pytest.mark.parametrize("name", ["dom3.txt", "masyu04.txt"])
def test_following_single_hints_reaches_the_solution(name):
    _, kind, puzzle, _ = inputs.load(str(EXAMPLES / name))
    (answer,) = kind.solve(puzzle, 2)
    written = set(puzzle.clues.items()) if kind is mazes.KIND else set()
    while written != answer:
        position = kind.position(puzzle)  # as a new call would: what was ruled out is forgotten
        position.apply(map(position.fact, sorted(written)))
        moves = reasoning.to_next_entry(position, answer)
        assert all(narration.sentences(position, moves)) and moves[-1].depth < reasoning.SEARCH
        fresh = {position.pair(fact) for fact in moves[-1].step.facts if fact > 0}
        assert fresh and fresh <= answer - written
        written |= fresh


def test_hint_all_ends_with_the_solution():
    output = run("lab", "hint", EXAMPLES / "masyu04.txt", "--all").stdout
    assert output.endswith((EXAMPLES / "solution04.txt").read_text())
    assert "Suppose" in output and "which breaks rule" in output and "search" not in output


def test_rate_goes_on_after_trouble():
    result = run("lab", "rate", "2x2:Bc", "none.txt", DOM1, "--json")
    assert [json.loads(line)["level"] for line in result.stdout.splitlines()] == [
        None,
        None,
        "easy",
    ]
    assert result.returncode == 2


def test_examples_are_unique_and_solved():
    records = map(
        json.loads, run("lab", "solve", *EXAMPLES.glob("[dm]*.txt"), "--json").stdout.splitlines()
    )
    solutions = {r["file"].replace("dom", "sol").replace("masyu0", "solution0"): r for r in records}
    assert len(solutions) >= 10
    for name, record in solutions.items():
        expected = (EXAMPLES / os.path.basename(name)).read_text()
        assert (record["verdict"], record["solution"]) == ("unique", expected)


def test_the_maze_drawing_sets_clues_apart():
    _, kind, maze, _ = inputs.load(str(DOM1))
    picture = language.draw(kind.drawing(maze, kind.solve(maze, 1)[0]))
    labels = [shape for shape in picture.shapes if isinstance(shape, Label)]
    assert sorted(int(label.text) for label in labels) == sorted([*range(1, 13)] * 2)
    assert sorted(label.text for label in labels if label.bold) == ["1", "5", "7", "9"]
    layers = [color for color, _ in groupby(shape.color for shape in picture.shapes)]
    assert layers[:3] == ["#e4e7ec", "#c3c8d1", "#000000"]  # shading, grid, walls


def test_the_sheet_keeps_names_as_text(write, tmp_path):
    name = "a&amp;b" if os.name == "nt" else "<img src=x onerror=alert(1)>"
    puzzle = write(f"{name}.txt", DOM1.read_text())
    assert run("lab", "draw", puzzle, MASYU02, "-o", tmp_path / "s.html").returncode == 0
    tags, words, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), words.append
    parser.feed((tmp_path / "s.html").read_text("utf-8"))
    assert tags.count("svg") == 4 and not {"img", "script", "link"} & set(tags)
    assert words.count(f"1. {name}") == 2 and "6×4, easy" in words
    assert_fails(run("lab", "draw", puzzle, MASYU02, "-o", tmp_path / "s.svg"), 2, ".html")
