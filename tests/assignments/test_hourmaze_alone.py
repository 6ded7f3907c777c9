"""hourmaze.py with nothing of the project beside it."""

import ast
import os
import shutil
import subprocess
import sys

import brute_force
import pytest
from hypothesis import assume, given, settings
from strategies import small_mazes
from support import DOM1, EXAMPLES, ROOT, SOL1, assert_fails, needs, run

import hourmaze
import puzzlelab as lab
from puzzlecore.sat.clasp import Clasp


@pytest.fixture
def alone(tmp_path):
    """Run a copy of the file. -S hides every installed package, and so this project."""
    shutil.copy(ROOT / "hourmaze.py", tmp_path)

    def alone(*words, stdin="", **changed):
        env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        return subprocess.run(
            [sys.executable, "-S", "hourmaze.py", *map(str, words)],
            cwd=tmp_path,
            env=env | {key: str(value) for key, value in changed.items()},
            input=stdin,
            capture_output=True,
            encoding="utf-8",
        )

    return alone


def test_it_imports_only_the_standard_library():
    tree = ast.parse((ROOT / "hourmaze.py").read_text("utf-8"))
    modules = [node.module for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]
    modules += [node.names[0].name for node in ast.walk(tree) if isinstance(node, ast.Import)]
    foreign = [name for name in modules if name.split(".")[0] not in sys.stdlib_module_names]
    assert foreign == []


@needs("clasp")
@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_examples(alone, number):
    result = alone(EXAMPLES / f"dom{number}.txt")
    expected = (EXAMPLES / f"sol{number}.txt").read_text()
    assert (result.returncode, result.stdout, result.stderr) == (0, expected, "")


@needs("clasp")
def test_the_courses_mazes(alone, corpus):
    mazes = sorted(corpus.glob("hourmaze/course/dom*.txt"))
    assert mazes
    for path in mazes:
        assert lab.check(lab.load(path), alone(path).stdout) == ()


def test_facts_and_variables_are_those_of_the_full_command(alone):
    assert alone(DOM1, "--facts").stdout == (EXAMPLES / "inst.lp").read_text()
    own, full = alone(DOM1, "--dimacs").stdout, run("hourmaze", DOM1, "--dimacs").stdout
    assert "c variable 1 = hour(1,1,1)\n" in own
    assert set(own.splitlines()) - set(full.splitlines()) == set()


@settings(max_examples=30)
@given(small_mazes())
def test_its_formula_has_one_model_for_each_solution(puzzle):
    expected = sorted(brute_force.fillings(puzzle, limit=300))
    assume(len(expected) < 300)
    x = hourmaze.variables(hourmaze.narrow(puzzle.maze))
    formula = hourmaze.dimacs(x, hourmaze.encode(puzzle.maze, x))
    assert sorted(hourmaze.decode(model, x) for model in Clasp().models([formula], 0)) == expected


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(alone, write, encoding):
    saved = write("windows.txt", (DOM1.read_text() + "\n").replace("\n", "\r\n").encode(encoding))
    assert alone(saved, "--facts").stdout == (EXAMPLES / "inst.lp").read_text()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: expected the number of columns"),
        ("12\nx\n", "2:1: expected the number of rows"),
        ("12\n1\n", "2:1: 1 row announced, 0 found"),
        ("3\n1\nx x x\n", "1:1: 3x1 is 3 cells, not a multiple of 12"),
        ("6\n2\nx x D x x x\n", "3:5: D is no hour"),
        ("6\n2\nx x é x x x\n", "3:5: "),
        ("6\n2\nx x 10 x x x\n", "3:5: an hour of two digits"),
        ("6\n2\nx x x x x\n", "3:10: 5 cells, 6 expected"),
        ("6\n2\nx x x x x x|\n", "3:12: | stands after the last column"),
        ("6\n2\nx x x x x x\n -\n", "4:2: the wall is under no cell"),
        ("6\n2\nx x x x x x\nx x x x x x\n", "4:1: x is no wall"),
        ("12\n1\nx x x x x x x x x x x x\n-\n", "4:1: a wall below the last row"),
    ],
)
def test_a_bad_maze_gets_its_place(alone, write, text, message):
    write("bad.txt", text)
    assert_fails(alone("bad.txt"), 2, f"bad.txt:{message}")


def test_a_missing_file(alone):
    assert_fails(alone("nothing.txt"), 2, "nothing.txt: cannot read")


def test_a_large_maze_says_what_to_install(alone):
    assert_fails(alone(EXAMPLES / "dom6.txt"), 2, "too large for combinations", "hourmaze.lp")


@needs("clasp")
def test_no_solution(alone):
    assert_fails(alone("-", stdin="12\n1\n1 x x x x x 5 x x x x x\n"), 1, "no solution")


def test_without_a_binary_the_package_serves(alone):
    assert alone(DOM1, PATH="").stdout == SOL1


def test_no_solver(alone, write):
    write("clingo.py", "raise ImportError")  # hides the package
    assert_fails(alone(DOM1, PATH=""), 3, "pip install clingo")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("exit 33", "gave no answer (exit 33)"),
        ("echo s SATISFIABLE; echo v 1 0", "each cell one hour"),
        ("echo s SATISFIABLE; echo v {lowest} 0", "rejects"),
    ],
)
def test_a_failing_solver_never_gives_a_grid(alone, fake_clasp, tmp_path, body, words):
    x = hourmaze.variables(hourmaze.narrow(lab.load(DOM1).maze))
    lowest = " ".join(str(min(cell.values())) for cell in x)
    fake_clasp(body.format(lowest=lowest)).rename(tmp_path / "clasp")
    assert_fails(alone(DOM1, PATH=tmp_path), 3, words)


@pytest.mark.parametrize("hour", hourmaze.HOURS)
def test_the_checker_takes_only_the_two_hours_beside_a_neighbour(hour):
    clock = [12, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 1]
    maze = hourmaze.Maze(12, 2, {}, set())
    for neighbour in (1, 12):  # on the right, and below
        taken = {
            h for h in hourmaze.HOURS if not hourmaze.violations(maze, {0: hour, neighbour: h})
        }
        assert taken == {clock[hour - 1], clock[hour + 1]}
