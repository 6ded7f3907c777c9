"""Where the installed commands begin. Nothing else may import this module."""

import gc

gc.disable()  # until `process.begin`, or the import below would set off many collections

from puzzlecore.command.process import hourmaze_console, puzzlelab_console  # noqa: E402

__all__ = ["hourmaze_console", "puzzlelab_console"]
