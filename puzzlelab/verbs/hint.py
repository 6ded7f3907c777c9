"""puzzlelab hint: the player's mistake, or else the easiest next deduction."""

import argparse
from typing import Any

from puzzlecore.errors import DONE, NO, AnswerIsNo
from puzzlecore.files import emit, note
from puzzlelab import inputs, narration, reasoning
from puzzlelab.kind import Answer, Kind, Marks, Puzzle
from puzzlelab.oracle import Oracle
from puzzlelab.reasoning import Position
from puzzlelab.sketch import sketch


def run(options: argparse.Namespace) -> int:
    name, kind, puzzle, marks = loaded = inputs.load(options.puzzle)
    if options.progress:
        marks = inputs.load_marks(loaded, options.progress)
    if marks.faults:
        emit("".join(f"Mistake: {fault}.\n" for fault in marks.faults))
        return NO
    answers = kind.solve(puzzle, 2)
    if not answers:
        raise AnswerIsNo(f"{name}: no solution, so no hint (`puzzlelab why` explains)")
    position = kind.position(puzzle)
    if len(answers) > 1 and (marks.chosen or marks.crossed):
        answers, wrong = _fitting(kind, puzzle, marks)
    else:
        wrong = Marks(marks.chosen - answers[0], marks.crossed & answers[0])
    if wrong.chosen or wrong.crossed:
        emit(_mistake(kind, puzzle, marks, wrong, together=not answers))
        return NO

    position.apply(map(position.fact, sorted(marks.chosen)))
    position.apply(-position.fact(pair) for pair in sorted(marks.crossed))
    unique = len(answers) == 1
    answers.sort(key=len, reverse=True)  # the empty loop leads nowhere
    if marks.chosen and not kind.violations(puzzle, marks.chosen):
        emit("The puzzle is solved.\n")
        return DONE
    if not unique:
        note(f"{name}: more than one solution; a deduction holds in all, up to the first search")
    if options.all:
        emit(_whole_way(kind, puzzle, position, answers[0], unique))
    else:
        emit(_next_hint(kind, puzzle, marks, position, answers[0], unique))
    return DONE


def _fitting(kind: Kind[Any], puzzle: Puzzle, marks: Marks) -> tuple[list[Answer], Marks]:
    """The solutions that agree with the marks; if none does, marks that cannot all be right."""
    oracle = Oracle(kind, puzzle)
    chosen = {oracle.pair(pair): pair for pair in sorted(marks.chosen)}
    crossed = {-oracle.pair(pair): pair for pair in sorted(marks.crossed)}
    conflict = oracle.minimal_conflict([*chosen, *crossed])
    if conflict is None:
        return oracle.answers([*chosen, *crossed], 2), Marks()
    wrong = [frozenset(m[lit] for lit in conflict if lit in m) for m in (chosen, crossed)]
    return [], Marks(wrong[0], wrong[1])


def _mistake(kind: Kind[Any], puzzle: Puzzle, marks: Marks, wrong: Marks, together: bool) -> str:
    names = [kind.name_pair(puzzle, pair) for pair in sorted(wrong.chosen)]
    names += [f"the cross on {kind.name_pair(puzzle, pair)}" for pair in sorted(wrong.crossed)]
    if together and len(names) > 1:
        lines = ["Mistake: no solution has all of these:", *(f"  {name}" for name in names)]
    else:
        lines = [f"Mistake: {name} is in no solution." for name in names]
    places = {pair[0] for pair in wrong.crossed}
    return "\n".join([*lines, "", sketch(kind, puzzle, marks, places, wrong.chosen)])


def _next_hint(
    kind: Kind[Any], puzzle: Puzzle, marks: Marks, position: Position, answer: Answer, unique: bool
) -> str:
    moves = reasoning.to_next_entry(position, answer)
    if not moves:
        return "The puzzle is solved.\n"
    facts = [fact for move in moves for fact in move.step.facts]
    fresh = frozenset(position.pair(fact) for fact in facts if fact > 0)
    crossed = frozenset(position.pair(fact) for fact in facts if fact < 0)
    after = Marks(marks.chosen | fresh, marks.crossed | crossed)
    board = sketch(kind, puzzle, after, position.cells(moves[-1].step), fresh)
    return "\n".join([*narration.sentences(position, moves, unique), "", board])


def _whole_way(
    kind: Kind[Any], puzzle: Puzzle, position: Position, answer: Answer, unique: bool
) -> str:
    moves = reasoning.walk(position, answer)
    lines = [
        f"{n}. {narration.sentence(position, move, unique)}" for n, move in enumerate(moves, 1)
    ]
    return "\n".join([*lines, "", kind.format_solution(puzzle, answer)])
