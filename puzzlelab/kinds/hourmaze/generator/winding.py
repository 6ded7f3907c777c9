"""A random path that visits every cell of a grid once.

It starts as a snake, row by row. It is then tangled by "turns": where a square of four cells has
exactly two parallel links, they are swapped for the other two.

    a---b        a   b
           <->   |   |
    c---d        c   d

Each cell keeps its number of links, but a turn may cut a ring off the path. Further turns join the
rings to it again. Last, the two ends are moved out of their corners.
"""

from itertools import pairwise
from random import Random

from puzzlecore import grid

Links = list[set[int]]  # for each cell, the cells before and after it

_TURNS_PER_SQUARE = 12
_MOST_BITES = 1000  # for each end; a bite takes time in proportion to the path's length


def random_path(columns: int, rows: int, random: Random) -> list[int]:
    """Return all cells, in an order in which each is beside the next."""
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
