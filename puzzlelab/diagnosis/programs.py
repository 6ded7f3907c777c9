"""`why --program`. A student's program may hang or crash, so it runs only in a worker."""

from collections.abc import Iterator, Sequence

from puzzlecore.asp import slips
from puzzlecore.errors import OutOfTime
from puzzlecore.processes import workers
from puzzlecore.processes.workers import Worker
from puzzlelab.diagnosis import diagnosis
from puzzlelab.diagnosis.board_trial import BoardTrial, debugging_of
from puzzlelab.diagnosis.diagnosis import LargestRules
from puzzlelab.diagnosis.finding import Finding
from puzzlelab.diagnosis.protocol import Subject
from puzzlelab.diagnosis.trial import Trial
from puzzlelab.judge import limits
from puzzlelab.judge.limits import Limits
from puzzlelab.puzzle import Answer, Puzzle

_GIGABYTES = 2
_SOLVING = Limits(seconds=10, megabytes=_GIGABYTES * 1024)
_COUNTING = _SOLVING._replace(seconds=20)


def examine(subject: Subject, puzzle: Puzzle) -> Iterator[Finding]:
    """Yield the program's faults on this puzzle, and its largest rules where they matter."""
    with Worker() as worker:
        limits.call(worker, _SOLVING, debugging_of(puzzle).check, puzzle, subject)
        solutions = puzzle.answers(diagnosis.MOST_SOLUTIONS)
        findings: list[Finding] = []
        exceeded = None
        try:
            limits.call(
                worker, _SOLVING, _diagnose, subject, puzzle, solutions, listen=findings.append
            )
        except OutOfTime:
            exceeded = f"{_SOLVING.seconds:g} s"
        except MemoryError:
            exceeded = f"{_GIGABYTES} GB of memory"
        yield from findings

        has_fault = any(finding.is_fault for finding in findings)
        if exceeded:
            worker.close()
            yield Finding(
                f"It is slow: this puzzle takes it more than {exceeded}. "
                "The search for faults did not finish."
            )
        elif not has_fault:
            yield diagnosis.no_fault(solutions)

        # Beside a fault, sizes would only distract, unless they are a trouble too.
        sizes = _measure(worker, subject, puzzle)
        if sizes is not None and (sizes.is_large or exceeded or not has_fault):
            yield sizes.finding


def _measure(worker: Worker, subject: Subject, puzzle: Puzzle) -> LargestRules | None:
    """Count the rules on the puzzle or, if even that is too slow, on a small board."""
    boards = [puzzle]
    small_board = debugging_of(puzzle).small_board()
    if small_board is not None and subject.instance is None:  # own facts fit only the puzzle
        boards.append(small_board)
    for board in boards:
        try:
            return limits.call(worker, _COUNTING, _largest_rules, subject, board)
        except (OutOfTime, MemoryError):
            worker.close()
    return None


def _diagnose(subject: Subject, puzzle: Puzzle, solutions: Sequence[Answer]) -> None:
    """In the worker: send the findings of each stage at once, as the next may never end."""
    board = BoardTrial(subject, puzzle)
    _send(diagnosis.of_text(board))
    _send(diagnosis.of_grounding(board))
    if subject.instance is not None:
        _send(_slips(board.trial))
    _send(diagnosis.of_answers(board, solutions))


def _slips(trial: Trial) -> list[Finding]:
    """Find the facts of the student's own instance that go unused."""
    found = slips.notes(trial.program, trial.own, slips.InstanceTerms(always_read=["size/1"]))
    return [Finding(slip, is_fault=False) for slip in found]


def _send(findings: list[Finding]) -> None:
    for finding in findings:
        workers.tell(finding)


def _largest_rules(subject: Subject, puzzle: Puzzle) -> LargestRules:
    return diagnosis.largest_rules(BoardTrial(subject, puzzle))
