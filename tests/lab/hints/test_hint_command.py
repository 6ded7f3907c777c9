"""The commands hint and rate: what they print, draw and save."""

import json
from xml.etree import ElementTree

import pytest
from in_process import call
from support import DOM1, EXAMPLES, MASYU02, SOL1, SOLUTION02, assert_fails, run

import puzzlelab as lab


def printed(*words, status=0, stdin=""):
    """Run a command, check its status, and return its output."""
    result = call("lab", *words, stdin=stdin)
    assert result.returncode == status, result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("puzzle", "progress", "status", "words"),
    [
        (MASYU02, MASYU02.read_text(), 0, "against the"),
        (MASYU02, SOLUTION02, 0, "is solved"),
        (MASYU02, SOLUTION02.replace("1-.-.-.-", "1-.-. .-"), 0, "One way on"),
        (MASYU02, SOLUTION02.replace(". . . .-0", ". .-. .-0"), 1, "the line between P and Q"),
        (MASYU02, SOLUTION02.replace("1-.-.-.-", "1-.-.x.-"), 1, "the cross between"),
        (DOM1, SOL1, 0, "is solved"),
        (DOM1, SOL1.replace("36789A", "3x789A"), 0, "so P is 6"),
        (DOM1, "1Cxxxx\nxxx5xx\nxx7xxx\nxxxxx9\n", 1, "the 12 at P"),
        ("3x3:i", ". . .\n\n. . .\n\n. . .\n", 0, "only search"),
        (DOM1, DOM1.read_text().replace("1 x", "1 2"), 0, "Distance"),
        ("3x3:i", ".-.-.\n  |\n. . .\n\n. . .\n", 1, "no solution has all of these"),
        ("2x2:d", "pzprv3\nmashu\n2\n2\n. .\n. .\n1\n0\n0 0\n", 0, "One way on"),
    ],
)
def test_hint(puzzle, progress, status, words):
    assert words in printed("hint", puzzle, "-", status=status, stdin=progress)


def test_a_count_names_the_hours_that_it_comes_from():
    output = printed("hint", DOM1, "-", stdin="123xxx\nxx45xx\nxx7xxx\nxxxx89\n")
    assert output.startswith(
        "Last places: 2 is needed once more and, as worked out below, fits only at P, "
        "so it goes there (rule 1).\n"
        "   - At first sight, by the steps from the 7 at Q and the 9 at R, 2 could go at P and S.\n"
        "   - T is 4 steps from the 7 at Q and 4 steps from the 9 at R, hence 5, 7, 9 or 11, "
        "so S (next to T) cannot be 2.\n"
    )
    assert "candidates" not in output


def test_hint_draws_the_step(tmp_path):
    sentence = printed("hint", MASYU02, "-o", tmp_path / "h.svg").partition("\n")[0]
    texts = [e.text for e in ElementTree.parse(tmp_path / "h.svg").iter() if e.tag.endswith("text")]
    assert " ".join(texts) == f"P {sentence}"


def test_hint_all_ends_with_the_solution():
    output = printed("hint", EXAMPLES / "masyu05.txt", "--all")
    assert output.endswith((EXAMPLES / "solution05.txt").read_text())
    assert "Suppose" in output and "which breaks rule" in output and "search" not in output


def test_save_makes_the_file_and_goes_on_from_it(tmp_path):
    puzzle = lab.load(MASYU02)
    path = tmp_path / "progress.txt"
    printed("hint", MASYU02, path, "--save")
    first = lab.start(puzzle, path)
    shown = printed("hint", MASYU02, path, "--save", "-o", tmp_path / "step.svg")
    second = lab.start(puzzle, path)
    assert set() < set(first.segments) < set(second.segments)
    assert lab.start(puzzle, shown) == second


def test_save_keeps_hours_and_remarks(write):
    maze = lab.load(DOM1)
    typed = "% café — begun today\n123xxx\nxx45xx\nxx7xxx\nxxxx89\n"
    path = write("progress.txt", typed)
    for _ in range(2):
        printed("hint", DOM1, path, "--save")
    assert path.read_text("utf-8").count("% café — begun today\n") == 1
    assert lab.start(maze, typed).hours.items() < lab.start(maze, path).hours.items()


@pytest.mark.parametrize("typed, status", [("1Cxxxx\nxxx5xx\nxx7xxx\nxxxxx9\n", 1), (SOL1, 0)])
def test_save_leaves_a_mistake_or_a_solution_alone(write, typed, status):
    path = write("progress.txt", typed)
    printed("hint", DOM1, path, "--save", status=status)
    assert path.read_text() == typed


@pytest.mark.parametrize(
    "board", ["1xxxxx\nxxx5xx\nxx7xxx\nxxxxx9\n", str(lab.start(lab.load(DOM1)))]
)
def test_pencil_marks_are_handed_on_unread_wherever_they_stand(board):
    above = "pencil marks at row 1, column 2: 7 8 9 1 3 4"
    below = "Pencil marks at row 9, column 1: 13? Соты…"
    hint = lab.hint(lab.load(DOM1), f"{above}\n{board}{below}\n")
    assert hint.verdict == "step"
    for text in (str(hint), str(hint.progress.erase((1, 2)))):
        assert f"{above}\n{below}\n\n" in text


def test_save_does_not_write_over_the_puzzle(write):
    puzzle = write("maze.txt", DOM1.read_text())
    assert_fails(call("lab", "hint", puzzle, puzzle, "--save"), 2, "also an input")
    assert puzzle.read_text() == DOM1.read_text()


def test_the_output_does_not_go_into_the_progress(write):
    progress = write("progress.txt", SOL1)
    with progress.open("a") as stream:
        assert_fails(run("lab", "hint", DOM1, progress, stdout=stream), 2, "--save")
    assert progress.read_text() == SOL1


def test_rate_goes_on_after_trouble():
    output = printed("rate", "2x2:Bc", "none.txt", DOM1, "--json", status=2)
    assert [json.loads(line)["level"] for line in output.splitlines()] == [None, None, "easy"]
