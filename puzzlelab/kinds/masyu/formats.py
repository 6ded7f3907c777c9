"""Masyu drawn in other ways than the course's, and as ASP facts."""

import csv
import re
from collections.abc import Callable

from masyu import board
from masyu.board import BLACK, WHITE
from puzzlecore.errors import counted
from puzzlecore.loops import untidy_boards
from puzzlecore.text import remarks, rows
from puzzlecore.text.lines import Line, Text
from puzzlelab.kinds import instances
from puzzlelab.kinds.masyu import links, progress, pzprv3
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Clues, Marks
from puzzlelab.reader import Reader

FILE_NAMES = ("masyu{:02}.txt", "solution{:02}.txt")
WRITTEN = ("course", "facts", "puzzlink", "pzprv3", "pearl")
FACTS = r"(?m)(^|\.)[ \t]{0,80}(#const\s+n\b|(black|white)\(\d)"
_JANKO = rows.Alphabet("-wbWB12", "point", "mark", "- for a plain point, w or 1, or b or 2")
_JANKO_CIRCLES = dict.fromkeys("wW1", WHITE) | dict.fromkeys("bB2", BLACK)


def read_course(text: Text) -> Masyu:
    columns, height, clues = board.parse(text)
    return Masyu(columns, height, Clues(clues))


