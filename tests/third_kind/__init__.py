"""Latin squares: the example of docs/adding-a-puzzle.md.

It is written to stand in puzzlelab/kinds/latin/, where its test puts it in a copy of the lab.
"""

from puzzlelab.kinds.latin import drawing, formats, inventing, names
from puzzlelab.kinds.latin.position import LatinPosition
from puzzlelab.kinds.latin.puzzle import Latin

from puzzlelab.kind import Kind, RulesInWords, register

RULES = RulesInWords(
    goal="Write a number in every cell, from 1 up to the side of the square.",
    numbered=("No number stands twice in a row or in a column.",),
    example="latin\n1 2 .\n2 . .\n. . .\n",
    lesson="In the example, the first row lacks only a 3.",
)

register(
    Kind[Latin](
        puzzle=Latin,
        formats=formats,
        names=names,
        position=LatinPosition,
        inventing=inventing,
        drawing=drawing,
        solution_file=r"[1-9 \n]+\Z",
        rules=RULES,
    )
)
