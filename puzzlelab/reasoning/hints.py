"""Hints: the player's mistake, or else the easiest way to the next thing to write."""

from collections.abc import Iterator, Sequence

from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore
from puzzlelab.reasoning import mistakes
from puzzlelab.reasoning.reasoner import Reasoner
from puzzlelab.reasoning.steps import LOCAL, SEARCH, Move, Position, is_obvious, move_to
from puzzlelab.reasoning.stories import Story, tell
from puzzlelab.reasoning.supposing import suppose
from puzzlelab.reasoning.trimming import needed, shortest_chain
from puzzlelab.rendering import text
from puzzlelab.results import Hint, Progress, places

# A longer hint is replaced by a shortcut, if there is one.
_SHORT_WORDS = 80
_SHORT_MOVES = 3
# A longer hint is cut off after its first move.
_MOST_WORDS = 100
_MOST_MOVES = 4
_ASK_AGAIN = "Keep that in mind, and ask again with this board."

_SHORTCUTS_COMPARED = 20
_LONGEST_SHORTCUT = 25  # steps
_MOST_MOVES_TO_CONTRADICTION = 8


def hint(puzzle: Puzzle, marks: Marks, note: Note = ignore) -> Hint:
    """Return the hint for a player who has made these marks."""
    if marks.faults:
        return mistakes.hint_at_faults(puzzle, marks)
    comparison = mistakes.compare(puzzle, marks)
    if comparison.has_mistakes:
        return mistakes.hint_at_mistakes(puzzle, marks, comparison)

    answer = comparison.answers[0]
    is_unique = len(comparison.answers) == 1
    position = _position_with(puzzle, marks)
    is_solved = marks.chosen and not puzzle.violations(marks.chosen)
    moves = [] if is_solved else _moves_to_next_entry(position, answer)
    if not moves:
        return Hint("solved", "The puzzle is solved.", (), Progress(puzzle, marks))
    if not is_unique:
        note(f"{puzzle.name}: more than one solution; up to a search, each step holds in all")

    story = tell(puzzle, marks, position, moves, is_unique)
    if not _fits(story, _SHORT_WORDS, _SHORT_MOVES) and (shortcut := _shortcut(position, answer)):
        story = tell(puzzle, marks, position, shortcut)
    if not _fits(story, _MOST_WORDS, _MOST_MOVES):
        story = tell(puzzle, marks, position, _up_to_first_told(position, moves))
        story = story._replace(text=f"{story.text} {_ASK_AGAIN}")
    verdict = "search" if moves[-1].depth == SEARCH else "step"
    marked = places(story.overlay.places, puzzle.columns)
    return Hint(verdict, story.text, marked, Progress(puzzle, story.overlay.marks), story.overlay)


def whole_way(puzzle: Puzzle, marks: Marks) -> Iterator[str]:
    """Yield each move with the part of the board that it is about, and then the solution."""
    answers = mistakes.compare(puzzle, marks).answers
    position = _position_with(puzzle, marks)
    number = 0
    for move in _moves_towards(answers[0], position):
        if is_obvious(position, move):
            continue
        number += 1
        story = tell(puzzle, marks, position, [move], is_unique=len(answers) == 1)
        shown = story.overlay
        marks = shown.marks
        cells = {*shown.places, *shown.candidates, *shown.route}
        for pair in shown.supposed:
            cells.update(kind_of(puzzle).names.cells_of(pair))
        yield f"{number}. {story.text}\n\n{text.board(puzzle, shown, cells)}\n"
    yield puzzle.format_answer(answers[0])


def contradiction(puzzle: Puzzle) -> tuple[str, dict[int, str]]:
    """Tell how local steps lead to a broken rule, and return the letters of the cells with it.

    Both are empty if local steps break no rule.
    """
    position = start_position(puzzle)
    moves = list(Reasoner(position.copy(), (), ceiling=LOCAL).from_the_start().moves())
    if not moves or not moves[-1].breaks_a_rule:
        return "", {}
    moves = needed(position, moves)
    story = tell(puzzle, Marks(), position, moves)
    if story.moves_told <= _MOST_MOVES_TO_CONTRADICTION:
        return story.text, dict(story.overlay.places)

    *forced, last = moves
    for move in forced:
        position.apply(move.step.facts)
    ending = tell(puzzle, Marks(), position, [last])
    return f"After {story.moves_told - 1} forced steps: {ending.text}", dict(ending.overlay.places)


def _position_with(puzzle: Puzzle, marks: Marks) -> Position:
    """Return the position in which the player's marks are known."""
    position = start_position(puzzle)
    position.apply(position.fact(pair) for pair in sorted(marks.chosen))
    position.apply(-position.fact(pair) for pair in sorted(marks.crossed))
    return position


def _moves_towards(answer: Answer, position: Position) -> Iterator[Move]:
    """Return the moves to a solution, the easiest first. Taking them changes the position."""
    return Reasoner(position, set(map(position.fact, answer))).from_the_start().moves()


def _moves_to_next_entry(position: Position, answer: Answer) -> list[Move]:
    """Return the moves that it takes to write something; none if the puzzle is solved."""
    moves = []
    for move in _moves_towards(answer, position.copy()):
        if move.depth == SEARCH:
            return [move]
        moves.append(move)
        if move.writes:
            return needed(position, moves)
    return []


def _fits(story: Story, most_words: int, most_moves: int) -> bool:
    """Tell whether a story keeps within these limits, and can be shown on one board."""
    if story.suppositions > 1:  # what each of them writes could not be told apart
        return False
    return len(story.text.split()) <= most_words and story.moves_told <= most_moves


def _up_to_first_told(position: Position, moves: Sequence[Move]) -> list[Move]:
    """Return the first move that is not obvious, after the obvious ones that it needs."""
    later = position.copy()
    beginning = []
    for move in moves:
        beginning.append(move)
        if not is_obvious(later, move):
            break
        later.apply(move.step.facts)
    return needed(position, beginning)


def _shortcut(position: Position, answer: Answer) -> list[Move] | None:
    """Find one short supposition that writes something, to stand in for several moves."""
    ready = position.copy()
    obvious = []
    for move in _moves_towards(answer, ready):
        if not is_obvious(ready, move):
            break
        obvious.append(move)

    found = []
    for pair in sorted(answer):
        fact = ready.fact(pair)
        if ready.is_open(fact):
            trial = suppose(ready, -fact, rounds=2 * ready.hard_depth)
            if trial.is_refuted:
                found.append(move_to(fact, trial.broken_in, trial.steps))
    if not found:
        return None

    # Trimming a chain is slow, so only those that are short already are compared.
    found.sort(key=lambda move: len(move.chain))
    lengths = [len(shortest_chain(ready, move)) for move in found[:_SHORTCUTS_COMPARED]]
    if min(lengths) > _LONGEST_SHORTCUT:
        return None
    best = found[lengths.index(min(lengths))]
    return needed(position, [*obvious, best])
