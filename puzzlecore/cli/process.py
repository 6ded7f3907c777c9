"""The process of a command: the only signal handlers, and the only hard exit.

Python runs a signal's handler only between two steps of the main thread, and clingo can hold that
thread for ever. So another thread waits for the signal, removes the leftovers and ends the process.
This module imports next to nothing, so that a script can take the signals before its own imports.
"""

from __future__ import annotations

import _thread
import gc
import os
from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable, Sequence
    from typing import NoReturn
else:
    import _signal as signal  # the same without enum, whose import would leave Ctrl-C unguarded

_ending = _thread.allocate_lock()
_taken = False
_spared: list[object] | None = None


def take_signals() -> None:
    """From now on Ctrl-C and its like end the process, in any phase, with nothing left behind."""
    global _taken
    if _taken:
        return
    _taken = True
    bell, ringer = os.pipe()
    if os.name == "posix":
        os.set_blocking(ringer, False)
    signal.set_wakeup_fd(ringer)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"):
        number = getattr(signal, name, None)
        if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):  # nohup
            signal.signal(number, lambda *_: None)
    _thread.start_new_thread(lambda: leave(128 + os.read(bell, 1)[0], "interrupted"), ())


def leave(status: int, message: str = "") -> NoReturn:
    """End the process now, with no child process, temporary file or half-printed result left."""
    _ending.acquire()
    try:
        from puzzlecore import leftovers
        from puzzlecore.cli import output

        output.finish(message)
        leftovers.remove_all()
    finally:
        os._exit(status)  # a normal exit would wait for clingo, or spend time freeing its memory


def spare(large: object) -> None:
    """In a command's own process, keep this to the end: to free it would only cost time."""
    if _spared is not None:
        _spared.append(large)


def begin() -> None:
    """A command's first step, before its imports."""
    take_signals()
    gc.set_threshold(100_000)  # or the imports alone would set off many collections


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
    hand_over("puzzlecore.mazes.command")


def puzzlelab_console() -> NoReturn:
    """Start the installed `puzzlelab` command."""
    hand_over("puzzlelab.cli")
