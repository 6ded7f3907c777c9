"""The techniques by rule 2, at one cell: it has one hour left, or none."""

from puzzlelab.hints.steps import Description, Scene, Step, Title, listed, technique
from puzzlelab.kinds.hourmaze.hints.candidates import (
    ALL_HOURS,
    BESIDE,
    BIT,
    PARITY,
    Candidates,
    holds,
    hours_in,
)
from puzzlelab.kinds.hourmaze.hints.counts import ODD_AND_EVEN, used_up
from puzzlelab.kinds.hourmaze.hints.reasons import (
    Landmark,
    Reason,
    Working,
    allowed_by,
    either,
    few_landmarks,
    in_order,
    nearest_written,
    struck_clauses,
    tell_reason,
    whereabouts,
)

_MOST_REASONS_WITHIN = 1  # a sentence; more reasons at other cells are listed below it

# A step at one cell is named after what it takes.
_LAST_CANDIDATE = Title(
    "Last candidate", "Once its other hours are ruled out, a cell has one left."
)
_NO_WAY_THROUGH = Title("No way through", "An hour fits only if the cells between can lead to it.")

# The work of a step. A written hour costs as much as it is steps away.
_NEIGHBOUR_WORK = 8  # for the candidates of an empty neighbour
_STRUCK_WORK = 2  # for each hour that an earlier step has struck out


def find_only_hour(board: Candidates, cell: int) -> Step | None:
    """Write the hour of an empty cell that has one candidate left.

    3  .  5     gives     3  4  5
    """
    if board.written[cell] or board.options[cell].bit_count() != 1:
        return None
    (hour,) = hours_in(board.options[cell])
    return Step(only_hour, cell, (holds(cell, hour),))


@technique("Distance", rule=2, rank=0)
def only_hour(board: Candidates, step: Step, scene: Scene) -> Description:
    """Each step along a corridor changes the hour by one, so hours limit the cells near them."""
    cell = step.site
    conclusion = f"so {scene.letter(cell)} is {either(board.options[cell])}"
    lost = ALL_HOURS & ~board.options[cell]
    if why := _by_distance(board, cell, lost, scene):
        return why._replace(clause=f"{why.clause}, {conclusion}")
    why = _by_ways(board, cell, lost, scene)
    return why._replace(clause=f"{why.clause}; {conclusion}")


def work_of_only_hour(board: Candidates, cell: int) -> int:
    """Estimate how many things a person must look at to find a cell's only hour."""
    lost = ALL_HOURS & ~board.options[cell]
    to_deny = lost & ~board.struck[cell]
    landmarks = nearest_written(board, cell, to_deny)
    if allowed_by(landmarks) & to_deny:
        for other in board.neighbours[cell]:
            if not board.written[other]:
                landmarks.append(Landmark(other, 1, BESIDE[board.options[other]]))
    landmarks = few_landmarks(landmarks, to_deny)

    struck = lost & allowed_by(landmarks)
    work = _STRUCK_WORK * struck.bit_count()
    for landmark in landmarks:
        work += landmark.distance if landmark.is_written else _NEIGHBOUR_WORK
    return max(1, work)


def find_no_hour(board: Candidates) -> Step | None:
    """Find rule 2 broken at a cell without a candidate.

    3  .  6
    """
    return None if board.dead_cell is None else Step(no_hour, board.dead_cell)


@technique(rule=2, rank=5)
def no_hour(board: Candidates, step: Step, scene: Scene) -> Description:
    """Say why the cell has lost every hour, or else the one that is written there."""
    cell = step.site
    name = scene.letter(cell)
    hour = board.written[cell]
    lost = BIT[hour] if hour else ALL_HOURS
    own_hour = {holds(cell, hour)} if hour else set()
    if why := _by_distance(board, cell, lost, scene):
        ending = f"its {hour} does not fit" if hour else "no hour fits there"
        return Description(f"{why.clause}, so {ending}", in_order({*why.premises, *own_hour}))

    working = Working(board, {cell: lost})
    last = working.explain(cell, lost)
    opening = f"the {hour} at {name} does not fit" if hour else f"no hour fits at {name}"
    return Description(
        f"{opening}, as worked out below",
        in_order(working.premises | own_hour),
        working=tuple(tell_reason(board, reason, scene) for reason in [*working.reasons, last]),
    )


