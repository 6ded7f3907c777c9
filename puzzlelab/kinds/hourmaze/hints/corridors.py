"""The techniques by rule 1 that ask how often each corridor can hold an hour, or must.

A corridor is a largest set of empty cells that are connected without passing a wall.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hourmaze import HOURS
from puzzlelab.hints.steps import Description, Scene, Step, listed, technique
from puzzlelab.kinds.hourmaze.hints.candidates import (
    ALL_HOURS,
    BESIDE,
    BIT,
    COUNT_SITE,
    TALLY,
    Candidates,
    count_of,
    holds,
    hours_in,
)
from puzzlelab.kinds.hourmaze.hints.counts import (
    Absence,
    all_written,
    how_often,
    named,
    still_needed,
    tell_grounds,
)
from puzzlelab.kinds.hourmaze.hints.reasons import copies_of, few_grounds, in_order

_LONGEST_FILLED = 8  # cells; a longer corridor has too many fillings for a person
_MOST_CASES = 8  # fillings of a corridor that are listed

Filling = tuple[int, ...]  # an hour for each cell of a corridor


class Corridor(NamedTuple):
    """Connected empty cells, and what they can hold."""

    cells: tuple[int, ...]
    # All in which neighbours differ by one hour. Empty if there is none, or the corridor is long.
    fillings: list[Filling]
    fewest: dict[int, int]  # for each hour, a lower bound on how often the corridor holds it
    most: dict[int, int]  # and an upper bound


def find_corridors(board: Candidates) -> list[Corridor]:
    """Return all corridors, in the order of their first cells."""
    corridors = []
    seen = set()
    for start in board.empty_cells():
        if start in seen:
            continue
        seen.add(start)
        cells = [start]
        for cell in cells:  # the list grows as it is read; `walk` would slow the generator down
            for other in board.neighbours[cell]:
                if not board.written[other] and other not in seen:
                    seen.add(other)
                    cells.append(other)
        options = tuple([board.options[cell] for cell in cells])
        if len(cells) > _LONGEST_FILLED:
            corridors.append(_estimated(tuple(cells), options))
        else:
            neighbours = tuple([tuple(board.neighbours[cell]) for cell in cells])
            corridors.append(_filled(tuple(cells), options, neighbours))
    return corridors


# Most corridors stay the same from one move to the next, hence the caches.


@lru_cache(maxsize=4096)
def _estimated(cells: tuple[int, ...], options: tuple[int, ...]) -> Corridor:
    """Bound each hour only by the number of cells that have it as a candidate."""
    room = sum(TALLY[hours] for hours in options)
    most = {hour: count_of(room, hour) for hour in HOURS}
    return Corridor(cells, [], dict.fromkeys(HOURS, 0), most)


@lru_cache(maxsize=4096)
def _filled(
    cells: tuple[int, ...], options: tuple[int, ...], neighbours: tuple[tuple[int, ...], ...]
) -> Corridor:
    """Bound each hour by listing the fillings, which are built up cell by cell."""
    fillings: list[Filling] = [()]
    for index, candidates in enumerate(options):
        earlier_neighbours = [at for at in range(index) if cells[at] in neighbours[index]]
        longer = []
        for filling in fillings:
            fitting = candidates
            for at in earlier_neighbours:
                neighbours_hour = filling[at]
                fitting &= BESIDE[BIT[neighbours_hour]]  # keep the hours next to it on the clock
            longer += [(*filling, hour) for hour in hours_in(fitting)]
        fillings = longer
    if not fillings:  # the position has no solution, and there is nothing to take bounds from
        return _estimated(cells, options)

    fewest = {}
    most = {}
    for hour in HOURS:
        times = [filling.count(hour) for filling in fillings]
        fewest[hour] = min(times)
        most[hour] = max(times)
    return Corridor(cells, fillings, fewest, most)


# The techniques.


def find_by_corridors(board: Candidates, hour: int, corridors: list[Corridor]) -> Step | None:
    """Compare how often an hour is still needed with what the corridors can and must hold."""
    return _find_supply(board, hour, corridors) or _find_claimed(board, hour, corridors)


def _find_supply(board: Candidates, hour: int, corridors: list[Corridor]) -> Step | None:
    """If the corridors can only just supply an hour, make each give all that it can.

    Only the fillings that hold the hour most often remain, and a cell on which they agree is
    decided. If this corridor must give two 6s, the last two of its four fillings are left:

        5  .  .  .  7        4 5 6,  6 7 8,  6 5 6,  6 7 6        so both outer cells are 6

    One such cell is written, if possible one that gets the hour itself.
    """
    if sum(corridor.most[hour] for corridor in corridors) != board.missing(hour):
        return None
    for corridor in corridors:
        most = corridor.most[hour]
        fullest = [filling for filling in corridor.fillings if filling.count(hour) == most]
        decided = {}
        for index, cell in enumerate(corridor.cells):
            held = {filling[index] for filling in fullest}
            if len(held) == 1 and board.options[cell].bit_count() > 1:
                decided[cell] = held.pop()
        if decided:
            with_the_hour = [cell for cell in decided if decided[cell] == hour]
            cell = min(with_the_hour or decided)
            return Step(supply, COUNT_SITE[hour], (holds(cell, decided[cell]),), value=hour)
    return None


@technique("A corridor's supply", rule=1, rank=3)
def supply(board: Candidates, step: Step, scene: Scene) -> Description:
    """If the corridors have only just room for an hour, each must hold it as often as it can."""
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
        places = [other for other in corridor.cells if board.options[other] & BIT[hour]]
        if corridor.most[hour]:
            shares.append(f"{how_often(corridor.most[hour])} around {scene.letter(places[0])}")
        if places or corridor is own:
            lost.update(_lost_in(board, corridor))
        else:
            barren += corridor.cells
    absence = Absence(board, hour, barren)
    grounds = few_grounds(board, lost)
    grounds = grounds._replace(written=sorted({*grounds.written, *absence.sources}))

    fullest = [filling for filling in own.fillings if filling.count(hour) == own.most[hour]]
    clause = (
        f"{still_needed(board, hour)}, and{tell_grounds(board, grounds, scene)} "
        f"corridors can supply it at most {listed(shares)}. Each must give all it can"
    )
    if len(fullest) <= _MOST_CASES:
        clause += f", which leaves {_cases(fullest)} for {names}"
    clause += f", so {scene.letter(cell)} is {held}"
    premises = all_written(board) | grounds.facts(board) | absence.working.premises
    return Description(clause, in_order(premises), working=tuple(absence.tell(scene)))


def _find_claimed(board: Candidates, hour: int, corridors: list[Corridor]) -> Step | None:
    """If the corridors that cannot do without an hour use it up, strike it out in the others.

    5  .  .  .  7        Every filling has a 6. If only one 6 is missing, it is here.
    """
    if sum(corridor.fewest[hour] for corridor in corridors) != board.missing(hour):
        return None
    facts = []
    for corridor in corridors:
        if corridor.fewest[hour] == 0:
            for cell in corridor.cells:
                if board.options[cell] & BIT[hour]:
                    facts.append(-holds(cell, hour))
    return Step(claimed, COUNT_SITE[hour], tuple(facts), value=hour) if facts else None


@technique("Claimed by corridors", rule=1, rank=4)
def claimed(board: Candidates, step: Step, scene: Scene) -> Description:
    """If the corridors that cannot do without an hour use it up, the others get none."""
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
    grounds = few_grounds(board, lost)
    clause = (
        f"{still_needed(board, hour)}, and{tell_grounds(board, grounds, scene)} "
        f"{'; '.join(cases)}. That leaves no {hour} for any other corridor"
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
