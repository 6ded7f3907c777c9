"""The one way to start another program, to limit its time, and to end it with all it started."""

from __future__ import annotations

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import IO

from puzzlecore.processes import leftovers, process_table
from puzzlecore.processes.process_table import ProcessState

if sys.platform == "win32":
    from puzzlecore.processes import windows_job

    _CREATION_FLAGS = windows_job.CREATE_SUSPENDED  # so that it starts nothing outside its job
else:
    _CREATION_FLAGS = 0

Stream = int | IO[bytes] | None  # as subprocess.Popen takes it

# A child leads a session and a process group of its own, so that one signal reaches all that it
# starts. A worker turns this off: its children must stay in its group, to be killed with it.
detach = hasattr(os, "killpg")

_MARK = "PUZZLELAB_RUN"  # a variable of the environment, which a child's descendants inherit
_PAUSE = 0.002  # seconds between two looks at a process that should end
_FIRST_PAUSE = 0.0001  # a program that has closed its output ends within moments
_MOST_SWEEPS = 100
_SIGNALLED = 128  # a shell reports an end by a signal as this plus the signal's number

_INTERVAL = 0.05  # seconds between two looks of a Watchdog

# A program that only waits uses no CPU time, so the clock must end it after all.
_IDLE_PATIENCE = 2  # it may be idle for the limit and this many seconds more
_CLOCK_FACTOR = 20  # and on the busiest machine it gets this many times the limit,
_CLOCK_PATIENCE = 30  # and this many seconds more


class Child:
    """A program that `start` has started. Any thread may wait for it or stop it."""

    def __init__(self, process: subprocess.Popen[bytes], grace: float, mark: str | None) -> None:
        self.stdin = process.stdin
        self.stdout = process.stdout
        self.final_cpu_seconds = 0.0  # known once a marked child has ended, except on Windows
        self._process = process
        self._grace = grace
        self._mark = mark
        self._leads_group = detach
        self._asking = threading.Lock()  # the system tells an exit status only once
        if sys.platform == "win32":
            try:
                self._job = windows_job.JobObject(process.pid)
            except OSError:
                with process:  # closes its pipes
                    process.kill()
                raise

    def wait(self) -> int:
        """Wait for the end. Return the exit status, or minus the signal that killed it."""
        self.ends_within(math.inf)
        return self._process.returncode

    def ends_within(self, seconds: float) -> bool:
        """Wait at most this long, and tell whether the program has ended."""
        deadline = time.monotonic() + seconds
        pause = _FIRST_PAUSE
        while not self._has_ended():
            if time.monotonic() >= deadline:
                return False
            time.sleep(pause)
            pause = min(2 * pause, _PAUSE)
        return True

    def _has_ended(self) -> bool:
        with self._asking:
            if self._process.returncode is None and self._mark and hasattr(os, "wait4"):
                with suppress(ChildProcessError):  # a host program may ignore SIGCHLD
                    # Unlike Popen.poll, this also tells the CPU time.
                    pid, status, usage = os.wait4(self._process.pid, os.WNOHANG)
                    if pid == 0:
                        return False
                    self.final_cpu_seconds = usage.ru_utime + usage.ru_stime
                    self._process.returncode = os.waitstatus_to_exitcode(status)
            return self._process.poll() is not None

    def family(self) -> list[ProcessState]:
        """List the program, its session, all that bear its mark, and their descendants."""
        setting = f"{_MARK}={self._mark}" if self._mark else None
        return process_table.family(self._process.pid, setting)

    def stop(self) -> None:
        """End the program and all that it has started."""
        pid = self._process.pid
        if self._leads_group:
            with suppress(OSError):  # the group may be gone already
                if self._grace and not self._has_ended():
                    os.killpg(pid, signal.SIGTERM)
                    self.ends_within(self._grace)
                os.killpg(pid, signal.SIGKILL)
        with self._asking:
            if sys.platform == "win32":
                self._job.end()
            if self._process.returncode is None:
                self._process.kill()
        self.wait()
        if self._mark is not None:
            self._kill_strays()

    def _kill_strays(self) -> None:
        """Kill the descendants that have left the group, as `timeout` and `setsid` do."""
        for _ in range(_MOST_SWEEPS):  # a stray may start another meanwhile
            strays = [entry for entry in self.family() if not entry.has_ended]
            if not strays:
                return
            for stray in strays:
                with suppress(OSError):
                    os.kill(stray.pid, signal.SIGKILL)
            time.sleep(_PAUSE)


