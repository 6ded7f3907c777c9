"""puzzlelab why: explain a puzzle that has no solution, or several."""

import argparse
from typing import Any

from puzzlecore.errors import DONE, counted
from puzzlecore.files import emit
from puzzlelab import inputs, narration, reasoning, settling
from puzzlelab.kind import Answer, Clues, Kind, Marks, Puzzle
from puzzlelab.oracle import Oracle
from puzzlelab.sketch import sketch

_MOST_STEPS = 12  # of an explanation


def run(options: argparse.Namespace) -> int:
    _, kind, puzzle, _ = inputs.load(options.puzzle)
    answers = kind.solve(puzzle, 2)
    if len(answers) == 1:
        emit("The puzzle has exactly one solution.\n")
    else:
        emit(_explain_several(kind, puzzle, answers) if answers else _explain_none(kind, puzzle))
    return DONE


def conflicting_clues(kind: Kind[Any], puzzle: Puzzle) -> Clues:
    """Clues of an unsolvable puzzle that cannot hold together, but can without any one of them."""
    oracle = Oracle(kind, puzzle._replace(clues={}), sorted(puzzle.clues.items()))
    conflict = oracle.minimal_conflict(list(oracle.clue.values()))
    assert conflict is not None
    return dict(clue for clue, literal in oracle.clue.items() if literal in conflict)


def _explain_none(kind: Kind[Any], puzzle: Puzzle) -> str:
    core = puzzle._replace(clues=conflicting_clues(kind, puzzle))
    noun, size = kind.clue_noun, len(core.clues)
    if size == 0:
        lines = [f"No solution, whatever the {noun}s: the walls alone are to blame."]
    elif size == 1:
        lines = [f"No solution. This {noun} cannot hold, even with no other:"]
    else:
        lines = [f"No solution. These {size} {noun}s cannot all hold, though any fewer can:"]
    lines += [f"  {kind.name_clue(puzzle, *clue)}" for clue in sorted(core.clues.items())]
    board = sketch(kind, puzzle, Marks(), core.clues)
    return "\n".join([*lines, "", board, *(_reasons(kind, core) or [kind.blame(core)]), ""])


def _reasons(kind: Kind[Any], core: Puzzle) -> list[str]:
    """The way to a broken rule, if direct rules find a short one."""
    start = kind.position(core)
    log: list[reasoning.Step] = []
    if not reasoning.follow(start.copy(), start.sites(), log=log):
        return []
    moves = reasoning.needed(start, [reasoning.Move(step) for step in log])
    told = narration.sentences(start, moves)
    if len(told) > _MOST_STEPS:
        return [f"After {len(told) - 1} forced steps: {told[-1]}"]
    return told


def _explain_several(kind: Kind[Any], puzzle: Puzzle, answers: list[Answer]) -> str:
    first, second = sorted(answers, key=sorted)
    parts = [
        "Several solutions. Here are two, with what differs marked:\n",
        sketch(kind, puzzle, Marks(first), fresh=first - second),
        sketch(kind, puzzle, Marks(second), fresh=second - first),
    ]
    added, exhaustive = settling.clues_to_add(kind, puzzle)
    if added:
        names = [f"  {kind.name_clue(puzzle, *clue)}" for clue in sorted(added.items())]
        heading = f"Add {counted(len(added), kind.clue_noun)} to make it unique"
        is_shown = any(added.items() <= kind.possible_clues(puzzle, a).items() for a in answers)
        heading += ":" if is_shown else ", with a solution other than these two:"
        settled = puzzle._replace(clues=puzzle.clues | added)
        parts += ["\n".join([heading, *names, ""]), sketch(kind, settled, Marks(), added)]
    elif exhaustive:
        parts.append(
            f"No added {kind.clue_noun}s make it unique: all that fit one solution fit another.\n"
        )
    else:
        parts.append(
            f"No added {kind.clue_noun}s were found that make it unique, but some may exist.\n"
        )
    return "\n".join(parts)
