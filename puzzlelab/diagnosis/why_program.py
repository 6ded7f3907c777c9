"""`why --program`: the judge on one case, and all that the diagnosis can tell of it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from puzzlecore.asp.sources import Source
from puzzlecore.errors import PuzzleError, SolverError, counted
from puzzlecore.processes.workers import Worker
from puzzlelab.diagnosis import explaining, inspecting, traps, unaided
from puzzlelab.diagnosis.explaining import Diagnosis
from puzzlelab.diagnosis.inspecting import LargestRules
from puzzlelab.judge import EACH_ONCE, expected_answers, limits, shown
from puzzlelab.judge.asp_file import Subject
from puzzlelab.judge.assignment import (
    DUPLICATES,
    EXTRA,
    MISSING,
    WHAT_IT_DOES,
    Assignment,
    Case,
    CaseResult,
    Fault,
    Paragraph,
    Solutions,
)
from puzzlelab.judge.examination import Counterexample, Examination
from puzzlelab.judge.expected_answers import ExpectedAnswers
from puzzlelab.judge.limits import WORKER_ERRORS, Limits, Unfit
from puzzlelab.judge.on_boards import BoardAssignment, accepting
from puzzlelab.judge.reference import Reference
from puzzlelab.judge.runner import Setup, Unfinished, Vocabulary
from puzzlelab.puzzle import Puzzle

T = TypeVar("T")

_GIGABYTES = 2
_ON_A_BOARD = Limits(seconds=10, megabytes=_GIGABYTES * 1024)
_ON_AN_INSTANCE = _ON_A_BOARD._replace(seconds=20)
_COUNTING = _ON_A_BOARD._replace(seconds=20)

_LIMITS_ALONE = f"{_ON_A_BOARD.seconds:g} s and {_GIGABYTES} GB"
_NO_TRAPS_SOUGHT = "The search for the classic traps did not finish."
_NOT_COMPARED = "Nothing tells whether that is right. To compare, add --expected or --reference."
_SOUGHT = {
    MISSING: "a solution that it rejects",
    EXTRA: "a wrong answer that it accepts",
    DUPLICATES: "a solution with several answer sets",
}


def against_reference(
    program: Subject, paths: Sequence[str], show: Sequence[str], instance: Source, required: str
) -> Iterator[Paragraph]:
    """Examine a program on an instance of any assignment. `paths` are the teacher's encoding."""
    with Worker() as teachers, Worker() as students:
        reference = Reference.read(paths, show, teachers, _ON_AN_INSTANCE, program.constants)
        examination = Examination(program, reference, students, _ON_AN_INSTANCE)
        case = reference.case_of(instance)._replace(requirement=required)
        yield from _findings(examination, examination.result_on(case), _no_fault(case))


def against_answers(
    program: Subject, file: Source, show: Sequence[str], instance: Source, required: str
) -> Iterator[Paragraph]:
    """Examine a program on an instance, against the answers that a file lists."""
    with Worker() as worker:
        listed = limits.call(worker, _ON_AN_INSTANCE, expected_answers.read, file)
        predicates = expected_answers.to_compare([listed], show)
        if not predicates:  # the answers name none
            predicates = shown.compared(program.read(), instance, program.constants)
        case = expected_answers.as_case(instance, listed, predicates)._replace(requirement=required)
        assignment = ExpectedAnswers(file.name, worker, _ON_AN_INSTANCE)
        examination = Examination(program, assignment, worker, _ON_AN_INSTANCE)
        result = examination.result_on(case)

        names = ", ".join(map(shown.written, case.vocabulary.predicates)) or "no predicate"
        amount = counted(len(case.solutions.numbers), "answer")
        compared = f"{listed.name} lists {amount}, compared on {names}."
        if listed.doubt:
            compared += f"\nNo other answer counts as wrong, since {listed.doubt}."
        all_there = "The program gives every answer of the list, each by one answer set."
        if required != EACH_ONCE:
            all_there = f"The program has as many answers as --require {required} asks for."
        findings = _findings(examination, result, all_there if listed.doubt else _no_fault(case))
        first = next(findings)  # an error in the program comes alone
        yield from [Paragraph(compared), first]
        yield from findings


def alone(program: Subject, show: Sequence[str], instance: Source) -> Iterator[Paragraph]:
    """Examine a program on an instance of any problem, with nothing to compare it with."""
    if instance in program.files:  # one file holds it all
        instance = Source(instance.name, "")
    program = program._replace(instance=instance)  # so that its facts can be blamed
    # All that is expected is some answer set: its answer, on no predicate, is the empty one.
    case = Case(instance.name, instance, Vocabulary(()), Solutions(frozenset([0]), is_all=False))
    assignment = Assignment()
    setup = assignment.setup(program, case)
    with Worker() as worker:
        census = _tried(worker, unaided.census, setup, list(map(shown.parse_signature, show)))
        said = _tried(worker, inspecting.on_text, program, assignment, case) or []
        if census is None:
            words = f"The search for an answer set did not finish, within {_LIMITS_ALONE}."
            if setup.is_incremental:
                words += "\nWithout a plan it never ends. Limit the steps, as with -c imax=10."
            yield from map(Paragraph, [*said, words])
            return
        said += _tried(worker, inspecting.on_grounding, program, assignment, case) or []
        yield from map(Paragraph, dict.fromkeys(said))

        setup = replace(setup, horizon=census.horizon)
        if census.example is None:
            yield Paragraph(f"{census.words}. {_conflict(worker, setup)}")
            remarks = _tried(worker, traps.behind, program, assignment, case)
        else:
            example = assignment.draw(case, Fault(EXTRA, census.example), ())
            yield Paragraph(f"{census.words}, such as:\n{example.words}\n{_NOT_COMPARED}")
            remarks = _tried(worker, unaided.remarks, setup)
        yield from map(Paragraph, [_NO_TRAPS_SOUGHT] if remarks is None else remarks)