def read_janko(text: Text) -> Masyu:
    """The numbers of rows and columns, then the cells: - plain, w or 1 white, b or 2 black."""
    lines, size, _ = rows.read(text, _JANKO)
    cells = "".join(map(rows.marks_of, lines))
    stated = re.findall(r"(?mi)^[ \t]*(?:size|rows|cols)[ \t]+(\d{1,3})[ \t]*$", text.content)
    is_stated = bool(lines) and set(map(int, stated)) == {len(lines), len(cells) // len(lines)}
    if not (size or is_stated) or "-" not in cells:
        raise [*lines, text.lines[0]][0].error(
            0, "with - for a plain point, the numbers of rows and columns come first"
        )
    if re.search("[12]", cells) and re.search("[wbWB]", cells):
        line = next(line for line in lines if re.search("[12]", line.text))
        line.require(r"wbWB\s-", "stands among letters; expected w and b, or else 1 and 2")
    clues = Clues((p, _JANKO_CIRCLES[mark]) for p, mark in enumerate(cells) if mark != "-")
    return Masyu(len(cells) // len(lines), len(lines), clues)


def read_spreadsheet(text: Text) -> Masyu:
    """Cells between commas, semicolons or tabs. An empty one is a plain point."""
    text.require_short_lines()
    separator = max("\t,;", key=text.content.count)
    raw = zip(text.lines, text.content.split("\n"), strict=True)
    table = {line: cells for line, whole in raw if (cells := _cells(line, whole, separator))}
    table = _without_margins(table)
    if len(table) < 2:
        raise text.error("no puzzle; expected rows of cells")
    for line, cells in table.items():
        if cells and len(cells) != (width := max(map(len, table.values()))):
            raise line.error(len(line.text), f"{counted(len(cells), 'cell')}, {width} expected")
    _require_clear_rows(text, table, separator)
    drawn = [
        " ".join(cell or "." for cell in table[line])
        if line in table
        else " ".join(line.text.split(separator)).rstrip()
        for line in text.lines
    ]
    if not any("." in row for row in drawn):
        raise text.error("no puzzle: every cell holds a circle")
    lines = [line._replace(text=row) for line, row in zip(text.lines, drawn, strict=True)]
    return read_course(text._replace(content="\n".join(drawn), lines=lines))


def _require_clear_rows(text: Text, table: dict[Line, list[str]], separator: str) -> None:
    """Where empty cells are plain points, an empty row may as well be a gap, unless in a square."""
    lines, width = list(table), max(map(len, table.values()))
    if len(lines) == width or all(all(cells) for cells in table.values()):
        return
    above, below = text.lines[: lines[0].number - 1], text.lines[lines[-1].number :]
    doubtful = [lines[0]] * any(line.text for line in above)
    doubtful += [lines[-1]] * any(line.text for line in below)
    doubtful += lines[width : width + 1] * (len(lines) == 2 * width + 1)  # between two squares
    if separator == "\t":  # an editor may have trimmed a row's tabs
        doubtful += [
            line for line in text.lines[len(above) : lines[-1].number] if line not in table
        ]
    for line in doubtful:
        if not line.text.strip(',;"'):
            raise line.error(0, "an empty row may be a gap or plain points; drop it, or write dots")


def _without_margins(table: dict[Line, list[str]]) -> dict[Line, list[str]]:
    """Where every plain point is written as a dot, wholly empty rows and columns are no points."""
    used = {at for cells in table.values() for at, cell in enumerate(cells) if cell}
    kept = {
        line: [cell for at, cell in enumerate(cells) if at in used and any(cells)]
        for line, cells in table.items()
    }
    written = [cell for cells in kept.values() for cell in cells]
    return kept if written.count(".") > 2 and all(written) else table


def _cells(line: Line, whole: str, separator: str) -> list[str] | None:
    marks = untidy_boards.ALPHABET.marks
    if re.fullmatch(r"(?=.*[2-9])\d{1,3}[,;\t]\d{1,3}[,;\s]*", whole) and line.number == 1:
        return None  # the size
    if separator not in whole or remarks.has_word(whole, marks):
        if separator in whole and len(re.findall(f"[{marks}]{separator}", whole)) > 2:
            line.require(
                rf'{marks}\s,;"', f"is no mark; expected {untidy_boards.ALPHABET.expected}"
            )
        return None
    cells = [cell.strip() for cell in next(csv.reader([whole], delimiter=separator))]
    line.require(
        rf'{marks}\s"{separator}', f"is no mark; expected {untidy_boards.ALPHABET.expected}"
    )
    for cell in cells:
        if cell not in ("", *marks):
            raise line.error(max(whole.find(cell), 0), f"{cell[:20]} is not one mark")
    return cells


def read_facts(text: Text) -> Masyu:
    from puzzlecore.loops.segments import Knowledge

    instance = Knowledge([instances.source(text)])
    known = ("black", 1), ("white", 1), ("board_rows", 1), ("size", 1), ("seg", 2)
    instances.require_known(text, instance.program, known, "Masyu", bool(instance.clues))
    text.notes.extend(instance.program.undefined_operations()[:1])
    return Masyu(instance.columns, instance.rows, Clues(instance.clues))


def read_marks(puzzle: Masyu, text: Text) -> Marks:
    """Read a solution or a player's progress."""
    return progress.read(puzzle, text)


def write(puzzle: Masyu, form: str) -> tuple[str, list[str]]:
    writers: dict[str, Callable[[Masyu], str]] = {
        "course": str,
        "facts": Masyu.facts,
        "puzzlink": links.url,
        "pearl": links.game_id,
    }
    if form == "pzprv3":
        return pzprv3.write(puzzle), []
    notes = []
    if puzzle.saved.chosen or puzzle.saved.crossed:
        notes.append(f"left out the player's marks, which {form} cannot hold")
    if form == "pearl" and min(puzzle.columns, puzzle.rows) < 5:
        notes.append("Pearl will refuse this ID: it needs at least 5 columns and 5 rows")
    return writers[form](puzzle), notes


_MARKS = untidy_boards.ALPHABET.marks
READERS = (
    Reader("the course's Masyu", read_course, priority=10, characters=_MARKS),
    Reader("janko.at's Masyu", read_janko, priority=30, characters=_JANKO.marks),
    Reader("a spreadsheet", read_spreadsheet, priority=40, characters=_MARKS + ",;\t"),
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
    Reader("Masyu facts", read_facts, priority=70, signature=FACTS),
)
