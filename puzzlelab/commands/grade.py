"""puzzlelab grade."""

import argparse

from puzzlecore.errors import BadInput
from puzzlelab.grading import knowledge, programs
from puzzlelab.grading.confine import Limits


def run(options: argparse.Namespace) -> int:
    limits = Limits(options.time_limit or 10, options.memory_limit)
    grader, expected = {
        "masyu": (knowledge.grade, "KB.lp..."),
        "hourmaze": (programs.grade, "-- COMMAND..."),
    }[options.kind]
    if not options.programs:
        raise BadInput(
            f"puzzlelab grade: nothing to grade; expected: grade {options.kind} {expected}"
        )
    return grader(options.programs, limits, options.seed, options.json)
