"""Running someone's command under limits on CPU time, memory and output.

This guards against accidents. It is no sandbox: the program can do whatever its user can.
"""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from puzzlecore import leftovers
from puzzlecore.errors import Failure
from puzzlelab import limits as limiting
from puzzlelab.limits import Limits

MAX_OUTPUT = 2**20
_HAS_PROC = os.path.exists("/proc/self/stat")
_PATIENCE = 2  # seconds beyond the limit for which a program may only wait


class Ending(NamedTuple):
    trouble: str | None  # 'timeout' or 'output' when the program was cut off
    status: int
    output: bytes
    errors: bytes
    seconds: float  # of CPU time where that can be counted


class _Family:
    """The processes of one run: those in its session, and those that have inherited its mark."""

    def __init__(self) -> None:
        self.mark, self.session = os.urandom(8).hex(), -1
        self._is_marked: dict[tuple[str, str], bool] = {}

    def members(self) -> dict[int, list[str]]:
        """With the fields of /proc/PID/stat, from the state on."""
        found = {}
        for pid in filter(str.isdigit, os.listdir("/proc") if _HAS_PROC else ()):
            with suppress(OSError, IndexError), open(f"/proc/{pid}/stat", "rb") as stat:
                fields = stat.read().rpartition(b")")[2].decode().split()
                if int(fields[3]) == self.session or self._has_mark(pid, fields[19]):
                    found[int(pid)] = fields
        return found

    def _has_mark(self, pid: str, start_time: str) -> bool:
        if (pid, start_time) not in self._is_marked:
            self._is_marked[pid, start_time] = False
            with open(f"/proc/{pid}/environ", "rb") as environment:
                self._is_marked[pid, start_time] = self.mark.encode() in environment.read()
        return self._is_marked[pid, start_time]

    def usage(self) -> tuple[float, bool]:
        """The CPU seconds so far, and whether any member is at work or waits for a processor."""
        members = self.members().values()
        ticks = sum(int(field) for fields in members for field in fields[11:15])
        return ticks / os.sysconf("SC_CLK_TCK"), any(fields[0] in "RD" for fields in members)

    def end(self) -> None:
        for _ in range(100):  # a member may start another meanwhile
            living = [pid for pid, fields in self.members().items() if fields[0] != "Z"]
            for pid in living:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            if not living:
                return
            time.sleep(0.002)


def run(
    command: Sequence[str], folder: str, limits: Limits, is_called_off: Callable[[], bool]
) -> Ending:
    """Run `command` in `folder`. OSError if it cannot be started."""
    with (
        leftovers.new_folder() as scratch,
        # Files and not pipes: a full pipe would stall the program, or be held open by its children.
        open(os.path.join(scratch, ".out"), "w+b") as out,
        open(os.path.join(scratch, ".err"), "w+b") as err,
        leftovers.tracked(_Family, _Family.end) as family,
    ):
        places = dict.fromkeys(("TMPDIR", "TEMP", "TMP"), scratch) | {"PWD": folder}
        with leftovers.child(
            command,
            cwd=folder,
            env=os.environ | places | {"PUZZLELAB_RUN": family.mark},
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            preexec_fn=partial(limiting.restrict, limits.megabytes) if os.name == "posix" else None,
        ) as process:
            family.session = process.pid

            def floods() -> bool:
                if is_called_off():
                    raise Failure("the work was called off")
                return max(os.fstat(stream.fileno()).st_size for stream in (out, err)) > MAX_OUTPUT

            seconds, has_ended = _watch(process, family, limits, floods)
            is_late = seconds > limits.seconds or not has_ended
            trouble = "output" if floods() else "timeout" if is_late else None
        family.end()
        out.seek(0)
        err.seek(max(0, os.fstat(err.fileno()).st_size - 4000))
        return Ending(trouble, process.returncode, out.read(MAX_OUTPUT), err.read(4000), seconds)


def _watch(
    process: subprocess.Popen[bytes], family: _Family, limits: Limits, floods: Callable[[], bool]
) -> tuple[float, bool]:
    """Wait until the process ends or passes a limit. Its CPU seconds, and whether it has ended."""
    started = looked = time.perf_counter()
    seconds = idle = 0.0
    while seconds <= limits.seconds and idle < limits.seconds + _PATIENCE and not floods():
        now = time.perf_counter()
        if not _HAS_PROC:
            seconds = now - started
            if process.poll() is not None:
                return seconds, True
        elif (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            process.returncode = os.waitstatus_to_exitcode(ended[1])
            return max(seconds, ended[2].ru_utime + ended[2].ru_stime), True
        elif now - started > limits.wall_clock:
            break
        elif now - looked > 0.05:
            used, is_busy = family.usage()
            idle += 0 if is_busy or used > seconds else now - looked
            seconds, looked = max(seconds, used), now
        time.sleep(0.004)
    return seconds, False
