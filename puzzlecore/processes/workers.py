"""Calling a function in a worker: another Python process, which can be ended at any moment.

Nothing else stops clingo while it grounds. A worker is a new interpreter and not a fork, so any
thread may start one. The caller sends it a pickled function with its arguments. The worker answers
with _Started, then any number of _Told, then _Finished, and waits for the next call.
replies.py says what its answers may hold.
"""

import io
import math
import os
import pickle
import queue
import runpy
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from types import FunctionType
from typing import IO, NamedTuple, TypeVar, cast

import puzzlecore
from puzzlecore.command import signals
from puzzlecore.errors import Failure, OutOfTime, SolverError, as_failure
from puzzlecore.processes import replies, subprocesses
from puzzlecore.processes.subprocesses import Watchdog

T = TypeVar("T")
Item = TypeVar("Item")

_GRACE = 0.3  # the seconds that a worker gets to remove its temporary files
_READY = b"the worker is ready\n"
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; import puzzlecore.processes.workers as c; c._serve()"
)
_STDOUT = 1
_STDERR = 2


class _Started(NamedTuple):
    """The function's modules are imported, so its time begins now."""

    cpu_seconds: float


class _Told(NamedTuple):
    """The function has called `tell`."""

    news: tuple[object, ...]


class _Finished(NamedTuple):
    """The function has returned a result, or raised an error."""

    result: object
    error: Exception | None
    cpu_seconds: float


class WorkerDied(SolverError):
    """The worker ended without an answer. `code` is its exit status, or minus a signal."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        if self.code < 0:
            return f"the solver's process was killed by signal {-self.code}"
        return f"the solver's process exited {self.code}"


# The caller's side --------------------------------------------------------------------------------


class _Link(NamedTuple):
    """A worker's process, and the pipes to it and from it."""

    child: subprocesses.Child
    requests: IO[bytes]
    stdout: IO[bytes]  # carries its replies


def ignore(*_news: object) -> None:
    """Listen to nothing."""


class Worker:
    """A process that serves one call after another. One that has ended is replaced."""

    def __init__(self) -> None:
        self.dismissed = False
        self._prefix: Sequence[str] = ()
        self._link: _Link | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> "Worker":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        """End the process. The next call starts another."""
        if self._prefix and self._link:
            # Let it leave by itself: if its sandbox is killed, its CPU time is reported to nobody.
            self._link.requests.close()
            self._link.child.ends_within(_GRACE)
        self._link = None
        self._cleanup.close()

    @contextmanager
    def confined(self, prefix: Sequence[str]) -> Iterator[None]:
        """For a block, use a new process behind `prefix`: a sandbox, which exits as a shell does.

        In a sandbox it gets neither the user's standard input nor any other open file. The former
        process waits meanwhile, which saves starting it again.
        """
        former = self._prefix, self._link, self._cleanup
        self._prefix, self._link, self._cleanup = prefix, None, ExitStack()
        try:
            yield
        finally:
            self.close()
            self._prefix, self._link, self._cleanup = former

    def dismiss(self) -> None:
        """From any thread: end the call that is under way, and refuse all further ones."""
        self.dismissed = True
        link = self._link
        if link is not None:
            link.child.stop()

    def call(
        self,
        seconds: float | None,
        function: Callable[..., T],
        *arguments: object,
        listen: Callable[..., object] = ignore,
        counts_cpu: bool = False,
    ) -> T:
        """Return `function(*arguments)`, or raise its error, OutOfTime or WorkerDied.

        `listen` is called with whatever the function passes to `tell`.
        """
        link = self._link or self._start()
        if self.dismissed:
            raise Failure("the work was called off")
        try:
            _send(link.requests, pickle.dumps(_pickled((function, arguments))))
            reply = replies.receive(link.stdout)
            if isinstance(reply, _Started):
                limit = math.inf if seconds is None else seconds
                with Watchdog(link.child, limit, counts_cpu, reply.cpu_seconds) as watchdog:
                    reply = replies.receive(link.stdout)
                    while isinstance(reply, _Told):
                        listen(*reply.news)
                        reply = replies.receive(link.stdout)
                if isinstance(reply, _Finished):
                    watchdog.settle(reply.cpu_seconds)
                if watchdog.has_expired:
                    raise OutOfTime(f"no answer within the time limit of {limit:g} s")
            if not isinstance(reply, _Finished):
                link.child.ends_within(_GRACE)  # or the cause of its death would be our own signal
                link.child.stop()
                status = link.child.wait()
                raise WorkerDied(
                    subprocesses.status_behind_shell(status) if self._prefix else status
                )
        except BaseException:
            self.close()
            raise
        if reply.error is not None:
            raise reply.error
        return cast(T, reply.result)

    def _start(self) -> _Link:
        root = os.path.dirname(os.path.dirname(os.path.abspath(puzzlecore.__file__)))
        module_path = [os.path.abspath(folder) for folder in sys.path if folder]
        command = [*self._prefix, sys.executable, "-c", _START, root, *module_path]

        # Standard input and pipes such as /dev/fd/63 stay the user's. So the requests take the
        # place of standard error: the three standard streams are all that every system hands on.
        theirs, ours = os.pipe()
        requests = self._cleanup.enter_context(os.fdopen(ours, "wb", buffering=0))
        try:
            child = self._cleanup.enter_context(
                subprocesses.start(
                    command,
                    stdout=subprocess.PIPE,
                    stderr=theirs,
                    stdin=subprocess.DEVNULL if self._prefix else None,
                    shares_files=not self._prefix,
                    grace=_GRACE,
                )
            )
        finally:
            os.close(theirs)
        assert child.stdout
        link = _Link(child, requests, child.stdout)
        self._link = link
        for line in link.stdout:  # whatever Python's start-up has printed is no reply
            if line.endswith(_READY):
                break
        return link


