"""Masyu in the lab."""

from pathlib import Path

from puzzlecore import wrong_files
from puzzlelab.kind import Kind, Playing, register
from puzzlelab.kinds.masyu import counting, drawing, names
from puzzlelab.kinds.masyu.formats import catalogue, grids
from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.hints.position import LoopPosition
from puzzlelab.kinds.masyu.puzzle import Masyu, violations_so_far

register(
    Kind[Masyu](
        puzzle=Masyu,
        formats=catalogue,
        names=names,
        position=lambda puzzle: LoopPosition(puzzle.board),
        inventing=inventing,
        drawing=drawing,
        solution_file=wrong_files.MASYU_SOLUTION,
        rules=drawing.RULES,
        violations_so_far=violations_so_far,
        count=counting.count,
        read_sketch=grids.read_sketch,
        playing=Playing(Path(__file__).parent / "page"),
    )
)
