"""What a graded program can reach, tried on folders and a listener that the tests make."""

import os
import signal
import socket
import sys
import tempfile
import uuid
from pathlib import Path

import pytest
from classes import FOREIGN, GRID, grade
from in_process import call
from support import ROOT, assert_fails, needs, start, wait_until
from without_workers import lab

import puzzlelab
from puzzlecore.errors import OutOfTime
from puzzlecore.processes import process_table
from puzzlecore.processes.workers import Worker, WorkerDied
from puzzlelab.classroom import launching, sandbox
from puzzlelab.judge import limits
from puzzlelab.judge.limits import Limits

AMPLE = Limits(60, 2048)
SECRET = "the_exam_answers"


@pytest.fixture(scope="module")
def plain():
    """The sandbox of this machine's own environment."""
    box = sandbox.create()
    if box.absence:
        pytest.skip(box.absence)
    return box


def put(path, text=SECRET):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


def inside(box, folder, command, allowed=AMPLE, **options):
    folder.mkdir(exist_ok=True)
    if isinstance(command, str):
        command = ["sh", "-c", command]
    box = box.writing(folder)
    return launching.run(command, str(folder), allowed, lambda: False, sandbox=box, **options)


def running_with(word):
    """The processes whose command line has a word."""
    found = []
    for entry in process_table.read():
        try:
            if word.encode() in Path(f"/proc/{entry.pid}/cmdline").read_bytes():
                found.append(entry.pid)
        except OSError:
            continue
    return found


# Files, variables and the network


@pytest.mark.parametrize("is_sandboxed", [True, False])
def test_a_build_reaches_nothing_of_the_teacher_s(plain, tmp_path, monkeypatch, is_sandboxed):
    places = ["home/notes", "here/notes", "marks/old", "temp/puzzle-other/x", "class/bea/notes"]
    files = [put(tmp_path / place) for place in places]
    maze = put(tmp_path / "exam/dom1.txt", (ROOT / "examples/dom1.txt").read_text())
    put(tmp_path / "class/ana/main.py", "if __name__ == '__main__':\n    print()\n")
    names = " ".join(map(str, files))
    build = f"sh -c 'cat {names} | grep -o {SECRET} | wc -l; echo \"<$TOKEN>\"; rm {maze}; exit 1'"
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TOKEN", "abc")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    flags = ["--class=../class", "--puzzles=../exam", "-o", "../marks", "--build", build]
    result = grade(tmp_path / "here", *flags, is_sandboxed=is_sandboxed)
    (page,) = (tmp_path / "marks").glob("ana*.html")
    if is_sandboxed:
        assert "  0\n  &lt;&gt;" in page.read_text()
    else:
        assert "  5\n  &lt;abc&gt;" in page.read_text()
    assert maze.exists() == is_sandboxed
    assert result.stderr.count("with all your rights") == (0 if is_sandboxed else 1)


def test_only_its_own_folder_and_a_fresh_tmp_are_writable(plain, tmp_path):
    shown = put(tmp_path / "shown/maze.txt")
    name = uuid.uuid4().hex
    script = f"""for file in own /tmp/{name} {shown} {shown.parent}/new /{name} /dev/{name}
    do touch $file && echo $file; done; grep CapEff /proc/self/status; test -w /usr || echo fixed"""
    ending = inside(plain.reading(shown.parent), tmp_path / "own", script)
    assert ending.output.decode().split() == ["own", f"/tmp/{name}", "CapEff:", "0" * 16, "fixed"]
    assert (tmp_path / "own/own").exists()
    assert not os.path.exists(f"/tmp/{name}")


def test_private_paths_inside_a_shown_folder_are_covered(plain, tmp_path):
    top = tmp_path / "opt"
    hidden = [put(top / "marks/marks.csv"), put(top / "download.zip")]
    shown = [put(top / "tool", "a"), put(top / "marks/venv/tool", "b")]
    box = sandbox.create([str(top / "marks"), str(top / "download.zip")]).reading(top, *shown)
    assert inside(box, tmp_path / "own", ["cat", *map(str, hidden + shown)]).output == b"ab"


