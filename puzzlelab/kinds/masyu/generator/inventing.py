"""Random winding loops, and the circles that a loop allows.

Any loop will do for a start. Annealing (annealing.py) then bends it into one that visits many
points and allows many circles, where the setter's shape can use them.
"""

from collections.abc import Sequence
from random import Random

from masyu.board import BLACK, WHITE, Loop
from puzzlecore import grid
from puzzlecore.errors import PuzzleError
from puzzlelab.generator.shaping import Shaping
from puzzlelab.kinds.masyu import names
from puzzlelab.kinds.masyu.generator.annealing import CIRCLES, Outline, anneal
from puzzlelab.kinds.masyu.puzzle import Masyu

HAS_SYMMETRIES = True

# Temperatures, in the units of annealing.py, where a white circle is worth 5.
_VERY_HOT = 12.0
_HOT = 8.0
_WARM = 6.0
_COLD = 1.0
# A part of a loop is reheated to one of these. If always warm, it would mostly settle as it was.
_REHEATED = (_WARM, 2 * _WARM, 5 * _WARM)

_REACH = 3  # a loop is varied up to this many faces away from a point
_SOLVER_SEEDS = 2**30


def unfit(blank: Masyu) -> str | None:
    """Say why no Masyu of this size can be made, if none can."""
    if min(blank.columns, blank.rows) < 3:
        return "a black circle needs 3 columns and 3 rows"
    return None


def is_blank(board: Masyu) -> bool:
    """Tell whether the board has no circle, so that any loop solves it."""
    return not board.clues


def is_varied(puzzle: Masyu) -> bool:
    """Tell whether there are circles of both colours."""
    return set(puzzle.clues.values()) == {WHITE, BLACK}


def possible_clues(board: Masyu, loop: Loop) -> dict[int, int]:
    """Return the colour of each point at which the loop allows a circle."""
    outline = Outline(board.columns, board.rows, loop)
    circles = {}
    for point, slot in enumerate(outline.slots):
        state = outline.state(slot)
        if state in CIRCLES:
            circles[point] = state
    return circles


def invent(start: Masyu, random: Random, shape: Shaping = Shaping()) -> tuple[Masyu, Loop]:
    """Make a loop that keeps the board's circles, and allows one wherever the shape wants it."""
    if start.clues or shape.wanted:
        loop = _loop_through(start, shape.wanted, random)
    elif shape.symmetric_solution:
        loop = _rim(start.columns, start.rows)  # which has every symmetry
    else:
        loop = _outline_of(_random_tree(start.columns, start.rows, random), start.columns)

    if shape.symmetric_solution:  # the rim needs time to grow into the middle
        longer_side = max(start.columns, start.rows)
        temperatures = _schedule(_HOT, hot_sweeps=4 * longer_side, cooling_sweeps=60)
    elif shape.symmetry:  # circles that have their images take longer to form
        temperatures = _schedule(_VERY_HOT, hot_sweeps=10, cooling_sweeps=150)
    else:
        temperatures = _schedule(_VERY_HOT, hot_sweeps=10, cooling_sweeps=50)
    return start, anneal(start, loop, shape, range(start.size), temperatures, random)


def vary(
    board: Masyu, loop: Loop, points: Sequence[int], random: Random, shape: Shaping = Shaping()
) -> Loop:
    """Return another loop that keeps the board's circles, changed around these points."""
    if len(points) > board.size // 2:  # most of the board: let the loop grow everywhere
        temperatures = _schedule(_WARM, hot_sweeps=15, cooling_sweeps=25)
        return anneal(board, loop, shape, range(board.size), temperatures, random)

    near: set[int] = set()
    for point in random.sample(points, len(points)):
        if point not in near:
            for image in shape.orbit(point, board.columns, board.rows):
                near.update(_faces_around(image, board))
    temperatures = _schedule(random.choice(_REHEATED), hot_sweeps=8, cooling_sweeps=22)
    return anneal(board, loop, shape, near, temperatures, random)


def _schedule(heat: float, hot_sweeps: int, cooling_sweeps: int) -> list[float]:
    """Return a temperature for each sweep: first `heat`, then falling evenly from warm to cold."""
    temperatures = [heat] * hot_sweeps
    for sweep in range(cooling_sweeps):
        temperatures.append(_WARM - (_WARM - _COLD) * sweep / cooling_sweeps)
    return temperatures


def _faces_around(point: int, board: Masyu) -> list[int]:
    """Return the top left points of the faces within reach of a point."""
    row, column = divmod(point, board.columns)
    faces = []
    for near_row in range(max(0, row - _REACH), min(board.rows, row + _REACH)):
        for near_column in range(max(0, column - _REACH), min(board.columns, column + _REACH)):
            faces.append(near_row * board.columns + near_column)
    return faces


def _outline_of(faces: set[int], columns: int) -> Loop:
    """Return the segments around some faces. A side that two of them share cancels out."""
    segments: set[grid.Pair] = set()
    for face in faces:
        below = face + columns
        segments ^= {(face, face + 1), (face, below), (face + 1, below + 1), (below, below + 1)}
    return frozenset(segments)


def _rim(columns: int, rows: int) -> Loop:
    """Return the loop around the whole board."""
    faces = set()
    for row in range(rows - 1):
        for column in range(columns - 1):
            faces.add(row * columns + column)
    return _outline_of(faces, columns)


def _random_tree(columns: int, rows: int, random: Random) -> set[int]:
    """Choose faces that branch over the whole board, so that their outline winds through it.

    Every second face of every second row is a node (N). As in Prim's algorithm, the tree grows
    by a random link (+) to a node that it lacks. A tree has no hole, so its outline is one loop.

        N + N + N
        +       +
        N + N   N
    """
    faces: set[int] = set()
    frontier = [(0, 0)]  # each a node, and the link that leads to it; the root is its own link
    while frontier:
        node, link = frontier.pop(random.randrange(len(frontier)))
        if node in faces:
            continue
        faces.update((node, link))
        row, column = divmod(node, columns)
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            if 0 <= row + 2 * down < rows - 1 and 0 <= column + 2 * across < columns - 1:
                step = down * columns + across
                frontier.append((node + 2 * step, node + step))
    if min(columns, rows) < 2:  # a single line of points has no face
        return set()
    return faces


def _loop_through(board: Masyu, wanted: frozenset[int], random: Random) -> Loop:
    """Ask clingo for a random loop that keeps the circles, and allows one at each wanted point."""
    program = board.with_clues({}).program(list(board.clues.items()), sorted(wanted))
    point_of = {}  # for each assumption, the point at which it demands a circle
    for point, colour in board.clues.items():
        point_of[program.literal(names.clue_atom(board, point, colour))] = point
    for point in sorted(wanted):
        point_of[program.literal(f"some_circle({point})")] = point
    demands = list(point_of)

    solver = program.control.configuration.solver
    solver.seed = random.randrange(_SOLVER_SEEDS)  # type: ignore[union-attr]
    solver.sign_def = "rnd"  # type: ignore[union-attr]
    for model in program.models(1, demands):
        return board.answer_in(model)

    def deny_the_others(kept: Sequence[int]) -> list[int]:
        return [demand if demand in kept else -demand for demand in demands]

    conflict = program.minimal_conflict(demands, deny_the_others) or []
    places = grid.places(sorted(point_of[demand] for demand in conflict), board.columns)
    circles = "the circle" if len(conflict) == 1 else "together the circles"
    raise PuzzleError(f"{board.name}: it cannot be completed: no loop keeps {circles} at {places}")
