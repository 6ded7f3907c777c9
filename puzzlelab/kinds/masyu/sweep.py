"""Count the loops of a Masyu without visiting them, by sweeping a frontier across the board.

The points are decided one at a time, row by row. The frontier is the border between the decided
points (+) and the others (.). A part of a loop crosses it in loose ends:

    +---+   +---+---+
    |   |   |       |
    +   +---+   +---+         The next point is P. The frontier crosses six edges: those below the
    |           |             two points on P's left, the one on its left, the one above it, and
    +   +---P   .   .         those above the two points on its right.
    |   |
    .   .   .   .   .         Read from left to right, it is   (().).

Each loose end is joined to another one through the decided points. As lines do not cross, the ends
pair up like brackets; a dot is an edge that is not used. How a part can be finished depends on this
string alone. So it is enough to know, for each string, how many parts have it. With 10 columns
there are at most 5798 strings, where the 10x10 board has more than 10**19 loops.

The rules of a black circle only limit the shapes of single points. But whether the loop must turn
after a white circle depends on the point before it. An end remembers that by its kind of bracket:

    [ ]   It enters a white circle, and went straight through the point before.
    { }   It leaves that circle, and so must turn at the next point.
    ( )   Any other end.

The time grows in step with the rows, and threefold with each column.
"""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from masyu.board import BLACK, WHITE, Board
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu.states import DOWN, LEFT, OPPOSITE, RIGHT, UP

Frontier = str
NO_END = "."
FREE = ("(", ")")
CAME_STRAIGHT = ("[", "]")
MUST_TURN = ("{", "}")
OPENING = "([{"
CLOSING = ")]}"
REVERSED = dict(zip(OPENING + CLOSING, CLOSING + OPENING, strict=True))
FINISHED = "finished"  # in place of a frontier, once the loop has closed

# The ways in which the loop leaves a point. Those towards the decided points come first.
Shape = tuple[int, ...]
BARE: Shape = ()
STRAIGHTS: tuple[Shape, ...] = ((LEFT, RIGHT), (UP, DOWN))
TURNS: tuple[Shape, ...] = ((LEFT, UP), (LEFT, DOWN), (UP, RIGHT), (RIGHT, DOWN))


class Point(NamedTuple):
    """All that the sweep needs to know of a point. Many points of a column are alike in this."""

    column: int
    shapes: tuple[Shape, ...]  # those that the rules allow here
    is_white: bool
    ways_to_white: tuple[int, ...]  # which of RIGHT and DOWN lead to a white circle
    ends_row: bool
    may_finish: bool  # whether no circle comes after it


def count_loops(
    board: Board,
    most_frontiers: int,
    limit: int = 0,
    drawn: Collection[Pair] = (),
    closed: Collection[Pair] = (),
) -> int | None:
    """Count the loops, up to `limit` (0: all). Return None if that needs too many frontiers.

    `drawn` and `closed` are segments that every loop is known to use, or to avoid. They save time.
    """
    loops = 0 if board.clues else 1  # without circles, the empty loop counts
    parts = {NO_END * (board.columns + 1): 1}  # for each frontier, how many parts have it

    # Row after row meets the same frontiers at like points, so `advance` is asked only once.
    remembered: dict[Point, dict[Frontier, tuple[Frontier, ...]]] = defaultdict(dict)
    number_remembered = 0

    for point in describe_points(board, drawn, closed):
        if number_remembered + len(parts) > most_frontiers:
            remembered.clear()
            number_remembered = 0
        successors = remembered[point]

        longer_parts: dict[Frontier, int] = defaultdict(int)
        for frontier, number in parts.items():
            if frontier not in successors:
                successors[frontier] = advance(frontier, point)
                number_remembered += 1
            for successor in successors[frontier]:
                longer_parts[successor] += number
        loops += longer_parts.pop(FINISHED, 0)
        parts = longer_parts

        if limit and loops >= limit:
            return limit
        if len(parts) > most_frontiers:
            return None
    return loops


# What each point allows.


def describe_points(board: Board, drawn: Collection[Pair], closed: Collection[Pair]) -> list[Point]:
    """Describe the points in the order of the sweep."""
    last_circle = max(board.clues, default=0)
    points = []
    for point in range(board.size):
        column = point % board.columns
        neighbours = neighbours_of(board, point)
        segments = {
            way: (min(point, other), max(point, other)) for way, other in neighbours.items()
        }
        possible = {way for way in segments if segments[way] not in closed}
        needed = {way for way in segments if segments[way] in drawn}
        colours = {way: board.clues.get(other) for way, other in neighbours.items()}

        shapes = []
        for shape in shapes_for(board.clues.get(point)):
            # Rule 4: the loop goes straight through the points before and after a black circle.
            turns_by_black = shape in TURNS and any(colours.get(way) == BLACK for way in shape)
            if needed <= set(shape) <= possible and not turns_by_black:
                shapes.append(shape)

        points.append(
            Point(
                column,
                tuple(shapes),
                is_white=board.clues.get(point) == WHITE,
                ways_to_white=tuple(way for way in (RIGHT, DOWN) if colours.get(way) == WHITE),
                ends_row=column == board.columns - 1,
                may_finish=point >= last_circle,
            )
        )
    return points


