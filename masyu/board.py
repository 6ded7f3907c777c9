"""A Masyu board: its text, its ASP facts, and the rules that judge a loop on it.

Points are numbered from 0, row by row. A loop is a set of segments (P, Q) with P < Q.
"""

from collections.abc import Mapping
from typing import NamedTuple

from puzzlecore import grid
from puzzlecore.errors import counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.text.lines import Text

__all__: list[str] = []

WHITE, BLACK = 0, 1
COLOURS = {BLACK: "black", WHITE: "white"}

Loop = frozenset[Pair]


class Board(NamedTuple):
    columns: int
    rows: int
    clues: Mapping[int, int]  # point: WHITE or BLACK

    @property
    def size(self) -> int:
        return self.columns * self.rows

    def mark(self, point: int) -> str:
        return str(self.clues.get(point, "."))


def parse(text: Text) -> Board:
    """One line for each row: . is a plain point, 0 a white circle and 1 a black one."""
    from puzzlecore.loops import untidy_boards  # here, as decode.py seldom needs it

    rows = untidy_boards.read(text)  # titles, blanks, other ways to write a circle; you may skip it
    clues = {point: int(mark) for point, mark in enumerate("".join(rows)) if mark != "."}
    return Board(len(rows[0]) if rows else 0, len(rows), clues)


def format_puzzle(board: Board) -> str:
    from puzzlecore.loops import untidy_boards

    marks = "".join(map(board.mark, range(board.size)))
    gap = "" if board.rows == 1 and untidy_boards.unflattened(" ".join(marks)) else " "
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


def encode(text: Text) -> str:
    return facts(parse(text))


def format_solution(board: Board, loop: Loop) -> str:
    def link(one: int, other: int) -> str:
        return " " if (one, other) not in loop else "|" if other - one == board.columns else "-"

    lines = grid.draw(board.columns, board.rows, board.mark, link)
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
