"""puzzlelab solve."""

import argparse
import os

from puzzlecore.errors import DONE
from puzzlecore.files import emit, note, progress
from puzzlecore.text import display_name
from puzzlelab import inputs, worker
from puzzlelab.table import Table

_NOTES = {"none": "no solution", "several": "more than one solution; this is one of them"}


def run(options: argparse.Namespace) -> int:
    arguments = inputs.expand(options.puzzles)
    if len(arguments) > 1:
        outcomes = worker.solve_all(arguments, options.jobs, options.time_limit)
    else:
        only = worker.solve_here(arguments[0], None, options.time_limit)
        if not options.json and not os.path.isdir(options.puzzles[0]):
            return _print_solution(only)
        outcomes = iter([only])

    table = Table(arguments, {"size": 7, "verdict": 7, "seconds": 7}, options.json)
    worst = DONE
    progress(f"solved 0 of {len(arguments)}")
    for done, outcome in enumerate(outcomes, start=1):
        record = {key: value for key, value in outcome._asdict().items() if key != "status"}
        table.add(record, [outcome.size or "-", outcome.verdict, f"{outcome.seconds:7.2f}"])
        if outcome.error:
            note(outcome.error)
        worst = max(worst, outcome.status)
        progress(f"solved {done} of {len(arguments)}")
    return worst


def _print_solution(outcome: worker.Outcome) -> int:
    emit(outcome.solution or "")
    if outcome.error:
        note(outcome.error)
    elif outcome.verdict in _NOTES:
        note(f"{display_name(outcome.file)}: {_NOTES[outcome.verdict]} (`puzzlelab why` explains)")
    return outcome.status
