"""Solving many puzzles in workers, so that each can be cut off or run beside others."""

import os
import re
import time
from collections.abc import Callable, Generator, Sequence
from itertools import chain, count
from typing import NamedTuple

from puzzlecore.errors import DONE, NO, OutOfTime, PuzzleError, as_failure
from puzzlecore.text.lines import display_name
from puzzlelab import loading

_PUZZLES_PER_PROCESS = 200  # memory that clingo has used is not all given back


class Outcome(NamedTuple):
    file: str
    verdict: str = "error"
    status: int = DONE
    seconds: float = 0.0
    size: str | None = None
    solution: str | None = None
    error: str | None = None
    notes: tuple[str, ...] = ()
    suspicion: str = ""  # words to add to 'no solution'


def _failed(outcome: Outcome, error: Exception) -> Outcome:
    failure, name = as_failure(error), display_name(outcome.file)
    message = str(failure) if isinstance(failure, PuzzleError) else f"{name}: {failure}"
    verdict = "timeout" if isinstance(failure, OutOfTime) else "error"
    return outcome._replace(verdict=verdict, status=failure.status, error=message)


def solve(argument: str, tell: Callable[[Outcome], object] = lambda _so_far: None) -> Outcome:
    started, outcome = time.perf_counter(), Outcome(argument)
    try:
        puzzle = loading.load(argument)
        size = f"{puzzle.columns}x{puzzle.rows}"
        tell(outcome := outcome._replace(size=size, notes=puzzle.notes))
        notes = list(puzzle.notes)
        found = [puzzle.format_answer(answer) for answer in puzzle.answers(2, notes.append)]
        outcome = outcome._replace(
            verdict=("none", "unique", "several")[len(found)],
            status=DONE if found else NO,
            solution=next(iter(found), None),
            notes=tuple(notes),
            suspicion="" if found else puzzle.no_solution_hint(),
        )
    except Exception as error:
        outcome = _failed(outcome, error)
    return outcome._replace(seconds=round(time.perf_counter() - started, 3))


def solve_all(
    arguments: Sequence[str], jobs: int, time_limit: float | None
) -> Generator[Outcome, None, None]:
    """The outcomes, in the order of the arguments."""
    if len(arguments) == 1 and time_limit is None:
        yield solve(arguments[0])
        return
    from puzzlecore import child_process
    from puzzlelab import pool

    def in_worker(worker: child_process.Worker, argument: str) -> Outcome:
        so_far, started = [Outcome(argument)], time.perf_counter()
        try:
            return worker.call(
                time_limit, solve, argument, child_process.tell, listen=so_far.append
            )
        except Exception as error:
            seconds = round(time.perf_counter() - started, 3)
            return _failed(so_far[-1], error)._replace(seconds=seconds)

    yield from pool.in_order(in_worker, arguments, jobs, _PUZZLES_PER_PROCESS)


def solution_names(arguments: Sequence[str], folders: Sequence[str]) -> dict[str, str]:
    """As the course names them: sol03.txt for dom03.txt and for masyu03.txt.

    A masyu03.txt beside a dom03.txt gets the statement's other name, solution03.txt. Puzzles in
    subfolders of `folders` keep those.
    """
    names: dict[str, str] = {}
    taken = set()
    for argument in dict.fromkeys(arguments):
        top = next((f for f in folders if argument.startswith(os.path.join(f, ""))), None)
        folder, file = os.path.split(os.path.relpath(argument, top) if top else argument)
        stem = os.path.splitext(file)[0] if os.path.isfile(argument) else "puzzle"
        numbered = re.fullmatch(r"(?:dom|masyu)([\d_-].*)", stem, re.IGNORECASE)
        rest = numbered[1] if numbered else f"-{stem}"
        choices = chain([f"sol{rest}", f"solution{rest}"], (f"sol{rest}-{n}" for n in count(2)))
        paths = (os.path.join(folder if top else "", f"{choice}.txt") for choice in choices)
        names[argument] = next(path for path in paths if path.lower() not in taken)
        taken.add(names[argument].lower())
    return names
