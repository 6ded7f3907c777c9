"""The player's mistake, or else the easiest way to the next thing to write."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from puzzlelab.kind import kind_of, start_position
from puzzlelab.oracle import Oracle
from puzzlelab.puzzle import Answer, Marks, Note, Puzzle, ignore, two_answers
from puzzlelab.reasoning import sentences, steps
from puzzlelab.reasoning.reasoner import Reasoner
from puzzlelab.reasoning.scene import Scene, listed
from puzzlelab.reasoning.steps import SEARCH, Move, Position, Step
from puzzlelab.rendering import text
from puzzlelab.rendering.overlay import Overlay
from puzzlelab.results import Hint, Progress, places

_MOST_MOVES = 3  # told in one hint
_SHORT_CHAIN, _MOST_MISTAKES = 25, 8
_ASK_AGAIN = "Keep that in mind, and ask again with this board."


def hint(puzzle: Puzzle, marks: Marks, note: Note = ignore) -> Hint:
    progress = Progress(puzzle, marks)
    if marks.faults:
        told = "\n".join(f"Mistake: {fault}." for fault in marks.faults[:4])
        return Hint("mistake", told, places(marks.faults[0].cells, puzzle.columns), progress)
    answers, wrong = _fitting(puzzle, marks)
    if wrong.chosen or wrong.crossed:
        return _mistake(puzzle, marks, wrong, together=not answers)
    position = _position(puzzle, marks)
    is_solved = marks.chosen and not puzzle.violations(marks.chosen)
    moves = [] if is_solved else _to_next_entry(position, answers[0])
    if not moves:
        return Hint("solved", "The puzzle is solved.", (), progress)
    if len(answers) > 1:
        note(f"{puzzle.name}: more than one solution; up to a search, each step holds in all")

    story = _tell(puzzle, marks, position, moves, len(answers) == 1)
    if not story.is_short and (shortcut := _shortcut(position, answers[0])):
        story = _tell(puzzle, marks, position, shortcut)
    if story.length > sentences.MOST_WORDS or story.moves > _MOST_MOVES + 1:
        first = _first_told(position, moves)
        story = _tell(puzzle, marks, position, steps.needed(position, moves[: first + 1]))
        story = story._replace(words=f"{story.words} {_ASK_AGAIN}")
    marked = places(story.overlay.places, puzzle.columns)
    verdict = "search" if moves[-1].depth == SEARCH else "step"
    return Hint(verdict, story.words, marked, Progress(puzzle, story.overlay.marks), story.overlay)


def _fitting(puzzle: Puzzle, marks: Marks) -> tuple[list[Answer], Marks]:
    """The solutions that agree with the marks, the fullest first; and the marks that are wrong."""
    answers, wrong = two_answers(puzzle, "hint"), Marks()
    if len(answers) == 1:
        wrong = Marks(marks.chosen - answers[0], marks.crossed & answers[0])
    elif marks.chosen or marks.crossed:
        oracle = Oracle(puzzle)
        chosen = {oracle.pair(pair): pair for pair in sorted(marks.chosen)}
        crossed = {-oracle.pair(pair): pair for pair in sorted(marks.crossed)}
        if (conflict := oracle.minimal_conflict([*chosen, *crossed])) is None:
            answers = oracle.answers([*chosen, *crossed], 2)
        else:
            sets = [frozenset(m[lit] for lit in conflict if lit in m) for m in (chosen, crossed)]
            answers, wrong = [], Marks(sets[0], sets[1])
    return sorted(answers, key=len, reverse=True), wrong  # the empty loop leads nowhere


def _mistake(puzzle: Puzzle, marks: Marks, wrong: Marks, together: bool) -> Hint:
    scene, pairs = Scene(), [*sorted(wrong.chosen), *sorted(wrong.crossed)]
    names = [
        kind_of(puzzle).names.name_mark(puzzle, p, p in wrong.chosen, scene.letter)
        for p in pairs[:_MOST_MISTAKES]
    ]
    names += [f"{len(pairs) - _MOST_MISTAKES} more"] * (len(pairs) > _MOST_MISTAKES)
    words = f"Mistake: {listed(names)} {'is' if len(names) == 1 else 'are'} in no solution."
    if together and len(names) > 1:
        words = f"Mistake: no solution has all of these: {listed(names)}."
    overlay = Overlay(marks, wrong.chosen | wrong.crossed, scene.letters)
    return Hint(
        "mistake", words, places(scene.letters, puzzle.columns), Progress(puzzle, marks), overlay
    )


def _position(puzzle: Puzzle, marks: Marks) -> Position:
    position = start_position(puzzle)
    position.apply(map(position.fact, sorted(marks.chosen)))
    position.apply(-position.fact(pair) for pair in sorted(marks.crossed))
    return position


def _reasoner(position: Position, answer: Answer) -> Reasoner:
    return Reasoner(position, set(map(position.fact, answer))).from_the_start()


def _to_next_entry(position: Position, answer: Answer) -> list[Move]:
    """The moves that it takes to write something; none if the puzzle is solved."""
    moves: list[Move] = []
    reasoner = _reasoner(position.copy(), answer)
    for move in reasoner.moves():
        if move.depth == SEARCH:
            return [move]
        moves.append(move)
        if move.writes:
            return steps.needed(position, moves)
    return []


def _first_told(position: Position, moves: Sequence[Move]) -> int:
    position = position.copy()
    for at, move in enumerate(moves):
        if not sentences.is_obvious(position, move):
            return at
        position.apply(move.step.facts)
    return len(moves) - 1


def _shortcut(position: Position, answer: Answer) -> list[Move] | None:
    """One short supposition that writes something, in place of several steps."""
    reasoner, obvious = _reasoner(position.copy(), answer), []
    for move in reasoner.moves():
        if not sentences.is_obvious(reasoner.position, move):
            break
        obvious.append(move)
    ready, found = reasoner.position, []
    for fact in filter(ready.is_open, map(ready.fact, sorted(answer))):
        if (trial := steps.suppose(ready, -fact, 2 * ready.hard_depth)).depth:
            found.append(Move(Step(0, 0, (fact,)), trial.depth, trial.steps))
    found = sorted(found, key=lambda move: len(move.chain))[:20]
    lengths = [len(steps.shortest_chain(ready, move)) for move in found]
    if not found or min(lengths) > _SHORT_CHAIN:
        return None
    return steps.needed(position, [*obvious, found[lengths.index(min(lengths))]])


class _Story(NamedTuple):
    words: str
    overlay: Overlay
    moves: int
    suppositions: int

    @property
    def length(self) -> int:
        # Two suppositions on one board could not be told apart.
        return len(self.words.split()) + sentences.MOST_WORDS * (self.suppositions > 1)

    @property
    def is_short(self) -> bool:
        return self.length <= 0.8 * sentences.MOST_WORDS and self.moves <= _MOST_MOVES


def _tell(
    puzzle: Puzzle, marks: Marks, position: Position, moves: Sequence[Move], is_unique: bool = True
) -> _Story:
    position, scene, told = position.copy(), Scene(), []
    supposed: list[tuple[int, int]] = []
    facts: list[int] = []
    seen: list[int] = []  # crosses that go without saying, but help to check what is told
    for move in moves:
        if sentences.is_obvious(position, move):
            seen += move.step.facts if position.is_worth_showing(move.step) else ()
        else:
            words, written = sentences.sentence(position, move, scene, is_unique)
            told.append(words)
            supposed += written
            facts += filter(position.is_open, move.step.facts)
        position.apply(move.step.facts)
    chosen = frozenset(position.pair(fact) for fact in facts if fact > 0)
    crossed = frozenset(position.pair(fact) for fact in facts + seen if fact < 0)
    after = Marks(marks.chosen | chosen, marks.crossed | crossed)
    fresh = frozenset(map(position.pair, facts))
    only_supposed = frozenset(supposed) - chosen - crossed
    overlay = Overlay(after, fresh, scene.letters, scene.candidates, only_supposed, scene.route)
    return _Story("\n".join(told), overlay, len(told), sum(bool(move.chain) for move in moves))


def whole_way(puzzle: Puzzle, marks: Marks) -> Iterator[str]:
    """Each step with the part of the board that it is about, and then the solution."""
    answers, _ = _fitting(puzzle, marks)
    position, number = _position(puzzle, marks), 0
    for move in _reasoner(position, answers[0]).moves():
        if not sentences.is_obvious(position, move):
            story, number = _tell(puzzle, marks, position, [move], len(answers) == 1), number + 1
            shown, marks = story.overlay, story.overlay.marks
            cells = {*shown.places, *shown.candidates, *shown.route}
            cells |= {
                cell for pair in shown.supposed for cell in kind_of(puzzle).names.cells_of(pair)
            }
            yield f"{number}. {story.words}\n\n{text.board(puzzle, shown, cells)}\n"
    yield puzzle.format_answer(answers[0])


def contradiction(puzzle: Puzzle) -> tuple[str, dict[int, str]]:
    """The way to a broken rule, with its letters, if steps at single places find one."""
    position = start_position(puzzle)
    moves = list(Reasoner(position.copy(), (), ceiling=0).from_the_start().moves())
    if not moves or moves[-1].step.facts:
        return "", {}
    moves = steps.needed(position, moves)
    story = _tell(puzzle, Marks(), position, moves)
    if story.moves <= 8:
        return story.words, dict(story.overlay.places)
    for move in moves[:-1]:
        position.apply(move.step.facts)
    last = _tell(puzzle, Marks(), position, moves[-1:])
    return f"After {story.moves - 1} forced steps: {last.words}", dict(last.overlay.places)
