"""The two halves of an Hour Maze delivery: each is found by the solver that it starts."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from support import ROOT, needs, posix_only, run

from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import marking, submissions
from puzzlelab.classroom.settings import Settings
from puzzlelab.kinds.hourmaze.assignment import mazes, stand_ins
from puzzlelab.kinds.hourmaze.assignment.grader import GRADER

OURS = (ROOT / "hourmaze.lp").read_text("utf-8")
FOREIGN = "{ hour(R,C,1..12) } = 1 :- casilla(R,C)."
NAME, MAZE = next(iter(mazes.built_in(0).items()))
GRID = MAZE.format_answer(MAZE.answers(1)[0])
WRONG_GRID = "\n".join(["1" * MAZE.columns] * MAZE.rows)

CLASP = "subprocess.run([sys.executable, '-m', 'clingo', '--mode=clasp'], input=b'p cnf 0 0')"
CLINGO = "import clingo; clingo.Control().ground([])"


def script(solver, grid=GRID):
    return f"import subprocess, sys\nsys.argv\n{solver}\nprint({grid!r})\n"


def c_program(solver, grid=GRID):
    text = grid.replace("\n", "\\n")
    body = f'if (system("{solver} </dev/null >/dev/null") < 0) return 1; puts("{text}");'
    return f"#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ {body} }}\n"


@pytest.fixture
def graded(tmp_path, monkeypatch):
    """Grade some files as hourmaze.zip, on one maze, so that a program may know its answer."""
    monkeypatch.setattr(mazes, "built_in", lambda _seed: {NAME: MAZE})

    def grade(files):
        path = tmp_path / "hourmaze.zip"
        with zipfile.ZipFile(path, "a") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        worker = Worker()
        try:
            return marking.mark(GRADER, Settings(), submissions.single(str(path)), worker).grade
        finally:
            worker.close()

    return grade


def verdicts(grade):
    return " ".join([grade.verdict, grade.columns["SAT"], grade.columns["ASP"]])


BY_FLAG = f"if '--asp' in sys.argv:\n    {CLINGO}\nelse:\n    {CLASP}"
DELIVERIES = {
    "nonsense beside SAT": (
        {"a.py": script(CLASP), "a.lp": "a :- b."},
        "correct correct unchecked",
        "clingo a.lp instance.lp",
    ),
    "ASP that does not parse": (
        {"a.py": script(CLASP), "hourmaze.lp": "a :- :-"},
        "correct correct unchecked",
        "hourmaze.lp does not parse",
    ),
    "only SAT": ({"a.py": script(CLASP)}, "correct correct missing", "the ASP half is missing"),
    "only our predicates": ({"a.lp": OURS}, "correct missing correct", "the SAT half is missing"),
    "only other predicates": ({"a.lp": FOREIGN}, "unchecked missing unchecked", "was not run"),
    "a tool is no wrapper": (
        {"a.py": script(CLASP), "facts.py": script("", "casilla(1,1)."), "a.lp": FOREIGN},
        "correct correct unchecked",
        "facts.py was tried",
    ),
    "a wrapper that dies early": (
        {"x/a.py": script(CLASP), "y/a.py": script("1 / 0"), "y/a.lp": FOREIGN},
        "crash correct crash",
        "taken for the ASP half",
    ),
    "a part of the SAT half is no wrapper": (
        {"x/a.py": script(CLASP), "x/b.py": script("1 / 0"), "y/a.lp": FOREIGN, "z/Makefile": "?"},
        "correct correct unchecked",
        "b.py was tried",
    ),
    "no solver": ({"a.py": script("")}, "correct unchecked missing", "not seen to start clasp"),
    "both by a flag": ({"a.py": script(BY_FLAG)}, "correct correct correct", "needs --asp"),
}


@pytest.mark.parametrize("case", DELIVERIES)
def test_half_deliveries(case, graded):
    files, expected, note = DELIVERIES[case]
    grade = graded(files)
    assert verdicts(grade) == expected
    assert note in " ".join(grade.notes)


def test_names_do_not_tell_the_halves_and_the_feedback_does(graded):
    grade = graded({"sat/clasp_main.py": script(CLINGO, WRONG_GRID), "asp/a.py": script(CLASP)})
    assert verdicts(grade) == "wrong correct wrong"
    about_mazes = [section.heading for section in grade.sections if section.puzzle]
    assert about_mazes and all(heading.startswith("ASP half: ") for heading in about_mazes)


@needs("cc")
def test_a_driver_for_clingo_never_stands_in_for_a_sat_program_that_does_not_compile(graded):
    files = {
        "parte1/hourmaze.py": script(f"print('clasp'); {CLINGO}"),
        "parte1/reglas.lp": FOREIGN,
        "parte2/a.c": "int main() { oops }",
    }
    grade = graded(files)
    assert verdicts(grade) == "error error correct"
    assert grade.reason.startswith("SAT: the build")


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_our_own_packs(flags, graded, tmp_path):
    run("lab", "pack", "hourmaze", *flags, "--authors", "A", "-o", tmp_path / "hourmaze.zip")
    assert verdicts(graded({})) == "correct correct correct"


@posix_only
@needs("make")
@needs("cc")
@pytest.mark.parametrize(
    ("makefile", "expected"),
    [
        ("bin/s: s.c | bin\n\tcc -o $@ s.c\nbin:\n\tmkdir bin\n", "correct correct unchecked"),
        ("all: a_tool hourmaze zz\nhourmaze: s.c\n\tcc -o $@ s.c\n", "correct correct unchecked"),
        ("all: s t\n", "correct correct correct"),
        ("all: broken t\n", "error error correct"),
    ],
    ids=["mkdir", "several targets", "both halves", "one half fails"],
)
def test_makefiles(makefile, expected, graded):
    files = {"s.c": c_program("clasp"), "t.c": c_program("clingo"), "broken.c": "int main() {"}
    files |= {"a_tool.c": "int main() {}", "zz.c": "int main() {}", "bin/old.txt": "old"}
    assert verdicts(graded({"Makefile": makefile, "a.lp": FOREIGN, **files})) == expected


@posix_only
@needs("javac")
def test_java_with_windows_1252_and_junit(graded):
    rows = GRID.replace("\n", "\\n")
    body = (
        f'new ProcessBuilder("clasp", "/dev/null").start().waitFor(); System.out.print("{rows}");'
    )
    main = f"public static void main(String[] a) throws Exception {{ {body} }}"
    files = {
        "src/main/java/p/A.java": f"package p; // año\nclass A {{ {main} }}".encode("cp1252"),
        "src/test/java/p/MazeTest.java": "package p;\nimport org.junit.Test;\nclass MazeTest {}",
    }
    assert verdicts(graded(files)) == "correct correct missing"


@posix_only
@needs("bash")
def test_a_solver_that_is_delivered(graded):
    with open(shutil.which("true"), "rb") as binary:
        files = {"hourmaze.sh": f"bin/clasp-3.3; echo '{GRID}'", "bin/clasp-3.3": binary.read()}
    assert verdicts(graded(files)) == "correct correct missing"


@pytest.mark.parametrize(
    ("code", "half"),
    [
        ("import clingo", ""),
        ("from clingo.control import Control; Control().ground([])", "ASP"),
        ("subprocess.run([sys.executable, '-m', 'clingo'], input=b'a.')", "ASP"),
        ("subprocess.run([sys.executable, '-m', 'clingo', '--version'])", ""),
        ("subprocess.run([os.path.abspath('nowhere/clasp')])", "SAT"),
        ("os.system('nowhere/clingo --mode clasp')", "SAT"),
        ("os.system('nowhere/gringo | nowhere/clasp')", "ASP"),
        ("os.system('echo clasp')", ""),
    ],
)
def test_what_a_python_program_starts(code, half, tmp_path):
    folder = str(tmp_path / "watch")
    variables = {**os.environ, **stand_ins.install(folder)}
    command = [sys.executable, "-c", f"import os, subprocess, sys; {code}"]
    subprocess.run(command, env=variables, cwd=tmp_path, capture_output=True)
    assert stand_ins.take_half(folder) == half


@posix_only
def test_without_binaries_the_stand_ins_use_the_package(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    folder = str(tmp_path / "watch")
    variables = {**os.environ, **stand_ins.install(folder)}
    for solver, text, half in [("clasp", b"p cnf 1 1\n1 0\n", "SAT"), ("clingo", b"a.", "ASP")]:
        ended = subprocess.run([solver, "0"], input=text, env=variables, capture_output=True)
        assert (ended.returncode, stand_ins.take_half(folder)) == (30, half)
