"""Making a filled square, from whose numbers the generator chooses the clues."""

from collections.abc import Sequence
from random import Random

from puzzlelab.kinds.latin.puzzle import LARGEST_SIDE, Latin

from puzzlecore.errors import PuzzleError
from puzzlelab.generator.shaping import Shaping
from puzzlelab.puzzle import Answer

HAS_SYMMETRIES = False


def unfit(blank: Latin) -> str | None:
    """Say why no puzzle of this size can be made, if none can."""
    if blank.columns != blank.rows or blank.columns > LARGEST_SIDE:
        return f"it must be square, with a side of at most {LARGEST_SIDE}"
    return None


def is_blank(puzzle: Latin) -> bool:
    """Tell whether the puzzle is only a size."""
    return not puzzle.clues


def invent(start: Latin, random: Random, shape: Shaping = Shaping()) -> tuple[Latin, Answer]:
    """Shuffle the rows and columns of a table of sums. With clues to keep, ask the solver."""
    if start.clues:
        answers = start.answers(1)
        if not answers:
            raise PuzzleError(f"{start.name}: it cannot be completed")
        return start, answers[0]
    side = start.columns
    rows = random.sample(range(side), side)
    columns = random.sample(range(side), side)
    numbers = [(row + column) % side + 1 for row in rows for column in columns]
    return start, frozenset(enumerate(numbers))


def possible_clues(puzzle: Latin, answer: Answer) -> dict[int, int]:
    """Any number of the solution may be given."""
    return dict(answer)


def vary(
    puzzle: Latin, answer: Answer, cells: Sequence[int], random: Random, shape: Shaping = Shaping()
) -> Answer:
    """Keep the solution: with a clue in every cell, it is always singled out."""
    return answer


def is_varied(puzzle: Latin) -> bool:
    """Any mix of numbers will do."""
    return True
