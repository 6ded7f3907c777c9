"""The steps of an Hour Maze in words, each with its premises.

A sentence never cites a candidate. It cites what the candidate comes from: see grounds.py, and
workings.py for the way from there.
"""

from collections.abc import Sequence

from puzzlelab.hints.steps import Description, Scene, Step, listed
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.hints.grounds import Grounds, copies_of, in_order
from puzzlelab.kinds.hourmaze.hints.hoursets import (
    ALL_HOURS,
    BIT,
    EVEN_HOURS,
    NO_HOURS,
    ODD_HOURS,
    hours_in,
)
from puzzlelab.kinds.hourmaze.hints.limits import (
    Limit,
    allowed_by,
    find_limits,
    find_written_limits,
)
from puzzlelab.kinds.hourmaze.hints.phrases import (
    either,
    how_often,
    steps_from,
    struck_at,
    tell_note,
    the_hour_at,
    whereabouts,
)
from puzzlelab.kinds.hourmaze.hints.workings import Working

_MOST_NOTES_WITHIN = 1  # a sentence; more notes on other cells are listed below it


def describe_used_up(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe an hour that is written as often as it may be."""
    return Description(f"{step.value} is used up", in_order(copies_of(board, step.value)))


def describe_too_often(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe an hour that is written too often."""
    clause = f"{step.value} is used more than {how_often(board.copies)}"
    return Description(clause, in_order(copies_of(board, step.value)))


# Steps at one cell.


def describe_only_hour(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe why a cell has one candidate left."""
    cell = step.site
    name = scene.letter(cell)
    left = board.options[cell]
    if why := _by_distance(board, cell, left, scene):
        return why._replace(clause=f"{why.clause}, so {name} is {either(left)}")
    why = _by_ways(board, cell, left, scene)
    return why._replace(clause=f"{why.clause}; so {name} is {either(left)}")


def describe_no_hour(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe why a cell has no candidate left, not even an hour that is written there."""
    cell = step.site
    name = scene.letter(cell)
    hour = board.written[cell]
    left = ALL_HOURS & ~BIT[hour] if hour else NO_HOURS
    lines: tuple[str, ...] = ()
    if why := _by_distance(board, cell, left, scene):
        ending = f"its {hour} does not fit" if hour else "no hour fits there"
        clause = f"{why.clause}, so {ending}"
        premises = set(why.premises)
    else:
        working = Working(board, {cell: ALL_HOURS & ~left})
        ending_note = working.explain(cell, ALL_HOURS & ~left)
        lines = tuple(tell_note(board, note, scene) for note in [*working.notes, ending_note])
        opening = f"the {hour} at {name} does not fit" if hour else f"no hour fits at {name}"
        clause = f"{opening}, as worked out below"
        premises = working.grounds().facts(board)
    if hour:
        premises.add(holds(cell, hour))
    return Description(clause, in_order(premises), working=lines)


def _by_distance(board: Candidates, cell: int, left: int, scene: Scene) -> Description | None:
    """Say why only the hours `left` fit at a cell, if no other empty cell need be looked at."""
    limits = find_limits(board, cell, left)
    if any(limit.distance is None for limit in limits):
        return None
    grounds = _grounds_at(board, cell, limits, allowed_by(limits) & ~left)
    clauses = struck_at(cell, grounds, scene)
    if limits:
        clauses.insert(0, _distances(board, cell, limits, scene))

    if any(limit.is_parity for limit in limits):
        technique = "Odd and even"
    elif grounds.used_up:
        technique = "Used up"
    elif grounds.ruled_out:
        technique = "Last candidate"
    else:
        technique = "Distance"
    premises = in_order(grounds.facts(board))
    return Description(", and ".join(clauses), premises, name=technique)


def _by_ways(board: Candidates, cell: int, left: int, scene: Scene) -> Description:
    """Say which hours the distances allow at a cell, and what bars the way to all but `left`."""
    name = scene.letter(cell)
    limits = find_written_limits(board, cell, left)
    allowed = allowed_by(limits)
    used_up = sum(BIT[hour] for hour in hours_in(allowed) if board.missing(hour) <= 0)
    struck = board.struck[cell] | used_up
    at_the_cell = _grounds_at(board, cell, limits, allowed & ~left & struck)
    premises = at_the_cell.facts(board)
    clauses = struck_at(cell, at_the_cell, scene)
    if limits:
        opening = _distances(board, cell, limits, scene)
        if allowed not in (ODD_HOURS, EVEN_HOURS):  # that much the distances say themselves
            opening += f", hence {either(allowed)}"
        clauses.insert(0, opening)

    barred = allowed & ~left & ~struck
    technique = "Used up" if at_the_cell.used_up else "Last candidate"
    lines: tuple[str, ...] = ()
    if barred:
        technique = "No way through"
        working = Working(board, {cell: barred})
        ending = working.explain(cell, barred)
        notes = [tell_note(board, note, scene) for note in working.notes]
        where = whereabouts(board, ending.reaches, scene)
        notes.append(f"{name} is {where}, so it cannot be {either(barred)}")
        if len(working.notes) <= _MOST_NOTES_WITHIN:
            clauses += notes
        else:
            clauses.append(f"as worked out below, {name} cannot be {either(barred)}")
            lines = tuple(notes)
        premises |= working.grounds().facts(board)
    clause = "; ".join(clauses)
    return Description(clause, in_order(premises), working=lines, name=technique)


def _grounds_at(board: Candidates, cell: int, limits: Sequence[Limit], struck: int) -> Grounds:
    """Return as grounds the written hours of these limits, and a set of hours struck at a cell."""
    used_up = [hour for hour in hours_in(struck) if board.missing(hour) <= 0]
    ruled_out = [(cell, hour) for hour in hours_in(struck) if hour not in used_up]
    return Grounds([limit.cell for limit in limits], used_up, ruled_out)


def _distances(board: Candidates, cell: int, limits: Sequence[Limit], scene: Scene) -> str:
    """Return words such as "P is next to the 4 at Q and 2 steps from the 7 at R"."""
    phrases = []
    for limit in limits:
        source = the_hour_at(board, limit.cell, scene)
        if limit.is_parity:
            parity = "odd" if limit.allows == ODD_HOURS else "even"
            phrases.append(f"{limit.distance} steps from {source}, and hence {parity}")
        elif limit.distance:
            phrases.append(steps_from(limit.distance, source))
    return f"{scene.letter(cell)} is {listed(phrases)}"
