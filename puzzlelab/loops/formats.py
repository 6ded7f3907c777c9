"""Masyu in other tools' formats (puzz.link, pzprv3, Pearl), as ASP facts, and as solution files."""

import re
from contextlib import suppress
from string import ascii_lowercase, digits

from masyu import board, decode
from masyu.board import BLACK, WHITE, Board
from puzzlecore import aspsource, framing, grid, lattice
from puzzlecore.errors import BadInput, counted
from puzzlecore.grid import Pair, Violation
from puzzlecore.text import Line, Text, spelled
from puzzlelab.kind import Marks, wrong_size

_NAMES = ("masyu", "mashu", "pearl")
_BASE_27 = digits + ascii_lowercase[:17]
_TO_PZPR = {None: 0, WHITE: 1, BLACK: 2}
_FROM_PZPR = {1: WHITE, 2: BLACK}
_URL = re.compile(r"(?:[a-z]{2,8}://|(?:puzz\.link|pzv\.jp)/)[^\s?]*\??([^\s<>()\"']*)")
_PEARL = re.compile(r"\s*([0-9]{1,30})x([0-9]{1,30})[a-z]*([:#])(\S*)")
_SOLUTION = lattice.Notation(
    cells=board.MARKS,
    beside="-xX",
    below="|xX",
    cell_noun="point",
    mark_noun="mark",
    link_noun="segment",
    expected=board.EXPECTED,
)


def recognises(text: Text) -> bool:
    """Only what could pass for another kind: a pzprv3 file has a size and rows of dots."""
    return _is_pzprv3(text)


def read(text: Text) -> tuple[Board, Marks]:
    lines = [line for line in text.lines if line.text]
    if _is_pzprv3(text):
        first = next(at for at, line in enumerate(lines) if line.text.lstrip().startswith("pzprv3"))
        body = [line for line in lines[first:] if not framing.is_comment(line, "", 0)]
        framing.skip(text, [line for line in lines if line not in body])
        return _read_pzprv3(body)
    if re.search(r"(?m)^[ \t]*(#const\s+n\b|(black|white)\(\d)", text.content):
        return decode.ground(aspsource.load(text.name, text.content))[1], Marks()
    # A URL above a grid is only its title.
    links = [line for line in lines if _URL.search(line.text) or _PEARL.fullmatch(line.text)]
    if not links or any(not line.text.strip(board.MARKS + " \t") for line in lines):
        return board.parse(text), Marks()
    if len(links) > 1:
        raise links[1].error(0, "a second URL or game ID; expected one puzzle in a file")
    framing.skip(text, [line for line in lines if line != links[0]])
    return (_read_url if _URL.search(links[0].text) else _read_pearl)(links[0]), Marks()


def _size(line: Line, columns: str, rows: str) -> Pair:
    if not re.fullmatch("[0-9]{1,30} [0-9]{1,30}", f"{columns} {rows}"):
        raise line.error(0, "cut short, or no size; expected the numbers of columns and rows")
    grid.check_size(int(columns), int(rows), f"{line.file}:{line.number}:1")
    if (int(columns) == 0) != (int(rows) == 0):
        raise line.error(0, f"the size is {columns}x{rows}; expected numbers above 0")
    return int(columns), int(rows)


def _require_points(line: Line, what: str, found: int, expected: int, noun: str) -> None:
    if found != expected:
        fault = "cut short" if found < expected else "too long"
        raise line.error(
            len(line.text), f"the {what} is {fault}: {counted(found, noun)}, {expected} expected"
        )


