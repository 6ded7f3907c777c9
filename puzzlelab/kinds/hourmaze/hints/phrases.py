"""Small phrases that the sentences about an Hour Maze share."""

from collections.abc import Sequence

from puzzlelab.hints.steps import Scene, listed
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates
from puzzlelab.kinds.hourmaze.hints.grounds import Grounds
from puzzlelab.kinds.hourmaze.hints.hoursets import ALL_HOURS, EVEN_HOURS, ODD_HOURS, hours_in
from puzzlelab.kinds.hourmaze.hints.workings import Note, Reach, struck_grounds, within

COUNT_RULE = 1
NEIGHBOUR_RULE = 2

_MOST_CELLS = 12  # a longer list of cells names only the first few
_FIRST_FEW = 6
_MOST_HOURS = 6  # of a larger set, the missing hours are named
_TIMES = {0: "never", 1: "once", 2: "twice"}


def the_hour_at(board: Candidates, cell: int, scene: Scene) -> str:
    """Return words such as "the 4 at Q"."""
    return f"the {board.written[cell]} at {scene.letter(cell)}"


def still_needed(board: Candidates, hour: int) -> str:
    """Return words such as "4 is needed twice more"."""
    return f"{hour} is needed {how_often(board.missing(hour))} more"


def how_often(number: int) -> str:
    """Return words such as "once" or "3 times"."""
    return _TIMES.get(number, f"{number} times")


def either(hours: int) -> str:
    """Return a set of hours as in "2, 4 or 6"."""
    return listed([str(hour) for hour in hours_in(hours)], "or")


def hours_are(hours: Sequence[int]) -> str:
    """Return words such as "4 is" or "4 and 6 are"."""
    verb = "is" if len(hours) == 1 else "are"
    return f"{listed([str(hour) for hour in hours])} {verb}"


def named(cells: Sequence[int], scene: Scene) -> str:
    """List cells by their letters."""
    if len(cells) <= _MOST_CELLS:
        return listed([scene.letter(cell) for cell in cells])
    letters = [scene.letter(cell) for cell in cells[:_FIRST_FEW]]
    return listed([*letters, f"{len(cells) - _FIRST_FEW} more cells"])


def obstacles_in(grounds: Grounds, scene: Scene) -> str:
    """Return words such as "11, which is used up, or 4 at R, which is ruled out"."""
    phrases = []
    if grounds.used_up:
        verb = "is" if len(grounds.used_up) == 1 else "are"
        hours = listed([str(hour) for hour in grounds.used_up], "or")
        phrases.append(f"{hours}, which {verb} used up")
    if grounds.ruled_out:
        verb = "is" if len(grounds.ruled_out) == 1 else "are"
        pairs = [f"{hour} at {scene.letter(cell)}" for cell, hour in grounds.ruled_out]
        phrases.append(f"{listed(pairs, 'or')}, which {verb} ruled out")
    return ", or ".join(phrases)


def steps_from(distance: int, source: str) -> str:
    """Return words such as "next to Q" or "3 steps from the 4 at Q"."""
    return f"next to {source}" if distance == 1 else f"{distance} steps from {source}"


def struck_at(cell: int, grounds: Grounds, scene: Scene) -> list[str]:
    """Return clauses for the hours that are used up, and for those ruled out at this cell."""
    clauses = []
    if grounds.used_up:
        clauses.append(f"{hours_are(grounds.used_up)} used up")
    if grounds.ruled_out:
        hours = [hour for _, hour in grounds.ruled_out]
        clauses.append(f"{hours_are(hours)} ruled out at {scene.letter(cell)}")
    return clauses


def whereabouts(board: Candidates, reaches: Sequence[Reach], scene: Scene) -> str:
    """Return words such as "next to the 4 at Q and 2 steps from R"."""
    phrases = []
    for reach in reaches:
        if reach.is_written:
            source = the_hour_at(board, reach.cell, scene)
        else:
            source = scene.letter(reach.cell)
        phrases.append(steps_from(reach.distance, source))
    return listed(phrases)


def tell_note(board: Candidates, note: Note, scene: Scene) -> str:
    """Return words such as "R is next to the 1 at Q, hence 2 or 12, but 12 is used up"."""
    name = scene.letter(note.cell)
    grounds = struck_grounds(board, note.cell, note.struck)
    struck = " and ".join(struck_at(note.cell, grounds, scene))
    if not note.reaches:
        if grounds.used_up:
            return f"{name} is not {either(note.struck)}, as {struck}"
        return struck
    where = whereabouts(board, note.reaches, scene)
    clause = f"{name} is {where}, {_hence(within(note.reaches))}"
    return f"{clause}, but {struck}" if struck else clause


def _hence(hours: int) -> str:
    """Return words such as "hence 2 or 12" or "hence odd"."""
    if not hours:
        return "which no hour fits"
    if hours == ODD_HOURS:
        return "hence odd"
    if hours == EVEN_HOURS:
        return "hence even"
    if hours.bit_count() > _MOST_HOURS:
        return f"hence not {either(ALL_HOURS & ~hours)}"
    return f"hence {either(hours)}"
