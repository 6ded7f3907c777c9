"""A puzzle is the line 'latin' and then its rows, such as '1 . 3'. A solution is only the rows."""

from puzzlelab.kinds.latin.puzzle import LARGEST_SIDE, Latin

from puzzlecore.text.lines import Line, Text
from puzzlelab.drawing import reading_back
from puzzlelab.drawing.overlay import PLACE_LETTERS
from puzzlelab.kind import Reader
from puzzlelab.puzzle import Clues, Marks

FILE_NAMES = ("latin{}.txt", "sol{}.txt")
WRITTEN = ("latin", "facts")


def _numbers(text: Text, rows: list[Line]) -> dict[int, int]:
    """Read the rows of a square, and return the number in each cell that has one."""
    side = len(rows)
    if not 1 <= side <= LARGEST_SIDE:
        raise text.error(f"{side} rows; expected 1 to {LARGEST_SIDE}")
    held = {}
    for row, line in enumerate(rows):
        line.require(f" .1-{side}", f"is no mark; expected a dot or 1 to {side}")
        marks = line.text.replace(" ", "")
        if len(marks) != side:
            raise line.error(0, f"{len(marks)} cells; expected {side}, as there are {side} rows")
        for column, mark in enumerate(marks):
            if mark != ".":
                held[row * side + column] = int(mark)
    return held


def read(text: Text) -> Latin:
    """Read a puzzle."""
    _heading, *rows = text.filled()
    return Latin(len(rows), len(rows), Clues(_numbers(text, rows)))


READERS = (Reader("a Latin square", read, priority=0, signature=r"\A\s*latin\s"),)


def write(puzzle: Latin, form: str) -> tuple[str, list[str]]:
    """Write the puzzle. Neither format loses anything, so there are no notes."""
    if form == "facts":
        return puzzle.facts(), []
    return str(puzzle), []


def _printed_rows(text: Text, board: reading_back.PrintedBoard) -> list[Line]:
    """Return the rows of a hint's board, with only the middle character of each cell."""
    reading_back.pass_over(text, board.before, board.after)
    for gap in [*board.beside.values(), *board.under.values()]:
        gap.require(" ", "stands between two cells")
    for cell in board.cells:
        cell.require(rf" *\[\]{PLACE_LETTERS}", "is not in the middle of its cell", step=2)
    rows = []
    for start in range(0, len(board.cells), board.columns):
        cells = board.cells[start : start + board.columns]
        middles = "".join(f" {cell.text[1]}  " for cell in cells)
        rows.append(cells[0]._replace(text=middles))
    return rows


def read_marks(puzzle: Latin, text: Text) -> Marks:
    """Read a solution, whole or partial, or the board that a hint has printed."""
    board = reading_back.find(text)
    rows = text.filled() if board is None else _printed_rows(text, board)
    held = _numbers(text, rows)
    if len(rows) != puzzle.rows:
        return puzzle.wrong_size(len(rows), len(rows))
    return Marks(frozenset(held.items()))