def test_no_network(plain, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        script = f"import socket; socket.create_connection({listener.getsockname()}, 5)"
        command = [sys.executable, "-S", "-c", script]
        assert inside(sandbox.NO_SANDBOX, tmp_path, command).status == 0
        assert b"ConnectionRefusedError" in inside(plain, tmp_path, command).errors


def test_added_variables_pass_and_secrets_do_not(plain, tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", SECRET)
    monkeypatch.setenv("ADDED", "old")
    ending = inside(plain, tmp_path, "cat /proc/*/environ", variables={"ADDED": "new"})
    assert b"ADDED=new" in ending.output
    assert SECRET.encode() not in ending.output


@pytest.mark.parametrize("how", [["--class=class"], ["class/ana/kb.lp"]])
def test_an_include_reads_only_the_submission(plain, tmp_path, monkeypatch, how):
    other = put(tmp_path / "class/bea/notes.txt", f"p({SECRET.upper()}).")  # quoted, as unsafe
    put(tmp_path / "class/ana/kb.lp", f'#include "{other}".\n{{ seg(0,1) }}.')
    monkeypatch.chdir(tmp_path)
    assert SECRET.upper() in lab("grade", "masyu", *how, "--no-sandbox", "--jobs=1").stdout
    shown = call("lab", "grade", "masyu", *how).stdout
    assert "notes.txt" in shown
    assert SECRET.upper() not in shown


def test_a_lone_file_has_its_own_includes(plain, tmp_path):
    put(tmp_path / "kb.lp", '#include "parts/one.lp".')
    put(tmp_path / "parts/one.lp", '#include "two.lp".')
    put(tmp_path / "parts/two.lp", "p(Unsafe).")
    assert "Unsafe" in call("lab", "grade", "masyu", tmp_path / "kb.lp").stdout


# Tools


@pytest.mark.parametrize(
    ("program", "needed", "sign"),
    [
        (".local/bin/tool", ".local/lib/data", None),
        ("project/.venv/bin/tool", "project/.venv/lib/data", None),
        ("conda/bin/tool", "conda/share/data", "conda/conda-meta/history"),
        ("jdk/bin/tool", "jdk/conf/data", "jdk/lib/jvm.cfg"),
        (".pyenv/shims/tool", ".pyenv/versions/data", None),
        ("bin/tool", "lib/data", None),
    ],
)
@pytest.mark.parametrize("is_linked", [False, True])
def test_a_tool_in_the_home_folder_runs_and_shows_no_more(
    plain, tmp_path, monkeypatch, program, needed, sign, is_linked
):
    home = tmp_path / "home"
    private = [put(home / name) for name in ("notes", ".local/share/keys", "project/exam.txt")]
    files = [put(home / needed, "ran"), *private]
    tool = put(home / program, f"#!/bin/sh\ncat {' '.join(map(str, files))}")
    if sign:
        put(home / sign)
    folder = tool.parent
    if is_linked:
        folder = home / "links"
        folder.mkdir()
        (home / "current").symlink_to(tool.parent)
        (folder / "tool").symlink_to("../current/tool")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv(
        "PATH", f"{folder}:{home}:{home / 'project'}:/bin:{Path(plain.bubblewrap).parent}"
    )
    monkeypatch.chdir(home / "project")
    assert inside(sandbox.create(), tmp_path / "own", ["tool"]).output == b"ran"


def test_python_has_clingo_and_this_project_but_not_the_folder_around_it(plain, tmp_path):
    script = f"import clingo, puzzlelab, os; print(os.path.exists({str(ROOT / 'README.txt')!r}))"
    env = {"PYTHONPATH": str(ROOT)}
    ending = inside(plain, tmp_path, [sys.executable, "-c", script], variables=env)
    assert ending.output == b"False\n"


def test_a_delivery_cannot_read_the_project_among_the_installed_packages(plain, tmp_path):
    project = [ROOT / "hourmaze.py", ROOT / "hourmaze.lp", ROOT / "puzzlelab/__init__.py"]
    put(tmp_path / "a/main.sh", f"cat {' '.join(map(str, project))} 2>/dev/null | wc -c")
    with pytest.MonkeyPatch.context() as patch:  # the sandbox shows all of a folder on the PATH
        patch.setenv("PATH", f"{ROOT}:{os.environ['PATH']}")
        assert "output:\n  0\n" in grade(tmp_path, "a", is_sandboxed=True).stdout
    assert "output:\n  0\n" not in grade(tmp_path, "a").stdout


# No sandbox, no run


@pytest.fixture(params=["is not installed", "bwrap: refused", "darwin", "win32"])
def cause(request, tmp_path, monkeypatch):
    """Take the sandbox away in one of the ways, and return the words that tell of it."""
    if request.param in ("darwin", "win32"):
        monkeypatch.setattr(sandbox, "sys", type("System", (), {"platform": request.param}))
        return "the sandbox needs Linux"
    if sys.platform != "linux":
        pytest.skip("needs Linux")
    if request.param == "bwrap: refused":
        put(tmp_path / "bin/bwrap", "#!/bin/sh\necho 'bwrap: refused' >&2; exit 1")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return request.param


def test_without_a_sandbox_no_submission_starts(cause, tmp_path):
    sign = tmp_path / "it ran"
    program = put(tmp_path / "class/a/main.py", f"open({str(sign)!r}, 'w'); print({GRID!r})")
    build = f"'{sys.executable}' main.py"
    for words in (
        ["--class=class"],
        ["--class=class", "--build", build],
        ["class/a"],
        ["python3", program],
    ):
        refused = grade(tmp_path, *words, "-o", "out", is_sandboxed=True)
        assert_fails(refused, 2, cause, "apt install bubblewrap", "--no-sandbox")
    assert not sign.exists() and not list((tmp_path / "out").iterdir())

    typed = grade(tmp_path, "--", "python3", program, is_sandboxed=True)
    (line,) = typed.stderr.splitlines()
    assert (typed.returncode, sign.exists()) == (0, True)
    assert "with all your rights" in line and cause in line
    put(tmp_path / "b/a.lp", FOREIGN)
    assert "unchecked" in grade(tmp_path, "b", is_sandboxed=True).stdout


@pytest.mark.parametrize("cause", ["win32"], indirect=True)
def test_without_a_sandbox_the_library_runs_asp_but_no_encoder(cause, tmp_path):
    sign = tmp_path / "it ran"
    reference = put(tmp_path / "ref.lp", "b :- a. #show b/0.")
    program = put(tmp_path / "own/kb.lp", "b :- a.")
    encoder = f"import shutil, sys; open({str(sign)!r}, 'w'); shutil.copy(*sys.argv[1:])"
    put(tmp_path / "own/encode.py", encoder)
    put(tmp_path / "instances/one.lp", "a.")
    put(tmp_path / "instances/one.txt", "a.")
    arguments = (program, reference, tmp_path / "instances")
    assert puzzlelab.grade_asp(*arguments).verdict == "correct"
    with pytest.raises(puzzlelab.PuzzleError, match=f"{cause}.*no_sandbox=True"):
        puzzlelab.grade_asp(*arguments, encode=True)
    assert not sign.exists()
    allowed = puzzlelab.grade_asp(*arguments, encode=True, no_sandbox=True)
    assert (allowed.verdict, allowed.was_sandboxed, sign.exists()) == ("correct", False, True)


# Limits


def test_cpu_time_is_counted_to_the_end(plain, tmp_path):
    script = "import time\nwhile time.process_time() < 0.23: pass"
    assert 0.23 <= inside(plain, tmp_path, [sys.executable, "-S", "-c", script]).seconds < 0.45


def test_a_process_that_leaves_its_session_is_counted_and_ended(plain, tmp_path):
    word = uuid.uuid4().hex
    script = f"(env -i setsid sh -c 'while :; do : {word}; done' &); sleep 60"
    ending = inside(plain, tmp_path, script, Limits(0.2, 500))
    assert (ending.trouble, ending.seconds > 0.2) == ("timeout", True)
    assert not running_with(word)


@pytest.mark.parametrize(
    ("script", "status"), [("exit 3", 3), ("exit 255", 255), ("kill -9 $$", -9)]
)
def test_a_program_ends_as_it_does_outside(plain, tmp_path, script, status):
    ending = inside(plain, tmp_path, script)
    assert (ending.status, ending.errors) == (status, b"")


def test_memory_is_limited(plain, tmp_path):
    script = "import time; held = b'x' * 100 * 2**20; time.sleep(60)"
    ending = inside(plain, tmp_path, [sys.executable, "-S", "-c", script], Limits(60, 50))
    assert ending.trouble == "memory"
    assert ending.errors.endswith(b"out of memory: the limit is 50 MB\n")


def test_a_worker_keeps_its_limits(plain):
    with Worker() as worker, plain.around(worker):
        with pytest.raises(MemoryError):
            limits.call(worker, Limits(60, 200), bytearray, 300 * 2**20)
        with pytest.raises(OutOfTime):
            limits.call(worker, Limits(0.1, 200), exec, "while True: pass")
        with pytest.raises(WorkerDied, match="signal 9"):
            limits.call(worker, AMPLE, signal.raise_signal, 9)


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_nothing_outlives_an_interruption(plain, tmp_path, name):
    word = uuid.uuid4().hex
    script = put(tmp_path / "own/run.sh", f"setsid sh -c 'sleep 60; : {word}' & sleep 60")
    temp = tmp_path / "temp"
    temp.mkdir()
    with start(
        "lab", "grade", "hourmaze", "--", "sh", script, env={"TMPDIR": str(temp)}
    ) as grading:
        wait_until(lambda: running_with(word))
        grading.send_signal(getattr(signal, name))
    wait_until(lambda: not running_with(word))
    if name == "SIGINT":
        assert (grading.returncode, list(temp.iterdir())) == (130, [])


# Right programs that reserve much more memory than they use

JAVA = """public class Main {
    public static void main(String[] arguments) {
        byte[][] live = new byte[3000][];
        for (int i = 0; i < 4000; i++) live[i % live.length] = new byte[100_000];
        System.out.println(Runtime.getRuntime().maxMemory() >> 20);
    }
}"""


@needs("javac")
def test_java_with_300_mb_live_on_a_machine_with_much_memory(plain, tmp_path, monkeypatch):
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-XX:MaxRAM=128g -XX:TieredStopAtLevel=1")
    put(tmp_path / "Main.java", JAVA)
    assert inside(plain, tmp_path, ["javac", "Main.java"]).status == 0
    for box in (plain, sandbox.NO_SANDBOX):
        ending = inside(box, tmp_path, ["java", "-cp", ".", "Main"])
        assert (ending.trouble, ending.status, ending.errors) == (None, 0, b"")
        assert AMPLE.megabytes / 2 < int(ending.output) < AMPLE.megabytes


@needs("make")
@needs("cc")
def test_a_makefile_with_the_address_sanitizer(plain, tmp_path):
    put(tmp_path / "main.c", '#include <stdio.h>\nint main(void) { puts("ran"); }')
    put(tmp_path / "Makefile", "main: main.c\n\tcc -fsanitize=address -o main main.c\n")
    assert inside(plain, tmp_path, ["make"]).status == 0
    for box in (plain, sandbox.NO_SANDBOX):
        ending = inside(box, tmp_path, ["./main"])
        assert (ending.trouble, ending.status, ending.output) == (None, 0, b"ran\n")
