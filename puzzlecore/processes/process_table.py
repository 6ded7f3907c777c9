"""Asking the system which processes there are, and how much CPU time and memory they use."""

import os
import subprocess
from contextlib import suppress
from typing import NamedTuple

IS_AVAILABLE = os.name == "posix"  # on Windows the table is empty
_HAS_PROC = IS_AVAILABLE and os.path.exists("/proc/self/stat")

# Where things stand in /proc/PID/stat, counted from the field after the program's name.
_STATE = 0
_PARENT = 1
_SESSION = 3
_CPU_TICKS = slice(11, 15)  # user and system time: its own, and that of its ended children
_RESIDENT_PAGES = 21


class ProcessState(NamedTuple):
    """One process."""

    pid: int
    leader: int  # the pid that leads its session or, where there is no /proc, its group
    state: str  # one letter, as ps prints it
    cpu_seconds: float
    parent: int = 0  # known only from /proc, as is the memory
    resident_bytes: int = 0

    @property
    def is_busy(self) -> bool:
        """Tell whether it runs, or waits only for a processor or a disk."""
        return self.state in ("R", "D")

    @property
    def has_ended(self) -> bool:
        """Tell whether it is a zombie, which is listed only until its parent asks for it."""
        return self.state == "Z"


def read() -> list[ProcessState]:
    """List all processes."""
    if _HAS_PROC:
        return from_proc()
    if IS_AVAILABLE:
        return from_ps()
    return []


def family(pid: int, setting: str | None) -> list[ProcessState]:
    """List a process, its session, all that began with a NAME=VALUE, and their descendants."""
    members = []
    others: dict[int, list[ProcessState]] = {}  # by their parents
    for entry in read():
        if pid in (entry.pid, entry.leader) or _began_with(entry, setting):
            members.append(entry)
        else:
            others.setdefault(entry.parent, []).append(entry)
    for member in members:  # the list grows meanwhile
        members.extend(others.pop(member.pid, []))
    return members


def _began_with(entry: ProcessState, setting: str | None) -> bool:
    is_kernel_thread = entry.leader == 0  # most entries are; asking each would take long
    if setting is None or is_kernel_thread:
        return False
    return setting.encode() in environment(entry.pid)


def from_proc() -> list[ProcessState]:
    """List all processes on Linux."""
    entries = []
    for name in os.listdir("/proc"):
        if not name.isdigit():
            continue
        # The process may end while we read.
        with suppress(OSError, IndexError), open(f"/proc/{name}/stat", "rb") as file:
            _, _, after_name = file.read().rpartition(b")")
            fields = after_name.decode().split()
            seconds = sum(map(int, fields[_CPU_TICKS])) / os.sysconf("SC_CLK_TCK")
            entry = ProcessState(
                pid=int(name),
                leader=int(fields[_SESSION]),
                state=fields[_STATE],
                cpu_seconds=seconds,
                parent=int(fields[_PARENT]),
                resident_bytes=int(fields[_RESIDENT_PAGES]) * os.sysconf("SC_PAGE_SIZE"),
            )
            entries.append(entry)
    return entries


def from_ps() -> list[ProcessState]:
    """List all processes on macOS and the BSDs."""
    command = ["/bin/ps", "-A", "-o", "pid=", "-o", "pgid=", "-o", "state=", "-o", "time="]
    entries = []
    for line in subprocess.run(command, capture_output=True, text=True).stdout.splitlines():
        with suppress(ValueError):  # a process that is ending may lack a field
            pid, group, state, time = line.split()
            entries.append(ProcessState(int(pid), int(group), state[0], seconds_in(time)))
    return entries


def seconds_in(time: str) -> float:
    """Read a time as ps prints it: [DAYS-][HOURS:]MINUTES:SECONDS."""
    days, _, rest = time.rpartition("-")
    seconds = 0.0
    for part in rest.split(":"):
        seconds = 60 * seconds + float(part.replace(",", "."))
    return int(days or 0) * 24 * 60 * 60 + seconds


def environment(pid: int) -> list[bytes]:
    """Return the NAME=VALUE settings that a process began with, if the system shows them."""
    try:
        with open(f"/proc/{pid}/environ", "rb") as file:
            return file.read().split(b"\0")
    except OSError:
        return []