def _tried(worker: Worker, function: Callable[..., T], *arguments: object) -> T | None:
    """Call a function in the worker. Return None if it passes a limit."""
    try:
        return limits.call(worker, _ON_A_BOARD, function, *arguments)
    except Unfinished:
        return None
    except WORKER_ERRORS as error:
        if limits.trouble_of(error).cause in ("timeout", "memory"):
            return None
        raise


def _conflict(worker: Worker, setup: Setup) -> str:
    """Say why there is no answer set. If that is too much, name only the constraints."""
    return (
        _tried(worker, unaided.conflict, setup, True)
        or _tried(worker, unaided.conflict, setup, False)
        or explaining.UNFINISHED.words
    )


def on_puzzle(
    program: Subject, assignment: BoardAssignment, puzzle: Puzzle, predicate: str | None
) -> Iterator[Paragraph]:
    """Examine a program on a puzzle, and list its largest rules where they matter."""
    with Worker() as worker:
        arguments = (program, puzzle, predicate)
        assignment = limits.call(worker, _ON_A_BOARD, assignment.for_why, *arguments)
        examination = Examination(program, assignment, worker, _ON_A_BOARD)
        case = _tried(worker, assignment.case_of, puzzle) or assignment.unsolved(puzzle)
        result = examination.result_on(case)
        yield from _findings(examination, result, _no_fault(case))

        # Beside a fault, sizes would only distract, unless they are a trouble too.
        sizes = _largest_rules(worker, program, assignment, puzzle)
        if sizes is not None and (sizes.is_large or not result.judgement.faults):
            yield Paragraph(sizes.words)


def _findings(examination: Examination, result: CaseResult, if_passed: str) -> Iterator[Paragraph]:
    """Yield the remarks, each fault with its cause, and how far the search went."""
    case, program, judgement, trouble = result
    if trouble and trouble.cause == "skipped":
        raise Unfit(f"{case.name}: {trouble.reason}")
    if trouble and trouble.cause in limits.ERROR_CAUSES:
        raise PuzzleError(trouble.reason)
    if trouble and trouble.cause == "crash":
        raise SolverError(trouble.reason)

    said = examination.ask(inspecting.on_text, program, examination.public, case)
    if trouble and not judgement.unfinished:
        yield from map(Paragraph, said)
        seconds = examination.allowed.seconds
        limit = f"{seconds:g} s" if trouble.cause == "timeout" else f"{_GIGABYTES} GB of memory"
        words = (
            f"It is slow: this takes it more than {limit}. The search for faults did not finish."
        )
        yield Paragraph(words)
        return
    said += examination.ask(inspecting.on_grounding, program, examination.public, case)
    said += [f"{note}." for note in judgement.notes.values()]
    yield from map(Paragraph, dict.fromkeys(said))

    found = [Counterexample(program, case, fault) for fault in judgement.faults]
    for fault, diagnosis in zip(
        judgement.faults, explaining.explain(examination, found), strict=True
    ):
        if diagnosis.is_new:
            yield _told(examination.assignment, case, fault, diagnosis)
    for kind in judgement.unfinished:
        yield Paragraph(f"The search for {_SOUGHT[kind]} did not finish, so there may be one.")
    if result.has_passed:
        yield Paragraph(if_passed)


def _told(assignment: Assignment, case: Case, fault: Fault, cause: Diagnosis) -> Paragraph:
    """Give a fault's cause with its witness: as atoms above it, or on a board below it."""
    witness = assignment.draw(case, fault, cause.culprits)
    if witness.words:
        words = f"It {WHAT_IT_DOES[fault.kind]}:\n{witness.words}\n{cause.words}"
    elif fault.violations:
        words = f"It {accepting(fault.violations[0])}.\n{cause.words}"
    else:
        words = f"It {WHAT_IT_DOES[fault.kind]}. {cause.words}"
    return witness._replace(words=words.rstrip())


def _no_fault(case: Case) -> str:
    """Say how far a program in which nothing was found has been checked."""
    numbers, is_all, ground, repeated = case.solutions
    if case.requirement != EACH_ONCE:
        checked = f"it has no wrong answer, and all that --require {case.requirement} asks for"
    elif ground is not None:
        checked = "it has every solution, and repeats none unless the reference has repeats too"
    elif repeated:
        checked = "it has every solution, and repeats only what the reference repeats"
    elif not is_all and not numbers:
        return (
            f"The lab did not solve this puzzle within {_LIMITS_ALONE}. Those answers of your "
            "program that were tried obey the rules, but it may still lose a solution."
        )
    elif not is_all:
        return (
            f"Only the first {len(numbers)} solutions were compared, and each has one answer "
            "set. The others may still show a fault: try a puzzle with fewer solutions."
        )
    elif not numbers:
        checked = "it has no solution, and no answer set"
    elif len(numbers) == 1:
        checked = "it has one solution, and one answer set"
    else:
        checked = f"there is one answer set for each of its {counted(len(numbers), 'solution')}"
    return f"No fault shows on this {'puzzle' if case.puzzle else 'instance'}: {checked}."


def _largest_rules(
    worker: Worker, program: Subject, assignment: BoardAssignment, puzzle: Puzzle
) -> LargestRules | None:
    """Count the rules on the puzzle or, if even that is too slow, on a small board."""
    boards = [puzzle]
    if assignment.small_board and not program.instance:  # own facts fit only the puzzle
        boards.append(assignment.small_board)
    for board in boards:
        with suppress(*WORKER_ERRORS):
            return limits.call(
                worker, _COUNTING, inspecting.largest_rules, program, assignment, board
            )
    return None
