"""The one way to cut work off: do it in another process, and end that process.

Nothing else stops clingo while it grounds. A worker is a new interpreter and not a fork, so any
thread may start one. It is sent a function with its arguments, and sends back the result.
"""

import io
import os
import pickle
import queue
import runpy
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from types import FunctionType
from typing import IO, Any, TypeVar

from puzzlecore import leftovers
from puzzlecore.errors import Failure, OutOfTime, SolverError, as_failure

T = TypeVar("T")

_GRACE = 0.3
_READY = b"the worker is ready\n"
_START = "import sys; sys.path[:] = sys.argv[1:]; import puzzlecore.child_process as c; c._serve()"
_replies: IO[bytes] | None = None  # only in a worker


class WorkerDied(SolverError):
    """The worker ended without an answer. `code` is its exit status, or minus a signal."""

    def __init__(self, code: int) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        ending = f"was killed by signal {-self.code}" if self.code < 0 else f"exited {self.code}"
        return f"the solver's process {ending}"


class Worker(ExitStack):
    """A process that serves one call after another. One that has ended is replaced."""

    _link: tuple[subprocess.Popen[bytes], IO[bytes]] | None = None
    dismissed = False

    def call(
        self,
        seconds: float | None,
        function: Callable[..., T],
        *arguments: object,
        listen: Callable[..., object] = lambda *_: None,
    ) -> T:
        """`function(*arguments)`, or OutOfTime. `listen` gets what the function `tell`s."""
        process, requests = self._link or self._start()
        if self.dismissed:
            raise Failure("the work was called off")
        assert process.stdout
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            leftovers.stop(process, _GRACE)

        timer = threading.Timer(min(seconds or 0, threading.TIMEOUT_MAX), expire)
        timer.daemon = True
        try:
            _send(requests, _pickled((function, arguments)))
            while (reply := _receive(process.stdout)) and reply[0] in ("started", "told"):
                if reply[0] == "told":
                    listen(*reply[1])
                elif seconds is not None:
                    timer.start()
        except BaseException:
            self.close()
            raise
        finally:
            timer.cancel()
        if timer.is_alive():
            timer.join()
        if not reply or expired.is_set():
            with suppress(subprocess.TimeoutExpired):
                process.wait(_GRACE)  # or the cause of its death would be our own signal
            self.close()
        if not reply and expired.is_set():
            raise OutOfTime(f"no answer within the time limit of {seconds:g} s")
        if not reply:
            raise WorkerDied(process.returncode)
        if reply[0] == "raised":
            raise reply[1]
        result: T = reply[1]
        return result

    def dismiss(self) -> None:
        """From any thread: end the call that is under way, and refuse all further ones."""
        self.dismissed = True
        if link := self._link:
            leftovers.stop(link[0], _GRACE)

    def _start(self) -> tuple[subprocess.Popen[bytes], IO[bytes]]:
        # Standard input and pipes such as /dev/fd/63 stay the user's. So the requests take the
        # place of standard error: the three standard streams are all that every system hands on.
        root = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
        command = [
            sys.executable,
            "-c",
            _START,
            root,
            *map(os.path.abspath, filter(None, sys.path)),
        ]
        theirs, ours = os.pipe()
        requests = self.enter_context(open(ours, "wb", buffering=0))  # noqa: SIM115
        try:
            process = self.enter_context(
                leftovers.child(
                    command, _GRACE, stdout=subprocess.PIPE, stderr=theirs, close_fds=False
                )
            )
        finally:
            os.close(theirs)
        self._link = process, requests
        self.callback(setattr, self, "_link", None)
        assert process.stdout
        for line in process.stdout:  # whatever Python's start-up has printed is no reply
            if line.endswith(_READY):
                break
        return self._link


def within(
    seconds: float | None,
    function: Callable[..., T],
    *arguments: object,
    listen: Callable[..., object] = lambda *_: None,
) -> T:
    """One call in a worker of its own."""
    with Worker() as worker:
        return worker.call(seconds, function, *arguments, listen=listen)


def tell(*news: object) -> None:
    """From work in a worker to its caller's `listen`."""
    assert _replies
    _send(_replies, ("told", news))


def _send(stream: IO[bytes], message: object) -> None:
    rest = memoryview(pickle.dumps(message))
    with suppress(OSError):  # the other end has gone, which its silence will show
        while rest:
            rest = rest[stream.write(rest) :]


def _receive(stream: IO[bytes]) -> Any:
    try:
        return pickle.load(stream)
    except (EOFError, pickle.UnpicklingError):
        return None


class _ScriptPickler(pickle.Pickler):
    """A worker has another __main__, so a script's function is sent by the script's path."""

    def reducer_override(self, thing: Any) -> Any:
        if isinstance(thing, FunctionType) and thing.__module__ == "__main__":
            return _from_script, (thing.__globals__["__file__"], thing.__name__)
        return NotImplemented


def _from_script(path: str, name: str) -> object:
    return runpy.run_path(path)[name]


def _pickled(request: object) -> bytes:
    stream = io.BytesIO()
    _ScriptPickler(stream).dump(request)
    return stream.getvalue()


def _serve() -> None:
    from puzzlecore.cli import process

    global _replies
    process.take_signals()
    leftovers.detach_children = False
    requests = open(os.dup(2), "rb")  # noqa: SIM115
    _replies = open(os.dup(1), "wb", buffering=0)  # noqa: SIM115
    _replies.write(_READY)
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    waiting: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def read_requests() -> None:
        while request := _receive(requests):
            waiting.put(request)
        process.leave(Failure.status)  # the caller has gone, perhaps killed

    threading.Thread(target=read_requests, daemon=True).start()
    while True:
        try:
            function, arguments = pickle.loads(waiting.get())
            _send(_replies, ("started",))
            reply = "returned", function(*arguments)
        except Exception as error:
            error.__traceback__ = None  # it holds the memory that may have run out
            reply = "raised", error if isinstance(error, MemoryError) else as_failure(error)
        _send(_replies, reply)
