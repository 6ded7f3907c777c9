"""Printing: results on standard output, notes and progress on standard error."""

import sys
from _thread import RLock, allocate_lock, start_new_thread
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from puzzlecore.errors import OutputFailed

forward: Callable[[str, str], None] | None = None  # in a worker: the way to the command's process
_printing = RLock()
_progress_shown = False


def emit(text: str) -> None:
    """Print a result: UTF-8 with plain line feeds on every system."""
    write("result", text)


def note(message: str) -> None:
    """One line on standard error."""
    write("note", message)


def notes(name: str, remarks: Iterable[str]) -> None:
    """All that a reader has to say about a file, on one line."""
    if joined := "; ".join(remarks):
        note(f"{name}: {joined}")


def progress(message: str) -> None:
    """A line that the next one replaces, on a terminal only. An empty one clears it."""
    write("progress", message)


@contextmanager
def clock(doing: str) -> Iterator[None]:
    """For work that cannot say how far it has got: progress with the seconds so far."""

    def tick() -> None:
        for seconds in count(1):
            if stopped.acquire(timeout=1):
                return
            progress(f"{doing}: {seconds} s")

    stopped = allocate_lock()
    stopped.acquire()
    if forward or (sys.stderr is not None and sys.stderr.isatty()):
        start_new_thread(tick, ())
    try:
        yield
    finally:
        stopped.release()


def finish(message: str) -> None:
    """The last words. They wait for a result that is being printed, and no other follows."""
    if _printing.acquire(timeout=0.3):
        _write("progress", "")
    if message:
        _write("note", message)


def printable(text: str) -> str:
    """`text` on one line, with control characters spelled out so that a terminal ignores them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def printable_lines(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))


def write(kind: str, text: str) -> None:
    with _printing:
        (forward or _write)(kind, text)


def _write(kind: str, text: str) -> None:
    global _progress_shown
    shown = text if kind == "progress" else ""
    if (shown or _progress_shown) and sys.stderr is not None and sys.stderr.isatty():
        _to_stderr(f"\r{printable(shown)[:78]:78}\r")
        _progress_shown = bool(shown)
    if kind == "note":
        _to_stderr(printable(text) + "\n")
    elif kind == "result":
        _to_stdout(text)


def _to_stdout(text: str) -> None:
    if sys.stdout is None:
        raise OutputFailed("cannot write to standard output: it is closed")
    try:
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.flush()
            rest = memoryview(text.encode("utf-8", "surrogateescape"))
            while rest:
                rest = rest[sys.stdout.buffer.write(rest) :]
        else:  # as in a notebook
            sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == 22):
            raise BrokenPipeError from None
        raise OutputFailed(f"cannot write to standard output: {error.strerror}") from None


def _to_stderr(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()
