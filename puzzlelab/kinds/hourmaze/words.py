"""The steps of an Hour Maze in words, each with its premises.

A sentence never cites a candidate. It cites what the candidate comes from: see grounds.py.
"""

from collections.abc import Sequence

from puzzlecore.errors import counted
from puzzlelab.kinds.hourmaze import techniques as t
from puzzlelab.kinds.hourmaze.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.corridors import Corridor, Filling, find_corridors
from puzzlelab.kinds.hourmaze.grounds import Grounds, copies_of, find_grounds
from puzzlelab.kinds.hourmaze.hoursets import (
    ALL_HOURS,
    BIT,
    EVEN_HOURS,
    NO_HOURS,
    ODD_HOURS,
    hours_in,
)
from puzzlelab.kinds.hourmaze.limits import Limit, allowed_by, find_limits, find_written_limits
from puzzlelab.reasoning.scene import Scene, listed
from puzzlelab.reasoning.steps import Step
from puzzlelab.reasoning.wording import Description

_COUNT_RULE = 1
_NEIGHBOUR_RULE = 2

_MOST_CELLS = 12  # a longer list of cells names only the first few
_FIRST_FEW = 6
_MOST_SOURCES = 4  # written hours that a count names one by one
_MOST_CASES = 8  # fillings of a corridor that are listed
_MOST_COUNTS = 4  # in the summary of a supposition

_TIMES = {0: "never", 1: "once", 2: "twice"}
_COUNTS_IN_BRIEF = {
    t.USED_UP: "{} is used up",
    t.LAST_PLACES: "{} takes its last places",
    t.SUPPLY: "the corridors can only just supply {}",
    t.CLAIMED: "corridors claim every {}",
}


def state_fact(board: Candidates, fact: int, scene: Scene) -> str:
    """Say that a cell holds an hour, or does not."""
    cell, hour = board.pair(fact)
    verb = "is" if fact > 0 else "is not"
    return f"{scene.letter(cell)} {verb} {hour}"


def describe(board: Candidates, step: Step, scene: Scene, before: Candidates) -> Description:
    """Describe a step with its premises, and letter its cells in the scene."""
    if step.reason == t.ONLY_HOUR:
        return _only_hour(board, step.site, scene)
    if step.reason == t.NO_HOUR:
        return _no_hour(board, step.site, scene)
    if step.reason == t.SUPPLY:
        return _supply(board, step, scene)
    if step.reason == t.CLAIMED:
        return _claimed(board, -step.site, scene)

    hour = -step.site
    copies = _in_order(copies_of(board, hour))
    if step.reason == t.USED_UP:
        return Description("Used up", f"{hour} is used up", _COUNT_RULE, copies)
    if step.reason == t.TOO_OFTEN:
        clause = f"{hour} is used more than {_times(board.copies)}"
        return Description("", clause, _COUNT_RULE, copies)
    return _by_places(board, step, scene)


def summarise(board: Candidates, steps: Sequence[Step], scene: Scene) -> str:
    """Name the counts among the steps. The hours that they write are shown on the board."""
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
    name = scene.letter(cell)
    left = board.options[cell]
    if why := _by_distance(board, cell, left, scene):
        return why._replace(clause=f"{why.clause}, so {name} is {_either(left)}")
    why = _by_ways(board, cell, left, scene)
    return why._replace(clause=f"{why.clause}; so {name} is {_either(left)}")


def _no_hour(board: Candidates, cell: int, scene: Scene) -> Description:
    """Describe why a cell has no candidate left, not even an hour that is written there."""
    name = scene.letter(cell)
    hour = board.written[cell]
    left = ALL_HOURS & ~BIT[hour] if hour else NO_HOURS
    if why := _by_distance(board, cell, left, scene):
        ending = f"its {hour} does not fit" if hour else "no hour fits there"
        clause = f"{why.clause}, so {ending}"
        premises = set(why.premises)
    else:
        grounds = find_grounds(board, {cell: ALL_HOURS & ~left})
        opening = f"the {hour} at {name} does not fit" if hour else f"no hour fits at {name}"
        clause = f"{opening}: {_no_way(board, grounds, scene)}"
        premises = grounds.facts(board)
    if hour:
        premises.add(holds(cell, hour))
    return Description("", clause, _NEIGHBOUR_RULE, _in_order(premises))


def _by_distance(board: Candidates, cell: int, left: int, scene: Scene) -> Description | None:
    """Say why only the hours `left` fit at a cell, if no other empty cell need be looked at."""
    limits = find_limits(board, cell, left)
    if any(limit.distance is None for limit in limits):
        return None
    grounds = _grounds_at(board, cell, limits, allowed_by(limits) & ~left)
    clauses = _struck_at(cell, grounds, scene)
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
    premises = _in_order(grounds.facts(board))
    return Description(technique, ", and ".join(clauses), _NEIGHBOUR_RULE, premises)


