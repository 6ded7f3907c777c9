"""Finding few clues from which reasoning gets to a given solution.

1. `pin_down` bends the solution until reasoning finds it from all the clues that it allows.
2. `thin` takes clues away for as long as reasoning still finds it.

The "ceiling" is the depth of the hardest move that reasoning may make. Whatever reasoning alone
solves has one solution, so no solver has to check that.
"""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

from puzzlecore.grid import Pair
from puzzlelab.generator.shaping import Shaping
from puzzlelab.hints.reasoner import Reasoner
from puzzlelab.hints.steps import Position
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Puzzle

# Clues (cell, value) that come and go together: one clue, or with a symmetry its images too.
Group = tuple[Pair, ...]

NO_SUPPOSITIONS = 0  # the lowest ceiling, which allows only steps at single places
_REACH = 2  # suppositions are made up to this many rows and columns from a clue under test
_CLUE_SETS = 6  # tried for one solution, since another set costs less than another solution

_PATIENCE = 8  # rounds without progress before giving up
_PROGRESS = 0.9  # progress is to leave less than this share of the fewest open cells so far
# A variation is kept if it leaves at most this many times the open cells, and these few more.
_WORSE_BY_FACTOR = 1.2
_WORSE_BY_CELLS = 6
_CELLS_FOR_ONE_BEND = 10  # when a symmetric solution is made irregular


class Generated(NamedTuple):
    """A new puzzle, and its only solution."""

    puzzle: Puzzle
    answer: Answer


def clues_in(groups: Sequence[Group]) -> list[Pair]:
    """Return the clues of all these groups in one list."""
    clues: list[Pair] = []
    for group in groups:
        clues.extend(group)
    return clues


def with_groups(puzzle: Puzzle, groups: Sequence[Group]) -> Puzzle:
    """Return the puzzle with the clues of these groups added."""
    return puzzle.with_clues([*puzzle.clues.items(), *clues_in(groups)])


def fixed_and_optional(blank: Puzzle, answer: Answer, shape: Shaping) -> tuple[Puzzle, list[Group]]:
    """Return the puzzle with the clues that must stay, and the groups that may come and go."""
    possible = kind_of(blank).inventing.possible_clues(blank, answer)
    fixed = dict(blank.clues)
    for cell in shape.wanted:
        fixed[cell] = possible[cell]

    free = possible.keys() - fixed.keys() - shape.plain
    orbits = {shape.orbit(cell, blank.columns, blank.rows) for cell in free}
    groups = []
    for orbit in sorted(orbits):
        if free.issuperset(orbit):
            groups.append(tuple((cell, possible[cell]) for cell in orbit))
    return blank.with_clues(fixed), groups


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


def is_found(group: Group, position: Position) -> bool:
    """Tell whether reasoning has settled every cell of a group."""
    return all(position.is_settled(cell) for cell, _value in group)


# Step 1: bending the solution.


def pin_down(
    blank: Puzzle,
    answer: Answer,
    shape: Shaping,
    ceiling: int,
    random: Random,
    deduced: Position | None = None,
) -> tuple[Answer, list[int]]:
    """Look for a solution near `answer` that reasoning finds from all the clues that it allows.

    Reasoning may leave some cells open: another solution allows the same clues there, or the step
    is too hard. So the solution is varied around all the open cells at once, which changes the
    clues that it allows, and reasoning tries again. A variation is kept unless it is much worse,
    because the way to a good solution often leads through a worse one.

    Return the last solution that was kept, and the cells left open in it: none on success.
    `deduced` is all that follows from `blank` itself, if the caller has worked that out.
    """
    inventing = kind_of(blank).inventing
    start = start_position(blank) if deduced is None else deduced

    def open_cells(solution: Answer) -> list[int]:
        fixed, optional = fixed_and_optional(blank, solution, shape)
        wanted = tuple(fixed.clues.items() - blank.clues.items())
        end = solved_with(
            start, [wanted, *optional], solution, ceiling, is_exhausted=deduced is not None
        )
        if not end.unsettled:
            return []
        return [cell for cell in range(blank.size) if not end.is_settled(cell)]

    cells = open_cells(answer)
    fewest_open = len(cells)
    idle_rounds = 0
    while cells and idle_rounds < _patience(shape):
        idle_rounds += 1
        varied = inventing.vary(blank, answer, cells, random, shape)
        if varied == answer:
            continue
        still_open = open_cells(varied)
        if len(still_open) > _WORSE_BY_FACTOR * len(cells) + _WORSE_BY_CELLS:
            continue
        answer = varied
        cells = still_open
        if len(cells) < _PROGRESS * fewest_open:
            fewest_open = len(cells)
            idle_rounds = 0

    if shape.symmetric_solution and not cells:
        answer = _made_irregular(blank, answer, shape, open_cells, random)
    return answer, cells


def _patience(shape: Shaping) -> int:
    """Return the rounds to go on without progress. Each demand of the setter makes it rarer."""
    rounds = _PATIENCE
    if shape.symmetry:
        rounds += _PATIENCE
    if shape.is_sketch:
        rounds += _PATIENCE
    return rounds


def _made_irregular(
    blank: Puzzle,
    answer: Answer,
    shape: Shaping,
    open_cells: Callable[[Answer], list[int]],
    random: Random,
) -> Answer:
    """Bend a symmetric solution here and there, so that one part does not give the others away."""
    inventing = kind_of(blank).inventing
    shape = shape._replace(symmetric_solution=False)
    for _ in range(blank.size // _CELLS_FOR_ONE_BEND):
        cell = random.randrange(blank.size)
        varied = inventing.vary(blank, answer, [cell], random, shape)
        if varied != answer and not open_cells(varied):
            answer = varied
    return answer


# Step 2: taking clues away.


def with_few_clues(
    blank: Puzzle, answer: Answer, shape: Shaping, ceiling: int, random: Random
) -> Iterator[Puzzle]:
    """Yield puzzles with this solution and few clues, each made from the one before."""
    fixed, groups = fixed_and_optional(blank, answer, shape)
    start = start_position(fixed)

    # Most clues can go without any supposition, which is far cheaper to find out.
    random.shuffle(groups)
    kept = thin(start, groups, blank.columns)
    if ceiling == NO_SUPPOSITIONS:
        yield with_groups(fixed, kept)
        return

    for clue_set in range(_CLUE_SETS):
        # From the second set on, a few clues come back. They may stand in for those that made
        # the last puzzle too easy.
        removed = sorted(set(groups) - set(kept))
        returning = random.sample(removed, min(len(removed), len(kept) // 2 + 2))
        random.shuffle(kept)
        if clue_set > 0:
            kept += returning
        kept = thin(start, kept, blank.columns, answer, ceiling)
        yield with_groups(fixed, kept)


def thin(
    start: Position,
    groups: Sequence[Group],
    columns: int,
    answer: Answer = frozenset(),
    ceiling: int = NO_SUPPOSITIONS,
) -> list[Group]:
    """Return the groups, without those that reasoning up to `ceiling` finds from the others.

    A clue is not needed if reasoning settles its cell from the other clues. To test each by itself
    would solve the whole puzzle once for each. Junker's QuickXplain (2004) halves them instead:

        +-------+-------+    1. Give all of B, and reason. Thin A from that position.
        |   A   |   B   |    2. Give what is left of A, and reason. Thin B from that position.
        +-------+-------+

    Each half is thinned in the same way, so many tests share what has been deduced already. The
    halves are parts of the board, so that each test has only its own part left to work out.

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
