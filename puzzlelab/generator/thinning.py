"""Taking clues away while reasoning still solves the puzzle.

A clue is not needed if reasoning settles its cell from the other clues. To test each clue by itself
would solve the whole puzzle once for each. Junker's QuickXplain (2004) halves the clues instead:

    +-------+-------+    1. Give all of B, and reason. Thin A from that position.
    |   A   |   B   |    2. Give what is left of A, and reason. Thin B from that position.
    +-------+-------+

Each half is thinned in the same way, so many tests share what has been deduced already. The halves
are parts of the board, so that each test has only its own part left to work out.
"""

from collections.abc import Sequence

from puzzlecore.grid import Pair
from puzzlelab.hints.reasoner import Reasoner
from puzzlelab.hints.steps import Position
from puzzlelab.puzzle import Answer, Puzzle

# Clues (cell, value) that come and go together: one clue, or with a symmetry its images too.
Group = tuple[Pair, ...]

NO_SUPPOSITIONS = 0  # the lowest ceiling, which allows only steps at single places
_REACH = 2  # suppositions are made up to this many rows and columns from a clue under test


def clues_in(groups: Sequence[Group]) -> list[Pair]:
    """Return the clues of all these groups in one list."""
    clues: list[Pair] = []
    for group in groups:
        clues.extend(group)
    return clues


def with_groups(puzzle: Puzzle, groups: Sequence[Group]) -> Puzzle:
    """Return the puzzle with the clues of these groups added."""
    return puzzle.with_clues([*puzzle.clues.items(), *clues_in(groups)])


def solved_with(
    start: Position,
    groups: Sequence[Group],
    answer: Answer = frozenset(),
    ceiling: int = NO_SUPPOSITIONS,
    is_exhausted: bool = False,
) -> Position:
    """Add clues to a copy of `start`, and return how far reasoning up to `ceiling` gets.

    `answer` is the solution, which spares the suppositions that cannot fail. `is_exhausted` says
    that nothing more follows from `start` itself, so that reasoning may begin at the new clues.
    """
    true_facts = {start.fact(pair) for pair in answer}
    reasoner = Reasoner(start.copy(), true_facts, ceiling, in_order=False)
    if not is_exhausted:
        reasoner.from_the_start()
    reasoner.add_clues(clues_in(groups))
    return reasoner.run()


def fewest(
    start: Position,
    groups: Sequence[Group],
    columns: int,
    answer: Answer = frozenset(),
    ceiling: int = NO_SUPPOSITIONS,
) -> list[Group]:
    """Return the groups, without those that reasoning up to `ceiling` finds from the others.

    Another choice of groups may be smaller: the order decides which ones stay. Those that stand
    early in the list are the likeliest to go. The result may be in another order.
    """
    true_facts = {start.fact(pair) for pair in answer}

    def after(position: Position, given: Sequence[Group], tested: Sequence[Group]) -> Position:
        """Add the `given` clues, and reason until the `tested` ones are found or nothing is."""
        if not given:
            return position
        cells = [cell for cell, _value in clues_in(tested)]
        near = set() if ceiling == NO_SUPPOSITIONS else _around(cells, columns)
        reasoner = Reasoner(position.copy(), true_facts, ceiling, in_order=False, only_at=near)
        reasoner.add_clues(clues_in(given))
        return reasoner.run(cells)

    def needed(position: Position, tested: Sequence[Group]) -> list[Group]:
        """Return those of the `tested` groups that must be added to this position."""
        not_found = [group for group in tested if not is_found(group, position)]
        if len(not_found) <= 1:
            return not_found
        first, second = _halves(not_found, columns)
        from_first = needed(after(position, second, first), first)
        from_second = needed(after(position, from_first, second), second)
        return from_first + from_second

    return needed(solved_with(start, ()), groups)


def is_found(group: Group, position: Position) -> bool:
    """Tell whether reasoning has settled every cell of a group."""
    return all(position.is_settled(cell) for cell, _value in group)


def _halves(groups: Sequence[Group], columns: int) -> tuple[list[Group], list[Group]]:
    """Cut the groups in two across their longer side. The half with the first group comes first."""
    row_of = {}
    column_of = {}
    for group in groups:
        cell, _value = group[0]
        row_of[group], column_of[group] = divmod(cell, columns)
    height = max(row_of.values()) - min(row_of.values())
    width = max(column_of.values()) - min(column_of.values())
    place_of = column_of if width > height else row_of

    by_place = sorted(groups, key=lambda group: place_of[group])
    before_the_cut = set(by_place[: len(groups) // 2])
    before = [group for group in groups if group in before_the_cut]
    beyond = [group for group in groups if group not in before_the_cut]
    if groups[0] in before_the_cut:
        return before, beyond
    return beyond, before


def _around(cells: Sequence[int], columns: int) -> set[int]:
    """Return the cells within reach of these. At the rim a few others slip in, and do no harm."""
    near = set()
    for cell in cells:
        for down in range(-_REACH, _REACH + 1):
            for across in range(-_REACH, _REACH + 1):
                near.add(cell + down * columns + across)
    return near
