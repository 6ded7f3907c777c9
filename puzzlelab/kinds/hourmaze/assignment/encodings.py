"""Grading an ASP encoding of Hour Maze over the predicates of hourmaze.lp."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from puzzlecore.asp import syntax
from puzzlecore.processes.workers import Worker
from puzzlelab.classroom import feedback
from puzzlelab.classroom.grade import Grade, Paragraph, Rerun, Run, TextFile
from puzzlelab.classroom.settings import Settings
from puzzlelab.diagnosis import diagnosis
from puzzlelab.diagnosis.board_trial import BoardTrial
from puzzlelab.diagnosis.protocol import Subject
from puzzlelab.judge import limits
from puzzlelab.judge.asp_file import AspFile, source
from puzzlelab.judge.trouble import WORKER_ERRORS, trouble_of
from puzzlelab.kinds.hourmaze.assignment import mazes
from puzzlelab.kinds.hourmaze.assignment.answers import grade_of, judged
from puzzlelab.puzzle import Answer, Puzzle

_MOST_SOLUTIONS = 250  # that a diagnosis goes through
_FACTS = f"{feedback.COUNTEREXAMPLE}.lp"
_ANSWER_SETS = 2  # as many as were judged


class _Solved(NamedTuple):
    answers: list[Answer]
    seconds: float


def reads_our_facts(file: AspFile) -> bool:
    """Tell whether an encoding takes and gives the predicates of hourmaze.lp. Runs in a worker."""
    program = [source(file)]
    reads_size = syntax.reads(program, "rows", 1) and syntax.reads(program, "columns", 1)
    reads_walls = syntax.reads(program, "wall_right", 2) or syntax.reads(program, "wall_below", 2)
    return reads_size and reads_walls and syntax.derives(program, "hour", 3)


def grade_encoding(worker: Worker, file: AspFile, settings: Settings) -> Grade:
    """Run an encoding on the built-in mazes and on the teacher's."""
    run_on = partial(_run, worker, file, settings)
    runs = [run_on(name, maze) for name, maze in mazes.built_in(settings.seed).items()]
    own_runs = [run_on(name, maze) for name, maze in settings.puzzles.items()]
    return _with_reruns(grade_of(file.name, runs, own_runs))


def _run(worker: Worker, file: AspFile, settings: Settings, name: str, maze: Puzzle) -> Run:
    try:
        solved = limits.call(worker, settings.limits, _solve, file, maze)
    except WORKER_ERRORS as error:
        worker.close()
        trouble = trouble_of(error)
        return Run(name, maze, trouble.verdict, reason=trouble.reason)

    runs = [judged(name, maze, answer, solved.seconds) for answer in solved.answers]
    if not solved.answers and maze.answers(1):
        runs.append(Run(name, maze, "wrong", reason="the maze has a solution, but no answer set"))
    wrong = [run for run in runs if run.verdict == "wrong"]
    if not wrong:
        return Run(name, maze, "correct", round(solved.seconds, 3))

    with suppress(*WORKER_ERRORS):
        solutions = maze.answers(_MOST_SOLUTIONS)
        paragraphs = limits.call(worker, settings.limits, _diagnose, file, maze, solutions)
        if paragraphs:
            return replace(wrong[0], diagnosis=tuple(paragraphs))
    return wrong[0]


def _solve(file: AspFile, maze: Puzzle) -> _Solved:
    """Find the hours of up to two answer sets. Runs in the worker."""
    started = time.process_time()
    trial = BoardTrial(Subject([source(file)]), maze)
    answers = trial.answers(2)
    return _Solved(answers, time.process_time() - started)


def _diagnose(file: AspFile, maze: Puzzle, solutions: Sequence[Answer]) -> list[Paragraph]:
    """Explain why the answer sets are not the solutions. Runs in the worker."""
    trial = BoardTrial(Subject([source(file)]), maze)
    of_answers = diagnosis.of_answers(trial, solutions)
    if not of_answers:
        return []
    findings = diagnosis.of_text(trial) + of_answers
    return [Paragraph(finding.words, finding.overlay) for finding in findings]


def _with_reruns(grade: Grade) -> Grade:
    """Add the facts and the command that run an encoding over our predicates."""
    rerun = Rerun(
        (feedback.clingo_command(grade.file, _FACTS, _ANSWER_SETS),),
        "With a right encoding, the answer sets are the maze's solutions.",
    )
    sections = []
    for section in grade.sections:
        if section.puzzle:
            files = (*section.files, TextFile(_FACTS, section.puzzle.facts()))
            section = section._replace(files=files, rerun=rerun)
        sections.append(section)
    return replace(grade, sections=tuple(sections))
