"""Doing a job for each of many items, a few at a time, each with a worker at hand."""

import queue
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from typing import TypeVar

from puzzlecore.processes.workers import Worker

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_order(
    job: Callable[[Worker, Item], Result], items: Sequence[Item], at_a_time: int, renewal: int = 1
) -> Generator[Result, None, None]:
    """Yield the results in the order of the items. A worker is replaced after `renewal` jobs.

    When the caller stops asking, no further job begins and the workers are ended.
    """
    results: list[Future[Result]] = []
    waiting: queue.SimpleQueue[tuple[Item, Future[Result]]] = queue.SimpleQueue()
    for item in items:
        result: Future[Result] = Future()
        results.append(result)
        waiting.put((item, result))

    def serve(worker: Worker) -> None:
        """Do one waiting job after another, until none is left or the rest are cancelled."""
        served = 0
        with worker:
            while True:
                try:
                    item, result = waiting.get_nowait()
                except queue.Empty:
                    return
                if not result.set_running_or_notify_cancel():
                    return
                try:
                    result.set_result(job(worker, item))
                except Exception as error:
                    result.set_exception(error)
                served += 1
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
