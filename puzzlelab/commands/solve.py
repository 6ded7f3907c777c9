"""puzzlelab solve: print the solution of one puzzle, or a table for several."""

import os
from contextlib import closing

from puzzlecore.command import files, output
from puzzlecore.command.arguments import Options, Parser, positive
from puzzlecore.errors import DONE
from puzzlecore.text.lines import display_name
from puzzlelab import batch, loading
from puzzlelab.commands import shared
from puzzlelab.commands.table import Table

EXAMPLE = "examples/dom1.txt\nexamples -o answers"
_NOTES = {"none": "no solution", "several": "more than one solution; this is one of them"}
_KEYS = ("file", "verdict", "seconds", "size", "solution", "error")
_COLUMNS = {"size": 7, "verdict": 7, "seconds": 7}  # with their widths


def add_flags(parser: Parser) -> None:
    shared.add_puzzles(parser)
    shared.add_json(parser)
    add = parser.add_argument
    add("--jobs", type=positive, default=1, metavar="N", help="solve N puzzles at a time")
    add("-o", "--output", metavar="DIR", help="write the solutions there, as sol01.txt and so on")
    parser.add_time_limit("for each puzzle")


def run(options: Options) -> int:
    arguments = loading.expand(options.puzzles)
    targets = _targets(arguments, options)
    is_one_puzzle = len(arguments) == 1 and arguments == options.puzzles  # and not a folder
    table = None
    if options.json or targets or not is_one_puzzle:
        table = Table(arguments, _COLUMNS, options.json)

    worst = DONE
    output.progress(f"solved 0 of {len(arguments)}")
    with closing(batch.solve_all(arguments, options.jobs, options.time_limit)) as outcomes:
        for done, outcome in enumerate(outcomes, start=1):
            output.notes(display_name(outcome.file), outcome.notes)
            if targets and outcome.solution is not None:
                files.write_whole(targets[outcome.file], outcome.solution.encode())
            _print(outcome, table)
            worst = max(worst, outcome.status)
            output.progress(f"solved {done} of {len(arguments)}")
    return worst


def _print(outcome: batch.Outcome, table: Table | None) -> None:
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


def _targets(arguments: list[str], options: Options) -> dict[str, str]:
    """Choose the file for each puzzle's solution, and make the folders."""
    if not options.output:
        return {}
    folders = [path for path in options.puzzles if os.path.isdir(path)]
    names = batch.solution_names(arguments, folders)
    targets = {argument: os.path.join(options.output, name) for argument, name in names.items()}
    for target in targets.values():
        if os.path.exists(target):
            files.protect_inputs(target, arguments)
        files.make_folder(os.path.dirname(target))
    return targets
