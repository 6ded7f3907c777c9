"""A Masyu: its data, and how it is solved and checked. A pair is a segment (P, Q) with P < Q."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import clingo

from masyu import board
from masyu.board import COLOURS, Board
from puzzlecore import grid
from puzzlecore.asp import sources
from puzzlecore.asp.program import GRID_OPTIONS, Program, numbers
from puzzlecore.grid import Pair, Violation
from puzzlelab.puzzle import Answer, Marks, Puzzle

KNOWLEDGE_BASE = os.path.join(os.path.dirname(board.__file__), "masyuKB.lp")
_OPTIONAL_CIRCLES = os.path.join(os.path.dirname(__file__), "optional.lp")
# Up to this many points the search is no trouble, and clasp's defaults count twice as fast.
SMALL_BOARD = 49
# The numbers of two rules.
_SINGLE_LOOP = 1
_EVERY_CIRCLE = 2


@dataclass(frozen=True)
class Masyu(Puzzle):
    """A board whose clues are white and black circles."""

    kind: ClassVar[str] = "masyu"
    title: ClassVar[str] = "Masyu"
    clue_noun: ClassVar[str] = "circle"
    cell_noun: ClassVar[str] = "point"
    solution_noun: ClassVar[str] = "loop"
    has_segments: ClassVar[bool] = True

    @property
    def board(self) -> Board:
        """The same board, as masyu/board.py takes it."""
        return Board(self.columns, self.rows, dict(self.clues.items()))

    def __str__(self) -> str:
        return board.format_puzzle(self.board)

    def format_answer(self, answer: Answer) -> str:
        return board.format_solution(self.board, answer)

    def facts(self) -> str:
        return board.facts(self.board)

    def program(self, optional: Sequence[Pair] = (), either: Sequence[int] = ()) -> Program:
        """Ground masyuKB.lp. Each point in `either` gets a circle whose colour is left open."""
        facts = self.facts()
        facts += "".join(f"optional_{COLOURS[colour]}({point})." for point, colour in optional)
        facts += "".join(f"optional_circle({point})." for point in either)
        given = [sources.Source("board", facts), sources.read(KNOWLEDGE_BASE)]
        if optional or either:
            given.append(sources.read(_OPTIONAL_CIRCLES))
        return Program(given, GRID_OPTIONS if self.size > SMALL_BOARD else ()).ground()

    def answer_in(self, model: clingo.Model) -> Answer:
        return frozenset((one, other) for one, other in numbers(model, "seg"))

    def violations(self, answer: Answer) -> list[Violation]:
        return board.violations(self.board, answer)


def violations_so_far(puzzle: Masyu, marks: Marks) -> list[Violation]:
    """Return those of the checker's complaints that no further line can mend."""
    joined = grid.neighbours_in(sorted(marks.chosen), puzzle.size)
    segments = grid.adjacent_pairs(puzzle.columns, puzzle.rows)
    uncrossed = [segment for segment in segments if segment not in marks.crossed]
    ways = grid.neighbours_in(uncrossed, puzzle.size)

    def is_closed(points: list[int]) -> bool:
        return all(len(joined[point]) == 2 for point in points)

    pieces = [piece for piece in grid.components(joined) if len(piece) > 1]
    has_loop = any(is_closed(piece) for piece in pieces)
    is_longest_closed = has_loop and is_closed(max(pieces, key=len))

    def is_final(broken: Violation) -> bool:
        point = broken.cells[0]
        is_shut_in = len(ways[point]) < 2
        if broken.rule == _EVERY_CIRCLE:
            return has_loop or is_shut_in
        if broken.rule != _SINGLE_LOOP:  # a wrong turn at a circle
            return True
        if len(broken.cells) > 1:  # a second piece, which can join the longest if both are open
            return is_longest_closed or is_closed(list(broken.cells))
        return len(joined[point]) > 2 or is_shut_in  # a branch, or an end

    return [broken for broken in puzzle.violations(marks.chosen) if is_final(broken)]