def _read_url(line: Line) -> Board:
    url = _URL.search(line.text)
    assert url
    name, *parts = url[1].split("/")
    name = re.sub("_(edit|play)$", "", name)
    if not name:
        raise line.error(url.start(), "this URL holds no puzzle; expected puzz.link/p?masyu/...")
    if name not in _NAMES:
        raise line.error(url.start(1), f"this is a {name} puzzle; expected masyu")
    if parts and parts[0] and not parts[0].isdigit():
        meaning = " (the loop visits every cell)" if parts[0] == "f" else ""
        raise line.error(
            url.start(1), f"this is the variant {parts[0]}{meaning}; expected plain masyu"
        )
    columns, rows = _size(line, *[*parts, "", ""][:2])
    body = "/".join(parts[2:]).rstrip("/")
    for index, char in enumerate(body):
        if char not in _BASE_27:
            at = line.text.rindex(body) + index
            raise line.error(at, f"{spelled(char)} is no digit of a Masyu URL; expected 0-9 or a-q")
    _require_points(line, "URL", len(body), -(-columns * rows // 3), "digit")
    cells = [_BASE_27.index(char) // power % 3 for char in body for power in (9, 3, 1)]
    if any(cells[columns * rows :]):
        raise line.error(len(line.text) - 1, "the last digit puts a circle outside the board")
    return Board(columns, rows, {p: _FROM_PZPR[cell] for p, cell in enumerate(cells) if cell})


def format_url(puzzle: Board) -> str:
    cells = [_TO_PZPR[puzzle.clues.get(point)] for point in range(puzzle.size + 2)]
    values = (9 * cells[p] + 3 * cells[p + 1] + cells[p + 2] for p in range(0, puzzle.size, 3))
    body = "".join(_BASE_27[value] for value in values)
    return f"https://puzz.link/p?masyu/{puzzle.columns}/{puzzle.rows}/{body}\n"


def _read_pearl(line: Line) -> Board:
    game = _PEARL.fullmatch(line.text)
    assert game
    if game[3] == "#":
        raise line.error(
            game.start(3), "this is a random seed of Pearl; expected a game ID, with ':'"
        )
    columns, rows = _size(line, game[1], game[2])
    point, clues = 0, {}
    for index, char in enumerate(game[4], start=game.start(4)):
        if char in "WB":
            clues[point] = WHITE if char == "W" else BLACK
        elif char not in ascii_lowercase:
            raise line.error(
                index, f"{spelled(char)} is no part of a Pearl ID; expected W, B or a-z"
            )
        point += 1 if char in "WB" else ascii_lowercase.index(char) + 1
    _require_points(line, "game ID", point, columns * rows, "point")
    return Board(columns, rows, clues)


def format_pearl(puzzle: Board) -> str:
    marks = "".join(map(puzzle.mark, range(puzzle.size))).replace("0", "W").replace("1", "B")
    body = re.sub(r"\.{1,26}", lambda run: ascii_lowercase[len(run[0]) - 1], marks)
    return f"{puzzle.columns}x{puzzle.rows}:{body}\n"


def _is_pzprv3(text: Text) -> bool:
    return bool(re.search(r"(?m)^[ \t]*pzprv3[.\d]*$", text.content))


def _segment_rows(puzzle: Board) -> list[list[Pair]]:
    """The segments as pzprv3 lists them: the rows of horizontal ones, then of vertical ones."""
    width, starts = puzzle.columns, range(0, puzzle.size, max(puzzle.columns, 1))
    across = [[(p, p + 1) for p in range(start, start + width - 1)] for start in starts]
    down = [[(p, p + width) for p in range(start, start + width)] for start in starts[:-1]]
    return [row for row in across + down if row]


def _read_pzprv3(lines: list[Line]) -> tuple[Board, Marks]:
    rest = iter(lines[4:])

    def values(count: int, allowed: tuple[str, ...]) -> list[str]:
        line = next(rest, None)
        if line is None:
            raise lines[-1].error(len(lines[-1].text), "the pzprv3 file is cut short")
        words = list(re.finditer(r"\S+", line.text))
        for word in words:
            if word[0] not in allowed:
                raise line.error(
                    word.start(), f"{word[0][:20]} is no value; expected {', '.join(allowed)}"
                )
        _require_points(line, "line", len(words), count, "value")
        return [word[0] for word in words]

    _, name, rows, columns = [*(line.text.strip() for line in lines[:4]), "", "", ""][:4]
    if name and name not in _NAMES:
        raise lines[1].error(0, f"this is a {name[:40]} puzzle; expected mashu")
    if rows and not rows.isdigit():
        raise lines[2].error(0, f"this is the variant {rows[:40]}; expected the number of rows")
    puzzle = Board(*_size(lines[:3][-1], columns, rows), {})
    cells = [cell for _ in range(puzzle.rows) for cell in values(puzzle.columns, (".", "1", "2"))]
    puzzle.clues.update({p: _FROM_PZPR[int(cell)] for p, cell in enumerate(cells) if cell != "."})
    states: dict[Pair, str] = {}
    for row in _segment_rows(puzzle) if len(lines) > 4 + puzzle.rows else ():
        states.update(zip(row, values(len(row), ("1", "0", "-1")), strict=True))
    if (extra := next(rest, None)) and extra.text.strip() == "f":
        raise extra.error(
            0, "this is the variant f (the loop visits every cell); expected plain mashu"
        )
    drawn, crossed = (frozenset(p for p in states if states[p] == state) for state in ("1", "-1"))
    return puzzle, Marks(drawn, crossed)


def format_pzprv3(puzzle: Board, marks: Marks) -> str:
    cells = [str(_TO_PZPR[puzzle.clues.get(point)] or ".") for point in range(puzzle.size)]
    rows = [cells[r * puzzle.columns : (r + 1) * puzzle.columns] for r in range(puzzle.rows)]
    for row in _segment_rows(puzzle):
        rows.append(
            ["1" if s in marks.chosen else "-1" if s in marks.crossed else "0" for s in row]
        )
    header = f"pzprv3\nmashu\n{puzzle.rows}\n{puzzle.columns}\n"
    return header + "".join(" ".join(row) + " \n" for row in rows)


def read_marks(puzzle: Board, text: Text) -> Marks:
    """A solution, whole or partial, with x for a segment that is crossed out; or a pzprv3 file."""
    drawn, marks = _read_drawn(puzzle, text)
    if drawn[:2] != puzzle[:2]:
        return wrong_size(puzzle, drawn.columns, drawn.rows)
    faults = []
    for point in range(puzzle.size):
        was, now = (board.COLOURS.get(b.clues.get(point, -1), "plain") for b in (puzzle, drawn))
        if was != now:
            place = grid.place(point, puzzle.columns)
            faults.append(
                Violation(0, f"the circles are changed: {place} was {was}, and is {now}", (point,))
            )
    return marks._replace(faults=faults)


def _read_drawn(puzzle: Board, text: Text) -> tuple[Board, Marks]:
    if _is_pzprv3(text):
        return read(text)
    if not text.content.strip() and puzzle.size:
        raise BadInput(f"{text.name}:1:1: the file is empty; expected a drawn board")
    if not re.search(r"(?m)^[ \t]*[|xX][\s|xX]*$|[.01][-xX][.01]", text.content):
        with suppress(BadInput):  # with no segment yet, the rows need no lines between them
            return board.parse(text), Marks()
    columns, rows, cells, links = lattice.read(
        text, text.lines, _SOLUTION, *lattice.measure(text, _SOLUTION)
    )
    chosen = frozenset(pair for pair, mark in links.items() if mark in "-|")
    return Board(columns, rows, board.circles_in(cells)), Marks(chosen, frozenset(links) - chosen)
