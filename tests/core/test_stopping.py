"""Time limits, signals, pipes and disks. These test that a run ends, not how soon."""

import os
import signal
import subprocess
import sys
import time

import pytest
from in_process import call
from support import (
    COMMANDS,
    DOM1,
    FACTS02,
    KB,
    MASYU02,
    ROOT,
    SOL1,
    assert_fails,
    is_running,
    posix_only,
    run,
    start,
    wait_until,
)

ENDLESS_GROUNDING = "#const n=2. seg(0,1). p(1..3000). :- p(A), p(B), p(C), A+B+C < 0."
ENDLESS_SOLVING = (
    "#const n=2. seg(0,1). { in(P,1..20) } = 1 :- P = 1..21. :- in(P,H), in(Q,H), P < Q."
)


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
    flags = ["--time-limit=1"] if stop == "limit" else []
    process = start(*command, *flags, env=env)
    wait_until(lambda: pid_file.exists() and pid_file.read_text())
    assert is_running(pid_file.read_text().strip()) or stop == "limit"
    if stop != "limit":
        process.send_signal(getattr(signal, stop))
    output, errors = process.communicate(timeout=60)
    assert process.returncode == {"SIGINT": 130, "SIGTERM": 143, "limit": 3}[stop]
    expected = "time limit" if stop == "limit" else "interrupted"
    assert errors.count("\n") == errors.count(expected) > 0
    assert output.count("timeout") == (2 if stop == "limit" and "lab" in command else 0)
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
        call(
            "lab", "check", last, last.with_name(last.name.replace("masyu", "solution"))
        ).returncode
        == 0
    )


def test_a_closed_pipe_is_silent(write):
    process = start("decode", KB, write("i.lp", "#const n=6."), "--all")
    process.stdout.readline()
    process.stdout.close()
    assert (process.wait(timeout=60), process.stderr.read()) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk():
    with open("/dev/full", "w") as full:
        assert_fails(run("hourmaze", DOM1, stdout=full), 2, "No space left")
    assert_fails(run("encode", MASYU02, "/dev/full"), 2, "No space left")


@posix_only
def test_a_write_that_fails_halfway_keeps_the_old_file(write, tmp_path, monkeypatch):
    tiny_disk = (
        "import os, resource, sys; resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10)); "
        "os.execv(sys.argv[1], sys.argv[1:])"
    )
    monkeypatch.setitem(COMMANDS, "encode", [sys.executable, "-c", tiny_disk, *COMMANDS["encode"]])
    old = write("i.lp", "#const n=2.")
    assert_fails(run("encode", MASYU02, old, env={"PYTHONDONTWRITEBYTECODE": 1}), 2, "cannot write")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["#const n=2."]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, which nobody can write to")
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
    script = hide + "sys.argv.pop(0); runpy.run_module('puzzlecore.hourmaze', run_name='__main__')"
    command = [sys.executable, "-c", script, "-", DOM1]
    assert subprocess.run(command, capture_output=True, text=True, cwd=KB.parents[1]).stdout == SOL1


@pytest.mark.parametrize("name", COMMANDS)
def test_conventions(name):
    assert "example:" in call(name, "--help").stdout
    assert call(name, "--version").stdout.startswith("hourmaze-masyu ")
    assert_fails(run(name), 2, "--help")


@posix_only
@pytest.mark.parametrize("victim", ["worker", "command"])
def test_a_killed_process_leaves_no_solver(victim, fake_clasp, tmp_path):
    pid_file = tmp_path / "pids"
    fake_clasp(f"echo $$ $PPID > '{pid_file}'; exec sleep 300").rename(tmp_path / "clasp")
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    process = start("lab", "solve", DOM1, "--time-limit=200", env=env)
    wait_until(lambda: pid_file.exists() and pid_file.read_text())
    solver, worker = pid_file.read_text().split()
    os.kill(int(worker) if victim == "worker" else process.pid, signal.SIGKILL)
    errors = process.communicate(timeout=60)[1]
    assert ("killed by signal 9" in errors) == (victim == "worker")
    wait_until(lambda: not is_running(solver) and not is_running(worker))


@posix_only
@pytest.mark.parametrize("name", COMMANDS)
def test_ctrl_c_during_the_imports(name, write, tmp_path):
    write("argparse.py", "import time\nprint('importing', flush=True)\ntime.sleep(200)")
    process = start(name, env={"PYTHONPATH": f"{tmp_path}:{ROOT}"})
    assert process.stdout.readline() == "importing\n"
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("interrupted\n", 130)


@pytest.mark.parametrize("words", [["decode", KB], ["lab", "solve", MASYU02]])
def test_a_missing_clingo_is_one_line(words, write, tmp_path):
    write("clingo.py", "raise ModuleNotFoundError(name='clingo')")
    result = run(*words, env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"})
    assert_fails(result, 3, "pip install clingo")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    "words", [["rate"], ["solve"], ["rate", "--time-limit=99"], ["solve", "--help"]]
)
def test_a_command_whose_output_fails_stops(words):
    with open("/dev/full", "w") as full:
        assert_fails(run("lab", *words, DOM1, DOM1, DOM1, stdout=full), 2, "No space left")


def test_every_main_raises_system_exit(write, capsys):
    import hourmaze
    from masyu import decode, display, encode
    from puzzlelab import cli

    handler, endless = signal.getsignal(signal.SIGINT), write("kb.lp", ENDLESS_GROUNDING)
    for main, words, status, printed in [
        (hourmaze.main, [DOM1], 0, SOL1),
        (hourmaze.main, [], 2, ""),
        (encode.main, [MASYU02, "-"], 0, FACTS02),
        (decode.main, [endless, "--time-limit=0.3"], 3, ""),
        (display.main, ["none.lp"], 2, ""),
        (cli.main, ["count", DOM1], 0, "1\n"),
    ]:
        with pytest.raises(SystemExit) as ending:
            main(list(map(str, words)))
        assert (ending.value.code, capsys.readouterr().out) == (status, printed)
    assert signal.getsignal(signal.SIGINT) is handler


def test_a_worker_whose_start_up_prints(write, tmp_path):
    write("sitecustomize.py", "print('hello', flush=True)")
    result = run(
        "lab", "count", DOM1, "--time-limit=99", env={"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
    )
    assert result.stdout == "hello\n1\n"


@posix_only
def test_long_work_shows_progress_on_a_terminal_only(fake_clasp, tmp_path):
    terminal, line = os.openpty()
    endless = "20x20:zzzzzzzzzzzzzzzj"  # empty, and too wide for the sweep
    process = start("lab", "count", endless, stderr=line)
    assert b"counting: 1 s" in os.read(terminal, 200)
    process.terminate()
    assert process.communicate(timeout=60)[0] == ""
    fake_clasp("exec sleep 300").rename(tmp_path / "clasp")  # as endless, and it needs no CPU
    env = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    assert run("lab", "count", DOM1, "--time-limit=1.5", env=env).stderr.startswith("no answer")
