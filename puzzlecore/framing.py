"""Telling a grid from the text around it: titles, comments, code fences.

Skipping a row would change the puzzle, so in doubt a line counts as a row, and is then refused.
"""

import re
from collections import Counter
from collections.abc import Sequence

from puzzlecore.errors import counted
from puzzlecore.grid import check_size
from puzzlecore.text import Line, Text, spelled

_SIZE = re.compile(r"\s*([1-9][0-9]?)(?:\s*[xX ,]\s*([1-9][0-9]?))?")
_COMMENT = re.compile(r"\s*(%|#|//|;|```|~~~)")


def is_comment(line: Line, marks: str, width: int) -> bool:
    """Whether the line is a comment, and not a row whose first mark is a typo such as '#'."""
    if not _COMMENT.match(line.text):
        return False
    rest = [char for char in line.text.lstrip()[1:] if not char.isspace() and char not in "|-"]
    return not (rest and len(rest) == width - 1 and all(char in marks for char in rest))


def skip(text: Text, lines: Sequence[Line]) -> None:
    """Record that these lines were passed over."""
    numbers = sorted(line.number for line in lines if line.text)
    if numbers:
        shown = ", ".join(map(str, numbers[:6])) + (", ..." if len(numbers) > 6 else "")
        text.decisions.append(f"skipped the text in line{'s' * (len(numbers) > 1)} {shown}")


def _resembles_row(line: Line, marks: str, width: int, spaced: bool) -> bool:
    """`spaced` says that the other rows have blanks between their marks."""
    words = line.text.split()
    chars = "".join(words)
    known = sum(char in marks for char in chars)
    strays = [char for char in chars if char not in marks]
    mark, gap = f"[{re.escape(marks)}]", r"[\s,;]+" if spaced else ""
    only_marks = not strays and (
        not spaced or len(words) > 1 or not chars.isalpha() or known == width
    )
    set_out_alike = len(words) == len(chars) > 1 and (known > len(strays) or len(words) == width)
    with_typos = known >= len(strays) and abs(len(chars) - width) <= (0 if spaced else 1)
    with_separators = known >= max(width - 1 if len(words) == 1 else 3, 2)
    with_separators &= not any(map(str.isalnum, strays))
    with_words = re.search(f"{mark}(?:{gap}{mark}){{{max(width - 2, 2)}}}", line.text)
    with_typos &= len(words) == 1 or len(words) > width / 2
    return only_marks or set_out_alike or with_typos or with_separators or bool(with_words)


def read_rows(text: Text, marks: str, noun: str, mark: str, expected: str) -> list[str]:
    """The rows of a grid with one mark in each place, with or without blanks, and no header.

    Messages call a place `noun` and its content `mark`. A file without any row gives [].
    """
    text.require_short_lines()
    lines = [line for line in text.lines if line.text]
    contents = ["".join(line.text.split()) for line in lines]
    clean = [(line, row) for line, row in zip(lines, contents, strict=True) if not row.strip(marks)]
    lengths = Counter(len(row) for _, row in clean) or Counter(map(len, contents))
    width = max(lengths, key=lambda n: (lengths[n], n == len(clean), n), default=0)
    spaced = any(len(line.text.split()) > 1 for line, _ in clean) or not clean
    body = [line for line in lines if not is_comment(line, marks, width)]
    size = _SIZE.fullmatch(body[0].text) if clean and body else None
    if size and len("".join(size[0].split())) == width and not size[0].strip(marks + " \t"):
        size = None  # '1 1' is a row
    body = body[1:] if size else body
    inside = [
        i for i, line in enumerate(body) if _resembles_row(line, marks, min(width, 999), spaced)
    ]
    body = body[inside[0] : inside[-1] + 1] if inside else []

    rows = []
    for line in body:
        row = "".join(line.text.split())
        if row.strip(marks):
            index, char = next(
                (i, c) for i, c in enumerate(line.text) if c.strip() and c not in marks
            )
            raise line.error(index, f"{spelled(char)} is no {mark}; expected {expected}")
        if len(row) != width:
            raise line.error(len(line.text), f"{counted(len(row), noun)}, {width} expected")
        rows.append(row)
    sides, found = (
        {int(side) for side in size.groups() if side} if size else set(),
        {width, len(rows)},
    )
    # A lone number that has nothing to do with the grid is a title, unless it could be a row.
    if size and sides != found and (size[2] or sides & found or not size[1].strip(marks)):
        raise lines[0].error(0, f"size {size[0].strip()} announced, {width}x{len(rows)} found")
    kept = {line.number for line in body}
    skip(text, [line for line in lines if line.number not in kept])
    if len(rows) != 1:  # a single row may be a flattened grid, which the caller has to measure
        check_size(width, len(rows), f"{text.name}:1:1")
    return rows
