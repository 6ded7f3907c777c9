"""The techniques of Hour Maze: at one cell, by the count of an hour, and by corridors.

Rule 1 says that each hour is used equally often. The site of a step about an hour is -hour.
"""

from puzzlelab.hints.steps import Step
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.hints.corridors import Corridor
from puzzlelab.kinds.hourmaze.hints.hoursets import BIT, hours_in

# The values of `Step.reason`. Of two steps that are otherwise equal, the lower is made first.
ONLY_HOUR = 0
USED_UP = 1
LAST_PLACES = 2
SUPPLY = 3
CLAIMED = 4
# Ways in which a rule is found broken.
NO_HOUR = 5
TOO_OFTEN = 6
TOO_FEW = 7


def only_hour(board: Candidates, cell: int) -> Step | None:
    """Write the hour of an empty cell that has one candidate left.

    3  .  5     gives     3  4  5
    """
    if board.written[cell] or board.options[cell].bit_count() != 1:
        return None
    (hour,) = hours_in(board.options[cell])
    return Step(ONLY_HOUR, cell, (holds(cell, hour),))


def by_count(board: Candidates, hour: int, with_last_places: bool = True) -> Step | None:
    """Compare how often an hour is still needed with the places that it has.

    An hour that is used up is struck out everywhere. One that has just as many places as it needs
    takes them all.
    """
    missing = board.missing(hour)
    spare = board.spare_places(hour)
    if missing < 0:
        return Step(TOO_OFTEN, -hour)
    if spare < 0:
        return Step(TOO_FEW, -hour)
    if missing == 0 and spare > 0:
        return Step(USED_UP, -hour, tuple(-holds(cell, hour) for cell in board.places(hour)))
    if missing > 0 and spare == 0 and with_last_places:
        return Step(LAST_PLACES, -hour, tuple(holds(cell, hour) for cell in board.places(hour)))
    return None


def by_corridors(board: Candidates, hour: int, corridors: list[Corridor]) -> Step | None:
    """Compare how often an hour is still needed with what the corridors can and must hold."""
    return _supply(board, hour, corridors) or _claimed(board, hour, corridors)


def _supply(board: Candidates, hour: int, corridors: list[Corridor]) -> Step | None:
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
            return Step(SUPPLY, -hour, (holds(cell, decided[cell]),))
    return None


def _claimed(board: Candidates, hour: int, corridors: list[Corridor]) -> Step | None:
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
    return Step(CLAIMED, -hour, tuple(facts)) if facts else None
