"""A Windows job object: a program and all that it starts, which can be ended together.

Windows has no process groups to kill, and forgets a process's descendants once it has ended.
"""

import ctypes
import sys
import time
from ctypes import wintypes

assert sys.platform == "win32"  # so mypy passes over the rest on other systems

CREATE_SUSPENDED = 0x4

_KILL_ON_JOB_CLOSE = 0x2000
_PROCESS_ALL_ACCESS = 0x1F0FFF
_ACCOUNTING_CLASS = 1
_LIMITS_CLASS = 9
_PAUSE = 0.002  # seconds between two looks at a job that should end
_MOST_LOOKS = 1000

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_kernel.OpenProcess.restype = wintypes.HANDLE


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are used."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("most_processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("priorities", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _Accounting(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION."""

    _fields_ = (
        ("times", ctypes.c_int64 * 4),
        ("page_faults", wintypes.DWORD),
        ("started", wintypes.DWORD),
        ("active", wintypes.DWORD),
        ("terminated", wintypes.DWORD),
    )


class JobObject:
    """Takes in a process that was created suspended, and lets it run. It cannot outlive ours."""

    def __init__(self, pid: int) -> None:
        """Raise OSError if Windows refuses. The process has then not begun to run."""
        self._handle = wintypes.HANDLE(_checked(_kernel.CreateJobObjectW(None, None)))
        try:
            self._take_in(pid)
        except OSError:
            self._close()
            raise

    def _take_in(self, pid: int) -> None:
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
        given = ctypes.byref(limits), ctypes.sizeof(limits)
        _checked(_kernel.SetInformationJobObject(self._handle, _LIMITS_CLASS, *given))
        process = wintypes.HANDLE(_checked(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, False, pid)))
        try:
            _checked(_kernel.AssignProcessToJobObject(self._handle, process))
            status = ctypes.windll.ntdll.NtResumeProcess(process)
            if status < 0:  # this call returns its error itself
                raise ctypes.WinError(ctypes.windll.ntdll.RtlNtStatusToDosError(status))
        finally:
            _kernel.CloseHandle(process)

    def end(self) -> None:
        """Kill all its processes, and wait for them: until they are gone, they hold their files."""
        if not self._handle:
            return
        try:
            _checked(_kernel.TerminateJobObject(self._handle, 1))
            for _ in range(_MOST_LOOKS):
                if self._active_processes() == 0:
                    break
                time.sleep(_PAUSE)
        finally:
            self._close()

    def _active_processes(self) -> int:
        counts = _Accounting()
        wanted = ctypes.byref(counts), ctypes.sizeof(counts)
        _checked(_kernel.QueryInformationJobObject(self._handle, _ACCOUNTING_CLASS, *wanted, None))
        return int(counts.active)

    def _close(self) -> None:
        """Give the job up, which also kills whatever still runs in it."""
        _kernel.CloseHandle(self._handle)
        self._handle = wintypes.HANDLE()


def _checked(result: int | None) -> int:
    """Return the result of a call into kernel32, or raise the error that it has left."""
    if not result:
        raise ctypes.WinError(ctypes.get_last_error())
    return result
