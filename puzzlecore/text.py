"""Text files as people save them, turned into plain lines that remember where they stood."""

import codecs
import os
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from puzzlecore.errors import BadInput
from puzzlecore.files import note

T = TypeVar("T")

MAX_BYTES = 4 * 2**20
MAX_LINES = 5000
MAX_LINE = 60_000  # of a drawn grid: room for a 120x120 maze flattened to one line

# UTF-32 comes first: its mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LOOK_ALIKES = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f",
    " ": "\v\f\xa0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    "\n": "\x85\u2028\u2029",
    "-": "‐‑‒–—―−─━",
    "|": "¦│┃∣ǀ",
    ".": "·∙⋅․",
    "...": "…",
    "x": "×✕✖хХΧ",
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

    def error(self, index: int, message: str) -> BadInput:
        """An error at the character `text[index]`."""
        return BadInput(f"{self.file}:{self.number}:{self.offset + index + 1}: {message}")

    def part(self, start: int, end: int | None = None) -> "Line":
        return self._replace(text=self.text[start:end].rstrip(), offset=self.offset + start)

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip())


class Text(NamedTuple):
    """The lines of a file, and a list for what its reader had to decide."""

    name: str
    lines: list[Line]
    decisions: list[str]

    @property
    def content(self) -> str:
        return "\n".join(line.text for line in self.lines)

    def require_short_lines(self) -> None:
        for line in self.lines:
            if len(line.text) > MAX_LINE:
                raise line.error(MAX_LINE, f"the line is past the size limit of {MAX_LINE:,}")

    def report(self) -> None:
        if self.decisions:
            note(f"{self.name}: " + "; ".join(self.decisions))


def display_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def read_bytes(path: str, limit: int = MAX_BYTES) -> bytes:
    """The content of a file, or of standard input for '-'."""
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        is_folder = os.path.isdir(path)
        cause = "it is a directory" if is_folder else getattr(error, "strerror", error)
        raise BadInput(f"{display_name(path)}: cannot read: {cause}") from None
    if len(data) > limit:
        raise BadInput(f"{display_name(path)}: the file is past the size limit of {limit >> 20} MB")
    return data


def decode(data: bytes, name: str) -> str:
    """The text in `data`, with line feeds only and no byte-order mark."""
    encoding = next((e for mark, e in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), "utf-8")
    if encoding == "utf-8" and data.count(0) > len(data) / 4:  # UTF-16 without its mark
        encoding = "utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
    text = text.lstrip("\ufeff").rstrip("\x1a")  # old Windows tools end a file with Ctrl-Z
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if control := re.search("[\0-\b\x0e-\x1f]", text):
        where = position(name, text, control.start())
        raise BadInput(f"{where}: this is not a text file: it holds the code {ord(control[0])}")
    return text


def position(name: str, text: str, index: int) -> str:
    """file:line:column of the character text[index]."""
    line, column = text.count("\n", 0, index) + 1, index - text.rfind("\n", 0, index)
    return f"{name}:{line}:{column}"


def split(content: str, name: str = "<text>") -> Text:
    """The lines of `content`, with look-alike characters replaced by the plain ones."""
    plain = content.translate(_TO_PLAIN)
    if plain.count("\n") > MAX_LINES:
        raise BadInput(
            f"{name}:{MAX_LINES}:1: the file is past the size limit of {MAX_LINES} lines"
        )
    lines = [Line(name, n, text.rstrip()) for n, text in enumerate(plain.split("\n"), start=1)]
    return Text(name, lines, [])


def read_content(path: str) -> str:
    return decode(read_bytes(path), display_name(path))


def read_as(parse: Callable[[Text], T], path: str) -> T:
    """What `parse` makes of a file. What it had to decide is said on standard error."""
    text = split(read_content(path), display_name(path))
    result = parse(text)
    text.report()
    return result


def spelled(char: str) -> str:
    """A character as a message names it."""
    if char.isspace():
        return "a tab" if char == "\t" else "a blank"
    return char if char.isascii() else f"{char} (U+{ord(char):04X})"
