"""Solve, check, explain, rate and make Hour Maze and Masyu puzzles. See docs/library.md.

The names in `__all__` are public, and so is `puzzlelab.cli.main`. Every other module of this
package is private, and may change between releases.
"""

from typing import TYPE_CHECKING

from puzzlecore.errors import PuzzleError, SolverError

if TYPE_CHECKING:
    from puzzlelab.api import *  # noqa: F403
    from puzzlelab.puzzle import Puzzle
    from puzzlelab.results import *  # noqa: F403

__all__ = [  # noqa: F405
    "Argument",
    "Assessment",
    "BrokenRule",
    "Claim",
    "Explanation",
    "Hint",
    "Place",
    "Premise",
    "Progress",
    "Puzzle",
    "PuzzleError",
    "Rating",
    "Solution",
    "SolverError",
    "check",
    "count",
    "draw",
    "generate",
    "grade_asp",
    "hint",
    "load",
    "parse",
    "rate",
    "solutions",
    "solve",
    "start",
    "why",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import the library when it is first used.

        A command imports this file first of all, before it can make Ctrl-C quiet.
        """
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from puzzlelab import api, results

        return getattr(api if hasattr(api, name) else results, name)

    def __dir__() -> list[str]:
        return __all__
