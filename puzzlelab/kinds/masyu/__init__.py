"""Masyu in the lab."""

from puzzlelab.kind import Kind, register
from puzzlelab.kinds.masyu import drawing, formats, inventing, names, packing, sketches
from puzzlelab.kinds.masyu.position import LoopPosition
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.kinds.masyu.rules import RULES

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
    )
)
