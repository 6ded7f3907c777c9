"""What every command shares: its options, its exit status, time limits and interruption.

clingo cannot be interrupted while it grounds. So a command's work runs in a second thread (clingo
releases the interpreter lock) while the main thread only waits. On a signal or at the time limit
the main thread removes the leftovers and ends the process, whatever the work is doing.
"""

import argparse
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from puzzlecore import __version__, leftovers
from puzzlecore.errors import BAD_INPUT, DONE, OutOfTime, as_failure
from puzzlecore.files import note, printing, progress

T = TypeVar("T")

_STOP_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    if hasattr(signal, name)
]


class Parser(argparse.ArgumentParser):
    """An argument parser with --version, an example in its help, and one-line errors."""

    def __init__(self, *, example: str, **options: Any) -> None:
        super().__init__(
            epilog="example:\n  " + example.replace("\n", "\n  "),
            # With a fixed width argparse does not import shutil, a tenth of a small solve.
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=80),
            allow_abbrev=False,
            **options,
        )
        self.add_argument("--version", action="version", version=f"hourmaze-masyu {__version__}")

    def error(self, message: str) -> NoReturn:
        note(f"{self.prog}: {message}; see --help")
        sys.exit(BAD_INPUT)

    def add_time_limit(self, meaning: str = "give up after this long, with exit 3") -> None:
        self.add_argument("--time-limit", type=_seconds, metavar="SECONDS", help=meaning)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text} is not a number of seconds above 0")


def positive(text: str) -> int:
    """The type of an option that counts something."""
    if not (text.isascii() and text.isdigit() and len(text) < 19 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def within(seconds: float | None, work: Callable[[], T]) -> T:
    """The result of `work`, or OutOfTime. The work cannot be stopped: `leave` must follow."""
    results: list[T] = []
    errors: list[BaseException] = []

    def attempt() -> None:
        try:
            results.append(work())
        except BaseException as error:
            errors.append(error)

    deadline = time.monotonic() + (seconds or float("inf"))
    thread = threading.Thread(target=attempt, daemon=True)
    thread.start()
    while thread.is_alive():
        left = deadline - time.monotonic()
        if left <= 0:
            raise OutOfTime(f"no answer within the time limit of {seconds:g} s")
        thread.join(min(left, 0.1))  # in short waits, since Windows holds Ctrl-C back during one
    if errors:
        raise errors[0]
    return results[0]


def leave(status: int, message: str = "") -> NoReturn:
    """End the process now, with no child process, temporary file or half-printed result left."""
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    printing.acquire(timeout=0.3)
    leftovers.remove_all()
    progress("")
    if message:
        note(message)
    # A normal exit would wait for clingo, or spend time on freeing its memory.
    os._exit(status)


def run(body: Callable[[], int], quiet: bool = False) -> NoReturn:
    """Run a command's body, and end the process with its status or with one line of error.

    A `quiet` process leaves it to its parent to say that the run was interrupted.
    """

    def stop(number: int, _frame: object) -> None:
        raise KeyboardInterrupt(number)

    for number in _STOP_SIGNALS:
        if number == signal.SIGINT or signal.getsignal(number) != signal.SIG_IGN:  # as by nohup
            signal.signal(number, stop)
    try:
        try:
            leave(body())
        except BrokenPipeError:
            leave(DONE)
        except Exception as error:
            failure = as_failure(error)
            leave(failure.status, str(failure))
    except KeyboardInterrupt as interrupt:
        leave(128 + (interrupt.args or [signal.SIGINT])[0], "" if quiet else "interrupted")


def run_with(
    parser: Parser, body: Callable[[argparse.Namespace], int], arguments: Sequence[str] | None
) -> NoReturn:
    """Parse the arguments, and run `body` on them under their --time-limit."""
    options = parser.parse_intermixed_args(arguments)
    run(lambda: within(getattr(options, "time_limit", None), lambda: body(options)))
