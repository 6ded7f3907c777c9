"""Random solved mazes: one corridor winds through every cell, and hours are laid along it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise
from random import Random

from hourmaze import HOURS, NEXT, PREVIOUS, violations
from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.generating.shaping import Shaping
from puzzlelab.kinds.hourmaze import names
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Answer

_LONGEST_DETOUR, _CHOICES = 200, 8


HAS_SYMMETRIES = False
BESIDE = {hour: (NEXT[hour], PREVIOUS[hour]) for hour in HOURS}


def unfit(blank: HourMaze) -> str | None:
    """Say why no maze of this size can be made, if none can."""
    return f"{blank.size} cells is not a multiple of 12" if blank.size % 12 else None


def invent(start: HourMaze, random: Random, shape: Shaping = Shaping()) -> tuple[HourMaze, Answer]:
    """Make walls and a filling that suits them. A setter's maze keeps its own walls."""
    if shape.is_sketch:
        return start, filling(start, random)
    walls, hours = solved_maze(start.columns, start.rows, random)
    return replace(start, walls=walls), frozenset(hours.items())


def possible_clues(maze: HourMaze, answer: Answer) -> dict[int, int]:
    """Any cell may show its hour."""
    return dict(sorted(answer))


def vary(
    maze: HourMaze, answer: Answer, cells: Sequence[int], random: Random, shape: Shaping = Shaping()
) -> Answer:
    """Keep the filling as it is: with all its clues, it is the only solution already."""
    return answer


def is_varied(maze: HourMaze) -> bool:
    """Any clues make a good maze."""
    return True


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
            if random.random() < 0.3 and _has_detour(behind, passages, columns):
                passages.discard(behind)  # which leaves a dead end
    return frozenset(pairs) - passages, hours


def filling(maze: HourMaze, random: Random) -> Answer:
    """One of the solutions of a setter's maze."""
    if answers := maze.answers(_CHOICES):
        return random.choice(sorted(answers, key=sorted))
    clashes = violations(maze.maze, maze.maze.clues)
    reason = f"the clues break {clashes[0]}" if clashes else names.blame(maze).removesuffix(".")
    raise PuzzleError(f"{maze.name}: no solution, so it cannot be completed: {reason}")


def _opens_a_hall(door: Pair, passages: set[Pair], columns: int) -> bool:
    """Whether the door would leave a block of four cells without any wall."""
    a, b = door
    side = columns if b - a == 1 else 1
    return any(
        {(a + s, b + s), (min(a, a + s), max(a, a + s)), (min(b, b + s), max(b, b + s))} <= passages
        for s in (side, -side)
    )


def _has_detour(passage: Pair, passages: set[Pair], columns: int) -> bool:
    """Whether the two cells stay connected, not too far round, without this passage."""
    queue, seen = [passage[0]], {passage[0]}
    for cell in islice(queue, _LONGEST_DETOUR):
        for other in (cell - columns, cell - 1, cell + 1, cell + columns):
            pair = min(cell, other), max(cell, other)
            if other not in seen and pair in passages and pair != passage:
                seen.add(other)
                queue.append(other)
    return passage[1] in seen


def _winding_path(columns: int, rows: int, random: Random) -> list[int]:
    """A path through all cells: a snake, tangled by turning pairs of parallel links.

    A turn may cut a ring off the path, and further turns join the rings again.
    """
    size = columns * rows
    snake = [r * columns + c for r in range(rows) for c in range(columns)[:: -1 if r % 2 else 1]]
    links = [set(cells) for cells in grid.neighbours_in(pairwise(snake), size)]
    squares = [cell for cell in range(size - columns) if (cell + 1) % columns]

    def turn(square: int) -> bool:
        a, b, c, d = square, square + 1, square + columns, square + columns + 1
        if not (b in links[a]) == (d in links[c]) != (c in links[a]) == (d in links[b]):
            return False
        for one, other in ((a, b), (c, d), (a, c), (b, d)):
            links[one] ^= {other}
            links[other] ^= {one}
        return True

    for square in random.choices(squares, k=12 * len(squares)) if squares else ():
        turn(square)
    while len(pieces := grid.components([sorted(cells) for cells in links])) > 1:
        piece = {cell: number for number, cells in enumerate(pieces) for cell in cells}
        for square in random.sample(squares, len(squares)):
            one, other = piece[square], piece[square + columns + 1]
            if (one != other or random.random() < 1 / size) and turn(square):
                small, large = sorted((one, other), key=lambda number: len(pieces[number]))
                piece |= dict.fromkeys(pieces[small], large)
                pieces[large] += pieces[small] * (small != large)
    path = snake[:1]
    while len(path) < size:
        path += links[path[-1]] - set(path[-2:-1])

    # Both ends are still in corners. They wander off by biting the path's own side.
    neighbours = grid.neighbours_in(grid.adjacent_pairs(columns, rows), size)
    for _ in range(2):
        for _ in range(min(2 * size, 1000)):
            bitten = path.index(random.choice(neighbours[path[0]]))
            path[:bitten] = path[:bitten][::-1]
        path.reverse()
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
