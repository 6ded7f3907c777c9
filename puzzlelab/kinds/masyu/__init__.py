"""Masyu in the lab."""

from typing import TYPE_CHECKING

from puzzlelab.kind import Kind, register
from puzzlelab.kinds.masyu import drawing, formats, inventing, names, packing, sketches
from puzzlelab.kinds.masyu.position import LoopPosition
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.kinds.masyu.rules import RULES

if TYPE_CHECKING:
    from puzzlelab.debugging.protocol import Debugging


def _load_debugging() -> "Debugging[Masyu]":
    # Loaded late: it needs clingo's syntax trees, which most commands do without.
    from puzzlelab.kinds.masyu import debugging

    return debugging


register(
    Kind(
        puzzle=Masyu,
        formats=formats,
        names=names,
        position=lambda puzzle: LoopPosition(puzzle.board),
        inventing=inventing,
        drawing=drawing,
        rules=RULES,
        legend=drawing.legend,
        read_sketch=sketches.read,
        packing=packing.files,
        debugging=_load_debugging,
    )
)
