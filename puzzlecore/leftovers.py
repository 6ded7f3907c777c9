"""Child processes and temporary files, kept on a list so that none outlives an interrupted run."""

from __future__ import annotations

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import subprocess

T = TypeVar("T")

_lock = threading.RLock()
_removers: list[Callable[[], None]] = []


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


@contextmanager
def new_file(folder: str, suffix: str) -> Iterator[str]:
    """The path of a new empty file in `folder`, removed afterwards unless it was renamed."""

    def create() -> str:
        path = os.path.join(folder, f".puzzle-{os.urandom(8).hex()}{suffix}")
        open(path, "x").close()
        return path

    with tracked(create, os.remove) as path:
        yield path


@contextmanager
def child(
    command: Sequence[str], grace: float = 0, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """A running process. Afterwards it is gone, and so are the processes that it started.

    With `grace`, it is first asked to stop, and gets that many seconds for its own leftovers.
    """
    import subprocess

    def start() -> subprocess.Popen[bytes]:
        return subprocess.Popen(command, start_new_session=hasattr(os, "killpg"), **options)

    def stop(process: subprocess.Popen[bytes]) -> None:
        if hasattr(os, "killpg"):
            with suppress(OSError, subprocess.TimeoutExpired):
                if grace and process.poll() is None:
                    os.killpg(process.pid, signal.SIGTERM)
                    process.wait(grace)
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            with suppress(OSError):  # Windows's way to end a process with its children
                subprocess.run(
                    ["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True
                )
            process.kill()
        process.wait()

    with tracked(start, stop) as process:
        yield process
