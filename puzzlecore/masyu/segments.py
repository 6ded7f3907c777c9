"""Running anyone's Masyu knowledge base: its files, the board in its facts, its seg/2 atoms."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence

import clingo

from puzzlecore import grid, wrong_files
from puzzlecore.asp import slips, sources
from puzzlecore.asp.program import GRID_OPTIONS, Program, shown
from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlecore.text import lines

INSTANCE = ("black", "white", "board_rows")  # predicates that an instance may leave out
EXPECTED = slips.InstanceTerms(
    facts=("black/1", "white/1", "board_rows/1"),
    always_read=("black/1", "white/1", "size/1", "seg/2"),
    pooled="points",
    output="seg/2",
    constant="n",
)
REVERSED = (
    "{} has the higher point first, which crashes the lecturer's decode.py; "
    "derive each segment once, as seg(P,Q) with P < Q"
)
_HERE = os.path.dirname(__file__)
SHOW_SEGMENTS = os.path.join(_HERE, "segments.lp")  # is added to every knowledge base
SIZE_GUARD = os.path.join(_HERE, "size_guard.lp")
_BOARD_CHARACTERS = frozenset(".01 \n")
_CIRCLES = {0: "white", 1: "black"}  # as in a board's text
_SEGMENT = re.compile(r"seg\((?P<one>-?\d+),(?P<other>-?\d+)\)")  # as clingo prints it


def read_or_encode(
    path: str, encode: Callable[[lines.Text], str], tell: Callable[[str, list[str]], None]
) -> Source:
    """Read a program, or read a board and `encode` it as facts. `tell` gets the notes on a board.

    A file that clingo can parse is a program. Any other may be a board.
    """
    source = sources.read(path)
    content = source.text.strip()
    may_be_board = bool(content) and set(content) <= _BOARD_CHARACTERS
    if path.lower().endswith(".lp") and not may_be_board:
        return source  # without parsing it twice
    if content and sources.parses([source]):
        return source

    text = lines.split(source.text, source.name)
    try:
        facts = encode(text)
    except PuzzleError:
        # It is refused either way. This only chooses whether clingo or we say why.
        if wrong_files.looks_like_asp(text):
            return source
        raise
    tell(text.name, text.notes)
    return Source(source.name, facts)


def circles(program: Program, columns: int, rows: int) -> dict[int, int]:
    """Read the facts black/1 and white/1 of a ground program, and refuse one that is no circle."""
    clues: dict[int, int] = {}
    for colour, name in _CIRCLES.items():
        for atom in program.control.symbolic_atoms.by_signature(name, 1):
            symbol = atom.symbol
            point = str(symbol).removeprefix(f"{name}(").removesuffix(")")
            if not point.isdigit() or int(point) >= columns * rows:
                fault = f"{symbol} is no point of the {columns}x{rows} board"
                raise _bad_atom(program, symbol, fault)
            if atom.is_fact:
                if clues.get(int(point), colour) != colour:
                    raise _bad_atom(program, symbol, f"point {point} is both black and white")
                clues[int(point)] = colour
    return dict(sorted(clues.items()))


def _bad_atom(program: Program, atom: clingo.Symbol, fault: str) -> PuzzleError:
    return PuzzleError(f"{slips.where_stated(program, atom)}: {fault}")


class SizeGuard:
    """The context for size_guard.lp: it learns the number of rows while clingo grounds."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self.rows: int | None = None

    def rows_are_refused(self, rows: clingo.Symbol) -> clingo.Symbol:
        """Stop the grounding if board_rows/1 is unclear or too large. Otherwise return 0."""
        is_count = rows.type == clingo.SymbolType.Number and rows.number >= 0
        if not is_count or self.rows not in (None, rows.number):
            expected = "expected one fact such as board_rows(4)."
            raise PuzzleError(f"{self._where(rows)}: no clear size; {expected}")
        if rows.number > grid.MAX_SIDE:
            grid.check_size(self._program.constant("n") or 0, rows.number, self._where(rows))
        self.rows = rows.number
        return clingo.Number(0)

    def _where(self, rows: clingo.Symbol) -> str:
        return slips.where_stated(self._program, clingo.Function("board_rows", [rows]))

    def __getattr__(self, name: str) -> object:
        return lambda *_: []  # as for clingo, another @function has no value


