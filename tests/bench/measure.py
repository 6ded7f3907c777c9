"""Timing one process."""

import os
import subprocess
import sys
import tempfile
import threading
import time
from typing import NamedTuple

# A child inherits its parent's peak memory, so each is started from a parent that is small.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ), 0)
seconds = time.perf_counter() - started
with open(sys.argv[1], "w") as report:
    print(seconds, usage.ru_maxrss, os.waitstatus_to_exitcode(status), file=report)
"""


class Run(NamedTuple):
    seconds: float
    megabytes: float = 0
    status: int | None = None  # None: cut off
    output: str = ""
    errors: str = ""


def use_one_core():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})


def run(command, cutoff, env=None):
    """The wall time, and the peak memory of the largest process involved (not on Windows)."""
    with tempfile.NamedTemporaryFile("r") as report:
        posix = os.name == "posix"
        launcher = [sys.executable, "-S", "-c", _LAUNCHER, report.name] if posix else []
        started = time.perf_counter()
        process = subprocess.Popen(
            [*launcher, *map(str, command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=env,
            start_new_session=posix,
        )
        timer = threading.Timer(
            cutoff, lambda: os.killpg(process.pid, 15) if posix else process.kill()
        )
        timer.start()
        output, errors = process.communicate()
        timer.cancel()
        seconds = time.perf_counter() - started
        if seconds >= cutoff:
            return Run(cutoff)
        if not posix:
            return Run(seconds, 0, process.returncode, output, errors)
        seconds, peak, status = report.read().split()
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(float(seconds), megabytes, int(status), output, errors)
