"""How a student's delivery of each kind is packed by `pack`, and marked by `grade`."""

from puzzlelab.kinds.hourmaze.assignment import grader as maze_grader
from puzzlelab.kinds.hourmaze.assignment import packing as maze_packing
from puzzlelab.kinds.masyu.assignment import grader as masyu_grader
from puzzlelab.kinds.masyu.assignment import packing as masyu_packing

PACKING = {"hourmaze": maze_packing.files, "masyu": masyu_packing.files}
GRADERS = {"hourmaze": maze_grader.GRADER, "masyu": masyu_grader.GRADER}
