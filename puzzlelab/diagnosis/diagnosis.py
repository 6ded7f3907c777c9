"""What is wrong with a program on one puzzle, in words and on the board."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlecore.errors import counted
from puzzlelab.diagnosis import finding, ground_size, nearest, rejection, repetition, underived
from puzzlelab.diagnosis.board_trial import BoardTrial
from puzzlelab.diagnosis.finding import Finding
from puzzlelab.diagnosis.output import Answers
from puzzlelab.diagnosis.trial import cited
from puzzlelab.drawing.overlay import pointing_at
from puzzlelab.kind import kind_of
from puzzlelab.puzzle import Answer, Marks

MOST_SOLUTIONS = 250  # of a puzzle with more, only so many are compared
_MOST_UNDERIVED = 8
_MOST_UNDEFINED = 3
_MOST_SIZES = 3
_LOCAL_RULE = 100  # instances for each cell: a rule that looks only around a cell stays below this


def of_text(board: BoardTrial) -> list[Finding]:
    """Find parts and predicates that have no effect. This needs no grounding.

    They explain a fault but are none: only the answer sets tell whether a program is right.
    """
    messages = underived.unused_parts(board.trial) + underived.explain(board.trial)
    return [Finding(words, is_fault=False) for words in messages[:_MOST_UNDERIVED]]


def of_grounding(board: BoardTrial) -> list[Finding]:
    """Find arithmetic that silently dropped a rule, and add the kind's remarks on the output."""
    undefined = board.trial.program.undefined_operations()
    findings = [Finding(f"{warning}.", is_fault=False) for warning in undefined[:_MOST_UNDEFINED]]
    for remark in board.debugging.remarks(board.trial, board.vocabulary):
        findings.append(Finding(remark, is_fault=False))
    return findings


def of_answers(
    board: BoardTrial, solutions: Sequence[Answer], and_wrong_ones: bool = True
) -> list[Finding]:
    """Find a solution that is rejected, a wrong answer that is accepted, and one that repeats."""
    answers = Answers(board.trial.program, board.output)
    repeated = None
    lost = []
    # A small solution is the easiest to follow, but an empty one shows nothing.
    for solution in sorted(solutions, key=lambda solution: (not solution, len(solution))):
        limit = 2 if repeated is None else 1
        answer_sets = answers.answer_sets(board.as_atoms(solution), limit)
        if not answer_sets:
            lost.append(solution)
        elif len(answer_sets) == 2:
            first, second = answer_sets
            noun = board.debugging.SOLUTION_NOUN
            repeated = Finding(repetition.explain(board.trial, first, second, noun))
    rejected = _of_lost(board, answers, lost) if lost else None
    wrong = _wrong_answer(board, answers, solutions) if and_wrong_ones else None
    return [found for found in (rejected, wrong, repeated) if found is not None]


def _of_lost(board: BoardTrial, answers: Answers, lost: Sequence[Answer]) -> Finding:
    """Explain the first of the rejected solutions. If it is not optimal, count those like it."""
    found = rejection.explain(board.trial, board.output, board.as_atoms(lost[0]))
    if found.is_outdone:
        outdone = [solution for solution in lost if answers.is_outdone(board.as_atoms(solution))]
        amount = counted(len(outdone), board.debugging.SOLUTION_NOUN)
        words = f"{found.words}\nOf those that were compared, that loses {amount}."
        found = found._replace(words=words)
    return _on_the_board(board, lost[0], found)


def _wrong_answer(
    board: BoardTrial, answers: Answers, solutions: Sequence[Answer]
) -> Finding | None:
    """Look for an answer set that is no solution. The program loses its right ones by this."""
    # If these are all the solutions, any other answer is wrong. If not, it may be a further one.
    limit = 1 if len(solutions) < MOST_SOLUTIONS else MOST_SOLUTIONS
    for atoms in answers.other_than([board.as_atoms(solution) for solution in solutions], limit):
        violations = board.violations(atoms)
        if violations:
            pairs = board.as_pairs(atoms)
            found = finding.accepted(frozenset(pairs), violations[0])
            if len(pairs) < len(atoms):  # a stray atom breaks none of the puzzle's rules
                return found
            constraints = nearest.explain(board, frozenset(pairs))
            return found._replace(words=f"{found.words}\n{constraints}")
    return None


def of_rejection(board: BoardTrial, solution: Answer) -> Finding:
    """Say why the program rejects this solution, and point at the place."""
    found = rejection.explain(board.trial, board.output, board.as_atoms(solution))
    return _on_the_board(board, solution, found)


def _on_the_board(board: BoardTrial, solution: Answer, found: rejection.Rejection) -> Finding:
    cells: set[int] = set()
    for pair in board.as_pairs(found.underivable):
        cells.update(kind_of(board.puzzle).names.cells_of(pair))
    for instance in found.instances:
        cells |= board.debugging.place(board.puzzle, instance, board.as_pairs(instance.causes))
    return Finding(found.words, pointing_at(sorted(cells), Marks(solution)))


class LargestRules(NamedTuple):
    finding: Finding
    is_large: bool  # the largest rule grows faster than the board


def largest_rules(board: BoardTrial) -> LargestRules:
    """List the rules with the most ground instances."""
    puzzle = board.puzzle
    largest = ground_size.measure(board.trial)[:_MOST_SIZES]
    lines = [
        f"The rules with the most ground instances, on a {puzzle.columns}x{puzzle.rows} board:"
    ]
    lines += [f"{size.instances:>11,}{cited(size.rule)}" for size in largest]
    most = max((size.instances for size in largest), default=0)
    is_large = puzzle.size > 0 and most > _LOCAL_RULE * puzzle.size
    if is_large and board.debugging.LARGE_RULE_ADVICE:
        lines.append(board.debugging.LARGE_RULE_ADVICE)
    return LargestRules(Finding("\n".join(lines)), is_large)


def no_fault(solutions: Sequence[Answer]) -> Finding:
    """Say how far a program in which nothing was found has been checked."""
    if len(solutions) >= MOST_SOLUTIONS:
        return Finding(
            f"Only the first {len(solutions)} solutions were compared, and each has one answer "
            "set. The others may still show a fault: try a puzzle with fewer solutions."
        )
    if not solutions:
        checked = "it has no solution, and no answer set"
    elif len(solutions) == 1:
        checked = "it has one solution, and one answer set"
    else:
        checked = f"there is one answer set for each of its {len(solutions)} solutions"
    return Finding(f"No fault shows on this puzzle: {checked}.")
