"""Hints: the player's mistake, or else the easiest way to the next thing to write."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import Overlay
from puzzlelab.hints import mistakes
from puzzlelab.hints.reasoner import Reasoner
from puzzlelab.hints.sentences import Sentence, as_hint, sentence, sentences
from puzzlelab.hints.steps import LOCAL, SEARCH, Move, Position, Scene, is_obvious
from puzzlelab.hints.suppositions import needed, shortest_chain, suppose
from puzzlelab.kind import kind_of, start_position
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore
from puzzlelab.results import Hint, Progress

# A longer hint is replaced by a shortcut, if that takes fewer words.
_SHORT_WORDS = 80
_SHORT_MOVES = 3
# A longer hint is cut off after its first move.
_MOST_WORDS = 100  # without the links of a chain
_MOST_MOVES = 4
_ASK_AGAIN = "Keep that in mind, and ask again with this board."

_SHORTCUTS_COMPARED = 20
_LONGEST_SHORTCUT = 25  # steps
_MOST_MOVES_TO_CONTRADICTION = 8


class _Draft(NamedTuple):
    """Sentences, and what the board must show for them."""

    told: list[Sentence]
    scene: Scene


class Told(NamedTuple):
    """One move, its sentence, and what the board must show for that."""

    move: Move
    sentence: Sentence
    scene: Scene


def hint(puzzle: Puzzle, marks: Marks, note: Note = ignore) -> Hint:
    """Return the hint for a player who has made these marks."""
    if marks.faults:
        return mistakes.hint_at_faults(puzzle, marks)
    checked = mistakes.check_marks(puzzle, marks)
    if checked.has_mistakes:
        return mistakes.hint_at_mistakes(puzzle, marks, checked)

    answer = checked.answers[0]
    is_unique = len(checked.answers) == 1
    position = position_with(puzzle, marks)
    is_solved = marks.chosen and not puzzle.violations(marks.chosen)
    moves = [] if is_solved else _moves_to_next_entry(position, answer)
    if not moves:
        return Hint("solved", "The puzzle is solved.", (), Progress(puzzle, marks))
    if not is_unique:
        note(f"{puzzle.name}: more than one solution; up to a search, each step holds in all")

    draft = _draft(puzzle, position, moves, is_unique)
    if not _fits(draft, _SHORT_WORDS, _SHORT_MOVES) and (shortcut := _shortcut(position, answer)):
        other = _draft(puzzle, position, shortcut)
        if _length(other) < _length(draft):
            moves = shortcut
            draft = other
    if not _fits(draft, _MOST_WORDS, _MOST_MOVES):
        draft = _beginning(puzzle, position, moves)
    found = as_hint(Progress(puzzle, marks), position, draft.told, draft.scene)
    if not any(fact > 0 for told in draft.told for fact in told.facts):
        return replace(found, sentence=f"{found.sentence}\n{_ASK_AGAIN}")
    return found


def every_step(puzzle: Puzzle, marks: Marks, answers: Sequence[Answer]) -> Iterator[Hint]:
    """Yield the way to the first of one or two solutions, as hints of one sentence each."""
    position = position_with(puzzle, marks)
    progress = Progress(puzzle, marks)
    shown: dict[int, Sequence[int]] = {}
    for _move, told, scene in every_sentence(puzzle, position, answers):
        if told.is_reminder:
            shown.update(dict.fromkeys(told.facts, told.premises))
            continue
        step = as_hint(progress, position, [told.resting_on(shown)], scene)
        progress = step.progress
        yield step


def every_sentence(puzzle: Puzzle, position: Position, answers: Sequence[Answer]) -> Iterator[Told]:
    """Yield the sentences of that way. Taking them changes the position.

    Each premise is a clue, is known from the start, or is a conclusion of an earlier sentence. An
    obvious step comes just before the first that needs it.
    """
    untold: dict[int, Told] = {}  # the obvious steps, by each of their facts
    for move in _moves_towards(answers[0], position):
        scene = Scene(puzzle.columns)
        told = sentence(position, move, scene, is_unique=len(answers) == 1)
        if told.is_obvious:
            untold.update(dict.fromkeys(told.facts, Told(move, told, scene)))
        else:
            yield from _take_needed(told, untold)
            yield Told(move, told, scene)


def _take_needed(told: Sentence, untold: dict[int, Told]) -> Iterator[Told]:
    """Take out the untold steps that a sentence rests on, each after those that it needs itself."""
    for premise in told.premises:
        if earlier := untold.get(premise):
            for fact in earlier.sentence.facts:
                untold.pop(fact, None)
            yield from _take_needed(earlier.sentence, untold)
            yield earlier


def whole_way(puzzle: Puzzle, marks: Marks) -> Iterator[str]:
    """Yield each step with the part of the board that it is about, and then the solution."""
    answers = mistakes.check_marks(puzzle, marks).answers
    for number, step in enumerate(every_step(puzzle, marks, answers), start=1):
        shown = step._overlay or Overlay()
        cells: set[int] = set()
        for board in [shown, *(panel.overlay for panel in shown.panels)]:
            cells.update(board.places, board.route)
            for pair in board.numbers:
                cells.update(kind_of(puzzle).names.cells_of(pair))
        yield f"{number}. {step._text()}\n\n{text.board(puzzle, shown, cells)}\n"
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
    draft = _draft(puzzle, position, moves)
    if len(draft.told) <= _MOST_MOVES_TO_CONTRADICTION:
        return "\n".join(told.whole_text for told in draft.told), draft.scene.letters

    *forced, last = moves
    for move in forced:
        position.apply(move.facts)
    scene = Scene(puzzle.columns)
    ending = sentence(position, last, scene)
    return f"After {len(draft.told) - 1} forced steps: {ending.whole_text}", scene.letters


def _draft(
    puzzle: Puzzle,
    position: Position,
    moves: Sequence[Move],
    is_unique: bool = True,
    most: int | None = None,
) -> _Draft:
    """Put moves that start from `position` into words: all, or so many sentences."""
    scene = Scene(puzzle.columns)
    return _Draft(sentences(position, moves, scene, is_unique, most), scene)


def position_with(puzzle: Puzzle, marks: Marks) -> Position:
    """Return the position in which the player's marks are known."""
    position = start_position(puzzle)
    position.apply(position.fact(pair) for pair in sorted(marks.chosen))
    position.apply(-position.fact(pair) for pair in sorted(marks.crossed))
    return position


