"""`grade` and `why` in the test's own process, for tests in which limits are not the point.

Where the boards are not the point either, `on_masyu_boards` makes them few.
"""

import json
import os
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from in_process import call

import puzzlelab
from puzzlelab.judge import asp_file, limits
from puzzlelab.kinds.masyu.assignment import boards, cases


@contextmanager
def no_workers():
    def call_here(_worker, _limits, function, *arguments):
        folder = os.getcwd()  # reading a program moves to its folder
        asp_file.source.cache_clear()  # a real worker serves only one submission
        try:
            return function(*arguments)
        finally:
            os.chdir(folder)

    with mock.patch.object(limits, "call", call_here):
        yield


@contextmanager
def on_masyu_boards(**groups):
    """Let `grade masyu` use these puzzles in place of its `small`, `timed` or `large` boards."""
    real = boards.stored

    def stored(group):
        if group not in groups:
            return real(group)
        solved = cases.MasyuAssignment().case_of
        return [(puzzle, solved(puzzle).solutions.numbers) for puzzle in groups[group]]

    def forget():
        for cached in (cases._small, cases._timed, cases._stored):
            cached.cache_clear()

    with mock.patch.object(boards, "stored", stored):
        forget()
        try:
            yield
        finally:
            forget()


def on_two_masyu_boards():
    """For the tests of which files are graded, with a program that is known to be right."""
    small = puzzlelab.parse("1 0 .\n. . .\n. . .\n")
    return on_masyu_boards(
        small=[small], timed=[puzzlelab.load(Path(__file__).parents[1] / "masyu/masyu02.txt")]
    )


def lab(*words):
    with no_workers():
        return call("lab", *words)


def why(*words):
    result = lab("why", *words)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def graded(kind, *words):
    """The objects that `grade --json` prints."""
    result = lab("grade", kind, "--json", "--no-sandbox", "--jobs=1", *words)
    assert result.stdout, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]
