"""What both puzzles stand on: text files, errors, CNF, clasp, clingo and pictures.

Private: every module of this package may change between releases.
"""

__version__ = "1.0.0"
__all__ = ["__version__"]
