"""Solving puzzles in processes of their own, so that each can be cut off or run beside others.

A worker reads one JSON line for each puzzle and answers with one. It ends after a timeout, since
clingo cannot be stopped while it grounds, and is then replaced.
"""

import json
import queue
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import NamedTuple

from puzzlecore import command, leftovers, text
from puzzlecore.errors import DONE, NO, NO_ANSWER, BadInput, Failure, OutOfTime, as_failure
from puzzlecore.files import emit
from puzzlelab import helper, inputs

_PUZZLES_PER_PROCESS = 200  # memory that clingo has used is not all given back


class Outcome(NamedTuple):
    file: str
    verdict: str
    status: int
    seconds: float = 0.0
    size: str | None = None
    solution: str | None = None
    error: str | None = None


def _failed(argument: str, error: Exception) -> Outcome:
    failure, name = as_failure(error), text.display_name(argument)
    message = str(failure) if isinstance(failure, BadInput) else f"{name}: {failure}"
    verdict = "timeout" if isinstance(failure, OutOfTime) else "error"
    return Outcome(argument, verdict, failure.status, error=message)


def solve_here(argument: str, content: str | None, time_limit: float | None) -> Outcome:
    started = time.perf_counter()
    sizes: list[str | None] = [None]

    def work() -> list[str]:
        _, kind, puzzle, _ = inputs.load(argument, content)
        sizes.append(f"{puzzle.columns}x{puzzle.rows}")
        return [kind.format_solution(puzzle, answer) for answer in kind.solve(puzzle, 2)]

    try:
        found = command.within(time_limit, work)
        verdict = ("none", "unique", "several")[len(found)]
        outcome = Outcome(
            argument, verdict, DONE if found else NO, solution=next(iter(found), None)
        )
    except Exception as error:
        outcome = _failed(argument, error)
    return outcome._replace(size=sizes[-1], seconds=round(time.perf_counter() - started, 3))


class _Worker:
    def __init__(self) -> None:
        self._stack = ExitStack()
        self._process: subprocess.Popen[bytes] | None = None
        self._served = 0

    def solve(self, argument: str, content: str | None, time_limit: float | None) -> Outcome:
        if self._process is None:
            start = helper.command_for("puzzlelab.worker")
            child = leftovers.child(start, 0.3, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            self._process = self._stack.enter_context(child)
        assert self._process.stdin and self._process.stdout
        outcome = Outcome(argument, "error", NO_ANSWER, error=f"{argument}: the solver died")
        with suppress(OSError, ValueError):
            self._process.stdin.write(json.dumps([argument, content, time_limit]).encode() + b"\n")
            self._process.stdin.flush()
            outcome = Outcome(*json.loads(self._process.stdout.readline()))
        self._served += 1
        if outcome.status == NO_ANSWER or self._served % _PUZZLES_PER_PROCESS == 0:
            self.close()
        return outcome

    def close(self) -> None:
        self._stack.close()
        self._process = None


def solve_all(arguments: Sequence[str], jobs: int, time_limit: float | None) -> Iterator[Outcome]:
    """The outcomes, in the order of the arguments."""
    workers = [_Worker() for _ in range(min(jobs, len(arguments)))]
    idle: queue.SimpleQueue[_Worker] = queue.SimpleQueue()
    for worker in workers:
        idle.put(worker)

    def solve(argument: str) -> Outcome:
        try:
            # Only this process has the user's standard input, or a pipe such as /dev/fd/63.
            content = command.within(time_limit, lambda: inputs.content_of(argument))
        except Failure as error:
            return _failed(argument, error)
        worker = idle.get()
        try:
            return worker.solve(argument, content, time_limit)
        finally:
            idle.put(worker)

    yield from ThreadPoolExecutor(len(workers)).map(solve, arguments)
    for worker in workers:
        worker.close()


def _serve() -> int:
    for line in sys.stdin:
        outcome = solve_here(*json.loads(line))
        emit(json.dumps(outcome) + "\n")
        if outcome.status == NO_ANSWER:
            break
    return DONE


if __name__ == "__main__":
    command.run(_serve, quiet=True)
