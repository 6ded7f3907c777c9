"""The delivery that the statements ask for: a zip file of the sources, signed, with a README."""

import io
import unicodedata
import zipfile
from collections.abc import Mapping
from pathlib import Path

from puzzlecore.errors import PuzzleError

_COMMENT_MARKS = {".py": "#", ".lp": "%", "": "#"}  # by the suffix of a source file
_UNIX = 3  # the system that a zip entry must name, or unzip ignores its mode
_SCRIPT_MODE = 0o100755
_FILE_MODE = 0o100644


def archive(files: Mapping[str, str], authors: str) -> bytes:
    """Build the zip file. Its bytes depend on nothing but the files and the names."""
    names = _on_one_line(authors)
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as packed:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            mode = _SCRIPT_MODE if text.startswith("#!") else _FILE_MODE
            entry.external_attr = mode << 16  # the zip format keeps it in the upper half
            packed.writestr(entry, _signed(name, text, names), zipfile.ZIP_DEFLATED)
    return stream.getvalue()


def _on_one_line(authors: str) -> str:
    """Put the names on one line, so that they cannot leave their comment."""
    names = " ".join(authors.split())
    if not names.strip(", "):
        raise PuzzleError('--authors is empty; expected names such as "A, B"')
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in names):
        raise PuzzleError("--authors holds a control character or a byte that is no text")
    return names


def _signed(name: str, text: str, names: str) -> str:
    """Put the names into the README, or at the head of a source file."""
    if name == "README.txt":
        return text.format(authors=names)
    mark = _COMMENT_MARKS.get(Path(name).suffix)
    if mark is None:  # a puzzle, or other data
        return text
    signature = f"{mark} Authors: {names}\n"
    if "coding" in names:  # in a file's first two lines, Python would take this for its encoding
        signature = f"{mark}\n{mark}\n{signature}"
    if text.startswith("#!"):  # that line must stay the first
        first_line, _, rest = text.partition("\n")
        return f"{first_line}\n{signature}{rest}"
    return signature + text
