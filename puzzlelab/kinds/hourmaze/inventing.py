"""Random solved mazes: one corridor winds through every cell, and hours are laid along it."""

from itertools import pairwise
from random import Random

from hourmaze import BESIDE, HOURS
from puzzlecore import grid
from puzzlecore.grid import Pair


def solved_maze(columns: int, rows: int, random: Random) -> tuple[frozenset[Pair], dict[int, int]]:
    """The walls of a connected maze, and the hour of every cell."""
    path = _winding_path(columns, rows, random)
    hours = dict(zip(path, _balanced_walk(columns * rows // 12, random), strict=True))
    pairs = grid.adjacent_pairs(columns, rows)
    passages = {(min(step), max(step)) for step in pairwise(path)}
    order = {cell: index for index, cell in enumerate(path)}
    doors = [(a, b) for a, b in pairs if hours[a] in BESIDE[hours[b]] and (a, b) not in passages]
    random.shuffle(doors)
    for door in doors:
        # Doors between stretches of the corridor make junctions, and tie hours together.
        if not _opens_a_hall(door, passages, columns):
            passages.add(door)
            at = min(order[door[0]], order[door[1]])
            behind = min(path[at : at + 2]), max(path[at : at + 2])
            if random.random() < 0.3 and _is_connected(passages - {behind}, len(path)):
                passages.discard(behind)  # which leaves a dead end
    return frozenset(pairs) - passages, hours


def _opens_a_hall(door: Pair, passages: set[Pair], columns: int) -> bool:
    """Whether the door would leave a block of four cells without any wall."""
    a, b = door
    side = columns if b - a == 1 else 1
    return any(
        {(a + s, b + s), (min(a, a + s), max(a, a + s)), (min(b, b + s), max(b, b + s))} <= passages
        for s in (side, -side)
    )


def _is_connected(passages: set[Pair], size: int) -> bool:
    return len(grid.components(grid.neighbours_in(passages, size))) == 1


def _winding_path(columns: int, rows: int, random: Random) -> list[int]:
    """A path through all cells: a snake, tangled by letting an end bite the path's own side."""
    neighbours = grid.neighbours_in(grid.adjacent_pairs(columns, rows), columns * rows)
    path = [r * columns + c for r in range(rows) for c in range(columns)[:: -1 if r % 2 else 1]]
    for _ in range(30 * len(path)):
        if random.random() < 0.05:
            path.reverse()
        bitten = path.index(random.choice(neighbours[path[0]]))
        path[:bitten] = path[:bitten][::-1]
    return path


def _balanced_walk(copies: int, random: Random) -> list[int]:
    """Consecutive hours, each `copies` times.

    A closed walk round the clock that takes the step between every two hours `copies` times, in
    either direction, visits each hour that often. Hierholzer's method finds one.
    """
    steps_left = {frozenset((hour, BESIDE[hour][0])): copies for hour in HOURS}
    stack, walk, direction = [random.choice(HOURS)], [], random.randrange(2)
    while stack:
        here = stack[-1]
        direction ^= random.random() < 0.12  # long runs pin hours down, so few clues are needed
        for way in (direction, 1 - direction):
            step = frozenset((here, BESIDE[here][way]))
            if steps_left[step]:
                steps_left[step] -= 1
                stack.append(BESIDE[here][way])
                direction = way
                break
        else:
            walk.append(stack.pop())
    start = random.randrange(1, len(walk))
    return walk[start:] + walk[1:start]