def _by_ways(board: Candidates, cell: int, left: int, scene: Scene) -> Description:
    """Say which hours the distances allow at a cell, and what bars the way to all but `left`."""
    name = scene.letter(cell)
    limits = find_written_limits(board, cell, left)
    allowed = allowed_by(limits)
    used_up = sum(BIT[hour] for hour in hours_in(allowed) if board.missing(hour) <= 0)
    struck = board.struck[cell] | used_up
    at_the_cell = _grounds_at(board, cell, limits, allowed & ~left & struck)
    premises = at_the_cell.facts(board)
    clauses = _struck_at(cell, at_the_cell, scene)
    if limits:
        clauses.insert(0, f"{_distances(board, cell, limits, scene)}, hence {_either(allowed)}")

    barred: dict[str, int] = {}  # the hours that share each reason
    for hour in hours_in(allowed & ~left & ~struck):
        grounds = find_grounds(board, {cell: BIT[hour]})
        premises |= grounds.facts(board)
        reason = _no_way(board, grounds, scene)
        barred[reason] = barred.get(reason, NO_HOURS) | BIT[hour]
    for reason, hours in barred.items():
        clauses.append(f"{name} cannot be {_either(hours)}: {reason}")
    return Description("No way through", "; ".join(clauses), _NEIGHBOUR_RULE, _in_order(premises))


def _grounds_at(board: Candidates, cell: int, limits: Sequence[Limit], struck: int) -> Grounds:
    """Return as grounds the written hours of these limits, and a set of hours struck at a cell."""
    used_up = [hour for hour in hours_in(struck) if board.missing(hour) <= 0]
    ruled_out = [(cell, hour) for hour in hours_in(struck) if hour not in used_up]
    return Grounds([limit.cell for limit in limits], used_up, ruled_out)


def _struck_at(cell: int, grounds: Grounds, scene: Scene) -> list[str]:
    """Return clauses for the hours that are used up, and for those ruled out at this cell."""
    clauses = []
    if grounds.used_up:
        clauses.append(f"{_hours_are(grounds.used_up)} used up")
    if grounds.ruled_out:
        hours = [hour for _, hour in grounds.ruled_out]
        clauses.append(f"{_hours_are(hours)} ruled out at {scene.letter(cell)}")
    return clauses


def _distances(board: Candidates, cell: int, limits: Sequence[Limit], scene: Scene) -> str:
    """Return words such as "P is next to the 4 at Q and 2 steps from the 7 at R"."""
    phrases = []
    for limit in limits:
        source = _written(board, limit.cell, scene)
        if limit.is_parity:
            parity = "odd" if limit.allows == ODD_HOURS else "even"
            phrases.append(f"{limit.distance} steps from {source}, and hence {parity}")
        elif limit.distance == 1:
            phrases.append(f"next to {source}")
        else:
            phrases.append(f"{limit.distance} steps from {source}")
    return f"{scene.letter(cell)} is {listed(phrases)}"


def _no_way(board: Candidates, grounds: Grounds, scene: Scene) -> str:
    """Return words such as "the way from the 1 at Q would pass 11, which is used up"."""
    sources = listed([_written(board, cell, scene) for cell in grounds.written])
    obstacles = _obstacles(grounds, scene)
    if not obstacles:
        if len(grounds.written) == 1:
            return f"no way leads there from {sources}"
        return f"no way from there fits {sources} at once"
    if not grounds.written:
        return f"any way from there would pass {obstacles}"
    if len(grounds.written) == 1:
        return f"the way from {sources} would pass {obstacles}"
    return f"a way that fits {sources} would pass {obstacles}"


def _obstacles(grounds: Grounds, scene: Scene) -> str:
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


# Steps by the count of an hour.


