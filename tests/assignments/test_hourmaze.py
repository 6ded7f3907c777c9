"""The installed `hourmaze` command."""

import re
import shutil
import subprocess
from math import comb
from random import Random

import brute_force
import pytest
from bench import shapes
from hypothesis import assume, given, settings
from in_process import call
from random_files import maze_with
from strategies import small_mazes
from support import DOM1, EXAMPLES, SOL1, assert_fails, fillings_of, needs, run

import hourmaze
import puzzlelab as lab

ENCODINGS = ("combinations", "totalizer", "native")
OPEN_12X1 = "12\n1\nx x x x x x x x x x x x\n"


def planted(columns, rows, clues, seed=1):
    """A maze with so many clues, whose walls are built around a solution."""
    return str(shapes.random_maze(columns, rows, clues / (columns * rows), Random(seed)))


def with_every_wall(maze):
    columns, rows, *lines = maze.splitlines()
    between = "- " * int(columns) + "\n"
    return f"{columns}\n{rows}\n" + between.join("|".join(row[::2]) + "\n" for row in lines[::2])


def candidates(maze):
    return hourmaze.narrow(hourmaze.parse([line.rstrip() for line in maze.splitlines()]))


@pytest.mark.parametrize(
    "flags",
    ["", "--asp", "--first", "--no-prune", *(f"--encoding={e}" for e in ENCODINGS)],
)
def test_sample(flags, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = call("hourmaze", DOM1, *flags.split())
    assert (result.returncode, result.stdout, result.stderr) == (0, SOL1, "")
    assert not list(tmp_path.iterdir())


def test_without_a_binary_the_package_serves(write, tmp_path):
    write("clingo.py", "raise SystemExit('a student file shadows the package')")
    result = run("hourmaze", DOM1, "--stats", env={"PATH": ""}, cwd=tmp_path)
    assert result.stdout == SOL1
    assert "solver: clasp of the clingo package" in result.stderr


def test_stats():
    result = call("hourmaze", "-", "--stats", stdin=DOM1.read_text())
    stats = dict(line.split(": ") for line in result.stderr.splitlines())
    assert set(stats) == {"encoding", "variables", "clauses", "encode time", "solver", "solve time"}
    assert (
        f"p cnf {stats['variables']} {stats['clauses']}\n"
        in call("hourmaze", DOM1, "--dimacs").stdout
    )


@pytest.mark.parametrize("route", [[], ["--asp"]])
def test_several_solutions_are_noted(route):
    result = call("hourmaze", "-", *route, stdin=OPEN_12X1)
    assert (result.returncode, sorted(result.stdout.strip())) == (0, list("123456789ABC"))
    assert "more than one solution" in result.stderr
    assert call("hourmaze", "-", "--first", *route, stdin=OPEN_12X1).stderr == ""


@pytest.mark.parametrize("route", [[], ["--asp"]])
@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("1 x x x x x 1 x x x x x", ["rule 1", "row 1, column 1; row 1, column 7"]),
        ("1 5 x x x x x x x x x x", ["rule 2", "1 at row 1, column 1", "5 at row 1, column 2"]),
        ("1 x x x x x 5 x x x x x", ["no solution"]),
    ],
)
def test_no_solution(route, row, words):
    assert_fails(call("hourmaze", "-", *route, stdin=f"12\n1\n{row}\n"), 1, *words)


# Without a clasp binary, each of an example's seven solves starts a Python.
@settings(max_examples=20 if shutil.which("clasp") else 4)
@given(small_mazes())
def test_every_formula_has_one_model_for_each_solution(puzzle):
    expected = sorted(brute_force.fillings(puzzle, limit=300))
    assume(len(expected) < 300)
    assert sorted(map(str, lab.solutions(puzzle))) == [grid_of(puzzle, each) for each in expected]
    for encoding in ENCODINGS:
        for pruning in ([], ["--no-prune"]):
            flags = ["--dimacs", "--encoding", encoding, *pruning]
            assert fillings_of(call("hourmaze", "-", *flags, stdin=str(puzzle)).stdout) == expected


def grid_of(puzzle, hours):
    digits = "".join(f"{hour:X}" for hour in hours)
    return "".join(row + "\n" for row in re.findall("." * puzzle.columns, digits))


@pytest.mark.parametrize(("size", "clues"), [((6, 4), 0), ((6, 6), 1), ((8, 6), 0), ((8, 6), 5)])
@pytest.mark.parametrize("closed", [False, True])
def test_the_courses_sizes_however_few_the_clues(size, clues, closed):
    maze = planted(*size, clues)
    maze = with_every_wall(maze) if closed else maze
    assert lab.check(lab.parse(maze), call("hourmaze", "-", "--first", stdin=maze).stdout) == ()


@pytest.mark.parametrize(
    ("maze", "flag", "encoding"),
    [
        (planted(8, 6, 5), "--first", "combinations"),
        (planted(8, 6, 0), "--dimacs", "totalizer"),
        (planted(12, 12, 10), "--first", "totalizer"),
        (planted(24, 24, 20), "--first", "native"),
        (planted(18, 18, 5), "--dimacs", "totalizer"),
    ],
    ids=["8x6", "8x6 without clues", "12x12", "24x24", "18x18"],
)
def test_larger_mazes_change_encoding(maze, flag, encoding):
    stats = call("hourmaze", "-", "--stats", flag, stdin=maze).stderr
    assert stats.startswith(f"encoding: {encoding}\n")


