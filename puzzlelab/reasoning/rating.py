"""How hard a puzzle is, from the moves that solve it."""

from puzzlelab.kind import start_position
from puzzlelab.puzzle import Answer, Note, Puzzle, ignore, two_answers
from puzzlelab.reasoning.reasoner import Reasoner
from puzzlelab.reasoning.steps import SEARCH, Position, shortest_chain
from puzzlelab.results import Rating

_STEP_SHARE, _SEARCH_COST, _LONG = 0.01, 40, 150


def rate(puzzle: Puzzle, note: Note = ignore, progress: Note = ignore) -> Rating:
    answers = two_answers(puzzle, "rating", note)
    if len(answers) > 1:
        note(f"{puzzle.name}: more than one solution; choosing between them counts as search")
    return of(puzzle, max(answers, key=len), progress, is_unique=len(answers) == 1)


def level_of(position: Position, depth: int) -> str:
    return "easy" if not depth else "medium" if depth <= position.medium_depth else "hard"


def of(
    puzzle: Puzzle,
    answer: Answer,
    progress: Note = ignore,
    with_score: bool = True,
    is_unique: bool = True,
) -> Rating:
    position = start_position(puzzle)
    deepest = steps = suppositions = searches = 0
    effort, at_first = 0.0, position.unsettled
    reasoner = Reasoner(position, set(map(position.fact, answer))).from_the_start()
    if not is_unique:
        reasoner.expect_search()
    for move in reasoner.moves():
        deepest = max(deepest, move.depth)
        if move.depth == SEARCH:
            searches, effort = searches + 1, effort + _SEARCH_COST
        elif move.chain:
            chain = (
                shortest_chain(position, move)
                if with_score and len(move.chain) < _LONG
                else move.chain
            )
            suppositions, effort = suppositions + 1, effort + min(len(chain), _SEARCH_COST)
        else:
            steps += 1
            effort += 2 if move.depth else _STEP_SHARE * (with_score and position.work(move.step))
        if move.depth:
            progress(f"{100 - 100 * position.unsettled // at_first} % solved")
    return Rating(level_of(position, deepest), round(effort, 2), steps, suppositions, searches)


def level(puzzle: Puzzle, answer: Answer) -> str:
    """Without the score, the rating can stop at the first move that is hard."""
    position, deepest = start_position(puzzle), 0
    reasoner = Reasoner(position, set(map(position.fact, answer)), ceiling=position.medium_depth)
    for move in reasoner.from_the_start().moves():
        deepest = max(deepest, move.depth)
    return "hard" if position.unsettled else level_of(position, deepest)
