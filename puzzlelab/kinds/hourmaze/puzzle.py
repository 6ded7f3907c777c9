"""An Hour Maze, with what each package of the lab asks of one.

The methods import their modules when they are called, so that a verb pays only for its own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import hourmaze
from puzzlecore import grid
from puzzlecore.asp import mazes, sources
from puzzlecore.asp.program import Program, numbers
from puzzlecore.grid import Pair, Violation
from puzzlecore.sat import large_mazes
from puzzlecore.sat.stats import Stats
from puzzlecore.text import untidy_mazes
from puzzlecore.text.lines import Text
from puzzlelab.generating.shaping import Shaping
from puzzlelab.puzzle import Answer, Clues, Marks, Note, Progress, Puzzle, ignore

if TYPE_CHECKING:
    from random import Random

    import clingo

    from puzzlecore.picture.shapes import Shape
    from puzzlelab.reasoning.steps import Position
    from puzzlelab.rendering.overlay import Glyphs, Overlay
    from puzzlelab.rendering.pictures import Canvas

_FEW = 20  # solutions that are counted sooner by finding them than by grounding


@dataclass(frozen=True)
class HourMaze(Puzzle):
    kind: ClassVar[str] = "hourmaze"
    title: ClassVar[str] = "Hour Maze"
    clue_noun: ClassVar[str] = "clue"
    file_names: ClassVar[tuple[str, str]] = ("dom{}.txt", "sol{}.txt")
    formats: ClassVar[tuple[str, ...]] = ("course", "facts")

    walls: frozenset[Pair] = field(default=frozenset(), repr=False)

    @staticmethod
    def of(maze: hourmaze.Maze) -> HourMaze:
        return HourMaze(maze.columns, maze.rows, Clues(maze.clues), frozenset(maze.walls))

    @cached_property
    def maze(self) -> hourmaze.Maze:
        return hourmaze.Maze(self.columns, self.rows, dict(self.clues.items()), self.walls)

    def __str__(self) -> str:
        def link(one: int, other: int) -> str:
            return " " if (one, other) not in self.walls else "|-"[other - one == self.columns]

        def cell(number: int) -> str:
            return f"{self.clues[number]:X}" if number in self.clues else "x"

        lines = [self.columns, self.rows, *grid.draw(self.columns, self.rows, cell, link)]
        return "".join(f"{line}\n" for line in lines)

    def _repr_svg_(self) -> str:
        return Progress(self, self.saved)._repr_svg_()

    # Files.

    def facts(self) -> str:
        return mazes.facts(self.maze)

    def format_answer(self, answer: Answer) -> str:
        return hourmaze.format_solution(self.maze, tuple(hour for _, hour in sorted(answer)))

    def write(self, form: str) -> tuple[str, list[str]]:
        return self.facts() if form == "facts" else str(self), []

    def read_marks(self, text: Text) -> Marks:
        from puzzlelab.kinds.hourmaze import formats

        return formats.read_marks(self, text)

    # Solving and judging.

    def program(self, optional: Sequence[Pair] = ()) -> Program:
        """hourmaze.lp on this maze. A clue is only an hour that is assumed, so any is optional."""
        given = [sources.read(hourmaze.RULES), sources.Source("maze", self.facts())]
        return Program(given, large_mazes.search_options(hourmaze.narrow(self.maze))).ground()

    def answer_in(self, model: clingo.Model) -> Answer:
        return frozenset(((r - 1) * self.columns + c - 1, h) for r, c, h in numbers(model, "hour"))

    def answers(self, limit: int, note: Note = ignore) -> list[Answer]:
        if hourmaze.violations(self.maze, self.maze.clues):
            return []
        found = hourmaze.solve(self.maze, limit, stats=Stats(note))
        return [frozenset(enumerate(hours)) for hours in found]

    def count(self, limit: int) -> int:
        found = len(self.answers(limit if 0 < limit <= _FEW else 2))
        return found if found < 2 or 0 < limit <= _FEW else self.program().count(limit)

    def violations(self, answer: Answer) -> list[Violation]:
        hours = dict(answer)
        found = hourmaze.violations(self.maze, hours)
        if len(hours) < len(answer):
            cells = tuple(sorted({cell for cell, hour in answer if hours[cell] != hour}))
            found.insert(0, Violation(0, f"two hours at {grid.places(cells, self.columns)}", cells))
        if empty := tuple(cell for cell in range(self.size) if cell not in hours):
            found.insert(0, Violation(0, f"no hour at {grid.places(empty, self.columns)}", empty))
        return found

    def cells_of(self, pair: Pair) -> tuple[int, ...]:
        return pair[:1]

    def name_mark(self, pair: Pair, is_chosen: bool, letter: Callable[[int], str]) -> str:
        return f"{'the' if is_chosen else 'ruling out'} {pair[1]} at {letter(pair[0])}"

    def no_solution_hint(self) -> str:
        return untidy_mazes.lost_blanks(self.maze)

    # Explaining.

    def clue_atom(self, cell: int, value: int) -> tuple[str, bool]:
        return self.pair_atom((cell, value)), False

    def pair_atom(self, pair: Pair) -> str:
        row, column = divmod(pair[0], self.columns)
        return f"hour({row + 1},{column + 1},{pair[1]})"

    def name_clue(self, cell: int, value: int) -> str:
        return f"the {value} at {grid.place(cell, self.columns)}"

    def name_pair(self, pair: Pair) -> str:
        return self.name_clue(*pair)

    def blame(self) -> str:
        options = hourmaze.narrow(self.maze)
        if not all(options):
            return (
                "Rule 2 cannot be kept: no consecutive hours lead from one of them to the others."
            )
        totals = {0}  # the numbers of odd hours that the rooms can add up to
        for first, if_odd, if_even in large_mazes.rooms(self.maze):
            counts = {if_odd if hour % 2 else if_even for hour in options[first]}
            totals = {total + count for total in totals for count in counts}
        if self.size // 2 not in totals:
            return (
                "Rule 1 cannot be kept: odd and even hours alternate along every corridor "
                "(rule 2), and here the odd ones cannot fill exactly half of the cells."
            )
        return "Rule 1 cannot be kept: every filling that keeps rule 2 uses some hour too often."

    # Reasoning and generating.

    def position(self) -> Position:
        from puzzlelab.kinds.hourmaze.position import MazePosition

        return MazePosition(self.maze)

    def unfit(self) -> str | None:
        return f"{self.size} cells is not a multiple of 12" if self.size % 12 else None

    def invent(self, random: Random, shape: Shaping = Shaping()) -> tuple[HourMaze, Answer]:
        from puzzlelab.kinds.hourmaze import inventing

        if shape.is_sketch:
            return self, inventing.filling(self, random)
        walls, hours = inventing.solved_maze(self.columns, self.rows, random)
        return replace(self, walls=walls), frozenset(hours.items())

    def possible_clues(self, answer: Answer) -> dict[int, int]:
        return dict(sorted(answer))

    def vary(
        self, answer: Answer, cells: Sequence[int], random: Random, shape: Shaping = Shaping()
    ) -> Answer:
        return answer  # all its clues single any filling out

    def is_varied(self) -> bool:
        return True

    # Rendering.

    def glyphs(self, overlay: Overlay) -> Glyphs:
        from puzzlelab.kinds.hourmaze import drawing

        return drawing.glyphs(self, overlay)

    def shapes(self, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
        from puzzlelab.kinds.hourmaze import drawing

        return drawing.shapes(self, overlay, canvas)
