"""A board as text, with numbered rows and columns and some places marked."""

from collections.abc import Collection

from puzzlelab.drawing.overlay import Overlay, link_labels
from puzzlelab.drawing.reading_back import SUPPOSING
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Puzzle

_MARGIN = 2  # cells shown on each side of a part of the board
_KEY = "(?) is supposed, (1) and so on follow from it, and ! is where a rule breaks"
_TRAIL_KEY = "#{link} is in each square that step {link} marks"
_STROKES = ("-", "~", "*")  # between two cells, these are drawn on where the gap is wide


def board(puzzle: Puzzle, overlay: Overlay, around: Collection[int] = ()) -> str:
    """Write the whole board, or only the part `around` some cells.

    A place has its letter right after it, or else stands in [brackets]. Two digits leave no
    room for brackets, and get a * instead.
    """
    if overlay.panels:
        suppose, so = overlay.panels
        lines = [f"{suppose.title}: {_KEY}", *_supposition(puzzle, suppose.overlay, around)]
        lines += [_TRAIL_KEY.format(link=trail.link) for trail in suppose.overlay.trails]
        quoted = "".join(f"{SUPPOSING} {line}".rstrip() + "\n" for line in lines)
        return f"{quoted}\n{so.title}:\n{board(puzzle, so.overlay, around)}"

    glyphs = kind_of(puzzle).drawing.glyphs(puzzle, overlay)
    rows = _near([cell // puzzle.columns for cell in around], puzzle.rows)
    columns = _near([cell % puzzle.columns for cell in around], puzzle.columns)

    lines = ["    " + "".join(f"{column + 1:^4}" for column in columns)]
    for row in rows:
        cells = [row * puzzle.columns + column for column in columns]
        line = f"{row + 1:>3} "
        line_below = "    "
        for cell in cells:
            line += _marked(glyphs.cell(cell), overlay.places.get(cell))
            if cell != cells[-1]:
                line += glyphs.link(cell, cell + 1)
            if row != rows[-1]:
                line_below += glyphs.link(cell, cell + puzzle.columns)
                line_below += "#" if cell in overlay.route else " "
        lines.append(line)
        if row != rows[-1]:
            lines.append(line_below)

    if glyphs.below and not around:
        lines += ["", *glyphs.below]
    return "".join(line.rstrip() + "\n" for line in lines)


def _supposition(puzzle: Puzzle, overlay: Overlay, around: Collection[int]) -> list[str]:
    """Write the board of a supposition. It is never read back, so its cells can be wider."""
    kind = kind_of(puzzle)
    glyphs = kind.drawing.glyphs(puzzle, overlay)
    labels = link_labels(overlay, kind.names.cells_of)
    tags = {cells: f"({label})" for cells, label in labels.items()}
    if around:
        around = {*around, *overlay.places, *overlay.broken, *overlay.route}.union(*tags)
    rows = _near([cell // puzzle.columns for cell in around], puzzle.rows)
    columns = _near([cell % puzzle.columns for cell in around], puzzle.columns)

    lines = ["    "]
    for row in rows:
        lines += [f"{row + 1:>3} ", "    "]
    for column in columns:
        entries = [(f"{column + 1:^3}", "", " ")]  # each a glyph, its label, and what follows
        for row in rows:
            cell = row * puzzle.columns + column
            label = overlay.places.get(cell, "")
            if cell in overlay.broken:
                label += "!"
            label += tags.get((cell,), "")
            beside = ""
            if column != columns[-1]:
                label += tags.get((cell, cell + 1), "")
                beside = glyphs.link(cell, cell + 1)
            entries.append((glyphs.cell(cell), label, beside))
            down = (cell, cell + puzzle.columns)
            if row != rows[-1]:
                corner = "".join(f"#{one.link}" for one in overlay.trails if cell in one.route)
                entries.append((glyphs.link(*down), tags.get(down, ""), corner or " "))
        width = max(len(_labelled(glyph, label)) for glyph, label, _ in entries)
        gap = max(len(after) for _, _, after in entries)
        for index, (glyph, label, after) in enumerate(entries):
            filler = after if after in _STROKES else " "
            lines[index] += _labelled(glyph, label, width) + after.ljust(gap, filler)
    return [*lines[:-1], *glyphs.below]


def _labelled(glyph: str, label: str, width: int = 0) -> str:
    """Put a label after a glyph. A stroke or blank at the glyph's end is drawn on to `width`."""
    last = glyph[-1]
    if last.isdigit() or last == "]":
        return (glyph + label).ljust(width)
    return (glyph[:-1] + label).ljust(max(width, len(glyph)), last)


def _near(wanted: list[int], count: int) -> range:
    """Choose the rows, or the columns, to show: those near the wanted ones, or else all."""
    if not wanted:
        return range(count)
    return range(max(0, min(wanted) - _MARGIN), min(count, max(wanted) + _MARGIN + 1))


def _marked(glyph: str, letter: str | None) -> str:
    """Put a letter or brackets into the three characters of a cell."""
    if letter is None:
        return glyph
    if glyph[1:].isdigit():
        return _marked_two_digits(glyph, letter)
    before = glyph[0]
    middle = glyph[1]
    if not letter:
        return f"[{middle}]"
    if before == "[":  # the letter takes the place of the closing bracket
        before = "*"
    return before + middle + letter


def _marked_two_digits(glyph: str, letter: str) -> str:
    """Mark a cell such as ' 12', which has room for only one character besides its digits."""
    if glyph.startswith("?"):  # without this sign it would be read back as written
        return glyph
    digits = glyph[1:]
    return digits + letter if letter else f"*{digits}"