@contextmanager
def start(
    command: Sequence[str],
    *,
    stdin: Stream = None,
    stdout: Stream = None,
    stderr: Stream = None,
    folder: str | None = None,
    variables: Mapping[str, str] | None = None,
    shares_files: bool = False,
    may_stray: bool = False,
    grace: float = 0,
) -> Iterator[Child]:
    """Start a program, or raise OSError. It is stopped when the block ends, or at Ctrl-C.

    variables     are added to its environment
    shares_files  it inherits the files that the shell opened for us, such as /dev/fd/63
    may_stray     its descendants may leave its process group, so mark them to find them again
    grace         the seconds that it gets to clean up, between SIGTERM and SIGKILL
    """
    added = dict(variables or {})
    mark = None
    if may_stray:
        mark = os.urandom(8).hex()
        added[_MARK] = mark

    def create() -> Child:
        process = subprocess.Popen(
            command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=os.environ | added if added else None,
            # On Windows, a child that inherits would also get the pipes of other threads' children.
            close_fds=os.name == "nt" or not shares_files,
            start_new_session=detach,
            creationflags=_CREATION_FLAGS,
        )
        return Child(process, grace, mark)

    child = None
    try:
        with leftovers.tracked(create, Child.stop) as child:
            yield child
    finally:
        if child is not None:
            _close(child.stdin)
            _close(child.stdout)


def status_behind_shell(status: int) -> int:
    """Turn the exit status of a shell into that of the program that it ran, as `wait` gives it."""
    if _SIGNALLED < status < _SIGNALLED + signal.NSIG:
        return _SIGNALLED - status
    return status


def _close(pipe: IO[bytes] | None) -> None:
    if pipe is not None:
        # What was still to be written has no reader, and a writing thread may be closing it too.
        with suppress(OSError, ValueError):
            pipe.close()


class Watchdog:
    """Gives a child `limit` seconds from the start of a `with` block, and watches until its end.

    With `counts_cpu` they are the CPU time of the child's whole family, less the `cpu_before` that
    it has used already. Windows does not tell that time, so there the clock always counts.
    On Linux the child is then also stopped if one of those processes holds more than `most_bytes`.
    """

    def __init__(
        self,
        child: Child,
        limit: float,
        counts_cpu: bool = False,
        cpu_before: float = 0,
        most_bytes: float = math.inf,
    ) -> None:
        self.seconds = 0.0  # used so far
        self.has_expired = False
        self.is_out_of_memory = False
        self._child = child
        self._most_bytes = most_bytes
        self._limit = limit
        self._counts_cpu = counts_cpu and process_table.IS_AVAILABLE
        self._cpu_before = cpu_before
        self._idle_seconds = 0.0
        self._started = time.monotonic()
        self._is_over = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)

    def __enter__(self) -> Watchdog:
        self._thread.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        self._is_over.set()
        self._thread.join()

    def settle(self, cpu_seconds: float) -> None:
        """After the block, take the child's exact CPU time: the limit may have passed unseen."""
        if self._counts_cpu:
            self.seconds = max(self.seconds, cpu_seconds - self._cpu_before)
            if self.seconds > self._limit:
                self.has_expired = True
        else:
            self.seconds = time.monotonic() - self._started

    def _watch(self) -> None:
        while not self._is_over.wait(_INTERVAL):
            family = self._child.family() if self._counts_cpu else []
            self.has_expired = self._is_time_up(family)
            self.is_out_of_memory = any(one.resident_bytes > self._most_bytes for one in family)
            if self.has_expired or self.is_out_of_memory:
                self._child.stop()
                return

    def _is_time_up(self, family: list[ProcessState]) -> bool:
        elapsed = time.monotonic() - self._started
        if not self._counts_cpu:
            return elapsed >= self._limit

        used = sum(member.cpu_seconds for member in family) - self._cpu_before
        if used > self.seconds:
            self.seconds = used
        elif not any(member.is_busy for member in family):
            self._idle_seconds += _INTERVAL
        return (
            self.seconds > self._limit
            or self._idle_seconds > self._limit + _IDLE_PATIENCE
            or elapsed > _CLOCK_FACTOR * self._limit + _CLOCK_PATIENCE
        )
