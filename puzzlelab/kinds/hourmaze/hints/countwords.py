"""The steps by the count of an hour (rule 1) in words, each with its premises."""

from collections.abc import Sequence

from puzzlelab.hints.steps import Description, Scene, Step, listed
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.hints.corridors import Corridor, Filling, find_corridors
from puzzlelab.kinds.hourmaze.hints.grounds import Grounds, copies_of, find_grounds, in_order
from puzzlelab.kinds.hourmaze.hints.hoursets import ALL_HOURS, BIT, EVEN_HOURS, ODD_HOURS
from puzzlelab.kinds.hourmaze.hints.phrases import (
    how_often,
    named,
    obstacles_in,
    still_needed,
    tell_note,
    the_hour_at,
    whereabouts,
)
from puzzlelab.kinds.hourmaze.hints.workings import Working, after

_MOST_SOURCES = 4  # written hours, or ruled-out ones, that a count names one by one
_MOST_CASES = 8  # fillings of a corridor that are listed


def describe_places(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe an hour that has just enough places left, or too few."""
    hour = step.value
    needed = still_needed(board, hour)
    places = board.places(hour)
    names = named(places, scene)
    elsewhere = [cell for cell in board.empty_cells() if cell not in places]
    working = Working(board, dict.fromkeys(elsewhere, BIT[hour]))
    sources = Grounds(working.sources(hour))

    # If the hour fits wherever its parity does, then parity is the simpler reason.
    parity = "odd" if hour % 2 else "even"
    alike = ODD_HOURS if hour % 2 else EVEN_HOURS
    is_by_parity = elsewhere and not any(working.by_distance(cell) & alike for cell in elsewhere)
    if step.facts and is_by_parity:
        clause = (
            "odd and even hours alternate along a corridor, so of the empty cells only "
            f"{names} can be {parity}; {needed}, so it goes there"
        )
        return Description(clause, _of_a_count(board, Grounds()), name="Odd and even")

    where = f"only at {names}" if places else "nowhere"
    counting = _counting(board, sources, scene)
    clause = f"{needed} and{counting} fits {where}"
    lines: tuple[str, ...] = ()
    if working.beyond_distance:
        clause = f"{needed} and, as worked out below, fits {where}"
        in_reach = named([*places, *working.beyond_distance], scene)
        opening = f"At first sight{counting} {hour} could go at {in_reach}"
        lines = (opening, *_exclusions(board, working, hour, scene))

    said = Description(clause, _of_a_count(board, working.grounds()), working=lines)
    if not step.facts:
        return said._replace(broken_at=(*places, *sources.written) or tuple(scene.named))
    return said._replace(clause=f"{clause}, so it goes there")


def _exclusions(board: Candidates, working: Working, hour: int, scene: Scene) -> tuple[str, ...]:
    """Say why an hour does not fit in the cells that no written hour's distance keeps it from."""
    endings = [working.explain(cell, BIT[hour]) for cell in working.beyond_distance]
    clauses = []
    if ruled_out := [ending.cell for ending in endings if not ending.reaches]:
        clauses.append(f"{hour} is ruled out at {named(ruled_out, scene)}")
    untold = [ending for ending in endings if ending.reaches]
    for note in working.notes:
        clause = tell_note(board, note, scene)
        barred = []
        for ending in list(untold):
            (reach,) = ending.reaches  # one hour needs only one reason
            if reach.cell == note.cell and not after(note.left, reach.distance) & BIT[hour]:
                untold.remove(ending)
                barred.append(f"{scene.letter(ending.cell)} ({whereabouts(board, [reach], scene)})")
        if barred:
            clause += f", so {listed(barred)} cannot be {hour}"
        clauses.append(clause)
    return tuple(clauses)


def describe_supply(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe corridors that can only just supply an hour, and the cases of the one decided."""
    hour = step.value
    (fact,) = step.facts
    cell, held = board.pair(fact)
    corridors = find_corridors(board)
    own = next(corridor for corridor in corridors if cell in corridor.cells)
    names = _marked(own, scene)

    shares = []
    barren: list[int] = []  # the cells of the corridors that have no place for the hour
    lost = {}
    for corridor in corridors:
        if corridor.most[hour]:
            first = next(other for other in corridor.cells if board.options[other] & BIT[hour])
            shares.append(f"{how_often(corridor.most[hour])} around {scene.letter(first)}")
        if corridor is own or any(board.options[other] & BIT[hour] for other in corridor.cells):
            lost.update(_lost_in(board, corridor))
        else:
            barren += corridor.cells
    grounds = find_grounds(board, lost)
    working = Working(board, dict.fromkeys(barren, BIT[hour]))
    grounds = grounds._replace(written=sorted({*grounds.written, *working.sources(hour)}))

    fullest = [filling for filling in own.fillings if filling.count(hour) == own.most[hour]]
    clause = (
        f"{still_needed(board, hour)}, and{_counting(board, grounds, scene)} "
        f"corridors can supply it at most {listed(shares)}. Each must give all it can"
    )
    if len(fullest) <= _MOST_CASES:
        clause += f", which leaves {_cases(fullest)} for {names}"
    clause += f", so {scene.letter(cell)} is {held}"
    lines = _exclusions(board, working, hour, scene)  # why the other corridors supply none
    premises = {*_of_a_count(board, grounds), *working.grounds().facts(board)}
    return Description(clause, in_order(premises), working=lines)


def describe_claim(board: Candidates, step: Step, scene: Scene) -> Description:
    """Describe the corridors that use an hour up, each with its cells and its cases."""
    hour = step.value
    cases = []
    lost = {}
    for corridor in find_corridors(board):
        if not corridor.fewest[hour]:
            continue
        lost.update(_lost_in(board, corridor))
        names = _marked(corridor, scene)
        if len(corridor.fillings) <= _MOST_CASES:
            cases.append(f"the corridor {names} can only be {_cases(corridor.fillings)}")
        else:
            cases.append(f"the corridor {names} must have {_places_in(corridor, hour, scene)}")
    grounds = find_grounds(board, lost)
    clause = (
        f"{still_needed(board, hour)}, and{_counting(board, grounds, scene)} {'; '.join(cases)}. "
        f"That leaves no {hour} for any other corridor"
    )
    premises = in_order(copies_of(board, hour) | grounds.facts(board))
    return Description(clause, premises)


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
        phrases.append(f"at {named([corridor.cells[index] for index in case], scene)}")
    return f"{hour} {', or '.join(phrases)}"


def _counting(board: Candidates, grounds: Grounds, scene: Scene) -> str:
    """Return a count's grounds, as in ", by the steps from the 1 at Q,"; empty if it has none."""
    phrases = []
    if len(grounds.written) > _MOST_SOURCES:
        phrases.append("by the steps from the hours written")
    elif grounds.written:
        sources = [the_hour_at(board, cell, scene) for cell in grounds.written]
        phrases.append(f"by the steps from {listed(sources)}")
    if len(grounds.ruled_out) > _MOST_SOURCES:
        phrases.append("without the hours that are used up or ruled out")
    elif obstacles := obstacles_in(grounds, scene):
        phrases.append(f"without {obstacles}")
    return f", {' and '.join(phrases)}," if phrases else ""


def _of_a_count(board: Candidates, grounds: Grounds) -> tuple[int, ...]:
    """Return the premises of a count: its grounds, and every written hour, which takes a place."""
    written = {holds(cell, hour) for cell, hour in enumerate(board.written) if hour}
    return in_order(written | grounds.facts(board))
