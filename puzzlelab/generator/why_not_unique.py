"""Explaining a puzzle with no solution, or with several, and saying which clues would mend it.

With no solution, the solver finds few clues that conflict, and hints say how they break a rule.

With several, clues are added in the first of three ways that works:

1. If the solutions are few, all are compared (comparing.py), and the result is certain.
2. As in the generator, one solution is bent until reasoning finds it (choosing_clues.py).
3. Where reasoning cannot, the solver helps to bend that solution until it has no rival.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import Overlay, pointing_at
from puzzlelab.generator import comparing
from puzzlelab.generator.choosing_clues import (
    NO_SUPPOSITIONS,
    Group,
    clues_in,
    pin_down,
    solved_with,
    thin,
)
from puzzlelab.generator.shaping import Shaping
from puzzlelab.hints import hints
from puzzlelab.kind import Conflict, kind_of, start_position
from puzzlelab.oracle import Oracle, conflicting_clues
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.results import Explanation, Solution, places

_MOST_COMPARED = 1000
_LARGE_BLANK = 100  # a blank board of this many cells has far more solutions than that
# A solution of a larger board takes longer to find. Each of these allows a few solutions, and as
# many more as fit into a budget of cells. The second is the tighter one on huge boards.
_FEW_SOLUTIONS = 20
_CELL_BUDGET = 12_000
_FEW_HUGE_SOLUTIONS = 2
_HUGE_CELL_BUDGET = 50_000

_MOST_CANDIDATES = 50  # solutions for which clues are chosen, to keep the shortest choice
# Past these, it would take the solver too long to test whether each added clue is needed.
_MOST_TESTED_CLUES = 20
_MOST_TESTED_CELLS = 2000

# For bending with the solver's help.
_MOST_ROUNDS = 30
_ROUNDS_CELL_BUDGET = 8000  # each round grounds the whole board, so a large one gets fewer rounds
_MOST_FAILURES = 4  # places at which nothing better is found
_RADII = (2, 3, 5, 8)  # of the squares that are solved anew, smallest first
_SOLUTIONS_PER_RADIUS = 4  # a larger square gets more solutions to choose from


class _Addition(NamedTuple):
    """Clues that make a puzzle unique."""

    clues: dict[int, int]  # empty if none were found
    is_exhaustive: bool  # every solution was compared, so if none were found, none exist


def explain(puzzle: Puzzle) -> Explanation:
    """Say whether a puzzle has exactly one solution. If not, show which clues would mend that."""
    answers = puzzle.answers(_most_compared(puzzle) + 1)
    if not answers:
        quick_conflict = kind_of(puzzle).quick_conflict
        conflict = (quick_conflict and quick_conflict(puzzle)) or conflicting_clues(puzzle)
        words = _no_solution(puzzle, conflict)
        to_blame = places(sorted(conflict.clues), puzzle.columns)
        return Explanation("none", words, to_blame, is_minimal=conflict.is_minimal)

    shown = sorted(answers[:2], key=sorted)
    solutions = tuple(Solution(puzzle, answer) for answer in shown)
    if len(answers) == 1:
        return Explanation("unique", "The puzzle has exactly one solution.\n", (), solutions)

    addition = _clues_to_add(puzzle, shown + answers[2:])
    words = _two_solutions(puzzle, *shown) + "\n" + _advice(puzzle, addition, shown)
    return Explanation("several", words, places(sorted(addition.clues), puzzle.columns), solutions)


# The words and boards.


def _no_solution(puzzle: Puzzle, conflict: Conflict) -> str:
    """List the conflicting clues, show them on the board, and say how they break a rule."""
    lines = [_heading(puzzle, conflict)]
    marked = dict.fromkeys(conflict.clues, "")
    reason = conflict.reason
    if not reason:  # or else the clues are too many to list
        lines += _clue_lines(puzzle, conflict.clues)
        core = puzzle.with_clues(conflict.clues)
        steps, letters = hints.contradiction(core)
        marked.update(letters)
        reason = steps or kind_of(puzzle).names.blame(core)
    lines += ["", text.board(puzzle, Overlay(places=marked)), reason]
    if suspicion := puzzle.no_solution_hint():  # the puzzle's file looks damaged
        lines.append(f"Note that{suspicion.lstrip(';')}.")
    return "\n".join(lines) + "\n"


def _heading(puzzle: Puzzle, conflict: Conflict) -> str:
    """Say how many clues conflict, and what is known of fewer."""
    noun = puzzle.clue_noun
    number = len(conflict.clues)
    if number == 0:
        return f"No solution, whatever the {noun}s: {kind_of(puzzle).names.BLAME_WITHOUT_CLUES}."
    if number == 1:
        clue = f"The marked {noun}" if conflict.reason else f"This {noun}"
        return f"No solution. {clue} cannot hold, even with no other:"
    clues = f"These {number} {noun}s"
    if conflict.reason:
        clues = f"The {counted(number, f'marked {noun}')}"
    fewer = "though any fewer can" if conflict.is_minimal else "and fewer may conflict too"
    return f"No solution. {clues} cannot all hold, {fewer}:"


def _two_solutions(puzzle: Puzzle, first: Answer, second: Answer) -> str:
    """Draw two solutions, and mark in each what the other lacks."""
    parts = [
        "Several solutions. Here are two, with what differs marked:\n",
        text.board(puzzle, Overlay(Marks(first), first - second)),
        text.board(puzzle, Overlay(Marks(second), second - first)),
    ]
    return "\n".join(parts)


def _advice(puzzle: Puzzle, addition: _Addition, shown: list[Answer]) -> str:
    """List and draw the clues to add, or say that there are none."""
    noun = puzzle.clue_noun
    added = addition.clues
    if not added and addition.is_exhaustive:
        return f"No added {noun}s make it unique: all that fit one solution fit another.\n"
    if not added:
        return f"No added {noun}s were found that make it unique, but some may exist.\n"

    heading = f"Add {counted(len(added), noun)} to make it unique"
    if any(added.items() <= comparing.allowed_clues(puzzle, answer) for answer in shown):
        heading += ":"
    else:
        heading += ", with a solution other than these two:"
    mended = puzzle.with_clues({**puzzle.clues, **added})
    board = text.board(mended, pointing_at(added))
    return "\n".join([heading, *_clue_lines(puzzle, added), "", board])


def _clue_lines(puzzle: Puzzle, clues: dict[int, int]) -> list[str]:
    """Name each clue on an indented line, in the order of the cells."""
    names = kind_of(puzzle).names
    return [f"  {names.name_clue(puzzle, cell, value)}" for cell, value in sorted(clues.items())]


# The clues to add.


def _most_compared(puzzle: Puzzle) -> int:
    """Return the number of solutions up to which all are compared."""
    if puzzle.size >= _LARGE_BLANK and kind_of(puzzle).inventing.is_blank(puzzle):
        return 1
    size = max(puzzle.size, 1)
    return min(
        _MOST_COMPARED,
        _FEW_SOLUTIONS + _CELL_BUDGET // size,
        _FEW_HUGE_SOLUTIONS + _HUGE_CELL_BUDGET // size,
    )


def _clues_to_add(puzzle: Puzzle, answers: Sequence[Answer]) -> _Addition:
    """Find clues that leave one solution. `answers` are all of them, or too many to compare."""
    if len(answers) <= _most_compared(puzzle):
        return _Addition(_by_comparing(puzzle, answers), is_exhaustive=True)
    return _Addition(_by_bending(puzzle, answers[0]), is_exhaustive=False)


def _by_comparing(puzzle: Puzzle, answers: Sequence[Answer]) -> dict[int, int]:
    """Choose clues for each solution that can be singled out, and return the shortest choice."""
    allowed = [comparing.allowed_clues(puzzle, answer) for answer in sorted(answers, key=sorted)]
    candidates = comparing.unrivalled(allowed)[:_MOST_CANDIDATES]
    choices = [comparing.single_out(number, allowed) for number in candidates]
    return min(choices, key=len, default={})


def _by_bending(puzzle: Puzzle, answer: Answer) -> dict[int, int]:
    """Bend a solution until the clues that it allows single it out, and return few of those."""
    random = Random(0)  # the same puzzle always gets the same advice
    inventing = kind_of(puzzle).inventing
    start = start_position(puzzle)

    # What follows from the puzzle's own clues is the same in every solution.
    ceiling = start.medium_depth if puzzle.clues else NO_SUPPOSITIONS
    deduced = solved_with(start, (), answer, ceiling)
    if inventing.is_blank(puzzle):
        # The solver's first solution of a blank board is a poor start: it allows few clues.
        _board, answer = inventing.invent(puzzle, random)
    else:
        unsettled = [cell for cell in range(puzzle.size) if not deduced.is_settled(cell)]
        answer = inventing.vary(puzzle, answer, unsettled, random)

    answer, open_cells = pin_down(puzzle, answer, Shaping(), start.hard_depth, random, deduced)
    if open_cells:
        repaired = _without_rival(puzzle, answer, random)
        if not repaired:
            return {}
        answer = repaired

    groups: list[Group] = []
    for cell, value in sorted(comparing.allowed_clues(puzzle, answer)):
        if not deduced.is_settled(cell):
            groups.append(((cell, value),))
    random.shuffle(groups)
    kept = thin(deduced, groups, puzzle.columns)
    return _only_the_needed(puzzle, dict(clues_in(kept)))


def _only_the_needed(puzzle: Puzzle, added: dict[int, int]) -> dict[int, int]:
    """Drop each added clue without which the solver still finds only one solution."""
    if len(added) > _MOST_TESTED_CLUES or puzzle.size > _MOST_TESTED_CELLS:
        return added
    kept = sorted(added.items())
    oracle = Oracle(puzzle, kept)
    for clue in list(kept):
        others = [oracle.clue[other] for other in kept if other != clue]
        if len(oracle.answers(others, 2)) == 1:
            kept.remove(clue)
    return dict(kept)


def _without_rival(puzzle: Puzzle, answer: Answer, random: Random) -> Answer | None:
    """Return a solution that the clues which it allows single out, or None if none is found.

    Each round gives the solver every clue that the solution allows, and asks for a rival. If there
    is one, a place is picked where the two differ, and the solution is replaced around it.
    """
    inventing = kind_of(puzzle).inventing
    oracle = None  # grounded when it is first needed
    failures = 0
    for _ in range(min(_MOST_ROUNDS, _ROUNDS_CELL_BUDGET // puzzle.size)):
        clues = inventing.possible_clues(puzzle, answer)
        solutions = Oracle(puzzle.with_clues(clues)).answers([], 2)
        rivals = [other for other in solutions if other != answer]
        if not rivals:
            return answer
        rival = rivals[0]
        if len(inventing.possible_clues(puzzle, rival)) > len(clues):
            answer = rival  # it allows these clues and more, which mends many places at once
            continue

        cell, _ = random.choice(sorted(answer ^ rival))
        if oracle is None:
            oracle = Oracle(puzzle)
        better = _better_around(cell, puzzle, oracle, answer)
        if better is None:
            failures += 1
            if failures == _MOST_FAILURES:
                break
        answer = better or inventing.vary(puzzle, answer, [cell], random)
    return None


def _better_around(centre: int, puzzle: Puzzle, oracle: Oracle, answer: Answer) -> Answer | None:
    """Find a solution that differs from `answer` only around a cell, and has no rival there."""
    for radius in _RADII:
        kept = []
        for pair in sorted(answer):
            cell, _ = pair
            if _distance(cell, centre, puzzle.columns) > radius:
                kept.append(oracle.pair(pair))
        nearby = [answer]
        for other in oracle.answers(kept, _SOLUTIONS_PER_RADIUS * radius):
            if other not in nearby:
                nearby.append(other)

        allowed = [comparing.allowed_clues(puzzle, other) for other in nearby]
        better = [number for number in comparing.unrivalled(allowed) if nearby[number] != answer]
        if better:
            with_most_clues = max(better, key=lambda number: len(allowed[number]))
            return nearby[with_most_clues]
    return None


def _distance(one: int, other: int, columns: int) -> int:
    """Return how many moves a chess king needs between two cells."""
    row, column = divmod(one, columns)
    other_row, other_column = divmod(other, columns)
    return max(abs(row - other_row), abs(column - other_column))