class _TermWatcher:
    """An observer, which clingo tells of each term that is shown, as by `#show seg(0,3).`"""

    has_seen_term = False

    def output_term(self, _symbol: clingo.Symbol, _condition: Sequence[int]) -> None:
        self.has_seen_term = True


class Knowledge:
    """A knowledge base and an instance, ground."""

    def __init__(self, given: Sequence[Source]) -> None:
        added = [sources.read(SHOW_SEGMENTS), sources.read(SIZE_GUARD)]
        self.program = Program([*given, *added], GRID_OPTIONS)
        self.columns = self._columns()
        self._watcher = _TermWatcher()
        self.program.control.register_observer(self._watcher)  # type: ignore[arg-type]
        guard = SizeGuard(self.program)
        self.program.ground(context=guard)
        self.rows = self.columns if guard.rows is None else guard.rows
        self.clues = circles(self.program, self.columns, self.rows)
        self.reversed: str | None = None  # the first seg(Q,P) with Q > P in any answer set
        self._segments: dict[str, Pair] = {}  # the atoms that have been checked

    def _columns(self) -> int:
        n = self.program.constant("n")
        if n is not None and 0 <= n <= grid.MAX_SIDE:
            return n
        where = slips.where_defined(self.program, "n")
        if n is None or n < 0:
            raise PuzzleError(
                f"{where}: no board size n; "
                "expected an instance with a line such as #const n=6., or a puzzle's .txt"
            )
        grid.check_size(n, n, where)
        return n

    def require_segments(self) -> None:
        """Refuse a program in which seg/2 does not occur."""
        if ("seg", 2, True) not in self.program.control.symbolic_atoms.signatures:
            raise PuzzleError(
                f"{self.program.name}: the program has no seg/2; "
                "expected a knowledge base such as masyuKB.lp that derives seg(P,Q)"
            )

    def loops(self, limit: int) -> Iterator[frozenset[Pair]]:
        """Find up to `limit` answer sets (0: all), and return the segments of each."""
        return map(self.loop_in, self.program.models(limit))

    def loop_in(self, model: clingo.Model) -> frozenset[Pair]:
        """Return the segments of an answer set, each with its lower point first."""
        atoms = self._segment_atoms(model)
        for atom in atoms:
            if atom not in self._segments:
                self._segments[atom] = self._segment(atom)
        return frozenset(self._segments[atom] for atom in atoms)

    def _segment_atoms(self, model: clingo.Model) -> list[str]:
        """Return the true seg/2 atoms. A shown term may look like one, but does not count."""
        if not self._watcher.has_seen_term:
            # Most programs show nothing else, and then one call into clingo is enough.
            atoms = shown(model).split()
            if all(atom in self._segments or _SEGMENT.fullmatch(atom) for atom in atoms):
                return atoms
        symbols = model.symbols(shown=True)
        return [str(each) for each in symbols if each.match("seg", 2) and model.contains(each)]

    def _segment(self, atom: str) -> Pair:
        """Return the points that an atom joins, if they are neighbours on the board."""
        points = _SEGMENT.fullmatch(atom)
        if points is None:
            expected = "expected row * n + column, from 0"
            raise self._bad_segment(atom, f"has points that are no numbers; {expected}")
        one = int(points["one"])
        other = int(points["other"])
        low, high = sorted((one, other))
        if low < 0 or not grid.are_adjacent(low, high, self.columns, self.rows):
            board = f"the {self.columns}x{self.rows} board"
            raise self._bad_segment(atom, f"joins points that are not neighbours on {board}")
        if one > other and self.reversed is None:
            self.reversed = atom
        return low, high

    def _bad_segment(self, atom: str, fault: str) -> PuzzleError:
        return _bad_atom(self.program, clingo.parse_term(atom), f"{atom} {fault}")

    def warnings(self) -> list[str]:
        """Say what is wrong even though the answer may be right."""
        found = self.program.undefined_operations()[:1]
        if self.reversed:
            found.append(REVERSED.format(self.reversed))
        return found
