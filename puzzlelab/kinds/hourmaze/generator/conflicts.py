"""Finding the clues to blame in a large maze without a solution.

To show that a conflict is minimal, the solver must solve the maze without each of its clues. On a
large maze that can take far longer than it took to find that there is no solution. So the solver
gets only short searches, counting stands in for it, and the result may have needless clues.

Counting looks for a set of hours that the clues "overfill": they put more cells into it than rule 1
has places for. Narrowing shows the cells that are confined to a set. There can be more: of two
cells, either may avoid the set, but not both. In a maze without cycles, the fewest cells can be
found exactly. To cut a cycle open only allows more fillings, so that number stays a lower bound.
"""

from collections.abc import Callable, Collection, Mapping, Sequence, Set
from copy import copy
from typing import NamedTuple

import hourmaze
from hourmaze import HOURS, NEXT, PREVIOUS, Maze
from puzzlecore.errors import counted
from puzzlecore.hourmaze import tight_sets
from puzzlelab.hints.steps import listed
from puzzlelab.kind import Conflict
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.oracle import conflicting_clues

_SMALL_MAZE = 100  # cells; up to here the solver soon finds a minimal conflict
_MEDIUM_MAZE = 400  # cells; past these it seldom finds one where hours are overfilled
_LARGEST_GROUNDED = 2500  # cells; past these, grounding alone takes seconds
_SHORT_SEARCH = 3000  # conflicts

_BUDGET = 150_000  # cells that all the tests together may narrow, which takes about a second
_FEWEST_TESTS = 40  # however large the maze

_MOST_SETS = 24  # that are tried, those with the least slack first
_IMPOSSIBLE = 10**9  # more cells than any maze has


class _Forest(NamedTuple):
    """A maze with its cycles cut open."""

    roots: list[int]  # one cell of each room
    neighbours: list[list[int]]


def quick_conflict(puzzle: HourMaze) -> Conflict | None:
    """Find clues of an unsolvable maze that cannot all hold. Return None if the maze is small."""
    maze = puzzle.maze
    if maze.size <= _SMALL_MAZE:
        return None
    if not maze.clues:
        return Conflict({}, is_minimal=True)

    narrowing_refutes = _is_plain_fault(hourmaze.narrow(maze))
    by_counting = None if narrowing_refutes else _overfilling_clues(puzzle)
    if by_counting and maze.size > _MEDIUM_MAZE:
        return by_counting

    by_solver = Conflict(dict(maze.clues))
    if maze.size <= _LARGEST_GROUNDED:
        by_solver = conflicting_clues(puzzle, patience=_SHORT_SEARCH)
    if by_solver.is_minimal and by_counting:
        return by_solver._replace(reason=overfilled_hours(maze, "all the maze's clues") or "")
    if by_solver.is_minimal:
        return by_solver
    if by_counting:
        return by_counting
    if narrowing_refutes:
        return Conflict(_drop_clues(maze, sorted(maze.clues), _is_plain_fault))

    little_room = _little_room(puzzle.with_clues(by_solver.clues).maze)
    reason = f"{little_room} The solver found that no filling keeps both rules."
    return by_solver._replace(reason=reason.lstrip())


def _is_plain_fault(candidates: Sequence[frozenset[int]]) -> bool:
    """Tell whether a cell has no candidate, or over half of the cells are odd, or even.

    As a rule, few clues are to blame for that.
    """
    if not all(candidates):
        return True
    for same_parity in (frozenset(HOURS[0::2]), frozenset(HOURS[1::2])):
        confined = sum(1 for hours in candidates if hours <= same_parity)
        if confined > len(candidates) // 2:
            return True
    return False


