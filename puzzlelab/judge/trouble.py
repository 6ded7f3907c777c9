"""Turning what went wrong in a worker into a verdict."""

from typing import NamedTuple

from puzzlecore.errors import Failure, OutOfTime, PuzzleError, as_failure
from puzzlecore.processes.workers import WorkerDied

WORKER_ERRORS = (Failure, MemoryError)


class Trouble(NamedTuple):
    cause: str  # 'error', 'timeout', 'memory' or 'crash'
    reason: str

    @property
    def verdict(self) -> str:
        """The verdict on a program that this stops. Running out of memory counts as a crash."""
        return "crash" if self.cause == "memory" else self.cause


def trouble_of(error: Exception) -> Trouble:
    """Classify what a call to a worker raised."""
    if isinstance(error, PuzzleError):
        return Trouble("error", str(error))
    if isinstance(error, OutOfTime):
        return Trouble("timeout", str(error))
    # While it solves, clingo passes C++'s std::bad_alloc on by name only, in a RuntimeError.
    if isinstance(error, MemoryError) or "bad_alloc" in str(error):
        return Trouble("memory", "out of memory")
    if isinstance(error, WorkerDied):
        return Trouble("crash", str(error))
    return Trouble("crash", str(as_failure(error)))
