"""Both puzzles solved by trying everything. This imports nothing of the product."""

from collections import Counter
from functools import cache


def fillings(maze, limit=10**9):
    """Write the clues, then fill the other cells one by one, and undo what breaks a rule."""
    size = maze.columns * maze.rows
    connected = [[] for _ in range(size)]
    for cell in range(size):
        later = [cell + 1] if (cell + 1) % maze.columns else []
        for other in [*later, cell + maze.columns]:
            if other < size and (cell, other) not in maze.walls:
                connected[cell].append(other)
                connected[other].append(cell)
    order = list(maze.clues)
    for cell in order:  # outward from the clues, so that a mistake shows early
        order += [other for other in connected[cell] if other not in order]
    order += [cell for cell in range(size) if cell not in order]
    found, hours, uses = [], {}, Counter()

    def fill(filled):
        if filled == size:
            found.append(tuple(hours[cell] for cell in range(size)))
            return
        cell = order[filled]
        options = [maze.clues[cell]] if cell in maze.clues else range(1, 13)
        for other in connected[cell]:
            if other in hours:
                options = [hour for hour in options if (hour - hours[other]) % 12 in (1, 11)]
        for hour in options:
            if uses[hour] < size // 12 and len(found) < limit:
                hours[cell] = hour
                uses[hour] += 1
                fill(filled + 1)
                uses[hours.pop(cell)] -= 1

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


def circles_on(path):
    """Every circle that a loop allows: 0 for a white one, and 1 for a black one."""
    every = [(point, colour) for point in sorted(path) for colour in (0, 1)]
    return {point: colour for point, colour in every if keeps_circles(path, {point: colour})}


def loops(board):
    every = all_loops(board.columns, board.rows)
    return {loop for loop, path in every.items() if keeps_circles(path, board.clues)}


def answers(puzzle, limit=10**9):
    if hasattr(puzzle, "walls"):
        return {frozenset(enumerate(hours)) for hours in fillings(puzzle, limit)}
    return loops(puzzle)