@pytest.mark.parametrize(
    ("maze", "flags", "both"),
    [
        (planted(6, 4, 1), [], True),
        (planted(8, 6, 5), [], False),
        (planted(8, 6, 5), ["--encoding=combinations"], True),
    ],
    ids=["6x4", "8x6", "8x6 when asked"],
)
def test_rule_1_has_both_halves_or_says_why_not(maze, flags, both):
    dimacs = call("hourmaze", "-", "--dimacs", *flags, stdin=maze).stdout
    hour = dict(re.findall(r"c variable (\d+) = hour\(\d+,\d+,(\d+)\)", dimacs))
    clauses = [line.split()[:-1] for line in dimacs.splitlines() if line[0] == "-"]
    at_most = [
        clause
        for clause in clauses
        if all(v[0] == "-" for v in clause) and len({hour[v[1:]] for v in clause}) == 1
    ]
    uses = hourmaze.uses_left(hourmaze.variables(candidates(maze)))
    assert len(at_most) == both * sum(comb(len(literals), k + 1) for k, literals in uses)
    assert bool(at_most) == both != ("'at most k' is left out" in dimacs)


@pytest.mark.parametrize("route", [[], ["--asp"]])
def test_parity_is_refuted_among_many_rooms_without_clues(route):
    """Seventy dominoes are balanced whatever they hold, and four lone cells are all odd."""
    dominoes = "|".join(["x x"] * 6)
    rows = ["1|3|5|7|x x|x x|x x|x x", *[dominoes] * 11]
    maze = "12\n12\n" + f"\n{'- ' * 12}\n".join(rows)
    assert_fails(call("hourmaze", "-", *route, stdin=maze), 1, "no solution")


def test_a_huge_formula_is_refused_with_its_size():
    flags = ["--no-prune", "--encoding=combinations"]
    result = call("hourmaze", "-", *flags, stdin=planted(8, 6, 5))
    assert_fails(result, 2, "20,755,200 clauses", "--encoding totalizer")


@needs("cadical")
@pytest.mark.parametrize("encoding", ["auto", "totalizer"])
def test_another_solver_reads_the_dimacs_and_comments_decode_it(encoding, write):
    dimacs = call("hourmaze", DOM1, "--dimacs", "--encoding", encoding).stdout
    output = subprocess.run(
        ["cadical", "-q", write("f.cnf", dimacs)], capture_output=True, text=True
    ).stdout
    true = set(" ".join(re.findall("(?m)^v (.*)", output)).split())
    named = re.findall(r"c variable (\d+) = hour\(\d+,\d+,(\d+)\)", dimacs)
    assert "".join(f"{int(hour):X}" for v, hour in named if v in true) == SOL1.replace("\n", "")


def test_the_example_instance_is_current():
    assert call("hourmaze", DOM1, "--facts").stdout == (EXAMPLES / "inst.lp").read_text()


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("exit 0", "gave no answer"),
        ("exit 1", "interrupted"),
        ("exit 11", "after a model"),
        ("exit 33", "memory"),
        ("echo oops >&2; exit 65", "oops"),
        ("exit 128", "could not read"),
        ("kill -9 $$", "killed by signal 9"),
        ("echo hello; exit 10", "no answer of clasp"),
        ("echo 'v 1 two 0'; echo s SATISFIABLE; exit 10", "no answer of clasp"),
        ("echo 'v 1 2'; echo s SATISFIABLE; exit 10", "no answer of clasp"),
        ("echo s SATISFIABLE; exit 20", "no answer of clasp"),
        ("echo 'v 1 0'; echo s SATISFIABLE; exit 30", "each cell one hour"),
    ],
)
def test_a_failing_solver_never_gives_a_grid(fake_clasp, body, words):
    assert_fails(call("hourmaze", DOM1, "--clasp", fake_clasp(body)), 3, words)


def test_a_wrong_model_meets_the_checker(fake_clasp):
    variables = hourmaze.variables(candidates(DOM1.read_text()))
    model = " ".join(str(min(cell.values())) for cell in variables)
    solver = fake_clasp(f"echo v {model} 0; echo s SATISFIABLE; exit 30")
    assert_fails(call("hourmaze", DOM1, "--clasp", solver), 3, "answer is wrong: rule")


def test_a_missing_solver(tmp_path):
    assert_fails(call("hourmaze", DOM1, "--clasp", tmp_path / "none"), 3, "cannot run clasp")


@pytest.mark.parametrize("name", ["Perez, Ana", "Begoña", "missing"])
def test_the_temporary_folder_does_not_matter(name, tmp_path):
    if name != "missing":
        (tmp_path / name).mkdir()
    for path in ({}, {"PATH": ""}):
        assert run("hourmaze", DOM1, env={"TMPDIR": tmp_path / name} | path).stdout == SOL1


@pytest.mark.parametrize("command", [["hourmaze"], ["lab", "solve"]])
def test_another_program_named_clasp(command, fake_clasp, tmp_path):
    fake_clasp("echo 3.0.1; exit 1").rename(tmp_path / "clasp")
    result = run(*command, DOM1, env={"PATH": tmp_path})
    assert (result.returncode, result.stdout) == (0, SOL1)
    assert "some other program" in result.stderr


def test_a_real_clasp_that_fails_is_not_replaced(fake_clasp, tmp_path):
    fake_clasp("echo clasp version 3.3.5; exit 33").rename(tmp_path / "clasp")
    assert_fails(run("hourmaze", DOM1, env={"PATH": tmp_path}), 3, "memory")


@pytest.mark.parametrize("path", [{}, {"PATH": ""}], ids=["binary", "package"])
@pytest.mark.parametrize(
    "maze", [maze_with(18, 18), maze_with(30, 30), planted(36, 36, 40)], ids=["18", "30", "36"]
)
def test_loose_mazes_and_halls(maze, path):
    result = run("hourmaze", "-", stdin=maze, env=path)
    assert not lab.check(lab.parse(maze), result.stdout) and "more than one" in result.stderr
