"""The `puzzlelab` command: all that the assignments do not ask for.

Private: every module of this package may change between releases.
"""

__all__: list[str] = []
