"""Text files as people save them, turned into plain lines that remember where they stood."""

import errno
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

_SKIPPED_LINES_SHOWN = 6
_CTRL_Z = "\x1a"  # old Windows tools end a file with it
_BYTE_ORDER_MARK = "\ufeff"
_CONTROL_CODE = "[\0-\b\x0e-\x1f]"  # any but a tab, a line end or a page break
_NOT_IN_A_TITLE = "[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
_FULL_WIDTH_SHIFT = 0xFEE0  # from ! to ~, East Asian text has a wide form this much further on

# A byte that is no UTF-8 is decoded as U+DC00 plus its value. Those in the table are the marks and
# the non-breaking space of Windows-1252.
STRAY_BYTE = "[\udc80-\udcff]"
BLANKS = "\v\f\xa0\udca0\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# Each plain text, and the characters that word processors and web pages put in its place.
_LOOK_ALIKES = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f",  # invisible
    " ": BLANKS,
    "\n": "\x85\u2028\u2029",
    "-": "‐‑‒–—―−─━\udc96\udc97",
    "|": "¦│┃∣ǀ\udca6",
    ".": "·∙⋅․\udcb7",
    "...": "…\udc85",
    "x": "×✕✖хХΧ\udcd7",
    "x ": "\u05e0",  # a times sign and a non-breaking space in Windows-1252 are this in UTF-8
    "A": "АаΑ",  # Cyrillic and Greek, from here on
    "B": "ВΒ",
    "C": "Сс",
    "O": "ОоΟο",
}
_TO_PLAIN = {ord(char): plain for plain, chars in _LOOK_ALIKES.items() for char in chars}
_TO_PLAIN.update({_FULL_WIDTH_SHIFT + code: chr(code) for code in range(ord("!"), ord("~") + 1)})


class Line(NamedTuple):
    """A line without its trailing blanks, or the part of one that begins at `offset`."""

    file: str
    number: int
    text: str
    offset: int = 0

    def error(self, index: int, message: str) -> PuzzleError:
        """Make an error about the character `text[index]`."""
        return PuzzleError(f"{self.where(index)}: {message}")

    def where(self, index: int = 0) -> str:
        """Return file:line:column of the character `text[index]`."""
        return f"{self.file}:{self.number}:{self.offset + index + 1}"

    def part(self, start: int, end: int | None = None) -> "Line":
        """Return a slice that still knows its place in the file."""
        return self._replace(text=self.text[start:end].rstrip(), offset=self.offset + start)

    def unindented(self) -> "Line":
        """Return the part after the indent."""
        return self.part(self.indent)

    def require(self, pattern: str, message: str, start: int = 0, step: int = 1) -> None:
        """Refuse any character of `text[start::step]` that does not match [`pattern`]."""
        stray = re.search(f"[^{pattern}]", self.text[start::step])
        if stray:
            raise self.error(start + step * stray.start(), f"{spelled(stray[0])} {message}")

    @property
    def indent(self) -> int:
        """The number of blanks and tabs at the start."""
        return len(self.text) - len(self.text.lstrip())


def filled(lines: list[Line]) -> list[Line]:
    """Return the lines that are not blank."""
    return [line for line in lines if line.text]


class Text(NamedTuple):
    """A file's plain content and lines, and a list for what its reader has to say."""

    name: str
    typed: str  # with its look-alike characters as they are
    content: str
    lines: list[Line]
    notes: list[str]
    remarks: list[Line]  # the lines that its reader has passed over

    def error(self, message: str) -> PuzzleError:
        """Make an error about the file as a whole."""
        return self.lines[0].error(0, message)

    def filled(self) -> list[Line]:
        """Return the lines that are not blank."""
        return filled(self.lines)

    def require_short_lines(self) -> None:
        """Refuse a line that is too long for any drawn board."""
        for line in self.lines:
            if len(line.text) > MAX_LINE:
                where = line.where(MAX_LINE)
                raise TooLarge(f"{where}: the line is past the size limit of {MAX_LINE:,}")

    def skip(self, lines: list[Line]) -> None:
        """Record that these lines were passed over."""
        self.remarks.extend(filled(lines))
        numbers = sorted({line.number for line in filled(lines)})
        if not numbers:
            return
        shown = ", ".join(map(str, numbers[:_SKIPPED_LINES_SHOWN]))
        if len(numbers) > _SKIPPED_LINES_SHOWN:
            shown += ", ..."
        noun = "line" if len(numbers) == 1 else "lines"
        self.notes.append(f"skipped the text in {noun} {shown}")

    def remarks_as_typed(self) -> list[str]:
        """Return the lines that were passed over, in their order and with no character replaced."""
        line_ends = "\n" + _LOOK_ALIKES["\n"]
        typed = re.split(f"[{line_ends}]", self.typed)
        return [typed[number - 1] for number in sorted({line.number for line in self.remarks})]


