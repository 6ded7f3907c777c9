"""What a person reads in a file, worked out simply and with none of the product's code.

These readers forgive much that the product refuses. They return None for what they cannot make out.
"""

import re
from typing import NamedTuple


class Seen(NamedTuple):
    columns: int
    rows: int
    cells: dict  # cell: its circle or hour
    chosen: frozenset = frozenset()  # segments, or a maze's walls
    crossed: frozenset = frozenset()


def grid_of(rows, meanings, **more):
    """Read rows of marks. A mark that means None is an empty place."""
    marks = [mark for row in rows for mark in row]
    if len({len(row) for row in rows}) != 1 or not set(marks) <= set(meanings):
        return None
    cells = {at: meanings[mark] for at, mark in enumerate(marks) if meanings[mark] is not None}
    return Seen(len(rows[0]), len(rows), cells, **more)


CIRCLES = {".": None, "": None} | dict.fromkeys("0OoWw", 0) | dict.fromkeys("1Bb", 1)
HOURS = dict.fromkeys(".xX") | {
    spelling: hour for hour in range(1, 13) for spelling in (f"{hour}", f"{hour:X}", f"{hour:x}")
}


def marks_in(text):
    """Return the characters of each line that is neither blank nor a comment."""
    rows = [list("".join(line.split())) for line in text.split("\n")]
    return [row for row in rows if row and row[0] not in "%#;"]


def masyu(text):
    return grid_of(marks_in(text), CIRCLES)


def hours(text):
    return grid_of(marks_in(text), HOURS)


def sketch(text):
    return grid_of(marks_in(text), {".": None, "0": 0, "1": 1, "?": "?", "x": "x", "X": "x"})


def janko(text):
    rows = [row for row in marks_in(text) if "-" in row]
    return grid_of(rows, {"-": None, "w": 0, "W": 0, "b": 1, "B": 1})


def sheet(text):
    separator = "," if text.count(",") > text.count("\t") else "\t"
    rows = [line.split(separator) for line in text.split("\n") if line.strip(" ")]
    return grid_of([[cell.strip() for cell in row] for row in rows], CIRCLES)


def coded(columns, points):
    return grid_of([points[at : at + columns] for at in range(0, len(points), columns)], CIRCLES)


def link(text):
    columns, rows, digits = re.search(r"/(\d+)/(\d+)\W?(\w*)", text).groups()
    points = [".01"[int(digit, 36) // value % 3] for digit in digits[:7] for value in (9, 3, 1)]
    size = int(columns) * int(rows)
    return coded(int(columns), points[:size] or "." * size)


def pearl(text):
    columns, letters = re.search(r"(\d+)(?:x\d+)?[a-z]*:(\w+)", text).groups()
    return coded(int(columns), re.sub("[a-z]", lambda run: "." * (ord(run[0]) - 96), letters))


def saved_game(text):
    size = re.search(r"CPARAMS *:\d+:(\d+)", text)[1]
    return pearl(size + ":" + re.search(r"DESC *:\d+:(\w+)", text)[1])


def pzprv3(text):
    _, _, rows, columns, *values = text.replace("/", " ").split()
    rows, columns = int(rows), int(columns)
    size = rows * columns
    points = [{"1": "0", "2": "1", ".": "."}[value] for value in values[:size]]
    pairs = [(at, at + 1) for at in range(size) if (at + 1) % columns]
    pairs += [(at, at + columns) for at in range(size - columns)]
    states = dict(zip(pairs, values[size:], strict=False))
    return coded(columns, points)._replace(
        chosen=frozenset(pair for pair in states if states[pair] == "1"),
        crossed=frozenset(pair for pair in states if states[pair] == "-1"),
    )


def drawing(lines, cell, meanings, drawn):
    """Give each sign to the two cells around it in its row, or to the nearest cell above it."""
    rows = []
    above = []
    signs = []
    for line in lines:
        found = list(re.finditer(cell, line))
        first = sum(map(len, rows))
        for sign in re.finditer(f"[{drawn}]|[xX]", re.sub(cell, lambda m: " " * len(m[0]), line)):
            if found:
                to_left = sum(1 for mark in found if mark.start() < sign.start())
                if not 0 < to_left < len(found):
                    return None
                pair = (first + to_left - 1, first + to_left)
            else:
                distances = [abs(mark.start() - sign.start()) for mark in above]
                column = distances.index(min(distances))
                pair = (first - len(above) + column, first + column)
            signs.append((pair, sign[0]))
        if found:
            above = found
            rows.append(["." if mark[0].startswith("?") else mark[0] for mark in found])
    crossed = frozenset(pair for pair, sign in signs if sign in "xX")
    chosen = frozenset(pair for pair, _ in signs) - crossed
    return grid_of(rows, meanings, chosen=chosen, crossed=crossed)


def loop(text):
    return drawing(text.split("\n"), "[.01OoWwBb]", CIRCLES, "-|*")


def maze(text):
    body = re.sub(r"\A\s*\d+[\sxX,]+\d+", "", text)
    return drawing(body.split("\n"), "[.xX1-9A-Ca-c]", HOURS, "-|_")


def board_lines(text):
    """Return the lines under the columns' numbers, without words and without the rows' numbers."""
    lines = re.split(r"(?m)^\s*1   2 .*", text, maxsplit=1)[-1].split("\n")
    lines = [line for line in lines if not re.search(r"[a-z]{3}", line)]
    return [re.sub(r"^ *\d+ ", lambda number: " " * len(number[0]), line) for line in lines]


def hinted_loop(text):
    return loop("\n".join(board_lines(text)))


def hinted_maze(text):
    seen = drawing(board_lines(text), r"\??(1[012]|[.xX1-9A-Ca-c])", HOURS, "|")
    struck = set()
    for line in text.split("\n"):
        found = re.search(r"(\d+)\D+(\d+) *:(.*)", line)
        if seen and found and not line.lstrip().startswith(("#", "%", ";", "candidates")):
            cell = (int(found[1]) - 1) * seen.columns + int(found[2]) - 1
            struck |= {(cell, HOURS.get(hour)) for hour in re.findall(r"\w+", found[3])}
    return seen and seen._replace(chosen=frozenset(), crossed=frozenset(struck))


def atoms(text):
    """Return the numbers of each word that has some, up to a comment sign."""
    words = re.sub("%.*", "", text).split()
    return {tuple(map(int, re.findall(r"-?\d+", word))) for word in words if re.search(r"\d", word)}
