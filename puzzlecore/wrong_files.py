"""What files look like: our own results, and other puzzles' and tools', which a refusal names."""

import re

from puzzlecore.errors import PuzzleError, TooLarge
from puzzlecore.text.lines import SAMPLE_LENGTH, Text

# What a reader may have wanted, as its messages call it.
MAZE = "maze"
MASYU = "masyu"
ANY_PUZZLE = "puzzle"

# A whole line that belongs to some board, and so is never passed over as another board's title.
PART_OF_A_BOARD = (
    r"\s*pzprv3.*"  # the first line of puzz.link's file
    r"|\s*[1-9A-Ca-cxX.]([ |][1-9A-Ca-cxX.]){3,}"  # four cells of a maze, or more: '1 x x|x'
)

# Whole files as the commands write them, which another run may therefore replace.
MAZE_SOLUTION = r"(?=[^A]*A)(?=[^B]*B)(?=[^C]*C)[1-9A-C\n]+\Z"
MAZE_FORMULA = "c Hour Maze of "
_MAZE_FACT = r"(?:columns|rows|clue|wall_right|wall_below)\([\d,]+\)\."
MAZE_FACTS = rf"% An Hour Maze, for hourmaze\.lp.*\n(?:%.*\n)*(?:{_MAZE_FACT}\s+)+\Z"
MASYU_FACTS = r"#const n=\d+\.\s*(?:(?:board_rows|black|white)\([\d;]+\)\.\s*)*\Z"
_POINTS = r"[.01](?:[ -][.01])*\n"
_DRAWING = rf"{_POINTS}(?:[ |]+  \n{_POINTS})+"
# One drawing or several. With circles and no segment it may be a puzzle, so that is none.
MASYU_SOLUTION = rf"(?=[^-|]*[-|]|[^01]*\Z){_DRAWING}(?:\Z|\n{_DRAWING})"

# How a line of each kind of file begins, after its indent.
_ASP = (
    r"#(const|show|include|program)\b"  # a directive
    r"|[^%\n]{0,200}(:-|\w\([^\n(]{0,200}\) *\.)"  # a rule, or a fact such as 'rows(4).'
    r"|\w+\([\d;]{200}"  # a long pool: 'white(1;5;9;...'
)
_DIMACS = r"p +cnf\b"
_OTHER_TOOL = (
    r"pzprv3"
    r"|\S{0,99}\?(masyu|mashu)/"  # a link
    r"|\d{1,3}x\d{1,3}\w{0,9}:[a-zWB]+$"  # a game ID: '6x6:BiWa'
)
_MASYU_ROW = r"[01 \t]*\.[ \t]*[.01][.01 \t]*$"  # '0 . . 1', with at least one dot
_MAZE_ROW = (
    r"(?:[1-9A-Ca-c.][ |]){0,300}"  # any cells, and then what no Masyu has:
    r"(?:[xX][ |][1-9A-Ca-cxX]"  # an x
    r"|[1-9A-Ca-c.]\|[1-9A-Ca-cxX.])"  # or a wall
)
_SEGMENT_ACROSS = r"[.01 ]*[.01]-[.01]"  # '. 0-.'
_SEGMENTS_DOWN = r"\|[| ]*$"  # '|   |'
_SOLUTION_ROW = r"[.01][- xX]|[1-9A-Cx]{3}"  # '0-.' of a Masyu, or '123' of a maze
_COORDINATES = (
    r"[^\d\n]{0,12}\d{1,3}[ \t,;:]+\d{1,3}[^\d\n]{0,12}"  # 'white 3, 4'
    r"(\d[^\d\n]{0,3})?$"  # perhaps with a digit for the colour
)
_EMPTY_CELLS = r"[,;]|.*[,;\t]{2}"  # a spreadsheet's ',1,0' or '1,,0'

