"""How a command's process ends: the only signal handlers, and the only hard exit.

Python runs a signal's handler only between two steps of the main thread, and clingo can hold that
thread for ever. So another thread waits for the signal, removes the leftovers and ends the process.
This module imports little, so that a command can take the signals before its own imports.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import NoReturn

from puzzlecore.command import output
from puzzlecore.errors import as_failure
from puzzlecore.processes import leftovers

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # no system has them all
_SIGNALLED = 128  # shells report an end by a signal as this plus the signal's number

_ending = threading.Lock()


def take_over() -> None:
    """From now on Ctrl-C and its like end the process, in any phase, with nothing left behind.

    An error that nothing catches, such as a missing package, ends it with one line.
    """
    sys.excepthook = _leave_at_error

    # Python writes the number of each handled signal into this pipe at once, even while the main
    # thread is busy. So the handlers themselves have nothing to do.
    reading_end, writing_end = os.pipe()
    if os.name == "posix":
        os.set_blocking(writing_end, False)
    signal.set_wakeup_fd(writing_end)
    for name in _STOP_SIGNALS:
        if not hasattr(signal, name):
            continue
        number = getattr(signal, name)
        is_ignored = signal.getsignal(number) == signal.SIG_IGN  # as under nohup
        if name == "SIGINT" or not is_ignored:
            signal.signal(number, lambda _number, _frame: None)
    threading.Thread(target=_leave_at_signal, args=[reading_end], daemon=True).start()


def _leave_at_error(_type: object, error: BaseException, _traceback: object) -> NoReturn:
    failure = as_failure(error)
    leave(failure.status, str(failure))


def _leave_at_signal(pipe: int) -> NoReturn:
    number = ord(os.read(pipe, 1))
    leave(_SIGNALLED + number, "interrupted")


def leave(status: int, message: str = "") -> NoReturn:
    """End the process now, with no child process, temporary file or half-printed result left."""
    _ending.acquire()  # never released: a second thread that wants to leave waits here
    try:
        output.finish(message)
        leftovers.remove_all()
    finally:
        os._exit(status)  # a normal exit would wait for clingo, or spend time freeing its memory


def run(main: Callable[[], object]) -> NoReturn:
    """Call a command's `main`, and end the process with its status."""
    try:
        main()
    except SystemExit as ending:
        leave(ending.code if isinstance(ending.code, int) else 0)
    leave(0)
