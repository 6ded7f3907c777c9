"""Masyu in the lab."""

from pathlib import Path
from typing import TYPE_CHECKING

from puzzlecore import wrong_files
from puzzlelab.kind import Kind, Playing, register
from puzzlelab.kinds.masyu import counting, drawing, names
from puzzlelab.kinds.masyu.assignment import packing
from puzzlelab.kinds.masyu.formats import catalogue, grids
from puzzlelab.kinds.masyu.generator import inventing
from puzzlelab.kinds.masyu.hints.position import LoopPosition
from puzzlelab.kinds.masyu.puzzle import Masyu, violations_so_far

if TYPE_CHECKING:
    from puzzlelab.classroom.grader import Grader
    from puzzlelab.judge.on_boards import BoardAssignment


def _load_assignment() -> "BoardAssignment":
    # Loaded late: it needs clingo's syntax trees, which most commands do without.
    from puzzlelab.kinds.masyu.assignment.cases import MasyuAssignment

    return MasyuAssignment()


def _load_grader() -> "Grader":
    # Loaded late: it needs the debugger, the generator and the archive libraries.
    from puzzlelab.kinds.masyu.assignment.grader import GRADER

    return GRADER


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
        packing=packing.files,
        playing=Playing(Path(__file__).parent / "page"),
        assignment=_load_assignment,
        grader=_load_grader,
    )
)
