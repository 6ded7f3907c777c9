"""puzzlelab rate."""

import argparse

from puzzlecore.errors import DONE, AnswerIsNo, Failure
from puzzlecore.files import note, progress
from puzzlelab import difficulty, inputs
from puzzlelab.table import Table


def run(options: argparse.Namespace) -> int:
    arguments = inputs.expand(options.puzzles)
    columns = {"level": 6, "score": 8, "steps": 5, "suppositions": 12, "searches": 8}
    table, worst = Table(arguments, columns, options.json), DONE
    for number, argument in enumerate(arguments, start=1):
        progress(f"rating {number} of {len(arguments)}")
        try:
            name, kind, puzzle, _ = inputs.load(argument)
            answers = kind.solve(puzzle, 2)
            if not answers:
                raise AnswerIsNo(f"{name}: no solution, so no rating (`puzzlelab why` explains)")
            if len(answers) > 1:
                note(f"{name}: more than one solution; choosing between them counts as search")
            rating = difficulty.rate(kind, puzzle, answers[0])
            table.add({"file": argument, **rating._asdict()}, rating)
        except Failure as failure:
            if options.json:
                table.add(
                    {"file": argument, "level": None, "score": None, "error": str(failure)}, ()
                )
            note(str(failure))
            worst = max(worst, failure.status)
    return worst
