"""An ASP file to be graded. Only a worker reads it as a program."""

import os
import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines

_INCLUDE = re.compile(r'#include\s*"(?P<target>[^"\0]+\.(?:lp|asp))"', re.IGNORECASE)


class AspFile(NamedTuple):
    name: str  # for messages
    path: str  # absolute
    piped: bytes | None = None  # the content, where that can be read only once
    root: str = ""  # the folder of its whole submission; empty for a lone file

    @staticmethod
    def of(path: str) -> "AspFile":
        """Refer to a file, or read a pipe such as standard input now."""
        if os.path.isfile(path):
            return AspFile(path, os.path.abspath(path))
        return AspFile(path, os.path.abspath("-"), lines.read_bytes(path))


def own_files(file: AspFile) -> list[str]:
    """List a lone file and the ASP files in or below its folder that it may include.

    The folder may be the teacher's, so the rest of it is no part of the program.
    """
    top = os.path.dirname(file.path)
    found = [file.path]
    for path in found:  # the list grows meanwhile
        with suppress(PuzzleError):  # the worker will tell why it cannot be read
            if path == file.path and file.piped is not None:
                content = file.piped
            else:
                content = lines.read_bytes(path)
            for include in _INCLUDE.finditer(lines.decode(content, path)):
                for folder in (top, os.path.dirname(path)):
                    target = os.path.normpath(os.path.join(folder, include["target"]))
                    is_below = Path(os.path.realpath(target)).is_relative_to(os.path.realpath(top))
                    if is_below and os.path.isfile(target) and target not in found:
                        found.append(target)
    return found


@cache
def source(file: AspFile) -> Source:
    """Read the program, and move to its folder: clingo looks there first for an #include."""
    os.environ.pop("CLINGOPATH", None)
    os.chdir(os.path.dirname(file.path))
    if file.piped is not None:
        return sources.from_text(file.name, lines.decode(file.piped, file.name))
    program = sources.read(os.path.join(os.curdir, os.path.basename(file.path)), file.name)
    # Only an #include needs the path, which would be looked up anew for every case.
    return program if "#include" in program.text else program._replace(path=None)


def is_saved_for_clingo(file: AspFile) -> bool:
    """Tell whether plain clingo reads the file, which has no byte-order mark and is not UTF-16."""
    content = lines.read_bytes(file.path) if file.piped is None else file.piped
    has_mark = content.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
    is_wide = b"\0" in content[:4]
    return not has_mark and not is_wide


class Subject(NamedTuple):
    """A program under examination."""

    files: Sequence[AspFile | Source]
    instance: Source | None = None  # its own facts of the case, in place of the assignment's
    secrets: Sequence[str] = ()  # real paths that it must not include, nor anything below them
    constants: Sequence[str] = ()  # each is NAME=VALUE, as for clingo's -c

    def read(self) -> list[Source]:
        """In the worker: read the files, and refuse a program that includes a secret.

        A sandbox may not hide it, or there may be none. A secret itself may be examined.
        """
        files = [source(file) if isinstance(file, AspFile) else file for file in self.files]
        own = [*files, self.instance] if self.instance else files
        included = [file for file in sources.with_includes(own) if file not in own]
        if any(map(self._is_secret, included)) and not any(map(self._is_secret, files)):
            secret = "the reference, a hidden instance or our solution"
            raise PuzzleError(f"{files[0].name}: an #include names {secret}")
        return files

    def _is_secret(self, file: Source) -> bool:
        if file.path is None:
            return False
        return any(map(Path(os.path.realpath(file.path)).is_relative_to, self.secrets))
