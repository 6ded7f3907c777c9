"""Printing: results on standard output, notes and progress on standard error."""

import errno
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Literal

from puzzlecore.errors import OutputFailed

Channel = Literal["result", "note", "progress"]

_PROGRESS_WIDTH = 78
_LAST_WAIT = 0.3  # the seconds that an interrupted run waits for a result to be printed whole

# A worker prints nothing itself. It sets this to a function that sends the text to its caller.
forward: Callable[[Channel, str], None] | None = None
_printing = threading.RLock()
_progress_shown = False


def emit(text: str) -> None:
    """Print a result: UTF-8 with plain line feeds on every system."""
    write("result", text)


def note(message: str) -> None:
    """Print one line on standard error."""
    write("note", message)


def notes(name: str, remarks: Iterable[str]) -> None:
    """Print all the remarks about a file, if there are any, on one line."""
    joined = "; ".join(remarks)
    if joined:
        note(f"{name}: {joined}")


def progress(message: str) -> None:
    """Show a line that the next one replaces, on a terminal only. An empty one clears it."""
    write("progress", message)


@contextmanager
def clock(doing: str) -> Iterator[None]:
    """Show the seconds so far as progress, for work that cannot say how far it has got."""
    stopped = threading.Event()

    def tick() -> None:
        seconds = 0
        while not stopped.wait(1):
            seconds += 1
            progress(f"{doing}: {seconds} s")

    if forward or _is_terminal():
        threading.Thread(target=tick, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()


def finish(message: str) -> None:
    """Print the last words. They wait for a result that is being printed, and no other follows."""
    if _printing.acquire(timeout=_LAST_WAIT):
        _show_progress("")
    if message:
        _write("note", message)


def printable(text: str) -> str:
    """Put `text` on one line, and spell out control characters so that a terminal ignores them."""
    return "".join(char if char.isprintable() else ascii(char).strip("'") for char in text)


def printable_lines(text: str) -> str:
    """Spell out control characters, but keep the line breaks."""
    return "\n".join(printable(line) for line in text.split("\n"))


def write(channel: Channel, text: str) -> None:
    """Print a text or, in a worker, have the caller print it."""
    with _printing:
        if forward:
            forward(channel, text)
        else:
            _write(channel, text)


def _write(channel: Channel, text: str) -> None:
    if channel == "progress":
        _show_progress(text)
        return
    _show_progress("")
    if channel == "note":
        _to_stderr(printable(text) + "\n")
    else:
        _to_stdout(text)


def _show_progress(text: str) -> None:
    global _progress_shown
    if (text or _progress_shown) and _is_terminal():
        line = printable(text)[:_PROGRESS_WIDTH].ljust(_PROGRESS_WIDTH)
        _to_stderr(f"\r{line}\r")
        _progress_shown = bool(text)


def _is_terminal() -> bool:
    return sys.stderr is not None and sys.stderr.isatty()


def _to_stdout(text: str) -> None:
    if sys.stdout is None:
        raise OutputFailed("cannot write to standard output: it is closed")
    try:
        if hasattr(sys.stdout, "buffer"):
            sys.stdout.flush()
            rest = memoryview(text.encode("utf-8", "surrogateescape"))
            while rest:
                written = sys.stdout.buffer.write(rest)
                rest = rest[written:]
        else:  # as in a notebook
            sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        is_closed_on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
        if isinstance(error, BrokenPipeError) or is_closed_on_windows:
            raise BrokenPipeError from None
        raise OutputFailed(f"cannot write to standard output: {error.strerror}") from None


def _to_stderr(text: str) -> None:
    if sys.stderr is None:
        return
    with suppress(OSError):
        if hasattr(sys.stderr, "buffer"):  # as text, Windows would write its code page and \r\n
            sys.stderr.flush()
            sys.stderr.buffer.write(text.encode("utf-8", "backslashreplace"))
        else:
            sys.stderr.write(text)
        sys.stderr.flush()
