"""The words and boards that explain a puzzle with no solution, or with several."""

from puzzlecore.errors import counted
from puzzlelab.explaining import settling
from puzzlelab.kind import kind_of
from puzzlelab.oracle import Oracle
from puzzlelab.puzzle import Answer, Marks, Puzzle
from puzzlelab.reasoning import hints
from puzzlelab.rendering import text
from puzzlelab.rendering.overlay import Overlay, pointing_at
from puzzlelab.results import Explanation, Solution, places


def explain(puzzle: Puzzle) -> Explanation:
    answers = puzzle.answers(settling.most_compared(puzzle) + 1)
    answers[:2] = sorted(answers[:2], key=sorted)
    solutions = tuple(Solution(puzzle, answer) for answer in answers[:2])
    if len(answers) == 1:
        return Explanation("unique", "The puzzle has exactly one solution.\n", (), solutions)
    words, cells = _several(puzzle, answers) if answers else _none(puzzle)
    verdict = "several" if answers else "none"
    return Explanation(verdict, words, places(cells, puzzle.columns), solutions)


def conflicting_clues(puzzle: Puzzle) -> dict[int, int]:
    """Clues of an unsolvable puzzle that cannot hold together, but can without any one of them."""
    oracle = Oracle(puzzle.with_clues({}), list(puzzle.clues.items()))
    conflict = oracle.minimal_conflict(list(oracle.clue.values()))
    assert conflict is not None
    return dict(clue for clue, literal in oracle.clue.items() if literal in conflict)


def _none(puzzle: Puzzle) -> tuple[str, list[int]]:
    core = puzzle.with_clues(conflicting_clues(puzzle))
    noun, size = puzzle.clue_noun, len(core.clues)
    if size == 0:
        lines = [f"No solution, whatever the {noun}s: the walls alone are to blame."]
    elif size == 1:
        lines = [f"No solution. This {noun} cannot hold, even with no other:"]
    else:
        lines = [f"No solution. These {size} {noun}s cannot all hold, though any fewer can:"]
    lines += [f"  {kind_of(puzzle).names.name_clue(puzzle, *clue)}" for clue in core.clues.items()]
    reasons, letters = hints.contradiction(core)
    board = text.board(puzzle, Overlay(places=dict.fromkeys(core.clues, "") | letters))
    lines += ["", board, reasons or kind_of(core).names.blame(core)]
    if suspicion := puzzle.no_solution_hint():
        lines.append(f"Note that{suspicion.lstrip(';')}.")
    return "\n".join([*lines, ""]), list(core.clues)


def _several(puzzle: Puzzle, answers: list[Answer]) -> tuple[str, list[int]]:
    (first, second), noun = answers[:2], puzzle.clue_noun
    parts = [
        "Several solutions. Here are two, with what differs marked:\n",
        text.board(puzzle, Overlay(Marks(first), first - second)),
        text.board(puzzle, Overlay(Marks(second), second - first)),
    ]
    added, exhaustive = settling.clues_to_add(puzzle, answers)
    if added:
        names = [
            f"  {kind_of(puzzle).names.name_clue(puzzle, *clue)}" for clue in sorted(added.items())
        ]
        heading = f"Add {counted(len(added), noun)} to make it unique"
        is_shown = any(
            added.items() <= kind_of(puzzle).inventing.possible_clues(puzzle, a).items()
            for a in answers[:2]
        )
        heading += ":" if is_shown else ", with a solution other than these two:"
        settled = puzzle.with_clues({**puzzle.clues, **added})
        parts += ["\n".join([heading, *names, ""]), text.board(settled, pointing_at(added))]
    elif exhaustive:
        parts.append(f"No added {noun}s make it unique: all that fit one solution fit another.\n")
    else:
        parts.append(f"No added {noun}s were found that make it unique, but some may exist.\n")
    return "\n".join(parts), sorted(added)
