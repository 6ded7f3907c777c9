"""The two halves of an Hour Maze delivery: each is found by the solver that it starts."""

import json
import shutil
import sys

import pytest
from classes import FOREIGN, GRID, HAS_SANDBOX, WRONG_GRID, grade, put, records, rows, zipped
from support import ROOT, needs, posix_only
from without_workers import lab

OURS = (ROOT / "hourmaze.lp").read_text("utf-8")
# That a program tries to start a solver is enough.
CLASP = "os.system('nowhere/clasp')"
CLINGO = "os.system('nowhere/clingo')"


def script(solver, grid=GRID):
    return f"import os, sys\nsys.argv\n{solver}\nprint({grid!r})\n"


def c_program(solver, grid=GRID):
    text = grid.replace("\n", "\\n")
    body = f'if (system("{solver} </dev/null >/dev/null") < 0) return 1; puts("{text}");'
    return f"int system(const char *), puts(const char *);\nint main(void) {{ {body} }}\n"


@pytest.fixture
def graded(tmp_path):
    """Grade some files as hourmaze.zip, and return what --json prints."""

    def graded(files, **options):
        put(tmp_path, {"class/a/hourmaze.zip": zipped(files)})
        (record,) = records(grade(tmp_path, "--class=class", "--json", "-o", "out", **options))
        return record

    return graded


def verdicts(record):
    return " ".join([record["verdict"], record["columns"]["SAT"], record["columns"]["ASP"]])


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
    record = graded(files)
    assert verdicts(record) == expected
    assert note in " ".join(record["notes"])


def test_names_do_not_tell_the_halves_and_the_feedback_does(graded, tmp_path):
    record = graded({"sat/clasp_main.py": script(CLINGO, WRONG_GRID), "asp/a.py": script(CLASP)})
    assert verdicts(record) == "wrong correct wrong"
    page = (tmp_path / "out/a.html").read_text("utf-8")
    assert "<h2>ASP half: plain.txt is wrong" in page and "<h2>SAT half: " not in page


@needs("cc")
def test_a_driver_for_clingo_never_stands_in_for_a_sat_program_that_does_not_compile(graded):
    files = {
        "parte1/hourmaze.py": script(f"print('clasp'); {CLINGO}"),
        "parte1/reglas.lp": FOREIGN,
        "parte2/a.c": "int main() { oops }",
    }
    record = graded(files)
    assert verdicts(record) == "error error correct"
    assert record["reason"].startswith("SAT: the build")


# Our own solver.


@pytest.mark.parametrize(("flags", "is_sandboxed"), [([], False), (["--plain"], HAS_SANDBOX)])
def test_a_pack_brings_its_own_copy_and_passes(flags, is_sandboxed, graded, tmp_path):
    lab("pack", "hourmaze", *flags, "--authors", "A", "-o", tmp_path / "p.zip")
    record = graded({"p.zip": (tmp_path / "p.zip").read_bytes()}, is_sandboxed=is_sandboxed)
    assert verdicts(record) == "correct correct correct"
    assert record["graded"].endswith("p.zip/hourmaze.py")
    assert rows(tmp_path / "out")["a"]["ASP in own files"] == "yes"


BORROWERS = {
    "the command": {"a.sh": 'hourmaze "$1"', "b.sh": 'hourmaze --asp "$1"', "a.lp": FOREIGN},
    "the lab": {"main.sh": 'puzzlelab solve "$1"'},
    "an isolated Python": {"main.sh": 'python3 -I -m puzzlelab solve "$1"'},
    "the library": {"main.py": "import puzzlelab"},
    "the module": {"main.py": "import hourmaze; hourmaze.main()"},
    "the file": {"main.sh": f'"{sys.executable}" "{ROOT / "hourmaze.py"}" "$1"'},
    "the package": {"main.sh": f'"{sys.executable}" -m puzzlecore.hourmaze "$1"'},
}


@posix_only
@pytest.mark.parametrize("is_sandboxed", sorted({False, HAS_SANDBOX}))
@pytest.mark.parametrize("case", BORROWERS)
def test_the_installed_solver_earns_no_mark(case, is_sandboxed, graded, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    record = graded(BORROWERS[case], is_sandboxed=is_sandboxed)
    assert "correct" not in verdicts(record)
    assert "is not in the delivery" in record["reason"]


def test_the_installed_encoding_earns_no_mark(graded):
    include = f'#include "{(ROOT / "hourmaze.lp").as_posix()}".'
    assert "correct" not in verdicts(graded({"hourmaze.lp": include}))


@pytest.mark.parametrize(
    "files",
    [
        {"hourmaze/rules.py": "", "main.py": "import hourmaze.rules\n" + script(CLASP)},
        {"main.py": "try:\n import puzzlecore\nexcept ImportError:\n pass\n" + script(CLASP)},
    ],
    ids=["its own package", "it does without"],
)
def test_our_names_cost_no_mark(files, graded):
    assert verdicts(graded(files)) == "correct correct missing"


# Other languages, and other ways to start a solver.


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


def test_rules_within_a_program_are_no_file_of_their_own(graded, tmp_path):
    rules = "rules = ':- cell(X), not ok(X). ok(X) :- at(X).'"
    record = graded({"p1.py": script(rules, "no grid"), "a.lp": FOREIGN})
    assert (record["verdict"], record["graded"]) == ("unreadable", "hourmaze.zip/p1.py")
    assert rows(tmp_path / "out")["a"]["ASP in own files"] == "no"


@posix_only
@needs("javac")
def test_java_in_a_package_with_windows_1252_and_junit(graded, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")  # it starts sooner
    body = 'new ProcessBuilder("clasp", "/dev/null").start().waitFor(); System.out.print(Rows.ALL);'
    main = f"public static void main(String[] a) throws Exception {{ {body} }}"
    grid = f"class Rows {{ static String ALL = {json.dumps(GRID)}; }}"
    files = {
        "src/main/java/p/A.java": f"package p; // año\nclass A {{ {main} }}".encode("cp1252"),
        "src/main/java/p/Rows.java": f"package p; {grid}",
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
def test_what_a_python_program_starts(code, half, graded):
    start = "sys.argv[2:] and sys.exit()  # it takes neither --sat nor --asp\n"
    start += f"import subprocess\ntry:\n    {code}\nexcept OSError:\n    pass"
    columns = graded({"a.py": script(start)})["columns"]
    assert [name for name in columns if columns[name] == "correct"] == ([half] if half else [])


@posix_only
@pytest.mark.parametrize(
    ("solver", "text", "half"), [("clasp", "p cnf 1 1\n1 0", "SAT"), ("clingo", "a.", "ASP")]
)
def test_without_binaries_the_package_solves(solver, text, half, graded, tmp_path, monkeypatch):
    put(tmp_path, {"bin/": ""})
    (tmp_path / "bin/sh").symlink_to(shutil.which("sh"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    solve = f"[ $# = 1 ] && echo '{text}' | {solver} 0 >/dev/null; [ $? = 30 ] && echo '{GRID}'"
    assert graded({"main": f"#!/bin/sh\n{solve}"})["columns"][half] == "correct"
