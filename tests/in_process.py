"""Running a command's `main` in the test's own process, which spares starting Python."""

import io
import os
import re
import subprocess
import tempfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout

from masyu import decode, display, encode
from puzzlecore.hourmaze import command
from puzzlelab import cli

MAINS = {
    "hourmaze": command.main,
    "encode": encode.main,
    "decode": decode.main,
    "display": display.main,
    "lab": cli.main,
}


@contextmanager
def standard_input(text):
    original = os.dup(0)
    with tempfile.TemporaryFile() as file:
        file.write(text.encode())
        file.seek(0)
        os.dup2(file.fileno(), 0)
        try:
            yield
        finally:
            os.dup2(original, 0)
            os.close(original)


def call(name, *arguments, stdin=""):
    """As support.run, for the tests in which the process is not the point."""
    words = [str(argument) for argument in arguments]
    output, errors = io.StringIO(), io.StringIO()
    with standard_input(stdin), redirect_stdout(output), redirect_stderr(errors):
        try:
            MAINS[name](words)
        except SystemExit as ending:
            status = ending.code
        else:
            raise AssertionError("the command returned no exit status")
    assert not re.search(r"unexpected \w+Error", errors.getvalue()), errors.getvalue()
    return subprocess.CompletedProcess(words, status, output.getvalue(), errors.getvalue())