def neighbours_of(board: Board, point: int) -> dict[int, int]:
    """Return the point that lies each way, for the ways that stay on the board."""
    row, column = divmod(point, board.columns)
    neighbours = {}
    if column > 0:
        neighbours[LEFT] = point - 1
    if column < board.columns - 1:
        neighbours[RIGHT] = point + 1
    if row > 0:
        neighbours[UP] = point - board.columns
    if row < board.rows - 1:
        neighbours[DOWN] = point + board.columns
    return neighbours


def shapes_for(colour: int | None) -> tuple[Shape, ...]:
    """Rules 2 to 4: the loop goes straight through a white circle, and turns at a black one."""
    if colour == WHITE:
        return STRAIGHTS
    if colour == BLACK:
        return TURNS
    return (BARE, *STRAIGHTS, *TURNS)


# One step of the sweep.


def advance(frontier: Frontier, point: Point) -> tuple[Frontier, ...]:
    """Return the frontier after this point, for each shape that fits the ends which arrive there.

    The edges on the point's left and above it give their places to those below and on its right.
    """
    here = point.column
    left = frontier[here]
    above = frontier[here + 1]

    successors: list[Frontier] = []
    if left == NO_END and above == NO_END:
        if BARE in point.shapes:
            successors.append(frontier)
        if (RIGHT, DOWN) in point.shapes:  # a new line begins
            successors.append(replaced(frontier, here, "()"))
    elif left != NO_END and above != NO_END:
        if (LEFT, UP) in point.shapes:
            successors = joined(frontier, point)
    elif left != NO_END:
        successors = extended(frontier, point, left, LEFT)
    else:
        successors = extended(frontier, point, above, UP)

    if point.ends_row:
        return tuple(map(for_next_row, successors))
    return tuple(successors)


def extended(frontier: Frontier, point: Point, end: str, way_in: int) -> list[Frontier]:
    """Lead the one end that arrives through the point, in each way that keeps rule 3."""
    successors = []
    for way_out in (RIGHT, DOWN):
        is_straight = way_out == OPPOSITE[way_in]
        if (way_in, way_out) not in point.shapes or (is_straight and end in MUST_TURN):
            continue

        if point.is_white and end in CAME_STRAIGHT:
            opening, closing = MUST_TURN
        elif is_straight and way_out in point.ways_to_white:
            opening, closing = CAME_STRAIGHT
        else:
            opening, closing = FREE
        new_end = opening if end in OPENING else closing
        ends = new_end + NO_END if way_out == DOWN else NO_END + new_end
        successors.append(replaced(frontier, point.column, ends))
    return successors


def joined(frontier: Frontier, point: Point) -> list[Frontier]:
    """Join the two ends that arrive. That gives one frontier, or none if a loop closes too soon."""
    here = point.column
    left_opens = frontier[here] in OPENING
    above_opens = frontier[here + 1] in OPENING
    rest = replaced(frontier, here, NO_END + NO_END)

    if left_opens and not above_opens:
        # They are the two ends of one line. Rules 1 and 2: no other line or circle may be left.
        is_only_line = rest == NO_END * len(rest)
        return [FINISHED] if is_only_line and point.may_finish else []
    if above_opens and not left_opens:  # ( )( )  becomes  ( .. )
        return [rest]

    # (( ) )  becomes  .. ( )  and  ( ( ))  becomes  ( ) ..  so one bracket turns round.
    inner = partner(frontier, here + 1 if above_opens else here)
    return [replaced(rest, inner, REVERSED[rest[inner]])]


def partner(frontier: Frontier, place: int) -> int:
    """Find the other end of the line that ends at this place: the matching bracket."""
    step = 1 if frontier[place] in OPENING else -1
    depth = 0
    while True:
        if frontier[place] in OPENING:
            depth += 1
        elif frontier[place] in CLOSING:
            depth -= 1
        if depth == 0:
            return place
        place += step


def for_next_row(frontier: Frontier) -> Frontier:
    """Trade the unused edge on the right of a row for the one on the left of the next."""
    if frontier == FINISHED:
        return frontier
    return NO_END + frontier[:-1]


def replaced(frontier: Frontier, place: int, ends: str) -> Frontier:
    """Write these ends over the frontier, from this place on."""
    return frontier[:place] + ends + frontier[place + len(ends) :]
