"""Where a setter wants the clues: a symmetry, and the marks of a sketch."""

from typing import NamedTuple

SYMMETRIES = ("rotate", "mirror", "both")


class Shaping(NamedTuple):
    """What a setter asks of the places of the clues. The default asks nothing."""

    symmetry: str | None = None  # one of SYMMETRIES
    wanted: frozenset[int] = frozenset()  # cells that must hold some clue
    plain: frozenset[int] = frozenset()  # cells that must hold none
    is_sketch: bool = False  # the setter gave a board to complete, and not only a size
    symmetric_solution: bool = False  # while it is invented, the solution has the symmetry too

    def orbit(self, cell: int, columns: int, rows: int) -> tuple[int, ...]:
        """Return a cell and its images under the symmetry. All of them hold a clue, or none.

        rotate     mirror     both
        . a . .    . a a .    . a a .
        . . . .    . . . .    . . . .
        . . a .    . . . .    . a a .
        """
        row, column = divmod(cell, columns)
        mirrored = row * columns + (columns - 1 - column)
        last = columns * rows - 1  # half a turn takes any cell c to last - c
        cells = {cell}
        if self.symmetry == "rotate":
            cells.add(last - cell)
        elif self.symmetry == "mirror":
            cells.add(mirrored)
        elif self.symmetry == "both":
            cells.update((mirrored, last - cell, last - mirrored))
        return tuple(sorted(cells))
