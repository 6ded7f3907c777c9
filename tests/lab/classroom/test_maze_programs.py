"""grade hourmaze -- COMMAND: running a program, and judging what it prints."""

import html
import re
import shlex
import subprocess
import sys
import tempfile

import pytest
from classes import (
    GRID,
    PLAIN,
    PYTHON,
    WRONG_GRID,
    grade,
    linux_only,
    put,
    records,
    rows,
)
from in_process import call
from support import ROOT, assert_fails, is_running, needs, posix_only

ROW = "12\n1\n1 2 x x x x x x x x x x\n"
TWO_ROWS = "6\n2\n1 x x x x x\n- - - - -  \nx x x x x x\n"
RIGHT = "123456789ABC\n"
# Prints what lies beside it under the maze's name.
RECITER = (
    "import os, sys; sys.stdout.buffer.write(open(os.path.basename(sys.argv[1]), 'rb').read())"
)
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="tests a rule of Windows")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder with an accent and a blank. Its tmp/ takes the temporary files, and ends empty."""
    folder = tmp_path / "práctica 1"
    put(folder, {"tmp/": ""})
    monkeypatch.setattr(tempfile, "tempdir", str(folder / "tmp"))
    yield folder
    assert list((folder / "tmp").iterdir()) == []


def recited(folder, maze, outputs, *flags):
    """Grade a program that is right on plain.txt, and prints these on copies of another maze."""
    put(folder, {"own/p.py": RECITER, "own/plain.txt": GRID})
    for number, output in enumerate(outputs):
        put(folder, {f"exam/{number:02}.txt": maze, f"own/{number:02}.txt": output})
    return grade(folder, "--puzzles=exam", *flags, "--", *PYTHON, "own/p.py")


def by_shell(folder, script, *flags, on=("plain.txt",)):
    return grade(folder, *flags, "--", "sh", "-c", script, on=on)


def test_the_last_grid_is_found_among_walls_blanks_and_control_codes(folder):
    exact = [
        "123456\nCBA987",
        "Solving...\r\n123456\r\nCBA987\r\nTime: 3\r\n",
        "111111\n222222\n123456\nCBA987\n",
        "111111\n111111\nor\n222222\n222222\nor\n123456\nCBA987\ndone\n333333\n",
    ]
    untidy = [
        "123456\n\n- -\ncba987\n",
        "6\n2\n1 2|3 4 5 6\n-   -\nC B A|9 8 7\n",
        "1 2 3 4 5 6\n12 11 10 9 8 7\n1 2 3\n1 2 3 4 5 6 7\n",
        "\x1b[2J\x1b[H\x1b(B\x1b[1;32m123456\x1b[0m\n\x1b[?25hcba987\x1b[K\n",
        "┌───┐\n│ 1 │ 2 │ 3 │ 4 │ 5 │ 6 │\n├─┼─┤\n│12 │11 │10 │ 9 │ 8 │ 7 │\n",
    ]
    ends = ["", "CBA98", "CBA9876", "CBA980", "CBA98D", "1 2 3 4 5 6 7", "and\nCBA987"]
    partial = [f"123456\n{end}\n" for end in ends]
    _, *found = records(recited(folder, TWO_ROWS, exact + untidy + partial, "--json"))
    expected = [("correct", False)] * 4 + [("correct", True)] * 5 + [("unreadable", True)] * 7
    assert [(one["verdict"], bool(one["reason"])) for one in found] == expected
    assert all((one["seconds"] is None) == (one["verdict"] != "correct") for one in found)


@pytest.mark.parametrize(
    ("hours", "rules", "reason"),
    [
        ("1 2 3 4 5 6 7 8 9 A B C", ["ok", "ok"], "the hours are not in the assignment's format"),
        ("121212121212", ["too lax", "ok"], "00.txt: rule 1:"),
        ("123456789ACB", ["ok", "too lax"], "00.txt: rule 2:"),
        ("121111111111", ["too lax", "too lax"], "00.txt: rule 1:"),
    ],
)
def test_a_program_is_told_which_rules_it_breaks_on_the_teachers_maze(hours, rules, reason, folder):
    recited(folder, ROW, [hours, hours], "-o", "out")
    (row,) = rows(folder / "out").values()
    assert row["verdict"] == ("correct" if rules == ["ok", "ok"] else "wrong")
    assert [row["rule 1"], row["rule 2"]] == rules
    assert row["notes"].startswith(reason) and "|" not in row["notes"]


@posix_only
@pytest.mark.parametrize(
    ("maze", "script", "verdict"),
    [
        ("plain.txt", f"echo '{GRID}'; exit 10", "correct"),
        ("plain.txt", f"echo '{WRONG_GRID}'", "wrong"),
        ("plain.txt", f"echo '{GRID}'; while :; do :; done", "timeout"),
        ("plain.txt", f"echo '{GRID}'; yes", "output"),
        ("plain.txt", "echo no solution; touch litter", "unreadable"),
        ("plain.txt", "echo oops >&2; exit 1", "crash"),
        ("no-solution.txt", f"echo '{WRONG_GRID * 2}'", "wrong"),
        ("no-solution.txt", "echo no solution", "correct"),
        ("no-solution.txt", "echo UNSATISFIABLE >&2; exit 125", "correct"),
        ("no-solution.txt", "echo; exit 126", "crash"),
        ("no-solution.txt", "echo; exit 139", "crash"),
        ("no-solution.txt", "echo; kill -TERM $$", "crash"),
        ("no-solution.txt", "echo 'Traceback (most recent call last):' >&2; exit 1", "crash"),
        ("no-solution.txt", "echo 'Exception in thread \"main\" java' >&2; exit 1", "crash"),
        ("no-solution.txt", "echo 'TypeError\n    at decode (a.js:3:1)' >&2; exit 1", "crash"),
    ],
    ids=range(15),
)
def test_the_verdict_on_one_run(maze, script, verdict, folder):
    limit = 0.1 if verdict == "timeout" else 30
    (record,) = records(by_shell(folder, script, "--json", "--time-limit", limit, on=[maze]))
    assert record["verdict"] == verdict
    assert (record["seconds"] is None) == bool(record["output"]) == (verdict != "correct")
    assert (record["reason"] == "more than 1 MB of output") == (verdict == "output")
    assert [path.name for path in folder.iterdir()] == ["tmp"]


@posix_only
@pytest.mark.parametrize(
    ("plain", "letters", "own", "verdict", "notes"),
    [
        ("right", "", "timeout", "correct", ""),
        ("right", "", "crash", "crash", "own.txt: exit 1"),
        ("timeout", "crash", "crash", "timeout", "plain.txt: no answer within 0.1 s"),
        ("crash", "wrong", "wrong", "wrong", "letter-clues.txt: "),
    ],
)
def test_the_verdict_on_all_runs(plain, letters, own, verdict, notes, folder):
    does = {"right": f"echo '{GRID}'", "wrong": f"echo '{WRONG_GRID}'", "": ""}
    does |= {"timeout": "while :; do :; done", "crash": "exit 1"}
    script = f"case $0 in */plain*) {does[plain]};; */own*) {does[own]};; *) {does[letters]};; esac"
    put(folder, {"exam/own.txt": str(PLAIN)})
    on = ["plain.txt", "letter-clues.txt"] if letters else ["plain.txt"]
    by_shell(folder, script, "--puzzles=exam", "--time-limit=0.1", "-o", "out", on=on)
    (row,) = rows(folder / "out").values()
    assert (row["verdict"], row["notes"][: len(notes) or None]) == (verdict, notes)
    assert bool(row["rule 1"]) == (verdict != "timeout")  # without an answer nothing is known


@posix_only
@pytest.mark.parametrize(
    ("plain", "letters", "unsolvable", "verdict"),
    [
        (f"echo '{GRID}'", "echo nada >&2; exit 1", "echo nada >&2; exit 1", "wrong"),
        (f"echo '{GRID}'", "echo nada", "echo nada", "wrong"),
        (f"echo '{GRID}'", "echo oops >&2; exit 1", "echo nada >&2; exit 1", "crash"),
        (f"echo '{GRID}'", "echo nada; exit 2", "echo nada; exit 1", "crash"),
        (f"echo '{GRID}'", "exit 1", "exit 1", "crash"),
        ("echo oops; exit 1", "echo oops; exit 1", "echo oops; exit 1", "crash"),
    ],
    ids=range(6),
)
def test_to_end_as_on_the_maze_without_a_solution_is_wrong(
    plain, letters, unsolvable, verdict, folder
):
    script = f"case $0 in */plain*) {plain};; */letter*) {letters};; *) {unsolvable};; esac"
    on = ["plain.txt", "letter-clues.txt", "no-solution.txt"]
    _, solvable, other = records(by_shell(folder, script, "--json", on=on))
    assert (solvable["verdict"], solvable["seconds"]) == (verdict, None)
    assert (other["verdict"], other["output"]) == ("correct", "")


@posix_only
def test_the_teachers_maze_is_solved_under_the_time_limit(folder):
    put(folder, {"exam/large.txt": str(type(PLAIN)(120, 120))})
    flags = ["--puzzles", folder / "exam", "--time-limit=0.1", "--no-sandbox", "--json"]
    *_, large = records(call("lab", "grade", "hourmaze", *flags, "--", "true"))
    assert large["verdict"] == "timeout" and "whether there is a solution" in large["reason"]


@posix_only
def test_a_program_finds_its_files_and_changes_none(folder):
    solve = shlex.join([sys.executable, str(ROOT / "hourmaze.py"), "--first"])
    script = f'test -f rules.lp && touch litter "$0.bak" && cd / && {solve} "$1"'
    put(folder, {"ana/rules.lp": "a.", "ana/run.sh": script})
    result = grade(folder, "--", "sh", "ana/run.sh", on=["one-row.txt"], is_sandboxed=True)
    assert (result.returncode, "1 of 1 correct" in result.stdout) == (0, True)
    assert sorted(path.name for path in (folder / "ana").iterdir()) == ["rules.lp", "run.sh"]


@posix_only
def test_a_program_that_needs_the_current_folder_gets_it(folder):
    put(folder, {"grid": GRID, "src/run.sh": "cat grid"})
    assert grade(folder, "--", "sh", "src/run.sh").returncode == 0


def test_a_program_that_prints_an_arrow(folder, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    put(folder, {"maze.py": "print('→')"})
    (record,) = records(grade(folder, "--json", "--", "python3", "maze.py"))
    assert (record["verdict"], record["output"]) == ("unreadable", "  →")


@needs("cc")
def test_build(folder):
    put(folder, {"m.c": 'int puts(const char *); int main(void) { puts("hello"); }'})
    (record,) = records(
        grade(folder, "--json", "-o", "out", "--build", "cc -o maze m.c", "--", "./maze")
    )
    (page,) = (folder / "out").glob("*.html")
    assert ">cc -o maze m.c\n./maze plain.txt<" in page.read_text("utf-8")
    assert (record["verdict"], record["output"]) == ("unreadable", "  hello")
    assert not (folder / "maze").exists()
    assert "build (cc no.c) failed" in grade(folder, "--build", "cc no.c", "--", "./maze").stdout


@pytest.mark.parametrize(
    "graded", ["-- ./hourmaze", ".", pytest.param("-- hourmaze.exe", marks=windows_only)]
)
def test_a_build_by_python_makes_the_program(graded, folder):
    # The program is a copy of one of the system's own, which ends well on any file.
    script = """import os, shutil
