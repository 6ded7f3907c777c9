"""What the circles allow the sweep to do at each point.

The rules of a black circle only limit the shapes of single points. But whether the loop must turn
after a white circle depends on the point before it. A frontier does not say that, nor from which
side an end has come. So each point P of the frontier has a note, which is one character:

                             from the left   from above
    +---+---P        came straight    s           S       P is white, and no turn came just before.
    +---+---W---P    must turn        t           T       The same end, one point later.
        +---P        free             f           .       Nothing is demanded.

            |
        +---P        joined           j                   It has met an end from above.

A dot also stands where no end has arrived, and where it makes no difference from which side one
has. So away from the circles, nearly all notes are dots.
"""

from collections.abc import Collection

from masyu.board import BLACK, WHITE, Board
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu.frontiers import (
    BEGIN,
    BEGIN_AND_JOIN,
    GO_DOWN,
    GO_RIGHT,
    GO_RIGHT_AND_JOIN,
    KEEP,
    STAY_AWAY,
    Action,
)
from puzzlelab.kinds.masyu.hints.states import DOWN, LEFT, OPPOSITE, RIGHT, UP

# The ways in which the loop leaves a point. Those towards the decided points come first.
Shape = tuple[int, ...]
BARE: Shape = ()
STRAIGHTS: tuple[Shape, ...] = ((LEFT, RIGHT), (UP, DOWN))
TURNS: tuple[Shape, ...] = ((LEFT, UP), (LEFT, DOWN), (UP, RIGHT), (RIGHT, DOWN))

NO_NOTE = "."
FREE_FROM_LEFT = "f"
JOINED = "j"
CAME_STRAIGHT = {LEFT: "s", UP: "S"}  # by the side from which the end has come
MUST_TURN = {LEFT: "t", UP: "T"}


class Rules:
    """The circles of a board. `drawn` and `closed` are segments that every loop uses, or avoids."""

    def __init__(self, board: Board, drawn: Collection[Pair], closed: Collection[Pair]) -> None:
        self._whites = {point for point, colour in board.clues.items() if colour == WHITE}
        self._offset = {RIGHT: 1, DOWN: board.columns}
        self._shapes = [shapes_at(board, point, drawn, closed) for point in range(board.size)]

    def allowed(self, point: int, note: str) -> dict[Action, str]:
        """Return the actions that are allowed at a point with this note, each with its new notes.

        Those are one for the point below, and with an edge to the right, one for the point there.
        """
        if note == JOINED:  # the point has its two edges, so nothing more is drawn
            return {KEEP: NO_NOTE}

        allowed = {}
        for action, shape in shapes_by_action(note).items():
            fails_to_turn = note in MUST_TURN.values() and shape in STRAIGHTS
            if fails_to_turn or shape not in self._shapes[point]:
                continue
            below = self._next_note(point, note, shape, DOWN)
            if RIGHT not in shape:
                allowed[action] = below
                continue
            allowed[action] = below + self._next_note(point, note, shape, RIGHT)
            if (LEFT, UP) in self._shapes[point + 1]:  # a turn, which suits any note on either end
                joining = BEGIN_AND_JOIN if action == BEGIN else GO_RIGHT_AND_JOIN
                allowed[joining] = below + JOINED

        if STAY_AWAY in allowed and allowed.get(GO_DOWN) == NO_NOTE:  # only for speed
            del allowed[STAY_AWAY], allowed[GO_DOWN]
            allowed[KEEP] = NO_NOTE
        return allowed

    def _next_note(self, point: int, note: str, shape: Shape, way: int) -> str:
        """Return the note for the neighbour this way, once a point has this shape (rule 3)."""
        if way not in shape:
            return NO_NOTE
        neighbour = point + self._offset[way]
        if note in CAME_STRAIGHT.values():
            return MUST_TURN[OPPOSITE[way]]
        if shape in STRAIGHTS and neighbour in self._whites:
            return CAME_STRAIGHT[OPPOSITE[way]]
        if way == RIGHT and self._side_matters(neighbour):
            return FREE_FROM_LEFT
        return NO_NOTE

    def _side_matters(self, point: int) -> bool:
        """Tell whether an end from the left may fare otherwise here than one from above."""
        shapes = self._shapes[point]
        for way_out in (RIGHT, DOWN):
            if ((LEFT, way_out) in shapes) != ((UP, way_out) in shapes):
                return True
            if point + self._offset[way_out] in self._whites:
                return True
        return False


def shapes_by_action(note: str) -> dict[Action, Shape]:
    """Return the shape that each action gives to a point with this note."""
    if note == NO_NOTE:
        return {STAY_AWAY: BARE, BEGIN: (RIGHT, DOWN), GO_DOWN: (UP, DOWN), GO_RIGHT: (UP, RIGHT)}
    # There is sure to be an end, so to keep the frontier is to go down.
    way_in = UP if note in (CAME_STRAIGHT[UP], MUST_TURN[UP]) else LEFT
    return {KEEP: (way_in, DOWN), GO_RIGHT: (way_in, RIGHT)}


def shapes_at(
    board: Board, point: int, drawn: Collection[Pair], closed: Collection[Pair]
) -> list[Shape]:
    """List the shapes that the loop may have at a point."""
    neighbours = neighbours_of(board, point)
    segments = {way: (min(point, other), max(point, other)) for way, other in neighbours.items()}
    possible = {way for way in segments if segments[way] not in closed}
    needed = {way for way in segments if segments[way] in drawn}
    to_black = {way for way, other in neighbours.items() if board.clues.get(other) == BLACK}

    shapes = []
    for shape in shapes_for(board.clues.get(point)):
        # Rule 4: the loop goes straight through the points before and after a black circle.
        turns_by_black = shape in TURNS and not to_black.isdisjoint(shape)
        if needed <= set(shape) <= possible and not turns_by_black:
            shapes.append(shape)
    return shapes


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
