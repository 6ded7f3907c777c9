"""How hard a puzzle is, from the moves that solve it."""

from puzzlecore.errors import AnswerIsNo
from puzzlelab.kinds.known import Known
from puzzlelab.puzzle import Answer, Note, ignore
from puzzlelab.reasoning import steps
from puzzlelab.reasoning.steps import SEARCH
from puzzlelab.results import Rating

DEPTHS = {
    "masyu": {"easy": 0, "medium": 3, "hard": 8},
    "hourmaze": {"easy": 0, "medium": 1, "hard": 8},
}


def rate(puzzle: Known, note: Note = ignore) -> Rating:
    answers = puzzle.answers(2, note)
    if not answers:
        raise AnswerIsNo(f"{puzzle.name}: no solution, so no rating (`puzzlelab why` explains)")
    if len(answers) > 1:
        note(f"{puzzle.name}: more than one solution; choosing between them counts as search")
    return of(puzzle, answers[0])


def of(puzzle: Known, answer: Answer | None) -> Rating:
    position = puzzle.position()
    depths = [move.depth for move in steps.walk(position, answer)]
    if position.open_cells():
        depths.append(SEARCH)
    deepest = max(depths, default=0)
    level = next((name for name, depth in DEPTHS[puzzle.kind].items() if deepest <= depth), "hard")
    effort = sum(min(depth**2, 40) if depth else 0.01 for depth in depths)
    direct, searches = depths.count(0), depths.count(SEARCH)
    return Rating(level, round(effort, 2), direct, len(depths) - direct - searches, searches)
