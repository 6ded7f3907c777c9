"""The one way to limit time: a thread watches a child, and stops it when its time is up."""

import math
import threading
import time

from puzzlecore.processes import process_table
from puzzlecore.processes.subprocesses import Child

_INTERVAL = 0.05  # seconds between two looks

# A program that only waits uses no CPU time, so the clock must end it after all.
_IDLE_PATIENCE = 2  # it may be idle for the limit and this many seconds more
_CLOCK_FACTOR = 20  # and on the busiest machine it gets this many times the limit,
_CLOCK_PATIENCE = 30  # and this many seconds more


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

    def __enter__(self) -> "Watchdog":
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

    def _is_time_up(self, family: list[process_table.Entry]) -> bool:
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
