"""Starting, timing and ending child processes, for workers and graded programs alike."""

import os
import sys
import time

import pytest
from support import posix_only

from puzzlecore.errors import OutOfTime
from puzzlecore.processes import process_table
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import launching, sandbox
from puzzlelab.judge import limits
from puzzlelab.judge.limits import Limits

AMPLE = Limits(60, 500)
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc or limits")
counts_cpu = pytest.mark.skipif(sys.platform == "win32", reason="on Windows the clock counts")


def graded(command, folder, allowed=AMPLE):
    return launching.run(command, str(folder), allowed, lambda: False, sandbox=sandbox.NO_SANDBOX)


@counts_cpu
def test_a_worker_counts_the_cpu_time_of_each_call_alone():
    brief = Limits(0.1, 2000)
    burn = "import time\nwhile time.process_time() < {}: pass"
    with Worker() as worker:
        pid = worker.call(None, os.getpid)
        worker.call(None, exec, burn.format(0.5))
        limits.call(worker, brief, time.sleep, 0.3)
        assert worker.call(None, os.getpid) == pid
        with pytest.raises(OutOfTime):
            limits.call(worker, brief, exec, "while True: pass")
        assert worker.call(None, os.getpid) != pid


@counts_cpu
def test_the_cpu_time_of_a_program_s_children_counts(tmp_path):
    ending = graded(["sh", "-c", "while :; do :; done & wait"], tmp_path, Limits(0.1, 500))
    assert (ending.trouble, ending.seconds > 0.1) == ("timeout", True)


@counts_cpu
def test_a_program_that_ends_just_after_its_limit_is_late(tmp_path):
    ending = graded(["sh", "-c", ":"], tmp_path, Limits(1e-6, 500))
    assert ending.trouble == "timeout"


@linux_only
def test_a_program_s_memory_is_limited(tmp_path):
    command = [
        sys.executable,
        "-S",
        "-c",
        "import time; held = b'x' * 300 * 2**20; time.sleep(0.3)",
    ]
    assert graded(command, tmp_path, Limits(60, 400)).status == 0
    assert graded(command, tmp_path, Limits(60, 200)).trouble == "memory"


def test_a_program_s_words_stay_text(tmp_path):
    words = ["a b", "$(echo c)", "*", "", "'; d"]
    ending = graded(
        [sys.executable, "-c", "import sys; print(*sys.argv[1:], sep='\\n')", *words], tmp_path
    )
    assert ending.output.decode().splitlines() == words


def test_a_program_that_cannot_start(tmp_path):
    (tmp_path / "notes.txt").write_text("not a program")
    with pytest.raises(PermissionError):
        graded(["./notes.txt"], tmp_path)
    with pytest.raises(FileNotFoundError):
        graded(["./missing"], tmp_path)


@posix_only
def test_a_prefix_wraps_a_worker():
    prefix = ("env", "WRAPPED=yes")
    with Worker() as worker:
        former = worker.call(None, os.getpid)
        with worker.confined(prefix):
            assert worker.call(None, os.getenv, "WRAPPED") == "yes"
        assert worker.call(None, os.getpid) == former


@linux_only
@pytest.mark.skipif(not os.path.exists("/bin/ps"), reason="needs ps")
def test_ps_agrees_with_proc():
    (by_proc,) = [entry for entry in process_table.from_proc() if entry.pid == os.getpid()]
    (by_ps,) = [entry for entry in process_table.from_ps() if entry.pid == os.getpid()]
    assert (by_proc.leader, by_ps.leader) == (os.getsid(0), os.getpgid(0))
    assert by_proc.cpu_seconds == pytest.approx(sum(os.times()[:4]), abs=0.5)
    assert by_ps.cpu_seconds == pytest.approx(time.process_time(), abs=1.5)


@pytest.mark.parametrize(
    ("text", "seconds"), [("0:01.25", 1.25), ("61:00,50", 3660.5), ("2-01:00:03", 176403)]
)
def test_times_as_ps_prints_them(text, seconds):
    assert process_table.seconds_in(text) == seconds
