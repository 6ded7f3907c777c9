"""Hour Maze, described for the verbs."""

import os
from random import Random

import hourmaze
from hourmaze import Maze
from puzzlecore import aspsource, clasp, grid
from puzzlecore.aspsource import Source
from puzzlecore.grid import Pair, Violation
from puzzlelab.kind import Answer, Glyphs, Kind, Marks
from puzzlelab.mazes import formats, layout
from puzzlelab.mazes.position import MazePosition


def _solve(maze: Maze, limit: int) -> list[Answer]:
    if hourmaze.violations(maze, maze.clues):
        return []
    solutions = hourmaze.solve_by_sat(hourmaze.encode(maze), clasp.find(), limit)
    return [frozenset(enumerate(solution)) for solution in hourmaze.verified(maze, solutions)]


def _violations(maze: Maze, answer: Answer) -> list[Violation]:
    hours = dict(answer)
    found = hourmaze.violations(maze, hours)
    if empty := tuple(cell for cell in range(maze.size) if cell not in hours):
        found.insert(0, Violation(0, f"no hour at {grid.places(empty, maze.columns)}", empty))
    return found


def _atom(maze: Maze, pair: Pair) -> str:
    row, column = divmod(pair[0], maze.columns)
    return f"hour({row + 1},{column + 1},{pair[1]})"


def _name(maze: Maze, pair: Pair) -> str:
    return f"the {pair[1]} at {grid.place(pair[0], maze.columns)}"


def _blame(maze: Maze) -> str:
    options = hourmaze.narrow(maze)
    if not all(options):
        return "Rule 2 cannot be kept: no consecutive hours lead from one of them to the others."
    totals = {0}  # the numbers of odd hours that the rooms can add up to
    for first, if_odd, if_even in hourmaze.rooms(maze):
        counts = {if_odd if hour % 2 else if_even for hour in options[first]}
        totals = {total + count for total in totals for count in counts}
    if maze.size // 2 not in totals:
        return (
            "Rule 1 cannot be kept: odd and even hours alternate along every corridor (rule 2), "
            "and here the odd ones cannot fill exactly half of the cells."
        )
    return "Rule 1 cannot be kept: every filling that keeps rule 2 uses some hour too often."


def _glyphs(maze: Maze, marks: Marks, fresh: Answer) -> Glyphs:
    hours = maze.clues | dict(marks.chosen)

    def cell(number: int) -> str:
        mark = f"{hours[number]:X}" if number in hours else "."
        return f"[{mark}]" if (number, hours.get(number)) in fresh else f" {mark} "

    def link(one: int, other: int) -> str:
        wall = "---" if other - one == maze.columns else "|"
        return wall if (one, other) in maze.walls else " " * len(wall)

    return Glyphs(cell, link)


def _drawing(maze: Maze, answer: Answer) -> list[Source]:
    facts = hourmaze.facts(maze) + "".join(f"{_atom(maze, pair)}." for pair in sorted(answer))
    drawing = aspsource.load(os.path.join(os.path.dirname(__file__), "drawmaze.lp"))
    return [Source("maze", facts), *drawing]


def _invent(columns: int, rows: int, random: Random) -> tuple[Maze, Answer]:
    solved = layout.solved_maze(columns, rows, random)
    return solved._replace(clues={}), frozenset(solved.clues.items())


def _unfit(columns: int, rows: int) -> str | None:
    return f"{columns * rows} cells is not a multiple of 12" if columns * rows % 12 else None


KIND = Kind[Maze](
    name="hourmaze",
    title="Hour Maze",
    goal="Write an hour from 1 to 12 in every cell.",
    rules=(
        "Every hour is used equally often.",
        "Two cells with no wall between them hold consecutive hours; 12 and 1 are consecutive.",
    ),
    clue_noun="clue",
    recognises=formats.recognises,
    read=formats.read,
    writers={
        "course": lambda maze, _marks: formats.format_maze(maze),
        "facts": lambda maze, _marks: hourmaze.facts(maze),
    },
    read_marks=formats.read_marks,
    format_solution=lambda maze, answer: hourmaze.format_solution(
        maze, tuple(hour for _, hour in sorted(answer))
    ),
    file_names=("dom{}.txt", "sol{}.txt"),
    solve=_solve,
    violations=_violations,
    # A clue is only an hour that is assumed, so any clue is open already.
    program=lambda maze, _optional: hourmaze.ground(maze),
    clue_atom=lambda maze, cell, hour: (_atom(maze, (cell, hour)), False),
    pair_atom=_atom,
    shown="hour",
    answer=lambda maze, atoms: frozenset(((r - 1) * maze.columns + c - 1, h) for r, c, h in atoms),
    position=MazePosition,
    name_clue=lambda maze, cell, hour: _name(maze, (cell, hour)),
    name_pair=_name,
    blame=_blame,
    glyphs=_glyphs,
    drawing=_drawing,
    depths={"easy": 0, "medium": 1, "hard": 8},
    unfit=_unfit,
    invent=_invent,
    possible_clues=lambda _maze, answer: dict(sorted(answer)),
)