def within(
    seconds: float | None,
    function: Callable[..., T],
    *arguments: object,
    listen: Callable[..., object] = ignore,
) -> T:
    """Make one call in a worker of its own."""
    with Worker() as worker:
        return worker.call(seconds, function, *arguments, listen=listen)


def in_order(
    job: Callable[[Worker, Item], T], items: Sequence[Item], at_a_time: int, renewal: int = 1
) -> Generator[T, None, None]:
    """Do a job for each item, a few at a time, and yield the results in the order of the items.

    Each job gets a worker, which is replaced after `renewal` jobs. When the caller stops asking, no
    further job begins and the workers are ended.
    """
    results: list[queue.SimpleQueue[T | Exception]] = [queue.SimpleQueue() for _ in items]
    waiting = deque(zip(items, results, strict=True))

    def serve(worker: Worker) -> None:
        served = 0
        with worker:
            while True:
                try:
                    item, result = waiting.popleft()
                except IndexError:
                    return
                try:
                    result.put(job(worker, item))
                except Exception as error:
                    result.put(error)
                served += 1
                if served % renewal == 0:
                    worker.close()

    workers = [Worker() for _ in range(min(at_a_time, len(items)))]
    threads = [threading.Thread(target=serve, args=[worker], daemon=True) for worker in workers]
    for thread in threads:
        thread.start()
    try:
        for result in results:
            value = result.get()
            if isinstance(value, Exception):
                raise value
            yield value
    finally:
        waiting.clear()
        for worker in workers:
            worker.dismiss()
        for thread in threads:
            thread.join()


# Messages -----------------------------------------------------------------------------------------


def _send(stream: IO[bytes], message: bytes) -> None:
    rest = memoryview(message)
    with suppress(OSError):  # the other end has gone, which its silence will show
        while rest:
            written = stream.write(rest)
            rest = rest[written:]


def _next_request(stream: IO[bytes]) -> object:
    """Return the next request, or None if the caller has gone."""
    try:
        return pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return None


class _ScriptPickler(pickle.Pickler):
    """A worker has another __main__, so a script's function is sent by the script's path."""

    def reducer_override(self, thing: object) -> tuple[Callable[..., object], tuple[object, ...]]:
        if isinstance(thing, FunctionType) and thing.__module__ == "__main__":
            return _from_script, (thing.__globals__["__file__"], thing.__name__)
        return NotImplemented  # type: ignore[no-any-return]


def _from_script(path: str, name: str) -> object:
    return runpy.run_path(path)[name]


def _pickled(request: object) -> bytes:
    """Pack a request. It travels as bytes, so a failure to unpack it is an error of the call."""
    stream = io.BytesIO()
    _ScriptPickler(stream).dump(request)
    return stream.getvalue()


# The worker's side --------------------------------------------------------------------------------

_to_caller: IO[bytes] | None = None


def tell(*news: object) -> None:
    """Send news from a function that runs in a worker to its caller's `listen`."""
    assert _to_caller
    _send(_to_caller, replies.packed(_Told(news)))


def _serve() -> None:
    """Be a worker: answer calls until the caller has gone."""
    global _to_caller
    signals.take_over()
    subprocesses.detach = False

    # Move the pipes out of the way of whatever the called functions print.
    requests = os.fdopen(os.dup(_STDERR), "rb")
    _to_caller = os.fdopen(os.dup(_STDOUT), "wb", buffering=0)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, _STDOUT)
    os.dup2(nowhere, _STDERR)
    _to_caller.write(_READY)

    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read_requests() -> None:
        """Read in a thread, to notice even during a call that the caller was killed."""
        while isinstance(request := _next_request(requests), bytes):
            waiting.put(request)
        signals.leave(Failure.status)

    threading.Thread(target=read_requests, daemon=True).start()
    while True:
        _send(_to_caller, _answer(waiting.get(), _to_caller))


def _answer(request: bytes, to_caller: IO[bytes]) -> bytes:
    """Make a call, and return its last reply."""
    try:
        function, arguments = pickle.loads(request)
        _send(to_caller, replies.packed(_Started(_cpu_seconds())))
        result = function(*arguments)
        return replies.packed(_Finished(result, None, _cpu_seconds()))
    except Exception as error:
        error.__traceback__ = None  # it holds the memory that may have run out
        failure = MemoryError() if isinstance(error, MemoryError) else as_failure(error)
        return replies.packed(_Finished(None, failure, _cpu_seconds()))


def _cpu_seconds() -> float:
    used = os.times()
    return used.user + used.system + used.children_user + used.children_system
