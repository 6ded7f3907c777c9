"""`why --program`. A student's program may hang or crash, so it runs only in a worker."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from puzzlecore import child_process
from puzzlecore.asp import syntax
from puzzlecore.errors import OutOfTime, PuzzleError
from puzzlelab import limits
from puzzlelab.debugging import diagnosis, ground_size
from puzzlelab.debugging.finding import Finding
from puzzlelab.debugging.trial import Subject, Trial
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.limits import Limits
from puzzlelab.puzzle import Answer, Puzzle

PATIENCE = Limits(seconds=10, megabytes=2048)
_SMALL = 10  # the side on which a program too large for the puzzle is counted


def examine(subject: Subject, puzzle: Puzzle) -> Iterator[Finding]:
    if puzzle.kind == "masyu" and puzzle.columns != puzzle.rows and not knows_rectangles(subject):
        raise PuzzleError(f"{puzzle.name}: the assignment's boards are square, and this one is not")
    true = puzzle.answers(diagnosis.MOST_SOLUTIONS)
    with child_process.Worker() as worker:
        findings: list[Finding] = []
        try:
            limits.call(worker, PATIENCE, _diagnose, subject, puzzle, true, listen=findings.append)
            slow = None
        except (OutOfTime, MemoryError) as error:
            worker.close()
            cause = f"{PATIENCE.seconds:g} s" if isinstance(error, OutOfTime) else "2 GB of memory"
            slow = Finding(f"It is slow: this puzzle takes it more than {cause}.")
        yield from findings
        is_sound = not any(finding.is_fault for finding in findings)
        if slow or is_sound:
            yield slow or diagnosis.clean_bill(true)
        smaller = [Masyu(_SMALL, _SMALL)] if puzzle.kind == "masyu" and not subject.instance else []
        for board in [puzzle, *smaller]:
            with suppress(OutOfTime, MemoryError):
                twice = PATIENCE._replace(seconds=2 * PATIENCE.seconds)
                sizes, is_large = limits.call(worker, twice, _count, subject, board)
                yield from [sizes] * bool(is_large or slow or is_sound)
                return
            worker.close()


def knows_rectangles(subject: Subject) -> bool:
    return syntax.reads(subject.files, "board_rows", 1)


def _diagnose(subject: Subject, puzzle: Puzzle, true: Sequence[Answer]) -> None:
    trial = Trial(subject, puzzle)
    answers = partial(diagnosis.of_answers, true=true)
    for stage in (diagnosis.of_text, diagnosis.of_grounding, answers):
        for finding in stage(trial):
            child_process.tell(finding)


def _count(subject: Subject, puzzle: Puzzle) -> tuple[Finding, bool]:
    return ground_size.largest_rules(Trial(subject, puzzle))
