"""Running anyone's drawing program as the course's display.py does, with n and size/1."""

import os
from collections.abc import Callable, Sequence

from puzzlecore import grid
from puzzlecore.asp import slips, sources
from puzzlecore.asp.program import GRID_OPTIONS, Program
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.masyu.segments import EXPECTED, INSTANCE, SIZE_GUARD, SizeGuard, circles
from puzzlecore.picture import language
from puzzlecore.picture.shapes import Picture

_COURSE_SIZE = os.path.join(os.path.dirname(__file__), "course_size.lp")


def draw(given: Sequence[Source], note: Callable[[str], None] = lambda _line: None) -> Picture:
    """Return the picture in the first answer set of these programs. `note` gets the warnings."""
    added = [language.theory(), sources.read(_COURSE_SIZE), sources.read(SIZE_GUARD)]
    program = Program([*given, *added], GRID_OPTIONS)
    parts = ["base", "display"]
    n = program.constant("n")
    if n is not None:
        if n > grid.MAX_SIDE and _derives(given, "seg/2"):  # only then is n a board's side
            grid.check_size(n, n, slips.where_defined(program, "n"))
        if _lacks_size(given):
            parts.append("course_size")
    guard = SizeGuard(program)
    program.ground(parts, guard)

    for slip in slips.notes(program, given, EXPECTED, [language.theory()]):
        note(slip)
    if n is not None and any(program.control.symbolic_atoms.by_signature("seg", 2)):  # a Masyu
        try:
            circles(program, n, n if guard.rows is None else guard.rows)
        except PuzzleError as fault:  # only a note, since a drawing may number points its own way
            note(str(fault))
    return language.picture_of(program, given, note, INSTANCE)


def _lacks_size(given: Sequence[Source]) -> bool:
    """Tell whether the programs may use size/1 without deriving it."""
    # A program without the word cannot use it, which spares most of them the slow test.
    has_word = any("size" in source.text for source in sources.with_includes(given))
    return has_word and not _derives(given, "size/1")


def _derives(given: Sequence[Source], predicate: str) -> bool:
    return any(head.predicate == predicate for head in slips.survey(given).heads)
