"""The hints of a puzzle, as data for the page."""

from collections.abc import Sequence

from puzzlelab.puzzle import Answer, Puzzle


def steps_for(puzzle: Puzzle, answers: Sequence[Answer]) -> object:
    """Return what hints.js needs, ready for JSON. `answers` is the only solution, or two."""
    return None