def _moves_towards(answer: Answer, position: Position) -> Iterator[Move]:
    """Return the moves to a solution, the easiest first. Taking them changes the position."""
    reasoner = Reasoner(position, set(map(position.fact, answer)))
    return reasoner.from_the_start().with_short_chains().moves()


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


def _fits(draft: _Draft, most_words: int, most_moves: int) -> bool:
    """Tell whether a draft keeps within these limits, and can be shown in one picture."""
    if sum(1 for told in draft.told if not told.is_local) > 1:  # each needs its own picture
        return False
    words = sum(len(told.whole_text.split()) for told in draft.told)
    moves = sum(1 for told in draft.told if not told.is_obvious)
    return words <= most_words and moves <= most_moves


def _length(draft: _Draft) -> int:
    """Count the words of a draft, with those of its chains."""
    links = [link for told in draft.told for link in told.chain]
    return sum(len(told.whole_text.split()) for told in draft.told + links)


def _beginning(puzzle: Puzzle, position: Position, moves: Sequence[Move]) -> _Draft:
    """Tell the first move that is not obvious, after the obvious ones that it needs.

    If even that is too long, tell only some of those.
    """
    later = position.copy()
    first = []
    for move in moves:
        first.append(move)
        if not is_obvious(later, move):
            break
        later.apply(move.facts)
    draft = _draft(puzzle, position, first)
    most = len(draft.told)
    while most > 1 and not _fits(draft, _MOST_WORDS - len(_ASK_AGAIN.split()), _MOST_MOVES):
        most -= 1
        draft = _draft(puzzle, position, first, most=most)
    return draft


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
                found.append(Move((fact,), trial.broken_in, chain=trial.steps))
    if not found:
        return None

    # Trimming a chain is slow, so only those that are short already are compared.
    found.sort(key=lambda move: len(move.chain))
    lengths = [len(shortest_chain(ready, move)) for move in found[:_SHORTCUTS_COMPARED]]
    if min(lengths) > _LONGEST_SHORTCUT:
        return None
    best = found[lengths.index(min(lengths))]
    return needed(position, [*obvious, best])
