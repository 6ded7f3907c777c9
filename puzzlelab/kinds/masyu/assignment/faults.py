"""A counterexample to a knowledge base, and how it is told."""

from dataclasses import dataclass
from typing import NamedTuple

from puzzlelab.classroom import feedback
from puzzlelab.classroom.grade import Paragraph, Section
from puzzlelab.drawing import text
from puzzlelab.drawing.overlay import Overlay, pointing_at
from puzzlelab.kinds.masyu.puzzle import Masyu
from puzzlelab.puzzle import Answer, Marks

WRONG = "wrong"  # a loop that breaks a rule is accepted
MISSING = "missing"  # a right loop is not
REPEATED = "repeated"  # a right loop has several answer sets

_NO_BOARD = "(the board with no points)"


class FaultType(NamedTuple):
    """Of all the faults of one type, only one is told."""

    kind: str
    rule: int | None
    lacks_empty_loop: bool


@dataclass(frozen=True)
class Fault:
    """A board on which a knowledge base's loops are not the true ones."""

    kind: str  # WRONG, MISSING or REPEATED
    rule: int | None  # which a wrong loop breaks
    reason: str
    puzzle: Masyu
    loop: Answer
    places: tuple[int, ...] = ()  # where it breaks the rule
    shrunk: bool = False  # no smaller board shows it
    only_without_circles: bool = False
    diagnosis: tuple[Paragraph, ...] = ()

    @property
    def lacks_empty_loop(self) -> bool:
        return self.kind == MISSING and not self.loop

    @property
    def type(self) -> FaultType:
        return FaultType(self.kind, self.rule, self.lacks_empty_loop)

    @property
    def overlay(self) -> Overlay:
        return pointing_at(self.places, Marks(self.loop))

    def as_section(self) -> Section:
        """Return the feedback on this fault: its board, and then its diagnosis."""
        title = "Smallest counterexample" if self.shrunk else "Counterexample"
        title += f", {self.puzzle.columns}x{self.puzzle.rows}"
        if self.only_without_circles:
            title += " (it shows only on boards without circles)"
        title += ":"
        if self.puzzle.size == 0:
            title += f"\n{_NO_BOARD}"
        # The diagnosis is of the same loop, so one board shows both.
        overlays = [paragraph.overlay for paragraph in self.diagnosis if paragraph.overlay]
        board = Paragraph(title, overlays[0] if overlays else self.overlay)
        words = [Paragraph(paragraph.words) for paragraph in self.diagnosis]
        return Section(self.reason, self.puzzle, (board, *words))

    def as_json(self) -> dict[str, object]:
        """Return what --json prints of this fault."""
        puzzle = self.puzzle
        diagnosis = [feedback.paragraph_as_text(paragraph, puzzle) for paragraph in self.diagnosis]
        return {
            "fault": self.kind,
            "rule": self.rule,
            "reason": self.reason,
            "size": f"{puzzle.columns}x{puzzle.rows}",
            "puzzle": str(puzzle),
            "loop": puzzle.format_answer(self.loop),
            "drawing": text.board(puzzle, self.overlay) if puzzle.size else f"{_NO_BOARD}\n",
            "shrunk": self.shrunk,
            "only_without_circles": self.only_without_circles,
            "diagnosis": "\n".join(diagnosis),
        }


def wrong(puzzle: Masyu, loop: Answer) -> Fault | None:
    """Return the fault of accepting a loop, or None if the loop keeps the rules."""
    violations = puzzle.violations(loop)
    if not violations:
        return None
    first = violations[0]
    reason = f"accepts a wrong loop, which breaks {first}"
    return Fault(WRONG, first.rule, reason, puzzle, loop, first.cells)


def missing(puzzle: Masyu, loop: Answer) -> Fault:
    """Return the fault of rejecting a right loop."""
    reason = "a right loop is missing"
    if not loop and not puzzle.clues:
        reason += ": without circles, the empty loop counts"
    return Fault(MISSING, None, reason, puzzle, loop)


def repeated(puzzle: Masyu, loop: Answer) -> Fault:
    """Return the fault of finding a right loop twice."""
    return Fault(REPEATED, None, "one loop has several answer sets", puzzle, loop)