if os.name == "nt":
    shutil.copy(os.environ["COMSPEC"], "hourmaze.exe")
else:
    shutil.copy(shutil.which("echo"), "hourmaze")
"""
    put(folder, {"my tools/make.py": script, "a.c": ""})
    path = "my tools\\make.py" if sys.platform == "win32" else "my tools/make.py"
    result = grade(folder, "--json", "--build", f'python "{path}" #1', *graded.split())
    assert records(result)[0]["verdict"] == "unreadable"  # so it ran, and ended well


@posix_only
def test_a_build_is_tried_at_the_top_of_a_delivery(folder):
    make = f"printf '#!/bin/sh\necho \"{GRID}\"' > solver; chmod +x solver"
    put(folder, {"own/src/a.c": "", "own/tools/make.sh": make})
    assert grade(folder, "own", "--build", "sh tools/make.sh").returncode == 0


@linux_only
def test_waiting_costs_no_time_and_no_process_outlives_its_run(folder):
    pids = folder.parent / "pids"
    script = f"""for escape in 'timeout 300' setsid
    do $escape sh -c 'echo $$ >> {pids}; exec sleep 300' & done
    case $0 in */plain.*) sleep 0.5;; *) sleep 300;; esac; echo done"""
    on = ["plain.txt", "one-row.txt"]
    found = records(by_shell(folder, script, "--json", "--time-limit=0.2", on=on))
    assert [one["verdict"] for one in found] == ["unreadable", "timeout"]
    assert len(pids.read_text().split()) == 4 and not any(map(is_running, pids.read_text().split()))


@pytest.mark.parametrize(
    ("then", "verdict"),
    [("", "unreadable"), pytest.param("time.sleep(300)", "timeout", marks=windows_only)],
)
def test_no_process_keeps_a_temporary_folder(then, verdict, folder):
    # On Windows the folder cannot be removed while the grandchild has its output open there.
    script = (
        "import subprocess, sys, time; "
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(300)'], stdout=1); "
    )
    limit = 0.5 if then else 60
    result = grade(folder, "--json", "--time-limit", limit, "--", "python", "-c", script + then)
    assert records(result)[0]["verdict"] == verdict


def test_a_program_that_is_not_there(folder):
    assert_fails(grade(folder, "--", "./no-such-program"), 2, "no such program")
    assert grade(folder, "none.lp").returncode == 2


def test_a_page_reruns_the_students_own_program(folder):
    program = (
        "import sys\n"
        "columns, rows = map(int, open(sys.argv[1]).read().split()[:2])\n"
        "print(('1' * columns + '\\n') * rows, '</pre><i>', file=sys.stdout)\n"
    )
    put(folder, {"class/a/part & 1/-my maze.py": program})
    on = ["plain.txt", "rule-1-decides.txt"]
    (record,) = records(grade(folder, "--class=class", "-o", "out", "--json", on=on))
    assert record["sizes"] == {"6x4": "wrong", "6x6": None, "8x6": None}
    page = (folder / "out/a.html").read_text("utf-8")
    assert "your folder part &amp; 1" in page and "<i>" not in page
    assert "<td>ASP</td><td>missing</td>" in page
    assert (
        page.count("To see it yourself") == len(re.findall(r"<h2>[^<]*\.txt is wrong", page)) == 2
    )

    name, text = re.search(r'(?s)download="(.*?)".*?<pre class="file">\n(.*?)</pre>', page).groups()
    command = html.unescape(re.search(r'<pre class="command">(.*?)</pre>', page)[1])
    assert command == "python3 './-my maze.py' plain.txt"
    own = folder / "class/a/part & 1"
    put(own, {name: html.unescape(text)})
    rerun = subprocess.run([*PYTHON, *shlex.split(command)[1:]], cwd=own, capture_output=True)
    assert rerun.stdout.decode().split()[:3] == WRONG_GRID.split()
