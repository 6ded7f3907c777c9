"""Text files as people save them, turned into plain lines that remember where they stood."""

import json
import os
import re
from typing import NamedTuple

from puzzlecore.errors import PuzzleError, TooLarge

MB = 2**20
MAX_BYTES = 4 * MB
MAX_LINES = 5000
MAX_LINE = 60_000  # of a drawn grid: room for a 120x120 board flattened to one line
SAMPLE_LENGTH = 2000  # so much of a line tells what it is, and keeps every search quick

SECOND_PUZZLE = "a second puzzle begins here; expected one puzzle in a file"

BLANKS = "\v\f\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_LOOK_ALIKES = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f",
    " ": BLANKS,
    "\n": "\x85\u2028\u2029",
    "-": "‐‑‒–—―−─━",
    "|": "¦│┃∣ǀ",
    ".": "·∙⋅․",
    "...": "…",
    "x": "×✕✖хХΧ",
    "x ": "\u05e0",  # a times sign and a non-breaking space in Windows-1252 are this in UTF-8
    "A": "АаΑ",
    "B": "ВΒ",
    "C": "Сс",
    "O": "ОоΟο",
}
_TO_PLAIN = {ord(char): plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_TO_PLAIN.update({0xFEE0 + code: chr(code) for code in range(0x21, 0x7F)})  # full-width forms


class Line(NamedTuple):
    """A line without its trailing blanks, or the part of one that begins at `offset`."""

    file: str
    number: int
    text: str
    offset: int = 0

    def error(self, index: int, message: str) -> PuzzleError:
        """An error at the character `text[index]`."""
        return PuzzleError(f"{self.where(index)}: {message}")

    def where(self, index: int = 0) -> str:
        return f"{self.file}:{self.number}:{self.offset + index + 1}"

    def part(self, start: int, end: int | None = None) -> "Line":
        return self._replace(text=self.text[start:end].rstrip(), offset=self.offset + start)

    def require(self, pattern: str, message: str, start: int = 0, step: int = 1) -> None:
        """Refuse the first of every `step` characters that is not in the class `pattern`."""
        if stray := re.search(f"[^{pattern}]", self.text[start::step]):
            raise self.error(start + step * stray.start(), f"{spelled(stray[0])} {message}")

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Text(NamedTuple):
    """A file's plain content and lines, and a list for what its reader has to say."""

    name: str
    content: str
    lines: list[Line]
    notes: list[str]

    def error(self, message: str) -> PuzzleError:
        """An error about the file as a whole."""
        return self.lines[0].error(0, message)

    def filled(self) -> list[Line]:
        return [line for line in self.lines if line.text]

    def require_short_lines(self) -> None:
        for line in self.lines:
            if len(line.text) > MAX_LINE:
                where = line.where(MAX_LINE)
                raise TooLarge(f"{where}: the line is past the size limit of {MAX_LINE:,}")

    def skip(self, lines: list[Line]) -> None:
        """Record that these lines were passed over."""
        if numbers := sorted({line.number for line in lines if line.text}):
            shown = ", ".join(map(str, numbers[:6])) + (", ..." if len(numbers) > 6 else "")
            self.notes.append(f"skipped the text in line{'s' * (len(numbers) > 1)} {shown}")


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_bytes(path: str, limit: int = MAX_BYTES) -> bytes:
    """The content of a file, or of standard input for '-'."""
    name = display_name(path)
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = "it is a directory" if os.path.isdir(path) else getattr(error, "strerror", error)
        raise PuzzleError(f"{name}: cannot read: {cause}") from None
    if len(data) > limit:
        raise TooLarge(f"{name}: the file is past the size limit of {limit // MB} MB")
    return data


def decode(data: bytes, name: str) -> str:
    """The text in `data`, with line feeds only and no byte-order mark."""
    try:
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        raise PuzzleError(f"{name}:1:1: this is not a text file, or it is cut short") from None
    text = plain_line_ends(text if text.isascii() else text.translate(_stray_bytes()))
    if control := re.search("[\0-\b\x0e-\x1f]", text):
        where = position(name, text, control.start())
        raise PuzzleError(f"{where}: this is not a text file: it holds the code {ord(control[0])}")
    return text


def _stray_bytes() -> dict[int, str]:
    """A byte that is no UTF-8 arrives as a surrogate. It is taken as in Windows-1252."""
    return dict(enumerate(bytes(range(256)).decode("cp1252", "replace"), start=0xDC00))


def plain_line_ends(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")  # old Windows tools end a file with Ctrl-Z
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def position(name: str, text: str, index: int) -> str:
    """file:line:column of the character text[index]."""
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"{name}:{line}:{column}"


def split(content: str, name: str = "<text>") -> Text:
    """The lines of `content`, with look-alike characters replaced by the plain ones."""
    plain = plain_line_ends(content).translate(_TO_PLAIN)
    if plain.count("\n") > MAX_LINES:
        raise TooLarge(
            f"{name}:{MAX_LINES}:1: the file is past the size limit of {MAX_LINES} lines"
        )
    lines = [Line(name, n, text.rstrip()) for n, text in enumerate(plain.split("\n"), start=1)]
    return Text(name, plain, lines, [])


def read_content(path: str) -> str:
    return decode(read_bytes(path), display_name(path))


def read(path: str) -> Text:
    return split(read_content(path), display_name(path))


def spelled(char: str) -> str:
    """A character as a message names it."""
    if char.isspace():
        return "a tab" if char == "\t" else "a blank"
    return char if char.isascii() else f"{char} (U+{ord(char):04X})"
