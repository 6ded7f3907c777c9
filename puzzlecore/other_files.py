"""Naming what a refused file looks like. This only words a refusal, and never accepts anything."""

import re

from puzzlecore.errors import PuzzleError
from puzzlecore.text.lines import Text

_ASP = r"#(const|show|include|program)\b|[^%\n]{0,200}(:-|\w\([^\n(]{0,200}\) *\.)|\w+\([\d;]{200}"
# What a line of each kind of file looks like, without its indent.
_MASYU_ROW = r"[01 \t]*\.[ \t]*[.01][.01 \t]*$"
_MAZE_ROW = r"(?:[1-9A-Ca-c.][ |]){0,300}(?:[xX][ |][1-9A-Ca-cxX]|[1-9A-Ca-c.]\|[1-9A-Ca-cxX.])"
_COORDINATES = r"[^\d\n]{0,12}\d{1,3}[ \t,;:]+\d{1,3}[^\d\n]{0,12}(\d[^\d\n]{0,3})?$"
_EMPTY_CELLS = r"[,;]|.*[,;\t]{2}"


def looks_like_asp(text: Text) -> bool:
    return _lines(text, _ASP) > 0 and not _lines(text, _MASYU_ROW)


def _lines(text: Text, pattern: str) -> int:
    match = re.compile(pattern).match
    return sum(bool(match(line.text.lstrip()[:2000])) for line in text.filled())


def explain(text: Text, error: PuzzleError, wanted: str) -> PuzzleError:
    """`error`, unless the file is plainly no `wanted`: 'maze', 'masyu' or any 'puzzle'."""
    filled, start = len(text.filled()), text.content[:100_000]
    maze_rows, masyu_rows = _lines(text, _MAZE_ROW), _lines(text, _MASYU_ROW)
    has_size = re.search(r"(?m)^[ \t]*[1-9]\d{0,8}\s{1,9}[1-9]\d{0,8}\s", start)
    hours = "".join(start.split())
    if "size limit" in str(error):
        return error
    if not filled:
        cause = f"the file is empty; expected a {wanted}"
    elif _lines(text, r"p +cnf\b"):
        cause = f"this is a DIMACS formula, not a {wanted}"
    elif wanted != "puzzle" and _lines(
        text, r"pzprv3|\S{0,99}\?(masyu|mashu)/|\d{1,3}x\d{1,3}\w{0,9}:[a-zWB]+$"
    ):
        cause = "this is another tool's format; use: puzzlelab convert FILE --to course"
    elif wanted == "maze" and looks_like_asp(text):
        cause = "this is an ASP instance or program; expected a maze drawn as text"
    elif wanted == "masyu" and looks_like_asp(text):
        cause = "this is already an ASP instance or program; are the arguments swapped?"
    elif len(hours) % 12 == 0 and re.fullmatch("[1-9A-Ca-c]+", hours) and not hours.isdigit():
        cause = f"this looks like a solution, not a {wanted}"
    elif _lines(text, r"[.01 ]*[.01]-[.01]") and _lines(text, r"\|[| ]*$"):
        cause = "this looks like a solution, not a puzzle"
    elif wanted == "maze" and masyu_rows and not maze_rows and "0" in start.partition(".")[2]:
        cause = "this is no Hour Maze; it looks like Masyu"
    elif wanted == "masyu" and has_size and maze_rows > masyu_rows:
        cause = "this is no Masyu; it looks like an Hour Maze"
    elif (
        not masyu_rows + maze_rows
        and _lines(text, _COORDINATES) >= max(3, filled / 2)
        and not _lines(text, _EMPTY_CELLS)
    ):
        cause = "this is a list of coordinates, not a drawn board"
    else:
        return error
    return text.error(cause)
