"""Count the loops of a Masyu without visiting them, by sweeping a frontier across the board.

The points are decided one at a time. A part is one way to draw lines through the decided points.
How a part can be finished depends only on its frontier (frontiers.py), and on a few notes near the
circles (`CircleRules`). So it is enough to know how many parts have each frontier, with which
notes. Ten columns have 2188 frontiers, where the 10x10 board has more than 10**19 loops.

The steps grow in number with the rows, and threefold with each column.
"""

from collections import defaultdict
from collections.abc import Collection

from masyu.board import BLACK, WHITE, Board
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu.frontiers import (
    BEGIN,
    BEGIN_AND_JOIN,
    FINISHED,
    GO_DOWN,
    GO_RIGHT,
    GO_RIGHT_AND_JOIN,
    KEEP,
    NO_END,
    STAY_AWAY,
    Action,
    Frontier,
    replaced,
    with_right_edge,
)
from puzzlelab.kinds.masyu.hints.lines import DOWN, LEFT, OPPOSITE, RIGHT, UP

Notes = str  # one for each column
PartCounts = dict[Frontier, int]  # for each frontier, how many parts have it
Targets = dict[Action, PartCounts]  # for each action that is allowed, where its parts are added


class Memo:
    """What `with_right_edge` has said. It knows no circles, so one row's answers serve all rows."""

    def __init__(self) -> None:
        self.by_column: dict[int, dict[Frontier, tuple[Action, Frontier]]] = defaultdict(dict)
        self.size = 0
        # One string object for each frontier, as a dict finds the very same object fastest.
        self._shared: dict[Frontier, Frontier] = {}

    def learn(self, frontier: Frontier, column: int) -> tuple[Action, Frontier]:
        """Ask `with_right_edge`, and keep and return its answer."""
        action, successor = with_right_edge(frontier, column)
        successor = self._shared.setdefault(successor, successor)
        self.by_column[column][frontier] = (action, successor)
        self.size += 1
        return action, successor


def count_loops(
    board: Board,
    most_frontiers: int | None = None,
    limit: int = 0,
    drawn: Collection[Pair] = (),
    closed: Collection[Pair] = (),
) -> int | None:
    """Count the loops, up to `limit` (0: all). Return None if that needs too many frontiers.

    `drawn` and `closed` are segments that every loop is known to use, or to avoid. They save time.
    """
    rules = CircleRules(board, drawn, closed)
    last_circle = max(board.clues, default=0)
    loops = 0 if board.clues else 1  # without circles, the empty loop counts
    no_notes = NO_NOTE * board.columns
    by_notes = {no_notes: {NO_END * board.columns: 1}}
    memo = Memo()

    for point in range(board.size):
        column = point % board.columns
        allowed = {note: rules.allowed(point, note) for note in notes_at(column, by_notes)}
        by_notes = decide_point(by_notes, column, allowed, memo)

        if no_notes in by_notes:  # a finished loop has no ends, and so no notes
            finished = by_notes[no_notes].pop(FINISHED, 0)
            if point >= last_circle:  # rule 2: the loop misses no circle
                loops += finished
        if limit and loops >= limit:
            return limit

        if most_frontiers is not None:
            if sum(map(len, by_notes.values())) > most_frontiers:
                return None
            if memo.size > most_frontiers:
                memo = Memo()
    return loops


def notes_at(column: int, by_notes: dict[Notes, PartCounts]) -> set[str]:
    """Return the notes that occur in a column."""
    return {notes[column] for notes in by_notes}


def decide_point(
    by_notes: dict[Notes, PartCounts],
    column: int,
    allowed: dict[str, dict[Action, str]],
    memo: Memo,
) -> dict[Notes, PartCounts]:
    """Extend all parts through this column's point. `allowed` has the rules for each note there."""
    following: dict[Notes, PartCounts] = defaultdict(dict)
    # The largest comes first, as parts that find their target empty are simply copied.
    for notes, parts in sorted(by_notes.items(), key=lambda item: -len(item[1])):
        targets = {}
        for action, new_notes in allowed[notes[column]].items():
            targets[action] = following[replaced(notes, column, new_notes)]
        if KEEP in targets:
            add_all(parts, targets[KEEP])
        if STAY_AWAY in targets or GO_DOWN in targets:
            add_without_right_edge(parts, column, targets)
        if GO_RIGHT in targets or BEGIN in targets:
            add_with_right_edge(parts, column, targets, memo)
    return {notes: parts for notes, parts in following.items() if parts}


