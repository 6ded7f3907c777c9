"""An Hour Maze: its data, and how it is solved and checked. A pair is (cell, hour)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar

import clingo

import hourmaze
from puzzlecore import grid
from puzzlecore.asp.program import Program, numbers
from puzzlecore.grid import Pair, Violation
from puzzlecore.hourmaze import asp_route, solving, untidy_mazes
from puzzlecore.hourmaze.solving import Stats
from puzzlelab.puzzle import Answer, Clues, Marks, Note, Puzzle, ignore

LAST_HOUR = 12
_FEW = 20  # solutions that are counted sooner by finding them than by grounding
_SMALL_MAZE = 100  # cells; up to here, hourmaze.lp counts faster than the formula


@dataclass(frozen=True)
class HourMaze(Puzzle):
    """A maze whose clues are hours."""

    kind: ClassVar[str] = "hourmaze"
    title: ClassVar[str] = "Hour Maze"
    article: ClassVar[str] = "an"
    clue_noun: ClassVar[str] = "clue"

    walls: frozenset[Pair] = field(default=frozenset(), repr=False)

    @staticmethod
    def of(maze: hourmaze.Maze) -> HourMaze:
        """Take over a maze that hourmaze.py has parsed."""
        return HourMaze(maze.columns, maze.rows, Clues(maze.clues), frozenset(maze.walls))

    @property
    def values(self) -> range:
        return range(1, LAST_HOUR + 1)

    @cached_property
    def maze(self) -> hourmaze.Maze:
        """The same maze, as hourmaze.py takes it."""
        return hourmaze.Maze(self.columns, self.rows, dict(self.clues.items()), self.walls)

    def cell_at(self, row: int, column: int) -> int:
        """Return the number of a cell, given its row and column as the ASP facts count them."""
        return (row - 1) * self.columns + column - 1

    def __str__(self) -> str:
        def link(one: int, other: int) -> str:
            if (one, other) not in self.walls:
                return " "
            return "-" if other == one + self.columns else "|"

        def cell(number: int) -> str:
            return f"{self.clues[number]:X}" if number in self.clues else "x"

        lines = [self.columns, self.rows, *grid.draw(self.columns, self.rows, cell, link)]
        return "".join(f"{line}\n" for line in lines)

    def format_answer(self, answer: Answer) -> str:
        return hourmaze.format_solution(self.maze, tuple(hour for _, hour in sorted(answer)))

    def facts(self) -> str:
        return hourmaze.facts(self.maze)

    def program(self, optional: Sequence[Pair] = ()) -> Program:
        # A clue is only an hour that is assumed, so every clue is optional already.
        return asp_route.ground(self.maze)

    def answer_in(self, model: clingo.Model) -> Answer:
        atoms = numbers(model, "hour")
        return frozenset((self.cell_at(row, column), hour) for row, column, hour in atoms)

    def violations(self, answer: Answer) -> list[Violation]:
        hours = dict(answer)
        found = []
        empty = tuple(cell for cell in range(self.size) if cell not in hours)
        if empty:
            found.append(Violation(0, f"no hour at {grid.places(empty, self.columns)}", empty))
        twice = tuple(sorted({cell for cell, hour in answer if hours[cell] != hour}))
        if twice:
            found.append(Violation(0, f"two hours at {grid.places(twice, self.columns)}", twice))
        for broken in hourmaze.violations(self.maze, hours):
            found.append(Violation(broken.rule, broken.message, broken.cells))
        return found

    def answers(self, limit: int, note: Note = ignore) -> list[Answer]:
        # The SAT route is much faster than grounding hourmaze.lp.
        if hourmaze.violations(self.maze, self.maze.clues):
            return []
        solutions = solving.solve(self.maze, limit, stats=Stats(note))
        return [frozenset(enumerate(hours)) for hours in solutions]

    def count(self, limit: int) -> int:
        if 0 < limit <= _FEW:
            return len(self.answers(limit))
        if self.size > _SMALL_MAZE or not self.clues:
            return solving.count(self.maze, limit)
        found = len(self.answers(2))
        if found < 2:
            return found
        return self.program().count(limit)

    def no_solution_hint(self) -> str:
        return untidy_mazes.lost_blanks(self.maze)


def violations_so_far(maze: HourMaze, marks: Marks) -> list[Violation]:
    """Return the rules that the clues and the written hours break together."""
    hours = dict(maze.clues.items()) | dict(sorted(marks.chosen))
    found = hourmaze.violations(maze.maze, hours)
    return [Violation(broken.rule, broken.message, broken.cells) for broken in found]
