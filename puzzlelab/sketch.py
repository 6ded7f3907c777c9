"""A board as text, with numbered rows and columns and some places marked."""

from collections.abc import Collection
from typing import Any

from puzzlecore import lattice
from puzzlelab.kind import Answer, Kind, Marks, Puzzle


def sketch(
    kind: Kind[Any],
    puzzle: Puzzle,
    marks: Marks,
    places: Collection[int] = (),
    fresh: Answer = frozenset(),
) -> str:
    """`places` stand in [brackets]; the kind decides how the `fresh` pairs stand out."""
    cell, link = kind.glyphs(puzzle, marks, fresh)
    lines = lattice.write(
        puzzle.columns, puzzle.rows, lambda c: f"[{cell(c)[1]}]" if c in places else cell(c), link
    )
    ruler = "    " + "".join(f"{column:^4}" for column in range(1, puzzle.columns + 1))
    numbered = [f"{'' if at % 2 else at // 2 + 1:>3} {line}" for at, line in enumerate(lines)]
    return "".join(line.rstrip() + "\n" for line in [ruler, *numbered])