def _by_places(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe an hour that has just enough places left, or too few."""
    hour = -step.site
    needed = _needed(board, hour)
    places = board.places(hour)
    names = _named(places, scene)
    elsewhere = [cell for cell in board.empty_cells() if cell not in places]
    grounds = find_grounds(board, dict.fromkeys(elsewhere, BIT[hour]))
    premises = _of_a_count(board, grounds)

    # If the hour fits wherever its parity does, then parity is the simpler reason.
    parity = "odd" if hour % 2 else "even"
    alike = ODD_HOURS if hour % 2 else EVEN_HOURS
    is_by_parity = not any(board.options[cell] & alike for cell in elsewhere)
    if step.reason == t.LAST_PLACES and is_by_parity and grounds.written:
        clause = (
            "odd and even hours alternate along a corridor, so of the empty cells only "
            f"{names} can be {parity}. {needed}, so it goes there"
        )
        return Description("Odd and even", clause, _COUNT_RULE, premises)

    where = f"only at {names}" if places else "nowhere"
    clause = f"{needed} and{_counting(board, grounds, scene)} fits {where}"
    if step.reason == t.TOO_FEW:
        return Description("", clause, _COUNT_RULE, premises)
    return Description("Last places", f"{clause}, so it goes there", _COUNT_RULE, premises)


def _supply(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe corridors that can only just supply an hour, and the cases of the one decided."""
    hour = -step.site
    (fact,) = step.facts
    cell, held = board.pair(fact)
    corridors = find_corridors(board)
    own = next(corridor for corridor in corridors if cell in corridor.cells)
    names = _marked(own, scene)

    shares = []
    lost = {}
    for corridor in corridors:
        if corridor.most[hour]:
            first = next(other for other in corridor.cells if board.options[other] & BIT[hour])
            shares.append(f"{_times(corridor.most[hour])} around {scene.letter(first)}")
        if corridor is own or any(board.options[other] & BIT[hour] for other in corridor.cells):
            lost.update(_lost_in(board, corridor))
        else:
            lost.update(dict.fromkeys(corridor.cells, BIT[hour]))
    grounds = find_grounds(board, lost)

    fullest = [filling for filling in own.fillings if filling.count(hour) == own.most[hour]]
    clause = (
        f"{_needed(board, hour)}, and{_counting(board, grounds, scene)} corridors can supply it "
        f"at most {listed(shares)}. Each must give all it can"
    )
    if len(fullest) <= _MOST_CASES:
        clause += f", which leaves {_cases(fullest)} for {names}"
    clause += f", so {scene.letter(cell)} is {held}"
    return Description("A corridor's supply", clause, _COUNT_RULE, _of_a_count(board, grounds))


def _claimed(board: Candidates, hour: int, scene: Scene) -> Description:
    """Describe the corridors that use an hour up, each with its cells and its cases."""
    premises = copies_of(board, hour)
    sentences = [_needed(board, hour)]
    for corridor in find_corridors(board):
        if not corridor.fewest[hour]:
            continue
        names = _marked(corridor, scene)
        grounds = find_grounds(board, _lost_in(board, corridor))
        premises |= grounds.facts(board)
        counting = _counting(board, grounds, scene)
        times = _times(corridor.fewest[hour])
        if len(corridor.fillings) <= _MOST_CASES:
            cases = f"can only be {_cases(corridor.fillings)}"
        else:
            cases = f"has {_places_in(corridor, hour, scene)}"
        sentences.append(f"The corridor {names}{counting} {cases}: {hour} at least {times}")
    sentences.append(f"That leaves no {hour} for any other corridor")
    clause = ". ".join(sentences)
    return Description("Claimed by corridors", clause, _COUNT_RULE, _in_order(premises))


def _lost_in(board: Candidates, corridor: Corridor) -> dict[int, int]:
    """Return, for each cell of a corridor, the set of the hours that it cannot hold."""
    return {cell: ALL_HOURS & ~board.options[cell] for cell in corridor.cells}


def _marked(corridor: Corridor, scene: Scene) -> str:
    """Letter every cell of a corridor, and return the letters as in "P-Q-R"."""
    return "-".join(scene.letter(cell) for cell in corridor.cells)


def _cases(fillings: Sequence[Filling]) -> str:
    """Return fillings as in "4-5-6 or 6-7-8"."""
    return listed(["-".join(map(str, filling)) for filling in fillings], "or")


def _places_in(corridor: Corridor, hour: int, scene: Scene) -> str:
    """Group a corridor's fillings by where they hold an hour, as in "6 at P, or at Q and R"."""
    cases = set()
    for filling in corridor.fillings:
        places = [index for index, held in enumerate(filling) if held == hour]
        cases.add(tuple(places[: corridor.fewest[hour]]))
    phrases = []
    for case in sorted(cases):
        phrases.append(f"at {_named([corridor.cells[index] for index in case], scene)}")
    return f"{hour} {', or '.join(phrases)}, however it is filled"


def _counting(board: Candidates, grounds: Grounds, scene: Scene) -> str:
    """Return a count's grounds, as in ", by the steps from the 1 at Q,"; empty if it has none."""
    phrases = []
    if len(grounds.written) > _MOST_SOURCES:
        phrases.append("by the steps from the hours written")
    elif grounds.written:
        sources = [_written(board, cell, scene) for cell in grounds.written]
        phrases.append(f"by the steps from {listed(sources)}")
    if obstacles := _obstacles(grounds, scene):
        phrases.append(f"without {obstacles}")
    return f", {' and '.join(phrases)}," if phrases else ""


def _of_a_count(board: Candidates, grounds: Grounds) -> tuple[int, ...]:
    """Return the premises of a count: its grounds, and every written hour, which takes a place."""
    written = {holds(cell, hour) for cell, hour in enumerate(board.written) if hour}
    return _in_order(written | grounds.facts(board))


def _in_order(facts: set[int]) -> tuple[int, ...]:
    """Return facts as premises, cell by cell."""
    return tuple(sorted(facts, key=abs))


# Small phrases.


def _written(board: Candidates, cell: int, scene: Scene) -> str:
    """Return words such as "the 4 at Q"."""
    return f"the {board.written[cell]} at {scene.letter(cell)}"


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
