"""Writing results: to the standard streams, and to files whole or not at all."""

import os
import stat
import sys
import threading
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from puzzlecore import leftovers
from puzzlecore.errors import BadInput

# Held while a result is being printed, so that an interrupted run stops between two results.
printing = threading.RLock()
_progress_shown = False


def emit(text: str) -> None:
    """Print a result: UTF-8 with plain line feeds on every system."""
    _emit_bytes(text.encode("utf-8", "surrogateescape"))


def _emit_bytes(data: bytes) -> None:
    progress("")
    rest = memoryview(data)
    try:
        with printing:
            if sys.platform == "win32" and sys.stdout.isatty():
                sys.stdout.buffer.write(data)  # only this layer speaks Unicode to the console
                sys.stdout.buffer.flush()
                return
            while rest:
                rest = rest[os.write(1, rest) :]
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(error, BrokenPipeError) or (sys.platform == "win32" and error.errno == 22):
            raise BrokenPipeError from None
        raise BadInput(f"cannot write to standard output: {error.strerror}") from None


def printable(text: str) -> str:
    """`text` on one line, with control characters spelled out so that a terminal ignores them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def note(message: str) -> None:
    """One line on standard error."""
    progress("")
    _to_stderr(printable(message) + "\n")


def progress(message: str) -> None:
    """A line that the next one replaces, on a terminal only. An empty one clears it."""
    global _progress_shown
    if (message or _progress_shown) and sys.stderr is not None and sys.stderr.isatty():
        _to_stderr(f"\r{printable(message)[:78]:78}\r")
        _progress_shown = bool(message)


def _to_stderr(text: str) -> None:
    if sys.stderr is not None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()


def protect_inputs(output: str, inputs: Iterable[str]) -> None:
    """Refuse an output path that is one of the inputs, under whatever name."""
    for path in inputs:
        with suppress(OSError, ValueError):
            source = os.fstat(0) if path == "-" else os.stat(path)
            if stat.S_ISREG(source.st_mode) and os.path.samestat(source, os.stat(output)):
                raise BadInput(f"{output}: this is also an input file; name another output file")


def write_whole(path: str, data: bytes) -> None:
    """Write beside the target and rename, so that the target is never half written."""
    if path == "-":
        return _emit_bytes(data)
    try:
        if os.path.isdir(path) or not os.path.basename(path):
            raise BadInput(f"{path}: this is a directory; expected a file name")
        exists = os.path.exists(path)
        if exists and not os.path.isfile(path):  # a device or a pipe must not be renamed over
            with open(path, "wb") as stream:
                stream.write(data)
            return None
        if exists and not os.access(path, os.W_OK):
            raise BadInput(f"{path}: cannot write: the file is read-only")
        target = os.path.realpath(path)
        with leftovers.new_file(os.path.dirname(target), ".part") as draft:
            with open(draft, "wb") as stream:
                stream.write(data)
            if exists:
                os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
            os.replace(draft, target)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise BadInput(f"{path}: cannot write: {error.strerror}") from None


def write_if_free(path: str, data: bytes) -> bool:
    """Write a file unless its name is taken. Taking the name first keeps two runs apart."""
    try:
        with leftovers.tracked(lambda: _reserve(path), _release):
            write_whole(path, data)
    except FileExistsError:
        return False
    except OSError as error:
        raise BadInput(f"{path}: cannot write: {error.strerror}") from None
    return True


def write_new(stem: str, suffix: str, data: bytes) -> str:
    """Write STEM.SUFFIX or, where that is taken, STEM-2.SUFFIX and so on. Returns the path."""
    paths = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(path for path in paths if write_if_free(path, data))


def _reserve(path: str) -> str:
    open(path, "x").close()
    return path


def _release(path: str) -> None:
    if not os.path.getsize(path):
        os.remove(path)
