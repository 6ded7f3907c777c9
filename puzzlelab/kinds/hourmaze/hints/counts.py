"""The techniques by rule 1, which says that each hour is used equally often.

A step about an hour has that hour as its `value`.
"""

from collections.abc import Sequence

from puzzlelab.hints.steps import Description, Scene, Step, Title, listed, technique
from puzzlelab.kinds.hourmaze.hints.candidates import (
    BIT,
    COUNT_SITE,
    EVEN_HOURS,
    ODD_HOURS,
    PARITY,
    Candidates,
    after,
    holds,
)
from puzzlelab.kinds.hourmaze.hints.reasons import (
    Grounds,
    Reason,
    Working,
    copies_of,
    in_order,
    tell_reason,
    the_hour_at,
    whereabouts,
)

_MOST_GROUNDS = 4  # written hours, or ruled-out ones, that a count names one by one
_MOST_CELLS = 12  # a longer list of cells names only the first few
_FIRST_FEW = 6
_TIMES = {0: "never", 1: "once", 2: "twice"}

ODD_AND_EVEN = Title("Odd and even", "Odd and even hours alternate along a corridor.")


def find_by_count(board: Candidates, hour: int, with_last_places: bool = True) -> Step | None:
    """Compare how often an hour is still needed with the places that it has.

    An hour that is used up is struck out everywhere. One that has just as many places as it needs
    takes them all.
    """
    site = COUNT_SITE[hour]
    missing = board.missing(hour)
    spare = board.spare_places(hour)
    if missing < 0:
        return Step(too_often, site, value=hour)
    if spare < 0:
        return Step(too_few_places, site, value=hour)
    if missing == 0 and spare > 0:
        struck_out = tuple(-holds(cell, hour) for cell in board.places(hour))
        return Step(used_up, site, struck_out, value=hour)
    if missing > 0 and spare == 0 and with_last_places:
        written = tuple(holds(cell, hour) for cell in board.places(hour))
        return Step(last_places, site, written, value=hour)
    return None


@technique(rule=1, rank=6)
def too_often(board: Candidates, step: Step, scene: Scene) -> Description:
    """Say that the hour is written too often."""
    clause = f"{step.value} is used more than {how_often(board.copies)}"
    return Description(clause, in_order(copies_of(board, step.value)))


@technique(rule=1, rank=7)
def too_few_places(board: Candidates, step: Step, scene: Scene) -> Description:
    """Say where the hour still fits, and why nowhere else."""
    hour = step.value
    absence = Absence(board, hour, _closed_to(board, hour))
    said = _where_it_fits(board, absence, scene)
    at_fault = [*board.places(hour), *absence.sources] or scene.named
    return said._replace(broken_at=tuple(at_fault))


@technique("Used up", rule=1, work=0, rank=1)
def used_up(board: Candidates, step: Step, scene: Scene) -> Description:
    """An hour that is written as often as it may be fits in no further cell."""
    return Description(f"{step.value} is used up", in_order(copies_of(board, step.value)))


@technique("Last places", rule=1, rank=2)
def last_places(board: Candidates, step: Step, scene: Scene) -> Description:
    """An hour that fits in just as many cells as it still needs takes them all."""
    hour = step.value
    absence = Absence(board, hour, _closed_to(board, hour))
    alike = ODD_HOURS if hour % 2 else EVEN_HOURS
    elsewhere = [absence.working.at_first_sight(cell) for cell in absence.cells]
    # If the hour fits wherever its parity does, that is the simpler reason.
    if elsewhere and not any(hours & alike for hours in elsewhere):
        clause = (
            "odd and even hours alternate along a corridor, so of the empty cells only "
            f"{named(board.places(hour), scene)} can be {PARITY[alike]}; "
            f"{still_needed(board, hour)}, so it goes there"
        )
        return Description(clause, in_order(all_written(board)), title=ODD_AND_EVEN)
    said = _where_it_fits(board, absence, scene)
    return said._replace(clause=f"{said.clause}, so it goes there")


def _closed_to(board: Candidates, hour: int) -> list[int]:
    """Return the empty cells that cannot hold an hour."""
    return [cell for cell in board.empty_cells() if not board.options[cell] & BIT[hour]]


