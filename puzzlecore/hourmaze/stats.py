"""What a solve has to tell: notes, and the figures of `hourmaze --stats`."""

from collections.abc import Callable
from time import perf_counter

from puzzlecore.hourmaze.encoding import Encoded


class Stats:
    """Times the phases of a solve. With `figures`, each one ends in a few notes."""

    def __init__(self, note: Callable[[str], None] = lambda _: None, figures: bool = False) -> None:
        self.note = note
        self.wants_figures = figures
        self._phase_began = perf_counter()

    def encoded(self, encoded: Encoded) -> None:
        """End the phase that wrote the formula."""
        self.tell("encoding", encoded.encoding)
        self.tell("variables", encoded.formula.variables)
        self.tell("clauses", encoded.formula.clauses)
        self._end_phase("encode")

    def gave_up(self) -> None:
        """End the phase of short attempts that settled nothing. Another formula follows."""
        self._end_phase("first round")

    def solved(self, solver: str) -> None:
        """End the phase in which the solver ran."""
        self.tell("solver", solver)
        self._end_phase("solve")

    def tell(self, name: str, figure: object) -> None:
        """Note one figure, if figures are wanted."""
        if self.wants_figures:
            self.note(f"{name}: {figure}")

    def _end_phase(self, phase: str) -> None:
        if self.wants_figures:
            self.tell(f"{phase} time", f"{perf_counter() - self._phase_began:.3f} s")
            self._phase_began = perf_counter()
