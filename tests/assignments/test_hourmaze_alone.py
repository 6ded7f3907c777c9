"""hourmaze.py with nothing of the project beside it."""

import ast
import doctest
import os
import re
import shutil
import subprocess
import sys

import brute_force
import pytest
from hypothesis import assume, given, settings
from in_process import call
from strategies import small_mazes
from support import DOM1, EXAMPLES, ROOT, SOL1, assert_fails, changed, fillings_of, needs

import hourmaze
import puzzlelab as lab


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


@pytest.fixture
def in_process(tmp_path, monkeypatch, capsys):
    """The same without a process, which serves as long as the file imports nothing of ours."""
    shutil.copy(ROOT / "hourmaze.py", tmp_path)
    monkeypatch.chdir(tmp_path)

    def in_process(*words):
        with pytest.raises(SystemExit) as ending:
            hourmaze.main([str(word) for word in words])
        return subprocess.CompletedProcess(words, ending.value.code, *capsys.readouterr())

    return in_process


def parsed(text):
    return hourmaze.parse([line.rstrip() for line in text.splitlines()])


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


def formula_in(dimacs):
    """The header, the clauses and the names of the variables, without any other comment."""
    return [line for line in dimacs.splitlines() if line[0] != "c" or line.startswith("c var")]


def assert_same_formula(start, path):
    own, installed = start(path, "--dimacs"), call("hourmaze", path, "--dimacs")
    assert formula_in(own.stdout) == formula_in(installed.stdout) != []


@needs("clasp")
def test_the_courses_mazes(in_process, corpus):
    mazes = sorted(corpus.glob("hourmaze/course/dom*.txt"))
    assert mazes
    for path in mazes:
        result = in_process(path)
        assert lab.check(lab.load(path), result.stdout) == ()
        assert ("more than one" in result.stderr) == (path.name == "dom04.txt")
        assert_same_formula(in_process, path)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_the_formula_is_that_of_the_installed_command(alone, number):
    assert_same_formula(alone, EXAMPLES / f"dom{number}.txt")


def test_the_doctest():
    assert doctest.testmod(hourmaze)[:2] == (0, 1)


@settings(max_examples=30 if shutil.which("clasp") else 6)
@given(small_mazes())
def test_its_formula_has_one_model_for_each_solution(puzzle):
    expected = sorted(brute_force.fillings(puzzle, limit=300))
    assume(len(expected) < 300)
    maze = parsed(str(puzzle))
    x = hourmaze.variables(hourmaze.narrow(maze))
    formula = hourmaze.comments(maze, x) + hourmaze.dimacs(x, hourmaze.encode(maze, x))
    assert fillings_of(formula) == expected
    assert len(set(hourmaze.solve(maze, limit=2))) == min(2, len(expected))


def test_it_runs_itself_where_the_project_is_installed(write):
    broken, _ = changed("clauses += clues_stay(maze, x)", "sys.exit(7)", ROOT / "hourmaze.py")
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    command = [sys.executable, write("mine.py", broken), DOM1]
    assert subprocess.run(command, env=environment).returncode == 7


def test_a_second_solution_is_noted_unless_first(alone):
    corridor = "12\n1\n1 x x x x x x x x x x x\n"
    result = alone("-", stdin=corridor)
    assert result.stdout in ("123456789ABC\n", "1CBA98765432\n")
    assert (result.returncode, "more than one solution" in result.stderr) == (0, True)
    assert alone("-", "--first", stdin=corridor).stderr == ""


def test_either_letter_case(alone):
    assert alone("-", stdin="12\n1\nX x x X x x x x x a B c\n").stdout == "123456789ABC\n"


def test_it_knows_which_flags_only_the_installed_command_has(in_process):
    own, installed = (
        set(re.findall(r"--[a-z-]+", usage.stdout))
        for usage in (in_process("--help"), call("hourmaze", "--help"))
    )
    assert own < installed
    for flag in installed - own:
        assert_fails(
            in_process(DOM1, f"{flag}=1"), 2, f"only the installed hourmaze command has {flag}"
        )
    assert_fails(in_process(DOM1, "--nonsense"), 2, "--nonsense")


def test_it_replaces_only_an_earlier_result_of_the_same_kind(in_process, write, tmp_path):
    results = {"sol.txt": [], "dom1.cnf": ["--dimacs"], "inst.lp": ["--facts"]}
    for name, flags in results.items():
        assert in_process(EXAMPLES / "dom2.txt", *flags, "-o", name).returncode == 0
        assert in_process(DOM1, *flags, "-o", name).stdout == ""
        assert (tmp_path / name).read_bytes() == in_process(DOM1, *flags).stdout.encode()

    write("dom1.txt", DOM1.read_bytes())
    write("rules.lp", (tmp_path / "inst.lp").read_text() + ":- not hour(1,1,1).")
    write("constant.lp", (tmp_path / "inst.lp").read_text() + "#const hours=6.")
    write("numbers.txt", "34123456\n45678912\n")
    write("column.txt", "1\n12\n" + "\n\n".join("123456789ABC"))
    before = {path.name: path.read_bytes() for path in tmp_path.iterdir()}
    for own, flags in results.items():
        for name in before.keys() - {own}:
            assert_fails(
                in_process("dom1.txt", *flags, "-o", name), 2, f"{name}: this is no earlier"
            )
    assert_fails(in_process(DOM1, "--facts", "-o", "nowhere/inst.lp"), 2, "cannot write")
    assert_fails(in_process(DOM1, "--facts", "-o", "."), 2, "cannot write")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows(in_process, write, encoding):
    saved = write("windows.txt", (DOM1.read_text() + "\n").replace("\n", "\r\n").encode(encoding))
    assert in_process(saved, "--facts").stdout == (EXAMPLES / "inst.lp").read_text()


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
def test_a_bad_maze_gets_its_place(in_process, write, text, message):
    write("bad.txt", text)
    assert_fails(in_process("bad.txt"), 2, f"bad.txt:{message}")


def test_a_missing_file(alone):
    assert_fails(alone("nothing.txt"), 2, "nothing.txt: cannot read")


def test_a_large_maze_is_sent_to_the_other_encoding(alone):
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
    ],
)
def test_a_failing_solver_never_gives_a_grid(alone, fake_clasp, tmp_path, body, words):
    fake_clasp(body).rename(tmp_path / "clasp")
    assert_fails(alone(DOM1, PATH=tmp_path), 3, words)


def test_a_rejected_answer_is_shown_but_is_no_result(alone, fake_clasp, tmp_path):
    x = hourmaze.variables(hourmaze.narrow(parsed(DOM1.read_text())))
    lowest = " ".join(str(min(cell.values())) for cell in x)
    fake_clasp(f"echo s SATISFIABLE; echo v {lowest} 0").rename(tmp_path / "clasp")
    result = alone(DOM1, PATH=tmp_path)
    fault, *rows, advice = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (3, "")
    assert "".join(rows) == "".join(f"{min(cell):X}" for cell in x)
    assert "rule 1" in fault and "`violations` in hourmaze.py" in advice