def _where_it_fits(board: Candidates, absence: "Absence", scene: Scene) -> Description:
    """Say how often an hour is needed, which places it has, and why it has no others."""
    hour = absence.hour
    places = board.places(hour)
    needed = still_needed(board, hour)
    where = f"only at {named(places, scene)}" if places else "nowhere"
    counting = tell_grounds(board, Grounds(absence.sources), scene)
    premises = in_order(all_written(board) | absence.working.premises)
    if not absence.reasons:
        return Description(f"{needed} and{counting} fits {where}", premises)

    doubtful = [reason.cell for reason in absence.reasons]
    opening = f"At first sight{counting} {hour} could go at {named(places + doubtful, scene)}"
    clause = f"{needed} and, as worked out below, fits {where}"
    return Description(clause, premises, working=(opening, *absence.tell(scene)))


# What all counts say, those by corridors too.


class Absence:
    """Why one hour fits in none of some cells.

    Most of them are at the wrong distance from one of a few written hours, the `sources`. Each of
    the others could hold the hour at first sight, and has one of the `reasons`.
    """

    def __init__(self, board: Candidates, hour: int, cells: list[int]) -> None:
        self._board = board
        self.hour = hour
        self.cells = cells
        self.working = Working(board, dict.fromkeys(cells, BIT[hour]))
        self.reasons: list[Reason] = []
        keeps_it_from: dict[int, set[int]] = {}  # for a written cell, where it denies the hour
        for cell in cells:
            if self.working.at_first_sight(cell) & BIT[hour]:
                self.reasons.append(self.working.explain(cell, BIT[hour]))
            for landmark in self.working.written_landmarks[cell]:
                if not landmark.allows & BIT[hour]:
                    keeps_it_from.setdefault(landmark.cell, set()).add(cell)
        self.sources = _greedy_cover(keeps_it_from)

    def tell(self, scene: Scene) -> list[str]:
        """Return the lines of the working. Each cell is dealt with at the line that decides it."""
        hour = self.hour
        lines = []
        ruled_out = [reason.cell for reason in self.reasons if not reason.landmarks]
        if ruled_out:
            lines.append(f"{hour} is ruled out at {named(ruled_out, scene)}")
        # To deny one hour takes only one landmark.
        untold = {one.cell: one.landmarks[0] for one in self.reasons if one.landmarks}
        for earlier in self.working.reasons:
            line = tell_reason(self._board, earlier, scene)
            decided = []
            for cell, landmark in list(untold.items()):
                allowed = after(earlier.left, landmark.distance)
                if landmark.cell == earlier.cell and not allowed & BIT[hour]:
                    del untold[cell]
                    letter = scene.letter(cell)
                    decided.append(f"{letter} ({whereabouts(self._board, landmark, scene)})")
            if decided:
                line += f", so {listed(decided)} cannot be {hour}"
            lines.append(line)
        return lines


def _greedy_cover(covers: dict[int, set[int]]) -> list[int]:
    """Choose few keys whose sets hold all that any do: keep taking the one that adds the most."""
    chosen = []
    rest = set().union(*covers.values())
    while rest:
        best = max(covers, key=lambda key: len(covers[key] & rest))
        chosen.append(best)
        rest -= covers[best]
    return sorted(chosen)


def all_written(board: Candidates) -> set[int]:
    """Return the fact of every written hour. A count rests on all, since each takes a place."""
    return {holds(cell, hour) for cell, hour in enumerate(board.written) if hour}


def tell_grounds(board: Candidates, grounds: Grounds, scene: Scene) -> str:
    """Return words such as ", by the steps from the 1 at Q,"; empty if there are no grounds."""
    phrases = []
    if len(grounds.written) > _MOST_GROUNDS:
        phrases.append("by the steps from the hours written")
    elif grounds.written:
        sources = [the_hour_at(board, cell, scene) for cell in grounds.written]
        phrases.append(f"by the steps from {listed(sources)}")
    if len(grounds.ruled_out) > _MOST_GROUNDS:
        phrases.append("without the hours that are used up or ruled out")
    elif grounds.used_up or grounds.ruled_out:
        phrases.append(f"without {_struck_hours(grounds, scene)}")
    return f", {' and '.join(phrases)}," if phrases else ""


def _struck_hours(grounds: Grounds, scene: Scene) -> str:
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


def still_needed(board: Candidates, hour: int) -> str:
    """Return words such as "4 is needed twice more"."""
    return f"{hour} is needed {how_often(board.missing(hour))} more"


def how_often(number: int) -> str:
    """Return words such as "once" or "3 times"."""
    return _TIMES.get(number, f"{number} times")


def named(cells: Sequence[int], scene: Scene) -> str:
    """List cells by their letters."""
    if len(cells) <= _MOST_CELLS:
        return listed([scene.letter(cell) for cell in cells])
    letters = [scene.letter(cell) for cell in cells[:_FIRST_FEW]]
    return listed([*letters, f"{len(cells) - _FIRST_FEW} more cells"])
