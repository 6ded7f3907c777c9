"""Both puzzles solved by trying everything. This imports nothing of the product."""

from collections import Counter
from functools import cache


def fillings(maze, limit=10**9):
    """Fill the cells one by one, and undo what breaks a rule."""
    found, hours, uses, size = [], [], Counter(), maze.columns * maze.rows

    def fill(cell):
        if cell == size:
            found.append(tuple(hours))
            return
        earlier = [cell - 1] * (cell % maze.columns > 0)
        earlier += [cell - maze.columns] * (cell >= maze.columns)
        for hour in [maze.clues[cell]] if cell in maze.clues else range(1, 13):
            fits = all(
                (e, cell) in maze.walls or (hour - hours[e]) % 12 in (1, 11) for e in earlier
            )
            if fits and uses[hour] < size // 12 and len(found) < limit:
                hours.append(hour)
                uses[hour] += 1
                fill(cell + 1)
                uses[hours.pop()] -= 1

    fill(0)
    return found


@cache
def all_loops(columns, rows):
    """The empty loop and every cycle of the grid: its segments, and its points in walking order."""
    found = {frozenset(): []}

    def extend(path):
        row, column = divmod(path[-1], columns)
        for r, c in ((row, column + 1), (row + 1, column), (row, column - 1), (row - 1, column)):
            point = r * columns + c
            if 0 <= r < rows and 0 <= c < columns:
                if point == path[0] and len(path) > 3:
                    steps = zip(path, [*path[1:], point], strict=True)
                    found[frozenset((min(step), max(step)) for step in steps)] = path
                elif point > path[0] and point not in path:
                    extend([*path, point])

    for first in range(columns * rows):
        extend([first])
    return found


def keeps_circles(path, circles):
    def turns(at):
        before, here, after = (path[(at + step) % len(path)] for step in (-1, 0, 1))
        return here - before != after - here

    for point, is_black in circles.items():
        if point not in path:
            return False
        at = path.index(point)
        beside = turns(at - 1) or turns(at + 1)
        if (turns(at), beside) != (bool(is_black), not is_black):
            return False
    return True


def loops(board):
    every = all_loops(board.columns, board.rows)
    return {loop for loop, path in every.items() if keeps_circles(path, board.clues)}


def answers(puzzle, limit=10**9):
    if hasattr(puzzle, "walls"):
        return {frozenset(enumerate(hours)) for hours in fillings(puzzle, limit)}
    return loops(puzzle)
