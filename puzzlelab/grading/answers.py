"""Finding a maze's hours in whatever a program has printed."""

import re

from puzzlelab.puzzle import Answer, Puzzle

_CONTROL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\a\x1b\n]*(\a|\x1b\\)|[()].|.)|[\0-\b]")
_WORD = re.compile(r"[^\W_]+")


def plain(output: bytes) -> str:
    return _CONTROL_CODE.sub("", output.decode("utf-8-sig", "replace"))


def find(maze: Puzzle, output: bytes) -> tuple[Answer, str] | None:
    """The last block of rows, and a note if it is not set out as the assignment asks."""
    blocks: list[list[list[int]]] = [[]]
    for line in plain(output).splitlines():
        if words := _WORD.findall(line):  # a line of walls alone does not end a block
            if hours := _hours(words, maze.columns):
                blocks[-1].append(hours)
            elif blocks[-1]:
                blocks.append([])
    fitting = [block[-maze.rows :] for block in blocks if len(block) >= maze.rows]
    if not fitting:
        return None
    answer = frozenset(enumerate(hour for row in fitting[-1] for hour in row))
    printed = "".join(f"\n{line.rstrip()}" for line in output.decode(errors="replace").splitlines())
    is_exact = f"\n{maze.format_answer(answer)}" in f"{printed}\n"
    note = "the hours are not in the assignment's format: one line a row, as 123CBC, and no more"
    return answer, "" if is_exact else note


def _hours(words: list[str], columns: int) -> list[int] | None:
    if len(words) == columns and all(re.fullmatch("0?[1-9]|1[012]", word) for word in words):
        return [int(word) for word in words]
    digits = "".join(words)
    is_row = len(digits) == columns and re.fullmatch("[1-9A-Ca-c]+", digits)
    return [int(digit, 16) for digit in digits] if is_row else None
