"""A Masyu board: its text, its ASP facts, and the rules that judge a loop on it.

Points are numbered from 0, row by row. A segment (P, Q) joins two neighbours, with P < Q, and a
loop is a set of segments. On a board of 3 columns, this loop is (0,1), (0,3), (1,4) and (3,4):

    0-1 2
    | |
    3-4 5
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from puzzlecore import grid
from puzzlecore.errors import counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.masyu import untidy_boards
from puzzlecore.text.lines import Text

__all__: list[str] = []

WHITE = 0
BLACK = 1
COLOURS = {BLACK: "black", WHITE: "white"}
PLAIN = "."  # a point without a circle

# What is wrong at a point with this many segments.
_FAULTS = {1: "has a loose end", 3: "branches", 4: "crosses itself"}

Loop = frozenset[Pair]
Neighbours = list[list[int]]  # for each point, the points that segments join it to


class Board(NamedTuple):
    """A puzzle: its size and its circles."""

    columns: int
    rows: int
    clues: Mapping[int, int]  # point: WHITE or BLACK

    @property
    def size(self) -> int:
        """The number of points."""
        return self.columns * self.rows

    def mark(self, point: int) -> str:
        """Return the character that stands for a point in the course's files."""
        return str(self.clues.get(point, PLAIN))


# The course's formats.


def parse(text: Text) -> Board:
    """Read one line for each row: . is a plain point, 0 a white circle and 1 a black one."""
    rows = untidy_boards.read(text)  # without titles and blanks, and with 0 and 1 for the circles
    clues = {}
    for point, mark in enumerate("".join(rows)):
        if mark != PLAIN:
            clues[point] = int(mark)
    columns = len(rows[0]) if rows else 0
    return Board(columns, len(rows), clues)


def format_puzzle(board: Board) -> str:
    """Write the board so that `parse` reads it back."""
    if board.size == 0:
        return ""
    lines = []
    for row in range(board.rows):
        marks = [board.mark(row * board.columns + column) for column in range(board.columns)]
        lines.append(" ".join(marks))
    if board.rows == 1 and untidy_boards.unflattened(lines[0]):
        # With blanks, this row would be taken for a square board that has lost its line breaks.
        return lines[0].replace(" ", "") + "\n"
    return "\n".join(lines) + "\n"


def facts(board: Board) -> str:
    """Write the assignment's facts. Only a board that is not square gets board_rows/1."""
    lines = [f"#const n={board.columns}."]
    if board.rows != board.columns:
        lines.append(f"board_rows({board.rows}).")
    for colour, name in COLOURS.items():
        points = [str(point) for point in sorted(board.clues) if board.clues[point] == colour]
        if points:
            lines.append(f"{name}({';'.join(points)}).")
    return "\n".join(lines) + "\n"


def encode(text: Text) -> str:
    """Turn the text of a board into its facts."""
    return facts(parse(text))


def format_solution(board: Board, loop: Loop) -> str:
    """Draw the loop on the board, with - and |."""

    def link(one: int, other: int) -> str:
        if (one, other) not in loop:
            return " "
        return "|" if other == one + board.columns else "-"

    lines = list(grid.draw(board.columns, board.rows, board.mark, link))
    # The course's files have two more blanks between rows, and people compare with diff.
    for between_rows in range(1, len(lines), 2):
        lines[between_rows] += "  "
    return "".join(line + "\n" for line in lines)


# The checker. It owes nothing to the knowledge base, so that each can expose the other.


def violations(board: Board, loop: Loop) -> list[Violation]:
    """Return the rules that these segments break, each with its place."""
    joined = grid.neighbours_in(sorted(loop), board.size)
    return [*_check_single_loop(board, joined), *_check_circles(board, joined)]


def _check_single_loop(board: Board, joined: Neighbours) -> Iterator[Violation]:
    """Rule 1: the segments form one loop, which neither crosses itself nor branches."""
    for point, others in enumerate(joined):
        if len(others) in _FAULTS:
            place = grid.place(point, board.columns)
            yield Violation(1, f"the loop {_FAULTS[len(others)]} at {place}", (point,))

    pieces = [piece for piece in grid.components(joined) if len(piece) > 1]
    pieces.sort(key=len, reverse=True)
    for piece in pieces[1:]:  # the longest is taken for the loop
        is_closed = all(len(joined[point]) == 2 for point in piece)
        second = f"a second {'loop' if is_closed else 'line'}, of {counted(len(piece), 'point')}"
        place = grid.place(piece[0], board.columns)
        yield Violation(1, f"{second}, begins at {place}; it must be a single loop", tuple(piece))


def _check_circles(board: Board, joined: Neighbours) -> Iterator[Violation]:
    """Rules 2 to 4: the loop passes every circle, in the way that its colour demands."""

    def is_straight(point: int) -> bool:
        if len(joined[point]) != 2:
            return False
        before, after = joined[point]
        return point - before == after - point

    def turns(point: int) -> bool:
        return len(joined[point]) == 2 and not is_straight(point)

    for point, colour in sorted(board.clues.items()):
        circle = f"the {COLOURS[colour]} circle at {grid.place(point, board.columns)}"
        neighbours = joined[point]
        if not neighbours:
            # Rule 2: the loop passes through every circle.
            yield Violation(2, f"the loop misses {circle}", (point,))
        elif colour == WHITE:
            # Rule 3: straight through a white circle, with a turn just before or after it.
            if turns(point):
                yield Violation(3, f"the loop turns at {circle}", (point,))
            elif is_straight(point) and all(is_straight(other) for other in neighbours):
                yield Violation(3, f"the loop turns neither before nor after {circle}", (point,))
        else:
            # Rule 4: a turn at a black circle, with no turn just before or after it.
            if is_straight(point):
                yield Violation(4, f"the loop goes straight through {circle}", (point,))
            elif any(turns(other) for other in neighbours):
                yield Violation(4, f"the loop turns right next to {circle}", (point,))
