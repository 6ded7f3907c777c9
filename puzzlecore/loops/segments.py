"""Running anyone's Masyu knowledge base: the board in its facts, the seg/2 in its answer sets."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from puzzlecore import grid
from puzzlecore.asp import sources
from puzzlecore.asp.program import GRID_OPTIONS, Program, at_once, shown
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair

if TYPE_CHECKING:
    import clingo

INSTANCE = ("black", "white", "board_rows")  # predicates that an instance may leave out
REVERSED = (
    "{} has the higher point first, which crashes the lecturer's decode.py; "
    "derive each segment once, as seg(P,Q) with P < Q"
)
_HERE = os.path.dirname(__file__)


class SizeGuard:
    """The context for size_guard.lp."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.rows: int | None = None

    @staticmethod
    @cache
    def source() -> Source:
        return sources.read(os.path.join(_HERE, "size_guard.lp"))

    def rows_are_refused(self, rows: clingo.Symbol) -> clingo.Symbol:
        import clingo

        is_clear = str(rows).isdigit() and self.rows in (None, rows.number)
        if not is_clear or rows.number > grid.MAX_SIDE:
            where = self._program.find(r"(?m)(?:^|(?<=\. ))board_rows\(")
            if is_clear:
                grid.check_size(self._program.constant("n") or 0, rows.number, where)
            raise PuzzleError(f"{where}: no clear size; expected one fact such as board_rows(4).")
        self.rows = rows.number
        return clingo.Number(0)

    def __getattr__(self, name: str) -> object:
        return lambda *_: []  # as for clingo, another @function has no value


class Knowledge:
    """A knowledge base and an instance, ground."""

    def __init__(self, given: Sequence[Source], options: Sequence[str] = GRID_OPTIONS) -> None:
        added = self.addition(), SizeGuard.source()
        self.program = program = Program([*given, *added], options)
        n, where = program.constant("n"), program.find(r"#const\s+n\b")
        if n is None or n < 0:
            raise PuzzleError(
                f"{where}: no board size n; "
                "expected an instance with a line such as #const n=6., or a puzzle's .txt"
            )
        grid.check_size(n, n, where)
        guard = SizeGuard(program)
        program.ground(context=guard)
        self.columns, self.rows = n, n if guard.rows is None else guard.rows
        self.clues = self._clues()
        self.reversed: str | None = None  # the first seg(Q,P) with Q > P in any answer set
        self._segments: dict[str, Pair] = {}
        # An atom counts and a shown term does not; to tell them apart is slow, and seldom needed.
        every = sources.with_includes(given)
        others = (re.search(r"#show(?!\s*(seg/2)?\.)", source.text) for source in every)
        self._shows_only_segments = not any(others)

    @staticmethod
    @cache
    def addition() -> Source:
        return sources.read(os.path.join(_HERE, "segments.lp"))

    def _clues(self) -> dict[int, int]:
        clues: dict[int, int] = {}
        for colour, name in enumerate(("white", "black")):
            atoms = self.program.control.symbolic_atoms.by_signature(name, 1)
            facts = [(atom.symbol, atom.is_fact) for atom in atoms]
            written = at_once([symbol for symbol, _ in facts]).split()
            for text, (symbol, is_fact) in zip(written, facts, strict=False):
                point, fault = text[len(name) + 1 : -1], None
                if not point.isdigit() or int(point) >= self.columns * self.rows:
                    fault = f"{symbol} is no point of the {self.columns}x{self.rows} board"
                elif is_fact and clues.setdefault(int(point), colour) != colour:
                    fault = f"point {point} is both black and white"
                if fault:
                    where = self.program.find(rf"(?m)^[ \t]*{name}\(")
                    raise PuzzleError(f"{where}: {fault}")
        return dict(sorted(clues.items()))

    def require_segments(self) -> None:
        if ("seg", 2, True) not in self.program.control.symbolic_atoms.signatures:
            raise PuzzleError(
                f"{self.program.name}: the program has no seg/2; "
                "expected a knowledge base such as masyuKB.lp that derives seg(P,Q)"
            )

    def loops(self, limit: int, assumptions: Sequence[int] = ()) -> Iterator[frozenset[Pair]]:
        """The segments of up to `limit` answer sets (0: all), whichever way round they are."""
        return map(self.loop_in, self.program.models(limit, assumptions))

    def loop_in(self, model: clingo.Model) -> frozenset[Pair]:
        known = self._segments
        if self._shows_only_segments:
            with suppress(PuzzleError):  # the slow way names the odd atom rightly
                return frozenset([known.get(a) or self._segment(a) for a in shown(model).split()])
        symbols = model.symbols(shown=True)
        atoms = [str(s) for s in symbols if s.match("seg", 2) and model.contains(s)]
        return frozenset([known.get(atom) or self._segment(atom) for atom in atoms])

    def _segment(self, atom: str) -> Pair:
        one, _, other = atom[4:-1].partition(",")
        first, second = (int(one), int(other)) if one.isdigit() and other.isdigit() else (0, 0)
        pair = (first, second) if first < second else (second, first)
        if not grid.are_adjacent(*pair, self.columns, self.rows):
            fault = f"joins points that are not neighbours on the {self.columns}x{self.rows} board"
            if not re.fullmatch(r"seg\(-?\d+,-?\d+\)", atom):
                fault = "has points that are no numbers; expected row * n + column, from 0"
            raise PuzzleError(f"{self.program.find('seg *[(]')}: {atom} {fault}")
        self.reversed = self.reversed or (atom if first > second else None)
        self._segments[atom] = pair
        return pair

    def warnings(self) -> list[str]:
        """What is wrong even though the answer may be right."""
        found = self.program.undefined_operations()[:1]
        if self.reversed:
            found.append(REVERSED.format(self.reversed))
        return found
