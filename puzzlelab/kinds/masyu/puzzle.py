"""A Masyu, with what each package of the lab asks of one.

The methods import their modules when they are called, so that a verb pays only for its own.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from masyu import board
from masyu.board import BLACK, COLOURS, WHITE, Board
from puzzlecore import grid
from puzzlecore.asp import sources
from puzzlecore.asp.program import GRID_OPTIONS, Program, numbers
from puzzlecore.errors import SolverError
from puzzlecore.grid import Pair, Violation
from puzzlecore.text.lines import Text
from puzzlelab.generating.shaping import Shaping
from puzzlelab.puzzle import Answer, Marks, Note, Progress, Puzzle, ignore

if TYPE_CHECKING:
    from random import Random

    import clingo

    from puzzlecore.picture.shapes import Shape
    from puzzlelab.reasoning.steps import Position
    from puzzlelab.rendering.overlay import Glyphs, Overlay
    from puzzlelab.rendering.pictures import Canvas

KNOWLEDGE_BASE = os.path.join(os.path.dirname(board.__file__), "masyuKB.lp")


@dataclass(frozen=True)
class Masyu(Puzzle):
    kind: ClassVar[str] = "masyu"
    title: ClassVar[str] = "Masyu"
    clue_noun: ClassVar[str] = "circle"
    file_names: ClassVar[tuple[str, str]] = ("masyu{:02}.txt", "solution{:02}.txt")
    formats: ClassVar[tuple[str, ...]] = ("course", "facts", "puzzlink", "pzprv3", "pearl")

    @property
    def board(self) -> Board:
        return Board(self.columns, self.rows, dict(self.clues.items()))

    def __str__(self) -> str:
        return board.format_puzzle(self.board)

    def _repr_svg_(self) -> str:
        return Progress(self, self.saved)._repr_svg_()

    # Files.

    def facts(self) -> str:
        return board.facts(self.board)

    def format_answer(self, answer: Answer) -> str:
        return board.format_solution(self.board, answer)

    def write(self, form: str) -> tuple[str, list[str]]:
        """The puzzle in one of `formats`, and what to say about that."""
        from puzzlelab.kinds.masyu import formats

        return formats.write(self, form)

    def read_marks(self, text: Text) -> Marks:
        from puzzlelab.kinds.masyu import progress

        return progress.read(self, text)

    # Solving and judging.

    def program(self, optional: Sequence[Pair] = (), either: Sequence[int] = ()) -> Program:
        """masyuKB.lp on this board, with more circles that assumptions put on or take off."""
        facts = "".join(f"optional_{COLOURS[colour]}({point})." for point, colour in optional)
        facts += "".join(f"optional_circle({point})." for point in either)
        given = [sources.Source("board", self.facts() + facts), sources.read(KNOWLEDGE_BASE)]
        if optional or either:
            given.append(sources.read(os.path.join(os.path.dirname(__file__), "optional.lp")))
        # On a small board the search is no trouble, and clasp's defaults count twice as fast.
        return Program(given, GRID_OPTIONS if self.size > 49 else ()).ground()

    def answer_in(self, model: clingo.Model) -> Answer:
        return frozenset((one, other) for one, other in numbers(model, "seg"))

    def answers(self, limit: int, note: Note = ignore) -> list[Answer]:
        loops = [self.answer_in(model) for model in self.program().models(limit)]
        for loop in loops:
            for violation in self.violations(loop):
                raise SolverError(f"the solver's answer is wrong: {violation}")
        return loops

    def count(self, limit: int) -> int:
        return self.program().count(limit)

    def violations(self, answer: Answer) -> list[Violation]:
        return board.violations(self.board, answer)

    def cells_of(self, pair: Pair) -> tuple[int, ...]:
        return pair

    def name_mark(self, pair: Pair, is_chosen: bool, letter: Callable[[int], str]) -> str:
        mark = "line" if is_chosen else "cross"
        return f"the {mark} between {letter(pair[0])} and {letter(pair[1])}"

    def no_solution_hint(self) -> str:
        return ""

    # Explaining.

    def clue_atom(self, cell: int, value: int) -> tuple[str, bool]:
        return f"{COLOURS[value]}({cell})", True

    def pair_atom(self, pair: Pair) -> str:
        return f"seg({pair[0]},{pair[1]})"

    def name_clue(self, cell: int, value: int) -> str:
        return f"the {COLOURS[value]} circle at {grid.place(cell, self.columns)}"

    def name_pair(self, pair: Pair) -> str:
        way = "down" if pair[1] - pair[0] == self.columns else "right"
        return f"the segment going {way} from {grid.place(pair[0], self.columns)}"

    def blame(self) -> str:
        rules = {WHITE: "rule 3", BLACK: "rule 4"}
        kept = " and ".join(rules[colour] for colour in sorted(set(self.clues.values())))
        return f"No single loop (rule 1) passes through them all (rule 2) and keeps {kept}."

    # Reasoning and generating.

    def position(self) -> Position:
        from puzzlelab.kinds.masyu.position import LoopPosition

        return LoopPosition(self.board)

    def unfit(self) -> str | None:
        return (
            "a black circle needs 3 columns and 3 rows"
            if min(self.columns, self.rows) < 3
            else None
        )

    def invent(self, random: Random, shape: Shaping = Shaping()) -> tuple[Masyu, Answer]:
        from puzzlelab.kinds.masyu import inventing

        return self, inventing.winding_loop(self, shape, random)

    def possible_clues(self, answer: Answer) -> dict[int, int]:
        from puzzlelab.kinds.masyu import inventing

        return inventing.possible_circles(self.board, answer)

    def vary(
        self, answer: Answer, cells: Sequence[int], random: Random, shape: Shaping = Shaping()
    ) -> Answer:
        from puzzlelab.kinds.masyu import inventing

        return inventing.vary(self.board, shape, answer, cells, random)

    def is_varied(self) -> bool:
        return set(self.clues.values()) == {WHITE, BLACK}

    # Rendering.

    def glyphs(self, overlay: Overlay) -> Glyphs:
        from puzzlelab.kinds.masyu import drawing

        return drawing.glyphs(self.board, overlay)

    def shapes(self, overlay: Overlay, canvas: Canvas) -> Iterator[Shape]:
        from puzzlelab.kinds.masyu import drawing

        return drawing.shapes(self.board, overlay, canvas)
