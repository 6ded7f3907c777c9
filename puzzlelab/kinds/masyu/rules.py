"""The rules of Masyu, as a booklet prints them."""

from puzzlelab.drawing.rules import Rules

_EXAMPLE = """\
1 . . .
. . . 0
. . . 0
. 0 . .
"""

RULES = Rules(
    goal="Draw a loop from cell to cell, along the rows and columns.",
    numbered=(
        "It is one single loop, which never crosses or branches.",
        "It passes through every circle.",
        "It goes straight through a white circle, "
        "and turns in the cell before or after it, or both.",
        "It turns at a black circle, and goes straight through the cells before and after it.",
    ),
    example=_EXAMPLE,
    lesson="In the example, start at the black circle: its two legs can only run right and down.",
    smallest_cell=6.5,  # only a line is drawn through it
)
