"""One folder and one import line add a puzzle. They are added to a copy, so that nothing leaks."""

import compileall
import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from in_process import call
from support import DOM1, ROOT, SOL1, assert_fails, run

PUZZLE = "latin\n1 2 .\n2 . .\n. . .\n"
SOLUTION = "1 2 3\n2 3 1\n3 1 2\n"
FILES = {
    "latin1.txt": PUZZLE,
    "clash.txt": "latin\n1 . 1\n. 2 .\n. . .\n",
    "blank.txt": "latin\n. . .\n. . .\n. . .\n",
    "typo.txt": "latin\n1 2\n7 .\n",
    "right.txt": SOLUTION,
    "wrong.txt": "123\n231\n321\n",
    "dom1.txt": DOM1.read_text(),
    "kb.lp": "a.\n",
}
ANSWERS = [
    ("solve latin1.txt", SOLUTION),
    ("solve latin1.txt --time-limit 60", SOLUTION),
    ("count blank.txt --time-limit 60", "12\n"),
    ("why clash.txt", "the 1 at row 1, column 1\n  the 1 at row 1, column 3\n"),
    ("why blank.txt", "Add 2 clues to make it unique"),
    ("hint latin1.txt", "Only number: P is 3"),
    ("hint latin1.txt --all --time-limit 60", SOLUTION),
    ("rate latin1.txt", "easy"),
    ("convert latin1.txt --to facts", "side(3).\nclue(0,1).\nclue(1,2).\nclue(3,2).\n"),
]
REFUSALS = [
    ("grade latin kb.lp", "invalid choice: 'latin'"),
    ("pack latin --authors A -o a.zip", "invalid choice: 'latin'"),
    ("why latin1.txt --program kb.lp", "Latin square cannot be examined"),
    ("play latin1.txt -o page.html", "Latin square has no board for playing"),
    ("convert latin1.txt --to pearl", "Latin square has no pearl format"),
    ("generate latin 4x3", "it must be square"),
    ("solve typo.txt", "typo.txt:3:1:"),
]
IN_TURN = """
import json, sys
from in_process import call

print(json.dumps([vars(call("lab", *command.split())) for command in sys.argv[1:]]))
"""
LIBRARY = r"""
import puzzlelab as lab

for limit in (None, 60):
    puzzle = lab.load("latin1.txt", time_limit=limit)
    assert lab.hint(puzzle, time_limit=limit).verdict == "step"
solution = lab.solve(puzzle)
assert lab.count(lab.load("blank.txt")) == 12
assert lab.check(puzzle, solution) == ()
assert {broken.rule for broken in lab.check(puzzle, "123\n231\n321")} == {1}
assert lab.hint(puzzle, "123\n21.\n...").verdict == "mistake"
assert lab.why(puzzle).verdict == "unique"
assert "<svg" in puzzle._repr_svg_()

# Too many solutions to compare, so the clues come from inventing.py.
assert lab.why(lab.parse("latin\n" + ".....\n" * 5)).places

for level in ("easy", "medium"):
    made = lab.generate("latin", 5, 5, level=level, seed=1)
    assert (lab.count(made), lab.rate(made).level) == (1, level)
    assert lab.parse(str(made)) == made
    hint = lab.hint(made)
    for _ in range(25):
        hint = lab.hint(made, str(hint.progress))
    assert hint.verdict == "solved"

try:
    lab.generate("tents", 5, 5)
except lab.PuzzleError as error:
    assert "'latin'" in str(error)
    print(solution, end="")
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A copy of the project that has the third kind, with some puzzles beside it."""
    top = tmp_path_factory.mktemp("third")
    for package in ("puzzlelab", "puzzlecore", "masyu"):
        shutil.copytree(ROOT / package, top / package)
    for name in ("hourmaze.py", "hourmaze.lp"):
        shutil.copy(ROOT / name, top)
    shutil.copytree(ROOT / "tests/third_kind", top / "puzzlelab/kinds/latin")
    with open(top / "puzzlelab/kinds/known.py", "a", encoding="utf-8") as known:
        known.write("from puzzlelab.kinds import latin\n")
    for name, text in FILES.items():
        (top / name).write_text(text)
    compileall.compile_dir(top, quiet=1)  # once, even where Python is told to keep no bytecode
    return top


def in_turn(folder, *commands):
    """Run commands of the copy, which Python finds in the current folder. They share one start."""
    ran = subprocess.run(
        [sys.executable, "-c", IN_TURN, *commands],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(ROOT / "tests")},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (0, "")
    return [subprocess.CompletedProcess(**one) for one in json.loads(ran.stdout)]


@pytest.fixture(scope="module")
def results(folder):
    commands = [command for command, _ in ANSWERS + REFUSALS]
    return dict(zip(commands, in_turn(folder, *commands), strict=True))


def test_the_library(folder):
    result = subprocess.run(
        [sys.executable, "-c", LIBRARY],
        cwd=folder,
        capture_output=True,
        text=True,
    )
    assert (result.stderr, result.stdout) == ("", SOLUTION)
    assert_fails(call("lab", "generate", "latin", "4x4"), 2, "invalid choice: 'latin'")


@pytest.mark.parametrize(("command", "expected"), ANSWERS)
def test_a_command_answers(results, command, expected):
    result = results[command]
    assert result.returncode == 0, result.stderr
    assert expected in result.stdout


def test_check(folder):
    right, wrong = in_turn(folder, "check latin1.txt right.txt", "check latin1.txt wrong.txt")
    assert (right.returncode, wrong.returncode) == (0, 1)
    assert "rule 1: 2 is repeated at row 1, column 2; row 3, column 2" in wrong.stdout


def test_solutions_are_named_alike_for_every_kind(folder):
    assert run("lab", "solve", "latin1.txt", "-o", "solved", cwd=folder).returncode == 0
    assert (folder / "solved/sol1.txt").read_text() == SOLUTION
    assert run("lab", "solve", DOM1, cwd=folder).stdout == SOL1


def test_generate_and_draw(folder):
    made, book, picture = in_turn(
        folder,
        "generate latin 5x5 --seed 1 -o book --time-limit 60",
        "draw book dom1.txt -o book.html",
        "draw latin1.txt --solved -o one.svg",
    )
    assert made.stdout.split() == [os.path.join("book", "latin1.txt")]
    assert (book.returncode, picture.returncode) == (0, 0)
    booklet = (folder / "book.html").read_text("utf-8")
    assert "No number stands twice" in booklet and "Hour Maze" in booklet
    labels = ElementTree.parse(folder / "one.svg").findall(".//{*}text")
    assert [label.text for label in labels] == SOLUTION.split()


@pytest.mark.parametrize(("command", "cause"), REFUSALS)
def test_a_command_refuses_in_one_line(results, command, cause):
    assert_fails(results[command], 2, cause)
