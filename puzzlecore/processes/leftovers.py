"""Child processes and temporary files, kept on a list so that none outlives an interrupted run."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TypeVar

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
    """Guard a short block, which an interrupted run will finish before it ends."""
    return _lock


def remove_all() -> None:
    """Clean up before the process ends. The lock stays held, so no thread can add more."""
    _lock.acquire()
    while _removers:
        remover = _removers.pop()
        remover()


@contextmanager
def new_folder() -> Iterator[str]:
    """Give the path of a temporary folder."""
    from tempfile import TemporaryDirectory  # here, as Ctrl-C is not quiet until this file is read

    with tracked(lambda: TemporaryDirectory(prefix="puzzle-"), TemporaryDirectory.cleanup) as made:
        yield os.path.realpath(made.name)


def working_in(folder: str) -> AbstractContextManager[str]:
    """Make a folder the current one for a block. Windows cannot remove it until that is undone."""

    def enter() -> str:
        previous = os.getcwd()
        os.chdir(folder)
        return previous

    return tracked(enter, os.chdir)
