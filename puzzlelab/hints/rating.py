"""How hard a puzzle is. Its level follows from its deepest move, and its score from all moves."""

from puzzlelab.hints.reasoner import Reasoner
from puzzlelab.hints.steps import LOCAL, SEARCH, Move, Position
from puzzlelab.hints.suppositions import shortest_chain
from puzzlelab.kind import start_position
from puzzlelab.puzzle import Answer, Note, Puzzle, ignore, two_answers
from puzzlelab.results import Rating

# What a move adds to the score. A supposition adds 1 for each step, but no more than a search.
_SCORE_PER_WORK = 0.01  # for a local step
_INSIGHT_SCORE = 2
_SEARCH_SCORE = 40
_TOO_LONG_TO_TRIM = 150  # steps of a supposition


def rate(puzzle: Puzzle, note: Note = ignore, progress: Note = ignore) -> Rating:
    """Solve a puzzle, and rate the way to its solution."""
    answers = two_answers(puzzle, "rating", note)
    if len(answers) > 1:
        note(f"{puzzle.name}: more than one solution; choosing between them counts as search")
    return of(puzzle, max(answers, key=len), progress, is_unique=len(answers) == 1)


def of(
    puzzle: Puzzle,
    answer: Answer,
    progress: Note = ignore,
    with_score: bool = True,
    is_unique: bool = True,
) -> Rating:
    """Rate the way to a known solution. Without `with_score` this is faster, and the score is 0."""
    position = start_position(puzzle)
    unsettled_at_first = position.unsettled
    reasoner = Reasoner(position, set(map(position.fact, answer))).from_the_start()
    if not is_unique:
        reasoner.expect_search()

    deepest = LOCAL
    steps = suppositions = searches = 0
    score = 0.0
    for move in reasoner.moves():
        deepest = max(deepest, move.depth)
        if move.depth == SEARCH:
            searches += 1
        elif move.chain:
            suppositions += 1
        else:
            steps += 1
        if with_score:
            score += _score(position, move)
        if move.depth > LOCAL:
            progress(f"{100 - 100 * position.unsettled // unsettled_at_first} % solved")
    return Rating(_level_of(position, deepest), round(score, 2), steps, suppositions, searches)


def level(puzzle: Puzzle, answer: Answer) -> str:
    """Return the level alone. This is quick, as it stops where a hard move is needed."""
    position = start_position(puzzle)
    true = set(map(position.fact, answer))
    reasoner = Reasoner(position, true, ceiling=position.medium_depth).from_the_start()
    deepest = max((move.depth for move in reasoner.moves()), default=LOCAL)
    if position.unsettled:
        return "hard"
    return _level_of(position, deepest)


def _level_of(position: Position, deepest: int) -> str:
    """Return the level of a puzzle whose deepest move has this depth."""
    if deepest == LOCAL:
        return "easy"
    if deepest <= position.medium_depth:
        return "medium"
    return "hard"


def _score(position: Position, move: Move) -> float:
    """Return what a move, not yet applied, adds to the score."""
    if move.depth == SEARCH or len(move.chain) >= _TOO_LONG_TO_TRIM:
        return _SEARCH_SCORE
    if move.chain:
        return min(len(shortest_chain(position, move)), _SEARCH_SCORE)
    if move.step and move.depth == LOCAL:
        return _SCORE_PER_WORK * position.work(move.step)
    return _INSIGHT_SCORE
