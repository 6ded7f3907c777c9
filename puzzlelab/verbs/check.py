"""puzzlelab check. No solver takes part."""

import argparse

from puzzlecore.errors import DONE, NO
from puzzlecore.files import emit
from puzzlelab import inputs
from puzzlelab.sketch import sketch


def run(options: argparse.Namespace) -> int:
    _, kind, puzzle, _ = loaded = inputs.load(options.puzzle)
    marks = inputs.load_marks(loaded, options.solution)
    faults = [*marks.faults, *(kind.violations(puzzle, marks.chosen) if marks.fits else ())]
    if not faults:
        emit("correct: the solution keeps every rule\n")
        return DONE
    report = "".join(f"{fault}\n" for fault in faults)
    if marks.fits:
        report += "\n" + sketch(kind, puzzle, marks, {c for fault in faults for c in fault.cells})
    emit(report)
    return NO
