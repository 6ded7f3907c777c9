"""The file that puzz.link saves: a Masyu, and the player's lines and crosses."""

import re
from collections.abc import Iterator

from masyu.board import BLACK, WHITE
from puzzlecore import grid
from puzzlecore.errors import counted
from puzzlecore.grid import Pair
from puzzlecore.text import remarks
from puzzlecore.text.lines import SECOND_PUZZLE, Line, Text
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks

SIGNATURE = r"(?m)^[ \t]*(v:/?)?pzprv3"  # its first line; v: marks a variant
NAMES = ("masyu", "mashu", "pearl")
CIRCLES = {1: WHITE, 2: BLACK}
CODES = {None: 0, WHITE: 1, BLACK: 2}


def variant(flag: str) -> str:
    meaning = {"f": " (the loop visits every cell)", "v:": " (v: marks a variant)"}.get(flag, "")
    return f"this is the variant {flag[:40]}{meaning}; expected plain masyu"


def size(line: Line, columns: str, rows: str) -> Pair:
    if not re.fullmatch("[0-9]{1,30} [0-9]{1,30}", f"{columns} {rows}"):
        raise line.error(0, "cut short, or no size; expected the numbers of columns and rows")
    grid.check_size(int(columns), int(rows), line.where())
    if (int(columns) == 0) != (int(rows) == 0):
        raise line.error(0, f"the size is {columns}x{rows}; expected numbers above 0")
    return int(columns), int(rows)


def require_length(line: Line, what: str, found: int, expected: int, noun: str) -> None:
    if found != expected:
        fault = "cut short" if found < expected else "too long"
        cause = f"the {what} is {fault}: {counted(found, noun)}, {expected} expected"
        raise line.error(len(line.text), cause)


def is_remark(line: Line) -> bool:
    """Beside a format that is not drawn: whatever is no row of a board of any width."""
    return remarks.is_remark(line.text[:2000], ".012", 0, spaced=True)


def read(text: Text) -> Masyu:
    lines = [line for line in text.filled() if not remarks.is_comment(line.text[:2000], "", 0)]
    starts = [at for at, line in enumerate(lines) if re.match(r"\s*(v:/?)?(pzprv3|$)", line.text)]
    for line in lines[: starts[0]]:
        if not is_remark(line):
            raise line.error(0, "expected pzprv3, or only a title above it")
    puzzle, rest = read_lines(lines[starts[0] :])
    kept = {line.number for line in lines[starts[0] :]} - {line.number for line in rest}
    text.skip([line for line in text.filled() if line.number not in kept])
    return puzzle


def _at_slashes(lines: list[Line]) -> Iterator[Line]:
    """A slash may stand for the end of a line."""
    for line in lines:
        is_data = "pzprv3" in line.text or not remarks.is_prose(line.text[:2000], "")
        for piece in re.finditer(r"[^/\s][^/]*" if is_data else r"\S.*", line.text):
            yield line.part(*piece.span())


def read_lines(given: list[Line]) -> tuple[Masyu, list[Line]]:
    """The puzzle, and the remarks that follow it."""
    lines = _at_slashes(given)
    last = given[-1]

    def take() -> Line:
        line = next(lines, None)
        if line is None:
            raise last.error(len(last.text), "the pzprv3 file is cut short")
        if flag := re.match("v:|f$", line.text):
            raise line.error(0, variant(flag[0]))
        return line

    def values(line: Line, count: int, allowed: tuple[str, ...]) -> list[str]:
        for word in re.finditer(r"\S+", line.text):
            if word[0] not in allowed:
                cause = f"{word[0][:20]} is no value; expected {', '.join(allowed)}"
                raise line.error(word.start(), cause)
        require_length(line, "line", len(line.text.split()), count, "value")
        return line.text.split()

    if not re.fullmatch(r"pzprv3[.\d]*", (line := take()).text):
        raise line.error(0, "expected pzprv3 on a line of its own")
    if (line := take()).text not in NAMES:
        raise line.error(0, f"this is a {line.text[:40]} puzzle; expected mashu")
    line = take()
    rows, columns = line.text, take().text
    blank = Masyu(*size(line, columns, rows))
    cells = [v for _ in range(blank.rows) for v in values(take(), blank.columns, (".", "1", "2"))]
    clues = Clues((p, CIRCLES[int(cell)]) for p, cell in enumerate(cells) if cell != ".")

    rest = [line for line, _ in zip(lines, range(2000), strict=False)]
    lines = iter(rest)
    states: dict[Pair, str] = {}
    if (rest and not is_remark(rest[0])) or (rest and re.fullmatch(r"-?\d", rest[0].text)):
        for row in _segment_rows(blank):
            states.update(zip(row, values(take(), len(row), ("1", "0", "-1")), strict=True))
    after = list(lines)
    for line in after:
        if re.match("(history|info):", line.text):  # the player's moves, and the author's notes
            break
        if line.text in ("f", "v:") or line.text.startswith("pzprv3"):
            raise line.error(0, SECOND_PUZZLE if len(line.text) > 2 else variant(line.text))
        if not is_remark(line):
            raise line.error(0, "the pzprv3 file is too long; expected its end")
    drawn, crossed = (frozenset(p for p in states if states[p] == state) for state in ("1", "-1"))
    return Masyu(blank.columns, blank.rows, clues, saved=Marks(drawn, crossed)), after


def _segment_rows(puzzle: Masyu) -> list[list[Pair]]:
    """The segments as pzprv3 lists them: the rows of horizontal ones, then of vertical ones."""
    width, starts = puzzle.columns, range(0, puzzle.size, max(puzzle.columns, 1))
    across = [[(p, p + 1) for p in range(start, start + width - 1)] for start in starts]
    down = [[(p, p + width) for p in range(start, start + width)] for start in starts[:-1]]
    return [row for row in across + down if row]


def write(puzzle: Masyu) -> str:
    cells = [str(CODES[puzzle.clues.get(point)] or ".") for point in range(puzzle.size)]
    rows = [cells[r * puzzle.columns : (r + 1) * puzzle.columns] for r in range(puzzle.rows)]
    drawn, crossed, *_ = puzzle.saved
    for row in _segment_rows(puzzle):
        rows.append(["1" if s in drawn else "-1" if s in crossed else "0" for s in row])
    header = f"pzprv3\nmashu\n{puzzle.rows}\n{puzzle.columns}\n"
    return header + "".join(" ".join(row) + " \n" for row in rows)
