"""Lets the three scripts run from a folder of any name, with puzzlecore in it or beside it."""

import os
import sys
from types import ModuleType

HERE = os.path.dirname(os.path.realpath(__file__))
if not os.path.isdir(os.path.join(HERE, "puzzlecore")):
    sys.path.insert(1, os.path.dirname(HERE))

from puzzlecore.command import signals  # noqa: E402

signals.take_over()  # so that Ctrl-C during the scripts' imports is quiet too

if not os.path.exists(os.path.join(HERE, "board.py")):
    raise ImportError(name="board.py")

# Make `from masyu import board` look in this folder, whatever it is called.
package = ModuleType("masyu")
package.__path__ = [HERE]
sys.modules["masyu"] = package
