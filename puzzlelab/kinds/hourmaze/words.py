"""The steps of an Hour Maze in words."""

from collections.abc import Sequence

from hourmaze import HOURS
from puzzlecore.errors import counted
from puzzlelab.kinds.hourmaze import techniques as t
from puzzlelab.kinds.hourmaze.candidates import Candidates
from puzzlelab.kinds.hourmaze.corridors import find_corridors
from puzzlelab.kinds.hourmaze.hoursets import (
    ALL_HOURS,
    BIT,
    EVEN_HOURS,
    NO_HOURS,
    ODD_HOURS,
    hours_in,
)
from puzzlelab.kinds.hourmaze.limits import Limit, allowed_by, find_limits
from puzzlelab.reasoning.scene import Scene, listed
from puzzlelab.reasoning.steps import Step
from puzzlelab.reasoning.wording import Description

_COUNT_RULE = 1
_NEIGHBOUR_RULE = 2

_MOST_CELLS = 12  # a longer list of cells names only the first few
_FIRST_FEW = 6
_MOST_COUNTS = 4  # in the summary of a supposition

_TIMES = {0: "never", 1: "once", 2: "twice"}
_COUNTS_IN_BRIEF = {
    t.USED_UP: "{} is used up",
    t.LAST_PLACES: "{} takes its last places",
    t.SUPPLY: "the corridors can only just supply {}",
    t.CLAIMED: "corridors claim every {}",
}


def state_fact(board: Candidates, fact: int, scene: Scene) -> str:
    """Say that a cell holds an hour, or does not, and show its candidates."""
    cell, hour = board.pair(fact)
    scene.candidates.setdefault(cell, hours_in(board.options[cell]))
    verb = "is" if fact > 0 else "is not"
    return f"{scene.letter(cell)} {verb} {hour}"


def describe(board: Candidates, step: Step, scene: Scene, before: Candidates) -> Description:
    """Describe a step, and mark in the scene its cells and the candidates that it rests on."""
    if step.reason == t.ONLY_HOUR:
        return _only_hour(board, step.site, scene)
    if step.reason == t.NO_HOUR:
        return _no_hour(board, step.site, scene)

    hour = -step.site
    if step.reason == t.USED_UP:
        return Description("Used up", f"{hour} is used up", _COUNT_RULE)
    if step.reason == t.TOO_OFTEN:
        return Description("", f"{hour} is used more than {_times(board.copies)}", _COUNT_RULE)
    _show_candidates(before, scene)
    if step.reason in (t.SUPPLY, t.CLAIMED):
        return _by_corridors(board, step, scene)
    return _by_places(board, step, scene, before)


def summarise(board: Candidates, steps: Sequence[Step], scene: Scene) -> str:
    """Name the counts among the steps. The hours that they write are shown on the board."""
    _show_candidates(board, scene)
    counts = []
    for step in steps:
        if step.reason in _COUNTS_IN_BRIEF:
            counts.append(_COUNTS_IN_BRIEF[step.reason].format(-step.site))
    if len(counts) > _MOST_COUNTS:
        more = counted(len(counts) - _MOST_COUNTS, "more count")
        counts = [*counts[:_MOST_COUNTS], f"{more} follow"]

    clauses = []
    if any(fact > 0 for step in steps for fact in step.facts):
        clauses.append("the hours marked ? follow")
    if counts:
        clauses.append(listed(counts))
    return ", as ".join(clauses)


def is_worth_showing(step: Step) -> bool:
    """Show no obvious step: that an hour is used up is plain from the board."""
    return False


# Steps at one cell.


def _only_hour(board: Candidates, cell: int, scene: Scene) -> Description:
    """Describe why a cell has one candidate left."""
    left = board.options[cell]
    why = _why_only(board, cell, left, scene)
    return why._replace(clause=f"{why.clause}, so {scene.letter(cell)} is {_either(left)}")


def _no_hour(board: Candidates, cell: int, scene: Scene) -> Description:
    """Describe why a cell has no candidate left, not even an hour that is written there."""
    if hour := board.written[cell]:
        why = _why_only(board, cell, ALL_HOURS & ~BIT[hour], scene).clause
        return Description("", f"{why}, so its {hour} does not fit", _NEIGHBOUR_RULE)
    why = _why_only(board, cell, NO_HOURS, scene).clause
    return Description("", f"{why}, so no hour fits there", _NEIGHBOUR_RULE)


def _why_only(board: Candidates, cell: int, left: int, scene: Scene) -> Description:
    """Give the reasons, without the conclusion, why no hours but those `left` fit at a cell."""
    name = scene.letter(cell)
    limits = find_limits(board, cell, left)
    struck = hours_in(allowed_by(limits) & ~left)
    used_up = [hour for hour in struck if board.missing(hour) <= 0]
    ruled_out = [hour for hour in struck if hour not in used_up]

    clauses = []
    if limits:
        clauses.append(f"{name} is {listed([_limit(board, limit, scene) for limit in limits])}")
    if used_up:
        clauses.append(f"{_hours_are(used_up)} used up")
    if ruled_out:
        clauses.append(f"{_hours_are(ruled_out)} ruled out at {name}")

    if any(limit.is_parity for limit in limits):
        technique = "Odd and even"
    elif any(limit.distance is None for limit in limits):
        technique = "A neighbour's candidates"
    elif used_up:
        technique = "Used up"
    elif ruled_out:
        technique = "Last candidate"
    else:
        technique = "Distance"
    return Description(technique, ", and ".join(clauses), _NEIGHBOUR_RULE)


