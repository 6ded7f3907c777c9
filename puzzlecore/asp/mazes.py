"""Hour Maze through ASP: the instance for hourmaze.lp, and its answer sets."""

import os
from collections.abc import Sequence

from puzzlecore.errors import Failure
from puzzlecore.grid import Walled


def facts(maze: Walled) -> str:
    """The instance, with one line for each kind of fact and row."""
    columns, rows, clues, walls = maze.columns, maze.rows, maze.clues, maze.walls
    groups: dict[tuple[str, int], list[str]] = {}
    atoms = [("clue", cell, f",{hour}") for cell, hour in sorted(clues.items())]
    atoms += [("wall_right", a, "") for a, b in sorted(walls) if b - a != columns]
    atoms += [("wall_below", a, "") for a, b in sorted(walls) if b - a == columns]
    for name, cell, rest in atoms:
        row, column = divmod(cell, columns)
        groups.setdefault((name, row), []).append(f"{name}({row + 1},{column + 1}{rest}).")
    return (
        "% An Hour Maze, for hourmaze.lp. Rows and columns are counted from 1.\n"
        "%   columns(M), rows(N)  the size\n"
        "%   clue(R,C,H)          row R, column C holds hour H from the start\n"
        "%   wall_right(R,C)      a wall on the right of that cell\n"
        "%   wall_below(R,C)      a wall below it\n"
        f"columns({columns}). rows({rows}).\n"
    ) + "".join(" ".join(group) + "\n" for group in groups.values())


def solve(rules: str, instance: str, limit: int, options: Sequence[str]) -> list[tuple[int, ...]]:
    """Up to `limit` solutions (0: all) by the file `rules`, each as the hours of all cells."""
    from puzzlecore.asp import sources  # here, so that the route through SAT starts sooner
    from puzzlecore.asp.program import Program, numbers

    if not os.path.exists(rules):
        raise Failure(f"{rules} is missing; it belongs beside hourmaze.py")
    program = Program([sources.read(rules), sources.Source("maze", instance)], options).ground()
    models = program.models(limit)
    return [tuple(hour for _, _, hour in sorted(numbers(model, "hour"))) for model in models]
