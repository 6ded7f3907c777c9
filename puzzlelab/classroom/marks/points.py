"""`--points`: from a grade's equal shares to the points proposed, and their cells in marks.csv."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from puzzlelab.classroom.grade import Grade, Share

# The headings in marks.csv. The teacher may change the first, and the second then shows that.
POINTS = "points"
PROPOSED = "proposed points"
OUT_OF = "out of"

_NUMBER = re.compile(r"[0-9]*[.,]?[0-9]+")


class Proposal(NamedTuple):
    """The points for one submission, and how they were reached."""

    points: float | None  # None where a person must look
    out_of: float
    shares: Sequence[Share]
    explanation: str  # for the student


def propose(grade: Grade, shares: Sequence[Share], out_of: float) -> Proposal:
    """Give the part of `out_of` that the earned shares make up, unless a person must look."""
    earned = sum(share.is_earned is True for share in shares)
    if not grade.file or grade.verdict == "unchecked":
        doubt = "no program was run"
    elif any(share.is_earned is None for share in shares):
        doubt = "the tests left a share open"
    elif earned == len(shares) and grade.verdict != "correct":
        doubt = "every share is earned, and yet the tests found a fault"
    else:
        points = round(out_of * earned / len(shares), 2)
        words = (
            f"{earned} of {len(shares)} equal shares are earned, which gives {as_cell(points)} of "
            f"{as_cell(out_of)} points. This is a proposal, and your teacher may change it."
        )
        return Proposal(points, out_of, shares, words)
    words = f"No points are proposed, as {doubt}. Your teacher will look at your work."
    return Proposal(None, out_of, shares, words)


def number_in(cell: str) -> float | None:
    """Read points with a decimal point or comma. Return None for any other cell."""
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell.strip()) else None


def as_cell(points: float | None, separator: str = ",") -> str:
    """Write points with no needless zero, and with a decimal comma in a file of semicolons."""
    if points is None:
        return ""
    digits = f"{points:f}".rstrip("0").removesuffix(".")
    return digits.replace(".", ",") if separator == ";" else digits


def is_changed(row: Mapping[str, str]) -> bool:
    """Tell whether the teacher has changed a row's points. Excel's 7,50 for 7.5 is no change."""
    proposed = row.get(PROPOSED, "").strip()
    points = row.get(POINTS, proposed).strip()
    if number_in(points) is None:
        return points != proposed
    return number_in(points) != number_in(proposed)


def cells(proposal: Proposal, old: Mapping[str, str], separator: str) -> dict[str, str]:
    """Return the cells to put into a row that holds the `old` ones, but for changed points."""
    proposed = as_cell(proposal.points, separator)
    found = {POINTS: proposed, PROPOSED: proposed, OUT_OF: as_cell(proposal.out_of, separator)}
    if is_changed(old):
        del found[POINTS]
    return found