def display_name(path: str) -> str:
    """Return what messages call a file."""
    return "<stdin>" if path == "-" else path


def read_bytes(path: str, limit: int = MAX_BYTES) -> bytes:
    """Return the content of a file, or of standard input for '-'."""
    name = display_name(path)
    try:
        with open(0 if path == "-" else path, "rb", closefd=path != "-") as stream:
            data = stream.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = "it is a directory" if os.path.isdir(path) else getattr(error, "strerror", error)
        if getattr(error, "errno", None) == errno.EINVAL and not os.path.exists(path):
            cause = os.strerror(errno.ENOENT)  # Windows calls a name with * or ? invalid
        raise PuzzleError(f"{name}: cannot read: {cause}") from None
    if len(data) > limit:
        raise TooLarge(f"{name}: the file is past the size limit of {limit // MB} MB")
    return data


def decode(data: bytes, name: str) -> str:
    """Return the text in `data`, with line feeds only, and perhaps with stray bytes."""
    try:
        # JSON may be UTF-8, 16 or 32, so its module has the function that tells them apart.
        text = data.decode(json.detect_encoding(data), "surrogateescape")
    except UnicodeDecodeError:
        raise PuzzleError(f"{name}:1:1: this is not a text file, or it is cut short") from None
    text = _plain_line_ends(text)
    control = re.search(_CONTROL_CODE, text)
    if control:
        where = position(name, text, control.start())
        raise PuzzleError(f"{where}: this is not a text file: it holds the code {ord(control[0])}")
    return text


def legible(text: str) -> str:
    """Give each stray byte its Latin-1 letter, so that it can be written and stays distinct."""
    return re.sub(STRAY_BYTE, lambda stray: chr(ord(stray[0]) % 256), text)


def as_title(words: str) -> str:
    """Put words on one line, and spell out the codes that no page or picture can hold."""
    return re.sub(_NOT_IN_A_TITLE, lambda code: ascii(code[0]).strip("'"), " ".join(words.split()))


def _plain_line_ends(text: str) -> str:
    """End every line with a line feed, and drop the marks of a file's start and end."""
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_CTRL_Z)
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def position(name: str, text: str, index: int) -> str:
    """Return file:line:column of the character text[index]."""
    line = text.count("\n", 0, index) + 1
    column = index - text.rfind("\n", 0, index)
    return f"{name}:{line}:{column}"


def split(content: str, name: str = "<text>") -> Text:
    """Cut `content` into lines, with look-alike characters replaced by the plain ones."""
    typed = _plain_line_ends(content)
    plain = typed.translate(_TO_PLAIN)
    if plain.count("\n") > MAX_LINES:
        raise TooLarge(
            f"{name}:{MAX_LINES}:1: the file is past the size limit of {MAX_LINES} lines"
        )
    lines = [Line(name, n, text.rstrip()) for n, text in enumerate(plain.split("\n"), start=1)]
    return Text(name, typed, plain, lines, notes=[], remarks=[])


def read_content(path: str) -> str:
    """Return the legible text of a file, with its look-alike characters as they are."""
    return legible(decode(read_bytes(path), display_name(path)))


def read(path: str) -> Text:
    """Read a file as plain lines."""
    name = display_name(path)
    return split(decode(read_bytes(path), name), name)


def spelled(char: str) -> str:
    """Name a character for a message."""
    if char.isspace():
        return "a tab" if char == "\t" else "a blank"
    if re.fullmatch(STRAY_BYTE, char):
        return f"the byte {ord(char) % 256}, which is no UTF-8,"
    return char if char.isascii() else f"{char} (U+{ord(char):04X})"
