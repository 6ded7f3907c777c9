"""Writing files: whole or not at all, and over nothing but an earlier result of the same type.

A command names its `Target` before the work, which refuses a file that must stay, and writes to it
afterwards. `write_new` and `write_if_free` take only names that no file has.
"""

import json
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from puzzlecore.command import output
from puzzlecore.errors import OutputFailed, PuzzleError
from puzzlecore.processes import leftovers

_STDIN = 0
_STDOUT = 1
_START_BYTES = 8 * 2**20  # so much of a file tells what it is


class ResultType(NamedTuple):
    """What a command writes, and how it knows such a file again."""

    noun: str  # as in 'this is not a solution'
    # Takes the path of a file that is not empty. To raise PuzzleError is to say no.
    recognises: Callable[[str], bool]


def text_like(noun: str, pattern: str) -> ResultType:
    """Describe the results whose text begins with a regular expression."""

    def recognises(path: str) -> bool:
        data = _start_of(path)
        text = data.decode(json.detect_encoding(data), "replace")  # PowerShell's > writes UTF-16
        return bool(re.match(pattern, text.replace("\r\n", "\n")))

    return ResultType(noun, recognises)


def _start_of(path: str) -> bytes:
    """Read enough of a file to tell what it is."""
    with open(path, "rb") as stream:
        return stream.read(_START_BYTES)


_SVG = text_like("a picture", r'<svg xmlns=[^>\n]* font-weight="bold">\n<title>')
# pygame writes the pixels right after the header. Cameras and editors put notes in between.
_PLAIN_PNG = rb"(?s)\x89PNG\r\n\x1a\n....IHDR.{21}IDAT"


def _is_picture(path: str) -> bool:
    return bool(re.match(_PLAIN_PNG, _start_of(path))) or _SVG.recognises(path)


PICTURE = ResultType("a picture", _is_picture)


class Target:
    """A file that may be written: it is new, empty or an earlier result, and none of the `inputs`.

    For any other file, making the Target raises OutputFailed. The path "-" is standard output.
    """

    def __init__(self, path: str, result: ResultType, inputs: Iterable[str] = ()) -> None:
        self.path = path
        self._result = result
        self.protect(inputs)
        self._require_replaceable()

    def protect(self, inputs: Iterable[str]) -> None:
        """Refuse to write over any of these files, under whatever name."""
        if self.path == "-":
            return
        for path in inputs:
            with suppress(OSError, ValueError):
                if _is_same_file(path, os.stat(self.path)):
                    advice = "name another output file"
                    raise OutputFailed(f"{self.path}: this is also an input file; {advice}")

    def write(self, data: bytes) -> None:
        """Write the file whole or not at all."""
        if self.path == "-":
            output.emit(data.decode("utf-8", "surrogateescape"))
        else:
            self._require_replaceable()  # again, as the work may have taken long
            _write_whole(self.path, data)

    @contextmanager
    def in_pieces(self) -> Iterator[Callable[[str], None]]:
        """Give a function that takes the text piece by piece.

        For "-" it prints each at once. A file gets them all at the end, unless the block fails.
        """
        if self.path == "-":
            yield output.emit
            return
        pieces: list[str] = []
        yield pieces.append
        self.write("".join(pieces).encode())

    def _require_replaceable(self) -> None:
        path = self.path
        if path == "-":
            return
        if os.path.isdir(path) or not os.path.basename(path):
            raise OutputFailed(f"{path}: this is a directory; expected a file name")
        if not os.path.isfile(path):
            return
        if not os.access(path, os.W_OK):
            raise OutputFailed(f"{path}: cannot write: the file is read-only")
        try:
            is_earlier = os.path.getsize(path) == 0 or self._result.recognises(path)
        except PuzzleError:
            is_earlier = False
        except OSError as error:
            raise OutputFailed(f"{path}: cannot write: {error.strerror}") from None
        if not is_earlier:
            raise OutputFailed(
                f"{path}: this is not {self._result.noun} from an earlier run, so it is not "
                "overwritten; name another file, unless the arguments are swapped"
            )


def is_standard_output(path: str) -> bool:
    """Tell whether the shell sends what is printed into this regular file."""
    with suppress(OSError, ValueError):
        return _is_same_file(path, os.fstat(_STDOUT))
    return False


def _is_same_file(path: str, other: os.stat_result) -> bool:
    status = os.fstat(_STDIN) if path == "-" else os.stat(path)
    return stat.S_ISREG(status.st_mode) and os.path.samestat(status, other)


def _write_whole(path: str, data: bytes) -> None:
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as stream:  # a device or a pipe must not be renamed over
                stream.write(data)
        else:
            _replace(os.path.realpath(path), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputFailed(f"{path}: cannot write: {error.strerror}") from None


def _replace(target: str, data: bytes) -> None:
    """Write beside the target and rename, so that the target is never half written."""
    draft = os.path.join(os.path.dirname(target), f".puzzle-{os.urandom(8).hex()}.part")
    with leftovers.tracked(lambda: _reserve(draft), os.remove):
        with open(draft, "wb") as stream:
            stream.write(data)
        if os.path.exists(target):
            permissions = stat.S_IMODE(os.stat(target).st_mode)
            os.chmod(draft, permissions)
        os.replace(draft, target)


def write_if_free(path: str, data: bytes) -> bool:
    """Write a file unless its name is taken. Taking the name first keeps two runs apart."""
    try:
        with leftovers.tracked(lambda: _reserve(path), _release):
            _write_whole(path, data)
    except FileExistsError:
        return False
    except OSError as error:
        raise OutputFailed(f"{path}: cannot write: {error.strerror}") from None
    return True


def write_new(stem: str, suffix: str, data: bytes) -> str:
    """Write STEM.SUFFIX or, where that is taken, STEM-2.SUFFIX and so on. Return the path."""
    path = stem + suffix
    number = 1
    while not write_if_free(path, data):
        number += 1
        path = f"{stem}-{number}{suffix}"
    return path


def make_folder(path: str) -> None:
    """Make a folder and its parents, unless they are there."""
    try:
        os.makedirs(path, exist_ok=True)
    except OSError as error:
        raise OutputFailed(f"{path}: cannot make the folder: {error.strerror}") from None


def _reserve(path: str) -> str:
    open(path, "x").close()
    return path


def _release(path: str) -> None:
    """Give a reserved name back, unless the file was written."""
    if os.path.getsize(path) == 0:
        os.remove(path)