_MAZE_SIZE = r"(?m)^[ \t]*[1-9]\d{0,8}\s{1,9}[1-9]\d{0,8}\s"  # two numbers, anywhere in the file
_START_LENGTH = 100_000  # so much of a file tells what it is
_HOURS = 12
_FEWEST_COORDINATES = 3


class OtherFile(PuzzleError):
    """The file is of another sort than was wanted, and the message says which."""


def looks_like_asp(text: Text) -> bool:
    """Tell whether the text has ASP in it, other than in a remark beside a Masyu."""
    return _has_line(text, _ASP) and not _has_line(text, _MASYU_ROW)


def looks_like_dimacs(text: Text) -> bool:
    """Tell whether the text has the header of a CNF formula."""
    return _has_line(text, _DIMACS)


def has_drawn_solution(text: Text) -> bool:
    """Tell whether some line begins like a row of a solution, whole or partial."""
    return bool(re.search(rf"(?m)^[ \t]*({_SOLUTION_ROW})", text.content))


def explain(text: Text, error: PuzzleError, wanted: str) -> PuzzleError:
    """Return a better error if the file is plainly not what was wanted, or else `error` itself.

    `wanted` is MAZE, MASYU or ANY_PUZZLE.
    """
    if isinstance(error, TooLarge):
        return error
    if not text.filled():
        return text.error(f"the file is empty; expected a {wanted}")
    cause = _what_else_it_is(text, wanted)
    if cause is None:
        return error
    return OtherFile(f"{text.lines[0].where()}: {cause}")


def _what_else_it_is(text: Text, wanted: str) -> str | None:
    start = text.content[:_START_LENGTH]
    if looks_like_dimacs(text):
        return f"this is a DIMACS formula, not a {wanted}"
    if wanted != ANY_PUZZLE and _has_line(text, _OTHER_TOOL):
        return "this is another tool's format; use: puzzlelab convert FILE --to course"
    if wanted == MAZE and looks_like_asp(text):
        return "this is an ASP instance or program; expected a maze drawn as text"
    if wanted == MASYU and looks_like_asp(text):
        return "this is already an ASP instance or program; are the arguments swapped?"
    if _is_only_hours(start):
        return f"this looks like a solution, not a {wanted}"
    if _has_line(text, _SEGMENT_ACROSS) and _has_line(text, _SEGMENTS_DOWN):
        return "this looks like a solution, not a puzzle"

    maze_rows = _count_lines(text, _MAZE_ROW)
    masyu_rows = _count_lines(text, _MASYU_ROW)
    # A maze may have dots and ones too, but past its size it has no 0.
    _, _, after_first_dot = start.partition(".")
    if wanted == MAZE and masyu_rows and not maze_rows and "0" in after_first_dot:
        return "this is no Hour Maze; it looks like Masyu"
    if wanted == MASYU and maze_rows > masyu_rows and re.search(_MAZE_SIZE, start):
        return "this is no Masyu; it looks like an Hour Maze"
    if not masyu_rows and not maze_rows and _is_mostly_coordinates(text):
        return "this is a list of coordinates, not a drawn board"
    return None


def _is_only_hours(content: str) -> bool:
    """Tell whether this is a solved maze: whole sets of twelve hours, with some A, B or C."""
    hours = "".join(content.split())
    if len(hours) % _HOURS != 0 or hours.isdigit():
        return False
    return bool(re.fullmatch("[1-9A-Ca-c]+", hours))


def _is_mostly_coordinates(text: Text) -> bool:
    needed = max(_FEWEST_COORDINATES, len(text.filled()) / 2)
    return _count_lines(text, _COORDINATES) >= needed and not _has_line(text, _EMPTY_CELLS)


def _has_line(text: Text, pattern: str) -> bool:
    return _count_lines(text, pattern) > 0


def _count_lines(text: Text, pattern: str) -> int:
    """Count the lines that begin with the pattern."""
    compiled = re.compile(pattern)
    return sum(1 for line in text.filled() if compiled.match(line.text.lstrip()[:SAMPLE_LENGTH]))
