"""Finding the marks of a player that no solution has, and saying so."""

from typing import NamedTuple

from puzzlelab.drawing.overlay import Overlay
from puzzlelab.hints.steps import Scene, listed
from puzzlelab.kind import kind_of
from puzzlelab.oracle import Oracle
from puzzlelab.puzzle import Answer, Marks, Puzzle, two_answers
from puzzlelab.results import Hint, Progress, places

_MOST_FAULTS = 4
_MOST_MISTAKES = 8


class CheckedMarks(NamedTuple):
    """How a player's marks stand to the solutions."""

    # Up to two solutions to aim for, the fullest first, as an empty one gives nothing to write.
    # There are none if the puzzle has several, and the marks rule them all out.
    answers: list[Answer]
    wrong: Marks

    @property
    def has_mistakes(self) -> bool:
        """Whether any mark is wrong."""
        return bool(self.wrong.chosen or self.wrong.crossed)


def check_marks(puzzle: Puzzle, marks: Marks) -> CheckedMarks:
    """Solve the puzzle, and find the solutions to aim for and the marks that are wrong."""
    answers = two_answers(puzzle, "hint")
    if len(answers) == 1:
        (answer,) = answers
        return CheckedMarks(answers, Marks(marks.chosen - answer, marks.crossed & answer))

    # With several solutions, marks may each be possible and still be wrong together.
    if marks.chosen or marks.crossed:
        oracle = Oracle(puzzle)
        chosen = {oracle.pair(pair): pair for pair in sorted(marks.chosen)}
        crossed = {-oracle.pair(pair): pair for pair in sorted(marks.crossed)}
        assumptions = [*chosen, *crossed]
        conflict = oracle.minimal_conflict(assumptions)
        if conflict is not None:
            wrong = Marks(
                frozenset(chosen[literal] for literal in conflict if literal in chosen),
                frozenset(crossed[literal] for literal in conflict if literal in crossed),
            )
            return CheckedMarks([], wrong)
        answers = oracle.answers(assumptions, 2)
    return CheckedMarks(sorted(answers, key=len, reverse=True), Marks())


def hint_at_faults(puzzle: Puzzle, marks: Marks) -> Hint:
    """Report what was found wrong already while the marks were read."""
    text = "\n".join(f"Mistake: {fault}." for fault in marks.faults[:_MOST_FAULTS])
    first = marks.faults[0]
    return Hint("mistake", text, places(first.cells, puzzle.columns), Progress(puzzle, marks))


def hint_at_mistakes(puzzle: Puzzle, marks: Marks, checked: CheckedMarks) -> Hint:
    """Name the wrong marks and the rules that they break, and point at them on the board."""
    wrong = checked.wrong
    scene = Scene()
    pairs = [*sorted(wrong.chosen), *sorted(wrong.crossed)]
    names = [
        kind_of(puzzle).names.name_mark(puzzle, pair, pair in wrong.chosen, scene.letter)
        for pair in pairs[:_MOST_MISTAKES]
    ]
    if len(pairs) > _MOST_MISTAKES:
        names.append(f"{len(pairs) - _MOST_MISTAKES} more")

    if len(names) == 1:
        text = f"Mistake: {listed(names)} is in no solution."
    elif checked.answers:
        text = f"Mistake: {listed(names)} are in no solution."
    else:
        text = f"Mistake: no solution has all of these: {listed(names)}."
    pointed_at = dict(scene.letters)
    check = kind_of(puzzle).violations_so_far
    violations = check(puzzle, marks) if check else []
    for broken in violations[:_MOST_FAULTS]:
        if broken.rule:
            text += f"\nThe board breaks {broken}."
        else:
            text += f"\nThe clues must stay: {broken}."
        for cell in broken.cells:
            pointed_at.setdefault(cell, "")
    overlay = Overlay(marks, wrong.chosen | wrong.crossed, pointed_at)
    marked = places(scene.letters, puzzle.columns)
    return Hint("mistake", text, marked, Progress(puzzle, marks), overlay)
