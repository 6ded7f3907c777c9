"""What the judge knows of each kind that students are set, for `why --program` and `why --cnf`.

This is no part of `Kind`, so that the commands for players do not load the judge.
"""

from puzzlelab.judge.on_boards import BoardAssignment
from puzzlelab.kinds.hourmaze.assignment.cases import MazeAssignment
from puzzlelab.kinds.masyu.assignment.cases import MasyuAssignment

ASSIGNMENTS: dict[str, BoardAssignment] = {"hourmaze": MazeAssignment(), "masyu": MasyuAssignment()}
