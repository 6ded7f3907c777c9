"""Solving many puzzles in workers, so that each can be cut off or run beside others."""

import os
import re
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from puzzlecore.errors import DONE, NO, OutOfTime, PuzzleError, as_failure
from puzzlecore.text.lines import display_name
from puzzlelab import loading
from puzzlelab.kinds.known import KINDS

_PUZZLES_PER_PROCESS = 200  # memory that clingo has used is not all given back


class Outcome(NamedTuple):
    """What became of one puzzle."""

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
    failure = as_failure(error)
    message = str(failure)
    if not isinstance(failure, PuzzleError):  # which names the file itself
        message = f"{display_name(outcome.file)}: {message}"
    verdict = "timeout" if isinstance(failure, OutOfTime) else "error"
    return outcome._replace(verdict=verdict, status=failure.status, error=message)


def solve(argument: str, tell: Callable[[Outcome], object] = lambda _so_far: None) -> Outcome:
    """Load and solve one puzzle. `tell` gets its size and notes first, in case time runs out."""
    started = time.perf_counter()
    outcome = Outcome(argument)
    try:
        puzzle = loading.load(argument)
        size = f"{puzzle.columns}x{puzzle.rows}"
        outcome = outcome._replace(size=size, notes=puzzle.notes)
        tell(outcome)
        notes = list(puzzle.notes)
        found = [puzzle.format_answer(answer) for answer in puzzle.answers(2, notes.append)]
        outcome = outcome._replace(notes=tuple(notes))
        if found:
            verdict = "unique" if len(found) == 1 else "several"
            outcome = outcome._replace(verdict=verdict, solution=found[0])
        else:
            suspicion = puzzle.no_solution_hint()
            outcome = outcome._replace(verdict="none", status=NO, suspicion=suspicion)
    except Exception as error:
        outcome = _failed(outcome, error)
    return outcome._replace(seconds=round(time.perf_counter() - started, 3))


def solve_all(
    arguments: Sequence[str], jobs: int, time_limit: float | None
) -> Generator[Outcome, None, None]:
    """Yield the outcomes in the order of the arguments."""
    if len(arguments) == 1 and time_limit is None:
        yield solve(arguments[0])
        return
    # The workers' modules take about 10 ms to import, and one puzzle needs none.
    from puzzlecore.processes import workers
    from puzzlelab import pool

    def in_worker(worker: workers.Worker, argument: str) -> Outcome:
        started = time.perf_counter()
        so_far = [Outcome(argument)]
        try:
            return worker.call(time_limit, solve, argument, workers.tell, listen=so_far.append)
        except Exception as error:
            seconds = round(time.perf_counter() - started, 3)
            return _failed(so_far[-1], error)._replace(seconds=seconds)

    yield from pool.in_order(in_worker, arguments, jobs, _PUZZLES_PER_PROCESS)


def solution_names(arguments: Sequence[str], folders: Sequence[str]) -> dict[str, str]:
    """Name the solutions as the course does: sol03.txt for dom03.txt and for masyu03.txt.

    A masyu03.txt beside a dom03.txt gets the statement's other name, solution03.txt. Puzzles in
    subfolders of `folders` keep those.
    """
    names: dict[str, str] = {}
    taken = set()
    for argument in dict.fromkeys(arguments):
        subfolder = _subfolder(argument, folders)
        for name in _possible_names(argument):
            path = os.path.join(subfolder, name)
            if path.lower() not in taken:  # Windows and macOS ignore case
                break
        names[argument] = path
        taken.add(path.lower())
    return names


def _subfolder(argument: str, folders: Sequence[str]) -> str:
    """Return the way from the first of `folders` that holds the puzzle to the puzzle's folder."""
    for folder in folders:
        if argument.startswith(os.path.join(folder, "")):
            return os.path.dirname(os.path.relpath(argument, folder))
    return ""


def _possible_names(argument: str) -> Iterator[str]:
    """Yield ever more names for a puzzle's solution, the best first."""
    stem = "puzzle"
    if os.path.isfile(argument):
        stem, _ = os.path.splitext(os.path.basename(argument))
    prefixes = []  # such as 'dom', from 'dom{}.txt'
    for kind in KINDS.values():
        puzzle_name, _solution_name = kind.formats.FILE_NAMES
        prefix, _, _ = puzzle_name.partition("{")
        prefixes.append(re.escape(prefix))
    numbered = re.fullmatch(rf"(?:{'|'.join(prefixes)})(?P<number>[\d_-].*)", stem, re.IGNORECASE)
    ending = numbered["number"] if numbered else f"-{stem}"
    yield f"sol{ending}.txt"
    yield f"solution{ending}.txt"
    for number in count(2):
        yield f"sol{ending}-{number}.txt"
