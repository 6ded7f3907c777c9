"""Child processes and temporary files, kept on a list so that none outlives an interrupted run."""

from __future__ import annotations

import os
import signal
from _thread import RLock
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import subprocess

T = TypeVar("T")

_lock = RLock()
_removers: list[Callable[[], None]] = []
# A child leads a process group of its own, so that it can be ended with all that it has started.
# A worker's children stay in the worker's group instead: they must not survive its being killed.
detach_children = hasattr(os, "killpg")


@contextmanager
def tracked(create: Callable[[], T], remove: Callable[[T], object]) -> Iterator[T]:
    """Create something, and remove it when the block ends or `remove_all` is called."""

    def remover() -> None:
        with suppress(OSError):
            remove(thing)

    with _lock:
        thing = create()
        _removers.append(remover)
    try:
        yield thing
    finally:
        with _lock:
            if remover in _removers:
                remover()
                _removers.remove(remover)


def uninterrupted() -> AbstractContextManager[object]:
    """A short block that an interrupted run finishes before it ends."""
    return _lock


def remove_all() -> None:
    """Clean up before the process ends. The lock stays held, so no thread can add more."""
    _lock.acquire()
    while _removers:
        _removers.pop()()


def new_file(folder: str, suffix: str) -> AbstractContextManager[str]:
    """The path of a new empty file in `folder`, removed afterwards unless it was renamed."""

    def create() -> str:
        path = os.path.join(folder, f".puzzle-{os.urandom(8).hex()}{suffix}")
        open(path, "x").close()
        return path

    return tracked(create, os.remove)


@contextmanager
def new_folder() -> Iterator[str]:
    """The path of a temporary folder."""
    from tempfile import TemporaryDirectory

    with tracked(lambda: TemporaryDirectory(prefix="puzzle-"), TemporaryDirectory.cleanup) as made:
        yield os.path.realpath(made.name)


@contextmanager
def child(
    command: Sequence[str], grace: float = 0, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """A running process. Afterwards it is gone, and so are the processes that it started."""
    import subprocess

    def start() -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, start_new_session=detach_children, **options)
        pipes.extend(filter(None, (process.stdin, process.stdout, process.stderr)))
        return process

    pipes: list[IO[bytes]] = []
    try:
        with tracked(start, lambda process: stop(process, grace)) as process:
            yield process
    finally:
        for pipe in pipes:
            with suppress(OSError):
                pipe.close()


def stop(process: subprocess.Popen[bytes], grace: float = 0) -> None:
    """End a child with its group. With `grace`, it gets that long to remove its own leftovers."""
    import subprocess

    if detach_children:
        with suppress(OSError, subprocess.TimeoutExpired):
            if grace and process.poll() is None:
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(grace)
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    elif os.name == "nt" and process.poll() is None:
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    if process.poll() is None:
        process.kill()
    process.wait()
