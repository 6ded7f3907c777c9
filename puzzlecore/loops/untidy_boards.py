"""Masyu files as people save them, tidied into rows of the course's marks."""

import re
from collections.abc import Sequence
from math import isqrt

from puzzlecore import other_files
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import check_size
from puzzlecore.text import rows
from puzzlecore.text.lines import Line, Text
from puzzlecore.text.rows import Alphabet, marks_of

# One file keeps to one spelling of each colour: next to a W, a 0 may well be a plain point.
_SPELLINGS = {"white": ("0Oo", "Ww", "○◯⚪"), "black": ("1", "Bb", "●⬤⚫")}
TO_COURSE = {ord(c): "0" for c in "".join(_SPELLINGS["white"])} | {
    ord(c): "1" for c in "".join(_SPELLINGS["black"])
}
ALPHABET = Alphabet(
    marks="." + "".join(map(chr, TO_COURSE)),
    place="point",
    mark="mark",
    expected=". for a plain point, 0 for a white circle or 1 for a black one",
    slips={"-": "- and . cannot both be a plain point; write ."},
)


def read(text: Text) -> list[str]:
    """The rows, each a string of '.', '0' and '1'. `text.notes` says what had to be decided."""
    _require_no_empty_cell(text)
    if not text.content.strip():
        text.notes.append("the file is empty; read it as the board with n = 0")
        return []
    try:
        lines, size, alone = rows.read(text, ALPHABET)
        text.notes.extend(["read the numbers above the board as its size"] * bool(size))
        found = [marks_of(line) for line in lines]
        if len(lines) == 1 and (pieces := unflattened(lines[0].text)):
            found = pieces
            text.notes.append(f"read line {lines[0].number} as a flattened board")
        # Among other text, a stray '...' or '10' must not pass for a board.
        is_slight = len(found) < 2 or len(found[0]) < 2 or "." not in "".join(found)
        is_size = len(lines) == 1 and re.fullmatch(r"\s*1[01]{1,2}(\s+1[01]{1,2})?", lines[0].text)
        if is_size or (is_slight and not alone):
            first = text.filled()[0]
            raise first.error(
                first.indent, f"no puzzle: no row of points found; expected {ALPHABET.expected}"
            )
        check_size(len(found[0]), len(found), lines[0].where())
        require_one_spelling(lines)
    except PuzzleError as error:
        raise other_files.explain(text, error, "masyu") from None
    return [row.translate(TO_COURSE) for row in found]


def _require_no_empty_cell(text: Text) -> None:
    """Between two tabs a spreadsheet has a plain point, and to drop it would move circles."""
    if "\t" not in text.content:
        return
    gap = r"[ \t]" if re.search(r"\S\t+\S", text.content) else r"[ \t]?"
    has_dots = re.search(rf"(?<!\S)\.{gap}\S|\S{gap}\.", text.content)
    has_dots = has_dots if len(text.filled()) > 1 else None
    for line, raw in zip(text.lines, text.content.split("\n"), strict=True):
        gaps = {blank.count("\t") for blank in re.findall(r"\s+", raw.strip())}
        uneven = len(gaps) > 1 and max(gaps) > 1
        if not marks_of(line).strip(ALPHABET.marks) and (
            uneven or (not has_dots and re.search(r"(^|\t)\t|\t$", raw))
        ):
            raise line.error(
                raw.index("\t"), "an empty cell between tabs; write . for a plain point"
            )


def require_one_spelling(lines: Sequence[Line]) -> None:
    for line in (*lines[:1], *lines[-1:]):
        row = marks_of(line)
        if row == line.text.strip() and row.isalpha() and len(set(row)) > len(set(row.lower())):
            raise line.error(line.indent, f"{row} may be a word or a row; write circles as 0 and 1")
    for colour, spellings in _SPELLINGS.items():
        firsts = []
        for spelling in spellings:
            hits = ((line, re.search(f"[{spelling}]", line.text)) for line in lines)
            firsts += [(line, hit.start(), hit[0]) for line, hit in hits if hit][:1]
        if len(firsts) > 1:
            (_, _, one), (line, index, other), *_ = sorted(firsts)
            raise line.error(
                index, f"{one} and {other} cannot both be {colour}; keep to one of them"
            )


def unflattened(line: str) -> list[str] | None:
    """One row has no room for a loop, so a single line with circles may be a whole board.

    Its widest gaps then show where the rows end. Without them, only a square can be read back.
    """
    words = line.split()
    points = "".join(words)
    if len(words) < 2 or set(points) == {"."}:
        return None
    if len(words) < len(points):
        return words if len({len(word) for word in words}) == 1 else None
    pieces = ["".join(piece.split()) for piece in re.split(r"\s\s+", line.strip())]
    if len({len(piece) for piece in pieces}) > 1:
        return None
    if 1 < len(pieces[0]) < len(points):
        return pieces
    side = isqrt(len(points))
    is_square = side >= 3 and side * side == len(points)
    return [points[at : at + side] for at in range(0, len(points), side)] if is_square else None
