"""The Masyu assignment, as the machinery for a class sees it."""

from puzzlelab.classroom.grader import Grader, WantedEncoding
from puzzlelab.kinds.masyu.assignment import boards, knowledge

GRADER = Grader(
    expects="knowledge base",
    usual_files=r"masyukb\.lp",
    rules=knowledge.RULES,
    encoding=WantedEncoding("seg", 2, stem="masyukb", is_required=True),
    grade_encoding=knowledge.grade,
    timed_sizes=[f"{side}x{side}" for side in boards.TIMED_SIDES],
    columns=[knowledge.WITHOUT_CIRCLES],
)
