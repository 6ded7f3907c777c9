"""Count the loops of a Masyu without visiting them, by sweeping a frontier across the board.

The points are decided one at a time. A part is one way to draw lines through the decided points.
How a part can be finished depends only on its frontier (frontiers.py), and on a few notes near the
circles (sweep_rules.py). So it is enough to know how many parts have each frontier, with which
notes. Ten columns have 2188 frontiers, where the 10x10 board has more than 10**19 loops.

The steps grow in number with the rows, and threefold with each column.
"""

from collections import defaultdict
from collections.abc import Collection

from masyu.board import Board
from puzzlecore.grid import Pair
from puzzlelab.kinds.masyu.frontiers import (
    BEGIN,
    FINISHED,
    GO_DOWN,
    GO_RIGHT,
    KEEP,
    NO_END,
    STAY_AWAY,
    Action,
    Frontier,
    replaced,
    with_right_edge,
)
from puzzlelab.kinds.masyu.sweep_rules import NO_NOTE, Rules

Notes = str  # one for each column
Tally = dict[Frontier, int]  # for each frontier, how many parts have it
Targets = dict[Action, Tally]  # for each action that is allowed, where its parts are added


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
    rules = Rules(board, drawn, closed)
    last_circle = max(board.clues, default=0)
    loops = 0 if board.clues else 1  # without circles, the empty loop counts
    no_notes = NO_NOTE * board.columns
    tallies = {no_notes: {NO_END * board.columns: 1}}
    memo = Memo()

    for point in range(board.size):
        column = point % board.columns
        allowed = {note: rules.allowed(point, note) for note in notes_at(column, tallies)}
        tallies = decide_point(tallies, column, allowed, memo)

        if no_notes in tallies:  # a finished loop has no ends, and so no notes
            finished = tallies[no_notes].pop(FINISHED, 0)
            if point >= last_circle:  # rule 2: the loop misses no circle
                loops += finished
        if limit and loops >= limit:
            return limit

        if most_frontiers is not None:
            if sum(map(len, tallies.values())) > most_frontiers:
                return None
            if memo.size > most_frontiers:
                memo = Memo()
    return loops


def notes_at(column: int, tallies: dict[Notes, Tally]) -> set[str]:
    """Return the notes that occur in a column."""
    return {notes[column] for notes in tallies}


def decide_point(
    tallies: dict[Notes, Tally], column: int, allowed: dict[str, dict[Action, str]], memo: Memo
) -> dict[Notes, Tally]:
    """Extend all parts through this column's point. `allowed` has the rules for each note there."""
    following: dict[Notes, Tally] = defaultdict(dict)
    # The largest comes first, as a tally that finds its target empty is simply copied.
    for notes, tally in sorted(tallies.items(), key=lambda item: -len(item[1])):
        targets = {}
        for action, new_notes in allowed[notes[column]].items():
            targets[action] = following[replaced(notes, column, new_notes)]
        if KEEP in targets:
            add_all(tally, targets[KEEP])
        if STAY_AWAY in targets or GO_DOWN in targets:
            add_without_right_edge(tally, column, targets)
        if GO_RIGHT in targets or BEGIN in targets:
            add_with_right_edge(tally, column, targets, memo)
    return {notes: tally for notes, tally in following.items() if tally}


# The time goes into these three functions, so each writes out its own addition.


def add_all(tally: Tally, target: Tally) -> None:
    """Pass on all parts as they are."""
    if not target:
        target.update(tally)
        return
    for frontier, number in tally.items():
        if frontier in target:
            target[frontier] += number
        else:
            target[frontier] = number


def add_without_right_edge(tally: Tally, column: int, targets: Targets) -> None:
    """Pass on the parts that stay away from this column's point, or go down from it."""
    without_end = targets.get(STAY_AWAY)
    with_end = targets.get(GO_DOWN)
    for frontier, number in tally.items():
        target = without_end if frontier[column] == NO_END else with_end
        if target is None:
            continue
        if frontier in target:
            target[frontier] += number
        else:
            target[frontier] = number


def add_with_right_edge(tally: Tally, column: int, targets: Targets, memo: Memo) -> None:
    """Pass on the parts with an edge to the right of this column's point."""
    known = memo.by_column[column]
    for frontier, number in tally.items():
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
