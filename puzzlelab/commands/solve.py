"""puzzlelab solve."""

import os
from contextlib import closing

from puzzlecore.cli import files, output
from puzzlecore.cli.arguments import Options, Parser, positive
from puzzlecore.errors import DONE
from puzzlecore.text.lines import display_name
from puzzlelab import batch, loading
from puzzlelab.commands import shared
from puzzlelab.commands.table import Table

EXAMPLE = "examples/dom1.txt\nexamples -o answers"
_NOTES = {"none": "no solution", "several": "more than one solution; this is one of them"}
_KEYS = ("file", "verdict", "seconds", "size", "solution", "error")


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
    as_table = options.json or targets or arguments != options.puzzles or len(arguments) > 1
    table, worst = Table(arguments, {"size": 7, "verdict": 7, "seconds": 7}, options.json), DONE
    output.progress(f"solved 0 of {len(arguments)}")
    with closing(batch.solve_all(arguments, options.jobs, options.time_limit)) as outcomes:
        for done, outcome in enumerate(outcomes, start=1):
            name = display_name(outcome.file)
            output.notes(name, outcome.notes)
            if targets and outcome.solution is not None:
                files.write_whole(targets[outcome.file], outcome.solution.encode())
            if as_table:
                cells = [outcome.size or "-", outcome.verdict, f"{outcome.seconds:7.2f}"]
                table.add({key: getattr(outcome, key) for key in _KEYS}, cells)
            else:
                output.emit(outcome.solution or "")
            if outcome.error:
                output.note(outcome.error)
            elif outcome.suspicion or (outcome.verdict in _NOTES and not as_table):
                cause = outcome.suspicion or " (`puzzlelab why` explains)"
                output.note(f"{name}: {_NOTES[outcome.verdict]}{cause}")
            worst = max(worst, outcome.status)
            output.progress(f"solved {done} of {len(arguments)}")
    return worst


def _targets(arguments: list[str], options: Options) -> dict[str, str]:
    """For each puzzle, the file of its solution."""
    if not options.output:
        return {}
    names = batch.solution_names(arguments, [p for p in options.puzzles if os.path.isdir(p)])
    targets = {argument: os.path.join(options.output, name) for argument, name in names.items()}
    for target in targets.values():
        if os.path.exists(target):
            files.protect_inputs(target, arguments)
        files.make_folder(os.path.dirname(target))
    return targets
