"""Where a setter wants the clues: a symmetry, and the marks of a sketch."""

from typing import NamedTuple

SYMMETRIES = ("rotate", "mirror", "both")


class Shaping(NamedTuple):
    symmetry: str | None = None
    wanted: frozenset[int] = frozenset()  # cells that must hold some clue
    plain: frozenset[int] = frozenset()  # cells that must hold none
    is_sketch: bool = False
    in_step: bool = False  # while it is being invented, the solution has the symmetry too

    def orbit(self, cell: int, columns: int, rows: int) -> tuple[int, ...]:
        """The cells that hold a clue all together, or not at all."""
        row, column = divmod(cell, columns)
        mirrored, last = row * columns + columns - 1 - column, columns * rows - 1
        images = {
            None: (),
            "rotate": (last - cell,),
            "mirror": (mirrored,),
            "both": (mirrored, last - cell, last - mirrored),
        }
        return tuple(sorted({cell, *images[self.symmetry]}))
