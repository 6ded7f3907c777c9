"""The atoms in which a program gives its answer."""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

import clingo

from puzzlecore import grid
from puzzlecore.asp.program import Program
from puzzlecore.errors import PuzzleError
from puzzlecore.grid import Pair
from puzzlelab.puzzle import Puzzle


class Vocabulary(NamedTuple):
    name: str
    arity: int
    pairs: dict[clingo.Symbol, Pair]
    pattern: str = ""  # how a maze's atoms were taken, if that had to be worked out


def for_masyu(puzzle: Puzzle) -> Vocabulary:
    pairs = {
        clingo.Function("seg", [clingo.Number(point) for point in points]): pair
        for pair in grid.adjacent_pairs(puzzle.columns, puzzle.rows)
        for points in (pair[::-1], pair)
    }
    return Vocabulary("seg", 2, pairs)


def for_maze(maze: Puzzle, program: Program, predicate: str) -> Vocabulary:
    """`predicate` is a name, or an atom over R, C and H such as cell(C-1,R-1,H)."""
    if "(" in predicate:
        return _from_pattern(maze, predicate)
    name, _, arity = predicate.partition("/")
    atoms = program.control.symbolic_atoms
    arities = [a for n, a, _ in atoms.signatures if n == name and arity in ("", str(a))]
    ground = {atom.symbol for a in arities for atom in atoms.by_signature(name, a)}
    if predicate == "hour/3" and arities:
        return _from_pattern(maze, "hour(R,C,H)")
    if not ground:
        raise PuzzleError(
            f"{program.name}: the program derives no {predicate}; "
            "for other predicates, use puzzlelab why with --instance and --predicate"
        )
    patterns = [f"{name}({arguments})" for arguments in _layouts(maze.columns)]
    tried = [_from_pattern(maze, pattern)._replace(pattern=pattern) for pattern in patterns]
    best = max(tried, key=lambda vocabulary: len(ground & vocabulary.pairs.keys()))
    if not ground & best.pairs.keys():
        raise PuzzleError(
            f"{program.name}: {min(ground)} has no clear cell and hour; "
            f"write its shape over R, C and H, as in --predicate '{name}(cell(R-1,C-1),H)'"
        )
    return best


def _layouts(columns: int) -> Iterator[str]:
    """The usual ways to name a cell and its hour. Of those that fit alike, the first is taken."""
    for hour, (row, column) in product(("H", "H-1"), (("R", "C"), ("R-1", "C-1"))):
        number = f"{columns}*(R-1)+{column}"
        for cell in (f"{row},{column}", f"{column},{row}"):
            yield from (f"{cell},{hour}", f"({cell}),{hour}", f"{hour},{cell}")
        yield from (f"{number},{hour}", f"{hour},{number}")


def _from_pattern(maze: Puzzle, pattern: str) -> Vocabulary:
    pairs = {}
    for cell, hour in product(range(maze.size), range(1, 13)):
        values = {"R": cell // maze.columns + 1, "C": cell % maze.columns + 1, "H": hour}
        pieces = re.split(r"\b([RCH])\b", pattern)
        atom = "".join(str(values.get(piece, piece)) for piece in pieces)
        try:
            if not re.fullmatch(r"[a-z_]\w*\([\w\s(),+*/\\-]*\)", atom, re.ASCII):
                raise RuntimeError
            symbol = clingo.parse_term(atom, logger=lambda _code, _message: None)
        except RuntimeError:
            raise PuzzleError(
                f"--predicate {pattern}: expected a name, or an atom over R, C and H"
            ) from None
        pairs[symbol] = cell, hour
    if len(pairs) != 12 * maze.size:
        raise PuzzleError(f"--predicate {pattern}: two cells or hours get the same atom")
    return Vocabulary(symbol.name, len(symbol.arguments), pairs)
