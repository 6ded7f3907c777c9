"""`grade` and `why` in the test's own process, for tests in which the limits are not the point."""

import json
import os
from contextlib import contextmanager

import pytest
from in_process import call

from puzzlelab.judge import asp_file, limits


@contextmanager
def no_workers():
    def call_here(_worker, _limits, function, *arguments):
        folder = os.getcwd()  # reading a program moves to its folder
        asp_file.source.cache_clear()  # a real worker serves only one submission
        try:
            return function(*arguments)
        finally:
            os.chdir(folder)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "call", call_here)
        yield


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