# The time goes into these three functions, so each writes out its own addition.


def add_all(parts: PartCounts, target: PartCounts) -> None:
    """Pass on all parts as they are."""
    if not target:
        target.update(parts)
        return
    for frontier, number in parts.items():
        if frontier in target:
            target[frontier] += number
        else:
            target[frontier] = number


def add_without_right_edge(parts: PartCounts, column: int, targets: Targets) -> None:
    """Pass on the parts that stay away from this column's point, or go down from it."""
    without_end = targets.get(STAY_AWAY)
    with_end = targets.get(GO_DOWN)
    for frontier, number in parts.items():
        target = without_end if frontier[column] == NO_END else with_end
        if target is None:
            continue
        if frontier in target:
            target[frontier] += number
        else:
            target[frontier] = number


def add_with_right_edge(parts: PartCounts, column: int, targets: Targets, memo: Memo) -> None:
    """Pass on the parts with an edge to the right of this column's point."""
    known = memo.by_column[column]
    for frontier, number in parts.items():
        try:
            action, successor = known[frontier]
        except KeyError:
            action, successor = memo.learn(frontier, column)
        if action not in targets:
            continue
        target = targets[action]
        if successor in target:
            target[successor] += number
        else:
            target[successor] = number


# What the circles allow the sweep to do at each point.
#
# The rules of a black circle only limit the shapes of single points. But whether the loop must turn
# after a white circle depends on the point before it. A frontier does not say that, nor from which
# side an end has come. So each point P of the frontier has a note, which is one character:
#
#                              from the left   from above
#     +---+---P        came straight    s           S       P is white, with no turn just before.
#     +---+---W---P    must turn        t           T       The same end, one point later.
#         +---P        free             f           .       Nothing is demanded.
#
#             |
#         +---P        joined           j                   It has met an end from above.
#
# A dot also stands where no end has arrived, and where it makes no difference from which side one
# has. So away from the circles, nearly all notes are dots.

# The ways in which the loop leaves a point. Those towards the decided points come first.
Exits = tuple[int, ...]
BARE: Exits = ()
STRAIGHTS: tuple[Exits, ...] = ((LEFT, RIGHT), (UP, DOWN))
TURNS: tuple[Exits, ...] = ((LEFT, UP), (LEFT, DOWN), (UP, RIGHT), (RIGHT, DOWN))

NO_NOTE = "."
FREE_FROM_LEFT = "f"
JOINED = "j"
CAME_STRAIGHT = {LEFT: "s", UP: "S"}  # by the side from which the end has come
MUST_TURN = {LEFT: "t", UP: "T"}


class CircleRules:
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

    def _next_note(self, point: int, note: str, shape: Exits, way: int) -> str:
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


def shapes_by_action(note: str) -> dict[Action, Exits]:
    """Return the shape that each action gives to a point with this note."""
    if note == NO_NOTE:
        return {STAY_AWAY: BARE, BEGIN: (RIGHT, DOWN), GO_DOWN: (UP, DOWN), GO_RIGHT: (UP, RIGHT)}
    # There is sure to be an end, so to keep the frontier is to go down.
    way_in = UP if note in (CAME_STRAIGHT[UP], MUST_TURN[UP]) else LEFT
    return {KEEP: (way_in, DOWN), GO_RIGHT: (way_in, RIGHT)}


def shapes_at(
    board: Board, point: int, drawn: Collection[Pair], closed: Collection[Pair]
) -> list[Exits]:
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


def shapes_for(colour: int | None) -> tuple[Exits, ...]:
    """Rules 2 to 4: the loop goes straight through a white circle, and turns at a black one."""
    if colour == WHITE:
        return STRAIGHTS
    if colour == BLACK:
        return TURNS
    return (BARE, *STRAIGHTS, *TURNS)
