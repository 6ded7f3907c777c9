"""CSV files as a spreadsheet program has saved them: marks.csv, and Moodle's worksheet."""

import csv
import io
import json
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from puzzlecore.errors import PuzzleError
from puzzlecore.text import lines

_SEPARATORS = ",;\t"


@dataclass
class Spreadsheet:
    """A table whose rows all have one width."""

    path: str = ""
    separator: str = ","
    above: list[list[str]] = field(default_factory=list)  # such as a title
    headings: list[str] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)

    def cells(self, row: Sequence[str]) -> dict[str, str]:
        """Return a row's cells by their headings. Of two columns with one, the first counts."""
        return dict(zip(reversed(self.headings), reversed(row), strict=True))

    def as_bytes(self) -> bytes:
        """Return the file. Its byte-order mark tells Excel that it is UTF-8."""
        stream = io.StringIO()
        writer = csv.writer(stream, delimiter=self.separator)
        writer.writerows([*self.above, self.headings, *self.rows])
        return stream.getvalue().encode("utf-8-sig", "replace")


def read(path: str, keys: Collection[Collection[str]]) -> Spreadsheet | None:
    """Read a table whose headings include one of these sets. Return None if no row is such."""
    text = _decode(lines.read_bytes(path), path)
    for separator in _SEPARATORS:
        rows = _split(text, separator, path)
        for line, row in enumerate(rows):
            if any(set(headings) <= {cell.strip() for cell in row} for headings in keys):
                _require_columns(text, rows[line:], separator, path)
                width = max(map(len, rows))
                rows = [one + [""] * (width - len(one)) for one in rows]
                headings = [cell.strip() for cell in rows[line]]
                return Spreadsheet(path, separator, rows[:line], headings, rows[line + 1 :])
    return None


def as_excel_saves(text: str) -> str:
    """Put ? for each letter that Excel's plain "CSV" cannot hold, as in ?ucja for Łucja."""
    return text.encode("cp1252", "replace").decode("cp1252")


def _decode(content: bytes, path: str) -> str:
    """Excel's plain "CSV" is in Windows' code page. No letter of the teacher's may be lost."""
    for encoding in (json.detect_encoding(content), "cp1252"):
        with suppress(UnicodeDecodeError):
            return content.decode(encoding)
    raise PuzzleError(f"{path}: cannot read its letters; save it as CSV UTF-8")


def _split(text: str, separator: str, path: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))
    except csv.Error as error:
        raise PuzzleError(f"{path}: cannot read: {error}") from None


def _require_columns(text: str, rows: list[list[str]], separator: str, path: str) -> None:
    """Refuse what a spreadsheet has saved after it took each whole line for one cell."""
    other = ";" if separator == "," else ","
    widths = {len(row) for row in _split(text, other, path)}
    has_cells_beside = len(widths) == 1 and widths != {1}
    has_quoted_line = any(row and row[0].count(separator) >= len(rows[0]) - 1 for row in rows)
    if has_cells_beside or has_quoted_line:
        raise PuzzleError(
            f"{path}: it was saved with each row in one cell; "
            f"split that column at '{separator}' (Data, Text to Columns), and save it again"
        )
