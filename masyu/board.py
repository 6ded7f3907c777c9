"""A Masyu board: its text, its ASP facts, and the rules that judge a loop on it.

Points are numbered from 0, row by row. A loop is a set of segments (P, Q) with P < Q.
"""

import re
from math import isqrt
from typing import NamedTuple

from puzzlecore import framing, grid, lattice
from puzzlecore.errors import BadInput, counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.text import Text

__all__: list[str] = []

WHITE, BLACK = 0, 1
COLOURS = {BLACK: "black", WHITE: "white"}
CIRCLES = dict.fromkeys("0Oo○◯⚪Ww", WHITE) | dict.fromkeys("1●⬤⚫Bb", BLACK)
MARKS = "." + "".join(CIRCLES)
EXPECTED = ". for a plain point, 0 for a white circle or 1 for a black one"

Loop = frozenset[Pair]


class Board(NamedTuple):
    columns: int
    rows: int
    clues: dict[int, int]  # point: WHITE or BLACK

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def mark(self, point: int) -> str:
        return str(self.clues.get(point, "."))


def parse(text: Text) -> Board:
    """One line for each row of points. Blanks and blank lines between them do not matter."""
    try:
        rows = framing.read_rows(text, MARKS, "point", "mark", EXPECTED)
        if not rows and (first := next((line for line in text.lines if line.text), None)):
            raise first.error(first.indent, f"no row of points found; expected {EXPECTED}")
    except BadInput as error:
        raise _other_kind_of_file(text) or error from None
    if not rows:
        text.decisions.append("the file is empty; read it as the board with n = 0")
    for row in rows[:1] + rows[-1:]:
        if row.isalpha() and len(set(row)) > len({CIRCLES[mark] for mark in row}):  # as in 'Bob'
            line = next(line for line in text.lines if "".join(line.text.split()) == row)
            raise line.error(line.indent, f"{row} may be a word or a row; write circles as 0 and 1")
    points = "".join(rows)
    columns = len(rows[0]) if rows else 0
    if len(rows) == 1:
        line = next(line for line in text.lines if "".join(line.text.split()) == points)
        if (width := _flattened_width(line.text)) != columns:
            columns = width
            text.decisions.append(f"read line {line.number} as a flattened board")
    board = Board(columns, len(points) // max(columns, 1), circles_in(points))
    grid.check_size(board.columns, board.rows, f"{text.name}:1:1")
    return board


def circles_in(points: str) -> dict[int, int]:
    return {point: CIRCLES[mark] for point, mark in enumerate(points) if mark != "."}


def _flattened_width(line: str) -> int:
    """One row has no room for a loop, so a single line with circles may be a whole board.

    Wider gaps then show where its rows end. Without them, only a square can be read back.
    """
    points = line.split()
    size = len("".join(points))
    widths = {len(row.split()) for row in re.split(r"\s\s+", line.strip())}
    if len(points) == size and len(widths) == 1 and set(points) != {"."}:
        if 1 < min(widths) < size:
            return min(widths)
        if size >= 9 and isqrt(size) ** 2 == size:
            return isqrt(size)
    return size


def looks_like_asp(content: str) -> bool:
    """Whether some line holds what only ASP does, and none is a row of points."""
    statement = r"#(const|show|include|program)\b|[^%\n]{0,200}(:-|\w\([^\s(]*\)\s*\.)"
    has_row = re.search(r"(?m)^[ \t]*[.01]([ \t]*[.01]){2,}[ \t]*$", content)
    return bool(re.search(rf"(?m)^({statement})", content)) and not has_row


def _other_kind_of_file(text: Text) -> BadInput | None:
    content = "\n".join(line.text.strip() for line in text.lines if line.text) + "\n"
    if looks_like_asp(content):
        cause = "this is already an ASP instance or program; are the arguments swapped?"
    elif re.search(r"^[1-9]\d*\s+[1-9]\d*\s+[1-9A-Ca-cxX| -]*[xX][ |\n]", content, re.MULTILINE):
        cause = "this is no Masyu; it looks like an Hour Maze"
    elif re.search(r"[.01]-[.01]", content) and re.search(r"^\|[| ]*$", content, re.MULTILINE):
        cause = "this looks like a solution, not a puzzle"
    else:
        return None
    return BadInput(f"{text.name}:1:1: {cause}")


def format_puzzle(board: Board) -> str:
    marks = "".join(map(board.mark, range(board.size)))
    gap = "" if board.rows == 1 and _flattened_width(" ".join(marks)) != board.size else " "
    starts = range(0, board.size, max(board.columns, 1))
    return "".join(gap.join(marks[at : at + board.columns]) + "\n" for at in starts)


def facts(board: Board) -> str:
    """The assignment's facts. Only a rectangle gets one more."""
    lines = [f"#const n={board.columns}."]
    if board.rows != board.columns:
        lines.append(f"board_rows({board.rows}).")
    for colour, name in COLOURS.items():
        if points := sorted(point for point, held in board.clues.items() if held == colour):
            lines.append(f"{name}({';'.join(map(str, points))}).")
    return "\n".join(lines) + "\n"


def format_solution(board: Board, loop: Loop) -> str:
    def link(one: int, other: int) -> str:
        return " " if (one, other) not in loop else "|" if other - one == board.columns else "-"

    lines = lattice.write(board.columns, board.rows, board.mark, link)
    # The course's files have two more blanks between rows, and people compare with diff.
    return "".join(line + "  " * (index % 2) + "\n" for index, line in enumerate(lines))


def violations(board: Board, loop: Loop) -> list[Violation]:
    """The rules that these segments break. Owes nothing to the knowledge base."""
    joined = grid.neighbours_in(sorted(loop), board.size)
    found = []

    def broken(rule: int, message: str, *points: int) -> None:
        found.append(Violation(rule, message.format(grid.place(points[0], board.columns)), points))

    def straight(point: int) -> bool:
        return len(joined[point]) == 2 and sum(joined[point]) == 2 * point

    def turns(point: int) -> bool:
        return len(joined[point]) == 2 and not straight(point)

    for point, others in enumerate(joined):
        if len(others) not in (0, 2):
            fault = {1: "has a loose end", 3: "branches", 4: "crosses itself"}[len(others)]
            broken(1, f"the loop {fault} at {{}}", point)
    pieces = [piece for piece in grid.components(joined) if len(piece) > 1]
    for piece in sorted(pieces, key=len, reverse=True)[1:]:
        kind = "loop" if all(len(joined[point]) == 2 for point in piece) else "line"
        size = counted(len(piece), "point")
        broken(1, f"a second {kind}, of {size}, begins at {{}}; it must be a single loop", *piece)

    for point, colour in sorted(board.clues.items()):
        circle = f"the {COLOURS[colour]} circle at {{}}"
        if not joined[point]:
            broken(2, f"the loop misses {circle}", point)
        elif colour == WHITE and turns(point):
            broken(3, f"the loop turns at {circle}", point)
        elif colour == WHITE and straight(point) and all(map(straight, joined[point])):
            broken(3, f"the loop turns neither before nor after {circle}", point)
        elif colour == BLACK and straight(point):
            broken(4, f"the loop goes straight through {circle}", point)
        elif colour == BLACK and any(map(turns, joined[point])):
            broken(4, f"the loop turns right next to {circle}", point)
    return found
