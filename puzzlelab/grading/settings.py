"""What the teacher has asked for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlecore.child_process import WorkerDied
from puzzlecore.errors import OutOfTime, PuzzleError, as_failure
from puzzlelab.limits import Limits
from puzzlelab.puzzle import Puzzle


class Settings(NamedTuple):
    limits: Limits = Limits(10, 2048)
    seed: int = 0
    puzzles: Mapping[str, Puzzle] = {}  # the teacher's own, by name
    build: Sequence[str] = ()


def trouble(error: Exception) -> tuple[str, str]:
    """The verdict and the reason for what a worker raised."""
    if isinstance(error, PuzzleError):
        return "error", str(error)
    if isinstance(error, OutOfTime):
        return "timeout", str(error)
    if isinstance(error, MemoryError) or "bad_alloc" in str(error):
        return "memory", "out of memory"
    return "crash", str(error if isinstance(error, WorkerDied) else as_failure(error))
