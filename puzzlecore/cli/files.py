"""Writing files whole or not at all, and never over an input."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import count

from puzzlecore import leftovers
from puzzlecore.cli import output
from puzzlecore.errors import OutputFailed


def protect_inputs(target: str, inputs: Iterable[str]) -> None:
    """Refuse an output path that is one of the inputs, under whatever name."""
    for path in inputs:
        with suppress(OSError, ValueError):
            source = os.fstat(0) if path == "-" else os.stat(path)
            if stat.S_ISREG(source.st_mode) and os.path.samestat(source, os.stat(target)):
                raise OutputFailed(
                    f"{target}: this is also an input file; name another output file"
                )


def write_whole(path: str, data: bytes) -> None:
    """Write beside the target and rename, so that the target is never half written."""
    if path == "-":
        return output.emit(data.decode("utf-8", "surrogateescape"))
    try:
        if os.path.isdir(path) or not os.path.basename(path):
            raise OutputFailed(f"{path}: this is a directory; expected a file name")
        exists = os.path.exists(path)
        if exists and not os.path.isfile(path):  # a device or a pipe must not be renamed over
            with open(path, "wb") as stream:
                stream.write(data)
            return None
        if exists and not os.access(path, os.W_OK):
            raise OutputFailed(f"{path}: cannot write: the file is read-only")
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
        raise OutputFailed(f"{path}: cannot write: {error.strerror}") from None


def write_if_free(path: str, data: bytes) -> bool:
    """Write a file unless its name is taken. Taking the name first keeps two runs apart."""
    try:
        with leftovers.tracked(lambda: _reserve(path), _release):
            write_whole(path, data)
    except FileExistsError:
        return False
    except OSError as error:
        raise OutputFailed(f"{path}: cannot write: {error.strerror}") from None
    return True


def write_new(stem: str, suffix: str, data: bytes) -> str:
    """Write STEM.SUFFIX or, where that is taken, STEM-2.SUFFIX and so on. Returns the path."""
    paths = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
    return next(path for path in paths if write_if_free(path, data))


def make_folder(path: str) -> None:
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise OutputFailed(f"{path}: cannot make the folder: {error.strerror}") from None


def _reserve(path: str) -> str:
    open(path, "x").close()
    return path


def _release(path: str) -> None:
    if not os.path.getsize(path):
        os.remove(path)
