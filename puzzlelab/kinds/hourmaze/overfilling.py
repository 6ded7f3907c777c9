"""Explaining a maze whose clues put more cells into some set of hours than rule 1 has places for.

Narrowing shows the cells that are confined to a set (see tight_sets.py in puzzlecore). There can be
more: of two cells, either may avoid the set, but not both. In a maze without cycles, the fewest
cells that must hold an hour of the set can be found exactly, from the dead ends inwards:

    fewest[cell][hour] = 1 if the hour is in the set, else 0
                         + for each branch beyond the cell, its fewest with a consecutive hour

A cycle is cut open first. That only allows more fillings, so the number stays a lower bound.
"""

from collections.abc import Collection, Mapping, Sequence, Set
from typing import NamedTuple

import hourmaze
from hourmaze import HOURS, NEXT, PREVIOUS, Maze
from puzzlecore.errors import counted
from puzzlecore.hourmaze import tight_sets
from puzzlelab.kind import Conflict
from puzzlelab.kinds.hourmaze import dropping
from puzzlelab.kinds.hourmaze.puzzle import HourMaze

_MOST_SETS = 24  # that are tried, those with the least slack first
_IMPOSSIBLE = 10**9  # more cells than any maze has


class Forest(NamedTuple):
    """A maze with its cycles cut open."""

    roots: list[int]  # one cell of each room
    neighbours: list[list[int]]


def conflict(puzzle: HourMaze) -> Conflict | None:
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
        clues = dropping.drop_clues(maze, farthest_first, overfills)
    fewer = hourmaze.narrow(puzzle.with_clues(clues).maze)
    return Conflict(clues, _words(hours, _fewest_cells(forest, fewer, hours), maze))


def little_room(maze: Maze) -> str:
    """Name the tightest set of hours in a sentence, or return "" if none is tight."""
    tight = tight_sets.tightest(hourmaze.narrow(maze))
    if not tight:
        return ""
    tightest = tight[0]
    return (
        f"They leave little room in {_named(tightest.hours)}: {tightest.confined} cells can hold "
        f"no other hour, and rule 1 allows {tightest.places}."
    )


def blame(maze: Maze, which_clues: str = "these clues") -> str | None:
    """Name a set of hours that the clues overfill, if one is found."""
    candidates = hourmaze.narrow(maze)
    forest = _cut_cycles(maze)
    hours = _overfilled(forest, candidates)
    if not hours:
        return None
    return _words(hours, _fewest_cells(forest, candidates, hours), maze, which_clues)


def _words(hours: Set[int], cells: int, maze: Maze, which_clues: str = "these clues") -> str:
    places = _places(hours, maze.size)
    return (
        f"Rule 1 cannot be kept: it gives {_named(hours)} exactly {counted(places, 'cell')}, "
        f"but with {which_clues} rule 2 needs at least {cells:,}."
    )


def _named(hours: Set[int]) -> str:
    """Return words such as "the hours 2, 10 and 12 together"."""
    *others, last = sorted(hours)
    if not others:
        return f"the hour {last}"
    return f"the hours {', '.join(map(str, others))} and {last} together"


def _places(hours: Set[int], size: int) -> int:
    return size // len(HOURS) * len(hours)


def _distance(hour: int, hours: Set[int]) -> int:
    """Count the steps round the clock from an hour to the nearest one of a set."""
    onwards = [(other - hour) % len(HOURS) for other in hours]
    return min(min(steps, len(HOURS) - steps) for steps in onwards)


def _overfilled(forest: Forest, candidates: Sequence[frozenset[int]]) -> frozenset[int] | None:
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


def _cut_cycles(maze: Maze) -> Forest:
    """Walk through each room, and keep only the passages that lead to a new cell."""
    forest = Forest([], [[] for _ in range(maze.size)])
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


def _fewest_cells(forest: Forest, candidates: Sequence[Collection[int]], hours: Set[int]) -> int:
    """Return how many cells of the maze hold one of these hours, at the least."""
    total = 0
    for root in forest.roots:
        total += min(_fewest_by_hour(forest, root, candidates, hours, ends=()).values())
    return total


def _fewest_by_hour(
    forest: Forest,
    root: int,
    candidates: Sequence[Collection[int]],
    hours: Set[int],
    ends: Collection[int],
) -> dict[int, int]:
    """For each hour of the root, count the fewest cells of its room that hold one of `hours`.

    What lies beyond the cells of `ends` is left out.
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
    forest: Forest, clues: Mapping[int, int], hours: Set[int]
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
