"""The rules as a booklet prints them, numbered as in the assignments, each kind with an example."""

from typing import NamedTuple

from puzzlelab import loading
from puzzlelab.puzzle import Answer, Puzzle


class Rules(NamedTuple):
    goal: str
    numbered: tuple[str, ...]
    example: Puzzle
    answer: Answer
    lesson: str


_WORDS = {
    "masyu": (
        "Draw a loop from cell to cell, along the rows and columns.",
        (
            "It is one single loop, which never crosses or branches.",
            "It passes through every circle.",
            "It goes straight through a white circle, "
            "and turns in the cell before or after it, or both.",
            "It turns at a black circle, and goes straight through the cells before and after it.",
        ),
        "1 . . .\n. . . 0\n. . . 0\n. 0 . .\n",
        "In the example, start at the black circle: its two legs can only run right and down.",
    ),
    "hourmaze": (
        "Write an hour from 1 to 12 in every cell.",
        (
            "Every hour is used equally often.",
            "Two cells with no wall between them hold consecutive hours; 12 and 1 are consecutive.",
        ),
        "4\n3\nB x x 2\n- - -\nx 5 x x\n  - - -\nx x x x\n",
        "In the example, each hour is used once. "
        "Three steps lead from 11 to 2, so 12 and 1 lie between.",
    ),
}


def of(kind: str) -> Rules:
    goal, numbered, text, lesson = _WORDS[kind]
    example = loading.parse(text)
    (answer,) = example.answers(2)
    return Rules(goal, numbered, example, answer, lesson)
