"""Time limits, signals, pipes and disks. These test that a run ends, not how soon."""

import os
import signal
import subprocess
import sys
import time

import pytest
from support import COMMANDS, DOM1, FACTS02, KB, MASYU02, SOL1, assert_fails, posix_only, run, start

ENDLESS_GROUNDING = "#const n=2. seg(0,1). p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."
ENDLESS_SOLVING = (
    "#const n=2. seg(0,1). { in(P,1..20) } = 1 :- P = 1..21. :- in(P,H), in(Q,H), P < Q."
)


def wait_until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.mark.parametrize("name", ["decode", "display"])
@pytest.mark.parametrize("program", [ENDLESS_GROUNDING, ENDLESS_SOLVING], ids=["ground", "solve"])
def test_time_limit_in_clingo(name, program, write):
    assert_fails(run(name, write("kb.lp", program), "--time-limit", "0.4"), 3, "time limit")


def test_time_limit_while_reading():
    with start("hourmaze", "-", "--time-limit", "0.2") as process:
        assert process.wait(timeout=60) == 3


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "limit"])
@pytest.mark.parametrize(
    "command", [["hourmaze", DOM1], ["lab", "solve", DOM1, DOM1]], ids=["hourmaze", "lab"]
)
def test_a_stopped_run_leaves_nothing(stop, command, fake_clasp, tmp_path):
    pid_file, scratch = tmp_path / "pid", tmp_path / "tmp"
    scratch.mkdir()
    fake_clasp(f"trap '' TERM INT; sleep 300 & echo $! > '{pid_file}'; wait").rename(
        tmp_path / "clasp"
    )
    env = {"TMPDIR": scratch, "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    process = start(*command, *["--time-limit=1"] * (stop == "limit"), env=env)
    wait_until(lambda: pid_file.exists() and pid_file.read_text())
    if stop != "limit":
        assert list(scratch.iterdir())
        process.send_signal(getattr(signal, stop))
    output, errors = process.communicate(timeout=60)
    assert process.returncode == {"SIGINT": 130, "SIGTERM": 143, "limit": 3}[stop]
    assert "123CBC" not in output and "Traceback" not in errors
    assert not list(scratch.iterdir())
    wait_until(lambda: not is_running(pid_file.read_text().strip()))


@posix_only
def test_ctrl_c_while_grounding(write):
    rules = write("kb.lp", ENDLESS_GROUNDING.replace("#const n=2.", ""))
    process = start("decode", rules, write("p.txt", "Title\n. .\n. .\n"))
    assert "skipped" in process.stderr.readline()  # so the files are read
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert process.wait(timeout=60) == 130


@posix_only
def test_ctrl_c_keeps_the_generated_puzzles(tmp_path):
    process = start("lab", "generate", "masyu", "8x8", "--count", 10**5, "-o", tmp_path)
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)
    assert process.returncode == 130
    puzzles = sorted(tmp_path.glob("masyu*"))
    assert len(list(tmp_path.iterdir())) == 2 * len(puzzles) > 0
    last = puzzles[-1]
    assert (
        run("lab", "check", last, last.with_name(last.name.replace("masyu", "solution"))).returncode
        == 0
    )


def test_a_closed_pipe_is_silent(write):
    process = start("decode", KB, write("i.lp", "#const n=6."), "--all")
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(timeout=60), process.stderr.read()) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk():
    with open("/dev/full", "w") as full:
        assert_fails(run("hourmaze", DOM1, stdout=full), 2, "No space left")
    assert_fails(run("encode", MASYU02, "/dev/full"), 2, "No space left")


@posix_only
def test_a_write_that_fails_halfway_keeps_the_old_file(write, tmp_path):
    import resource

    def tiny_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

    old, options = (
        write("i.lp", "old"),
        {"preexec_fn": tiny_disk, "env": {"PYTHONDONTWRITEBYTECODE": 1}},
    )
    assert_fails(run("encode", MASYU02, old, **options), 2, "cannot write")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
    assert_fails(run("hourmaze", DOM1, **options), 3, "cannot write the DIMACS file")


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="needs a directory that nobody can write to")
def test_a_read_only_directory(write, tmp_path):
    assert run("hourmaze", DOM1, cwd="/proc").stdout == SOL1
    assert_fails(run("encode", MASYU02, "i.lp", cwd="/proc"), 2, "cannot write")
    drawing, env = KB.with_name("drawmasyu.lp"), {"TMPDIR": tmp_path, "SDL_VIDEODRIVER": "dummy"}
    result = run("display", KB, write("i.lp", FACTS02), drawing, cwd="/proc", env=env)
    assert_fails(result, 0, str(tmp_path / "drawmasyu.svg"))


def test_odd_paths_and_runs_side_by_side(tmp_path):
    folder = tmp_path / "Práctica 1; $(x)"
    folder.mkdir()
    (folder / "año 1.txt").write_text(DOM1.read_text())
    runs = [start("hourmaze", "año 1.txt", cwd=folder, env={"TMPDIR": folder}) for _ in range(4)]
    assert [process.communicate()[0] for process in runs] == [SOL1] * 4
    assert len(list(folder.iterdir())) == 1


@posix_only
def test_without_posix_calls():
    hide = "import os, signal, runpy, sys; del os.killpg, signal.SIGHUP, signal.SIGKILL; "
    script = hide + "sys.argv.pop(0); runpy.run_module('hourmaze', run_name='__main__')"
    command = [sys.executable, "-c", script, "-", DOM1]
    assert subprocess.run(command, capture_output=True, text=True, cwd=KB.parents[1]).stdout == SOL1


@pytest.mark.parametrize("name", COMMANDS)
def test_conventions(name):
    assert "example:" in run(name, "--help").stdout
    assert run(name, "--version").stdout.startswith("hourmaze-masyu ")
    assert_fails(run(name), 2, "--help")
