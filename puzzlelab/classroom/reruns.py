"""Commands for a student to type, on a machine that has neither the lab nor our paths."""

import os
import shlex
from collections.abc import Sequence

from puzzlelab.classroom import launching

COUNTEREXAMPLE = "counterexample"  # the stem of the files that a page gives


def of_clingo(program: str, instance: str, answer_sets: int) -> str:
    """Return the command that runs an ASP file in its own folder. 0 asks for every answer set."""
    return shlex.join(
        ["clingo", str(answer_sets), _as_argument(os.path.basename(program)), instance]
    )


def of_command(command: Sequence[str], folder: str, copy: str) -> str:
    """Return a command that was run in `folder`, within the `copy` of a submission."""
    program, *arguments = command
    if launching.is_within(program, copy):
        words = [os.path.join(os.curdir, os.path.relpath(program, folder))]
    elif os.path.isabs(program):  # it is installed, and elsewhere on the student's machine
        name = os.path.basename(program)
        words = ["python3" if name.startswith("python") else name]
    else:
        words = [program]
    for word in arguments:
        if launching.is_within(word, copy):
            words.append(_as_argument(os.path.relpath(word, folder)))
        else:
            words.append(word)
    return shlex.join(word.replace(os.sep, "/") for word in words)


def _as_argument(path: str) -> str:
    """Keep a file's name from being read as an option."""
    return f"./{path}" if path.startswith("-") else path
