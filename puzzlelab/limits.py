"""Limits on other people's programs. They count CPU time, so that load cannot change a verdict."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from puzzlecore.child_process import Worker, WorkerDied
from puzzlecore.errors import OutOfTime

T = TypeVar("T")

_MAX_FILE = 2**31  # the textbook formula of an 8x6 maze is 0.5 GB


class Limits(NamedTuple):
    seconds: float
    megabytes: int

    @property
    def wall_clock(self) -> float:
        """Behind the CPU time, for a program that only waits or a system that cannot count it."""
        return 30 + 20 * self.seconds if hasattr(signal, "setitimer") else self.seconds


def restrict(megabytes: int) -> None:
    """Limit this process's memory and files."""
    if sys.platform != "win32":
        import resource

        # Not RLIMIT_AS: Java and others reserve far more addresses than they ever use.
        wanted = {
            resource.RLIMIT_DATA: megabytes * 2**20,
            resource.RLIMIT_FSIZE: _MAX_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for which, limit in wanted.items():
            with suppress(ValueError, OSError, OverflowError):  # a lower limit is in force
                resource.setrlimit(which, (limit, limit))


def call(
    worker: Worker,
    limits: Limits,
    function: Callable[..., T],
    *arguments: object,
    listen: Callable[..., object] = lambda *_: None,
) -> T:
    """`function(*arguments)` in the worker, or OutOfTime, MemoryError or WorkerDied."""
    try:
        confined = partial(_confined, limits, function, arguments)
        return worker.call(limits.wall_clock, confined, listen=listen)
    except WorkerDied as death:
        if death.code != -getattr(signal, "SIGPROF", 0):
            raise
        raise OutOfTime(f"no answer within the time limit of {limits.seconds:g} s") from None


def _confined(limits: Limits, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    restrict(limits.megabytes)
    if not hasattr(signal, "setitimer"):
        return function(*arguments)
    signal.setitimer(signal.ITIMER_PROF, min(limits.seconds, 10**8))  # its signal ends the worker
    try:
        return function(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
