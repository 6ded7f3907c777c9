"""Why a cell has lost an hour, in terms that a player can check.

A player has no candidates, and narrowing keeps no reasons, so they are found afterwards. Each has
the same form: count the steps from some landmarks, and take away what is struck.

    Q  R  P        R is next to the 1 at Q, hence 2 or 12, but 12 is used up;
    1  .  .        P is next to R, so it cannot be 11.

landmark   A cell from which steps are counted: a written hour (Q), or a cell with a reason (R).
struck     An hour that is used up, or that an earlier step has ruled out at the cell.
reason     One such line: a cell, its landmarks, and its struck hours.
working    Reasons in order, each resting only on the board and on those before it.
grounds    What reasons take from the board: written hours and struck ones.

Sets of hours are numbers, as candidates.py describes.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from hourmaze import HOURS
from puzzlecore.grid import Pair
from puzzlelab.hints.steps import Scene, listed
from puzzlelab.kinds.hourmaze.hints.candidates import (
    ALL_HOURS,
    BESIDE,
    BIT,
    PARITY,
    Candidates,
    after,
    holds,
    hours_in,
)

T = TypeVar("T")

_FARTHEST_AT_A_GLANCE = 12  # steps that a person counts along a corridor
_FARTHEST_EMPTY = 4  # steps; from farther off, an empty cell tells only odd from even
_MOST_HOURS = 6  # of a larger set, the missing hours are named


class Landmark(NamedTuple):
    """A cell whose hours are known, as seen from some steps away."""

    cell: int
    distance: int
    allows: int  # the set of the hours that it leaves at that distance
    is_written: bool = False


class Grounds(NamedTuple):
    """What a player can see on the board, and reasons start from."""

    written: Sequence[int] = ()  # cells
    used_up: Sequence[int] = ()  # hours
    ruled_out: Sequence[Pair] = ()  # each a cell and an hour

    def facts(self, board: Candidates) -> set[int]:
        """Return the grounds as facts. A used-up hour rests on the cells that hold it."""
        facts = {holds(cell, board.written[cell]) for cell in self.written}
        for hour in self.used_up:
            facts |= copies_of(board, hour)
        return facts | {-holds(cell, hour) for cell, hour in self.ruled_out}

    def not_struck(self, board: Candidates, cells: Sequence[int]) -> dict[int, int]:
        """Return, for each of these cells, the set of the hours that the grounds do not strike."""
        left = dict.fromkeys(cells, ALL_HOURS - sum(BIT[hour] for hour in self.used_up))
        for cell in cells:
            if board.written[cell]:  # it may hold one of the copies that use its hour up
                left[cell] |= BIT[board.written[cell]]
        for cell, hour in self.ruled_out:
            left[cell] &= ~BIT[hour]
        return left


class Reason(NamedTuple):
    """Why a cell has no other hours than those `left`."""

    cell: int
    landmarks: Sequence[Landmark]
    struck: int  # a set of hours that the landmarks allow, but that are used up or ruled out

    @property
    def left(self) -> int:
        """The set of the hours that the cell may still hold."""
        return allowed_by(self.landmarks) & ~self.struck

    def seen_from(self, distance: int) -> Landmark:
        """Return the cell as a landmark for another, so many steps away."""
        return Landmark(self.cell, distance, after(self.left, distance))

    def grounds(self, board: Candidates) -> Grounds:
        """Return what this reason itself takes from the board."""
        written = [landmark.cell for landmark in self.landmarks if landmark.is_written]
        used_up = []
        ruled_out = []
        for hour in hours_in(self.struck):
            if board.missing(hour) <= 0 and hour != board.written[self.cell]:
                used_up.append(hour)
            else:
                ruled_out.append((self.cell, hour))
        return Grounds(written, used_up, ruled_out)


def copies_of(board: Candidates, hour: int) -> set[int]:
    """Return the fact of each cell in which an hour is written."""
    return {holds(cell, hour) for cell, held in enumerate(board.written) if held == hour}


def in_order(facts: set[int]) -> tuple[int, ...]:
    """Return facts as premises, cell by cell."""
    return tuple(sorted(facts, key=abs))


def allowed_by(landmarks: Sequence[Landmark]) -> int:
    """Return the set of the hours that all these landmarks allow."""
    hours = ALL_HOURS
    for landmark in landmarks:
        hours &= landmark.allows
    return hours


def nearest_written(board: Candidates, cell: int, hours: int) -> list[Landmark]:
    """List the written hours near a cell, nearest first, until they deny it this set of hours."""
    landmarks = []
    for other, distance in board.walk([cell], board.is_settled, _FARTHEST_AT_A_GLANCE):
        if board.written[other]:
            landmarks.append(_written_landmark(board, other, distance))
            if not allowed_by(landmarks) & hours:
                break
    return landmarks


def _written_landmark(board: Candidates, cell: int, distance: int) -> Landmark:
    """Return a written hour as seen from so many steps away."""
    return Landmark(cell, distance, after(BIT[board.written[cell]], distance), is_written=True)


# Keeping reasons short: begin with all that might help, and drop what makes no difference.


def _without_needless(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """Drop each item, the last first, if the others suffice."""
    kept = list(items)
    for item in reversed(items):
        others = kept.copy()
        others.remove(item)
        if suffice(others):
            kept = others
    return kept


def few_landmarks(landmarks: Sequence[Landmark], hours: int) -> list[Landmark]:
    """Choose landmarks that deny as many of these hours as all do. Early ones are preferred."""
    not_denied = allowed_by(landmarks) & hours
    return _without_needless(landmarks, lambda fewer: allowed_by(fewer) & hours == not_denied)


def few_grounds(board: Candidates, lost: Mapping[int, int]) -> Grounds:
    """Choose grounds on which each of these cells loses its set of hours."""
    cells, written = _surroundings(board, list(lost))
    used_up = [hour for hour in HOURS if board.missing(hour) <= 0]
    ruled_out = []
    for cell in cells:
        ruled_out += [(cell, hour) for hour in hours_in(board.struck[cell]) if hour not in used_up]

    def suffice(written: list[int], used_up: list[int], ruled_out: list[Pair]) -> bool:
        left = _left_by(Grounds(written, used_up, ruled_out), board, cells)
        return not any(left[cell] & hours for cell, hours in lost.items())

    # What is hardest to see is dropped first: what is ruled out, and what is far away.
    ruled_out = _without_needless(ruled_out, lambda fewer: suffice(written, used_up, fewer))
    used_up = _without_needless(used_up[::-1], lambda fewer: suffice(written, fewer, ruled_out))
    written = _without_needless(written, lambda fewer: suffice(fewer, used_up, ruled_out))
    return Grounds(written, sorted(used_up), ruled_out)


def _surroundings(board: Candidates, starts: list[int]) -> tuple[list[int], list[int]]:
    """Return these cells with their corridors, and the written cells beside them, nearest first."""
    reached = [cell for cell, _distance in board.walk(starts, stops_at=board.is_settled)]
    empty = [cell for cell in reached if not board.written[cell]]
    written = [cell for cell in reached if board.written[cell]]
    return starts + empty, written


def _left_by(grounds: Grounds, board: Candidates, cells: Sequence[int]) -> dict[int, int]:
    """Return the set of hours that rule 2 leaves to each of these cells, on these grounds alone."""
    left = grounds.not_struck(board, cells)
    changed = [(cell, BIT[board.written[cell]]) for cell in grounds.written]
    changed += [(cell, hours) for cell, hours in left.items() if hours != ALL_HOURS]
    for cell, hours in changed:  # the list grows as it is read
        for other in board.neighbours[cell]:
            if other in left and left[other] & ~BESIDE[hours]:
                left[other] &= BESIDE[hours]
                changed.append((other, left[other]))
    return left


class Working:
    """The reasons why some cells have lost some hours.

    To find which empty cells make good landmarks, it pencils in every cell nearby, in rounds. The
    first round has only the grounds, and each later one narrows by the round before. A loss is then
    traced back from the first round that shows it, which keeps the reasons few.
    """

    def __init__(self, board: Candidates, lost: Mapping[int, int]) -> None:
        """Prepare to explain, for each of these cells, the loss of its set of hours."""
        self._board = board
        self.reasons: list[Reason] = []  # those on which the results of `explain` rest
        self.premises: set[int] = set()  # the grounds of all reasons so far, as facts

        cells, written = _surroundings(board, list(lost))
        self._cells = set(cells)
        self._near: dict[int, dict[int, int]] = {}
        # For each cell, all the written hours that empty cells lead to, the nearest first.
        self.written_landmarks: dict[int, list[Landmark]] = {cell: [] for cell in cells}
        for source in written:
            for cell, distance in self._distances_from(source).items():
                self.written_landmarks[cell].append(_written_landmark(board, source, distance))
        for landmarks in self.written_landmarks.values():
            landmarks.sort(key=lambda landmark: landmark.distance)

        # Struck hours are cited only where the written ones do not suffice.
        unexplained = {cell: hours & self.at_first_sight(cell) for cell, hours in lost.items()}
        grounds = few_grounds(board, unexplained) if any(unexplained.values()) else Grounds()
        self._not_struck = grounds.not_struck(board, cells)
        first_round = {cell: self.at_first_sight(cell) & self._not_struck[cell] for cell in cells}
        self._rounds = [first_round]

    def at_first_sight(self, cell: int) -> int:
        """Return the set of the hours that the steps from the written hours leave to a cell."""
        return allowed_by(self.written_landmarks[cell])

    def explain(self, cell: int, hours: int) -> Reason:
        """Return why a cell holds none of these hours, after adding the `reasons` that this needs.

            Q  R  P
            1  .  .        and 12 is used up

        Asked why P is not 11, it finds that Q allows 11, but that R, pencilled in as 2, does not.
        A player cannot see R's pencil marks. So it first explains why R is neither 10 nor 12, the
        hours that would lead to 11. Then R serves as a landmark.
        """
        to_deny = hours & self._not_struck[cell]
        at_hand = self.written_landmarks[cell] + self._explained_landmarks(cell)
        pencilled = self._pencilled_landmarks(cell, to_deny & allowed_by(at_hand))
        chosen = few_landmarks(at_hand + pencilled, to_deny)

        landmarks = [landmark for landmark in chosen if landmark in at_hand]
        for landmark in chosen:  # only a pencilled one can deny more than `landmarks` do
            not_yet_denied = to_deny & allowed_by(landmarks)
            denied_by_it = not_yet_denied & ~landmark.allows
            if denied_by_it:
                leading_to_those = after(denied_by_it, landmark.distance)
                earlier = self.explain(landmark.cell, leading_to_those)
                self.reasons.append(earlier)
                landmarks.append(earlier.seen_from(landmark.distance))

        reason = Reason(cell, landmarks, struck=hours & allowed_by(landmarks))
        self.premises |= reason.grounds(self._board).facts(self._board)
        return reason

    def _explained_landmarks(self, cell: int) -> list[Landmark]:
        """Return the cells nearby that have a reason already."""
        near = self._near_to(cell)
        return [one.seen_from(near[one.cell]) for one in self.reasons if one.cell in near]

    def _pencilled_landmarks(self, cell: int, hours: int) -> list[Landmark]:
        """Return the cells nearby as each round has them, until they deny this set of hours."""
        landmarks: list[Landmark] = []
        number = 0
        while allowed_by(landmarks) & hours:
            if number == len(self._rounds):
                self._add_round()
            landmarks += self._landmarks_in(self._rounds[number], cell)
            number += 1
        return landmarks

    def _add_round(self) -> None:
        """Narrow every cell by the last pencil marks of the cells near it."""
        last = self._rounds[-1]
        marks = {cell: last[cell] & allowed_by(self._landmarks_in(last, cell)) for cell in last}
        assert marks != last, "the grounds explain every loss"
        self._rounds.append(marks)

    def _landmarks_in(self, marks: Mapping[int, int], cell: int) -> list[Landmark]:
        """Return the cells nearby as one round has them, the nearest first."""
        near = self._near_to(cell).items()
        return [Landmark(other, steps, after(marks[other], steps)) for other, steps in near]

    def _near_to(self, cell: int) -> dict[int, int]:
        """Return the distance of each empty cell that could be a landmark for this one."""
        if cell not in self._near:
            self._near[cell] = self._distances_from(cell, _FARTHEST_EMPTY)
        return self._near[cell]

    def _distances_from(self, start: int, farthest: int | None = None) -> dict[int, int]:
        """Count the steps to the other cells that are pencilled in, the nearest first."""
        reached = self._board.walk([start], lambda cell: cell not in self._cells, farthest)
        return {cell: distance for cell, distance in reached if cell in self._cells}


# Reasons in words.


def tell_reason(board: Candidates, reason: Reason, scene: Scene) -> str:
    """Return words such as "R is next to the 1 at Q, hence 2 or 12, but 12 is used up"."""
    name = scene.letter(reason.cell)
    struck = " and ".join(struck_clauses(board, reason, scene))
    if not reason.landmarks:
        if reason.grounds(board).used_up:
            return f"{name} is not {either(reason.struck)}, as {struck}"
        return struck
    where = listed([whereabouts(board, landmark, scene) for landmark in reason.landmarks])
    clause = f"{name} is {where}, {_hence(allowed_by(reason.landmarks))}"
    return f"{clause}, but {struck}" if struck else clause


def whereabouts(board: Candidates, landmark: Landmark, scene: Scene) -> str:
    """Return words such as "next to R" or "3 steps from the 4 at Q"."""
    if landmark.is_written:
        name = the_hour_at(board, landmark.cell, scene)
    else:
        name = scene.letter(landmark.cell)
    if landmark.distance == 1:
        return f"next to {name}"
    return f"{landmark.distance} steps from {name}"


def struck_clauses(board: Candidates, reason: Reason, scene: Scene) -> list[str]:
    """Return clauses such as "12 is used up" and "4 and 6 are ruled out at P"."""
    grounds = reason.grounds(board)
    clauses = []
    if grounds.used_up:
        clauses.append(f"{_hours_are(grounds.used_up)} used up")
    if grounds.ruled_out:
        hours = [hour for _cell, hour in grounds.ruled_out]
        clauses.append(f"{_hours_are(hours)} ruled out at {scene.letter(reason.cell)}")
    return clauses


def the_hour_at(board: Candidates, cell: int, scene: Scene) -> str:
    """Return words such as "the 4 at Q"."""
    return f"the {board.written[cell]} at {scene.letter(cell)}"


def either(hours: int) -> str:
    """Return a set of hours as in "2, 4 or 6"."""
    return listed([str(hour) for hour in hours_in(hours)], "or")


def _hours_are(hours: Sequence[int]) -> str:
    """Return words such as "4 is" or "4 and 6 are"."""
    verb = "is" if len(hours) == 1 else "are"
    return f"{listed([str(hour) for hour in hours])} {verb}"


def _hence(hours: int) -> str:
    """Return words such as "hence 2 or 12" or "hence odd"."""
    if not hours:
        return "which no hour fits"
    if hours in PARITY:
        return f"hence {PARITY[hours]}"
    if hours.bit_count() > _MOST_HOURS:
        return f"hence not {either(ALL_HOURS & ~hours)}"
    return f"hence {either(hours)}"
