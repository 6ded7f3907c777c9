"""puzzlelab solve: print the solution of one puzzle, or a table for several."""

import os
import re
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import count
from typing import NamedTuple

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser, positive
from puzzlecore.errors import DONE, NO, OutOfTime, PuzzleError, as_failure
from puzzlecore.processes import workers
from puzzlecore.text.lines import display_name
from puzzlelab import loading
from puzzlelab.commands import shared
from puzzlelab.commands.shared import Table
from puzzlelab.kinds.known import KINDS

_EXAMPLE = "examples/dom1.txt\nexamples -o answers"
_NOTES = {"none": "no solution", "several": "more than one solution; this is one of them"}
_KEYS = ("file", "verdict", "seconds", "size", "solution", "error")
_COLUMNS = {"size": 7, "verdict": 7, "seconds": 7}  # with their widths
_PUZZLES_PER_PROCESS = 200  # memory that clingo has used is not all given back


class _SolvedFile(NamedTuple):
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


def _flags(parser: Parser) -> None:
    shared.add_puzzles(parser)
    shared.add_json(parser)
    add = parser.add_argument
    add("--jobs", type=positive, default=1, metavar="N", help="solve N puzzles at a time")
    add("-o", "--output", metavar="DIR", help="write the solutions there, as sol01.txt and so on")
    parser.add_time_limit("for each puzzle")


def _solve(options: Options) -> int:
    arguments = loading.expand(options.puzzles)
    targets = _targets(arguments, options)
    is_one_puzzle = len(arguments) == 1 and arguments == options.puzzles  # and not a folder
    table = None
    if options.json or targets or not is_one_puzzle:
        table = Table(arguments, _COLUMNS, options.json)

    worst = DONE
    output.progress(f"solved 0 of {len(arguments)}")
    with closing(_solve_all(arguments, options.jobs, options.time_limit)) as outcomes:
        for done, outcome in enumerate(outcomes, start=1):
            output.notes(display_name(outcome.file), outcome.notes)
            if targets and outcome.solution is not None:
                targets[outcome.file].write(outcome.solution.encode())
            _print(outcome, table)
            worst = max(worst, outcome.status)
            output.progress(f"solved {done} of {len(arguments)}")
    return worst


def _print(outcome: _SolvedFile, table: Table | None) -> None:
    """Print a row of the table or else the solution, and then whatever is amiss."""
    if table is not None:
        record = {key: getattr(outcome, key) for key in _KEYS}
        table.add(record, [outcome.size or "-", outcome.verdict, f"{outcome.seconds:7.2f}"])
    else:
        output.emit(outcome.solution or "")

    name = display_name(outcome.file)
    if outcome.error:
        output.note(outcome.error)
    elif outcome.suspicion:
        output.note(f"{name}: {_NOTES[outcome.verdict]}{outcome.suspicion}")
    elif outcome.verdict in _NOTES and table is None:
        output.note(f"{name}: {_NOTES[outcome.verdict]} (`puzzlelab why` explains)")


def _failed(outcome: _SolvedFile, error: Exception) -> _SolvedFile:
    failure = as_failure(error)
    message = str(failure)
    if not isinstance(failure, PuzzleError):  # which names the file itself
        message = f"{display_name(outcome.file)}: {message}"
    verdict = "timeout" if isinstance(failure, OutOfTime) else "error"
    return outcome._replace(verdict=verdict, status=failure.status, error=message)


def _solve_one(
    argument: str, tell: Callable[[_SolvedFile], object] = lambda _so_far: None
) -> _SolvedFile:
    """Load and solve one puzzle. `tell` gets its size and notes first, in case time runs out."""
    started = time.perf_counter()
    outcome = _SolvedFile(argument)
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


def _solve_all(
    arguments: Sequence[str], jobs: int, time_limit: float | None
) -> Generator[_SolvedFile, None, None]:
    """Yield the outcomes in the order of the arguments."""
    if len(arguments) == 1 and time_limit is None:
        yield _solve_one(arguments[0])
        return

    def in_worker(worker: workers.Worker, argument: str) -> _SolvedFile:
        started = time.perf_counter()
        so_far = [_SolvedFile(argument)]
        try:
            return worker.call(time_limit, _solve_one, argument, workers.tell, listen=so_far.append)
        except Exception as error:
            seconds = round(time.perf_counter() - started, 3)
            return _failed(so_far[-1], error)._replace(seconds=seconds)

    yield from workers.in_order(in_worker, arguments, jobs, _PUZZLES_PER_PROCESS)


def _targets(arguments: list[str], options: Options) -> dict[str, files.Target]:
    """Choose the file for each puzzle's solution, and make the folders."""
    if not options.output:
        return {}
    folders = [path for path in options.puzzles if os.path.isdir(path)]
    names = _solution_names(arguments, folders)
    solution = files.text_like(
        "a solution", "|".join(kind.solution_file for kind in KINDS.values())
    )
    targets = {}
    for argument, name in names.items():
        path = os.path.join(options.output, name)
        inputs = arguments if os.path.exists(path) else ()  # spares comparing thousands of files
        targets[argument] = files.Target(path, solution, inputs)
    for target in targets.values():
        files.make_folder(os.path.dirname(target.path))
    return targets


def _solution_names(arguments: Sequence[str], folders: Sequence[str]) -> dict[str, str]:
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


VERBS = {"solve": shared.Verb(_EXAMPLE, _flags, _solve)}
