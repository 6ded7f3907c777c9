"""The techniques of Hour Maze: at one cell, by the count of an hour, and by corridors.

Rule 1 says that each hour is used equally often. A step about an hour has it as its `value`.
"""

from puzzlelab.hints.steps import Step, technique
from puzzlelab.kinds.hourmaze.hints import countwords, words
from puzzlelab.kinds.hourmaze.hints.candidates import Candidates, holds
from puzzlelab.kinds.hourmaze.hints.corridors import Corridor
from puzzlelab.kinds.hourmaze.hints.hoursets import BIT, hours_in
from puzzlelab.kinds.hourmaze.hints.phrases import COUNT_RULE, NEIGHBOUR_RULE

ONLY_HOUR = technique("Distance", rule=NEIGHBOUR_RULE, rank=0)(words.describe_only_hour)
USED_UP = technique("Used up", rule=COUNT_RULE, rank=1)(words.describe_used_up)
LAST_PLACES = technique("Last places", rule=COUNT_RULE, rank=2)(countwords.describe_places)
SUPPLY = technique("A corridor's supply", rule=COUNT_RULE, rank=3)(countwords.describe_supply)
CLAIMED = technique("Claimed by corridors", rule=COUNT_RULE, rank=4)(countwords.describe_claim)
# Ways in which a rule is found broken.
NO_HOUR = technique(rule=NEIGHBOUR_RULE, rank=5)(words.describe_no_hour)
TOO_OFTEN = technique(rule=COUNT_RULE, rank=6)(words.describe_too_often)
TOO_FEW = technique(rule=COUNT_RULE, rank=7)(countwords.describe_places)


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
        return Step(TOO_OFTEN, -hour, value=hour)
    if spare < 0:
        return Step(TOO_FEW, -hour, value=hour)
    if missing == 0 and spare > 0:
        return Step(
            USED_UP, -hour, tuple(-holds(cell, hour) for cell in board.places(hour)), value=hour
        )
    if missing > 0 and spare == 0 and with_last_places:
        return Step(
            LAST_PLACES, -hour, tuple(holds(cell, hour) for cell in board.places(hour)), value=hour
        )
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
            return Step(SUPPLY, -hour, (holds(cell, decided[cell]),), value=hour)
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
    return Step(CLAIMED, -hour, tuple(facts), value=hour) if facts else None
