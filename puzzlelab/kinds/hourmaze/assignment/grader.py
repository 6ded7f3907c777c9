"""The Hour Maze assignment, as the machinery for a class sees it."""

from puzzlelab.classroom.grader import Grader, Programs, WantedEncoding
from puzzlelab.kinds.hourmaze.assignment.answers import RULES
from puzzlelab.kinds.hourmaze.assignment.build_and_run import grade_command
from puzzlelab.kinds.hourmaze.assignment.encodings import grade_encoding
from puzzlelab.kinds.hourmaze.assignment.entry_points import find_programs
from puzzlelab.kinds.hourmaze.assignment.halves import EXPECTED, HALVES, grade_delivery, shares

_INPUTS = ("columns", "rows", "clue", "wall_right", "wall_below")

GRADER = Grader(
    expects=EXPECTED,
    usual_files=r"hourmaze\.\w+",
    rules=RULES,
    encoding=WantedEncoding("hour", 3, stem="hourmaze", is_required=False, inputs=_INPUTS),
    grade_encoding=grade_encoding,
    shares=shares,
    programs=Programs(find_programs, grade_command, grade_delivery),
    timed_sizes=("6x4", "6x6", "8x6"),
    columns=HALVES,
)
