"""The process of a command: the only signal handlers, and the only hard exit.

Python runs a signal's handler only between two steps of the main thread, and clingo can hold that
thread for ever. So another thread waits for the signal, removes the leftovers and ends the process.
This module imports little, so that a script can take the signals before its own imports.
"""

import gc
import os
import signal
import threading
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NoReturn

from puzzlecore.command import output
from puzzlecore.processes import leftovers

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")  # no system has them all
_SIGNALLED = 128  # shells report an end by a signal as this plus the signal's number

_ending = threading.Lock()
_has_taken_signals = False
_spared: list[object] | None = None


def take_signals() -> None:
    """From now on Ctrl-C and its like end the process, in any phase, with nothing left behind."""
    global _has_taken_signals
    if _has_taken_signals:
        return
    _has_taken_signals = True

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


def spare(large: object) -> None:
    """In a command's own process, keep this to the end: to free it would only cost time."""
    if _spared is not None:
        _spared.append(large)


def begin() -> None:
    """Prepare a command's process. Call this before the command's imports."""
    take_signals()
    gc.set_threshold(100_000)  # or the imports alone would set off many collections
    gc.enable()


def run(main: Callable[[], object]) -> NoReturn:
    """Be a command's process: call its `main`, and end with its status."""
    global _spared
    _spared = []
    begin()
    gc.freeze()  # what the imports made stays, so no collection needs to look at it
    try:
        main()
    except SystemExit as ending:
        leave(ending.code if isinstance(ending.code, int) else 0)
    leave(0)


def hand_over(
    module: str, arguments: Sequence[str] | None = None, owns_process: bool = True
) -> NoReturn:
    """Import a command's module and call its `main`.

    A command that owns the process takes the signals first, so that Ctrl-C during its imports is
    quiet too. One that another program calls leaves them alone, and raises SystemExit.
    """
    if owns_process:
        begin()
    main: Callable[[Sequence[str] | None], NoReturn] = import_module(module).main
    if owns_process:
        run(lambda: main(arguments))
    main(arguments)


def hourmaze_console() -> NoReturn:
    """Start the installed `hourmaze` command."""
    hand_over("puzzlecore.hourmaze.command")


def puzzlelab_console() -> NoReturn:
    """Start the installed `puzzlelab` command."""
    hand_over("puzzlelab.cli")
