"""Doing a job for each of many items, a few at a time, each with a worker at hand."""

import queue
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

from puzzlecore.child_process import Worker

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    job: Callable[[Worker, Item], Result], items: Sequence[Item], at_a_time: int, renewal: int = 1
) -> Generator[Result, None, None]:
    """The results, in the order of the items. A worker is replaced after `renewal` jobs.

    When the caller stops asking, no further job begins and the workers are ended.
    """
    results: list[Future[Result]] = [Future() for _ in items]
    waiting: queue.SimpleQueue[int] = queue.SimpleQueue()
    for number in range(len(items)):
        waiting.put(number)

    def serve(worker: Worker) -> None:
        with worker, suppress(queue.Empty):
            for served, number in enumerate(iter(waiting.get_nowait, None), start=1):
                if results[number].set_running_or_notify_cancel():
                    try:
                        results[number].set_result(job(worker, items[number]))
                    except Exception as error:
                        results[number].set_exception(error)
                if served % renewal == 0:
                    worker.close()

    workers = [Worker() for _ in range(min(at_a_time, len(items)))]
    threads = [threading.Thread(target=serve, args=[worker], daemon=True) for worker in workers]
    for thread in threads:
        thread.start()
    try:
        for result in results:
            yield result.result()
    finally:
        for result in results:
            result.cancel()
        for worker in workers:
            worker.dismiss()
        for thread in threads:
            thread.join()
