"""The files of Masyu: which formats there are, and the readers that need no module of their own."""

import re
from collections.abc import Callable

from masyu import board
from masyu.board import BLACK, WHITE
from puzzlecore import other_files
from puzzlecore.masyu import untidy_boards
from puzzlecore.masyu.segments import EXPECTED, Knowledge
from puzzlecore.text import rows
from puzzlecore.text.lines import Text
from puzzlelab.kind import Reader
from puzzlelab.kinds import asp_files
from puzzlelab.kinds.masyu.formats import grids, links, progress, pzprv3
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks

FILE_NAMES = ("masyu{:02}.txt", "solution{:02}.txt")
WRITTEN = ("course", "facts", "puzzlink", "pzprv3", "pearl")

# '#const n' or a circle such as 'white(7', at the start of a line or after another fact.
_FACTS = r"(?m)(^|\.)[ \t]{0,80}(#const\s+n\b|(black|white)\(\d)"
_INSTANCE_WORDS = asp_files.InstanceWords(
    "Masyu",
    facts=EXPECTED.facts,
    output="seg/2",
    added=("size/1",),
    pooled="points",
)
_JANKO = rows.Alphabet(
    marks="-wbWB12",
    place="point",
    mark="mark",
    expected="- for a plain point, w or 1, or b or 2",
    never_remark=other_files.PART_OF_A_BOARD,
)
_JANKO_CIRCLES = dict.fromkeys("wW1", WHITE) | dict.fromkeys("bB2", BLACK)
_JANKO_SIDE = r"(?mi)^[ \t]*(?:size|rows|cols)[ \t]+(\d{1,3})[ \t]*$"  # a line such as 'size 6'
_SMALLEST_PEARL_SIDE = 5


def read_course(text: Text) -> Masyu:
    """Read the course's format, tidy or not."""
    parsed = board.parse(text)
    return Masyu(parsed.columns, parsed.rows, Clues(parsed.clues))


def read_janko(text: Text) -> Masyu:
    """Read the size, rows first, and then the points: - plain, w or 1 white, b or 2 black."""
    found = rows.read(text, _JANKO)
    lines = found.lines
    # Without its size, a board of - and 1 could as well be the course's, where 1 is black.
    no_size = "with - for a plain point, the numbers of rows and columns come first"
    if not lines:
        raise text.error(no_size)
    points = "".join(map(rows.marks_of, lines))
    height = len(lines)
    columns = len(points) // height
    stated_sides = {int(side) for side in re.findall(_JANKO_SIDE, text.content)}
    has_size = bool(found.size) or stated_sides == {columns, height}
    if not has_size or "-" not in points:
        raise lines[0].error(0, no_size)
    if re.search("[wbWB]", points):
        for line in lines:
            line.require(r"wbWB\s-", "stands among letters; expected w and b, or else 1 and 2")
    clues = {point: _JANKO_CIRCLES[mark] for point, mark in enumerate(points) if mark != "-"}
    return Masyu(columns, height, Clues(clues))


def read_spreadsheet(text: Text) -> Masyu:
    """Read cells between commas, semicolons or tabs."""
    return read_course(grids.as_course(text))


def read_facts(text: Text) -> Masyu:
    """Read an ASP instance back."""
    instance = Knowledge([asp_files.source(text)])
    asp_files.require_known(text, instance.program, _INSTANCE_WORDS, is_whole=bool(instance.clues))
    text.notes.extend(instance.program.undefined_operations()[:1])
    return Masyu(instance.columns, instance.rows, Clues(instance.clues))


def read_marks(puzzle: Masyu, text: Text) -> Marks:
    """Read a solution or a player's progress."""
    return progress.read(puzzle, text)


def write(puzzle: Masyu, form: str) -> tuple[str, list[str]]:
    """Write the puzzle in one of the formats in WRITTEN. Also return notes on what that loses."""
    if form == "pzprv3":
        return pzprv3.write(puzzle), []
    writers: dict[str, Callable[[Masyu], str]] = {
        "course": str,
        "facts": Masyu.facts,
        "puzzlink": links.url,
        "pearl": links.game_id,
    }
    notes = []
    if puzzle.saved.chosen or puzzle.saved.crossed:
        notes.append(f"left out the player's marks, which {form} cannot hold")
    least = _SMALLEST_PEARL_SIDE
    if form == "pearl" and min(puzzle.columns, puzzle.rows) < least:
        notes.append(
            f"Pearl will refuse this ID: it needs at least {least} columns and {least} rows"
        )
    return writers[form](puzzle), notes


_MARKS = untidy_boards.ALPHABET.marks
READERS = (
    Reader("the course's Masyu", read_course, priority=10, characters=_MARKS),
    Reader("janko.at's Masyu", read_janko, priority=30, characters=_JANKO.marks),
    Reader("a spreadsheet", read_spreadsheet, priority=40, characters=_MARKS + grids.SEPARATORS),
    Reader(
        "a link or game ID",
        links.read,
        priority=90,  # last, as a file of any other format may cite a link
        signature=links.SIGNATURE,
        suffixes=(".url", ".id"),
        inline=links.INLINE,
        may_be_title=True,
    ),
    Reader("pzprv3", pzprv3.read, priority=50, signature=pzprv3.SIGNATURE, suffixes=(".pzprv3",)),
    Reader(
        "Pearl's saved game",
        links.read_saved_game,
        priority=60,
        signature=links.SAVED_GAME_SIGNATURE,
        suffixes=(".sav",),
    ),
    Reader("Masyu facts", read_facts, priority=70, signature=_FACTS),
)
