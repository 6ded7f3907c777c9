"""Limits on other people's programs, and the verdict on one that fails or passes them.

The limits count CPU time, so that load cannot change a verdict.
"""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from puzzlecore.errors import Failure, OutOfTime, PuzzleError, as_failure
from puzzlecore.processes.workers import Worker, ignore

if sys.platform != "win32":  # Windows has no limits on memory and files
    import resource

T = TypeVar("T")

WORKER_ERRORS = (Failure, MemoryError)  # what `call` may raise
ERROR_CAUSES = ("error", "unchecked")  # of a `Trouble` in which the program is refused

_MEGABYTE = 2**20
_MAX_FILE = 2048 * _MEGABYTE  # the textbook formula of an 8x6 maze is 0.5 GB

# To set a limit fails if a lower one is in force, which is as good.
_ULIMIT_SCRIPT = '{ ulimit -f "$1"; ulimit -c 0; } 2>/dev/null; shift; exec "$@"'
_ULIMIT_FILE_UNIT = 512  # bytes


class Limits(NamedTuple):
    """The CPU time and the memory that one run may use."""

    seconds: float
    megabytes: int

    @property
    def memory_bytes(self) -> int:
        return self.megabytes * _MEGABYTE


DEFAULT_LIMITS = Limits(seconds=10, megabytes=2048)


class Unfit(PuzzleError):
    """A program was not written for a case, so it is not run there."""


class NotForClingo(PuzzleError):
    """A program cannot be run as its author would run it, so it gets no verdict."""


class Trouble(NamedTuple):
    """Why a program gave no answer."""

    cause: str  # 'error', 'timeout', 'memory', 'crash', 'skipped' or 'unchecked'
    reason: str

    @property
    def verdict(self) -> str:
        """The verdict on a program that this stops. Running out of memory counts as a crash."""
        return "crash" if self.cause == "memory" else self.cause


def trouble_of(error: Exception) -> Trouble:
    """Classify what a call to a worker raised."""
    if isinstance(error, Unfit):
        return Trouble("skipped", str(error))
    if isinstance(error, NotForClingo):
        return Trouble("unchecked", str(error))
    if isinstance(error, PuzzleError):
        return Trouble("error", str(error))
    if isinstance(error, OutOfTime):
        return Trouble("timeout", str(error))
    # While it solves, clingo passes C++'s std::bad_alloc on by name only, in a RuntimeError.
    if isinstance(error, MemoryError) or "bad_alloc" in str(error):
        return Trouble("memory", "out of memory")
    return Trouble("crash", str(as_failure(error)))


def call(
    worker: Worker,
    limits: Limits,
    function: Callable[..., T],
    *arguments: object,
    listen: Callable[..., object] = ignore,
) -> T:
    """Return `function(*arguments)` from a worker, or raise OutOfTime, MemoryError, WorkerDied."""
    confined = partial(_confined, limits, function, arguments)
    try:
        return worker.call(limits.seconds, confined, listen=listen, counts_cpu=True)
    except MemoryError:
        worker.close()  # it may never get that memory back
        raise


def _confined(limits: Limits, function: Callable[..., T], arguments: tuple[object, ...]) -> T:
    """In the worker: limit its memory and files, then call the function."""
    if sys.platform != "win32":
        wanted = {
            resource.RLIMIT_DATA: limits.memory_bytes,
            resource.RLIMIT_FSIZE: _MAX_FILE,
            resource.RLIMIT_CORE: 0,
        }
        for what, limit in wanted.items():
            with suppress(ValueError, OSError, OverflowError):
                resource.setrlimit(what, (limit, limit))
    return function(*arguments)


def command_prefix() -> list[str]:
    """Return the words to put before a command, to limit its files likewise.

    A shell sets the limits and then becomes the command, whose words it does not interpret.
    Popen's preexec_fn could do the same, but may deadlock in a program that has threads.

    Memory is left to the watchdog, which measures what is really used. The system's limits count
    what is only reserved too: gigabytes for Java, and terabytes for -fsanitize=address.
    """
    if sys.platform == "win32":
        return []
    file = _MAX_FILE // _ULIMIT_FILE_UNIT
    return ["/bin/sh", "-c", _ULIMIT_SCRIPT, "sh", str(file)]
