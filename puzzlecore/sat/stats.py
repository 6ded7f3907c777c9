"""What a solve has to tell: notes, and the figures of `hourmaze --stats`."""

from collections.abc import Callable
from time import perf_counter

from puzzlecore.sat.formula import Formula
from puzzlecore.sat.large_mazes import Plan


class Stats:
    def __init__(self, note: Callable[[str], None] = lambda _: None, figures: bool = False) -> None:
        self.note, self._figures, self._since = note, figures, perf_counter()

    def encoded(self, formula: Formula, plan: Plan) -> None:
        sizes = f"variables: {formula.variables}", f"clauses: {formula.clauses}"
        self._tell("encode", f"encoding: {plan.encoding}", *sizes)

    def solved(self, solver: str, encoding: str = "") -> None:
        self._tell("solve", *[f"encoding: {encoding}"] * bool(encoding), f"solver: {solver}")

    def _tell(self, phase: str, *figures: str) -> None:
        if self._figures:
            for figure in (*figures, f"{phase} time: {perf_counter() - self._since:.3f} s"):
                self.note(figure)
            self._since = perf_counter()
