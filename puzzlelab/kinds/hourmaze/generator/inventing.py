"""Random solved mazes.

One corridor winds through every cell, and hours that keep both rules are laid along it. Then
doors are opened wherever the hours on both sides of a wall happen to keep rule 2.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from hourmaze import HOURS, NEXT, PREVIOUS, violations
from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.hourmaze import names
from puzzlelab.kinds.hourmaze.puzzle import HourMaze
from puzzlelab.puzzle import Answer

Links = list[set[int]]  # for each cell, the cells before and after it

HAS_SYMMETRIES = False

_FILLINGS = 8  # a setter's maze gets one of its first so many solutions
_DEAD_END_CHANCE = 0.3  # that the corridor is walled up beside a new door
_DETOUR_CELLS = 200  # the search for a way round such a wall gives up after this many cells
_REVERSAL_CHANCE = 0.12  # low, since long runs of hours pin each other down and need few clues
_TURNS_PER_SQUARE = 12
_MOST_BITES = 1000  # for each end; a bite takes time in proportion to the path's length


def unfit(blank: HourMaze) -> str | None:
    """Say why no maze of this size can be made, if none can."""
    if blank.size % len(HOURS) != 0:
        return f"{blank.size} cells is not a multiple of 12"
    return None


def is_blank(maze: HourMaze) -> bool:
    """Answer no: even without clues, a maze has walls that a solution must suit."""
    return False


def is_varied(maze: HourMaze) -> bool:
    """Answer yes: any clues make a good maze."""
    return True


def possible_clues(maze: HourMaze, answer: Answer) -> dict[int, int]:
    """Return the hour of every cell, since any cell may show its hour."""
    return dict(sorted(answer))


def invent(start: HourMaze, random: Random, shape: Shaping = Shaping()) -> tuple[HourMaze, Answer]:
    """Make walls and a filling that suits them. A setter's maze keeps its own walls."""
    if shape.is_sketch:
        return start, _some_solution(start, random)
    path = random_path(start.columns, start.rows, random)
    walk = _balanced_walk(start.size // len(HOURS), random)
    hours = dict(zip(path, walk, strict=True))
    walls = _walls(start, path, hours, random)
    return replace(start, walls=walls), frozenset(hours.items())


def vary(
    maze: HourMaze, answer: Answer, cells: Sequence[int], random: Random, shape: Shaping = Shaping()
) -> Answer:
    """Keep the filling as it is: with all its clues, it is the only solution already."""
    return answer


def _some_solution(maze: HourMaze, random: Random) -> Answer:
    """Pick a solution of a setter's maze, or say why there is none."""
    answers = maze.answers(_FILLINGS)
    if answers:
        return random.choice(sorted(answers, key=sorted))
    clashes = violations(maze.maze, maze.maze.clues)
    reason = f"the clues break {clashes[0]}" if clashes else names.blame(maze).removesuffix(".")
    raise PuzzleError(f"{maze.name}: no solution, so it cannot be completed: {reason}")


# The hours and the walls.


def _balanced_walk(copies: int, random: Random) -> list[int]:
    """Return a sequence of consecutive hours (rule 2) that has each `copies` times (rule 1).

    A closed walk round the clock that takes the step between every two hours `copies` times, in
    either direction, visits each hour that often. Hierholzer's method finds one: walk on while an
    unused step is left, and when stuck, write the hour down and back up to the one before.
    """
    steps_left = {_pair(hour, NEXT[hour]): copies for hour in HOURS}
    trail = [random.choice(HOURS)]
    ahead, behind = random.choice([(NEXT, PREVIOUS), (PREVIOUS, NEXT)])
    walk = []
    while trail:
        here = trail[-1]
        if random.random() < _REVERSAL_CHANCE:
            ahead, behind = behind, ahead
        if not steps_left[_pair(here, ahead[here])]:
            if not steps_left[_pair(here, behind[here])]:
                walk.append(trail.pop())
                continue
            ahead, behind = behind, ahead
        steps_left[_pair(here, ahead[here])] -= 1
        trail.append(ahead[here])

    # The walk ends on the hour that it began with. Drop that repeat, and cut the ring anywhere.
    cut = random.randrange(1, len(walk))
    return walk[cut:] + walk[1:cut]


def _walls(
    blank: HourMaze, path: list[int], hours: dict[int, int], random: Random
) -> frozenset[Pair]:
    """Wall the path in, then open doors between its stretches, and close some of the path.

    Doors make junctions, and tie distant hours together. Closing the path makes dead ends.
    """
    pairs = grid.adjacent_pairs(blank.columns, blank.rows)
    passages = {_pair(one, other) for one, other in pairwise(path)}
    place_on_path = {cell: place for place, cell in enumerate(path)}
    doors = []
    for one, other in pairs:
        are_consecutive = hours[one] in (NEXT[hours[other]], PREVIOUS[hours[other]])
        if are_consecutive and (one, other) not in passages:
            doors.append((one, other))

    random.shuffle(doors)
    for door in doors:
        if _opens_a_hall(door, passages, blank.columns):
            continue
        passages.add(door)
        # The door is a short cut. This is the first step of the stretch that it cuts off.
        earlier = min(place_on_path[cell] for cell in door)
        bypassed = _pair(path[earlier], path[earlier + 1])
        if random.random() < _DEAD_END_CHANCE and _has_detour(bypassed, passages, blank.columns):
            passages.discard(bypassed)
    return frozenset(pairs) - passages


def _pair(one: int, other: int) -> Pair:
    """Return two numbers with the smaller first."""
    return min(one, other), max(one, other)


def _opens_a_hall(door: Pair, passages: set[Pair], columns: int) -> bool:
    """Tell whether the door would leave a block of four cells without any wall."""
    one, other = door
    sideways = columns if other - one == 1 else 1
    for step in (sideways, -sideways):
        rest_of_the_block = {
            _pair(one, one + step),
            _pair(one + step, other + step),
            _pair(other + step, other),
        }
        if rest_of_the_block <= passages:
            return True
    return False


def _has_detour(passage: Pair, passages: set[Pair], columns: int) -> bool:
    """Tell whether a passage's cells stay connected without it, by a short breadth-first search."""
    start, goal = passage
    queue = deque([start])
    seen = {start}
    for _ in range(_DETOUR_CELLS):
        if not queue:
            break
        cell = queue.popleft()
        for other in (cell - columns, cell - 1, cell + 1, cell + columns):
            step = _pair(cell, other)
            if other not in seen and step in passages and step != passage:
                seen.add(other)
                queue.append(other)
    return goal in seen


# The corridor.


def random_path(columns: int, rows: int, random: Random) -> list[int]:
    """Return all cells, in an order in which each is beside the next.

    The path starts as a snake, row by row. It is then tangled by "turns": where a square of four
    cells has exactly two parallel links, they are swapped for the other two.

        a---b        a   b
               <->   |   |
        c---d        c   d

    Each cell keeps its number of links, but a turn may cut a ring off the path. Further turns join
    the rings to it again. Last, the two ends are moved out of their corners.
    """
    size = columns * rows
    links = [set(cells) for cells in grid.neighbours_in(pairwise(_snake(columns, rows)), size)]
    # A square is named after its top left cell.
    squares = [cell for cell in range(size - columns) if cell % columns != columns - 1]
    for square in random.choices(squares, k=_TURNS_PER_SQUARE * len(squares)):
        _turn(links, square, columns)
    _join_rings(links, squares, columns, random)

    path = _follow(links)
    neighbours = grid.neighbours_in(grid.adjacent_pairs(columns, rows), size)
    for _end in ("first", "last"):
        for _ in range(min(2 * size, _MOST_BITES)):
            _bite(path, random.choice(neighbours[path[0]]))
        path.reverse()
    return path


def _snake(columns: int, rows: int) -> list[int]:
    """Return the cells row by row, with every second row backwards."""
    snake = []
    for row in range(rows):
        cells = list(range(row * columns, (row + 1) * columns))
        if row % 2 == 1:
            cells.reverse()
        snake += cells
    return snake


def _turn(links: Links, square: int, columns: int) -> bool:
    """Turn a square's links if they are exactly two parallel ones, and tell whether they were."""
    a = square
    b = square + 1
    c = square + columns
    d = square + columns + 1
    top = b in links[a]
    bottom = d in links[c]
    left = c in links[a]
    right = d in links[b]
    only_horizontal = top and bottom and not left and not right
    only_vertical = left and right and not top and not bottom
    if not only_horizontal and not only_vertical:
        return False
    for one, other in ((a, b), (c, d), (a, c), (b, d)):
        links[one] ^= {other}  # adds the link if it is missing, and removes it otherwise
        links[other] ^= {one}
    return True


def _join_rings(links: Links, squares: list[int], columns: int, random: Random) -> None:
    """Turn squares that lie between two pieces, which joins them, until one piece is left."""
    while True:
        pieces = grid.components([sorted(cells) for cells in links])
        if len(pieces) <= 1:
            return
        piece_of = {}
        for number, cells in enumerate(pieces):
            for cell in cells:
                piece_of[cell] = number

        for square in random.sample(squares, len(squares)):
            one = piece_of[square]
            other = piece_of[square + columns + 1]
            if one == other:
                # About once a pass, turn within a piece, in case no square can join two.
                if random.random() < 1 / len(links):
                    _turn(links, square, columns)
            elif _turn(links, square, columns):
                small, large = sorted((one, other), key=lambda number: len(pieces[number]))
                for cell in pieces[small]:
                    piece_of[cell] = large
                pieces[large] += pieces[small]


def _follow(links: Links) -> list[int]:
    """List the path's cells from cell 0, which is still one of its ends."""
    path = [0]
    previous = None
    while len(path) < len(links):
        here = path[-1]
        (onward,) = links[here] - {previous}
        path.append(onward)
        previous = here
    return path


def _bite(path: list[int], neighbour: int) -> None:
    """Link the path's first cell to a neighbour, and cut the link that led to that neighbour.

    This is known as the backbite move. Here a bites d, and c becomes the first cell:

        a---b            a---b
            |     ->     |   |
        d---c            d   c
        |                |
    """
    bitten = path.index(neighbour)
    path[:bitten] = reversed(path[:bitten])
