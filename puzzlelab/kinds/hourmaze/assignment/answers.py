"""Finding a maze's hours in whatever a program has printed."""

import re
from typing import NamedTuple

from puzzlelab.puzzle import Answer, Puzzle

# A terminal's escape sequences, as for colours, and the control characters up to backspace.
_CONTROL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()].|.)|[\0-\b]")
_WORD = re.compile(r"[^\W_]+")
_DECIMAL_HOUR = re.compile("0?[1-9]|1[012]")
_FORMAT_NOTE = (
    "the hours are not in the assignment's format: one line a row, as 123CBC, and no more"
)

Row = list[int]


class Printed(NamedTuple):
    answer: Answer
    note: str  # empty if the answer is set out as the assignment asks


def plain(output: bytes) -> str:
    """Decode a program's output, and remove its control codes."""
    return _CONTROL_CODE.sub("", output.decode("utf-8-sig", "replace"))


def find(maze: Puzzle, output: bytes) -> Printed | None:
    """Read the last grid of the maze's size. A program may print drafts before its answer."""
    grids = [block for block in _blocks(plain(output), maze.columns) if len(block) >= maze.rows]
    if not grids:
        return None
    rows = grids[-1][-maze.rows :]
    hours = [hour for row in rows for hour in row]
    answer = frozenset(enumerate(hours))
    lines = [line.rstrip() for line in output.decode(errors="replace").splitlines()]
    is_exact = "\n" + maze.format_answer(answer) in "\n" + "\n".join(lines) + "\n"
    return Printed(answer, "" if is_exact else _FORMAT_NOTE)


def _blocks(text: str, columns: int) -> list[list[Row]]:
    """Collect the runs of lines that are rows of hours."""
    blocks: list[list[Row]] = [[]]
    for line in text.splitlines():
        words = _WORD.findall(line)
        if not words:
            continue  # a blank line, or one of walls alone, does not end a block
        row = _row(words, columns)
        if row:
            blocks[-1].append(row)
        elif blocks[-1]:
            blocks.append([])
    return blocks


def _row(words: list[str], columns: int) -> Row | None:
    """Read a line's words as a row, written either as '9 10 11' or as '9AB'."""
    if len(words) == columns and all(_DECIMAL_HOUR.fullmatch(word) for word in words):
        return [int(word) for word in words]
    digits = "".join(words)
    if len(digits) == columns and re.fullmatch("[1-9A-Ca-c]+", digits):
        return [int(digit, 16) for digit in digits]
    return None