def _drop_clues(
    maze: Maze, cells: Sequence[int], conflicts: Callable[[Sequence[frozenset[int]]], bool]
) -> dict[int, int]:
    """Drop the clues of these cells, the first ones first, while the rest still conflict.

    `conflicts` judges the candidates that some clues leave. Clues are dropped by halves, then by
    quarters, and so on down to single ones, or until the budget is spent.
    """
    tests_left = max(_FEWEST_TESTS, _BUDGET // maze.size)
    trial = copy(maze)  # making a new maze for each test would take longer than the test
    kept = list(cells)
    at_once = len(kept)
    while at_once > 1:
        at_once = (min(at_once, len(kept)) + 1) // 2
        start = 0
        while start < len(kept) and tests_left > 0:
            tests_left -= 1
            others = kept[:start] + kept[start + at_once :]
            trial.clues = {cell: maze.clues[cell] for cell in others}
            if conflicts(hourmaze.narrow(trial)):
                kept = others
            else:
                start += at_once
    return {cell: maze.clues[cell] for cell in kept}


# Overfilled sets of hours.


def _overfilling_clues(puzzle: HourMaze) -> Conflict | None:
    """Find a set of hours that the clues overfill, and few clues that do. None if none is found."""
    maze = puzzle.maze
    forest = _cut_cycles(maze)
    hours = _overfilled(forest, hourmaze.narrow(maze))
    if not hours:
        return None

    def overfills(candidates: Sequence[frozenset[int]]) -> bool:
        return _fewest_cells(forest, candidates, hours) > _places(hours, maze.size)

    clues = _needed_clues(forest, maze.clues, hours)
    if clues is None:
        farthest_first = sorted(maze.clues, key=lambda cell: -_distance(maze.clues[cell], hours))
        clues = _drop_clues(maze, farthest_first, overfills)
    fewer = hourmaze.narrow(puzzle.with_clues(clues).maze)
    return Conflict(clues, _words(hours, _fewest_cells(forest, fewer, hours), maze))


def _little_room(maze: Maze) -> str:
    """Name the tightest set of hours in a sentence, or return "" if none is tight."""
    tight = tight_sets.tightest(hourmaze.narrow(maze))
    if not tight:
        return ""
    tightest = tight[0]
    return (
        f"They leave little room in {_named(tightest.hours)}: {tightest.confined} cells can hold "
        f"no other hour, and rule 1 allows {tightest.places}."
    )


def overfilled_hours(maze: Maze, which_clues: str = "these clues") -> str | None:
    """Name a set of hours that the clues overfill, if one is found."""
    candidates = hourmaze.narrow(maze)
    forest = _cut_cycles(maze)
    hours = _overfilled(forest, candidates)
    if not hours:
        return None
    return _words(hours, _fewest_cells(forest, candidates, hours), maze, which_clues)


def _words(hours: Set[int], cells: int, maze: Maze, which_clues: str = "these clues") -> str:
    """Say that these hours must fill so many cells, which is more than rule 1 gives them."""
    places = _places(hours, maze.size)
    return (
        f"Rule 1 cannot be kept: it gives {_named(hours)} exactly {counted(places, 'cell')}, "
        f"but with {which_clues} rule 2 needs at least {cells:,}."
    )


def _named(hours: Set[int]) -> str:
    """Return words such as "the hours 2, 10 and 12 together"."""
    words = listed([str(hour) for hour in sorted(hours)])
    return f"the hour {words}" if len(hours) == 1 else f"the hours {words} together"


def _places(hours: Set[int], size: int) -> int:
    """Count the cells that rule 1 gives these hours in a maze of this size."""
    return size // len(HOURS) * len(hours)


def _distance(hour: int, hours: Set[int]) -> int:
    """Count the steps round the clock from an hour to the nearest one of a set."""
    onwards = [(other - hour) % len(HOURS) for other in hours]
    return min(min(steps, len(HOURS) - steps) for steps in onwards)


def _overfilled(forest: _Forest, candidates: Sequence[frozenset[int]]) -> frozenset[int] | None:
    """Find a set of hours that must fill more cells than it has places."""
    measured = tight_sets.measure(candidates)
    for hour_set in measured:  # the smaller sets come first, and fewer clues overfill them
        if hour_set.slack < 0:
            return hour_set.hours
    by_slack = sorted(measured, key=lambda hour_set: hour_set.slack)
    for hour_set in by_slack[:_MOST_SETS]:
        if _fewest_cells(forest, candidates, hour_set.hours) > hour_set.places:
            return hour_set.hours
    return None


def _cut_cycles(maze: Maze) -> _Forest:
    """Walk through each room, and keep only the passages that lead to a new cell."""
    forest = _Forest([], [[] for _ in range(maze.size)])
    seen = set()
    for root in range(maze.size):
        if root in seen:
            continue
        forest.roots.append(root)
        seen.add(root)
        room = [root]
        for cell in room:  # the list grows while it is read
            for other in maze.neighbours[cell]:
                if other not in seen:
                    seen.add(other)
                    room.append(other)
                    forest.neighbours[cell].append(other)
                    forest.neighbours[other].append(cell)
    return forest


def _fewest_cells(forest: _Forest, candidates: Sequence[Collection[int]], hours: Set[int]) -> int:
    """Return how many cells of the maze hold one of these hours, at the least."""
    total = 0
    for root in forest.roots:
        total += min(_fewest_by_hour(forest, root, candidates, hours, ends=()).values())
    return total


def _fewest_by_hour(
    forest: _Forest,
    root: int,
    candidates: Sequence[Collection[int]],
    hours: Set[int],
    ends: Collection[int],
) -> dict[int, int]:
    """For each hour of the root, count the fewest cells of its room that hold one of `hours`.

    This is worked out from the dead ends inwards, and leaves out what lies beyond the `ends`:

        fewest[cell][hour] = 1 if the hour is in the set, else 0
                             + for each branch beyond the cell, its fewest with a consecutive hour
    """
    parent = {root: root}
    outwards = [root]
    for cell in outwards:  # the list grows while it is read
        if cell not in ends:
            for other in forest.neighbours[cell]:
                if other not in parent:
                    parent[other] = cell
                    outwards.append(other)

    fewest = {}
    for cell in outwards:
        fewest[cell] = {hour: 1 if hour in hours else 0 for hour in candidates[cell]}
    for cell in reversed(outwards[1:]):
        branch = fewest[cell]
        inner = fewest[parent[cell]]
        for hour in inner:
            before = branch.get(PREVIOUS[hour], _IMPOSSIBLE)
            after = branch.get(NEXT[hour], _IMPOSSIBLE)
            inner[hour] += min(before, after)
    return fewest[root]


def _needed_clues(
    forest: _Forest, clues: Mapping[int, int], hours: Set[int]
) -> dict[int, int] | None:
    """Drop one clue after another, as long as the others still overfill the set.

    This is quick, since it sees only the forest. Return None if the clues overfill the set only
    with the help of a passage that was cut.
    """
    kept = dict(clues)
    size = len(forest.neighbours)
    candidates: list[Collection[int]] = [HOURS] * size
    for cell, hour in clues.items():
        candidates[cell] = [hour]
    excess = _fewest_cells(forest, candidates, hours) - _places(hours, size)
    if excess <= 0:
        return None

    for cell, hour in sorted(clues.items()):
        del kept[cell]
        candidates[cell] = HOURS
        # Beyond the next clues, nothing depends on this one.
        fewest = _fewest_by_hour(forest, cell, candidates, hours, ends=kept)
        freed = fewest[hour] - min(fewest.values())
        if freed < excess:
            excess -= freed
        else:
            kept[cell] = hour
            candidates[cell] = [hour]
    return kept
