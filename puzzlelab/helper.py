"""Starting a module of this package as a process of its own."""

import os
import sys

_ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
# Not `python -m`: that needs the package installed, and imports from the user's directory first.
_START = (
    "import sys, runpy; sys.path[:] = [sys.argv.pop(1), *filter(None, sys.path)]; "
    "runpy.run_module(sys.argv.pop(1), run_name='__main__')"
)


def command_for(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-c", _START, _ROOT, module, *arguments]
