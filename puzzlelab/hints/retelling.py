"""Telling a move anew, where a later one needs it and its words have gone out of date.

Players write hours down, and seldom note what is ruled out. So a hint must often give the reason
for an elimination long after the reasoner made it:

    move  4    Suppose P is 2. Then 8 is needed twice more and fits only at Q. So P is not 2.
    move 23    Both 8s are written.
    move 29    P is next to a 3, and 2 is ruled out there, so it is 4.

Before move 29, move 4 is made again on a board that has the 8s.
"""

from collections.abc import Iterable, Iterator, Sequence

from puzzlelab.hints.hints import Told
from puzzlelab.hints.sentences import sentence
from puzzlelab.hints.steps import Move, Position, Scene, is_obvious
from puzzlelab.hints.suppositions import move_again
from puzzlelab.kind import start_position
from puzzlelab.puzzle import Puzzle


def with_retellings(puzzle: Puzzle, way: Sequence[Told]) -> Iterator[Told]:
    """Yield a way, so that each entry can be argued for on a board with just the earlier ones."""
    board = start_position(puzzle)
    written: set[int] = set()
    # For each fact that is ruled out, the numbers of all the moves that it takes to prove it.
    rests_on: dict[int, set[int]] = {}
    for number, told in enumerate(way):
        numbers = {number}.union(*(rests_on.get(fact, ()) for fact in told.sentence.premises))
        if not told.move.writes:
            rests_on.update(dict.fromkeys(told.move.facts, numbers))
            yield told
            continue
        needed = [way[each] for each in sorted(numbers)]
        parts = (part for each in needed for part in (each.sentence, *each.sentence.chain))
        if any(written.intersection(part.unmarked) for part in parts):  # some are out of date
            yield from _retold(puzzle, board.copy(), [each.move for each in needed])
        yield told
        written.update(told.move.facts)
        board.apply(told.move.facts)


def _retold(puzzle: Puzzle, position: Position, moves: Iterable[Move]) -> Iterator[Told]:
    """Make and tell those of the moves that still follow, and still have something to give."""
    for site in position.sites():  # first rule out what a player takes as seen
        step = position.examine(site)
        if step and is_obvious(position, Move.of(step)):
            position.apply(step.facts)
    for move in moves:
        if any(map(position.is_open, move.facts)) and (fresh := move_again(position, move)):
            scene = Scene(puzzle.columns)
            yield Told(fresh, sentence(position, fresh, scene), scene)
            position.apply(fresh.facts)
