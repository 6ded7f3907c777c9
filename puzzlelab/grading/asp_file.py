"""An ASP file to be graded. Only a worker reads it as a program."""

import os
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from functools import cache
from typing import NamedTuple

from puzzlecore.asp import sources
from puzzlecore.asp.sources import Source
from puzzlecore.text import lines


class AspFile(NamedTuple):
    name: str  # for messages
    path: str  # absolute
    piped: bytes | None = None  # the content, where that can be read only once

    @staticmethod
    def of(path: str) -> "AspFile":
        """Refer to a file, or read a pipe such as standard input now."""
        if os.path.isfile(path):
            return AspFile(path, os.path.abspath(path))
        return AspFile(path, os.path.abspath("-"), lines.read_bytes(path))


@cache
def source(file: AspFile) -> Source:
    """Read the program, and move to its folder: clingo looks there first for an #include."""
    os.environ.pop("CLINGOPATH", None)
    os.chdir(os.path.dirname(file.path))
    if file.piped is not None:
        return sources.from_text(file.name, lines.decode(file.piped, file.name))
    return sources.read(os.path.join(os.curdir, os.path.basename(file.path)), file.name)


def is_saved_for_clingo(file: AspFile) -> bool:
    """Tell whether plain clingo reads the file, which has no byte-order mark and is not UTF-16."""
    content = lines.read_bytes(file.path) if file.piped is None else file.piped
    has_mark = content.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE))
    is_wide = b"\0" in content[:4]
    return not has_mark and not is_wide
