"""The words and boards that explain a puzzle with no solution, or with several."""

from puzzlecore.errors import counted
from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import Overlay, pointing_at
from puzzlelab.generator import comparing, settling
from puzzlelab.generator.oracle import Oracle
from puzzlelab.hints import hints
from puzzlelab.kind import Conflict, kind_of
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.results import Explanation, Solution, places


def explain(puzzle: Puzzle) -> Explanation:
    """Say whether a puzzle has exactly one solution. If not, show which clues would mend that."""
    answers = puzzle.answers(settling.most_compared(puzzle) + 1)
    if not answers:
        conflict = _find_conflict(puzzle)
        words = _too_many(puzzle, conflict) if conflict.reason else _no_solution(puzzle, conflict)
        to_blame = places(sorted(conflict.clues), puzzle.columns)
        return Explanation("none", words, to_blame, is_minimal=conflict.is_minimal)

    shown = sorted(answers[:2], key=sorted)
    solutions = tuple(Solution(puzzle, answer) for answer in shown)
    if len(answers) == 1:
        return Explanation("unique", "The puzzle has exactly one solution.\n", (), solutions)

    addition = settling.clues_to_add(puzzle, shown + answers[2:])
    words = _two_solutions(puzzle, *shown) + "\n" + _advice(puzzle, addition, shown)
    return Explanation("several", words, places(sorted(addition.clues), puzzle.columns), solutions)


def conflicting_clues(puzzle: Puzzle) -> dict[int, int]:
    """Find clues of an unsolvable puzzle that cannot all hold, though any fewer of them can."""
    oracle = Oracle(puzzle.with_clues({}), list(puzzle.clues.items()))
    conflict = oracle.minimal_conflict(list(oracle.clue.values()))
    assert conflict is not None
    return dict(clue for clue, literal in oracle.clue.items() if literal in conflict)


def _find_conflict(puzzle: Puzzle) -> Conflict:
    """Ask the kind, which may know a quicker way, or else search for a minimal conflict."""
    find = kind_of(puzzle).quick_conflict
    conflict = find(puzzle) if find else None
    return conflict or Conflict(conflicting_clues(puzzle), is_minimal=True)


def _too_many(puzzle: Puzzle, conflict: Conflict) -> str:
    """Show the conflicting clues, which are too many to list, and say how they break a rule."""
    clues = counted(len(conflict.clues), f"marked {puzzle.clue_noun}")
    board = text.board(puzzle, Overlay(places=dict.fromkeys(conflict.clues, "")))
    heading = f"No solution. The {clues} cannot all hold, {_on_fewer(conflict)}:"
    if len(conflict.clues) == 1:
        heading = f"No solution. The marked {puzzle.clue_noun} cannot hold, even with no other:"
    return _with_suspicion(puzzle, [heading, "", board, conflict.reason])


def _no_solution(puzzle: Puzzle, conflict: Conflict) -> str:
    """List the conflicting clues, show them on the board, and say how they break a rule."""
    names = kind_of(puzzle).names
    noun = puzzle.clue_noun
    clues = conflict.clues
    if not clues:
        heading = f"No solution, whatever the {noun}s: {names.BLAME_WITHOUT_CLUES}."
    elif len(clues) == 1:
        heading = f"No solution. This {noun} cannot hold, even with no other:"
    else:
        heading = f"No solution. These {len(clues)} {noun}s cannot all hold, {_on_fewer(conflict)}:"

    core = puzzle.with_clues(clues)
    reasons, letters = hints.contradiction(core)
    board = text.board(puzzle, Overlay(places=dict.fromkeys(core.clues, "") | letters))
    lines = [heading, *_clue_lines(puzzle, clues), "", board, reasons or names.blame(core)]
    return _with_suspicion(puzzle, lines)


def _on_fewer(conflict: Conflict) -> str:
    """Say what is known of fewer clues than those of the conflict."""
    return "though any fewer can" if conflict.is_minimal else "and fewer may conflict too"


def _with_suspicion(puzzle: Puzzle, lines: list[str]) -> str:
    """Join the lines, and add a note if the puzzle's file looks damaged."""
    suspicion = puzzle.no_solution_hint()
    if suspicion:
        lines = [*lines, f"Note that{suspicion.lstrip(';')}."]
    return "\n".join(lines) + "\n"


def _two_solutions(puzzle: Puzzle, first: Answer, second: Answer) -> str:
    """Draw two solutions, and mark in each what the other lacks."""
    parts = [
        "Several solutions. Here are two, with what differs marked:\n",
        text.board(puzzle, Overlay(Marks(first), first - second)),
        text.board(puzzle, Overlay(Marks(second), second - first)),
    ]
    return "\n".join(parts)


def _advice(puzzle: Puzzle, addition: settling.Addition, shown: list[Answer]) -> str:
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
