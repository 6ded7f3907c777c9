"""Taking clues away while reasoning still solves the puzzle. Clues come and go in groups."""

from collections.abc import Collection, Sequence

from puzzlecore.grid import Pair
from puzzlelab.reasoning.reasoner import Reasoner
from puzzlelab.reasoning.steps import Position

Group = tuple[Pair, ...]
_REACH = 2  # how far from a doubted clue suppositions are made


def _flat(groups: Sequence[Group]) -> list[Pair]:
    return [clue for group in groups for clue in group]


def solved_with(
    start: Position,
    groups: Sequence[Group],
    true: Collection[int] = (),
    ceiling: int = 0,
    is_closed: bool = False,
) -> Position:
    """As far as reasoning up to `ceiling` gets from `start` with these clues added.

    `is_closed` says that nothing follows from `start` itself.
    """
    reasoner = Reasoner(start.copy(), true, ceiling, in_order=False)
    return (reasoner if is_closed else reasoner.from_the_start()).add_clues(_flat(groups)).run()


def fewest(
    start: Position,
    groups: Sequence[Group],
    columns: int,
    true: Collection[int] = (),
    ceiling: int = 0,
) -> list[Group]:
    """Without the groups that reasoning up to `ceiling` finds from the others.

    This is Junker's QuickXplain: by halving, many tests share what has been deduced already. The
    halves are parts of the board, so that each test has only its own part left to work out.
    """

    def given(position: Position, more: Sequence[Group], doubted: Sequence[Group]) -> Position:
        if not more:
            return position
        near = _around(doubted, columns) if ceiling else ()
        reasoner = Reasoner(position.copy(), true, ceiling, in_order=False, only_at=near)
        return reasoner.add_clues(_flat(more)).run(cell for cell, _ in _flat(doubted))

    def keep(position: Position, among: Sequence[Group]) -> list[Group]:
        among = [g for g in among if not all(position.is_settled(cell) for cell, _ in g)]
        if len(among) <= 1:
            return among
        first, second = _halves(among, columns)
        kept = keep(given(position, second, first), first)
        return kept + keep(given(position, kept, second), second)

    return keep(solved_with(start, ()), groups)


def _halves(groups: Sequence[Group], columns: int) -> tuple[list[Group], list[Group]]:
    """Across the longer side. The half that holds the first group is thinned first."""
    places = [divmod(group[0][0], columns) for group in groups]
    spans = [max(axis) - min(axis) for axis in zip(*places, strict=True)]
    axis = spans[1] > spans[0]
    order = sorted(range(len(groups)), key=lambda at: places[at][axis])
    low, high = sorted((sorted(order[: len(order) // 2]), sorted(order[len(order) // 2 :])))
    return [groups[at] for at in low], [groups[at] for at in high]


def _around(groups: Sequence[Group], columns: int) -> set[int]:
    reach = range(-_REACH, _REACH + 1)
    offsets = [row * columns + column for row in reach for column in reach]
    return {cell + offset for cell, _ in _flat(groups) for offset in offsets}