def _by_distance(board: Candidates, cell: int, lost: int, scene: Scene) -> Description | None:
    """Give one reason for a set of lost hours, or None if other empty cells must be looked at.

    P is next to the 1 at Q, and 12 is used up
    """
    to_deny = lost & ~board.struck[cell]
    landmarks = few_landmarks(nearest_written(board, cell, to_deny), to_deny)
    if allowed_by(landmarks) & to_deny:
        return None
    reason = Reason(cell, landmarks, struck=lost & allowed_by(landmarks))
    clauses = [_distances(board, reason, scene)] if landmarks else []
    clauses += struck_clauses(board, reason, scene)

    grounds = reason.grounds(board)
    if any(landmark.allows in PARITY for landmark in landmarks):
        title = ODD_AND_EVEN
    elif grounds.used_up:
        title = used_up.title
    elif grounds.ruled_out:
        title = _LAST_CANDIDATE
    else:
        title = only_hour.title
    return Description(", and ".join(clauses), in_order(grounds.facts(board)), title=title)


def _by_ways(board: Candidates, cell: int, lost: int, scene: Scene) -> Description:
    """Say which hours a cell has at first sight, and then why no way leads to the lost ones.

    P is 2 steps from the 1 at Q, hence 1, 3 or 11; 1 is used up; R is next to the 1 at Q, hence
    2 or 12, but 12 is used up; P is next to R, so it cannot be 11
    """
    landmarks = few_landmarks(nearest_written(board, cell, lost), lost)
    allowed = allowed_by(landmarks)
    spent = sum(BIT[hour] for hour in hours_in(allowed) if board.missing(hour) <= 0)
    first_sight = Reason(cell, landmarks, struck=lost & allowed & (board.struck[cell] | spent))
    clauses = []
    if landmarks:
        hence = "" if allowed in PARITY else f", hence {either(allowed)}"
        clauses.append(_distances(board, first_sight, scene) + hence)
    clauses += struck_clauses(board, first_sight, scene)
    grounds = first_sight.grounds(board)

    barred = lost & first_sight.left
    if not barred:
        title = used_up.title if grounds.used_up else _LAST_CANDIDATE
        return Description("; ".join(clauses), in_order(grounds.facts(board)), title=title)

    working = Working(board, {cell: barred})
    last = working.explain(cell, barred)
    letter = scene.letter(cell)
    lines = [tell_reason(board, reason, scene) for reason in working.reasons]
    where = listed([whereabouts(board, landmark, scene) for landmark in last.landmarks])
    lines.append(f"{letter} is {where}, so it cannot be {either(barred)}")
    if len(working.reasons) <= _MOST_REASONS_WITHIN:
        clauses += lines
        lines = []
    else:
        clauses.append(f"as worked out below, {letter} cannot be {either(barred)}")
    premises = in_order(grounds.facts(board) | working.premises)
    return Description("; ".join(clauses), premises, working=tuple(lines), title=_NO_WAY_THROUGH)


def _distances(board: Candidates, reason: Reason, scene: Scene) -> str:
    """Return words such as "P is next to the 4 at Q and 2 steps from the 7 at R"."""
    phrases = []
    for landmark in reason.landmarks:
        phrase = whereabouts(board, landmark, scene)
        if landmark.allows in PARITY:
            phrase += f", and hence {PARITY[landmark.allows]}"
        phrases.append(phrase)
    return f"{scene.letter(reason.cell)} is {listed(phrases)}"