def _limit(board: Candidates, limit: Limit, scene: Scene) -> str:
    """Return a limit as words that follow "P is"."""
    there = scene.letter(limit.cell)
    if limit.distance is None:
        options = board.options[limit.cell]
        scene.candidates.setdefault(limit.cell, hours_in(options))
        return f"next to {there}, which is {_either(options)}"
    source = f"the {board.written[limit.cell]} at {there}"
    if limit.is_parity:
        parity = "odd" if limit.allows == ODD_HOURS else "even"
        return f"{limit.distance} steps from {source}, and hence {parity}"
    if limit.distance == 1:
        return f"next to {source}"
    return f"{limit.distance} steps from {source}"


# Steps by the count of an hour.


def _by_places(board: Candidates, step: Step, scene: Scene, before: Candidates) -> Description:
    """Describe an hour that has just enough places left, or too few."""
    hour = -step.site
    needed = _needed(board, hour)
    lost = [cell for cell in before.places(hour) if not board.options[cell] & BIT[hour]]
    if lost:
        needed += f", no longer fits at {_named(lost, scene)},"
    places = board.places(hour)
    names = _named(places, scene)

    if step.reason == t.TOO_FEW:
        where = f"only at {names}" if places else "nowhere"
        return Description("", f"{needed} and fits {where}", _COUNT_RULE)

    # If the hour fits wherever its parity does, then parity is the simpler reason.
    parity = "odd" if hour % 2 else "even"
    alike = ODD_HOURS if hour % 2 else EVEN_HOURS
    if not lost and places == [cell for cell in board.empty_cells() if board.options[cell] & alike]:
        clause = (
            "odd and even hours alternate along a corridor, so of the empty cells only "
            f"{names} can be {parity}. {needed}, so it goes there"
        )
        return Description("Odd and even", clause, _COUNT_RULE)
    clause = f"{needed} and fits only at {names}, so it goes there"
    return Description("Last places", clause, _COUNT_RULE)


def _by_corridors(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe a step from how often each corridor can, or must, hold an hour."""
    hour = -step.site
    shares = []
    for corridor in find_corridors(board):
        share = corridor.most[hour] if step.reason == t.SUPPLY else corridor.fewest[hour]
        if share:
            first = next(cell for cell in corridor.cells if board.options[cell] & BIT[hour])
            shares.append(f"{_times(share)} around {scene.letter(first)}")

    needed = _needed(board, hour)
    if step.reason == t.CLAIMED:
        clause = (
            f"{needed}. However they are filled, corridors hold it {listed(shares)}, "
            "so no other corridor does"
        )
        return Description("Claimed by corridors", clause, _COUNT_RULE)
    (fact,) = step.facts
    cell, held = board.pair(fact)
    clause = (
        f"{needed}. Corridors can supply it at most {listed(shares)}. "
        f"Each must give all it can, so {scene.letter(cell)} is {held}"
    )
    return Description("A corridor's supply", clause, _COUNT_RULE)


def _show_candidates(board: Candidates, scene: Scene) -> None:
    """Show the candidates of all empty cells, without the hours that are used up."""
    still_needed = sum(BIT[hour] for hour in HOURS if board.missing(hour) > 0)
    for cell in board.empty_cells():
        scene.candidates.setdefault(cell, hours_in(board.options[cell] & still_needed))


# Small phrases.


def _needed(board: Candidates, hour: int) -> str:
    """Return words such as "4 is needed twice more"."""
    return f"{hour} is needed {_times(board.missing(hour))} more"


def _times(number: int) -> str:
    """Return words such as "once" or "3 times"."""
    return _TIMES.get(number, f"{number} times")


def _either(hours: int) -> str:
    """Return a set of hours as in "2, 4 or 6"."""
    return listed([str(hour) for hour in hours_in(hours)], "or")


def _hours_are(hours: Sequence[int]) -> str:
    """Return words such as "4 is" or "4 and 6 are"."""
    verb = "is" if len(hours) == 1 else "are"
    return f"{listed([str(hour) for hour in hours])} {verb}"


def _named(cells: Sequence[int], scene: Scene) -> str:
    """List cells by their letters."""
    if len(cells) <= _MOST_CELLS:
        return listed([scene.letter(cell) for cell in cells])
    letters = [scene.letter(cell) for cell in cells[:_FIRST_FEW]]
    return listed([*letters, f"{len(cells) - _FIRST_FEW} more cells"])
